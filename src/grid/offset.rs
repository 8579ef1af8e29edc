//! The difference between two positions, and arithmetic with it.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{Pos, Shape};

/// A move by some rows and columns.
///
/// Sums and differences wrap round, and never panic. So a step off the top or left edge gives a position that is off
/// every grid, and stepping back undoes it.
///
/// ```
/// use gridseek::{Grid, Offset, Pos};
///
/// let (grid, corner) = (Grid::from_rows([[1, 2], [3, 4]])?, Pos::new(0, 0));
/// assert_eq!(grid.get(corner + Offset::DOWN_RIGHT), Some(&4));
/// assert_eq!(grid.get(corner + Offset::UP), None);
/// assert_eq!(corner - Pos::from((2, 0)), Offset::UP * 2);
/// # Ok::<(), gridseek::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    down: isize,
    right: isize,
}

impl Offset {
    /// One row up.
    pub const UP: Self = Self::new(-1, 0);
    /// One row up and one column right.
    pub const UP_RIGHT: Self = Self::new(-1, 1);
    /// One column right.
    pub const RIGHT: Self = Self::new(0, 1);
    /// One row down and one column right.
    pub const DOWN_RIGHT: Self = Self::new(1, 1);
    /// One row down.
    pub const DOWN: Self = Self::new(1, 0);
    /// One row down and one column left.
    pub const DOWN_LEFT: Self = Self::new(1, -1);
    /// One column left.
    pub const LEFT: Self = Self::new(0, -1);
    /// One row up and one column left.
    pub const UP_LEFT: Self = Self::new(-1, -1);

    /// `down` rows down and `right` columns right. Negative numbers go up and left.
    pub const fn new(down: isize, right: isize) -> Self {
        Self { down, right }
    }

    /// The rows that it moves down.
    pub const fn down(self) -> isize {
        self.down
    }

    /// The columns that it moves right.
    pub const fn right(self) -> isize {
        self.right
    }

    /// Where the move leads from `from`, or `None` outside `shape`.
    #[inline]
    pub fn step(self, shape: Shape, from: Pos) -> Option<Pos> {
        let to = Pos::new(from.row.checked_add_signed(self.down)?, from.col.checked_add_signed(self.right)?);
        shape.contains(to).then_some(to)
    }
}

impl From<&Offset> for Offset {
    fn from(offset: &Offset) -> Self {
        *offset
    }
}

/// From rows down and columns right.
impl From<&(isize, isize)> for Offset {
    fn from(pair: &(isize, isize)) -> Self {
        Self::from(*pair)
    }
}

/// From rows down and columns right.
impl From<(isize, isize)> for Offset {
    fn from((down, right): (isize, isize)) -> Self {
        Self::new(down, right)
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.down.wrapping_add(other.down), self.right.wrapping_add(other.right))
    }
}

impl Sub for Offset {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.down.wrapping_sub(other.down), self.right.wrapping_sub(other.right))
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, other: isize) -> Self {
        Self::new(self.down.wrapping_mul(other), self.right.wrapping_mul(other))
    }
}

impl Add<Offset> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, other: Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(other.down), self.col.wrapping_add_signed(other.right))
    }
}

impl Sub<Offset> for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Offset) -> Self {
        self.add(-other)
    }
}

impl Sub for Pos {
    type Output = Offset;

    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.row.wrapping_sub(other.row) as isize, self.col.wrapping_sub(other.col) as isize)
    }
}

impl AddAssign for Offset {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Offset {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl AddAssign<Offset> for Pos {
    #[inline]
    fn add_assign(&mut self, offset: Offset) {
        *self = *self + offset;
    }
}

impl SubAssign<Offset> for Pos {
    #[inline]
    fn sub_assign(&mut self, offset: Offset) {
        *self = *self - offset;
    }
}
