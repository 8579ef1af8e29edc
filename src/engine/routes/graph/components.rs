//! Strongly connected components, by Tarjan's algorithm.
//!
//! A path that leaves a component never comes back, so which nodes it used there no longer matters.

use super::Graph;
use super::contracted::Link;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::{Lists, Node};

const UNSET: u32 = u32::MAX;

pub(crate) struct Components {
    /// By component, its nodes. The order is reverse topological: links lead within a component, or to an earlier one.
    pub(crate) members: Lists<Node>,
    /// By node.
    pub(crate) component_of: Vec<u32>,
}

/// A call of the depth-first search. The calls are kept on the heap, since they can be as many as the cells.
struct Frame {
    node: Node,
    next_link: usize,
    /// The lowest index in Tarjan's stack that the node is known to lead back to.
    low_link: u32,
}

impl Components {
    /// Treats the whole graph as one component.
    pub(crate) fn single(graph: &Graph<Link>) -> Self {
        let mut members = Lists::with_capacity(1, graph.len());
        members.push(graph.nodes());
        Self { members, component_of: vec![0; graph.len()] }
    }

    pub(crate) fn new(graph: &Graph<Link>, meter: &mut Meter) -> Result<Self, Stop> {
        let mut members = Lists::with_capacity(0, graph.len());
        let mut component_of = vec![UNSET; graph.len()];
        // Tarjan's stack: the visited nodes that have no component yet. An index in it serves as a discovery time.
        let mut stack = Vec::new();
        let mut stack_index = vec![UNSET; graph.len()];
        let mut frames: Vec<Frame> = Vec::new();
        for root in graph.nodes() {
            let mut to_visit = (stack_index[root as usize] == UNSET).then_some(root);
            loop {
                meter.spend(2)?;
                if let Some(node) = to_visit.take() {
                    stack_index[node as usize] = stack.len() as u32;
                    frames.push(Frame { node, next_link: 0, low_link: stack.len() as u32 });
                    stack.push(node);
                }
                let Some(frame) = frames.last_mut() else { break };
                if let Some(link) = graph.edges.of(frame.node).get(frame.next_link) {
                    frame.next_link += 1;
                    if stack_index[link.to as usize] == UNSET {
                        to_visit = Some(link.to);
                    } else if component_of[link.to as usize] == UNSET {
                        frame.low_link = frame.low_link.min(stack_index[link.to as usize]);
                    }
                    continue;
                }
                let Frame { node, low_link, .. } = *frame;
                frames.pop();
                if low_link == stack_index[node as usize] {
                    for &member in &stack[low_link as usize..] {
                        component_of[member as usize] = members.len() as u32;
                    }
                    members.push(stack.drain(low_link as usize..));
                } else if let Some(caller) = frames.last_mut() {
                    caller.low_link = caller.low_link.min(low_link);
                }
            }
        }
        Ok(Self { members, component_of })
    }

    /// The number of nodes in the largest.
    pub(crate) fn largest_len(&self) -> usize {
        (0..self.members.len() as u32).map(|component| self.members.of(component).len()).max().unwrap_or(0)
    }
}
