//! Many short byte strings in one allocation, and how to sort them.

use std::ops::Range;

/// Where each string lies in a buffer that holds them end to end.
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

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len() - 1
    }

    /// Ends a string at `end`, which the caller has checked against [`Self::MAX_BYTES`].
    #[inline]
    pub(crate) fn push(&mut self, end: usize) {
        self.0.push(end as u32);
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Range<usize> {
        self.0[index] as usize..self.0[index + 1] as usize
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    /// The strings' indices in byte order, with equal strings in the order given.
    pub(crate) fn sorted_order(&self, bytes: &[u8]) -> Vec<u32> {
        // A key is 11 bytes of a string, how many of those it really has, and its index. Runs
        // of equal keys are sorted again by their next 11 bytes.
        const STRIDE: usize = 11;
        let key = |index: u32, depth: usize| {
            let span = self.get(index as usize);
            let held = (span.len() - depth).min(STRIDE);
            let head = u128::from_be_bytes(window(bytes, span.start + depth)) & !(u128::MAX >> (8 * held));
            head | (held as u128) << 32 | u128::from(index)
        };
        let mut keys: Vec<u128> = (0..self.len() as u32).map(|index| key(index, 0)).collect();
        let mut unsorted = vec![(0..keys.len(), 0)];
        while let Some((range, depth)) = unsorted.pop() {
            let mut start = range.start;
            keys[range.clone()].sort_unstable();
            for run in keys[range].chunk_by_mut(|a, b| a >> 32 == b >> 32) {
                if run.len() > 1 && usize::from((run[0] >> 32) as u8) == STRIDE {
                    run.iter_mut().for_each(|old| *old = key(*old as u32, depth + STRIDE));
                    unsorted.push((start..start + run.len(), depth + STRIDE));
                }
                start += run.len();
            }
        }
        keys.iter().map(|&key| key as u32).collect()
    }
}

/// `N` bytes from `start`, padded with zeros past the end.
#[inline]
fn window<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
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

#[inline]
pub(crate) fn compare(bytes: &[u8], a: Range<usize>, b: Range<usize>) -> Comparison {
    let shorter = a.len().min(b.len());
    let mut shared = 0;
    loop {
        let left = u128::from_be_bytes(window(bytes, a.start + shared));
        let right = u128::from_be_bytes(window(bytes, b.start + shared));
        shared += (left ^ right).leading_zeros() as usize / 8;
        if shared >= shorter {
            return Comparison { shared: shorter, order: a.len().cmp(&b.len()) };
        }
        if left != right {
            return Comparison { shared, order: left.cmp(&right) };
        }
    }
}
