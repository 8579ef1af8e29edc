//! A small grid as the [worklist kernel](super) sees it: a graph of at most 64 vertices, so that any set of them is one
//! `u64`.
//!
//! The vertices are called *bits*. Each holds one *code*, the label of a trie edge. A cell's first code is on the bit
//! with the cell's own number. Further bits, numbered after the cells, hold the later letters of a tile, its other
//! *faces* (readings, such as the `o` of `a|o`), and the later codes of a rare symbol that takes several. For the row
//! `c qu a|o`:
//!
//! ```text
//! bit       0   1   2   3         4
//! code      c   q   a   u         o
//! next      1   3   1   0, 2, 4   1        2 and 4 are alternatives: using either uses up both
//! ```

use crate::bits::ones;
use crate::compile::{Automaton, Way};
use crate::trie::{Codebook, Symbol};

pub(super) const MAX_BITS: usize = 64;

/// The grid has a wildcard, or needs more bits than there are.
pub(super) struct DoesNotFit;

pub(super) struct BitGrid {
    pub(super) bit_count: usize,
    /// By bit. Meaningless for a bit that is not `present`.
    pub(super) codes: [u8; MAX_BITS],
    /// By bit, those that may follow it.
    pub(super) next: [u64; MAX_BITS],
    /// For a bit in `has_alternatives`, the first bits of all its tile's faces.
    pub(super) alternatives: [u64; MAX_BITS],
    /// The bits that begin one of several faces of a tile. Empty if cells may be reused.
    pub(super) has_alternatives: u64,
    /// The bits that hold a code. A cell whose symbol is in no entry of the trie holds none.
    pub(super) present: u64,
    /// The bits on which a path may start.
    pub(super) starts: u64,
    /// The bits on which a path may end.
    pub(super) ends: u64,
    pub(super) may_reuse: bool,
}

impl Default for BitGrid {
    fn default() -> Self {
        Self {
            bit_count: 0,
            codes: [0; MAX_BITS],
            next: [0; MAX_BITS],
            alternatives: [0; MAX_BITS],
            has_alternatives: 0,
            present: 0,
            starts: 0,
            ends: 0,
            may_reuse: false,
        }
    }
}

impl BitGrid {
    /// Replaces the contents with a grid of at most 64 cells and one move set.
    #[inline(always)]
    pub(super) fn load(&mut self, automaton: &Automaton, codebook: &Codebook) -> Result<(), DoesNotFit> {
        let topology = automaton.topology();
        let symbols = &automaton.symbols()[..automaton.cell_count()];
        // Most cells hold one symbol whose code is its own number. All are loaded as if they did, and the rest are mended
        // after.
        let mut complex_cells = 0;
        for (cell, (code, symbol)) in self.codes.iter_mut().zip(symbols).enumerate() {
            *code = symbol.0 as u8;
            complex_cells |= u64::from(symbol.index() >= codebook.direct_symbols()) << cell;
        }
        self.next[..symbols.len()].copy_from_slice(&topology.neighbour_masks(Way::Forward).by_cell()[..symbols.len()]);
        self.bit_count = symbols.len();
        self.has_alternatives = 0;
        self.present = u64::MAX >> (64 - symbols.len()) & !complex_cells;
        self.starts = automaton.origin_mask(Way::Forward) & self.present;
        self.ends = automaton.origin_mask(Way::Backward) & self.present;
        self.may_reuse = topology.may_reuse();
        if complex_cells == 0 { Ok(()) } else { self.load_complex_cells(automaton, codebook, complex_cells) }
    }

    /// Gives a chain of bits to each face of `cells`, which hold anything but one symbol that is its own code.
    fn load_complex_cells(&mut self, automaton: &Automaton, codebook: &Codebook, cells: u64) -> Result<(), DoesNotFit> {
        let [starts, ends] = Way::BOTH.map(|way| automaton.origin_mask(way));
        let neighbours = automaton.topology().neighbour_masks(Way::Forward).by_cell();
        // A step on to a `redirected` cell leads to its `entry_bits`, and not just to the bit with its number.
        let mut redirected = 0;
        let mut entry_bits = [0; MAX_BITS];
        for cell in ones(cells) {
            // The first bit of each face, and of each face that may come after another tile.
            let mut first_bits = 0_u64;
            let mut enterable = 0;
            for face in automaton.faces(cell) {
                if face.symbols[0] == Symbol::WILDCARD {
                    return Err(DoesNotFit);
                }
                // No entry can use a face with a symbol that the trie lacks.
                if face.symbols.iter().any(|&symbol| codebook.codes(symbol).is_empty()) {
                    continue;
                }
                let first = if first_bits == 0 { cell as usize } else { self.new_bit()? };
                let last = self.add_chain(first, face.symbols.iter().flat_map(|&symbol| codebook.codes(symbol)))?;
                self.next[last] = if face.placement.may_precede() { neighbours[cell as usize] } else { 0 };
                self.starts |= (starts >> cell & 1) << first;
                self.ends |= (ends >> cell & 1) << last;
                first_bits |= 1 << first;
                enterable |= u64::from(face.placement.may_follow()) << first;
            }
            if first_bits.count_ones() > 1 && !self.may_reuse {
                self.has_alternatives |= first_bits;
                for first in ones(first_bits) {
                    self.alternatives[first as usize] = first_bits;
                }
            }
            if first_bits != 0 && enterable != 1 << cell {
                redirected |= 1 << cell;
                entry_bits[cell as usize] = enterable;
            }
        }
        if redirected != 0 {
            for next in &mut self.next[..self.bit_count] {
                let targets = *next & redirected;
                *next &= !redirected;
                for cell in ones(targets) {
                    *next |= entry_bits[cell as usize];
                }
            }
        }
        Ok(())
    }

    fn new_bit(&mut self) -> Result<usize, DoesNotFit> {
        self.bit_count += 1;
        if self.bit_count <= MAX_BITS { Ok(self.bit_count - 1) } else { Err(DoesNotFit) }
    }

    /// Puts the first of `codes` on bit `first`, and each of the rest on a new bit that follows the one before. Returns
    /// the last bit.
    fn add_chain<'a>(&mut self, first: usize, codes: impl Iterator<Item = &'a u8>) -> Result<usize, DoesNotFit> {
        let mut bit = first;
        for (index, &code) in codes.enumerate() {
            if index > 0 {
                let next = self.new_bit()?;
                self.next[bit] = 1 << next;
                bit = next;
            }
            self.codes[bit] = code;
            self.present |= 1 << bit;
        }
        Ok(bit)
    }
}
