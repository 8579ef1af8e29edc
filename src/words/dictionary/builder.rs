//! The options for loading a dictionary, and the entry points for each kind of input.

use std::fmt;
use std::io::Read;
use std::path::Path;

use super::collector::{Filter, ValueColumn, WordCollector};
use super::list::{self, Options, Phrases};
use super::{Dictionary, ListLayout};
use crate::search::Limit;
use crate::words::text::{Line, check_size, decode, is_line_end, read_bytes, read_file};
use crate::words::{Encoding, Folding, Limits, ReadError};

/// Options for making a [`Dictionary`]. [`Dictionary::builder`] makes one.
///
/// ```
/// use gridseek::words::{Dictionary, Folding};
///
/// let dictionary = Dictionary::builder()
///     .folding(Folding::new().strip_accents())
///     .filter(|word| !word.starts_with(char::is_uppercase))
///     .parse("café\nParis\n")?;
/// assert!(dictionary.contains("cafe") && !dictionary.contains("paris"));
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct DictionaryBuilder<'f> {
    folding: Folding,
    filters: Vec<Filter<'f>>,
    values: Option<ValueColumn<'f>>,
    encoding: Encoding,
    limits: Limits,
    list: Options,
}

impl<'f> DictionaryBuilder<'f> {
    /// Sets which differences between letters are ignored.
    pub fn folding(self, folding: Folding) -> Self {
        Self { folding, ..self }
    }

    /// Keeps only the words for which `is_wanted` is true. It sees them as spelled. Filters add up.
    pub fn filter(mut self, is_wanted: impl FnMut(&str) -> bool + 'f) -> Self {
        self.filters.push(Box::new(is_wanted));
        self
    }

    /// Names the encoding of a reader or file that has no byte order mark. By default it is UTF-8.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Names the layout of word list text, which settles it where several fit. The list is then read however little of it
    /// is words.
    pub fn layout(mut self, layout: ListLayout) -> Self {
        self.list.layout = Some(layout);
        self
    }

    /// Keeps entries of several words. Spaces, hyphens, apostrophes and full stops are folded away, so `ice cream` takes
    /// eight cells and `T-rex` four.
    pub fn keep_phrases(mut self) -> Self {
        self.list.phrases = Phrases::Kept;
        self
    }

    /// Reads a [value](super::Word::value) for each word, such as a frequency or a tier, from this column of a table, counted
    /// from 0. Messages count from 1. It is an error, with the line, if `parse` gives `None`.
    ///
    /// ```
    /// use gridseek::words::Dictionary;
    ///
    /// let dictionary = Dictionary::builder()
    ///     .value_column(1, |text| text.parse().ok())
    ///     .parse("word,count\ncat,5210\ntac,3")?;
    /// assert_eq!(dictionary.get("cat").and_then(|word| word.value()), Some(5210));
    /// # Ok::<(), gridseek::words::ReadError>(())
    /// ```
    pub fn value_column(mut self, column: usize, parse: impl FnMut(&str) -> Option<u64> + 'f) -> Self {
        self.list.value_column = Some(column);
        Self { values: Some(ValueColumn { column, parse: Box::new(parse) }), ..self }
    }

    /// Sets the limits on words, letters and bytes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    fn into_collector(self) -> WordCollector<'f> {
        let folding = match self.list.phrases {
            Phrases::Skipped => self.folding,
            Phrases::Kept => self.folding.dropping_separators(),
        };
        WordCollector::new(folding, self.limits, self.filters, self.values)
    }

    /// As [`Dictionary::from_words`].
    ///
    /// # Errors
    /// If no word is kept, or one is empty, or a limit is passed.
    pub fn build(self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Dictionary, ReadError> {
        let mut collector = self.into_collector();
        for (number, word) in (1..).zip(words) {
            collector.add(Line { number, text: word.as_ref() })?;
        }
        collector.finish(Vec::new())
    }

    /// Reads a string of [word list text](Dictionary#word-list-text).
    ///
    /// # Errors
    /// If the text is not a word list, or a limit is passed.
    pub fn parse(self, text: &str) -> Result<Dictionary, ReadError> {
        check_size(text.as_bytes(), 0, self.limits)?;
        self.encoding(Encoding::UTF_8).collect_words(text.as_bytes())?.finish(Vec::new())
    }

    /// As [`Dictionary::from_reader`].
    ///
    /// # Errors
    /// If reading fails, the text is not a word list, or a limit is passed.
    pub fn read(self, mut source: impl Read) -> Result<Dictionary, ReadError> {
        self.read_dyn(&mut source)
    }

    /// As [`Dictionary::from_path`].
    ///
    /// # Errors
    /// As for [`Self::read`], naming the file.
    pub fn open(self, path: impl AsRef<Path>) -> Result<Dictionary, ReadError> {
        read_file(path.as_ref(), self.limits, |file| self.read(file))
    }

    /// The body of [`Self::read`], compiled once for all types of reader.
    fn read_dyn(self, source: &mut dyn Read) -> Result<Dictionary, ReadError> {
        // Lines are counted as they arrive, so that an endless list is refused before it is held whole. Some lines are
        // comments or phrases, so only a count far past the limit proves anything, and with a filter none does.
        const SLACK: usize = 1 << 16;
        let mut lines = 0;
        let mut count_lines = |chunk: &[u8]| {
            // Counts the line ends that follow a visible byte. A branch-free sum in 16-bit lanes vectorizes well, and a
            // chunk of 64 KiB cannot overflow it.
            let ends_word = |(byte, next): (&u8, &u8)| u16::from((*byte > b' ') & is_line_end(next));
            lines += usize::from(chunk.iter().zip(&chunk[1..]).map(ends_word).fold(0, u16::wrapping_add));
            let words = if self.filters.is_empty() { lines.saturating_sub(SLACK) / 2 } else { 0 };
            self.limits.check(Limit::ListWords, words)
        };
        let bytes = read_bytes(source, self.encoding, self.limits, &mut count_lines)?;
        self.collect_words(&bytes)?.finish(bytes)
    }

    fn collect_words(self, bytes: &[u8]) -> Result<WordCollector<'f>, ReadError> {
        let (text, encoding) = decode(bytes, self.encoding)?;
        let options = self.list;
        let mut collector = self.into_collector();
        list::read(&text, options, &mut collector)?;
        collector.report.set_encoding(encoding);
        Ok(collector)
    }
}

impl fmt::Debug for DictionaryBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DictionaryBuilder")
            .field("folding", &self.folding)
            .field("encoding", &self.encoding)
            .field("layout", &self.list.layout)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
