//! Parses grids from text.

use std::fmt::Display;
use std::str::FromStr;

use super::{Grid, GridError, Pos};
use crate::text::excerpt;

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, tail) = rest.split_at(line_length(rest.as_bytes()));
        let ending_len = if tail.starts_with("\r\n") { 2 } else { tail.len().min(1) };
        rest = &tail[ending_len..];
        Some(line)
    })
}

/// The number of bytes before the first CR or LF. It tests eight at a time in a `u64`, because word lists have lines
/// too short to repay a call to `memchr`.
#[inline]
fn line_length(bytes: &[u8]) -> usize {
    const ONE_IN_EACH_BYTE: u64 = u64::MAX / 255;
    // The usual test for a zero byte. It sets the top bit of the first byte that equals `byte`, and of none before that one.
    let first_equal = |chunk: u64, byte: u8| {
        let difference = chunk ^ (ONE_IN_EACH_BYTE * u64::from(byte));
        difference.wrapping_sub(ONE_IN_EACH_BYTE) & !difference & (ONE_IN_EACH_BYTE << 7)
    };
    let (chunks, tail) = bytes.as_chunks::<8>();
    for (index, chunk) in chunks.iter().enumerate() {
        let chunk = u64::from_le_bytes(*chunk);
        let ends = first_equal(chunk, b'\n') | first_equal(chunk, b'\r');
        if ends != 0 {
            return index * 8 + ends.trailing_zeros() as usize / 8;
        }
    }
    chunks.len() * 8 + tail.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()
}

/// The lines of `text`, less a byte order mark and the empty lines around them.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    lines(text.trim_start_matches('\u{feff}').trim_matches(['\n', '\r']))
}

/// Each line is a row and each character, spaces included, is a cell.
impl FromStr for Grid<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        Self::from_rows(rows(text).map(str::chars))
    }
}

impl<T: FromStr<Err: Display>> Grid<T> {
    /// Reads a row from each line, and a cell from each run of characters between white space. For `0123` as
    /// four cells, see [`from_digits`](Grid::from_digits).
    ///
    /// ```
    /// let grid = gridseek::Grid::<i32>::from_tokens("10 -2\n 3 44")?;
    /// assert_eq!(grid.as_slice(), [10, -2, 3, 44]);
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a token does not parse, or the rows differ in length or hold no cells.
    pub fn from_tokens(text: &str) -> Result<Self, GridError> {
        Self::from_parts(rows(text.trim()).map(str::split_whitespace), str::parse)
    }
}

impl<T> Grid<T> {
    /// Reads a row from each line, and has `cell` read each character, spaces included.
    ///
    /// ```
    /// let read = |mark| match mark {
    ///     '#' | '.' => Ok(mark == '#'),
    ///     _ => Err("expected # or ."),
    /// };
    /// let walls = gridseek::Grid::from_chars("#.\n..", read)?;
    /// assert_eq!(walls.as_slice(), [true, false, false, false]);
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If `cell` refuses a character, or the rows differ in length or hold no cells.
    pub fn from_chars<E: Display>(text: &str, cell: impl FnMut(char) -> Result<T, E>) -> Result<Self, GridError> {
        Self::from_parts(rows(text).map(str::chars), cell)
    }

    /// Parses each token or character of `rows` with `cell`, and says where the first failure is.
    fn from_parts<P: Display + Copy, E: Display>(
        rows: impl Iterator<Item = impl Iterator<Item = P>>,
        mut cell: impl FnMut(P) -> Result<T, E>,
    ) -> Result<Self, GridError> {
        let read_row = |(row, parts): (usize, _)| -> Result<Vec<T>, GridError> {
            let read = |(col, part): (usize, P)| {
                cell(part).map_err(|cause| GridError::Token {
                    pos: Pos::new(row, col),
                    token: excerpt(&part.to_string()),
                    cause: cause.to_string(),
                })
            };
            Iterator::enumerate(parts).map(read).collect()
        };
        Self::from_rows(rows.enumerate().map(read_row).collect::<Result<Vec<_>, _>>()?)
    }
}

impl Grid<u8> {
    /// Reads a row from each line, and a number from 0 to 9 from each character.
    ///
    /// ```
    /// let grid = gridseek::Grid::from_digits("0123\n1234")?;
    /// assert_eq!(grid.row(1), Some(&[1, 2, 3, 4][..]));
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a character is not a digit, or the rows differ in length or hold no cells.
    pub fn from_digits(text: &str) -> Result<Self, GridError> {
        let digit = |character: char| character.to_digit(10).map(|digit| digit as u8).ok_or("it is not a digit");
        Self::from_parts(rows(text.trim()).map(|row| row.trim().chars()), digit)
    }

    /// Reads a row from each line, and a byte from each character, spaces included.
    ///
    /// # Errors
    /// If a character is not ASCII, or the rows differ in length or hold no cells.
    pub fn from_ascii(text: &str) -> Result<Self, GridError> {
        Self::from_chars(text, |character| u8::try_from(character).ok().filter(u8::is_ascii).ok_or("it is not ASCII"))
    }
}
