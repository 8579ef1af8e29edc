//! **The frontier engine**: dynamic programming over the edges, after Knuth's Simpath.
//!
//! It takes or leaves out each edge in turn. The *frontier* is the nodes that have edges on both sides of that point.
//! Two choices of edges that meet it alike can be finished in the same ways, so they are one [`State`] with one value:
//!
//! ```text
//! o-o-o o      o o o o
//! |   |                       both join the first frontier node to the third,
//! o o o o      o-o-o o        so the rest of a path cannot tell them apart
//! |   |        |   |
//! x x x x      x x x x        the frontier
//! ```
//!
//! Time is linear in the grid's length, and exponential only in its width. A first pass keeps only the best few thousand
//! states. If it never had more, it is exact. If not, it has found a good path or proved an overflow, and a full pass follows.

mod schedule;
mod state;
mod traces;

use schedule::Stage;
use state::{Directions, Next, State};
use traces::{Trace, Traces};

use crate::bits::zero;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::routes::graph::Link;
use crate::engine::routes::problem::{Contestant, Problem, Standing, Turn};
use crate::engine::routes::semiring::{Algebra, Reading, Total};
use crate::hash::fast_hash;

/// The states that the first pass keeps. They stay in the second-level cache.
const FIRST_PASS_STATES: usize = 1 << 12;
/// What carrying one state through a stage is charged: about as long as it takes.
const STEPS_PER_STATE: usize = 12;
/// For each state: it and the one that it came from, their places in the table, and traces.
const BYTES_PER_STATE: usize = 192;

#[derive(Clone, Copy)]
struct Entry<V> {
    state: State,
    value: V,
    /// As far as the range tracks them.
    cells: u32,
    trace: Trace,
}

/// A count this large from a narrow pass is likely to overflow in a wider one, long before a full pass would end.
const NEAR_OVERFLOW: u64 = 1 << 52;

pub(crate) struct Frontier<'a, A: Algebra> {
    problem: &'a Problem<'a>,
    stages: Vec<Stage>,
    /// The states that this pass keeps, and whether it has had more.
    kept: usize,
    has_dropped_states: bool,
    next_stage: usize,
    entries: Vec<Entry<A::Value>>,
    next_entries: Vec<Entry<A::Value>>,
    /// A hash table of places in `next_entries`, counted from 1.
    places: Vec<u32>,
    traces: Traces,
    /// Of the paths finished in this pass.
    total: A::Value,
    /// The best of those, if the standing has yet to see it.
    winner: Option<Trace>,
}

impl<'a, A: Algebra> Frontier<'a, A> {
    /// `None` if the frontier is too wide.
    pub(crate) fn new(problem: &'a Problem<'a>, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        Ok(schedule::stages(problem.network, problem.topology, meter)?.map(|stages| Self {
            problem,
            stages,
            kept: FIRST_PASS_STATES,
            has_dropped_states: false,
            next_stage: 0,
            entries: Vec::new(),
            next_entries: Vec::new(),
            places: Vec::new(),
            traces: Traces::new(),
            total: A::NO_PATH,
            winner: None,
        }))
    }

    fn keeps_traces() -> bool {
        matches!(A::reading(A::NO_PATH), Reading::Greatest(_))
    }

    /// A path of one cell has no edge, so those are valued here.
    fn begin_pass(&mut self, standing: &mut Standing<'_>) {
        let network = self.problem.network;
        let alone = || {
            network.nodes().filter(|&node| {
                self.problem.range.admits(1) && network.role(node).is_start && network.role(node).is_end
            })
        };
        self.total =
            alone().map(|node| A::lengthen(A::EMPTY_PATH, network.gain(Link::onto(node)))).fold(A::NO_PATH, A::unite);
        if let Some(heaviest) = alone().max_by_key(|&node| network.weights[node as usize]) {
            standing.offer_path(vec![network.cells[heaviest as usize]]);
        }
        self.entries = vec![Entry { state: State::EMPTY, value: A::EMPTY_PATH, cells: 0, trace: Trace::EMPTY }];
    }

    /// `entry` with the stage's edge taken, but its state unchanged. `None` if that makes it too long.
    #[inline]
    fn with_edge(&mut self, entry: Entry<A::Value>, stage: &Stage) -> Option<Entry<A::Value>> {
        let network = self.problem.network;
        let (mut cells, mut gain) = (network.corridor_len(stage.corridor), network.corridor_weight(stage.corridor));
        for (seat, node) in stage.seats.into_iter().zip(stage.nodes) {
            let is_new = entry.state.is_untouched(seat);
            cells += usize::from(is_new);
            gain += Total::from(network.weights[node as usize] * i64::from(is_new));
        }
        let cells =
            if self.problem.is_tour { 0 } else { self.problem.range.tracked(entry.cells as usize + cells)? as u32 };
        let trace = if Self::keeps_traces() { self.traces.extend(entry.trace, self.next_stage) } else { entry.trace };
        Some(Entry { value: A::lengthen(entry.value, gain), cells, trace, ..entry })
    }

    fn finish(&mut self, entry: Entry<A::Value>, rest: State, directions: Directions, stage: &Stage) {
        let is_whole = match self.problem.is_tour {
            true => stage.last_nodes == Some(rest.count_inside()),
            false => entry.cells as usize >= self.problem.range.least && !rest.has_fragments(),
        };
        if is_whole {
            self.winner = if entry.value > self.total { Some(entry.trace) } else { self.winner };
            for is_open in [directions.forward, directions.backward] {
                self.total = if is_open { A::unite(self.total, entry.value) } else { self.total };
            }
        }
    }

    /// Leaves behind the nodes that have had their last edge, and keeps what remains.
    #[inline]
    fn settle(&mut self, entry: Entry<A::Value>, mut next: Next, stage: &Stage) {
        for side in (0..2).filter(|&side| stage.is_last[side]) {
            let Next::Open(state) = next else { break };
            if self.problem.is_tour && state.is_untouched(stage.seats[side]) {
                return;
            }
            let Some(left) = state.leave_behind(stage.seats[side], self.problem.network.role(stage.nodes[side])) else {
                return;
            };
            next = left;
        }
        match next {
            Next::Closed(rest, directions) => self.finish(entry, rest, directions, stage),
            Next::Open(mut state) => {
                (0..2).filter(|&side| stage.is_last[side]).for_each(|side| state.vacate(stage.seats[side]));
                if !stage.exhausts.is_terminal() || state.has_terminals_for(stage.exhausts) {
                    self.merge(Entry { state, ..entry });
                }
            }
        }
    }

    #[inline]
    fn merge(&mut self, entry: Entry<A::Value>) {
        let bits = entry.state.bits();
        let hash = fast_hash(
            [bits as u64 ^ (bits >> 29) as u64, (bits >> 64) as u64 ^ u64::from(entry.cells) << 40]
                .map(|word| word ^ word >> 32),
        );
        let mut place = (hash >> (u64::BITS - self.places.len().ilog2())) as usize;
        while let Some(known) = (self.places[place] as usize).checked_sub(1).map(|known| &mut self.next_entries[known])
        {
            if known.state.bits() == bits && known.cells == entry.cells {
                known.trace = if entry.value > known.value { entry.trace } else { known.trace };
                known.value = A::unite(known.value, entry.value);
                return;
            }
            place = (place + 1) & (self.places.len() - 1);
        }
        self.next_entries.push(entry);
        self.places[place] = self.next_entries.len() as u32;
    }

    fn run_stage(&mut self, stage: &Stage, meter: &mut Meter) -> Result<(), Stop> {
        let entries = std::mem::take(&mut self.entries);
        zero(&mut self.places, (3 * entries.len() + 1).next_power_of_two().max(2));
        self.next_entries.clear();
        self.next_entries.reserve(2 * entries.len());
        for &entry in &entries {
            meter.spend(STEPS_PER_STATE)?;
            self.settle(entry, Next::Open(entry.state), stage);
            if let Some(next) = entry.state.join(stage.seats, stage.open)
                && let Some(longer) = self.with_edge(entry, stage)
            {
                self.settle(longer, next, stage);
            }
        }
        self.entries = std::mem::replace(&mut self.next_entries, entries);
        Ok(())
    }

    fn publish(&mut self, standing: &mut Standing<'_>) {
        let network = self.problem.network;
        match (A::reading(self.total), self.winner.take()) {
            (Reading::Number(count), _) => standing.offer_count(count),
            (Reading::Greatest(total), Some(winner)) if total > standing.best_total() => {
                standing.offer_path(network.cells_along(&self.traces.path(winner, &self.stages, network)));
            }
            (Reading::Greatest(_), _) => {}
        }
    }

    fn run_stages(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        let most_states = (meter.table_bytes() / 4 * 3 / BYTES_PER_STATE).min(1 << 28);
        while meter.steps() < pause_at {
            if self.next_stage == 0 {
                self.begin_pass(standing);
            }
            let Some(&stage) = self.stages.get(self.next_stage) else {
                if !std::mem::take(&mut self.has_dropped_states) {
                    return Ok(Turn::Settled);
                }
                let is_promising =
                    matches!(A::reading(self.total), Reading::Number(NEAR_OVERFLOW..)) && self.kept < 1 << 15;
                (self.kept, self.next_stage) = (if is_promising { 8 * self.kept } else { usize::MAX }, 0);
                break;
            };
            self.run_stage(&stage, meter)?;
            self.next_stage += 1;
            if self.entries.len() > self.kept {
                self.entries.select_nth_unstable_by(self.kept, |a, b| b.value.cmp(&a.value));
                self.entries.truncate(self.kept);
                self.has_dropped_states = true;
            }
            if self.entries.len() > most_states || self.traces.len() > 6 * most_states {
                return Ok(Turn::Withdrew);
            } else if self.traces.is_due(self.entries.len()) {
                self.publish(standing);
                self.traces.collect(&mut self.entries, |entry| &mut entry.trace, meter)?;
            }
        }
        Ok(Turn::Paused)
    }
}

impl<A: Algebra> Contestant for Frontier<'_, A> {
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        let turn = self.run_stages(standing, pause_at, meter);
        self.publish(standing);
        turn
    }
}
