//! The order in which to take the edges, chosen to keep the frontier narrow.

use super::state::{Directions, SEATS, Seat};
use crate::compile::{Stop, Topology};
use crate::engine::routes::graph::{Link, NO_NODE, Network, Role};
use crate::engine::support::{Lists, Meter, Node};

/// One edge, to take or leave out.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) nodes: [Node; 2],
    pub(super) seats: [Seat; 2],
    pub(super) corridor: u32,
    pub(super) open: Directions,
    /// For each of the nodes, whether this is its last edge.
    pub(super) is_last: [bool; 2],
    /// The nodes on the frontier, or `None` while some have not been on it.
    pub(super) last_nodes: Option<usize>,
    /// The roles whose last node it leaves behind.
    pub(super) exhausts: Role,
}

/// `None` if no order that it tries fits the seats.
pub(super) fn stages(network: &Network, topology: &Topology, meter: &mut Meter) -> Result<Option<Vec<Stage>>, Stop> {
    let junctions: Vec<Node> = network.nodes().filter(|&node| network.touching.of(node).len() > 2).collect();
    let mut by_column: Vec<Vec<Node>> = vec![Vec::new(); topology.shape().cols()];
    junctions.iter().for_each(|&node| by_column[topology.pos_of(network.cells[node as usize]).col].push(node));
    meter.spend(4 * network.len())?;
    let orders = [
        with_chains(network, &junctions, meter)?,
        with_chains(network, &by_column.concat(), meter)?,
        along_a_tree(network, meter)?,
    ];
    let mut best: Option<(u64, Vec<Stage>)> = None;
    for order in orders {
        if let Some((cost, stages)) =
            schedule(network, &order, meter)?.filter(|(cost, _)| best.as_ref().is_none_or(|(least, _)| cost < least))
        {
            best = Some((cost, stages));
        }
    }
    Ok(best.map(|(_, stages)| stages))
}

/// Every node. A chain of nodes that touch at most two others comes as soon as the junctions at its ends have.
fn with_chains(network: &Network, junctions: &[Node], meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let (mut order, mut is_placed, mut chain) =
        (Vec::with_capacity(network.len()), vec![false; network.len()], Vec::new());
    for node in junctions.iter().copied().chain(network.nodes()) {
        if std::mem::replace(&mut is_placed[node as usize], true) {
            continue;
        }
        order.push(node);
        for &first in network.touching.of(node) {
            let (mut before, mut next) = (node, Some(first));
            while let Some(at) = next.filter(|&at| !is_placed[at as usize] && network.touching.of(at).len() <= 2) {
                chain.push(at);
                (before, next) = (at, network.touching.of(at).iter().copied().find(|&other| other != before));
            }
            meter.spend(1 + chain.len())?;
            if next.is_none_or(|end| is_placed[end as usize]) {
                chain.iter().for_each(|&inner| is_placed[inner as usize] = true);
                order.append(&mut chain);
            }
            chain.clear();
        }
    }
    Ok(order)
}

/// Down a spanning tree, the largest branch last. On a maze with few loops, the frontier is then about log n.
fn along_a_tree(network: &Network, meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let (mut parents, mut outward) = (vec![NO_NODE; network.len()], Vec::with_capacity(network.len()));
    for root in network.nodes() {
        let mut done = outward.len();
        if parents[root as usize] == NO_NODE {
            parents[root as usize] = root;
            outward.push(root);
        }
        while let Some(&node) = outward.get(done) {
            meter.spend(4 + network.touching.of(node).len())?;
            for &other in network.touching.of(node) {
                if parents[other as usize] == NO_NODE {
                    parents[other as usize] = node;
                    outward.push(other);
                }
            }
            done += 1;
        }
    }
    let is_root = |node: Node| parents[node as usize] == node;
    let mut sizes = vec![1_u32; network.len()];
    outward
        .iter()
        .rev()
        .filter(|&&node| !is_root(node))
        .for_each(|&node| sizes[parents[node as usize] as usize] += sizes[node as usize]);
    let (mut order, mut open): (_, Vec<Node>) =
        (Vec::with_capacity(network.len()), network.nodes().filter(|&node| is_root(node)).collect());
    while let Some(node) = open.pop() {
        meter.spend(4 + network.touching.of(node).len())?;
        order.push(node);
        let first = open.len();
        open.extend(network.touching.of(node).iter().filter(|&&other| parents[other as usize] == node));
        open[first..].sort_unstable_by_key(|&child| std::cmp::Reverse(sizes[child as usize]));
    }
    Ok(order)
}

/// The edges between `node` and `other`, as the links from `node` would be.
fn edges_between(links: &Lists<Link>, node: Node, other: Node) -> Vec<(u32, Directions)> {
    let corridors = |from, to| links.of(from).iter().filter(move |link| link.to == to).map(|link| link.corridor);
    let mut all: Vec<u32> = corridors(node, other).chain(corridors(other, node)).collect();
    all.sort_unstable();
    all.dedup();
    let has = |from, to, corridor| corridors(from, to).any(|known| known == corridor);
    all.into_iter()
        .map(|corridor| {
            (corridor, Directions { forward: has(node, other, corridor), backward: has(other, node, corridor) })
        })
        .collect()
}

/// The stages for nodes that come in `order`, and a guess at the states that they will make.
fn schedule(network: &Network, order: &[Node], meter: &mut Meter) -> Result<Option<(u64, Vec<Stage>)>, Stop> {
    let has_edges = |node: Node, other: Node| !edges_between(&network.links, node, other).is_empty();
    let (mut seats, mut free_seats): (Vec<Option<Seat>>, Vec<Seat>) =
        (vec![None; network.len()], (0..SEATS).rev().collect());
    let (mut partners_left, mut stages, mut cost) = (vec![0; network.len()], Vec::<Stage>::new(), 0_u64);
    let mut has_lone_node = false;
    for (place, &node) in order.iter().enumerate() {
        let mut partners: Vec<Node> =
            network.touching.of(node).iter().copied().filter(|&other| has_edges(node, other)).collect();
        meter.spend(16 * (1 + partners.len()))?;
        if partners.is_empty() {
            has_lone_node = true;
            continue;
        }
        let Some(seat) = free_seats.pop() else { return Ok(None) };
        (seats[node as usize], partners_left[node as usize]) = (Some(seat), partners.len());
        // Those that it frees come first.
        partners.sort_by_key(|&other| partners_left[other as usize]);
        for other in partners {
            let Some(other_seat) = seats[other as usize] else { continue };
            let (nodes, seats) = ([node, other], [seat, other_seat]);
            let last_nodes = (place + 1 == order.len() && !has_lone_node).then_some(SEATS - free_seats.len());
            let (is_last, exhausts) = ([false; 2], Role { is_start: false, is_end: false });
            let edges = edges_between(&network.links, node, other).into_iter();
            stages.extend(edges.map(|(corridor, open)| Stage {
                nodes,
                seats,
                corridor,
                open,
                is_last,
                last_nodes,
                exhausts,
            }));
            cost = cost.saturating_add(3_u64.pow((SEATS - free_seats.len()) as u32));
            let last_stage = stages.len() - 1;
            for side in 0..2 {
                partners_left[nodes[side] as usize] -= 1;
                if partners_left[nodes[side] as usize] == 0 {
                    stages[last_stage].is_last[side] = true;
                    free_seats.push(seats[side]);
                }
            }
        }
    }
    let leaves = |stage: &Stage, has: fn(Role) -> bool| {
        (0..2).any(|side| stage.is_last[side] && has(network.role(stage.nodes[side])))
    };
    if let Some(stage) = stages.iter_mut().rfind(|stage| leaves(stage, |role| role.is_start)) {
        stage.exhausts.is_start = true;
    }
    if let Some(stage) = stages.iter_mut().rfind(|stage| leaves(stage, |role| role.is_end)) {
        stage.exhausts.is_end = true;
    }
    Ok(Some((cost, stages)))
}
