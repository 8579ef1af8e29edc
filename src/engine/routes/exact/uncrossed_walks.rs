//! Depth-first search of the walks that may reuse cells, but may not cross themselves.
//!
//! What can follow such a walk depends on every diagonal step that it has taken, so each walk is tried. That takes
//! exponential time, and is used only when [nothing quicker](crate::engine::routes::uncrossed) will do.
//!
//! With no limit on the length, a cycle of positive weight can be repeated for ever, since repeating it takes no new step and
//! so cannot cross. The answer is then unbounded if an end can be reached after it. Any other cycle is of use only to make a
//! walk long enough.

use crate::compile::{Diagonals, Stop, Topology};
use crate::engine::routes::answer::Extent;
use crate::engine::routes::graph::Graph;
use crate::engine::routes::incumbent::{Goal, Incumbent};
use crate::engine::routes::semiring::{Total, Weights};
use crate::engine::support::Node;
use crate::engine::{CountRange, Meter};
use crate::sort::sort_by_key;

/// For each cell of the walk: its frame, and an allowance for the candidates that wait beside it.
const BYTES_PER_CELL: usize = 16 * size_of::<Frame>();

/// A node of a walk, with what is known of the walk up to and including it. Lengths are in cells.
#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    len: usize,
    total: Total,
    /// The greatest length that is allowed, and worth trying.
    most_len: usize,
    /// The walk's length when it first closed a cycle of positive weight.
    positive_cycle_at: Option<usize>,
    /// The walk's length at its previous visit to this node, or 0.
    previous_visit: usize,
}

struct Search<'a> {
    graph: &'a Graph,
    range: CountRange,
    weights: Weights<'a>,
    cells_to_end: Vec<u32>,
    walk: Vec<Frame>,
    /// By node, the walk's length at its latest visit, or 0.
    latest_visits: Vec<usize>,
    diagonals: Diagonals,
}

/// It stops early at a walk whose total is `upper_bound`.
pub(crate) fn run(
    graph: &Graph,
    topology: &Topology,
    range: CountRange,
    goal: Goal<'_>,
    upper_bound: Total,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let mut search = Search {
        graph,
        range,
        weights: goal.weights(),
        cells_to_end: graph.cells_to_end(meter)?,
        walk: Vec::new(),
        latest_visits: vec![0; graph.len()],
        diagonals: Diagonals::new(topology.self_crossing_blocks()),
    };
    let mut incumbent = Incumbent::new(goal, upper_bound);
    let mut count = 0;
    let mut candidates: Vec<Frame> = graph.starts().filter_map(|node| search.candidate(node)).collect();
    while !incumbent.is_unbeatable()
        && let Some(frame) = candidates.pop()
    {
        // Memory in proportion to the grid is not counted against the budget.
        meter.hold(frame.len.saturating_sub(2 * graph.len()) * BYTES_PER_CELL)?;
        search.move_to(frame);
        let is_end = graph.role(frame.node).is_end;
        if is_end && frame.positive_cycle_at.is_some() {
            return Ok(Extent::Unbounded);
        }
        if is_end && frame.len >= range.least {
            count += 1;
            incumbent.offer_count(count);
            if !incumbent.is_counting() && Some(frame.total) > incumbent.best_total() {
                meter.spend(frame.len)?;
                incumbent.offer_path(search.walk.iter().map(|frame| graph.cell(frame.node)).collect());
            }
        }
        let edges = graph.edges.of(frame.node);
        meter.spend(1 + 2 * edges.len())?;
        let first = candidates.len();
        candidates.extend(edges.iter().filter_map(|&node| search.candidate(node)));
        search.sort(&mut candidates[first..]);
    }
    Ok(Extent::Finite)
}

impl Search<'_> {
    /// The frame for extending the walk to `node`. `None` if that would cross the walk, or is of no use.
    fn candidate(&self, node: Node) -> Option<Frame> {
        let cell = self.graph.cell(node);
        let weight = Total::from(self.weights.of(cell));
        let previous_visit = self.latest_visits[node as usize];
        let mut next = match self.walk.last() {
            Some(last) if !self.diagonals.allows(self.graph.cell(last.node), cell) => return None,
            Some(&last) => Frame { node, len: last.len + 1, total: last.total + weight, previous_visit, ..last },
            None => {
                let most_len = self.range.most.unwrap_or(usize::MAX);
                Frame { node, len: 1, total: weight, most_len, positive_cycle_at: None, previous_visit }
            }
        };
        // With no limit on the length, the search ends only because cycles are cut short here.
        if previous_visit > 0 && self.range.most.is_none() {
            match next.positive_cycle_at {
                // After a positive cycle it only needs to reach an end, and another cycle is no help with that.
                Some(closed_at) if previous_visit >= closed_at => return None,
                Some(_) => {}
                None if next.total > self.walk[previous_visit - 1].total => {
                    next.positive_cycle_at = Some(next.len);
                    next.most_len = usize::MAX;
                }
                None => {
                    // Any longer, and the walk would be long enough without this cycle, and no lighter.
                    let cycle_len = next.len - previous_visit;
                    next.most_len = next.most_len.min(self.range.least.saturating_add(cycle_len - 1));
                }
            }
        }
        (next.len - 1 + self.cells_to_end[node as usize] as usize <= next.most_len).then_some(next)
    }

    /// Puts last, to be tried first, the candidates that have closed a positive cycle, and of those the nearest to an end.
    /// Ties go to the heaviest.
    fn sort(&self, candidates: &mut [Frame]) {
        // The sort is stable, so sorting by the lesser key first leaves ties in its order.
        sort_by_key(candidates, |frame| self.weights.of(self.graph.cell(frame.node)).abs_diff(i64::MIN));
        sort_by_key(candidates, |frame| match frame.positive_cycle_at {
            Some(_) => !u64::from(self.cells_to_end[frame.node as usize]),
            None => 0,
        });
    }

    /// Backtracks to the frame that `next` follows, and extends the walk by `next`.
    fn move_to(&mut self, next: Frame) {
        while let Some(popped) = self.walk.pop_if(|last| last.len >= next.len) {
            self.latest_visits[popped.node as usize] = popped.previous_visit;
            if let Some(last) = self.walk.last() {
                self.diagonals.remove(self.graph.cell(last.node), self.graph.cell(popped.node));
            }
        }
        if let Some(last) = self.walk.last() {
            self.diagonals.add(self.graph.cell(last.node), self.graph.cell(next.node));
        }
        self.latest_visits[next.node as usize] = next.len;
        self.walk.push(next);
    }
}
