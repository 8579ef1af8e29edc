//! The slots that could follow a prefix, whatever they hold. Working them out once serves every symbol that may come next.

use crate::bits::{self, ones_at, ones_in};
use crate::compile::{Automaton, Cell, MoveSet, Stop, Way};
use crate::engine::Meter;

const CELLS_PER_PAYMENT: Cell = 1 << 12;

/// Laid out as a frame of [`PrefixLayers`](super::PrefixLayers). It serves one grid and one limit on swaps.
#[derive(Default)]
pub(crate) struct NextSlots {
    pub(super) layers: Vec<u64>,
    /// A bit set of the indices of the words that are not 0 in some layer.
    pub(super) occupied: Vec<u64>,
}

impl NextSlots {
    /// Empties it, in time proportional to what it holds.
    pub(super) fn clear(&mut self, layer_words: usize, frame_words: usize) {
        self.layers.resize(frame_words, 0);
        clear_occupied(&mut self.layers, layer_words, &self.occupied);
        bits::zero(&mut self.occupied, layer_words.div_ceil(64));
    }

    /// Gives every layer the slots on which a path may start.
    pub(super) fn add_starts(&mut self, automaton: &Automaton, words: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (starts, other_layers) = self.layers.split_at_mut(words);
        bits::insert_range(&mut self.occupied, 0..words);
        if automaton.is_every_slot_an_origin(Way::Forward) {
            bits::insert_range(starts, 0..automaton.slot_count());
        } else {
            let cell_count = automaton.cell_count() as Cell;
            for first in (0..cell_count).step_by(CELLS_PER_PAYMENT as usize) {
                let cells = first..cell_count.min(first + CELLS_PER_PAYMENT);
                meter.spend(cells.len())?;
                automaton.for_each_start(cells, |slot| {
                    bits::insert(starts, slot as usize);
                    // A swap stands on the cell's own slot, even if its tile has faces.
                    bits::insert(starts, automaton.cell_of(slot) as usize);
                });
            }
        }
        for layer in other_layers.chunks_mut(words) {
            layer.copy_from_slice(starts);
            meter.spend(words / 4)?;
        }
        Ok(())
    }

    /// Adds to one layer the slots that are one step from those of `from`, whose words are 0 unless they are `occupied`.
    pub(super) fn add_steps(
        &mut self,
        layer_index: usize,
        automaton: &Automaton,
        move_set: MoveSet,
        from: &[u64],
        occupied: &[u64],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let to = &mut self.layers[layer_index * from.len()..][..from.len()];
        let mut add = |word_index: usize, slots: u64| {
            // A step stays on the grid, so half of a moved word that falls outside the layer is empty.
            if let Some(word) = to.get_mut(word_index) {
                *word |= slots;
                self.occupied[word_index / 64] |= u64::from(slots != 0) << (word_index % 64);
            }
        };
        let shifts = automaton.topology().shifts(Way::Forward, move_set);
        let irregular = automaton.symbol_index(meter)?.irregular();
        meter.spend(1 + occupied.len() / 4)?;
        for word_index in ones_in(occupied).map(|index| index as usize).filter(|&index| from[index] != 0) {
            let word = from[word_index];
            meter.spend(shifts.len())?;
            for shift in shifts.clone() {
                // A moved word straddles two.
                let cells = word & shift.cells.get(word_index).copied().unwrap_or(0);
                let moved = u128::from(cells) << shift.offset.rem_euclid(64);
                let low_index = word_index.wrapping_add_signed(shift.offset.div_euclid(64) as isize);
                add(low_index, moved as u64);
                add(low_index.wrapping_add(1), (moved >> 64) as u64);
            }
            // Shifts cover only the regular steps between plain cells.
            for slot in ones_at(word_index, word & irregular.get(word_index).copied().unwrap_or(0)) {
                let mut tried = 1;
                automaton.for_each_next_or_swap(Way::Forward, move_set, slot, |next| {
                    tried += 1;
                    add(next.slot as usize / 64, 1 << (next.slot % 64));
                });
                meter.spend(tried)?;
            }
        }
        Ok(())
    }
}

/// Zeroes the `occupied` words of each layer of `frame`.
pub(super) fn clear_occupied(frame: &mut [u64], layer_words: usize, occupied: &[u64]) {
    for word_index in ones_in(occupied) {
        frame[word_index as usize..].iter_mut().step_by(layer_words).for_each(|word| *word = 0);
    }
}
