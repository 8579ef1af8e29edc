//! A rectangle of cells, and the addresses and paths within it.

mod cells;
mod columns;
mod drawing;
mod offset;
mod orientation;
mod path;
mod pos;
#[cfg(feature = "serde")]
mod serde_forms;
mod shape;
mod swapped;
mod text;
mod transform;

use std::ops::{Index, IndexMut};

pub use cells::Cells;
pub use drawing::Drawing;
#[cfg(feature = "words")]
pub(crate) use drawing::step_numbers;
pub use offset::Offset;
pub(crate) use orientation::Orientation;
pub use path::Path;
pub use pos::Pos;
pub use shape::{GridError, Shape};
pub(crate) use swapped::SwappedCells;
#[cfg(feature = "words")]
pub(crate) use text::lines;

/// A rectangle of cells of any type, stored row by row. It is never empty.
///
/// ```
/// use gridseek::{Grid, Pos};
///
/// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// grid[Pos::new(1, 2)] = 60;
/// assert_eq!(grid.row(1), Some(&[4, 5, 60][..]));
/// assert_eq!(grid.transpose().to_string(), " 1  4\n 2  5\n 3 60");
/// # Ok::<(), gridseek::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    shape: Shape,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of these rows, from the top.
    ///
    /// # Errors
    /// If the rows differ in length or hold no cells.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Result<Self, GridError> {
        let mut cells = Vec::new();
        let mut row_count = 0;
        let mut expected = 0;
        for (row, values) in rows.into_iter().enumerate() {
            let before = cells.len();
            cells.extend(values);
            let found = cells.len() - before;
            if row == 0 {
                expected = found;
            } else if found != expected {
                return Err(GridError::Ragged { row, expected, found });
            }
            row_count += 1;
        }
        Self::from_vec(Shape::new(row_count, expected)?, cells)
    }

    /// A grid of `cells`, which are in row-major order.
    ///
    /// # Errors
    /// If they do not fill `shape` exactly.
    pub fn from_vec(shape: Shape, cells: Vec<T>) -> Result<Self, GridError> {
        if cells.len() != shape.cell_count() {
            return Err(GridError::CellCount { shape, found: cells.len() });
        }
        Ok(Self { shape, cells })
    }

    /// A grid whose cells come from `cell`, called in row-major order.
    ///
    /// # Errors
    /// If the memory cannot be allocated.
    pub fn from_fn(shape: Shape, cell: impl FnMut(Pos) -> T) -> Result<Self, GridError> {
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(shape.cell_count())
            .map_err(|_| GridError::TooLarge { rows: shape.rows(), cols: shape.cols() })?;
        cells.extend(shape.positions().map(cell));
        Ok(Self { shape, cells })
    }

    /// A grid with `cell` everywhere.
    ///
    /// # Errors
    /// If the memory cannot be allocated.
    pub fn filled(shape: Shape, cell: T) -> Result<Self, GridError>
    where
        T: Clone,
    {
        Self::from_fn(shape, |_| cell.clone())
    }

    /// A grid of one cell.
    #[cfg(feature = "words")]
    pub(crate) fn single(cell: T) -> Self {
        Self { shape: Shape::ONE_CELL, cells: vec![cell] }
    }

    /// Refills the grid in its own allocation: `fill` pushes the new cells, and returns their shape. A grid is never
    /// empty, so after an error it holds the one cell `spare`.
    #[inline]
    #[cfg(feature = "words")]
    pub(crate) fn refill<E>(&mut self, spare: T, fill: impl FnOnce(&mut Vec<T>) -> Result<Shape, E>) -> Result<(), E> {
        self.cells.clear();
        match fill(&mut self.cells) {
            Ok(shape) => {
                debug_assert_eq!(shape.cell_count(), self.cells.len());
                self.shape = shape;
                Ok(())
            }
            Err(error) => {
                *self = Self::single(spare);
                Err(error)
            }
        }
    }

    /// The number of rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.shape.rows()
    }

    /// The number of columns.
    pub fn col_count(&self) -> usize {
        self.shape.cols()
    }

    /// The cell at `pos`, or `None` off the grid.
    pub fn get(&self, pos: impl Into<Pos>) -> Option<&T> {
        let pos = pos.into();
        self.shape.contains(pos).then(|| &self.cells[self.shape.index_of(pos)])
    }

    /// The cell at `pos`, to change, or `None` off the grid.
    pub fn get_mut(&mut self, pos: impl Into<Pos>) -> Option<&mut T> {
        let pos = pos.into();
        self.shape.contains(pos).then(|| &mut self.cells[self.shape.index_of(pos)])
    }

    /// Exchanges the values of two cells.
    ///
    /// # Errors
    /// If either is off the grid.
    pub fn swap(&mut self, a: Pos, b: Pos) -> Result<(), GridError> {
        let shape = self.shape;
        let index =
            |pos| if shape.contains(pos) { Ok(shape.index_of(pos)) } else { Err(GridError::OffGrid { pos, shape }) };
        self.cells.swap(index(a)?, index(b)?);
        Ok(())
    }

    /// One row, or `None` off the grid.
    pub fn row(&self, row: usize) -> Option<&[T]> {
        self.cells.chunks_exact(self.shape.cols()).nth(row)
    }

    /// One row, to change, or `None` off the grid.
    pub fn row_mut(&mut self, row: usize) -> Option<&mut [T]> {
        self.cells.chunks_exact_mut(self.shape.cols()).nth(row)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.cells.chunks_exact(self.shape.cols())
    }

    /// The cells, in row-major order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The cells, in row-major order, to change.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Takes the cells out, in row-major order.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// Each cell with its position, in row-major order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> + Clone {
        self.into_iter()
    }

    /// Each cell with its position, in row-major order, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Pos, &mut T)> {
        self.into_iter()
    }

    /// The positions of the cells that pass `test`, in row-major order.
    pub fn positions_where(&self, mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = Pos> {
        self.iter().filter(move |(_, cell)| test(cell)).map(|(pos, _)| pos)
    }

    /// A grid of the same shape, with `convert` applied to each cell.
    pub fn map<'a, U>(&'a self, convert: impl FnMut(&'a T) -> U) -> Grid<U> {
        Grid { shape: self.shape, cells: self.cells.iter().map(convert).collect() }
    }

    #[inline]
    #[track_caller]
    fn checked_index(&self, pos: Pos) -> usize {
        if !self.shape.contains(pos) {
            panic_off_grid(pos, self.shape);
        }
        self.shape.index_of(pos)
    }
}

/// Out of line, so that a caller's loop need not keep the position in memory for the message.
#[cold]
#[track_caller]
fn panic_off_grid(pos: Pos, shape: Shape) -> ! {
    panic!("{pos} is off the {shape} grid")
}

/// Takes a [`Pos`], or a row and a column. It panics off the grid, as a slice does. [`Grid::get`] does not.
impl<T, P: Into<Pos>> Index<P> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, pos: P) -> &T {
        &self.cells[self.checked_index(pos.into())]
    }
}

/// Panics off the grid, as a slice does. [`Grid::get_mut`] does not.
impl<T, P: Into<Pos>> IndexMut<P> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, pos: P) -> &mut T {
        let index = self.checked_index(pos.into());
        &mut self.cells[index]
    }
}
