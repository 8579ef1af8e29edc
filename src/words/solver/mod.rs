//! The questions that a game asks of a board and a dictionary.

mod class_table;
mod hints;
mod plays;
mod readings;
mod solution;
mod swipe;

use std::fmt;
use std::sync::Arc;

use class_table::ClassTable;
pub use hints::Hint;
use solution::Scored;
pub use solution::{FoundWord, Solution};
pub use swipe::{Swipe, SwipeError};

use super::alphabet::check_slots;
use super::{Board, Dictionary, LengthTable, Scoring};
use crate::engine::{Meter, Quest};
use crate::search::{Budget, InputError, KeptAutomaton, Rules, Scratch, SearchError, Speller, Tally};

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
    pub(super) scoring: Arc<dyn Scoring + Send + Sync + 'r>,
    /// If length is all that matters.
    class_table: Option<ClassTable>,
    budget: Budget,
}

impl<'r> Solver<'r> {
    /// A Boggle solver for `dictionary`, which it shares.
    pub fn new(dictionary: &Dictionary) -> Self {
        let solver = Self {
            dictionary: dictionary.clone(),
            rules: Rules::default(),
            min_len: 3,
            scoring: Arc::new(LengthTable::boggle()),
            class_table: None,
            budget: Budget::new(),
        };
        solver.tabulated()
    }

    /// Sets which paths count.
    pub fn rules(self, rules: impl Into<Rules<'r>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Sets the fewest letters in a word.
    pub fn min_len(self, min_len: usize) -> Self {
        Self { min_len, ..self }.tabulated()
    }

    /// Sets what words are worth.
    pub fn scoring(self, scoring: impl Scoring + Send + Sync + 'r) -> Self {
        Self { scoring: Arc::new(scoring), ..self }.tabulated()
    }

    fn tabulated(self) -> Self {
        Self { class_table: ClassTable::new(&*self.scoring, self.min_len), ..self }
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
        self.budget.spend_with_spare(board.shape(), solve)
    }

    /// [`Self::solve`], in working memory that you keep.
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn solve_with(&self, board: &Board, scratch: &mut Scratch) -> Result<Solution, SearchError<Solution>> {
        self.budget.spend_on(|meter| self.solve_on(board, scratch, meter))
    }

    /// The number of words on `board` and their score, without their paths.
    ///
    /// This is the fast way to rate many boards. With a warm `scratch` and scoring by length, it
    /// allocates nothing.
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
        self.budget.spend_on(|meter| self.tally_on(board, scratch, meter))
    }

    #[inline]
    pub(super) fn tally_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Tally, InputError> {
        let Some(class_table) = &self.class_table else {
            return Ok(Tally::default().plus(self.best_plays(board, scratch, meter, |_, best| best.score)?.into_iter()));
        };
        let Some(quest) = self.quest(board, &mut scratch.automaton, &mut scratch.speller, meter)? else {
            return Ok(Tally::default());
        };
        Ok(class_table.tally(scratch.engines.hits(quest, meter), |hit| {
            let length = Some(hit.len(quest.trie)).filter(|&length| length >= self.min_len)?;
            self.scoring.score_by_length(length)
        }))
    }

    pub(super) fn solve_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Solution, InputError> {
        let words = self.best_plays(board, scratch, meter, |automaton, best| Scored {
            entry: best.entry,
            score: best.score,
            path: automaton.path(best.slots),
        })?;
        Ok(Solution::new(&self.dictionary, words))
    }

    /// Puts the board in the dictionary's symbols. `None` if the meter stopped first.
    #[inline]
    fn quest<'s>(
        &'s self,
        board: &Board,
        kept: &'s mut KeptAutomaton,
        speller: &mut Speller,
        meter: &mut Meter,
    ) -> Result<Option<Quest<'s>>, InputError> {
        let Some(automaton) = kept.under(&self.rules, board.shape(), meter)? else { return Ok(None) };
        let loaded = self.dictionary.alphabet().load(board, &mut automaton.rebuild(), speller, meter);
        check_slots(automaton)?;
        Ok(loaded.is_ok().then_some(Quest { automaton, trie: self.dictionary.trie(), shortest: self.min_len }))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("dictionary", &self.dictionary)
            .field("rules", &self.rules)
            .field("min_len", &self.min_len)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
