use std::io::Read;
use std::path::Path;

use super::census::Census;
use super::decoration::{self, Row};
use super::doubts::Origin;
use super::layout::{Layout, Reading, filled_lines, is_separator};
use super::{Board, Tile, brackets, doubts, headings, printed};
use crate::grid::{Pos, Shape};
use crate::search::Limit;
use crate::words::folding::graphemes;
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
    reading: Reading,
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
        Self { reading: Reading::Exact, ..self }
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
    pub fn read(&self, mut source: impl Read) -> Result<Board, ReadError> {
        let mut census = Census::new(self.limits);
        let bytes = read_bytes(&mut source, self.encoding, self.limits, &mut |piece| census.add(piece))?;
        self.parse(&decode(&bytes, self.encoding)?.0)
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
        if text.len() > self.limits.get(Limit::Cells) {
            let mut census = Census::new(self.limits);
            let mut pieces = text.as_bytes().chunks(1 << 16);
            pieces.try_for_each(|piece| census.add(piece)).map_err(|error| ReadError::new(error, None))?;
        }
        let is_one_line = filled_lines(text).nth(1).is_none();
        let is_undecorated =
            |part: char| part.is_alphanumeric() || is_separator(part) || matches!(part, '#' | '?' | '.');
        let shape = if self.reading == Reading::Exact || printed::has_row_marks(text) {
            self.read_tiles(filled_lines(text), Reading::Exact, tiles)
        } else if is_one_line && text.chars().all(is_undecorated) {
            self.read_tiles(filled_lines(text), Reading::Pasted, tiles)
        } else if let Some(rows) = printed::unmarked_rows(text) {
            // A release printed line feeds, and none after the last row. Other text may as well have been typed.
            let origin = if text.contains('\r') { Origin::Typed } else { Origin::MaybePrinted };
            let is_as_printed = origin == Origin::MaybePrinted && !text.ends_with('\n');
            let has_size = rows.len() < text.len();
            if !is_as_printed && !has_size {
                doubts::refuse_other_readings(&filled_lines(rows).map(Row::from).collect::<Vec<_>>(), origin)?;
            }
            self.read_tiles(filled_lines(rows), Reading::Exact, tiles)
        } else {
            self.parse_pasted(text, tiles)
        };
        shape.map_err(|error| if is_one_line { error.without_line() } else { error })
    }

    fn parse_pasted(&self, text: &str, tiles: &mut Vec<Tile>) -> Result<Shape, ReadError> {
        let mut rows = decoration::rows_of(text);
        brackets::strip(&mut rows);
        let size = headings::strip(&mut rows)?;
        doubts::refuse_other_readings(&rows, Origin::Typed)?;
        if let (Some(_), [only]) = (&size, &mut rows[..]) {
            // Under a size, one line is one row.
            only.text += "/";
        }
        let shape = self.read_tiles(rows.iter().map(Row::as_line), Reading::Pasted, tiles)?;
        size.map_or(Ok(()), |size| size.check(shape)).map(|()| shape)
    }

    /// Adds the tiles of `lines`, which hold nothing else, to `tiles`.
    fn read_tiles<'a>(
        &self,
        lines: impl Iterator<Item = Line<'a>> + Clone,
        reading: Reading,
        tiles: &mut Vec<Tile>,
    ) -> Result<Shape, ReadError> {
        let layout = Layout::of(lines.clone(), reading);
        if lines.clone().map(|line| line.text.len()).sum::<usize>() > self.limits.get(Limit::Cells) {
            // Counted only just past the limit, so that a vast text is refused quickly.
            let cells = layout.rows().flat_map(|row| layout.tiles(row.text));
            let count = cells.take(self.limits.get(Limit::Cells).saturating_add(1 << 16)).count();
            self.limits.check(Limit::Cells, count).map_err(|error| ReadError::new(error, None))?;
        }
        let mut rows = 0;
        let mut expected = 0;
        for (row, line) in layout.rows().enumerate() {
            let fail = |kind| ReadError::new(kind, Some(line.number));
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
        if let Some(line) = layout.bare_line()
            && let Some(side) = side_of_square(line, tiles.len())?
        {
            (rows, expected) = (side, side);
        }
        Shape::new(rows, expected).map_err(|_| ReadError::new(ReadErrorKind::EmptyBoard, None))
    }
}

/// The side of the square that the `count` tiles of one bare line make, if they make one of 3x3 or more.
fn side_of_square(line: Line<'_>, count: usize) -> Result<Option<usize>, ReadError> {
    let side_of = |cells: usize| Some(cells.isqrt()).filter(|&side| side >= 3 && side * side == cells);
    doubts::refuse_rows_on_one_line(line)?;
    let has_joined_qu = !line.text.contains(is_separator) && line.text.contains("Qu");
    if side_of(count).is_none() && has_joined_qu && side_of(graphemes(line.text).count()).is_some() {
        let readings = "the tiles make a square if `Qu` is two of them, and one row if not; end each row with `/`";
        return Err(ReadError::ambiguous(readings, line.number));
    }
    Ok(side_of(count))
}
