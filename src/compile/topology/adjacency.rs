//! Adjacency lists of a fixed width, for code that takes one step at a time.

use super::move_set::{Shift, sort_by_offset};
use crate::bits;
use crate::compile::Cell;

/// For each cell, the cells one step forward from it in any move set, in increasing order.
///
/// Every list has the same length, so that the CPU always predicts the end of a loop over one. Unused entries, which may be
/// anywhere in a list, hold the number of cells: one past the last real cell.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    width: usize,
    /// The lists, end to end.
    targets: Vec<Cell>,
}

impl Adjacency {
    /// Lists up to this long are padded to a width of 4 or 8, for which callers have unrolled loops.
    pub(super) const SHORT_LIST: usize = 8;

    /// A table with no neighbours yet, and room for `longest_list` of them for each cell.
    fn blank(cell_count: usize, longest_list: usize) -> Self {
        let width =
            if longest_list <= Self::SHORT_LIST { longest_list.max(1).next_multiple_of(4) } else { longest_list };
        Self { width, targets: vec![cell_count as Cell; cell_count * width] }
    }

    /// The fast constructor, for when every step is in one of `shifts` and their offsets differ. Each shift gets a column.
    pub(super) fn from_shifts(cell_count: usize, mut shifts: Vec<Shift<'_>>) -> Self {
        sort_by_offset(&mut shifts);
        let unused = cell_count as Cell;
        let mut table = Self::blank(cell_count, shifts.len());
        for (cell, list) in (0..unused).zip(table.targets.chunks_mut(table.width)) {
            for (target, shift) in list.iter_mut().zip(&shifts) {
                let has_step = bits::contains(shift.cells, cell as usize);
                *target = if has_step { cell.wrapping_add_signed(shift.offset) } else { unused };
            }
        }
        table
    }

    /// The general constructor. `push_neighbours` lists those of one cell, in any order and perhaps with repeats.
    pub(super) fn from_fn(cell_count: usize, push_neighbours: &dyn Fn(Cell, &mut Vec<Cell>)) -> Self {
        let list_neighbours = |cell: Cell, neighbours: &mut Vec<Cell>| {
            neighbours.clear();
            push_neighbours(cell, neighbours);
            neighbours.sort_unstable();
            neighbours.dedup();
        };
        let mut neighbours = Vec::new();
        let mut longest_list = 0;
        for cell in 0..cell_count as Cell {
            list_neighbours(cell, &mut neighbours);
            longest_list = longest_list.max(neighbours.len());
        }
        let mut table = Self::blank(cell_count, longest_list);
        for (cell, list) in (0..).zip(table.targets.chunks_mut(table.width)) {
            list_neighbours(cell, &mut neighbours);
            list[..neighbours.len()].copy_from_slice(&neighbours);
        }
        table
    }

    /// Every cell's list as an array, if the width is `WIDTH`. Otherwise an empty slice.
    pub(crate) fn lists_of_width<const WIDTH: usize>(&self) -> &[[Cell; WIDTH]] {
        if self.width == WIDTH { self.targets.as_chunks().0 } else { &[] }
    }

    /// The list of `cell`, with its unused entries.
    #[inline]
    pub(crate) fn of(&self, cell: Cell) -> &[Cell] {
        &self.targets[cell as usize * self.width..][..self.width]
    }
}
