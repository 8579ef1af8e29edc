//! The solver's results: words with their paths and scores.

use std::cmp::Reverse;
use std::fmt;

use crate::compile::Automaton;
use crate::engine::enumerate::EntryPath;
use crate::grid::{Path, Pos, SwappedCells};
use crate::sort::sort_by_key;
use crate::trie::EntryId;
use crate::words::{Dictionary, Word, WordId};

/// The owned data behind a [`FoundWord`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ScoredPath {
    pub(super) entry: EntryId,
    pub(super) score: u64,
    pub(super) path: Path,
    pub(super) swaps: SwappedCells,
}

#[cfg(test)]
const _: () = assert!(size_of::<ScoredPath>() <= 128, "a larger value is moved by a call to `memcpy`");

impl ScoredPath {
    /// Converts an engine's path into rows and columns.
    #[inline(always)]
    pub(super) fn new(automaton: &Automaton, EntryPath { entry, slots, swaps, score }: EntryPath<'_>) -> Self {
        Self { entry, score, path: automaton.path(slots), swaps: automaton.swapped_cells(slots, swaps) }
    }
}

/// Words found on a board, each once, with a path and a score.
///
/// ```
/// use gridseek::words::{Dictionary, Solver};
///
/// let solution = Solver::new(&Dictionary::from_words(["cat", "act"])?)
///     .solve(&"ca/xt".parse()?)?;
/// let lines: Vec<String> =
///     solution.words().map(|found| format!("{found} {}", found.path())).collect();
/// assert_eq!(lines, ["act (0, 1) (0, 0) (1, 1)", "cat (0, 0) (0, 1) (1, 1)"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solution {
    /// Sorted by word id.
    found: FoundWords,
    /// The indices of those words, the best first. Empty if they are given in their own order.
    ranking: Vec<usize>,
}

/// Words along paths, in which a word may come more than once: [all the paths](super::Solver::all_paths) on a board, in the
/// order of their words' folded text, or a [cover](super::Solver::cover), in the order of their first cells.
#[derive(Clone)]
pub struct FoundWords {
    dictionary: Dictionary,
    words: Vec<ScoredPath>,
}

/// A word of a [`Solution`] or of [`FoundWords`]. It prints as the list first spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundWord<'s> {
    word: Word<'s>,
    score: u64,
    path: &'s Path,
    swaps: &'s [Pos],
}

impl FoundWords {
    pub(super) fn new(dictionary: &Dictionary, words: Vec<ScoredPath>) -> Self {
        Self { dictionary: dictionary.clone(), words }
    }

    fn view<'s>(&'s self, scored: &'s ScoredPath) -> FoundWord<'s> {
        let ScoredPath { entry, score, path, swaps } = scored;
        FoundWord { word: self.dictionary.word_at(*entry), score: *score, path, swaps }
    }

    /// The words.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = FoundWord<'_>> + ExactSizeIterator + Clone {
        self.words.iter().map(|scored| self.view(scored))
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The word that scores most. Of several, the first.
    pub fn best(&self) -> Option<FoundWord<'_>> {
        self.words().min_by_key(|found| Reverse(found.score))
    }

    /// The words' total score, which stops at `u64::MAX`.
    pub fn score(&self) -> u64 {
        self.words.iter().map(|scored| scored.score).fold(0, u64::saturating_add)
    }
}

impl Solution {
    pub(super) fn new(dictionary: &Dictionary, words: Vec<ScoredPath>) -> Self {
        Self { found: FoundWords::new(dictionary, words), ranking: Vec::new() }
    }

    pub(super) fn best_first(dictionary: &Dictionary, words: Vec<ScoredPath>) -> Self {
        let mut ranking: Vec<usize> = (0..words.len()).collect();
        sort_by_key(&mut ranking, |&index| !words[index].score);
        Self { ranking, ..Self::new(dictionary, words) }
    }

    /// The words, in the order of their folded text. Under [`Solver::top`](super::Solver::top), the best come first.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = FoundWord<'_>> + ExactSizeIterator + Clone {
        let index_at = |rank: usize| self.ranking.get(rank).copied().unwrap_or(rank);
        (0..self.len()).map(move |rank| self.found.view(&self.found.words[index_at(rank)]))
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// The words' total score, which stops at `u64::MAX`.
    pub fn score(&self) -> u64 {
        self.found.score()
    }

    /// The word that scores most. Of several, the first.
    pub fn best(&self) -> Option<FoundWord<'_>> {
        self.found.best()
    }

    /// The word with the most letters. Of several, the first.
    pub fn longest(&self) -> Option<FoundWord<'_>> {
        self.words().min_by_key(|found| Reverse(found.word.length()))
    }

    /// The word that `text` folds to, if it was found.
    pub fn get(&self, text: &str) -> Option<FoundWord<'_>> {
        let entry = self.found.dictionary.get(text)?.id().0;
        let index = self.found.words.binary_search_by_key(&entry, |scored| scored.entry).ok()?;
        Some(self.found.view(&self.found.words[index]))
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.found == other.found
    }
}

impl Eq for Solution {}

impl PartialEq for FoundWords {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl Eq for FoundWords {}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.words()).finish()
    }
}

impl fmt::Debug for FoundWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.words()).finish()
    }
}

impl<'s> FoundWord<'s> {
    /// The dictionary's entry, with its length and all its spellings.
    pub fn word(self) -> Word<'s> {
        self.word
    }

    /// Its id in the dictionary.
    pub fn id(self) -> WordId {
        self.word.id()
    }

    /// The list's first spelling of it.
    pub fn text(self) -> &'s str {
        self.word.text()
    }

    /// Its points along [`path`](Self::path).
    pub fn score(self) -> u64 {
        self.score
    }

    /// Its cells, one for each tile.
    pub fn path(self) -> &'s Path {
        self.path
    }

    /// The cells that are [swapped](super::Solver::max_swaps), in the order of the path.
    pub fn swaps(self) -> &'s [Pos] {
        self.swaps
    }
}

impl fmt::Display for FoundWord<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word.fmt(f)
    }
}
