//! What the generator returns: a board and its answer key.

use crate::grid::{Path, Pos};
use crate::words::segmentation::letters;
use crate::words::{Board, Folding};

/// A generated board, and where its required words lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) answers: Vec<Answer>,
    pub(super) message_cells: Vec<Pos>,
    pub(super) has_missed_target: bool,
    // What a printed page needs to know of the request.
    pub(in crate::words) message_words: Vec<MessageWord>,
    pub(in crate::words) is_cover: bool,
    pub(in crate::words) is_hex: bool,
    pub(in crate::words) is_turkish: bool,
}

/// A word of the message, in the two forms that are printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::words) struct MessageWord {
    pub(in crate::words) text: String,
    /// A blank for each letter on the board: `don't` is `_ _ _ ' _`, and `ß` has two if it folds to `ss`.
    pub(in crate::words) blanks: String,
}

impl MessageWord {
    pub(super) fn new(text: &str, folding: &Folding) -> Self {
        let mut marks = Vec::new();
        for letter in letters(text) {
            if letter.starts_with(char::is_alphanumeric) {
                marks.extend(letters(&folding.fold(letter)).map(|_| "_"));
            } else {
                marks.push(letter);
            }
        }
        Self { text: text.to_owned(), blanks: marks.join(" ") }
    }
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

    /// The answer key: the words of [`Generator::containing`](super::Generator::containing), in order, and each once.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The cells of the [message](super::Generator::message), in reading order.
    pub fn message_cells(&self) -> &[Pos] {
        &self.message_cells
    }

    /// Whether the board is rated below the [target](super::Objective::target) that it was made for. It is then the best that
    /// was met before the budget ran out.
    pub fn missed_target(&self) -> bool {
        self.has_missed_target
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
