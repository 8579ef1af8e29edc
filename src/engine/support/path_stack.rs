//! The current path of a backtracking search, with the cells and the diagonal steps that it has used up.

use crate::bit_set::{self, BitVec};
use crate::compile::{Automaton, Cell, Diagonals, Slot};

#[derive(Clone, Copy, Debug)]
struct Visit {
    slot: Slot,
    cell: Cell,
}

#[derive(Default)]
pub(crate) struct PathStack {
    visits: Vec<Visit>,
    /// By cell. It stays empty if cells may be reused.
    is_used: BitVec,
    may_reuse: bool,
    diagonals: Diagonals,
}

impl PathStack {
    /// Empties it, and turns to `automaton`. That takes as long as the path is, whatever the size of the grid.
    #[inline]
    pub(crate) fn reset(&mut self, automaton: &Automaton) {
        self.retreat(0);
        bit_set::make_room(&mut self.is_used, automaton.cell_count());
        self.diagonals.reset(automaton.topology().self_crossing_blocks());
        self.may_reuse = automaton.topology().may_reuse();
    }

    /// In the order walked.
    pub(crate) fn slots(&self) -> impl DoubleEndedIterator<Item = Slot> + ExactSizeIterator + '_ {
        self.visits.iter().map(|visit| visit.slot)
    }

    /// Cuts the path back to `len` slots, and steps on to `slot`, which lies on `cell`.
    #[inline]
    pub(crate) fn step(&mut self, len: usize, slot: Slot, cell: Cell) {
        self.retreat(len);
        debug_assert_eq!(self.visits.len(), len);
        if self.diagonals.forbids_crossing()
            && let Some(previous) = self.visits.last()
        {
            self.diagonals.add(previous.cell, cell);
        }
        self.visits.push(Visit { slot, cell });
        self.is_used.set(cell as usize, !self.may_reuse);
    }

    /// Cuts the path back to `len` slots.
    #[inline]
    pub(crate) fn retreat(&mut self, len: usize) {
        while self.visits.len() > len
            && let Some(left) = self.visits.pop()
        {
            let previous = self.visits.last();
            // A tile such as `qu` is several slots on one cell, which stays in use until the first of them is left.
            if previous.is_none_or(|previous| previous.cell != left.cell) {
                self.is_used.set(left.cell as usize, false);
            }
            if self.diagonals.forbids_crossing()
                && let Some(previous) = previous
            {
                self.diagonals.remove(previous.cell, left.cell);
            }
        }
    }

    /// Whether the path may go on by a step between these cells. A step within one cell is along a tile's symbols, or a stay.
    #[inline]
    pub(crate) fn allows(&self, from: Cell, to: Cell) -> bool {
        from == to || (!self.is_used[to as usize] && self.diagonals.allows(from, to))
    }

    /// The cells used up, as a bitmask, on a grid of at most 64.
    #[inline]
    pub(crate) fn used_word(&self) -> u64 {
        bit_set::word(&self.is_used, 0)
    }
}
