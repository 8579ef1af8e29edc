//! The memory of the [worklist kernel](super), as a struct of arrays, so that one vector load reads one field of several
//! items.
//!
//! Each column is an array of `u32`. A 64-bit mask takes two: `FREE + 0` is its low half, and `FREE + 1` its high half. The
//! columns have fixed sizes and lie side by side, so one pointer reaches them all and bounds checks can be dropped.

use fearless_simd::prelude::*;

/// The most items on the stack: a batch for each of 24 symbols, which only a board of few letters reaches. With more, the
/// stack would not stay in the second-level cache.
pub(super) const MAX_STACK_LEN: usize = 6144;

/// The most children that one round makes.
pub(super) const BATCH_SIZE: usize = 256;
/// The `u32` lanes of the widest vector.
pub(super) const MAX_LANES: usize = 16;

/// Room past the end of a column, which is read and written up to four vectors at a time. An odd number of cache lines
/// also keeps the same index of different columns from competing for one cache set.
const PADDING: usize = 5 * MAX_LANES;

type LongColumn = [u32; MAX_STACK_LEN + BATCH_SIZE + PADDING];

/// The items that are waiting.
pub(super) type Stack = [LongColumn; stack::COLUMNS];

/// The columns of a [`Stack`].
pub(super) mod stack {
    /// The set of codes for which the trie node has a child.
    pub(in super::super) const CODES: usize = 0;
    /// The bits of the node's [`Link`](crate::trie::Link).
    pub(in super::super) const LINK: usize = 1;
    /// The bits that the path has not used. Two columns.
    pub(in super::super) const FREE: usize = 2;
    /// The bits that it has still to try as its next step. Two columns.
    pub(in super::super) const TO_TRY: usize = 4;
    pub(in super::super) const COLUMNS: usize = 6;
}

/// Packed hits, with repeats, that are waiting to be added to the result.
pub(super) type HitBuffer = [LongColumn; 1];

/// The children made in this round.
pub(super) type Children = [[u32; BATCH_SIZE + PADDING]; 8];

/// The columns of [`Children`].
pub(super) mod children {
    /// The id of the trie node.
    pub(in super::super) const NODE: usize = 0;
    /// The index of the bit stepped on to.
    pub(in super::super) const BIT: usize = 1;
    /// The bits that the path has not used. Two columns.
    pub(in super::super) const FREE: usize = 2;
    /// The bits next to that one that hold one of the node's codes, free or not. Two columns.
    pub(in super::super) const MATCHING: usize = 4;
    /// The two halves of the trie node, once it has been read.
    pub(in super::super) const CODES: usize = 6;
    pub(in super::super) const LINK: usize = 7;
}

pub(super) struct Columns<'a> {
    pub(super) stack: &'a mut Stack,
    pub(super) hits: &'a mut HitBuffer,
    pub(super) children: &'a mut Children,
}

impl<'a> Columns<'a> {
    /// Lays the columns out in `memory`, from the start of a cache line. A boxed array would be built on the
    /// thread's stack first, which may be too small for it.
    #[inline]
    pub(super) fn within(memory: &'a mut Vec<u32>) -> Self {
        const CACHE_LINE: usize = 64;
        const WORD: usize = size_of::<u32>();
        if memory.is_empty() {
            *memory =
                vec![0; (size_of::<Stack>() + size_of::<HitBuffer>() + size_of::<Children>() + CACHE_LINE) / WORD];
        }
        // The words from the start of the allocation to the next cache line.
        let skipped = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE / WORD;
        let (stack, rest) = memory[skipped..].split_at_mut(size_of::<Stack>() / WORD);
        let (hits, children) = rest.split_at_mut(size_of::<HitBuffer>() / WORD);
        Self { stack: as_columns(stack), hits: as_columns(hits), children: as_columns(children) }
    }
}

#[inline]
fn as_columns<const HEIGHT: usize, const COLUMNS: usize>(memory: &mut [u32]) -> &mut [[u32; HEIGHT]; COLUMNS] {
    memory.as_chunks_mut().0.first_chunk_mut().expect("the memory was sized for the columns")
}

/// Reads a vector from index `at` of a column. The `min` never changes the index, but lets the compiler drop the bounds
/// check.
#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(simd: S, column: &[u32; N], at: usize) -> S::u32s {
    debug_assert!(at <= N - MAX_LANES);
    S::u32s::from_slice(simd, &column[at.min(N - MAX_LANES)..][..S::u32s::LEN])
}

/// The reverse of [`load`].
#[inline(always)]
pub(super) fn store<S: Simd, const N: usize>(vector: S::u32s, column: &mut [u32; N], at: usize) {
    debug_assert!(at <= N - MAX_LANES);
    vector.store_slice(&mut column[at.min(N - MAX_LANES)..][..S::u32s::LEN]);
}

/// The part of a [`Stack`] or a [`HitBuffer`] that one stage works on: a batch from a given index, and the padding after it.
pub(super) struct Window<'a, const COLUMNS: usize> {
    columns: &'a mut [LongColumn; COLUMNS],
    first: usize,
}

impl<'a, const COLUMNS: usize> Window<'a, COLUMNS> {
    /// The `min` here and the `%` below never change an index, but let the compiler drop the bounds checks.
    #[inline(always)]
    pub(super) fn new(columns: &'a mut [LongColumn; COLUMNS], first: usize) -> Self {
        debug_assert!(first <= MAX_STACK_LEN);
        Self { columns, first: first.min(MAX_STACK_LEN) }
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, column: usize, at: usize) -> S::u32s {
        debug_assert!(at < BATCH_SIZE);
        S::u32s::from_slice(simd, &self.columns[column][self.first + at % BATCH_SIZE..][..S::u32s::LEN])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, vector: S::u32s, column: usize, at: usize) {
        debug_assert!(at < BATCH_SIZE);
        vector.store_slice(&mut self.columns[column][self.first + at % BATCH_SIZE..][..S::u32s::LEN]);
    }
}
