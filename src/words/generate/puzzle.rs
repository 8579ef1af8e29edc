//! What the generator returns: a board and its answer key.

use crate::grid::Path;
use crate::words::Board;

/// A generated board, and where its required words lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) answers: Vec<Answer>,
}

/// A required word, and a path that spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    pub(super) word: String,
    pub(super) path: Path,
}

impl Puzzle {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Takes the board out.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The answer key: the words of [`Generator::containing`](super::Generator::containing), in order.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }
}

impl Answer {
    /// The word, as it was given.
    pub fn text(&self) -> &str {
        &self.word
    }

    /// Its cells.
    pub fn path(&self) -> &Path {
        &self.path
    }
}
