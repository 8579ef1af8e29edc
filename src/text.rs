//! Text for people to read. The examples include this file too, so it imports nothing from the crate.

use std::fmt::Display;

/// Control characters, and the marks that reorder the text around them.
pub(crate) fn controls_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

/// `1 word`, `2 words`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
