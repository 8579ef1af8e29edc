use std::hash::Hash;

use super::Symbol;
use crate::hash::fast_hash;

/// In [`Interner::table`], a place that holds no symbol.
const VACANT: Symbol = Symbol(u32::MAX);
/// Room for the Latin alphabet.
const FIRST_TABLE_BITS: u32 = 6;

/// Numbers distinct keys in the order met.
///
/// Every cell of a grid goes through it before a first search, so it is a table of its own: a `HashMap` takes
/// twice as long for each cell, and on a small grid its growing costs more than the search.
#[derive(Clone, Debug)]
pub(crate) struct Interner<K> {
    /// A key's symbol is at the place that its hash gives, or at the next vacant one. At most half is filled.
    table: Vec<Symbol>,
    keys: Vec<K>,
}

impl<K> Default for Interner<K> {
    fn default() -> Self {
        Self { table: vec![VACANT; 1 << FIRST_TABLE_BITS], keys: Vec::new() }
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
    Vacant { place: usize },
}

#[inline]
fn probe<K: Eq + Hash>(table: &[Symbol], keys: &[K], key: &K) -> Probe {
    debug_assert!(table.len().is_power_of_two() && keys.len() < table.len());
    let mut place = (fast_hash(key) >> (u64::BITS - table.len().trailing_zeros())) as usize;
    loop {
        let symbol = table[place];
        match keys.get(symbol.index()) {
            Some(known) if known == key => return Probe::Known(symbol),
            Some(_) => place = (place + 1) & (table.len() - 1),
            None => return Probe::Vacant { place },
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
            Probe::Vacant { place } => self.add(key, place),
        }
    }

    #[cold]
    fn add(&mut self, key: K, place: usize) -> Symbol {
        let symbol = Symbol(self.keys.len() as u32);
        self.keys.reserve(self.table.len() / 2 - self.keys.len());
        self.keys.push(key);
        self.table[place] = symbol;
        if self.keys.len() > self.table.len() / 2 {
            let mut table = vec![VACANT; 2 * self.table.len()];
            for (number, key) in (0..).zip(&self.keys) {
                if let Probe::Vacant { place } = probe(&table, &self.keys, key) {
                    table[place] = Symbol(number);
                }
            }
            self.table = table;
        }
        symbol
    }
}
