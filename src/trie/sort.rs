//! Sorts [strings](super::strings) that hold no byte 0xff. Codes and UTF-8 have none.
//!
//! Strings are compared by a few bytes at a time, packed in an integer. Those that tie are sorted again by their next few.

use std::ops::Range;

use super::strings::{Spans, window};

/// A list this long is first dealt out by its first two bytes, into runs that fit the cache.
const BUCKETS: usize = 1 << 16;

pub(crate) struct SortedCopy {
    pub(crate) bytes: Vec<u8>,
    pub(crate) spans: Spans,
    /// The index that each string had.
    pub(crate) order: Vec<u32>,
}

/// Places in the order whose strings all begin with the same `shared` bytes.
struct Run {
    places: Range<usize>,
    shared: usize,
}

impl Spans {
    /// The strings in byte order, with equal ones in the order given. Reading them where they lie would miss the cache.
    pub(crate) fn sorted_copy(&self, bytes: &[u8]) -> SortedCopy {
        const SHORT: usize = 16;
        let (mut copy, mut spans, mut end) = (vec![0; bytes.len() + SHORT], Self::with_capacity(self.len()), 0);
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

    /// Returns the order, and shows `visit` each part of it in turn while its strings are still in the cache.
    fn sort(&self, bytes: &[u8], mut visit: impl FnMut(&[u32])) -> Vec<u32> {
        debug_assert!(!bytes.contains(&u8::MAX));
        let (mut order, mut unsorted) = (vec![0; self.len()], Vec::new());
        let (mut keys, mut before) = (Vec::new(), Vec::new());
        for part in self.deal(bytes, &mut order) {
            let whole = part.places.clone();
            unsorted.push(part);
            while let Some(Run { places, shared }) = unsorted.pop() {
                // A key's low bytes are the string's place in the run, and the rest are its next bytes.
                let (mut start, indices) = (places.start, &mut order[places]);
                let place_bits = (indices.len().ilog2() + 1).next_multiple_of(8);
                let (stride, place_mask) = (8 - place_bits as usize / 8, (1 << place_bits) - 1);
                let key = |(&index, place)| head(bytes, self.get(index as usize), shared) & !place_mask | place;
                keys.clear();
                keys.extend(indices.iter().zip(0..).map(key));
                keys.sort_unstable();

                before.clear();
                before.extend_from_slice(indices);
                indices.iter_mut().zip(&keys).for_each(|(index, key)| *index = before[(key & place_mask) as usize]);
                for tied in keys.chunk_by(|a, b| a ^ b <= place_mask) {
                    let may_go_on = (tied[0] >> place_bits) as u8 != 0;
                    if tied.len() > 1 && may_go_on {
                        unsorted.push(Run { places: start..start + tied.len(), shared: shared + stride });
                    }
                    start += tied.len();
                }
            }
            visit(&order[whole]);
        }
        order
    }

    /// Fills `order` with the indices, and returns runs of it that can be sorted apart. None is empty.
    fn deal(&self, bytes: &[u8], order: &mut [u32]) -> Vec<Run> {
        if self.len() < BUCKETS {
            order.iter_mut().zip(0..).for_each(|(place, index)| *place = index);
            return (self.len() > 0).then_some(Run { places: 0..self.len(), shared: 0 }).into_iter().collect();
        }
        let bucket = |span: Range<usize>| match bytes[span] {
            [] => 0,
            [first] => usize::from(first + 1) << 8,
            [first, second, ..] => usize::from(first + 1) << 8 | usize::from(second + 1),
        };
        let (mut next_free, mut runs, mut end) = (vec![0_u32; BUCKETS], Vec::new(), 0);
        self.iter().for_each(|span| next_free[bucket(span)] += 1);
        for place in &mut next_free {
            let start = end;
            end += std::mem::replace(place, start);
            runs.extend((end > start).then_some(Run { places: start as usize..end as usize, shared: 2 }));
        }
        for (span, index) in self.iter().zip(0..) {
            let place = &mut next_free[bucket(span)];
            order[*place as usize] = index;
            *place += 1;
        }
        runs
    }
}

/// A string's eight bytes after the first `skipped`. Each is raised by one, so that 0 can stand for those past its end.
#[inline]
fn head(bytes: &[u8], span: Range<usize>, skipped: usize) -> u64 {
    const ONE_IN_EACH_BYTE: u64 = u64::MAX / 0xff;
    let start = span.end.min(span.start + skipped);
    let past_end = u64::MAX.unbounded_shr(8 * (span.end - start).min(8) as u32);
    (u64::from_be_bytes(window(bytes, start)) + ONE_IN_EACH_BYTE) & !past_end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// The sizes need one, two and three bytes for a place, with and without dealing.
    #[test]
    fn agrees_with_a_stable_sort() {
        let mut random = Random::new(1);
        for count in [0, 1, 2, 255, 256, 257, BUCKETS - 1, 3 * BUCKETS] {
            for (alphabet, prefix) in [(&[0, 1, 0xfe][..], 0), (&[0][..], 0), (b"ab", 9)] {
                let (mut bytes, mut spans) = (Vec::new(), Spans::default());
                for _ in 0..count {
                    bytes.extend(std::iter::repeat_n(b'p', prefix));
                    bytes.extend((0..random.index(20)).map(|_| alphabet[random.index(alphabet.len())]));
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
