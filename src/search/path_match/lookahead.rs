//! Proves that a trail cannot be finished without using a cell twice.
//!
//! It walks layers from the trail's end over the free cells, there and back. It then drops the
//! dead ends, and asks that every position still get a cell of its own: a bipartite matching.

use super::guide::first_layers;
use super::layer::Layer;
use super::query::Query;
use crate::search::Stop;
use crate::search::automaton::Slot;
use crate::search::bits::ones;
use crate::search::meter::Meter;
use crate::search::topology::Way;
use crate::search::tuning::Tuning;

#[derive(Debug, Default)]
pub(super) struct Lookahead {
    layers: Vec<Layer>,
    barred: Layer,
    spare: Layer,
    matching: Matching,
}

impl Lookahead {
    /// `false` is a proof; `true` proves nothing. `trail` is shorter than the query.
    pub(super) fn may_finish(&mut self, query: &Query<'_>, trail: &[Slot], meter: &mut Meter) -> Result<bool, Stop> {
        let (automaton, index) = (query.automaton, query.automaton.index(meter)?);
        // A window of the positions to come is as sound as all of them.
        let window = (Tuning::get().layer_words / (index.words() + 8)).max(3);
        let positions = trail.len().saturating_sub(1)..query.symbols.len().min(trail.len() + window);
        let layers = first_layers(&mut self.layers, positions.len());

        meter.spend(trail.len())?;
        self.barred.clear(index.words());
        for &slot in trail {
            let entries =
                automaton.slots_of(automaton.cell_of(slot)).filter(|&slot| automaton.is_entry(query.way, slot));
            entries.for_each(|slot| self.barred.insert(slot));
        }
        let mut before: Option<&Layer> = None;
        for (position, layer) in positions.clone().zip(&mut *layers) {
            if let Some(&end) = trail.get(position) {
                layer.clear(index.words());
                layer.insert(end);
            } else {
                layer.compute(query, query.way, position, before, meter)?;
                layer.mask(|place| !self.barred.word(place));
            }
            if position == query.last() {
                layer.mask(|place| index.origins(query.way.opposite())[place]);
            }
            if layer.is_empty() {
                return Ok(false);
            }
            before = Some(layer);
        }

        find_dead_ends(query, layers, &mut self.spare, &mut self.barred, meter)?;
        for (place, position) in positions.enumerate().rev().skip(1) {
            self.spare.compute(query, query.way.opposite(), position, Some(&layers[place + 1]), meter)?;
            let dead_ends = |word| if place > 0 { self.barred.word(word) } else { 0 };
            layers[place].mask(|word| self.spare.word(word) & !dead_ends(word));
            if layers[place].is_empty() {
                return Ok(false);
            }
        }

        // A tile's faces all begin on one seat, its cell.
        for layer in layers.iter_mut().take_while(|_| automaton.cell_count() < automaton.symbols().len()) {
            meter.spend(index.words())?;
            self.spare.clear(index.words());
            for slot in layer.slots() {
                meter.spend(1)?;
                self.spare.insert(if automaton.is_entry(query.way, slot) { automaton.cell_of(slot) } else { slot });
            }
            std::mem::swap(layer, &mut self.spare);
        }
        self.matching.seats_all(layers, index.words(), meter)
    }
}

/// Finds the slots that touch only one other slot of the layers, so that no path goes through them.
fn find_dead_ends(
    query: &Query<'_>,
    layers: &[Layer],
    live: &mut Layer,
    dead_ends: &mut Layer,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let words = query.automaton.index(meter)?.words();
    live.clear(words);
    dead_ends.clear(words);
    for layer in layers {
        meter.spend(words)?;
        live.add_all(layer);
    }
    live.slots().try_for_each(|slot| {
        let (mut tried, mut first, mut has_second) = (0, None, false);
        for way in Way::BOTH {
            query.automaton.for_each_next(way, query.pass, slot, |next| {
                tried += 1;
                has_second |= live.contains(next.slot) && *first.get_or_insert(next.slot) != next.slot;
            });
        }
        if !has_second {
            dead_ends.insert(slot);
        }
        meter.spend(tried)
    })
}

/// Gives each layer a seat of its own, by shortest augmenting paths.
#[derive(Debug, Default)]
struct Matching {
    taken: Layer,
    seen: Layer,
    /// By taken seat, the layer that has it.
    owners: Vec<u32>,
    queue: Vec<Claim>,
}

/// A layer that must move, because the claim at `wanted_by` in the queue wants its `seat`.
#[derive(Clone, Copy, Debug)]
struct Claim {
    layer: u32,
    seat: Slot,
    wanted_by: usize,
}

impl Matching {
    fn seats_all(&mut self, layers: &[Layer], words: usize, meter: &mut Meter) -> Result<bool, Stop> {
        self.taken.clear(words);
        if self.owners.len() < words * 64 {
            self.owners = vec![0; words * 64];
        }
        for layer in 0..layers.len() as u32 {
            self.seen.clear(words);
            if !self.seat(layers, layer, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn seat(&mut self, layers: &[Layer], newcomer: u32, meter: &mut Meter) -> Result<bool, Stop> {
        self.queue.clear();
        self.queue.push(Claim { layer: newcomer, seat: 0, wanted_by: 0 });
        let mut head = 0;
        while let Some(claim) = self.queue.get(head) {
            let layer = &layers[claim.layer as usize];
            meter.spend(layer.live().len())?;
            let free = layer.live().find_map(|place| ones(place, layer.word(place) & !self.taken.word(place)).next());
            if let Some(mut seat) = free {
                self.taken.insert(seat);
                loop {
                    let claim = self.queue[head];
                    self.owners[seat as usize] = claim.layer;
                    if head == 0 {
                        return Ok(true);
                    }
                    (seat, head) = (claim.seat, claim.wanted_by);
                }
            }
            for place in layer.live() {
                for seat in ones(place, layer.word(place) & !self.seen.word(place)) {
                    self.seen.insert(seat);
                    self.queue.push(Claim { layer: self.owners[seat as usize], seat, wanted_by: head });
                }
            }
            head += 1;
        }
        Ok(false)
    }
}
