//! What stands between the fields of a list's lines.

use super::entry::{self, Phrases, is_number};
use crate::text::quoted;
use crate::words::ReadError;
use crate::words::text::{Line, numbered_lines, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Each line is one field.
    None,
    /// A tab, a comma, a semicolon or a bar, with the quoting of CSV.
    Mark(u8),
    /// What stands once on a line, before a definition: `cat: a pet`, `cat - a pet`.
    Dash,
    /// Two spaces or more, or one beside a number. So `art school 7` has two fields.
    Gap,
    /// Any white space. Only a named layout is cut so.
    Space,
}

const DASHES: [&str; 7] = [": ", "：", " - ", " – ", " — ", "—", " = "];

/// The separator of a list, and whether a person seems to have typed it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub(super) separator: Separator,
    /// Whether more than half the lines have it.
    pub(super) is_on_most_lines: bool,
    /// Whether a space follows it, as in prose. Programs that write tables put none.
    pub(super) is_typed: bool,
}

/// The first separator of one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Of(Separator),
    /// A single space beside a number, which may as well be within a phrase: `cat 120`, `Apollo 13`.
    Number,
}

/// The lines on which one sign came first.
struct Votes<'a> {
    sign: Sign,
    first: Line<'a>,
    lines: usize,
    typed_lines: usize,
}

/// Finds the separator that comes first on the most lines. The line numbered `title` has no say.
///
/// `doubts` says what to do where the separator could as well be part of an entry. With `None`, it is taken for a separator.
pub(super) fn survey(text: &str, title: Option<usize>, doubts: Option<Phrases>) -> Result<Survey, ReadError> {
    let none = Survey { separator: Separator::None, is_on_most_lines: false, is_typed: false };
    if !may_have_separators(text) {
        return Ok(none);
    }
    let mut votes: Vec<Votes<'_>> = Vec::new();
    let mut line_count = 0;
    let mut phrases_without_numbers = 0;
    for line in numbered_lines(text, 1).filter(|line| Some(line.number) != title && entry::is_content(line.text)) {
        line_count += 1;
        let entry = entry::without_notes(line.text);
        let Some((sign, rest)) = first_sign(entry) else {
            phrases_without_numbers += usize::from(entry.contains(' '));
            continue;
        };
        let place = votes.iter().position(|votes| votes.sign == sign).unwrap_or_else(|| {
            votes.push(Votes { sign, first: line, lines: 0, typed_lines: 0 });
            votes.len() - 1
        });
        votes[place].lines += 1;
        votes[place].typed_lines += usize::from(rest.starts_with(' ') || !matches!(sign, Sign::Of(Separator::Mark(_))));
    }
    // A few lines such as `Apollo 13` are phrases, if phrases are wanted, or the list has many more that are plainly so.
    let could_be_counts = |lines: usize| doubts == Some(Phrases::Skipped) && 10 * lines > phrases_without_numbers;
    votes.retain(|votes| votes.sign != Sign::Number || 2 * votes.lines > line_count || could_be_counts(votes.lines));
    let Some(winner) = votes.iter().max_by_key(|votes| votes.lines) else { return Ok(none) };
    let is_on_most_lines = 2 * winner.lines > line_count;
    let is_in_doubt = match winner.sign {
        Sign::Number => doubts == Some(Phrases::Kept) || !is_on_most_lines,
        Sign::Of(separator) => separator == Separator::Dash && !is_on_most_lines && doubts.is_some(),
    };
    if is_in_doubt {
        let readings = format!(
            "{} could be one entry, or a word and a note; name the layout: lines, or definitions",
            quoted(trim(winner.first.text))
        );
        return Err(ReadError::ambiguous(readings, winner.first.number));
    }
    let separator = if let Sign::Of(separator) = winner.sign { separator } else { Separator::Gap };
    Ok(Survey { separator, is_on_most_lines, is_typed: 2 * winner.typed_lines > winner.lines })
}

/// A quick test that lets a clean list skip the survey.
fn may_have_separators(text: &str) -> bool {
    // `fold` has no early exit, which lets the compiler use vectors.
    let has_mark =
        |bytes: &[u8]| bytes.iter().fold(false, |any, byte| any | matches!(byte, b'\t' | b' ' | b',' | b';' | b'|'));
    text.as_bytes().chunks(1 << 12).any(has_mark) || !text.is_ascii() && (text.contains('—') || text.contains('：'))
}

/// The sign of the first separator in `line`, and the text after it.
fn first_sign(line: &str) -> Option<(Sign, &str)> {
    // Prose has commas and dashes but no tabs, so a tab counts wherever it is.
    if let Some((_, rest)) = line.split_once('\t') {
        return Some((Sign::Of(Separator::Mark(b'\t')), rest));
    }
    let line =
        line.strip_prefix('"').and_then(|rest| rest.split_once('"')).map_or(line, |(_, after_quotes)| after_quotes);
    let is_within_number = |place: usize| {
        line[..place].ends_with(|before: char| before.is_ascii_digit())
            && line[place + 1..].starts_with(|after: char| after.is_ascii_digit())
    };
    let mark = line
        .bytes()
        .enumerate()
        .find(|&(place, byte)| matches!(byte, b';' | b'|') || byte == b',' && !is_within_number(place));
    let before_mark = mark.map_or(line, |(place, _)| &line[..place]);
    if let Some((_, rest)) = split_at_dash(before_mark) {
        Some((Sign::Of(Separator::Dash), rest))
    } else if let Some((place, mark)) = mark {
        Some((Sign::Of(Separator::Mark(mark)), &line[place + 1..]))
    } else if let Some((_, rest)) = line.split_once("  ") {
        Some((Sign::Of(Separator::Gap), rest))
    } else {
        // `Spelling list 3` holds no single word, however it is cut.
        let (field, rest) = split_at_gap(line).filter(|(field, _)| !field.contains(' '))?;
        (is_number(field) || entry::is_word(field)).then_some((Sign::Number, rest))
    }
}

pub(super) fn split_at_dash(text: &str) -> Option<(&str, &str)> {
    let mut places = text.match_indices([':', '：', ' ', '—']).map(|(place, _)| text.split_at(place));
    places.find_map(|(field, rest)| Some((field, DASHES.iter().find_map(|dash| rest.strip_prefix(dash))?)))
}

/// The first field of `text` under [`Separator::Gap`], and what follows the gap.
pub(super) fn split_at_gap(text: &str) -> Option<(&str, &str)> {
    let mut start = 0;
    loop {
        let end = start + text[start..].find(' ')?;
        let rest = text[end..].trim_start_matches(' ');
        let next = rest.split(' ').next().unwrap_or_default();
        if text[end..].starts_with("  ") || is_number(&text[start..end]) || is_number(next) {
            return Some((&text[..end], rest));
        }
        start = end + 1;
    }
}
