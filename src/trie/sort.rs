//! A stable sort of [byte strings](super::strings), most significant bytes first.
//!
//! The next few bytes of each string are packed in a `u64`, and those are sorted as plain numbers. Strings that tie are
//! sorted again by their next few bytes. A long list is first split by a counting sort on two bytes, into parts that
//! fit the cache.
//!
//! Every byte is raised by one, so that 0 can mean "past the end" and a prefix sorts first. So the strings must not hold the
//! byte 0xff. Trie codes and UTF-8 never do.

use std::ops::Range;

use super::strings::{Spans, padded_bytes};

/// One for each value of two bytes. With fewer strings than buckets, the counting sort does not pay and is skipped.
const BUCKETS: usize = 1 << 16;

pub(crate) struct SortedCopy {
    pub(crate) bytes: Vec<u8>,
    pub(crate) spans: Spans,
    /// For each sorted string, the index that it had before.
    pub(crate) order: Vec<u32>,
}

/// A range of the order that is still to be sorted. Its strings agree in their first `shared` bytes.
struct Run {
    range: Range<usize>,
    shared: usize,
}

impl Spans {
    /// Copies the strings into byte order, with equal ones in the order given. With only the order, every later pass over
    /// them would miss the cache.
    pub(crate) fn sorted_copy(&self, bytes: &[u8]) -> SortedCopy {
        // A string up to this long is copied as exactly this many bytes, which is one move and not a call to `memcpy`. The
        // next string overwrites the excess.
        const SHORT: usize = 16;
        let mut copy = vec![0; bytes.len() + SHORT];
        let mut spans = Self::with_capacity(self.len());
        let mut end = 0;
        let order = self.sort(bytes, |indices| {
            spans.extend(indices.iter().map(|&index| {
                let span = self.get(index as usize);
                match bytes.get(span.start..span.start + SHORT) {
                    Some(window) if span.len() <= SHORT => copy[end..end + SHORT].copy_from_slice(window),
                    _ => copy[end..end + span.len()].copy_from_slice(&bytes[span.clone()]),
                }
                end += span.len();
                end
            }));
        });
        copy.truncate(end);
        SortedCopy { bytes: copy, spans, order }
    }

    /// Returns the indices of the strings in sorted order. `visit` gets each finished part of that in turn, while its strings
    /// are still in the cache.
    fn sort(&self, bytes: &[u8], mut visit: impl FnMut(&[u32])) -> Vec<u32> {
        debug_assert!(!bytes.contains(&u8::MAX));
        let mut order = vec![0; self.len()];
        let mut unsorted_runs = Vec::new();
        let mut keys = Vec::new();
        let mut old_indices = Vec::new();
        for bucket in self.split_into_buckets(bytes, &mut order) {
            let bucket_range = bucket.range.clone();
            unsorted_runs.push(bucket);
            while let Some(Run { range, shared }) = unsorted_runs.pop() {
                let mut tie_start = range.start;
                let indices = &mut order[range];
                // A key is the string's next bytes, above its rank in the run so far. The rank says which string the key
                // belongs to, and makes the sort stable. It takes as few whole bytes as the run's length allows.
                let rank_bits = (indices.len().ilog2() + 1).next_multiple_of(8);
                let rank_mask = (1 << rank_bits) - 1;
                let bytes_per_key = 8 - rank_bits as usize / 8;
                let key =
                    |(&index, rank)| next_eight_bytes(bytes, self.get(index as usize), shared) & !rank_mask | rank;
                keys.clear();
                keys.extend(indices.iter().zip(0..).map(key));
                keys.sort_unstable();

                old_indices.clear();
                old_indices.extend_from_slice(indices);
                for (index, key) in indices.iter_mut().zip(&keys) {
                    *index = old_indices[(key & rank_mask) as usize];
                }
                // Keys tie if they differ only in rank. If their last byte is 0, the strings have ended and are equal.
                for tied in keys.chunk_by(|a, b| a ^ b <= rank_mask) {
                    let may_go_on = (tied[0] >> rank_bits) as u8 != 0;
                    if tied.len() > 1 && may_go_on {
                        let range = tie_start..tie_start + tied.len();
                        unsorted_runs.push(Run { range, shared: shared + bytes_per_key });
                    }
                    tie_start += tied.len();
                }
            }
            visit(&order[bucket_range]);
        }
        order
    }

    /// Fills `order` with the indices of the strings, and returns ranges of it that can be sorted separately. None is empty.
    fn split_into_buckets(&self, bytes: &[u8], order: &mut [u32]) -> Vec<Run> {
        if self.len() == 0 {
            return Vec::new();
        }
        if self.len() < BUCKETS {
            for (entry, index) in order.iter_mut().zip(0..) {
                *entry = index;
            }
            return vec![Run { range: 0..self.len(), shared: 0 }];
        }
        let bucket_of = |span: Range<usize>| match bytes[span] {
            [] => 0,
            [first] => usize::from(first + 1) << 8,
            [first, second, ..] => usize::from(first + 1) << 8 | usize::from(second + 1),
        };
        // By bucket: first its size, and then where its next string goes.
        let mut cursors = vec![0_u32; BUCKETS];
        for span in self.iter() {
            cursors[bucket_of(span)] += 1;
        }
        let mut runs = Vec::new();
        let mut start = 0;
        for cursor in &mut cursors {
            let size = std::mem::replace(cursor, start);
            if size > 0 {
                runs.push(Run { range: start as usize..(start + size) as usize, shared: 2 });
            }
            start += size;
        }
        for (span, index) in self.iter().zip(0..) {
            let cursor = &mut cursors[bucket_of(span)];
            order[*cursor as usize] = index;
            *cursor += 1;
        }
        runs
    }
}

/// A string's eight bytes after the first `skipped`, as a big-endian number. Each is raised by one, and those past its
/// end are 0.
#[inline]
fn next_eight_bytes(bytes: &[u8], span: Range<usize>, skipped: usize) -> u64 {
    const ONE_IN_EACH_BYTE: u64 = u64::MAX / 0xff;
    let start = span.end.min(span.start + skipped);
    let past_end = u64::MAX.unbounded_shr(8 * (span.end - start).min(8) as u32);
    (u64::from_be_bytes(padded_bytes(bytes, start)) + ONE_IN_EACH_BYTE) & !past_end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::fast_hash;

    /// The sizes need one, two and three bytes for an index in a sort key, with and without the bucket pass.
    #[test]
    fn agrees_with_a_stable_sort() {
        let mut draws = 0_u64;
        let mut below = |bound: usize| {
            draws += 1;
            fast_hash(draws) as usize % bound
        };
        for count in [0, 1, 2, 255, 256, 257, BUCKETS - 1, 3 * BUCKETS] {
            for (alphabet, prefix) in [(&[0, 1, 0xfe][..], 0), (&[0][..], 0), (b"ab", 9)] {
                let mut bytes = Vec::new();
                let mut spans = Spans::default();
                for _ in 0..count {
                    bytes.extend(std::iter::repeat_n(b'p', prefix));
                    bytes.extend((0..below(20)).map(|_| alphabet[below(alphabet.len())]));
                    spans.push(bytes.len());
                }
                let string = |&index: &u32| &bytes[spans.get(index as usize)];
                let mut wanted: Vec<u32> = (0..count as u32).collect();
                wanted.sort_by_key(string);
                let copy = spans.sorted_copy(&bytes);
                assert!(copy.order == wanted, "{count} strings of {alphabet:?}");
                assert!(copy.spans.iter().map(|span| &copy.bytes[span]).eq(wanted.iter().map(string)));
            }
        }
    }
}
