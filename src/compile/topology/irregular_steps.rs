//! The steps that belong to no shift, listed by the cell that they leave.

use super::{Cell, MoveSet, Way};
use crate::compile::{Interrupt, Stop, filled};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct IrregularStep {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) move_set: u32,
}

/// The irregular steps, as seen going one way.
#[derive(Debug, Default)]
pub(super) struct IrregularSteps {
    /// Those that leave cell `c` are `irregular_steps[bounds[c]..bounds[c + 1]]`, sorted by move set and target.
    bounds: Vec<usize>,
    irregular_steps: Vec<IrregularStep>,
}

impl IrregularSteps {
    /// A counting sort, since it can be interrupted.
    pub(super) fn new(
        irregular_steps: &[IrregularStep],
        way: Way,
        cells: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Self, Stop> {
        if irregular_steps.is_empty() {
            return Ok(Self::default());
        }
        let seen = |&irregular_step: &IrregularStep| match way {
            Way::Forward => irregular_step,
            Way::Backward => IrregularStep { from: irregular_step.to, to: irregular_step.from, ..irregular_step },
        };
        let mut bounds = vec![0; cells + 1];
        for (turn, irregular_step) in irregular_steps.iter().map(seen).enumerate() {
            interrupt.poll_at(turn)?;
            bounds[irregular_step.from as usize] += 1;
        }
        for cell in 0..cells {
            bounds[cell + 1] += bounds[cell];
        }
        // Each cell's list is filled from its end, which moves its bound back to its start.
        let mut sorted = filled(IrregularStep::default(), irregular_steps.len(), interrupt)?;
        for (turn, irregular_step) in irregular_steps.iter().map(seen).enumerate() {
            interrupt.poll_at(turn)?;
            bounds[irregular_step.from as usize] -= 1;
            sorted[bounds[irregular_step.from as usize]] = irregular_step;
        }
        for (turn, list) in bounds.windows(2).enumerate() {
            interrupt.poll_at(turn)?;
            sorted[list[0]..list[1]]
                .sort_unstable_by_key(|irregular_step| (irregular_step.move_set, irregular_step.to));
        }
        Ok(Self { bounds, irregular_steps: sorted })
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.irregular_steps.is_empty()
    }

    pub(super) fn leaving(&self, cell: Cell) -> &[IrregularStep] {
        if self.is_empty() {
            &[]
        } else {
            &self.irregular_steps[self.bounds[cell as usize]..self.bounds[cell as usize + 1]]
        }
    }

    /// Visits a target once, even if several directions lead to it.
    #[inline(never)]
    pub(super) fn for_each_target(&self, move_set: MoveSet, cell: Cell, visit: &mut dyn FnMut(Cell)) {
        let irregular_steps = self.leaving(cell).chunk_by(|a, b| a == b).map(|alike| alike[0]);
        irregular_steps
            .filter(|irregular_step| irregular_step.move_set == move_set.number)
            .for_each(|irregular_step| visit(irregular_step.to));
    }
}
