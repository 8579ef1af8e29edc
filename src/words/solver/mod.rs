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

use std::fmt;
use std::sync::Arc;

pub use hints::Hint;
use length_scores::LengthScores;
use solution::ScoredPath;
pub use solution::{FoundWord, FoundWords, Solution};
pub use swipe::{Swipe, SwipeError};

use super::alphabet::check_slot_count;
use super::{Board, Dictionary, LengthTable, Scoring, Tile};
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
    pub(super) min_len: usize,
    pub(super) max_len: usize,
    /// The dictionary's trie without the words longer than `max_len`, if that is set.
    short_trie: Option<Arc<PackedTrie>>,
    /// The most swaps in one word.
    pub(super) swaps: usize,
    top: Option<usize>,
    pub(super) scoring: Arc<dyn Scoring + Send + Sync + 'r>,
    /// Present if `scoring` goes by length alone.
    length_scores: Option<LengthScores>,
    /// A cache of upper bounds on scores, for `top`. It is replaced when the trie or the scoring changes.
    trie_bounds: Arc<TrieBounds>,
    budget: Budget,
}

impl<'r> Solver<'r> {
    /// A Boggle solver for `dictionary`, which it shares.
    pub fn new(dictionary: &Dictionary) -> Self {
        let solver = Self {
            dictionary: dictionary.clone(),
            rules: Rules::default(),
            min_len: 3,
            max_len: usize::MAX,
            short_trie: None,
            swaps: 0,
            top: None,
            trie_bounds: Arc::default(),
            scoring: Arc::new(LengthTable::boggle()),
            length_scores: None,
            budget: Budget::new(),
        };
        solver.with_updated_length_scores()
    }

    /// Sets which paths count.
    pub fn rules(self, rules: impl Into<Rules<'r>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Sets the fewest letters in a word.
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len, ..self }.with_updated_length_scores()
    }

    /// Sets the most letters in a word. It makes a shorter copy of the dictionary's index, in a few milliseconds for a
    /// large list, which clones of this solver share.
    pub fn max_len(self, max_len: usize) -> Self {
        let short_trie = (max_len < usize::MAX).then(|| Arc::new(self.dictionary.trie().truncated(max_len)));
        Self { max_len, short_trie, trie_bounds: Arc::default(), ..self }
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

    /// Makes [`solve`](Self::solve) and [`tally`](Self::tally) keep only the `count` words that score most. Of equals, the
    /// first by their folded text are kept.
    ///
    /// With swaps, words that cannot score enough are not searched for. Under the built-in scorings, the first such call
    /// takes some milliseconds to bound the whole list, and the solver and its clones keep 8 bytes for each prefix. Under
    /// your own, each word's [`ceiling`](Scoring::ceiling) is the bound.
    pub fn top(self, count: usize) -> Self {
        Self { top: Some(count), ..self }
    }

    /// Sets what words are worth.
    pub fn scoring(self, scoring: impl Scoring + Send + Sync + 'r) -> Self {
        Self { scoring: Arc::new(scoring), trie_bounds: Arc::default(), ..self }.with_updated_length_scores()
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
    /// This is the fast way to rate many boards. With a warm `scratch`, scoring by length, and neither swaps nor a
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
        let Some(length_scores) = self.fast_path_scores() else {
            return self.tally_best_paths(board, scratch, meter);
        };
        let Some(query) = self.query(board, &mut scratch.automaton, &mut scratch.buffers, meter)? else {
            return Ok(Tally::default());
        };
        Ok(length_scores.tally(scratch.engines.enumerate.hits(query, meter), |hit| {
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
        if let Some(length_scores) = self.fast_path_scores() {
            if let Some(query) = self.query(board, &mut scratch.automaton, &mut scratch.buffers, meter)? {
                let paths = scratch.engines.enumerate.first_paths(query, meter);
                let scored = paths.map(|path| self.scored_by_length(length_scores, path));
                words = scored.map(|path| ScoredPath::new(query.automaton, path)).collect();
            }
        } else {
            self.with_best_paths(board, scratch, meter, &mut |automaton, paths| {
                words = paths.map(|path| ScoredPath::new(automaton, path)).collect();
            })?;
        }
        Ok(Solution::new(&self.dictionary, words))
    }

    /// The scores by length, if the settings allow the fast paths of `tally` and `solve`: all words are wanted, and any
    /// path of a word is as good as another.
    #[inline]
    fn fast_path_scores(&self) -> Option<&LengthScores> {
        self.length_scores.as_ref().filter(|_| self.swaps == 0 && self.top.is_none())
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
        let Some(automaton) = kept.for_rules(&self.rules, board.shape(), meter)? else { return Ok(None) };
        let loaded = self.dictionary.alphabet().load(board, &mut automaton.rebuild(), buffers, meter);
        check_slot_count(automaton)?;
        let trie = self.short_trie.as_deref().unwrap_or(self.dictionary.trie());
        Ok(loaded.is_ok().then_some(TrieQuery { automaton, trie, shortest: self.min_len }))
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
