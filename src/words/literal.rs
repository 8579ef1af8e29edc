//! Strings as JSON and Python write them, in word lists and boards.

use std::borrow::Cow;

fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

pub(super) fn is_opening_quote(character: char) -> bool {
    closing_quote(character).is_some()
}

/// The string with which `text` begins, and what follows it. `None` if it is not closed, or has a bad escape.
pub(super) fn split_string(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let opening = text.chars().next()?;
    let (closing, mut rest) = (closing_quote(opening)?, &text[opening.len_utf8()..]);
    let mut string = Cow::Borrowed("");
    loop {
        let (plain, marked) = rest.split_at(rest.find([closing, '\\'])?);
        string += plain;
        let Some(escape) = marked.strip_prefix('\\') else { return Some((string, &marked[closing.len_utf8()..])) };
        let character;
        (character, rest) = split_escape(escape)?;
        string.to_mut().push(character);
    }
}

/// `text` follows a backslash.
fn split_escape(text: &str) -> Option<(char, &str)> {
    let (kind, rest) = text.split_at_checked(1)?;
    let (code, rest) = match kind {
        "x" => split_hex(rest, 2)?,
        "u" => split_hex(rest, 4)?,
        "U" => split_hex(rest, 8)?,
        "n" => return Some(('\n', rest)),
        "r" => return Some(('\r', rest)),
        "t" => return Some(('\t', rest)),
        "b" => return Some(('\u{8}', rest)),
        "f" => return Some(('\u{c}', rest)),
        "\"" | "'" | "\\" | "/" => return Some((kind.chars().next()?, rest)),
        _ => return None,
    };
    if let Some(character) = char::from_u32(code) {
        return Some((character, rest));
    }
    let (low, rest) = split_hex(rest.strip_prefix("\\u")?, 4)?;
    Some((char::decode_utf16([u16::try_from(code).ok()?, low as u16]).next()?.ok()?, rest))
}

fn split_hex(text: &str, digits: usize) -> Option<(u32, &str)> {
    let (hex, rest) = text.split_at_checked(digits)?;
    Some((hex.chars().try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))?, rest))
}

/// `text` without the quotes around it, if it has a pair.
pub(super) fn unquoted(text: &str) -> Option<&str> {
    let opening = text.chars().next()?;
    text[opening.len_utf8()..].strip_suffix(closing_quote(opening)?)
}
