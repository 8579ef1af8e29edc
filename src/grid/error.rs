use super::{Pos, Shape};
use crate::text::quoted;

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
