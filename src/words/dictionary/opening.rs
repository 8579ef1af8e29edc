//! What the first lines of a word list say about it: its format, a title, a header, a count.

use super::row::{Row, is_number};

/// What spreadsheets call the column of words, in a few languages.
const WORD_HEADINGS: [&str; 18] = [
    "word",
    "words",
    "wordlist",
    "term",
    "lemma",
    "entry",
    "token",
    "wort",
    "wörter",
    "mot",
    "mots",
    "palabra",
    "paraula",
    "parola",
    "palavra",
    "woord",
    "słowo",
    "слово",
];

/// The name of the format that a list's first line shows, if it is one that is not read.
pub(super) fn foreign_format(line: &str) -> Option<&'static str> {
    let after_bracket = line.strip_prefix('[').map(str::trim_start);
    if line.starts_with("{\\rtf") {
        Some("an RTF document")
    } else if line.starts_with("%PDF") {
        Some("a PDF document")
    } else if line.starts_with('{') {
        Some("a JSON object")
    } else if after_bracket.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '\'', '{', '[', ']'])) {
        Some("a JSON array")
    } else {
        (line.starts_with('<') && line.contains('>') && line.len() > 5).then_some("HTML or XML")
    }
}

/// Whether `first` is the count of entries with which a hunspell file begins.
pub(super) fn is_count(first: &str, second: &str) -> bool {
    let count = Row::of(first);
    count.word.bytes().all(|byte| byte.is_ascii_digit())
        && is_number(count.word)
        && (count.rest.is_empty() || count.rest.starts_with('#'))
        && !is_number(Row::of(second).word)
}

/// Whether `first` is a title or a header row, given the next line that is not blank.
///
/// A line that could as well be a word is taken for one.
pub(super) fn is_heading(first: &str, second: &str, is_set_apart: bool) -> bool {
    let is_underline = second.len() >= 3 && second.chars().all(|mark| "=-_*~".contains(mark));
    let (head, body) = (Row::of(first), Row::of(second));
    let style = |word: &str| (word.starts_with(char::is_uppercase), word.contains(char::is_lowercase));
    let stands_out = head.word.starts_with(char::is_uppercase) && style(head.word) != style(body.word);
    let names_words = WORD_HEADINGS.contains(&head.word.to_lowercase().as_str());
    let has_numbers =
        |row: Row<'_>| row.further_columns().any(|column| column.split_whitespace().next().is_some_and(is_number));
    let has_labels = !head.rest.is_empty() && !has_numbers(head);
    let has_short_labels = has_labels && head.further_columns().all(|label| label.split_whitespace().count() == 1);
    is_underline
        || first.ends_with(':')
        || first.starts_with("sep=")
        || has_labels && has_numbers(body) && head.further_columns().all(|label| label.split_whitespace().count() <= 3)
        || names_words && (has_short_labels || stands_out || is_set_apart)
        || is_set_apart && (stands_out || !head.rest.is_empty() && body.rest.is_empty())
}
