//! What is summed over paths. A set of paths has one *value*, and engines only ever unite two sets or lengthen one.
//!
//! | | No path | The empty path | Uniting | Adding a cell |
//! |---|---|---|---|---|
//! | [`Greatest`] | −∞ | 0 | max | + its weight |
//! | [`Number`] | 0 | 1 | + | no change |

use crate::compile::Cell;

/// A sum of weights. Those are 64 bits, so no path that fits in memory can overflow it.
pub(crate) type Total = i128;

pub(crate) trait Algebra {
    type Value: Copy + Ord;
    const NO_PATH: Self::Value;
    const EMPTY_PATH: Self::Value;

    fn unite(a: Self::Value, b: Self::Value) -> Self::Value;
    fn lengthen(value: Self::Value, gain: Total) -> Self::Value;
    fn reading(value: Self::Value) -> Reading;
}

/// What a value says, for code that serves both algebras.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Greatest(Option<Total>),
    Number(u64),
}

pub(crate) struct Greatest;

impl Algebra for Greatest {
    type Value = Total;
    const NO_PATH: Total = Total::MIN;
    const EMPTY_PATH: Total = 0;

    #[inline]
    fn unite(a: Total, b: Total) -> Total {
        a.max(b)
    }

    #[inline]
    fn lengthen(value: Total, gain: Total) -> Total {
        if value == Self::NO_PATH { value } else { value + gain }
    }

    #[inline]
    fn reading(value: Total) -> Reading {
        Reading::Greatest((value != Self::NO_PATH).then_some(value))
    }
}

/// It stops at `u64::MAX`.
pub(crate) struct Number;

impl Algebra for Number {
    type Value = u64;
    const NO_PATH: u64 = 0;
    const EMPTY_PATH: u64 = 1;

    #[inline]
    fn unite(a: u64, b: u64) -> u64 {
        a.saturating_add(b)
    }

    #[inline]
    fn lengthen(value: u64, _: Total) -> u64 {
        value
    }

    #[inline]
    fn reading(value: u64) -> Reading {
        Reading::Number(value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weights<'a> {
    /// Each cell weighs 1.
    Cells,
    ByCell(&'a [i64]),
}

impl Weights<'_> {
    #[inline]
    pub(crate) fn of(self, cell: Cell) -> i64 {
        match self {
            Self::Cells => 1,
            Self::ByCell(weights) => weights[cell as usize],
        }
    }

    pub(crate) fn sum(self, cells: &[Cell]) -> Total {
        cells.iter().map(|&cell| Total::from(self.of(cell))).sum()
    }
}
