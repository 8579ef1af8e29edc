//! An upper bound on the total of any path that uses no cell twice. A path that reaches it ends the search.
//!
//! A path stays in one connected component. For each, the bound is the least of three:
//!
//! - The path has a limited number of cells.
//! - It holds at most two dead ends, which are nodes with only one neighbour.
//! - If the component is bipartite, like a chessboard, the path's colours alternate. So a path between two black corners of
//!   a 4x4 grid must miss a white cell.

use super::Graph;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;
use crate::engine::routes::semiring::{Total, Weights};
use crate::engine::support::{Lists, Node};

/// A node's side of a bipartite component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Black,
    White,
    /// The component has a cycle of odd length.
    NotBipartite,
}

impl Colour {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
            Self::NotBipartite => Self::NotBipartite,
        }
    }

    /// Whether a node of this colour can have a neighbour of the `other`.
    pub(crate) fn can_neighbour(self, other: Self) -> bool {
        self != other || self == Self::NotBipartite
    }
}

/// The upper bound, and what was learned in finding it.
pub(crate) struct Analysis {
    pub(crate) upper_bound: Total,
    /// By node.
    pub(crate) colours: Vec<Colour>,
    /// The nodes of the connected component with the greatest bound.
    pub(crate) best_component: Vec<Node>,
}

impl Analysis {
    /// `neighbours` is from [`Graph::neighbours`].
    pub(crate) fn new(
        graph: &Graph,
        neighbours: &Lists<Node>,
        weights: Weights<'_>,
        most_cells: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut colours = vec![None; graph.len()];
        let mut upper_bound = Total::MIN;
        let mut best_component = Vec::new();
        for first in graph.nodes() {
            if colours[first as usize].is_some() {
                continue;
            }
            let nodes = colour_component(first, neighbours, &mut colours, meter)?;
            let component = Component { graph, nodes: &nodes, weights, most_cells };
            let bound = (component.bound_by_length(meter)?)
                .min(component.bound_by_dead_ends(neighbours, meter)?)
                .min(component.bound_by_colours(&colours, meter)?);
            if bound > upper_bound {
                upper_bound = bound;
                best_component = nodes;
            }
        }
        Ok(Self { upper_bound, colours: colours.into_iter().flatten().collect(), best_component })
    }
}

/// Two-colours the connected component of `first` by breadth-first search, and returns its nodes.
fn colour_component(
    first: Node,
    neighbours: &Lists<Node>,
    colours: &mut [Option<Colour>],
    meter: &mut Meter,
) -> Result<Vec<Node>, Stop> {
    let mut nodes = vec![first];
    let mut done = 0;
    let mut is_bipartite = true;
    colours[first as usize] = Some(Colour::Black);
    while let Some(&node) = nodes.get(done) {
        meter.spend(4 + neighbours.of(node).len())?;
        let opposite = colours[node as usize].map(Colour::opposite);
        for &other in neighbours.of(node) {
            if colours[other as usize].is_none() {
                colours[other as usize] = opposite;
                nodes.push(other);
            }
            is_bipartite &= colours[other as usize] == opposite;
        }
        done += 1;
    }
    if !is_bipartite {
        for &node in &nodes {
            colours[node as usize] = Some(Colour::NotBipartite);
        }
    }
    Ok(nodes)
}

/// The sum of the greatest `count` of `gains`, which it reorders.
fn sum_of_greatest(gains: &mut [i64], count: usize) -> Total {
    let left_out = gains.len().saturating_sub(count);
    if left_out > 0 {
        gains.select_nth_unstable(left_out - 1);
    }
    gains[left_out..].iter().map(|&gain| Total::from(gain)).sum()
}

struct Component<'a> {
    graph: &'a Graph,
    nodes: &'a [Node],
    weights: Weights<'a>,
    most_cells: usize,
}

impl Component<'_> {
    fn weight(&self, node: Node) -> i64 {
        self.weights.of(self.graph.cell(node))
    }

    /// The most that each node that passes `filter` can add to a total: its weight, or 0 if it is better left out.
    fn gains(&self, filter: impl Fn(Node) -> bool, meter: &mut Meter) -> Result<Vec<i64>, Stop> {
        let mut gains = Vec::new();
        for (index, &node) in self.nodes.iter().enumerate() {
            meter.poll_at(index)?;
            if filter(node) {
                gains.push(self.weight(node).max(0));
            }
        }
        Ok(gains)
    }

    fn bound_by_length(&self, meter: &mut Meter) -> Result<Total, Stop> {
        let heaviest = self.nodes.iter().map(|&node| self.weight(node)).max().unwrap_or(0);
        if heaviest < 0 {
            // Every cell lowers the total, but a path must have one.
            return Ok(heaviest.into());
        }
        Ok(sum_of_greatest(&mut self.gains(|_| true, meter)?, self.most_cells))
    }

    fn bound_by_dead_ends(&self, neighbours: &Lists<Node>, meter: &mut Meter) -> Result<Total, Stop> {
        let is_dead_end = |node| neighbours.of(node).len() < 2;
        let mut dead_ends = self.gains(is_dead_end, meter)?;
        let mut others = self.gains(|node| !is_dead_end(node), meter)?;
        Ok(sum_of_greatest(&mut dead_ends, 2) + sum_of_greatest(&mut others, usize::MAX))
    }

    /// A path whose ends differ in colour has as many nodes of each. Any other has one more of its ends' colour.
    fn bound_by_colours(&self, colours: &[Option<Colour>], meter: &mut Meter) -> Result<Total, Stop> {
        let has_colour = |node: Node, colour| colours[node as usize] == Some(colour);
        if has_colour(self.nodes[0], Colour::NotBipartite) {
            return Ok(Total::MAX);
        }
        let roles_of = |colour| {
            self.nodes.iter().filter(move |&&node| has_colour(node, colour)).map(|&node| self.graph.role(node))
        };
        // `own` are the gains of the nodes with the start's colour, and `other` those of the rest.
        let bound_from = |start: Colour, own: &mut [i64], other: &mut [i64]| {
            let mut bound = Total::MIN;
            if !roles_of(start).any(|role| role.is_start) {
                return bound;
            }
            if roles_of(start.opposite()).any(|role| role.is_end) {
                let pairs = own.len().min(other.len()).min(self.most_cells / 2);
                bound = sum_of_greatest(own, pairs) + sum_of_greatest(other, pairs);
            }
            if roles_of(start).any(|role| role.is_end) {
                let own_count = own.len().min(other.len() + 1).min(self.most_cells.div_ceil(2));
                bound = bound.max(sum_of_greatest(own, own_count) + sum_of_greatest(other, own_count - 1));
            }
            bound
        };
        let mut black = self.gains(|node| has_colour(node, Colour::Black), meter)?;
        let mut white = self.gains(|node| has_colour(node, Colour::White), meter)?;
        let from_black = bound_from(Colour::Black, &mut black, &mut white);
        let from_white = bound_from(Colour::White, &mut white, &mut black);
        Ok(from_black.max(from_white))
    }
}
