//! Takes the entries out of a list whose layout is known, and reports the rest.

use super::entry::{self, DELIMITERS, Phrases, strip_markup};
use super::layout::ListLayout;
use super::options::Options;
use super::plan::Plan;
use super::rows::{rows, series_items};
use super::separator::Separator;
use crate::grid::lines;
use crate::text::quoted;
use crate::words::dictionary::collector::WordCollector;
use crate::words::text::{Line, numbered_lines, trim};
use crate::words::{ReadError, ReadErrorKind, SkipReason};

/// Lines are offered to the fast path about this many bytes at a time, so that one unusual line slows only its own block.
const BLOCK_BYTES: usize = 1 << 15;

/// A count of entries that do not look like single words. A few are harmless, but if they are half the list, it has probably
/// been misread.
#[derive(Default)]
struct SuspectEntries {
    count: usize,
    /// The line and the quoted text of the first.
    first: Option<(usize, String)>,
}

impl SuspectEntries {
    fn add(&mut self, entry: Line<'_>) {
        self.count += 1;
        self.first.get_or_insert_with(|| (entry.number, quoted(entry.text)));
    }
}

pub(super) struct Reader<'a, 'f> {
    options: Options,
    collector: &'a mut WordCollector<'f>,
    /// Entries that could as well be several words, or a word and its definition.
    multi_word: SuspectEntries,
    /// Numbers, symbols and the like, whether kept or not.
    non_words: SuspectEntries,
}

impl<'a, 'f> Reader<'a, 'f> {
    pub(super) fn new(options: Options, collector: &'a mut WordCollector<'f>) -> Self {
        Self { options, collector, multi_word: SuspectEntries::default(), non_words: SuspectEntries::default() }
    }

    pub(super) fn read_strings(&mut self, strings: &[String]) -> Result<(), ReadError> {
        self.collector.report.set_layout(ListLayout::Json);
        (1..).zip(strings).try_for_each(|(number, text)| self.keep_or_skip(Line { number, text: trim(text) }))
    }

    pub(super) fn read(&mut self, text: &str, plan: Plan) -> Result<(), ReadError> {
        self.collector.report.set_layout(plan.layout);
        match plan.layout {
            ListLayout::Column(column) => self.read_column(text, plan, column)?,
            ListLayout::Definitions => self.read_column(text, plan, 0)?,
            ListLayout::Series => self.read_series(text, plan)?,
            ListLayout::Lines | ListLayout::Json => self.read_lines(text, plan)?,
        }
        if self.options.layout.is_none() { self.refuse_if_mostly_suspect() } else { Ok(()) }
    }

    fn read_lines(&mut self, text: &str, plan: Plan) -> Result<(), ReadError> {
        // The fast path does not count lines, so they are counted only when a later block needs their numbers.
        let mut counted_bytes = 0;
        let mut next_number = 1;
        let mut start = 0;
        while start < text.len() {
            let line_end = text.as_bytes()[start..].iter().skip(BLOCK_BYTES).position(|&byte| byte == b'\n');
            let end = line_end.map_or(text.len(), |length| start + BLOCK_BYTES + length + 1);
            let block = &text[start..end];
            if next_number <= plan.last_heading || !self.collector.try_add_lowercase_lines(block) {
                next_number += lines(&text[counted_bytes..start]).count();
                for line in numbered_lines(block, next_number) {
                    next_number += 1;
                    if line.number > plan.last_heading && self.is_plain_word(line.text) {
                        self.keep(line)?;
                    } else if self.accept_line(line, plan) {
                        self.add_entry(Line { text: strip_markup(line.text), ..line })?;
                    }
                }
                counted_bytes = end;
            }
            start = end;
        }
        Ok(())
    }

    /// Whether `line` is all letters. Only the start of a huge line is read, since it will be refused as too long anyway.
    fn is_plain_word(&self, line: &str) -> bool {
        !line.is_empty() && line.chars().take(self.collector.max_word_bytes()).all(char::is_alphabetic)
    }

    fn read_column(&mut self, text: &str, plan: Plan, column: usize) -> Result<(), ReadError> {
        for row in rows(text, plan.separator) {
            let row = row?;
            if !self.accept_line(row.line, plan) {
                continue;
            }
            let has_others = row.nonempty_fields().count() > 1;
            let mut text = row.field(column);
            let is_section_heading = !has_others && entry::is_section_heading(text);
            if plan.separator == Separator::Space && plan.layout == ListLayout::Definitions && !is_section_heading {
                // The word may be followed at once by the mark that brings in its definition: `cat: a pet`.
                text =
                    strip_markup(text.split(|mark| DELIMITERS.contains(&mark) || mark == ':').next().unwrap_or(text));
            }
            if text.is_empty() || row.fields.len() > 1 && entry::is_number(text) {
                self.non_words.add(row.line);
                self.collector.report.skip(row.line, SkipReason::Malformed);
                continue;
            }
            if has_others {
                self.collector.report.note_further_columns();
            }
            self.add_entry(Line { text, ..row.line })?;
            self.collector.add_value(|column| row.field(column), row.line.number)?;
        }
        Ok(())
    }

    fn read_series(&mut self, text: &str, plan: Plan) -> Result<(), ReadError> {
        for line in numbered_lines(text, 1) {
            if self.accept_line(line, plan) {
                for text in series_items(line.text, plan.separator) {
                    self.add_entry(Line { text, ..line })?;
                }
            }
        }
        Ok(())
    }

    /// Whether `line` may hold entries. If it is a comment or a heading, it is added to the report.
    fn accept_line(&mut self, line: Line<'_>, plan: Plan) -> bool {
        let reason = match line.text {
            text if entry::is_empty_row(text) => return false,
            text if entry::is_comment(text) => SkipReason::Comment,
            text if entry::is_horizontal_rule(text) || line.number <= plan.last_heading => SkipReason::Heading,
            _ => return true,
        };
        self.collector.report.skip(Line { text: trim(line.text), ..line }, reason);
        false
    }

    /// Checks `entry` for signs that the list is being misread, and then keeps or skips it.
    fn add_entry(&mut self, entry: Line<'_>) -> Result<(), ReadError> {
        if entry::is_section_heading(entry.text) {
            self.collector.report.skip(entry, SkipReason::Heading);
            return Ok(());
        }
        if self.options.layout.is_none() && entry::has_stray_punctuation(entry.text) {
            let text = quoted(entry.text);
            let message =
                format!("{text} could be one entry, or a word with marks around it; mend it, or name the layout");
            return Err(ReadError::ambiguous(message, entry.number));
        }
        // A list of kept phrases has mostly two words to an entry. Definitions and banks of words have more.
        let max_words = if self.options.phrases == Phrases::Kept { 2 } else { 1 };
        if entry.text.split_whitespace().nth(max_words).is_some() {
            self.multi_word.add(entry);
        } else if !entry::is_wordlike(entry.text) {
            self.non_words.add(entry);
        }
        self.keep_or_skip(entry)
    }

    fn keep_or_skip(&mut self, entry: Line<'_>) -> Result<(), ReadError> {
        match entry::skip_reason(entry.text) {
            Some(reason) if !(self.options.phrases == Phrases::Kept && entry::is_phrase(entry.text)) => {
                self.collector.report.skip(entry, reason);
                Ok(())
            }
            _ => self.keep(entry),
        }
    }

    /// In a file, a word that folds to nothing is skipped, and is not an error.
    #[inline]
    fn keep(&mut self, word: Line<'_>) -> Result<(), ReadError> {
        match self.collector.add(word) {
            Err(error) if *error.kind() == ReadErrorKind::EmptyWord => {
                self.collector.report.skip(word, SkipReason::Malformed);
                Ok(())
            }
            other => other,
        }
    }

    fn refuse_if_mostly_suspect(&self) -> Result<(), ReadError> {
        let skipped = [SkipReason::Phrase, SkipReason::Malformed, SkipReason::Filtered];
        let entries =
            self.collector.len() + skipped.map(|reason| self.collector.report.count(reason)).iter().sum::<usize>();
        if 2 * (self.multi_word.count + self.non_words.count) < entries {
            return Ok(());
        }
        match (&self.multi_word.first, &self.non_words.first) {
            (Some((line, text)), _) if self.multi_word.count >= self.non_words.count => {
                let message = format!(
                    "{text} and lines like it could be phrases, several words, or words with definitions; name the layout: \
                     lines (and keep phrases), series or definitions"
                );
                Err(ReadError::ambiguous(message, *line))
            }
            (_, Some((line, text))) if self.collector.len() > 0 => {
                let cause = format!("{text} and half the entries or more are not words; to read them, name the layout");
                Err(ReadError::new(ReadErrorKind::FewWords { cause }, Some(*line)))
            }
            // With no word at all, the caller reports what was skipped.
            _ => Ok(()),
        }
    }
}
