//! Barred cells and steps that were worked out from the contents of one grid, and stored as bit sets.
//!
//! The caller's test runs once, when the rule is made. So the rules borrow neither the test nor the grid, and compiling them
//! removes 64 steps at a time.

mod on_steps;

use super::Cell;
use crate::bit_set::{self, BitVec};
use crate::bits;
use crate::grid::{Grid, Pos, Shape};

#[derive(Debug)]
pub(crate) struct FixedBars {
    /// The shape of the grid that they were worked out on.
    pub(crate) shape: Shape,
    /// The barred cells. Empty if it bars only steps.
    pub(super) cells: BitVec,
    pub(super) shifts: Vec<BarredShift>,
    /// The barred steps that are in none of `shifts`, as sorted `[from, to]` pairs.
    pub(super) irregular_steps: Vec<[Cell; 2]>,
}

/// The barred steps that add `offset` to a cell's number.
#[derive(Debug)]
pub(super) struct BarredShift {
    pub(super) offset: i32,
    /// A bit set of the cells that may not take such a step.
    pub(super) cells: Vec<u64>,
}

impl FixedBars {
    fn none(shape: Shape) -> Self {
        Self { shape, cells: BitVec::default(), shifts: Vec::new(), irregular_steps: Vec::new() }
    }

    /// Calls `is_barred` for each cell of `grid`.
    pub(crate) fn on_cells<'g, T>(grid: &'g Grid<T>, mut is_barred: impl FnMut(Pos, &'g T) -> bool) -> Self {
        // The answers are stored as bytes and packed afterwards, which lets the compiler vectorize a simple test.
        let mut flags = Vec::with_capacity(grid.col_count() + 64);
        let mut words = Vec::with_capacity(grid.shape().cell_count().div_ceil(64));
        for (row, values) in grid.rows().enumerate() {
            flags.extend(values.iter().enumerate().map(|(col, value)| u8::from(is_barred(Pos::new(row, col), value))));
            if row + 1 == grid.row_count() {
                flags.resize(flags.len().next_multiple_of(64), 0);
            }
            if flags.len() >= 64 {
                words.extend(flags.as_chunks::<64>().0.iter().map(bits::pack));
                flags.drain(..flags.len() / 64 * 64);
            }
        }
        let cells = bit_set::from_words(words.into_iter());
        Self { cells, ..Self::none(grid.shape()) }
    }

    pub(super) fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub(super) fn bars_cell(&self, pos: Pos) -> bool {
        self.has_cells() && self.shape.contains(pos) && self.cells[self.shape.index_of(pos)]
    }

    pub(super) fn bars_step(&self, from: Pos, to: Pos) -> bool {
        if !self.shape.contains(from) || !self.shape.contains(to) {
            return false;
        }
        let [from, to] = [from, to].map(|pos| self.shape.index_of(pos) as Cell);
        let holds_step = |shift: &BarredShift| {
            from.wrapping_add_signed(shift.offset) == to && bits::contains(&shift.cells, from as usize)
        };
        self.shifts.iter().any(holds_step) || self.irregular_steps.binary_search(&[from, to]).is_ok()
    }
}
