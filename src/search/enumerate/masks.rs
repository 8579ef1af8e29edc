//! A small grid as the worklist sees it: at most 64 bits, each standing for one trie code.
//!
//! A cell's own bit is its first code. Further faces, letters and escape codes get bits after the
//! cells', chained in order.

use crate::search::automaton::{Automaton, Placement};
use crate::search::bits::ones;
use crate::search::topology::Way;
use crate::trie::{Codebook, Symbol};

#[derive(Debug)]
pub(super) struct Masks {
    pub(super) bit_count: usize,
    pub(super) codes: [u8; 64],
    pub(super) next: [u64; 64],
    /// For a bit in `contested`, the first bits of its tile's faces.
    pub(super) rivals: [u64; 64],
    /// The bits that use up others.
    pub(super) contested: u64,
    /// The bits that hold a code.
    pub(super) present: u64,
    pub(super) starts: u64,
    pub(super) accepts: u64,
    pub(super) forbids_reuse: bool,
}

impl Default for Masks {
    fn default() -> Self {
        Self {
            bit_count: 0,
            codes: [0; 64],
            next: [0; 64],
            rivals: [0; 64],
            contested: 0,
            present: 0,
            starts: 0,
            accepts: 0,
            forbids_reuse: false,
        }
    }
}

impl Masks {
    /// Returns `None` if the grid has a wildcard, or needs more than 64 bits.
    #[inline(always)]
    pub(super) fn load(&mut self, automaton: &Automaton, codebook: &Codebook, pass: usize) -> Option<()> {
        let topology = automaton.topology();
        let neighbours = topology.neighbour_masks().get(pass)?;
        let symbols = &automaton.symbols()[..automaton.cell_count()];
        let mut odd_cells = 0;
        for (cell, (code, symbol)) in self.codes.iter_mut().zip(symbols).enumerate() {
            *code = symbol.0 as u8;
            odd_cells |= u64::from(symbol.index() >= codebook.direct_symbols()) << cell;
        }
        self.next[..symbols.len()].copy_from_slice(&neighbours[..symbols.len()]);
        self.bit_count = symbols.len();
        self.present = u64::MAX >> (64 - symbols.len()) & !odd_cells;
        let [starts, ends] = Way::BOTH.map(|way| topology.links(way).origins_word(0));
        (self.starts, self.accepts) = (starts & self.present, ends & self.present);
        (self.contested, self.forbids_reuse) = (0, topology.forbids_reuse());
        if odd_cells == 0 { Some(()) } else { self.load_odd_cells(automaton, codebook, neighbours, odd_cells) }
    }

    fn load_odd_cells(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        neighbours: &[u64; 64],
        cells: u64,
    ) -> Option<()> {
        let [starts, ends] = Way::BOTH.map(|way| automaton.topology().links(way).origins_word(0));
        // For the cells not entered by their own bit alone, the bits that they are entered by.
        let (mut redirected, mut entries) = (0, [0; 64]);
        for cell in ones(0, cells) {
            let (mut firsts, mut enterable) = (0_u64, 0);
            for face in automaton.faces(cell) {
                if face.symbols[0] == Symbol::WILDCARD {
                    return None;
                } else if face.symbols.iter().any(|&symbol| codebook.codes(symbol).is_empty()) {
                    continue;
                }
                let first = if firsts == 0 { cell as usize } else { self.new_bit()? };
                let last = self.chain(first, face.symbols.iter().flat_map(|&symbol| codebook.codes(symbol)))?;
                self.next[last] = if face.placement == Placement::Last { 0 } else { neighbours[cell as usize] };
                self.starts |= (starts >> cell & 1) << first;
                self.accepts |= (ends >> cell & 1) << last;
                firsts |= 1 << first;
                enterable |= u64::from(face.placement != Placement::First) << first;
            }
            if firsts.count_ones() > 1 && self.forbids_reuse {
                self.contested |= firsts;
                ones(0, firsts).for_each(|first| self.rivals[first as usize] = firsts);
            }
            if firsts != 0 && enterable != 1 << cell {
                redirected |= 1 << cell;
                entries[cell as usize] = enterable;
            }
        }
        for next in self.next[..self.bit_count].iter_mut().take_while(|_| redirected != 0) {
            *next = ones(0, *next & redirected).fold(*next & !redirected, |next, cell| next | entries[cell as usize]);
        }
        Some(())
    }

    fn new_bit(&mut self) -> Option<usize> {
        self.bit_count += 1;
        (self.bit_count <= 64).then_some(self.bit_count - 1)
    }

    /// Spells `codes` from bit `first` on, and returns the last bit.
    fn chain<'a>(&mut self, first: usize, codes: impl Iterator<Item = &'a u8>) -> Option<usize> {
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
        Some(bit)
    }
}
