//! A tokenizer for the online judges' input: numbers and words in capitals, between any white space.

use std::fmt::Display;
use std::ops::Range;

use gridseek::words::Limits;
use gridseek::{Grid, Limit, Shape};

use super::exit::Failure;
use super::lines::{Block, Blocks, at_line, count_line_feeds};
use super::text::quoted;

pub(crate) struct Tokens {
    blocks: Blocks,
    block: Block,
    /// Where the current token is in `block`. A block ends at a line end, so no token spans two.
    token: Range<usize>,
}

impl Tokens {
    pub(crate) fn from_stdin() -> Self {
        Self { blocks: Blocks::from_stdin(None), block: Block { text: String::new(), first_line: 1 }, token: 0..0 }
    }

    /// `wanted` describes the number, for an error message.
    pub(crate) fn number(&mut self, wanted: &str) -> Result<usize, Failure> {
        self.advance(wanted)?;
        self.block.text[self.token.clone()].parse().map_err(|_| self.unexpected(wanted))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> Result<&[u8], Failure> {
        let is_capitals = self.advance("a word")?;
        if !is_capitals {
            return Err(self.unexpected("a word in capitals"));
        }
        self.check_limit(Limit::WordLength, self.token.len())?;
        Ok(self.token())
    }

    /// Reads a token for each row.
    pub(crate) fn grid(&mut self, rows: usize, cols: usize) -> Result<Grid<u8>, Failure> {
        let shape = Shape::new(rows, cols).map_err(|error| self.error(error))?;
        self.check_limit(Limit::Cells, shape.cell_count())?;
        let mut cells = Vec::with_capacity(shape.cell_count());
        for row in 1..=rows {
            let is_capitals = self.advance(format_args!("row {row} of a board"))?;
            if !is_capitals || self.token.len() != cols {
                return Err(self.unexpected(format_args!("{cols} capitals for row {row}")));
            }
            cells.extend(self.token());
        }
        Ok(Grid::from_vec(shape, cells)?)
    }

    pub(crate) fn expect_end(&mut self) -> Result<(), Failure> {
        if self.has_more()? {
            self.advance("a token")?;
            return Err(self.unexpected("the end of the input"));
        }
        Ok(())
    }

    /// Skips white space, and says whether a token follows.
    #[inline]
    pub(crate) fn has_more(&mut self) -> Result<bool, Failure> {
        loop {
            if let Some(gap) = self.rest().iter().position(|&byte| !is_space(byte)) {
                let start = self.token.end + gap;
                self.token = start..start;
                return Ok(true);
            }
            let Some(block) = self.blocks.next() else { return Ok(false) };
            self.block = block?;
            self.token = 0..0;
        }
    }

    /// Refuses a size that is past the library's default limit, before any memory is spent on it.
    pub(crate) fn check_limit(&self, limit: Limit, size: usize) -> Result<(), Failure> {
        Limits::new().check(limit, size).map_err(|error| self.error(error))
    }

    /// An error at the current token's line.
    #[cold]
    pub(crate) fn error(&self, message: impl Display) -> Failure {
        at_line(self.block.first_line + count_line_feeds(&self.block.text[..self.token.start]), message)
    }

    #[cold]
    fn unexpected(&self, wanted: impl Display) -> Failure {
        self.error(format_args!("expected {wanted}, found {}", quoted(&self.block.text[self.token.clone()])))
    }

    /// Moves to the next token, and says whether it is all capitals.
    #[inline]
    fn advance(&mut self, wanted: impl Display) -> Result<bool, Failure> {
        if !self.has_more()? {
            return Err(self.error(format_args!("the input ended here, but {wanted} should follow")));
        }
        let rest = self.rest();
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let others = rest[capitals..].iter().take_while(|&&byte| !is_space(byte)).count();
        self.token.end += capitals + others;
        Ok(others == 0)
    }

    #[inline]
    fn token(&self) -> &[u8] {
        &self.block.text.as_bytes()[self.token.clone()]
    }

    /// What follows the current token in the block.
    #[inline]
    fn rest(&self) -> &[u8] {
        &self.block.text.as_bytes()[self.token.end..]
    }
}

/// U+001A ends some DOS files.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}
