//! The slots on which a walk that spells a prefix can stand, by position, move set and number of swaps.
//!
//! It is a stack: symbols are pushed on the prefix and popped, so that a search down a trie shares the work for each prefix. A
//! *layer* here is a plain bit set of slots. A *frame* is all the layers of one position: for each move set in turn, those for at
//! most 0, 1, 2… swaps.
//!
//! On a large grid, most prefixes can stand on only a few slots. So each frame has a bit set of the words of a layer that are
//! *occupied*, in any of its layers, and only those words are visited.

use super::limit::SwapLimit;
use super::next_slots::{NextSlots, clear_occupied};
use crate::bit_set;
use crate::bits::{ones, ones_in, zero};
use crate::compile::{Automaton, Cell, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// What the memory budget is charged for a word of the frames: itself, and as much again for what is kept beside it.
const BYTES_PER_WORD: usize = 16;

#[derive(Default)]
pub(crate) struct PrefixLayers {
    layer_words: usize,
    frame_words: usize,
    most_swaps: usize,
    /// One for each symbol of the prefix, end to end. Unless a layer is one word, any words after those are 0.
    frames: Vec<u64>,
    /// A bit set for each frame, end to end. Empty if a layer is one word.
    occupied: Vec<u64>,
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
        self.occupied.clear();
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
        let mut ahead = NextSlots::default();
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

    /// The indices of the words outside which every layer at `position` is 0, as a bit set.
    #[inline]
    pub(crate) fn occupied(&self, position: usize) -> &[u64] {
        let len = self.layer_words.div_ceil(64);
        if self.is_one_word() { &[1] } else { &self.occupied[position * len..][..len] }
    }

    /// Appends to `masks`, by position and then swaps, the cells that a walk can step on to after it has been through `cell`. The
    /// automaton is one word.
    pub(crate) fn add_cells_after(&self, automaton: &Automaton, index: &SymbolIndex, cell: Cell, masks: &mut Vec<u64>) {
        let tables = automaton.topology().neighbour_masks(Way::Forward).spread_tables();
        let first = masks.len();
        masks.resize(first + self.prefix.len() * self.frame_words, 0);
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

    /// Makes `ahead` the slots that could follow the prefix.
    #[inline]
    pub(crate) fn look_ahead(
        &self,
        automaton: &Automaton,
        ahead: &mut NextSlots,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = automaton.topology();
        let Some(last) = self.prefix.len().checked_sub(1) else {
            ahead.clear(self.layer_words, self.frame_words);
            return ahead.add_starts(automaton, self.layer_words, meter);
        };
        let last_frame = &self.frames[last * self.frame_words..][..self.frame_words];
        if automaton.is_one_word() {
            let tables = topology.neighbour_masks(Way::Forward).spread_tables();
            ahead.layers.clear();
            ahead.layers.extend(last_frame.iter().map(|&cells| tables.spread(cells)));
            return meter.spend(last_frame.len());
        }
        ahead.clear(self.layer_words, self.frame_words);
        for (layer_index, from) in last_frame.chunks(self.layer_words).enumerate() {
            let move_set = topology.move_sets()[layer_index / (self.most_swaps + 1)];
            ahead.add_steps(layer_index, automaton, move_set, from, self.occupied(last), meter)?;
        }
        Ok(())
    }

    /// A bit for each symbol below 32 that might be pushed next. It is narrowed down only where that is quick.
    #[inline]
    pub(crate) fn symbols_ahead(&self, automaton: &Automaton, ahead: &NextSlots) -> u32 {
        match ahead.layers[..] {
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
        ahead: &NextSlots,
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
        let frame_end = (self.prefix.len() + 1) * self.frame_words;
        if self.frames.len() < frame_end {
            meter.hold(BYTES_PER_WORD * frame_end)?;
            meter.spend(self.frame_words / 4)?;
            self.frames.resize(frame_end, 0);
        }
        let has_walk = if self.is_one_word() {
            meter.spend(1)?;
            self.fill_frame_of_words(index.matches_word(symbol), ahead)
        } else {
            self.fill_frame(index, symbol, ahead, meter)?
        };
        if !has_walk {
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

    /// Fills the next frame, and returns whether it has any slot. A slot is in the layer for `j` swaps if it matches and is ahead
    /// of a walk with `j`, or can be swapped and is ahead of one with `j − 1`.
    fn fill_frame(
        &mut self,
        index: &SymbolIndex,
        symbol: Symbol,
        ahead: &NextSlots,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let words = self.layer_words;
        let matches = index.matches_bit_set(symbol).unwrap_or_else(|| {
            index.write_matches(symbol, 0..words, &mut self.matches);
            &self.matches
        });
        let ahead_count: u32 = ahead.occupied.iter().map(|word| word.count_ones()).sum();
        let frame = &mut self.frames[self.prefix.len() * self.frame_words..][..self.frame_words];
        let first_occupied = self.prefix.len() * ahead.occupied.len();
        self.occupied.truncate(first_occupied);
        self.occupied.resize(first_occupied + ahead.occupied.len(), 0);
        let occupied = &mut self.occupied[first_occupied..];
        for (layer_index, (layer, slots)) in frame.chunks_mut(words).zip(ahead.layers.chunks(words)).enumerate() {
            meter.spend(1 + words / 64 + ahead_count as usize)?;
            let has_swaps = layer_index % (self.most_swaps + 1) > 0;
            let with_fewer_swaps = has_swaps.then(|| &ahead.layers[(layer_index - 1) * words..]);
            for word_index in ones_in(&ahead.occupied).map(|index| index as usize) {
                let swapped = with_fewer_swaps.map_or(0, |slots| slots[word_index] & self.swappable[word_index]);
                layer[word_index] = slots[word_index] & matches[word_index] | swapped;
                occupied[word_index / 64] |= u64::from(layer[word_index] != 0) << (word_index % 64);
            }
        }
        Ok(occupied.iter().any(|&word| word != 0))
    }

    /// [`Self::fill_frame`], where each layer is one word.
    #[inline]
    fn fill_frame_of_words(&mut self, matches: u64, ahead: &NextSlots) -> bool {
        let swappable = self.swappable[0];
        let mut with_fewer_swaps = 0;
        let mut last_layer = 0;
        for (layer, &slots) in self.frames[self.prefix.len() * self.frame_words..].iter_mut().zip(&ahead.layers) {
            last_layer = (slots & matches) | (with_fewer_swaps & swappable);
            with_fewer_swaps = slots;
            *layer = last_layer;
        }
        // The last layer holds all the others.
        last_layer != 0
    }

    /// Takes back the last symbol, which is not [`Symbol::UNKNOWN`].
    #[inline]
    pub(crate) fn pop(&mut self) {
        let Some(symbol) = self.prefix.pop() else { return };
        self.uses[symbol.index()] -= 1;
        self.missing.pop();
        if !self.is_one_word() {
            let position = self.prefix.len();
            let frame = &mut self.frames[position * self.frame_words..][..self.frame_words];
            let len = self.layer_words.div_ceil(64);
            clear_occupied(frame, self.layer_words, &self.occupied[position * len..][..len]);
        }
    }
}
