//! Phrases, such as `ice cream`, `T-rex` and `o'clock`.

/// Whether `letter` only parts the words of a phrase: a space, a hyphen or an apostrophe. It takes no cell, unless the
/// board has such a tile.
#[inline]
pub(super) fn is_separator(letter: &str) -> bool {
    let is_hyphen = |character| matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{5be}');
    letter.chars().all(|character| {
        character.is_whitespace() || is_hyphen(character) || matches!(character, '\'' | '‘' | '’' | 'ʼ')
    })
}
