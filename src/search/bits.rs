use bitvec::vec::BitVec;

/// The numbers of the bits that are set in `word`, which is word `place` of its row.
#[inline]
pub(super) fn ones(place: usize, mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(place as u32 * 64 + bit)
    })
}

/// Bits `64 * place` and up. The storage is in `usize`, which may be half as wide.
#[inline]
pub(super) fn word_of(bits: &BitVec, place: usize) -> u64 {
    const PARTS: usize = (u64::BITS / usize::BITS) as usize;
    let parts = bits.as_raw_slice().iter().skip(place * PARTS).take(PARTS);
    parts.enumerate().fold(0, |word, (part, &bits)| word | (bits as u64) << (32 * part))
}
