//! [`Shard`], one part of a proof.

use std::ops::Range;

/// One of several independent parts of a proof, for [`Prover::shard`](super::Prover::shard). The default is the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    /// Part number `part` of so many `parts`, counted from 1. `None` if there is no such part.
    pub fn new(part: u64, parts: u64) -> Option<Self> {
        (1..=parts).contains(&part).then_some(Self { part, parts })
    }

    /// How many classes the whole proof should have, so that every part and every thread has work. Every part must get the same number,
    /// whatever its machine.
    pub(super) fn classes_wanted(self, threads: usize) -> u64 {
        if self.parts == 1 { threads as u64 } else { self.parts.saturating_mul(2) }
    }

    /// Its share of `0..count`.
    pub(super) fn share_of(self, count: u64) -> Range<u64> {
        let end_of = |part: u64| (u128::from(count) * u128::from(part) / u128::from(self.parts)) as u64;
        end_of(self.part - 1)..end_of(self.part)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { part: 1, parts: 1 }
    }
}
