//! The steps that belong to no shift, listed by the cell that they leave.

use super::{Cell, Course, Way};
use crate::compile::{Interrupt, Stop, filled};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stray {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) course: u32,
}

/// The strays, as seen going one way.
#[derive(Debug, Default)]
pub(super) struct Strays {
    /// Those that leave cell `c` are `strays[bounds[c]..bounds[c + 1]]`, sorted by course and target.
    bounds: Vec<usize>,
    strays: Vec<Stray>,
}

impl Strays {
    /// A counting sort, since it can be interrupted.
    pub(super) fn new(strays: &[Stray], way: Way, cells: usize, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        if strays.is_empty() {
            return Ok(Self::default());
        }
        let seen = |&stray: &Stray| match way {
            Way::Forward => stray,
            Way::Backward => Stray { from: stray.to, to: stray.from, ..stray },
        };
        let mut bounds = vec![0; cells + 1];
        for (turn, stray) in strays.iter().map(seen).enumerate() {
            interrupt.poll_at(turn)?;
            bounds[stray.from as usize] += 1;
        }
        for cell in 0..cells {
            bounds[cell + 1] += bounds[cell];
        }
        // Each cell's list is filled from its end, which moves its bound back to its start.
        let mut sorted = filled(Stray::default(), strays.len(), interrupt)?;
        for (turn, stray) in strays.iter().map(seen).enumerate() {
            interrupt.poll_at(turn)?;
            bounds[stray.from as usize] -= 1;
            sorted[bounds[stray.from as usize]] = stray;
        }
        for (turn, list) in bounds.windows(2).enumerate() {
            interrupt.poll_at(turn)?;
            sorted[list[0]..list[1]].sort_unstable_by_key(|stray| (stray.course, stray.to));
        }
        Ok(Self { bounds, strays: sorted })
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.strays.is_empty()
    }

    pub(super) fn leaving(&self, cell: Cell) -> &[Stray] {
        if self.is_empty() { &[] } else { &self.strays[self.bounds[cell as usize]..self.bounds[cell as usize + 1]] }
    }

    /// Visits a target once, even if several directions lead to it.
    #[inline(never)]
    pub(super) fn for_each_target(&self, course: Course, cell: Cell, visit: &mut impl FnMut(Cell)) {
        let strays = self.leaving(cell).chunk_by(|a, b| a == b).map(|alike| alike[0]);
        strays.filter(|stray| stray.course == course.number).for_each(|stray| visit(stray.to));
    }
}
