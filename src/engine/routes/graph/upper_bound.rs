//! A total that no path with no cell twice can beat. A path that reaches it ends the search.
//!
//! A path keeps to one connected part, and holds at most two nodes that touch only one other. If the part can be
//! *coloured* like a chessboard, the path's colours alternate, so a path between two black corners of 4x4 misses a white cell.

use super::Graph;
use crate::compile::{Interrupt, Stop};
use crate::engine::routes::semiring::{Total, Weights};
use crate::engine::support::{Lists, Meter, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Black,
    White,
    /// In a part that has a cycle of odd length.
    Mixed,
}

impl Colour {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
            Self::Mixed => Self::Mixed,
        }
    }

    /// Whether a node of this colour can touch one of `other`.
    pub(crate) fn can_touch(self, other: Self) -> bool {
        self != other || self == Self::Mixed
    }
}

pub(crate) struct Survey {
    pub(crate) ceiling: Total,
    /// By node.
    pub(crate) colours: Vec<Colour>,
    /// The nodes of the part that has the ceiling.
    pub(crate) best_part: Vec<Node>,
}

/// The sum of the greatest `count` of `gains`, which it reorders.
fn top(gains: &mut [i64], count: usize) -> Total {
    if count < gains.len() {
        gains.select_nth_unstable_by(count, |a, b| b.cmp(a));
    }
    gains.iter().take(count).map(|&gain| Total::from(gain)).sum()
}

pub(crate) fn survey(
    graph: &Graph,
    touching: &Lists<Node>,
    weights: Weights<'_>,
    most_cells: usize,
    meter: &mut Meter,
) -> Result<Survey, Stop> {
    let (mut colours, mut ceiling, mut best_part) = (vec![None; graph.len()], Total::MIN, Vec::new());
    for first in graph.nodes() {
        if colours[first as usize].is_none() {
            let nodes = colour_part(first, touching, &mut colours, meter)?;
            let part = Part { graph, nodes: &nodes, weights, most_cells };
            let bound = part.by_size(meter)?.min(part.by_dead_ends(touching, meter)?);
            let bound = bound.min(part.by_colours(&colours, meter)?);
            if bound > ceiling {
                (ceiling, best_part) = (bound, nodes);
            }
        }
    }
    Ok(Survey { ceiling, colours: colours.into_iter().flatten().collect(), best_part })
}

/// Colours the part that holds `first`, and returns its nodes.
fn colour_part(
    first: Node,
    touching: &Lists<Node>,
    colours: &mut [Option<Colour>],
    meter: &mut Meter,
) -> Result<Vec<Node>, Stop> {
    let (mut nodes, mut done, mut is_mixed) = (vec![first], 0, false);
    colours[first as usize] = Some(Colour::Black);
    while let Some(&node) = nodes.get(done) {
        meter.spend(4 + touching.of(node).len())?;
        let opposite = colours[node as usize].map_or(Colour::Mixed, Colour::opposite);
        for &other in touching.of(node) {
            nodes.extend(colours[other as usize].is_none().then_some(other));
            is_mixed |= *colours[other as usize].get_or_insert(opposite) != opposite;
        }
        done += 1;
    }
    if is_mixed {
        nodes.iter().for_each(|&node| colours[node as usize] = Some(Colour::Mixed));
    }
    Ok(nodes)
}

struct Part<'a> {
    graph: &'a Graph,
    nodes: &'a [Node],
    weights: Weights<'a>,
    most_cells: usize,
}

impl Part<'_> {
    fn weight(&self, node: Node) -> i64 {
        self.weights.of(self.graph.cells[node as usize])
    }

    fn gains(&self, is_among: impl Fn(Node) -> bool, meter: &mut Meter) -> Result<Vec<i64>, Stop> {
        let mut gains = Vec::new();
        for (turn, &node) in self.nodes.iter().enumerate() {
            meter.poll_at(turn)?;
            gains.extend(is_among(node).then(|| self.weight(node).max(0)));
        }
        Ok(gains)
    }

    /// With no gain to be had, the best is one cell.
    fn by_size(&self, meter: &mut Meter) -> Result<Total, Stop> {
        let heaviest = self.nodes.iter().map(|&node| self.weight(node)).max().unwrap_or(0);
        Ok(if heaviest < 0 { heaviest.into() } else { top(&mut self.gains(|_| true, meter)?, self.most_cells) })
    }

    fn by_dead_ends(&self, touching: &Lists<Node>, meter: &mut Meter) -> Result<Total, Stop> {
        let is_dead_end = |node| touching.of(node).len() < 2;
        let (mut dead_ends, mut others) =
            (self.gains(is_dead_end, meter)?, self.gains(|node| !is_dead_end(node), meter)?);
        Ok(top(&mut dead_ends, 2) + top(&mut others, usize::MAX))
    }

    /// A path has as many nodes of each colour if its ends differ, and otherwise one more of theirs.
    fn by_colours(&self, colours: &[Option<Colour>], meter: &mut Meter) -> Result<Total, Stop> {
        let is = |colour, node: Node| colours[node as usize] == Some(colour);
        if is(Colour::Mixed, self.nodes[0]) {
            return Ok(Total::MAX);
        }
        let roles =
            |colour| self.nodes.iter().filter(move |&&node| is(colour, node)).map(|&node| self.graph.role(node));
        let joins = |from, to| roles(from).any(|role| role.is_start) && roles(to).any(|role| role.is_end);
        let by_start = |start: Colour, own: &mut [i64], other: &mut [i64]| {
            let pairs = own.len().min(other.len()).min(self.most_cells / 2);
            let odd = own.len().min(other.len() + 1).min(self.most_cells.div_ceil(2));
            let to_other = joins(start, start.opposite()).then(|| top(own, pairs) + top(other, pairs));
            to_other.max(joins(start, start).then(|| top(own, odd) + top(other, odd - 1)))
        };
        let mut black = self.gains(|node| is(Colour::Black, node), meter)?;
        let mut white = self.gains(|node| is(Colour::White, node), meter)?;
        let from_black = by_start(Colour::Black, &mut black, &mut white);
        Ok(from_black.max(by_start(Colour::White, &mut white, &mut black)).unwrap_or(Total::MIN))
    }
}
