//! Scores hits from the length classes that they carry, with no look at the words.

use crate::search::{Hit, Hits, Tally};
use crate::trie::LONG_CLASS;
use crate::words::Scoring;

const CLASSES: usize = LONG_CLASS as usize + 1;

/// By class, what a hit adds to three counters packed in one word, so that it costs one addition.
#[derive(Clone, Debug)]
pub(super) struct ClassTable([u64; CLASSES]);

/// Hits summed at a time, so that no counter overflows into the next.
const RUN: usize = (1 << COUNT_BITS) - 1;
const COUNT_BITS: u32 = 12;
const WORD: u64 = 1;
/// A hit that the table cannot score.
const ODD: u64 = 1 << COUNT_BITS;
const POINT: u64 = 1 << (2 * COUNT_BITS);
const MAX_POINTS: u64 = u64::MAX >> (3 * COUNT_BITS);

impl ClassTable {
    /// `None` unless `scoring` goes by length alone.
    pub(super) fn new(scoring: &dyn Scoring, min_len: usize) -> Option<Self> {
        let addend = |class: usize| match scoring.score_by_length(class.max(1)) {
            _ if class == LONG_CLASS as usize => ODD,
            _ if class < min_len => 0,
            Some(points @ ..=MAX_POINTS) => points * POINT + WORD,
            _ => ODD,
        };
        scoring.score_by_length(1).map(|_| Self(std::array::from_fn(addend)))
    }

    /// `score_odd` is asked about very long words, and those worth very many points.
    #[inline]
    pub(super) fn tally(&self, hits: &Hits, score_odd: impl Fn(Hit) -> Option<u64>) -> Tally {
        let mut tally = Tally::default();
        for run in hits.runs(RUN) {
            let sum: u64 = run.clone().map(|hit| self.0[hit.class()]).sum();
            tally = Tally::new(tally.count() + (sum % ODD) as usize, tally.score().saturating_add(sum / POINT));
            if sum % POINT >= ODD {
                tally = tally.plus(run.filter(|hit| self.0[hit.class()] == ODD).filter_map(&score_odd));
            }
        }
        tally
    }
}
