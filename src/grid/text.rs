use std::fmt::Display;
use std::str::FromStr;

use super::{Grid, GridError, Pos, excerpt};

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, tail) = rest.split_at(line_length(rest.as_bytes()));
        rest = &tail[if tail.starts_with("\r\n") { 2 } else { tail.len().min(1) }..];
        Some(line)
    })
}

/// Tests eight bytes at a time: word lists have lines too short to repay a call to `memchr`.
#[inline]
fn line_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let first_equal = |chunk: u64, byte: u8| {
        let difference = chunk ^ (ONES * u64::from(byte));
        difference.wrapping_sub(ONES) & !difference & (ONES << 7)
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
    /// Reads a row from each line, and a cell from each run of characters between white space.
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
        let parse_row = |(row, line): (usize, &str)| -> Result<Vec<T>, GridError> {
            let parse = |(col, token): (usize, &str)| {
                token.parse().map_err(|cause: T::Err| GridError::Token {
                    pos: Pos::new(row, col),
                    token: excerpt(token),
                    cause: cause.to_string(),
                })
            };
            line.split_whitespace().enumerate().map(parse).collect()
        };
        Self::from_rows(rows(text.trim()).enumerate().map(parse_row).collect::<Result<Vec<_>, _>>()?)
    }
}
