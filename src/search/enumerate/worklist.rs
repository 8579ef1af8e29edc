//! The vector kernel: enumeration on a small grid with no recursion and no branch on the data.
//!
//! An item is a trie node, the bits still free, and the bits still to try from it. A round takes a
//! batch of items off a stack and makes three passes over it: step each to one child, load the
//! children so that their cache misses overlap, and push the children that can go on. The passes
//! keep the items' order, so the steps taken do not depend on the vector width.
//!
//! Masks are held as `HALVES` words of 32 bits. Every helper is inlined, to keep the target features.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::hits::Hits;
use super::masks::Masks;
use super::planes::Planes;
use crate::search::Stop;
use crate::search::bits::ones;
use crate::search::meter::Meter;
use crate::trie::{CLASS_BITS, LONG_CLASS, Node};

const BATCH: usize = 256;
const MAX_LANES: usize = 16;
/// Items that the stack may hold. It grows by at most a batch for each symbol of a path.
const CAPACITY: usize = 6144;

/// With room for a whole vector past the end. The sizes also keep columns off each other's cache sets.
const TALL: usize = CAPACITY + BATCH + 5 * MAX_LANES;
const SHORT: usize = BATCH + 5 * MAX_LANES;

// Columns of the stack.
const MASK: usize = 0;
const LINK: usize = 1;
const FREE: usize = 2;
const TO_TRY: usize = 4;
/// Not part of the stack: hits, with repeats, waiting to be added.
const HITS: usize = 6;

// Columns of a batch, which also has `FREE`.
const CHILD: usize = 0;
const BIT: usize = 1;
const REACH: usize = 4;
/// Not 0 where the bit may end a path.
const ACCEPTS: usize = 6;
const CHILD_MASK: usize = 7;
const CHILD_LINK: usize = 8;

struct Columns<'a> {
    stack: &'a mut [[u32; TALL]; 7],
    batch: &'a mut [[u32; SHORT]; 9],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Finished,
    /// The stack filled, or the steps passed their cap.
    Overran,
}

#[derive(Debug, Default)]
pub(super) struct Worklist {
    pub(super) masks: Masks,
    planes: Planes,
    memory: Vec<u32>,
}

impl Worklist {
    /// Searches the loaded masks until the meter has counted `overrun_at` steps.
    pub(super) fn run(
        &mut self,
        level: Level,
        nodes: &[Node],
        hits: &mut Hits,
        overrun_at: u64,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        const ALIGNMENT: usize = 64;
        if self.memory.is_empty() {
            self.memory = vec![0; 7 * TALL + 9 * SHORT + ALIGNMENT / 4];
        }
        let padding = self.memory.as_ptr().addr().wrapping_neg() % ALIGNMENT / 4;
        let (stack, batch) = self.memory[padding..].split_at_mut(7 * TALL);
        let columns = Columns { stack: table(stack), batch: table(batch) };
        let (masks, planes) = (&self.masks, &mut self.planes);
        if masks.bit_count <= 32 {
            dispatch!(level, simd => Kernel::<_, 1>::new(simd, masks, planes, columns).run(nodes, hits, overrun_at, meter))
        } else {
            dispatch!(level, simd => Kernel::<_, 2>::new(simd, masks, planes, columns).run(nodes, hits, overrun_at, meter))
        }
    }
}

#[inline]
fn table<const INNER: usize, const OUTER: usize>(memory: &mut [u32]) -> &mut [[u32; INNER]; OUTER] {
    memory.as_chunks_mut().0.first_chunk_mut().expect("the memory was sized for the columns")
}

struct Kernel<'a, S: Simd, const HALVES: usize> {
    simd: S,
    masks: &'a Masks,
    columns: Columns<'a>,
    len: usize,
    hit_count: usize,
    planes: &'a Planes,
    /// For each run of 16 bits, the shift that brings a code to the top of a mask.
    shifts: [[S::u8s; 2]; HALVES],
}

#[inline(always)]
fn half(mask: u64, half: usize) -> u32 {
    (mask >> (32 * half)) as u32
}

/// The `min` changes no index. It lets the compiler drop the bounds check.
#[inline(always)]
fn load<S: Simd, const N: usize>(simd: S, column: &[u32; N], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &column[at.min(N - MAX_LANES)..][..S::u32s::LEN])
}

#[inline(always)]
fn store<S: Simd, const N: usize>(vector: S::u32s, column: &mut [u32; N], at: usize) {
    vector.store_slice(&mut column[at.min(N - MAX_LANES)..][..S::u32s::LEN]);
}

/// The mask and link of each of half a vector of nodes, in turn.
#[inline(always)]
fn gather<S: Simd>(simd: S, nodes: &[Node], indices: &[u32]) -> S::u32s {
    let mut pairs = [0; MAX_LANES / 2];
    for (pair, &index) in pairs.iter_mut().zip(indices) {
        let [mask, link] = nodes[index as usize].map(u32::to_ne_bytes);
        *pair = u64::from_ne_bytes([mask[0], mask[1], mask[2], mask[3], link[0], link[1], link[2], link[3]]);
    }
    S::u64s::from_slice(simd, &pairs[..S::u64s::LEN]).bitcast()
}

impl<'a, S: Simd, const HALVES: usize> Kernel<'a, S, HALVES> {
    #[inline(always)]
    fn new(simd: S, masks: &'a Masks, planes: &'a mut Planes, columns: Columns<'a>) -> Self {
        planes.load::<S, HALVES>(simd, masks);
        let mut shifts = [[S::u8s::splat(simd, 0); 2]; HALVES];
        for (shifts, codes) in shifts.as_flattened_mut().iter_mut().zip(masks.codes.as_chunks::<16>().0) {
            *shifts = S::u8s::block_splat(u8x16::simd_from(simd, *codes) ^ 31);
        }
        Self { simd, masks, columns, len: 0, hit_count: 0, planes, shifts }
    }

    #[inline(always)]
    fn run(mut self, nodes: &[Node], hits: &mut Hits, overrun_at: u64, meter: &mut Meter) -> Result<Verdict, Stop> {
        self.seed(nodes[0]);
        let verdict = loop {
            if self.len == 0 {
                break Ok(Verdict::Finished);
            } else if self.len > CAPACITY || meter.steps() >= overrun_at {
                break Ok(Verdict::Overran);
            }
            let mut count = self.len.min(BATCH);
            self.step(count, 0);
            // A small round is mostly latency, so what is left of it takes a second step.
            let more = self.len;
            if more > 0 && count + more <= BATCH {
                self.step(more, count);
                count += more;
            }
            if let Err(stop) = meter.spend(count) {
                break Err(stop);
            }
            self.load_children(nodes, count);
            self.push_children(count);
            if self.hit_count > CAPACITY {
                hits.add_all(self.simd, &mut self.columns.stack[HITS], std::mem::take(&mut self.hit_count));
            }
        };
        hits.add_all(self.simd, &mut self.columns.stack[HITS], self.hit_count);
        verdict
    }

    /// An item for each start, since one item for all would take a round for each.
    #[inline(always)]
    fn seed(&mut self, [mask, link]: Node) {
        let stack = &mut *self.columns.stack;
        for bit in ones(0, self.masks.starts) {
            let at = self.len % 64;
            (stack[MASK][at], stack[LINK][at]) = (mask, link);
            for h in 0..HALVES {
                (stack[FREE + h][at], stack[TO_TRY + h][at]) = (half(self.masks.present, h), half(1 << bit, h));
            }
            self.len += (mask >> (self.masks.codes[bit as usize % 64] % 32) & 1) as usize;
        }
    }

    /// Tries the lowest bit of each of the top `count` items, and keeps those that have more. Their
    /// children go in the batch from `first` on.
    #[inline(always)]
    fn step(&mut self, count: usize, first: usize) {
        let (simd, Columns { stack, batch, .. }) = (self.simd, &mut self.columns);
        let zero = S::u32s::splat(simd, 0);
        let (count, base) = (count.min(BATCH), self.len - count);
        let (accepts, uses_up) =
            (self.masks.accepts, S::u32s::splat(simd, u32::from(self.masks.forbids_reuse).wrapping_neg()));
        for h in 0..HALVES {
            store::<S, _>(zero, &mut stack[TO_TRY + h], self.len);
        }
        let (mut top, mut at) = (base, 0);
        while at < count {
            let (mask, link) = (load(simd, &stack[MASK], base + at), load(simd, &stack[LINK], base + at));
            let (mut free, mut rest) = ([zero; HALVES], [zero; HALVES]);
            let (mut lowest, mut any_rest, mut accepted) = (zero, zero, zero);
            let mut in_low_half = zero.simd_eq(zero);
            for h in 0..HALVES {
                free[h] = load(simd, &stack[FREE + h], base + at);
                let to_try = load(simd, &stack[TO_TRY + h], base + at);
                let mut bit = to_try & (zero - to_try);
                if h > 0 {
                    in_low_half = !lowest.simd_eq(zero);
                    bit = in_low_half.select(zero, bit);
                }
                rest[h] = to_try ^ bit;
                lowest |= bit;
                any_rest |= rest[h];
                accepted |= bit & half(accepts, h);
                store::<S, _>(free[h] & !(bit & uses_up), &mut batch[FREE + h], first + at);
            }

            // A power of two, as a float, has its bit number in the exponent.
            let exponent: S::u32s = lowest.bitcast::<S::i32s>().to_float::<S::f32s>().bitcast();
            let mut number = ((exponent >> 23) + 1) & 31;
            let (place, in_first_run) = ((number & 15).to_bytes(), (number & 16).simd_eq(zero));
            let mut shift = zero;
            for h in 0..HALVES {
                let first: S::u32s = self.shifts[h][0].swizzle_dyn_within_blocks(place).bitcast();
                let second: S::u32s = self.shifts[h][1].swizzle_dyn_within_blocks(place).bitcast();
                let of_half = in_first_run.select(first, second);
                shift = if h == 0 { of_half } else { in_low_half.select(shift, of_half) };
            }
            if HALVES > 1 {
                number = in_low_half.select(number, number | 32);
            }
            let child = (link >> CLASS_BITS) + (mask << (shift & 31)).count_ones() - 1;
            store::<S, _>(child, &mut batch[CHILD], first + at);
            store::<S, _>(number, &mut batch[BIT], first + at);
            store::<S, _>(accepted, &mut batch[ACCEPTS], first + at);

            top += push::<S, HALVES>(stack, top, !any_rest.simd_eq(zero), [mask, link], free, rest);
            at += S::u32s::LEN;
        }
        self.len = top;
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "counted loops unroll, which keeps the arrays in registers")]
    fn load_children(&mut self, nodes: &[Node], count: usize) {
        let count = count.min(BATCH);
        let (simd, lanes, Columns { batch, .. }) = (self.simd, S::u32s::LEN, &mut self.columns);
        // Whole vectors are loaded, so the lanes past `count` must be some node too.
        store::<S, _>(S::u32s::splat(simd, 0), &mut batch[CHILD], count);
        let mut at = 0;
        while at < count {
            let (first, second) = batch[CHILD][at..at + lanes].split_at(lanes / 2);
            let (mask, link) = gather(simd, nodes, first).deinterleave(gather(simd, nodes, second));
            store::<S, _>(mask, &mut batch[CHILD_MASK], at);
            store::<S, _>(link, &mut batch[CHILD_LINK], at);
            at += lanes;
        }
        let mut first = 0;
        while first < count {
            let (mut masks, mut bits) = ([S::u32s::splat(simd, 0); 4], [S::u32s::splat(simd, 0); 4]);
            for vector in 0..4 {
                masks[vector] = load(simd, &batch[CHILD_MASK], first + vector * lanes);
                bits[vector] = load(simd, &batch[BIT], first + vector * lanes);
            }
            let reach = self.planes.reach::<S, HALVES>(simd, masks, bits);
            for h in 0..HALVES {
                for vector in 0..4 {
                    store::<S, _>(reach[h][vector], &mut batch[REACH + h], first + vector * lanes);
                }
            }
            first += 4 * lanes;
        }
        for h in 0..HALVES {
            store::<S, _>(S::u32s::splat(self.simd, 0), &mut batch[REACH + h], count);
        }
        for at in 0..if self.masks.contested == 0 { 0 } else { count } {
            let bit = batch[BIT][at] as usize % 64;
            let rivals = if self.masks.contested >> bit & 1 == 0 { 0 } else { self.masks.rivals[bit] };
            (0..HALVES).for_each(|h| batch[FREE + h][at] &= !half(rivals, h));
        }
    }

    #[inline(always)]
    fn push_children(&mut self, count: usize) {
        let (simd, Columns { stack, batch }) = (self.simd, &mut self.columns);
        let (zero, lanes) = (S::u32s::splat(simd, 0), S::u32s::LEN);
        let (mut top, mut hit_count, mut at) = (self.len, self.hit_count, 0);
        while at < count.min(BATCH) {
            let (mask, link) = (load(simd, &batch[CHILD_MASK], at), load(simd, &batch[CHILD_LINK], at));
            let (mut free, mut to_try, mut any_to_try) = ([zero; HALVES], [zero; HALVES], zero);
            for h in 0..HALVES {
                free[h] = load(simd, &batch[FREE + h], at);
                to_try[h] = load(simd, &batch[REACH + h], at) & free[h];
                any_to_try |= to_try[h];
            }
            top += push::<S, HALVES>(stack, top, !any_to_try.simd_eq(zero), [mask, link], free, to_try);

            let class = link & LONG_CLASS;
            let is_hit = !class.min(load(simd, &batch[ACCEPTS], at)).simd_eq(zero);
            let hit = load(simd, &batch[CHILD], at) << CLASS_BITS | class;
            store::<S, _>(hit.compress(is_hit), &mut stack[HITS], hit_count);
            hit_count += is_hit.to_bitmask().count_ones() as usize;
            at += lanes;
        }
        (self.len, self.hit_count) = (top, hit_count);
    }
}

/// Writes the `kept` lanes to the stack at `top`, and returns how many they are.
#[inline(always)]
fn push<S: Simd, const HALVES: usize>(
    stack: &mut [[u32; TALL]; 7],
    top: usize,
    kept: S::mask32s,
    [mask, link]: [S::u32s; 2],
    mut free: [S::u32s; HALVES],
    mut to_try: [S::u32s; HALVES],
) -> usize {
    // All are packed before any is stored, so that they share one look-up of the shuffle.
    let (mask, link) = (mask.compress(kept), link.compress(kept));
    for h in 0..HALVES {
        (free[h], to_try[h]) = (free[h].compress(kept), to_try[h].compress(kept));
    }
    store::<S, _>(mask, &mut stack[MASK], top);
    store::<S, _>(link, &mut stack[LINK], top);
    for h in 0..HALVES {
        store::<S, _>(free[h], &mut stack[FREE + h], top);
        store::<S, _>(to_try[h], &mut stack[TO_TRY + h], top);
    }
    kept.to_bitmask().count_ones() as usize
}
