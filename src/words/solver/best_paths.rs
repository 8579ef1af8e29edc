//! Finds each word on a board with its best-scoring path, under any settings.
//!
//! This is the general case behind `solve` and `tally`, which have fast paths for the default settings. Here the search
//! costs far more than passing on its results, so those go through trait objects, and the code is compiled once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Solver;
use super::path_scorer::ScoringAdapter;
use crate::compile::Automaton;
use crate::engine::Meter;
use crate::engine::enumerate::{EntryPath, TopN};
use crate::engine::sequence::{Ranking, ScoreModel};
use crate::search::{InputError, Scratch, Tally};
use crate::words::Board;

/// Takes the compiled board, and a path on it for each word, in the order of the words' ids.
type Consumer<'c> = &'c mut dyn FnMut(&Automaton, &mut dyn Iterator<Item = EntryPath<'_>>);

impl Solver<'_> {
    pub(super) fn tally_best_paths(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Tally, InputError> {
        let mut tally = Tally::default();
        self.with_best_paths(board, scratch, meter, &mut |_, paths| tally = tally.plus(paths.map(|path| path.score)))?;
        Ok(tally)
    }

    /// Calls `consume` once, with the best path of each word that is wanted. It is not called if the meter stops before the
    /// search starts.
    pub(super) fn with_best_paths(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
        consume: Consumer<'_>,
    ) -> Result<(), InputError> {
        let Scratch { engines, automaton, buffers, .. } = scratch;
        let Some(query) = self.query(board, automaton, buffers, meter)? else { return Ok(()) };
        let enumerator = &mut engines.enumerate;
        let mut deliver = |paths: &mut dyn Iterator<Item = EntryPath<'_>>| match self.top {
            None => consume(query.automaton, paths),
            Some(count) => consume(query.automaton, &mut keep_highest_scores(paths.collect(), count).into_iter()),
        };

        if self.is_any_path_best() {
            deliver(&mut enumerator.first_paths(query, meter).map(|path| self.with_score(path)));
            return Ok(());
        }

        let top = self.top.map(|count| TopN { count, bounds: &self.trie_bounds });
        let mut search = |ranking: Ranking<'_>, meter: &mut Meter| {
            if self.swaps == 0 {
                deliver(&mut enumerator.best_paths(query, ranking, top, meter));
            } else {
                let paths = enumerator.best_paths_with_swaps(query, &self.swap_limit(board), ranking, top, meter);
                deliver(&mut paths.iter());
            }
        };
        // The engine can bound the scores of a model, and so skip paths. It can only try paths against a custom scoring.
        if self.length_scores.is_some() {
            search(Ranking::Model(&ScoreModel::by_length(&|length| self.points_for_length(length))), meter);
        } else if let Some(values) = self.scoring.letter_values() {
            let bonus = |length| values.bonus_for(length);
            // An error is a stop, which the meter remembers.
            if let Ok(model) = values.model(self.dictionary.alphabet(), query.automaton, &bonus, meter) {
                search(Ranking::Model(&model), meter);
            }
        } else {
            search(Ranking::Custom(&mut ScoringAdapter::new(self, board, query.automaton)), meter);
        }
        Ok(())
    }

    /// `path`, with its score filled in, under a scoring by word or by length. It has one slot for each letter.
    #[inline]
    pub(super) fn with_score<'p>(&self, path: EntryPath<'p>) -> EntryPath<'p> {
        let length = path.slots.len();
        let from_table = match &self.word_values {
            Some(values) => Some(values.of(path.entry)),
            None => self.length_scores.as_ref().and_then(|scores| scores.points(length)),
        };
        EntryPath { score: from_table.unwrap_or_else(|| self.points_for_length(length)), ..path }
    }

    /// For a scoring that goes by length alone.
    pub(super) fn points_for_length(&self, length: usize) -> u64 {
        self.scoring.score_by_length(length).unwrap_or(0)
    }
}

/// The `count` paths that score most, in their original order. Ties go to the lowest ids.
fn keep_highest_scores(mut paths: Vec<EntryPath<'_>>, count: usize) -> Vec<EntryPath<'_>> {
    if count >= paths.len() {
        return paths;
    }
    // A lower rank is better, so the worst of the best so far is on top of the heap.
    let rank = |path: &EntryPath<'_>| (Reverse(path.score), path.entry);
    let mut best: BinaryHeap<_> = paths[..count].iter().map(rank).collect();
    for path in &paths[count..] {
        if let Some(mut worst) = best.peek_mut()
            && rank(path) < *worst
        {
            *worst = rank(path);
        }
    }
    paths.retain(|path| best.peek().is_some_and(|&worst| rank(path) <= worst));
    paths
}
