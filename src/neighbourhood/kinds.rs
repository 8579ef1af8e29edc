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
        Self::new(table([-2, -1, 1, 2, 2, 1, -1, -2], [1, 2, 2, 1, -1, -2, -2, -1]))
    }
}

const fn table<const N: usize>(down: [isize; N], right: [isize; N]) -> [Offset; N] {
    let mut offsets = [Offset::new(0, 0); N];
    let mut index = 0;
    while index < N {
        offsets[index] = Offset::new(down[index], right[index]);
        index += 1;
    }
    offsets
}

const FOUR: [Offset; 4] = table([-1, 0, 1, 0], [0, 1, 0, -1]);
const EIGHT: [Offset; 8] = table([-1, -1, 0, 1, 1, 1, 0, -1], [0, 1, 1, 1, 0, -1, -1, -1]);
const HEX_BY_ROW_PARITY: [[Offset; 6]; 2] =
    [table([-1, 0, 1, 1, 0, -1], [0, 1, 0, -1, -1, -1]), table([-1, 0, 1, 1, 0, -1], [1, 1, 1, 0, -1, 0])];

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
