//! Every word on a board with its best path, under each kind of scoring.

use std::cmp::Reverse;

use super::Solver;
use crate::compile::{Automaton, Stop};
use crate::engine::Meter;
use crate::engine::enumerate::{EntryPath, TopN};
use crate::engine::sequence::{MatchedPath, PathScorer, Ranking, ScoreModel};
use crate::grid::Pos;
use crate::search::{InputError, Scratch};
use crate::trie::EntryId;
use crate::words::{Board, Play};

impl Solver<'_> {
    /// Gathers what `convert` makes of each word that is wanted, in the order of their ids.
    #[inline]
    pub(super) fn best_plays<T>(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
        convert: impl Fn(&Automaton, EntryPath<'_>) -> T,
    ) -> Result<Vec<T>, InputError> {
        let Scratch { engines, automaton, buffers } = scratch;
        let Some(query) = self.query(board, automaton, buffers, meter)? else { return Ok(Vec::new()) };
        let enumerator = &mut engines.enumerate;
        let convert = |path: EntryPath<'_>| convert(query.automaton, path);
        if let Some(class_table) = self.class_table.as_ref().filter(|_| self.swaps == 0) {
            // Every path of a word scores the same, so the first will do.
            let points = |length| class_table.points(length).unwrap_or_else(|| self.points(length));
            let found = enumerator.first_paths(query, meter);
            return Ok(self.keep_top(found.map(|path| EntryPath { score: points(path.slots.len()), ..path }), convert));
        }
        let search = |ranking: Ranking<'_>, meter: &mut Meter| {
            let top = self.top.map(|count| TopN { count, bounds: &self.trie_bounds });
            if self.swaps == 0 {
                self.keep_top(enumerator.best_paths(query, ranking, top, meter), convert)
            } else {
                let found = enumerator.best_paths_with_swaps(query, &self.swaps_on(board), ranking, top, meter);
                self.keep_top(found.iter(), convert)
            }
        };
        Ok(self.with_ranking(board, query.automaton, meter, search).unwrap_or_default())
    }

    /// Gives `search` the scoring as the engines take it.
    fn with_ranking<T>(
        &self,
        board: &Board,
        automaton: &Automaton,
        meter: &mut Meter,
        search: impl FnOnce(Ranking<'_>, &mut Meter) -> T,
    ) -> Result<T, Stop> {
        Ok(if self.class_table.is_some() {
            search(Ranking::Model(&ScoreModel::by_length(&|length| self.points(length))), meter)
        } else if let Some(values) = self.scoring.letter_values() {
            let bonus = |length| values.bonus_for(length);
            search(Ranking::Model(&values.model(self.dictionary.alphabet(), automaton, &bonus, meter)?), meter)
        } else {
            search(Ranking::Custom(&mut CustomScorer::new(self, board, automaton)), meter)
        })
    }

    fn points(&self, length: usize) -> u64 {
        self.scoring.score_by_length(length).unwrap_or(0)
    }

    /// `found` is in the order of the ids, and so is the result.
    #[inline]
    fn keep_top<'a, T>(
        &self,
        found: impl Iterator<Item = EntryPath<'a>>,
        convert: impl Fn(EntryPath<'_>) -> T,
    ) -> Vec<T> {
        match self.top {
            None => found.map(convert).collect(),
            Some(top) => best_of(found.collect(), top).into_iter().map(convert).collect(),
        }
    }
}

fn best_of(mut found: Vec<EntryPath<'_>>, top: usize) -> Vec<EntryPath<'_>> {
    if top < found.len() {
        found.select_nth_unstable_by_key(top, |entry_path| (Reverse(entry_path.score), entry_path.entry));
        found.truncate(top);
        found.sort_unstable_by_key(|entry_path| entry_path.entry);
    }
    found
}

/// Shows the engines' paths to a [`Scoring`](crate::words::Scoring).
pub(super) struct CustomScorer<'a> {
    solver: &'a Solver<'a>,
    board: &'a Board,
    automaton: &'a Automaton,
    tile_cells: Vec<Pos>,
    letter_cells: Vec<Pos>,
}

impl<'a> CustomScorer<'a> {
    pub(super) fn new(solver: &'a Solver<'a>, board: &'a Board, automaton: &'a Automaton) -> Self {
        Self { solver, board, automaton, tile_cells: Vec::new(), letter_cells: Vec::new() }
    }

    fn play<'p>(&'p mut self, entry: EntryId, MatchedPath { slots, swaps }: MatchedPath<'p>) -> Play<'p> {
        self.letter_cells.clear();
        self.letter_cells.extend(slots.iter().map(|&slot| self.automaton.pos_of(slot)));
        self.tile_cells.clear();
        let tiles = slots.iter().zip(&self.letter_cells).filter(|&(&slot, _)| self.automaton.begins_tile(slot));
        self.tile_cells.extend(tiles.map(|(_, &pos)| pos));
        let (word, may_swap) = (self.solver.dictionary.word_at(entry), self.solver.swaps > 0);
        Play { word, board: self.board, path: &self.tile_cells, letter_cells: &self.letter_cells, swaps, may_swap }
    }
}

impl PathScorer for CustomScorer<'_> {
    fn score(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64 {
        let solver = self.solver;
        match &solver.class_table {
            Some(_) => solver.points(path.slots.len()),
            None => solver.scoring.score(&self.play(entry, path)),
        }
    }

    fn upper_bound(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64 {
        let solver = self.solver;
        solver.scoring.ceiling(&self.play(entry, path))
    }
}
