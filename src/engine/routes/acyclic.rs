//! **One pass** over steps that make no cycle. Going against the order, a node's value is that of ending there, united with
//! those of its next nodes, and lengthened by its own cell.

use super::graph::Graph;
use super::semiring::{Algebra, Greatest, Number, Total, Weights};
use super::{Best, Route};
use crate::compile::Stop;
use crate::engine::support::{Meter, Node};

/// By node, the value of the paths from it to an end. If the meter stops, the nodes not reached have no path.
fn values<A: Algebra>(graph: &Graph, order: &[Node], weights: Weights<'_>, meter: &mut Meter) -> Vec<A::Value> {
    let mut values = vec![A::NO_PATH; graph.len()];
    for &node in order.iter().rev() {
        let steps = graph.steps.of(node);
        if meter.spend(1 + steps.len()).is_err() {
            break;
        }
        let ending = if graph.role(node).is_end { A::EMPTY_PATH } else { A::NO_PATH };
        let onward = steps.iter().fold(ending, |value, &next| A::unite(value, values[next as usize]));
        values[node as usize] = A::lengthen(onward, weights.of(graph.cells[node as usize]).into());
    }
    values
}

pub(super) fn best(graph: &Graph, order: &[Node], weights: Weights<'_>, meter: &mut Meter) -> Best {
    let values = values::<Greatest>(graph, order, weights, meter);
    let value = |node: Node| values[node as usize];
    let start = graph
        .starts()
        .min_by_key(|&node| std::cmp::Reverse(value(node)))
        .filter(|&node| value(node) != Greatest::NO_PATH);
    let next = |&node: &Node| {
        let rest = value(node) - Total::from(weights.of(graph.cells[node as usize]));
        let ends_here = rest == 0 && graph.role(node).is_end;
        graph.steps.of(node).iter().copied().find(|&next| !ends_here && value(next) == rest)
    };
    let cells = std::iter::successors(start, next).map(|node| graph.cells[node as usize]).collect();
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
    let values = values::<Number>(graph, order, Weights::Cells, meter);
    let longer = |start| graph.steps.of(start).iter().fold(0, |sum, &next| Number::unite(sum, values[next as usize]));
    let from = |start: Node| if least == 1 { values[start as usize] } else { longer(start) };
    *count = graph.starts().map(from).fold(0, Number::unite);
    meter.stop().map_or(Ok(()), Err)
}
