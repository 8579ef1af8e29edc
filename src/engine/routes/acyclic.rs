//! Dynamic programming over a directed acyclic graph, in one pass in reverse topological order.
//!
//! A node's value is the union of ending there and of its successors' values, extended by its own cell. It takes linear
//! time, but does not know the paths' lengths, so most bounds on those are left to [`walks`](super::walks).

use super::answer::{Best, Route};
use super::graph::Graph;
use super::semiring::{Counting, MaxPlus, Semiring, Total, Weights};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::Node;

/// By node, the value of the paths from it to an end. If the meter stops, the nodes not reached have no path.
fn values<S: Semiring>(graph: &Graph, order: &[Node], weights: Weights<'_>, meter: &mut Meter) -> Vec<S::Value> {
    let mut values = vec![S::NO_PATH; graph.len()];
    for &node in order.iter().rev() {
        let edges = graph.edges.of(node);
        if meter.spend(1 + edges.len()).is_err() {
            break;
        }
        let ending = if graph.role(node).is_end { S::EMPTY_PATH } else { S::NO_PATH };
        let onward = edges.iter().fold(ending, |value, &next| S::union(value, values[next as usize]));
        values[node as usize] = S::extend(onward, weights.of(graph.cell(node)).into());
    }
    values
}

pub(super) fn best(graph: &Graph, order: &[Node], weights: Weights<'_>, meter: &mut Meter) -> Best {
    let values = values::<MaxPlus>(graph, order, weights, meter);
    let value = |node: Node| values[node as usize];
    let start = graph
        .starts()
        .min_by_key(|&node| std::cmp::Reverse(value(node)))
        .filter(|&node| value(node) != MaxPlus::NO_PATH);
    // The next node of a best path is one whose value accounts for the rest of the total.
    let next = |&node: &Node| {
        let rest = value(node) - Total::from(weights.of(graph.cell(node)));
        let ends_here = rest == 0 && graph.role(node).is_end;
        graph.edges.of(node).iter().copied().find(|&next| !ends_here && value(next) == rest)
    };
    let cells = std::iter::successors(start, next).map(|node| graph.cell(node)).collect();
    start.map_or(Best::None, |start| Best::Found(Route { cells, total: value(start) }))
}

/// Sets `count` to the paths of at least `least` cells, which is 1 or 2.
pub(super) fn count(
    graph: &Graph,
    order: &[Node],
    least: usize,
    count: &mut u64,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let values = values::<Counting>(graph, order, Weights::Cells, meter);
    let with_two_cells_or_more =
        |start| graph.edges.of(start).iter().fold(0, |sum, &next| Counting::union(sum, values[next as usize]));
    let from = |start: Node| if least == 1 { values[start as usize] } else { with_two_cells_or_more(start) };
    *count = graph.starts().map(from).fold(0, Counting::union);
    meter.stop().map_or(Ok(()), Err)
}
