//! The judges' input: numbers and capitals between any white space.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use gridseek::words::{Limits, TextBlock, TextReader};
use gridseek::{Grid, Limit, Shape};

use super::exit::Failure;

pub(crate) struct Tokens<R> {
    blocks: TextReader<R>,
    block: Option<TextBlock>,
    /// The last token, within the block.
    token: Range<usize>,
}

impl<R: Read> Tokens<R> {
    pub(crate) fn new(source: R) -> Self {
        let blocks = TextReader::new(source).limits(Limits::new().with(Limit::FileBytes, usize::MAX));
        Self { blocks, block: None, token: 0..0 }
    }

    fn text(&self) -> &[u8] {
        self.block.as_ref().map_or(&[], |block| block.text().as_bytes())
    }

    /// An error at the last token.
    #[cold]
    pub(crate) fn error(&self, message: impl Display) -> Failure {
        let token = self.text().as_ptr().addr() + self.token.start;
        let lines = self.block.iter().flat_map(TextBlock::lines);
        let line = lines.take_while(|line| line.text().as_ptr().addr() <= token).last().map_or(1, |line| line.number());
        format!("line {line}: {message}").into()
    }

    #[cold]
    fn unexpected(&self, wanted: impl Display) -> Failure {
        let found: String = String::from_utf8_lossy(&self.text()[self.token.clone()]).chars().take(40).collect();
        self.error(format_args!("expected {wanted}, found {found:?}"))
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
            (self.block, self.token) = (Some(block?), 0..0);
        }
    }

    #[inline]
    fn next(&mut self, wanted: impl Display) -> Result<&[u8], Failure> {
        if !self.has_more()? {
            return Err(self.error(format_args!("the input ended here, but {wanted} should follow")));
        }
        self.token.end += self.text()[self.token.end..].iter().take_while(|&&byte| !is_space(byte)).count();
        Ok(&self.text()[self.token.clone()])
    }

    pub(crate) fn number(&mut self, wanted: &str) -> Result<usize, Failure> {
        let number = str::from_utf8(self.next(wanted)?).ok().and_then(|token| token.parse().ok());
        number.ok_or_else(|| self.unexpected(wanted))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> Result<&[u8], Failure> {
        if !are_capitals(self.next("a word")?) {
            return Err(self.unexpected("a word in capitals"));
        }
        self.within(Limit::WordLength, self.token.len())?;
        Ok(&self.text()[self.token.clone()])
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
                token if token.len() == cols && are_capitals(token) => cells.extend(token),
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

fn are_capitals(token: &[u8]) -> bool {
    token.iter().all(u8::is_ascii_uppercase)
}
