//! The steps of each cell by direction, for a search that takes one step at a time and must know which way it goes.
//!
//! A cell has a byte with a bit for each direction that is open, and a list of what each direction adds to the cell's number.
//! With four neighbours:
//!
//! ```text
//! cells      cell 3 may go    byte    offsets
//! 0 1 2      up and right     0011    -3, +1, +3, -1
//! 3 4 5
//! ```
//!
//! Usually every cell has the same offsets. On a hex grid, at the edges of a torus or at a portal they differ, and each cell
//! then also has the number of its list.

use crate::compile::Cell;

/// What each of eight directions adds to a cell's number.
pub(crate) type DirectionOffsets = [i32; 8];

/// Staying on a cell, if the rules allow that, is one more direction after those of the neighbourhood.
#[derive(Clone, Debug)]
pub(crate) struct StepTable {
    /// Group `n` has the directions from `8 × n` on.
    pub(super) groups: Vec<DirectionGroup>,
    /// Those of the neighbourhood.
    pub(super) directions: usize,
    pub(super) is_straight: bool,
}

/// Up to eight directions.
#[derive(Clone, Debug)]
pub(crate) struct DirectionGroup {
    pub(super) first_direction: usize,
    pub(super) len: usize,
    /// By cell, a bit for each direction in which it has a legal step.
    pub(super) masks: Vec<u8>,
    pub(super) offset_lists: Vec<DirectionOffsets>,
    /// By cell, an index into `offset_lists`. Empty if every cell has the first.
    pub(super) list_of_cell: Vec<u32>,
}

impl StepTable {
    #[inline]
    pub(crate) fn groups(&self) -> &[DirectionGroup] {
        &self.groups
    }

    /// The direction that stands for staying on a cell.
    #[inline]
    pub(crate) fn stay(&self) -> usize {
        self.directions
    }

    /// Whether a path must keep to one direction.
    #[inline]
    pub(crate) fn is_straight(&self) -> bool {
        self.is_straight
    }
}

impl DirectionGroup {
    #[inline]
    pub(crate) fn first_direction(&self) -> usize {
        self.first_direction
    }

    /// The number of its directions.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Bit `n` is set if `cell` has a legal step in the group's direction `n`.
    #[inline]
    pub(crate) fn mask(&self, cell: Cell) -> u8 {
        self.masks[cell as usize]
    }

    /// Only the offsets of the directions in the cell's mask mean anything.
    #[inline]
    pub(crate) fn offsets(&self, cell: Cell) -> &DirectionOffsets {
        &self.offset_lists[self.list_index(cell)]
    }

    #[inline]
    pub(super) fn list_index(&self, cell: Cell) -> usize {
        self.list_of_cell.get(cell as usize).map_or(0, |&index| index as usize)
    }
}
