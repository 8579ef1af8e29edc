//! Drops the parts of a [`Graph`] that no path from a start to an end can use, and sorts what is left topologically.

use super::{Graph, NO_NODE};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::{Lists, Node, UNREACHED};

impl Graph {
    /// The graph, perhaps [trimmed](Self::trimmed), with a topological order. If there is no order, a cycle lies between a
    /// start and an end.
    pub(crate) fn into_ordered(
        self,
        most_cells: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(Self, Option<Vec<Node>>), Stop> {
        // Trimming takes two searches, which an acyclic graph can do without.
        if most_cells.is_none()
            && let Some(order) = self.topological_order(meter)?
        {
            return Ok((self, Some(order)));
        }
        let edge_count = self.edges.items.len();
        let trimmed = self.trimmed(most_cells, meter)?;
        let is_known_cyclic = most_cells.is_none() && trimmed.edges.items.len() == edge_count;
        let order = if is_known_cyclic { None } else { trimmed.topological_order(meter)? };
        Ok((trimmed, order))
    }

    /// Kahn's algorithm. `None` if there is a cycle.
    fn topological_order(&self, meter: &mut Meter) -> Result<Option<Vec<Node>>, Stop> {
        const NODES_PER_SCAN: Node = 1 << 10;
        let mut in_degrees = vec![0_u32; self.len()];
        for chunk in self.edges.items.chunks(1 << 12) {
            meter.spend(chunk.len() / 2)?;
            for &to in chunk {
                in_degrees[to as usize] += 1;
            }
        }
        // `order[done..len]` is the queue. Pushing is branch-free: always write, and advance only to keep the node.
        let mut order = vec![0; self.len() + 1];
        let mut len = 0;
        let mut done = 0;
        // The nodes are scanned a batch at a time, and one that the scan has not reached is left for the scan to find. That
        // keeps the work close together in memory.
        for first in self.nodes().step_by(NODES_PER_SCAN as usize) {
            let scanned = self.nodes().end.min(first + NODES_PER_SCAN);
            for node in first..scanned {
                order[len] = node;
                len += usize::from(in_degrees[node as usize] == 0);
            }
            while done < len {
                let edges = self.edges.of(order[done]);
                meter.spend(1 + edges.len())?;
                for &to in edges {
                    in_degrees[to as usize] -= 1;
                    order[len] = to;
                    len += usize::from((in_degrees[to as usize] == 0) & (to < scanned));
                }
                done += 1;
            }
        }
        order.truncate(len);
        Ok((len == self.len()).then_some(order))
    }

    /// Only the nodes and edges on some walk of at most `most_cells` from a start to an end. If no such walk is shorter than
    /// `most_cells`, the result is acyclic.
    pub(crate) fn trimmed(self, most_cells: Option<usize>, meter: &mut Meter) -> Result<Self, Stop> {
        if self.roles.iter().all(|role| role.is_start && role.is_end) {
            return Ok(self);
        }
        let from_start = self.edges.path_lengths_from(self.starts().collect(), meter)?;
        let to_end = self.cells_to_end(meter)?;
        // The limit is below `UNREACHED`, so that unreachable nodes always exceed it.
        let limit = most_cells.unwrap_or(usize::MAX).min(UNREACHED as usize - 1) as u64;
        let shortest_via = |from: Node, to: Node| u64::from(from_start[from as usize]) + u64::from(to_end[to as usize]);
        // Both halves count the node itself, hence the `- 1`.
        self.subgraph(|node| shortest_via(node, node) - 1 <= limit, |from, to| shortest_via(from, to) <= limit, meter)
    }

    /// Repeatedly drops the nodes that have at most one neighbour, unless a path may start or end there. A path with no cell
    /// twice could enter such a dead end, but never leave it.
    pub(crate) fn without_dead_ends(self, meter: &mut Meter) -> Result<Self, Stop> {
        if self.roles.iter().all(|role| role.is_terminal()) {
            return Ok(self);
        }
        let neighbours = self.neighbours(meter)?;
        let mut degrees: Vec<usize> = self.nodes().map(|node| neighbours.of(node).len()).collect();
        let mut dead_ends: Vec<Node> =
            self.nodes().filter(|&node| degrees[node as usize] < 2 && !self.role(node).is_terminal()).collect();
        while let Some(node) = dead_ends.pop() {
            meter.spend(1 + neighbours.of(node).len())?;
            for &other in neighbours.of(node) {
                degrees[other as usize] -= 1;
                if degrees[other as usize] == 1 && !self.role(other).is_terminal() {
                    dead_ends.push(other);
                }
            }
        }
        self.subgraph(|node| degrees[node as usize] >= 2 || self.role(node).is_terminal(), |_, _| true, meter)
    }

    /// The nodes that pass `keeps_node`, renumbered in the same order, and the edges between them that pass `keeps_edge`.
    fn subgraph(
        &self,
        keeps_node: impl Fn(Node) -> bool,
        keeps_edge: impl Fn(Node, Node) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let kept: Vec<Node> = self.nodes().filter(|&node| keeps_node(node)).collect();
        let mut new_numbers = vec![NO_NODE; self.len()];
        for (new, &old) in (0..).zip(&kept) {
            new_numbers[old as usize] = new;
        }
        let mut edges = Lists::with_capacity(kept.len(), 0);
        for &node in &kept {
            meter.spend(1 + self.edges.of(node).len())?;
            let targets = self.edges.of(node).iter().filter(|&&to| keeps_edge(node, to));
            edges.push(targets.map(|&to| new_numbers[to as usize]).filter(|&to| to != NO_NODE));
        }
        Ok(Self {
            cells: kept.iter().map(|&node| self.cell(node)).collect(),
            roles: kept.iter().map(|&node| self.role(node)).collect(),
            edges,
            repeats_cells: self.repeats_cells,
        })
    }
}
