//! Checks a *swipe*, a path that a player has drawn, by looking up its [`Readings`] in the dictionary's trie.

use std::cmp::Reverse;

use super::readings::{Reading, Readings};
use super::solution::ScoredPath;
use super::{FoundWord, Solution, Solver};
use crate::grid::{Path, Pos};
use crate::search::PathError;
use crate::sort::sort_by_key;
use crate::trie::{EntryId, NodeId};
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
    /// [`Solver::can_continue`] tells whether any word begins with it.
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

/// The most letters that a custom scoring is given in one check, not counting the first way to split each word among the
/// tiles. It is a fraction of a second's work.
const MAX_LETTERS_SCORED: usize = 1 << 24;

impl Solver<'_> {
    /// The word that a player's `path` spells, with its score along that path.
    ///
    /// Nothing is compiled or searched, so the board's size costs nothing and no budget applies: call it on every move of
    /// a finger. Each wildcard or swap multiplies the readings, up to one for each prefix in the dictionary. As in
    /// [`Rules::check`](crate::Rules::check), whether the rules suit the board's shape is left to a search to say.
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
        let wrong_end = match self.rules.check_with_holes(board.shape(), path, |pos| board[pos].is_hole()) {
            Ok(()) => None,
            Err(error @ PathError::WrongEnd(_)) => Some(error),
            Err(error) => return Err(error.into()),
        };
        let readings = Readings::of(self, board, path);
        if readings.max_letters() < self.min_len.max(1) {
            return Err(SwipeError::TooShort);
        }
        let words = self.score_words(board, path, &readings)?;
        if words.is_empty() {
            return Err(self.why_not_a_word(&readings));
        }
        match wrong_end {
            Some(error) => Err(error.into()),
            None => Ok(Swipe(Solution::new(&self.dictionary, words))),
        }
    }

    /// Whether a longer word begins with the letters of `path`, be it a word already, too short for one, or empty. If not, a
    /// player may as well let go. Whether the board has the rest of that word is not asked, so it gives nothing away.
    ///
    /// ```
    /// use gridseek::Pos;
    /// use gridseek::words::{Dictionary, Solver};
    ///
    /// let (solver, board) =
    ///     (Solver::new(&Dictionary::from_words(["cats"])?), "ca/st".parse()?);
    /// assert!(solver.can_continue(&board, &[Pos::new(0, 0), Pos::new(0, 1)])?);
    /// assert!(!solver.can_continue(&board, &[Pos::new(0, 0), Pos::new(1, 0)])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the path breaks a rule, other than by where it ends.
    pub fn can_continue(&self, board: &Board, path: &[Pos]) -> Result<bool, PathError> {
        match self.rules.check_with_holes(board.shape(), path, |pos| board[pos].is_hole()) {
            Ok(()) | Err(PathError::WrongEnd(_)) => {}
            Err(error) => return Err(error),
        }
        let readings = Readings::of(self, board, path);
        let open_ended = readings.complete().filter(|reading| !reading.must_end);
        let mut stack: Vec<(NodeId, usize)> = open_ended.map(|reading| (reading.node, reading.length)).collect();
        // A depth-first search of the trie, for a word that is neither too short nor too long.
        let trie = self.trie_of_any_length();
        let mut has_word = false;
        while !has_word && let Some((node, length)) = stack.pop() {
            if length < self.max_len {
                trie.for_each_branch(node, |branch| {
                    has_word |= length + 1 >= self.min_len && trie.entry_at(branch.node).is_some();
                    stack.push((branch.node, length + 1));
                });
            }
        }
        Ok(has_word)
    }

    /// The words among `readings`, in the order of their ids. Each has its best score, and the fewest swaps that give it.
    fn score_words(&self, board: &Board, path: &[Pos], readings: &Readings) -> Result<Vec<ScoredPath>, SwipeError> {
        let mut candidates: Vec<(EntryId, &Reading)> = readings
            .complete()
            .filter(|reading| (self.min_len..=self.max_len).contains(&reading.length))
            .filter_map(|reading| Some((self.trie_of_any_length().entry_at(reading.node)?, reading)))
            .collect();
        sort_by_key(&mut candidates, |(entry, _)| u64::from(entry.0));

        // Under a built-in scoring, the first way to split a word among the tiles is the best.
        let is_first_split_best = self.length_scores.is_some() || self.scoring.letter_values().is_some();
        let mut letters_left = MAX_LETTERS_SCORED;
        let mut words: Vec<ScoredPath> = Vec::new();
        for (entry, reading) in candidates {
            let word = self.dictionary.word_at(entry);
            let mut splits = readings.splits(reading, path);
            loop {
                let swaps = &splits.swaps();
                let play =
                    Play { word, board, path, letter_cells: splits.letter_cells(), swaps, may_swap: self.swaps > 0 };
                let score = self.scoring.score(&play);
                keep_if_best(&mut words, &play, score);
                if is_first_split_best || !splits.has_next() || score >= self.scoring.ceiling(&play) {
                    break;
                }
                letters_left = letters_left.checked_sub(reading.length).ok_or(SwipeError::TooManyReadings)?;
                splits.advance();
            }
        }
        Ok(words)
    }

    /// The error for a path with no reading that is a word of an allowed length.
    fn why_not_a_word(&self, readings: &Readings) -> SwipeError {
        let trie = self.trie_of_any_length();
        let can_continue = |reading: &Reading| !reading.must_end && !trie.is_leaf(reading.node);
        let is_word = |reading: &Reading| trie.entry_at(reading.node).is_some();
        if readings.complete().any(|reading| reading.length < self.min_len) {
            SwipeError::TooShort
        } else if readings.complete().any(|reading| can_continue(reading) && reading.length < self.max_len) {
            SwipeError::Prefix
        } else if readings.complete().any(|reading| can_continue(reading) || is_word(reading)) {
            SwipeError::TooLong
        } else {
            SwipeError::NotAWord
        }
    }
}

/// Adds `play` to `words`, which keeps only the best play of each word. The plays of one word must come together.
fn keep_if_best(words: &mut Vec<ScoredPath>, play: &Play<'_>, score: u64) {
    let entry = play.word.id().0;
    if let Some(best) = words.last()
        && best.entry == entry
    {
        if (score, Reverse(play.swaps.len())) <= (best.score, Reverse(best.swaps.len())) {
            return;
        }
        words.pop();
    }
    let path = Path::from_search(play.path.iter().copied());
    words.push(ScoredPath { entry, score, path, swaps: play.swaps().collect() });
}
