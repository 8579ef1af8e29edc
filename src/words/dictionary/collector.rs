//! Collects the words that pass the caller's filters, and makes the dictionary from them.

use std::sync::{Arc, OnceLock};

use super::entries::Entries;
use super::{Contents, Dictionary, LoadReport, SkipReason, index};
use crate::text::excerpt;
use crate::words::folding::max_word_bytes;
use crate::words::text::Line;
use crate::words::{Folding, Limits, ReadError, ReadErrorKind};

pub(super) type Filter<'f> = Box<dyn FnMut(&str) -> bool + 'f>;
type ValueParser<'f> = Box<dyn FnMut(&str) -> Option<u64> + 'f>;

/// Where the words' values are, and how to read one.
pub(super) struct ValueColumn<'f> {
    pub(super) column: usize,
    pub(super) parse: ValueParser<'f>,
}

/// A dictionary that is being loaded, with the report on it.
pub(super) struct WordCollector<'f> {
    entries: Entries,
    filters: Vec<Filter<'f>>,
    values: Option<ValueColumn<'f>>,
    max_word_bytes: usize,
    pub(super) report: LoadReport,
}

impl<'f> WordCollector<'f> {
    pub(super) fn new(
        folding: Folding,
        limits: Limits,
        filters: Vec<Filter<'f>>,
        values: Option<ValueColumn<'f>>,
    ) -> Self {
        Self {
            entries: Entries::new(folding, limits),
            filters,
            values,
            max_word_bytes: max_word_bytes(&limits),
            report: LoadReport::new(),
        }
    }

    /// A word of more bytes than this is refused without being read.
    pub(super) fn max_word_bytes(&self) -> usize {
        self.max_word_bytes
    }

    /// The number of words added, repeats included.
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

    /// If the last word has no value yet, and values are wanted, reads its value from the row that has `field`.
    pub(super) fn add_value<'t>(&mut self, field: impl Fn(usize) -> &'t str, line: usize) -> Result<(), ReadError> {
        let is_wanted = self.entries.values.len() < self.entries.len();
        let Some(ValueColumn { column, parse }) = self.values.as_mut().filter(|_| is_wanted) else { return Ok(()) };
        let text = field(*column);
        let refusal = || ReadError::new(ReadErrorKind::Value { column: *column, text: excerpt(text) }, Some(line));
        self.entries.values.push(parse(text).ok_or_else(refusal)?);
        Ok(())
    }

    /// As [`Entries::try_add_lowercase_lines`].
    pub(super) fn try_add_lowercase_lines(&mut self, text: &str) -> bool {
        self.filters.is_empty() && self.entries.try_add_lowercase_lines(text)
    }

    /// `spare` is an allocation to reuse, and may be empty. Reusing that of the list's text avoids page faults, which
    /// saves 5% of the time.
    pub(super) fn finish(self, mut spare: Vec<u8>) -> Result<Dictionary, ReadError> {
        let Self { mut entries, mut report, values, .. } = self;
        let listed = entries.len();
        if listed == 0 {
            return Err(ReadError::new(ReadErrorKind::NoWords { skipped: report.describe_skips() }, None));
        }
        if let Some(ValueColumn { column, .. }) = values.filter(|_| entries.values.len() < listed) {
            return Err(ReadError::new(ReadErrorKind::NoColumn { column }, None));
        }
        if !entries.is_sorted_and_distinct() {
            // Memory use peaks during the sort, so free the spare first.
            spare = Vec::new();
            entries.sort_and_merge().map_err(|error| ReadError::new(error, None))?;
        }
        report.set_totals(entries.len(), listed - entries.len());

        let Entries { folding, limits, mut folded, mut spellings, values } = entries;
        folded.shrink_to_fit();
        spellings.texts.shrink_to_fit();
        let (alphabet, trie) = index::build(&folded, folding, spare).map_err(|error| ReadError::new(error, None))?;
        Ok(Dictionary(Arc::new(Contents {
            alphabet,
            folded,
            spellings,
            values,
            trie,
            trie_bounds: Arc::default(),
            limits,
            report,
            letters_to_roll: OnceLock::new(),
        })))
    }
}
