//! Reads standard input in blocks of whole lines, so that memory stays constant and no line needs an allocation.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter};

use super::exit::Failure;

const MAX_LINE_BYTES: u64 = 1 << 28;

/// Whole lines. Each ends with a line feed, except perhaps the last of the input.
#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) text: String,
    /// The number of its first line, from 1.
    pub(crate) first_line: usize,
}

impl Block {
    /// As `str::lines`, which is slow enough on short lines to show in the time of scoring a board.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        let text = self.text.strip_suffix('\n').unwrap_or(&self.text);
        let mut start = 0;
        memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
            let line = &text[start..end];
            start = end + 1;
            line
        })
    }
}

/// Yields each block as soon as it has arrived, so a pipe can be answered line by line.
pub(crate) struct Blocks {
    source: Box<dyn BufRead + Send>,
    /// For the blocks that are not UTF-8.
    fallback_encoding: &'static Encoding,
    next_line: usize,
}

impl Blocks {
    pub(crate) fn from_stdin(encoding: Option<&'static Encoding>) -> Self {
        // UTF-16 must be decoded before its line ends can be found. Other text passes through as it is.
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding.filter(|encoding| !encoding.is_ascii_compatible()))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::stdin());
        let source = Box::new(BufReader::with_capacity(1 << 16, decoded));
        Self { source, fallback_encoding: encoding.unwrap_or(UTF_8), next_line: 1 }
    }

    fn read_block(&mut self) -> Result<Option<Block>, Failure> {
        let first_line = self.next_line;
        let bytes = self.read_whole_lines().map_err(|error| at_line(first_line, error))?;
        let mut text = String::from_utf8(bytes).or_else(|error| self.decode(error.as_bytes()))?;
        if memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.next_line += count_line_feeds(&text);
        Ok((!text.is_empty()).then_some(Block { text, first_line }))
    }

    /// Whatever one read gives, and the rest of its last line.
    fn read_whole_lines(&mut self) -> Result<Vec<u8>, Failure> {
        let mut bytes = self.source.fill_buf()?.to_vec();
        self.source.consume(bytes.len());
        if bytes.last().is_some_and(|&last| last != b'\n') {
            let rest_len = self.source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
            if rest_len as u64 == MAX_LINE_BYTES {
                return Err(format!("a line is over the limit of {MAX_LINE_BYTES} bytes").into());
            }
        }
        Ok(bytes)
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Failure> {
        let (text, _) = self.fallback_encoding.decode_without_bom_handling(bytes);
        let Some(fault) = text.find(char::REPLACEMENT_CHARACTER) else { return Ok(text.into_owned()) };
        let message = format!("the text is not valid {}; save it as UTF-8", self.fallback_encoding.name());
        Err(at_line(self.next_line + count_line_feeds(&text[..fault]), message))
    }
}

impl Iterator for Blocks {
    type Item = Result<Block, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_block().transpose()
    }
}

pub(crate) fn count_line_feeds(text: &str) -> usize {
    memchr_iter(b'\n', text.as_bytes()).count()
}

pub(crate) fn at_line(line: usize, error: impl Display) -> Failure {
    format!("line {line}: {error}").into()
}
