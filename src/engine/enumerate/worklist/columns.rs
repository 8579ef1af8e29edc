//! The worklist's memory. Each field of an item has a column of its own, so that a vector loads that field of
//! several items. A 64-bit mask takes two columns: `FREE + 0` is its low half, and `FREE + 1` its high half.

use fearless_simd::prelude::*;

/// The most items on the stack: a batch for each of 24 symbols, which only a board of few letters reaches. With more, the stack
/// would not stay in the second-level cache.
pub(super) const WORKLIST_ITEMS: usize = 6144;

/// Items in a round.
pub(super) const BATCH: usize = 256;
/// In the widest vector.
pub(super) const MAX_LANES: usize = 16;

/// Room for whole vectors past the end. The odd size also keeps the columns off each other's cache sets.
const SLACK: usize = 5 * MAX_LANES;

/// The items that are waiting.
pub(super) type Stack = [[u32; WORKLIST_ITEMS + BATCH + SLACK]; 7];

pub(super) mod stack {
    pub(in super::super) const CODES: usize = 0;
    pub(in super::super) const LINK: usize = 1;
    pub(in super::super) const FREE: usize = 2;
    pub(in super::super) const TO_TRY: usize = 4;
    /// No part of the items: hits, with repeats, that are waiting to be added.
    pub(in super::super) const HITS: usize = 6;
}

/// The children made in this round.
pub(super) type Brood = [[u32; BATCH + SLACK]; 9];

pub(super) mod brood {
    pub(in super::super) const NODE: usize = 0;
    /// The number of the bit stepped on to.
    pub(in super::super) const BIT: usize = 1;
    pub(in super::super) const FREE: usize = 2;
    /// The bits next to that one that hold one of the node's codes, free or not.
    pub(in super::super) const REACH: usize = 4;
    /// Not 0 if a path may end on that bit.
    pub(in super::super) const CAN_END: usize = 6;
    pub(in super::super) const CODES: usize = 7;
    pub(in super::super) const LINK: usize = 8;
}

pub(super) struct Columns<'a> {
    pub(super) stack: &'a mut Stack,
    pub(super) brood: &'a mut Brood,
}

impl<'a> Columns<'a> {
    /// Lays the columns out in `memory`, from the start of a cache line. A boxed array would be built on the
    /// thread's stack first, which may be too small for it.
    #[inline]
    pub(super) fn within(memory: &'a mut Vec<u32>) -> Self {
        const CACHE_LINE: usize = 64;
        const WORD: usize = size_of::<u32>();
        if memory.is_empty() {
            *memory = vec![0; (size_of::<Stack>() + size_of::<Brood>() + CACHE_LINE) / WORD];
        }
        let padding = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE / WORD;
        let (stack, brood) = memory[padding..].split_at_mut(size_of::<Stack>() / WORD);
        Self { stack: table(stack), brood: table(brood) }
    }
}

#[inline]
fn table<const HEIGHT: usize, const COLUMNS: usize>(memory: &mut [u32]) -> &mut [[u32; HEIGHT]; COLUMNS] {
    memory.as_chunks_mut().0.first_chunk_mut().expect("the memory was sized for the columns")
}

/// The `min` changes no index. It lets the compiler drop the bounds check.
#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(simd: S, column: &[u32; N], at: usize) -> S::u32s {
    debug_assert!(at <= N - MAX_LANES);
    S::u32s::from_slice(simd, &column[at.min(N - MAX_LANES)..][..S::u32s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd, const N: usize>(vector: S::u32s, column: &mut [u32; N], at: usize) {
    debug_assert!(at <= N - MAX_LANES);
    vector.store_slice(&mut column[at.min(N - MAX_LANES)..][..S::u32s::LEN]);
}
