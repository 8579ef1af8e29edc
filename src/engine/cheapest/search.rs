//! Visits the nodes in order of cost, one *level* at a time. All the visits of a level have the same cost.
//!
//! With unit costs this is **breadth-first search**: the next level is the new nodes one step from this one. Otherwise it is
//! **Dijkstra's algorithm**: each step goes in a [heap](super::radix_heap), and the next level is the cheapest of those whose
//! nodes are still new. Steps of no cost make several levels of one cost.
//!
//! ```text
//! costs      level 0    cost 1     cost 2     cost 3
//! S 3 1      x . .      . . .      . . .      . x .      the step up to the 3, which would make 5,
//! 1 1 9      . . .      x . .      . x .      . . .      is dropped when it leaves the heap
//! ```
//!
//! No table of costs is kept, only a bit for each node. That stays in the cache, and is quick to clear.

use std::ops::Range;

use super::expand::{Batch, Expand};
use super::model::{Failure, OVERFLOW};
use super::radix_heap::{Candidate, RadixHeap};
use super::ties::Ties;
use super::visited::{NO_VISIT, Visit, Visited};
use super::wide;
use crate::bits::ones_at;
use crate::compile::{Automaton, Cell, Origins, StepTable, Stop, Way};
use crate::engine::Meter;

/// The visits that are expanded, or tested for a goal, between two payments to the meter.
const BATCH: usize = 128;
/// A batch takes its steps in up to eight directions at a time.
const STEPS_PER_BATCH: usize = 8 * BATCH;
/// Visits that are no longer needed are dropped once there are this many.
const FORGET_AFTER: usize = 1 << 12;
/// A thread's spare memory is freed if it has grown past this.
const LARGEST_SPARE_BYTES: usize = 1 << 22;

/// What one search leaves allocated for the next.
#[derive(Default)]
pub(crate) struct Memory {
    /// The search knows how many are in use. The rest are room for branch-free writes.
    visits: Vec<Visit>,
    visited: Visited,
    heap: RadixHeap,
    /// On their way into the heap, and out of it.
    proposed: Vec<Candidate>,
    cheapest: Vec<Candidate>,
    /// A level as a bit set of cells, when it is very wide.
    wide_level: Vec<u64>,
}

impl Memory {
    #[inline]
    pub(crate) fn release_if_large(&mut self) {
        let bytes = size_of::<Visit>() * self.visits.capacity()
            + size_of::<Candidate>() * self.heap.len()
            + self.visited.allocated_bytes();
        if bytes > LARGEST_SPARE_BYTES {
            *self = Self::default();
        }
    }

    /// Makes sure that there are `len` visits to write to.
    #[inline]
    fn make_room(&mut self, len: usize) {
        if self.visits.len() < len {
            self.visits.resize(len + STEPS_PER_BATCH, Visit::default());
        }
    }
}

/// What a search remembers of the levels before the current one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum History {
    Nothing,
    /// Every visit, and so one cheapest path to each.
    Paths,
    /// Also the other steps that reach a node as cheaply.
    Ties,
}

pub(super) struct Search<'a> {
    automaton: &'a Automaton,
    table: &'a StepTable,
    expander: &'a mut dyn Expand,
    memory: &'a mut Memory,
    pub(super) meter: &'a mut Meter,
    history: History,
    is_breadth_first: bool,
    /// Whether [`wide`] may find a level, and whether it has found any.
    may_be_wide: bool,
    has_been_wide: bool,
    /// How many low bits of a state's number hold its [line](super::states).
    line_bits: u32,
    bytes_per_state: Option<usize>,
    /// The indexes of the current level's visits. It is empty only before the first level.
    level: Range<usize>,
    cost: u64,
    /// The visits in use, and those that have been dropped.
    len: usize,
    forgotten: usize,
    /// The number in use at which the old ones are dropped.
    forget_at: usize,
    ties: Ties,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        automaton: &'a Automaton,
        table: &'a StepTable,
        expander: &'a mut dyn Expand,
        history: History,
        memory: &'a mut Memory,
        meter: &'a mut Meter,
    ) -> Self {
        // Ties are seen as they leave the heap.
        let is_breadth_first = expander.has_unit_costs() && history != History::Ties;
        memory.visited.begin(automaton.cell_count());
        if !is_breadth_first {
            memory.heap.begin();
            memory.cheapest.clear();
            memory.proposed.resize(STEPS_PER_BATCH, Candidate::default());
        }
        let line_bits = if table.is_straight() { usize::BITS - table.stay().leading_zeros() } else { 0 };
        expander.begin(line_bits);
        let forget_at = match history {
            // Once any are dropped, the whole set of visited nodes has to be cleared. That must not outweigh the search.
            History::Nothing => FORGET_AFTER.max(automaton.cell_count() / 512),
            History::Paths | History::Ties => usize::MAX,
        };
        let bytes_per_state = expander.bytes_per_state();
        let topology = automaton.topology();
        let is_plain = is_breadth_first && bytes_per_state.is_none() && line_bits == 0;
        // The check of crossings needs every visit's true parent.
        let may_be_wide = is_plain && !topology.has_irregular_steps() && !topology.can_cross_itself();
        Self {
            may_be_wide,
            has_been_wide: false,
            automaton,
            table,
            expander,
            memory,
            meter,
            history,
            is_breadth_first,
            line_bits,
            bytes_per_state,
            level: 0..0,
            cost: 0,
            len: 0,
            forgotten: 0,
            forget_at,
            ties: Ties::default(),
        }
    }

    /// Whether nodes are more than cells.
    #[inline]
    fn has_states(&self) -> bool {
        self.bytes_per_state.is_some() || self.line_bits > 0
    }

    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    /// The greatest cost that ties with that of the current level.
    pub(super) fn greatest_tie(&self) -> u64 {
        self.expander.greatest_tie(self.cost)
    }

    pub(super) fn level(&self) -> Range<usize> {
        self.level.clone()
    }

    /// Up to the end of the current level.
    pub(super) fn visits(&self) -> &[Visit] {
        &self.memory.visits[..self.level.end]
    }

    /// The cells of a cheapest path to the visit with this index. The history must have the paths.
    pub(super) fn path_to(&self, goal: usize) -> Vec<Cell> {
        let topology = self.automaton.topology();
        let visits = self.visits();
        let mut cells = Vec::with_capacity(64);
        let mut sources = Vec::new();
        let mut visit = visits[goal];
        cells.push(visit.cell);
        while visit.parent != NO_VISIT {
            let mut candidates = visits[visit.parent as usize..].iter();
            if self.has_been_wide {
                sources.clear();
                topology
                    .for_each_neighbour(Way::Backward, topology.move_sets()[0], visit.cell, |from| sources.push(from));
            }
            // After a wide level, the true parent is the first visit from there on that has a step to this one.
            let parent = candidates.find(|parent| !self.has_been_wide || sources.contains(&parent.cell));
            visit = *parent.expect("every visit but a start has a parent");
            cells.push(visit.cell);
        }
        cells.reverse();
        cells
    }

    /// The visits, the ties and the meter together.
    pub(super) fn parts(&mut self) -> (&[Visit], &Ties, &mut Meter) {
        (&self.memory.visits[..self.level.end], &self.ties, self.meter)
    }

    /// The index of the first visit, from `first` to the end of the level, on which a path may end.
    pub(super) fn next_goal(&mut self, first: usize) -> Result<Option<usize>, Stop> {
        let mut start = first;
        while start < self.level.end {
            let end = self.level.end.min(start + BATCH);
            if let Some(index) = self.expander.first_goal(self.automaton, &self.memory.visits[start..end]) {
                return Ok(Some(start + index));
            }
            self.meter.spend_watching(1)?;
            start = end;
        }
        Ok(None)
    }

    /// Moves on to the next level, unless there is none that costs at most `limit`. After `false`, it must not be called again.
    pub(super) fn advance(&mut self, limit: u64) -> Result<bool, Failure> {
        if self.level.is_empty() {
            self.add_starts()?;
        } else if self.is_breadth_first && self.cost >= limit {
            return Ok(false);
        } else {
            self.expand_level()?;
            self.cost += u64::from(self.is_breadth_first);
        }
        if self.level.end >= self.forget_at {
            self.forget_level();
        }
        while !self.is_breadth_first && self.len == self.level.end {
            match self.memory.heap.pop_cheapest(&mut self.memory.cheapest, self.meter)? {
                Some(cost) if cost <= limit => self.visit_cheapest(cost)?,
                Some(_) | None => return Ok(false),
            }
        }
        self.level = self.level.end..self.len;
        Ok(!self.level.is_empty())
    }

    fn add_starts(&mut self) -> Result<(), Failure> {
        let topology = self.automaton.topology();
        match self.automaton.origins(Way::Forward) {
            Origins::Only(cells) => {
                for cells in cells.chunks(BATCH) {
                    self.meter.spend_watching(cells.len())?;
                    cells.iter().filter(|&&cell| topology.is_open(cell)).try_for_each(|&cell| self.add_start(cell))?;
                }
            }
            Origins::Anywhere => {
                for word_index in 0..topology.cell_count().div_ceil(64) {
                    self.meter.spend_watching(64)?;
                    ones_at(word_index, topology.open_word(word_index)).try_for_each(|cell| self.add_start(cell))?;
                }
            }
        }
        Ok(())
    }

    fn add_start(&mut self, cell: Cell) -> Result<(), Failure> {
        let visit = Visit { cell, state: 0, parent: NO_VISIT };
        if self.is_breadth_first {
            self.memory.make_room(self.len + 1);
            self.memory.visited.as_set().insert(0, cell);
            self.memory.visits[self.len] = visit;
            self.len += 1;
        } else {
            let pos = self.automaton.topology().pos_of(cell);
            let cost = self.expander.start_cost(pos).ok_or(Failure::NegativeCost(cell))?;
            self.memory.heap.push_all(&[Candidate { cost, visit }]);
        }
        Ok(())
    }

    /// Takes every step from the current level.
    #[inline]
    fn expand_level(&mut self) -> Result<(), Failure> {
        let topology = self.automaton.topology();
        if self.may_be_wide && wide::is_quicker(topology, self.level.len()) {
            return Ok(self.expand_wide_level()?);
        }
        let mut first = self.level.start;
        while first < self.level.end {
            let parents = first..self.level.end.min(first + BATCH);
            first = parents.end;
            for group in self.table.groups() {
                self.meter.spend_watching(parents.len() * group.len())?;
                self.make_room()?;
                let line_mask = (1 << self.line_bits) - 1;
                let batch = Batch {
                    columns: topology.columns(),
                    table: self.table,
                    group,
                    parents: parents.clone(),
                    cost: self.cost,
                    line_mask,
                };
                let Memory { visits, visited, heap, proposed, .. } = self.memory;
                if self.is_breadth_first {
                    self.len = self.expander.visit_next(batch, visited, visits, self.len);
                } else {
                    let count = self.expander.propose_next(batch, visited, visits, proposed)?;
                    heap.push_all(&proposed[..count]);
                }
            }
        }
        Ok(())
    }

    /// Finds the next level 64 cells at a time. In place of its own parent, each of its visits gets the first of the current level.
    fn expand_wide_level(&mut self) -> Result<(), Stop> {
        const WORDS_PER_BATCH: usize = STEPS_PER_BATCH / 64;
        self.has_been_wide = true;
        let topology = self.automaton.topology();
        let word_count = topology.cell_count().div_ceil(64);
        let batches = |len: usize| (0..word_count).step_by(len).map(move |first| first..word_count.min(first + len));
        self.memory.wide_level.resize(word_count, 0);
        for words in batches(STEPS_PER_BATCH) {
            self.meter.spend(words.len() * self.table.stay())?;
            wide::find_neighbours(topology, self.memory.visited.cells_mut(), words, &mut self.memory.wide_level);
        }
        for words in batches(WORDS_PER_BATCH) {
            self.make_room()?;
            let Memory { visits, visited, wide_level, .. } = self.memory;
            let len =
                wide::visit_all(wide_level, words, self.level.start as u32, visited.cells_mut(), visits, self.len);
            self.meter.spend(len - std::mem::replace(&mut self.len, len))?;
        }
        Ok(())
    }

    /// Prepares for one batch of steps or visits, and stops the search if its states would take too much memory.
    #[inline]
    fn make_room(&mut self) -> Result<(), Stop> {
        if self.has_states() {
            self.make_room_for_states()?;
        }
        self.memory.make_room(self.len + STEPS_PER_BATCH);
        Ok(())
    }

    fn make_room_for_states(&mut self) -> Result<(), Stop> {
        let state_count = self.expander.reserve_states(STEPS_PER_BATCH, self.meter)?;
        // Visits and states are numbered in 32 bits.
        let next_states = if self.bytes_per_state.is_some() { state_count + STEPS_PER_BATCH } else { 1 };
        if ((next_states as u64) << self.line_bits).max((self.len + STEPS_PER_BATCH) as u64) >= NO_VISIT.into() {
            return Err(self.meter.halt(Stop::Memory));
        }
        if let Some(bytes_per_state) = self.bytes_per_state {
            // A list takes three times its length while it doubles. One visit to each cell is in proportion to the grid, and not counted.
            let extra_visits = self.len.saturating_sub(self.automaton.cell_count());
            let candidates =
                if self.is_breadth_first { 0 } else { self.memory.heap.len() + self.memory.cheapest.len() };
            let lists = 3 * (size_of::<Visit>() * extra_visits + size_of::<Candidate>() * candidates);
            self.meter.hold(lists + bytes_per_state * state_count + self.memory.visited.bytes() + self.ties.bytes())?;
        }
        self.memory.visited.make_room(
            state_count << self.line_bits,
            self.forgotten + self.len,
            STEPS_PER_BATCH,
            self.meter,
        )
    }

    /// Visits the nodes that are still new among the candidates that have just left the heap.
    #[inline]
    fn visit_cheapest(&mut self, cost: u64) -> Result<(), Failure> {
        if self.history == History::Ties && cost > self.greatest_tie() {
            self.ties.begin_cost();
        }
        self.cost = cost;
        let mut first = 0;
        while first < self.memory.cheapest.len() {
            let batch = first..self.memory.cheapest.len().min(first + STEPS_PER_BATCH);
            first = batch.end;
            self.meter.spend(batch.len())?;
            self.make_room()?;
            let Memory { visits, visited, cheapest, .. } = self.memory;
            let mut visited = visited.as_set();
            let mut len = self.len;
            for candidate in &cheapest[batch.clone()] {
                // Branch-free: always write, and advance only if the node is new.
                visits[len] = candidate.visit;
                len += usize::from(visited.insert(candidate.visit.state, candidate.visit.cell));
            }
            self.len = len;
            if self.history == History::Ties {
                self.ties.record(&cheapest[batch], &visits[..len], self.meter)?;
            }
        }
        if cost == OVERFLOW && self.len > self.level.end {
            return Err(Failure::Overflow(self.memory.visits[self.level.end].cell));
        }
        Ok(())
    }

    /// Drops the visits up to the end of the current level.
    fn forget_level(&mut self) {
        self.memory.visits.copy_within(self.level.end..self.len, 0);
        self.len -= self.level.end;
        self.forgotten += self.level.end;
        self.level = 0..0;
    }
}

/// Leaves the memory ready for the next search, even if the caller's code has panicked in the middle of a batch.
impl Drop for Search<'_> {
    fn drop(&mut self) {
        let has_every_visit = self.forgotten == 0 && !std::thread::panicking();
        self.memory.visited.clear(has_every_visit.then(|| &self.memory.visits[..self.len]));
    }
}
