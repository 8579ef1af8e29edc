//! Bars that were asked once about one grid, and kept as bits.

use super::{Cell, MAX_SLOTS, Topology, Way};
use crate::bit_set::{self, BitVec};
use crate::bits;
use crate::compile::{Movement, uninterrupted};
use crate::grid::{Grid, Pos, Shape};

#[derive(Debug)]
pub(crate) struct FixedBars {
    pub(crate) shape: Shape,
    /// Empty if it bars only steps.
    pub(super) cells: BitVec,
    /// For each offset, a row of the cells that may not take it.
    pub(super) shifts: Vec<(i32, Vec<u64>)>,
    /// Sorted: the other barred steps.
    pub(super) irregular_steps: Vec<[Cell; 2]>,
}

impl FixedBars {
    fn none(shape: Shape) -> Self {
        Self { shape, cells: BitVec::default(), shifts: Vec::new(), irregular_steps: Vec::new() }
    }

    /// Asks about each cell of `grid`.
    pub(crate) fn on_cells<'g, T>(grid: &'g Grid<T>, mut is_barred: impl FnMut(Pos, &'g T) -> bool) -> Self {
        let mut flags = Vec::with_capacity(grid.shape().cell_count() + 63);
        for (row, values) in grid.rows().enumerate() {
            flags.extend(values.iter().enumerate().map(|(col, value)| u8::from(is_barred(Pos::new(row, col), value))));
        }
        flags.resize(flags.len().next_multiple_of(64), 0);
        let cells = bit_set::from_words(flags.as_chunks().0.iter().map(bits::pack));
        Self { cells, ..Self::none(grid.shape()) }
    }

    /// Asks about each step of the movement's neighbourhood on a grid of `values`.
    pub(crate) fn on_steps<'g, T>(
        movement: &Movement<'_>,
        shape: Shape,
        values: &'g [T],
        mut is_barred: impl FnMut((Pos, &'g T), (Pos, &'g T)) -> bool,
    ) -> Self {
        let mut bars = Self::none(shape);
        // A search refuses such a grid.
        if shape.cell_count() > MAX_SLOTS || movement.neighbourhood.check(shape).is_err() {
            return bars;
        }
        let topology = uninterrupted(|never_stop| Topology::of(&movement.unrestricted(), shape, never_stop));
        let (move_set, pos) = (topology.move_sets[0], |cell: usize| topology.pos_of(cell as Cell));
        for shift in topology.shifts(Way::Forward, move_set) {
            let barred = shift.cells.iter().enumerate().map(|(place, &leaving)| {
                let (mut left, mut barred) = (leaving, 0);
                // Runs of cells are taken as slices, which lets a simple test be vectorized.
                while left != 0 {
                    let (skipped, mut answers) = (left.trailing_zeros(), [0; 64]);
                    let (len, from) = ((left >> skipped).trailing_ones() as usize, 64 * place + skipped as usize);
                    let to = from.wrapping_add_signed(shift.offset as isize);
                    for (step, (answer, (here, there))) in
                        answers.iter_mut().zip(values[from..from + len].iter().zip(&values[to..to + len])).enumerate()
                    {
                        *answer = u8::from(is_barred((pos(from + step), here), (pos(to + step), there)));
                    }
                    barred |= bits::pack(&answers) << skipped;
                    left &= left.wrapping_add(1 << skipped);
                }
                barred
            });
            bars.shifts.push((shift.offset, barred.collect()));
        }
        for from in (0..shape.cell_count()).filter(|_| topology.has_irregular_steps()) {
            let targets = topology.irregular_steps[0]
                .leaving(from as Cell)
                .iter()
                .map(|irregular_step| irregular_step.to as usize);
            let barred = targets.filter(|&to| is_barred((pos(from), &values[from]), (pos(to), &values[to])));
            bars.irregular_steps.extend(barred.map(|to| [from as Cell, to as Cell]));
        }
        bars
    }

    pub(crate) fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub(crate) fn bars_cell(&self, pos: Pos) -> bool {
        self.has_cells() && self.shape.contains(pos) && self.cells[self.shape.index_of(pos)]
    }

    pub(crate) fn bars_step(&self, from: Pos, to: Pos) -> bool {
        if !self.shape.contains(from) || !self.shape.contains(to) {
            return false;
        }
        let step = [from, to].map(|pos| self.shape.index_of(pos) as Cell);
        let is_in_row = |(offset, row): &(i32, Vec<u64>)| {
            step[0].wrapping_add_signed(*offset) == step[1] && bits::contains(row, step[0] as usize)
        };
        self.shifts.iter().any(is_in_row) || self.irregular_steps.binary_search(&step).is_ok()
    }
}
