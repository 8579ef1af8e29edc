//! The argument of a scoring function.

use crate::grid::Pos;
use crate::words::segmentation::letters;
use crate::words::{Board, Word};

/// A word along a path on a board: what a [`Scoring`](super::Scoring) sees.
#[derive(Clone, Copy, Debug)]
pub struct Play<'a> {
    pub(in crate::words) word: Word<'a>,
    pub(in crate::words) board: &'a Board,
    pub(in crate::words) path: &'a [Pos],
    /// The cell of each letter.
    pub(in crate::words) letter_cells: &'a [Pos],
    /// The indices in the word of the letters that are swapped in, in ascending order.
    pub(in crate::words) swaps: &'a [u32],
    /// Whether the word's other paths may have swaps.
    pub(in crate::words) may_swap: bool,
}

impl<'a> Play<'a> {
    /// The word.
    pub fn word(&self) -> Word<'a> {
        self.word
    }

    /// The board.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The cells, one for each tile played.
    pub fn path(&self) -> &'a [Pos] {
        self.path
    }

    /// The cells that are [swapped](crate::words::Solver::max_swaps), in the order of the path.
    pub fn swaps(&self) -> impl ExactSizeIterator<Item = Pos> + use<'a> {
        let letter_cells = self.letter_cells;
        self.swaps.iter().map(move |&index| letter_cells[index as usize])
    }

    /// Each folded letter of the word, with the cell that gives it. A tile `qu` gives two.
    pub fn letters(&self) -> impl Iterator<Item = (Pos, &'a str)> + use<'a> {
        self.letter_cells.iter().copied().zip(letters(self.word.folded()))
    }
}
