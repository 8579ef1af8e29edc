//! A view of a tile as a list of faces, for code that matches a whole tile at a time.

use super::{Automaton, Placement, Slot};
use crate::compile::{Cell, Way};
use crate::trie::Symbol;

/// One reading of a tile, as a run of consecutive slots. `qu` has one face of two slots, and `a|o` has two faces of one slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face<'a> {
    automaton: &'a Automaton,
    pub(crate) first: Slot,
    /// What its slots hold, from `first` on.
    pub(crate) symbols: &'a [Symbol],
    pub(crate) placement: Placement,
}

impl Automaton {
    /// The faces of the tile on `cell`. A plain cell has one, which is its own slot.
    pub(crate) fn faces(&self, cell: Cell) -> impl Iterator<Item = Face<'_>> {
        let mut slots = self.slots_of(cell);
        std::iter::from_fn(move || {
            let first = slots.start;
            // A face ends at the slot where a backward path would enter it.
            let last = slots.find(|&slot| self.is_entrance(Way::Backward, slot))?;
            let placement = self.face_slot(first).map_or(Placement::Anywhere, |face_slot| face_slot.placement);
            Some(Face { automaton: self, first, symbols: &self.symbols()[first as usize..=last as usize], placement })
        })
    }
}

impl Face<'_> {
    /// Matches the face against `sequence` from `position` on. Returns the position after it, or `None` if it does not match.
    pub(crate) fn read(&self, sequence: &[Symbol], position: usize) -> Option<usize> {
        let end = position + self.symbols.len();
        let wanted = sequence.get(position..end)?;
        if !self.placement.allows(position..end, sequence.len()) {
            return None;
        }
        for (&wanted, (slot, &held)) in wanted.iter().zip((self.first..).zip(self.symbols)) {
            if !self.automaton.matches(slot, held, wanted) {
                return None;
            }
        }
        Some(end)
    }
}
