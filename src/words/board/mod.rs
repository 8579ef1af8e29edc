//! Boards and their text.

mod layout;
mod reader;
#[cfg(feature = "serde")]
mod serde_forms;
mod tile;

use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

pub use reader::BoardReader;
pub use tile::{Tile, TileError};

use super::ReadError;
use super::folding::letters;
use crate::grid::Grid;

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

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        BoardReader::new().parse(text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let splits_as_it_is = |row: &[Tile]| {
            row.iter().all(|tile| tile.ascii() != 0)
                || letters(&row.iter().map(Tile::as_str).collect::<String>()).eq(row.iter().map(Tile::as_str))
        };
        let (rows, cols) = (self.shape().rows(), self.shape().cols());
        let needs_separators = !self.rows().all(splits_as_it_is);
        let is_number = |tile: &Tile| layout::is_number(tile.as_str());
        if f.alternate() && cols == 2 && self.as_slice()[..2].iter().all(is_number) {
            writeln!(f, "{rows} {cols}")?;
        }
        for (pos, tile) in self.iter() {
            if pos.col == 0 && pos.row > 0 {
                f.write_char(if f.alternate() { '\n' } else { '/' })?;
            } else if pos.col > 0 && (needs_separators || f.alternate()) {
                f.write_char(' ')?;
            }
            f.write_str(tile.as_str())?;
            if cols == 1 && needs_separators {
                f.write_char(',')?;
            }
        }
        if rows == 1 { f.write_char('/') } else { Ok(()) }
    }
}
