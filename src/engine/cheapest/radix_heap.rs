//! **A radix heap**: a priority queue for costs that never fall below the last one taken out.
//!
//! Costs are read as numbers in base 64. A candidate goes in the bucket for the highest digit in which its cost differs from the
//! last one taken out. In base 10, after taking out 347:
//!
//! ```text
//! cost      349        352, 358     910
//! bucket    units 9    tens 5       hundreds 9
//! ```
//!
//! A bucket of units holds one cost. When those are all empty, the lowest other bucket is spread over the digits below it. So with
//! small steps a candidate is seldom moved at all, and with huge ones at most ten times.

use super::visited::Visit;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// An emptied bucket with room for more than this is freed, or every bucket in turn would grow to the largest size.
const LARGEST_BUCKET_KEPT: usize = 1 << 10;
const CANDIDATES_PER_POLL: usize = 1 << 14;

/// A path that waits its turn. It becomes a visit, unless a cheaper path reaches its node first.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub(super) cost: u64,
    pub(super) visit: Visit,
}

/// Candidates of equal cost come out in the order in which they went in.
#[derive(Default)]
pub(super) struct RadixHeap {
    /// 64 for each digit, from the lowest.
    buckets: Vec<Vec<Candidate>>,
    /// By digit, a bit for each of its buckets that is not empty.
    occupied: [u64; DIGITS],
    last_cost: u64,
    len: usize,
}

impl RadixHeap {
    pub(super) fn begin(&mut self) {
        self.buckets.resize_with(64 * DIGITS, Vec::new);
        while let Some(index) = self.take_lowest_index() {
            empty(&mut self.buckets[index]);
        }
        self.last_cost = 0;
        self.len = 0;
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn push_all(&mut self, candidates: &[Candidate]) {
        let last_cost = self.last_cost;
        let buckets = &mut self.buckets[..64 * DIGITS];
        // Most go in the lowest digit, so its bits are gathered in a register.
        let mut occupied_units = self.occupied[0];
        for &candidate in candidates {
            debug_assert!(candidate.cost >= last_cost);
            let differences = candidate.cost ^ last_cost;
            if differences < 64 {
                occupied_units |= 1 << (candidate.cost % 64);
                buckets[candidate.cost as usize % 64].push(candidate);
            } else {
                let digit = differences.ilog2() / DIGIT_BITS;
                let value = (candidate.cost >> (digit * DIGIT_BITS)) as usize % 64;
                self.occupied[digit as usize] |= 1 << value;
                buckets[64 * digit as usize + value].push(candidate);
            }
        }
        self.occupied[0] = occupied_units;
        self.len += candidates.len();
    }

    /// The index of the lowest bucket that is not empty, which is then marked as empty.
    #[inline]
    fn take_lowest_index(&mut self) -> Option<usize> {
        let digit = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let value = self.occupied[digit].trailing_zeros() as usize;
        self.occupied[digit] ^= 1 << value;
        Some(64 * digit + value)
    }

    /// Replaces `cheapest` with all the candidates of the least cost, and returns that cost.
    #[inline]
    pub(super) fn pop_cheapest(
        &mut self,
        cheapest: &mut Vec<Candidate>,
        meter: &mut Meter,
    ) -> Result<Option<u64>, Stop> {
        while let Some(index) = self.take_lowest_index() {
            empty(cheapest);
            std::mem::swap(cheapest, &mut self.buckets[index]);
            self.len -= cheapest.len();
            if index < 64 || cheapest.len() == 1 {
                self.last_cost = cheapest[0].cost;
                return Ok(Some(self.last_cost));
            }
            self.last_cost = cheapest.iter().fold(u64::MAX, |least, candidate| least.min(candidate.cost));
            for (turn, candidates) in cheapest.chunks(CANDIDATES_PER_POLL).enumerate() {
                if turn > 0 {
                    meter.poll()?;
                }
                self.push_all(candidates);
            }
        }
        Ok(None)
    }
}

#[inline]
fn empty(bucket: &mut Vec<Candidate>) {
    if bucket.capacity() > LARGEST_BUCKET_KEPT {
        *bucket = Vec::new();
    }
    bucket.clear();
}
