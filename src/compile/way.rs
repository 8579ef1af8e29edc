//! Forward or backward along the steps of a grid.

/// Which way a search follows the steps that the rules allow.
///
/// Steps may be one-way, so this matters. Going forward, a search builds a path from its first cell, and a step from `a` to
/// `b` leads from `a` to `b`. Going backward, it builds the path from its last cell, and the same step leads from `b` to `a`.
///
/// Tables that differ between the two are arrays of two, indexed by `way as usize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Way {
    #[default]
    Forward,
    Backward,
}

impl Way {
    pub(crate) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// What a step adds to a cell's number when it is taken this way, if going forward it adds `offset`.
    #[inline]
    pub(super) fn orient(self, offset: i32) -> i32 {
        match self {
            Self::Forward => offset,
            Self::Backward => -offset,
        }
    }
}
