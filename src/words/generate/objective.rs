//! The function that the generator maximizes.

use std::fmt;
use std::sync::Arc;

use crate::search::Tally;
use crate::words::Board;

type Rating<'r> = Arc<dyn Fn(&Board, Tally) -> f64 + Send + Sync + 'r>;

/// What [`Generator::maximize`](super::Generator::maximize) makes as large as it can.
///
/// ```
/// use gridseek::words::Objective;
///
/// let points_per_word =
///     Objective::new(|_, tally| tally.score() as f64 / (1 + tally.count()) as f64);
/// let good_enough = Objective::score().target(3000.0);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Objective<'r> {
    pub(super) rate: Rating<'r>,
    pub(super) target: f64,
}

impl<'r> Objective<'r> {
    /// Rates a board from its tiles and the solver's tally of it. NaN is the worst rating.
    pub fn new(rate: impl Fn(&Board, Tally) -> f64 + Send + Sync + 'r) -> Self {
        Self { rate: Arc::new(rate), target: f64::INFINITY }
    }

    /// The board's score.
    pub fn score() -> Self {
        Self::new(|_, tally| tally.score() as f64)
    }

    /// The number of words on the board.
    pub fn word_count() -> Self {
        Self::new(|_, tally| tally.count() as f64)
    }

    /// Ends the search at the first board rated `target` or more. If the budget runs out first, the best board is returned, and
    /// says that it [missed the target](super::Puzzle::missed_target).
    pub fn target(self, target: f64) -> Self {
        Self { target, ..self }
    }
}

impl fmt::Debug for Objective<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Objective").field("target", &self.target).finish_non_exhaustive()
    }
}
