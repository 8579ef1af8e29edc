//! Why a search could not start, or did not finish.

use std::fmt;

use super::Stop;
use crate::grid::{Pos, Shape};
use crate::neighbourhood::ShapeError;

/// Why a search has no finished answer. `T` is the type of the answer.
///
/// Whatever `T` is, it converts to an [`Error`](crate::Error), so `?` works across different searches.
///
/// ```
/// use gridseek::{Budget, Eight, Enumerate, Grid, SearchError, Searcher, Trie};
///
/// let grid: Grid<char> = "ca\nxt".parse()?;
/// let trie = Trie::new(["cat".chars(), "act".chars()])?;
/// let searcher = Searcher::new(&grid, Eight)?.budget(Budget::new().steps(1));
/// match searcher.search(Enumerate::new(&trie)) {
///     Ok(all) => println!("exactly {}", all.len()),
///     Err(SearchError::GaveUp { partial, .. }) => {
///         println!("at least {}", partial.len())
///     }
///     Err(error) => return Err(error.into()),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError<T = ()> {
    /// The [`Budget`](crate::Budget) ran out.
    #[error("the search gave up: {reason}")]
    GaveUp {
        /// The limit that was met.
        reason: Stop,
        /// What had been found. What it lacks may still be on the grid.
        partial: T,
    },
    /// The search could not start.
    #[error(transparent)]
    Invalid(#[from] InputError),
}

impl<T> SearchError<T> {
    /// What had been found, if the search gave up.
    pub fn into_partial(self) -> Option<T> {
        match self {
            Self::GaveUp { partial, .. } => Some(partial),
            Self::Invalid(_) => None,
        }
    }

    /// The error without its partial result, as an [`Error`](crate::Error) holds it.
    pub fn without_partial(self) -> SearchError {
        match self {
            Self::GaveUp { reason, .. } => SearchError::GaveUp { reason, partial: () },
            Self::Invalid(error) => SearchError::Invalid(error),
        }
    }
}

/// Leaves out the partial result, which may be huge.
impl<T> fmt::Debug for SearchError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GaveUp { reason, .. } => f.debug_struct("GaveUp").field("reason", reason).finish_non_exhaustive(),
            Self::Invalid(error) => f.debug_tuple("Invalid").field(error).finish(),
        }
    }
}

/// What is wrong with a search's grid, rules or sequence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The sequence or word to find has nothing in it.
    #[error("the sequence to find is empty")]
    EmptySequence,
    /// A cell named by the rules or the strategy is not on the grid.
    #[error("the cell at {pos}, counting from 0, is off the {shape} grid")]
    OffGrid {
        /// The cell.
        pos: Pos,
        /// The grid's shape.
        shape: Shape,
    },
    /// The neighbourhood refuses the grid's shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A searcher was asked to change its grid, but its rules have bars that
    /// [`bar_cells_in`](crate::Rules::bar_cells_in) or [`bar_steps_in`](crate::Rules::bar_steps_in) read from a grid.
    #[error("the bars were read from a grid, and may not hold after a change; use `reload_with_rules`")]
    StaleBars,
    /// A cell's weight does not fit an `i64`.
    #[error("the weight of the cell at {pos}, counting from 0, does not fit a signed 64-bit number")]
    WeightOutOfRange {
        /// The cell.
        pos: Pos,
    },
    /// A cost is negative, or NaN.
    #[error("the cost of going to the cell at {pos}, counting from 0, is negative or not a number")]
    NegativeCost {
        /// The cell that the step enters, or that the path starts on.
        pos: Pos,
    },
    /// The search reached a cell whose least cost is `u64::MAX` or more, or an infinite float.
    #[error(
        "the cost of the cheapest path to the cell at {pos}, counting from 0, is infinite or too great for 64 bits"
    )]
    CostOverflow {
        /// The cell.
        pos: Pos,
    },
    /// Under [`no_crossing`](crate::Rules::no_crossing), a cheapest path may cross itself. Finding one that does not is NP-hard.
    #[error("a cheapest path may cross itself in the 2x2 block at {pos}, counting from 0, which `no_crossing` forbids")]
    Crossing {
        /// The top left cell of the block.
        pos: Pos,
    },
    /// A count was to be taken modulo 0.
    #[error("a count cannot be taken modulo 0")]
    ZeroModulus,
    /// A `words::Prover` cannot bound what its solver's boards score.
    #[error("the best boards cannot be proved {0}")]
    Unprovable(Unprovable),
    /// Something is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A strategy of your own refused its question, for the reason given.
    #[error("{0}")]
    Other(String),
}

/// What keeps a `words::Prover` from bounding the scores: mostly a setting of its solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unprovable {
    /// It has swaps.
    #[error("with swaps")]
    Swaps,
    /// It counts only its top words.
    #[error("when only the top words count")]
    Top,
    /// Its rules let a word use a cell again.
    #[error("when a word may use a cell again")]
    Reuse,
    /// Its scoring is not by length or by word.
    #[error("unless words are scored by their length, or each has a value of its own")]
    Scoring,
    /// The board has too many cells to fill.
    #[error("with {count} open cells, since the limit is {most}")]
    OpenCells {
        /// How many it has.
        count: usize,
        /// The limit: 25, or fewer for an alphabet of hundreds of letters.
        most: usize,
    },
}

/// An input is past a limit on its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value} {kind} is over the limit of {limit}")]
pub struct LimitError {
    kind: Limit,
    limit: usize,
    value: usize,
}

impl LimitError {
    /// Fails if `value` is over `limit`.
    #[inline]
    pub(crate) fn check(kind: Limit, limit: usize, value: usize) -> Result<(), Self> {
        if value <= limit { Ok(()) } else { Err(Self { kind, limit, value }) }
    }

    /// Which limit it is.
    pub fn kind(&self) -> Limit {
        self.kind
    }

    /// The most that is allowed.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The size that was met. Reading stopped there, so the whole may be larger.
    pub fn value(&self) -> usize {
        self.value
    }
}

/// A size that has a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Cells in a grid. A reader's limit counts tiles. A search's limit, of 2<sup>28</sup>, also counts each letter
    /// of any tile that is not one plain letter.
    Cells,
    /// Letters in a word.
    WordLength,
    /// Entries in a word list.
    ListWords,
    /// Bytes in a line of text.
    LineBytes,
    /// Bytes in a word list or a board file.
    FileBytes,
}

/// Prints what is counted: `cells in a grid`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cells => "cells in a grid",
            Self::WordLength => "letters in a word",
            Self::ListWords => "words in a list",
            Self::LineBytes => "bytes in a line",
            Self::FileBytes => "bytes in a file",
        })
    }
}
