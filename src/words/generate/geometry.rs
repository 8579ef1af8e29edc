//! Questions about where paths lie, which placing words and evaluating boards both ask.

use crate::compile::{Cell, Interrupt, MoveSet, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::Pos;
use crate::words::Board;

/// Whether every cell of `path` is on `other`.
pub(super) fn lies_within<T: PartialEq>(path: &[T], other: &[T]) -> bool {
    path.iter().all(|cell| other.contains(cell))
}

/// The cell after `cell` on a straight line, or before it if `way` is backward. Under straight rules, each [`MoveSet`] is one
/// direction.
#[inline]
pub(super) fn next_in_line(topology: &Topology, way: Way, move_set: MoveSet, cell: Cell) -> Option<Cell> {
    let mut next = None;
    topology.for_each_neighbour(way, move_set, cell, |to| {
        if next.is_none() && to != cell {
            next = Some(to);
        }
    });
    next
}

/// The row of `pos` on axis 0, and its column on axis 1.
pub(super) fn coordinate(pos: Pos, axis: usize) -> usize {
    [pos.row, pos.col][axis]
}

/// The smallest rectangle that holds every usable cell. Its edges are the sides that a spanning word touches.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoundingBox {
    top_left: Pos,
    bottom_right: Pos,
}

impl BoundingBox {
    /// `None` if every cell is a hole or barred.
    pub(super) fn of(board: &Board, topology: &Topology, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let mut bounds = None;
        for (cell, (pos, tile)) in board.iter().enumerate() {
            meter.poll_at(cell)?;
            if !tile.is_hole() && topology.is_open(cell as Cell) {
                // The cells come row by row, so the first is on the top row and the last on the bottom one.
                let Self { top_left, bottom_right } = bounds.get_or_insert(Self { top_left: pos, bottom_right: pos });
                top_left.col = top_left.col.min(pos.col);
                *bottom_right = Pos::new(pos.row, bottom_right.col.max(pos.col));
            }
        }
        Ok(bounds)
    }

    /// The first and the last [`coordinate`] on `axis`.
    pub(super) fn sides(&self, axis: usize) -> (usize, usize) {
        (coordinate(self.top_left, axis), coordinate(self.bottom_right, axis))
    }

    /// Its number of rows on axis 0, and of columns on axis 1.
    pub(super) fn extent(&self, axis: usize) -> usize {
        let (first, last) = self.sides(axis);
        last - first + 1
    }

    /// Whether `path` touches two opposite sides.
    pub(super) fn is_spanned_by(&self, path: impl Iterator<Item = Pos> + Clone) -> bool {
        (0..2).any(|axis| {
            let touches = |side| path.clone().any(|pos| coordinate(pos, axis) == side);
            let (first, last) = self.sides(axis);
            touches(first) && touches(last)
        })
    }
}
