//! What kind of thing one entry or field of a list is.

use crate::text::controls_terminal;
use crate::text::is_invisible;
use crate::words::SkipReason;
use crate::words::folding::is_joiner;

/// The first `bytes` of `text`, or a few less.
pub(super) fn start_of(text: &str, bytes: usize) -> &str {
    (0..=bytes).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or_default()
}

/// A count, a rank or a frequency, in any of the usual notations.
pub(super) fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '.', '(']);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|part| part.is_ascii_digit() || ".,%)eE+-".contains(part))
}

/// Why `entry` cannot be kept as a word, if it cannot.
pub(super) fn fault_in(entry: &str) -> Option<SkipReason> {
    let is_unprintable = |part| part == '\u{fffd}' || is_invisible(part) || controls_terminal(part);
    let is_foreign = |part| matches!(part, '/' | '"' | '|' | ',' | ';') || is_unprintable(part);
    let is_punctuation =
        |part: char| part.is_ascii_punctuation() || is_joiner(part) || matches!(part, '·' | '\u{2010}'..='\u{205e}');
    let is_other_form = || {
        entry.starts_with('\'') && entry.ends_with('\'') && entry.len() > 3
            || entry.rsplit_once([':', '=']).is_some_and(|(_, rest)| is_number(rest))
    };
    if !entry.is_empty() && entry.chars().all(char::is_alphabetic) {
        None
    } else if entry.contains(char::is_whitespace) {
        Some(SkipReason::Phrase)
    } else {
        (entry.chars().all(is_punctuation) || entry.contains(is_foreign) || is_other_form())
            .then_some(SkipReason::Malformed)
    }
}

/// Not a number, a date, an address, a hash or a piece of code. Such an entry is kept, unless most are like it.
pub(super) fn is_wordlike(entry: &str) -> bool {
    let is_symbol = |part: char| part.is_ascii_punctuation() && !"'-.!?&".contains(part);
    let digits = entry.bytes().filter(u8::is_ascii_digit).count();
    entry.contains(|part: char| part.is_alphabetic() || !part.is_ascii())
        && !entry.contains(is_symbol)
        && (digits < 3 || entry.len() < 12)
}

pub(super) fn is_one_word(field: &str) -> bool {
    fault_in(field).is_none() && is_wordlike(field) && !field.contains(|part: char| part.is_ascii_digit())
}

pub(super) fn is_phrase_of_words(entry: &str) -> bool {
    let is_fit = |part: &str| part == "&" || fault_in(part).is_none();
    entry.split([' ', '\u{a0}', '\u{3000}']).filter(|part| !part.is_empty()).all(is_fit)
}
