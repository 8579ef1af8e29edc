//! **Walks**, a cell at a time. It serves wherever a walk is always a path: with revisits, or with no cycle.
//!
//! A *front* holds, for each node, the value of the walks of one length that end there. Only two fronts are kept, so the
//! best walk is traced by halving: walk again from its start, note where it is halfway, and do the same for each half.

use super::graph::{Graph, NO_NODE};
use super::semiring::{Algebra, Greatest, Number, Total, Weights};
use super::{Best, Route};
use crate::compile::{Cell, Stop};
use crate::engine::support::{CountRange, Meter, Node};

/// What a cell of the answer takes, as it is traced and as a position.
const BYTES_PER_CELL: usize = 32;

/// A walk this short can usually be traced after the meter has stopped.
const SHORT_WALK: usize = 64;

#[derive(Clone, Copy)]
struct Tip<V> {
    node: Node,
    value: V,
    /// Of the best walk: the node before, and the one that it was on when the front was last marked.
    before: Node,
    mark: Node,
}

struct Front<'a, A: Algebra> {
    graph: &'a Graph,
    weights: Weights<'a>,
    tips: Vec<Tip<A::Value>>,
    spare: Vec<Tip<A::Value>>,
    /// By node, its place among the tips, if the tip there agrees.
    places: Vec<u32>,
}

impl<'a, A: Algebra> Front<'a, A> {
    fn new(graph: &'a Graph, weights: Weights<'a>) -> Self {
        Self { graph, weights, tips: Vec::new(), spare: Vec::new(), places: vec![0; graph.len()] }
    }

    fn lengthen(&self, value: A::Value, node: Node) -> A::Value {
        A::lengthen(value, self.weights.of(self.graph.cells[node as usize]).into())
    }

    fn begin(&mut self, nodes: impl Iterator<Item = Node>) {
        self.tips.clear();
        for node in nodes {
            self.tips.push(Tip { node, value: self.lengthen(A::EMPTY_PATH, node), before: NO_NODE, mark: node });
        }
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.spare.clear();
        for tip in &self.tips {
            let steps = self.graph.steps.of(tip.node);
            meter.spend(1 + steps.len())?;
            for &node in steps {
                let new = Tip { node, value: self.lengthen(tip.value, node), before: tip.node, mark: tip.mark };
                match self.spare.get_mut(self.places[node as usize] as usize).filter(|old| old.node == node) {
                    Some(old) => {
                        *old = Tip {
                            value: A::unite(old.value, new.value),
                            ..if new.value > old.value { new } else { *old }
                        }
                    }
                    None => {
                        self.places[node as usize] = self.spare.len() as u32;
                        self.spare.push(new);
                    }
                }
            }
        }
        std::mem::swap(&mut self.tips, &mut self.spare);
        Ok(())
    }

    fn at_ends(&self) -> impl Iterator<Item = &Tip<A::Value>> {
        self.tips.iter().filter(|tip| self.graph.role(tip.node).is_end)
    }
}

/// The range has a most, or the graph no cycle.
pub(super) fn count(graph: &Graph, range: CountRange, count: &mut u64, meter: &mut Meter) -> Result<(), Stop> {
    let mut front = Front::<Number>::new(graph, Weights::Cells);
    front.begin(graph.starts());
    for cells in 1.. {
        if cells >= range.least {
            *count = front.at_ends().map(|tip| tip.value).fold(*count, Number::unite);
        }
        if front.tips.is_empty() || *count == u64::MAX || range.most == Some(cells) {
            break;
        }
        front.advance(meter)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Winner {
    tip: Tip<Total>,
    cells: usize,
}

/// Every cycle of the graph lies between a start and an end.
pub(super) fn best(
    graph: &Graph,
    range: CountRange,
    weights: Weights<'_>,
    best: &mut Best,
    meter: &mut Meter,
) -> Result<(), Stop> {
    // A walk of more cells could not be returned, so only a graph on which the best is shorter has an answer.
    let most_held = graph.len().max(meter.table_bytes() / BYTES_PER_CELL);
    let most = range.most.filter(|&most| most <= most_held);
    let (mut front, mut winner, mut short_winner) = (Front::<Greatest>::new(graph, weights), None, None);
    let (mut records, mut parents) = (vec![Greatest::NO_PATH; graph.len()], vec![NO_NODE; graph.len()]);
    front.begin(graph.starts());
    let mut outcome = Ok(());
    for cells in 1.. {
        if cells >= range.least {
            // A walk that is long enough already is of no use if a shorter one did as well.
            front.tips.retain(|tip| tip.value > records[tip.node as usize]);
            for tip in &front.tips {
                records[tip.node as usize] = tip.value;
                parents[tip.node as usize] = if cells == range.least { NO_NODE } else { tip.before };
            }
            for &tip in front.at_ends() {
                winner = winner.filter(|winner: &Winner| winner.tip.value >= tip.value).or(Some(Winner { tip, cells }));
            }
            short_winner = winner.filter(|winner| winner.cells <= SHORT_WALK).or(short_winner);
            // Records that follow from each other in a ring have been round a cycle that gains.
            if most.is_none() && (cells - range.least).is_power_of_two() && has_ring(&parents, meter)? {
                if range.most.is_none() {
                    *best = Best::Unbounded;
                    return Ok(());
                }
                outcome = Err(meter.halt(Stop::Memory));
                break;
            }
        } else if range.least > most_held && cells > graph.len() && !front.tips.is_empty() {
            return Err(meter.halt(Stop::Memory));
        }
        if front.tips.is_empty() || range.most == Some(cells) {
            break;
        }
        outcome = front.advance(meter);
        if outcome.is_err() {
            break;
        }
    }
    let Some(winner) = winner else { return outcome };
    let traced = outcome.and_then(|()| {
        if range != CountRange::ANY {
            return trace(&mut front, winner, meter);
        }
        let parent = |&node: &Node| Some(parents[node as usize]).filter(|&parent| parent != NO_NODE);
        let backward: Vec<Node> = std::iter::successors(Some(winner.tip.node), parent).collect();
        Ok(backward.into_iter().rev().collect())
    });
    let in_grace = || {
        [winner].into_iter().chain(short_winner).find_map(|winner| trace(&mut front, winner, &mut meter.grace()).ok())
    };
    if let Some(nodes) = traced.ok().or_else(in_grace) {
        let cells: Vec<Cell> = nodes.into_iter().map(|node| graph.cells[node as usize]).collect();
        *best = Best::Found(Route { total: weights.sum(&cells), cells });
    }
    meter.stop().map_or(Ok(()), Err)
}

fn has_ring(parents: &[Node], meter: &mut Meter) -> Result<bool, Stop> {
    let mut met_from = vec![NO_NODE; parents.len()];
    for first in 0..parents.len() as Node {
        let mut node = first;
        while node != NO_NODE && met_from[node as usize] == NO_NODE {
            meter.spend(1)?;
            met_from[node as usize] = first;
            node = parents[node as usize];
        }
        if node != NO_NODE && met_from[node as usize] == first {
            return Ok(true);
        }
    }
    Ok(false)
}

fn trace(front: &mut Front<'_, Greatest>, winner: Winner, meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let (mut nodes, last) = (vec![winner.tip.mark; winner.cells], winner.cells - 1);
    nodes[last] = winner.tip.node;
    let mut stretches = vec![(0, last)];
    while let Some((first, last)) = stretches.pop() {
        if last - first < 2 {
            continue;
        }
        let middle = first.midpoint(last);
        front.begin([nodes[first]].into_iter());
        for place in first + 1..=last {
            front.advance(meter)?;
            if place == middle {
                front.tips.iter_mut().for_each(|tip| tip.mark = tip.node);
            }
        }
        nodes[middle] = front.tips[front.places[nodes[last] as usize] as usize].mark;
        stretches.extend([(first, middle), (middle, last)]);
    }
    Ok(nodes)
}
