//! Scoring by a table with a value for each word of the solver's dictionary.

use std::sync::Arc;

use crate::engine::enumerate::{Hits, TrieQuery};
use crate::search::Tally;
use crate::trie::EntryId;
use crate::words::{Play, Scoring};

/// By word.
#[derive(Clone)]
pub(super) struct WordValues(Arc<[u64]>);

impl WordValues {
    pub(super) fn new(values: Vec<u64>) -> Self {
        Self(values.into())
    }

    #[inline]
    pub(super) fn of(&self, entry: EntryId) -> u64 {
        self.0[entry.index()]
    }

    /// Counts and scores those of `hits` that are long enough.
    pub(super) fn tally(&self, hits: &Hits, query: TrieQuery<'_>) -> Tally {
        let mut count = 0;
        let mut score = 0_u64;
        for hit in hits.iter() {
            // Branch-free, since short words come at random.
            let is_long_enough = hit.len(query.trie) >= query.shortest;
            count += usize::from(is_long_enough);
            score = score.saturating_add(self.of(hit.entry(query.trie)) * u64::from(is_long_enough));
        }
        Tally::new(count, score)
    }
}

impl Scoring for WordValues {
    fn score(&self, play: &Play<'_>) -> u64 {
        self.of(play.word.id().0)
    }

    fn ceiling(&self, play: &Play<'_>) -> u64 {
        self.score(play)
    }
}
