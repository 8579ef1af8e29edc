use super::{Direction, Neighbourhood, RegularMoves, ShapeError};
use crate::grid::{Pos, Shape};

/// Joins opposite edges of the grid under another neighbourhood, making a torus.
///
/// A step that would leave the grid is taken on an endless plane tiled with copies of it. The
/// inner neighbourhood must repeat as the copies do, so [`Hex`](super::Hex) needs an even number
/// of rows.
///
/// ```
/// use gridseek::{Four, Grid, PathMatch, Wrap};
///
/// let grid: Grid<char> = "abcd".parse()?;
/// assert!(grid.search(Wrap::new(Four), PathMatch::new("da".chars()).exists())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wrap<N>(N);

impl<N: Neighbourhood> Wrap<N> {
    /// Wraps `neighbourhood` around all four edges.
    pub const fn new(neighbourhood: N) -> Self {
        Self(neighbourhood)
    }

    /// Steps from `from`, measured from a copy of the grid in the middle of the plane.
    fn step_on_plane(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        let middle = |plane: usize, side: usize| plane / 4 / side * side * 2;
        let row = from.row.checked_add(middle(Shape::BOUNDLESS.rows(), shape.rows()))?;
        let col = from.col.checked_add(middle(Shape::BOUNDLESS.cols(), shape.cols()))?;
        let to = self.0.step(Shape::BOUNDLESS, Pos::new(row, col), direction)?;
        Some(Pos::new(to.row % shape.rows(), to.col % shape.cols()))
    }
}

impl<N: Neighbourhood> Neighbourhood for Wrap<N> {
    fn directions(&self) -> usize {
        self.0.directions()
    }

    #[inline]
    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        self.0.step(shape, from, direction).or_else(|| self.step_on_plane(shape, from, direction))
    }

    fn regular_moves(&self) -> Option<RegularMoves<'_>> {
        // A move so long that it may leave even the plane is left to `step`.
        let is_short = |distance: isize| distance.unsigned_abs() < Shape::BOUNDLESS.rows() / 4;
        let pattern = self.0.regular_moves()?;
        let mut moves = pattern.by_row_parity.into_iter().flatten();
        moves
            .all(|offset| is_short(offset.down()) && is_short(offset.right()))
            .then_some(RegularMoves { wraps: true, ..pattern })
    }

    fn joins_edges(&self, _: Shape) -> bool {
        true
    }

    fn check(&self, shape: Shape) -> Result<(), ShapeError> {
        self.0.check(shape)?;
        // Twice as wide, so that a grid of one column still shows a sideways difference.
        let probe = Shape::new(shape.rows(), shape.cols().saturating_mul(2)).unwrap_or(shape);
        let repeats = |shape: Shape, copy: Pos| {
            (0..self.directions()).map(Direction::new).all(|direction| {
                self.step_on_plane(shape, Pos::new(0, 0), direction) == self.step_on_plane(shape, copy, direction)
            })
        };
        if !repeats(probe, Pos::new(shape.rows(), 0)) {
            Err(ShapeError::new(shape, "top and bottom do not join; a wrapped hex grid needs an even number of rows"))
        } else if !repeats(shape, Pos::new(0, shape.cols())) {
            Err(ShapeError::new(shape, "left and right do not join"))
        } else {
            Ok(())
        }
    }
}

/// The default of [`Neighbourhood::joins_edges`], which describes it.
pub(super) fn rotates_a_line<N: Neighbourhood + ?Sized>(neighbourhood: &N, shape: Shape) -> bool {
    let (rows, cols) = (shape.rows(), shape.cols());
    let is_one_place = |distance: usize, side: usize| side > 1 && (distance == 1 || distance == side - 1);
    (0..neighbourhood.directions()).map(Direction::new).any(|direction| {
        // How far a step goes down and right, if the grid is taken for a torus.
        let shift_from = |row: usize, col: usize| {
            let to = neighbourhood.step(shape, Pos::new(row, col), direction).filter(|&to| shape.contains(to))?;
            Some(Pos::new((to.row + rows - row) % rows, (to.col + cols - col) % cols))
        };
        // The last cell comes first, so that a neighbourhood that stops at the edges is ruled out in two steps.
        let rotates_row = shift_from(rows / 2, 0).is_some_and(|shift| {
            is_one_place(shift.col, cols) && (1..cols).rev().all(|col| shift_from(rows / 2, col) == Some(shift))
        });
        let rotates_column = shift_from(0, cols / 2).is_some_and(|shift| {
            is_one_place(shift.row, rows) && (1..rows).rev().all(|row| shift_from(row, cols / 2) == Some(shift))
        });
        rotates_row || rotates_column
    })
}
