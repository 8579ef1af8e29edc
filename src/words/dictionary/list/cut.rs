//! Cuts a line of a list into its fields.

use super::entry::is_number;
use crate::words::literal::unquoted;
use crate::words::text::{Line, trim};
use crate::words::{ReadError, ReadErrorKind};

const BULLETS: &str = "•◦▪▫■□●○◆‣⁃·∙*+->–—✓✔☐→\u{f0b7}\u{f0a7}";
pub(super) const SERIES_MARKS: [char; 9] = [',', ';', '\t', '|', '、', '，', '；', '،', '•'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// The line is one field.
    None,
    Mark(char),
    /// A long dash, or any with a space on each side.
    Dash,
    /// Two spaces, or one beside a number or before a `#`. So `art school 7` has two fields.
    Gaps,
    /// Any white space.
    Spaces,
}

/// Whether a quoted field runs on from an earlier line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    Closed,
    OpenSince(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cutter {
    pub(super) separator: Separator,
    /// Lines begin with a bullet or a number such as `1.`.
    pub(super) has_bullets: bool,
    /// Words stand in quotes other than those of CSV.
    pub(super) has_other_quotes: bool,
}

/// What follows the bullet or the item number with which `line` begins.
pub(super) fn strip_bullet(line: &str) -> Option<&str> {
    let line = trim(line);
    let bulleted = line.strip_prefix(|first| BULLETS.contains(first));
    // `-ing` and `*star` are words.
    let bulleted = bulleted
        .filter(|rest| !line.starts_with(|first: char| first.is_ascii()) || rest.starts_with(char::is_whitespace));
    let numbered = || {
        let label = line.strip_prefix('(').unwrap_or(line);
        let after_digits = label.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let after_letter = || {
            let (letters, rest) = label
                .split_once(") ")
                .into_iter()
                .chain(label.split_once(". "))
                .min_by_key(|(letters, _)| letters.len())?;
            let is_roman = letters.len() <= 5 && letters.chars().all(|letter| "ivx".contains(letter));
            (letters.len() == 1 && letters.as_bytes()[0].is_ascii_alphabetic() || is_roman && !letters.is_empty())
                .then_some(rest)
        };
        let after_number =
            after_digits.strip_prefix(['.', ')', ':', '、', '．']).filter(|_| after_digits.len() < label.len());
        after_number
            .filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit() || ",;".contains(next)))
            .or_else(after_letter)
    };
    let rest = trim(bulleted.or_else(numbered)?);
    Some(["[ ]", "[x]"].iter().find_map(|tick_box| rest.strip_prefix(tick_box)).map_or(rest, trim))
        .filter(|rest| !rest.is_empty())
}

/// Whether a numbered line goes on with more numbered items, as `cat 2. dog` does.
pub(super) fn has_further_items(line: &str) -> bool {
    let mut parts = line.split_whitespace().skip(1).skip_while(|part| !is_item_number(part));
    parts.next().is_some_and(|number| !number.starts_with("1.")) && parts.next().is_some()
}

fn is_item_number(text: &str) -> bool {
    text.ends_with(['.', ')']) && is_number(text)
}

/// `text` without Markdown's marks for bold type and for code.
fn without_emphasis(text: &str) -> &str {
    ["**", "`"].iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark)).unwrap_or(text)
}

/// `line` without the brackets of a list that begins or ends on it.
fn without_brackets(line: &str) -> &str {
    let is_unclosed = |rest: &&str| rest.split(SERIES_MARKS).next().is_some_and(|first| !first.contains([']', ')']));
    let line = line.strip_prefix(['[', '(']).filter(is_unclosed).unwrap_or(line);
    let unclosed = line.trim_end_matches(';').strip_suffix([']', ')']);
    unclosed
        .filter(|rest| rest.rsplit(SERIES_MARKS).next().is_some_and(|last| !last.contains(['[', '('])))
        .unwrap_or(line)
}

/// The word that a line defines.
pub(super) fn headword(line: &str) -> &str {
    without_emphasis(trim(line).split(char::is_whitespace).next().unwrap_or_default().trim_end_matches([':', ',', ';']))
}

/// `Pets: cat, dog` is a label and its words.
pub(super) fn split_label(line: &str) -> (Option<&str>, &str) {
    match line.split_once([':', '：']).filter(|(label, _)| !label.contains(SERIES_MARKS)) {
        Some((label, words)) => (Some(label), words),
        None => (None, line),
    }
}

/// What ends the word on a line of a list that has no columns.
pub(super) fn stray_separator(line: &str) -> Separator {
    let line = trim(line);
    let after_quotes = line.strip_prefix('"').and_then(|rest| rest.split_once('"')).map_or(line, |(_, rest)| rest);
    let before_gap = split_at_gap(after_quotes).0;
    before_gap.chars().find(|mark| matches!(mark, '\t' | ',' | ';')).map_or(Separator::Gaps, Separator::Mark)
}

fn split_at_gap(text: &str) -> (&str, Option<&str>) {
    let mut end = 0;
    loop {
        let Some(length) = text[end..].find(char::is_whitespace) else { return (text, None) };
        let (token, tail) = text[end..].split_at(length);
        let (field, rest) = (&text[..end + length], tail.trim_start());
        let next = rest.split(char::is_whitespace).next().unwrap_or_default();
        let gap = &tail[..tail.len() - rest.len()];
        if gap.chars().nth(1).is_some() || gap == "\t" || is_number(token) || is_number(next) || next.starts_with('#') {
            return (field, Some(rest));
        }
        end = text.len() - rest.len();
    }
}

/// Where the CSV quotes close in `inside`, which follows an opening one. A doubled quote closes nothing.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut place = 0;
    loop {
        place += inside[place..].find('"')?;
        if !inside[place + 1..].starts_with('"') {
            return Some(place);
        }
        place += 2;
    }
}

impl Separator {
    /// The first field of `text`, and what follows its separator if it has one.
    fn split(self, text: &str) -> (&str, Option<&str>) {
        let at = |place: Option<(usize, usize)>| {
            place.map_or((text, None), |(start, len)| (&text[..start], Some(&text[start + len..])))
        };
        match self {
            Self::None => (text, None),
            Self::Mark(mark) => at(text.find(mark).map(|start| (start, mark.len_utf8()))),
            Self::Dash => {
                let mut dashes = text.match_indices(['-', '–', '—']).map(|(start, dash)| (start, dash.len()));
                let is_spaced =
                    |start: usize, len: usize| text[..start].ends_with(' ') && text[start + len..].starts_with(' ');
                at(dashes.find(|&(start, len)| text[start..].starts_with('—') || is_spaced(start, len)))
            }
            Self::Gaps => split_at_gap(text),
            Self::Spaces => text
                .split_once(char::is_whitespace)
                .map_or((text, None), |(field, rest)| (field, Some(rest.trim_start()))),
        }
    }

    /// [`Self::split`], minding CSV quotes and leaving them out.
    fn split_field(self, text: &str) -> (&str, Option<&str>) {
        let quoted = text.trim_start_matches(' ').strip_prefix('"').and_then(|inside| {
            let end = closing_quote(inside).filter(|&end| self != Self::Mark('\t') || !inside[..end].contains('\t'))?;
            let after = &inside[end + 1..];
            let (between, rest) = match self {
                Self::Gaps | Self::Spaces if after.starts_with(' ') => ("", Some(after.trim_start())),
                _ => self.split(after),
            };
            trim(between).is_empty().then_some((&inside[..end], rest))
        });
        quoted.unwrap_or_else(|| self.split(text))
    }

    pub(super) fn is_in(self, line: &str) -> bool {
        self.split_field(trim(line)).1.is_some()
    }
}

impl Cutter {
    /// `line` without its bullet. `None` if it should have one and has none.
    pub(super) fn after_bullet(self, line: &str) -> Option<&str> {
        if self.has_bullets { strip_bullet(line) } else { Some(line) }
    }

    fn unquote(self, field: &str) -> &str {
        let field = without_emphasis(trim(field));
        unquoted(field).filter(|_| self.has_other_quotes).map_or(field, trim)
    }

    pub(super) fn fields(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let mut rest = Some(match self.separator {
            // A leading tab is an empty field.
            Separator::Mark('\t') => line,
            Separator::Mark('|') => trim(line).trim_matches('|'),
            _ => trim(line),
        });
        std::iter::from_fn(move || {
            let field;
            (field, rest) = self.separator.split_field(rest?);
            Some(self.unquote(field))
        })
    }

    /// The words of a line that has several. Any mark separates them, and a full stop may close them.
    pub(super) fn series(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let separates = move |mark: char| {
            SERIES_MARKS.contains(&mark) || self.separator == Separator::Spaces && mark.is_whitespace()
        };
        let within_item = if self.separator == Separator::Gaps { Separator::Gaps } else { Separator::None };
        let items = without_brackets(line.strip_suffix(['.', '。']).unwrap_or(line)).split(separates);
        let parts = items.flat_map(move |item| {
            std::iter::successors(Some(within_item.split(trim(item))), move |(_, rest)| {
                Some(within_item.split((*rest)?))
            })
        });
        parts
            .map(move |(word, _)| self.unquote(word))
            .filter(move |word| !(self.has_bullets && is_item_number(word)))
            .map(|word| word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word))
            .filter(|word| !word.is_empty())
    }

    /// Whether `line` leaves a quoted field open. Only a field after the word's `column` may span lines, so a lone
    /// quote that is listed as a word opens nothing.
    pub(super) fn quotes_after(self, line: Line<'_>, column: usize) -> Quotes {
        let is_open = line.text.contains('"') && self.is_left_open(line.text, column + 1);
        if is_open { Quotes::OpenSince(line.number) } else { Quotes::Closed }
    }

    fn is_left_open(self, text: &str, closed_fields: usize) -> bool {
        let Separator::Mark(',' | ';' | '\t') = self.separator else { return false };
        let starts = std::iter::successors(Some(text), |text| self.separator.split_field(text).1);
        let mut insides = starts.skip(closed_fields).filter_map(|field| field.strip_prefix('"'));
        insides.any(|inside| closing_quote(inside).is_none())
    }

    /// Whether `line` belongs to a quoted field that began earlier. Updates `quotes` for it.
    pub(super) fn continues(self, line: Line<'_>, quotes: &mut Quotes) -> Result<bool, ReadError> {
        let Quotes::OpenSince(_) = *quotes else { return Ok(false) };
        let end = closing_quote(line.text);
        // Tab-separated text seldom has quoting at all, so a line with a tab of its own is a row.
        if self.separator == Separator::Mark('\t') && line.text[..end.unwrap_or(line.text.len())].contains('\t') {
            *quotes = Quotes::Closed;
            return Ok(false);
        }
        if let Some(end) = end {
            let (between, rest) = self.separator.split(&line.text[end + 1..]);
            if !trim(between).is_empty() {
                self.finish(*quotes)?;
            }
            let reopens = rest.is_some_and(|rest| self.is_left_open(rest, 0));
            *quotes = if reopens { Quotes::OpenSince(line.number) } else { Quotes::Closed };
        }
        Ok(true)
    }

    pub(super) fn finish(self, quotes: Quotes) -> Result<(), ReadError> {
        match quotes {
            Quotes::OpenSince(line) if self.separator != Separator::Mark('\t') => {
                Err(ReadError::new(ReadErrorKind::UnclosedQuote, Some(line)))
            }
            _ => Ok(()),
        }
    }
}
