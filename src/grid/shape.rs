use std::fmt;

use super::{GridError, Pos};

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
    pub(crate) const ONE_CELL: Self = Self { rows: 1, cols: 1 };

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

    pub(crate) const fn index_of(self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    pub(crate) const fn pos_of(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    pub(super) const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }
}

/// Prints rows, then columns: `4x5`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
