//! Takes the entries out of a list whose layout is known, and reports the rest.

use super::entry::{self, MARKS, Phrases, bare};
use super::plan::Plan;
use super::rows::{items, rows};
use super::separator::Separator;
use super::{ListLayout, Options};
use crate::grid::lines;
use crate::text::quoted;
use crate::words::dictionary::intake::Intake;
use crate::words::text::{Line, numbered_lines, trim};
use crate::words::{ReadError, ReadErrorKind, SkipReason};

/// Lines are offered to the fast path about this many bytes at a time, so that one odd line slows only its own block.
const BLOCK_BYTES: usize = 1 << 15;

/// Entries of a kind that is harmless in a few, but shows a misreading if half the list is so.
#[derive(Default)]
struct Doubtful {
    count: usize,
    /// The line and the quoted text of the first.
    first: Option<(usize, String)>,
}

impl Doubtful {
    fn add(&mut self, entry: Line<'_>) {
        self.count += 1;
        self.first.get_or_insert_with(|| (entry.number, quoted(entry.text)));
    }
}

pub(super) struct Reader<'a, 'f> {
    options: Options,
    intake: &'a mut Intake<'f>,
    /// Entries that could as well be several words, or a word and its definition.
    spaced: Doubtful,
    /// Numbers, symbols and the like, whether kept or not.
    odd: Doubtful,
}

impl<'a, 'f> Reader<'a, 'f> {
    pub(super) fn new(options: Options, intake: &'a mut Intake<'f>) -> Self {
        Self { options, intake, spaced: Doubtful::default(), odd: Doubtful::default() }
    }

    pub(super) fn read_strings(&mut self, strings: &[String]) -> Result<(), ReadError> {
        self.intake.report.set_layout(ListLayout::Json);
        (1..).zip(strings).try_for_each(|(number, text)| self.keep_or_skip(Line { number, text: trim(text) }))
    }

    pub(super) fn read(&mut self, text: &str, plan: Plan) -> Result<(), ReadError> {
        self.intake.report.set_layout(plan.layout);
        match plan.layout {
            ListLayout::Column(column) => self.read_column(text, plan, column)?,
            ListLayout::Definitions => self.read_column(text, plan, 0)?,
            ListLayout::Series => self.read_series(text, plan)?,
            ListLayout::Lines | ListLayout::Json => self.read_lines(text, plan)?,
        }
        if self.options.layout.is_none() { self.refuse_if_mostly_doubtful() } else { Ok(()) }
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
            if next_number <= plan.last_heading || !self.intake.add_plain_lines(block) {
                next_number += lines(&text[counted_bytes..start]).count();
                for line in numbered_lines(block, next_number) {
                    next_number += 1;
                    if line.number > plan.last_heading && self.is_plain_word(line.text) {
                        self.keep(line)?;
                    } else if self.has_entries(line, plan) {
                        self.add_entry(Line { text: bare(line.text), ..line })?;
                    }
                }
                counted_bytes = end;
            }
            start = end;
        }
        Ok(())
    }

    /// A line that begins with more letters than a word can have counts as one, and is refused without being read through.
    fn is_plain_word(&self, line: &str) -> bool {
        !line.is_empty() && line.chars().take(self.intake.too_many_bytes()).all(char::is_alphabetic)
    }

    fn read_column(&mut self, text: &str, plan: Plan, column: usize) -> Result<(), ReadError> {
        for row in rows(text, plan.separator) {
            let row = row?;
            if !self.has_entries(row.line, plan) {
                continue;
            }
            let has_others = row.filled().count() > 1;
            let mut text = row.field(column);
            let is_section = !has_others && entry::is_section(text);
            if plan.separator == Separator::Space && plan.layout == ListLayout::Definitions && !is_section {
                // The word may be followed at once by the mark that brings in its definition: `cat: a pet`.
                text = bare(text.split(|mark| MARKS.contains(&mark) || mark == ':').next().unwrap_or(text));
            }
            if text.is_empty() || row.fields.len() > 1 && entry::is_number(text) {
                self.odd.add(row.line);
                self.intake.report.skip(row.line, SkipReason::Malformed);
                continue;
            }
            if has_others {
                self.intake.report.note_further_columns();
            }
            self.add_entry(Line { text, ..row.line })?;
        }
        Ok(())
    }

    fn read_series(&mut self, text: &str, plan: Plan) -> Result<(), ReadError> {
        for line in numbered_lines(text, 1) {
            if self.has_entries(line, plan) {
                items(line.text, plan.separator).try_for_each(|text| self.add_entry(Line { text, ..line }))?;
            }
        }
        Ok(())
    }

    /// Reports `line` if it is a comment or a heading.
    fn has_entries(&mut self, line: Line<'_>, plan: Plan) -> bool {
        let reason = match line.text {
            text if entry::is_empty_row(text) => return false,
            text if entry::is_comment(text) => SkipReason::Comment,
            text if entry::is_rule(text) || line.number <= plan.last_heading => SkipReason::Heading,
            _ => return true,
        };
        self.intake.report.skip(Line { text: trim(line.text), ..line }, reason);
        false
    }

    fn add_entry(&mut self, entry: Line<'_>) -> Result<(), ReadError> {
        if entry::is_section(entry.text) {
            self.intake.report.skip(entry, SkipReason::Heading);
            return Ok(());
        }
        if self.options.layout.is_none() && entry::has_stray_marks(entry.text) {
            let text = quoted(entry.text);
            let readings =
                format!("{text} could be one entry, or a word with marks around it; mend it, or name the layout");
            return Err(ReadError::ambiguous(readings, entry.number));
        }
        // A list of kept phrases has mostly two words to an entry. Definitions and banks of words have more.
        let most_words = if self.options.phrases == Phrases::Kept { 2 } else { 1 };
        if entry.text.split_whitespace().nth(most_words).is_some() {
            self.spaced.add(entry);
        } else if !entry::is_wordlike(entry.text) {
            self.odd.add(entry);
        }
        self.keep_or_skip(entry)
    }

    fn keep_or_skip(&mut self, entry: Line<'_>) -> Result<(), ReadError> {
        match entry::fault_in(entry.text) {
            Some(reason) if !(self.options.phrases == Phrases::Kept && entry::is_phrase(entry.text)) => {
                self.intake.report.skip(entry, reason);
                Ok(())
            }
            _ => self.keep(entry),
        }
    }

    #[inline]
    fn keep(&mut self, word: Line<'_>) -> Result<(), ReadError> {
        match self.intake.add(word) {
            Err(error) if *error.kind() == ReadErrorKind::EmptyWord => {
                self.intake.report.skip(word, SkipReason::Malformed);
                Ok(())
            }
            other => other,
        }
    }

    fn refuse_if_mostly_doubtful(&self) -> Result<(), ReadError> {
        let skipped = [SkipReason::Phrase, SkipReason::Malformed, SkipReason::Filtered];
        let entries = self.intake.len() + skipped.map(|reason| self.intake.report.count(reason)).iter().sum::<usize>();
        if 2 * (self.spaced.count + self.odd.count) < entries {
            return Ok(());
        }
        match (&self.spaced.first, &self.odd.first) {
            (Some((line, text)), _) if self.spaced.count >= self.odd.count => {
                let readings = format!(
                    "{text} and lines like it could be phrases, several words, or words with definitions; name the layout: \
                     lines (and keep phrases), series or definitions"
                );
                Err(ReadError::ambiguous(readings, *line))
            }
            (_, Some((line, text))) if self.intake.len() > 0 => {
                let cause = format!("{text} and half the entries or more are not words; to read them, name the layout");
                Err(ReadError::new(ReadErrorKind::FewWords { cause }, Some(*line)))
            }
            // With no word at all, the caller reports what was skipped.
            _ => Ok(()),
        }
    }
}
