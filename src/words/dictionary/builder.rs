use std::fmt;
use std::io::Read;
use std::path::Path;

use super::Dictionary;
use super::intake::{Filter, Intake};
use super::list::List;
use crate::words::text::{Line, read_file};
use crate::words::{Encoding, Folding, Limits, ReadError, TextReader};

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
    encoding: Option<Encoding>,
    limits: Limits,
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

    /// Names the encoding of a reader or file. By default it is detected.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Sets the limits on words, letters and bytes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    fn intake(self) -> Intake<'f> {
        Intake::new(self.folding, self.limits, self.filters)
    }

    /// As [`Dictionary::from_words`].
    ///
    /// # Errors
    /// If no word is kept, or one is empty, or a limit is passed.
    pub fn build(self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Dictionary, ReadError> {
        let mut intake = self.intake();
        for (number, word) in (1..).zip(words) {
            intake.add(Line { number, text: word.as_ref() })?;
        }
        intake.finish()
    }

    /// Reads a string of [word list text](Dictionary#word-list-text).
    ///
    /// # Errors
    /// If the text is not a word list, or a limit is passed.
    pub fn parse(self, text: &str) -> Result<Dictionary, ReadError> {
        self.encoding(Encoding::UTF_8).read(text.as_bytes())
    }

    /// As [`Dictionary::from_reader`].
    ///
    /// # Errors
    /// If reading fails, the text is not a word list, or a limit is passed.
    pub fn read(self, mut source: impl Read) -> Result<Dictionary, ReadError> {
        self.read_any(&mut source)
    }

    /// As [`Dictionary::from_path`].
    ///
    /// # Errors
    /// As for [`Self::read`], naming the file.
    pub fn open(self, path: impl AsRef<Path>) -> Result<Dictionary, ReadError> {
        read_file(path.as_ref(), self.limits, |file| self.read(file))
    }

    fn read_any(self, source: &mut dyn Read) -> Result<Dictionary, ReadError> {
        let mut text = TextReader::configured(source, self.limits, self.encoding);
        let mut list = List::new(self.intake());
        for block in &mut text {
            list.add_block(&block?)?;
        }
        let mut intake = list.finish()?;
        intake.report.set_encoding(text.encoding_used());
        intake.finish()
    }
}

impl fmt::Debug for DictionaryBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DictionaryBuilder")
            .field("folding", &self.folding)
            .field("encoding", &self.encoding)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
