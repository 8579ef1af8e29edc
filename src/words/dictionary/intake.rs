use super::entries::Entries;
use super::{Dictionary, LoadReport, SkipReason};
use crate::words::folding::too_many_bytes;
use crate::words::text::Line;
use crate::words::{Folding, Limits, ReadError, ReadErrorKind};

pub(super) type Filter<'f> = Box<dyn FnMut(&str) -> bool + 'f>;

/// Where words go once they have been told apart from the rest of a file.
pub(super) struct Intake<'f> {
    entries: Entries,
    filters: Vec<Filter<'f>>,
    too_many_bytes: usize,
    pub(super) report: LoadReport,
}

impl<'f> Intake<'f> {
    pub(super) fn new(folding: Folding, limits: Limits, filters: Vec<Filter<'f>>) -> Self {
        Self {
            entries: Entries::new(folding, limits),
            filters,
            too_many_bytes: too_many_bytes(&limits),
            report: LoadReport::new(),
        }
    }

    /// A word of more bytes is refused unread.
    pub(super) fn too_many_bytes(&self) -> usize {
        self.too_many_bytes
    }

    /// The words added, repeats among them.
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn add(&mut self, word: Line<'_>) -> Result<(), ReadError> {
        if self.filters.iter_mut().all(|is_wanted| is_wanted(word.text)) {
            return self.entries.add(word.text).map_err(|kind| ReadError::new(kind, Some(word.number)));
        }
        self.report.skip(word, SkipReason::Filtered);
        Ok(())
    }

    /// As [`Entries::add_plain_lines`].
    pub(super) fn add_plain_lines(&mut self, text: &str) -> bool {
        self.filters.is_empty() && self.entries.add_plain_lines(text)
    }

    /// As [`Entries::finish`].
    pub(super) fn finish(self, spare: Vec<u8>) -> Result<Dictionary, ReadError> {
        if self.entries.len() == 0 {
            return Err(ReadError::new(ReadErrorKind::NoWords { skipped: self.report.skips_in_words() }, None));
        }
        self.entries.finish(self.report, spare).map_err(|error| ReadError::new(error, None))
    }
}
