//! A graph for paths with no cell twice, in which each *corridor* is one link.
//!
//! A corridor is a run of cells that each touch just two others, and on which no path starts or ends. A maze of
//! thousands of cells becomes a few dozen junctions.

use std::ops::Range;

use super::{Graph, NO_NODE, Role};
use crate::compile::{Cell, Stop};
use crate::engine::routes::semiring::{Total, Weights};
use crate::engine::support::{Lists, Meter, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) to: Node,
    /// Corridor 0 has no cells. The two ways along one corridor have the same number.
    pub(crate) corridor: u32,
}

impl Link {
    /// A path's first cell.
    pub(crate) fn onto(to: Node) -> Self {
        Self { to, corridor: 0 }
    }
}

struct Corridor {
    /// Its cells are listed from this junction.
    from: Node,
    cells: Range<usize>,
    weight: Total,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Corridors {
    Contracted,
    /// Every node is a junction, with the number that it has in the graph.
    Kept,
}

pub(crate) struct Network {
    /// By junction.
    pub(crate) cells: Vec<Cell>,
    /// Its number in the graph.
    pub(crate) graph_nodes: Vec<Node>,
    pub(crate) roles: Vec<Role>,
    pub(crate) weights: Vec<i64>,
    pub(crate) links: Lists<Link>,
    /// The junctions that a link joins it to, either way.
    pub(crate) touching: Lists<Node>,
    corridors: Vec<Corridor>,
    corridor_cells: Vec<Cell>,
    heaviest_cell: i64,
}

impl Network {
    pub(crate) fn new(
        graph: &Graph,
        touching: &Lists<Node>,
        weights: Weights<'_>,
        corridors: Corridors,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let is_inner = |node: Node| {
            corridors == Corridors::Contracted && touching.of(node).len() == 2 && !graph.role(node).is_terminal()
        };
        let nodes: Vec<Node> = graph.nodes().filter(|&node| !is_inner(node)).collect();
        let cells: Vec<Cell> = nodes.iter().map(|&node| graph.cells[node as usize]).collect();
        let mut network = Self {
            weights: cells.iter().map(|&cell| weights.of(cell)).collect(),
            cells,
            graph_nodes: nodes.clone(),
            roles: nodes.iter().map(|&node| graph.role(node)).collect(),
            links: Lists::with_capacity(nodes.len(), graph.steps.items.len()),
            touching: Lists::with_capacity(nodes.len(), touching.items.len()),
            corridors: vec![Corridor { from: NO_NODE, cells: 0..0, weight: 0 }],
            corridor_cells: Vec::new(),
            heaviest_cell: graph.cells.iter().map(|&cell| weights.of(cell)).max().unwrap_or(0),
        };
        // For a junction, its number. For an inner node, its corridor's, once that has been listed.
        let mut numbers = vec![0; graph.len()];
        (0..).zip(&nodes).for_each(|(junction, &node)| numbers[node as usize] = junction);
        let (mut inner, mut others) = (Vec::new(), Vec::new());
        let is_symmetric = std::ptr::eq(touching, &graph.steps);
        for (junction, &node) in (0..).zip(&nodes) {
            for &first in touching.of(node) {
                let (mut before, mut at, mut is_open) = (node, first, is_symmetric || graph.has_step(node, first));
                inner.clear();
                while is_inner(at) {
                    inner.push(at);
                    (before, at) = (at, touching.of(at)[usize::from(touching.of(at)[0] == before)]);
                    is_open &= graph.has_step(before, at);
                }
                meter.spend(2 + inner.len())?;
                if at == node {
                    continue;
                } else if !inner.is_empty() && at > node {
                    inner.iter().for_each(|&inner| numbers[inner as usize] = network.corridors.len() as u32);
                    network.add_corridor(junction, inner.iter().map(|&inner| graph.cells[inner as usize]), weights);
                }
                let link = Link {
                    to: numbers[at as usize],
                    corridor: inner.first().map_or(0, |&inner| numbers[inner as usize]),
                };
                network.links.items.extend(is_open.then_some(link));
                others.push(link.to);
            }
            others.sort_unstable();
            others.dedup();
            network.touching.push(others.drain(..));
            network.links.push([]);
        }
        Ok(network)
    }

    fn add_corridor(&mut self, from: Node, cells: impl Iterator<Item = Cell>, weights: Weights<'_>) {
        let first = self.corridor_cells.len();
        self.corridor_cells.extend(cells);
        let weight = weights.sum(&self.corridor_cells[first..]);
        self.corridors.push(Corridor { from, cells: first..self.corridor_cells.len(), weight });
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    #[inline]
    pub(crate) fn role(&self, node: Node) -> Role {
        self.roles[node as usize]
    }

    /// The greatest weight, corridors included.
    pub(crate) fn heaviest_cell(&self) -> i64 {
        self.heaviest_cell
    }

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

    /// The cells that taking `link` adds to a path.
    #[inline]
    pub(crate) fn length(&self, link: Link) -> usize {
        1 + self.corridor_len(link.corridor)
    }

    /// The weight that it adds.
    #[inline]
    pub(crate) fn gain(&self, link: Link) -> Total {
        Total::from(self.weights[link.to as usize]) + self.corridor_weight(link.corridor)
    }

    /// The cells of a path, whose first link is [`Link::onto`] its start.
    pub(crate) fn cells_along(&self, links: &[Link]) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(links.len());
        for link in links {
            let corridor = &self.corridors[link.corridor as usize];
            let inner = self.corridor_cells[corridor.cells.clone()].iter();
            if corridor.from == link.to {
                cells.extend(inner.rev())
            } else {
                cells.extend(inner)
            }
            cells.push(self.cells[link.to as usize]);
        }
        cells
    }
}
