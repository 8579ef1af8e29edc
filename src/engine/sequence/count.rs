//! Counts how many distinct sequences of cells spell a sequence, without listing them.
//!
//! Each slot of a layer carries the number of walks that end on it: the sum over the slots of the
//! layer before that lead to it. For `abc` with four neighbours:
//!
//! ```text
//! grid       layer 0    layer 1    layer 2
//! a b a      1 . 1      . 2 .      . . .
//! b c x      . . .      1 . .      . 3 .       3 paths
//! ```
//!
//! Where one sequence of cells can be two walks, or a walk can break a rule, the paths are listed instead.

use super::layers::{BackwardLayers, Layer};
use super::query::SequenceQuery;
use crate::bits::{ones_at, window, zero};
use crate::compile::{Automaton, Slot, Stop, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// Whether the walks that spell `sequence` are its paths, one for one, so that [`WalkCounter`] can count them.
pub(super) fn is_each_walk_one_path(
    automaton: &Automaton,
    sequence: &[Symbol],
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let topology = automaton.topology();
    let can_spell_twice = automaton.is_ambiguous() || automaton.move_sets_may_share_a_path(sequence.len());
    if can_spell_twice || topology.can_cross_itself() {
        return Ok(false);
    }
    if topology.may_reuse() || topology.move_sets().iter().all(|&move_set| topology.is_monotonic(move_set)) {
        return Ok(true);
    }
    // A walk cannot come back to a cell if each cell matches one symbol, and the sequence has no symbol twice.
    let matches_one_symbol_each = automaton.is_plain() && !automaton.symbol_index(meter)?.has_overlaps();
    if !matches_one_symbol_each || sequence.len() > automaton.symbol_count() {
        return Ok(false);
    }
    let mut sorted = sequence.to_vec();
    sorted.sort_unstable();
    Ok(sorted.windows(2).all(|pair| pair[0] != pair[1]))
}

/// Counts walks by dynamic programming. Its totals stop at `u64::MAX`.
#[derive(Default)]
pub(crate) struct WalkCounter {
    layers: BackwardLayers,
    before: Layer,
    /// By slot, for the layer before and the one being counted. Only a layer's own slots are meaningful.
    counts: [Vec<u64>; 2],
}

impl WalkCounter {
    /// Adds the walks of every move set to `total`.
    pub(crate) fn add_walks(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(!automaton.is_ambiguous());
        for &move_set in automaton.topology().move_sets() {
            *total = total.saturating_add(self.walks(&SequenceQuery::forward(automaton, sequence, move_set), meter)?);
        }
        Ok(())
    }

    fn walks(&mut self, query: &SequenceQuery<'_>, meter: &mut Meter) -> Result<u64, Stop> {
        let automaton = query.automaton;
        if !self.layers.build(query, meter)? {
            return Ok(0);
        }
        let is_regular = automaton.symbol_index(meter)?.irregular().is_empty();
        let never_forks = is_regular && automaton.topology().shifts(query.way, query.move_set).len() == 1;
        // Along a straight line, each start that can be finished is one walk.
        if never_forks {
            return Ok(self.layers.layer(query, 0, meter)?.len() as u64);
        }
        for counts in self.counts.iter_mut().filter(|counts| counts.len() < automaton.slot_count()) {
            zero(counts, automaton.slot_count());
        }
        let [counts, next_counts] = &mut self.counts;
        let mut total = 0_u64;
        for position in 0..query.symbols.len() {
            let layer = self.layers.layer(query, position, meter)?;
            for_each_slot(layer, |slot| next_counts[slot as usize] = u64::from(position == 0), meter)?;
            let carry = |from: Slot, to: Slot| {
                next_counts[to as usize] = next_counts[to as usize].saturating_add(counts[from as usize]);
            };
            match position {
                0 => {}
                _ if is_regular => for_each_shifted_step(query, &self.before, layer, carry, meter)?,
                _ => for_each_step(query, &self.before, layer, carry, meter)?,
            }
            total = 0;
            for_each_slot(layer, |slot| total = total.saturating_add(next_counts[slot as usize]), meter)?;
            // Every walk within these layers can be finished, so the total never falls.
            if total == u64::MAX {
                break;
            }
            self.before.copy_from(layer);
            std::mem::swap(counts, next_counts);
        }
        Ok(total)
    }
}

fn for_each_slot(layer: &Layer, mut visit: impl FnMut(Slot), meter: &mut Meter) -> Result<(), Stop> {
    for word_index in layer.live() {
        ones_at(word_index, layer.word(word_index)).for_each(&mut visit);
        meter.spend(1 + layer.word(word_index).count_ones() as usize)?;
    }
    Ok(())
}

/// Visits every step from a slot of `before` to one of `layer`.
fn for_each_step(
    query: &SequenceQuery<'_>,
    before: &Layer,
    layer: &Layer,
    mut visit: impl FnMut(Slot, Slot),
    meter: &mut Meter,
) -> Result<(), Stop> {
    layer.slots().try_for_each(|slot| {
        let mut tried = 1;
        query.automaton.for_each_next(Way::Backward, query.move_set, slot, |from| {
            tried += 1;
            if before.contains(from.slot) {
                visit(from.slot, slot);
            }
        });
        meter.spend(tried)
    })
}

/// [`for_each_step`], where every step is a shift. It then finds them 64 cells at a time.
fn for_each_shifted_step(
    query: &SequenceQuery<'_>,
    before: &Layer,
    layer: &Layer,
    mut visit: impl FnMut(Slot, Slot),
    meter: &mut Meter,
) -> Result<(), Stop> {
    for word_index in layer.live().filter(|&word_index| layer.word(word_index) != 0) {
        for back in query.automaton.topology().shifts(Way::Backward, query.move_set) {
            let reached = layer.word(word_index)
                & back.cells[word_index]
                & window(before.row(), 64 * word_index as i64 + i64::from(back.offset));
            let mut tried = 1;
            for slot in ones_at(word_index, reached) {
                tried += 1;
                visit(slot.wrapping_add_signed(back.offset), slot);
            }
            meter.spend(tried)?;
        }
    }
    Ok(())
}
