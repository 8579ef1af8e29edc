//! Scoring by letter values and cell multipliers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::length_table::LengthTable;
use super::play::Play;
use crate::compile::{Automaton, Interrupt, Stop};
use crate::engine::sequence::{Multiplier, ScoreModel};
use crate::grid::Pos;
use crate::trie::Symbol;
use crate::words::Folding;
use crate::words::alphabet::Alphabet;
use crate::words::letter_map::LetterMap;
use crate::words::segmentation::letters;

/// Points by letter, with multipliers on cells and a bonus for length, as in Ruzzle.
///
/// A word scores the sum of its letters, each times its cell's letter multiplier; that sum times the word multipliers on
/// its path; and then the bonus. A letter played by a wildcard is worth nothing, one that is
/// [swapped in](crate::words::Solver::max_swaps) has its full value, and a tile `qu` is worth its two letters. A later
/// setting for a letter or a cell replaces an earlier one. A multiplier off the board is never met.
///
/// The solver can bound these scores, so it finds best paths even on a board of one letter, or of wildcards.
///
/// ```
/// use gridseek::Pos;
/// use gridseek::words::{Dictionary, LetterValues, Solver};
///
/// let scoring =
///     LetterValues::new(1).letters("bcmp", 3).word_multiplier(Pos::new(1, 2), 2);
/// let solver = Solver::new(&Dictionary::from_words(["cat"])?).scoring(scoring);
/// let solution = solver.solve(&"cat/xxt".parse()?)?;
/// let cat = solution.get("cat").expect("it is on the board");
/// assert_eq!((cat.score(), cat.path().end()), (10, Pos::new(1, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LetterValues {
    /// Letters and their points, as the caller gave them.
    values: Vec<(String, u64)>,
    /// A cache of `values` with their letters folded, for the first folding that is used.
    folded: OnceLock<(Folding, LetterMap)>,
    /// The points for a letter that is not in `values`.
    otherwise: u64,
    multipliers: BTreeMap<Pos, Multiplier>,
    bonus: LengthTable,
}

impl LetterValues {
    /// Every letter is worth `points`, until [`letters`](Self::letters) says otherwise.
    pub fn new(points: u64) -> Self {
        Self {
            values: Vec::new(),
            folded: OnceLock::new(),
            otherwise: points,
            multipliers: BTreeMap::new(),
            bonus: LengthTable::new([]),
        }
    }

    /// Each letter in `text` is worth `points`, folded as the dictionary folds it. One that folds to
    /// several, as `ß` does, is worth what those are.
    pub fn letters(mut self, text: &str, points: u64) -> Self {
        self.values.extend(letters(text).map(|letter| (letter.to_owned(), points)));
        Self { folded: OnceLock::new(), ..self }
    }

    /// The letters on `cell` count `factor` times.
    pub fn letter_multiplier(mut self, cell: impl Into<Pos>, factor: u64) -> Self {
        self.multipliers.entry(cell.into()).or_insert(Multiplier::NONE).letter = factor;
        self
    }

    /// A word counts `factor` times for each time that its path uses `cell`.
    pub fn word_multiplier(mut self, cell: impl Into<Pos>, factor: u64) -> Self {
        self.multipliers.entry(cell.into()).or_insert(Multiplier::NONE).word = factor;
        self
    }

    /// Adds points by length, after the multipliers.
    pub fn length_bonus(self, bonus: LengthTable) -> Self {
        Self { bonus, ..self }
    }

    /// See [`Scoring::score`](super::Scoring::score).
    pub(super) fn score_of(&self, play: &Play<'_>) -> u64 {
        self.score_with(play, Wildcards::WorthNothing)
    }

    /// See [`Scoring::ceiling`](super::Scoring::ceiling).
    pub(super) fn upper_bound(&self, play: &Play<'_>) -> u64 {
        // This is called for each word, so a huge board must not be scanned.
        const MAX_SCANNED_TILES: usize = 1024;
        let tiles = play.board.as_slice();
        let no_letter_can_score = !play.may_swap
            && tiles.len() <= MAX_SCANNED_TILES
            && tiles.iter().all(|tile| tile.is_wildcard() || tile.is_hole());
        if no_letter_can_score {
            self.bonus_for(play.letter_cells.len())
        } else if self.multipliers.is_empty() {
            self.score_with(play, Wildcards::WorthTheirLetter)
        } else {
            u64::MAX
        }
    }

    fn score_with(&self, play: &Play<'_>, wildcards: Wildcards) -> u64 {
        let values = self.folded_values(play.word.folding());
        let mut score = 0_u64;
        for (index, (cell, letter)) in (0..).zip(play.letters()) {
            let is_worthless = wildcards == Wildcards::WorthNothing
                && play.board[cell].is_wildcard()
                && play.swaps.binary_search(&index).is_err();
            if !is_worthless {
                let value = values.get(letter).unwrap_or(self.otherwise);
                score = score.saturating_add(value.saturating_mul(self.multiplier(cell).letter));
            }
        }
        for &cell in play.path {
            score = score.saturating_mul(self.multiplier(cell).word);
        }
        score.saturating_add(self.bonus_for(play.letter_cells.len()))
    }

    /// This scoring in the form that the engines take, for one board in the symbols of `alphabet`. `bonus` must call
    /// [`Self::bonus_for`]. It is a parameter because the model borrows it.
    pub(in crate::words) fn model<'a>(
        &self,
        alphabet: &Alphabet,
        automaton: &Automaton,
        bonus: &'a dyn Fn(usize) -> u64,
        interrupt: &mut impl Interrupt,
    ) -> Result<ScoreModel<'a>, Stop> {
        let values = self.folded_values(alphabet.folding());
        let by_symbol = alphabet.letters().iter().map(|letter| values.get(letter).unwrap_or(self.otherwise)).collect();
        let multipliers: Vec<_> = self.multipliers.iter().map(|(&pos, &multiplier)| (pos, multiplier)).collect();
        ScoreModel::new(automaton, by_symbol, &multipliers, bonus, interrupt)
    }

    /// The points for `symbols` when played from `cell`, with its letter multiplier but before any word multiplier.
    pub(in crate::words) fn letter_points(&self, alphabet: &Alphabet, cell: Pos, symbols: &[Symbol]) -> u64 {
        let values = self.folded_values(alphabet.folding());
        let letters = symbols.iter().filter_map(|symbol| alphabet.letters().get(symbol.index()));
        let sum = letters.map(|letter| values.get(letter).unwrap_or(self.otherwise)).fold(0, u64::saturating_add);
        sum.saturating_mul(self.multiplier(cell).letter)
    }

    pub(in crate::words) fn bonus_for(&self, length: usize) -> u64 {
        self.bonus.points(length)
    }

    fn multiplier(&self, cell: Pos) -> Multiplier {
        self.multipliers.get(&cell).copied().unwrap_or(Multiplier::NONE)
    }

    /// The points by folded letter. Only the first folding is cached, since a scoring seldom meets a second.
    fn folded_values(&self, folding: &Folding) -> Cow<'_, LetterMap> {
        let (cached_folding, values) = self.folded.get_or_init(|| (folding.clone(), self.fold_values(folding)));
        if cached_folding == folding { Cow::Borrowed(values) } else { Cow::Owned(self.fold_values(folding)) }
    }

    fn fold_values(&self, folding: &Folding) -> LetterMap {
        let mut values = LetterMap::default();
        for (letter, points) in &self.values {
            let folded = folding.fold(letter);
            if letters(&folded).count() == 1 {
                *values.entry(&folded) = *points;
            }
        }
        values
    }
}

/// How to score a letter that a wildcard plays with no swap.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wildcards {
    WorthNothing,
    /// For an upper bound: another path may have a real tile for that letter.
    WorthTheirLetter,
}
