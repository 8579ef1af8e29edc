//! The size of a grid, and the errors of cells that do not fit one.
//!
//! The two types share a file because each refers to the other.

use std::fmt;

use super::Pos;
use crate::text::quoted;

/// A grid's number of rows and columns. Neither is 0.
///
/// ```
/// use gridseek::{Pos, Shape};
///
/// let shape = Shape::new(2, 3)?;
/// assert_eq!(shape.cell_count(), 6);
/// assert!(!shape.contains(Pos::new(2, 0)));
/// # Ok::<(), gridseek::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    cols: usize,
}

impl Shape {
    #[cfg(feature = "words")]
    pub(super) const ONE_CELL: Self = Self { rows: 1, cols: 1 };

    /// Too large for any step from its middle to reach an edge. No grid has this shape.
    pub(crate) const BOUNDLESS: Self = Self { rows: usize::MAX / 2, cols: usize::MAX / 2 };

    /// A shape of `rows` by `cols` cells.
    ///
    /// # Errors
    /// If either is 0, or their product overflows.
    #[inline]
    pub fn new(rows: usize, cols: usize) -> Result<Self, GridError> {
        match rows.checked_mul(cols) {
            Some(0) => Err(GridError::Empty),
            Some(cells) if isize::try_from(cells).is_ok() => Ok(Self { rows, cols }),
            _ => Err(GridError::TooLarge { rows, cols }),
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// Rows times columns.
    pub const fn cell_count(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// Whether `pos` is inside the shape.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Every position, in row-major order.
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos { row, col }))
    }

    /// The row-major index of `pos`, which is within the shape.
    pub(crate) const fn index_of(self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    /// The inverse of [`Self::index_of`].
    pub(crate) const fn pos_of(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }
}

/// Prints rows, then columns: `4x5`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Why a [`Grid`](super::Grid) or a [`Shape`] could not be made.
///
/// Fields count rows and columns from 0. Messages count them from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are no rows, or no columns.
    #[error("the grid is empty: it has no cells")]
    Empty,
    /// A row is not as long as the first.
    #[error("row {} has {found} cells, but row 1 has {expected}", row + 1)]
    #[non_exhaustive]
    Ragged {
        /// The row that differs.
        row: usize,
        /// The first row's length.
        expected: usize,
        /// This row's length.
        found: usize,
    },
    /// A flat vector does not fill the shape exactly.
    #[error("a {shape} grid has {} cells, not {found}", shape.cell_count())]
    #[non_exhaustive]
    CellCount {
        /// The shape asked for.
        shape: Shape,
        /// The vector's length.
        found: usize,
    },
    /// The cells cannot be addressed or allocated.
    #[error("a grid of {rows}x{cols} cells is too large")]
    #[non_exhaustive]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// A cell is not on the grid.
    #[error("the cell at {pos}, counting from 0, is off the {shape} grid")]
    #[non_exhaustive]
    OffGrid {
        /// The cell.
        pos: Pos,
        /// The grid's shape.
        shape: Shape,
    },
    /// A token did not parse as the cell type.
    #[error("row {}, column {}: cannot read {}: {cause}", pos.row + 1, pos.col + 1, quoted(token))]
    #[non_exhaustive]
    Token {
        /// Where the token stands.
        pos: Pos,
        /// The token, shortened if it is long.
        token: String,
        /// What the cell type's parser said.
        cause: String,
    },
}
