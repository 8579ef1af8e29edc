//! Gives each distinct key a number, its symbol.
//!
//! Every cell of a grid goes through it before a first search, so it has a table of its own, with linear probing. Under
//! `hashbrown` that takes three times as long for each cell, and a search for one word is then no quicker than plain code.

use std::convert::Infallible;
use std::hash::Hash;

use smallvec::SmallVec;

use super::symbol::Symbol;
use crate::hash::key_hash;

/// In [`Interner::table`], a bucket that holds no symbol. It is past the end of any list of keys.
const VACANT: Symbol = Symbol(u32::MAX);
/// Room for the Latin alphabet. On a small grid, growing the table step by step would cost more than the search.
const FIRST_TABLE_LEN: usize = 64;

/// Numbers distinct keys in the order met.
#[derive(Clone, Debug)]
pub(crate) struct Interner<K> {
    /// A key's symbol is in the bucket that its hash gives, or in the next vacant one. At most half are filled.
    table: SmallVec<[Symbol; FIRST_TABLE_LEN]>,
    keys: Vec<K>,
}

impl<K> Default for Interner<K> {
    fn default() -> Self {
        Self { table: SmallVec::from_buf([VACANT; FIRST_TABLE_LEN]), keys: Vec::new() }
    }
}

impl<K> Interner<K> {
    /// By symbol.
    #[inline]
    pub(crate) fn keys(&self) -> &[K] {
        &self.keys
    }
}

/// Where a look-up ended.
enum Probe {
    Known(Symbol),
    Vacant { bucket: usize },
}

#[inline]
fn probe<K: Eq + Hash>(table: &[Symbol], keys: &[K], key: &K) -> Probe {
    debug_assert!(table.len().is_power_of_two() && keys.len() < table.len());
    let mut bucket = (key_hash(key) >> (u64::BITS - table.len().trailing_zeros())) as usize;
    loop {
        let symbol = table[bucket];
        match keys.get(symbol.index()) {
            Some(known) if known == key => return Probe::Known(symbol),
            Some(_) => bucket = (bucket + 1) & (table.len() - 1),
            None => return Probe::Vacant { bucket },
        }
    }
}

impl<K: Eq + Hash> Interner<K> {
    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<Symbol> {
        match probe(&self.table, &self.keys, key) {
            Probe::Known(symbol) => Some(symbol),
            Probe::Vacant { .. } => None,
        }
    }

    #[inline]
    pub(crate) fn intern(&mut self, key: K) -> Symbol {
        match probe(&self.table, &self.keys, &key) {
            Probe::Known(symbol) => symbol,
            Probe::Vacant { bucket } => self.add(key, bucket),
        }
    }

    /// Writes the symbol of each of `keys` to `symbols`. The inner loop only reads the table, which is far quicker.
    #[inline]
    pub(crate) fn intern_all(&mut self, keys: impl Iterator<Item = K>, symbols: &mut [Symbol]) {
        let mut pairs = symbols.iter_mut().zip(keys);
        'adding: loop {
            let table = &self.table[..];
            let known = &self.keys[..];
            for (symbol, key) in pairs.by_ref() {
                match probe(table, known, &key) {
                    Probe::Known(found) => *symbol = found,
                    Probe::Vacant { bucket } => {
                        *symbol = self.add(key, bucket);
                        continue 'adding;
                    }
                }
            }
            return;
        }
    }

    #[inline]
    fn add(&mut self, key: K, bucket: usize) -> Symbol {
        let symbol = Symbol(self.keys.len() as u32);
        if self.keys.is_empty() {
            self.keys.reserve(FIRST_TABLE_LEN / 2);
        }
        self.keys.push(key);
        self.table[bucket] = symbol;
        if self.keys.len() > self.table.len() / 2 {
            self.grow();
        }
        symbol
    }

    /// Makes room for `more` keys. With millions of them that takes a while, so it calls `poll` with the number of each.
    #[cfg(feature = "routes")]
    pub(crate) fn reserve<E>(&mut self, more: usize, poll: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        if self.keys.len() + more > self.table.len() / 2 { self.try_grow(poll) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self) {
        let Ok(()) = self.try_grow::<Infallible>(|_| Ok(()));
    }

    fn try_grow<E>(&mut self, mut poll: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        let mut table = vec![VACANT; 2 * self.table.len()];
        for (number, key) in (0..).zip(&self.keys) {
            poll(number as usize)?;
            if let Probe::Vacant { bucket } = probe(&table, &self.keys, key) {
                table[bucket] = Symbol(number);
            }
        }
        self.table = SmallVec::from_vec(table);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The longest run of filled buckets, which bounds the steps of a look-up.
    fn longest_cluster<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> usize {
        let mut interner = Interner::default();
        keys.for_each(|key| _ = interner.intern(key));
        interner.table.split(|&symbol| symbol == VACANT).map(<[Symbol]>::len).max().unwrap_or(0)
    }

    #[test]
    fn no_stride_piles_keys_up() {
        let fibonacci = std::iter::successors(Some((1_u64, 2)), |&(a, b)| Some((b, a + b))).map(|(a, _)| a).take(70);
        let powers = (0..50).map(|power| 1 << power).chain((1..15).map(|power| 10_u64.pow(power)));
        for stride in fibonacci.chain(powers) {
            let numbers = longest_cluster((0..8000).map(|turn| turn * stride));
            let pairs = longest_cluster((0..8000).map(|turn| (turn / 90 * stride, turn % 90 * stride)));
            assert!(numbers.max(pairs) < 100, "stride {stride}: {numbers}, {pairs}");
        }
    }
}
