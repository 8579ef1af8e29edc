use std::cmp::Reverse;

use super::readings::{Reading, Readings};
use super::solution::Scored;
use super::{FoundWord, Solution, Solver};
use crate::grid::{Path, Pos};
use crate::search::PathError;
use crate::words::{Board, Play};

/// A swipe that spells a word. [`Solver::check`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swipe(Solution);

impl Swipe {
    /// The word, scored along the swipe. Of the readings with the fewest swaps, it is the first that scores most.
    pub fn word(&self) -> FoundWord<'_> {
        self.readings().min_by_key(|word| (word.swaps().len(), Reverse(word.score()))).expect("a swipe spells a word")
    }

    /// Every word that it spells: more than one only through a wildcard, an either-or tile or a swap.
    pub fn readings(&self) -> impl ExactSizeIterator<Item = FoundWord<'_>> + Clone {
        self.0.words()
    }
}

/// Why a swipe is not a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SwipeError {
    /// The path breaks a rule: it is off the board, in a hole, not adjacent, reused and so on.
    #[error(transparent)]
    Path(#[from] PathError),
    /// It has fewer letters than [`Solver::min_len`]: however it is read, or when read as a word or the start of one.
    #[error("it is too short")]
    TooShort,
    /// It is not a word, but some listed word begins with it.
    #[error("it is only the start of a word")]
    Prefix,
    /// It is not a word, and none begins with it.
    #[error("it is not a word")]
    NotAWord,
    /// It is a word, but its either-or tiles can share out the letters in millions of ways, and a
    /// [`Scoring`](crate::words::Scoring) of your own with no tight ceiling would have to see them all.
    #[error("it is a word, but can be read in too many ways to score")]
    TooManyReadings,
    /// It has more letters than [`Solver::max_len`] when read as a word, or as many when read as the start of one.
    #[error("it is too long")]
    TooLong,
}

/// Letters that a caller's scoring may be shown in readings after each word's first: a fraction of a second's work.
const MOST_LETTERS_SCORED: usize = 1 << 24;

impl Solver<'_> {
    /// The word that a player's `path` spells, with its score along that path.
    ///
    /// Nothing is compiled or searched, so the board's size costs nothing and no budget applies: call
    /// it on every move of a finger. Each wildcard or swap multiplies the readings, up to one for each
    /// prefix in the dictionary. As in [`Rules::check`](crate::Rules::check), whether the rules suit the board's shape is left
    /// to a search to say.
    ///
    /// ```
    /// use gridseek::Pos;
    /// use gridseek::words::{Dictionary, Solver, SwipeError};
    ///
    /// let (solver, board) =
    ///     (Solver::new(&Dictionary::from_words(["cats"])?), "ca/st".parse()?);
    /// let path = [Pos::new(0, 0), Pos::new(0, 1), Pos::new(1, 1), Pos::new(1, 0)];
    /// assert_eq!(solver.check(&board, &path[..3]), Err(SwipeError::Prefix));
    /// assert_eq!(solver.check(&board, &path)?.word().score(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// With the first reason that applies, in the order of [`SwipeError`]'s variants. Only
    /// [`PathError::WrongEnd`] comes last, since a swipe may go on from there.
    pub fn check(&self, board: &Board, path: &[Pos]) -> Result<Swipe, SwipeError> {
        let verdict = match self.rules.check_with_holes(board.shape(), path, |pos| board[pos].is_hole()) {
            Err(error) if !matches!(error, PathError::WrongEnd(_)) => return Err(error.into()),
            verdict => verdict,
        };
        let (trie, readings) = (self.dictionary.trie(), Readings::of(self, board, path));
        if readings.most_letters() < self.min_len.max(1) {
            return Err(SwipeError::TooShort);
        }
        let is_first_best = self.class_table.is_some() || self.scoring.letter_values().is_some();
        let (mut words, mut letters_left) = (Vec::new(), MOST_LETTERS_SCORED);
        for ending in readings.endings().filter(|ending| (self.min_len..=self.max_len).contains(&ending.length)) {
            let Some(entry) = trie.entry_at(ending.node) else { continue };
            let (word, mut shares) = (self.dictionary.word_at(entry), readings.shares(ending, path));
            let mut best: Option<Scored> = None;
            loop {
                let (letter_cells, swaps) = (shares.letter_cells(), &shares.swaps());
                let play = Play { word, board, path, letter_cells, swaps, may_swap: self.swaps > 0 };
                let score = self.scoring.score(&play);
                if best.as_ref().is_none_or(|best| score > best.score) {
                    let path = Path::from_search(path.iter().copied());
                    best = Some(Scored { entry, score, path, swaps: play.swaps().collect() });
                }
                if is_first_best || !shares.has_next() || score >= self.scoring.ceiling(&play) {
                    break;
                }
                letters_left = letters_left.checked_sub(ending.length).ok_or(SwipeError::TooManyReadings)?;
                shares.advance();
            }
            words.extend(best);
        }
        if words.is_empty() {
            let goes_on = |ending: &Reading| !ending.is_closed && !trie.is_leaf(ending.node);
            let is_word = |ending: &Reading| trie.entry_at(ending.node).is_some();
            return Err(if readings.endings().any(|ending| ending.length < self.min_len) {
                SwipeError::TooShort
            } else if readings.endings().any(|ending| goes_on(&ending) && ending.length < self.max_len) {
                SwipeError::Prefix
            } else if readings.endings().any(|ending| goes_on(&ending) || is_word(&ending)) {
                SwipeError::TooLong
            } else {
                SwipeError::NotAWord
            });
        }
        words.sort_by_key(|scored| (scored.entry, Reverse(scored.score), scored.swaps.len()));
        words.dedup_by_key(|scored| scored.entry);
        verdict.map(|()| Swipe(Solution::new(&self.dictionary, words))).map_err(SwipeError::Path)
    }
}
