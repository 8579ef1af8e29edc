//! Adds the steps of the neighbourhood to a topology that is being built.
//!
//! A neighbourhood that declares its [`RegularMoves`] has each move filled in as a rectangle of cells. Any other is asked
//! about every cell, and its answers are grouped by offset.

use std::ops::Range;

use super::{Builder, WORK_PER_POLL};
use crate::bits;
use crate::compile::topology::irregular_steps::IrregularStep;
use crate::compile::{Cell, MoveSet, Reuse, Stop};
use crate::grid::{Offset, Pos};
use crate::hash::FastMap;
use crate::neighbourhood::{Direction, RegularMoves};

/// How many cells a neighbourhood is asked about in one virtual call.
const CELLS_PER_CALL: usize = 1024;
/// How many offsets of one direction get a shift. Steps with any others are irregular. A diagonal on a wrapped hex grid
/// has six.
const SHIFTS_PER_DIRECTION: usize = 6;

impl Builder<'_> {
    /// Adds a move set that holds the steps in `directions`.
    pub(super) fn add_move_set(&mut self, directions: Range<usize>) -> Result<(), Stop> {
        let movement = self.movement;
        let first_shift = self.offsets.len();
        let first_irregular = self.irregular_steps.len();
        // A custom neighbourhood may declare fewer moves than it has directions. The declaration is then ignored.
        let is_complete = |moves: &RegularMoves<'_>| moves.by_row_parity[0].len() >= directions.end;
        let regular_moves = movement.neighbourhood.regular_moves().filter(is_complete);
        for direction in directions {
            match regular_moves {
                Some(moves) => self.add_regular_direction(moves, direction)?,
                None => self.add_direction_cell_by_cell(Direction::new(direction))?,
            }
        }
        match movement.reuse {
            Reuse::Never | Reuse::Revisit => {}
            Reuse::Stay => {
                let shift = self.shift_for(0)?;
                let every_cell = 0..self.shape.cell_count();
                bits::insert_range(self.cells_of(shift), every_cell);
            }
        }
        let move_set = MoveSet {
            index: self.move_sets.len() as u32,
            first_shift: first_shift as u32,
            end_shift: self.offsets.len() as u32,
        };
        self.move_sets.push(move_set);
        self.move_irregular_steps_into_shifts(move_set, first_irregular)
    }

    /// The index of the shift for `offset` in the move set being built. An empty one is added if there is none.
    #[inline]
    fn shift_for(&mut self, offset: i32) -> Result<usize, Stop> {
        let first_shift = self.move_sets.last().map_or(0, |previous| previous.shifts().end);
        self.count_work(self.offsets.len() - first_shift + self.word_count)?;
        if let Some(index) = self.offsets[first_shift..].iter().position(|&known| known == offset) {
            return Ok(first_shift + index);
        }
        self.offsets.push(offset);
        self.shift_cells.resize(self.offsets.len() * self.word_count, 0);
        Ok(self.offsets.len() - 1)
    }

    fn add_regular_direction(&mut self, moves: RegularMoves<'_>, direction: usize) -> Result<(), Stop> {
        // On a hex grid the move differs between even and odd rows, and each then applies to every second row.
        let [even, odd] = moves.by_row_parity.map(|moves| moves[direction]);
        let offsets: &[Offset] = if even == odd { &[even] } else { &[even, odd] };
        let row_stride = offsets.len();
        let (rows, cols) = (self.shape.rows() as isize, self.shape.cols() as isize);
        for (first_row, &offset) in offsets.iter().enumerate() {
            if moves.wraps {
                // On a torus, `n` rows down is also `rows - n` rows up, and likewise for columns. From any cell, exactly
                // one of the four combinations stays on the grid.
                let (down, right) = (offset.down().rem_euclid(rows), offset.right().rem_euclid(cols));
                for down in [down, down - rows] {
                    for right in [right, right - cols] {
                        self.add_move(Offset::new(down, right), first_row, row_stride)?;
                    }
                }
            } else {
                self.add_move(offset, first_row, row_stride)?;
            }
        }
        Ok(())
    }

    /// Adds the move `offset` wherever it stays on the grid, from the rows `first_row`, `first_row + row_stride` and so on.
    #[inline]
    fn add_move(&mut self, offset: Offset, first_row: usize, row_stride: usize) -> Result<(), Stop> {
        // The coordinates in `0..side` that are still within it after adding `distance`.
        let sources = |distance: isize, side: usize| {
            distance.min(0).unsigned_abs()..side.saturating_sub(distance.max(0).unsigned_abs())
        };
        let width = self.shape.cols();
        let (rows, cols) = (sources(offset.down(), self.shape.rows()), sources(offset.right(), width));
        if rows.is_empty() || cols.is_empty() || offset == Offset::new(0, 0) {
            return self.count_work(1);
        }
        let shift = self.shift_for((offset.down() * width as isize + offset.right()) as i32)?;
        // Skip a row if the first has the wrong parity. The stride is 1 or 2, so the mask gives a remainder with no division.
        let mut row = rows.start + ((rows.start + first_row) & (row_stride - 1));
        while row < rows.end {
            // The rows go in batches, to keep polling out of the inner loop.
            let batch_end = rows.end.min(row + WORK_PER_POLL);
            let cells = self.cells_of(shift);
            while row < batch_end {
                bits::insert_range(cells, row * width + cols.start..row * width + cols.end);
                row += row_stride;
            }
            self.count_work(rows.len().min(WORK_PER_POLL))?;
        }
        Ok(())
    }

    /// Asks the neighbourhood where `direction` leads from every cell. The first few distinct offsets get shifts.
    fn add_direction_cell_by_cell(&mut self, direction: Direction) -> Result<(), Stop> {
        let shape = self.shape;
        let mut buffer = vec![0; CELLS_PER_CALL.min(shape.cols())];
        let mut own_shifts = Vec::with_capacity(SHIFTS_PER_DIRECTION);
        // Start from the middle row, so that the common offsets get their shifts before those found only at the edges.
        for row in (shape.rows() / 2..shape.rows()).chain(0..shape.rows() / 2) {
            for col in (0..shape.cols()).step_by(CELLS_PER_CALL) {
                let first = Pos::new(row, col);
                let offsets = &mut buffer[..CELLS_PER_CALL.min(shape.cols() - col)];
                self.movement.neighbourhood.offsets(shape, first, direction, offsets);
                self.count_work(offsets.len())?;
                let mut run_start = shape.index_of(first);
                for run in offsets.chunk_by(|a, b| a == b) {
                    if run[0] != 0 {
                        self.add_run(run_start..run_start + run.len(), run[0], &mut own_shifts)?;
                    }
                    run_start += run.len();
                }
            }
        }
        Ok(())
    }

    /// Adds a step of `offset` from each of `cells`. `own_shifts` are those that the direction has used so far.
    #[inline]
    fn add_run(&mut self, cells: Range<usize>, offset: i32, own_shifts: &mut Vec<usize>) -> Result<(), Stop> {
        if let Some(&shift) = own_shifts.iter().find(|&&shift| self.offsets[shift] == offset) {
            bits::insert_range(self.cells_of(shift), cells);
        } else if own_shifts.len() < SHIFTS_PER_DIRECTION {
            let shift = self.shift_for(offset)?;
            own_shifts.push(shift);
            bits::insert_range(self.cells_of(shift), cells);
        } else {
            let move_set_index = self.move_sets.len() as u32;
            self.irregular_steps.extend(cells.map(|from| IrregularStep {
                from: from as Cell,
                to: (from as i32 + offset) as Cell,
                move_set_index,
            }));
        }
        Ok(())
    }

    /// An irregular step of one direction may have the offset of another direction's shift. This moves it there, so that
    /// no step is stored twice. The irregular steps of `move_set` begin at index `first_irregular`.
    fn move_irregular_steps_into_shifts(&mut self, move_set: MoveSet, first_irregular: usize) -> Result<(), Stop> {
        if first_irregular == self.irregular_steps.len() {
            return Ok(());
        }
        let shift_by_offset: FastMap<i32, usize> =
            move_set.shifts().map(|shift| (self.offsets[shift], shift)).collect();
        self.retain_irregular_steps(first_irregular, |builder, step| {
            let Some(&shift) = shift_by_offset.get(&(step.to as i32 - step.from as i32)) else { return true };
            bits::insert(builder.cells_of(shift), step.from as usize);
            false
        })
    }
}
