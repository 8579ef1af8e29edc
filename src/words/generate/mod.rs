//! Generates boards that meet constraints: the required words are placed, and the other cells are annealed.
//!
//! | Step | Module |
//! |---|---|
//! | The caller says what is wanted | [`request`] |
//! | That is checked and compiled, once for all threads | [`plan`] |
//! | Requests that plainly cannot be met are refused | [`feasibility`] |
//! | Independent runs are spread over threads | [`restarts`] |
//! | Each run lays out the required words and the message, or proves that they do not fit | [`placer`] |
//! | It then rolls the other cells, makes random changes to them, and keeps those that help | [`anneal`], [`evaluate`] |
//!
//! Throughout, a `word: usize` is an index into the required words, and a word's *answer* is the path on which it lies.
//!
//! A seed's board depends on the order of the random draws and, under a budget of steps, on each charge to the meter.
//! The sizes of those charges are rough costs of the work, in steps of a few nanoseconds.

mod anneal;
mod condition;
mod eight_directions;
mod error;
mod evaluate;
mod feasibility;
mod filler;
mod forbidden;
mod geometry;
mod objective;
mod placer;
mod plan;
mod puzzle;
mod request;
mod restarts;
mod rolled_board;
mod seed;
mod source;
mod spelled_word;
mod spelling;
mod tiles;
mod word_set;

use anneal::Candidate;
pub use error::{Constraint, GenerateError};
use error::{Failure, impossible};
#[cfg(feature = "prove")]
pub(super) use geometry::adjacent_cells;
pub use objective::Objective;
use placer::{Arrangement, Problem};
use plan::Plan;
pub(super) use puzzle::MessageWord;
pub use puzzle::{Answer, Puzzle};
pub use request::Generator;
pub(super) use restarts::thread_count;
use rolled_board::RolledBoard;
pub use source::TileSource;
#[cfg(feature = "prove")]
pub(super) use source::letter_tile;

use crate::compile::{Cell, uninterrupted};
use crate::engine::Meter;
use crate::grid::Path;
use crate::random::Random;
use crate::words::Board;

/// The budget of a request that sets no limit: a few seconds' work.
const DEFAULT_STEPS: u64 = 1_000_000_000;

impl Generator<'_> {
    /// A board that meets the constraints.
    ///
    /// # Errors
    /// If it is proved that there is none, or the budget runs out first, or the rules do not fit the shape.
    pub fn generate(&self, seed: u64) -> Result<Puzzle, GenerateError> {
        self.search(seed, None)
    }

    /// The best board met, among those that meet the constraints, by the time that the objective's
    /// target is reached or the budget runs out.
    ///
    /// ```
    /// use gridseek::words::{Dictionary, Generator, Objective, Solver};
    /// use gridseek::{Budget, Scratch, Shape};
    ///
    /// let solver =
    ///     Solver::new(&Dictionary::from_words(["tea", "eat", "ate", "seat", "dog"])?);
    /// let generator = Generator::new(&solver, Shape::new(2, 2)?)
    ///     .budget(Budget::new().steps(100_000));
    /// let best = generator.maximize(&Objective::word_count(), 1)?;
    /// assert_eq!(solver.tally(best.board(), &mut Scratch::new())?.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::generate`]. Running out of budget is an error only if no board was fit.
    pub fn maximize(&self, objective: &Objective<'_>, seed: u64) -> Result<Puzzle, GenerateError> {
        self.search(seed, Some(objective))
    }

    /// [`Self::maximize`], on the caller's meter.
    #[cfg(feature = "prove")]
    pub(super) fn maximize_on(&self, objective: &Objective<'_>, meter: &mut Meter) -> Option<Board> {
        self.search_with_meter(0, Some(objective), meter).ok().map(Puzzle::into_board)
    }

    fn search(&self, seed: u64, objective: Option<&Objective<'_>>) -> Result<Puzzle, GenerateError> {
        let budget = self.budget.clone();
        let mut meter = if budget.has_limit() { budget } else { budget.steps(DEFAULT_STEPS) }.meter();
        self.search_with_meter(seed, objective, &mut meter).map_err(|failure| match failure {
            Failure::Error(error) => error,
            Failure::Stopped(reason) => {
                let constraint = self.first_constraint(objective).unwrap_or(Constraint::Tiles);
                GenerateError::GaveUp { constraint, reason, nearest: None }
            }
        })
    }

    /// The constraint to report if the search ends before any board is evaluated. `None` if any board will do.
    fn first_constraint(&self, objective: Option<&Objective<'_>>) -> Option<Constraint> {
        if self.is_cover {
            Some(Constraint::Cover)
        } else if let Some(word) = self.required.first().or(self.spanning.as_ref()) {
            Some(Constraint::Contains(word.clone()))
        } else if !self.message.is_empty() || !self.has_filler {
            Some(Constraint::Message)
        } else if let Some(word) = self.blocked.first() {
            Some(Constraint::Excludes(word.clone()))
        } else if self.word_count.is_some() {
            Some(Constraint::WordCount)
        } else if self.score.is_some() {
            Some(Constraint::Score)
        } else if self.uses_every_cell {
            Some(Constraint::EveryCell)
        } else if let Some(condition) = self.conditions.first() {
            Some(Constraint::Condition(condition.name.clone()))
        } else {
            objective.map(|_| Constraint::Objective)
        }
    }

    fn search_with_meter(
        &self,
        seed: u64,
        objective: Option<&Objective<'_>>,
        meter: &mut Meter,
    ) -> Result<Puzzle, Failure> {
        let plan = Plan::new(self, objective, meter)?;
        if self.first_constraint(objective).is_none() {
            let rolled = RolledBoard::roll(&plan, &Arrangement::of_template(&plan), &mut Random::new(seed), meter)?;
            return Ok(plain_puzzle(&plan, rolled.board));
        }
        let problem = Problem::new(&plan, meter)?;
        feasibility::check(&problem, meter)?;
        let seed = seed::mix_with_request(seed, &plan);
        let best = restarts::search(&problem, seed, thread_count(self.threads), meter)?;
        // The search is over, so its budget no longer counts.
        let board = uninterrupted(|never| plan.board_of(&best.tiles, never));
        match (best.evaluation.unmet.clone(), meter.stop()) {
            (None, _) => Ok(finished_puzzle(&plan, board, &best)),
            (Some(constraint), Some(reason)) => {
                Err(Failure::Error(GenerateError::GaveUp { constraint, reason, nearest: Some(board) }))
            }
            // The search fails with budget to spare only if there is just one board to try.
            (Some(constraint), None) => Err(impossible(constraint, "the template has no `?` to fill")),
        }
    }
}

/// One with no answers.
fn plain_puzzle(plan: &Plan<'_>, board: Board) -> Puzzle {
    let moves = plan.request.solver.rules.movement().neighbourhood.regular_moves();
    let folding = plan.alphabet.folding();
    Puzzle {
        board,
        answers: Vec::new(),
        message_cells: Vec::new(),
        has_missed_target: false,
        message_words: plan.request.message.split_whitespace().map(|word| MessageWord::new(word, folding)).collect(),
        is_cover: plan.request.is_cover,
        is_hex: moves.is_some_and(|moves| moves.by_row_parity[0] != moves.by_row_parity[1]),
        is_turkish: folding.is_turkish(),
    }
}

fn finished_puzzle(plan: &Plan<'_>, board: Board, best: &Candidate) -> Puzzle {
    let pos_of = |&cell: &Cell| plan.rules.topology().pos_of(cell);
    let answers = plan.required.iter().zip(&best.answers);
    let answers = answers
        .map(|(word, cells)| Answer { word: word.text.clone(), path: Path::from_search(cells.iter().map(pos_of)) });
    Puzzle {
        answers: answers.collect(),
        message_cells: best.message.iter().map(pos_of).collect(),
        has_missed_target: plan.objective.is_some_and(|it| it.target.is_finite() && best.evaluation.rating < it.target),
        ..plain_puzzle(plan, board)
    }
}
