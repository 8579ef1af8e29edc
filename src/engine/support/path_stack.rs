//! The slots that a backtracking search has walked, and the cells and diagonals that they use up.

use crate::bit_set::{self, BitVec};
use crate::compile::{Automaton, Cell, Diagonals, Reuse, Slot};

#[derive(Clone, Copy, Debug)]
struct Footstep {
    slot: Slot,
    cell: Cell,
}

#[derive(Debug, Default)]
pub(crate) struct PathStack {
    footsteps: Vec<Footstep>,
    /// Nothing is marked where cells may be reused.
    used: BitVec,
    marks_cells: bool,
    diagonals: Diagonals,
}

impl PathStack {
    /// Empties it, and turns to `automaton`.
    #[inline]
    pub(crate) fn reset(&mut self, automaton: &Automaton) {
        self.retreat(0);
        bit_set::make_room(&mut self.used, automaton.cell_count());
        self.diagonals.turn_to(automaton.topology().own_blocks());
        self.marks_cells = match automaton.topology().reuse() {
            Reuse::Never => true,
            Reuse::Revisit | Reuse::Stay => false,
        };
    }

    /// In the order walked.
    pub(crate) fn slots(&self) -> impl DoubleEndedIterator<Item = Slot> + ExactSizeIterator + '_ {
        self.footsteps.iter().map(|footstep| footstep.slot)
    }

    /// Cuts the trail back to `position` slots, and steps on to `slot`, which lies on `cell`.
    #[inline]
    pub(crate) fn step(&mut self, position: usize, slot: Slot, cell: Cell) {
        self.retreat(position);
        debug_assert_eq!(self.footsteps.len(), position);
        if let Some(before) = self.footsteps.last().filter(|_| self.diagonals.is_watching()) {
            self.diagonals.add(before.cell, cell);
        }
        self.footsteps.push(Footstep { slot, cell });
        self.used.set(cell as usize, self.marks_cells);
    }

    /// Cuts the trail back to `len` slots.
    #[inline]
    pub(crate) fn retreat(&mut self, len: usize) {
        while self.footsteps.len() > len {
            let Some(left) = self.footsteps.pop() else { break };
            // A cell stays in use until the first slot of its face is left.
            if self.footsteps.last().is_none_or(|before| before.cell != left.cell) {
                self.used.set(left.cell as usize, false);
            }
            if let Some(before) = self.footsteps.last().filter(|_| self.diagonals.is_watching()) {
                self.diagonals.remove(before.cell, left.cell);
            }
        }
    }

    /// Whether a step between these cells is open. Where cells are marked, one within a cell is a step along a face.
    #[inline]
    pub(crate) fn allows(&self, from: Cell, to: Cell) -> bool {
        from == to || !self.used[to as usize] && self.diagonals.allows(from, to)
    }

    /// The cells used up, on a grid whose cells fit one word.
    #[inline]
    pub(crate) fn used_word(&self) -> u64 {
        bit_set::word(&self.used, 0)
    }
}
