//! A forgetful table of the states that a search has met.

use std::ops::RangeInclusive;

/// Each key has one place, given by its hash, and pushes out the key that was there. So the memo may miss a
/// repeat, but never invents one. A key is a few words, not all of them 0.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    words: Vec<u64>,
}

/// A memo at a fixed size.
pub(crate) struct Places<'a> {
    words: &'a mut [u64],
    hash_shift: u32,
}

impl Memo {
    pub(crate) fn clear(&mut self) {
        self.words.clear();
    }

    /// Sizes the memo for a search that has met `states`, each of `key_words`, at a power of two in `bits`.
    ///
    /// It grows fourfold as the search goes on, forgetting everything, since clearing a large table would
    /// outlast an easy search.
    #[inline]
    pub(crate) fn places(&mut self, states: usize, key_words: usize, bits: RangeInclusive<u32>) -> Places<'_> {
        let bits = (states.max(1).ilog2() & !1).clamp(*bits.start(), *bits.end());
        if self.words.len() != key_words << bits {
            self.words.clear();
            self.words.resize(key_words << bits, 0);
        }
        Places { words: &mut self.words, hash_shift: u64::BITS - bits }
    }
}

impl Places<'_> {
    /// Remembers `key`, and returns whether it is new. The high bits of `hash` are well mixed.
    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, key: &[u64]) -> bool {
        debug_assert!(key.iter().any(|&word| word != 0), "it would pass for an empty place");
        let start = (hash >> self.hash_shift) as usize * key.len();
        let mut is_new = false;
        for (known, &word) in self.words[start..start + key.len()].iter_mut().zip(key) {
            is_new |= std::mem::replace(known, word) != word;
        }
        is_new
    }
}
