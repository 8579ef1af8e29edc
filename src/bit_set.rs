//! What the engines need of a [`BitVec`] beyond its own methods: to read it 64 bits at a time.
//!
//! `BitVec<u64>` would give such words directly, but does not exist on 32-bit targets such as WebAssembly. So the sets are of
//! `usize`, and are kept a multiple of 64 bits long.

pub(crate) use bitvec::vec::BitVec;

use crate::bits::{straddle, zero};

const PARTS_PER_WORD: usize = 64 / usize::BITS as usize;

/// Empties `set`, and makes room for the numbers below `bound`.
pub(crate) fn reset(set: &mut BitVec, bound: usize) {
    let mut parts = std::mem::take(set).into_vec();
    zero(&mut parts, PARTS_PER_WORD * bound.div_ceil(64));
    *set = BitVec::from_vec(parts);
}

/// Makes room for the numbers below `bound` in a set that is empty already.
#[inline]
pub(crate) fn make_room(set: &mut BitVec, bound: usize) {
    if set.len() < bound {
        reset(set, bound);
    }
}

/// The set in which number `n` is bit `n % 64` of word `n / 64`.
pub(crate) fn from_words(words: impl Iterator<Item = u64>) -> BitVec {
    let split = |word: u64| std::array::from_fn::<_, PARTS_PER_WORD, _>(|part| (word >> (32 * part)) as usize);
    BitVec::from_vec(words.flat_map(split).collect())
}

/// The 64 bits from number `64 × index` on. Those past the end are 0.
#[inline]
pub(crate) fn word(set: &BitVec, index: usize) -> u64 {
    let parts = set.as_raw_slice().as_chunks::<PARTS_PER_WORD>().0.get(index).unwrap_or(&[0; PARTS_PER_WORD]);
    (0..PARTS_PER_WORD).fold(0, |word, part| word | (parts[part] as u64) << (32 * part))
}

/// The 64 bits from number `first` on. Those outside the set are 0.
#[inline]
pub(crate) fn window(set: &BitVec, first: i64) -> u64 {
    let word_at = |index: i64| usize::try_from(index).map_or(0, |index| word(set, index));
    let index = first.div_euclid(64);
    straddle(word_at(index), word_at(index + 1), first.rem_euclid(64) as u32)
}
