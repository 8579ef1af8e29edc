//! Formatting for messages, and escaping that keeps a user's text from driving the terminal.

use std::fmt::Display;

/// Control characters, and the bidirectional marks that reorder the text around them.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text`, with the characters that `needs_escape` picks written as in a Rust string: `\n`, `\u{1b}`.
fn escape(text: &str, needs_escape: fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// `value` as text that is safe on a terminal.
pub(crate) fn printable(value: impl Display) -> String {
    escape(&value.to_string(), is_control)
}

/// The first 40 characters of `token` in quotes, with those that could not be seen escaped.
pub(crate) fn quoted(token: &str) -> String {
    let end = token.char_indices().nth(40).map_or(token.len(), |(index, _)| index);
    let escaped = escape(&token[..end], |character| {
        let has_no_width =
            matches!(character, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
        has_no_width || is_control(character) || character.is_whitespace() || matches!(character, '"' | '\\')
    });
    format!("\"{escaped}{}\"", if end < token.len() { "…" } else { "" })
}

/// `1 word`, `2 words`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
