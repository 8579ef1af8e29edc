//! The cost function of annealing: a penalty for the constraints that a board breaks, and the objective's rating.
//!
//! Annealing adds changes in the penalty to relative changes in the rating. So a penalty of 1 weighs as much as losing the
//! whole rating. The required words and the message are not checked, since no move of the annealing breaks them.

use std::ops::RangeInclusive;

use super::Constraint;
use super::forbidden::{BoardView, UnwantedPaths};
use super::plan::{Plan, expect_valid};
use super::rolled_board::RolledBoard;
use crate::compile::{Cell, Stop};
use crate::engine::Meter;
use crate::search::Scratch;

const UNWANTED_PATH_PENALTY: f64 = 1.0;
/// For a board on which no cell is used. Each unused cell costs its share of this.
const UNUSED_CELLS_PENALTY: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Evaluation {
    /// How far the board is from meeting the constraints. It is 0 if it meets them all.
    pub(super) penalty: f64,
    /// The first constraint that was found to be broken.
    pub(super) unmet: Option<Constraint>,
    /// The objective's value, or 0 if there is no objective.
    pub(super) rating: f64,
    /// The paths of blocked words, and of second copies of required ones.
    pub(super) unwanted_paths: Vec<Vec<Cell>>,
    /// The cells most worth changing: those that are unused, or on an unwanted path.
    pub(super) problem_cells: Vec<Cell>,
}

impl Evaluation {
    /// Records a broken constraint, unless `penalty` is 0.
    pub(super) fn penalize(&mut self, penalty: f64, constraint: impl FnOnce() -> Constraint) {
        if penalty > 0.0 {
            self.penalty += penalty;
            self.unmet.get_or_insert_with(constraint);
        }
    }

    /// The lower penalty wins, and then the higher rating.
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        self.penalty < other.penalty || self.penalty == other.penalty && self.rating > other.rating
    }

    /// Whether the board meets every constraint and reaches the objective's target, so that the whole search can end.
    pub(super) fn is_goal(&self, plan: &Plan<'_>) -> bool {
        self.unmet.is_none() && plan.objective.is_none_or(|objective| self.rating >= objective.target)
    }
}

pub(super) struct Evaluator<'p> {
    plan: &'p Plan<'p>,
    scratch: Scratch,
    unwanted: UnwantedPaths<'p>,
}

impl<'p> Evaluator<'p> {
    pub(super) fn new(plan: &'p Plan<'p>, scratch: Scratch) -> Self {
        Self { plan, scratch, unwanted: UnwantedPaths::new(&plan.forbidden, &plan.tiles) }
    }

    /// A solver that is stopped returns a partial result. So each call of one is followed by a charge, which then fails.
    pub(super) fn evaluate(&mut self, rolled: &RolledBoard<'_>, meter: &mut Meter) -> Result<Evaluation, Stop> {
        let request = self.plan.request;
        let board = &rolled.board;
        meter.spend(64 + rolled.tiles.len())?;
        let mut evaluation = Evaluation::default();
        for path in
            self.unwanted.all(BoardView { tiles: &rolled.tiles, answers: &rolled.answers, may_share: false }, meter)?
        {
            evaluation.penalize(UNWANTED_PATH_PENALTY, || path.constraint.clone());
            evaluation.problem_cells.extend(&path.cells);
            evaluation.unwanted_paths.push(path.cells);
        }
        if self.plan.objective.is_some() || request.word_count.is_some() || request.score.is_some() {
            let tally = expect_valid(request.solver.tally_on(board, &mut self.scratch, meter));
            meter.spend(1)?;
            let count = tally.count() as u64;
            evaluation.penalize(relative_distance(request.word_count.as_ref(), count), || Constraint::WordCount);
            evaluation.penalize(relative_distance(request.score.as_ref(), tally.score()), || Constraint::Score);
            if let Some(objective) = self.plan.objective {
                // `max` turns NaN into the worst rating.
                evaluation.rating = (objective.rate)(board, tally).max(f64::MIN);
            }
        }
        if request.uses_every_cell {
            self.check_every_cell_is_used(rolled, &mut evaluation, meter)?;
        }
        if !request.conditions.is_empty() {
            let solution = expect_valid(request.solver.solve_on(board, &mut self.scratch, meter));
            for condition in &request.conditions {
                meter.spend_watching(1 + 8 * solution.len())?;
                let distance = relative_distance(Some(&condition.range), (condition.count)(board, &solution));
                evaluation.penalize(distance, || Constraint::Condition(condition.name.clone()));
            }
        }
        Ok(evaluation)
    }

    fn check_every_cell_is_used(
        &mut self,
        rolled: &RolledBoard<'_>,
        evaluation: &mut Evaluation,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let plan = self.plan;
        let board = &rolled.board;
        let hints = expect_valid(plan.request.solver.hints_on(board, |_| false, &mut self.scratch, meter));
        meter.spend(1)?;
        let mut is_used: Vec<bool> = hints.as_slice().iter().map(|hint| hint.uses() > 0).collect();
        // The hints miss any required word that is not in the dictionary.
        for &cell in rolled.answers.iter().flatten() {
            is_used[cell as usize] = true;
        }
        // A die may roll a hole, which need not be used. But a board of nothing but holes must not pass, so if no cell is used,
        // only the template's holes are exempt.
        let tiles = if is_used.contains(&true) { board } else { &plan.template }.as_slice();
        for (cell, tile) in (0..).zip(tiles) {
            if !is_used[cell as usize] && !tile.is_hole() && plan.rules.topology().is_open(cell) {
                evaluation.penalize(UNUSED_CELLS_PENALTY / tiles.len() as f64, || Constraint::EveryCell);
                evaluation.problem_cells.push(cell);
            }
        }
        Ok(())
    }
}

/// How far `value` is outside `range`, as a fraction of the nearer end.
fn relative_distance(range: Option<&RangeInclusive<u64>>, value: u64) -> f64 {
    let nearest = range.map_or(value, |range| value.clamp(*range.start(), *range.end()));
    value.abs_diff(nearest) as f64 / nearest.max(1) as f64
}
