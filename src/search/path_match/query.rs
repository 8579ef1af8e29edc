use crate::search::automaton::{Automaton, Next, Slot};
use crate::search::topology::{Pass, Way};
use crate::trie::Symbol;

/// A slot that one position of a sequence must use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pin {
    pub(crate) position: usize,
    pub(crate) slot: Slot,
}

/// A sequence to find in one pass. Positions count from the end at which the walk begins.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Query<'a> {
    pub(in crate::search) automaton: &'a Automaton,
    /// Not empty.
    pub(in crate::search) symbols: &'a [Symbol],
    pub(in crate::search) way: Way,
    pub(in crate::search) pass: Pass,
    pub(in crate::search) pin: Option<Pin>,
}

impl<'a> Query<'a> {
    pub(super) fn forward(automaton: &'a Automaton, symbols: &'a [Symbol], pass: Pass) -> Self {
        Self { automaton, symbols, way: Way::Forward, pass, pin: None }
    }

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
        next.symbol.matches(self.symbols[position])
            && self.pinned_at(position).is_none_or(|slot| slot == next.slot)
            && (position < self.last() || self.automaton.can_begin(self.way.opposite(), next.slot))
    }
}
