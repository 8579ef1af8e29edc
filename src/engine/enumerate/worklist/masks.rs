//! A small grid as the worklist sees it: at most 64 *bits*, each standing for one trie code.
//!
//! A cell's own bit is its first code. Further letters, faces and escape codes get bits after the cells'. For
//! the row `c qu a|o`:
//!
//! ```text
//! bit       0   1   2   3         4
//! code      c   q   a   u         o
//! next      1   3   1   0, 2, 4   1        2 and 4 are rivals: using either uses up both
//! ```

use crate::bits::ones;
use crate::compile::{Automaton, Reuse, Way};
use crate::trie::{Codebook, Symbol};

/// A set of cells is one machine word.
pub(super) const WORD_CELLS: usize = 64;

/// The grid has a wildcard, or needs more bits than there are.
#[derive(Debug)]
pub(super) struct DoesNotFit;

#[derive(Debug)]
pub(super) struct Masks {
    pub(super) bit_count: usize,
    pub(super) codes: [u8; WORD_CELLS],
    /// By bit, those that may follow it.
    pub(super) next: [u64; WORD_CELLS],
    /// For a bit in `contested`, the first bits of all its tile's faces.
    pub(super) rivals: [u64; WORD_CELLS],
    /// The bits that use up others.
    pub(super) contested: u64,
    /// The bits that hold a code.
    pub(super) present: u64,
    pub(super) starts: u64,
    pub(super) ends: u64,
    /// The bits that a path may use only once: all or none.
    pub(super) used_once: u64,
}

impl Default for Masks {
    fn default() -> Self {
        Self {
            bit_count: 0,
            codes: [0; WORD_CELLS],
            next: [0; WORD_CELLS],
            rivals: [0; WORD_CELLS],
            contested: 0,
            present: 0,
            starts: 0,
            ends: 0,
            used_once: 0,
        }
    }
}

impl Masks {
    #[inline(always)]
    pub(super) fn load(&mut self, automaton: &Automaton, codebook: &Codebook) -> Result<(), DoesNotFit> {
        let (topology, symbols) = (automaton.topology(), &automaton.symbols()[..automaton.cell_count()]);
        // The cells whose symbol is not simply their code.
        let mut odd_cells = 0;
        for (cell, (code, symbol)) in self.codes.iter_mut().zip(symbols).enumerate() {
            *code = symbol.0 as u8;
            odd_cells |= u64::from(symbol.index() >= codebook.direct_symbols()) << cell;
        }
        self.next[..symbols.len()].copy_from_slice(&topology.neighbour_masks(Way::Forward).by_cell()[..symbols.len()]);
        (self.bit_count, self.contested) = (symbols.len(), 0);
        self.present = u64::MAX >> (64 - symbols.len()) & !odd_cells;
        self.starts = automaton.origin_mask(Way::Forward) & self.present;
        self.ends = automaton.origin_mask(Way::Backward) & self.present;
        self.used_once = match topology.reuse() {
            Reuse::Never => u64::MAX,
            Reuse::Revisit | Reuse::Stay => 0,
        };
        if odd_cells == 0 { Ok(()) } else { self.load_odd_cells(automaton, codebook, odd_cells) }
    }

    fn load_odd_cells(&mut self, automaton: &Automaton, codebook: &Codebook, cells: u64) -> Result<(), DoesNotFit> {
        let [starts, ends] = Way::BOTH.map(|way| automaton.origin_mask(way));
        let neighbours = automaton.topology().neighbour_masks(Way::Forward).by_cell();
        // For the cells not entered by their own bit alone, the bits that they are entered by.
        let (mut redirected, mut entrances) = (0, [0; WORD_CELLS]);
        for cell in ones(cells) {
            let (mut firsts, mut enterable) = (0_u64, 0);
            for face in automaton.faces(cell) {
                if face.symbols[0] == Symbol::WILDCARD {
                    return Err(DoesNotFit);
                } else if face.symbols.iter().any(|&symbol| codebook.codes(symbol).is_empty()) {
                    continue;
                }
                let first = if firsts == 0 { cell as usize } else { self.new_bit()? };
                let last = self.chain(first, face.symbols.iter().flat_map(|&symbol| codebook.codes(symbol)))?;
                self.next[last] = if face.placement.may_precede() { neighbours[cell as usize] } else { 0 };
                self.starts |= (starts >> cell & 1) << first;
                self.ends |= (ends >> cell & 1) << last;
                firsts |= 1 << first;
                enterable |= u64::from(face.placement.may_follow()) << first;
            }
            if firsts.count_ones() > 1 {
                self.contested |= firsts & self.used_once;
                ones(firsts).for_each(|first| self.rivals[first as usize] = firsts);
            }
            if firsts != 0 && enterable != 1 << cell {
                redirected |= 1 << cell;
                entrances[cell as usize] = enterable;
            }
        }
        if redirected != 0 {
            for next in &mut self.next[..self.bit_count] {
                *next =
                    ones(*next & redirected).fold(*next & !redirected, |next, cell| next | entrances[cell as usize]);
            }
        }
        Ok(())
    }

    fn new_bit(&mut self) -> Result<usize, DoesNotFit> {
        self.bit_count += 1;
        if self.bit_count <= WORD_CELLS { Ok(self.bit_count - 1) } else { Err(DoesNotFit) }
    }

    /// Spells `codes` from bit `first` on, and returns the last bit.
    fn chain<'a>(&mut self, first: usize, codes: impl Iterator<Item = &'a u8>) -> Result<usize, DoesNotFit> {
        let mut bit = first;
        for (place, &code) in codes.enumerate() {
            if place > 0 {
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
