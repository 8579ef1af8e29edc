use std::hash::Hash;

use super::Symbol;
use crate::hash::FastMap;

/// Numbers distinct values in the order met.
#[derive(Clone, Debug)]
pub(crate) struct Interner<K> {
    symbols: FastMap<K, Symbol>,
    keys: Vec<K>,
}

impl<K> Default for Interner<K> {
    fn default() -> Self {
        Self { symbols: FastMap::default(), keys: Vec::new() }
    }
}

impl<K> Interner<K> {
    /// By symbol.
    pub(crate) fn keys(&self) -> &[K] {
        &self.keys
    }

    pub(crate) fn clear(&mut self) {
        self.symbols.clear();
        self.keys.clear();
    }
}

impl<K: Eq + Hash> Interner<K> {
    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<Symbol> {
        self.symbols.get(key).copied()
    }
}

impl<K: Clone + Eq + Hash> Interner<K> {
    #[inline]
    pub(crate) fn intern(&mut self, key: &K) -> Symbol {
        self.get(key).unwrap_or_else(|| self.add(key))
    }

    #[cold]
    fn add(&mut self, key: &K) -> Symbol {
        let symbol = Symbol(self.keys.len() as u32);
        self.keys.push(key.clone());
        self.symbols.insert(key.clone(), symbol);
        symbol
    }
}
