//! A direct-mapped cache from search states to their values, for the [memoized search](super::memoized).
//!
//! A [`Memo`](crate::engine::support::Memo) only records that a state was met, and starts afresh when it grows. Here a lost
//! entry can cost a whole subtree, and the table can reach hundreds of megabytes. So it keeps its entries as it grows, and
//! checks the meter while it does.

use std::hash::Hash;

use crate::compile::{Stop, filled};
use crate::engine::Meter;
use crate::hash::fast_hash;

const FIRST_LEN: usize = 1 << 8;
const GROWTH: usize = 4;

/// Each key has one bucket, given by the top bits of its hash, and evicts the key that was there.
pub(super) struct ValueCache<K, V> {
    /// Empty, or a power of two long.
    buckets: Vec<(K, V)>,
    insertions: usize,
    most_buckets: usize,
}

impl<K: Copy + Eq + Hash, V: Copy> ValueCache<K, V> {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { buckets: Vec::new(), insertions: 0, most_buckets: most_bytes / size_of::<(K, V)>() }
    }

    fn index_of(&self, key: K) -> usize {
        (fast_hash(key) >> (u64::BITS - self.buckets.len().ilog2())) as usize
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Option<V> {
        if self.buckets.is_empty() {
            return None;
        }
        let (stored_key, value) = self.buckets[self.index_of(key)];
        (stored_key == key).then_some(value)
    }

    #[inline]
    pub(super) fn insert(&mut self, key: K, value: V, meter: &mut Meter) -> Result<(), Stop> {
        self.insertions += 1;
        let len = self.buckets.len();
        if len == 0 || 2 * self.insertions > len && GROWTH * len <= self.most_buckets {
            self.grow((key, value), meter)?;
        }
        let index = self.index_of(key);
        self.buckets[index] = (key, value);
        Ok(())
    }

    /// The spare buckets get copies of `filler`, which is a true entry, so that none needs a mark for being vacant.
    fn grow(&mut self, filler: (K, V), meter: &mut Meter) -> Result<(), Stop> {
        let larger = filled(filler, FIRST_LEN.max(GROWTH * self.buckets.len()), meter)?;
        for (old_index, entry) in std::mem::replace(&mut self.buckets, larger).into_iter().enumerate() {
            meter.spend(1)?;
            let index = self.index_of(entry.0);
            // Skip the copies of the last filler, which are not in their own bucket and could evict another entry.
            if index / GROWTH == old_index {
                self.buckets[index] = entry;
            }
        }
        Ok(())
    }
}
