//! Flips, rotations and parts of a grid.

use super::{Grid, GridError, Pos, Shape};

/// Each of these returns a changed copy.
impl<T: Clone> Grid<T> {
    /// Rows become columns.
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.rearranged(self.shape.transposed(), |pos| Pos::new(pos.col, pos.row))
    }

    /// Left and right change places.
    #[must_use]
    pub fn flip_horizontal(&self) -> Self {
        self.rearranged(self.shape, |pos| Pos::new(pos.row, self.shape.cols() - 1 - pos.col))
    }

    /// Top and bottom change places.
    #[must_use]
    pub fn flip_vertical(&self) -> Self {
        self.rearranged(self.shape, |pos| Pos::new(self.shape.rows() - 1 - pos.row, pos.col))
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub fn rotate_right(&self) -> Self {
        self.rearranged(self.shape.transposed(), |pos| Pos::new(self.shape.rows() - 1 - pos.col, pos.row))
    }

    /// A quarter turn anticlockwise.
    #[must_use]
    pub fn rotate_left(&self) -> Self {
        self.rearranged(self.shape.transposed(), |pos| Pos::new(pos.col, self.shape.cols() - 1 - pos.row))
    }

    /// The part of `shape` whose top left cell is at `corner`.
    ///
    /// # Errors
    /// If it reaches off the grid.
    pub fn sub_grid(&self, corner: Pos, shape: Shape) -> Result<Self, GridError> {
        let source = |pos: Pos| Pos::new(corner.row.saturating_add(pos.row), corner.col.saturating_add(pos.col));
        let last = source(Pos::new(shape.rows() - 1, shape.cols() - 1));
        if self.shape.contains(last) {
            Ok(self.rearranged(shape, source))
        } else {
            Err(GridError::OffGrid { pos: last, shape: self.shape })
        }
    }

    /// A grid of `shape`, in which each position has the cell that this grid has at `source(position)`.
    fn rearranged(&self, shape: Shape, source: impl Fn(Pos) -> Pos) -> Self {
        Self { shape, cells: shape.positions().map(|pos| self[source(pos)].clone()).collect() }
    }
}
