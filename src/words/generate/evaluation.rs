//! How good a board is: a penalty for the constraints that it breaks, and the objective's rating.
//!
//! Annealing adds changes in the penalty to relative changes in the rating. So a penalty of 1 weighs as much as losing the
//! whole rating.

use super::Constraint;
use crate::grid::{Path, Pos};
use crate::words::Board;

pub(super) const MISSING_WORD_PENALTY: f64 = 16.0;
pub(super) const UNWANTED_PATH_PENALTY: f64 = 1.0;
/// For a board on which no cell is used. Each unused cell costs its share of this.
pub(super) const UNUSED_CELLS_PENALTY: f64 = 4.0;

#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) board: Board,
    pub(super) evaluation: Evaluation,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Evaluation {
    /// How far the board is from meeting the constraints. It is 0 if it meets them all.
    pub(super) penalty: f64,
    /// The first constraint that was found to be broken.
    pub(super) unmet: Option<Constraint>,
    /// The objective's value, or 0 if there is no objective.
    pub(super) rating: f64,
    /// For each required word, its path, if it is on the board.
    pub(super) answers: Vec<Option<Path>>,
    /// The cells most worth changing: those that are unused, or on an unwanted path.
    pub(super) problem_cells: Vec<Pos>,
    /// Blocked words, second copies of required words, and parts of a second cover.
    pub(super) unwanted_paths: Vec<Path>,
}

impl Evaluation {
    /// Records a broken constraint, unless `penalty` is 0.
    pub(super) fn penalize(&mut self, penalty: f64, constraint: impl FnOnce() -> Constraint) {
        if penalty > 0.0 {
            self.penalty += penalty;
            self.unmet.get_or_insert_with(constraint);
        }
    }

    pub(super) fn add_unwanted_path(&mut self, path: Path, constraint: &Constraint) {
        self.penalize(UNWANTED_PATH_PENALTY, || constraint.clone());
        self.problem_cells.extend(&path);
        self.unwanted_paths.push(path);
    }

    pub(super) fn add_missing_word(&mut self, word: &str) {
        self.penalize(MISSING_WORD_PENALTY, || Constraint::Contains(word.to_owned()));
    }

    /// The lower penalty wins, and then the higher rating.
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        self.penalty < other.penalty || self.penalty == other.penalty && self.rating > other.rating
    }
}
