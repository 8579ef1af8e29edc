//! A required or blocked word, as it was given and as the letters that take a cell.

use std::collections::HashSet;

use crate::search::SymbolBuffers;
use crate::trie::Symbol;
use crate::words::alphabet::Alphabet;

pub(super) struct SpelledWord {
    /// As it was given.
    pub(super) text: String,
    /// Folded, and less the spaces and hyphens that take no cell.
    pub(super) letters: String,
    pub(super) symbols: Vec<Symbol>,
}

impl SpelledWord {
    pub(super) fn new(text: &str, alphabet: &Alphabet) -> Self {
        let letters = alphabet.folding().fold(&alphabet.phrase_letters(text).collect::<String>());
        let symbols = alphabet.spell(&letters, &mut SymbolBuffers::default()).to_vec();
        Self { text: text.to_owned(), letters, symbols }
    }

    /// Spells each of `texts`, and keeps the first of those that have the same letters.
    pub(super) fn distinct<'t>(texts: impl Iterator<Item = &'t String>, alphabet: &Alphabet) -> Vec<Self> {
        let mut seen = HashSet::new();
        texts.map(|text| Self::new(text, alphabet)).filter(|word| seen.insert(word.letters.clone())).collect()
    }

    /// Whether it has letters, and each is on some tile.
    pub(super) fn is_in_alphabet(&self) -> bool {
        !self.symbols.is_empty() && !self.symbols.contains(&Symbol::UNKNOWN)
    }
}
