//! Chooses cells on a crowded board, by looking ahead to the other words.
//!
//! A letter's *partners* are the letters that come next to it in some required word. If a letter is written beside its partners,
//! those words can share it later.

use crate::compile::Cell;
use crate::words::generate::spelled_word::SpelledWord;
use crate::words::generate::tiles::TileId;

/// Sets of letters are bitmasks. Past 64 letters some share a bit, which only blunts a heuristic.
pub(super) struct Partners {
    /// By tile, its own letter.
    letter: Vec<u64>,
    /// By tile, the partners of that.
    wanted: Vec<u64>,
}

impl Partners {
    /// `letter_of` has, by tile, the index of its symbol if it is one letter.
    pub(super) fn new(words: &[SpelledWord], letter_of: &[Option<usize>]) -> Self {
        let mut partners = [0; 64];
        for pair in words.iter().flat_map(|word| word.symbols.windows(2)) {
            let [first, second] = [pair[0].index() % 64, pair[1].index() % 64];
            partners[first] |= 1 << second;
            partners[second] |= 1 << first;
        }
        Self {
            letter: letter_of.iter().map(|letter| letter.map_or(0, |letter| 1 << (letter % 64))).collect(),
            wanted: letter_of.iter().map(|letter| letter.map_or(0, |letter| partners[letter % 64])).collect(),
        }
    }

    /// The cost of writing `tile` on a cell: 4 for each partner that is not among its `neighbours`, and 8 more for each that no
    /// empty neighbour is left for. `tiles` has the tile of each cell.
    #[inline]
    pub(super) fn cost(&self, tile: TileId, neighbours: &[Cell], tiles: &[TileId]) -> u64 {
        let mut missing = self.wanted[tile.index()];
        let mut empty_cells = 0;
        for &neighbour in neighbours {
            let held = tiles[neighbour as usize];
            missing &= !self.letter[held.index()];
            empty_cells += u32::from(held == TileId::EMPTY);
        }
        u64::from(4 * missing.count_ones() + 8 * missing.count_ones().saturating_sub(empty_cells))
    }
}
