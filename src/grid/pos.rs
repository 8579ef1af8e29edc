//! The row and column of a cell.

use std::fmt;

/// A cell's address, counted from 0 at the top left. Positions sort in row-major order.
///
/// ```
/// use gridseek::Pos;
///
/// assert!(Pos::new(0, 9) < Pos { row: 1, col: 0 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the leftmost one.
    pub col: usize,
}

impl Pos {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// From a row and a column.
impl From<(usize, usize)> for Pos {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<&Pos> for Pos {
    fn from(pos: &Pos) -> Self {
        *pos
    }
}

/// From a row and a column.
impl From<&(usize, usize)> for Pos {
    fn from(pair: &(usize, usize)) -> Self {
        Self::from(*pair)
    }
}

/// Prints `(row, col)`, from 0.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.row, self.col))
    }
}
