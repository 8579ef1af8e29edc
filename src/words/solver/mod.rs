//! The [`Solver`]: its settings, and its two main questions, `solve` and `tally`. The other questions have a file each.
//!
//! The searching is done by [`crate::engine::enumerate`], which follows paths on the board and in the dictionary's trie
//! at the same time. This module translates a board into symbols for it, and its results back into words. A trie *entry*
//! is a word.

mod best_paths;
mod covers;
mod hints;
mod length_scores;
mod path_scorer;
mod readings;
mod solution;
mod swipe;
mod word_values;

use std::fmt;
use std::sync::Arc;

pub use hints::Hint;
use length_scores::LengthScores;
use solution::ScoredPath;
pub use solution::{FoundWord, FoundWords, Solution};
pub use swipe::{Swipe, SwipeError};
use word_values::WordValues;

use super::alphabet::check_slot_count;
use super::{Board, Dictionary, LengthTable, Scoring, Tile, Word};
use crate::engine::Meter;
use crate::engine::enumerate::{TrieBounds, TrieQuery};
use crate::engine::sequence::SwapLimit;
use crate::search::{Budget, CachedAutomaton, InputError, Rules, Scratch, SearchError, SymbolBuffers, Tally};
use crate::trie::PackedTrie;

/// Finds the words of a [`Dictionary`] on any [`Board`].
///
/// By default it plays Boggle: eight neighbours, no cell twice, three letters or more, and Boggle's
/// points. It is cheap to clone, and threads can share one.
///
/// ```
/// use gridseek::words::{Dictionary, Solver};
///
/// let dictionary = Dictionary::from_words(["quit", "quite", "tie", "queue"])?;
/// let solution = Solver::new(&dictionary).solve(&"qu i/t e".parse()?)?;
/// assert_eq!((solution.len(), solution.score()), (3, 4));
/// assert_eq!(solution.longest().map(|found| found.text()), Some("quite"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver<'r> {
    pub(super) dictionary: Dictionary,
    pub(super) rules: Rules<'r>,
    /// The key under which a [`Scratch`] caches the compiled rules. It is replaced whenever they are.
    rules_identity: Arc<()>,
    pub(super) min_len: usize,
    pub(super) max_len: usize,
    /// The dictionary's trie with just the words of [`Self::only`], if that is set.
    chosen_trie: Option<Arc<PackedTrie>>,
    /// The same without the words longer than `max_len`, if that is set.
    short_trie: Option<Arc<PackedTrie>>,
    /// The most swaps in one word.
    pub(super) swaps: usize,
    top: Option<usize>,
    pub(super) scoring: Arc<dyn Scoring + Send + Sync + 'r>,
    /// Present if `scoring` goes by length alone.
    length_scores: Option<LengthScores>,
    /// Present if `scoring` goes by the word alone.
    word_values: Option<WordValues>,
    /// A cache of upper bounds on scores, for `top`. It is replaced when the trie changes.
    trie_bounds: Arc<TrieBounds>,
    budget: Budget,
}

impl<'r> Solver<'r> {
    /// A Boggle solver for `dictionary`, which it shares.
    pub fn new(dictionary: &Dictionary) -> Self {
        let solver = Self {
            dictionary: dictionary.clone(),
            rules: Rules::default(),
            rules_identity: Arc::default(),
            min_len: 3,
            max_len: usize::MAX,
            chosen_trie: None,
            short_trie: None,
            swaps: 0,
            top: None,
            trie_bounds: dictionary.trie_bounds(),
            word_values: None,
            scoring: Arc::new(LengthTable::boggle()),
            length_scores: None,
            budget: Budget::new(),
        };
        solver.with_updated_length_scores()
    }

    /// Sets which paths count.
    pub fn rules(self, rules: impl Into<Rules<'r>>) -> Self {
        Self { rules: rules.into(), rules_identity: Arc::default(), ..self }
    }

    /// Sets the fewest letters in a word.
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len, ..self }.with_updated_length_scores()
    }

    /// Sets the most letters in a word. It makes a shorter copy of the dictionary's index, in a few milliseconds for a
    /// large list, which clones of this solver share.
    pub fn max_len(self, max_len: usize) -> Self {
        let trie = self.trie_of_any_length();
        let short_trie = (max_len < usize::MAX).then(|| trie.filtered(&mut |entry| trie.entry_len(entry) <= max_len));
        Self { max_len, short_trie: short_trie.map(Arc::new), trie_bounds: Arc::default(), ..self }
    }

    /// Plays only the words for which `is_wanted` is true, such as the common ones. Calls add up.
    ///
    /// The words keep their ids, so one dictionary serves a solver for the common words and another for them all. It makes a
    /// smaller copy of the dictionary's index, in a few milliseconds for a large list, which clones of this solver share.
    ///
    /// ```
    /// use gridseek::words::{Dictionary, Solver};
    ///
    /// let dictionary = Dictionary::builder()
    ///     .value_column(1, |count| count.parse().ok())
    ///     .parse("cat,5210\nact,2400\ntac,3")?;
    /// let all = Solver::new(&dictionary);
    /// let common = all.clone().only(|word| word.value() >= Some(100));
    /// let board = "ca/xt".parse()?;
    /// assert_eq!((common.solve(&board)?.len(), all.solve(&board)?.len()), (2, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn only(self, mut is_wanted: impl FnMut(Word<'_>) -> bool) -> Self {
        let chosen = self.trie_of_any_length().filtered(&mut |entry| is_wanted(self.dictionary.word_at(entry)));
        let max_len = self.max_len;
        Self { chosen_trie: Some(Arc::new(chosen)), ..self }.max_len(max_len)
    }

    /// Lets up to `most` cells of each word stand for any one letter, whatever their tiles, as in SpellCast. A hole cannot
    /// be swapped. The letter played is the one scored, so a swap may be spent on a wildcard for its points. Among paths of
    /// equal score the fewest swaps win. In a cover, each word has its own swaps.
    ///
    /// ```
    /// use gridseek::Pos;
    /// use gridseek::words::{Dictionary, LetterValues, Solver};
    ///
    /// let solver = Solver::new(&Dictionary::from_words(["cat", "cut", "zap"])?)
    ///     .scoring(LetterValues::new(1).letters("uz", 4))
    ///     .max_swaps(1)
    ///     .top(1);
    /// let solution = solver.solve(&"cat/".parse()?)?;
    /// let best = solution.best().expect("there is a word");
    /// assert_eq!((best.text(), best.swaps()), ("cut", &[Pos::new(0, 1)][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Each swap multiplies the words on a board severalfold, so ask only for the [`top`](Self::top) if that will do.
    /// With ten swaps or more, or with many wildcards, set a [`Budget`].
    pub fn max_swaps(self, most: usize) -> Self {
        Self { swaps: most, ..self }
    }

    /// Makes [`solve`](Self::solve) and [`tally`](Self::tally) keep only the `count` words that score most, the best first. Of
    /// equals, the first by their folded text come first.
    ///
    /// With swaps, words that cannot score enough are not searched for. Under the built-in scorings, the first such call
    /// takes some milliseconds to bound the whole list, and 8 bytes are kept for each prefix. Those bounds serve any
    /// multipliers, so each board may have its own. Under your own scoring, each word's [`ceiling`](Scoring::ceiling) is the bound.
    pub fn top(self, count: usize) -> Self {
        Self { top: Some(count), ..self }
    }

    /// Sets what words are worth.
    pub fn scoring(self, scoring: impl Scoring + Send + Sync + 'r) -> Self {
        Self { scoring: Arc::new(scoring), word_values: None, ..self }.with_updated_length_scores()
    }

    /// Scores each word by `value`, whatever its path, in place of any other scoring. It is asked once about each word of the
    /// dictionary, and a [`tally`](Self::tally) is then nearly as quick as by length.
    ///
    /// ```
    /// use std::collections::HashMap;
    ///
    /// use gridseek::words::{Dictionary, Solver};
    ///
    /// let points = HashMap::from([("cat", 1), ("tac", 20)]);
    /// let solver = Solver::new(&Dictionary::from_words(["cat", "act", "tac"])?)
    ///     .word_values(|word| points.get(word.folded()).copied().unwrap_or(0));
    /// assert_eq!(solver.solve(&"ca/xt".parse()?)?.score(), 21);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// [`Word::value`] gives those from a column of the list.
    pub fn word_values(self, value: impl FnMut(Word<'_>) -> u64) -> Self {
        let values = WordValues::new(self.dictionary.words().map(value).collect());
        Self { word_values: Some(values.clone()), ..self.scoring(values) }
    }

    /// Whether `word` is one that it finds.
    #[cfg(feature = "generate")]
    pub(super) fn can_play(&self, word: Word<'_>) -> bool {
        let is_in = |trie: &Arc<PackedTrie>| trie.find(trie.symbols(word.id().0).map(Some)).is_some();
        (self.min_len..=self.max_len).contains(&word.length()) && self.chosen_trie.as_ref().is_none_or(is_in)
    }

    /// `None` if the score of `word` may depend on its path.
    #[cfg(feature = "generate")]
    pub(super) fn score_on_any_path(&self, word: Word<'_>) -> Option<u64> {
        let by_word = self.word_values.as_ref().map(|values| values.of(word.id().0));
        by_word.or_else(|| self.scoring.score_by_length(word.length()))
    }

    /// The setting, if any, that keeps a board's score from being a sum over its words with no cell used twice.
    #[cfg(feature = "prove")]
    pub(super) fn unprovable_setting(&self) -> Option<crate::Unprovable> {
        use crate::{Reuse, Unprovable};
        let settings = [
            (self.swaps > 0, Unprovable::Swaps),
            (self.top.is_some(), Unprovable::Top),
            (self.rules.movement().reuse != Reuse::Never, Unprovable::Reuse),
            (!self.is_any_path_best(), Unprovable::Scoring),
        ];
        settings.into_iter().find(|&(is_set, _)| is_set).map(|(_, setting)| setting)
    }

    /// The trie of its words, and of those that are too short for it.
    #[inline]
    pub(super) fn trie(&self) -> &PackedTrie {
        self.short_trie.as_deref().unwrap_or(self.trie_of_any_length())
    }

    /// The trie of its words, and of those that are too long for it.
    #[inline]
    fn trie_of_any_length(&self) -> &PackedTrie {
        self.chosen_trie.as_deref().unwrap_or(self.dictionary.trie())
    }

    /// A clone with no [`top`](Self::top).
    #[cfg(feature = "generate")]
    pub(super) fn for_every_word(&self) -> Self {
        Self { top: None, ..self.clone() }
    }

    /// Must follow any change to `scoring` or `min_len`.
    fn with_updated_length_scores(self) -> Self {
        Self { length_scores: LengthScores::new(&*self.scoring, self.min_len), ..self }
    }

    /// Sets the budget that each call gets. For a deadline on each request, set it on a clone.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The dictionary.
    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    /// Every word on `board`, each with its best-scoring path.
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn solve(&self, board: &Board) -> Result<Solution, SearchError<Solution>> {
        let solve = |scratch: &mut Scratch, meter: &mut Meter| self.solve_on(board, scratch, meter);
        self.budget.run_with_spare_scratch(board.shape(), solve)
    }

    /// [`Self::solve`], in working memory that you keep.
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn solve_with(&self, board: &Board, scratch: &mut Scratch) -> Result<Solution, SearchError<Solution>> {
        self.budget.run_metered(|meter| self.solve_on(board, scratch, meter))
    }

    /// The number of words on `board` and their score, without their paths.
    ///
    /// This is the fast way to rate many boards. With a warm `scratch`, scoring by length or by word, and neither swaps nor a
    /// top, it allocates nothing.
    ///
    /// ```
    /// use gridseek::Scratch;
    /// use gridseek::words::{Board, Dictionary, Solver};
    /// use rayon::prelude::*;
    ///
    /// let solver = Solver::new(&Dictionary::from_words(["cat", "cats", "dog"])?);
    /// let boards: Vec<Board> = vec!["ca/ts".parse()?, "do/gs".parse()?];
    /// let tallies = boards
    ///     .par_iter()
    ///     .map_init(Scratch::new, |scratch, board| solver.tally(board, scratch));
    /// let tallies = tallies.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!((tallies[0].count(), tallies[1].count()), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn tally(&self, board: &Board, scratch: &mut Scratch) -> Result<Tally, SearchError<Tally>> {
        self.budget.run_metered(|meter| self.tally_on(board, scratch, meter))
    }

    /// [`Self::tally`], on the caller's meter.
    #[inline]
    pub(super) fn tally_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Tally, InputError> {
        if !self.has_fast_paths() {
            return self.tally_best_paths(board, scratch, meter);
        }
        let Some(query) = self.query(board, &mut scratch.automaton, &mut scratch.buffers, meter)? else {
            return Ok(Tally::default());
        };
        let hits = scratch.engines.enumerate.hits(query, meter);
        if let Some(values) = &self.word_values {
            return Ok(values.tally(hits, query));
        }
        let length_scores = self.length_scores.as_ref().expect("the fast paths need one of the two");
        Ok(length_scores.tally(hits, |hit| {
            let length = hit.len(query.trie);
            if length >= self.min_len { self.scoring.score_by_length(length) } else { None }
        }))
    }

    /// [`Self::solve`], on the caller's meter.
    pub(super) fn solve_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Solution, InputError> {
        let mut words = Vec::new();
        if self.has_fast_paths() {
            if let Some(query) = self.query(board, &mut scratch.automaton, &mut scratch.buffers, meter)? {
                let paths = scratch.engines.enumerate.first_paths(query, meter);
                let scored = paths.map(|path| self.with_score(path));
                words = scored.map(|path| ScoredPath::new(query.automaton, path)).collect();
            }
        } else {
            self.with_best_paths(board, scratch, meter, &mut |automaton, paths| {
                words = paths.map(|path| ScoredPath::new(automaton, path)).collect();
            })?;
        }
        Ok(match self.top {
            None => Solution::new(&self.dictionary, words),
            Some(_) => Solution::best_first(&self.dictionary, words),
        })
    }

    /// Whether any path of a word is as good as another.
    #[inline]
    fn is_any_path_best(&self) -> bool {
        self.swaps == 0 && (self.length_scores.is_some() || self.word_values.is_some())
    }

    /// Whether the settings allow the fast paths of `tally` and `solve`.
    #[inline]
    fn has_fast_paths(&self) -> bool {
        self.top.is_none() && self.is_any_path_best()
    }

    #[inline]
    fn swap_limit(&self, board: &Board) -> SwapLimit {
        SwapLimit::avoiding(self.swaps, board.as_slice(), Tile::is_hole)
    }

    /// Compiles `board` into `kept`, in the dictionary's symbols, and pairs it with the trie. `None` if the meter stopped
    /// first.
    #[inline]
    fn query<'s>(
        &'s self,
        board: &Board,
        kept: &'s mut CachedAutomaton,
        buffers: &mut SymbolBuffers,
        meter: &mut Meter,
    ) -> Result<Option<TrieQuery<'s>>, InputError> {
        let Some(automaton) = kept.for_rules(&self.rules, &self.rules_identity, board.shape(), meter)? else {
            return Ok(None);
        };
        let loaded = self.dictionary.alphabet().load(board, &mut automaton.rebuild(), buffers, meter);
        check_slot_count(automaton)?;
        Ok(loaded.is_ok().then_some(TrieQuery { automaton, trie: self.trie(), shortest: self.min_len }))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("dictionary", &self.dictionary)
            .field("rules", &self.rules)
            .field("min_len", &self.min_len)
            .field("max_len", &self.max_len)
            .field("swaps", &self.swaps)
            .field("top", &self.top)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
