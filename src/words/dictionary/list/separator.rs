//! Detects what separates the fields of a list's lines. Each line votes for the first separator in it, and the most votes
//! win.

use super::entry::{self, Phrases, is_number};
use crate::text::quoted;
use crate::words::ReadError;
use crate::words::text::{Line, numbered_lines, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Each line is one field.
    None,
    /// A tab, a comma, a semicolon or a bar, with the quoting of CSV.
    Delimiter(u8),
    /// One of [`DASHES`], once on a line, before a definition: `cat: a pet`, `cat - a pet`.
    Dash,
    /// Two spaces or more, or one beside a number. So `art school 7` has two fields.
    Gap,
    /// Any white space. It is never detected, only used for a layout that the caller has named.
    Space,
}

const DASHES: [&str; 7] = [": ", "：", " - ", " – ", " — ", "—", " = "];

/// The separator of a list, and whether a person seems to have typed it.
#[derive(Clone, Copy, Debug)]
pub(super) struct DetectedSeparator {
    pub(super) separator: Separator,
    /// Whether more than half the lines have it.
    pub(super) is_on_most_lines: bool,
    /// Whether a space follows it, as in prose. Programs that write tables put none.
    pub(super) is_typed: bool,
}

/// The first separator of one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Candidate {
    Separator(Separator),
    /// A single space beside a number, which may as well be within a phrase: `cat 120`, `Apollo 13`.
    SpaceBesideNumber,
}

/// The lines on which one candidate came first.
struct Votes<'a> {
    candidate: Candidate,
    first: Line<'a>,
    lines: usize,
    /// Those that look [typed](DetectedSeparator::is_typed).
    typed_lines: usize,
}

/// Finds the separator that comes first on the most lines. The line numbered `title` has no vote.
///
/// `phrases` is `None` if the caller has named the layout. Otherwise it is an error if the separator could as well be
/// part of an entry, which depends on whether phrases are kept.
pub(super) fn detect_separator(
    text: &str,
    title: Option<usize>,
    phrases: Option<Phrases>,
) -> Result<DetectedSeparator, ReadError> {
    let none = DetectedSeparator { separator: Separator::None, is_on_most_lines: false, is_typed: false };
    if !may_have_separators(text) {
        return Ok(none);
    }
    let mut votes: Vec<Votes<'_>> = Vec::new();
    let mut line_count = 0;
    let mut phrases_without_numbers = 0;
    for line in numbered_lines(text, 1).filter(|line| Some(line.number) != title && entry::is_content(line.text)) {
        line_count += 1;
        let entry = entry::strip_bullet_and_comment(line.text);
        let Some((candidate, rest)) = first_candidate(entry) else {
            phrases_without_numbers += usize::from(entry.contains(' '));
            continue;
        };
        let index = votes.iter().position(|votes| votes.candidate == candidate).unwrap_or_else(|| {
            votes.push(Votes { candidate, first: line, lines: 0, typed_lines: 0 });
            votes.len() - 1
        });
        votes[index].lines += 1;
        votes[index].typed_lines +=
            usize::from(rest.starts_with(' ') || !matches!(candidate, Candidate::Separator(Separator::Delimiter(_))));
    }
    // A few lines such as `Apollo 13` are phrases, if phrases are wanted, or the list has many more that are plainly so.
    let could_be_counts = |lines: usize| phrases == Some(Phrases::Skipped) && 10 * lines > phrases_without_numbers;
    votes.retain(|votes| {
        votes.candidate != Candidate::SpaceBesideNumber || 2 * votes.lines > line_count || could_be_counts(votes.lines)
    });
    let Some(winner) = votes.iter().max_by_key(|votes| votes.lines) else { return Ok(none) };
    let is_on_most_lines = 2 * winner.lines > line_count;
    let is_ambiguous = match winner.candidate {
        Candidate::SpaceBesideNumber => phrases == Some(Phrases::Kept) || !is_on_most_lines,
        Candidate::Separator(separator) => separator == Separator::Dash && !is_on_most_lines && phrases.is_some(),
    };
    if is_ambiguous {
        let message = format!(
            "{} could be one entry, or a word and a note; name the layout: lines, or definitions",
            quoted(trim(winner.first.text))
        );
        return Err(ReadError::ambiguous(message, winner.first.number));
    }
    let separator = if let Candidate::Separator(separator) = winner.candidate { separator } else { Separator::Gap };
    Ok(DetectedSeparator { separator, is_on_most_lines, is_typed: 2 * winner.typed_lines > winner.lines })
}

/// A quick test that lets a clean list skip the vote.
fn may_have_separators(text: &str) -> bool {
    // `fold` has no early exit, which lets the compiler use vectors.
    let has_mark =
        |bytes: &[u8]| bytes.iter().fold(false, |any, byte| any | matches!(byte, b'\t' | b' ' | b',' | b';' | b'|'));
    text.as_bytes().chunks(1 << 12).any(has_mark) || !text.is_ascii() && (text.contains('—') || text.contains('：'))
}

/// The first separator in `line`, and the text after it.
fn first_candidate(line: &str) -> Option<(Candidate, &str)> {
    // Prose has commas and dashes but no tabs, so a tab counts wherever it is.
    if let Some((_, rest)) = line.split_once('\t') {
        return Some((Candidate::Separator(Separator::Delimiter(b'\t')), rest));
    }
    let line =
        line.strip_prefix('"').and_then(|rest| rest.split_once('"')).map_or(line, |(_, after_quotes)| after_quotes);
    let is_within_number = |index: usize| {
        line[..index].ends_with(|before: char| before.is_ascii_digit())
            && line[index + 1..].starts_with(|after: char| after.is_ascii_digit())
    };
    let mark = line
        .bytes()
        .enumerate()
        .find(|&(index, byte)| matches!(byte, b';' | b'|') || byte == b',' && !is_within_number(index));
    let before_mark = mark.map_or(line, |(index, _)| &line[..index]);
    if let Some((_, rest)) = split_at_dash(before_mark) {
        Some((Candidate::Separator(Separator::Dash), rest))
    } else if let Some((index, mark)) = mark {
        Some((Candidate::Separator(Separator::Delimiter(mark)), &line[index + 1..]))
    } else if let Some((_, rest)) = line.split_once("  ") {
        Some((Candidate::Separator(Separator::Gap), rest))
    } else {
        // `Spelling list 3` holds no single word, however it is cut.
        let (field, rest) = split_at_gap(line).filter(|(field, _)| !field.contains(' '))?;
        (is_number(field) || entry::is_word(field)).then_some((Candidate::SpaceBesideNumber, rest))
    }
}

pub(super) fn split_at_dash(text: &str) -> Option<(&str, &str)> {
    let mut splits = text.match_indices([':', '：', ' ', '—']).map(|(index, _)| text.split_at(index));
    splits.find_map(|(field, rest)| Some((field, DASHES.iter().find_map(|dash| rest.strip_prefix(dash))?)))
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
