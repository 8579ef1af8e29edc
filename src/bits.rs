//! Sets of small numbers. A *row* is a slice of words, in which number `n` is bit `n % 64` of word `n / 64`.

use std::ops::Range;

/// The numbers of the bits that are set in `word`, from the lowest.
#[inline]
pub(crate) fn ones(word: u64) -> impl Iterator<Item = u32> {
    ones_at(0, word)
}

/// The members of a row that lie in its word number `place`, which is `word`.
#[inline]
pub(crate) fn ones_at(place: usize, mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(place as u32 * 64 + bit)
    })
}

/// The numbers in `words`, from the lowest.
#[inline]
pub(crate) fn ones_in(words: &[u64]) -> impl Iterator<Item = u32> {
    words.iter().enumerate().flat_map(|(index, &word)| ones_at(index, word))
}

#[inline]
pub(crate) fn contains(row: &[u64], number: usize) -> bool {
    row[number / 64] >> (number % 64) & 1 != 0
}

#[inline]
pub(crate) fn insert(row: &mut [u64], number: usize) {
    row[number / 64] |= 1 << (number % 64);
}

#[inline]
pub(crate) fn remove(row: &mut [u64], number: usize) {
    row[number / 64] &= !(1 << (number % 64));
}

/// Adds `numbers`, of which there is at least one.
#[inline]
pub(crate) fn insert_range(row: &mut [u64], numbers: Range<usize>) {
    debug_assert!(!numbers.is_empty());
    let (first, last) = (numbers.start, numbers.end - 1);
    let (from_first, up_to_last) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
    if first / 64 == last / 64 {
        row[first / 64] |= from_first & up_to_last;
    } else {
        row[first / 64] |= from_first;
        if first / 64 + 1 < last / 64 {
            row[first / 64 + 1..last / 64].fill(u64::MAX);
        }
        row[last / 64] |= up_to_last;
    }
}

/// A word with a bit for each of `flags`, which are 0 or 1.
#[inline]
pub(crate) fn pack(flags: &[u8; 64]) -> u64 {
    // The product gathers the low bit of each of eight bytes into its top byte.
    let byte = |flags: &[u8; 8]| (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|place| byte(&flags.as_chunks().0[place])))
}

/// The 64 bits that begin `shift` bits into `low` and run on into `high`. `shift` is below 64.
#[inline(always)]
pub(crate) fn straddle(low: u64, high: u64, shift: u32) -> u64 {
    // Two shifts, since one by 64 would overflow.
    low >> shift | high << 1 << (63 - shift)
}

/// The 64 bits of `row` from number `first` on. Those outside the row are 0.
#[inline]
pub(crate) fn window(row: &[u64], first: i64) -> u64 {
    let word = |place: i64| usize::try_from(place).ok().and_then(|place| row.get(place)).copied().unwrap_or(0);
    let place = first.div_euclid(64);
    straddle(word(place), word(place + 1), first.rem_euclid(64) as u32)
}

/// Makes `list` hold `len` zeros. A fresh allocation is zeroed page by page as it is used, so that even a
/// huge one does not keep a search from its meter.
pub(crate) fn zero<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        *list = vec![T::default(); len];
    } else {
        list.clear();
        list.resize(len, T::default());
    }
}
