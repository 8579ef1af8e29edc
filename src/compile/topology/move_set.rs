//! The two groupings of a topology's steps: by the paths that may use them, and by their offset.

use std::ops::Range;

use crate::sort::sort_by_key;

/// A set of steps that one path may mix freely. Every path lies wholly within one move set.
///
/// Paths that may turn have a single move set, which holds every step. Straight paths, as in a word search, have one for each
/// direction. So an engine supports straight rules just by running once for each of
/// [`Topology::move_sets`](super::Topology::move_sets).
///
/// This is only a handle: the steps themselves are in the topology.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveSet {
    /// Its index among the topology's move sets.
    pub(super) index: u32,
    pub(super) first_shift: u32,
    /// One past its last shift.
    pub(super) end_shift: u32,
}

impl MoveSet {
    /// The indices of its shifts, among all those of the topology.
    #[inline]
    pub(super) fn shifts(self) -> Range<usize> {
        self.first_shift as usize..self.end_shift as usize
    }
}

/// The steps of one move set, going one way, that add the same `offset` to a cell's number.
///
/// To take these steps from a whole bit set of cells, AND it with `cells` and shift the result by `offset` bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift<'a> {
    pub(crate) offset: i32,
    /// A bit set of the cells from which such a step may be taken.
    pub(crate) cells: &'a [u64],
}

/// Sorts `shifts` from the most negative offset to the most positive.
pub(super) fn sort_by_offset(shifts: &mut [Shift<'_>]) {
    // The distance from `i32::MIN` is an unsigned number in the same order.
    sort_by_key(shifts, |shift| shift.offset.abs_diff(i32::MIN).into());
}
