//! Adjacency lists, in compressed sparse row form, for the steps that belong to no [shift](super::Shift).
//!
//! Only a custom neighbourhood whose steps have many different offsets, such as one with portals, has any.

use super::move_set::MoveSet;
use crate::compile::{Cell, Interrupt, Stop, Way, filled};

#[derive(Clone, Copy, Debug)]
pub(super) struct IrregularStep {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) move_set_index: u32,
}

/// The irregular steps going one way, grouped by the cell that they leave.
#[derive(Clone, Debug, Default)]
pub(super) struct IrregularSteps {
    /// The list of cell `c` is `targets[starts[c]..starts[c + 1]]`. Empty if there are no steps.
    starts: Vec<usize>,
    /// Each is `move_set_index << 32 | target cell`, so that a list sorts as plain numbers. Each list is sorted.
    targets: Vec<u64>,
}

impl IrregularSteps {
    /// Groups `steps` with a counting sort. There may be hundreds of millions, and a library sort could not be interrupted.
    pub(super) fn new(
        steps: &[IrregularStep],
        way: Way,
        cell_count: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Self, Stop> {
        if steps.is_empty() {
            return Ok(Self::default());
        }
        let source_and_target = |step: &IrregularStep| match way {
            Way::Forward => (step.from as usize, step.to),
            Way::Backward => (step.to as usize, step.from),
        };
        // Count each cell's steps. The running totals are then where each list ends.
        let mut starts = vec![0; cell_count + 1];
        for (index, step) in steps.iter().enumerate() {
            interrupt.poll_at(index)?;
            let (source, _) = source_and_target(step);
            starts[source] += 1;
        }
        for cell in 0..cell_count {
            starts[cell + 1] += starts[cell];
        }
        // Fill each list from its end, which leaves `starts` at its start.
        let mut targets = filled(0, steps.len(), interrupt)?;
        for (index, step) in steps.iter().enumerate() {
            interrupt.poll_at(index)?;
            let (source, target) = source_and_target(step);
            starts[source] -= 1;
            targets[starts[source]] = u64::from(step.move_set_index) << 32 | u64::from(target);
        }
        for cell in 0..cell_count {
            interrupt.poll_at(cell)?;
            targets[starts[cell]..starts[cell + 1]].sort_unstable();
        }
        Ok(Self { starts, targets })
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    fn list(&self, cell: Cell) -> &[u64] {
        if self.is_empty() { &[] } else { &self.targets[self.starts[cell as usize]..self.starts[cell as usize + 1]] }
    }

    pub(super) fn has_step_from(&self, cell: Cell) -> bool {
        !self.list(cell).is_empty()
    }

    /// Visits the cells that the steps of `move_set` reach from `cell`, in increasing order. Each is visited once, even if
    /// several directions lead to it.
    // Out of line and not generic, because it is rarely run but has a call in every engine's inner loop.
    #[inline(never)]
    pub(super) fn for_each_target(&self, move_set: MoveSet, cell: Cell, visit: &mut dyn FnMut(Cell)) {
        for repeats in self.list(cell).chunk_by(|a, b| a == b) {
            if (repeats[0] >> 32) as u32 == move_set.index {
                visit(repeats[0] as Cell);
            }
        }
    }
}
