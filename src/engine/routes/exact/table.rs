//! A forgetful table of values. Unlike a [`Memo`](crate::engine::memo::Memo), it keeps its entries as it grows.

use std::hash::Hash;

use crate::compile::{Stop, filled};
use crate::engine::Meter;
use crate::hash::fast_hash;

/// Each state has one place, and pushes out the one that was there.
pub(super) struct Table<S, V> {
    entries: Vec<(S, V)>,
    written: usize,
    most: usize,
}

impl<S: Copy + Eq + Hash, V: Copy> Table<S, V> {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { entries: Vec::new(), written: 0, most: most_bytes / size_of::<(S, V)>() }
    }

    fn place(&self, state: S) -> usize {
        (fast_hash(state) >> (u64::BITS - self.entries.len().ilog2())) as usize
    }

    #[inline]
    pub(super) fn get(&self, state: S) -> Option<V> {
        let &(known, value) = self.entries.get(if self.entries.is_empty() { 0 } else { self.place(state) })?;
        (known == state).then_some(value)
    }

    #[inline]
    pub(super) fn insert(&mut self, state: S, value: V, meter: &mut Meter) -> Result<(), Stop> {
        self.written += 1;
        let larger = (4 * self.entries.len()).max(1 << 8);
        if 2 * self.written > self.entries.len() && (larger <= self.most || self.entries.is_empty()) {
            // Every place holds a true entry, so none need be marked as vacant.
            let old = std::mem::replace(&mut self.entries, filled((state, value), larger, meter)?);
            for (place, &(state, value)) in old.iter().enumerate() {
                meter.spend(1)?;
                let new_place = self.place(state);
                if new_place / 4 == place {
                    self.entries[new_place] = (state, value);
                }
            }
        }
        let place = self.place(state);
        self.entries[place] = (state, value);
        Ok(())
    }
}
