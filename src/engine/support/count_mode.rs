//! The arithmetic of a count: exact, modulo a number, or only up to one.

use std::hint::select_unpredictable;

use super::path_count::PathCount;
use crate::compile::Stop;

/// In every mode, a count of `u64::MAX` stands for that many paths or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountMode {
    Exact,
    /// Not 0.
    Modulo(u64),
    /// Counting may stop once it has this many.
    AtMost(u64),
}

impl CountMode {
    /// The sum of two counts that have been [reduced](Self::reduce), and have not overflowed if there is a modulus.
    #[inline]
    pub(crate) fn add(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Exact | Self::AtMost(_) => a.saturating_add(b),
            Self::Modulo(modulus) => {
                let (sum, has_carry) = a.overflowing_add(b);
                select_unpredictable(has_carry | (sum >= modulus), sum.wrapping_sub(modulus), sum)
            }
        }
    }

    /// Brings an exact count below the modulus, unless it has overflowed.
    #[inline]
    pub(crate) fn reduce(self, count: u64) -> u64 {
        match self {
            Self::Modulo(modulus) if count >= modulus && count != u64::MAX => count % modulus,
            Self::Exact | Self::Modulo(_) | Self::AtMost(_) => count,
        }
    }

    /// The sum of a running total and the count of one more part. Either may have overflowed.
    pub(crate) fn add_part(self, total: u64, part: u64) -> u64 {
        if total.max(part) == u64::MAX { u64::MAX } else { self.add(total, self.reduce(part)) }
    }

    /// `count` may have overflowed.
    pub(crate) fn multiply(self, count: u64, factor: u64) -> u64 {
        match self {
            Self::Modulo(modulus) if count != u64::MAX => {
                (u128::from(count) * u128::from(factor) % u128::from(modulus)) as u64
            }
            Self::Exact | Self::Modulo(_) | Self::AtMost(_) => count.saturating_mul(factor),
        }
    }

    /// The count past which nothing changes the answer.
    pub(crate) fn enough(self) -> u64 {
        match self {
            Self::AtMost(most) => most,
            Self::Exact | Self::Modulo(_) => u64::MAX,
        }
    }

    /// From a reduced total, and the way that its search ended.
    pub(crate) fn answer(self, total: u64, outcome: Result<(), Stop>) -> PathCount {
        match self {
            Self::AtMost(most) if total >= most => PathCount::AtLeast(most),
            Self::Exact | Self::Modulo(_) | Self::AtMost(_) => PathCount::of(total, outcome),
        }
    }
}
