//! Many short byte strings in one allocation, and how to compare them.

use std::ops::Range;

/// Where each string lies in a buffer that holds them end to end. It stores 0, and then the end of each string.
#[derive(Clone, Debug)]
pub(crate) struct Spans(Vec<u32>);

impl Default for Spans {
    fn default() -> Self {
        Self(vec![0])
    }
}

impl Spans {
    /// The most bytes that the buffer may hold.
    pub(crate) const MAX_BYTES: usize = u32::MAX as usize;

    pub(super) fn with_capacity(strings: usize) -> Self {
        let mut spans = Self::default();
        spans.0.reserve_exact(strings);
        spans
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len() - 1
    }

    /// Ends a string at `end`, which the caller has checked against [`Self::MAX_BYTES`].
    #[inline]
    pub(crate) fn push(&mut self, end: usize) {
        self.0.push(end as u32);
    }

    /// [`Self::push`] for many strings.
    pub(crate) fn extend(&mut self, ends: impl Iterator<Item = usize>) {
        self.0.extend(ends.map(|end| end as u32));
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Range<usize> {
        self.0[index] as usize..self.0[index + 1] as usize
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }
}

/// `N` bytes from `start`, padded with zeros past the end of the buffer.
#[inline]
pub(super) fn padded_bytes<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    let rest = &bytes[start..];
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; N];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    })
}

/// How two strings of one buffer compare.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    /// The length of their common prefix.
    pub(crate) shared: usize,
    pub(crate) order: std::cmp::Ordering,
}

/// Compares the strings at `a` and `b` in `bytes`, 16 bytes at a time.
#[inline(always)]
pub(crate) fn compare(bytes: &[u8], a: Range<usize>, b: Range<usize>) -> Comparison {
    let shorter_len = a.len().min(b.len());
    let mut shared = 0;
    loop {
        // These may run on into the following strings. `shared` is clamped afterwards.
        let [left, right] = [a.start, b.start].map(|start| u128::from_le_bytes(padded_bytes(bytes, start + shared)));
        let equal_bytes = (left ^ right).trailing_zeros() as usize / 8;
        shared += equal_bytes;
        if equal_bytes < size_of::<u128>() || shared >= shorter_len {
            break;
        }
    }
    let shared = shared.min(shorter_len);
    // The byte after the common prefix plus one, or 0 if the string ends there. It is branch-free, because in a sorted list
    // the CPU cannot predict whether one string is a prefix of the next.
    let next_byte = |span: &Range<usize>| {
        let byte = bytes.get(span.start + shared).copied().unwrap_or(0);
        (u32::from(byte) + 1) * u32::from(shared < span.len())
    };
    Comparison { shared, order: next_byte(&a).cmp(&next_byte(&b)) }
}
