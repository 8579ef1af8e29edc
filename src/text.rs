//! Makes text safe and short enough for messages and terminals.
//!
//! The examples include this file too, so it imports nothing from the crate.

use std::borrow::Cow;
use std::fmt::Display;

/// Whether it is a control character, or a bidirectional embedding, override or isolate, which reorders the text around it.
pub(crate) fn controls_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether it is a soft hyphen, a zero-width space, a direction mark, a word joiner or a byte order mark. These show
/// nothing but survive case folding, so text with one would silently match nothing.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The start of `text`, short enough for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The start of `text` in quotes, for a message. Characters that cannot be seen are escaped. Unlike `{:?}`, it leaves
/// combining marks alone, since in many scripts they are the vowels.
pub(crate) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in excerpt(text).chars() {
        let is_unseen =
            controls_terminal(character) || is_invisible(character) || character.is_whitespace() && character != ' ';
        if is_unseen || matches!(character, '"' | '\\') {
            quoted.extend(character.escape_default());
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}

/// `text`, with each character that could drive a terminal replaced by what `escape` gives for it.
pub(crate) fn escape_controls<E: Display>(text: &str, escape: impl Fn(char) -> E) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if controls_terminal(character) {
            escaped += &escape(character).to_string();
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// `value` as text that is safe on a terminal.
pub(crate) fn printable(value: impl Display) -> String {
    escape_controls(&value.to_string(), char::escape_default)
}

/// `text`, between left-to-right marks if it is in a right-to-left script. A terminal would otherwise print a row of such
/// cells in reverse order.
pub(crate) fn with_ltr_marks(text: &str) -> Cow<'_, str> {
    // Hebrew, Arabic and their neighbours in Unicode, the right-to-left mark, presentation forms, and rarer scripts.
    let is_right_to_left = |character| {
        matches!(character, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
            || matches!(character, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    if text.contains(is_right_to_left) { format!("\u{200e}{text}\u{200e}").into() } else { text.into() }
}

/// `1 word`, `2 words`.
#[cfg(feature = "words")]
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
