//! Totals the score of a board under scoring by length, with one table look-up and one addition for each word.
//!
//! The engine reports each word that it finds as a [`Hit`], which carries the word's *length class*: its length, capped at
//! [`LONG_CLASS`]. So most words are scored without reading the dictionary.

use crate::engine::enumerate::{Hit, Hits};
use crate::search::Tally;
use crate::trie::Link;
use crate::words::Scoring;

/// The class of all words of this length or more.
const LONG_CLASS: usize = Link::LONG_CLASS as usize;

/// Three counters packed into one integer, so that one addition updates them all.
///
/// | Bits | Counter |
/// |---|---|
/// | 0 to 11 | Words that the table scored |
/// | 12 to 23 | Words that it could not: those in [`LONG_CLASS`], and those worth more than [`Self::MAX_POINTS_PER_WORD`] |
/// | 24 to 63 | Points |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counters(u64);

impl Counters {
    const COUNT_BITS: u32 = 12;
    const COUNT_MASK: usize = (1 << Self::COUNT_BITS) - 1;
    /// How many hits can be summed with no counter overflowing into the next.
    const MAX_HITS: usize = Self::COUNT_MASK;
    /// Low enough that the points for [`Self::MAX_HITS`] words fit in their 40 bits.
    const MAX_POINTS_PER_WORD: u64 = u64::MAX >> (3 * Self::COUNT_BITS);
    const ZERO: Self = Self(0);
    const ONE_UNSCORED: Self = Self(1 << Self::COUNT_BITS);

    fn one_word(points: u64) -> Self {
        Self(points << (2 * Self::COUNT_BITS) | 1)
    }

    fn words(self) -> usize {
        self.0 as usize & Self::COUNT_MASK
    }

    fn unscored(self) -> usize {
        (self.0 >> Self::COUNT_BITS) as usize & Self::COUNT_MASK
    }

    fn points(self) -> u64 {
        self.0 >> (2 * Self::COUNT_BITS)
    }
}

/// By length class, what one word adds to the counters.
#[derive(Clone, Debug)]
pub(super) struct LengthScores([Counters; LONG_CLASS + 1]);

impl LengthScores {
    /// `None` unless `scoring` goes by length alone.
    pub(super) fn new(scoring: &dyn Scoring, min_len: usize) -> Option<Self> {
        scoring.score_by_length(1)?;
        // No word is empty, so the scoring is never asked about a length of 0.
        let counters_for = |class: usize| match scoring.score_by_length(class.max(1)) {
            _ if class == LONG_CLASS => Counters::ONE_UNSCORED,
            _ if class < min_len => Counters::ZERO,
            Some(points @ ..=Counters::MAX_POINTS_PER_WORD) => Counters::one_word(points),
            _ => Counters::ONE_UNSCORED,
        };
        Some(Self(std::array::from_fn(counters_for)))
    }

    /// The points for a word of `length` letters, if the table has them.
    #[inline]
    pub(super) fn points(&self, length: usize) -> Option<u64> {
        let counters = self.0[length.min(LONG_CLASS)];
        (counters != Counters::ONE_UNSCORED).then(|| counters.points())
    }

    /// Counts and scores `hits`. Those that the table cannot score go to `score_slowly`, which returns `None` to leave
    /// one out.
    #[inline]
    pub(super) fn tally(&self, hits: &Hits, score_slowly: impl Fn(Hit) -> Option<u64>) -> Tally {
        let mut tally = Tally::default();
        for batch in hits.runs(Counters::MAX_HITS) {
            let sum = Counters(batch.clone().map(|hit| self.0[hit.class()].0).sum());
            tally = Tally::new(tally.count() + sum.words(), tally.score().saturating_add(sum.points()));
            if sum.unscored() > 0 {
                let unscored = batch.filter(|hit| self.0[hit.class()] == Counters::ONE_UNSCORED);
                tally = tally.plus(unscored.filter_map(&score_slowly));
            }
        }
        tally
    }
}
