//! **The winder**: walks that may reuse cells, but may not cross. What can follow depends on the steps taken, so each walk
//! is tried.
//!
//! With no bound on the length, a cycle that gains can be wound round for ever, since that takes no new step. So the
//! answer is unbounded if an end can be reached after one. A cycle that does not gain is of use only to make a walk long
//! enough.

use crate::compile::{Diagonals, Stop, Topology};
use crate::engine::routes::Extent;
use crate::engine::routes::graph::Graph;
use crate::engine::routes::problem::{Goal, Standing};
use crate::engine::routes::semiring::{Total, Weights};
use crate::engine::support::{CountRange, Meter, Node};

#[derive(Clone, Copy)]
struct Footstep {
    node: Node,
    /// The cells up to and with it.
    cells: usize,
    total: Total,
    /// The most cells that the walk may have.
    most: usize,
    /// The cells when it closed a cycle that gains.
    wound_at: Option<usize>,
    /// The cells at its node's last visit, or 0.
    last_visit: usize,
}

struct Winder<'a> {
    graph: &'a Graph,
    range: CountRange,
    weights: Weights<'a>,
    to_end: Vec<u32>,
    trail: Vec<Footstep>,
    /// By node, the cells at its last visit, or 0.
    visits: Vec<usize>,
    diagonals: Diagonals,
}

pub(crate) fn run(
    graph: &Graph,
    topology: &Topology,
    range: CountRange,
    goal: Goal<'_>,
    ceiling: Total,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let (weights, to_end) = (goal.weights(), graph.lengths_to_end(meter)?);
    let (visits, diagonals) = (vec![0; graph.len()], Diagonals::new(topology.own_blocks()));
    let mut winder = Winder { graph, range, weights, to_end, trail: Vec::new(), visits, diagonals };
    let (mut standing, mut count) = (Standing::new(goal, ceiling), 0);
    let mut options: Vec<Footstep> = graph.starts().filter_map(|node| winder.footstep_to(node)).collect();
    while let Some(taken) = options.pop().filter(|_| !standing.is_unbeatable()) {
        // Memory in proportion to the grid is not counted.
        meter.hold(taken.cells.saturating_sub(2 * graph.len()) * 16 * size_of::<Footstep>())?;
        winder.take(taken);
        if graph.role(taken.node).is_end && taken.wound_at.is_some() {
            return Ok(Extent::Endless);
        } else if graph.role(taken.node).is_end && taken.cells >= range.least {
            count += 1;
            standing.offer_count(count);
            if !standing.is_counting() && Some(taken.total) > standing.best_total() {
                meter.spend(taken.cells)?;
                standing.offer_path(winder.trail.iter().map(|footstep| graph.cells[footstep.node as usize]).collect());
            }
        }
        let (first, steps) = (options.len(), graph.steps.of(taken.node));
        meter.spend(1 + 2 * steps.len())?;
        options.extend(steps.iter().filter_map(|&node| winder.footstep_to(node)));
        options[first..].sort_unstable_by_key(|option| {
            (option.wound_at.map(|_| std::cmp::Reverse(winder.to_end[option.node as usize])), option.total)
        });
    }
    Ok(Extent::Finite)
}

impl Winder<'_> {
    /// `None` if the step is barred, or of no use.
    fn footstep_to(&self, node: Node) -> Option<Footstep> {
        let (cell, last_visit) = (self.graph.cells[node as usize], self.visits[node as usize]);
        let (weight, most) = (Total::from(self.weights.of(cell)), self.range.most.unwrap_or(usize::MAX));
        let mut next = Footstep { node, cells: 1, total: weight, most, wound_at: None, last_visit };
        if let Some(&before) = self.trail.last() {
            if !self.diagonals.allows(self.graph.cells[before.node as usize], cell) {
                return None;
            }
            next = Footstep { node, cells: before.cells + 1, total: before.total + weight, last_visit, ..before };
        }
        if last_visit > 0 && self.range.most.is_none() {
            match next.wound_at {
                // From there on, it only needs a way to an end.
                Some(wound_at) if last_visit >= wound_at => return None,
                Some(_) => {}
                None if next.total > self.trail[last_visit - 1].total => {
                    (next.wound_at, next.most) = (Some(next.cells), usize::MAX)
                }
                // Any longer, and the walk would do as well without the cycle.
                None => next.most = next.most.min(self.range.least.saturating_add(next.cells - last_visit - 1)),
            }
        }
        (next.cells - 1 + self.to_end[node as usize] as usize <= next.most).then_some(next)
    }

    fn take(&mut self, taken: Footstep) {
        let cell = |footstep: &Footstep| self.graph.cells[footstep.node as usize];
        while let Some(left) = self.trail.pop_if(|last| last.cells >= taken.cells) {
            self.visits[left.node as usize] = left.last_visit;
            self.trail.last().into_iter().for_each(|before| self.diagonals.remove(cell(before), cell(&left)));
        }
        self.trail.last().into_iter().for_each(|before| self.diagonals.add(cell(before), cell(&taken)));
        self.visits[taken.node as usize] = taken.cells;
        self.trail.push(taken);
    }
}
