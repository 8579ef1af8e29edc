//! Dynamic programming over a grid whose steps make no cycle, in topological order.
//!
//! A cell is *ready* once every cell with a step into it is finished. Its value is then that of all the paths from a start to it.
//! Counting the rising paths that end on each cell:
//!
//! ```text
//! grid       paths
//! 1 2        1 2
//! 3 4        2 5
//! ```
//!
//! The order comes from **Kahn's algorithm**, run on words of a bit set: it finds the ready cells among 64 at once, and comes back to
//! a word only when a cell that leads into it has been finished.
//!
//! It takes linear time and builds no graph. But it does not know the paths' lengths, so most bounds on those are left to
//! [`walks`](super::walks).

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::answer::{Best, Route};
use super::semiring::{MaxPlus, Semiring, Total, Weights};
use crate::bits::{self, ones_at};
use crate::compile::{Automaton, Cell, MoveSet, Shift, Stop, Way, filled};
use crate::engine::{CountMode, Meter};

/// The steps of one move set, among some of the cells.
pub(super) struct Subgrid<'a> {
    automaton: &'a Automaton,
    move_set: MoveSet,
    /// A bit set of open cells.
    cells: Vec<u64>,
}

impl<'a> Subgrid<'a> {
    /// Every open cell.
    pub(super) fn whole(automaton: &'a Automaton, move_set: MoveSet) -> Self {
        let topology = automaton.topology();
        let cells = (0..topology.cell_count().div_ceil(64)).map(|word_index| topology.open_word(word_index)).collect();
        Self { automaton, move_set, cells }
    }

    /// Only `cells`, which are open.
    pub(super) fn of(automaton: &'a Automaton, move_set: MoveSet, cells: &[Cell]) -> Self {
        let mut set = vec![0; automaton.topology().cell_count().div_ceil(64)];
        for &cell in cells {
            bits::insert(&mut set, cell as usize);
        }
        Self { automaton, move_set, cells: set }
    }

    /// The heaviest path of any length. `None` if there is a cycle. If the meter stops, it is the best so far.
    pub(super) fn best(&self, weights: Weights<'_>, meter: &mut Meter) -> Option<Best> {
        let is_start = |cell| self.automaton.origins(Way::Forward).contains(cell);
        let mut best_end: Option<(Total, Cell)> = None;
        let finish = |cell, before: Total| {
            let before = if is_start(cell) { before.max(0) } else { before };
            let total = MaxPlus::extend(before, weights.of(cell).into());
            if total > best_end.map_or(MaxPlus::NO_PATH, |(best, _)| best) && self.is_end(cell) {
                best_end = Some((total, cell));
            }
            total
        };
        let totals = self.propagate(MaxPlus::NO_PATH, Total::max, finish, meter)?;
        let Some((total, end)) = best_end else { return Some(Best::None) };
        // The cell before is one whose value accounts for the rest of the total.
        let previous = |&cell: &Cell| {
            let rest = totals[cell as usize] - Total::from(weights.of(cell));
            let mut previous = None;
            self.automaton.topology().for_each_neighbour(Way::Backward, self.move_set, cell, |from| {
                if totals[from as usize] == rest {
                    previous = Some(from);
                }
            });
            previous.filter(|_| rest != 0 || !is_start(cell))
        };
        let mut cells: Vec<Cell> = std::iter::successors(Some(end), previous).collect();
        cells.reverse();
        Some(Best::Found(Route { cells, total }))
    }

    /// The paths of at least `least` cells, which is 1 or 2. `None` if there is a cycle. If the meter stops, it is those so far.
    pub(super) fn count(&self, least: usize, mode: CountMode, meter: &mut Meter) -> Option<u64> {
        let one = mode.reduce(1);
        let mut count = 0;
        let finish = |cell, longer: u64| {
            let all = if self.automaton.origins(Way::Forward).contains(cell) { mode.add(longer, one) } else { longer };
            if self.is_end(cell) {
                count = mode.add(count, if least == 1 { all } else { longer });
            }
            all
        };
        self.propagate(0, |a, b| mode.add(a, b), finish, meter)?;
        Some(count)
    }

    #[inline]
    fn is_end(&self, cell: Cell) -> bool {
        self.automaton.origins(Way::Backward).contains(cell)
    }

    /// Calls `finish` for each cell in topological order, with the `union` of the values of the cells before it, to get its own.
    /// Returns the values by cell, or `None` if a cycle leaves some cell waiting. If the meter stops, some cells are not finished.
    #[inline]
    fn propagate<V: Copy>(
        &self,
        no_path: V,
        union: impl Fn(V, V) -> V,
        mut finish: impl FnMut(Cell, V) -> V,
        meter: &mut Meter,
    ) -> Option<Vec<V>> {
        let topology = self.automaton.topology();
        let shifts: Vec<Shift<'_>> = topology.shifts(Way::Backward, self.move_set).collect();
        let mut order = TopologicalOrder::new(self);
        // Cycles usually leave no cell ready at all, so the values are made only once one is.
        let mut values = Vec::new();
        while let Ok(Some((word_index, ready))) = order.next_ready(meter) {
            // A step that does not exist comes from one extra cell, which has no path. That saves a branch.
            let nowhere = topology.cell_count();
            if values.is_empty() {
                let Ok(fresh) = filled(no_path, nowhere + 1, meter) else { break };
                values = fresh;
            }
            for cell in ones_at(word_index, ready) {
                let mut before = no_path;
                for shift in &shifts {
                    let has_step = shift.cells[word_index] >> (cell % 64) & 1 != 0;
                    let from = select_unpredictable(has_step, cell.wrapping_add_signed(shift.offset) as usize, nowhere);
                    before = union(before, values[from]);
                }
                if topology.has_irregular_steps() {
                    let sources = self.irregular_neighbours(Way::Backward, cell);
                    before = sources.into_iter().fold(before, |before, from| union(before, values[from as usize]));
                }
                values[cell as usize] = finish(cell, before);
            }
        }
        (meter.stop().is_some() || order.is_complete()).then_some(values)
    }

    #[cold]
    fn irregular_neighbours(&self, way: Way, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.automaton.topology().for_each_irregular_neighbour(way, self.move_set, cell, &mut |to| cells.push(to));
        cells
    }
}

/// Kahn's algorithm, on the words of a bit set of cells.
struct TopologicalOrder<'a> {
    subgrid: &'a Subgrid<'a>,
    backward: Vec<Shift<'a>>,
    /// The cells that have not been given out yet.
    waiting: Vec<u64>,
    /// The words that may have a ready cell, and by word whether it is among them.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// How far away, in words, the other words are that the steps from a word can lead to.
    word_offsets: Vec<isize>,
    /// The word being worked on, and those of its cells that wait for none in another word.
    current: usize,
    unblocked: u64,
    /// The backward shifts that can stay within it: the offset of each, and its cells that have such a step.
    steps_within: Vec<(i32, u64)>,
    /// Whether any of its cells have been given out since it left the queue.
    has_progressed: bool,
}

impl<'a> TopologicalOrder<'a> {
    fn new(subgrid: &'a Subgrid<'a>) -> Self {
        let backward: Vec<Shift<'a>> = subgrid.automaton.topology().shifts(Way::Backward, subgrid.move_set).collect();
        let spanned = |offset: isize| [offset.div_euclid(64), (offset + 63).div_euclid(64)];
        let mut word_offsets = Vec::new();
        for offset in backward.iter().flat_map(|shift| spanned(-shift.offset as isize)) {
            if offset != 0 && !word_offsets.contains(&offset) {
                word_offsets.push(offset);
            }
        }
        let word_count = subgrid.cells.len();
        let waiting = subgrid.cells.clone();
        Self {
            subgrid,
            backward,
            waiting,
            queue: (0..word_count).collect(),
            is_queued: vec![true; word_count],
            word_offsets,
            current: 0,
            unblocked: 0,
            steps_within: Vec::new(),
            has_progressed: false,
        }
    }

    fn is_complete(&self) -> bool {
        self.waiting.iter().all(|&word| word == 0)
    }

    /// The index of a word, and some of its cells that are ready. They count as finished from now on.
    #[inline]
    fn next_ready(&mut self, meter: &mut Meter) -> Result<Option<(usize, u64)>, Stop> {
        loop {
            // Finishing a cell may free the next in its own word. Such chains are followed before any other word is looked at.
            let waiting = self.waiting[self.current];
            let mut ready = self.unblocked & waiting;
            for &(offset, has_step) in &self.steps_within {
                ready &= !(has_step & if offset < 0 { waiting << -offset } else { waiting >> offset });
            }
            if self.subgrid.automaton.topology().has_irregular_steps() {
                ready = self.settle_irregular_steps(self.current, ready);
            }
            if ready != 0 {
                meter.spend(ready.count_ones() as usize * self.backward.len().max(1))?;
                self.waiting[self.current] ^= ready;
                self.has_progressed = true;
                return Ok(Some((self.current, ready)));
            }
            if std::mem::take(&mut self.has_progressed) {
                for index in 0..self.word_offsets.len() {
                    self.wake(self.current.wrapping_add_signed(self.word_offsets[index]));
                }
            }
            let Some(word_index) = self.queue.pop_front() else { return Ok(None) };
            meter.spend(self.backward.len().max(1))?;
            self.turn_to(word_index);
        }
    }

    fn turn_to(&mut self, word_index: usize) {
        self.current = word_index;
        self.is_queued[word_index] = false;
        self.steps_within.clear();
        // The word's own cells are hidden, so that only other words block it.
        let own = std::mem::take(&mut self.waiting[word_index]);
        self.unblocked = own;
        for shift in &self.backward {
            let has_step = shift.cells[word_index];
            self.unblocked &=
                !(has_step & bits::window(&self.waiting, 64 * word_index as i64 + i64::from(shift.offset)));
            if shift.offset.abs() < 64 {
                self.steps_within.push((shift.offset, has_step));
            }
        }
        self.waiting[word_index] = own;
    }

    #[inline]
    fn wake(&mut self, word_index: usize) {
        if self.is_queued.get(word_index) == Some(&false) && self.waiting[word_index] != 0 {
            self.is_queued[word_index] = true;
            self.queue.push_back(word_index);
        }
    }

    /// Of `cells`, those that no irregular step keeps waiting. It wakes the words that theirs lead to.
    #[cold]
    fn settle_irregular_steps(&mut self, word_index: usize, mut cells: u64) -> u64 {
        for cell in ones_at(word_index, cells) {
            let sources = self.subgrid.irregular_neighbours(Way::Backward, cell);
            if sources.iter().any(|&from| bits::contains(&self.waiting, from as usize)) {
                cells ^= 1 << (cell % 64);
            } else {
                for to in self.subgrid.irregular_neighbours(Way::Forward, cell) {
                    self.wake(to as usize / 64);
                }
            }
        }
        cells
    }
}
