//! How to choose among the paths of one entry.

use crate::compile::Slot;
use crate::engine::Spelled;
use crate::trie::EntryId;

/// What one slot adds to a path. A path scores the sum of its gains times the product of its factors, and the
/// score stops at `u64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Price {
    pub(crate) gain: u64,
    pub(crate) factor: u64,
}

impl Price {
    /// What changes no score.
    pub(crate) const NEUTRAL: Self = Self { gain: 0, factor: 1 };

    /// As a multiplier, what changes no gain.
    pub(crate) const UNMULTIPLIED: Self = Self { gain: 1, factor: 1 };

    /// The price of one stretch of a path, and then another.
    #[inline]
    pub(in crate::engine) fn then(self, next: Self) -> Self {
        Self { gain: self.gain.saturating_add(next.gain), factor: self.factor.saturating_mul(next.factor) }
    }

    #[inline]
    pub(in crate::engine) fn score(self) -> u64 {
        self.gain.saturating_mul(self.factor)
    }
}

/// Scores paths in a way that engines cannot see into.
pub(crate) trait Judge {
    fn score(&mut self, entry: EntryId, path: Spelled<'_>) -> u64;

    /// A score that no path of `entry` can beat. `path` is one of them.
    fn ceiling(&mut self, entry: EntryId, path: Spelled<'_>) -> u64;
}

/// Only the `len` entries that score most are wanted, once each has a bonus by its number of symbols.
#[derive(Clone, Copy)]
pub(crate) struct Cut<'a> {
    pub(crate) len: usize,
    pub(crate) bonus: &'a dyn Fn(usize) -> u64,
}

pub(crate) enum Ranking<'a> {
    /// By slot. Engines can bound such scores, and so need not try every path.
    Priced(&'a [Price]),
    Judged(&'a mut dyn Judge),
}

impl Ranking<'_> {
    #[inline]
    pub(super) fn score(&mut self, entry: EntryId, slots: &[Slot]) -> u64 {
        match self {
            Self::Priced(prices) => {
                slots.iter().fold(Price::NEUTRAL, |sum, &slot| sum.then(prices[slot as usize])).score()
            }
            Self::Judged(judge) => judge.score(entry, Spelled::exact(slots)),
        }
    }

    #[inline]
    pub(super) fn ceiling(&mut self, entry: EntryId, slots: &[Slot]) -> u64 {
        match self {
            // Pricing a few more paths costs less than working one out. The bounder does that where there are many.
            Self::Priced(_) => u64::MAX,
            Self::Judged(judge) => judge.ceiling(entry, Spelled::exact(slots)),
        }
    }

    /// What scoring a path is charged.
    #[inline]
    pub(super) fn steps_for(&self, slots: &[Slot]) -> usize {
        match self {
            Self::Priced(_) => 1,
            Self::Judged(_) => 4 * slots.len(),
        }
    }
}
