//! How the engines number cells.

use crate::grid::{Pos, Shape};

/// A cell's number, counted row by row from 0: `row * cols + col`.
pub(crate) type Cell = u32;

/// The most [slots](super::Slot) that an automaton may have, and so the most cells. It leaves four bits of a `u32` spare,
/// so that an engine can pack other data beside a slot.
pub(crate) const MAX_SLOTS: usize = 1 << 28;

/// The width of a grid, in a form that turns a cell's number into its position with no division.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Columns {
    count: usize,
    /// `u64::MAX / count`.
    reciprocal: u64,
}

impl Columns {
    pub(super) fn of(shape: Shape) -> Self {
        Self { count: shape.cols(), reciprocal: u64::MAX / shape.cols() as u64 }
    }

    #[inline]
    #[cfg(feature = "routes")]
    pub(crate) fn count(self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn pos_of(self, cell: Cell) -> Pos {
        // `cell / count`, as a fixed-point multiplication. The reciprocal was rounded down, and adding 1 makes up for that.
        let row = (((u128::from(cell) + 1) * u128::from(self.reciprocal)) >> 64) as usize;
        debug_assert_eq!(row, cell as usize / self.count);
        Pos::new(row, cell as usize - row * self.count)
    }
}
