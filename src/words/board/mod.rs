//! Boards and their text.
//!
//! Text in a form that the library has [`printed`] is cut straight into tiles. Other text first loses its
//! [`decoration`], [`brackets`] and [`headings`], and is refused if an [`ambiguity`] remains in what is left.
//! [`layout`] does the cutting, and [`reader`] chooses between these routes.

mod ambiguity;
mod brackets;
mod cell_estimate;
mod decoration;
mod headings;
mod layout;
mod printed;
mod reader;
#[cfg(feature = "serde")]
mod serde_forms;
mod tile;
mod tokens;

use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

pub use reader::BoardReader;
pub use tile::{Tile, TileError};

use super::ReadError;
use super::segmentation::graphemes;
use crate::grid::Grid;
use crate::text::with_ltr_marks;

/// A [`Grid`] of [`Tile`]s, which it derefs to, with a text form.
///
/// ```
/// use gridseek::Pos;
/// use gridseek::words::{Board, Tile};
///
/// let mut board: Board = "qu i/t e".parse()?;
/// board[Pos::new(0, 0)] = Tile::WILDCARD;
/// assert_eq!(board.to_string(), "?i/te");
/// assert_eq!(format!("{board:#}"), "? i\nt e");
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
///
/// # Board text
/// - A line break or `/` ends a row. Blank lines and white space around a row are ignored.
/// - A first line of two numbers is `rows columns`, and must agree with the rows below it.
/// - If any row holds spaces, tabs, commas or semicolons, those separate the tiles in every row.
///   Otherwise each grapheme is a tile.
/// - In one line with no `/`, three or more groups of one length, three letters or more, are rows:
///   `pers latg sine ters`. Failing that, 9, 16, 25… tiles are a square. A closing `/` keeps one row.
///
/// That is all there is to text with a `/` on its one line, or at the end of every line. Other text may also carry what
/// people paste around a board: table lines, brackets and quotes, a title, `3x3`, and `Qu` in a row of capitals. Text that
/// could be read in two ways, such as rows with labels, is refused with both readings, unless it is byte for byte what `{:#}`
/// prints for some board. [`BoardReader::exact`] takes every line for a row of tiles.
///
/// Whatever a board prints, on one line or with `{:#}` on several, parses back to an equal board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Grid<Tile>);

/// One hole: something for [`BoardReader::parse_into`] to overwrite.
impl Default for Board {
    fn default() -> Self {
        Self(Grid::single(Tile::HOLE))
    }
}

impl From<Grid<Tile>> for Board {
    fn from(grid: Grid<Tile>) -> Self {
        Self(grid)
    }
}

impl From<Board> for Grid<Tile> {
    fn from(board: Board) -> Self {
        board.0
    }
}

impl Deref for Board {
    type Target = Grid<Tile>;

    fn deref(&self) -> &Grid<Tile> {
        &self.0
    }
}

impl DerefMut for Board {
    fn deref_mut(&mut self) -> &mut Grid<Tile> {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a Board {
    type Item = <&'a Grid<Tile> as IntoIterator>::Item;
    type IntoIter = <&'a Grid<Tile> as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        (&self.0).into_iter()
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        BoardReader::new().parse(text)
    }
}

impl Board {
    /// Tiles get spaces between them only if they could not be told apart otherwise. One column has no room for a space,
    /// so its tiles end in a comma. One row ends in `/`, so that it is not read back as a square.
    fn write_one_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_one_grapheme_each = |row: &[Tile]| {
            row.iter().all(|tile| tile.ascii() != 0)
                || graphemes(&row.iter().map(Tile::as_str).collect::<String>()).eq(row.iter().map(Tile::as_str))
        };
        let needs_separators = !self.rows().all(is_one_grapheme_each);
        for (pos, tile) in self.iter() {
            if pos.col == 0 && pos.row > 0 {
                f.write_char('/')?;
            } else if pos.col > 0 && needs_separators {
                f.write_char(' ')?;
            }
            f.write_str(tile.as_str())?;
            if self.shape().cols() == 1 && needs_separators {
                f.write_char(',')?;
            }
        }
        if self.shape().rows() == 1 { f.write_char('/') } else { Ok(()) }
    }

    /// A line for each row, which ends in `row_end`.
    fn to_lines(&self, row_end: &str) -> String {
        let needs_commas = self.shape().cols() == 1
            && self.as_slice().iter().any(|tile| graphemes(&with_ltr_marks(tile.as_str())).nth(1).is_some());
        let line = |row: &[Tile]| {
            let tiles: Vec<_> = row.iter().map(|tile| with_ltr_marks(tile.as_str())).collect();
            tiles.join(" ") + if needs_commas { "," } else { "" } + row_end
        };
        self.rows().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.write_one_line(f);
        }
        // Some tiles would be taken for decoration, unless each row ends in `/`. The text must read back with a line end
        // after it too, as `println!` leaves it.
        if self.shape().rows() > 1 {
            let text = self.to_lines("");
            if format!("{text}\n").parse().as_ref() == Ok(self) {
                return f.write_str(&text);
            }
        }
        f.write_str(&self.to_lines("/"))
    }
}
