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

    /// A copy of the strings of `bytes` that `order` names. Its loop is so short that the cache misses overlap, which
    /// makes it cheaper to copy the strings than to read them out of order.
    pub(super) fn copy_in_order(&self, bytes: &[u8], order: &[u32]) -> (Vec<u8>, Self) {
        const SHORT: usize = 16;
        let (mut copy, mut ends, mut end) = (vec![0; bytes.len() + SHORT], Vec::with_capacity(order.len() + 1), 0);
        ends.push(0);
        for &index in order {
            let span = self.get(index as usize);
            match bytes.get(span.start..span.start + SHORT) {
                Some(window) if span.len() <= SHORT => copy[end..end + SHORT].copy_from_slice(window),
                _ => copy[end..end + span.len()].copy_from_slice(&bytes[span.clone()]),
            }
            end += span.len();
            ends.push(end as u32);
        }
        (copy, Self(ends))
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    /// The strings' indices in byte order, with equal strings in the order given.
    pub(crate) fn sorted_order(&self, bytes: &[u8]) -> Vec<u32> {
        // A key is 11 bytes of a string, how many of those it really has, and its index. Runs
        // of equal keys are sorted again by their next 11 bytes.
        const STRIDE: usize = 11;
        const BUCKETS: usize = 1 << 16;
        let key = |index: u32, depth: usize| {
            let span = self.get(index as usize);
            let held = (span.len() - depth).min(STRIDE);
            let head = u128::from_be_bytes(window(bytes, span.start + depth)) & !(u128::MAX >> (8 * held));
            head | (held as u128) << 32 | u128::from(index)
        };
        let first_keys = (0..self.len() as u32).map(|index| key(index, 0));
        let (mut keys, mut unsorted) = (Vec::new(), Vec::new());
        if self.len() < BUCKETS {
            keys.extend(first_keys);
            unsorted.push((0..keys.len(), 0));
        } else {
            // A long list is first dealt out by its first two bytes, which saves half the comparisons.
            let (bucket, mut next_free) = (|key: u128| (key >> (u128::BITS - 16)) as usize, vec![0_u32; BUCKETS]);
            first_keys.clone().for_each(|key| next_free[bucket(key)] += 1);
            let mut end = 0;
            for place in &mut next_free {
                let start = end;
                end += std::mem::replace(place, start);
                unsorted.extend((end > start).then_some((start as usize..end as usize, 0)));
            }
            keys = vec![0; self.len()];
            for key in first_keys {
                keys[next_free[bucket(key)] as usize] = key;
                next_free[bucket(key)] += 1;
            }
        }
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
    let (shorter, mut shared) = (a.len().min(b.len()), 0);
    loop {
        let [left, right] = [a.start, b.start].map(|start| u128::from_le_bytes(window(bytes, start + shared)));
        let alike = (left ^ right).trailing_zeros() as usize / 8;
        shared += alike;
        if alike < size_of::<u128>() || shared >= shorter {
            break;
        }
    }
    // Whether one string is a prefix of the other is a toss-up in a sorted list, so it takes no branch.
    let shared = shared.min(shorter);
    let next = |span: &Range<usize>| {
        let byte = bytes.get(span.start + shared).copied().unwrap_or(0);
        (u32::from(byte) + 1) * u32::from(shared < span.len())
    };
    Comparison { shared, order: next(&a).cmp(&next(&b)) }
}
