//! **Peeling**: finds the longest path where all paths are short, 64 cells at a time.
//!
//! It builds no graph, so it is the quickest way to the longest rising path. It gives up if there are cycles or long paths.
//!
//! A *layer* is a bit set of cells. Layer 0 is the ends, and each further layer is the cells with a step into the one before.
//! With rising steps:
//!
//! ```text
//! grid       layer 0    layer 1    layer 2    layer 3
//! 1 2 2      x x x      x x x      x . .      . . .
//! 1 3 3      x x x      x . .      . . .      . . .
//! ```
//!
//! If a layer is empty then no cycle leads to an end, and the last layer that holds a start gives the length.

use super::answer::{Best, Route};
use super::semiring::Total;
use crate::bits::{self, ones_at, window};
use crate::compile::{Automaton, Cell, MoveSet, Origins, Stop, Way};
use crate::engine::Meter;

/// Together they take 8 bytes for each cell. The longest rising path among random numbers has about 15 cells.
const MOST_LAYERS: usize = 64;

/// The bit set of the open starts if `way` is forward, and otherwise of the open ends.
fn origins(automaton: &Automaton, way: Way) -> Vec<u64> {
    let topology = automaton.topology();
    let open = (0..topology.cell_count().div_ceil(64)).map(|word_index| topology.open_word(word_index));
    let Origins::Only(cells) = automaton.origins(way) else { return open.collect() };
    let mut named = vec![0; open.len()];
    for &cell in cells.iter() {
        bits::insert(&mut named, cell as usize);
    }
    named.iter().zip(open).map(|(named, open)| named & open).collect()
}

/// `None` if the layers do not shrink quickly, or some steps are not stored as [shifts](crate::compile::Shift).
pub(super) fn longest(automaton: &Automaton, move_set: MoveSet, meter: &mut Meter) -> Result<Option<Best>, Stop> {
    let topology = automaton.topology();
    if topology.has_irregular_steps() {
        return Ok(None);
    }
    let size_of = |layer: &[u64]| layer.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    let mut layers = vec![origins(automaton, Way::Backward)];
    let mut size = size_of(&layers[0]);
    while size > 0 {
        let previous = &layers[layers.len() - 1];
        let mut layer = vec![0; previous.len()];
        for shift in topology.shifts(Way::Forward, move_set) {
            meter.spend(previous.len())?;
            for (word_index, (word, has_step)) in (0_i64..).zip(layer.iter_mut().zip(shift.cells)) {
                *word |= has_step & window(previous, 64 * word_index + i64::from(shift.offset));
            }
        }
        let previous_size = std::mem::replace(&mut size, size_of(&layer));
        // A layer that loses less than a sixteenth suggests a cycle, or a long path.
        let is_stalling = layers.len() >= 3 && 16 * size > 15 * previous_size;
        if is_stalling || layers.len() >= MOST_LAYERS {
            return Ok(None);
        }
        layers.push(layer);
    }
    let starts = origins(automaton, Way::Forward);
    let first_start_in =
        |layer: &[u64]| (0..layer.len()).find_map(|index| ones_at(index, layer[index] & starts[index]).next());
    let last_with_start = layers.iter().enumerate().rev().find_map(|(top, layer)| Some((top, first_start_in(layer)?)));
    let Some((top, start)) = last_with_start else { return Ok(Some(Best::None)) };
    let mut cells: Vec<Cell> = vec![start];
    for layer in layers[..top].iter().rev() {
        let mut next = None;
        topology.for_each_neighbour(Way::Forward, move_set, cells[cells.len() - 1], |to| {
            if next.is_none() && bits::contains(layer, to as usize) {
                next = Some(to);
            }
        });
        cells.extend(next);
    }
    Ok(Some(Best::Found(Route { total: cells.len() as Total, cells })))
}
