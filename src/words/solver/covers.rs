//! Lists every path of every word, and covers a board with such paths.
//!
//! A cover is a set of paths that together use each cell once. Finding one is an exact cover problem, which [`CoverSearch`]
//! solves.

use std::ops::RangeBounds;

use super::path_scorer::ScoringAdapter;
use super::solution::ScoredPath;
use super::{FoundWords, Solver};
use crate::compile::{Automaton, Cell, Stop};
use crate::engine::enumerate::PathList;
use crate::engine::sequence::PathScorer;
use crate::engine::{CountRange, Meter};
use crate::search::{CoverSearch, Covers, InputError, PathCount, Scratch, SearchError};
use crate::words::{Board, Dictionary};

/// Making this many paths takes a few milliseconds.
const PATHS_PER_POLL: usize = 1 << 14;

/// Whether paths are scored as they are gathered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scores {
    Wanted,
    Unwanted,
}

impl Solver<'_> {
    /// Every word on `board`, once for each of its paths, and scored along that path.
    ///
    /// ```
    /// use gridseek::words::{Dictionary, Solver};
    ///
    /// let solver = Solver::new(&Dictionary::from_words(["cat"])?);
    /// assert_eq!(solver.all_paths(&"cat/xxt".parse()?)?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, as its [memory](crate::Budget::memory) does at some millions of paths, or the rules do not fit
    /// the board. Once the time has run out, it gives only the first some thousands of the paths that it has met.
    pub fn all_paths(&self, board: &Board) -> Result<FoundWords, SearchError<FoundWords>> {
        self.budget.run_with_spare_scratch(board.shape(), |scratch, meter| {
            let mut words = Vec::new();
            if let Some((automaton, mut paths)) = self.list_paths(board, Scores::Wanted, scratch, meter)? {
                // Ordering and making millions of paths takes longer than listing them did, so that must heed the clock too.
                if meter.poll_clock_and_flag().is_err() {
                    paths.truncate(PATHS_PER_POLL);
                }
                for path in paths.sorted().iter() {
                    words.push(ScoredPath::new(automaton, path));
                    if words.len() % PATHS_PER_POLL == 0 && meter.poll_clock_and_flag().is_err() {
                        break;
                    }
                }
            }
            Ok(FoundWords::new(&self.dictionary, words))
        })
    }

    /// A way to split `board` into listed words, with every cell but the holes used once, as in Strands. The number of
    /// words must be in `word_count`, which may be `..`. [`Cover`](crate::Cover) has the rules and the costs.
    ///
    /// ```
    /// use gridseek::PathCount;
    /// use gridseek::words::{Dictionary, Solver};
    ///
    /// let solver = Solver::new(&Dictionary::from_words(["cat", "dog", "god"])?);
    /// let board = "cat/dog".parse()?;
    /// let cover = solver.cover(&board, ..)?.expect("there is one");
    /// assert_eq!(cover.words().next().map(|word| word.text()), Some("cat"));
    /// assert_eq!(solver.count_covers(&board, 2..=2)?, PathCount::Exact(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn cover(
        &self,
        board: &Board,
        word_count: impl RangeBounds<usize>,
    ) -> Result<Option<FoundWords>, SearchError<Option<FoundWords>>> {
        self.budget.run_with_spare_scratch(board.shape(), |scratch, meter| {
            let covering = self.covering(board, CountRange::of(word_count), Scores::Wanted, scratch, meter)?;
            // An error is a stop, which the meter remembers and reports.
            Ok(covering.and_then(|mut covering| next_cover(&self.dictionary, &mut covering, meter)).unwrap_or(None))
        })
    }

    /// Every [`cover`](Self::cover), lazily.
    ///
    /// # Errors
    /// If the rules do not fit the board.
    pub fn covers(&self, board: &Board, word_count: impl RangeBounds<usize>) -> Result<Covers<FoundWords>, InputError> {
        let mut meter = self.budget.meter();
        let dictionary = self.dictionary.clone();
        let covering =
            self.covering(board, CountRange::of(word_count), Scores::Wanted, &mut Scratch::new(), &mut meter)?;
        Ok(Covers::new(covering, meter, move |covering, meter| next_cover(&dictionary, covering, meter)))
    }

    /// The number of [covers](Self::cover). They are counted without being listed.
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn count_covers(
        &self,
        board: &Board,
        word_count: impl RangeBounds<usize>,
    ) -> Result<PathCount, SearchError<PathCount>> {
        self.budget.run_with_spare_scratch(board.shape(), |scratch, meter| {
            let covering = self.covering(board, CountRange::of(word_count), Scores::Unwanted, scratch, meter)?;
            Ok(CoverSearch::count(covering, meter))
        })
    }

    /// For the generator: the covers of `board`, with no scores.
    #[cfg_attr(not(feature = "generate"), expect(dead_code))]
    pub(in crate::words) fn covering_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Result<CoverSearch, Stop>, InputError> {
        self.covering(board, CountRange::of(..), Scores::Unwanted, scratch, meter)
    }

    /// Sets up the search for covers. The outer error is bad input, and the inner one is a stop of the meter.
    fn covering(
        &self,
        board: &Board,
        word_count: CountRange,
        scores: Scores,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Result<CoverSearch, Stop>, InputError> {
        let is_hole = |cell: Cell| board.as_slice()[cell as usize].is_hole();
        Ok(match self.list_paths(board, scores, scratch, meter)? {
            Some((automaton, paths)) => CoverSearch::new(automaton, paths, &is_hole, word_count, meter),
            None => Err(meter.stop().expect("only a stop leaves a board unloaded")),
        })
    }

    /// The compiled board, and every path of every word on it. `None` if the meter stopped before the board was loaded.
    fn list_paths<'s>(
        &'s self,
        board: &Board,
        scores: Scores,
        Scratch { engines, automaton, buffers, .. }: &'s mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<(&'s Automaton, PathList)>, InputError> {
        let Some(query) = self.query(board, automaton, buffers, meter)? else { return Ok(None) };
        let mut adapter = ScoringAdapter::new(self, board, query.automaton);
        let scorer = (scores == Scores::Wanted).then_some(&mut adapter as &mut dyn PathScorer);
        Ok(Some((query.automaton, engines.enumerate.all_paths(query, &self.swap_limit(board), scorer, meter))))
    }
}

fn next_cover(
    dictionary: &Dictionary,
    covering: &mut CoverSearch,
    meter: &mut Meter,
) -> Result<Option<FoundWords>, Stop> {
    Ok(covering.next(meter, ScoredPath::new)?.map(|words| FoundWords::new(dictionary, words)))
}
