//! Every path of every word, and the ways to cover a board with them.

use std::ops::RangeBounds;

use super::plays::CustomScorer;
use super::solution::Scored;
use super::{FoundWords, Solver};
use crate::compile::{Automaton, Cell, Stop};
use crate::engine::enumerate::PathList;
use crate::engine::sequence::PathScorer;
use crate::engine::{CountRange, Meter};
use crate::search::{Covering, Covers, InputError, PathCount, Scratch, SearchError};
use crate::words::{Board, Dictionary};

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
    /// the board.
    pub fn all_paths(&self, board: &Board) -> Result<FoundWords, SearchError<FoundWords>> {
        self.budget.spend_with_spare(board.shape(), |scratch, meter| {
            let scored = |(automaton, paths): (&Automaton, PathList)| {
                paths.sorted().iter().map(|path| Scored::new(automaton, path)).collect()
            };
            let words = self.catalogue(board, Scores::Wanted, scratch, meter)?.map_or(Vec::new(), scored);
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
        self.budget.spend_with_spare(board.shape(), |scratch, meter| {
            let covering = self.covering(board, CountRange::of(word_count), Scores::Wanted, scratch, meter)?;
            Ok(covering.and_then(|mut covering| next_cover(&self.dictionary, &mut covering, meter)).unwrap_or(None))
        })
    }

    /// Every [`cover`](Self::cover), lazily.
    ///
    /// # Errors
    /// If the rules do not fit the board.
    pub fn covers(&self, board: &Board, word_count: impl RangeBounds<usize>) -> Result<Covers<FoundWords>, InputError> {
        let (mut meter, dictionary) = (self.budget.meter(), self.dictionary.clone());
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
        self.budget.spend_with_spare(board.shape(), |scratch, meter| {
            Ok(Covering::count(
                self.covering(board, CountRange::of(word_count), Scores::Unwanted, scratch, meter)?,
                meter,
            ))
        })
    }

    /// For the generator: the covers of `board`, with no scores.
    pub(in crate::words) fn covering_on(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Result<Covering, Stop>, InputError> {
        self.covering(board, CountRange::of(..), Scores::Unwanted, scratch, meter)
    }

    fn covering(
        &self,
        board: &Board,
        range: CountRange,
        scores: Scores,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Result<Covering, Stop>, InputError> {
        let is_hole = |cell: Cell| board.as_slice()[cell as usize].is_hole();
        Ok(match self.catalogue(board, scores, scratch, meter)? {
            Some((automaton, paths)) => Covering::new(automaton, paths, &is_hole, range, meter),
            None => Err(meter.stop().expect("only a stop leaves a board unloaded")),
        })
    }

    /// `None` if the meter stopped before the board was loaded.
    fn catalogue<'s>(
        &'s self,
        board: &Board,
        scores: Scores,
        Scratch { engines, automaton, buffers, .. }: &'s mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<(&'s Automaton, PathList)>, InputError> {
        let Some(query) = self.query(board, automaton, buffers, meter)? else { return Ok(None) };
        let mut referee = CustomScorer::new(self, board, query.automaton);
        let scorer = (scores == Scores::Wanted).then_some(&mut referee as &mut dyn PathScorer);
        Ok(Some((query.automaton, engines.enumerate.all_paths(query, &self.swaps_on(board), scorer, meter))))
    }
}

fn next_cover(dictionary: &Dictionary, covering: &mut Covering, meter: &mut Meter) -> Result<Option<FoundWords>, Stop> {
    Ok(covering.next(meter, Scored::new)?.map(|words| FoundWords::new(dictionary, words)))
}
