//! One sequence to find, as the layers and the backtracker read it.

use crate::compile::{Automaton, MoveSet, Next, Slot, Way};
use crate::trie::Symbol;

/// A slot that one position of a sequence must use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub(crate) position: usize,
    pub(crate) slot: Slot,
}

/// A sequence to find along one move set. Positions count from the end at which the walk begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SequenceQuery<'a> {
    pub(crate) automaton: &'a Automaton,
    /// Not empty, and in the order walked.
    pub(crate) symbols: &'a [Symbol],
    /// Backward if the search runs from the end of the caller's sequence, against the steps.
    pub(crate) way: Way,
    pub(crate) move_set: MoveSet,
    pub(crate) pin: Option<Pin>,
}

impl<'a> SequenceQuery<'a> {
    #[inline]
    pub(crate) fn forward(automaton: &'a Automaton, symbols: &'a [Symbol], move_set: MoveSet) -> Self {
        debug_assert!(!symbols.is_empty());
        Self { automaton, symbols, way: Way::Forward, move_set, pin: None }
    }

    /// The last position.
    #[inline]
    pub(crate) fn last(&self) -> usize {
        self.symbols.len() - 1
    }

    #[inline]
    pub(crate) fn pinned_at(&self, position: usize) -> Option<Slot> {
        self.pin.filter(|pin| pin.position == position).map(|pin| pin.slot)
    }

    /// Whether `next` can stand at `position`, leaving aside the cells used.
    #[inline]
    pub(crate) fn admits(&self, position: usize, next: Next) -> bool {
        self.automaton.matches(next.slot, next.symbol, self.symbols[position])
            && self.pinned_at(position).is_none_or(|slot| slot == next.slot)
            && (position > 0 || self.automaton.is_origin(self.way, next.slot))
            && (position < self.last() || self.automaton.is_origin(self.way.opposite(), next.slot))
    }
}

/// A path that spells a sequence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchedPath<'a> {
    /// One for each symbol.
    pub(crate) slots: &'a [Slot],
    /// The positions that are swapped, in order.
    pub(crate) swaps: &'a [u32],
}

impl<'a> MatchedPath<'a> {
    /// One with no swaps.
    #[inline]
    pub(crate) fn exact(slots: &'a [Slot]) -> Self {
        Self { slots, swaps: &[] }
    }
}
