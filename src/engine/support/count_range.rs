//! A range of counts, in one form whatever kind of range the caller wrote.

use std::ops::{Bound, RangeBounds};

/// Bounds on a count, both included: the cells of a path, or the paths of a cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CountRange {
    /// For the cells of a path, at least 1.
    pub(crate) least: usize,
    pub(crate) most: Option<usize>,
}

impl CountRange {
    /// Every path.
    #[cfg(feature = "routes")]
    pub(crate) const ANY: Self = Self { least: 1, most: None };

    pub(crate) fn of(counts: impl RangeBounds<usize>) -> Self {
        let least = match counts.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&fewer) => fewer.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match counts.end_bound() {
            Bound::Included(&usize::MAX) | Bound::Unbounded => Self { least, most: None },
            Bound::Included(&most) => Self { least, most: Some(most) },
            Bound::Excluded(0) => Self { least: 1, most: Some(0) },
            Bound::Excluded(&more) => Self { least, most: Some(more - 1) },
        }
    }

    #[cfg(feature = "routes")]
    pub(crate) fn is_empty(self) -> bool {
        self.most.is_some_and(|most| most < self.least)
    }

    #[inline]
    #[cfg(feature = "routes")]
    pub(crate) fn admits(self, count: usize) -> bool {
        count >= self.least && self.most.is_none_or(|most| count <= most)
    }

    /// `count`, as a memo's key needs it: with no upper bound, all counts from `least` on are the same. `None` if it is too large.
    #[inline]
    pub(crate) fn tracked(self, count: usize) -> Option<usize> {
        match self.most {
            Some(most) => (count <= most).then_some(count),
            None => Some(count.min(self.least)),
        }
    }
}
