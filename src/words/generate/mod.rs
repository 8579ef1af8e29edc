//! Generates boards that meet constraints, by simulated annealing with random restarts.
//!
//! | Step | Module |
//! |---|---|
//! | The caller says what is wanted | [`request`] |
//! | That is checked and compiled, once for all threads | [`plan`] |
//! | Requests that plainly cannot be met are refused | [`feasibility`] |
//! | Independent runs are spread over threads | [`restarts`] |
//! | Each run makes a first board, with the required words placed directly where it can | [`initial_board`], [`layout`] |
//! | It then makes random changes, and keeps those that help | [`anneal`], [`evaluate`](mod@evaluate) |
//!
//! Throughout, a `word: usize` is an index into the required words, and a word's *answer* is the path on which it lies.
//!
//! A seed's board depends on the order of the random draws and, under a budget of steps, on each charge to the meter.
//! The sizes of those charges are rough costs of the work, in steps of a few nanoseconds.

mod anneal;
mod answers;
mod copy;
mod eight_directions;
mod error;
mod evaluate;
mod evaluation;
mod feasibility;
mod forbidden;
mod geometry;
mod initial_board;
mod insert_word;
mod layout;
mod objective;
mod plan;
mod puzzle;
mod request;
mod restarts;
mod rolled_board;
mod source;
mod workspace;

pub use error::{Constraint, GenerateError};
use error::{Failure, impossible};
use evaluation::Candidate;
pub use objective::Objective;
use plan::Plan;
pub use puzzle::{Answer, Puzzle};
pub use request::Generator;
use rolled_board::RolledBoard;
pub use source::TileSource;

use crate::engine::Meter;
use crate::random::Random;

/// The budget of a request that sets no limit: a few seconds' work.
const DEFAULT_STEPS: u64 = 1_000_000_000;
const MAX_THREADS: usize = 256;

impl Generator<'_> {
    /// A board that meets the constraints.
    ///
    /// # Errors
    /// If plainly there is none, or the budget runs out first, or the rules do not fit the shape.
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

    fn search(&self, seed: u64, objective: Option<&Objective<'_>>) -> Result<Puzzle, GenerateError> {
        if let Some(word) = &self.spanning
            && self.spanning_index().is_none()
        {
            return self.clone().containing([word]).search(seed, objective);
        }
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
        } else if let Some(word) = self.required.first() {
            Some(Constraint::Contains(word.clone()))
        } else if let Some(word) = self.blocked.first() {
            Some(Constraint::Excludes(word.clone()))
        } else if self.word_count.is_some() {
            Some(Constraint::WordCount)
        } else if self.score.is_some() {
            Some(Constraint::Score)
        } else if self.uses_every_cell {
            Some(Constraint::EveryCell)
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
        let Some(first_constraint) = self.first_constraint(objective) else {
            let rolled = RolledBoard::roll(&plan, &mut Random::new(seed), meter)?;
            return Ok(Puzzle { board: rolled.board, answers: Vec::new() });
        };
        feasibility::check(&plan, meter)?;
        let threads = self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let (constraint, nearest) = match restarts::search(&plan, seed, threads.clamp(1, MAX_THREADS), meter) {
            None => (first_constraint, None),
            Some(Candidate { board, evaluation }) => match evaluation.unmet {
                Some(constraint) => (constraint, Some(board)),
                None => {
                    let found = self.required.iter().cloned().zip(evaluation.answers.into_iter().flatten());
                    return Ok(Puzzle { board, answers: found.map(|(word, path)| Answer { word, path }).collect() });
                }
            },
        };
        Err(match meter.stop() {
            Some(reason) => Failure::Error(GenerateError::GaveUp { constraint, reason, nearest }),
            // The search fails with budget to spare only if there is just one board to try.
            None => impossible(constraint, "the template has no `?` to fill"),
        })
    }
}
