//! The answer to "how many?".

use std::fmt;

use crate::compile::Stop;

/// A number of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathCount {
    /// This many or, after `modulo`, this remainder.
    Exact(u64),
    /// `u64::MAX` or more.
    Overflow,
    /// This many had been counted when the search gave up, or when it reached the number that `at_most` set.
    AtLeast(u64),
    /// There is no end to them, since a path may go round a cycle as often as it likes.
    Unbounded,
}

impl PathCount {
    /// From a total that saturates at `u64::MAX`, and the way that its search ended.
    pub(crate) fn of(total: u64, outcome: Result<(), Stop>) -> Self {
        match outcome {
            Err(_) => Self::AtLeast(total),
            Ok(()) if total == u64::MAX => Self::Overflow,
            Ok(()) => Self::Exact(total),
        }
    }

    /// The number, if it is exact.
    pub fn exact(self) -> Option<u64> {
        match self {
            Self::Exact(count) => Some(count),
            Self::Overflow | Self::AtLeast(_) | Self::Unbounded => None,
        }
    }
}

/// A count equals a number only if it is exactly that number.
impl PartialEq<u64> for PathCount {
    fn eq(&self, number: &u64) -> bool {
        self.exact() == Some(*number)
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => count.fmt(f),
            Self::Overflow => write!(f, "at least {}", u64::MAX),
            Self::AtLeast(count) => write!(f, "at least {count}"),
            Self::Unbounded => f.write_str("unbounded"),
        }
    }
}
