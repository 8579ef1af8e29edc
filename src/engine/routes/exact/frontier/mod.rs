//! **Frontier-based search**: dynamic programming over the edges, after Knuth's Simpath.
//!
//! Time is linear in the grid's length, and exponential only in its width. So it wins on narrow grids and mazes, however
//! long, and loses where the grid is wide or each cell has many neighbours.
//!
//! It takes or leaves out each edge in turn. The *frontier* is the nodes that have both decided and undecided edges. Two
//! choices of edges that meet it alike can be finished in the same ways, so they are one [`State`] with one value:
//!
//! ```text
//! o-o-o o      o o o o
//! |   |                       both join the first frontier node to the third,
//! o o o o      o-o-o o        so the rest of a path cannot tell them apart
//! |   |        |   |
//! x x x x      x x x x        the frontier
//! ```
//!
//! The first pass is a beam search, which keeps only the best few thousand states. If it never had more, it is exact. If it
//! had, it has still found a good path or a lower bound on the count, which may be enough. Otherwise a full pass follows.

mod schedule;
mod state;
mod traces;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry as TableEntry;
use schedule::Stage;
use state::{Directions, Outcome, State};
use traces::{Trace, Traces};

use crate::compile::Stop;
use crate::engine::routes::graph::Link;
use crate::engine::routes::incumbent::Incumbent;
use crate::engine::routes::problem::{Engine, Problem, Status};
use crate::engine::routes::semiring::{Semiring, Summary, Total};
use crate::engine::{CountMode, Meter};
use crate::hash::fast_hash;

/// What carrying one state through a stage is charged: about as long as it takes.
const STEPS_PER_STATE: usize = 12;
/// For each state: its entry and the one that it came from, its share of the hash table, and its traces.
const BYTES_PER_STATE: usize = 192;
const TRACES_PER_STATE: usize = 6;
/// Entries and traces are numbered by `u32`s, and there are several traces for each state.
const MOST_STATES: usize = 1 << 28;
/// A count this large from a narrow beam is likely to overflow in a wider one, long before a full pass would end.
const NEAR_OVERFLOW: u64 = 1 << 52;
const WIDEST_BEAM: usize = 1 << 15;

/// All the choices of edges so far that have one state and one length.
#[derive(Clone, Copy)]
struct Entry<V> {
    state: State,
    value: V,
    /// The cells that the edges cover, as far as [that can still matter](crate::engine::CountRange::tracked).
    cells: u32,
    /// The edges of the best choice.
    trace: Trace,
}

impl<V> Entry<V> {
    /// The hash function spreads high bits poorly, so they are first mixed into the low ones.
    #[inline]
    fn hash(&self) -> u64 {
        let bits = self.state.bits();
        let low = bits as u64 ^ (bits >> 29) as u64;
        let high = (bits >> 64) as u64 ^ u64::from(self.cells) << 40;
        fast_hash((low ^ low >> 32, high ^ high >> 32))
    }
}

pub(crate) struct Frontier<'a, S: Semiring> {
    problem: &'a Problem<'a>,
    stages: Vec<Stage>,
    /// The most states that this pass keeps.
    beam_width: usize,
    has_dropped_states: bool,
    /// How counts are added. Remainders have no order, so they need a full pass.
    pub(crate) mode: CountMode,
    next_stage: usize,
    entries: Vec<Entry<S::Value>>,
    next_entries: Vec<Entry<S::Value>>,
    /// Finds an index in `next_entries` by state and length.
    next_indexes: HashTable<u32>,
    traces: Traces,
    /// The value of the paths completed in this pass.
    total: S::Value,
    /// The best of those, if it has not been offered to the incumbent yet.
    unreported_best: Option<Trace>,
}

impl<'a, S: Semiring> Frontier<'a, S> {
    /// `beam_width` is for the first pass. Returns `None` if the frontier is too wide.
    pub(crate) fn new(problem: &'a Problem<'a>, beam_width: usize, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        Ok(schedule::stages(&problem.contracted, problem.topology, meter)?.map(|stages| Self {
            problem,
            stages,
            beam_width,
            has_dropped_states: false,
            mode: CountMode::Exact,
            next_stage: 0,
            entries: Vec::new(),
            next_entries: Vec::new(),
            next_indexes: HashTable::new(),
            traces: Traces::new(),
            total: S::NO_PATH,
            unreported_best: None,
        }))
    }

    /// A count needs no traces.
    fn keeps_traces() -> bool {
        matches!(S::summary(S::NO_PATH), Summary::BestTotal(_))
    }

    fn begin_pass(&mut self, incumbent: &mut Incumbent<'_>) {
        let graph = &self.problem.contracted;
        self.entries = vec![Entry { state: State::EMPTY, value: S::EMPTY_PATH, cells: 0, trace: Trace::EMPTY }];
        self.total = S::NO_PATH;
        // A path of one cell has no edge, so no stage would find it.
        if self.problem.range.admits(1) {
            let one_cell_paths = || graph.starts().filter(|&node| graph.role(node).is_end);
            for node in one_cell_paths() {
                self.total = S::union_in(
                    self.mode,
                    self.total,
                    S::extend(S::EMPTY_PATH, graph.link_weight(Link::starting_at(node))),
                );
            }
            if let Some(heaviest) = one_cell_paths().max_by_key(|&node| graph.weights[node as usize]) {
                incumbent.offer_path(vec![graph.cell(heaviest)]);
            }
        }
    }

    /// Adds the stage's edge to the value, length and trace of `entry`, but not to its state. `None` if it is then too long.
    #[inline]
    fn with_edge(&mut self, entry: Entry<S::Value>, stage: &Stage) -> Option<Entry<S::Value>> {
        let graph = &self.problem.contracted;
        let mut added_cells = graph.corridor_len(stage.corridor);
        let mut added_weight = graph.corridor_weight(stage.corridor);
        // A node is counted with its first edge.
        for (index, node) in stage.frontier_indexes.into_iter().zip(stage.nodes) {
            let is_new = entry.state.is_unused(index);
            added_cells += usize::from(is_new);
            added_weight += Total::from(graph.weights[node as usize] * i64::from(is_new));
        }
        // A tour is recognized by skipping no node, so its length is not needed.
        let cells =
            if self.problem.is_tour { 0 } else { self.problem.range.tracked(entry.cells as usize + added_cells)? };
        let trace = if Self::keeps_traces() { self.traces.extend(entry.trace, self.next_stage) } else { entry.trace };
        Some(Entry { value: S::extend(entry.value, added_weight), cells: cells as u32, trace, ..entry })
    }

    /// Adds a completed path to the total, if it is all that was chosen and is long enough. `rest` is the frontier beside it.
    fn record_path(&mut self, entry: Entry<S::Value>, rest: State, directions: Directions, stage: &Stage) {
        let is_valid = if self.problem.is_tour {
            stage.nodes_left_for_tour == Some(rest.saturated_count())
        } else {
            entry.cells as usize >= self.problem.range.least && !rest.has_fragments()
        };
        if !is_valid {
            return;
        }
        if entry.value > self.total {
            self.unreported_best = Some(entry.trace);
        }
        for is_allowed in [directions.forward, directions.backward] {
            if is_allowed {
                self.total = S::union_in(self.mode, self.total, entry.value);
            }
        }
    }

    /// Given the `outcome` of deciding the stage's edge, takes the nodes that have no more edges off the frontier. Then it
    /// records the completed path, passes the state on to the next stage, or drops it as impossible.
    #[inline]
    fn carry_forward(&mut self, entry: Entry<S::Value>, mut outcome: Outcome, stage: &Stage) {
        let leaving_sides = || (0..2).filter(|&side| stage.is_last_edge[side]);
        for side in leaving_sides() {
            let Outcome::Partial(state) = outcome else { break };
            let index = stage.frontier_indexes[side];
            if self.problem.is_tour && state.is_unused(index) {
                return;
            }
            let Some(after) = state.retire(index, self.problem.contracted.role(stage.nodes[side])) else { return };
            outcome = after;
        }
        match outcome {
            Outcome::Complete(rest, directions) => self.record_path(entry, rest, directions, stage),
            Outcome::Partial(mut state) => {
                for side in leaving_sides() {
                    state.clear(stage.frontier_indexes[side]);
                }
                if !stage.last_chance_for.is_terminal() || state.has_terminals_for(stage.last_chance_for) {
                    self.merge(Entry { state, ..entry });
                }
            }
        }
    }

    /// Adds `entry` to the next stage's, as part of one that has the same state and length if there is one.
    #[inline]
    fn merge(&mut self, entry: Entry<S::Value>) {
        let entries = &mut self.next_entries;
        let is_same = |&index: &u32| {
            let other = &entries[index as usize];
            other.state.bits() == entry.state.bits() && other.cells == entry.cells
        };
        match self.next_indexes.entry(entry.hash(), is_same, |&index| entries[index as usize].hash()) {
            TableEntry::Occupied(found) => {
                let same = &mut entries[*found.get() as usize];
                same.trace = if entry.value > same.value { entry.trace } else { same.trace };
                same.value = S::union_in(self.mode, same.value, entry.value);
            }
            TableEntry::Vacant(vacant) => {
                vacant.insert(entries.len() as u32);
                entries.push(entry);
            }
        }
    }

    fn run_stage(&mut self, stage: &Stage, meter: &mut Meter) -> Result<(), Stop> {
        let entries = std::mem::take(&mut self.entries);
        // Each entry makes at most two. With room for those the table never rehashes, which could not be interrupted.
        let most_next = 2 * entries.len();
        // A table that is much too large is replaced as well, since clearing it would outlast the stage.
        if (most_next..=4 * most_next.max(64)).contains(&self.next_indexes.capacity()) {
            self.next_indexes.clear();
        } else {
            self.next_indexes = HashTable::with_capacity(most_next);
        }
        self.next_entries.clear();
        self.next_entries.reserve(most_next);
        for &entry in &entries {
            meter.spend(STEPS_PER_STATE)?;
            // Leave the edge out, and then take it.
            self.carry_forward(entry, Outcome::Partial(entry.state), stage);
            if let Some(outcome) = entry.state.join(stage.frontier_indexes, stage.directions)
                && let Some(longer) = self.with_edge(entry, stage)
            {
                self.carry_forward(longer, outcome, stage);
            }
        }
        self.entries = std::mem::replace(&mut self.next_entries, entries);
        Ok(())
    }

    fn report(&mut self, incumbent: &mut Incumbent<'_>) {
        let graph = &self.problem.contracted;
        match (S::summary(self.total), self.unreported_best.take()) {
            (Summary::Count(count), _) => incumbent.offer_count(count),
            (Summary::BestTotal(total), Some(trace)) if total > incumbent.best_total() => {
                incumbent.offer_path(graph.cells_along(&self.traces.path(trace, &self.stages, graph)));
            }
            (Summary::BestTotal(_), _) => {}
        }
    }

    fn run_stages(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        // The memoized search, which runs beside this one, has the other quarter of the memory.
        let most_states = (meter.table_bytes() / 4 * 3 / BYTES_PER_STATE).min(MOST_STATES);
        while meter.steps() < pause_at {
            if self.next_stage == 0 {
                self.begin_pass(incumbent);
            }
            let Some(&stage) = self.stages.get(self.next_stage) else { return Ok(self.end_pass()) };
            self.run_stage(&stage, meter)?;
            self.next_stage += 1;
            if self.entries.len() > self.beam_width {
                self.entries.select_nth_unstable_by(self.beam_width, |a, b| b.value.cmp(&a.value));
                self.entries.truncate(self.beam_width);
                self.has_dropped_states = true;
            }
            if self.entries.len() > most_states || self.traces.len() > TRACES_PER_STATE * most_states {
                return Ok(Status::GaveUp);
            }
            if self.traces.should_collect(self.entries.len()) {
                // No entry holds the trace of a completed path, so it would be collected.
                self.report(incumbent);
                self.traces.collect_garbage(&mut self.entries, |entry| &mut entry.trace, meter)?;
            }
        }
        Ok(Status::Paused)
    }

    /// After a pass that dropped states it pauses, since what that pass found may already be unbeatable.
    fn end_pass(&mut self) -> Status {
        if !self.has_dropped_states {
            return Status::Finished;
        }
        let may_overflow = matches!(S::summary(self.total), Summary::Count(NEAR_OVERFLOW..));
        self.beam_width = if may_overflow && self.beam_width < WIDEST_BEAM { 8 * self.beam_width } else { usize::MAX };
        self.has_dropped_states = false;
        self.next_stage = 0;
        Status::Paused
    }
}

impl<S: Semiring> Engine for Frontier<'_, S> {
    fn resume(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        let status = self.run_stages(incumbent, pause_at, meter);
        self.report(incumbent);
        status
    }
}
