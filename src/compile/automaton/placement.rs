//! Tiles that may only begin a sequence, or only end one.

use std::ops::Range;

use crate::compile::Way;

/// Where in a sequence a [face](super::face::Face), one reading of a tile, may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Anywhere,
    /// Only at the start, like the tile `de-`.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    First,
    /// Only at the end, like the tile `-ing`.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    Last,
}

impl Placement {
    /// Whether another tile may come before the face.
    #[inline]
    pub(crate) fn may_follow(self) -> bool {
        match self {
            Self::Anywhere | Self::Last => true,
            Self::First => false,
        }
    }

    /// Whether another tile may come after the face.
    #[inline]
    pub(crate) fn may_precede(self) -> bool {
        match self {
            Self::Anywhere | Self::First => true,
            Self::Last => false,
        }
    }

    /// Whether the face may cover `positions` of a sequence of `len` symbols.
    #[inline]
    pub(crate) fn allows(self, positions: Range<usize>, len: usize) -> bool {
        (positions.start == 0 || self.may_follow()) && (positions.end == len || self.may_precede())
    }

    /// Whether a path going `way` may step on to the face from another tile.
    #[inline]
    pub(super) fn is_enterable(self, way: Way) -> bool {
        match way {
            Way::Forward => self.may_follow(),
            Way::Backward => self.may_precede(),
        }
    }
}
