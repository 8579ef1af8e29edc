//! The incumbent: the best answer so far, which the engines of the [portfolio](super::portfolio) share.

use super::answer::{Best, Route};
use super::semiring::{Total, Weights};
use crate::compile::Cell;

/// What is wanted, and where to write it. The answer is written in place so that a partial one survives an error.
pub(super) enum Goal<'a> {
    Best {
        weights: Weights<'a>,
        best: &'a mut Best,
    },
    /// Counting may stop once there are `enough`.
    Count {
        count: &'a mut u64,
        enough: u64,
    },
}

impl<'a> Goal<'a> {
    /// A count weighs each cell as 1.
    pub(super) fn weights(&self) -> Weights<'a> {
        if let Self::Best { weights, .. } = self { *weights } else { Weights::Cells }
    }

    pub(super) fn is_counting(&self) -> bool {
        matches!(self, Self::Count { .. })
    }
}

/// The best path found, or the most paths counted, by any engine.
pub(super) struct Incumbent<'a> {
    goal: Goal<'a>,
    /// No path has a greater total, so one that reaches this is optimal.
    upper_bound: Total,
}

impl<'a> Incumbent<'a> {
    pub(super) fn new(goal: Goal<'a>, upper_bound: Total) -> Self {
        Self { goal, upper_bound }
    }

    pub(super) fn is_counting(&self) -> bool {
        self.goal.is_counting()
    }

    pub(super) fn upper_bound(&self) -> Total {
        self.upper_bound
    }

    pub(super) fn best_total(&self) -> Option<Total> {
        match &self.goal {
            Goal::Best { best, .. } => best.total(),
            Goal::Count { .. } => None,
        }
    }

    /// Keeps the path if it is better. Does nothing when counting.
    pub(super) fn offer_path(&mut self, cells: Vec<Cell>) {
        if let Goal::Best { weights, best } = &mut self.goal {
            best.keep_better(Best::Found(Route { total: weights.sum(&cells), cells }));
        }
    }

    /// Every engine counts the same paths, so their partial counts are not added: the greatest is kept.
    pub(super) fn offer_count(&mut self, at_least: u64) {
        if let Goal::Count { count, .. } = &mut self.goal {
            **count = at_least.max(**count);
        }
    }

    /// Whether the path has reached the upper bound, or the count is high enough.
    pub(super) fn is_unbeatable(&self) -> bool {
        match &self.goal {
            Goal::Best { best, .. } => best.total() >= Some(self.upper_bound),
            Goal::Count { count, enough } => **count >= *enough,
        }
    }
}
