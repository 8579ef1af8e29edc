//! The generator's errors, and the constraints that they name.

use std::fmt;

use crate::search::{InputError, Stop};
use crate::text::quoted;
use crate::words::Board;

/// Why a [`Generator`](super::Generator) made no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// It is proved that no board can meet a constraint, together with the others.
    #[error("no board can {constraint}: {reason}")]
    #[non_exhaustive]
    Impossible {
        /// The constraint.
        constraint: Constraint,
        /// Why not, in words.
        reason: String,
    },
    /// The budget ran out. Such a board may still exist.
    #[error("gave up looking for a board to {constraint}: {reason}")]
    #[non_exhaustive]
    GaveUp {
        /// A constraint that the nearest board did not meet.
        constraint: Constraint,
        /// The limit that was met.
        reason: Stop,
        /// The nearest board, if any had been judged.
        nearest: Option<Board>,
    },
    /// The rules do not fit the shape, or something is too large or empty.
    #[error(transparent)]
    Invalid(#[from] InputError),
}

/// Why a search made no board. It lets `?` pass on a [`Stop`], which becomes [`GenerateError::GaveUp`] at the top level.
pub(super) enum Failure {
    Error(GenerateError),
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Error(error.into())
    }
}

pub(super) fn impossible(constraint: Constraint, reason: impl Into<String>) -> Failure {
    Failure::Error(GenerateError::Impossible { constraint, reason: reason.into() })
}

/// Something asked of a generated board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constraint {
    /// Its tiles come from the [`TileSource`](super::TileSource).
    Tiles,
    /// [`Generator::word_count`](super::Generator::word_count).
    WordCount,
    /// [`Generator::score`](super::Generator::score).
    Score,
    /// One word of [`Generator::containing`](super::Generator::containing).
    Contains(String),
    /// One word under [`Generator::each_once`](super::Generator::each_once).
    Once(String),
    /// One word of [`Generator::excluding`](super::Generator::excluding).
    Excludes(String),
    /// [`Generator::using_every_cell`](super::Generator::using_every_cell).
    EveryCell,
    /// It has been rated by the [`Objective`](super::Objective).
    Objective,
    /// [`Generator::covering`](super::Generator::covering).
    Cover,
    /// The word of [`Generator::spanning`](super::Generator::spanning).
    Spans(String),
    /// [`Generator::message`](super::Generator::message), or [`Generator::without_filler`](super::Generator::without_filler).
    Message,
    /// The name given to [`Generator::such_that`](super::Generator::such_that) or
    /// [`Generator::counting`](super::Generator::counting).
    Condition(String),
}

/// Prints what the board is to do: `contain "cat"`.
impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles => f.write_str("be made of these tiles"),
            Self::WordCount => f.write_str("have a word count in the range"),
            Self::Score => f.write_str("have a score in the range"),
            Self::Contains(word) => write!(f, "contain {}", quoted(word)),
            Self::Once(word) => write!(f, "contain {} only once", quoted(word)),
            Self::Excludes(word) => write!(f, "exclude {}", quoted(word)),
            Self::EveryCell => f.write_str("use every cell in some word"),
            Self::Cover => f.write_str("be covered by its words in just one way"),
            Self::Spans(word) => write!(f, "have {} touch two opposite sides", quoted(word)),
            Self::Message => f.write_str("leave the right cells over for its message or filler"),
            Self::Condition(name) => write!(f, "meet the condition {}", quoted(name)),
            Self::Objective => f.write_str("be rated by the objective"),
        }
    }
}
