//! Dynamic programming over a grid whose steps make no cycle, in topological order by **Kahn's algorithm**.
//!
//! A cell is ready once every step into it has been taken. Its value is then that of all the paths from a start to it, and is passed
//! on along its own steps. Counting the rising paths that end on each cell:
//!
//! ```text
//! grid       steps in    paths
//! 1 2        0 1         1 2
//! 3 4        1 2         2 5
//! ```
//!
//! It takes linear time and builds no graph. But it does not know the paths' lengths, so most bounds on those are left to
//! [`walks`](super::walks).

use std::hint::select_unpredictable;

use super::answer::{Best, Route};
use super::semiring::{MaxPlus, Semiring, Total, Weights};
use crate::bits::{self, ones_at};
use crate::compile::{Automaton, Cell, MoveSet, Shift, Way, filled};
use crate::engine::{CountMode, Meter};

/// The cells are scanned for ready ones this many at a time.
const CELLS_PER_SCAN: usize = 1 << 10;

/// The steps of one move set, among some of the cells.
pub(super) struct Subgrid<'a> {
    automaton: &'a Automaton,
    move_set: MoveSet,
    /// A bit set of open cells.
    cells: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Entry<V> {
    /// Of the paths that end one step before the cell, until it is ready. Then of those that end on it.
    value: V,
    /// The steps into the cell that are still to be taken.
    waiting: u32,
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
        let entries = self.propagate(MaxPlus::NO_PATH, Total::max, finish, meter)?;
        let Some((total, end)) = best_end else { return Some(Best::None) };
        // The cell before is one whose value accounts for the rest of the total.
        let previous = |&cell: &Cell| {
            let rest = entries[cell as usize].value - Total::from(weights.of(cell));
            let mut previous = None;
            self.automaton.topology().for_each_neighbour(Way::Backward, self.move_set, cell, |from| {
                if bits::contains(&self.cells, from as usize) && entries[from as usize].value == rest {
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
    ) -> Option<Vec<Entry<V>>> {
        let topology = self.automaton.topology();
        let cell_count = topology.cell_count();
        let shifts: Vec<Shift<'_>> = topology.shifts(Way::Forward, self.move_set).collect();
        // A step that does not exist goes to one extra entry, which is never scanned. That saves a branch.
        let nowhere = cell_count as Cell;
        let Ok(mut entries) = filled(Entry { value: no_path, waiting: 0 }, cell_count + 1, meter) else {
            return Some(Vec::new());
        };
        let mut ready: Vec<Cell> = Vec::new();
        let mut finished_count = 0;
        // A cell that the scan has not reached is left for it to find. That keeps the work close together in memory.
        for first in (0..cell_count).step_by(CELLS_PER_SCAN) {
            let scanned = cell_count.min(first + CELLS_PER_SCAN) as Cell;
            // `ready[done..len]` is a queue. Pushing is branch-free: always write, and advance only to keep the cell.
            ready.resize(ready.len().max(CELLS_PER_SCAN + 1), 0);
            let mut len = 0;
            for word_index in first / 64..(scanned as usize).div_ceil(64) {
                let in_degrees = self.in_degrees(word_index);
                for (cell, in_degree) in (64 * word_index as Cell..scanned).zip(in_degrees) {
                    // Steps that were taken before the scan came have counted down from 0.
                    let entry = &mut entries[cell as usize];
                    entry.waiting = entry.waiting.wrapping_add(in_degree);
                    ready[len] = cell;
                    len += usize::from(entry.waiting == 0);
                }
            }
            let mut done = 0;
            while done < len {
                let cell = ready[done];
                done += 1;
                if meter.spend(1 + shifts.len()).is_err() {
                    return Some(entries);
                }
                let value = finish(cell, entries[cell as usize].value);
                entries[cell as usize].value = value;
                let mut take_step = |to: Cell| {
                    let entry = &mut entries[to as usize];
                    *entry = Entry { value: union(entry.value, value), waiting: entry.waiting.wrapping_sub(1) };
                    if len == ready.len() {
                        ready.resize(2 * len, 0);
                    }
                    ready[len] = to;
                    len += usize::from((entry.waiting == 0) & (to < scanned));
                };
                for shift in &shifts {
                    let has_step = bits::contains(shift.cells, cell as usize);
                    take_step(select_unpredictable(has_step, cell.wrapping_add_signed(shift.offset), nowhere));
                }
                if topology.has_irregular_steps() {
                    self.irregular_neighbours(Way::Forward, cell).into_iter().for_each(take_step);
                }
            }
            finished_count += len;
        }
        (finished_count == self.cells.iter().map(|word| word.count_ones() as usize).sum::<usize>()).then_some(entries)
    }

    /// For each cell of one word, the steps into it from the subgrid. A cell outside the subgrid gets one more, and so is never ready.
    fn in_degrees(&self, word_index: usize) -> [u32; 64] {
        let topology = self.automaton.topology();
        let mut in_degrees = [0; 64];
        let mut add_ones = |word: u64| {
            for (half, in_degrees) in [word as u32, (word >> 32) as u32].into_iter().zip(in_degrees.chunks_mut(32)) {
                for (bit, in_degree) in in_degrees.iter_mut().enumerate() {
                    *in_degree += u32::from(half & 1 << bit != 0);
                }
            }
        };
        add_ones(!self.cells[word_index]);
        for shift in topology.shifts(Way::Backward, self.move_set) {
            let is_source_inside = bits::window(&self.cells, 64 * word_index as i64 + i64::from(shift.offset));
            add_ones(shift.cells[word_index] & is_source_inside);
        }
        if topology.has_irregular_steps() {
            for cell in ones_at(word_index, topology.open_word(word_index)) {
                let sources = self.irregular_neighbours(Way::Backward, cell);
                let inside = sources.iter().filter(|&&from| bits::contains(&self.cells, from as usize));
                in_degrees[cell as usize % 64] += inside.count() as u32;
            }
        }
        in_degrees
    }

    #[cold]
    fn irregular_neighbours(&self, way: Way, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.automaton.topology().for_each_irregular_neighbour(way, self.move_set, cell, &mut |to| cells.push(to));
        cells
    }
}
