use std::hash::Hash;

use super::Symbol;
use crate::hash::key_hash;

/// In [`Interner::table`], a place that holds no symbol.
const VACANT: Symbol = Symbol(u32::MAX);
/// Room for the Latin alphabet.
const FIRST_TABLE_BITS: u32 = 6;
const LARGEST_TABLE_KEPT: usize = 1 << 13;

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

    /// Clearing takes as long as the table is, so one that has grown large is let go.
    pub(crate) fn clear(&mut self) {
        if self.table.len() > LARGEST_TABLE_KEPT {
            *self = Self::default();
        } else if !self.keys.is_empty() {
            self.table.fill(VACANT);
            self.keys.clear();
        }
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
    let mut place = (key_hash(key) >> (u64::BITS - table.len().trailing_zeros())) as usize;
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

    /// Writes the symbol of each of `keys` to `symbols`. The inner loop only reads the table, which is far quicker.
    #[inline]
    pub(crate) fn intern_all(&mut self, keys: impl Iterator<Item = K>, symbols: &mut [Symbol]) {
        let mut pairs = symbols.iter_mut().zip(keys);
        'adding: loop {
            let (table, known) = (&self.table[..], &self.keys[..]);
            for (symbol, key) in pairs.by_ref() {
                match probe(table, known, &key) {
                    Probe::Known(found) => *symbol = found,
                    Probe::Vacant { place } => {
                        *symbol = self.add(key, place);
                        continue 'adding;
                    }
                }
            }
            return;
        }
    }

    #[inline]
    fn add(&mut self, key: K, place: usize) -> Symbol {
        let symbol = Symbol(self.keys.len() as u32);
        if self.keys.is_empty() {
            self.keys.reserve(1 << (FIRST_TABLE_BITS - 1));
        }
        self.keys.push(key);
        self.table[place] = symbol;
        if self.keys.len() > self.table.len() / 2 {
            self.grow();
        }
        symbol
    }

    #[cold]
    fn grow(&mut self) {
        let mut table = vec![VACANT; 2 * self.table.len()];
        for (number, key) in (0..).zip(&self.keys) {
            if let Probe::Vacant { place } = probe(&table, &self.keys, key) {
                table[place] = Symbol(number);
            }
        }
        self.table = table;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The longest run of filled places, which bounds the steps of a look-up.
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
