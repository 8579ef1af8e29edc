//! The options of a [`Folding`](super::Folding), and the Unicode transformations that they select: case folding,
//! normalization and accent stripping.
//!
//! The iterators of `unicode_normalization` are generic over their input, and each instance compiles a sort of its own.
//! So they are only ever given a [`Characters`], which has them compiled once.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use crate::words::phrase::is_separator_char;
use crate::words::segmentation::{is_joiner, is_tatweel};

type Characters<'a> = &'a mut dyn Iterator<Item = char>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) turkish: bool,
    pub(super) strips_accents: bool,
    pub(super) drops_separators: bool,
    /// See [`Folding::for_rolls`](super::Folding::for_rolls).
    pub(super) is_for_rolls: bool,
    /// The letters that keep their accents, as the caller gave them.
    pub(super) kept: String,
    pub(super) replacements: Vec<(char, String)>,
}

impl Options {
    /// `text` case-folded and composed (NFC), without the characters that are ignored.
    pub(super) fn fold_case(&self, text: &str) -> String {
        let mut folded = String::new();
        self.with_folded_case(text, &mut |characters| folded.extend(characters));
        folded
    }

    /// Gives `consume` the characters of [`Self::fold_case`], with no allocation.
    pub(super) fn with_folded_case(&self, text: &str, consume: &mut dyn FnMut(Characters<'_>)) {
        let kept: Characters<'_> = &mut text.chars().filter(|&character| !self.is_ignored(character));
        // Composing comes first, so that `I` and a combining dot above are seen as `İ`.
        let composed: Characters<'_> = &mut kept.nfc().map(|character| match character {
            'I' if self.turkish => 'ı',
            'İ' if self.turkish => 'i',
            other => other,
        });
        // Unicode defines caseless matching on decomposed text.
        with_nfc(&mut composed.nfd().default_case_fold(), consume);
    }

    fn is_ignored(&self, character: char) -> bool {
        match character {
            _ if is_tatweel(character) => !self.is_for_rolls,
            '.' if self.is_for_rolls => false,
            _ => is_joiner(character) || self.drops_separators && is_separator_char(character),
        }
    }

    /// Appends `letter`, without its accents, to `stripped`.
    pub(super) fn strip_accents_onto(&self, letter: &str, stripped: &mut String) {
        if letter.starts_with(is_latin_or_greek) {
            let characters: Characters<'_> = &mut letter.chars();
            for character in characters.nfd() {
                if !is_combining_accent(character) {
                    stripped.push(if self.is_for_rolls { character } else { without_stroke(character) });
                }
            }
        } else {
            // In other scripts a composed mark makes a different letter, as in `й`, so the letter is not decomposed.
            for (index, character) in letter.chars().enumerate() {
                if index == 0 || !is_stress_mark_or_vowel_point(character) {
                    stripped.push(character);
                }
            }
        }
    }

    /// Five Hebrew letters are written another way at the end of a word. Greek final sigma is handled by case folding.
    pub(super) fn without_final_form(&self, character: char) -> char {
        match character {
            _ if self.is_for_rolls => character,
            'ך' => 'כ',
            'ם' => 'מ',
            'ן' => 'נ',
            'ף' => 'פ',
            'ץ' => 'צ',
            other => other,
        }
    }
}

/// Gives `consume` the composed form (NFC) of `characters`.
pub(super) fn with_nfc(characters: Characters<'_>, consume: &mut dyn FnMut(Characters<'_>)) {
    consume(&mut characters.nfc());
}

fn is_latin_or_greek(character: char) -> bool {
    matches!(character, 'a'..='\u{2af}' | '\u{370}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}')
}

/// The block of combining diacritical marks, with its extension and its supplement.
fn is_combining_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}')
}

fn is_stress_mark_or_vowel_point(character: char) -> bool {
    let is_stress_mark = matches!(character, '\u{300}' | '\u{301}');
    let is_hebrew_point = matches!(character, '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c7}');
    let is_arabic_point = matches!(character, '\u{64b}'..='\u{652}' | '\u{670}');
    is_stress_mark || is_hebrew_point || is_arabic_point
}

/// Unicode does not decompose a stroke or a bar as it does an accent. `letter` is in lower case.
fn without_stroke(letter: char) -> char {
    match letter {
        'ⱥ' => 'a',
        'ƀ' => 'b',
        'ȼ' => 'c',
        'đ' => 'd',
        'ɇ' => 'e',
        'ǥ' => 'g',
        'ħ' => 'h',
        'ɨ' => 'i',
        'ɉ' => 'j',
        'ł' | 'ƚ' => 'l',
        'ø' | 'ɵ' => 'o',
        'ᵽ' => 'p',
        'ɍ' => 'r',
        'ŧ' | 'ⱦ' => 't',
        'ʉ' => 'u',
        'ɏ' => 'y',
        'ƶ' => 'z',
        other => other,
    }
}
