//! Puts the findings in the order of their entries.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::trie::EntryId;
use crate::vector::instruction_set;

/// Up to this many vectors of ids, comparing every pair is quicker than sorting.
const FEW_VECTORS: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Order {
    /// An entry's id, above its place.
    keys: Vec<u64>,
    ids: Vec<u32>,
    places: Vec<u32>,
}

impl Order {
    /// Takes entries, each with its place in some list. No entry comes twice.
    pub(super) fn sort(&mut self, entries: impl Iterator<Item = (usize, EntryId)>) {
        self.keys.clear();
        self.keys.extend(entries.map(|(place, entry)| u64::from(entry.0) << 32 | place as u64));
        self.places.resize(self.keys.len(), 0);
        dispatch!(instruction_set(), simd => self.fill_places(simd));
    }

    /// The places, in the order of their entries.
    pub(super) fn places(&self) -> &[u32] {
        &self.places
    }

    #[inline(always)]
    fn fill_places<S: Simd>(&mut self, simd: S) {
        let lanes = S::u32s::LEN;
        if self.keys.len() > FEW_VECTORS * lanes {
            self.keys.sort_unstable();
            self.places.iter_mut().zip(&self.keys).for_each(|(place, &key)| *place = key as u32);
            return;
        }
        self.ids.clear();
        self.ids.extend(self.keys.iter().map(|key| (key >> 32) as u32));
        self.ids.resize(self.keys.len().next_multiple_of(lanes), 0);
        for (own, keys) in self.ids.chunks_exact(lanes).zip(self.keys.chunks(lanes)) {
            let (own, mut lesser) = (S::u32s::from_slice(simd, own), S::u32s::splat(simd, 0));
            for &other in &self.ids[..self.keys.len()] {
                lesser = own.simd_gt(other).select(lesser + 1, lesser);
            }
            for (&key, &lesser) in keys.iter().zip(lesser.as_slice()) {
                self.places[lesser as usize] = key as u32;
            }
        }
    }
}
