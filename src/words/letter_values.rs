use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::alphabet::{Alphabet, LetterMap};
use super::folding::letters;
use super::{Folding, LengthTable, Play, Scoring};
use crate::compile::{Automaton, Interrupt, Stop};
use crate::engine::sequence::{Multiplier, ScoreModel};
use crate::grid::Pos;
use crate::trie::Symbol;

/// Points by letter, with multipliers on cells and a bonus for length, as in Ruzzle.
///
/// A word scores the sum of its letters, each times its cell's letter multiplier; that sum times the
/// word multipliers on its path; and then the bonus. A letter played by a wildcard is worth nothing, one that is
/// [swapped in](super::Solver::max_swaps) has its full value, and a tile `qu` is worth its two letters. A later setting
/// for a letter or a cell replaces an earlier one. A multiplier off the board is never met.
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
    /// As given.
    values: Vec<(String, u64)>,
    /// As folded for the first dictionary scored.
    folded: OnceLock<(Folding, LetterMap<u64>)>,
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
    pub fn letter_multiplier(mut self, cell: Pos, factor: u64) -> Self {
        self.multipliers.entry(cell).or_insert(Multiplier::NONE).letter = factor;
        self
    }

    /// A word counts `factor` times for each time that its path uses `cell`.
    pub fn word_multiplier(mut self, cell: Pos, factor: u64) -> Self {
        self.multipliers.entry(cell).or_insert(Multiplier::NONE).word = factor;
        self
    }

    /// Adds points by length, after the multipliers.
    pub fn length_bonus(self, bonus: LengthTable) -> Self {
        Self { bonus, ..self }
    }

    fn values_under(&self, folding: &Folding) -> Cow<'_, LetterMap<u64>> {
        let fold = || {
            let mut values = LetterMap::new();
            let folded = self.values.iter().map(|(letter, points)| (folding.fold(letter), *points));
            folded
                .filter(|(letter, _)| letters(letter).count() == 1)
                .for_each(|(letter, points)| *values.entry(&letter) = points);
            values
        };
        let (first, values) = self.folded.get_or_init(|| (folding.clone(), fold()));
        if first == folding { Cow::Borrowed(values) } else { Cow::Owned(fold()) }
    }

    fn score_letters(&self, play: &Play<'_>, counts: impl Fn(u32, Pos) -> bool) -> u64 {
        let values = self.values_under(play.word.folding());
        let value =
            |(cell, letter)| values.get(letter).unwrap_or(self.otherwise).saturating_mul(self.multiplier(cell).letter);
        let counted = (0..).zip(play.letters()).filter(|&(place, (cell, _))| counts(place, cell));
        let sum = counted.map(|(_, letter)| value(letter)).fold(0, u64::saturating_add);
        let multiplied = play.path.iter().map(|&cell| self.multiplier(cell).word).fold(sum, u64::saturating_mul);
        multiplied.saturating_add(self.bonus.score(play))
    }
}

impl Scoring for LetterValues {
    fn score(&self, play: &Play<'_>) -> u64 {
        self.score_letters(play, |place, cell| {
            !play.board[cell].is_wildcard() || play.swaps.binary_search(&place).is_ok()
        })
    }

    fn ceiling(&self, play: &Play<'_>) -> u64 {
        let is_blank = |tiles: &[super::Tile]| tiles.iter().all(|tile| tile.is_wildcard() || tile.is_hole());
        // A huge board must not be scanned for each word.
        if !play.may_swap && play.board.as_slice().len() <= 1024 && is_blank(play.board.as_slice()) {
            self.bonus.score(play)
        } else if self.multipliers.is_empty() {
            self.score_letters(play, |_, _| true)
        } else {
            u64::MAX
        }
    }

    fn letter_values(&self) -> Option<&LetterValues> {
        Some(self)
    }
}

/// The values as the engines take them.
impl LetterValues {
    /// The scoring for one grid, which is in the symbols of `alphabet`. `bonus` is [`Self::bonus_for`].
    pub(super) fn model<'a>(
        &self,
        alphabet: &Alphabet,
        automaton: &Automaton,
        bonus: &'a dyn Fn(usize) -> u64,
        interrupt: &mut impl Interrupt,
    ) -> Result<ScoreModel<'a>, Stop> {
        let values = self.values_under(alphabet.folding());
        let values = alphabet.letters().iter().map(|letter| values.get(letter).unwrap_or(self.otherwise)).collect();
        let multipliers: Vec<_> = self.multipliers.iter().map(|(&pos, &multiplier)| (pos, multiplier)).collect();
        ScoreModel::new(automaton, values, &multipliers, bonus, interrupt)
    }

    /// What `symbols` add to a word's sum when played from `cell`.
    pub(super) fn gain(&self, alphabet: &Alphabet, cell: Pos, symbols: &[Symbol]) -> u64 {
        let values = self.values_under(alphabet.folding());
        let letters = symbols.iter().filter_map(|symbol| alphabet.letters().get(symbol.index()));
        let sum = letters.map(|letter| values.get(letter).unwrap_or(self.otherwise)).fold(0, u64::saturating_add);
        sum.saturating_mul(self.multiplier(cell).letter)
    }

    pub(super) fn bonus_for(&self, length: usize) -> u64 {
        self.bonus.points(length)
    }

    fn multiplier(&self, cell: Pos) -> Multiplier {
        self.multipliers.get(&cell).copied().unwrap_or(Multiplier::NONE)
    }
}
