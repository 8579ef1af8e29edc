//! Titles and header rows. A line that could as well be a word is taken for one.

use super::entry::is_number;

/// What spreadsheets call the column of words, and the columns beside it, in a few languages.
const WORD_LABELS: &str =
    "word words wordlist term lemma entry token wort wörter mot mots palabra paraula parola palavra woord słowo слово";
const OTHER_LABELS: &str =
    "definition meaning translation frequency freq count rank length pos bedeutung häufigkeit définition fréquence";
const MISSING_NUMBERS: &str = "nan na null none nil inf infinity unknown";
const PARTS_OF_SPEECH: &str = "noun verb adjective adverb pronoun preposition conjunction interjection determiner \
    n v adj adv n. v. adj. adv. nn vb jj";

fn is_among(labels: &str, text: &str) -> bool {
    labels.split_ascii_whitespace().any(|label| label.chars().eq(text.chars().flat_map(char::to_lowercase)))
}

pub(super) fn labels_words(field: &str) -> bool {
    is_among(WORD_LABELS, field)
}

/// Whether `fields` are a header row, even with no row under them.
pub(super) fn is_only_labels(fields: &[&str]) -> bool {
    fields.len() > 1 && fields.iter().all(|field| labels_words(field) || is_among(OTHER_LABELS, field))
}

pub(super) fn is_part_of_speech(field: &str) -> bool {
    is_among(PARTS_OF_SPEECH, field)
}

pub(super) fn is_missing_number(field: &str) -> bool {
    is_among(MISSING_NUMBERS, field)
}

/// `Pets:` or `[pets]`, anywhere in a list.
pub(super) fn is_section(text: &str) -> bool {
    text.contains(char::is_alphabetic) && (text.ends_with(':') || text.starts_with('[') && text.ends_with(']'))
}

/// An underline, or a line of a table.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |mark: char| "=-_*~".contains(mark) || ('─'..='╿').contains(&mark);
    line.chars().all(|mark| is_stroke(mark) || "|+: ".contains(mark))
        && line.chars().filter(|&mark| is_stroke(mark)).nth(2).is_some()
}

/// Whether `head` has a capital where `body` has none, or is in another case altogether.
pub(super) fn stands_out(head: &str, body: &str) -> bool {
    let style = |word: &str| (word.starts_with(char::is_uppercase), word.contains(char::is_lowercase));
    head.starts_with(char::is_uppercase) && style(head) != style(body)
}

/// Whether the fields of `head` name the columns of `body`, the row under it.
pub(super) fn is_header_row(head: &[&str], body: &[&str]) -> bool {
    let (Some(&first), Some(&below)) = (head.first(), body.first()) else { return false };
    let is_out_of_order = below.to_lowercase() < first.to_lowercase();
    let names_first = labels_words(first) && (stands_out(first, below) || head.len() > 1 && is_out_of_order);
    let names_other = head[1..].iter().any(|label| is_among(OTHER_LABELS, label));
    // `1,word` is a row, but `id,word` is not.
    let names_later_words = !is_number(first) && head[1..].iter().any(|label| labels_words(label));
    let is_label =
        |text: &str| text.chars().all(|part| part.is_alphabetic() || "_ #".contains(part)) && !is_missing_number(text);
    let names_numbers =
        head.len() > 1 && head.iter().all(|label| is_label(label)) && body.iter().any(|field| is_number(field));
    // A data frame's index has no name.
    let has_index = first.is_empty() && is_number(below);
    has_index
        || names_first
        || names_other && !head.iter().any(|field| is_number(field))
        || names_later_words && head.len() == body.len()
        || names_numbers
}
