//! The report on how a word list was read, with samples of the lines that were skipped.

use std::fmt;

use crate::text::{counted, excerpt, quoted};
use crate::words::text::Line;
use crate::words::{Encoding, ListLayout};

/// Skipped lines kept for each reason. The rest are only counted.
const MAX_SAMPLES: usize = 100;

/// How a word list was read, and what was left out. It prints on one line, which names any layout but the plainest.
///
/// ```
/// use gridseek::words::{Dictionary, SkipReason};
///
/// let dictionary: Dictionary = "cat\nart school\ndog\ncat".parse()?;
/// let report = dictionary.report();
/// assert_eq!(report.skipped()[0].reason(), SkipReason::Phrase);
/// assert_eq!(
///     report.to_string(),
///     r#"2 words in UTF-8; 1 repeat; skipped 1 phrase (line 2: "art school")"#
/// );
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadReport {
    encoding: Option<Encoding>,
    layout: Option<ListLayout>,
    words: usize,
    repeats: usize,
    /// The number of rows that had other fields beside their word.
    further_columns: usize,
    /// By [`SkipReason`], the number of lines skipped.
    counts: [usize; REASONS.len()],
    skipped: Vec<Skipped>,
}

/// A line that gave no word, or one entry of a line that has several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    line: usize,
    text: String,
    reason: SkipReason,
}

/// Why a line gave no word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SkipReason {
    /// A title, a header row, or a count of the entries.
    Heading,
    /// A comment.
    Comment,
    /// Several words with spaces between.
    Phrase,
    /// Its word is missing, or is a number among other columns, or punctuation, or holds a separator, a slash, a quote,
    /// a bracket, a colon, an equals sign, or an invisible or control character.
    Malformed,
    /// The caller's filter refused it.
    Filtered,
}

/// Each reason, with the noun for it in messages.
const REASONS: [(SkipReason, &str); 5] = [
    (SkipReason::Heading, "heading"),
    (SkipReason::Comment, "comment"),
    (SkipReason::Phrase, "phrase"),
    (SkipReason::Malformed, "non-word"),
    (SkipReason::Filtered, "filtered word"),
];

impl Skipped {
    /// The line's number, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The start of its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why it was skipped.
    pub fn reason(&self) -> SkipReason {
        self.reason
    }
}

impl LoadReport {
    /// The encoding that was read. `None` for words given as values.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// The layout that was read. `None` for words given as values.
    pub fn layout(&self) -> Option<ListLayout> {
        self.layout
    }

    /// How many entries folded to a word that had come before.
    pub fn repeats(&self) -> usize {
        self.repeats
    }

    /// How many lines were skipped, blank ones aside.
    pub fn skipped_count(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The first 100 lines skipped for each reason, in order.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    pub(super) fn new() -> Self {
        Self {
            encoding: None,
            layout: None,
            words: 0,
            repeats: 0,
            further_columns: 0,
            counts: [0; _],
            skipped: Vec::new(),
        }
    }

    pub(super) fn skip(&mut self, line: Line<'_>, reason: SkipReason) {
        self.counts[reason as usize] += 1;
        if self.counts[reason as usize] <= MAX_SAMPLES {
            self.skipped.push(Skipped { line: line.number, text: excerpt(line.text), reason });
        }
    }

    pub(super) fn count(&self, reason: SkipReason) -> usize {
        self.counts[reason as usize]
    }

    pub(super) fn set_layout(&mut self, layout: ListLayout) {
        self.layout = Some(layout);
    }

    pub(super) fn note_further_columns(&mut self) {
        self.further_columns += 1;
    }

    pub(super) fn set_encoding(&mut self, encoding: Encoding) {
        self.encoding = Some(encoding);
    }

    pub(super) fn set_totals(&mut self, words: usize, repeats: usize) {
        self.words = words;
        self.repeats = repeats;
    }

    /// Such as `skipped 2 phrases (from line 3: "art school")`. It is empty if nothing was skipped.
    pub(super) fn describe_skips(&self) -> String {
        let describe = |&(reason, noun): &(SkipReason, &str)| {
            let first = self.skipped.iter().find(|skipped| skipped.reason == reason)?;
            let count = self.count(reason);
            let from = if count > 1 { "from " } else { "" };
            Some(format!("{} ({from}line {}: {})", counted(count, noun), first.line, quoted(&first.text)))
        };
        let parts: Vec<String> = REASONS.iter().filter_map(describe).collect();
        if parts.is_empty() { String::new() } else { format!("skipped {}", parts.join(", ")) }
    }
}

impl fmt::Display for LoadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.words, "word"))?;
        if let Some(encoding) = self.encoding {
            write!(f, " in {encoding}")?;
        }
        match self.layout {
            Some(ListLayout::Lines) | None => {}
            Some(layout) => write!(f, "; read as {layout}")?,
        }
        if self.repeats > 0 {
            write!(f, "; {}", counted(self.repeats, "repeat"))?;
        }
        if self.further_columns > 0 {
            write!(f, "; further columns ignored on {}", counted(self.further_columns, "line"))?;
        }
        if self.skipped.is_empty() { Ok(()) } else { write!(f, "; {}", self.describe_skips()) }
    }
}
