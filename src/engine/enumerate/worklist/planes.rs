//! The worklist's table look-ups: which bits follow a bit, and which hold any code that a node has.
//!
//! The only look-up that every vector unit has is of bytes, in a table of 16. So a 32-bit mask is looked up a
//! nibble at a time, and the answer comes a byte at a time. To waste no lanes, four vectors of masks are first
//! transposed into four *planes*, each holding one byte of every mask. In one lane:
//!
//! ```text
//! vector a    a0 a1 a2 a3          plane 0    a0 b0 c0 d0
//! vector b    b0 b1 b2 b3    →     plane 1    a1 b1 c1 d1
//! vector c    c0 c1 c2 c3          plane 2    a2 b2 c2 d2
//! vector d    d0 d1 d2 d3          plane 3    a3 b3 c3 d3
//! ```
//!
//! The answers come as planes too, and are transposed back. That costs about a third of what testing each mask
//! alone does.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::masks::Masks;

type Table = [u8; 16];

/// By code, the tables of one plane as they would be if all its bits held that code.
static HOLDING: [[Table; 8]; 32] = {
    let mut tables = [[[0; 16]; 8]; 32];
    let mut place = 0;
    while place < 32 * 16 {
        let (code, nibble) = (place / 16, place % 16);
        tables[code][code / 4][nibble] = if nibble >> (code % 4) & 1 == 0 { 0 } else { u8::MAX };
        place += 1;
    }
    tables
};

#[derive(Debug, Default)]
pub(super) struct Planes {
    /// By plane of the answer and nibble of a node's codes: the bits that hold one of those codes.
    holders: [[Table; 8]; 8],
    /// By plane of the answer and run of 16 bits: the bits that follow each one.
    next: [[Table; 4]; 8],
    /// The planes that hold any bit.
    count: usize,
    /// Whether any bit holds a code from 28 up. English has none, which saves a look-up.
    has_last_nibble: bool,
}

impl Planes {
    #[inline(always)]
    pub(super) fn load<S: Simd, const HALVES: usize>(&mut self, simd: S, masks: &Masks) {
        self.count = masks.bit_count.div_ceil(8);
        for (plane, codes) in masks.codes.as_chunks::<8>().0.iter().enumerate().take(self.count) {
            // A plane's eight tables are two vectors of 64 bytes.
            let (present, mut held) = ((masks.present >> (8 * plane)) as u8, [u8x64::splat(simd, 0); 2]);
            for (bit, &code) in codes.iter().enumerate() {
                let holding = HOLDING[usize::from(code % 32)].as_flattened().as_chunks::<64>().0;
                held[0] |= u8x64::simd_from(simd, holding[0]) & (1 << bit);
                held[1] |= u8x64::simd_from(simd, holding[1]) & (1 << bit);
            }
            let tables = self.holders[plane].as_flattened_mut().as_chunks_mut::<64>().0;
            (tables[0], tables[1]) = ((held[0] & present).into(), (held[1] & present).into());
        }
        self.has_last_nibble = self.holders[..self.count].iter().any(|tables| tables[7] != [0; 16]);
        for (run, next) in masks.next.as_chunks::<16>().0.iter().enumerate().take(masks.bit_count.div_ceil(16)) {
            for plane in 0..4 * HALVES {
                self.next[plane][run] = next.map(|next| (next >> (8 * plane)) as u8);
            }
        }
    }

    /// By half, for each of four vectors: the bits that follow `bits` and hold one of `codes`.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "counted loops unroll, which keeps the arrays in registers")]
    pub(super) fn reach<S: Simd, const HALVES: usize>(
        &self,
        simd: S,
        codes: [S::u32s; 4],
        bits: [S::u32s; 4],
    ) -> [[S::u32s; 4]; HALVES] {
        let zero = S::u8s::splat(simd, 0);
        let (bytes, mut nibbles) = (transpose::<S>(codes), [zero; 8]);
        for plane in 0..4 {
            nibbles[2 * plane] = bytes[plane].to_bytes() & 15;
            nibbles[2 * plane + 1] = (bytes[plane] >> 4).to_bytes() & 15;
        }
        // A bit's number fits a byte, so the four vectors make one plane.
        let bits = (bits[0] | bits[1] << 8 | bits[2] << 16 | bits[3] << 24).to_bytes();
        let (place, in_even_run, in_low_half) = (bits & 15, (bits & 16).simd_eq(zero), (bits & 32).simd_eq(zero));

        let mut reach = [[S::u32s::splat(simd, 0); 4]; HALVES];
        for h in 0..HALVES {
            let mut planes = reach[h];
            for plane in 0..4 {
                if 4 * h + plane >= self.count {
                    continue;
                }
                let (holders, next) = (&self.holders[4 * h + plane], &self.next[4 * h + plane]);
                let mut held = look_up(simd, holders[0], nibbles[0]);
                for nibble in 1..7 {
                    held |= look_up(simd, holders[nibble], nibbles[nibble]);
                }
                if self.has_last_nibble {
                    held |= look_up(simd, holders[7], nibbles[7]);
                }
                let mut follows = in_even_run.select(look_up(simd, next[0], place), look_up(simd, next[1], place));
                if HALVES > 1 {
                    let high = in_even_run.select(look_up(simd, next[2], place), look_up(simd, next[3], place));
                    follows = in_low_half.select(follows, high);
                }
                planes[plane] = (held & follows).bitcast();
            }
            reach[h] = transpose::<S>(planes);
        }
        reach
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: Table, places: S::u8s) -> S::u8s {
    S::u8s::block_splat(u8x16::simd_from(simd, table)).swizzle_dyn_within_blocks(places)
}

/// In each lane, byte `i` of vector `j` changes places with byte `j` of vector `i`.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [S::u32s; 4]) -> [S::u32s; 4] {
    let (a, c) = (a & 0xffff | c << 16, a >> 16 | c & 0xffff_0000);
    let (b, d) = (b & 0xffff | d << 16, b >> 16 | d & 0xffff_0000);
    let [a, b] = swap_bytes::<S>(a, b);
    let [c, d] = swap_bytes::<S>(c, d);
    [a, b, c, d]
}

#[inline(always)]
fn swap_bytes<S: Simd>(first: S::u32s, second: S::u32s) -> [S::u32s; 2] {
    let (first, second): (S::u16s, S::u16s) = (first.bitcast(), second.bitcast());
    [(first & 0xff | second << 8).bitcast(), (first >> 8 | second & 0xff00).bitcast()]
}
