//! Splits text into graphemes (what a reader sees as one character) and into letters (what takes one cell of a board).
//!
//! Unicode's full segmentation algorithm is slow, so it is skipped wherever two neighbouring characters are known not to
//! combine. That covers nearly all text in the Latin, Greek and Cyrillic scripts.

use unicode_segmentation::UnicodeSegmentation;

/// One past the last code point of the main Latin, Greek and Cyrillic blocks. Tables indexed by character have this length.
pub(super) const ALPHABETIC_END: usize = 0x530;

/// The vowels Thai sara am and Lao am. Unicode puts them in the preceding grapheme, but word games give them a cell.
pub(super) const SARA_AM: [char; 2] = ['\u{e33}', '\u{eb3}'];

/// Whether `character` is in a set whose members never combine with each other, in segmentation or in normalization. The set
/// is everything from a space up to [`ALPHABETIC_END`], less the combining marks.
#[inline]
pub(super) fn is_standalone(character: char) -> bool {
    matches!(character, ' '..='\u{2ff}' | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}')
}

/// The zero-width non-joiner and joiner.
pub(super) fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}')
}

/// Arabic tatweel and its equivalents in N'Ko and Mongolian, which only stretch the join between two letters.
pub(super) fn is_tatweel(character: char) -> bool {
    matches!(character, '\u{640}' | '\u{7fa}' | '\u{180a}')
}

/// The graphemes of `text`. Board text with no separators has one tile for each.
#[inline]
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let grapheme;
        (grapheme, rest) = rest.split_at(first_grapheme_len(rest)?);
        Some(grapheme)
    })
}

/// The letters of a word: its graphemes, but with [`SARA_AM`] as a letter of its own.
#[inline]
pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut graphemes = graphemes(text);
    let mut rest_of_grapheme = "";
    std::iter::from_fn(move || {
        let grapheme = if rest_of_grapheme.is_empty() { graphemes.next()? } else { rest_of_grapheme };
        // Most graphemes are too short to hold the three bytes of a sara am after another character.
        if grapheme.len() < 4 {
            rest_of_grapheme = "";
            return Some(grapheme);
        }
        let letter;
        (letter, rest_of_grapheme) = split_before_sara_am(grapheme);
        Some(letter)
    })
}

/// In bytes. `None` if `text` is empty.
#[inline]
fn first_grapheme_len(text: &str) -> Option<usize> {
    let mut characters = text.chars();
    let first = characters.next()?;
    if is_standalone(first) && characters.next().is_none_or(is_standalone) {
        Some(first.len_utf8())
    } else {
        first_grapheme_len_in_any_script(text)
    }
}

/// Kept out of line, so that the many loops over letters do not each hold a copy of the full algorithm.
#[inline(never)]
fn first_grapheme_len_in_any_script(text: &str) -> Option<usize> {
    text.graphemes(true).next().map(str::len)
}

#[inline(never)]
fn split_before_sara_am(grapheme: &str) -> (&str, &str) {
    let sara_am = grapheme.char_indices().skip(1).find(|(_, character)| SARA_AM.contains(character));
    grapheme.split_at(sara_am.map_or(grapheme.len(), |(start, _)| start))
}
