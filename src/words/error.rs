use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Encoding, TileError};
use crate::grid::{Pos, Shape};
use crate::search::LimitError;
use crate::text::quoted;
use crate::trie::TrieError;

/// Why a board, a word list or other text could not be read, and where.
///
/// ```
/// use gridseek::words::{Board, ReadErrorKind};
///
/// let error = "abc\nde\nfgh".parse::<Board>().unwrap_err();
/// assert!(matches!(error.kind(), ReadErrorKind::Ragged { row: 1, .. }));
/// assert_eq!(error.to_string(), "line 2: row 2 has 2 tiles, but row 1 has 3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ReadErrorKind,
    path: Option<PathBuf>,
    line: Option<usize>,
}

/// What went wrong in a [`ReadError`]. Fields count rows from 0; messages count them from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The file or reader failed.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: io::ErrorKind,
        /// What the system said.
        message: String,
    },
    /// The input holds a zero byte, as archives, spreadsheets and UTF-32 do.
    #[error("this is binary data, not text; save it as plain text in UTF-8")]
    Binary,
    /// The bytes are not valid in the encoding that was named or detected.
    #[error("the text is not valid {0}; if it is in another encoding, name that")]
    Undecodable(Encoding),
    /// Some lines are UTF-8 and some are not.
    #[error("the text mixes UTF-8 with another encoding; save it in one, or name the one to use")]
    MixedEncodings,
    /// The input is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The board has no tiles.
    #[error("the board is empty")]
    EmptyBoard,
    /// A row is not as long as the first.
    #[error("row {} has {found} tile{}, but row 1 has {expected}", row + 1, if *found == 1 { "" } else { "s" })]
    #[non_exhaustive]
    Ragged {
        /// The row that differs.
        row: usize,
        /// The first row's length.
        expected: usize,
        /// This row's length.
        found: usize,
    },
    /// The size header disagrees with the rows below it.
    #[error("the header says {}, but the board has {} rows of {} tiles", quoted(header), found.rows(), found.cols())]
    #[non_exhaustive]
    Header {
        /// The header's text.
        header: String,
        /// The shape of the rows.
        found: Shape,
    },
    /// A tile is malformed.
    #[error("row {}, column {}: {cause}", pos.row + 1, pos.col + 1)]
    #[non_exhaustive]
    Tile {
        /// Where it stands.
        pos: Pos,
        /// What is wrong with it.
        cause: TileError,
    },
    /// The list is empty, or all of it was skipped.
    #[error("the list has no words{}{skipped}", if skipped.is_empty() { "" } else { "; " })]
    #[non_exhaustive]
    NoWords {
        /// What was skipped, in words. It may be empty.
        skipped: String,
    },
    /// A word given as a value has no letters.
    #[error("the word is empty")]
    EmptyWord,
    /// Most of the list would be lost, or is not words. Naming its [`ListLayout`](super::ListLayout) reads it anyway.
    #[error("{cause}")]
    #[non_exhaustive]
    FewWords {
        /// What is wrong with the rest, and what to do, in words.
        cause: String,
    },
    /// The text can be read in two ways, and nothing in it says which is meant.
    #[error("{0}")]
    Ambiguous(&'static str),
    /// The list has all its words on one line, with only spaces between.
    #[error("all the words are on one line; put commas between them, or each on a line of its own")]
    OneLine,
    /// A quoted field begins on the line, and never ends.
    #[error("a quote opens here and is never closed")]
    UnclosedQuote,
    /// The list is in a format that is not read, such as HTML.
    #[error("this is {0}, not a plain word list; put each word on a line of its own")]
    Format(&'static str),
    /// The list is too large for a trie.
    #[error(transparent)]
    Trie(#[from] TrieError),
}

impl ReadError {
    /// The cause.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.0.kind
    }

    /// The file, if it was opened by its path.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line, from 1. For words given as values, the word's place.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    #[cold]
    pub(super) fn new(kind: impl Into<ReadErrorKind>, line: Option<usize>) -> Self {
        Self(Box::new(Details { kind: kind.into(), path: None, line }))
    }

    #[cold]
    pub(super) fn io(error: &io::Error) -> Self {
        Self::new(ReadErrorKind::Io { kind: error.kind(), message: error.to_string() }, None)
    }

    pub(super) fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", crate::text::printable(path.display()))?;
        }
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        self.kind().fmt(f)
    }
}

impl std::error::Error for ReadError {}
