//! What the readers of boards and of word lists share: reading bytes within the limits, decoding them, and numbering lines.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Encoding, Limits, ReadError, ReadErrorKind};
use crate::grid::lines;
use crate::search::{Limit, LimitError};
use crate::text::is_invisible;

/// The limits are checked after each read of this many bytes.
const READ_SIZE: u64 = 1 << 16;

/// What Chinese, Japanese and Arabic write for a comma or a semicolon.
pub(super) const OTHER_COMMAS: [char; 6] = ['、', '，', '､', '،', '؛', '；'];

/// A line without its line end, or a part of one, with the line's number for messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

pub(super) fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    (first..).zip(lines(text)).map(|(number, text)| Line { number, text })
}

/// The number of the line that holds the byte at `offset`.
pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    let ends_line =
        |&index: &usize| bytes[index] == b'\n' || bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n');
    1 + (0..offset).filter(ends_line).count()
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Trims white space and invisible characters. Joining or pasting text leaves byte order and direction marks in it, and some
/// DOS files end in U+001A.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_invisible(character) || character == '\u{1a}')
}

/// Opens a file for `read`, unless it is too large, and names it in any error.
pub(super) fn read_file<T>(
    path: &Path,
    limits: Limits,
    read: impl FnOnce(File) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let open = || {
        let file = File::open(path).map_err(|error| ReadError::io(&error))?;
        let size = file.metadata().map_or(0, |metadata| usize::try_from(metadata.len()).unwrap_or(usize::MAX));
        limits.check(Limit::FileBytes, size).map_err(|error| ReadError::new(error, None))?;
        read(file)
    };
    open().map_err(|error| error.in_file(path))
}

/// All of `source`. `check_chunk` is given each chunk as it arrives, so that it can refuse an endless source early.
pub(super) fn read_bytes(
    source: &mut dyn Read,
    encoding: Encoding,
    limits: Limits,
    check_chunk: &mut dyn FnMut(&[u8]) -> Result<(), LimitError>,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let mut checked = 0;
    loop {
        let start = bytes.len();
        if source.take(READ_SIZE).read_to_end(&mut bytes).map_err(|error| ReadError::io(&error))? == 0 {
            return Ok(bytes);
        }
        if start == 0 {
            // A binary file nearly always has a zero byte in its first chunk, so a huge one is refused without being read.
            refuse_binary(&encoding.0.decode(&bytes).0)?;
        }
        checked = check_size(&bytes, checked, limits)?;
        check_chunk(&bytes[start..]).map_err(|error| ReadError::new(error, None))?;
    }
}

/// Checks `bytes` against the limits on a file and on a line. The lines before the offset `checked` are known to be short
/// enough. Returns the offset to pass next time, when more bytes have arrived.
pub(super) fn check_size(bytes: &[u8], mut checked: usize, limits: Limits) -> Result<usize, ReadError> {
    limits.check(Limit::FileBytes, bytes.len()).map_err(|error| ReadError::new(error, None))?;
    // A window one byte longer than a line may be must hold a line end. Jumping to its last one skips most of the bytes.
    let window_len = limits.get(Limit::LineBytes).saturating_add(1);
    while let Some(window) = bytes[checked..].get(..window_len) {
        let Some(last_line_end) = window.iter().rposition(is_line_end) else {
            let error = limits.check(Limit::LineBytes, window_len).expect_err("the window is longer than the limit");
            return Err(ReadError::new(error, Some(line_at(bytes, checked))));
        };
        checked += last_line_end + 1;
    }
    Ok(checked)
}

/// `bytes` as text, and the encoding that they were in: that of a byte order mark, or else `encoding`.
pub(super) fn decode(bytes: &[u8], encoding: Encoding) -> Result<(Cow<'_, str>, Encoding), ReadError> {
    let (text, used, has_errors) = encoding.0.decode(bytes);
    refuse_binary(&text)?;
    if has_errors {
        let line = text.find(char::REPLACEMENT_CHARACTER).map(|offset| line_at(text.as_bytes(), offset));
        return Err(ReadError::new(ReadErrorKind::Undecodable(Encoding(used)), line));
    }
    Ok((text, Encoding(used)))
}

fn refuse_binary(text: &str) -> Result<(), ReadError> {
    match text.find('\0') {
        Some(offset) => Err(ReadError::new(ReadErrorKind::Binary, Some(line_at(text.as_bytes(), offset)))),
        None => Ok(()),
    }
}
