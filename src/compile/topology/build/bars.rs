//! Removes the barred cells and steps from a topology that is being built.

use super::Builder;
use crate::bit_set::{self, BitVec};
use crate::bits::{self, ones_at};
use crate::compile::topology::all_cells_in_word;
use crate::compile::{Cell, Stop};

impl Builder<'_> {
    /// Removes the steps from and to barred cells. Returns the open cells, or `None` if the rules bar no cells.
    pub(super) fn bar_cells(&mut self) -> Result<Option<BitVec>, Stop> {
        let Some(open) = self.find_open_cells()? else { return Ok(None) };
        for shift in 0..self.offsets.len() {
            self.count_work(self.word_count)?;
            let offset = i64::from(self.offsets[shift]);
            for (word_index, cells) in self.cells_of(shift).iter_mut().enumerate() {
                let is_source_open = bit_set::word(&open, word_index);
                let is_target_open = bit_set::window(&open, 64 * word_index as i64 + offset);
                *cells &= is_source_open & is_target_open;
            }
        }
        self.retain_irregular_steps(0, |_, step| open[step.from as usize] && open[step.to as usize])?;
        Ok(Some(open))
    }

    fn find_open_cells(&mut self) -> Result<Option<BitVec>, Stop> {
        let movement = self.movement;
        let fixed_bars = || movement.fixed_bars.iter().filter(|bars| bars.has_cells());
        if movement.cell_bars.is_empty() && movement.changed_cells.is_empty() && fixed_bars().next().is_none() {
            return Ok(None);
        }
        let mut open = bit_set::from_words((0..self.word_count).map(|word_index| {
            let all_cells = all_cells_in_word(word_index, self.shape.cell_count());
            fixed_bars().fold(all_cells, |open, bars| open & !bit_set::word(&bars.cells, word_index))
        }));
        if !movement.cell_bars.is_empty() {
            for (cell, pos) in self.shape.positions().enumerate() {
                self.count_work(1)?;
                if movement.cell_bars.iter().any(|is_barred| is_barred(pos)) {
                    open.set(cell, false);
                }
            }
        }
        for (&pos, &is_open) in &movement.changed_cells {
            if self.shape.contains(pos) {
                open.set(self.shape.index_of(pos), is_open);
            }
        }
        Ok(Some(open))
    }

    /// Removes the barred steps: a word at a time where a fixed bar has the offset of a shift, and otherwise one by one.
    pub(super) fn bar_steps(&mut self) -> Result<(), Stop> {
        let movement = self.movement;
        for barred in movement.fixed_bars.iter().flat_map(|bars| &bars.shifts) {
            for shift in 0..self.offsets.len() {
                if self.offsets[shift] == barred.offset {
                    self.count_work(self.word_count)?;
                    for (cells, barred_cells) in self.cells_of(shift).iter_mut().zip(&barred.cells) {
                        *cells &= !barred_cells;
                    }
                }
            }
        }
        // The fixed bars were made from another topology, so a step may be irregular in one and in a shift of the other.
        // The loop above misses such steps.
        let may_miss_fixed_bars =
            movement.fixed_bars.iter().any(|bars| !bars.irregular_steps.is_empty() || !self.irregular_steps.is_empty());
        if may_miss_fixed_bars || !movement.step_bars.is_empty() {
            self.test_every_step()?;
        }
        Ok(())
    }

    fn test_every_step(&mut self) -> Result<(), Stop> {
        let movement = self.movement;
        let shape = self.shape;
        // Staying on a cell, under `Reuse::Stay`, cannot be barred.
        let is_barred = |from: Cell, to: Cell| {
            from != to && movement.bars_step(shape.pos_of(from as usize), shape.pos_of(to as usize))
        };
        for shift in 0..self.offsets.len() {
            let offset = self.offsets[shift];
            for word_index in 0..self.word_count {
                self.count_work(64)?;
                let cells = self.cells_of(shift);
                for from in ones_at(word_index, cells[word_index]) {
                    if is_barred(from, from.wrapping_add_signed(offset)) {
                        bits::remove(cells, from as usize);
                    }
                }
            }
        }
        self.retain_irregular_steps(0, |_, step| !is_barred(step.from, step.to))
    }
}
