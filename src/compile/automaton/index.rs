//! Where each symbol is. It is built on first use, since enumeration does without it.
//!
//! The slots that hold a symbol are its *holders*. A common symbol has them as a row of bits, and a rare one as
//! a linked list. At most 64 symbols have rows, so that the index takes at most 12 bytes for each slot.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{Automaton, Slot};
use crate::bits::{self, zero};
use crate::compile::{Interrupt, Stop, Way};
use crate::trie::Symbol;
use crate::vector::dispatch;

/// In an alphabet up to this size, every symbol gets a row, which saves counting them first.
const SMALL_ALPHABET: usize = 64;
const END_OF_LIST: Slot = Slot::MAX;

#[derive(Clone, Copy, Debug)]
enum Storage {
    Row { start: u32 },
    List { head: Slot },
}

#[derive(Clone, Copy, Debug)]
struct Holders {
    count: u32,
    storage: Storage,
}

impl Holders {
    const NONE: Self = Self { count: 0, storage: Storage::List { head: END_OF_LIST } };
}

#[derive(Debug, Default)]
pub(crate) struct SymbolIndex {
    words: usize,
    /// By [`key_of`] the symbol.
    holders: Vec<Holders>,
    rows: Vec<u64>,
    /// By slot, the next slot in its list. Empty if no list has been needed.
    links: Vec<Slot>,
    irregular: Vec<u64>,
    irregular_count: usize,
    /// Whether some slot is in two classes.
    classes_overlap: bool,
}

/// The wildcard and the hole are the last two symbols, so they wrap round to the first keys. The ordinary symbols
/// follow. Anything else gets a key past them all.
#[inline]
fn key_of(symbol: Symbol) -> usize {
    symbol.0.wrapping_sub(Symbol::WILDCARD.0) as usize
}

impl SymbolIndex {
    /// The words in a row of slots.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    #[inline]
    fn holders(&self, symbol: Symbol) -> Holders {
        self.holders.get(key_of(symbol)).copied().unwrap_or(Holders::NONE)
    }

    /// How many slots hold `symbol` itself.
    #[inline]
    pub(crate) fn count(&self, symbol: Symbol) -> usize {
        self.holders(symbol).count as usize
    }

    #[inline]
    fn row(&self, start: u32) -> &[u64] {
        &self.rows[start as usize..][..self.words]
    }

    fn list(&self, head: Slot) -> impl Iterator<Item = Slot> {
        let listed = |slot: Slot| (slot != END_OF_LIST).then_some(slot);
        std::iter::successors(listed(head), move |&slot| listed(self.links[slot as usize]))
    }

    /// Overwrites the words of `row` at `places` with the slots that can stand for `symbol`: its holders and the wildcards.
    #[inline]
    pub(crate) fn write_matches(&self, symbol: Symbol, places: Range<usize>, row: &mut [u64]) {
        if let Some(matches) = self.matches_row(symbol) {
            return row[places.clone()].copy_from_slice(&matches[places]);
        }
        row[places.clone()].fill(0);
        for holders in [self.holders(symbol), self.holders(Symbol::WILDCARD)] {
            match holders.storage {
                Storage::Row { start } => {
                    let held = &self.row(start)[places.clone()];
                    row[places.clone()].iter_mut().zip(held).for_each(|(word, held)| *word |= held);
                }
                Storage::List { head } => {
                    let within = self.list(head).filter(|&slot| places.contains(&(slot as usize / 64)));
                    within.for_each(|slot| bits::insert(row, slot as usize));
                }
            }
        }
    }

    /// How many links [`Self::write_matches`] follows, however few its places.
    #[inline]
    pub(crate) fn listed_matches(&self, symbol: Symbol) -> usize {
        let listed =
            |holders: Holders| if let Storage::List { .. } = holders.storage { holders.count as usize } else { 0 };
        listed(self.holders(symbol)) + listed(self.holders(Symbol::WILDCARD))
    }

    /// How many slots can stand for `symbol`.
    #[inline]
    pub(crate) fn count_matches(&self, symbol: Symbol) -> usize {
        self.count(symbol) + self.count(Symbol::WILDCARD)
    }

    /// The slots that can stand for `symbol`, if the index has them as one row.
    #[inline]
    pub(crate) fn matches_row(&self, symbol: Symbol) -> Option<&[u64]> {
        match self.holders(symbol).storage {
            Storage::Row { start } if self.count(Symbol::WILDCARD) == 0 => Some(self.row(start)),
            Storage::Row { .. } | Storage::List { .. } => None,
        }
    }

    /// The slots that can stand for `symbol`, where all the slots fit one word. Every key then has a row, in order.
    #[inline]
    pub(crate) fn matches_word(&self, symbol: Symbol) -> u64 {
        debug_assert!(self.words == 1 && self.rows.len() == self.holders.len());
        self.rows.get(key_of(symbol)).copied().unwrap_or(0) | self.rows[key_of(Symbol::WILDCARD)]
    }

    /// How many slots are [irregular](Self::irregular).
    #[inline]
    pub(crate) fn irregular_count(&self) -> usize {
        self.irregular_count
    }

    /// A row of the slots with a step, in or out, that is not a shift between plain cells. Empty if there are none.
    #[inline]
    pub(crate) fn irregular(&self) -> &[u64] {
        &self.irregular
    }

    /// Whether some slot can stand for two symbols.
    pub(crate) fn has_overlaps(&self) -> bool {
        self.classes_overlap || self.count(Symbol::WILDCARD) > 0
    }

    /// For an index of classes.
    #[inline]
    pub(super) fn is_member(&self, slot: Slot, class: Symbol) -> bool {
        bits::contains(&self.rows[key_of(class) * self.words..], slot as usize)
    }

    /// An index in which the holders of symbol `n` are the `n`th row of `members`.
    pub(super) fn of_classes(
        automaton: &Automaton,
        members: Vec<u64>,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Self, Stop> {
        let (words, mut rows) = (automaton.slot_count().div_ceil(64), members);
        // The wildcard and the hole have none.
        rows.splice(..0, vec![0; key_of(Symbol(0)) * words]);
        let (mut index, mut taken) = (Self { words, ..Self::default() }, vec![0; words]);
        for (start, row) in (0..).step_by(words).zip(rows.chunks(words)) {
            if words >= 1 << 10 {
                interrupt.poll()?;
            }
            let count = row.iter().map(|word| word.count_ones()).sum();
            index.holders.push(Holders { count, storage: Storage::Row { start } });
            for (taken, &word) in taken.iter_mut().zip(row) {
                index.classes_overlap |= *taken & word != 0;
                *taken |= word;
            }
        }
        index.rows = rows;
        index.find_irregular(automaton, interrupt)?;
        Ok(index)
    }

    pub(super) fn build(&mut self, automaton: &Automaton, interrupt: &mut dyn Interrupt) -> Result<(), Stop> {
        let (symbols, keys) = (automaton.symbols(), key_of(Symbol(automaton.symbol_count() as u32)));
        debug_assert!(symbols.iter().all(|&symbol| !symbol.is_ordinary() || key_of(symbol) < keys));
        self.words = symbols.len().div_ceil(64);
        self.holders.clear();
        self.links.clear();
        if automaton.symbol_count() <= SMALL_ALPHABET || self.words == 1 {
            self.give_rows_to_all(symbols, keys, interrupt)?;
        } else {
            self.give_rows_to_the_common(symbols, keys, interrupt)?;
        }
        self.find_irregular(automaton, interrupt)?;
        Ok(())
    }

    fn give_rows_to_all(&mut self, symbols: &[Symbol], keys: usize, interrupt: &mut dyn Interrupt) -> Result<(), Stop> {
        let words = self.words;
        zero(&mut self.rows, keys * words);
        if words == 1 {
            for (slot, &symbol) in symbols.iter().enumerate() {
                self.rows.get_mut(key_of(symbol)).into_iter().for_each(|word| *word |= 1 << slot);
            }
        } else {
            dispatch!(simd => fill_rows(simd, symbols, &mut self.rows, interrupt))?;
        }
        self.holders.resize(keys, Holders::NONE);
        for (key, holders) in self.holders.iter_mut().enumerate() {
            let count = self.rows[key * words..][..words].iter().fold(0, |count, word| count + word.count_ones());
            *holders = Holders { count, storage: Storage::Row { start: (key * words) as u32 } };
        }
        Ok(())
    }

    fn give_rows_to_the_common(
        &mut self,
        symbols: &[Symbol],
        keys: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<(), Stop> {
        let held = || (0..).zip(symbols).filter(|&(_, &symbol)| key_of(symbol) < keys);
        self.holders.resize(keys, Holders::NONE);
        for (slot, &symbol) in held() {
            interrupt.poll_at(slot as usize)?;
            self.holders[key_of(symbol)].count += 1;
        }
        let mut row_words = 0;
        for holders in &mut self.holders {
            if std::mem::take(&mut holders.count) as usize >= self.words {
                holders.storage = Storage::Row { start: row_words as u32 };
                row_words += self.words;
            }
        }
        zero(&mut self.rows, row_words);
        zero(&mut self.links, symbols.len());
        for (slot, &symbol) in held() {
            interrupt.poll_at(slot as usize)?;
            self.add(slot, symbol);
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, slot: Slot, symbol: Symbol) {
        let holders = &mut self.holders[key_of(symbol)];
        holders.count += 1;
        match &mut holders.storage {
            Storage::Row { start } => bits::insert(&mut self.rows[*start as usize..], slot as usize),
            Storage::List { head } => self.links[slot as usize] = std::mem::replace(head, slot),
        }
    }

    fn remove(&mut self, slot: Slot, symbol: Symbol) {
        let key = key_of(symbol);
        self.holders[key].count -= 1;
        match self.holders[key].storage {
            Storage::Row { start } => bits::remove(&mut self.rows[start as usize..], slot as usize),
            Storage::List { head } => {
                let after = self.links[slot as usize];
                let before = self.list(head).take_while(|&other| other != slot).last();
                match before {
                    Some(before) => self.links[before as usize] = after,
                    None => self.holders[key].storage = Storage::List { head: after },
                }
            }
        }
    }

    /// Moves `slot` from one symbol's holders to another's. Returns `false` if the index must be built again instead.
    pub(super) fn try_replace(&mut self, slot: Slot, old: Symbol, new: Symbol) -> bool {
        let has_room = self.has_room_for(new);
        if has_room {
            self.holders.resize(self.holders.len().max(key_of(new) + 1), Holders::NONE);
            self.remove(slot, old);
            self.add(slot, new);
        }
        has_room
    }

    /// Whether one more holder of `symbol` can be added with no rebuilding.
    fn has_room_for(&self, symbol: Symbol) -> bool {
        let holders = self.holders(symbol);
        match holders.storage {
            Storage::Row { .. } => true,
            // A list that has outgrown a row would slow every search.
            Storage::List { .. } => !self.links.is_empty() && holders.count as usize <= 2 * self.words,
        }
    }

    fn find_irregular(&mut self, automaton: &Automaton, interrupt: &mut dyn Interrupt) -> Result<(), Stop> {
        let topology = automaton.topology();
        if automaton.is_plain() && !topology.has_irregular_steps() {
            self.irregular.clear();
            self.irregular_count = 0;
            return Ok(());
        }
        zero(&mut self.irregular, self.words);
        for (slot, symbol) in (0..).zip(automaton.symbols()) {
            interrupt.poll_at(slot as usize)?;
            if slot as usize >= automaton.cell_count() || topology.touches_irregular_step(slot) {
                bits::insert(&mut self.irregular, slot as usize);
            }
            if symbol.first_extra().is_some() {
                for (way, &move_set) in Way::BOTH
                    .into_iter()
                    .flat_map(|way| topology.move_sets().iter().map(move |move_set| (way, move_set)))
                {
                    topology.for_each_neighbour(way, move_set, slot, |cell| {
                        bits::insert(&mut self.irregular, cell as usize)
                    });
                }
            }
        }
        self.irregular_count = self.irregular.iter().map(|word| word.count_ones() as usize).sum();
        Ok(())
    }
}

/// Fills a row for each key of a small alphabet. The keys of 64 slots fit one vector of bytes, and comparing that
/// with a key gives a word of its row.
#[inline(always)]
fn fill_rows<S: Simd>(
    simd: S,
    symbols: &[Symbol],
    rows: &mut [u64],
    interrupt: &mut dyn Interrupt,
) -> Result<(), Stop> {
    const WORDS_PER_POLL: usize = 256;
    let words = symbols.len().div_ceil(64);
    for (place, symbols) in symbols.chunks(64).enumerate() {
        if place % WORDS_PER_POLL == WORDS_PER_POLL - 1 {
            interrupt.poll()?;
        }
        let mut whole = [Symbol::HOLE; 64];
        let symbols = symbols.first_chunk::<64>().unwrap_or_else(|| {
            whole[..symbols.len()].copy_from_slice(symbols);
            &whole
        });
        let mut keys = [0; 64];
        for (key, &symbol) in keys.iter_mut().zip(symbols) {
            *key = (key_of(symbol) as u32).min(u8::MAX.into()) as u8;
        }
        let keys = u8x64::simd_from(simd, keys);
        for (key, word) in (0..).zip(rows[place..].iter_mut().step_by(words)) {
            *word = keys.simd_eq(key).to_bitmask();
        }
    }
    Ok(())
}
