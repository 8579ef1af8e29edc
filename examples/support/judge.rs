//! The judges' input: numbers and capitals between any white space.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use gridseek::words::Limits;
use gridseek::{Grid, Limit, Shape};

use super::exit::Failure;
use super::input::{Block, Blocks, count_line_feeds};
use super::text::quoted;

pub(crate) struct Tokens<'a> {
    blocks: Blocks<'a>,
    block: Block,
    /// The last token, within the block.
    token: Range<usize>,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> Self {
        Self { blocks: Blocks::new(source, None), block: Block { text: String::new(), first_line: 1 }, token: 0..0 }
    }

    fn text(&self) -> &[u8] {
        self.block.text.as_bytes()
    }

    /// An error at the last token.
    #[cold]
    pub(crate) fn error(&self, message: impl Display) -> Failure {
        let line = self.block.first_line + count_line_feeds(&self.block.text[..self.token.start]);
        format!("line {line}: {message}").into()
    }

    #[cold]
    fn unexpected(&self, wanted: impl Display) -> Failure {
        self.error(format_args!("expected {wanted}, found {}", quoted(&String::from_utf8_lossy(self.token()))))
    }

    /// Skips to the next token, if there is one.
    #[inline]
    pub(crate) fn has_more(&mut self) -> Result<bool, Failure> {
        loop {
            let rest = &self.text()[self.token.end..];
            if let Some(gap) = rest.iter().position(|&byte| !is_space(byte)) {
                self.token = self.token.end + gap..self.token.end + gap;
                return Ok(true);
            }
            let Some(block) = self.blocks.next() else { return Ok(false) };
            (self.block, self.token) = (block?, 0..0);
        }
    }

    /// Takes the next token, and returns it if it is all capitals.
    #[inline]
    fn next(&mut self, wanted: impl Display) -> Result<Option<&[u8]>, Failure> {
        if !self.has_more()? {
            return Err(self.error(format_args!("the input ended here, but {wanted} should follow")));
        }
        let rest = &self.text()[self.token.end..];
        let capitals = leading_capitals(rest);
        let others = rest[capitals..].iter().take_while(|&&byte| !is_space(byte)).count();
        self.token.end += capitals + others;
        Ok((others == 0).then(|| self.token()))
    }

    #[inline]
    fn token(&self) -> &[u8] {
        &self.text()[self.token.clone()]
    }

    pub(crate) fn number(&mut self, wanted: &str) -> Result<usize, Failure> {
        self.next(wanted)?;
        let number = str::from_utf8(self.token()).ok().and_then(|token| token.parse().ok());
        number.ok_or_else(|| self.unexpected(wanted))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> Result<&[u8], Failure> {
        if self.next("a word")?.is_none() {
            return Err(self.unexpected("a word in capitals"));
        }
        self.within(Limit::WordLength, self.token.len())?;
        Ok(self.token())
    }

    pub(crate) fn within(&self, limit: Limit, value: usize) -> Result<usize, Failure> {
        Limits::new().check(limit, value).map(|()| value).map_err(|error| self.error(error))
    }

    /// A token for each row.
    pub(crate) fn grid(&mut self, rows: usize, cols: usize) -> Result<Grid<u8>, Failure> {
        let shape = Shape::new(rows, cols).map_err(|error| self.error(error))?;
        let mut cells = Vec::with_capacity(self.within(Limit::Cells, shape.cell_count())?);
        for row in 1..=rows {
            match self.next(format_args!("row {row} of a board"))? {
                Some(token) if token.len() == cols => cells.extend(token),
                _ => return Err(self.unexpected(format_args!("{cols} capitals for row {row}"))),
            }
        }
        Ok(Grid::from_vec(shape, cells)?)
    }

    pub(crate) fn end(&mut self) -> Result<(), Failure> {
        if self.has_more()? {
            self.next("")?;
            return Err(self.unexpected("the end of the input"));
        }
        Ok(())
    }
}

/// U+001A ends some DOS files.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

/// Tests 16 bytes at a time, since the end of a loop over each byte would be mispredicted for every word.
#[inline]
fn leading_capitals(bytes: &[u8]) -> usize {
    const EACH_BYTE: u128 = u128::MAX / 0xff;
    const TOP_BITS: u128 = EACH_BYTE << 7;
    let (chunks, tail) = bytes.as_chunks::<16>();
    for (number, chunk) in chunks.iter().enumerate() {
        // With its top bit cleared, adding 0x80 - n to a byte sets that bit if the byte is at least n.
        let word = u128::from_le_bytes(*chunk);
        let at_least = |least: u8| (word & !TOP_BITS) + EACH_BYTE * u128::from(0x80 - least);
        let others = (word | !at_least(b'A') | at_least(b'Z' + 1)) & TOP_BITS;
        if others != 0 {
            return 16 * number + others.trailing_zeros() as usize / 8;
        }
    }
    16 * chunks.len() + tail.iter().take_while(|byte| byte.is_ascii_uppercase()).count()
}
