//! Strongly connected *groups* of nodes. A path that leaves a group never comes back, so what it used there no longer matters.

use super::NO_NODE;
use super::contracted::Network;
use crate::compile::Stop;
use crate::engine::support::{Lists, Meter, Node};

pub(crate) struct Groups {
    /// Links lead only within a group, or to an earlier one.
    pub(crate) members: Lists<Node>,
    /// By node.
    pub(crate) numbers: Vec<u32>,
}

impl Groups {
    pub(crate) fn one(nodes: Node) -> Self {
        let mut members = Lists::with_capacity(1, nodes as usize);
        members.push(0..nodes);
        Self { members, numbers: vec![0; nodes as usize] }
    }

    /// Tarjan's method, with its stack on the heap.
    pub(crate) fn of(network: &Network, meter: &mut Meter) -> Result<Self, Stop> {
        struct Visit {
            node: Node,
            next_link: usize,
            /// The earliest place in `unplaced` that it leads back to.
            earliest: u32,
        }
        let mut groups =
            Self { members: Lists::with_capacity(0, network.len()), numbers: vec![NO_NODE; network.len()] };
        let (mut places, mut unplaced, mut visits) = (vec![NO_NODE; network.len()], Vec::new(), Vec::<Visit>::new());
        for root in network.nodes() {
            let mut newcomer = (places[root as usize] == NO_NODE).then_some(root);
            loop {
                meter.spend(2)?;
                if let Some(node) = newcomer.take() {
                    places[node as usize] = unplaced.len() as u32;
                    visits.push(Visit { node, next_link: 0, earliest: unplaced.len() as u32 });
                    unplaced.push(node);
                }
                let Some(visit) = visits.last_mut() else { break };
                if let Some(link) = network.links.of(visit.node).get(visit.next_link) {
                    visit.next_link += 1;
                    if places[link.to as usize] == NO_NODE {
                        newcomer = Some(link.to);
                    } else if groups.numbers[link.to as usize] == NO_NODE {
                        visit.earliest = visit.earliest.min(places[link.to as usize]);
                    }
                    continue;
                }
                let Visit { node, earliest, .. } = *visit;
                visits.pop();
                if earliest == places[node as usize] {
                    let number = groups.members.len() as u32;
                    groups.members.push(
                        unplaced.drain(earliest as usize..).inspect(|&member| groups.numbers[member as usize] = number),
                    );
                } else if let Some(caller) = visits.last_mut() {
                    caller.earliest = caller.earliest.min(earliest);
                }
            }
        }
        Ok(groups)
    }

    pub(crate) fn largest(&self) -> usize {
        (0..self.members.len() as u32).map(|group| self.members.of(group).len()).max().unwrap_or(0)
    }
}
