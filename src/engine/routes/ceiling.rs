//! A total that no path with no cell twice can beat. A path that reaches it ends the search.
//!
//! A path keeps to one connected part, and holds at most two nodes that touch only one other. If the part can be
//! *coloured* like a chessboard, the path's colours alternate, so a path between two black corners of 4x4 misses a white cell.

use super::algebra::{Total, Weights};
use super::graph::Graph;
use super::lists::{Lists, Node};
use crate::compile::Stop;
use crate::engine::Meter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    White,
    /// In a part that has a cycle of odd length.
    Mixed,
}

impl Colour {
    /// Whether a node of this colour can touch one of `other`.
    pub(super) fn can_touch(self, other: Self) -> bool {
        self != other || self == Self::Mixed
    }
}

pub(super) struct Survey {
    pub(super) ceiling: Total,
    /// By node.
    pub(super) colours: Vec<Colour>,
}

/// The sum of the greatest `count` of `gains`, which it reorders.
fn top(gains: &mut [i64], count: usize) -> Total {
    if count < gains.len() {
        gains.select_nth_unstable_by(count, |a, b| b.cmp(a));
    }
    gains.iter().take(count).map(|&gain| Total::from(gain)).sum()
}

pub(super) fn survey(
    graph: &Graph,
    touching: &Lists<Node>,
    weights: Weights<'_>,
    most_cells: usize,
    meter: &mut Meter,
) -> Result<Survey, Stop> {
    let (mut colours, mut part, mut ceiling) = (vec![None; graph.len()], Vec::new(), Total::MIN);
    for first in graph.nodes() {
        if colours[first as usize].is_some() {
            continue;
        }
        colours[first as usize] = Some(Colour::Black);
        part.clear();
        part.push(first);
        let (mut done, mut is_mixed) = (0, false);
        while let Some(&node) = part.get(done) {
            meter.spend(4 + touching.of(node).len())?;
            let opposite = if colours[node as usize] == Some(Colour::Black) { Colour::White } else { Colour::Black };
            for &other in touching.of(node) {
                part.extend(colours[other as usize].is_none().then_some(other));
                is_mixed |= *colours[other as usize].get_or_insert(opposite) != opposite;
            }
            done += 1;
        }
        part.iter().filter(|_| is_mixed).for_each(|&node| colours[node as usize] = Some(Colour::Mixed));

        let weight = |node: Node| weights.of(graph.cells[node as usize]);
        let gains = |is_among: &dyn Fn(Node) -> bool| -> Vec<i64> {
            part.iter().filter(|&&node| is_among(node)).map(|&node| weight(node).max(0)).collect()
        };
        let is_leaf = |node| touching.of(node).len() < 2;
        let by_leaves = top(&mut gains(&is_leaf), 2) + top(&mut gains(&|node| !is_leaf(node)), usize::MAX);
        let mut bound = by_leaves.min(top(&mut gains(&|_| true), most_cells));
        if !is_mixed {
            let is = |colour, node: Node| colours[node as usize] == Some(colour);
            let [mut black, mut white] = [Colour::Black, Colour::White].map(|colour| gains(&|node| is(colour, node)));
            let has = |colour, is_role: fn(&Graph, Node) -> bool| {
                part.iter().any(|&node| is(colour, node) && is_role(graph, node))
            };
            let [starts, ends] =
                [|graph: &Graph, node| graph.role(node).is_start, |graph: &Graph, node| graph.role(node).is_end].map(
                    |is_role: fn(&Graph, Node) -> bool| {
                        [Colour::Black, Colour::White].map(|colour| has(colour, is_role))
                    },
                );
            let pairs = black.len().min(white.len());
            let (more_black, more_white) = (black.len().min(white.len() + 1), white.len().min(black.len() + 1));
            let splits = [
                (starts[0] && ends[1] || starts[1] && ends[0]).then_some([pairs, pairs]),
                (starts[0] && ends[0]).then(|| [more_black, more_black - 1]),
                (starts[1] && ends[1]).then(|| [more_white - 1, more_white]),
            ];
            let by_colours =
                splits.into_iter().flatten().map(|[blacks, whites]| top(&mut black, blacks) + top(&mut white, whites));
            bound = bound.min(by_colours.max().unwrap_or(Total::MIN));
        }
        // With no gain to be had, the best is one cell.
        let heaviest = part.iter().map(|&node| weight(node)).max().unwrap_or(0);
        ceiling = ceiling.max(if heaviest < 0 { bound.min(heaviest.into()) } else { bound });
    }
    Ok(Survey { ceiling, colours: colours.into_iter().flatten().collect() })
}
