//! Scores hits from the length classes that they carry, with no look at the words.

use crate::engine::enumerate::{Hit, Hits};
use crate::search::Tally;
use crate::trie::Link;
use crate::words::Scoring;

const LONG_CLASS: usize = Link::LONG_CLASS as usize;

/// Three counters in one word, so that adding a hit to them all is one addition. From the top: points, hits that
/// the table cannot score, and words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counters(u64);

impl Counters {
    const COUNT_BITS: u32 = 12;
    /// Hits that can be summed before one counter overflows into the next.
    const MOST_HITS: usize = (1 << Self::COUNT_BITS) - 1;
    const MOST_POINTS_EACH: u64 = u64::MAX >> (3 * Self::COUNT_BITS);
    const NOTHING: Self = Self(0);
    const ONE_UNSCORED: Self = Self(1 << Self::COUNT_BITS);

    fn one_word(points: u64) -> Self {
        Self(points << (2 * Self::COUNT_BITS) | 1)
    }

    fn words(self) -> usize {
        self.0 as usize & Self::MOST_HITS
    }

    fn unscored(self) -> usize {
        (self.0 >> Self::COUNT_BITS) as usize & Self::MOST_HITS
    }

    fn points(self) -> u64 {
        self.0 >> (2 * Self::COUNT_BITS)
    }
}

/// By class, what a hit adds.
#[derive(Clone, Debug)]
pub(super) struct ClassTable([Counters; LONG_CLASS + 1]);

impl ClassTable {
    /// `None` unless `scoring` goes by length alone.
    pub(super) fn new(scoring: &dyn Scoring, min_len: usize) -> Option<Self> {
        let addend = |class: usize| match scoring.score_by_length(class.max(1)) {
            _ if class == LONG_CLASS => Counters::ONE_UNSCORED,
            _ if class < min_len => Counters::NOTHING,
            Some(points @ ..=Counters::MOST_POINTS_EACH) => Counters::one_word(points),
            _ => Counters::ONE_UNSCORED,
        };
        scoring.score_by_length(1).map(|_| Self(std::array::from_fn(addend)))
    }

    /// The points for a word of `length` letters, if the table has them.
    #[inline]
    pub(super) fn points(&self, length: usize) -> Option<u64> {
        let addend = self.0[length.min(LONG_CLASS)];
        (addend != Counters::ONE_UNSCORED).then(|| addend.points())
    }

    /// `score_other` is asked about very long words, and those worth very many points.
    #[inline]
    pub(super) fn tally(&self, hits: &Hits, score_other: impl Fn(Hit) -> Option<u64>) -> Tally {
        let mut tally = Tally::default();
        for run in hits.runs(Counters::MOST_HITS) {
            let sum = Counters(run.clone().map(|hit| self.0[hit.class()].0).sum());
            tally = Tally::new(tally.count() + sum.words(), tally.score().saturating_add(sum.points()));
            if sum.unscored() > 0 {
                tally = tally
                    .plus(run.filter(|hit| self.0[hit.class()] == Counters::ONE_UNSCORED).filter_map(&score_other));
            }
        }
        tally
    }
}
