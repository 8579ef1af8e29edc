//! Tells the words of a list from everything else that people leave in one.
//!
//! The first blocks are held back as a sample, from which [`survey`] works out the list's [`Plan`], once. Every line
//! is then read by that plan.

mod affixes;
mod cut;
mod entry;
mod heading;
mod hunspell;
mod json;
mod layout;
mod series;
mod survey;
mod table;

pub(super) use affixes::Affixes;
use cut::{Cutter, Quotes};
use entry::{fault_in, is_wordlike};
use hunspell::Stem;
use json::Array;
pub use layout::ListLayout;
use survey::Plan;

use super::SkipReason;
use super::intake::Intake;
use crate::words::text::{Line, trim};
use crate::words::{ReadError, ReadErrorKind, TextBlock};

/// The sample is whole at this many lines that are not blank or comments, or at this many bytes.
const SAMPLE_LINES: usize = 400;
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phrases {
    #[default]
    Skipped,
    Kept,
}

/// What the caller has said about a list.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub(super) layout: Option<ListLayout>,
    pub(super) phrases: Phrases,
    /// From the `.aff` file beside it.
    pub(super) affixes: Option<Affixes>,
}

/// Gives `intake` the words of the list in `blocks`.
pub(super) fn read(
    blocks: &mut dyn Iterator<Item = Result<TextBlock, ReadError>>,
    options: &Options,
    intake: &mut Intake<'_>,
) -> Result<(), ReadError> {
    let (mut sample, mut lines, mut bytes) = (Vec::new(), 0, 0);
    while lines < SAMPLE_LINES && bytes < SAMPLE_BYTES {
        let Some(block) = blocks.next().transpose()? else { break };
        lines += block.lines().filter(|line| survey::is_content(trim(line.text))).take(SAMPLE_LINES).count();
        bytes += block.text().len();
        sample.push(block);
    }
    let plan = survey::plan(&sample, options)?;
    intake.report.set_layout(plan.layout, plan.cutter.has_bullets);
    let mut list =
        List { plan, options, intake, quotes: Quotes::Closed, array: Array::default(), doubtful: Doubtful::default() };
    sample.into_iter().map(Ok).chain(blocks).try_for_each(|block| list.add_block(&block?))?;
    list.finish()
}

/// Signs that a list is being misread, which the report's counts do not show.
#[derive(Default)]
struct Doubtful {
    /// Entries that were kept, though they do not look like words.
    odd_entries: usize,
    first_odd_line: Option<usize>,
    /// Words cut from lines that were expected to hold one.
    cut_words: usize,
    first_cut_line: Option<usize>,
}

struct List<'a, 'f> {
    plan: Plan,
    options: &'a Options,
    intake: &'a mut Intake<'f>,
    quotes: Quotes,
    array: Array,
    doubtful: Doubtful,
}

impl List<'_, '_> {
    fn add_block(&mut self, block: &TextBlock) -> Result<(), ReadError> {
        let takes_bare_words = self.plan.layout == ListLayout::Lines && !self.plan.cutter.has_bullets;
        let is_body = block.lines().next().is_some_and(|first| first.number >= self.plan.first_body_line);
        if takes_bare_words && is_body && self.intake.add_plain_lines(block.text()) {
            return Ok(());
        }
        let too_many_bytes = self.intake.too_many_bytes();
        block.lines().try_for_each(|line| {
            // A line that begins with more letters than a word can have is refused, whatever follows.
            let start =
                if line.text.len() > too_many_bytes { entry::start_of(line.text, too_many_bytes) } else { line.text };
            let is_bare_word = !start.is_empty() && start.chars().all(char::is_alphabetic);
            if takes_bare_words && is_bare_word && line.number >= self.plan.first_body_line {
                self.add_word(line)
            } else {
                self.add_line(line)
            }
        })
    }

    fn skip(&mut self, line: Line<'_>, reason: SkipReason) -> Result<(), ReadError> {
        self.intake.report.skip(line, reason);
        Ok(())
    }

    fn add_line(&mut self, raw: Line<'_>) -> Result<(), ReadError> {
        let (line, layout) = (Line { text: trim(raw.text), ..raw }, self.plan.layout);
        if self.plan.cutter.continues(line, &mut self.quotes)? {
            return self.skip(line, SkipReason::Continuation);
        } else if line.text.is_empty() {
            return Ok(());
        } else if line.text.starts_with('#') || layout == ListLayout::Hunspell && hunspell::is_comment(raw.text) {
            return self.skip(line, SkipReason::Comment);
        } else if line.number < self.plan.first_body_line {
            return self.skip(line, SkipReason::Heading);
        }
        let Some(text) = self.plan.cutter.after_bullet(raw.text) else { return self.skip(line, SkipReason::Heading) };
        match layout {
            ListLayout::Lines if self.options.layout.is_some() => self.add_entry(line, line.text),
            ListLayout::Lines => self.add_with_stray_columns(line, text),
            ListLayout::Column(column) => self.add_column(line, text, column),
            ListLayout::Definitions => {
                let head = cut::headword(text);
                self.add_cut_entry(line, head, head.len() < trim(text).len())
            }
            ListLayout::Series => self.add_series(line, text),
            ListLayout::Json => {
                let mut rest = line.text;
                while let Some(word) = self.array.next_string(&mut rest, line.number)? {
                    self.add_entry(Line { text: &word, ..line }, trim(&word))?;
                }
                Ok(())
            }
            ListLayout::Hunspell => self.add_stem(line),
        }
    }

    /// A list of lines may have a note or a count on a few.
    fn add_with_stray_columns(&mut self, line: Line<'_>, text: &str) -> Result<(), ReadError> {
        let cutter = Cutter { separator: cut::stray_separator(text), ..self.plan.cutter };
        let mut fields = cutter.fields(trim(text));
        let word = fields.next().unwrap_or_default();
        let is_name = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) && !word.ends_with(':');
        // `Apollo 13` and `Page 1 of 2` are phrases.
        if is_name
            && trim(text)
                .strip_prefix(word)
                .is_some_and(|rest| rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_numeric)))
        {
            return self.add_entry(line, trim(text));
        }
        let further = fields.filter(|field| !field.is_empty());
        let (count, words) =
            further.fold((0, 0), |(count, words), field| (count + 1, words + usize::from(entry::is_one_word(field))));
        if words > 1 {
            self.doubtful.cut_words += words;
            self.doubtful.first_cut_line.get_or_insert(line.number);
        }
        self.add_cut_entry(line, word, count > 0)
    }

    fn add_column(&mut self, line: Line<'_>, text: &str, column: usize) -> Result<(), ReadError> {
        let cutter = self.plan.cutter;
        self.quotes = cutter.quotes_after(line, column);
        let mut filled = cutter.fields(text).enumerate().filter(|(_, field)| !field.is_empty());
        let has_others = filled.any(|(place, _)| place != column);
        match cutter.fields(text).nth(column) {
            _ if heading::is_rule(line.text) => self.skip(line, SkipReason::Heading),
            Some(word) if !word.is_empty() => self.add_cut_entry(line, word, has_others),
            // A spreadsheet saves a blank row as commas.
            Some(_) if !has_others && line.text.is_ascii() => Ok(()),
            _ => self.skip(line, SkipReason::Malformed),
        }
    }

    fn add_series(&mut self, line: Line<'_>, text: &str) -> Result<(), ReadError> {
        let (label, words) = cut::split_label(trim(text));
        if let Some(label) = label {
            self.skip(Line { text: label, ..line }, SkipReason::Heading)?;
        }
        let cutter = self.plan.cutter;
        cutter.series(words).try_for_each(|word| self.add_cut_entry(Line { text: word, ..line }, word, false))
    }

    fn add_stem(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let stem = Stem::of(line.text);
        if stem.flags.is_some() {
            self.intake.report.note_stems_only();
        }
        if self.options.affixes.as_ref().is_some_and(|affixes| affixes.rules_out(&stem)) {
            self.skip(line, SkipReason::Flagged)
        } else if stem.word.contains('/') && stem.word.split('/').all(|part| fault_in(part).is_none()) {
            self.add_word(Line { text: &stem.word, ..line })
        } else {
            self.add_entry(line, &stem.word)
        }
    }

    /// `word` is a part of `line`.
    fn add_cut_entry(&mut self, line: Line<'_>, word: &str, has_others: bool) -> Result<(), ReadError> {
        if heading::is_section(word) {
            return self.skip(line, SkipReason::Heading);
        } else if has_others && entry::is_number(word) {
            return self.skip(line, SkipReason::Malformed);
        } else if has_others && fault_in(word).is_none() {
            self.intake.report.note_further_columns();
        }
        self.add_entry(line, word)
    }

    /// Adds `word`, or reports `line`.
    fn add_entry(&mut self, line: Line<'_>, word: &str) -> Result<(), ReadError> {
        match fault_in(word) {
            Some(SkipReason::Phrase) if self.options.phrases == Phrases::Kept && entry::is_phrase_of_words(word) => {}
            Some(reason) => return self.skip(line, reason),
            None if is_wordlike(word) => {}
            None => {
                self.doubtful.odd_entries += 1;
                self.doubtful.first_odd_line.get_or_insert(line.number);
            }
        }
        self.add_word(Line { text: word, ..line })
    }

    #[inline]
    fn add_word(&mut self, word: Line<'_>) -> Result<(), ReadError> {
        match self.intake.add(word) {
            Err(error) if *error.kind() == ReadErrorKind::EmptyWord => self.skip(word, SkipReason::Malformed),
            other => other,
        }
    }

    fn finish(self) -> Result<(), ReadError> {
        self.plan.cutter.finish(self.quotes)?;
        if self.plan.layout == ListLayout::Json {
            self.array.finish()?;
        }
        let report = &self.intake.report;
        let kept = self.intake.len() + report.count(SkipReason::Filtered);
        if self.options.layout.is_some() || self.intake.len() == 0 {
            return Ok(());
        }
        let (phrases, malformed) = (report.count(SkipReason::Phrase), report.count(SkipReason::Malformed));
        let (cause, line) = if phrases + malformed > kept {
            let advice = if phrases > malformed { "keep phrases, or name its layout" } else { "name its layout" };
            (format!("most of the list is not single words: kept {kept}, {}; {advice}", report.skips_in_words()), None)
        } else if self.doubtful.cut_words > kept {
            let cause = "from here on, lines hold several words, and most would be lost; name the list's layout";
            (cause.to_owned(), self.doubtful.first_cut_line)
        } else if 2 * self.doubtful.odd_entries > kept {
            let cause =
                "this and most other entries are numbers or symbols, not words; to read them, name the list's layout";
            (cause.to_owned(), self.doubtful.first_odd_line)
        } else {
            return Ok(());
        };
        Err(ReadError::new(ReadErrorKind::FewWords { cause }, line))
    }
}
