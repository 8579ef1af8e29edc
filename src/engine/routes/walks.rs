//! Dynamic programming over walks by length, as in the Bellman-Ford algorithm.
//!
//! It applies wherever every walk is a legal path: if cells may be reused, or there is no cycle. It takes O(edges × length)
//! time, so it loses to [`acyclic`](super::acyclic) where that applies.
//!
//! A [`Layer`] holds, for each node, the value of the walks of one length that end there. Only two are kept, so the best
//! walk is recovered by divide and conquer, as in Hirschberg's algorithm: search again from its start, note where it is
//! halfway, and do the same for each half.

use super::answer::{Best, Route};
use super::graph::{Graph, NO_NODE};
use super::semiring::{Counting, MaxPlus, Semiring, Total, Weights};
use crate::compile::{Cell, Stop};
use crate::engine::support::Node;
use crate::engine::{CountMode, CountRange, Meter};

/// What a cell of the answer takes, as it is traced and as a position.
const BYTES_PER_CELL: usize = 32;

/// A walk this short can usually be traced after the meter has stopped.
const SHORT_WALK: usize = 64;

/// The walks of the current length that end on one node.
#[derive(Clone, Copy)]
struct Tip<V> {
    node: Node,
    value: V,
    /// The best walk's last node but one.
    previous: Node,
    /// The best walk's first node, or while [tracing](trace) the one that it passed halfway.
    mark: Node,
}

struct Layer<'a, S: Semiring> {
    graph: &'a Graph,
    weights: Weights<'a>,
    tips: Vec<Tip<S::Value>>,
    next_tips: Vec<Tip<S::Value>>,
    /// By node, the index of its tip. It is never cleared, so it is valid only if the tip at that index has that node.
    tip_indexes: Vec<u32>,
}

impl<'a, S: Semiring> Layer<'a, S> {
    fn new(graph: &'a Graph, weights: Weights<'a>) -> Self {
        Self { graph, weights, tips: Vec::new(), next_tips: Vec::new(), tip_indexes: vec![0; graph.len()] }
    }

    fn extend(&self, value: S::Value, node: Node) -> S::Value {
        S::extend(value, self.weights.of(self.graph.cell(node)).into())
    }

    fn begin(&mut self, nodes: impl Iterator<Item = Node>) {
        self.tips.clear();
        for node in nodes {
            self.tips.push(Tip { node, value: self.extend(S::EMPTY_PATH, node), previous: NO_NODE, mark: node });
        }
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.advance_with(S::union, meter)
    }

    fn advance_with(&mut self, union: impl Fn(S::Value, S::Value) -> S::Value, meter: &mut Meter) -> Result<(), Stop> {
        self.next_tips.clear();
        for tip in &self.tips {
            let edges = self.graph.edges.of(tip.node);
            meter.spend(1 + edges.len())?;
            for &node in edges {
                let new = Tip { node, value: self.extend(tip.value, node), previous: tip.node, mark: tip.mark };
                match self.next_tips.get_mut(self.tip_indexes[node as usize] as usize).filter(|old| old.node == node) {
                    Some(old) => {
                        let better = if new.value > old.value { new } else { *old };
                        *old = Tip { value: union(old.value, new.value), ..better };
                    }
                    None => {
                        self.tip_indexes[node as usize] = self.next_tips.len() as u32;
                        self.next_tips.push(new);
                    }
                }
            }
        }
        std::mem::swap(&mut self.tips, &mut self.next_tips);
        Ok(())
    }

    fn at_ends(&self) -> impl Iterator<Item = &Tip<S::Value>> {
        self.tips.iter().filter(|tip| self.graph.role(tip.node).is_end)
    }
}

/// Either `range` has a maximum, or the graph has no cycle.
pub(super) fn count(
    graph: &Graph,
    range: CountRange,
    mode: CountMode,
    count: &mut u64,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut layer = Layer::<Counting>::new(graph, Weights::Cells);
    layer.begin(graph.starts());
    let add = |a, b| mode.add(mode.reduce(a), mode.reduce(b));
    for cells in 1.. {
        if cells >= range.least {
            *count = layer.at_ends().map(|tip| tip.value).fold(*count, add);
        }
        if layer.tips.is_empty() || *count >= mode.enough() || range.most == Some(cells) {
            break;
        }
        layer.advance_with(add, meter)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct BestWalk {
    tip: Tip<Total>,
    cells: usize,
}

/// Improves on `best`. Every cycle of the graph lies between a start and an end.
pub(super) fn best(
    graph: &Graph,
    range: CountRange,
    weights: Weights<'_>,
    best: &mut Best,
    meter: &mut Meter,
) -> Result<(), Stop> {
    // A walk of more cells could not be returned, so only a graph on which the best is shorter has an answer.
    let most_storable = graph.len().max(meter.table_bytes() / BYTES_PER_CELL);
    let most = range.most.filter(|&most| most <= most_storable);
    let mut layer = Layer::<MaxPlus>::new(graph, weights);
    let mut winner: Option<BestWalk> = None;
    // The fallback if the meter stops, and the winner is too long to trace.
    let mut short_winner = None;
    // By node, the best total of any walk to it that is long enough, and that walk's previous node.
    let mut best_totals = vec![MaxPlus::NO_PATH; graph.len()];
    let mut parents = vec![NO_NODE; graph.len()];
    layer.begin(graph.starts());
    let mut outcome = Ok(());
    for cells in 1.. {
        if cells >= range.least {
            // A walk that is long enough already is of no use if a shorter one did as well.
            layer.tips.retain(|tip| tip.value > best_totals[tip.node as usize]);
            for tip in &layer.tips {
                best_totals[tip.node as usize] = tip.value;
                parents[tip.node as usize] = if cells == range.least { NO_NODE } else { tip.previous };
            }
            for &tip in layer.at_ends() {
                if winner.is_none_or(|winner| tip.value > winner.tip.value) {
                    winner = Some(BestWalk { tip, cells });
                }
            }
            short_winner = winner.filter(|winner| winner.cells <= SHORT_WALK).or(short_winner);
            // A cycle among the parent links means a cycle of positive weight. Looking takes linear time, so it is done
            // only as the length doubles.
            if most.is_none() && (cells - range.least).is_power_of_two() && has_cycle(&parents, meter)? {
                if range.most.is_none() {
                    *best = Best::Unbounded;
                    return Ok(());
                }
                outcome = Err(meter.halt(Stop::Memory));
                break;
            }
        } else if range.least > most_storable && cells > graph.len() && !layer.tips.is_empty() {
            return Err(meter.halt(Stop::Memory));
        }
        if layer.tips.is_empty() || range.most == Some(cells) {
            break;
        }
        outcome = layer.advance(meter);
        if outcome.is_err() {
            break;
        }
    }
    let Some(winner) = winner else { return outcome };
    let traced = outcome.and_then(|()| {
        if range != CountRange::ANY {
            return trace(&mut layer, winner, meter);
        }
        let parent = |&node: &Node| Some(parents[node as usize]).filter(|&parent| parent != NO_NODE);
        let backward: Vec<Node> = std::iter::successors(Some(winner.tip.node), parent).collect();
        Ok(backward.into_iter().rev().collect())
    });
    // If the meter has stopped, a few extra steps may still recover a partial result.
    let trace_after_stop = || {
        [winner].into_iter().chain(short_winner).find_map(|winner| trace(&mut layer, winner, &mut meter.grace()).ok())
    };
    if let Some(nodes) = traced.ok().or_else(trace_after_stop) {
        let cells: Vec<Cell> = nodes.into_iter().map(|node| graph.cell(node)).collect();
        best.keep_better(Best::Found(Route { total: weights.sum(&cells), cells }));
    }
    meter.stop().map_or(Ok(()), Err)
}

fn has_cycle(parents: &[Node], meter: &mut Meter) -> Result<bool, Stop> {
    let mut visited_from = vec![NO_NODE; parents.len()];
    for first in 0..parents.len() as Node {
        let mut node = first;
        while node != NO_NODE && visited_from[node as usize] == NO_NODE {
            meter.spend(1)?;
            visited_from[node as usize] = first;
            node = parents[node as usize];
        }
        if node != NO_NODE && visited_from[node as usize] == first {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The nodes of the winning walk.
fn trace(layer: &mut Layer<'_, MaxPlus>, winner: BestWalk, meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let mut nodes = vec![winner.tip.mark; winner.cells];
    let last = winner.cells - 1;
    nodes[last] = winner.tip.node;
    // Ranges of the walk in which only the first and last nodes are known.
    let mut stretches = vec![(0, last)];
    while let Some((first, last)) = stretches.pop() {
        if last - first < 2 {
            continue;
        }
        let middle = first.midpoint(last);
        layer.begin([nodes[first]].into_iter());
        for index in first + 1..=last {
            layer.advance(meter)?;
            if index == middle {
                for tip in &mut layer.tips {
                    tip.mark = tip.node;
                }
            }
        }
        nodes[middle] = layer.tips[layer.tip_indexes[nodes[last] as usize] as usize].mark;
        stretches.extend([(first, middle), (middle, last)]);
    }
    Ok(nodes)
}
