//! The pieces taken so far, and those that still fit. Each cell has a tally of the pieces that still fit on it, and taking a piece touches only
//! those that it rules out.
//!
//! It chooses among the first few open cells. The covered part then grows as a front, and states repeat.

use super::pieces::{Piece, Pieces, Rank};
use crate::bits::{self, ones_at};
use crate::compile::Stop;
use crate::engine::support::{Lists, Meter};

/// The open cells among which the scarcest is chosen.
const WINDOW: usize = 96;

#[derive(Clone, Copy, Default)]
struct Depth {
    piece: Option<Piece>,
    /// Every cell in an earlier word is covered.
    first_word: usize,
    /// No cell in this word or a later one is.
    end_word: usize,
    /// In [`Tallies::claims`].
    first_claim: usize,
    /// In [`Tallies::ruled_out`].
    first_ruled_out: usize,
}

pub(super) struct Tallies {
    by_cell: Lists<Piece>,
    by_block: Lists<Piece>,
    /// A row of the cells not yet covered.
    open: Vec<u64>,
    /// By cell.
    tallies: Vec<u32>,
    /// By piece.
    fits: Vec<bool>,
    ruled_out: Vec<Piece>,
    /// For each depth in turn, the claims whose blocks could still be crossed, sorted.
    claims: Vec<Rank>,
    above: Vec<Depth>,
    here: Depth,
}

impl Tallies {
    pub(super) fn new(pieces: &Pieces, meter: &mut Meter) -> Result<Self, Stop> {
        let ([by_cell, by_block], mut open) = (pieces.inverted(meter)?, vec![0; pieces.cell_count().div_ceil(64)]);
        (0..pieces.cell_count()).for_each(|cell| bits::insert(&mut open, cell));
        let tallies = (0..pieces.cell_count() as Rank).map(|cell| by_cell.of(cell).len() as u32).collect();
        let (ruled_out, claims, above, here) = Default::default();
        Ok(Self { by_cell, by_block, open, tallies, fits: vec![true; pieces.len()], ruled_out, claims, above, here })
    }

    /// Rules out the pieces that clash with `taken`. Returns `false` as soon as an open cell has none left.
    fn rule_out(&mut self, pieces: &Pieces, taken: Piece, meter: &mut Meter) -> Result<bool, Stop> {
        let on_cells = pieces.cells(taken).iter().map(|&cell| self.by_cell.of(cell));
        for rivals in on_cells.chain(pieces.claims(taken).iter().map(|&block| self.by_block.of(block))) {
            meter.spend(1 + 2 * rivals.len())?;
            for &rival in rivals.iter().filter(|&&rival| std::mem::take(&mut self.fits[rival as usize])) {
                self.ruled_out.push(rival);
                let mut strands_a_cell = false;
                for &cell in pieces.cells(rival) {
                    self.tallies[cell as usize] -= 1;
                    strands_a_cell |= self.tallies[cell as usize] == 0 && bits::contains(&self.open, cell as usize);
                }
                if strands_a_cell {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub(super) fn take(&mut self, pieces: &Pieces, piece: Piece, meter: &mut Meter) -> Result<(), Stop> {
        let (above, cells, first_claim) = (self.here, pieces.cells(piece), self.claims.len());
        meter.spend(cells.len() + 4 * (first_claim - above.first_claim) + above.end_word - above.first_word)?;
        meter.hold(2 * size_of_val(&self.claims[..]))?;
        cells.iter().for_each(|&cell| bits::remove(&mut self.open, cell as usize));
        let can_be_crossed = |block: &Rank| {
            pieces.corners()[*block as usize].iter().filter(|&&cell| bits::contains(&self.open, cell as usize)).count()
                == 2
        };
        let mut claims: Vec<Rank> = self.claims[above.first_claim..]
            .iter()
            .chain(pieces.claims(piece))
            .copied()
            .filter(can_be_crossed)
            .collect();
        claims.sort_unstable();
        self.claims.extend(claims);
        let end_word = above.end_word.max(cells[cells.len() - 1] as usize / 64 + 1);
        let first_word = (above.first_word..end_word).find(|&word| self.open[word] != 0).unwrap_or(end_word);
        self.above.push(above);
        self.here =
            Depth { piece: Some(piece), first_word, end_word, first_claim, first_ruled_out: self.ruled_out.len() };
        Ok(())
    }

    /// Undoes the last [`Self::take`].
    pub(super) fn put_back(&mut self, pieces: &Pieces) {
        let Some((piece, above)) = self.here.piece.zip(self.above.pop()) else { return };
        pieces.cells(piece).iter().for_each(|&cell| bits::insert(&mut self.open, cell as usize));
        for rival in self.ruled_out.drain(self.here.first_ruled_out..) {
            self.fits[rival as usize] = true;
            pieces.cells(rival).iter().for_each(|&cell| self.tallies[cell as usize] += 1);
        }
        self.claims.truncate(self.here.first_claim);
        self.here = above;
    }

    /// Adds words that are the same whenever the same ways to go on are.
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        let Depth { first_word, end_word, first_claim, .. } = self.here;
        key.push((first_word as u64) << 32 | end_word as u64);
        key.extend(&self.open[first_word..end_word]);
        key.extend(self.claims[first_claim..].iter().map(|&block| u64::from(block)));
    }

    /// Adds the pieces that fit on one open cell, which has few. It is called at most once after each take, and always
    /// before another.
    pub(super) fn add_options(
        &mut self,
        pieces: &Pieces,
        options: &mut Vec<Piece>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let has_hope = match self.here.piece {
            Some(taken) => self.rule_out(pieces, taken, meter)?,
            None => !self.tallies.contains(&0),
        };
        if has_hope {
            meter.spend(WINDOW)?;
            let open = (self.here.first_word..self.open.len()).flat_map(|place| ones_at(place, self.open[place]));
            let scarcest = open.take(WINDOW).min_by_key(|&cell| self.tallies[cell as usize]);
            let on_cell = scarcest.into_iter().flat_map(|cell| self.by_cell.of(cell).iter().rev());
            options.extend(on_cell.filter(|&&piece| self.fits[piece as usize]));
        }
        Ok(())
    }
}
