//! Tells the words of a list from everything else that people leave in one.

use super::SkipReason;
use super::builder::Intake;
use super::opening::{foreign_format, is_count, is_heading};
use super::row::{Row, is_number, trim};
use crate::words::text::Line;
use crate::words::{ReadError, ReadErrorKind};

enum Place {
    /// No word yet. A line is held until the next shows whether it is a heading.
    Opening {
        held: Option<Held>,
        has_heading: bool,
    },
    Body,
}

struct Held {
    number: usize,
    text: String,
    is_set_apart: bool,
}

impl Held {
    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }
}

pub(super) struct List<'f> {
    intake: Intake<'f>,
    place: Place,
    has_count: bool,
}

impl<'f> List<'f> {
    pub(super) fn new(intake: Intake<'f>) -> Self {
        Self { intake, place: Place::Opening { held: None, has_heading: false }, has_count: false }
    }

    #[inline]
    pub(super) fn add(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let is_bare_word = line.text.bytes().fold(!line.text.is_empty(), |all, byte| all & byte.is_ascii_alphabetic());
        if is_bare_word && matches!(self.place, Place::Body) { self.intake.add(line) } else { self.add_any(line) }
    }

    fn add_any(&mut self, raw: Line<'_>) -> Result<(), ReadError> {
        let line = Line { text: trim(raw.text), ..raw };
        // Hunspell marks its comments with a leading tab.
        if line.text.starts_with('#') || self.has_count && raw.text.starts_with('\t') && line.text.contains(' ') {
            self.intake.report.skip(line, SkipReason::Comment);
            return Ok(());
        }
        let Place::Opening { held, has_heading } = &mut self.place else {
            return if line.text.is_empty() { Ok(()) } else { self.add_row(line) };
        };
        if line.text.is_empty() {
            held.iter_mut().for_each(|held| held.is_set_apart = true);
            return Ok(());
        }
        let Some(first) = held.replace(Held { number: line.number, text: line.text.to_owned(), is_set_apart: false })
        else {
            return foreign_format(line.text)
                .map_or(Ok(()), |name| Err(ReadError::new(ReadErrorKind::Format(name), Some(line.number))));
        };
        let row = Row::of(&first.text);
        // Under one heading, only a header row of several columns can be another.
        let may_be_heading = !self.has_count && (!*has_heading || !row.rest.is_empty());
        if !self.has_count && is_count(&first.text, line.text) {
            self.has_count = true;
            self.intake.report.skip(first.line(), SkipReason::Heading);
        } else if may_be_heading && is_heading(&first.text, line.text, first.is_set_apart) {
            *has_heading = true;
            self.intake.report.skip(first.line(), SkipReason::Heading);
        } else if row.fault().is_some() {
            self.add_row(first.line())?;
        } else {
            self.place = Place::Body;
            self.add_row(first.line())?;
            self.add_row(line)?;
        }
        Ok(())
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
        if let Place::Opening { held: Some(only), .. } = std::mem::replace(&mut self.place, Place::Body) {
            let row = Row::of(&only.text);
            let has_more_words = row.further_columns().any(|column| !is_number(column) && !column.contains(' '));
            let is_long_phrase =
                row.word.split_whitespace().nth(2).is_some() && self.intake.report.skipped_count() <= 1;
            if is_long_phrase || has_more_words && row.fault().is_none() && !self.has_count {
                return Err(ReadError::new(ReadErrorKind::OneLine, Some(only.number)));
            }
            self.add_row(only.line())?;
        }
        Ok(self.intake)
    }
}
