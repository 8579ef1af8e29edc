//! The word that touches two opposite sides of the board.

use std::ops::RangeInclusive;

use super::canvas::{Canvas, Growth};
use crate::compile::{Cell, Diagonals, Interrupt, Stop};
use crate::engine::Meter;
use crate::grid::Pos;
use crate::random::Random;
use crate::words::Board;

const TRIES: usize = 256;

/// The rows, and the columns, from the first to the last that has a cell in use. Its ends are the board's sides.
#[derive(Clone, Debug)]
pub(in crate::words::generate) struct Bounds([RangeInclusive<usize>; 2]);

fn coordinate(pos: Pos, axis: usize) -> usize {
    [pos.row, pos.col][axis]
}

impl Bounds {
    /// `None` if no cell is in use.
    pub(in crate::words::generate) fn of(
        board: &Board,
        is_open: impl Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut bounds = None;
        for (cell, (pos, tile)) in (0..).zip(board.iter()) {
            meter.poll_at(cell as usize)?;
            if !tile.is_hole() && is_open(cell) {
                let Self([rows, cols]) = bounds.get_or_insert(Self([pos.row..=pos.row, pos.col..=pos.col]));
                (*rows, *cols) = (*rows.start()..=pos.row, pos.col.min(*cols.start())..=pos.col.max(*cols.end()));
            }
        }
        Ok(bounds)
    }

    /// The numbers of its rows and its columns.
    pub(in crate::words::generate) fn extents(&self) -> [usize; 2] {
        self.0.clone().map(|range| range.count())
    }

    pub(in crate::words::generate) fn is_spanned_by(&self, path: impl Iterator<Item = Pos> + Clone) -> bool {
        let touches = |axis, side| path.clone().any(|pos| coordinate(pos, axis) == side);
        self.0.iter().enumerate().any(|(axis, range)| touches(axis, *range.start()) && touches(axis, *range.end()))
    }
}

/// A random path for `word` that spans `bounds`, from one try.
pub(super) fn try_path(
    canvas: &Canvas<'_>,
    word: usize,
    bounds: &Bounds,
    diagonals: &mut Diagonals,
    is_vacant: impl Fn(Cell) -> bool,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>, Stop> {
    let (topology, axis) = (canvas.topology(), random.index(2));
    let (mut near, mut far, along) = (*bounds.0[axis].start(), *bounds.0[axis].end(), &bounds.0[1 - axis]);
    if random.one_in(2) {
        std::mem::swap(&mut near, &mut far);
    }
    let across = along.start() + random.index(along.end() - along.start() + 1);
    let origin =
        topology.shape().index_of(if axis == 0 { Pos::new(near, across) } else { Pos::new(across, near) }) as Cell;
    let (growth, gap) =
        (Growth::at_random(origin, topology, random), |cell| coordinate(topology.pos_of(cell), axis).abs_diff(far));
    // It wanders while it has tiles to spare.
    let rank = |path: &[Cell], next: Cell| {
        let is_late = gap(next) + path.len() >= canvas.tilings[word].len() && path.iter().all(|&cell| gap(cell) > 0);
        (if is_late { (gap(next) as u64) << 32 } else { 0 }) | random.below(1 << 32)
    };
    let path = canvas.grow(word, growth, diagonals, is_vacant, rank, meter)?;
    Ok(path.filter(|path| bounds.is_spanned_by(path.iter().map(|&cell| topology.pos_of(cell)))))
}

/// Lays the plan's spanning word, if it has one and a path turns up.
pub(in crate::words::generate) fn place(
    canvas: &mut Canvas<'_>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some((word, bounds)) = canvas.plan.spanning() else { return Ok(()) };
    let mut diagonals = Diagonals::new(canvas.topology().own_blocks());
    for _ in 0..TRIES {
        if let Some(path) = try_path(canvas, word, bounds, &mut diagonals, |_| true, random, meter)? {
            canvas.lay(word, path);
            break;
        }
    }
    Ok(())
}
