//! Bit sets as plain slices of `u64` words, for hot loops. Number `n` is bit `n % 64` of word `n / 64`.
//!
//! Other code uses [`BitVec`](crate::bit_set::BitVec).

use std::ops::Range;

/// The numbers of the bits that are set in `word`, from the lowest.
#[inline]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = u32> {
    ones_at(0, word)
}

/// The numbers in one word of a bit set, from the lowest. `word_index` says which word it is.
#[inline]
pub(crate) fn ones_at(word_index: usize, mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        // Clears the lowest set bit.
        word &= word - 1;
        Some(word_index as u32 * 64 + bit)
    })
}

/// The numbers in `words`, from the lowest.
#[inline]
pub(crate) fn ones_in(words: &[u64]) -> impl Iterator<Item = u32> {
    words.iter().enumerate().flat_map(|(index, &word)| ones_at(index, word))
}

/// The numbers in `words` from `first` on.
#[inline]
pub(crate) fn ones_from(words: &[u64], first: usize) -> impl Iterator<Item = u32> {
    let kept = move |index| if index == first / 64 { u64::MAX << (first % 64) } else { u64::MAX };
    words.iter().enumerate().skip(first / 64).flat_map(move |(index, &word)| ones_at(index, word & kept(index)))
}

#[inline]
pub(crate) fn contains(set: &[u64], number: usize) -> bool {
    set[number / 64] >> (number % 64) & 1 != 0
}

#[inline]
pub(crate) fn insert(set: &mut [u64], number: usize) {
    set[number / 64] |= 1 << (number % 64);
}

#[inline]
pub(crate) fn remove(set: &mut [u64], number: usize) {
    set[number / 64] &= !(1 << (number % 64));
}

/// Adds `numbers`, which is not empty.
#[inline]
pub(crate) fn insert_range(set: &mut [u64], numbers: Range<usize>) {
    debug_assert!(!numbers.is_empty());
    let (first, last) = (numbers.start, numbers.end - 1);
    let from_first = u64::MAX << (first % 64);
    let up_to_last = u64::MAX >> (63 - last % 64);
    if first / 64 == last / 64 {
        set[first / 64] |= from_first & up_to_last;
    } else {
        set[first / 64] |= from_first;
        if first / 64 + 1 < last / 64 {
            set[first / 64 + 1..last / 64].fill(u64::MAX);
        }
        set[last / 64] |= up_to_last;
    }
}

/// A word with a bit for each of `flags`, which are 0 or 1. `LEN` is a multiple of 8, up to 64.
#[inline]
pub(crate) fn pack<const LEN: usize>(flags: &[u8; LEN]) -> u64 {
    // The multiplier has one bit for each of the eight bytes, placed so as to move the low bit of byte `i` to bit `56 + i`.
    let byte = |flags: &[u8; 8]| (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|index| flags.as_chunks().0.get(index).map_or(0, byte)))
}

/// 64 bytes, in which bit `n` of byte `k` is bit `k` of `words[n]`.
#[cfg(feature = "routes")]
pub(crate) fn transpose_to_bytes(words: [u64; 8]) -> [u8; 64] {
    let mut bytes = [0; 64];
    for (index, eight) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
        // An 8x8 matrix of bits, transposed by swapping ever larger squares across its diagonal.
        let mut matrix = u64::from_le_bytes(words.map(|word| (word >> (8 * index)) as u8));
        for (distance, squares) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
            let differences = (matrix ^ matrix >> distance) & squares;
            matrix ^= differences ^ differences << distance;
        }
        *eight = matrix.to_le_bytes();
    }
    bytes
}

/// The 64 bits that begin `shift` bits into `low` and run on into `high`. `shift` is below 64.
#[inline(always)]
pub(crate) fn straddle(low: u64, high: u64, shift: u32) -> u64 {
    // `high << (64 - shift)`, in two steps because that would overflow when `shift` is 0.
    low >> shift | high << 1 << (63 - shift)
}

/// The 64 bits of `set` from number `first` on. Those outside the set are 0.
#[inline]
pub(crate) fn window(set: &[u64], first: i64) -> u64 {
    let word = |index: i64| usize::try_from(index).ok().and_then(|index| set.get(index)).copied().unwrap_or(0);
    let word_index = first.div_euclid(64);
    straddle(word(word_index), word(word_index + 1), first.rem_euclid(64) as u32)
}

/// Makes `list` hold `len` zeros. If it must grow, it takes fresh zeroed memory, which the system maps only as it is used. So
/// even a huge list does not cause a long pause in which a search could not be interrupted.
pub(crate) fn zero<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        *list = vec![T::default(); len];
    } else {
        list.clear();
        list.resize(len, T::default());
    }
}
