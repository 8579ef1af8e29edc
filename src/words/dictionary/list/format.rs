//! Lists that are not lines of text: JSON, which is read, and the formats that are refused by name.

use super::entry;
use crate::grid::lines;
use crate::words::text::{Line, numbered_lines, trim};
use crate::words::{ReadError, ReadErrorKind};

fn content_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text, 1)
        .filter(|line| entry::is_content(line.text))
        .map(|line| Line { text: trim(line.text), ..line })
}

/// Whether `text` opens an array, in JSON or in some other language.
pub(super) fn is_array(text: &str) -> bool {
    content_lines(text).next().is_some_and(|first| {
        let is_assigned = first.text.split_once("= ").is_some_and(|(_, value)| value.starts_with(['[', '(', '{']));
        is_assigned || first.text.starts_with('[') && !entry::is_section_heading(first.text)
    })
}

pub(super) fn read_json(text: &str) -> Result<Vec<String>, ReadError> {
    // Comments become empty lines, so that the parser's line numbers hold.
    let json: Vec<&str> = lines(text).map(|line| if entry::is_comment(line) { "" } else { line }).collect();
    serde_json::from_str(&json.join("\n"))
        .map_err(|error| ReadError::new(ReadErrorKind::Json(error.to_string()), Some(error.line())))
}

pub(super) fn refuse_other_formats(text: &str) -> Result<(), ReadError> {
    let Some(first) = content_lines(text).next() else { return Ok(()) };
    let kind = match first.text {
        line if line.starts_with("{\\rtf") => ReadErrorKind::Format("an RTF document"),
        line if line.starts_with("%PDF") => ReadErrorKind::Format("a PDF document"),
        line if line.starts_with('{') => ReadErrorKind::Format("a JSON object"),
        line if line.starts_with('<') && line.contains('>') && line.len() > 5 => ReadErrorKind::Format("HTML or XML"),
        _ if is_hunspell(text) => ReadErrorKind::Hunspell,
        _ => return Ok(()),
    };
    Err(ReadError::new(kind, Some(first.number)))
}

/// A hunspell file gives the rough number of its stems, and then lists them with flags: `cat/SM`. A plain list may also
/// begin with a number and hold `and/or`, so either the count must be about right, or many lines must have flags.
fn is_hunspell(text: &str) -> bool {
    let mut lines = content_lines(text).map(|line| line.text);
    let first = lines.next().and_then(|line| entry::strip_bullet_and_comment(line).split_whitespace().next());
    let count = first.filter(|count| !count.starts_with('0'));
    let Some(count) = count.and_then(|count| count.parse::<usize>().ok()) else { return false };
    let stems = lines.clone().count();
    let has_flags = |line: &&str| line.split_whitespace().next().is_some_and(|stem| stem.contains('/'));
    let flagged = lines.filter(has_flags).count();
    flagged > 0 && (count.abs_diff(stems) <= stems / 2 || 3 * flagged > stems)
}
