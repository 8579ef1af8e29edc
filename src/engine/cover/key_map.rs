//! A hash map from slices of words to numbers. The keys lie end to end in one buffer, so that none needs its own allocation.

use hashbrown::HashTable;

use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::reserve;
use crate::hash::fast_hash;

#[derive(Clone, Copy)]
struct Record {
    hash: u64,
    /// An index into [`KeyMap::words`].
    key_start: u32,
    key_len: u32,
    value: u64,
}

/// Once it has used its share of the budget's memory it takes no more keys. So it may miss a key, but never invents one.
#[derive(Default)]
pub(super) struct KeyMap {
    table: HashTable<Record>,
    words: Vec<u64>,
}

fn hash_of(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, word| fast_hash(hash ^ word))
}

impl KeyMap {
    #[inline]
    pub(super) fn get(&self, key: &[u64]) -> Option<u64> {
        let hash = hash_of(key);
        let has_key = |record: &Record| self.words[record.key_start as usize..][..record.key_len as usize] == *key;
        self.table.find(hash, |record| record.hash == hash && has_key(record)).map(|record| record.value)
    }

    /// Adds `key`, which is new, if there is room.
    pub(super) fn insert(&mut self, key: &[u64], value: u64, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(8 + key.len())?;
        // The words may be about to double, and the table to be copied into one of twice its size. The map may use half
        // of the budget's memory, and no more than keeps `key_start` within a `u32`.
        let peak_bytes = 2 * size_of_val(&self.words[..]) + 3 * self.table.allocation_size();
        if peak_bytes < meter.table_bytes().min(u32::MAX as usize) / 2 {
            reserve(&mut self.table, 1, |record| record.hash, meter)?;
            let record =
                Record { hash: hash_of(key), key_start: self.words.len() as u32, key_len: key.len() as u32, value };
            self.table.insert_unique(record.hash, record, |record| record.hash);
            self.words.extend(key);
        }
        Ok(())
    }
}
