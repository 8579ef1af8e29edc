//! Proves that a trail cannot be finished without using a cell twice.
//!
//! 1. From the trail's end, it computes the layers of the positions to come, over the free cells only.
//! 2. It goes back over them, dropping the slots that lead nowhere, and the dead ends.
//! 3. It asks that each position still get a cell of its own. That is the [seating](super::seating).
//!
//! If any layer runs empty or the seating fails, the trail is hopeless.

use super::bipartite::BipartiteMatching;
use crate::compile::{Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::sequence::layers::{BackwardLayers, Layer, first_layers};
use crate::engine::sequence::query::SequenceQuery;

#[derive(Debug, Default)]
pub(super) struct Lookahead {
    /// From the position of the trail's end.
    layers: Vec<Layer>,
    /// The slots by which a path would enter a cell of the trail.
    used: Layer,
    dead_ends: Layer,
    spare: Layer,
    seating: BipartiteMatching,
}

impl Lookahead {
    /// `false` is a proof; `true` proves nothing.
    pub(super) fn may_finish(
        &mut self,
        query: &SequenceQuery<'_>,
        trail: &[Slot],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        debug_assert!(trail.len() < query.symbols.len());
        let (automaton, words) = (query.automaton, query.automaton.symbol_index(meter)?.words());
        // A window of the positions to come is as sound as all of them.
        let window = BackwardLayers::layers_that_fit(words).max(3);
        let positions = trail.len().saturating_sub(1)..query.symbols.len().min(trail.len() + window);
        let layers = first_layers(&mut self.layers, positions.len());

        meter.spend(trail.len())?;
        self.used.clear(words);
        for &slot in trail {
            let entrances =
                automaton.slots_of(automaton.cell_of(slot)).filter(|&slot| automaton.is_entrance(query.way, slot));
            entrances.for_each(|slot| self.used.insert(slot));
        }
        let mut before: Option<&Layer> = None;
        for (position, layer) in positions.clone().zip(&mut *layers) {
            match (before, trail.last()) {
                (None, None) => layer.begin(query, query.way, position, meter)?,
                (None, Some(&end)) => {
                    layer.clear(words);
                    layer.insert(end);
                }
                (Some(before), _) => {
                    layer.follow(before, query, query.way, position, meter)?;
                    layer.mask(|place| !self.used.word(place));
                }
            }
            if position == query.last() {
                layer.keep_origins(automaton, query.way.opposite(), meter)?;
            }
            if layer.is_empty() {
                return Ok(false);
            }
            before = Some(layer);
        }

        find_dead_ends(query, layers, &mut self.spare, &mut self.dead_ends, meter)?;
        for (number, position) in positions.enumerate().rev().skip(1) {
            self.spare.follow(&layers[number + 1], query, query.way.opposite(), position, meter)?;
            // The first and last layers may hold dead ends, since a path need not go through those.
            let dead_ends = |place| if number > 0 { self.dead_ends.word(place) } else { 0 };
            layers[number].mask(|place| self.spare.word(place) & !dead_ends(place));
            if layers[number].is_empty() {
                return Ok(false);
            }
        }

        if !automaton.is_plain() {
            // A tile's faces compete for one seat, so the cell stands in for the slots that enter them.
            for layer in &mut *layers {
                meter.spend(words)?;
                self.spare.clear(words);
                for slot in layer.slots() {
                    meter.spend(1)?;
                    self.spare.insert(if automaton.is_entrance(query.way, slot) {
                        automaton.cell_of(slot)
                    } else {
                        slot
                    });
                }
                std::mem::swap(layer, &mut self.spare);
            }
        }
        self.seating.seats_all(layers, words, meter)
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
    union.slots().try_for_each(|slot| {
        let (mut tried, mut first, mut has_second) = (0, None, false);
        for way in Way::BOTH {
            query.automaton.for_each_next(way, query.move_set, slot, |next| {
                tried += 1;
                has_second |= union.contains(next.slot) && *first.get_or_insert(next.slot) != next.slot;
            });
        }
        if !has_second {
            dead_ends.insert(slot);
        }
        meter.spend(tried)
    })
}
