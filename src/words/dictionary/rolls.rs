//! The letter frequencies from which a random board is drawn (*rolled*) by default.
//!
//! A stored seed must give the same board in every release, and the board depends on this list. So it is always the
//! graphemes of the words under [`Folding::for_rolls`](crate::words::Folding::for_rolls), which for most lists is
//! simply their alphabet.

use std::collections::HashSet;

use super::Dictionary;
use crate::bit_set::BitVec;
use crate::words::Folding;
use crate::words::letter_map::LetterMap;
use crate::words::segmentation::{SARA_AM, graphemes};

impl Dictionary {
    /// Each letter with how often it occurs, in byte order. They are counted on first use.
    #[cfg_attr(not(feature = "generate"), expect(dead_code))]
    pub(in crate::words) fn letters_to_roll(&self) -> impl Iterator<Item = (&str, u64)> {
        let counts = self.0.letters_to_roll.get_or_init(|| self.count_letters_to_roll());
        counts.iter().map(|(letter, count)| (&**letter, *count))
    }

    fn count_letters_to_roll(&self) -> Vec<(Box<str>, u64)> {
        let alphabet = self.alphabet();
        let roll_folding = self.folding().clone().for_rolls();
        // Sara am is a letter of the alphabet, but only a part of a grapheme.
        let are_letters_graphemes = !alphabet.letters().iter().any(|letter| letter.starts_with(SARA_AM));
        if are_letters_graphemes && self.folds_alike_under(&roll_folding) {
            return alphabet.letters().iter().cloned().zip(alphabet.counts().iter().copied()).collect();
        }
        let mut seen_words = HashSet::new();
        let mut counts = LetterMap::default();
        for word in self.words() {
            for spelling in word.spellings() {
                let folded = roll_folding.fold(spelling);
                if seen_words.insert(folded.clone()) {
                    for letter in graphemes(&folded) {
                        *counts.entry(letter) += 1;
                    }
                }
            }
        }
        counts.to_sorted_vec()
    }

    /// Whether `roll_folding` and the dictionary's own folding agree on every character of the list.
    ///
    /// They differ only on characters that the dictionary's folding changes. A word with one of those has a stored
    /// spelling, so the other words need not be read.
    fn folds_alike_under(&self, roll_folding: &Folding) -> bool {
        let mut checked: BitVec = BitVec::new();
        for character in self.0.spellings.texts.text.chars().filter(|character| !character.is_ascii_alphabetic()) {
            let code_point = character as usize;
            if code_point >= checked.len() {
                checked.resize(code_point + 1, false);
            }
            if !checked.replace(code_point, true) {
                let text = character.to_string();
                if roll_folding.fold(&text) != self.folding().fold(&text) {
                    return false;
                }
            }
        }
        true
    }
}
