//! The error for reading boards and word lists.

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

/// Boxed, so that a `Result` with a [`ReadError`] stays small.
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
    /// The input holds a zero byte, as archives, spreadsheets and UTF-16 with no byte order mark do.
    #[error(
        "this is binary data, or UTF-16 with no byte order mark; save it as plain text in UTF-8, or name its encoding"
    )]
    Binary,
    /// The bytes are not valid in this encoding.
    #[error("the text is not valid {0}; save it as UTF-8, or name its encoding")]
    Undecodable(Encoding),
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
    #[error("the header says {}, but the board has {} rows of {} tiles; if it is a row, end each row with `/`", quoted(header), found.rows(), found.cols())]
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
    /// Most of the list is not words. Naming its [`ListLayout`](super::ListLayout) reads it anyway.
    #[error("{cause}")]
    #[non_exhaustive]
    FewWords {
        /// What is wrong with the rest, and what to do, in words.
        cause: String,
    },
    /// A word's [value](super::DictionaryBuilder::value_column) is missing, or could not be read.
    #[error("{} in column {} is not a value", quoted(text), column.saturating_add(1))]
    #[non_exhaustive]
    Value {
        /// The column, from 0.
        column: usize,
        /// The start of what it holds.
        text: String,
    },
    /// Values were to be read from a column, but the list is not a table.
    #[error("the list is not a table, so it has no values in column {}", column.saturating_add(1))]
    #[non_exhaustive]
    NoColumn {
        /// The column, from 0.
        column: usize,
    },
    /// The text can be read in two ways. The message gives both, and says how to choose.
    #[error("{0}")]
    Ambiguous(String),
    /// A quoted field begins on the line, and never ends.
    #[error("a quote opens here and is never closed")]
    UnclosedQuote,
    /// The list is in a format that is not read, such as HTML.
    #[error("this is {0}, not a plain word list; put each word on a line of its own")]
    Format(&'static str),
    /// The list begins like an array, but is not a JSON array of strings. The message is the parser's.
    #[error("this is not a JSON array of strings ({0}); mend it, or name the layout")]
    Json(String),
    /// The list is a hunspell `.dic` file, which lacks most forms of its words.
    #[error("this hunspell file holds stems, not words; expand it first, as with `unmunch name.dic name.aff`")]
    Hunspell,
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

    /// The line, from 1. For words given as values or in JSON, the word's number, from 1.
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

    /// `message` should give the possible readings, and say how to choose one.
    #[cold]
    pub(super) fn ambiguous(message: impl Into<String>, line: usize) -> Self {
        Self::new(ReadErrorKind::Ambiguous(message.into()), Some(line))
    }

    pub(super) fn without_line(mut self) -> Self {
        self.0.line = None;
        self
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
