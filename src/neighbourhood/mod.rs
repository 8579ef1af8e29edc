//! Which cells are next to which: the [`Neighbourhood`] trait, and the types that its methods use.

mod kinds;
mod wrap;

pub use kinds::{Eight, Four, Hex, Offsets};
pub use wrap::Wrap;

use crate::grid::{Grid, Offset, Pos, Shape};

/// The moves open to a path: some directions, and where a step in each one leads.
///
/// A search asks about each cell and direction beforehand and compiles the answers, so your own neighbourhood
/// searches as fast as a built-in one. Steps may be one-way. A step to the same cell is ignored,
/// and a cell that two directions reach is one neighbour.
///
/// ```
/// use gridseek::{Direction, Grid, Neighbourhood, PathMatch, Pos, Shape};
///
/// /// One cell right, or on to the start of the next row.
/// struct ReadingOrder;
///
/// impl Neighbourhood for ReadingOrder {
///     fn directions(&self) -> usize {
///         1
///     }
///
///     fn step(&self, shape: Shape, from: Pos, _: Direction) -> Option<Pos> {
///         let onward =
///             [Pos::new(from.row, from.col + 1), Pos::new(from.row + 1, 0)];
///         onward.into_iter().find(|&to| shape.contains(to))
///     }
/// }
///
/// let grid: Grid<char> = "abc\ndef".parse()?;
/// assert!(grid.search(ReadingOrder, PathMatch::new("bcd".chars()).exists())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Neighbourhood {
    /// How many directions there are.
    fn directions(&self) -> usize;

    /// The cell one step from `from`, or `None` if there is none within `shape`.
    ///
    /// Only [`Wrap`] asks about a shape other than the grid's: a vast one, with `from` in its middle.
    /// To be wrapped, a neighbourhood that reads the grid must take `from` modulo the grid's size.
    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos>;

    /// Refuses a shape that the neighbourhood makes no sense on. By default all are accepted.
    ///
    /// # Errors
    /// With what the shape lacks.
    fn check(&self, shape: Shape) -> Result<(), ShapeError> {
        let _ = shape;
        Ok(())
    }

    /// Whether the edges of a grid of `shape` are joined, as under [`Wrap`]. Steps across an edge can then
    /// [cross](crate::Rules::no_crossing).
    ///
    /// By default it is worked out from the steps: they are joined if some direction moves the whole middle row one
    /// column along, or the whole middle column one row along, and the cell that leaves one edge arrives at the other.
    fn joins_edges(&self, shape: Shape) -> bool {
        rotates_middle_row_or_column(self, shape)
    }

    /// The moves that [`step`](Self::step) makes, if they are the same from every cell. By default there is no such promise.
    ///
    /// It changes no answer. It lets a search compile the rules with no call to `step`, which is many times quicker.
    fn regular_moves(&self) -> Option<RegularMoves<'_>> {
        None
    }
}

/// The default of [`Neighbourhood::joins_edges`], which describes it.
fn rotates_middle_row_or_column<N: Neighbourhood + ?Sized>(neighbourhood: &N, shape: Shape) -> bool {
    let (rows, cols) = (shape.rows(), shape.cols());
    // On a ring of `side` cells, going `side - 1` forward is going one back.
    let is_one_cell = |distance: usize, side: usize| side > 1 && (distance == 1 || distance == side - 1);
    (0..neighbourhood.directions()).map(Direction::new).any(|direction| {
        // How far a step goes down and right, modulo the size of the grid.
        let move_from = |row: usize, col: usize| {
            let to = neighbourhood.step(shape, Pos::new(row, col), direction).filter(|&to| shape.contains(to))?;
            Some(Pos::new((to.row + rows - row) % rows, (to.col + cols - col) % cols))
        };
        // The last cell is tested right after the first, so that a neighbourhood that stops at the edges is ruled out
        // at once.
        let rotates_row = move_from(rows / 2, 0).is_some_and(|first| {
            is_one_cell(first.col, cols) && (1..cols).rev().all(|col| move_from(rows / 2, col) == Some(first))
        });
        let rotates_column = move_from(0, cols / 2).is_some_and(|first| {
            is_one_cell(first.row, rows) && (1..rows).rev().all(|row| move_from(row, cols / 2) == Some(first))
        });
        rotates_row || rotates_column
    })
}

/// The moves of a [`Neighbourhood`] that does the same from every cell. See [`Neighbourhood::regular_moves`].
#[derive(Clone, Copy, Debug)]
pub struct RegularMoves<'a> {
    /// The moves from even rows and from odd rows, each by direction.
    pub(crate) by_row_parity: [&'a [Offset]; 2],
    /// Whether a move off one edge comes back at the other.
    pub(crate) wraps: bool,
}

impl<'a> RegularMoves<'a> {
    /// One move for each direction, in order. A move that would leave the grid is no step.
    pub const fn new(moves: &'a [Offset]) -> Self {
        Self { by_row_parity: [moves; 2], wraps: false }
    }
}

/// Implements the trait for pointers to a neighbourhood, by forwarding every method.
macro_rules! forward_neighbourhood {
    ($($pointer:ty),*) => {$(
        impl<N: Neighbourhood + ?Sized> Neighbourhood for $pointer {
            fn directions(&self) -> usize {
                (**self).directions()
            }

            #[inline]
            fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
                (**self).step(shape, from, direction)
            }

            fn check(&self, shape: Shape) -> Result<(), ShapeError> {
                (**self).check(shape)
            }

            fn regular_moves(&self) -> Option<RegularMoves<'_>> {
                (**self).regular_moves()
            }

            fn joins_edges(&self, shape: Shape) -> bool {
                (**self).joins_edges(shape)
            }
        }
    )*};
}

forward_neighbourhood!(&N, Box<N>, std::sync::Arc<N>);

/// One of a neighbourhood's directions, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(usize);

impl Direction {
    /// The direction with this number.
    pub const fn new(index: usize) -> Self {
        Self(index)
    }

    /// The number, which a search keeps below [`Neighbourhood::directions`].
    pub const fn index(self) -> usize {
        self.0
    }
}

/// A neighbourhood does not work on a grid of some shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the neighbourhood does not fit a {shape} grid: {reason}")]
pub struct ShapeError {
    shape: Shape,
    reason: &'static str,
}

impl ShapeError {
    /// Refuses `shape`, for a reason such as `"it must be square"`.
    pub const fn new(shape: Shape, reason: &'static str) -> Self {
        Self { shape, reason }
    }

    /// The shape refused.
    pub const fn shape(&self) -> Shape {
        self.shape
    }
}

impl<T> Grid<T> {
    /// The cells one step from `pos`, each once. A position off the grid has none.
    ///
    /// It hands a grid to other graph algorithms, such as those of the `pathfinding` crate:
    ///
    /// ```
    /// use gridseek::{Four, Grid, Pos};
    /// use pathfinding::prelude::bfs;
    ///
    /// let maze: Grid<char> = ".#.\n...".parse()?;
    /// let open = |&pos: &Pos| {
    ///     maze.neighbours(pos, Four).filter(|(_, cell)| **cell != '#').map(|(to, _)| to)
    /// };
    /// let shortest = bfs(&Pos::new(0, 0), open, |&pos| pos == Pos::new(0, 2));
    /// assert_eq!(shortest.map(|path| path.len()), Some(5));
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    pub fn neighbours<N: Neighbourhood>(&self, pos: Pos, neighbourhood: N) -> impl Iterator<Item = (Pos, &T)> {
        let shape = self.shape();
        let directions = if shape.contains(pos) { neighbourhood.directions() } else { 0 };
        (0..directions).filter_map(move |index| {
            let step = |index| neighbourhood.step(shape, pos, Direction(index));
            let to = step(index)?;
            if to == pos || (0..index).any(|earlier| step(earlier) == Some(to)) {
                return None;
            }
            Some((to, self.get(to)?))
        })
    }
}
