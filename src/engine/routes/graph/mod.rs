//! The grid as a directed graph in adjacency lists: a node for each open cell, and an edge for each step.
//!
//! | File | Job |
//! |---|---|
//! | [`build`] | Makes the graph from the compiled rules |
//! | [`prune`] | Drops the nodes that no path can use, and looks for cycles |
//! | [`contracted`] | Replaces each corridor by one edge |
//! | [`components`] | Finds the strongly connected components |
//! | [`upper_bound`] | Bounds the total of any path |

mod build;
mod components;
mod contracted;
mod prune;
mod upper_bound;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use components::Components;
pub(super) use contracted::{ContractedGraph, Corridors, Link};
pub(super) use upper_bound::{Analysis, Colour};

use crate::compile::{Cell, Stop};
use crate::engine::Meter;
use crate::engine::support::{Lists, Node};

pub(super) const NO_NODE: Node = Node::MAX;

/// Whether a path may start on a node, and whether one may end there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Role {
    pub(super) is_start: bool,
    pub(super) is_end: bool,
}

impl Role {
    pub(super) fn is_terminal(self) -> bool {
        self.is_start || self.is_end
    }
}

/// A plain `Edge` is the node that it leads to. In a [`ContractedGraph`] it is a [`Link`].
#[derive(Clone)]
pub(crate) struct Graph<Edge = Node> {
    /// By node, its cell. They are in increasing order, unless `repeats_cells`.
    pub(super) cells: Vec<Cell>,
    /// By node.
    pub(super) roles: Vec<Role>,
    /// By node, the edges that leave it. Lists of plain edges are sorted.
    pub(super) edges: Lists<Edge>,
    /// Whether several nodes may stand for one cell, as in [`Graph::of_all_move_sets`].
    pub(super) repeats_cells: bool,
}

impl<Edge> Graph<Edge> {
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(super) fn cell(&self, node: Node) -> Cell {
        self.cells[node as usize]
    }

    #[inline]
    pub(super) fn role(&self, node: Node) -> Role {
        self.roles[node as usize]
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = Node> {
        self.nodes().filter(|&node| self.role(node).is_start)
    }
}

impl Graph {
    pub(super) fn has_edge(&self, from: Node, to: Node) -> bool {
        self.edges.of(from).binary_search(&to).is_ok()
    }

    /// By node, the cells on a shortest path from it to an end, its own included. An end has 1, and a node with no such
    /// path has [`UNREACHED`](crate::engine::support::UNREACHED).
    pub(super) fn cells_to_end(&self, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        if self.roles.iter().all(|role| role.is_end) {
            return Ok(vec![1; self.len()]);
        }
        let ends = self.nodes().filter(|&node| self.role(node).is_end).collect();
        self.edges.reversed(meter)?.path_lengths_from(ends, meter)
    }

    /// The adjacency lists of the underlying undirected graph, without loops. They are borrowed exactly when they are
    /// the same as `edges`.
    pub(super) fn neighbours(&self, meter: &mut Meter) -> Result<Cow<'_, Lists<Node>>, Stop> {
        let incoming = self.edges.reversed(meter)?;
        if incoming == self.edges && self.nodes().all(|node| !self.has_edge(node, node)) {
            return Ok(Cow::Borrowed(&self.edges));
        }
        let mut neighbours = Lists::with_capacity(self.len(), 0);
        let mut list = Vec::new();
        for node in self.nodes() {
            list.extend(self.edges.of(node).iter().chain(incoming.of(node)).filter(|&&other| other != node));
            meter.spend(2 * list.len())?;
            list.sort_unstable();
            list.dedup();
            neighbours.push(list.drain(..));
        }
        Ok(Cow::Owned(neighbours))
    }
}
