//! Proves that a partial path cannot be finished without using a cell twice.
//!
//! 1. From the path's end, it computes the layers of the positions to come, over the free cells only.
//! 2. It goes back over them, dropping the slots that lead nowhere, and the dead ends.
//! 3. It checks that each position can still have a cell of its own, by a [bipartite matching](super::bipartite).
//!
//! If any layer runs empty, or there is no matching, the path is hopeless.

use super::bipartite::BipartiteMatching;
use crate::compile::{Automaton, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::sequence::SequenceQuery;
use crate::engine::sequence::layers::{BackwardLayers, Layer, first_layers};

#[derive(Default)]
pub(super) struct Lookahead {
    /// From the position of the path's end.
    layers: Vec<Layer>,
    /// The slots by which a walk would enter a cell of the path.
    used: Layer,
    dead_ends: Layer,
    temporary: Layer,
    matching: BipartiteMatching,
}

impl Lookahead {
    /// `false` is a proof; `true` proves nothing.
    pub(super) fn may_finish(
        &mut self,
        query: &SequenceQuery<'_>,
        path: &[Slot],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        debug_assert!(path.len() < query.symbols.len());
        let automaton = query.automaton;
        let words = automaton.symbol_index(meter)?.words();
        // If the layers do not all fit, a proof from the first few is still a proof.
        let window = BackwardLayers::layers_that_fit(words).max(3);
        let positions = path.len().saturating_sub(1)..query.symbols.len().min(path.len() + window);
        let layers = first_layers(&mut self.layers, positions.len());

        meter.spend(path.len())?;
        self.used.clear(words);
        for slot in path.iter().flat_map(|&slot| automaton.slots_of(automaton.cell_of(slot))) {
            if automaton.is_entrance(query.way, slot) {
                self.used.insert(slot);
            }
        }
        let mut previous: Option<&Layer> = None;
        for (position, layer) in positions.clone().zip(&mut *layers) {
            match (previous, path.last()) {
                (None, None) => layer.begin(query, query.way, position, meter)?,
                (None, Some(&end)) => {
                    layer.clear(words);
                    layer.insert(end);
                }
                (Some(previous), _) => {
                    layer.follow(previous, query, query.way, position, meter)?;
                    layer.mask(|word_index| !self.used.word(word_index));
                }
            }
            if position == query.last() {
                layer.keep_origins(automaton, query.way.opposite(), meter)?;
            }
            if layer.is_empty() {
                return Ok(false);
            }
            previous = Some(layer);
        }

        find_dead_ends(query, layers, &mut self.temporary, &mut self.dead_ends, meter)?;
        for (index, position) in positions.enumerate().rev().skip(1) {
            let leads_on = &mut self.temporary;
            leads_on.follow(&layers[index + 1], query, query.way.opposite(), position, meter)?;
            // The first and last layers may hold dead ends, since a path need not go through those.
            let dead_ends = |word_index| if index > 0 { self.dead_ends.word(word_index) } else { 0 };
            layers[index].mask(|word_index| leads_on.word(word_index) & !dead_ends(word_index));
            if layers[index].is_empty() {
                return Ok(false);
            }
        }

        if !automaton.is_plain() {
            for layer in &mut *layers {
                meter.spend(words + layer.len())?;
                self.temporary.clear(words);
                add_with_faces_merged(automaton, query.way, layer, &mut self.temporary);
                std::mem::swap(layer, &mut self.temporary);
            }
        }
        self.matching.matches_all(layers, words, meter)
    }
}

/// Adds `layer` to `merged`, with its cell in place of each slot that enters a tile. The faces of a tile such as `a|o` then
/// compete for one cell in the matching.
fn add_with_faces_merged(automaton: &Automaton, way: Way, layer: &Layer, merged: &mut Layer) {
    for slot in layer.slots() {
        merged.insert(if automaton.is_entrance(way, slot) { automaton.cell_of(slot) } else { slot });
    }
}

/// Finds the slots that touch only one other slot of the layers, so that no path goes through them.
fn find_dead_ends(
    query: &SequenceQuery<'_>,
    layers: &[Layer],
    union: &mut Layer,
    dead_ends: &mut Layer,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let words = query.automaton.symbol_index(meter)?.words();
    union.clear(words);
    dead_ends.clear(words);
    for layer in layers {
        meter.spend(words)?;
        union.add_all(layer);
    }
    for slot in union.slots() {
        let mut tried = 0;
        let mut first_neighbour = None;
        let mut has_second_neighbour = false;
        for way in Way::BOTH {
            query.automaton.for_each_next(way, query.move_set, slot, |next| {
                tried += 1;
                has_second_neighbour |=
                    union.contains(next.slot) && *first_neighbour.get_or_insert(next.slot) != next.slot;
            });
        }
        if !has_second_neighbour {
            dead_ends.insert(slot);
        }
        meter.spend(tried)?;
    }
    Ok(())
}
