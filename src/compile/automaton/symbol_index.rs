//! An inverted index from each symbol to the [slots](Slot) that hold it.
//!
//! A common symbol has its slots as a bit set, and a rare one as a linked list. A symbol is common if it has at least as many
//! slots as a bit set has words. So at most about 64 symbols have bit sets, and the index takes about 12 bytes for each slot
//! at most, however large the alphabet.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::slot::Slot;
use crate::bits::{self, zero};
use crate::compile::{Interrupt, Stop, Topology, Way};
use crate::trie::Symbol;
use crate::vector::dispatch;

/// In an alphabet up to this size, every symbol gets a bit set, which saves counting them first.
const SMALL_ALPHABET: usize = 64;
const END_OF_LIST: Slot = Slot::MAX;

#[derive(Clone, Copy, Debug)]
enum Storage {
    /// Begins at this index of [`SymbolIndex::bit_sets`].
    BitSet { start: u32 },
    /// Continues through [`SymbolIndex::links`].
    List { head: Slot },
}

/// The slots that hold one symbol.
#[derive(Clone, Copy, Debug)]
struct SlotSet {
    count: u32,
    storage: Storage,
}

impl SlotSet {
    const EMPTY: Self = Self { count: 0, storage: Storage::List { head: END_OF_LIST } };
}

/// The *matches* of a symbol are the slots that hold it, together with the wildcards.
#[derive(Debug, Default)]
pub(crate) struct SymbolIndex {
    /// How many `u64` words a bit set of the slots takes.
    word_count: usize,
    /// Indexed by [`set_index`].
    sets: Vec<SlotSet>,
    /// End to end.
    bit_sets: Vec<u64>,
    /// By slot, the next slot in its list. Empty if every symbol has a bit set.
    links: Vec<Slot>,
    irregular: Vec<u64>,
    irregular_count: usize,
    /// In an index of classes, whether some slot is in two of them.
    classes_overlap: bool,
}

/// The index of a symbol in [`SymbolIndex::sets`]: 0 for the wildcard, 1 for the hole, and `n + 2` for ordinary symbol `n`.
///
/// The wildcard and the hole are the two largest `u32`s, so a wrapping subtraction does this with no branch. Pointers and
/// [`Symbol::UNKNOWN`] come out past the end of the table.
#[inline]
fn set_index(symbol: Symbol) -> usize {
    symbol.0.wrapping_sub(Symbol::WILDCARD.0) as usize
}

/// Queries.
impl SymbolIndex {
    /// How many `u64` words a bit set of the slots takes.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.word_count
    }

    #[inline]
    fn set_of(&self, symbol: Symbol) -> SlotSet {
        self.sets.get(set_index(symbol)).copied().unwrap_or(SlotSet::EMPTY)
    }

    /// How many slots hold `symbol` itself.
    #[inline]
    pub(crate) fn count(&self, symbol: Symbol) -> usize {
        self.set_of(symbol).count as usize
    }

    #[inline]
    fn bit_set(&self, start: u32) -> &[u64] {
        &self.bit_sets[start as usize..][..self.word_count]
    }

    fn list(&self, head: Slot) -> impl Iterator<Item = Slot> {
        let unless_end = |slot: Slot| (slot != END_OF_LIST).then_some(slot);
        std::iter::successors(unless_end(head), move |&slot| unless_end(self.links[slot as usize]))
    }

    /// Overwrites `out[words]` with those words of the bit set of the matches of `symbol`.
    #[inline]
    pub(crate) fn write_matches(&self, symbol: Symbol, words: Range<usize>, out: &mut [u64]) {
        if let Some(matches) = self.matches_bit_set(symbol) {
            return out[words.clone()].copy_from_slice(&matches[words]);
        }
        out[words.clone()].fill(0);
        for set in [self.set_of(symbol), self.set_of(Symbol::WILDCARD)] {
            match set.storage {
                Storage::BitSet { start } => {
                    for (word, held) in out[words.clone()].iter_mut().zip(&self.bit_set(start)[words.clone()]) {
                        *word |= held;
                    }
                }
                Storage::List { head } => {
                    for slot in self.list(head) {
                        if words.contains(&(slot as usize / 64)) {
                            bits::insert(out, slot as usize);
                        }
                    }
                }
            }
        }
    }

    /// How many matches of `symbol` are in linked lists. [`Self::write_matches`] visits them all, however few words it
    /// writes.
    #[inline]
    pub(crate) fn linked_list_len(&self, symbol: Symbol) -> usize {
        let list_len = |set: SlotSet| match set.storage {
            Storage::List { .. } => set.count as usize,
            Storage::BitSet { .. } => 0,
        };
        list_len(self.set_of(symbol)) + list_len(self.set_of(Symbol::WILDCARD))
    }

    #[inline]
    pub(crate) fn count_matches(&self, symbol: Symbol) -> usize {
        self.count(symbol) + self.count(Symbol::WILDCARD)
    }

    /// The matches of `symbol`, if they are stored as one bit set. Otherwise use [`Self::write_matches`].
    #[inline]
    pub(crate) fn matches_bit_set(&self, symbol: Symbol) -> Option<&[u64]> {
        match self.set_of(symbol).storage {
            Storage::BitSet { start } if self.count(Symbol::WILDCARD) == 0 => Some(self.bit_set(start)),
            Storage::BitSet { .. } | Storage::List { .. } => None,
        }
    }

    /// The matches of `symbol` as a bitmask. There are at most 64 slots.
    #[inline]
    pub(crate) fn matches_word(&self, symbol: Symbol) -> u64 {
        // Every symbol then has a bit set of one word, in order, so `sets` need not be read.
        debug_assert!(self.word_count == 1 && self.bit_sets.len() == self.sets.len());
        self.bit_sets.get(set_index(symbol)).copied().unwrap_or(0) | self.bit_sets[set_index(Symbol::WILDCARD)]
    }

    /// How many slots are [irregular](Self::irregular).
    #[inline]
    pub(crate) fn irregular_count(&self) -> usize {
        self.irregular_count
    }

    /// A bit set of the slots whose steps cannot all be taken by [shifting bits](crate::compile::Shift): face slots, the
    /// neighbours of tiles that have faces, and both ends of irregular steps. An empty slice if there are none.
    #[inline]
    pub(crate) fn irregular(&self) -> &[u64] {
        &self.irregular
    }

    /// Whether some slot matches two different symbols.
    pub(crate) fn has_overlaps(&self) -> bool {
        self.classes_overlap || self.count(Symbol::WILDCARD) > 0
    }

    /// Only for an index [of classes](Self::of_classes), where every class has a bit set, in order.
    #[inline]
    pub(super) fn is_member(&self, slot: Slot, class: Symbol) -> bool {
        bits::contains(&self.bit_sets[set_index(class) * self.word_count..], slot as usize)
    }
}

/// Building and updating. `symbols` is always what each slot of the automaton holds.
impl SymbolIndex {
    /// An index in which the slots of symbol `n` are the `n`th bit set of `members`.
    pub(super) fn of_classes(
        topology: &Topology,
        symbols: &[Symbol],
        members: Vec<u64>,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Self, Stop> {
        /// Shorter bit sets take less time than a poll is worth.
        const FEWEST_WORDS_POLLED: usize = 1 << 10;
        let word_count = symbols.len().div_ceil(64);
        let mut index = Self { word_count, bit_sets: members, ..Self::default() };
        // Prepend empty sets for the wildcard and the hole.
        index.bit_sets.splice(..0, vec![0; set_index(Symbol(0)) * word_count]);
        let mut in_earlier_class = vec![0; word_count];
        for (start, class) in (0..).step_by(word_count).zip(index.bit_sets.chunks(word_count)) {
            if word_count >= FEWEST_WORDS_POLLED {
                interrupt.poll()?;
            }
            index.sets.push(SlotSet { count: count_ones(class), storage: Storage::BitSet { start } });
            for (earlier, &word) in in_earlier_class.iter_mut().zip(class) {
                index.classes_overlap |= *earlier & word != 0;
                *earlier |= word;
            }
        }
        index.find_irregular(topology, symbols, interrupt)?;
        Ok(index)
    }

    /// Replaces the contents of the index, and reuses its allocations. Every ordinary symbol is below `symbol_count`.
    pub(super) fn build(
        &mut self,
        topology: &Topology,
        symbols: &[Symbol],
        symbol_count: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<(), Stop> {
        let set_count = set_index(Symbol(symbol_count as u32));
        debug_assert!(symbols.iter().all(|&symbol| !symbol.is_ordinary() || set_index(symbol) < set_count));
        self.word_count = symbols.len().div_ceil(64);
        self.sets.clear();
        self.sets.resize(set_count, SlotSet::EMPTY);
        self.links.clear();
        if symbol_count <= SMALL_ALPHABET || self.word_count == 1 {
            self.fill_with_bit_sets(symbols, interrupt)?;
        } else {
            self.fill_with_bit_sets_and_lists(symbols, interrupt)?;
        }
        self.find_irregular(topology, symbols, interrupt)
    }

    fn fill_with_bit_sets(&mut self, symbols: &[Symbol], interrupt: &mut dyn Interrupt) -> Result<(), Stop> {
        let word_count = self.word_count;
        zero(&mut self.bit_sets, self.sets.len() * word_count);
        if word_count == 1 {
            for (slot, &symbol) in symbols.iter().enumerate() {
                if let Some(word) = self.bit_sets.get_mut(set_index(symbol)) {
                    *word |= 1 << slot;
                }
            }
        } else {
            dispatch!(simd => fill_bit_sets(simd, symbols, &mut self.bit_sets, interrupt))?;
        }
        for (index, set) in self.sets.iter_mut().enumerate() {
            let start = index * word_count;
            let count = count_ones(&self.bit_sets[start..][..word_count]);
            *set = SlotSet { count, storage: Storage::BitSet { start: start as u32 } };
        }
        Ok(())
    }

    /// Counts the symbols in one pass, to choose how each is stored, and adds the slots in a second.
    fn fill_with_bit_sets_and_lists(&mut self, symbols: &[Symbol], interrupt: &mut dyn Interrupt) -> Result<(), Stop> {
        let set_count = self.sets.len();
        let indexed_slots = || (0..).zip(symbols).filter(|&(_, &symbol)| set_index(symbol) < set_count);
        for (slot, &symbol) in indexed_slots() {
            interrupt.poll_at(slot as usize)?;
            self.sets[set_index(symbol)].count += 1;
        }
        let mut total_words = 0;
        for set in &mut self.sets {
            if set.count as usize >= self.word_count {
                set.storage = Storage::BitSet { start: total_words as u32 };
                total_words += self.word_count;
            }
            // `add` counts them again.
            set.count = 0;
        }
        zero(&mut self.bit_sets, total_words);
        zero(&mut self.links, symbols.len());
        for (slot, &symbol) in indexed_slots() {
            interrupt.poll_at(slot as usize)?;
            self.add(slot, symbol);
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, slot: Slot, symbol: Symbol) {
        let set = &mut self.sets[set_index(symbol)];
        set.count += 1;
        match &mut set.storage {
            Storage::BitSet { start } => bits::insert(&mut self.bit_sets[*start as usize..], slot as usize),
            Storage::List { head } => self.links[slot as usize] = std::mem::replace(head, slot),
        }
    }

    fn remove(&mut self, slot: Slot, symbol: Symbol) {
        let index = set_index(symbol);
        self.sets[index].count -= 1;
        match self.sets[index].storage {
            Storage::BitSet { start } => bits::remove(&mut self.bit_sets[start as usize..], slot as usize),
            Storage::List { head } => {
                let next = self.links[slot as usize];
                let previous = self.list(head).take_while(|&other| other != slot).last();
                match previous {
                    Some(previous) => self.links[previous as usize] = next,
                    None => self.sets[index].storage = Storage::List { head: next },
                }
            }
        }
    }

    /// Moves `slot` from the set of `old` to that of `new`. Returns `false` if the index must be built again instead.
    pub(super) fn try_replace(&mut self, slot: Slot, old: Symbol, new: Symbol) -> bool {
        if !self.has_room_for(new) {
            return false;
        }
        if self.sets.len() <= set_index(new) {
            self.sets.resize(set_index(new) + 1, SlotSet::EMPTY);
        }
        self.remove(slot, old);
        self.add(slot, new);
        true
    }

    /// Whether one more slot can be added to the set of `symbol` with no rebuilding.
    fn has_room_for(&self, symbol: Symbol) -> bool {
        let set = self.set_of(symbol);
        match set.storage {
            Storage::BitSet { .. } => true,
            // A list that has grown well past the size at which it would be a bit set slows every search.
            Storage::List { .. } => !self.links.is_empty() && set.count as usize <= 2 * self.word_count,
        }
    }

    /// Works out [`Self::irregular`].
    fn find_irregular(
        &mut self,
        topology: &Topology,
        symbols: &[Symbol],
        interrupt: &mut dyn Interrupt,
    ) -> Result<(), Stop> {
        let has_faces = symbols.len() > topology.cell_count();
        if !has_faces && !topology.has_irregular_steps() {
            self.irregular.clear();
            self.irregular_count = 0;
            return Ok(());
        }
        zero(&mut self.irregular, self.word_count);
        for (slot, symbol) in (0..).zip(symbols) {
            interrupt.poll_at(slot as usize)?;
            if slot as usize >= topology.cell_count() || topology.touches_irregular_step(slot) {
                bits::insert(&mut self.irregular, slot as usize);
            }
            // A step to a cell that has faces goes to its face slots, and not to where a shift would put it.
            if symbol.as_pointer().is_some() {
                for way in Way::BOTH {
                    for &move_set in topology.move_sets() {
                        topology.for_each_neighbour(way, move_set, slot, |cell| {
                            bits::insert(&mut self.irregular, cell as usize);
                        });
                    }
                }
            }
        }
        self.irregular_count = count_ones(&self.irregular) as usize;
        Ok(())
    }
}

#[inline]
fn count_ones(bit_set: &[u64]) -> u32 {
    // Plain x86-64 has no instruction for it, so a long set is worth the choice of instructions.
    if bit_set.len() < 8 {
        bit_set.iter().map(|word| word.count_ones()).sum()
    } else {
        dispatch!(_ => bit_set.iter().fold(0, |count, word| count + word.count_ones()))
    }
}

/// Fills a bit set for each symbol of a small alphabet, with SIMD. The set indices of 64 slots fit one vector of bytes, and
/// comparing that vector with one index gives a whole word of that set.
#[inline(always)]
fn fill_bit_sets<S: Simd>(
    simd: S,
    symbols: &[Symbol],
    bit_sets: &mut [u64],
    interrupt: &mut dyn Interrupt,
) -> Result<(), Stop> {
    const WORDS_PER_POLL: usize = 256;
    let word_count = symbols.len().div_ceil(64);
    for (word_index, symbols) in symbols.chunks(64).enumerate() {
        if word_index % WORDS_PER_POLL == WORDS_PER_POLL - 1 {
            interrupt.poll()?;
        }
        // The last chunk is padded with holes. That spoils the hole's own set, but no sequence contains a hole.
        let mut padded = [Symbol::HOLE; 64];
        let symbols = symbols.first_chunk::<64>().unwrap_or_else(|| {
            padded[..symbols.len()].copy_from_slice(symbols);
            &padded
        });
        // A pointer saturates to 255, which is the index of no set.
        let mut set_indices = [0; 64];
        for (index, &symbol) in set_indices.iter_mut().zip(symbols) {
            *index = (set_index(symbol) as u32).min(u8::MAX.into()) as u8;
        }
        let set_indices = u8x64::simd_from(simd, set_indices);
        for (index, word) in (0..).zip(bit_sets[word_index..].iter_mut().step_by(word_count)) {
            *word = set_indices.simd_eq(index).to_bitmask();
        }
    }
    Ok(())
}
