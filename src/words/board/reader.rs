use std::io::Read;
use std::path::Path;

use super::census::Census;
use super::layout::{Guessing, Layout, is_printed_form, is_separator, size_in};
use super::{Board, Tile, pasted};
use crate::grid::{Pos, Shape};
use crate::search::Limit;
use crate::text::excerpt;
use crate::words::detect::could_be_western;
use crate::words::text::{numbered_lines, read_file};
use crate::words::{Encoding, Limits, ReadError, ReadErrorKind, TextReader};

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
    encoding: Option<Encoding>,
    fallback_encoding: Option<Encoding>,
    guessing: Guessing,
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

    /// Guesses nothing. Every line is a row of tiles: none is a title, a size or decoration, one line is never made a
    /// square, and `Qu` is one tile only between separators.
    ///
    /// ```
    /// use gridseek::words::BoardReader;
    ///
    /// let text = "1 cat\n2 dog";
    /// assert_eq!(BoardReader::new().parse(text)?.to_string(), "cat/dog");
    /// assert_eq!(BoardReader::new().exact().parse(text)?.to_string(), "1 cat/2 dog");
    /// # Ok::<(), gridseek::words::ReadError>(())
    /// ```
    pub fn exact(self) -> Self {
        Self { guessing: Guessing::Off, ..self }
    }

    /// Sets the limits on cells and bytes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Names the encoding of files. By default a file is UTF-8, UTF-16 or Windows-1252, and one that looks like none of
    /// them is refused: a board's letters spell no words to tell another encoding by.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Names the encoding of files that prove to be neither UTF-8 nor UTF-16.
    pub fn fallback_encoding(self, encoding: Encoding) -> Self {
        Self { fallback_encoding: Some(encoding), ..self }
    }

    /// The board in `text`.
    ///
    /// # Errors
    /// If the text is not a board, or is past a limit.
    pub fn parse(&self, text: &str) -> Result<Board, ReadError> {
        let mut board = Board::default();
        self.parse_into(text, &mut board).map(|()| board)
    }

    /// [`Self::parse`], in the memory of `board`: a loop over many boards with no decoration allocates nothing.
    ///
    /// # Errors
    /// If the text is not a board, or is past a limit. `board` is then one hole.
    #[inline]
    pub fn parse_into(&self, text: &str, board: &mut Board) -> Result<(), ReadError> {
        board.0.refill(Tile::HOLE, |tiles| {
            self.limits.check(Limit::FileBytes, text.len()).map_err(|error| ReadError::new(error, None))?;
            if let Some(shape) = self.parse_plain(text.as_bytes(), tiles) {
                return Ok(shape);
            }
            tiles.clear();
            self.parse_any(text, tiles)
        })
    }

    /// The board that is all of `source`.
    ///
    /// # Errors
    /// If reading fails, or the text is not a board, or is past a limit.
    pub fn read(&self, source: impl Read) -> Result<Board, ReadError> {
        let fallback = self.fallback_encoding.unwrap_or(Encoding::WINDOWS_1252);
        let mut blocks = TextReader::of_whole_text(source, self.limits, self.encoding).fallback_encoding(fallback);
        let (mut text, mut census) = (String::new(), Census::new(self.limits));
        while let Some(block) = blocks.next_watched(&mut |bytes| census.add(bytes)) {
            text += block?.text();
        }
        let is_assumed = self.encoding.or(self.fallback_encoding).is_none() && blocks.encoding_used() == fallback;
        if is_assumed && !could_be_western(&text) {
            let line = numbered_lines(&text, 1).find(|line| !line.text.is_ascii()).map(|line| line.number);
            let cause = "this is not UTF-8, and a board's letters do not show which encoding it is; name the encoding";
            return Err(ReadError::new(ReadErrorKind::Ambiguous(cause), line));
        }
        self.parse(&text)
    }

    /// The board in the file at `path`.
    ///
    /// # Errors
    /// As for [`Self::read`], naming the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Board, ReadError> {
        read_file(path.as_ref(), self.limits, |file| self.read(file))
    }

    /// The usual form, quickly: rows of ASCII letters between slashes.
    #[inline]
    fn parse_plain(&self, text: &[u8], tiles: &mut Vec<Tile>) -> Option<Shape> {
        let cols = text.iter().position(|&byte| byte == b'/')?;
        let shape = Shape::new(text.len().div_ceil(cols + 1), cols).ok()?;
        if self.limits.check(Limit::Cells, shape.cell_count()).is_err() {
            return None;
        }
        let mut is_plain = true;
        for row in text.chunks(cols + 1) {
            is_plain &= row.get(cols).is_none_or(|&byte| byte == b'/');
            tiles.extend(row.get(..cols)?.iter().map(|&byte| {
                is_plain &= byte.is_ascii_alphabetic();
                Tile::from_letter(byte, self.q_as_qu.then_some(b'q'))
            }));
        }
        is_plain.then_some(shape)
    }

    fn parse_any(&self, text: &str, tiles: &mut Vec<Tile>) -> Result<Shape, ReadError> {
        let may_be_vast = text.len() > self.limits.get(Limit::Cells);
        if may_be_vast {
            let mut census = Census::new(self.limits);
            text.as_bytes()
                .chunks(1 << 16)
                .try_for_each(|bytes| census.add(bytes))
                .map_err(|error| ReadError::new(error, None))?;
        }
        let guessing = if is_printed_form(text) { Guessing::Off } else { self.guessing };
        let text = match guessing {
            Guessing::On => pasted::strip(text)?,
            Guessing::Off => text.into(),
        };
        let layout = Layout::of(&text, guessing);
        if may_be_vast {
            // Counted only just past the limit, so that a vast text is refused quickly.
            let cells = layout.rows().flat_map(|row| layout.tiles(row.text));
            let count = cells.take(self.limits.get(Limit::Cells).saturating_add(1 << 16)).count();
            self.limits.check(Limit::Cells, count).map_err(|error| ReadError::new(error, None))?;
        }
        let (mut rows, mut expected) = (0, 0);
        for (row, line) in layout.rows().enumerate() {
            let fail = |kind| ReadError::new(kind, layout.has_several_lines.then_some(line.number));
            let before = tiles.len();
            for (col, tile) in layout.tiles(line.text).enumerate() {
                let parsed = tile.parse().and_then(|tile: Tile| if self.q_as_qu { tile.with_qu() } else { Ok(tile) });
                tiles.push(parsed.map_err(|cause| fail(ReadErrorKind::Tile { pos: Pos::new(row, col), cause }))?);
            }
            let found = tiles.len() - before;
            if row > 0 && found != expected {
                return Err(fail(ReadErrorKind::Ragged { row, expected, found }));
            }
            (rows, expected) = (row + 1, found);
        }
        let side_of = |cells: usize| {
            Some(cells.isqrt()).filter(|&side| layout.may_be_square && side >= 3 && side * side == cells)
        };
        let joined_qus = || tiles.iter().filter(|tile| tile.as_str() == "Qu").count().min(text.matches("Qu").count());
        if let Some(side) = side_of(tiles.len()) {
            (rows, expected) = (side, side);
        } else if layout.may_be_square && !text.contains(is_separator) && side_of(tiles.len() + joined_qus()).is_some()
        {
            let cause = "the tiles make a square only if `Qu` is two of them; write `/` after each row";
            return Err(ReadError::new(ReadErrorKind::Ambiguous(cause), None));
        }
        let found = Shape::new(rows, expected).map_err(|_| ReadError::new(ReadErrorKind::EmptyBoard, None))?;
        match layout.header {
            Some(line) if size_in(line.text).map(|size| size.map(str::parse)) != Some([Ok(rows), Ok(expected)]) => {
                Err(ReadError::new(ReadErrorKind::Header { header: excerpt(line.text), found }, Some(line.number)))
            }
            _ => Ok(found),
        }
    }
}
