//! One sequence to find, as the layers and the walker read it.

use crate::compile::{Automaton, Course, Next, Slot, Way};
use crate::trie::Symbol;

/// A slot that one position of a sequence must use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub(crate) position: usize,
    pub(crate) slot: Slot,
}

/// A sequence to find along one course. Positions count from the end at which the walk begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query<'a> {
    pub(super) automaton: &'a Automaton,
    /// Not empty, and in the order walked.
    pub(super) symbols: &'a [Symbol],
    pub(super) way: Way,
    pub(super) course: Course,
    pub(super) pin: Option<Pin>,
}

impl<'a> Query<'a> {
    #[inline]
    pub(super) fn forward(automaton: &'a Automaton, symbols: &'a [Symbol], course: Course) -> Self {
        debug_assert!(!symbols.is_empty());
        Self { automaton, symbols, way: Way::Forward, course, pin: None }
    }

    /// The last position.
    #[inline]
    pub(super) fn last(&self) -> usize {
        self.symbols.len() - 1
    }

    #[inline]
    pub(super) fn pinned_at(&self, position: usize) -> Option<Slot> {
        self.pin.filter(|pin| pin.position == position).map(|pin| pin.slot)
    }

    /// Whether `next` can stand at `position`, leaving aside the cells used.
    #[inline]
    pub(super) fn admits(&self, position: usize, next: Next) -> bool {
        self.automaton.matches(next.slot, next.symbol, self.symbols[position])
            && self.pinned_at(position).is_none_or(|slot| slot == next.slot)
            && (position > 0 || self.automaton.is_origin(self.way, next.slot))
            && (position < self.last() || self.automaton.is_origin(self.way.opposite(), next.slot))
    }
}
