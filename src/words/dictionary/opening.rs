//! What the first lines of a word list say about it: its format, a title, a header, a count.

use super::row::{Row, is_number};

/// What spreadsheets call the column of words, and the columns beside it, in a few languages.
const WORD_LABELS: &str =
    "word words wordlist term lemma entry token wort wörter mot mots palabra paraula parola palavra woord słowo слово";
const OTHER_LABELS: &str =
    "definition meaning translation frequency freq count rank length pos bedeutung häufigkeit définition fréquence";

const MISSING_NUMBERS: &str = "nan na null none nil inf infinity unknown";

fn is_among(labels: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    labels.split(' ').any(|label| label == text)
}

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

/// Whether `first` is a title or a header row, given the next line that is not blank, and whether
/// `first` alone has a blank line after it.
///
/// A line that could as well be a word is taken for one.
pub(super) fn is_heading(first: &str, second: &str, is_set_apart: bool) -> bool {
    let (head, body) = (Row::of(first), Row::of(second));
    let is_marked = first.ends_with(':')
        || first.starts_with("sep=")
        || second.len() >= 3 && second.chars().all(|mark| "=-_*~".contains(mark));
    let style = |word: &str| (word.starts_with(char::is_uppercase), word.contains(char::is_lowercase));
    let stands_out = head.word.starts_with(char::is_uppercase) && style(head.word) != style(body.word);
    let is_title = is_set_apart && (stands_out || !head.rest.is_empty() && body.rest.is_empty());

    let has_columns = !head.rest.is_empty();
    let is_out_of_order = body.word.to_lowercase() < head.word.to_lowercase();
    let labels_words = is_among(WORD_LABELS, head.word) && (stands_out || has_columns && is_out_of_order);
    let has_numbers = |row: Row<'_>| row.further_columns().any(is_number);
    let is_label =
        |text: &str| text.chars().all(|part| part.is_alphabetic() || part == '_') && !is_among(MISSING_NUMBERS, text);
    let labels_numbers = has_columns && head.further_columns().all(is_label) && !has_numbers(head) && has_numbers(body);
    let labels_others = head
        .further_columns()
        .any(|label| is_among(OTHER_LABELS, label) || is_among(WORD_LABELS, label) && is_number(body.word));
    is_marked || is_title || labels_words || labels_numbers || labels_others
}
