//! Parses board text, by the first of these that fits it:
//!
//! 1. Rows of ASCII letters between slashes, in one pass.
//! 2. A form that the library prints, or one undecorated line, cut straight into tiles.
//! 3. Pasted text, which is cleaned up and checked for other readings first.

use std::io::Read;
use std::path::Path;

use super::ambiguity::Provenance;
use super::cell_estimate::CellEstimate;
use super::decoration::{self, Row};
use super::layout::{Layout, Source};
use super::tokens::{Mode, is_separator, nonblank_lines};
use super::{Board, Tile, ambiguity, brackets, headings, printed};
use crate::grid::{Pos, Shape};
use crate::search::Limit;
use crate::words::segmentation::graphemes;
use crate::words::text::{Line, decode, read_bytes, read_file};
use crate::words::{Encoding, Limits, ReadError, ReadErrorKind};

/// Reads [board text](Board#board-text) with options. For the defaults, `text.parse()` will do.
///
/// ```
/// use gridseek::words::BoardReader;
///
/// let board = BoardReader::new().q_as_qu().parse("2 2\nQ I\nT E")?;
/// assert_eq!(board.to_string(), "Qu I/T E");
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BoardReader {
    q_as_qu: bool,
    limits: Limits,
    encoding: Encoding,
    mode: Mode,
}

impl BoardReader {
    /// A reader with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a tile `q` as `qu`, as printed on Boggle's die.
    pub fn q_as_qu(self) -> Self {
        Self { q_as_qu: true, ..self }
    }

    /// Takes every line for a row of tiles: none is a title, a size or decoration, one line is never made a
    /// square, and `Qu` is one tile only between separators.
    ///
    /// ```
    /// use gridseek::words::BoardReader;
    ///
    /// let text = "1 2\n3 4";
    /// assert!(BoardReader::new().parse(text).is_err());
    /// assert_eq!(BoardReader::new().exact().parse(text)?.to_string(), "12/34");
    /// # Ok::<(), gridseek::words::ReadError>(())
    /// ```
    pub fn exact(self) -> Self {
        Self { mode: Mode::Exact, ..self }
    }

    /// Sets the limits on cells and bytes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Names the encoding of a reader or file that has no byte order mark. By default it is UTF-8.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// The board in `text`.
    ///
    /// # Errors
    /// If the text is not a board, or is past a limit.
    pub fn parse(&self, text: &str) -> Result<Board, ReadError> {
        let mut board = Board::default();
        self.parse_into(text, &mut board).map(|()| board)
    }

    /// [`Self::parse`], in the memory of `board`: a loop over many plain one-line boards allocates nothing.
    ///
    /// # Errors
    /// If the text is not a board, or is past a limit. `board` is then one hole.
    #[inline]
    pub fn parse_into(&self, text: &str, board: &mut Board) -> Result<(), ReadError> {
        board.0.refill(Tile::HOLE, |tiles| {
            self.limits.check(Limit::FileBytes, text.len()).map_err(|error| ReadError::new(error, None))?;
            if let Some(shape) = self.parse_ascii_rows(text.as_bytes(), tiles) {
                return Ok(shape);
            }
            tiles.clear();
            self.parse_general(text, tiles)
        })
    }

    /// The board that is all of `source`.
    ///
    /// # Errors
    /// If reading fails, or the text is not a board, or is past a limit.
    pub fn read(&self, mut source: impl Read) -> Result<Board, ReadError> {
        let mut estimate = CellEstimate::new(self.limits);
        let bytes = read_bytes(&mut source, self.encoding, self.limits, &mut |chunk| estimate.add(chunk))?;
        self.parse(&decode(&bytes, self.encoding)?.0)
    }

    /// The board in the file at `path`.
    ///
    /// # Errors
    /// As for [`Self::read`], naming the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Board, ReadError> {
        read_file(path.as_ref(), self.limits, |file| self.read(file))
    }

    /// The fast path, for rows of ASCII letters between slashes. `None` for any other text, with junk left in `tiles`.
    #[inline]
    fn parse_ascii_rows(&self, text: &[u8], tiles: &mut Vec<Tile>) -> Option<Shape> {
        let cols = text.iter().position(|&byte| byte == b'/')?;
        let shape = Shape::new(text.len().div_ceil(cols + 1), cols).ok()?;
        if self.limits.check(Limit::Cells, shape.cell_count()).is_err() {
            return None;
        }
        // Branch-free: every byte is made a tile, and validity is tested once at the end.
        let mut is_valid = true;
        for row in text.chunks(cols + 1) {
            is_valid &= row.get(cols).is_none_or(|&byte| byte == b'/');
            tiles.extend(row.get(..cols)?.iter().map(|&byte| {
                is_valid &= byte.is_ascii_alphabetic();
                Tile::from_letter(byte, self.q_as_qu.then_some(b'q'))
            }));
        }
        is_valid.then_some(shape)
    }

    fn parse_general(&self, text: &str, tiles: &mut Vec<Tile>) -> Result<Shape, ReadError> {
        // A cell takes at least one byte, so shorter text cannot be over the limit.
        if text.len() > self.limits.get(Limit::Cells) {
            let mut estimate = CellEstimate::new(self.limits);
            let mut chunks = text.as_bytes().chunks(1 << 16);
            chunks.try_for_each(|chunk| estimate.add(chunk)).map_err(|error| ReadError::new(error, None))?;
        }
        let is_one_line = nonblank_lines(text).nth(1).is_none();
        let is_undecorated = |character: char| {
            character.is_alphanumeric() || is_separator(character) || matches!(character, '#' | '?' | '.')
        };
        let shape = if self.mode == Mode::Exact || printed::has_row_slashes(text) {
            self.read_tiles(Source::Text(text), Mode::Exact, tiles)
        } else if is_one_line && text.chars().all(is_undecorated) {
            self.read_tiles(Source::Text(text), Mode::Pasted, tiles)
        } else if let Some(rows) = printed::unmarked_rows(text) {
            // The library prints `\n` between rows, and nothing after the last. Other text may as well have been typed.
            let provenance = if text.contains('\r') { Provenance::Typed } else { Provenance::MaybePrinted };
            let is_as_printed = provenance == Provenance::MaybePrinted && !text.ends_with('\n');
            let has_size = rows.len() < text.len();
            if !is_as_printed && !has_size {
                ambiguity::refuse_other_readings(&nonblank_lines(rows).map(Row::from).collect::<Vec<_>>(), provenance)?;
            }
            self.read_tiles(Source::Text(rows), Mode::Exact, tiles)
        } else {
            self.parse_pasted(text, tiles)
        };
        shape.map_err(|error| if is_one_line { error.without_line() } else { error })
    }

    fn parse_pasted(&self, text: &str, tiles: &mut Vec<Tile>) -> Result<Shape, ReadError> {
        let mut rows = decoration::rows_of(text);
        brackets::strip(&mut rows);
        let size = headings::strip(&mut rows)?;
        ambiguity::refuse_other_readings(&rows, Provenance::Typed)?;
        if let (Some(_), [only]) = (&size, &mut rows[..]) {
            // Under a size, one line is one row.
            only.text += "/";
        }
        let shape = self.read_tiles(Source::Rows(&rows), Mode::Pasted, tiles)?;
        size.map_or(Ok(()), |size| size.check(shape)).map(|()| shape)
    }

    /// Adds the tiles of `source` to `tiles`, and returns the board's shape.
    fn read_tiles(&self, source: Source<'_>, mode: Mode, tiles: &mut Vec<Tile>) -> Result<Shape, ReadError> {
        let layout = Layout::of(source, mode);
        if source.lines().map(|line| line.text.len()).sum::<usize>() > self.limits.get(Limit::Cells) {
            // Counted only just past the limit, so that a vast text is refused quickly.
            let cells = layout.rows().flat_map(|row| layout.tiles(row.text));
            let count = cells.take(self.limits.get(Limit::Cells).saturating_add(1 << 16)).count();
            self.limits.check(Limit::Cells, count).map_err(|error| ReadError::new(error, None))?;
        }
        let mut rows = 0;
        let mut cols = 0;
        for (row, line) in layout.rows().enumerate() {
            let fail = |kind| ReadError::new(kind, Some(line.number));
            let before = tiles.len();
            for (col, tile) in layout.tiles(line.text).enumerate() {
                let parsed = tile.parse().and_then(|tile: Tile| if self.q_as_qu { tile.with_qu() } else { Ok(tile) });
                tiles.push(parsed.map_err(|cause| fail(ReadErrorKind::Tile { pos: Pos::new(row, col), cause }))?);
            }
            let found = tiles.len() - before;
            if row > 0 && found != cols {
                return Err(fail(ReadErrorKind::Ragged { row, expected: cols, found }));
            }
            rows = row + 1;
            cols = found;
        }
        if let Some(line) = layout.lone_line()
            && let Some(side) = side_of_square(line, tiles.len())?
        {
            (rows, cols) = (side, side);
        }
        Shape::new(rows, cols).map_err(|_| ReadError::new(ReadErrorKind::EmptyBoard, None))
    }
}

/// The side of the square that the `count` tiles of a lone line make, if they make one of 3x3 or more.
fn side_of_square(line: Line<'_>, count: usize) -> Result<Option<usize>, ReadError> {
    let side_of = |cells: usize| Some(cells.isqrt()).filter(|&side| side >= 3 && side * side == cells);
    ambiguity::refuse_rows_on_one_line(line)?;
    let has_joined_qu = !line.text.contains(is_separator) && line.text.contains("Qu");
    if side_of(count).is_none() && has_joined_qu && side_of(graphemes(line.text).count()).is_some() {
        let message = "the tiles make a square if `Qu` is two of them, and one row if not; end each row with `/`";
        return Err(ReadError::ambiguous(message, line.number));
    }
    Ok(side_of(count))
}
