//! Vectorized table look-ups for the [worklist kernel](super): which neighbours of a bit hold any code that a trie node has?
//!
//! The answer is the intersection of two masks: the bits that follow the path's last bit, and the bits that hold one of the
//! node's codes. The only look-up that every vector unit has is a byte shuffle (`pshufb`, `tbl`), which indexes a table
//! of 16 bytes. So a node's 32-bit set of codes is looked up a nibble at a time, and the answer comes a byte at a time.
//!
//! To waste no lanes, four vectors of masks are first transposed into four *byte planes*, each holding one byte of every
//! mask. In one lane:
//!
//! ```text
//! vector a    a0 a1 a2 a3          plane 0    a0 b0 c0 d0
//! vector b    b0 b1 b2 b3    →     plane 1    a1 b1 c1 d1
//! vector c    c0 c1 c2 c3          plane 2    a2 b2 c2 d2
//! vector d    d0 d1 d2 d3          plane 3    a3 b3 c3 d3
//! ```
//!
//! The answers come as planes too, plane `n` holding the grid's bits `8n` to `8n + 7`, and are transposed back. That
//! costs about a third of what testing each mask alone does.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::bit_grid::BitGrid;

/// What one byte shuffle can index.
type Table = [u8; 16];

/// By code, what [`StepTables::holders`] would have for one plane if all eight of its bits held that code. The real
/// tables are made by masking these to one bit each, and combining them.
static TABLES_BY_CODE: [[Table; 8]; 32] = {
    let mut tables = [[[0; 16]; 8]; 32];
    let mut index = 0;
    while index < 32 * 16 {
        let code = index / 16;
        let nibble = index % 16;
        // In a set of codes, this one is bit `code % 4` of nibble `code / 4`.
        tables[code][code / 4][nibble] = if nibble >> (code % 4) & 1 == 0 { 0 } else { u8::MAX };
        index += 1;
    }
    tables
};

#[derive(Default)]
pub(super) struct StepTables {
    /// `holders[plane][n][value]`: the bits of that plane that hold one of a node's codes, going by nibble `n` of the set
    /// alone.
    holders: [[Table; 8]; 8],
    /// `next[plane][bit / 16][bit % 16]`: the bits of that plane that follow `bit`.
    next: [[Table; 4]; 8],
    /// How many planes the grid's bits take up.
    plane_count: usize,
    /// Whether any bit holds a code from 28 up. English has none, which saves a look-up.
    has_last_nibble: bool,
}

impl StepTables {
    /// Builds the tables for `grid`, whose masks have `HALVES` parts of 32 bits.
    #[inline(always)]
    pub(super) fn load<S: Simd, const HALVES: usize>(&mut self, simd: S, grid: &BitGrid) {
        self.plane_count = grid.bit_count.div_ceil(8);
        for (plane, codes) in grid.codes.as_chunks::<8>().0.iter().enumerate().take(self.plane_count) {
            let present = (grid.present >> (8 * plane)) as u8;
            // A plane's eight tables are two vectors of 64 bytes.
            let mut holding = [u8x64::splat(simd, 0); 2];
            for (bit, &code) in codes.iter().enumerate() {
                let for_code = TABLES_BY_CODE[usize::from(code % 32)].as_flattened().as_chunks::<64>().0;
                holding[0] |= u8x64::simd_from(simd, for_code[0]) & (1 << bit);
                holding[1] |= u8x64::simd_from(simd, for_code[1]) & (1 << bit);
            }
            let tables = self.holders[plane].as_flattened_mut().as_chunks_mut::<64>().0;
            tables[0] = (holding[0] & present).into();
            tables[1] = (holding[1] & present).into();
        }
        self.has_last_nibble = self.holders[..self.plane_count].iter().any(|tables| tables[7] != [0; 16]);
        for (chunk, next) in grid.next.as_chunks::<16>().0.iter().enumerate().take(grid.bit_count.div_ceil(16)) {
            for plane in 0..4 * HALVES {
                self.next[plane][chunk] = next.map(|next| (next >> (8 * plane)) as u8);
            }
        }
    }

    /// For each lane of four vectors: the mask of the bits that follow the bit whose index is in `bits`, and hold one of
    /// `codes`. The result is indexed by the half of the mask, and then by vector.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "counted loops unroll, which keeps the arrays in registers")]
    pub(super) fn matching_neighbours<S: Simd, const HALVES: usize>(
        &self,
        simd: S,
        codes: [S::u32s; 4],
        bits: [S::u32s; 4],
    ) -> [[S::u32s; 4]; HALVES] {
        let zero = S::u8s::splat(simd, 0);
        let bytes = transpose::<S>(codes);
        let mut nibbles = [zero; 8];
        for plane in 0..4 {
            nibbles[2 * plane] = bytes[plane].to_bytes() & 15;
            nibbles[2 * plane + 1] = (bytes[plane] >> 4).to_bytes() & 15;
        }
        // A bit's index fits a byte, so the four vectors make one plane.
        let bits = (bits[0] | bits[1] << 8 | bits[2] << 16 | bits[3] << 24).to_bytes();
        // `next` has a table for each chunk of 16 bits. All are looked up, and the high bits of the index choose among them.
        let in_chunk = bits & 15;
        let in_even_chunk = (bits & 16).simd_eq(zero);
        let in_low_half = (bits & 32).simd_eq(zero);

        let mut matching = [[S::u32s::splat(simd, 0); 4]; HALVES];
        for half in 0..HALVES {
            let mut planes = matching[half];
            for plane in 0..4 {
                if 4 * half + plane >= self.plane_count {
                    continue;
                }
                let holders = &self.holders[4 * half + plane];
                let next = &self.next[4 * half + plane];
                let mut holding = look_up(simd, holders[0], nibbles[0]);
                for nibble in 1..7 {
                    holding |= look_up(simd, holders[nibble], nibbles[nibble]);
                }
                if self.has_last_nibble {
                    holding |= look_up(simd, holders[7], nibbles[7]);
                }
                let mut follows =
                    in_even_chunk.select(look_up(simd, next[0], in_chunk), look_up(simd, next[1], in_chunk));
                if HALVES > 1 {
                    let high = in_even_chunk.select(look_up(simd, next[2], in_chunk), look_up(simd, next[3], in_chunk));
                    follows = in_low_half.select(follows, high);
                }
                planes[plane] = (holding & follows).bitcast();
            }
            matching[half] = transpose::<S>(planes);
        }
        matching
    }
}

/// Replaces each byte of `indices`, which is below 16, with that entry of `table`.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: Table, indices: S::u8s) -> S::u8s {
    S::u8s::block_splat(u8x16::simd_from(simd, table)).swizzle_dyn_within_blocks(indices)
}

/// In each lane, byte `i` of vector `j` changes places with byte `j` of vector `i`.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [S::u32s; 4]) -> [S::u32s; 4] {
    // A 4x4 transpose in two steps: exchange the 2x2 blocks off the diagonal, and then transpose within each block.
    let (a, c) = (a & 0xffff | c << 16, a >> 16 | c & 0xffff_0000);
    let (b, d) = (b & 0xffff | d << 16, b >> 16 | d & 0xffff_0000);
    let [a, b] = swap_bytes::<S>(a, b);
    let [c, d] = swap_bytes::<S>(c, d);
    [a, b, c, d]
}

/// In each pair of bytes, the high one of `first` changes places with the low one of `second`.
#[inline(always)]
fn swap_bytes<S: Simd>(first: S::u32s, second: S::u32s) -> [S::u32s; 2] {
    let (first, second): (S::u16s, S::u16s) = (first.bitcast(), second.bitcast());
    [(first & 0xff | second << 8).bitcast(), (first >> 8 | second & 0xff00).bitcast()]
}
