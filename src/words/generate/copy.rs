//! Builds and copies boards while polling the meter, since a board of a million cells takes long enough to miss a deadline.

use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;
use crate::grid::{Grid, Shape};
use crate::words::{Board, Tile};

const ITEMS_PER_POLL: usize = 1 << 14;

pub(super) fn board_from_fn(
    shape: Shape,
    mut tile_of: impl FnMut(usize) -> Tile,
    meter: &mut Meter,
) -> Result<Board, Stop> {
    let mut tiles = Vec::with_capacity(shape.cell_count());
    for cell in 0..shape.cell_count() {
        meter.poll_at(cell)?;
        tiles.push(tile_of(cell));
    }
    Ok(Grid::from_vec(shape, tiles).expect("there is a tile for each cell").into())
}

pub(super) fn copy_board(board: &Board, meter: &mut Meter) -> Result<Board, Stop> {
    board_from_fn(board.shape(), |cell| board.as_slice()[cell].clone(), meter)
}

pub(super) fn copy_to_vec<T: Clone>(from: &[T], meter: &mut Meter) -> Result<Vec<T>, Stop> {
    let mut to = Vec::with_capacity(from.len());
    for (index, chunk) in from.chunks(ITEMS_PER_POLL).enumerate() {
        poll_between_chunks(index, meter)?;
        to.extend_from_slice(chunk);
    }
    Ok(to)
}

pub(super) fn copy_slice<T: Clone>(to: &mut [T], from: &[T], meter: &mut Meter) -> Result<(), Stop> {
    for (index, (to, from)) in to.chunks_mut(ITEMS_PER_POLL).zip(from.chunks(ITEMS_PER_POLL)).enumerate() {
        poll_between_chunks(index, meter)?;
        to.clone_from_slice(from);
    }
    Ok(())
}

/// There is no poll before the first chunk: a small board is copied at every move, which is too often to read the clock.
fn poll_between_chunks(chunk_index: usize, meter: &mut Meter) -> Result<(), Stop> {
    if chunk_index == 0 { Ok(()) } else { meter.poll() }
}
