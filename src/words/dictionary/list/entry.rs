//! Classifies one line or field of a list by its characters alone: as a word, a phrase, a number, a comment and so on.
//!
//! An *entry* is what the list offers as one word. It may still be skipped.

use crate::text::{controls_terminal, is_invisible};
use crate::words::SkipReason;
use crate::words::segmentation::is_joiner;
use crate::words::text::trim;

/// The characters that stand between fields.
pub(super) const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// The last two are what Word's bullets become when pasted.
const BULLETS: &str = "•◦▪▫■□●○◆‣⁃·∙・✓✔☐→\u{f0b7}\u{f0a7}";

/// Whether an entry of several words is one of the list's words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::words::dictionary) enum Phrases {
    #[default]
    Skipped,
    Kept,
}

impl Phrases {
    /// Whether `field` could be an entry: a word, or a phrase if those are kept.
    pub(super) fn is_entry(self, field: &str) -> bool {
        is_word(field) || self == Self::Kept && is_phrase(field)
    }
}

/// Whether `field` has a letter, and no white space, ASCII digits or ASCII punctuation other than `-` and `'`.
pub(super) fn is_word(field: &str) -> bool {
    let may_be_in_word = |character: char| match character {
        'a'..='z' | 'A'..='Z' | '-' | '\'' => true,
        _ => !character.is_ascii() && !character.is_whitespace(),
    };
    field.chars().all(may_be_in_word) && field.contains(char::is_alphabetic)
}

/// Several words or numbers between spaces, as in `T. rex`, `Apollo 13` and `salt & pepper`.
pub(super) fn is_phrase(field: &str) -> bool {
    let is_part = |part: &str| part == "&" || skip_reason(part).is_none() && !part.contains([':', '=', '(', ')']);
    let mut parts = field.split([' ', '\u{a0}', '\u{3000}']).filter(|part| !part.is_empty());
    field.contains(char::is_whitespace) && field.contains(char::is_alphabetic) && parts.all(is_part)
}

/// A count, a rank or a frequency, in any of the usual notations.
pub(super) fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '.', '(']);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|character| character.is_ascii_digit() || ".,%)eE+-".contains(character))
}

/// A line with nothing in it. A spreadsheet saves an empty row as separators.
pub(super) fn is_empty_row(line: &str) -> bool {
    trim(line).chars().all(|character| DELIMITERS.contains(&character) || character.is_whitespace())
}

/// A lone `#` before a separator heads a column of row numbers, and starts no comment. Markdown's code fences count as
/// comments.
pub(super) fn is_comment(line: &str) -> bool {
    let line = trim(line);
    line.starts_with("```") || line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(DELIMITERS))
}

/// An underline, or a line of a table.
pub(super) fn is_horizontal_rule(line: &str) -> bool {
    let is_stroke = |mark: char| "=-_*~".contains(mark) || ('─'..='╿').contains(&mark);
    line.chars().all(|mark| is_stroke(mark) || "|+: ".contains(mark))
        && line.chars().filter(|&mark| is_stroke(mark)).nth(2).is_some()
}

/// Whether a line may hold entries.
pub(super) fn is_content(line: &str) -> bool {
    !is_empty_row(line) && !is_comment(line) && !is_horizontal_rule(line)
}

/// `Pets:` or `[pets]`, anywhere in a list.
pub(super) fn is_section_heading(text: &str) -> bool {
    let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    text.ends_with(':') || bracketed.is_some_and(|name| is_word(name) || is_phrase(name))
}

/// What follows the bullet or the label, such as `1.`, `(2)` or `c)`, with which `text` begins.
pub(super) fn after_bullet(text: &str) -> Option<&str> {
    let label = text.strip_prefix('(').unwrap_or(text);
    let after_digits = label.trim_start_matches(|digit| matches!(digit, '0'..='9' | '０'..='９'));
    let rest = if after_digits.len() < label.len() {
        // `1.5` is a number.
        after_digits.strip_prefix(['.', ')', '．']).filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
    } else if let Some(rest) = text.strip_prefix(['*', '+', '-', '>', '–', '—']) {
        // `-ing` is a word.
        rest.starts_with(char::is_whitespace).then_some(rest)
    } else if let Some(rest) = label.strip_prefix(|letter: char| letter.is_ascii_alphabetic()) {
        // Not after a full stop, since `T. rex` is a phrase.
        rest.strip_prefix(')')
    } else {
        text.strip_prefix(|first| BULLETS.contains(first) || ('①'..='⑳').contains(&first))
    };
    let rest = trim(rest?);
    Some(["[ ]", "[x]"].iter().find_map(|tick_box| rest.strip_prefix(tick_box)).map_or(rest, trim))
}

/// `line` without the space around it, its bullet, or a `# comment` at its end.
pub(super) fn strip_bullet_and_comment(line: &str) -> &str {
    let line = trim(line);
    let line = after_bullet(line).filter(|rest| !rest.is_empty()).unwrap_or(line);
    let comment =
        line.match_indices('#').find(|&(start, _)| line[..start].ends_with(' ') && line[start..].starts_with("# "));
    comment.map_or(line, |(start, _)| trim(&line[..start]))
}

/// [`strip_bullet_and_comment`], and without quotes or Markdown's emphasis around it.
pub(super) fn strip_markup(field: &str) -> &str {
    const PAIRS: [[&str; 2]; 6] = [["\"", "\""], ["'", "'"], ["“", "”"], ["‘", "’"], ["`", "`"], ["**", "**"]];
    let field = strip_bullet_and_comment(field);
    PAIRS.iter().find_map(|&[opening, closing]| field.strip_prefix(opening)?.strip_suffix(closing)).map_or(field, trim)
}

/// Why `entry` cannot be kept as one word, if it cannot.
pub(super) fn skip_reason(entry: &str) -> Option<SkipReason> {
    let is_unprintable =
        |character| character == char::REPLACEMENT_CHARACTER || is_invisible(character) || controls_terminal(character);
    let is_forbidden =
        |character| DELIMITERS.contains(&character) || "/\"[]{}:=".contains(character) || is_unprintable(character);
    let is_punctuation = |character: char| {
        character.is_ascii_punctuation() || is_joiner(character) || matches!(character, '·' | '\u{2010}'..='\u{205e}')
    };
    if entry.contains(char::is_whitespace) {
        Some(SkipReason::Phrase)
    } else {
        (entry.chars().all(is_punctuation) || entry.contains(is_forbidden)).then_some(SkipReason::Malformed)
    }
}

/// Whether `entry` may hold a word among punctuation, as `cat;dog`, `"cat`, `cat (n)` and `cat*` do. To skip it could
/// lose the word, and to keep it would add one that no board can spell.
pub(super) fn has_stray_punctuation(entry: &str) -> bool {
    let has_odd_quote = entry.starts_with('"') != entry.ends_with('"') && !entry.contains(' ');
    // An entry with `, ` is prose, and one with `/` is like `and/or` or a URL. Neither hides a single word.
    let has_mark =
        entry.contains(|mark| DELIMITERS.contains(&mark) || "()[]{}<>*_:=".contains(mark)) || entry.contains("..");
    entry.contains(char::is_alphabetic) && (has_odd_quote || has_mark && !entry.contains(", ") && !entry.contains('/'))
}

/// False for a number, an address, a piece of code or the end of a sentence. Those are still kept, but a list that is mostly
/// made of them is refused.
pub(super) fn is_wordlike(entry: &str) -> bool {
    let is_symbol = |character: char| character.is_ascii_punctuation() && !"'-.!?&".contains(character);
    entry.contains(|character: char| character.is_alphabetic() || !character.is_ascii())
        && !entry.contains(is_symbol)
        && !entry.ends_with('.')
}
