//! Places the word that must touch two opposite sides of the board, by a random walk from one side that is steered to the other.

use super::partial_board::{PartialBoard, PathStart};
use crate::compile::{Cell, Diagonals, Stop};
use crate::engine::Meter;
use crate::grid::Pos;
use crate::random::Random;
use crate::words::generate::geometry::coordinate;
use crate::words::generate::plan::SpanningWord;

const TRIES: usize = 256;

/// Places the plan's spanning word, if it has one and a path turns up.
pub(in crate::words::generate) fn place_spanning_word(
    board: &mut PartialBoard<'_>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(spanning) = board.plan.spanning else { return Ok(()) };
    let mut diagonals = Diagonals::new(board.topology().self_crossing_blocks());
    for _ in 0..TRIES {
        if let Some(path) = try_spanning_path(board, spanning, &mut diagonals, |_| true, random, meter)? {
            board.place(spanning.word, path);
            break;
        }
    }
    Ok(())
}

/// Grows one path from a random cell on a random side. `None` unless it reaches across.
pub(super) fn try_spanning_path(
    board: &PartialBoard<'_>,
    SpanningWord { word, bounds }: SpanningWord,
    diagonals: &mut Diagonals,
    is_available: impl Fn(Cell) -> bool,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>, Stop> {
    let topology = board.topology();
    let axis = random.index(2);
    let (mut near_side, mut far_side) = bounds.sides(axis);
    if random.one_in(2) {
        std::mem::swap(&mut near_side, &mut far_side);
    }
    let other_axis = 1 - axis;
    let along_side = bounds.sides(other_axis).0 + random.index(bounds.extent(other_axis));
    let origin = if axis == 0 { Pos::new(near_side, along_side) } else { Pos::new(along_side, near_side) };
    let start = PathStart::random(topology.shape().index_of(origin) as Cell, topology, random);

    let distance_left = |cell| coordinate(topology.pos_of(cell), axis).abs_diff(far_side);
    // The path wanders while it has tiles to spare. The low 32 bits of a cost are random. The high bits hold the distance,
    // for a step that would leave too few tiles to reach the far side.
    let cost = |path: &[Cell], next: Cell| {
        let falls_short = distance_left(next) + path.len() >= board.tilings[word].len()
            && path.iter().all(|&cell| distance_left(cell) > 0);
        let distance = if falls_short { distance_left(next) as u64 } else { 0 };
        distance << 32 | random.below(1 << 32)
    };
    let path = board.grow_path(word, start, diagonals, is_available, cost, meter)?;
    Ok(path.filter(|path| bounds.is_spanned_by(path.iter().map(|&cell| topology.pos_of(cell)))))
}
