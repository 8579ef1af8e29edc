//! Interning: a two-way map between the caller's keys and [`Symbol`]s.

use std::hash::Hash;

use hashbrown::HashTable;

use super::Symbol;
use crate::hash::fast_hash;

/// Room for the Latin alphabet. On a small grid, growing the table step by step would cost more than the search.
const FIRST_CAPACITY: usize = 28;
const LARGEST_CAPACITY_KEPT: usize = 1 << 12;

/// Gives each distinct key a [`Symbol`], counting from 0 in the order in which the keys are first seen.
#[derive(Clone, Debug)]
pub(crate) struct Interner<K> {
    /// Each symbol, under the hash of its key. The keys themselves are stored only once, in `keys`.
    table: HashTable<Symbol>,
    keys: Vec<K>,
}

impl<K> Default for Interner<K> {
    fn default() -> Self {
        Self { table: HashTable::new(), keys: Vec::new() }
    }
}

impl<K> Interner<K> {
    /// The key of each symbol.
    #[inline]
    pub(crate) fn keys(&self) -> &[K] {
        &self.keys
    }

    /// Clearing takes time in proportion to the table's capacity, so a large table is freed instead.
    pub(crate) fn clear(&mut self) {
        if self.table.capacity() > LARGEST_CAPACITY_KEPT {
            *self = Self::default();
        }
        self.table.clear();
        self.keys.clear();
    }
}

impl<K: Eq + Hash> Interner<K> {
    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<Symbol> {
        self.table.find(fast_hash(key), |symbol| self.keys[symbol.index()] == *key).copied()
    }

    /// The symbol of `key`, which gets a new one if it has none.
    #[inline]
    pub(crate) fn intern(&mut self, key: K) -> Symbol {
        self.get(&key).unwrap_or_else(|| self.add(key))
    }

    /// Kept out of line, so that a loop over a grid's cells is only the look-up.
    #[inline(never)]
    fn add(&mut self, key: K) -> Symbol {
        if self.keys.capacity() == 0 {
            *self = Self { table: HashTable::with_capacity(FIRST_CAPACITY), keys: Vec::with_capacity(FIRST_CAPACITY) };
        }
        let symbol = Symbol(self.keys.len() as u32);
        self.table.insert_unique(fast_hash(&key), symbol, |known| fast_hash(&self.keys[known.index()]));
        self.keys.push(key);
        symbol
    }
}
