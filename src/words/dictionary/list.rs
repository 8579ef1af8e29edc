//! Tells the words of a list from everything else that people leave in one.

use std::collections::VecDeque;

use super::SkipReason;
use super::intake::Intake;
use super::opening::{foreign_format, is_count, is_heading};
use super::row::{Row, ends_in_quotes, is_number};
use crate::words::text::{Line, trim};
use crate::words::{ReadError, ReadErrorKind, TextBlock};

/// Lines that must be seen before the first can be judged.
const LOOKAHEAD: usize = 3;

struct Held {
    number: usize,
    text: String,
    has_blank_after: bool,
}

impl Held {
    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }
}

pub(super) struct List<'f> {
    intake: Intake<'f>,
    /// The lines waiting to be judged, until the first word is met.
    opening: Option<VecDeque<Held>>,
    has_heading: bool,
    has_header_row: bool,
    has_count: bool,
    /// The line on which a quoted field began, until it ends.
    open_quote: Option<usize>,
}

impl<'f> List<'f> {
    pub(super) fn new(intake: Intake<'f>) -> Self {
        Self {
            intake,
            opening: Some(VecDeque::new()),
            has_heading: false,
            has_header_row: false,
            has_count: false,
            open_quote: None,
        }
    }

    pub(super) fn add_block(&mut self, block: &TextBlock) -> Result<(), ReadError> {
        if self.opening.is_none() && self.open_quote.is_none() && self.intake.add_plain_lines(block.text()) {
            return Ok(());
        }
        block.lines().try_for_each(|line| self.add(line))
    }

    #[inline]
    fn add(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let is_bare_word = line.text.bytes().fold(!line.text.is_empty(), |all, byte| all & byte.is_ascii_alphabetic());
        if is_bare_word && self.opening.is_none() && self.open_quote.is_none() {
            self.intake.add(line)
        } else {
            self.add_any(line)
        }
    }

    fn add_any(&mut self, raw: Line<'_>) -> Result<(), ReadError> {
        let line = Line { text: trim(raw.text), ..raw };
        if self.open_quote.is_some() {
            self.open_quote = self.open_quote.filter(|_| ends_in_quotes(line.text, true));
            self.intake.report.skip(line, SkipReason::Continuation);
            return Ok(());
        }
        // Hunspell marks its comments with a leading tab.
        if line.text.starts_with('#')
            || raw.text.starts_with('\t') && line.text.contains(' ') && Row::of(line.text).fault().is_some()
        {
            self.intake.report.skip(line, SkipReason::Comment);
            return Ok(());
        }
        self.open_quote = (line.text.contains('"') && ends_in_quotes(line.text, false)).then_some(line.number);
        match &mut self.opening {
            None if line.text.is_empty() => {}
            None => self.add_row(line)?,
            Some(held) if line.text.is_empty() => {
                held.back_mut().into_iter().for_each(|last| last.has_blank_after = true)
            }
            Some(held) => {
                if let Some(name) = foreign_format(line.text).filter(|_| held.is_empty()) {
                    return Err(ReadError::new(ReadErrorKind::Format(name), Some(line.number)));
                }
                held.push_back(Held { number: line.number, text: line.text.to_owned(), has_blank_after: false });
                if held.len() == LOOKAHEAD {
                    self.judge_first()?;
                }
            }
        }
        Ok(())
    }

    /// Settles the first line held, and if that is a word, the rest too.
    fn judge_first(&mut self) -> Result<(), ReadError> {
        let mut held = self.opening.take().unwrap_or_default();
        let Some(first) = held.pop_front() else { return Ok(()) };
        let (row, second) = (Row::of(&first.text), held.front());
        let is_double_spaced = held.len() > 1 && second.is_some_and(|second| second.has_blank_after);
        // Under one heading, only a header row of several columns can be another.
        let may_be_heading = !self.has_count && (!self.has_heading || !row.rest.is_empty());
        if second.is_some_and(|second| !self.has_count && is_count(&first.text, &second.text)) {
            self.has_count = true;
            self.intake.report.skip(first.line(), SkipReason::Heading);
        } else if second.is_some_and(|second| {
            may_be_heading && is_heading(&first.text, &second.text, first.has_blank_after && !is_double_spaced)
        }) {
            self.has_heading = true;
            self.has_header_row |= !row.rest.is_empty() && !first.has_blank_after;
            self.intake.report.skip(first.line(), SkipReason::Heading);
        } else if second.is_none() && self.is_whole_list(row) {
            return Err(ReadError::new(ReadErrorKind::OneLine, Some(first.number)));
        } else {
            self.add_row(first.line())?;
            if row.fault().is_none() {
                return held.iter().try_for_each(|next| self.add_row(next.line()));
            }
        }
        self.opening = Some(held);
        Ok(())
    }

    /// Whether the only row of a list is really all its words.
    fn is_whole_list(&self, row: Row<'_>) -> bool {
        let is_long_phrase = row.word.split_whitespace().nth(2).is_some() && self.intake.report.skipped_count() <= 1;
        let texts = || row.further_columns().filter(|column| !is_number(column));
        let has_more_words = texts().nth(1).is_some() || texts().any(|column| !column.contains(' '));
        !self.has_count && !self.has_header_row && (is_long_phrase || has_more_words && row.fault().is_none())
    }

    fn add_row(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        if line.text.chars().all(char::is_alphabetic) {
            return self.add_word(line);
        }
        let row = if self.has_count { Row::stem_of(line.text) } else { Row::of(line.text) };
        if let Some(reason) = row.fault() {
            self.intake.report.skip(line, reason);
            return Ok(());
        }
        if self.has_count && line.text.contains('/') {
            self.intake.report.note_stems_only();
        } else if !row.rest.is_empty() {
            self.intake.report.note_further_columns();
        }
        self.add_word(Line { text: row.word, ..line })
    }

    fn add_word(&mut self, word: Line<'_>) -> Result<(), ReadError> {
        match self.intake.add(word) {
            Err(error) if *error.kind() == ReadErrorKind::EmptyWord => {
                self.intake.report.skip(word, SkipReason::Malformed)
            }
            other => other?,
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Intake<'f>, ReadError> {
        if self.open_quote.is_some() {
            return Err(ReadError::new(ReadErrorKind::UnclosedQuote, self.open_quote));
        }
        while self.opening.is_some() {
            self.judge_first()?;
        }
        Ok(self.intake)
    }
}
