//! Capitals for tiles, where `str::to_uppercase` is not what a printer would set.

use unicode_normalization::UnicodeNormalization;

use crate::words::Board;

/// How the letters of tiles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LetterCase {
    /// Capitals. Greek ones lose their accents, and `ß` is `ẞ`. On a board that has a dotless `ı`, they are Turkish.
    #[default]
    Capitals,
    /// The same, but `i` is always `İ`. It is the default for a puzzle with a [Turkish](crate::words::Folding::turkish) folding.
    TurkishCapitals,
    /// As on the board.
    Unchanged,
}

impl LetterCase {
    /// Plain capitals would draw `i` and `ı` alike.
    pub(super) fn for_board(self, board: &Board) -> Self {
        let has_dotless_i = || board.as_slice().iter().any(|tile| tile.as_str().contains('ı'));
        if self == Self::Capitals && has_dotless_i() { Self::TurkishCapitals } else { self }
    }

    pub(super) fn apply(self, text: &str) -> String {
        if self == Self::Unchanged {
            return text.to_owned();
        }
        let mut capitals = String::new();
        let mut is_greek = false;
        // A trait object, so that the iterators are those that folding has compiled already.
        let characters: &mut dyn Iterator<Item = char> = &mut text.chars();
        for character in characters.nfd() {
            let is_accent = matches!(character, '\u{300}'..='\u{36f}');
            match character {
                // Of its marks, a Greek capital keeps only the diaeresis.
                _ if is_accent && is_greek && character != '\u{308}' => {}
                '\u{307}' if capitals.ends_with('İ') => {}
                'ß' => capitals.push('ẞ'),
                // `î` is decomposed by now, and takes no dot.
                'i' if self == Self::TurkishCapitals && text.contains('i') => capitals.push('İ'),
                _ => capitals.extend(character.to_uppercase()),
            }
            if !is_accent {
                is_greek = matches!(character, '\u{370}'..='\u{3ff}');
            }
        }
        let characters: &mut dyn Iterator<Item = char> = &mut capitals.chars();
        characters.nfc().collect()
    }
}
