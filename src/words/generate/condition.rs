//! A caller's own constraint on a board and its words.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::words::{Board, Solution};

type Count<'r> = Arc<dyn Fn(&Board, &Solution) -> u64 + Send + Sync + 'r>;

/// It holds if `count` is in `range`. How far outside it is tells annealing which way to go.
#[derive(Clone)]
pub(super) struct Condition<'r> {
    pub(super) name: String,
    pub(super) range: RangeInclusive<u64>,
    pub(super) count: Count<'r>,
}

impl fmt::Debug for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Condition").field("name", &self.name).field("range", &self.range).finish_non_exhaustive()
    }
}
