//! The punctuation between the words of a phrase, such as `ice cream`, `T-rex`, `St. Louis` and `o'clock`.

/// Whether `character` only separates the words of a phrase: a space, a hyphen, an apostrophe or a full stop.
#[inline]
pub(super) fn is_separator_char(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '-' | '.' | '\u{2010}'..='\u{2015}' | '\u{5be}' | '\'' | '‘' | '’' | 'ʼ')
}

/// Whether `letter` is made of [such characters](is_separator_char). It then takes no cell, unless the board has a tile
/// of it.
#[inline]
pub(super) fn is_separator(letter: &str) -> bool {
    letter.chars().all(is_separator_char)
}
