//! Lets the engines call a [`Scoring`](crate::words::Scoring).
//!
//! An engine's path is a list of *slots*, one for each letter, so a tile `qu` is two. A scoring takes a [`Play`], which
//! has rows and columns.

use super::Solver;
use crate::compile::Automaton;
use crate::engine::sequence::{MatchedPath, PathScorer};
use crate::grid::Pos;
use crate::trie::EntryId;
use crate::words::{Board, Play};

/// The solver's scoring, as a [`PathScorer`] for one board.
pub(super) struct ScoringAdapter<'a> {
    solver: &'a Solver<'a>,
    board: &'a Board,
    automaton: &'a Automaton,
    /// A buffer for the cell of each tile of a path.
    tile_cells: Vec<Pos>,
    /// A buffer for the cell of each letter of a path.
    letter_cells: Vec<Pos>,
}

impl<'a> ScoringAdapter<'a> {
    pub(super) fn new(solver: &'a Solver<'a>, board: &'a Board, automaton: &'a Automaton) -> Self {
        Self { solver, board, automaton, tile_cells: Vec::new(), letter_cells: Vec::new() }
    }

    fn play<'p>(&'p mut self, entry: EntryId, MatchedPath { slots, swaps }: MatchedPath<'p>) -> Play<'p> {
        self.letter_cells.clear();
        self.letter_cells.extend(slots.iter().map(|&slot| self.automaton.pos_of(slot)));
        self.tile_cells.clear();
        for (&slot, &cell) in slots.iter().zip(&self.letter_cells) {
            if self.automaton.begins_tile(slot) {
                self.tile_cells.push(cell);
            }
        }
        Play {
            word: self.solver.dictionary.word_at(entry),
            board: self.board,
            path: &self.tile_cells,
            letter_cells: &self.letter_cells,
            swaps,
            may_swap: self.solver.swaps > 0,
        }
    }
}

impl PathScorer for ScoringAdapter<'_> {
    fn score(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64 {
        let solver = self.solver;
        if solver.length_scores.is_some() {
            solver.points_for_length(path.slots.len())
        } else {
            solver.scoring.score(&self.play(entry, path))
        }
    }

    fn upper_bound(&mut self, entry: EntryId, path: MatchedPath<'_>) -> u64 {
        let solver = self.solver;
        solver.scoring.ceiling(&self.play(entry, path))
    }
}
