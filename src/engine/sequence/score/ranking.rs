//! How to choose among the paths of one entry of a trie.

use super::model::ScoreModel;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::sequence::MatchedPath;
use crate::trie::{EntryId, PackedTrie};

/// A caller's own scoring. The engines cannot see into it, so they score one path after another.
pub(crate) trait PathScorer {
    fn score(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64;

    /// A score that no path of `entry` can beat. `path` is one of them.
    fn upper_bound(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64;
}

pub(crate) enum Ranking<'a> {
    Model(&'a ScoreModel<'a>),
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    Custom(&'a mut dyn PathScorer),
}

impl Ranking<'_> {
    #[inline]
    pub(crate) fn score(&mut self, trie: &PackedTrie, entry: EntryId, path: MatchedPath<'_>) -> u64 {
        match self {
            Self::Model(model) => model.score(path, |position| trie.symbol_at(entry, position)),
            Self::Custom(scorer) => scorer.score(entry, path),
        }
    }

    /// A score at which the other paths of `entry` need not be scored. `path` is one of them.
    #[inline]
    pub(crate) fn good_enough(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64 {
        match self {
            // With no values, every path scores the same.
            Self::Model(model) if !model.has_values() => 0,
            // An entry seldom has many paths, and scoring a few costs less than working out a bound.
            Self::Model(_) => u64::MAX,
            Self::Custom(scorer) => scorer.upper_bound(entry, path),
        }
    }

    /// Pays for scoring a path of `len` slots. A caller's own code may take any time, so the clock is watched more closely for that.
    #[inline]
    pub(crate) fn pay_for(&self, len: usize, meter: &mut Meter) -> Result<(), Stop> {
        match self {
            Self::Model(_) => meter.spend(1),
            Self::Custom(_) => meter.spend_watching(4 * len),
        }
    }
}
