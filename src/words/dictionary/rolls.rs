//! The letters that a plain roll draws from.
//!
//! A stored seed must give the same board in every release, and the board depends on this list. So it is always the
//! graphemes of the words under [`Folding::for_rolls`](crate::words::Folding::for_rolls), which for most lists is
//! simply their alphabet.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{Dictionary, Word};
use crate::words::folding::{SARA_AM, graphemes};

/// How often each letter occurs, in byte order.
pub(super) type LetterCounts = BTreeMap<Box<str>, u64>;

impl Dictionary {
    /// They are counted on first use.
    pub(in crate::words) fn letters_to_roll(&self) -> impl Iterator<Item = (&str, u64)> {
        let counts = self.0.letters_to_roll.get_or_init(|| self.count_letters_to_roll());
        counts.iter().map(|(letter, &count)| (&**letter, count))
    }

    fn count_letters_to_roll(&self) -> LetterCounts {
        let alphabet = self.alphabet();
        let folding = self.folding().clone().for_rolls();
        // A character that the two foldings treat differently makes its word's spelling differ from the folded form.
        let mut characters = BTreeSet::new();
        characters.extend(self.0.spellings.characters().filter(|character| !character.is_ascii_alphabetic()));
        let folds_alike = |text: String| folding.fold(&text) == self.folding().fold(&text);
        if characters.iter().map(char::to_string).all(folds_alike)
            && !alphabet.letters().iter().any(|letter| letter.starts_with(SARA_AM))
        {
            return alphabet.letters().iter().cloned().zip(alphabet.counts().iter().copied()).collect();
        }
        let words: HashSet<String> = self.words().flat_map(Word::spellings).map(|text| folding.fold(text)).collect();
        let mut counts = LetterCounts::new();
        for letter in words.iter().flat_map(|word| graphemes(word)) {
            *counts.entry(letter.into()).or_default() += 1;
        }
        counts
    }
}
