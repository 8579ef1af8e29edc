//! The rounds of the worklist kernel. The [module above](super) defines the terms, and takes one item through a round.
//!
//! A mask is split into `HALVES` parts of 32 bits, each in a vector of its own, so that a grid of up to 32 bits costs
//! half as much. Every helper is inlined, since only then is it compiled for the vector instructions that were chosen.
//!
//! To keep some lanes of a vector, the code *compresses* them to its front, stores the whole vector, and advances by the
//! number kept. The next store overwrites the rest.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::bit_grid::{BitGrid, MAX_BITS};
use super::columns::{BATCH_SIZE, Columns, MAX_LANES, MAX_STACK_LEN, Window, children, load, stack, store};
use super::step_tables::StepTables;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::query::{Outcome, STEPS_BEFORE_OVERRUN};
use crate::trie::{Link, Node};

pub(super) struct Kernel<'a, S: Simd, const HALVES: usize> {
    simd: S,
    grid: &'a BitGrid,
    tables: &'a StepTables,
    columns: Columns<'a>,
    stack_len: usize,
    /// The hits that are waiting in their buffer.
    hit_count: usize,
    /// For each bit of the grid, `31 - code`: the left shift that brings its code to the top of a node's set of codes.
    /// Each half of the grid has two byte-shuffle tables, of 16 entries each.
    shift_tables: [[S::u8s; 2]; HALVES],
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
    pub(super) fn new(simd: S, grid: &'a BitGrid, tables: &'a mut StepTables, columns: Columns<'a>) -> Self {
        debug_assert!(grid.bit_count <= 32 * HALVES);
        tables.load::<S, HALVES>(simd, grid);
        let mut shift_tables = [[S::u8s::splat(simd, 0); 2]; HALVES];
        for (table, codes) in shift_tables.as_flattened_mut().iter_mut().zip(grid.codes.as_chunks::<16>().0) {
            // For a code, which is below 32, `code ^ 31` is `31 - code`.
            *table = S::u8s::block_splat(u8x16::simd_from(simd, *codes) ^ 31);
        }
        Self { simd, grid, tables, columns, stack_len: 0, hit_count: 0, shift_tables }
    }

    /// Runs rounds until the stack is empty, or the grid proves to have too many paths.
    #[inline(always)]
    pub(super) fn run(mut self, nodes: &[Node], hits: &mut Hits, meter: &mut Meter) -> Result<Outcome, Stop> {
        let overrun_at = meter.steps().saturating_add(STEPS_BEFORE_OVERRUN);
        let mut count = self.make_start_children(nodes[0]);
        let outcome = loop {
            if let Err(stop) = meter.spend(count) {
                break Err(stop);
            }
            self.load_children(nodes, count);
            self.apply_rare_rules(count);
            self.push_children(count);
            // The buffer of hits is as long as the stack, and must have room for those of another round.
            if self.hit_count > MAX_STACK_LEN {
                hits.add_all(self.simd, &mut self.columns.hits[0], std::mem::take(&mut self.hit_count));
            }
            if self.stack_len == 0 {
                break Ok(Outcome::Finished);
            } else if self.stack_len > MAX_STACK_LEN || meter.steps() >= overrun_at {
                break Ok(Outcome::Overran);
            }
            count = self.stack_len.min(BATCH_SIZE);
            self.step(count, 0);
            // A small round is mostly latency. So if there is room, the items still on the stack each make a second child in
            // the same round.
            let more = self.stack_len;
            if more > 0 && count + more <= BATCH_SIZE {
                self.step(more, count);
                count += more;
            }
        };
        hits.add_all(self.simd, &mut self.columns.hits[0], self.hit_count);
        outcome
    }

    /// Makes the children of the first round, one for each bit that can start an entry, and returns how many they are.
    #[inline(always)]
    fn make_start_children(&mut self, root: Node) -> usize {
        let simd = self.simd;
        let grid = self.grid;
        let children = &mut *self.columns.children;
        let zero = S::u32s::splat(simd, 0);
        let codes = S::u32s::splat(simd, root.codes());
        let mut count = 0;
        for half in 0..HALVES {
            // Each lane has one bit of the grid. `bit` counts within the half, and `first` is lane 0's bit in the whole
            // grid.
            let mut bit = S::u32s::from_fn(simd, |lane| lane as u32);
            let mut first = 32 * half;
            while first < grid.bit_count.min(32 * half + 32) {
                let bit_mask = S::u32s::splat(simd, 1) << bit;
                let to_top = look_up_32::<S>(self.shift_tables[half], bit);
                let may_start = !(bit_mask & half_of(grid.starts, half)).simd_eq(zero);
                let root_has_code = !((codes << to_top) >> 31).simd_eq(zero);
                let is_start = may_start & root_has_code;
                let child = child_index::<S>(codes, to_top) + root.link().node().0;
                store::<S, _>(child.compress(is_start), &mut children[children::NODE], count);
                store::<S, _>((bit + 32 * half as u32).compress(is_start), &mut children[children::BIT], count);
                for other in 0..HALVES {
                    let used = if other == half { bit_mask } else { zero };
                    let free = !used & half_of(grid.present, other);
                    store::<S, _>(free.compress(is_start), &mut children[children::FREE + other], count);
                }
                count += is_start.to_bitmask().count_ones() as usize;
                bit += S::u32s::LEN as u32;
                first += S::u32s::LEN;
            }
        }
        count
    }

    /// Stage 1. Each of the top `count` items steps to the lowest bit that it has to try, and stays on the stack only if
    /// it has more. The children are written from index `first_child` on.
    #[inline(always)]
    fn step(&mut self, count: usize, first_child: usize) {
        debug_assert!(count <= self.stack_len && first_child + count <= BATCH_SIZE);
        let simd = self.simd;
        let Columns { stack, children, .. } = &mut self.columns;
        let zero = S::u32s::splat(simd, 0);
        let base = self.stack_len - count;
        // Here and in the other stages, the `min` changes nothing, but tells the compiler that the indices are in bounds.
        let count = count.min(BATCH_SIZE);
        // The last vector reads past the top, and those lanes must have nothing to try.
        for half in 0..HALVES {
            store::<S, _>(zero, &mut stack[stack::TO_TRY + half], self.stack_len);
        }
        // The items that stay are written back in place, and `top` never passes the one being read.
        let mut stack = Window::new(stack, base);
        let mut top = 0;
        let mut at = 0;
        while at < count {
            let codes = stack.load(simd, stack::CODES, at);
            let link = stack.load(simd, stack::LINK, at);
            let mut items = ItemVector::<S, HALVES> { codes, link, free: [zero; HALVES], to_try: [zero; HALVES] };
            // The one bit that each item steps to, within whichever half has it.
            let mut tried = zero;
            let mut in_low_half = zero.simd_eq(zero);
            for half in 0..HALVES {
                items.free[half] = stack.load(simd, stack::FREE + half, at);
                let to_try = stack.load(simd, stack::TO_TRY + half, at);
                // `x & -x` is the lowest set bit of `x`.
                let mut lowest = to_try & (zero - to_try);
                // The high half is used only if the low one had nothing to try.
                if half > 0 {
                    in_low_half = !tried.simd_eq(zero);
                    lowest = in_low_half.select(zero, lowest);
                }
                items.to_try[half] = to_try ^ lowest;
                tried |= lowest;
                store::<S, _>(items.free[half] & !lowest, &mut children[children::FREE + half], first_child + at);
            }

            let mut bit = bit_index::<S>(tried);
            let mut to_top = look_up_32::<S>(self.shift_tables[0], bit);
            if HALVES > 1 {
                to_top = in_low_half.select(to_top, look_up_32::<S>(self.shift_tables[HALVES - 1], bit));
                bit = in_low_half.select(bit, bit | 32);
            }
            let child = (link >> Link::CLASS_BITS) + child_index::<S>(codes, to_top);
            store::<S, _>(child, &mut children[children::NODE], first_child + at);
            store::<S, _>(bit, &mut children[children::BIT], first_child + at);

            top += items.push_unfinished(simd, &mut stack, top);
            at += S::u32s::LEN;
        }
        self.stack_len = base + top;
    }

    /// Stage 2. Reads the trie nodes of the first `count` children, and looks up the neighbours that match their codes.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "counted loops unroll, which keeps the arrays in registers")]
    fn load_children(&mut self, nodes: &[Node], count: usize) {
        let count = count.min(BATCH_SIZE);
        let simd = self.simd;
        let lanes = S::u32s::LEN;
        let children = &mut *self.columns.children;
        let zero = S::u32s::splat(simd, 0);
        // Whole vectors are loaded, so the lanes past `count` must name some node too. They get the root.
        store::<S, _>(zero, &mut children[children::NODE], count);
        let mut at = 0;
        while at < count {
            let (codes, link) = gather(simd, nodes, &children[children::NODE][at..at + lanes]);
            store::<S, _>(codes, &mut children[children::CODES], at);
            store::<S, _>(link, &mut children[children::LINK], at);
            at += lanes;
        }
        // The tables answer for four vectors at a time.
        let mut first = 0;
        while first < count {
            let mut codes = [zero; 4];
            let mut bits = [zero; 4];
            for vector in 0..4 {
                codes[vector] = load(simd, &children[children::CODES], first + vector * lanes);
                bits[vector] = load(simd, &children[children::BIT], first + vector * lanes);
            }
            let matching = self.tables.matching_neighbours::<S, HALVES>(simd, codes, bits);
            for half in 0..HALVES {
                for vector in 0..4 {
                    store::<S, _>(
                        matching[half][vector],
                        &mut children[children::MATCHING + half],
                        first + vector * lanes,
                    );
                }
            }
            first += 4 * lanes;
        }
        // The lanes past `count` hold the root, which is no hit. With no matching neighbour, they are not pushed either.
        for half in 0..HALVES {
            store::<S, _>(zero, &mut children[children::MATCHING + half], count);
        }
    }

    /// Applies the rules that few grids have to the first `count` children, so that the other stages need not know of them.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "the index is into several columns")]
    fn apply_rare_rules(&mut self, count: usize) {
        let count = count.min(BATCH_SIZE);
        let simd = self.simd;
        let children = &mut *self.columns.children;
        // Where a path may not end, the node loses its length class, and so is no hit.
        if self.grid.ends != self.grid.present {
            let low = S::u32s::splat(simd, half_of(self.grid.ends, 0));
            let high = S::u32s::splat(simd, half_of(self.grid.ends, 1));
            let mut at = 0;
            while at < count {
                let bit = load(simd, &children[children::BIT], at);
                let can_end = !(bit.simd_lt(32).select(low, high) >> (bit & 31) & 1).simd_eq(0);
                let link = load(simd, &children[children::LINK], at);
                store::<S, _>(can_end.select(link, link & !Link::LONG_CLASS), &mut children[children::LINK], at);
                at += S::u32s::LEN;
            }
        }
        if self.grid.may_reuse {
            for half in 0..HALVES {
                children[children::FREE + half][..count].fill(u32::MAX);
            }
        }
        // A step on to one face of a tile uses up its other faces.
        if self.grid.has_alternatives != 0 {
            for at in 0..count {
                let bit = children[children::BIT][at] as usize % MAX_BITS;
                let used_up = if self.grid.has_alternatives >> bit & 1 == 0 { 0 } else { self.grid.alternatives[bit] };
                for half in 0..HALVES {
                    children[children::FREE + half][at] &= !half_of(used_up, half);
                }
            }
        }
    }

    /// Stage 3. Records the hits among the first `count` children, and pushes those that can go on.
    #[inline(always)]
    fn push_children(&mut self, count: usize) {
        let simd = self.simd;
        let Columns { stack, hits, children } = &mut self.columns;
        let zero = S::u32s::splat(simd, 0);
        let mut stack = Window::new(stack, self.stack_len);
        let mut hits = Window::new(hits, self.hit_count);
        let mut top = 0;
        let mut hit_count = 0;
        let mut at = 0;
        while at < count.min(BATCH_SIZE) {
            let codes = load(simd, &children[children::CODES], at);
            let link = load(simd, &children[children::LINK], at);
            let mut items = ItemVector::<S, HALVES> { codes, link, free: [zero; HALVES], to_try: [zero; HALVES] };
            for half in 0..HALVES {
                items.free[half] = load(simd, &children[children::FREE + half], at);
                items.to_try[half] = load(simd, &children[children::MATCHING + half], at) & items.free[half];
            }
            top += items.push_unfinished(simd, &mut stack, top);

            // The length class, in the low bits of the link, is 0 where no entry ends.
            let class = link & Link::LONG_CLASS;
            let is_hit = !class.simd_eq(zero);
            let hit = load(simd, &children[children::NODE], at) << Link::CLASS_BITS | class;
            hits.store::<S>(hit.compress(is_hit), 0, hit_count);
            hit_count += is_hit.to_bitmask().count_ones() as usize;
            at += S::u32s::LEN;
        }
        self.stack_len += top;
        self.hit_count += hit_count;
    }
}

impl<S: Simd, const HALVES: usize> ItemVector<S, HALVES> {
    /// Writes the items that have a bit to try to the stack at `top`, and returns how many they are.
    #[inline(always)]
    fn push_unfinished(mut self, simd: S, stack: &mut Window<'_, { stack::COLUMNS }>, top: usize) -> usize {
        let kept = !(self.to_try[0] | self.to_try[HALVES - 1]).simd_eq(S::u32s::splat(simd, 0));
        // All are compressed before any is stored, so that they share one look-up of the shuffle.
        self.codes = self.codes.compress(kept);
        self.link = self.link.compress(kept);
        for half in 0..HALVES {
            self.free[half] = self.free[half].compress(kept);
            self.to_try[half] = self.to_try[half].compress(kept);
        }
        stack.store::<S>(self.codes, stack::CODES, top);
        stack.store::<S>(self.link, stack::LINK, top);
        for half in 0..HALVES {
            stack.store::<S>(self.free[half], stack::FREE + half, top);
            stack.store::<S>(self.to_try[half], stack::TO_TRY + half, top);
        }
        kept.to_bitmask().count_ones() as usize
    }
}

/// The low 32 bits of `mask` if `half` is 0, and the high ones if it is 1.
#[inline(always)]
fn half_of(mask: u64, half: usize) -> u32 {
    (mask >> (32 * half)) as u32
}

/// The index of the one bit that is set in each lane. It stands in for `trailing_zeros`, which most vector units lack.
#[inline(always)]
fn bit_index<S: Simd>(bit: S::u32s) -> S::u32s {
    // As a float, 2^n has 127 + n in its exponent, which begins at bit 23. Adding 1 gives 128 + n, whose low five bits
    // are n. Bit 31 converts to -2^31, but the mask drops the sign too.
    let float: S::u32s = bit.bitcast::<S::i32s>().to_float::<S::f32s>().bitcast();
    ((float >> 23) + 1) & 31
}

/// In each lane, entry `index` of a table of 32 numbers below 32, which is given as two chunks of 16.
#[inline(always)]
fn look_up_32<S: Simd>(chunks: [S::u8s; 2], index: S::u32s) -> S::u32s {
    let in_chunk = (index & 15).to_bytes();
    let is_in_first = (index & 16).simd_eq(0);
    let first: S::u32s = chunks[0].swizzle_dyn_within_blocks(in_chunk).bitcast();
    let second: S::u32s = chunks[1].swizzle_dyn_within_blocks(in_chunk).bitcast();
    // The three high bytes of each lane looked up entry 0, which the mask removes.
    is_in_first.select(first, second) & 31
}

/// Which of a node's children has a given code: the number of lower codes in `codes`. Shifting left by `to_top` brings
/// the given code to the top bit, and drops the higher ones.
#[inline(always)]
fn child_index<S: Simd>(codes: S::u32s, to_top: S::u32s) -> S::u32s {
    (codes << to_top).count_ones() - 1
}

/// Reads the nodes `ids`, one for each lane, and returns their codes and their links.
#[inline(always)]
fn gather<S: Simd>(simd: S, nodes: &[Node], ids: &[u32]) -> (S::u32s, S::u32s) {
    let mut even = [0; MAX_LANES / 2];
    let mut odd = [0; MAX_LANES / 2];
    for (index, ids) in ids.as_chunks::<2>().0.iter().enumerate() {
        even[index] = nodes[ids[0] as usize].bits();
        odd[index] = nodes[ids[1] as usize].bits();
    }
    let even = S::u64s::from_slice(simd, &even[..S::u64s::LEN]);
    let odd = S::u64s::from_slice(simd, &odd[..S::u64s::LEN]);
    // Each `u64` is two lanes, and shifts pair them up more cheaply than a shuffle would. The byte order says which half is first.
    let is_little_endian = cfg!(target_endian = "little");
    let (low, high) = if is_little_endian { (even, odd) } else { (odd, even) };
    let low_halves = (low & 0xffff_ffff | high << 32).bitcast();
    let high_halves = (low >> 32 | high & 0xffff_ffff_0000_0000).bitcast();
    if is_little_endian { (low_halves, high_halves) } else { (high_halves, low_halves) }
}
