//! The worklist's rounds. The [module above](super) takes one item through them.
//!
//! A mask is split into `HALVES` parts of 32 bits, each in a vector of its own, so that a grid of up to 32 bits costs
//! half as much. Every helper is inlined, since only then is it compiled for the vector instructions that were chosen.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::columns::{BATCH, Columns, MAX_LANES, Stack, WORKLIST_ITEMS, brood, load, stack, store};
use super::masks::{Masks, WORD_CELLS};
use super::planes::Planes;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::query::{Outcome, STEPS_BEFORE_OVERRUN};
use crate::trie::{Link, Node};

pub(super) struct Kernel<'a, S: Simd, const HALVES: usize> {
    simd: S,
    masks: &'a Masks,
    planes: &'a Planes,
    columns: Columns<'a>,
    /// Items on the stack.
    len: usize,
    hit_count: usize,
    /// By half and by run of 16 bits, a table of 31 less each bit's code.
    code_lifts: [[S::u8s; 2]; HALVES],
}

/// One item in each lane.
#[derive(Clone, Copy)]
struct ItemVector<S: Simd, const HALVES: usize> {
    codes: S::u32s,
    link: S::u32s,
    free: [S::u32s; HALVES],
    to_try: [S::u32s; HALVES],
}

impl<'a, S: Simd, const HALVES: usize> Kernel<'a, S, HALVES> {
    #[inline(always)]
    pub(super) fn new(simd: S, masks: &'a Masks, planes: &'a mut Planes, columns: Columns<'a>) -> Self {
        debug_assert!(masks.bit_count <= 32 * HALVES);
        planes.load::<S, HALVES>(simd, masks);
        let mut code_lifts = [[S::u8s::splat(simd, 0); 2]; HALVES];
        for (lifts, codes) in code_lifts.as_flattened_mut().iter_mut().zip(masks.codes.as_chunks::<16>().0) {
            *lifts = S::u8s::block_splat(u8x16::simd_from(simd, *codes) ^ 31);
        }
        Self { simd, masks, planes, columns, len: 0, hit_count: 0, code_lifts }
    }

    #[inline(always)]
    pub(super) fn run(mut self, nodes: &[Node], hits: &mut Hits, meter: &mut Meter) -> Result<Outcome, Stop> {
        let overrun_at = meter.steps().saturating_add(STEPS_BEFORE_OVERRUN);
        let mut count = self.seed(nodes[0]);
        let outcome = loop {
            if let Err(stop) = meter.spend(count) {
                break Err(stop);
            }
            self.load_children(nodes, count);
            self.push_children(count);
            if self.hit_count > WORKLIST_ITEMS {
                hits.add_all(self.simd, &mut self.columns.stack[stack::HITS], std::mem::take(&mut self.hit_count));
            }
            if self.len == 0 {
                break Ok(Outcome::Finished);
            } else if self.len > WORKLIST_ITEMS || meter.steps() >= overrun_at {
                break Ok(Outcome::Overran);
            }
            count = self.len.min(BATCH);
            self.step(count, 0);
            // A small round is mostly latency, so what is left of it takes a second step.
            let more = self.len;
            if more > 0 && count + more <= BATCH {
                self.step(more, count);
                count += more;
            }
        };
        hits.add_all(self.simd, &mut self.columns.stack[stack::HITS], self.hit_count);
        outcome
    }

    /// Makes the first brood, a child of the root for each start, and returns its size.
    #[inline(always)]
    fn seed(&mut self, root: Node) -> usize {
        let (simd, masks, brood) = (self.simd, self.masks, &mut *self.columns.brood);
        let (zero, codes) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, root.codes()));
        let mut count = 0;
        for h in 0..HALVES {
            let (mut bit, mut first) = (S::u32s::from_fn(simd, |lane| lane as u32), 32 * h);
            while first < masks.bit_count.min(32 * h + 32) {
                let (own, lift) = (S::u32s::splat(simd, 1) << bit, look_up_32::<S>(self.code_lifts[h], bit));
                let is_start = !(own & half(masks.starts, h)).simd_eq(zero) & !((codes << lift) >> 31).simd_eq(zero);
                let child = rank::<S>(codes, lift) + root.link().node().0;
                store::<S, _>(child.compress(is_start), &mut brood[brood::NODE], count);
                store::<S, _>((bit + 32 * h as u32).compress(is_start), &mut brood[brood::BIT], count);
                store::<S, _>((own & half(masks.ends, h)).compress(is_start), &mut brood[brood::CAN_END], count);
                for other in 0..HALVES {
                    let used = if other == h { own & half(masks.used_once, 0) } else { zero };
                    let free = !used & half(masks.present, other);
                    store::<S, _>(free.compress(is_start), &mut brood[brood::FREE + other], count);
                }
                count += is_start.to_bitmask().count_ones() as usize;
                (bit, first) = (bit + S::u32s::LEN as u32, first + S::u32s::LEN);
            }
        }
        count
    }

    /// Tries the lowest bit of each of the top `count` items, and keeps those that have more. Their children go
    /// in the brood from `first_child` on.
    #[inline(always)]
    fn step(&mut self, count: usize, first_child: usize) {
        debug_assert!(count <= self.len && first_child + count <= BATCH);
        let (simd, Columns { stack, brood }) = (self.simd, &mut self.columns);
        let zero = S::u32s::splat(simd, 0);
        let (count, base) = (count.min(BATCH), self.len - count);
        let (ends, used_once) = (self.masks.ends, S::u32s::splat(simd, half(self.masks.used_once, 0)));
        // The last vector reads past the top, and those lanes must have nothing to try.
        for h in 0..HALVES {
            store::<S, _>(zero, &mut stack[stack::TO_TRY + h], self.len);
        }
        let (mut top, mut at) = (base, 0);
        while at < count {
            let (codes, link) =
                (load(simd, &stack[stack::CODES], base + at), load(simd, &stack[stack::LINK], base + at));
            let mut items = ItemVector::<S, HALVES> { codes, link, free: [zero; HALVES], to_try: [zero; HALVES] };
            let (mut tried, mut can_end, mut in_low_half) = (zero, zero, zero.simd_eq(zero));
            for h in 0..HALVES {
                items.free[h] = load(simd, &stack[stack::FREE + h], base + at);
                let to_try = load(simd, &stack[stack::TO_TRY + h], base + at);
                let mut lowest = to_try & (zero - to_try);
                if h > 0 {
                    in_low_half = !tried.simd_eq(zero);
                    lowest = in_low_half.select(zero, lowest);
                }
                items.to_try[h] = to_try ^ lowest;
                tried |= lowest;
                can_end |= lowest & half(ends, h);
                store::<S, _>(items.free[h] & !(lowest & used_once), &mut brood[brood::FREE + h], first_child + at);
            }

            let mut bit = bit_number::<S>(tried);
            let mut lift = look_up_32::<S>(self.code_lifts[0], bit);
            if HALVES > 1 {
                lift = in_low_half.select(lift, look_up_32::<S>(self.code_lifts[HALVES - 1], bit));
                bit = in_low_half.select(bit, bit | 32);
            }
            let child = (link >> Link::CLASS_BITS) + rank::<S>(codes, lift);
            store::<S, _>(child, &mut brood[brood::NODE], first_child + at);
            store::<S, _>(bit, &mut brood[brood::BIT], first_child + at);
            store::<S, _>(can_end, &mut brood[brood::CAN_END], first_child + at);

            top += items.push_unfinished(simd, stack, top);
            at += S::u32s::LEN;
        }
        self.len = top;
    }

    /// Reads the nodes of the first `count` children, and looks up their reach.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "counted loops unroll, which keeps the arrays in registers")]
    fn load_children(&mut self, nodes: &[Node], count: usize) {
        let count = count.min(BATCH);
        let (simd, lanes, brood) = (self.simd, S::u32s::LEN, &mut *self.columns.brood);
        let zero = S::u32s::splat(simd, 0);
        // Whole vectors are loaded, so the lanes past `count` must be some node too.
        store::<S, _>(zero, &mut brood[brood::NODE], count);
        let mut at = 0;
        while at < count {
            let (first, second) = brood[brood::NODE][at..at + lanes].split_at(lanes / 2);
            let (codes, link) = gather(simd, nodes, first).deinterleave(gather(simd, nodes, second));
            store::<S, _>(codes, &mut brood[brood::CODES], at);
            store::<S, _>(link, &mut brood[brood::LINK], at);
            at += lanes;
        }
        // The tables answer for four vectors at a time.
        let mut first = 0;
        while first < count {
            let (mut codes, mut bits) = ([zero; 4], [zero; 4]);
            for vector in 0..4 {
                codes[vector] = load(simd, &brood[brood::CODES], first + vector * lanes);
                bits[vector] = load(simd, &brood[brood::BIT], first + vector * lanes);
            }
            let reach = self.planes.reach::<S, HALVES>(simd, codes, bits);
            for h in 0..HALVES {
                for vector in 0..4 {
                    store::<S, _>(reach[h][vector], &mut brood[brood::REACH + h], first + vector * lanes);
                }
            }
            first += 4 * lanes;
        }
        // The lanes past `count` hold the root, which is no hit. With no reach, they are not pushed either.
        for h in 0..HALVES {
            store::<S, _>(zero, &mut brood[brood::REACH + h], count);
        }
        if self.masks.contested != 0 {
            for at in 0..count {
                let bit = brood[brood::BIT][at] as usize % WORD_CELLS;
                let rivals = if self.masks.contested >> bit & 1 == 0 { 0 } else { self.masks.rivals[bit] };
                (0..HALVES).for_each(|h| brood[brood::FREE + h][at] &= !half(rivals, h));
            }
        }
    }

    /// Notes the hits among the first `count` children, and pushes those that can go on.
    #[inline(always)]
    fn push_children(&mut self, count: usize) {
        let (simd, Columns { stack, brood }) = (self.simd, &mut self.columns);
        let zero = S::u32s::splat(simd, 0);
        let (mut top, mut hit_count, mut at) = (self.len, self.hit_count, 0);
        while at < count.min(BATCH) {
            let (codes, link) = (load(simd, &brood[brood::CODES], at), load(simd, &brood[brood::LINK], at));
            let mut items = ItemVector::<S, HALVES> { codes, link, free: [zero; HALVES], to_try: [zero; HALVES] };
            for h in 0..HALVES {
                items.free[h] = load(simd, &brood[brood::FREE + h], at);
                items.to_try[h] = load(simd, &brood[brood::REACH + h], at) & items.free[h];
            }
            top += items.push_unfinished(simd, stack, top);

            let class = link & Link::LONG_CLASS;
            // The lesser of two numbers is 0 if either is.
            let is_hit = !class.min(load(simd, &brood[brood::CAN_END], at)).simd_eq(zero);
            let hit = load(simd, &brood[brood::NODE], at) << Link::CLASS_BITS | class;
            store::<S, _>(hit.compress(is_hit), &mut stack[stack::HITS], hit_count);
            hit_count += is_hit.to_bitmask().count_ones() as usize;
            at += S::u32s::LEN;
        }
        (self.len, self.hit_count) = (top, hit_count);
    }
}

impl<S: Simd, const HALVES: usize> ItemVector<S, HALVES> {
    /// Writes the items that have a bit to try to the stack at `top`, and returns how many they are.
    #[inline(always)]
    fn push_unfinished(mut self, simd: S, stack: &mut Stack, top: usize) -> usize {
        let kept = !(self.to_try[0] | self.to_try[HALVES - 1]).simd_eq(S::u32s::splat(simd, 0));
        // All are compressed before any is stored, so that they share one look-up of the shuffle.
        (self.codes, self.link) = (self.codes.compress(kept), self.link.compress(kept));
        for h in 0..HALVES {
            (self.free[h], self.to_try[h]) = (self.free[h].compress(kept), self.to_try[h].compress(kept));
        }
        store::<S, _>(self.codes, &mut stack[stack::CODES], top);
        store::<S, _>(self.link, &mut stack[stack::LINK], top);
        for h in 0..HALVES {
            store::<S, _>(self.free[h], &mut stack[stack::FREE + h], top);
            store::<S, _>(self.to_try[h], &mut stack[stack::TO_TRY + h], top);
        }
        kept.to_bitmask().count_ones() as usize
    }
}

#[inline(always)]
fn half(mask: u64, half: usize) -> u32 {
    (mask >> (32 * half)) as u32
}

/// The number of the one bit that is set in each lane.
#[inline(always)]
fn bit_number<S: Simd>(bit: S::u32s) -> S::u32s {
    // As a float, 2^n has 127 + n in its exponent, and 127 is one short of a multiple of 32.
    let float: S::u32s = bit.bitcast::<S::i32s>().to_float::<S::f32s>().bitcast();
    ((float >> 23) + 1) & 31
}

/// In each lane, entry `place` of a table of 32 numbers below 32, which is given as two runs of 16.
#[inline(always)]
fn look_up_32<S: Simd>(runs: [S::u8s; 2], place: S::u32s) -> S::u32s {
    let (in_run, is_in_first) = ((place & 15).to_bytes(), (place & 16).simd_eq(0));
    let first: S::u32s = runs[0].swizzle_dyn_within_blocks(in_run).bitcast();
    let second: S::u32s = runs[1].swizzle_dyn_within_blocks(in_run).bitcast();
    is_in_first.select(first, second) & 31
}

/// How many of `codes` are below a code that is among them. Shifting by `lift` brings that code to the top bit.
#[inline(always)]
fn rank<S: Simd>(codes: S::u32s, lift: S::u32s) -> S::u32s {
    (codes << lift).count_ones() - 1
}

/// The codes and the link of each of half a vector of nodes, in turn.
#[inline(always)]
fn gather<S: Simd>(simd: S, nodes: &[Node], ids: &[u32]) -> S::u32s {
    let mut pairs = [0; MAX_LANES / 2];
    for (pair, &id) in pairs.iter_mut().zip(ids) {
        *pair = nodes[id as usize].bits();
    }
    S::u64s::from_slice(simd, &pairs[..S::u64s::LEN]).bitcast()
}
