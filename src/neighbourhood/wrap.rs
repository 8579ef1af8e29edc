//! Turns any neighbourhood into one on a torus.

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

    /// Takes the step on a vast plane tiled with copies of the grid, starting from a copy in its middle, and maps the
    /// result back.
    fn step_on_plane(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        // About half way across. It is an even multiple of `side`, so that rows keep their parity on a hex grid.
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
        let moves = self.0.regular_moves()?;
        let mut offsets = moves.by_row_parity.into_iter().flatten();
        let are_all_short = offsets.all(|offset| is_short(offset.down()) && is_short(offset.right()));
        are_all_short.then_some(RegularMoves { wraps: true, ..moves })
    }

    fn joins_edges(&self, _: Shape) -> bool {
        true
    }

    fn check(&self, shape: Shape) -> Result<(), ShapeError> {
        self.0.check(shape)?;
        // Twice as wide, so that a grid of one column still shows a sideways difference.
        let probe = Shape::new(shape.rows(), shape.cols().saturating_mul(2)).unwrap_or(shape);
        // Whether the corner of the next copy of the grid has the same steps as the corner of this one.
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
