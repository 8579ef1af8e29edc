//! What a search for routes returns.

use super::semiring::Total;
use crate::compile::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    /// Not empty.
    pub(crate) cells: Vec<Cell>,
    /// The sum of the cells' weights.
    pub(crate) total: Total,
}

/// The path with the greatest total.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Best {
    #[default]
    None,
    Found(Route),
    /// No path is best, because a path may repeat a cycle of positive weight.
    Unbounded,
}

impl Best {
    /// The result orders answers from worst to best: `None` is below every total.
    pub(super) fn total(&self) -> Option<Total> {
        match self {
            Self::None => None,
            Self::Found(route) => Some(route.total),
            Self::Unbounded => Some(Total::MAX),
        }
    }

    pub(super) fn keep_better(&mut self, other: Self) {
        if other.total() > self.total() {
            *self = other;
        }
    }
}

/// Whether a count or a total has a limit. It has none if a path may repeat a cycle, and gains by that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Finite,
    Unbounded,
}
