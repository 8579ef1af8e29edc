//! A set of slots, and the step from one position's set to the next.

use std::ops::Range;

use super::line::LineFilter;
use super::spread::Spread;
use crate::bits::{self, ones_at};
use crate::compile::{Automaton, Origins, Slot, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::engine::sequence::query::SequenceQuery;
use crate::trie::Symbol;
use crate::vector::dispatch;

/// Stepping one slot by itself takes as long as shifting this many words.
const WORDS_PER_SLOT_STEP: usize = 48;

/// A bit set of slots that knows which of its words are in use, so that a small set on a large grid is cheap.
#[derive(Clone, Default)]
pub(crate) struct Layer {
    /// With a zero word at each end, so that a shift may read one word past the slots.
    padded: Vec<u64>,
    /// The words outside this range are zero. It is counted without the padding.
    live: Range<usize>,
    count: usize,
}

/// The first `len` layers of a list that never shrinks, so that their memory is kept.
pub(crate) fn first_layers(layers: &mut Vec<Layer>, len: usize) -> &mut [Layer] {
    if layers.len() < len {
        layers.resize_with(len, Layer::default);
    }
    &mut layers[..len]
}

impl Layer {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(crate) fn word(&self, word_index: usize) -> u64 {
        self.padded[word_index + 1]
    }

    #[inline]
    pub(crate) fn row(&self) -> &[u64] {
        &self.padded[1..]
    }

    #[inline]
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        bits::contains(self.row(), slot as usize)
    }

    /// The indices of the words that may be other than zero.
    pub(crate) fn live(&self) -> Range<usize> {
        self.live.clone()
    }

    #[inline]
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.live().zip(&self.padded[self.live.start + 1..]).flat_map(|(word_index, &word)| ones_at(word_index, word))
    }

    pub(crate) fn slots_from(&self, first: Slot) -> impl Iterator<Item = Slot> + '_ {
        bits::ones_from(&self.row()[..self.live.end], (first as usize).max(64 * self.live.start))
    }

    /// Empties the layer, and sizes it for `words` words of slots.
    #[inline]
    pub(crate) fn clear(&mut self, words: usize) {
        if self.padded.len() == words + 2 {
            self.padded[self.live.start + 1..self.live.end + 1].fill(0);
        }
        self.words_to_overwrite(words);
        self.live = 0..0;
        self.count = 0;
    }

    /// The layer's words, which may hold old bits. All are marked as live, so that the next [`Self::clear`] wipes them even if a
    /// search stops halfway through writing them.
    #[inline]
    fn words_to_overwrite(&mut self, words: usize) -> &mut [u64] {
        if self.padded.len() != words + 2 {
            bits::zero(&mut self.padded, words + 2);
        }
        self.live = 0..words;
        &mut self.padded[1..=words]
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: Slot) {
        let word_index = slot as usize / 64;
        self.live = if self.count == 0 {
            word_index..word_index + 1
        } else {
            self.live.start.min(word_index)..self.live.end.max(word_index + 1)
        };
        self.count += usize::from(!self.contains(slot));
        bits::insert(&mut self.padded[1..], slot as usize);
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.padded.clone_from(&other.padded);
        self.live = other.live();
        self.count = other.count;
    }

    /// Keeps, in each word, the bits that `kept` gives for its index.
    #[inline]
    pub(crate) fn mask(&mut self, kept: impl Fn(usize) -> u64) {
        self.live().for_each(|word_index| self.padded[word_index + 1] &= kept(word_index));
        self.recount();
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        other.live().for_each(|word_index| self.padded[word_index + 1] |= other.word(word_index));
        self.live = 0..self.padded.len() - 2;
        self.recount();
    }

    /// Keeps the slots on which a path going `way` may begin.
    #[inline]
    pub(crate) fn keep_origins(&mut self, automaton: &Automaton, way: Way, meter: &mut Meter) -> Result<(), Stop> {
        if automaton.is_every_slot_an_origin(way) {
            return Ok(());
        } else if automaton.is_plain() && matches!(automaton.origins(way), Origins::Anywhere) {
            self.mask(|word_index| automaton.topology().open_word(word_index));
            return Ok(());
        }
        for word_index in self.live() {
            meter.spend(self.word(word_index).count_ones() as usize)?;
            for slot in ones_at(word_index, self.word(word_index)).filter(|&slot| !automaton.is_origin(way, slot)) {
                bits::remove(&mut self.padded[1..], slot as usize);
            }
        }
        self.recount();
        Ok(())
    }

    fn recount(&mut self) {
        let words = &self.padded[self.live.start + 1..self.live.end + 1];
        self.count = words.iter().map(|word| word.count_ones() as usize).sum();
        self.narrow_live();
    }

    /// Shrinks [`Self::live`] past the zero words at its ends.
    fn narrow_live(&mut self) {
        let words = &self.padded[self.live.start + 1..][..if self.count == 0 { 0 } else { self.live.len() }];
        let start = words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = words[start..].iter().rposition(|&word| word != 0).map_or(start, |last| start + last + 1);
        self.live = self.live.start + start..self.live.start + end;
        debug_assert_eq!(
            self.count,
            self.padded[self.live.start + 1..=self.live.end]
                .iter()
                .map(|word| word.count_ones() as usize)
                .sum::<usize>()
        );
    }

    /// Becomes the slots that can stand at `position`, and on which a path going `way` may begin.
    pub(crate) fn begin(
        &mut self,
        query: &SequenceQuery<'_>,
        way: Way,
        position: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let automaton = query.automaton;
        let index = automaton.symbol_index(meter)?;
        let symbol = query.symbols[position];
        match automaton.origins(way) {
            Origins::Anywhere => {
                meter.spend(index.words())?;
                index.write_matches(symbol, 0..index.words(), self.words_to_overwrite(index.words()));
                self.recount();
            }
            Origins::Only(cells) => {
                self.clear(index.words());
                for slot in cells.iter().flat_map(|&cell| automaton.slots_of(cell)) {
                    meter.spend(1)?;
                    if automaton.matches(slot, automaton.symbols()[slot as usize], symbol) {
                        self.insert(slot);
                    }
                }
            }
        }
        self.keep_pinned(query, position);
        self.keep_origins(automaton, way, meter)
    }

    /// Becomes the slots at position 0 that pass `filter`.
    pub(crate) fn begin_line(
        &mut self,
        query: &SequenceQuery<'_>,
        filter: &LineFilter<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.begin(query, query.way, 0, meter)?;
        if let Origins::Anywhere = query.automaton.origins(query.way) {
            let words = self.padded.len() - 2;
            dispatch!(_ => filter.narrow(&mut self.padded[1..=words]));
            self.recount();
        }
        Ok(())
    }

    /// Becomes the slots that can stand at `position`, one step `way` from the layer `before`.
    pub(crate) fn follow(
        &mut self,
        before: &Self,
        query: &SequenceQuery<'_>,
        way: Way,
        position: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let automaton = query.automaton;
        let index = automaton.symbol_index(meter)?;
        let symbol = query.symbols[position];
        if automaton.is_one_word() {
            meter.spend(1)?;
            let word = automaton.topology().neighbour_masks(way).spread_tables().spread(before.word(0))
                & index.matches_word(symbol);
            self.words_to_overwrite(1)[0] = word;
            self.count = word.count_ones() as usize;
            self.live = 0..usize::from(word != 0);
        } else {
            let word_range = before.words_within_a_step(query, index);
            // Stepping every slot at once still handles some one by one: the irregular ones, and those of a rare symbol.
            let one_by_one =
                index.irregular_count().min(index.count_matches(symbol)) + index.linked_list_len(symbol) / 4;
            // A sparse layer is quicker to step slot by slot: when (slots − 2 − one_by_one) × ratio ≤ words.
            if before.count.saturating_sub(2 + one_by_one).saturating_mul(WORDS_PER_SLOT_STEP) <= word_range.len() {
                self.step_each(before, query, way, symbol, meter)?;
            } else {
                self.step_all(before, query, way, symbol, word_range, meter)?;
            }
        }
        self.keep_pinned(query, position);
        Ok(())
    }

    /// The indices of the words that a step from this layer can reach.
    #[inline]
    fn words_within_a_step(&self, query: &SequenceQuery<'_>, index: &SymbolIndex) -> Range<usize> {
        if !index.irregular().is_empty() {
            return 0..index.words();
        }
        let offsets =
            query.automaton.topology().shifts(query.way, query.move_set).map(|shift| shift.offset.unsigned_abs());
        let margin = offsets.max().unwrap_or(0).div_ceil(64) as usize;
        self.live.start.saturating_sub(margin)..index.words().min(self.live.end + margin)
    }

    #[inline]
    fn keep_pinned(&mut self, query: &SequenceQuery<'_>, position: usize) {
        if let Some(slot) = query.pinned_at(position) {
            self.mask(|word_index| u64::from(word_index == slot as usize / 64) << (slot % 64));
        }
    }

    /// [`Self::follow`], by visiting the neighbours of each slot of `before`.
    pub(crate) fn step_each(
        &mut self,
        before: &Self,
        query: &SequenceQuery<'_>,
        way: Way,
        symbol: Symbol,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.clear(before.padded.len() - 2);
        meter.spend(before.live.len() / 16)?;
        for slot in before.slots() {
            let mut tried = 1;
            query.automaton.for_each_next(way, query.move_set, slot, |next| {
                tried += 1;
                if query.automaton.matches(next.slot, next.symbol, symbol) {
                    self.insert(next.slot);
                }
            });
            meter.spend(tried)?;
        }
        Ok(())
    }

    /// [`Self::follow`], by shifting whole words. Only those in `word_range` can be reached.
    pub(crate) fn step_all(
        &mut self,
        before: &Self,
        query: &SequenceQuery<'_>,
        way: Way,
        symbol: Symbol,
        word_range: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let automaton = query.automaton;
        let index = automaton.symbol_index(meter)?;
        let back_shifts = automaton.topology().shifts(way.opposite(), query.move_set);
        meter.spend(word_range.len() * back_shifts.len().div_ceil(8).max(1) + index.linked_list_len(symbol))?;
        self.clear(index.words());
        self.live = word_range.clone();
        let row = &mut self.padded[1..];
        let matches = index.matches_bit_set(symbol);
        if matches.is_none() {
            index.write_matches(symbol, word_range.clone(), row);
        }
        let spread = Spread {
            back_shifts,
            padded_before: &before.padded,
            live_before: before.live(),
            irregular: index.irregular(),
        };
        self.count = dispatch!(_ => spread.keep_reached(matches, word_range, row));
        // Shifts cannot tell whether an irregular slot is reached, so each that matches has been kept, and is checked here.
        for (word_index, irregular) in index.irregular().iter().enumerate() {
            for slot in ones_at(word_index, self.word(word_index) & irregular) {
                let mut tried = 1;
                let mut is_reached = false;
                automaton.for_each_next(way.opposite(), query.move_set, slot, |from| {
                    tried += 1;
                    is_reached |= before.contains(from.slot);
                });
                if !is_reached {
                    bits::remove(&mut self.padded[1..], slot as usize);
                    self.count -= 1;
                }
                meter.spend(tried)?;
            }
        }
        self.narrow_live();
        Ok(())
    }
}
