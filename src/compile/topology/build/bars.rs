//! Takes the barred cells and steps out of a topology that is being built.

use super::Builder;
use crate::bit_set::{self, BitVec};
use crate::bits::{self, ones_at};
use crate::compile::{Cell, Stop};

impl Builder<'_> {
    /// Drops the steps from and to barred cells. Returns the open cells, if the rules can bar any.
    pub(super) fn bar_cells(&mut self) -> Result<Option<BitVec>, Stop> {
        let (movement, cell_count) = (self.movement, self.shape.cell_count());
        let fixed = || movement.fixed_bars.iter().filter(|bars| bars.has_cells());
        if movement.cell_bars.is_empty() && fixed().next().is_none() {
            return Ok(None);
        }
        let on_grid = |place: usize| u64::MAX >> (64 * (place + 1)).saturating_sub(cell_count);
        let unbarred = |place| fixed().fold(on_grid(place), |open, bars| open & !bit_set::word(&bars.cells, place));
        let mut open = bit_set::from_words((0..self.words).map(unbarred));
        if !movement.cell_bars.is_empty() {
            for (cell, pos) in self.shape.positions().enumerate() {
                self.note_work(1)?;
                if movement.cell_bars.iter().any(|is_barred| is_barred(pos)) {
                    open.set(cell, false);
                }
            }
        }
        for shift in 0..self.offsets.len() {
            self.note_work(self.words)?;
            let offset = i64::from(self.offsets[shift]);
            for (index, cells) in self.row(shift).iter_mut().enumerate() {
                *cells &= bit_set::word(&open, index) & bit_set::window(&open, 64 * index as i64 + offset);
            }
        }
        self.retain_irregular_steps(0, |_, irregular_step| {
            open[irregular_step.from as usize] && open[irregular_step.to as usize]
        })?;
        Ok(Some(open))
    }

    pub(super) fn bar_steps(&mut self) -> Result<(), Stop> {
        let (movement, shape) = (self.movement, self.shape);
        for (offset, barred) in movement.fixed_bars.iter().flat_map(|bars| &bars.shifts) {
            for shift in 0..self.offsets.len() {
                if self.offsets[shift] == *offset {
                    self.note_work(self.words)?;
                    self.row(shift).iter_mut().zip(barred).for_each(|(cells, barred)| *cells &= !barred);
                }
            }
        }
        // A step that was a irregular step when the bars were fixed may be in a shift now, and the other way round.
        let has_irregular_steps =
            !self.irregular_steps.is_empty() || movement.fixed_bars.iter().any(|bars| !bars.irregular_steps.is_empty());
        if movement.step_bars.is_empty() && (movement.fixed_bars.is_empty() || !has_irregular_steps) {
            return Ok(());
        }
        let is_barred = |from: Cell, to: Cell| {
            from != to && movement.bars_step(shape.pos_of(from as usize), shape.pos_of(to as usize))
        };
        for shift in 0..self.offsets.len() {
            let offset = self.offsets[shift];
            for place in 0..self.words {
                self.note_work(64)?;
                let row = self.row(shift);
                for from in ones_at(place, row[place]).filter(|&from| is_barred(from, from.wrapping_add_signed(offset)))
                {
                    bits::remove(row, from as usize);
                }
            }
        }
        self.retain_irregular_steps(0, |_, irregular_step| !is_barred(irregular_step.from, irregular_step.to))
    }
}
