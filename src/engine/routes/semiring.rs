//! The two semirings that let one engine both find the best path and count the paths.
//!
//! A set of paths is summed up in one *value*. Engines only ever take the union of two sets, or extend every path of one.
//!
//! | | No path | The empty path | Union | Extending by a cell |
//! |---|---|---|---|---|
//! | [`MaxPlus`] | −∞ | 0 | max | + its weight |
//! | [`Counting`] | 0 | 1 | + | no change |

use crate::compile::Cell;
use crate::engine::CountMode;

/// A sum of weights. Those are 64 bits, so no path that fits in memory can overflow it.
pub(crate) type Total = i128;

pub(super) trait Semiring {
    type Value: Copy + Ord;
    /// The semiring's zero.
    const NO_PATH: Self::Value;
    /// The semiring's one.
    const EMPTY_PATH: Self::Value;

    /// The value of the union of two disjoint sets of paths.
    fn union(a: Self::Value, b: Self::Value) -> Self::Value;
    /// The same, but a count is added as `mode` says.
    #[inline]
    fn union_in(_mode: CountMode, a: Self::Value, b: Self::Value) -> Self::Value {
        Self::union(a, b)
    }
    /// The value once each path has gained cells that weigh `weight` in all.
    fn extend(value: Self::Value, weight: Total) -> Self::Value;
    fn summary(value: Self::Value) -> Summary;
}

/// What a value means, for generic code that must report it.
#[derive(Clone, Copy)]
pub(super) enum Summary {
    /// `None` if there is no path.
    BestTotal(Option<Total>),
    Count(u64),
}

/// The greatest total of any path.
pub(super) struct MaxPlus;

impl Semiring for MaxPlus {
    type Value = Total;
    const NO_PATH: Total = Total::MIN;
    const EMPTY_PATH: Total = 0;

    #[inline]
    fn union(a: Total, b: Total) -> Total {
        a.max(b)
    }

    #[inline]
    fn extend(value: Total, weight: Total) -> Total {
        if value == Self::NO_PATH { value } else { value + weight }
    }

    #[inline]
    fn summary(value: Total) -> Summary {
        Summary::BestTotal((value != Self::NO_PATH).then_some(value))
    }
}

/// The number of paths, saturating at `u64::MAX`.
pub(super) struct Counting;

impl Semiring for Counting {
    type Value = u64;
    const NO_PATH: u64 = 0;
    const EMPTY_PATH: u64 = 1;

    #[inline]
    fn union(a: u64, b: u64) -> u64 {
        a.saturating_add(b)
    }

    #[inline]
    fn union_in(mode: CountMode, a: u64, b: u64) -> u64 {
        mode.add(a, b)
    }

    #[inline]
    fn extend(value: u64, _: Total) -> u64 {
        value
    }

    #[inline]
    fn summary(value: u64) -> Summary {
        Summary::Count(value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weights<'a> {
    /// Each cell weighs 1, so a path's total is its length.
    Cells,
    ByCell(&'a [i64]),
}

impl Weights<'_> {
    #[inline]
    pub(super) fn of(self, cell: Cell) -> i64 {
        match self {
            Self::Cells => 1,
            Self::ByCell(weights) => weights[cell as usize],
        }
    }

    pub(super) fn sum(self, cells: &[Cell]) -> Total {
        cells.iter().map(|&cell| Total::from(self.of(cell))).sum()
    }
}
