//! The slots on which a walk that spells a prefix can stand, by position, move set and number of swaps.
//!
//! It is a stack: symbols are pushed on the prefix and popped, so that a search down a trie shares the work for each prefix. A
//! *layer* here is a plain bit set of slots. A *frame* is all the layers of one position: for each move set in turn, those for at
//! most 0, 1, 2… swaps.

use super::limit::SwapLimit;
use crate::bit_set;
use crate::bits::{self, ones, ones_at, zero};
use crate::compile::{Automaton, Cell, MoveSet, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// What the memory budget is charged for a word of the frames: itself, and as much again for what is kept beside it.
const BYTES_PER_WORD: usize = 16;
const CELLS_PER_PAYMENT: Cell = 1 << 12;

#[derive(Debug, Default)]
pub(crate) struct PrefixLayers {
    layer_words: usize,
    frame_words: usize,
    most_swaps: usize,
    /// One for each symbol of the prefix, end to end.
    frames: Vec<u64>,
    /// A layer of the cells that are neither barred nor holes.
    swappable: Vec<u64>,
    /// A layer of the slots that match the symbol being pushed.
    matches: Vec<u64>,
    prefix: Vec<Symbol>,
    /// By position, how many symbols up to there the grid has run out of. Each needs a wildcard or a swap.
    missing: Vec<usize>,
    /// By symbol, how often the prefix has it.
    uses: Vec<u32>,
    wildcard_count: usize,
    /// No path has more symbols.
    longest_path: usize,
}

impl PrefixLayers {
    /// Empties the prefix, which will have at most `longest` symbols.
    pub(crate) fn begin(
        &mut self,
        automaton: &Automaton,
        swaps: &SwapLimit,
        longest: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = automaton.topology();
        let index = automaton.symbol_index(meter)?;
        self.layer_words = index.words();
        self.most_swaps = swaps.most.min(longest);
        self.frame_words = (self.most_swaps + 1).saturating_mul(topology.move_sets().len() * self.layer_words);
        meter.hold(self.frame_words.saturating_mul(BYTES_PER_WORD))?;
        meter.spend(self.layer_words)?;
        self.wildcard_count = index.count(Symbol::WILDCARD);
        self.prefix.clear();
        self.missing.clear();
        self.frames.clear();
        self.uses.clear();
        zero(&mut self.matches, self.layer_words);
        zero(&mut self.swappable, self.layer_words);
        for (word_index, word) in self.swappable[..topology.cell_count().div_ceil(64)].iter_mut().enumerate() {
            let holes = swaps.holes.as_ref().map_or(0, |holes| bit_set::word(holes, word_index));
            *word = topology.open_word(word_index) & !holes;
        }
        let usable_cells: usize = self.swappable.iter().map(|word| word.count_ones() as usize).sum();
        let slots_of_faces = automaton.slot_count() - automaton.cell_count();
        self.longest_path = if topology.may_reuse() { usize::MAX } else { usable_cells + slots_of_faces };
        Ok(())
    }

    /// Makes `sequence` the prefix, and returns whether a path may spell it. If not, the prefix is only its start.
    pub(crate) fn load(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.begin(automaton, swaps, sequence.len(), meter)?;
        let mut ahead = Vec::new();
        for &symbol in sequence {
            self.look_ahead(automaton, &mut ahead, meter)?;
            if !self.push(automaton, symbol, &ahead, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub(crate) fn prefix(&self) -> &[Symbol] {
        &self.prefix
    }

    #[inline]
    pub(crate) fn most_swaps(&self) -> usize {
        self.most_swaps
    }

    /// Whether the grid has run out of the symbol at `position`, by the time that the prefix gets there.
    #[inline]
    pub(crate) fn is_missing(&self, position: usize) -> bool {
        self.missing[position] > position.checked_sub(1).map_or(0, |before| self.missing[before])
    }

    #[inline]
    pub(crate) fn has_wildcards(&self) -> bool {
        self.wildcard_count > 0
    }

    /// No path of the prefix has fewer swaps.
    #[inline]
    pub(super) fn fewest_swaps(&self) -> usize {
        self.missing.last().map_or(0, |missing| missing.saturating_sub(self.wildcard_count))
    }

    /// The slots on which a walk can stand at `position`, with at most `swaps`.
    #[inline]
    pub(crate) fn layer(&self, position: usize, move_set_index: usize, swaps: usize) -> &[u64] {
        let layer_index = move_set_index * (self.most_swaps + 1) + swaps;
        &self.frames[position * self.frame_words + layer_index * self.layer_words..][..self.layer_words]
    }

    /// Appends to `masks`, by position and then swaps, the cells that a walk can step on to after it has been through `cell`. The
    /// automaton is one word.
    pub(crate) fn add_cells_after(&self, automaton: &Automaton, index: &SymbolIndex, cell: Cell, masks: &mut Vec<u64>) {
        let tables = automaton.topology().neighbour_masks(Way::Forward).spread_tables();
        let first = masks.len();
        masks.resize(first + self.frames.len(), 0);
        let masks = &mut masks[first..];
        for (position, &symbol) in self.prefix[..self.prefix.len() - 1].iter().enumerate() {
            let matches = index.matches_word(symbol);
            let mut with_fewer_swaps = 0;
            for layer in position * self.frame_words..(position + 1) * self.frame_words {
                let past_cell = masks[layer] & matches | with_fewer_swaps & self.swappable[0];
                let on_cell = self.frames[layer] & 1 << cell;
                with_fewer_swaps = masks[layer];
                masks[layer + self.frame_words] = tables.spread(past_cell | on_cell);
            }
        }
    }

    /// Makes `ahead` a frame of the slots that could come next, whatever they hold. It serves for every symbol that is pushed
    /// on this prefix.
    #[inline]
    pub(crate) fn look_ahead(
        &self,
        automaton: &Automaton,
        ahead: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.prefix.is_empty() {
            return self.look_at_starts(automaton, ahead, meter);
        }
        let topology = automaton.topology();
        let last_frame = &self.frames[self.frames.len() - self.frame_words..];
        if automaton.is_one_word() {
            let tables = topology.neighbour_masks(Way::Forward).spread_tables();
            ahead.clear();
            ahead.extend(last_frame.iter().map(|&cells| tables.spread(cells)));
            return meter.spend(last_frame.len());
        }
        zero(ahead, self.frame_words);
        let layers = last_frame.chunks(self.layer_words).zip(ahead.chunks_mut(self.layer_words));
        for (layer_index, (from, to)) in layers.enumerate() {
            add_next_slots(automaton, topology.move_sets()[layer_index / (self.most_swaps + 1)], from, to, meter)?;
        }
        Ok(())
    }

    fn look_at_starts(&self, automaton: &Automaton, ahead: &mut Vec<u64>, meter: &mut Meter) -> Result<(), Stop> {
        let mut starts = vec![0; self.layer_words];
        if automaton.is_every_slot_an_origin(Way::Forward) {
            bits::insert_range(&mut starts, 0..automaton.slot_count());
        } else {
            let cell_count = automaton.cell_count() as Cell;
            for first in (0..cell_count).step_by(CELLS_PER_PAYMENT as usize) {
                let cells = first..cell_count.min(first + CELLS_PER_PAYMENT);
                meter.spend(cells.len())?;
                automaton.for_each_start(cells, |slot| {
                    bits::insert(&mut starts, slot as usize);
                    // A swap stands on the cell's own slot, even if its tile has faces.
                    bits::insert(&mut starts, automaton.cell_of(slot) as usize);
                });
            }
        }
        ahead.clear();
        while ahead.len() < self.frame_words {
            ahead.extend(&starts);
            meter.spend(self.layer_words / 4)?;
        }
        Ok(())
    }

    /// A bit for each symbol below 32 that might be pushed next. It is narrowed down only where that is quick.
    #[inline]
    pub(crate) fn symbols_ahead(&self, automaton: &Automaton, ahead: &[u64]) -> u32 {
        match *ahead {
            // Only walks that have spent every swap can go on, so the next symbol must be on the grid.
            [.., 0, slots] if self.is_one_word() && self.wildcard_count == 0 => {
                let bit = |slot: u32| 1_u32.checked_shl(automaton.symbols()[slot as usize].0).unwrap_or(0);
                ones(slots).fold(0, |symbols, slot| symbols | bit(slot))
            }
            _ => u32::MAX,
        }
    }

    /// Whether there is one move set, and each layer is one word.
    #[inline]
    fn is_one_word(&self) -> bool {
        self.frame_words == self.most_swaps + 1
    }

    /// Adds `symbol` to the prefix, unless no path can spell that. Returns whether it did. `ahead` is from [`Self::look_ahead`].
    #[inline]
    pub(crate) fn push(
        &mut self,
        automaton: &Automaton,
        symbol: Symbol,
        ahead: &[u64],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let index = automaton.symbol_index(meter)?;
        let is_missing = if automaton.topology().may_reuse() {
            index.count_matches(symbol) == 0
        } else {
            self.uses.get(symbol.index()).map_or(0, |&uses| uses as usize) >= index.count(symbol)
        };
        let missing = self.missing.last().copied().unwrap_or(0) + usize::from(is_missing);
        if missing > self.wildcard_count + self.most_swaps || self.prefix.len() == self.longest_path {
            meter.spend(1)?;
            return Ok(false);
        }
        let frame_start = self.frames.len();
        meter.hold(BYTES_PER_WORD * (frame_start + self.frame_words))?;
        let has_walk = if self.is_one_word() {
            meter.spend(1)?;
            self.push_frame_of_words(index.matches_word(symbol), ahead)
        } else {
            index.write_matches(symbol, 0..self.layer_words, &mut self.matches);
            self.push_frame(ahead, meter)?
        };
        if !has_walk {
            self.frames.truncate(frame_start);
            return Ok(false);
        }
        if symbol != Symbol::UNKNOWN {
            if self.uses.len() <= symbol.index() {
                self.uses.resize(symbol.index() + 1, 0);
            }
            self.uses[symbol.index()] += 1;
        }
        self.prefix.push(symbol);
        self.missing.push(missing);
        Ok(true)
    }

    /// Adds the next frame, and returns whether it has any slot. A slot is in the layer for `j` swaps if it matches and is ahead
    /// of a walk with `j`, or can be swapped and is ahead of one with `j − 1`.
    fn push_frame(&mut self, ahead: &[u64], meter: &mut Meter) -> Result<bool, Stop> {
        let frame_start = self.frames.len();
        let words = self.layer_words;
        for (layer_index, layer) in ahead.chunks(words).enumerate() {
            meter.spend(1 + words / 2)?;
            let matched = layer.iter().zip(&self.matches).map(|(slots, matches)| slots & matches);
            if layer_index % (self.most_swaps + 1) == 0 {
                self.frames.extend(matched);
            } else {
                let with_fewer_swaps = &ahead[(layer_index - 1) * words..];
                let swapped = with_fewer_swaps.iter().zip(&self.swappable).map(|(slots, cells)| slots & cells);
                self.frames.extend(matched.zip(swapped).map(|(matched, swapped)| matched | swapped));
            }
        }
        // The layers for more swaps are the fuller, so the search is from the end.
        Ok(self.frames[frame_start..].iter().rev().any(|&word| word != 0))
    }

    /// [`Self::push_frame`], where each layer is one word.
    #[inline]
    fn push_frame_of_words(&mut self, matches: u64, ahead: &[u64]) -> bool {
        let swappable = self.swappable[0];
        let mut with_fewer_swaps = 0;
        let mut layer = 0;
        self.frames.extend(ahead.iter().map(|&slots| {
            layer = (slots & matches) | (with_fewer_swaps & swappable);
            with_fewer_swaps = slots;
            layer
        }));
        // The last layer holds all the others.
        layer != 0
    }

    /// Takes back the last symbol, which is not [`Symbol::UNKNOWN`].
    #[inline]
    pub(crate) fn pop(&mut self) {
        if let Some(symbol) = self.prefix.pop() {
            self.uses[symbol.index()] -= 1;
            self.missing.pop();
            self.frames.truncate(self.prefix.len() * self.frame_words);
        }
    }
}

/// Adds to the layer `to` the slots that are one step from those of `from`.
fn add_next_slots(
    automaton: &Automaton,
    move_set: MoveSet,
    from: &[u64],
    to: &mut [u64],
    meter: &mut Meter,
) -> Result<(), Stop> {
    for shift in automaton.topology().shifts(Way::Forward, move_set) {
        let whole_words = shift.offset.div_euclid(64) as isize;
        let further_bits = shift.offset.rem_euclid(64) as u32;
        meter.spend(1 + from.len() / 4)?;
        for (word_index, (&word, &cells)) in from.iter().zip(shift.cells).enumerate() {
            if word == 0 {
                continue;
            }
            // A moved word straddles two. A step stays on the grid, so a half that falls outside the layer is empty.
            let moved = u128::from(word & cells) << further_bits;
            let low_index = word_index.wrapping_add_signed(whole_words);
            if let Some(low) = to.get_mut(low_index) {
                *low |= moved as u64;
            }
            if let Some(high) = to.get_mut(low_index.wrapping_add(1)) {
                *high |= (moved >> 64) as u64;
            }
        }
    }
    // Shifts cover only the regular steps between plain cells.
    let irregular = automaton.symbol_index(meter)?.irregular();
    for (word_index, (&word, &irregular)) in from.iter().zip(irregular).enumerate() {
        for slot in ones_at(word_index, word & irregular) {
            let mut tried = 1;
            automaton.for_each_next_or_swap(Way::Forward, move_set, slot, |next| {
                tried += 1;
                bits::insert(to, next.slot as usize);
            });
            meter.spend(tried)?;
        }
    }
    Ok(())
}
