//! The questions that a game asks of a board and a dictionary.

mod best_play;
mod class_table;
mod hints;
mod solution;
mod swipe;

use std::fmt;
use std::sync::Arc;

use class_table::ClassTable;
pub use hints::Hint;
use solution::Scored;
pub use solution::{FoundWord, Solution};
pub use swipe::{Swipe, SwipeError};

use super::{Board, Dictionary, LengthTable, Scoring};
use crate::search::{Automaton, Budget, InputError, Meter, Rules, Scratch, SearchError, Speller, Tally, Topology};
use crate::trie::EntryId;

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
        let mut meter = Meter::new(&self.budget);
        let solution = self.solve_on(board, &mut Scratch::new(), &mut meter)?;
        meter.finish(solution)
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
        let mut meter = Meter::new(&self.budget);
        let tally = self.tally_on(board, scratch, &mut meter)?;
        meter.finish(tally)
    }

    #[inline]
    pub(super) fn tally_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Tally, InputError> {
        let Some(class_table) = &self.class_table else {
            return Ok(Tally::default().plus(self.solve_on(board, scratch, meter)?.words().map(FoundWord::score)));
        };
        let Some(automaton) = self.load(board, &mut scratch.automaton, &mut scratch.speller, meter)? else {
            return Ok(Tally::default());
        };
        let trie = self.dictionary.trie();
        let hits = scratch.enumerator.hits(automaton, trie, meter);
        Ok(class_table.tally(hits, |hit| {
            let length = Some(hit.len(trie)).filter(|&length| length >= self.min_len)?;
            self.scoring.score_by_length(length)
        }))
    }

    pub(super) fn solve_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Solution, InputError> {
        let (trie, mut words) = (self.dictionary.trie(), Vec::new());
        if self.class_table.is_none() {
            let entries = self.entries_on(board, scratch, meter)?;
            words = self.best_plays(board, &entries, scratch, meter);
        } else if let Some(automaton) = self.load(board, &mut scratch.automaton, &mut scratch.speller, meter)? {
            words.extend(scratch.enumerator.paths(automaton, trie, meter).into_iter().filter_map(|found| {
                let length = Some(trie.entry_len(found.id)).filter(|&length| length >= self.min_len)?;
                Some(Scored {
                    entry: found.id,
                    score: self.scoring.score_by_length(length).unwrap_or(0),
                    path: found.path,
                })
            }));
        }
        Ok(Solution::new(&self.dictionary, words))
    }

    /// The words on `board`, by id. If there are any, `scratch` is left holding its automaton.
    fn entries_on(&self, board: &Board, scratch: &mut Scratch, meter: &mut Meter) -> Result<Vec<EntryId>, InputError> {
        let Some(automaton) = self.load(board, &mut scratch.automaton, &mut scratch.speller, meter)? else {
            return Ok(Vec::new());
        };
        let trie = self.dictionary.trie();
        let hits = scratch.enumerator.hits(automaton, trie, meter).iter();
        let mut entries: Vec<EntryId> =
            hits.filter(|hit| hit.len(trie) >= self.min_len).map(|hit| hit.entry(trie)).collect();
        entries.sort_unstable();
        Ok(entries)
    }

    /// The board's automaton, or `None` if the meter stopped first.
    #[inline]
    fn load<'s>(
        &self,
        board: &Board,
        kept: &'s mut Option<Automaton>,
        speller: &mut Speller,
        meter: &mut Meter,
    ) -> Result<Option<&'s Automaton>, InputError> {
        if !kept.as_ref().is_some_and(|automaton| automaton.topology().is_for(&self.rules, board.shape())) {
            Topology::check(&self.rules, board.shape())?;
            let Ok(topology) = Topology::compile(&self.rules, board.shape(), meter) else { return Ok(None) };
            Automaton::recycle(kept, &Arc::new(topology));
        }
        let Some(automaton) = kept else { return Ok(None) };
        let loaded = self.dictionary.alphabet().load(board, automaton, speller, meter);
        automaton.check_size()?;
        Ok(loaded.is_ok().then_some(automaton))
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
