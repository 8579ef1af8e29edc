//! The tableau for up to 64 cells. A piece is two words, and each depth has its own list of those that fit.

use std::ops::Range;

use super::Tableau;
use super::pieces::{Piece, Pieces, Rank};
use crate::bits::ones;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::parts::{Part, note};

/// Bits in each cell's count of pieces. A larger count stands as the largest.
const COUNT_BITS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Footprint {
    cells: u64,
    claims: u64,
    piece: Piece,
}

#[derive(Clone)]
struct Depth {
    open: u64,
    /// The claims whose blocks could still be crossed.
    claims: u64,
    /// In [`Masks::fitting`]. Until its options are added, they are those of the depth above.
    fitting: Range<usize>,
}

pub(super) struct Masks {
    /// It begins with all the pieces, in order. Past the last depth's, it holds stale ones.
    fitting: Vec<Footprint>,
    /// By block.
    corners: Vec<u64>,
    above: Vec<Depth>,
    here: Depth,
}

fn mask(ranks: &[Rank]) -> u64 {
    ranks.iter().fold(0, |mask, rank| mask | 1 << rank)
}

impl Masks {
    pub(super) fn new(pieces: &Pieces) -> Self {
        note(Part::CoverMasks);
        let footprint =
            |piece| Footprint { cells: mask(pieces.cells(piece)), claims: mask(pieces.claims(piece)), piece };
        let open = u64::MAX.checked_shr(64 - pieces.cell_count() as u32).unwrap_or(0);
        Self {
            fitting: (0..pieces.len() as Piece).map(footprint).collect(),
            corners: pieces.corners().iter().map(|corners| mask(corners)).collect(),
            above: Vec::new(),
            here: Depth { open, claims: 0, fitting: 0..pieces.len() },
        }
    }
}

/// The one of `open` that is in the fewest of `footprints`.
///
/// All 64 cells are counted at once: word `n` of the counter holds bit `n` of each count.
fn scarcest(open: u64, footprints: &[Footprint]) -> u32 {
    let (mut counter, mut overflowed) = ([0; COUNT_BITS], 0);
    for footprint in footprints {
        let mut carry = footprint.cells;
        for bits in &mut counter {
            (*bits, carry) = (*bits ^ carry, *bits & carry);
        }
        overflowed |= carry;
    }
    let prefer_zeros = |cells: u64, bits: &u64| if cells & !bits == 0 { cells } else { cells & !bits };
    [overflowed].iter().chain(counter.iter().rev()).fold(open, prefer_zeros).trailing_zeros()
}

impl Tableau for Masks {
    fn take(&mut self, _: &Pieces, piece: Piece, _: &mut Meter) -> Result<(), Stop> {
        let Footprint { cells, claims, .. } = self.fitting[piece as usize];
        let open = self.here.open & !cells;
        let can_be_crossed = |&block: &u32| {
            let corners = self.corners[block as usize] & open;
            corners & corners.wrapping_sub(1) != 0
        };
        let claims =
            ones(self.here.claims | claims).filter(can_be_crossed).fold(0, |claims, block| claims | 1 << block);
        let below = Depth { open, claims, fitting: self.here.fitting.clone() };
        self.above.push(std::mem::replace(&mut self.here, below));
        Ok(())
    }

    fn put_back(&mut self, _: &Pieces) {
        if let Some(above) = self.above.pop() {
            self.here = above;
        }
    }

    fn write_key(&self, key: &mut Vec<u64>) {
        key.extend([self.here.open, self.here.claims]);
    }

    fn add_options(&mut self, _: &Pieces, options: &mut Vec<Piece>, meter: &mut Meter) -> Result<(), Stop> {
        let Depth { open, claims, fitting: old } = self.here.clone();
        meter.spend(8 + old.len() / 2)?;
        if self.fitting.len() <= old.end + old.len() {
            meter.hold((old.end + old.len()) * size_of::<Footprint>())?;
            self.fitting.resize(old.end + old.len() + 1, Footprint::default());
        }
        let ((before, room), mut len) = (self.fitting.split_at_mut(old.end), 0);
        for &footprint in &before[old.start..] {
            // Each is written in any case, and kept by moving past it: a branch would be mispredicted.
            room[len] = footprint;
            len += usize::from(footprint.cells & !open | footprint.claims & claims == 0);
        }
        self.here.fitting = old.end..old.end + len;
        let cell = scarcest(open, &room[..len]);
        let on_cell = room[..len].iter().rev().filter(|footprint| footprint.cells >> cell & 1 != 0);
        options.extend(on_cell.map(|footprint| footprint.piece));
        Ok(())
    }
}
