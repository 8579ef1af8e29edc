//! Drops the parts of a [`Graph`] that no path from a start to an end can use, and looks for cycles in what is left.

use super::{Graph, NO_NODE};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::{Lists, Node, UNREACHED};

impl Graph {
    /// By Kahn's algorithm: there is no cycle if removing the nodes that no edge enters, again and again, removes them all.
    pub(crate) fn is_acyclic(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut in_degrees = vec![0_u32; self.len()];
        for chunk in self.edges.items.chunks(1 << 12) {
            meter.spend(chunk.len() / 2)?;
            for &to in chunk {
                in_degrees[to as usize] += 1;
            }
        }
        let mut removable: Vec<Node> = self.nodes().filter(|&node| in_degrees[node as usize] == 0).collect();
        let mut removed = 0;
        while let Some(node) = removable.pop() {
            meter.spend(1 + self.edges.of(node).len())?;
            for &to in self.edges.of(node) {
                in_degrees[to as usize] -= 1;
                if in_degrees[to as usize] == 0 {
                    removable.push(to);
                }
            }
            removed += 1;
        }
        Ok(removed == self.len())
    }

    /// Without the edges from a node to itself, which staying on a cell makes.
    pub(crate) fn without_loops(self, meter: &mut Meter) -> Result<Self, Stop> {
        self.subgraph(|_| true, |from, to| self.cell(from) != self.cell(to), meter)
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
