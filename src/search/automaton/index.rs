//! Where each symbol is. It is built on first use, since the worklist does without it.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Automaton, Slot};
use crate::search::Stop;
use crate::search::meter::Meter;
use crate::search::topology::{Pass, STRAYS, Way};
use crate::trie::Symbol;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    count: u32,
    /// In `rows` for a common symbol, else in `lists`.
    start: usize,
}

/// The slots of one symbol: a row of bits if it has a slot for each word, else a list. Either
/// way, all symbols together take at most 8 bytes for each slot.
#[derive(Clone, Copy, Debug)]
enum Holders<'a> {
    Row(&'a [u64]),
    List(&'a [Slot]),
}

#[derive(Debug, Default)]
pub(in crate::search) struct Index {
    words: usize,
    /// The wildcard's, and then each symbol's.
    entries: Vec<Entry>,
    rows: Vec<u64>,
    lists: Vec<Slot>,
    /// By way, the slots on which a path may begin.
    origins: [Vec<u64>; 2],
    /// The slots with a step, in or out, that no lane between plain cells carries. Empty if none.
    irregular: Vec<u64>,
}

fn entry_of(symbol: Symbol) -> Option<usize> {
    if symbol == Symbol::WILDCARD { Some(0) } else { symbol.is_ordinary().then(|| symbol.index() + 1) }
}

fn insert(row: &mut [u64], slot: usize) {
    row[slot / 64] |= 1 << (slot % 64);
}

impl Index {
    #[inline]
    pub(in crate::search) fn words(&self) -> usize {
        self.words
    }

    #[inline]
    fn entry(&self, symbol: Symbol) -> Entry {
        entry_of(symbol).and_then(|entry| self.entries.get(entry)).copied().unwrap_or_default()
    }

    /// Wildcards are counted only as [`Symbol::WILDCARD`].
    #[inline]
    pub(in crate::search) fn count(&self, symbol: Symbol) -> usize {
        self.entry(symbol).count as usize
    }

    #[inline]
    fn holders(&self, symbol: Symbol) -> Holders<'_> {
        let Entry { count, start } = self.entry(symbol);
        if count as usize >= self.words {
            Holders::Row(&self.rows[start..start + self.words])
        } else {
            Holders::List(&self.lists[start..start + count as usize])
        }
    }

    /// Overwrites `row` with the slots that can stand for `symbol`.
    #[inline]
    pub(in crate::search) fn write_holders(&self, symbol: Symbol, row: &mut [u64]) {
        let add = |row: &mut [u64], holders| match holders {
            Holders::Row(bits) => row.iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits),
            Holders::List(slots) => slots.iter().for_each(|&slot| insert(row, slot as usize)),
        };
        match self.holders(symbol) {
            Holders::Row(bits) => row.copy_from_slice(bits),
            list => {
                row.fill(0);
                add(row, list);
            }
        }
        add(row, self.holders(Symbol::WILDCARD));
    }

    /// The slots that can stand for `symbol`, if the index has them as one row.
    #[inline]
    pub(in crate::search) fn holders_row(&self, symbol: Symbol) -> Option<&[u64]> {
        match self.holders(symbol) {
            Holders::Row(row) if self.count(Symbol::WILDCARD) == 0 => Some(row),
            _ => None,
        }
    }

    /// [`Self::write_holders`], where all the slots fit one word.
    #[inline]
    pub(in crate::search) fn holders_word(&self, symbol: Symbol) -> u64 {
        let word = |entry: Entry| if entry.count == 0 { 0 } else { self.rows[entry.start] };
        word(self.entry(symbol)) | word(self.entries[0])
    }

    #[inline]
    pub(in crate::search) fn origins(&self, way: Way) -> &[u64] {
        &self.origins[way as usize]
    }

    #[inline]
    pub(in crate::search) fn irregular(&self) -> &[u64] {
        &self.irregular
    }

    fn build(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<(), Stop> {
        self.words = automaton.symbols.len().div_ceil(64);
        self.find_holders(&automaton.symbols, meter)?;
        let (topology, cells) = (&automaton.topology, automaton.cell_count());
        let extras = cells..automaton.symbols.len();
        for (way, origins) in Way::BOTH.into_iter().zip(&mut self.origins) {
            origins.clear();
            origins.extend((0..self.words).map(|place| topology.links(way).origins_word(place)));
            for slot in extras.clone() {
                meter.poll_at(slot)?;
                origins[slot / 64] |= u64::from(automaton.can_begin(way, slot as Slot)) << (slot % 64);
            }
        }

        let is_regular = extras.is_empty() && !topology.has_strays();
        zero(&mut self.irregular, if is_regular { 0 } else { self.words });
        for slot in (0..automaton.symbols.len()).take_while(|_| !is_regular) {
            meter.poll_at(slot)?;
            if slot >= cells || Way::BOTH.iter().any(|&way| topology.links(way).lanes[slot] & STRAYS != 0) {
                insert(&mut self.irregular, slot);
            }
            if automaton.symbols[slot].first_extra().is_some() {
                for way in Way::BOTH {
                    let mark = |cell| insert(&mut self.irregular, cell as usize);
                    topology.for_each_neighbour(way, Pass::ALL_LANES, slot as Slot, mark);
                }
            }
        }
        Ok(())
    }

    fn find_holders(&mut self, symbols: &[Symbol], meter: &mut Meter) -> Result<(), Stop> {
        let held = || symbols.iter().enumerate().filter_map(|(slot, &symbol)| Some((slot, entry_of(symbol)?)));
        zero(&mut self.entries, 1);
        for (slot, entry) in held() {
            meter.poll_at(slot)?;
            if entry >= self.entries.len() {
                self.entries.resize(entry + 1, Entry::default());
            }
            self.entries[entry].count += 1;
        }
        let (mut row_words, mut listed) = (0, 0);
        for entry in &mut self.entries {
            if entry.count as usize >= self.words {
                entry.start = row_words;
                row_words += self.words;
            } else {
                // Lists are filled from their ends.
                listed += entry.count as usize;
                entry.start = listed;
            }
        }
        zero(&mut self.rows, row_words);
        zero(&mut self.lists, listed);
        for (slot, entry) in held() {
            meter.poll_at(slot)?;
            let entry = &mut self.entries[entry];
            if entry.count as usize >= self.words {
                insert(&mut self.rows[entry.start..], slot);
            } else {
                entry.start -= 1;
                self.lists[entry.start] = slot as Slot;
            }
        }
        Ok(())
    }
}

/// A fresh allocation is zeroed page by page as it is used, which keeps the meter responsive.
fn zero<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        *list = vec![T::default(); len];
    } else {
        list.clear();
        list.resize(len, T::default());
    }
}

/// An index built on demand through a shared reference, in the memory of the one before.
#[derive(Debug, Default)]
pub(super) struct LazyIndex {
    built: OnceLock<Index>,
    spare: Mutex<Index>,
}

impl LazyIndex {
    #[inline]
    pub(super) fn reset(&mut self) {
        if self.built.get().is_some() {
            self.spare = Mutex::new(self.built.take().unwrap_or_default());
        }
    }

    #[inline]
    pub(super) fn get(&self, automaton: &Automaton, meter: &mut Meter) -> Result<&Index, Stop> {
        self.built.get().map_or_else(|| self.build(automaton, meter), Ok)
    }

    #[cold]
    fn build(&self, automaton: &Automaton, meter: &mut Meter) -> Result<&Index, Stop> {
        let mut index = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
        index.build(automaton, meter)?;
        Ok(self.built.get_or_init(|| index))
    }
}

impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}
