use super::folding::letters;
use super::{Board, LetterValues, Word};
use crate::grid::Pos;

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

    /// The [`LetterValues`] that give the same points as this scoring, if any do. A wrapper round some forwards this.
    ///
    /// The solver can then bound the paths that it has not tried, and need not call [`score`](Self::score).
    fn letter_values(&self) -> Option<&LetterValues> {
        None
    }
}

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

/// A word along a path on a board: what a [`Scoring`] sees.
#[derive(Clone, Copy, Debug)]
pub struct Play<'a> {
    pub(super) word: Word<'a>,
    pub(super) board: &'a Board,
    pub(super) path: &'a [Pos],
    /// The cell of each letter.
    pub(super) letter_cells: &'a [Pos],
    /// The letters that are swapped in, by their places in the word.
    pub(super) swaps: &'a [u32],
    /// Whether the word's other paths may have swaps.
    pub(super) may_swap: bool,
}

impl<'a> Play<'a> {
    /// The word.
    pub fn word(&self) -> Word<'a> {
        self.word
    }

    /// The board.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The cells, one for each tile played.
    pub fn path(&self) -> &'a [Pos] {
        self.path
    }

    /// The cells that are [swapped](super::Solver::max_swaps), in the order of the path.
    pub fn swaps(&self) -> impl ExactSizeIterator<Item = Pos> + use<'a> {
        let letter_cells = self.letter_cells;
        self.swaps.iter().map(move |&place| letter_cells[place as usize])
    }

    /// Each folded letter of the word, after the cell that gives it. A tile `qu` gives two.
    pub fn letters(&self) -> impl Iterator<Item = (Pos, &'a str)> + use<'a> {
        self.letter_cells.iter().copied().zip(letters(self.word.folded()))
    }
}

/// Points by the number of letters.
///
/// ```
/// use gridseek::words::LengthTable;
///
/// let word_hunt = LengthTable::new([0, 0, 100, 400, 800, 1400, 1800, 2200]);
/// assert_eq!((word_hunt.points(4), word_hunt.points(20)), (400, 2200));
/// assert_eq!(LengthTable::boggle().points(7), 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LengthTable(Box<[u64]>);

impl LengthTable {
    /// The points for 1, 2, 3… letters. Longer words get the last.
    pub fn new(points: impl IntoIterator<Item = u64>) -> Self {
        Self(points.into_iter().collect())
    }

    /// 1 point for 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 or more.
    pub fn boggle() -> Self {
        Self::new([0, 0, 1, 1, 2, 3, 5, 11])
    }

    /// As [`boggle`](Self::boggle), with nothing for 3 letters. That game also has a
    /// [`min_len`](super::Solver::min_len) of 4.
    pub fn big_boggle() -> Self {
        Self::new([0, 0, 0, 1, 2, 3, 5, 11])
    }

    /// The points for a word of `length` letters.
    pub fn points(&self, length: usize) -> u64 {
        self.0[..length.min(self.0.len())].last().copied().unwrap_or(0)
    }
}

impl Scoring for LengthTable {
    fn score(&self, play: &Play<'_>) -> u64 {
        self.points(play.letter_cells.len())
    }

    fn score_by_length(&self, length: usize) -> Option<u64> {
        Some(self.points(length))
    }
}
