//! The [`Scoring`] trait, and its implementations for the two built-in scorings.

mod length_table;
mod letter_values;
mod play;

pub use length_table::LengthTable;
pub use letter_values::LetterValues;
pub use play::Play;

/// What a word is worth. [`LengthTable`] and [`LetterValues`] are built in.
///
/// Unless yours goes by length alone, a [`Solver`](super::Solver) scores the paths of each word until one
/// reaches the [`ceiling`](Self::ceiling), and keeps the best. A board of one letter, or of many
/// wildcards, can have too many to try, so give strangers' boards a [`Budget`](crate::Budget).
///
/// ```
/// use gridseek::words::{Dictionary, Play, Scoring, Solver};
///
/// /// A point for each row down that the word ends.
/// struct EndingLow;
///
/// impl Scoring for EndingLow {
///     fn score(&self, play: &Play<'_>) -> u64 {
///         play.path().last().map_or(0, |end| 1 + end.row as u64)
///     }
/// }
///
/// let solver = Solver::new(&Dictionary::from_words(["cat"])?).scoring(EndingLow);
/// assert_eq!(solver.solve(&"cat/xxt".parse()?)?.score(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Scoring {
    /// The points for a word along one path.
    fn score(&self, play: &Play<'_>) -> u64;

    /// The points for any word of `length` letters, if nothing else matters. Answer for every length
    /// or for none. This is the quickest kind of scoring.
    fn score_by_length(&self, length: usize) -> Option<u64> {
        let _ = length;
        None
    }

    /// A score that no path of this word on this board can beat. The search for the word's best path
    /// ends at one that reaches it. If the path does not matter, return [`score`](Self::score).
    fn ceiling(&self, play: &Play<'_>) -> u64 {
        let _ = play;
        u64::MAX
    }

    /// The [`LetterValues`] that give the same points as this scoring, if any do. A wrapper should forward this.
    ///
    /// The solver can then bound the paths that it has not tried, and need not call [`score`](Self::score).
    fn letter_values(&self) -> Option<&LetterValues> {
        None
    }
}

/// Implements [`Scoring`] for pointers to a scoring.
macro_rules! forward_scoring {
    ($($pointer:ty),*) => {$(
        impl<S: Scoring + ?Sized> Scoring for $pointer {
            fn score(&self, play: &Play<'_>) -> u64 {
                (**self).score(play)
            }

            fn score_by_length(&self, length: usize) -> Option<u64> {
                (**self).score_by_length(length)
            }

            fn ceiling(&self, play: &Play<'_>) -> u64 {
                (**self).ceiling(play)
            }

            fn letter_values(&self) -> Option<&LetterValues> {
                (**self).letter_values()
            }
        }
    )*};
}

forward_scoring!(&S, Box<S>, std::sync::Arc<S>);

impl Scoring for LengthTable {
    fn score(&self, play: &Play<'_>) -> u64 {
        self.points(play.letter_cells.len())
    }

    fn score_by_length(&self, length: usize) -> Option<u64> {
        Some(self.points(length))
    }
}

impl Scoring for LetterValues {
    fn score(&self, play: &Play<'_>) -> u64 {
        self.score_of(play)
    }

    fn ceiling(&self, play: &Play<'_>) -> u64 {
        self.upper_bound(play)
    }

    fn letter_values(&self) -> Option<&LetterValues> {
        Some(self)
    }
}
