//! The built-in neighbourhoods. Each is a table of offsets, indexed by direction.

use super::{Direction, Neighbourhood, RegularMoves};
use crate::grid::{Offset, Pos, Shape};

/// Up, right, down and left, in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Four;

/// Sides and corners, clockwise from up: the moves of Boggle and of a chess king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Eight;

/// Six neighbours, clockwise from up and right. Rows 1, 3, 5… sit half a cell to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hex;

/// Any list of moves, each one a direction.
///
/// ```
/// use gridseek::{Grid, Offsets, PathMatch};
///
/// let grid: Grid<char> = "ab\ncd".parse()?;
/// let down_or_right = Offsets::new([(1, 0), (0, 1)]);
/// assert!(grid.search(&down_or_right, PathMatch::new("abd".chars()).exists())?);
/// assert!(!grid.search(&down_or_right, PathMatch::new("dba".chars()).exists())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offsets(Box<[Offset]>);

impl Offsets {
    /// These moves and no others, each an [`Offset`] or a pair of rows down and columns right. A
    /// move's opposite is not implied.
    pub fn new(offsets: impl IntoIterator<Item: Into<Offset>>) -> Self {
        Self(offsets.into_iter().map(Into::into).collect())
    }

    /// The eight moves of a chess knight.
    pub fn knight() -> Self {
        Self::new([(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)])
    }
}

const FOUR: [Offset; 4] = [Offset::UP, Offset::RIGHT, Offset::DOWN, Offset::LEFT];
const EIGHT: [Offset; 8] = [
    Offset::UP,
    Offset::UP_RIGHT,
    Offset::RIGHT,
    Offset::DOWN_RIGHT,
    Offset::DOWN,
    Offset::DOWN_LEFT,
    Offset::LEFT,
    Offset::UP_LEFT,
];
/// The moves from even rows and from odd rows. Odd rows sit half a cell to the right, so the cells that touch one above and
/// below are a column further right.
const HEX_BY_ROW_PARITY: [[Offset; 6]; 2] = [
    [Offset::UP, Offset::RIGHT, Offset::DOWN, Offset::DOWN_LEFT, Offset::LEFT, Offset::UP_LEFT],
    [Offset::UP_RIGHT, Offset::RIGHT, Offset::DOWN_RIGHT, Offset::DOWN, Offset::LEFT, Offset::UP],
];

impl Neighbourhood for Four {
    fn directions(&self) -> usize {
        FOUR.len()
    }

    #[inline]
    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        FOUR.get(direction.index())?.step(shape, from)
    }

    fn regular_moves(&self) -> Option<RegularMoves<'_>> {
        Some(RegularMoves::new(&FOUR))
    }
}

impl Neighbourhood for Eight {
    fn directions(&self) -> usize {
        EIGHT.len()
    }

    #[inline]
    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        EIGHT.get(direction.index())?.step(shape, from)
    }

    fn regular_moves(&self) -> Option<RegularMoves<'_>> {
        Some(RegularMoves::new(&EIGHT))
    }
}

impl Neighbourhood for Hex {
    fn directions(&self) -> usize {
        HEX_BY_ROW_PARITY[0].len()
    }

    #[inline]
    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        HEX_BY_ROW_PARITY[from.row % 2].get(direction.index())?.step(shape, from)
    }

    fn regular_moves(&self) -> Option<RegularMoves<'_>> {
        Some(RegularMoves { by_row_parity: [&HEX_BY_ROW_PARITY[0], &HEX_BY_ROW_PARITY[1]], wraps: false })
    }
}

impl Neighbourhood for Offsets {
    fn directions(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        self.0.get(direction.index())?.step(shape, from)
    }

    fn regular_moves(&self) -> Option<RegularMoves<'_>> {
        Some(RegularMoves::new(&self.0))
    }
}
