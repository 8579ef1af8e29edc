//! **Peeling**: the longest path where all are short, 64 cells at a time.
//!
//! Layer 0 is the ends, and each further layer is the cells with a step into the one before. With rising steps:
//!
//! ```text
//! grid       layer 0    layer 1    layer 2    layer 3
//! 1 2 2      x x x      x x x      x . .      . . .
//! 1 3 3      x x x      x . .      . . .      . . .
//! ```
//!
//! If a layer runs empty there is no cycle to an end, and the last layer that holds a start gives the length.

use super::semiring::Total;
use super::{Best, Route};
use crate::bits::{self, ones_at, window};
use crate::compile::{Automaton, Cell, MoveSet, Origins, Stop, Way};
use crate::engine::Meter;

/// They take 8 bytes for each cell. The longest rising path among random numbers has about 15 cells.
const MOST_LAYERS: usize = 64;

fn origins(automaton: &Automaton, way: Way) -> Vec<u64> {
    let topology = automaton.topology();
    let open = (0..topology.cell_count().div_ceil(64)).map(|place| topology.open_word(place));
    let Origins::Only(cells) = automaton.origins(way) else { return open.collect() };
    let mut row = vec![0; open.len()];
    cells.iter().for_each(|&cell| bits::insert(&mut row, cell as usize));
    row.iter().zip(open).map(|(named, open)| named & open).collect()
}

/// `None` if the layers do not shrink quickly.
pub(super) fn longest(automaton: &Automaton, move_set: MoveSet, meter: &mut Meter) -> Result<Option<Best>, Stop> {
    let topology = automaton.topology();
    if topology.has_irregular_steps() {
        return Ok(None);
    }
    let size = |layer: &[u64]| layer.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    let mut layers = vec![origins(automaton, Way::Backward)];
    let mut last_size = size(&layers[0]);
    while last_size > 0 {
        let before = &layers[layers.len() - 1];
        let mut layer = vec![0; before.len()];
        for shift in topology.shifts(Way::Forward, move_set) {
            meter.spend(before.len())?;
            for (place, (word, cells)) in (0_i64..).zip(layer.iter_mut().zip(shift.cells)) {
                *word |= cells & window(before, 64 * place + i64::from(shift.offset));
            }
        }
        let size_before = std::mem::replace(&mut last_size, size(&layer));
        let is_stalling = layers.len() >= 3 && 16 * last_size > 15 * size_before;
        if is_stalling || layers.len() >= MOST_LAYERS {
            return Ok(None);
        }
        layers.push(layer);
    }
    let starts = origins(automaton, Way::Forward);
    let first_start =
        |layer: &[u64]| (0..layer.len()).find_map(|place| ones_at(place, layer[place] & starts[place]).next());
    let Some((top, start)) = layers.iter().enumerate().rev().find_map(|(top, layer)| Some((top, first_start(layer)?)))
    else {
        return Ok(Some(Best::None));
    };
    let mut cells: Vec<Cell> = vec![start];
    for layer in layers[..top].iter().rev() {
        let (from, mut next) = (cells[cells.len() - 1], None);
        topology.for_each_neighbour(Way::Forward, move_set, from, |to| {
            next = next.or(bits::contains(layer, to as usize).then_some(to))
        });
        cells.extend(next);
    }
    Ok(Some(Best::Found(Route { total: cells.len() as Total, cells })))
}
