//! The readings of a tile, and where in a sequence each may stand.

use std::ops::Range;

use super::{Automaton, Slot};
use crate::compile::Way;
use crate::trie::Symbol;

/// Where in a sequence a face may stand. Every reader of such tiles asks these methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Anywhere,
    First,
    Last,
}

impl Placement {
    /// Whether another tile may come before the face.
    #[inline]
    pub(crate) fn may_follow(self) -> bool {
        match self {
            Self::Anywhere | Self::Last => true,
            Self::First => false,
        }
    }

    /// Whether another tile may come after the face.
    #[inline]
    pub(crate) fn may_precede(self) -> bool {
        match self {
            Self::Anywhere | Self::First => true,
            Self::Last => false,
        }
    }

    /// Whether the face may give `positions` of a sequence of `len` symbols.
    #[inline]
    pub(crate) fn allows(self, positions: Range<usize>, len: usize) -> bool {
        (positions.start == 0 || self.may_follow()) && (positions.end == len || self.may_precede())
    }

    /// Whether a path going `way` may step on to the face from another.
    #[inline]
    pub(super) fn is_enterable(self, way: Way) -> bool {
        match way {
            Way::Forward => self.may_follow(),
            Way::Backward => self.may_precede(),
        }
    }
}

/// One reading of a tile: a run of slots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face<'a> {
    pub(super) automaton: &'a Automaton,
    pub(crate) first: Slot,
    pub(crate) symbols: &'a [Symbol],
    pub(crate) placement: Placement,
}

impl Face<'_> {
    /// The position after the face, if it can stand at `position` of `sequence`.
    pub(crate) fn read(&self, sequence: &[Symbol], position: usize) -> Option<usize> {
        let end = position + self.symbols.len();
        let wanted = sequence.get(position..end).filter(|_| self.placement.allows(position..end, sequence.len()))?;
        let held = (self.first..).zip(self.symbols);
        wanted
            .iter()
            .zip(held)
            .all(|(&wanted, (slot, &held))| self.automaton.matches(slot, held, wanted))
            .then_some(end)
    }
}
