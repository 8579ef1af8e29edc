//! The state of an [exact cover](super) search: the cells that are covered, and the pieces that still fit, with undo.
//!
//! Each cell has a count of the pieces that still fit on it. Taking a piece updates the counts for just the pieces that
//! it rules out, and logs those so that it can be undone.
//!
//! If paths may not cross, a piece that takes a diagonal step *reserves* that 2x2 block of cells, so that no other piece takes its
//! other diagonal.
//!
//! The search branches on the cell with the lowest count, but only among the first few uncovered cells. The covered part
//! then grows from the top of the grid as a narrow front, so that states repeat and have short keys.

use super::pieces::{Block, CellIndex, Piece, Pieces};
use crate::bits::{self, ones_at};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::Lists;

/// How many uncovered cells are considered for branching on.
const BRANCH_WINDOW: usize = 96;

/// What is saved for each piece taken, so that it can be put back.
#[derive(Clone, Copy, Default)]
struct Checkpoint {
    /// `None` before any is taken.
    piece: Option<Piece>,
    /// In [`PartialCover::uncovered`], every cell in an earlier word is covered.
    first_word: usize,
    /// No cell in this word or a later one is covered.
    end_word: usize,
    /// Where this state's list begins in [`PartialCover::reserved`].
    first_reserved: usize,
    /// Where the pieces that `piece` rules out begin in [`PartialCover::ruled_out`].
    first_ruled_out: usize,
}

pub(super) struct PartialCover {
    pieces_by_cell: Lists<Piece>,
    pieces_by_block: Lists<Piece>,
    /// A bit set of cells. Its words are copied into the memo's keys.
    uncovered: Vec<u64>,
    /// By cell, how many of the pieces on it still fit.
    fit_counts: Vec<u32>,
    /// By piece, whether it still fits. Bytes and not bits, since the innermost loop tests and clears them.
    fits: Vec<bool>,
    /// The undo log: the pieces that no longer fit, in the order in which they were ruled out.
    ruled_out: Vec<Piece>,
    /// For each checkpoint in turn, a sorted list of the reserved blocks whose other two cells are still uncovered.
    reserved: Vec<Block>,
    earlier: Vec<Checkpoint>,
    current: Checkpoint,
}

impl PartialCover {
    /// The state in which no piece is taken.
    pub(super) fn new(pieces: &Pieces, meter: &mut Meter) -> Result<Self, Stop> {
        let pieces_by_cell = pieces.by_cell(meter)?;
        let pieces_by_block = pieces.by_block(meter)?;
        let mut uncovered = vec![0; pieces.cell_count().div_ceil(64)];
        for cell in 0..pieces.cell_count() {
            bits::insert(&mut uncovered, cell);
        }
        let fit_counts = (0..pieces.cell_count() as CellIndex).map(|cell| pieces_by_cell.of(cell).len() as u32);
        Ok(Self {
            fit_counts: fit_counts.collect(),
            pieces_by_cell,
            pieces_by_block,
            uncovered,
            fits: vec![true; pieces.len()],
            ruled_out: Vec::new(),
            reserved: Vec::new(),
            earlier: Vec::new(),
            current: Checkpoint::default(),
        })
    }

    /// Covers the cells of `piece`. That is enough for [`Self::write_key`]. Ruling out the pieces that clash with it
    /// costs more, and is left to [`Self::add_options`], which is not called if the memo knows the state.
    pub(super) fn take(&mut self, pieces: &Pieces, piece: Piece, meter: &mut Meter) -> Result<(), Stop> {
        let before = self.current;
        let cells = pieces.cells(piece);
        let first_reserved = self.reserved.len();
        meter
            .spend(cells.len() + 4 * (first_reserved - before.first_reserved) + before.end_word - before.first_word)?;
        // Twice its size, since the list may be about to double.
        meter.hold(2 * size_of_val(&self.reserved[..]))?;
        for &cell in cells {
            bits::remove(&mut self.uncovered, cell as usize);
        }

        // The piece that reserved a block covers two of its cells. Once a third is covered, nothing can cross there.
        let is_uncovered = |cell: CellIndex| bits::contains(&self.uncovered, cell as usize);
        let can_be_crossed =
            |&block: &Block| pieces.block_cells(block).iter().filter(|&&cell| is_uncovered(cell)).count() == 2;
        let blocks = self.reserved[before.first_reserved..].iter().chain(pieces.reserved_blocks(piece));
        let mut still_reserved: Vec<Block> = blocks.copied().filter(can_be_crossed).collect();
        still_reserved.sort_unstable();
        self.reserved.extend(still_reserved);

        let last_cell = cells[cells.len() - 1];
        let end_word = before.end_word.max(last_cell as usize / 64 + 1);
        let first_word =
            (before.first_word..end_word).find(|&word_index| self.uncovered[word_index] != 0).unwrap_or(end_word);
        self.earlier.push(before);
        self.current = Checkpoint {
            piece: Some(piece),
            first_word,
            end_word,
            first_reserved,
            first_ruled_out: self.ruled_out.len(),
        };
        Ok(())
    }

    /// Undoes the last [`Self::take`], and whatever was ruled out after it.
    pub(super) fn put_back(&mut self, pieces: &Pieces) {
        let Some((piece, before)) = self.current.piece.zip(self.earlier.pop()) else { return };
        for &cell in pieces.cells(piece) {
            bits::insert(&mut self.uncovered, cell as usize);
        }
        for restored in self.ruled_out.drain(self.current.first_ruled_out..) {
            self.fits[restored as usize] = true;
            for &cell in pieces.cells(restored) {
                self.fit_counts[cell as usize] += 1;
            }
        }
        self.reserved.truncate(self.current.first_reserved);
        self.current = before;
    }

    /// Appends all that decides how the cover can be finished: the uncovered cells, and the blocks that are still
    /// reserved. Of the cells, only the words between the wholly covered part and the untouched part are needed.
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        let Checkpoint { first_word, end_word, first_reserved, .. } = self.current;
        key.push((first_word as u64) << 32 | end_word as u64);
        key.extend(&self.uncovered[first_word..end_word]);
        key.extend(self.reserved[first_reserved..].iter().map(|&block| u64::from(block)));
    }

    /// Chooses a cell to branch on, and appends the pieces that fit on it to `options`. Appends none at a dead end.
    ///
    /// It must be called once between one [`Self::take`] and the next, unless the first is put back.
    pub(super) fn add_options(
        &mut self,
        pieces: &Pieces,
        options: &mut Vec<Piece>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let every_cell_has_a_piece = match self.current.piece {
            Some(taken) => self.rule_out_clashes(pieces, taken, meter)?,
            None => !self.fit_counts.contains(&0),
        };
        if !every_cell_has_a_piece {
            return Ok(());
        }
        meter.spend(BRANCH_WINDOW)?;
        let word_indices = self.current.first_word..self.uncovered.len();
        let uncovered = word_indices.flat_map(|word_index| ones_at(word_index, self.uncovered[word_index]));
        if let Some(cell) = uncovered.take(BRANCH_WINDOW).min_by_key(|&cell| self.fit_counts[cell as usize]) {
            // Reversed, since options are popped from the end.
            options.extend(self.pieces_by_cell.of(cell).iter().rev().filter(|&&piece| self.fits[piece as usize]));
        }
        Ok(())
    }

    /// Rules out the pieces that share a cell or a reserved block with `taken`. Returns `false`, with the job half done,
    /// as soon as an uncovered cell has no piece left.
    fn rule_out_clashes(&mut self, pieces: &Pieces, taken: Piece, meter: &mut Meter) -> Result<bool, Stop> {
        let on_cells = pieces.cells(taken).iter().map(|&cell| self.pieces_by_cell.of(cell));
        let on_blocks = pieces.reserved_blocks(taken).iter().map(|&block| self.pieces_by_block.of(block));
        for clashing in on_cells.chain(on_blocks) {
            meter.spend(1 + 2 * clashing.len())?;
            for &piece in clashing {
                let did_fit = std::mem::take(&mut self.fits[piece as usize]);
                if !did_fit {
                    continue;
                }
                self.ruled_out.push(piece);
                // All the piece's counts are lowered even at a dead end, since `put_back` raises them all.
                let mut is_dead_end = false;
                for &cell in pieces.cells(piece) {
                    self.fit_counts[cell as usize] -= 1;
                    is_dead_end |=
                        self.fit_counts[cell as usize] == 0 && bits::contains(&self.uncovered, cell as usize);
                }
                if is_dead_end {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
