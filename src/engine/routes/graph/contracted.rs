//! Corridor contraction: shrinks a graph without changing the paths that use no cell twice.
//!
//! A *corridor* is a chain of nodes that have exactly two neighbours each, and on which no path starts or ends. A path that
//! enters one must follow it to its other end, so it becomes one weighted edge, a [`Link`]. The nodes that remain are the
//! *junctions*. A maze of thousands of cells becomes a few dozen of them.

use std::ops::{Deref, Range};

use super::{Graph, NO_NODE};
use crate::compile::{Cell, Stop};
use crate::engine::Meter;
use crate::engine::routes::semiring::{Total, Weights};
use crate::engine::support::{Lists, Node};

/// The number of a corridor with no cells, which a link between adjacent junctions has.
const EMPTY_CORRIDOR: u32 = 0;

/// An edge to a junction, through a corridor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) to: Node,
    /// The two directions along one corridor have the same number.
    pub(crate) corridor: u32,
}

impl Link {
    /// The link that stands for a path's first cell.
    pub(crate) fn starting_at(to: Node) -> Self {
        Self { to, corridor: EMPTY_CORRIDOR }
    }
}

struct Corridor {
    /// The junction from which its cells are listed.
    from: Node,
    /// A range of [`ContractedGraph::corridor_cells`].
    cells: Range<usize>,
    weight: Total,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Corridors {
    Contracted,
    /// Every node is a junction, and keeps its number.
    Kept,
}

/// A [`Graph`] of junctions, to which it dereferences, with their weights and the corridors between them.
pub(crate) struct ContractedGraph {
    junctions: Graph<Link>,
    /// By junction, its number in the original graph.
    pub(crate) original_nodes: Vec<Node>,
    /// By junction.
    pub(crate) weights: Vec<i64>,
    /// By junction, the others at the far ends of its corridors, whichever directions those are open in.
    pub(crate) neighbours: Lists<Node>,
    /// The greatest weight of any cell, those in corridors included.
    pub(crate) heaviest_cell: i64,
    corridors: Vec<Corridor>,
    corridor_cells: Vec<Cell>,
}

impl Deref for ContractedGraph {
    type Target = Graph<Link>;

    #[inline]
    fn deref(&self) -> &Graph<Link> {
        &self.junctions
    }
}

impl ContractedGraph {
    /// `neighbours` is from [`Graph::neighbours`].
    pub(crate) fn new(
        graph: &Graph,
        neighbours: &Lists<Node>,
        weights: Weights<'_>,
        corridors: Corridors,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let is_in_corridor = |node: Node| {
            corridors == Corridors::Contracted && neighbours.of(node).len() == 2 && !graph.role(node).is_terminal()
        };
        let nodes: Vec<Node> = graph.nodes().filter(|&node| !is_in_corridor(node)).collect();
        let mut contracted = Self {
            junctions: Graph {
                cells: nodes.iter().map(|&node| graph.cell(node)).collect(),
                roles: nodes.iter().map(|&node| graph.role(node)).collect(),
                edges: Lists::with_capacity(nodes.len(), graph.edges.items.len()),
                repeats_cells: graph.repeats_cells,
            },
            original_nodes: nodes.clone(),
            weights: nodes.iter().map(|&node| weights.of(graph.cell(node))).collect(),
            neighbours: Lists::with_capacity(nodes.len(), neighbours.items.len()),
            heaviest_cell: graph.cells.iter().map(|&cell| weights.of(cell)).max().unwrap_or(0),
            corridors: vec![Corridor { from: NO_NODE, cells: 0..0, weight: 0 }],
            corridor_cells: Vec::new(),
        };
        // By original node: a junction's new number, or the number of the corridor that it is in, once that has one.
        let mut numbers = vec![0; graph.len()];
        for (junction, &node) in (0..).zip(&nodes) {
            numbers[node as usize] = junction;
        }
        // The neighbours of an undirected graph are its own edges, so they need not be looked up.
        let is_undirected = std::ptr::eq(neighbours, &graph.edges);
        let mut inner_nodes = Vec::new();
        let mut far_junctions = Vec::new();
        for (junction, &node) in (0..).zip(&nodes) {
            for &first in neighbours.of(node) {
                // Follow the corridor that begins at `first`, which may have no cells, to the junction at its far end.
                let mut previous = node;
                let mut current = first;
                let mut is_open = is_undirected || graph.has_edge(node, first);
                inner_nodes.clear();
                while is_in_corridor(current) {
                    inner_nodes.push(current);
                    let pair = neighbours.of(current);
                    let next = if pair[0] == previous { pair[1] } else { pair[0] };
                    is_open &= graph.has_edge(current, next);
                    previous = current;
                    current = next;
                }
                meter.spend(2 + inner_nodes.len())?;
                if current == node {
                    // A loop back to the same junction, which no path can take.
                    continue;
                }
                // Each corridor is followed from both ends, and is stored the first time.
                if !inner_nodes.is_empty() && current > node {
                    let cells = inner_nodes.iter().map(|&inner| graph.cell(inner));
                    let corridor = contracted.add_corridor(junction, cells, weights);
                    for &inner in &inner_nodes {
                        numbers[inner as usize] = corridor;
                    }
                }
                let to = numbers[current as usize];
                if is_open {
                    let corridor = inner_nodes.first().map_or(EMPTY_CORRIDOR, |&inner| numbers[inner as usize]);
                    contracted.junctions.edges.items.push(Link { to, corridor });
                }
                far_junctions.push(to);
            }
            contracted.junctions.edges.end_list_at(contracted.edges.items.len());
            far_junctions.sort_unstable();
            far_junctions.dedup();
            contracted.neighbours.push(far_junctions.drain(..));
        }
        Ok(contracted)
    }

    /// Returns its number.
    fn add_corridor(&mut self, from: Node, cells: impl Iterator<Item = Cell>, weights: Weights<'_>) -> u32 {
        let first = self.corridor_cells.len();
        self.corridor_cells.extend(cells);
        let weight = weights.sum(&self.corridor_cells[first..]);
        self.corridors.push(Corridor { from, cells: first..self.corridor_cells.len(), weight });
        self.corridors.len() as u32 - 1
    }

    /// Whether any corridor has cells.
    pub(crate) fn has_corridors(&self) -> bool {
        self.corridors.len() > 1
    }

    #[inline]
    pub(crate) fn corridor_len(&self, corridor: u32) -> usize {
        self.corridors[corridor as usize].cells.len()
    }

    #[inline]
    pub(crate) fn corridor_weight(&self, corridor: u32) -> Total {
        self.corridors[corridor as usize].weight
    }

    /// The number of cells that taking `link` adds to a path: the corridor's, and the junction that it leads to.
    #[inline]
    pub(crate) fn link_len(&self, link: Link) -> usize {
        1 + self.corridor_len(link.corridor)
    }

    /// The weight of those cells.
    #[inline]
    pub(crate) fn link_weight(&self, link: Link) -> Total {
        Total::from(self.weights[link.to as usize]) + self.corridor_weight(link.corridor)
    }

    /// Expands a path back into cells. Its first link is from [`Link::starting_at`].
    pub(crate) fn cells_along(&self, links: &[Link]) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(links.len());
        for link in links {
            let corridor = &self.corridors[link.corridor as usize];
            let inner_cells = self.corridor_cells[corridor.cells.clone()].iter();
            if corridor.from == link.to {
                cells.extend(inner_cells.rev());
            } else {
                cells.extend(inner_cells);
            }
            cells.push(self.cell(link.to));
        }
        cells
    }
}
