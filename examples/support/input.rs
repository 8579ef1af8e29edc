//! Files and standard input, whole or as a stream of lines.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr_iter;

use super::exit::Failure;
use super::text::printable;

const MOST_LINE_BYTES: u64 = 1 << 28;
const MOST_FILE_BYTES: u64 = 1 << 30;

/// A file, or standard input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    Stdin,
    File(&'a Path),
}

impl<'a> Source<'a> {
    /// What a grid's argument names. `None` if it is the grid itself.
    pub(crate) fn of(argument: &'a str) -> Option<Self> {
        let path = Path::new(argument);
        // `.` is also a cell, so between slashes it takes three characters to make an extension: `ab/.c` is a grid.
        let shortest = if argument.contains('/') { 3 } else { 1 };
        let has_extension = argument.rsplit_once('.').is_some_and(|(stem, extension)| {
            stem.ends_with(|last: char| last.is_alphanumeric() || last == ')')
                && extension.len() >= shortest
                && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
                && extension.contains(char::is_alphabetic)
        });
        // `../..` is a grid, though it names a folder too.
        let is_file = has_extension || path.exists() && !path.is_dir();
        if argument == "-" { Some(Self::Stdin) } else { is_file.then_some(Self::File(path)) }
    }

    /// Opens it for `read`, and names it in any error.
    pub(crate) fn read<T>(self, read: impl FnOnce(&mut dyn Read) -> Result<T, Failure>) -> Result<T, Failure> {
        let result = match self {
            Self::Stdin => read(&mut io::stdin()),
            Self::File(path) => File::open(path).map_err(Failure::from).and_then(|mut file| read(&mut file)),
        };
        result.map_err(|error| format!("{self}: {error}").into())
    }
}

impl Display for Source<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => f.write_str(&printable(path.display())),
        }
    }
}

pub(crate) fn read_all(source: &mut dyn Read) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    if source.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_FILE_BYTES {
        return Err(format!("it is over the limit of {MOST_FILE_BYTES} bytes").into());
    }
    Ok(bytes)
}

/// Whether `--encoding` leaves `bytes` alone. UTF-16 can be valid UTF-8 too, but has zero bytes.
pub(crate) fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.contains(&0)
}

/// Whole lines of a stream, each ended by a line feed but perhaps the last.
#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) text: String,
    /// From 1.
    pub(crate) first_line: usize,
}

impl Block {
    /// As `str::lines`, which is slow enough on short lines to show in the time of scoring a board.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        let unended = (!self.text.ends_with('\n')).then_some(self.text.len());
        let mut start = 0;
        let ends = memchr_iter(b'\n', self.text.as_bytes()).chain(unended);
        ends.map(move |end| &self.text[std::mem::replace(&mut start, end + 1)..end])
    }
}

/// Reads a stream in constant memory. A block is given as soon as it has arrived, so a pipe can be answered line by line.
pub(crate) struct Blocks<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    /// That of lines that are not UTF-8.
    encoding: &'static Encoding,
    next_line: usize,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a, encoding: Option<&'static Encoding>) -> Self {
        // UTF-16 must be decoded before its line ends can be found. Other text passes through as it is.
        let wide = encoding.filter(|encoding| !encoding.is_ascii_compatible());
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(wide)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            source: Box::new(BufReader::with_capacity(1 << 16, decoded)),
            encoding: encoding.unwrap_or(UTF_8),
            next_line: 1,
        }
    }

    /// It is empty at the end of the stream.
    fn read_block(&mut self) -> Result<Block, String> {
        let first_line = self.next_line;
        let at_line = |error: &dyn Display| format!("line {first_line}: {error}");
        let mut bytes = self.source.fill_buf().map_err(|error| at_line(&error))?.to_vec();
        self.source.consume(bytes.len());
        if bytes.last().is_some_and(|&last| last != b'\n') {
            let rest_of_line = self.source.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes);
            if rest_of_line.map_err(|error| at_line(&error))? as u64 == MOST_LINE_BYTES {
                return Err(at_line(&format_args!("a line is over the limit of {MOST_LINE_BYTES} bytes")));
            }
        }
        let mut text = String::from_utf8(bytes).or_else(|error| self.decode(error.as_bytes()))?;
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.next_line += count_line_feeds(&text);
        Ok(Block { text, first_line })
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, String> {
        let (text, _) = self.encoding.decode_without_bom_handling(bytes);
        let Some(fault) = text.find(char::REPLACEMENT_CHARACTER) else { return Ok(text.into_owned()) };
        let line = self.next_line + count_line_feeds(&text[..fault]);
        Err(format!("line {line}: the text is not valid {}; save it as UTF-8", self.encoding.name()))
    }
}

pub(crate) fn count_line_feeds(text: &str) -> usize {
    memchr_iter(b'\n', text.as_bytes()).count()
}

impl Iterator for Blocks<'_> {
    type Item = Result<Block, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_block().map(|block| (!block.text.is_empty()).then_some(block)).map_err(Failure::from).transpose()
    }
}
