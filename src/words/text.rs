//! Bytes, as people save them, to lines of text.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult};

use super::detect::{self, ends_line};
use super::{Encoding, Limits, ReadError, ReadErrorKind};
use crate::grid::lines;
use crate::search::{Limit, LimitError};
use crate::text::is_invisible;

const READ_SIZE: usize = 1 << 16;
/// How far a whole text is read ahead for signs of its encoding. An English list has a few hundred in a megabyte.
const MOST_READ_AHEAD: usize = 1 << 21;

/// Reads text in blocks of whole lines, in constant memory, as word lists and boards are read.
///
/// A byte order mark decides the encoding. Failing that it is the one you name, or UTF-16 if the
/// text starts like it, or UTF-8. If the first line that is not ASCII is not UTF-8, a legacy encoding is guessed from
/// the letters that have arrived. A block is returned as soon as it has, so a pipe can be answered line by line. An error
/// is the last item, and comes after all the lines before it.
///
/// ```
/// use gridseek::words::TextReader;
///
/// for block in TextReader::new(&b"\xff\xfea\0\r\0\n\0b\0"[..]) {
///     for line in block?.lines() {
///         assert_eq!(line.text(), ["a", "b"][line.number() - 1]);
///     }
/// }
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
pub struct TextReader<R> {
    source: R,
    limits: Limits,
    named: Option<Encoding>,
    fallback: Option<Encoding>,
    pace: Pace,
    /// `None` before the first read.
    decoding: Option<Decoding>,
    raw: Vec<u8>,
    /// The start of an unfinished line: UTF-8 if there is a decoder, else as read.
    pending: Vec<u8>,
    bytes_read: usize,
    next_line: usize,
    /// The last block ended with a CR, which may be half of a CRLF.
    after_cr: bool,
    failure: Option<ReadError>,
    is_done: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    AsItArrives,
    /// Nobody waits for a line's answer, so blocks do not depend on how the bytes arrive.
    WholeText,
}

/// Is shown the bytes of each read, in UTF-8 or an encoding that agrees with ASCII, and may end the reading.
pub(super) type Watch<'w> = &'w mut dyn FnMut(&[u8]) -> Result<(), LimitError>;

enum Decoding {
    Known(Decoder),
    /// `None` while all has been ASCII.
    Guessed(Option<Encoding>),
}

/// Whole lines from a [`TextReader`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextBlock {
    text: String,
    first_line: usize,
}

/// A line of a [`TextBlock`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl<'a> Line<'a> {
    /// Its number in the whole text, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// Its text, without the line end.
    pub fn text(self) -> &'a str {
        self.text
    }
}

pub(super) fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    (first..).zip(lines(text)).map(|(number, text)| Line { number, text })
}

impl TextBlock {
    /// The text, line ends and all.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines, which may end in LF, CRLF or CR.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        numbered_lines(&self.text, self.first_line)
    }
}

impl<R: Read> TextReader<R> {
    /// Reads from `source`, which needs no buffering, under the default [`Limits`].
    pub fn new(source: R) -> Self {
        Self {
            source,
            limits: Limits::new(),
            named: None,
            fallback: None,
            pace: Pace::AsItArrives,
            decoding: None,
            raw: Vec::new(),
            pending: Vec::new(),
            bytes_read: 0,
            next_line: 1,
            after_cr: false,
            failure: None,
            is_done: false,
        }
    }

    /// Sets the limits on the bytes in a line and in all.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Names the encoding of a text that has no byte order mark.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { named: Some(encoding), ..self }
    }

    /// Names the encoding of a text that proves to be neither UTF-8 nor UTF-16, in place of a guess.
    #[must_use]
    pub fn fallback_encoding(self, encoding: Encoding) -> Self {
        let is_legacy = encoding != Encoding::UTF_8 && encoding.0.is_ascii_compatible();
        Self { fallback: is_legacy.then_some(encoding), ..self }
    }

    /// A reader for a text that is used only once it is whole.
    pub(super) fn of_whole_text(source: R, limits: Limits, named: Option<Encoding>) -> Self {
        Self { limits, named, pace: Pace::WholeText, ..Self::new(source) }
    }

    pub(super) fn encoding_used(&self) -> Encoding {
        match &self.decoding {
            Some(Decoding::Known(decoder)) => Encoding(decoder.encoding()),
            Some(Decoding::Guessed(Some(encoding))) => *encoding,
            _ => Encoding::UTF_8,
        }
    }

    /// Adds a read to `pending`, and returns whether the source has ended.
    fn fill(&mut self, watch: Watch<'_>) -> Result<bool, ReadErrorKind> {
        self.raw.resize(READ_SIZE, 0);
        let mut len = 0;
        let has_ended = loop {
            match self.source.read(&mut self.raw[len..]) {
                Ok(0) => break true,
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(ReadError::io(&error).kind().clone()),
            }
            // The encoding shows in the first line, or the first kilobyte.
            let shows_encoding =
                || self.decoding.is_some() || len >= 1024 || len >= 4 && self.raw[..len].iter().any(ends_line);
            if len == READ_SIZE || self.pace == Pace::AsItArrives && shows_encoding() {
                break false;
            }
        };
        self.bytes_read = self.bytes_read.saturating_add(len);
        self.limits.check(Limit::FileBytes, self.bytes_read)?;
        let raw = &self.raw[..len];
        let decoding = self.decoding.get_or_insert_with(|| match self.named.or_else(|| Encoding::sniff(raw)) {
            Some(encoding) => Decoding::Known(encoding.0.new_decoder()),
            None => Decoding::Guessed(None),
        });
        let start = self.pending.len();
        let mut outcome = Ok(has_ended);
        match decoding {
            Decoding::Guessed(_) => self.pending.extend(raw),
            Decoding::Known(decoder) => {
                self.pending.resize(start + 3 * len + 16, 0);
                let (result, _, written) =
                    decoder.decode_to_utf8_without_replacement(raw, &mut self.pending[start..], has_ended);
                self.pending.truncate(start + written);
                if result != DecoderResult::InputEmpty {
                    outcome = Err(ReadErrorKind::Undecodable(Encoding(decoder.encoding())));
                }
            }
        }
        if self.pending[start..].contains(&0) {
            self.pending.truncate(self.pending.iter().take_while(|&&byte| byte != 0).count());
            outcome = Err(ReadErrorKind::Binary);
        }
        watch(&self.pending[start..])?;
        outcome
    }

    /// Whether to read on before decoding the whole lines that end at `end`.
    fn reads_ahead(&self, end: usize) -> bool {
        let must_guess = matches!(self.decoding, Some(Decoding::Guessed(None))) && self.fallback.is_none();
        must_guess && self.pace == Pace::WholeText && end < MOST_READ_AHEAD && detect::wants_more(&self.pending[..end])
    }

    fn read_block(&mut self, watch: Watch<'_>) -> TextBlock {
        // Where the last whole line ends.
        let mut whole = 0;
        let (end, mut fault) = loop {
            let start = self.pending.len();
            let filled = self.fill(watch);
            let line_end = start + self.pending[start..].iter().take_while(|byte| !ends_line(byte)).count();
            if let Err(error) = self.limits.check(Limit::LineBytes, line_end - whole) {
                break (whole, Some(error.into()));
            }
            whole = self.pending[start..].iter().rposition(ends_line).map_or(whole, |last| start + last + 1);
            match filled {
                Err(fault) => break (whole, Some(fault)),
                Ok(true) => {
                    self.is_done = true;
                    break (self.pending.len(), None);
                }
                Ok(false) if whole > 0 && !self.reads_ahead(whole) => break (whole, None),
                Ok(false) => {}
            }
        };
        let rest = self.pending.split_off(end);
        let mut bytes = std::mem::replace(&mut self.pending, rest);
        if self.after_cr && bytes.first() == Some(&b'\n') {
            bytes.remove(0);
        }
        self.after_cr = bytes.last() == Some(&b'\r');
        let text = self.decode_lines(bytes, &mut fault);
        let first_line = self.next_line;
        self.next_line += count_line_ends(text.as_bytes());
        if let Some(kind) = fault {
            let line = Some(self.next_line).filter(|_| !matches!(kind, ReadErrorKind::Io { .. }));
            (self.failure, self.is_done) = (Some(ReadError::new(kind, line)), true);
        }
        TextBlock { text, first_line }
    }

    /// The lines up to the first that is at fault.
    fn decode_lines(&mut self, bytes: Vec<u8>, fault: &mut Option<ReadErrorKind>) -> String {
        let settled = match &mut self.decoding {
            Some(Decoding::Guessed(guess)) => {
                *guess = guess.or_else(|| detect::settle(&bytes, self.fallback));
                guess.unwrap_or(Encoding::UTF_8)
            }
            Some(Decoding::Known(_)) | None => Encoding::UTF_8,
        };
        let may_have_long_line = bytes.len() > self.limits.get(Limit::LineBytes);
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !may_have_long_line && (settled == Encoding::UTF_8 || text.is_ascii()) => return text,
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        let mut text = String::with_capacity(bytes.len());
        let decoded = bytes.split_inclusive(ends_line).try_for_each(|line| {
            self.limits.check(Limit::LineBytes, line.len() - usize::from(line.last().is_some_and(ends_line)))?;
            detect::decode_line(line, settled, &mut text)
        });
        *fault = decoded.err().or(fault.take());
        text
    }

    pub(super) fn next_watched(&mut self, watch: Watch<'_>) -> Option<Result<TextBlock, ReadError>> {
        while !self.is_done {
            let block = self.read_block(watch);
            if !block.text.is_empty() {
                return Some(Ok(block));
            }
        }
        self.failure.take().map(Err)
    }
}

fn count_line_ends(bytes: &[u8]) -> usize {
    // Sums of bytes, which the compiler turns into vector code.
    let ends = |(bytes, next): (&[u8], &[u8])| {
        let is_end = |(&byte, &next): (&u8, &u8)| u8::from((byte == b'\n') | (byte == b'\r') & (next != b'\n'));
        usize::from(bytes.iter().zip(next).map(is_end).sum::<u8>())
    };
    let within: usize = bytes.chunks(128).zip(bytes.get(1..).unwrap_or_default().chunks(128)).map(ends).sum();
    within + usize::from(bytes.last().is_some_and(ends_line))
}

impl<R: Read> Iterator for TextReader<R> {
    type Item = Result<TextBlock, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_watched(&mut |_| Ok(()))
    }
}

impl<R> fmt::Debug for TextReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextReader").field("next_line", &self.next_line).finish_non_exhaustive()
    }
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

/// Byte order and direction marks are left in text that was joined or pasted, and U+001A ends some DOS files.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_invisible(character) || character == '\u{1a}')
}
