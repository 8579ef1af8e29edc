use std::collections::BTreeMap;

use super::alphabet::LetterMap;
use super::folding::letters;
use super::{Board, Folding, Word};
use crate::grid::Pos;

/// What a word is worth. [`LengthTable`] and [`LetterValues`] are built in.
///
/// A [`Solver`](super::Solver) tries every path of each word and keeps the best, unless the scoring
/// promises that the path does not matter. On a board of one letter, or of wildcards, there are too
/// many paths to try, so give it a [`Budget`](crate::Budget).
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

    /// Whether two paths of one word can score differently.
    fn depends_on_path(&self) -> bool {
        self.score_by_length(1).is_none()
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

            fn depends_on_path(&self) -> bool {
                (**self).depends_on_path()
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

/// Points by letter, with multipliers on cells and a bonus for length, as in Ruzzle.
///
/// A word scores the sum of its letters, each times its cell's letter multiplier; that sum times the
/// word multipliers on its path; and then the bonus. A letter played by a wildcard is worth nothing,
/// and a tile `qu` is worth its two letters. A later setting for a letter or a cell replaces an earlier
/// one. A multiplier off the board is never met.
///
/// ```
/// use gridseek::Pos;
/// use gridseek::words::{Dictionary, LetterValues, Solver};
///
/// let scoring = LetterValues::new(1).letters("bcmp", 3).word_multiplier(Pos::new(1, 2), 2);
/// let solver = Solver::new(&Dictionary::from_words(["cat"])?).scoring(scoring);
/// let solution = solver.solve(&"cat/xxt".parse()?)?;
/// let cat = solution.get("cat").expect("it is on the board");
/// assert_eq!((cat.score(), cat.path().end()), (10, Pos::new(1, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LetterValues {
    values: LetterMap<u64>,
    otherwise: u64,
    letter_multipliers: BTreeMap<Pos, u64>,
    word_multipliers: BTreeMap<Pos, u64>,
    bonus: LengthTable,
}

impl LetterValues {
    /// Every letter is worth `points`, until [`letters`](Self::letters) says otherwise.
    pub fn new(points: u64) -> Self {
        Self {
            values: LetterMap::new(),
            otherwise: points,
            letter_multipliers: BTreeMap::new(),
            word_multipliers: BTreeMap::new(),
            bonus: LengthTable::new([]),
        }
    }

    /// Each letter in `text` is worth `points`. They get the default [`Folding`], so give them as
    /// the dictionary folds them if it does more.
    pub fn letters(mut self, text: &str, points: u64) -> Self {
        letters(&Folding::new().fold(text)).for_each(|letter| *self.values.entry(letter) = points);
        self
    }

    /// The letters on `cell` count `factor` times.
    pub fn letter_multiplier(mut self, cell: Pos, factor: u64) -> Self {
        self.letter_multipliers.insert(cell, factor);
        self
    }

    /// A word counts `factor` times for each time that its path uses `cell`.
    pub fn word_multiplier(mut self, cell: Pos, factor: u64) -> Self {
        self.word_multipliers.insert(cell, factor);
        self
    }

    /// Adds points by length, after the multipliers.
    pub fn length_bonus(self, bonus: LengthTable) -> Self {
        Self { bonus, ..self }
    }
}

impl Scoring for LetterValues {
    fn score(&self, play: &Play<'_>) -> u64 {
        let factor = |multipliers: &BTreeMap<Pos, u64>, cell| multipliers.get(&cell).copied().unwrap_or(1);
        let lettered = play.letters().filter(|&(cell, _)| !play.board[cell].is_wildcard());
        let value = |(cell, letter)| {
            self.values.get(letter).unwrap_or(self.otherwise).saturating_mul(factor(&self.letter_multipliers, cell))
        };
        let sum = lettered.map(value).fold(0, u64::saturating_add);
        let multiplied =
            play.path.iter().map(|&cell| factor(&self.word_multipliers, cell)).fold(sum, u64::saturating_mul);
        multiplied.saturating_add(self.bonus.score(play))
    }
}
