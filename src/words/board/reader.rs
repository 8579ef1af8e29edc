use std::io::Read;
use std::path::Path;

use super::layout::{Layout, groups};
use super::{Board, Tile};
use crate::grid::{Pos, Shape, excerpt};
use crate::search::Limit;
use crate::words::text::read_file;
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

    /// Sets the limits on cells and bytes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Names the encoding of files. By default it is detected, as [`TextReader`] describes.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// The board in `text`.
    ///
    /// # Errors
    /// If the text is not a board, or is past a limit.
    pub fn parse(&self, text: &str) -> Result<Board, ReadError> {
        let mut board = Board::default();
        self.parse_into(text, &mut board).map(|()| board)
    }

    /// [`Self::parse`], in the memory of `board`: a loop over many boards allocates nothing.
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
        let blocks = TextReader::configured(source, self.limits, self.encoding);
        self.parse(&blocks.map(|block| block.map(|block| block.into_text())).collect::<Result<String, _>>()?)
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
        let layout = Layout::of(text);
        if text.len() > self.limits.get(Limit::Cells) {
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
        let side = tiles.len().isqrt();
        if layout.may_be_square && side >= 3 && side * side == tiles.len() {
            (rows, expected) = (side, side);
        }
        let found = Shape::new(rows, expected).map_err(|_| ReadError::new(ReadErrorKind::EmptyBoard, None))?;
        match layout.header {
            Some(line) if !groups(line.text).map(str::parse).eq([Ok(rows), Ok(expected)]) => {
                Err(ReadError::new(ReadErrorKind::Header { header: excerpt(line.text), found }, Some(line.number)))
            }
            _ => Ok(found),
        }
    }
}
