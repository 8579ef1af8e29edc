//! A direct-mapped cache of the states that a search has visited: a hash set that forgets on a collision.

use std::ops::RangeInclusive;

/// Each key has one bucket, given by its hash, and evicts the key that was there. So the memo may miss a repeat, but never
/// reports a false one. A key is a few words, not all of them 0, since that marks an empty bucket.
#[derive(Default)]
pub(crate) struct Memo {
    words: Vec<u64>,
}

/// The buckets of a [`Memo`], borrowed at a fixed size so that a hot loop can keep their address and size in registers.
pub(crate) struct Buckets<'a> {
    words: &'a mut [u64],
    /// Shifting a hash right by this gives the index of its bucket.
    hash_shift: u32,
}

impl Memo {
    pub(crate) fn clear(&mut self) {
        self.words.clear();
    }

    /// Sizes the memo for a search that has visited this many `states`, with keys of `key_words` words. The base-2 logarithm
    /// of the number of buckets is kept within `bits`.
    ///
    /// It starts small, since clearing a large table would outlast an easy search. Each time it grows, it forgets everything.
    #[inline]
    pub(crate) fn buckets(&mut self, states: usize, key_words: usize, bits: RangeInclusive<u32>) -> Buckets<'_> {
        // Rounding down to an even number makes it grow fourfold, and so forget less often.
        let bits = (states.max(1).ilog2() & !1).clamp(*bits.start(), *bits.end());
        if self.words.len() != key_words << bits {
            self.words.clear();
            self.words.resize(key_words << bits, 0);
        }
        Buckets { words: &mut self.words, hash_shift: u64::BITS - bits }
    }
}

impl Buckets<'_> {
    /// Remembers `key`, and returns whether it is new. The high bits of `hash` must be well mixed.
    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, key: &[u64]) -> bool {
        debug_assert!(key.iter().any(|&word| word != 0), "it would pass for an empty bucket");
        let start = (hash >> self.hash_shift) as usize * key.len();
        // Branch-free: it overwrites the bucket whether or not the key is there already.
        let mut is_new = false;
        for (known, &word) in self.words[start..start + key.len()].iter_mut().zip(key) {
            is_new |= std::mem::replace(known, word) != word;
        }
        is_new
    }
}
