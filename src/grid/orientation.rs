//! The eight ways to lay a rectangle on a grid: four rotations, each reflected or not.

use super::{Pos, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Orientation {
    /// Left and right change places, before any turn.
    pub(crate) is_reflected: bool,
    /// Clockwise, from 0 to 3.
    pub(crate) quarter_turns: u8,
}

impl Orientation {
    /// The first is no change, and the first four are the rotations.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self { is_reflected: index >= 4, quarter_turns: index % 4 })
    }

    pub(crate) fn turn_shape(self, shape: Shape) -> Shape {
        if self.quarter_turns % 2 == 1 { shape.transposed() } else { shape }
    }

    /// Where the cell at `pos` of a rectangle of `shape` goes.
    pub(crate) fn turn(self, shape: Shape, pos: Pos) -> Pos {
        let last_row = shape.rows() - 1;
        let last_col = shape.cols() - 1;
        let col = if self.is_reflected { last_col - pos.col } else { pos.col };
        match self.quarter_turns {
            0 => Pos::new(pos.row, col),
            1 => Pos::new(col, last_row - pos.row),
            2 => Pos::new(last_row - pos.row, last_col - col),
            _ => Pos::new(last_col - col, pos.row),
        }
    }
}
