//! Slots, and the special symbols that they can hold.
//!
//! ```text
//! Symbol value              meaning
//! 0 ..                      an interned key or letter
//! 2^31 - 1                  UNKNOWN: only in sequences, never in a slot
//! 2^31 + n                  a pointer: the cell's faces begin at face slot number n
//! 2^32 - 2                  WILDCARD
//! 2^32 - 1                  HOLE
//! ```

use crate::trie::Symbol;

/// A node of an [`Automaton`](super::Automaton): a place that holds exactly one [`Symbol`].
///
/// Slot `n` belongs to cell `n`, so on a grid whose cells each hold one symbol, slots and cells are the same thing. A
/// tile such as `qu` or `a|o` also has a slot for each of its letters, numbered after all the cells.
pub(crate) type Slot = u32;

impl Symbol {
    /// Stands in a sequence for a key that no slot holds. Only a wildcard matches it.
    pub(crate) const UNKNOWN: Self = Self(Self::FIRST_POINTER - 1);
    const FIRST_POINTER: u32 = 1 << 31;
    /// Held by a slot that matches any symbol.
    pub(crate) const WILDCARD: Self = Self(u32::MAX - 1);
    /// Held by a slot that matches no symbol.
    pub(crate) const HOLE: Self = Self(u32::MAX);

    /// Whether a slot that holds `self` can stand for `wanted`.
    #[inline]
    pub(crate) fn matches(self, wanted: Self) -> bool {
        self == wanted || self == Self::WILDCARD
    }

    /// Whether it is not a wildcard, a hole or a pointer.
    #[inline]
    pub(crate) fn is_ordinary(self) -> bool {
        self.0 < Self::FIRST_POINTER
    }

    /// What a cell holds if its faces begin at this index among the face slots.
    pub(super) fn pointer_to(face_slot_index: usize) -> Self {
        Self(Self::FIRST_POINTER + face_slot_index as u32)
    }

    /// The inverse of [`Self::pointer_to`]. `None` if it is not a pointer.
    #[inline]
    pub(super) fn as_pointer(self) -> Option<usize> {
        (Self::FIRST_POINTER..Self::WILDCARD.0).contains(&self.0).then(|| (self.0 - Self::FIRST_POINTER) as usize)
    }
}
