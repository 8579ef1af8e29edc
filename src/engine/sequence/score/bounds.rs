//! Upper bounds on the score of a path of one sequence, given the part of it that has been chosen.
//!
//! Paths are built from their last position back, so what must be bounded is the *prefix*: the positions before the current
//! one. The first bounds take a few steps for each position, and take no notice of where the path is. If a search runs long,
//! it [tightens](ScoreBounds::tighten) them with a [`BoundTable`].

use super::model::{Multiplier, PartialScore, ScoreModel};
use super::table::{BoundTable, FreeCells, TableKey};
use crate::bits;
use crate::compile::{Automaton, Next, Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::PrefixLayers;
use crate::trie::Symbol;

/// With more multipliers than this, it is too slow to check which of them each position can stand on.
const MOST_MULTIPLIERS_CHECKED: usize = 8;

/// What is known of the positions before one.
#[derive(Clone, Copy, Debug)]
struct Prefix {
    /// The most that they add, if each symbol has the best multiplier that it can stand on.
    best: PartialScore,
    /// The sum of their symbols' values, and the greatest of those.
    values: u64,
    greatest_value: u64,
}

/// The memory of [`ScoreBounds`], which is kept from one sequence to the next.
#[derive(Default)]
pub(crate) struct BoundBuffers {
    by_position: Vec<Prefix>,
    /// For each multiplier in turn, [the cells that can come after it](PrefixLayers::add_cells_after). A multiplier that the prefix
    /// cannot have been through adds nothing to its bound. Empty unless the grid is one word, and no cell is used twice.
    after_multipliers: Vec<u64>,
    /// By position and then swaps, the most that the values of its prefix come to. Empty if the grid has no wildcard, since
    /// every symbol then has its value.
    values_with_wildcards: Vec<u64>,
    table: BoundTable,
}

pub(crate) struct ScoreBounds<'a> {
    model: &'a ScoreModel<'a>,
    layers: &'a PrefixLayers,
    buffers: &'a mut BoundBuffers,
    whole_path: PartialScore,
    bonus: u64,
    /// Paths that score no more are of no interest.
    pub(crate) to_beat: Option<u64>,
}

impl<'a> ScoreBounds<'a> {
    /// For the sequence in `layers`. `None` if plainly no path of it scores more than `to_beat`.
    #[inline]
    pub(crate) fn new(
        model: &'a ScoreModel<'a>,
        automaton: &Automaton,
        layers: &'a PrefixLayers,
        to_beat: Option<u64>,
        buffers: &'a mut BoundBuffers,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let sequence = layers.prefix();
        meter.spend(sequence.len())?;
        let whole_path = model.partial_upper_bound(model.totals(sequence));
        let mut bounds = Self { model, layers, buffers, whole_path, bonus: (model.bonus)(sequence.len()), to_beat };
        if !bounds.can_be_beaten() {
            return Ok(None);
        }
        let mut prefix = Prefix { best: PartialScore::EMPTY, values: 0, greatest_value: 0 };
        bounds.buffers.by_position.clear();
        for (position, &symbol) in sequence.iter().enumerate() {
            bounds.buffers.by_position.push(prefix);
            let Multiplier { letter, word } = best_multiplier(model, automaton, layers, position);
            let value = model.value(symbol);
            prefix = Prefix {
                best: prefix.best.join(PartialScore { sum: value.saturating_mul(letter), factor: word }),
                values: prefix.values.saturating_add(value),
                greatest_value: prefix.greatest_value.max(value),
            };
        }
        bounds.whole_path = whole_path.min(prefix.best);
        if !bounds.can_be_beaten() {
            return Ok(None);
        }
        bounds.buffers.table.clear();
        bounds.buffers.values_with_wildcards.clear();
        if layers.has_wildcards() && model.has_values() {
            meter.spend(sequence.len() * (layers.most_swaps() + 1))?;
            add_values_with_wildcards(model, layers, &mut bounds.buffers.values_with_wildcards);
        }
        bounds.buffers.after_multipliers.clear();
        if model.multipliers.len() <= MOST_MULTIPLIERS_CHECKED
            && automaton.is_one_word()
            && !automaton.topology().may_reuse()
        {
            let index = automaton.symbol_index(meter)?;
            for &(cell, _) in &model.multipliers {
                layers.add_cells_after(automaton, index, cell, &mut bounds.buffers.after_multipliers);
            }
            meter.spend(bounds.buffers.after_multipliers.len())?;
        }
        Ok(Some(bounds))
    }

    /// Whether any path could score more than [`Self::to_beat`].
    #[inline]
    pub(crate) fn can_be_beaten(&self) -> bool {
        Some(self.whole_path.total().saturating_add(self.bonus)) > self.to_beat
    }

    /// What playing `symbol` on `next` adds to a path.
    #[inline]
    pub(crate) fn score_of_step(&self, next: Next, symbol: Symbol, is_swap: bool) -> PartialScore {
        if is_swap { self.model.of_swap(next.cell, symbol) } else { self.model.of_slot(next.slot) }
    }

    /// The most that a path can score if it has reached `key`, and its positions from there on add `chosen`. At position 0,
    /// that is its score. `None` if it cannot be finished.
    /// On a grid of one word, `used` is the cells of the later positions.
    #[inline(always)]
    pub(crate) fn bound(&self, key: TableKey, chosen: PartialScore, used: u64) -> Option<u64> {
        let Prefix { best: mut prefix, mut values, greatest_value } = self.buffers.by_position[key.position];
        let layer_count = self.layers.most_swaps() + 1;
        let index = key.position * layer_count + key.swaps;
        if let Some(&with_wildcards) = self.buffers.values_with_wildcards.get(index) {
            values = with_wildcards;
            prefix.sum = prefix.sum.min(values.saturating_mul(self.model.greatest_multiplier().letter));
        }
        if !self.buffers.after_multipliers.is_empty() {
            let mut within_reach = PartialScore { sum: values, factor: 1 };
            let mut index = index;
            for &(cell, Multiplier { letter, word }) in &self.model.multipliers {
                let is_free = (used | 1 << key.slot) >> cell & 1 == 0;
                if is_free && self.buffers.after_multipliers[index] >> key.slot & 1 != 0 {
                    let sum = greatest_value.min(values).saturating_mul(letter.saturating_sub(1));
                    within_reach = within_reach.join(PartialScore { sum, factor: word.max(1) });
                }
                index += self.buffers.by_position.len() * layer_count;
            }
            prefix = prefix.min(within_reach);
        }
        let mut bound = chosen.join(prefix).min(self.whole_path).total();
        if self.buffers.table.is_built() {
            bound = bound.min(self.buffers.table.bound(key, chosen)?);
        }
        Some(bound.saturating_add(self.bonus))
    }

    /// `free`, less the cell that a step on to `slot` takes.
    #[inline]
    pub(crate) fn free_after(&self, automaton: &Automaton, slot: Slot, free: FreeCells) -> FreeCells {
        self.buffers.table.free_after(automaton, slot, free)
    }

    /// How many bounds the next table would hold, or `None` if there is no tighter one that fits.
    pub(crate) fn next_table_size(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<usize>, Stop> {
        // Under a model with no values every path scores the same.
        if !self.model.has_values() {
            return Ok(None);
        }
        self.buffers.table.next_size(automaton, self.layers, meter)
    }

    /// Builds the table that [`Self::next_table_size`] spoke of. The search must then start again.
    pub(crate) fn tighten(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<(), Stop> {
        self.buffers.table.build_next(self.model, automaton, self.layers, meter)
    }
}

/// A symbol that the grid lacks has its value only if it is swapped in, so the swaps are best spent on the most valuable.
fn add_values_with_wildcards(model: &ScoreModel<'_>, layers: &PrefixLayers, bounds: &mut Vec<u64>) {
    let mut on_the_grid = 0_u64;
    // The greatest first.
    let mut missing = Vec::new();
    for (position, &symbol) in layers.prefix().iter().enumerate() {
        let mut sum = on_the_grid;
        for swaps in 0..=layers.most_swaps() {
            bounds.push(sum);
            sum = sum.saturating_add(missing.get(swaps).copied().unwrap_or(0));
        }
        let value = model.value(symbol);
        if layers.is_missing(position) {
            missing.insert(missing.partition_point(|&greater| greater >= value), value);
            missing.truncate(layers.most_swaps());
        } else {
            on_the_grid = on_the_grid.saturating_add(value);
        }
    }
}

/// The greatest multipliers that `position` could stand on.
#[inline]
fn best_multiplier(
    model: &ScoreModel<'_>,
    automaton: &Automaton,
    layers: &PrefixLayers,
    position: usize,
) -> Multiplier {
    let has_one_layer_of_cells = automaton.is_plain() && automaton.topology().move_sets().len() == 1;
    if model.multipliers.len() > MOST_MULTIPLIERS_CHECKED || !has_one_layer_of_cells {
        return model.greatest_multiplier();
    }
    let layer = layers.layer(position, 0, layers.most_swaps());
    let within_reach = model.multipliers.iter().filter(|&&(cell, _)| bits::contains(layer, cell as usize));
    within_reach.fold(Multiplier::NONE, |best, &(_, multiplier)| best.max(multiplier))
}
