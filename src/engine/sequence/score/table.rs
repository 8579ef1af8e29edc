//! Tight bounds for a search that runs long: the best score of any *walk* that spells a prefix, by dynamic programming.
//!
//! A walk may reuse cells, so its best score is never below that of a path. For `bed` with four neighbours, where only the tile
//! `e` is worth a point, the table holds what the positions before each one can add:
//!
//! ```text
//! grid       position 1    position 2
//! ? ? ?      0 0 0         0 1 0          so a path that ends next to the `e`
//! ? e ?      0 0 0         1 - 1          is tried first, and is the best
//! ```
//!
//! A walk may collect one valuable cell twice, which makes a bound too hopeful. So each further table *tracks* more of the most
//! valuable cells: it has a bound for each subset of them that the path has left free, and a walk collects each at most once.

use std::collections::BinaryHeap;

use super::model::{PartialScore, ScoreModel};
use crate::bits::ones_in;
use crate::compile::{Automaton, Cell, Next, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::sequence::PrefixLayers;
use crate::trie::Symbol;

/// A table holds at most this many bounds, which take 24 MB.
const MOST_BOUNDS: usize = 1 << 20;
/// How many more cells each new table tracks. Each doubles its size.
const MORE_TRACKED: usize = 2;

/// A subset of the tracked cells, as a bitmask of their indices. The bits past them mean nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreeCells(u32);

impl FreeCells {
    pub(crate) const ALL: Self = Self(u32::MAX);
}

/// All that a bound depends on: where a path stands, and what it has left for the positions before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableKey {
    pub(crate) position: usize,
    pub(crate) move_set_index: usize,
    pub(crate) slot: Slot,
    pub(crate) swaps: usize,
    pub(crate) free: FreeCells,
}

/// A bound on a prefix. If the rest of a path has sum `s` and factor `f`, and the prefix `s'` and `f'`, the path scores
/// `f × (s × f' + s' × f')`. So it is enough to know the most that `f'` and `s' × f'` can be.
#[derive(Clone, Copy, Debug)]
struct PrefixBound {
    factor: u64,
    total: u64,
}

impl PrefixBound {
    const EMPTY: Self = Self { factor: 1, total: 0 };

    /// The most that such a prefix can score together with `rest`.
    fn total_with(self, rest: PartialScore) -> u64 {
        rest.sum.saturating_mul(self.factor).saturating_add(self.total).saturating_mul(rest.factor)
    }

    fn extended_by(self, step: PartialScore) -> Self {
        Self { factor: self.factor.saturating_mul(step.factor), total: self.total_with(step) }
    }

    fn max(self, other: Self) -> Self {
        Self { factor: self.factor.max(other.factor), total: self.total.max(other.total) }
    }
}

#[derive(Default)]
pub(super) struct BoundTable {
    /// For each position and then move set, the slots on which a walk can stand, sorted.
    slots: Vec<Slot>,
    /// Where each of those lists begins in `slots`, and then where the last ends. Empty until they are listed.
    list_starts: Vec<usize>,
    move_set_count: usize,
    /// The counts of swaps, from 0, that have bounds.
    swap_counts: usize,
    /// The cells that are worth tracking, the most valuable first.
    candidates: Vec<Cell>,
    /// How many of those are tracked. `None` until a table is built.
    tracked: Option<usize>,
    /// By index in `slots`, then swaps, then subset of free cells. `None` where no walk spells the prefix.
    bounds: Vec<Option<PrefixBound>>,
}

impl BoundTable {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.list_starts.clear();
        self.tracked = None;
    }

    #[inline]
    pub(super) fn is_built(&self) -> bool {
        self.tracked.is_some()
    }

    fn subset_count(&self) -> usize {
        1 << self.tracked.unwrap_or(0)
    }

    /// Where the bounds of `slot` begin in [`Self::bounds`], if a walk can stand on it.
    fn first_bound(&self, position: usize, move_set_index: usize, slot: Slot) -> Option<usize> {
        let list = position * self.move_set_count + move_set_index;
        let list_start = self.list_starts[list];
        let index = self.slots[list_start..self.list_starts[list + 1]].binary_search(&slot).ok()?;
        Some((list_start + index) * self.swap_counts * self.subset_count())
    }

    /// The most that a path can score, with no bonus, if it has reached `key` and its positions from there on add `chosen`.
    #[inline(never)]
    pub(super) fn bound(&self, key: TableKey, chosen: PartialScore) -> Option<u64> {
        let first = self.first_bound(key.position, key.move_set_index, key.slot)?;
        let subset = key.free.0 as usize % self.subset_count();
        Some(self.bounds[first + key.swaps * self.subset_count() + subset]?.total_with(chosen))
    }

    /// The bit of the tracked cell that a step on to `slot` takes, or 0.
    fn bit_of(&self, automaton: &Automaton, slot: Slot) -> u32 {
        let tracked = &self.candidates[..self.tracked.unwrap_or(0)];
        let index = tracked.iter().position(|&cell| cell == automaton.cell_of(slot) && automaton.begins_tile(slot));
        index.map_or(0, |index| 1 << index)
    }

    #[inline]
    pub(super) fn free_after(&self, automaton: &Automaton, slot: Slot, free: FreeCells) -> FreeCells {
        if self.is_built() { FreeCells(free.0 & !self.bit_of(automaton, slot)) } else { free }
    }

    fn next_tracked(&self) -> usize {
        self.tracked.map_or(0, |tracked| self.candidates.len().min(tracked + MORE_TRACKED))
    }

    /// How many bounds the next table would hold, or `None` if there is no tighter one that fits.
    pub(super) fn next_size(
        &mut self,
        automaton: &Automaton,
        layers: &PrefixLayers,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stop> {
        if self.list_starts.is_empty() && !self.list_slots(automaton, layers, meter)? {
            return Ok(None);
        }
        let is_tighter = Some(self.next_tracked()) > self.tracked;
        Ok(is_tighter.then(|| (self.slots.len() * self.swap_counts) << self.next_tracked()))
    }

    /// Returns `false` if even the smallest table would not fit.
    fn list_slots(&mut self, automaton: &Automaton, layers: &PrefixLayers, meter: &mut Meter) -> Result<bool, Stop> {
        self.move_set_count = automaton.topology().move_sets().len();
        self.swap_counts = layers.most_swaps() + 1;
        self.slots.clear();
        let most_slots = MOST_BOUNDS / self.swap_counts;
        for position in 0..layers.prefix().len() {
            for move_set_index in 0..self.move_set_count {
                let layer = layers.layer(position, move_set_index, layers.most_swaps());
                let list_start = self.slots.len();
                self.list_starts.push(list_start);
                self.slots.extend(ones_in(layer).take(most_slots + 1 - list_start));
                meter.spend(layer.len() + (self.slots.len() - list_start) / 4)?;
                if self.slots.len() > most_slots {
                    return Ok(false);
                }
            }
        }
        self.list_starts.push(self.slots.len());
        Ok(true)
    }

    /// Word multipliers matter most, then what a cell adds by its own symbol, and then letter multipliers for swapped ones.
    fn pick_candidates(&mut self, model: &ScoreModel<'_>, automaton: &Automaton) {
        self.candidates.clear();
        // Where a path may reuse cells, it can collect one as often as a walk does.
        if automaton.topology().may_reuse() {
            return;
        }
        let most = (MOST_BOUNDS / (self.slots.len() * self.swap_counts)).ilog2() as usize;
        let mut by_worth = BinaryHeap::new();
        for &slot in &self.slots {
            let PartialScore { sum, factor } = model.of_slot(slot);
            by_worth.extend((sum > 0 || factor > 1).then_some((factor, sum, automaton.cell_of(slot))));
        }
        by_worth.extend(model.multipliers.iter().map(|&(cell, multiplier)| (multiplier.word, multiplier.letter, cell)));
        while self.candidates.len() < most
            && let Some((_, _, cell)) = by_worth.pop()
        {
            if !self.candidates.contains(&cell) {
                self.candidates.push(cell);
            }
        }
    }

    /// Fills the table that [`Self::next_size`] spoke of, from the first position on.
    pub(super) fn build_next(
        &mut self,
        model: &ScoreModel<'_>,
        automaton: &Automaton,
        layers: &PrefixLayers,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if !self.is_built() {
            self.pick_candidates(model, automaton);
        }
        self.tracked = Some(self.next_tracked());
        let bounds_per_slot = self.swap_counts * self.subset_count();
        meter.spend(self.slots.len() * bounds_per_slot / 4)?;
        self.bounds.clear();
        self.bounds.resize(self.list_starts[self.move_set_count] * bounds_per_slot, Some(PrefixBound::EMPTY));
        self.bounds.resize(self.slots.len() * bounds_per_slot, None);
        let mut previous_slots = Vec::new();
        for list in self.move_set_count..self.list_starts.len() - 1 {
            let previous_position = list / self.move_set_count - 1;
            let move_set_index = list % self.move_set_count;
            let move_set = automaton.topology().move_sets()[move_set_index];
            let symbol = layers.prefix()[previous_position];
            for index in self.list_starts[list]..self.list_starts[list + 1] {
                previous_slots.clear();
                automaton.for_each_next_or_swap(Way::Backward, move_set, self.slots[index], |previous| {
                    previous_slots.push(previous)
                });
                meter.spend(1 + previous_slots.len() * bounds_per_slot)?;
                for &previous in &previous_slots {
                    if let Some(source) = self.first_bound(previous_position, move_set_index, previous.slot) {
                        self.add_walks_through(model, automaton, previous, symbol, source, index * bounds_per_slot);
                    }
                }
            }
        }
        Ok(())
    }

    /// Raises the bounds that begin at `target` to those of the walks that end with `symbol` on `previous`, whose own bounds
    /// begin at `source`.
    fn add_walks_through(
        &mut self,
        model: &ScoreModel<'_>,
        automaton: &Automaton,
        previous: Next,
        symbol: Symbol,
        source: usize,
        target: usize,
    ) {
        let subset_count = self.subset_count();
        let taken = self.bit_of(automaton, previous.slot) as usize;
        let mut add = |step: PartialScore, swaps_taken: usize| {
            for swaps in swaps_taken..self.swap_counts {
                for free in (0..subset_count).filter(|free| free & taken == taken) {
                    let shorter = self.bounds[source + (swaps - swaps_taken) * subset_count + (free & !taken)];
                    if let Some(longer) = shorter.map(|shorter| shorter.extended_by(step)) {
                        let bound = &mut self.bounds[target + swaps * subset_count + free];
                        *bound = Some(bound.map_or(longer, |known| known.max(longer)));
                    }
                }
            }
        };
        let is_match = automaton.matches(previous.slot, previous.symbol, symbol);
        if is_match {
            add(model.of_slot(previous.slot), 0);
        }
        if !is_match || previous.symbol == Symbol::WILDCARD {
            add(model.of_swap(previous.cell, symbol), 1);
        }
    }
}
