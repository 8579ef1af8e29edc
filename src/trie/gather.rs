//! Gathers a trie's entries, and turns their keys into symbols.

use std::hash::Hash;

use super::alphabet::CODES;
use super::{Codebook, Interner, PackedTrie, Spans, Symbol, Trie, TrieError};

/// Keys interned at a time. One long loop is quicker than a short one for each entry.
const BATCH: usize = 1 << 10;

pub(super) struct Gatherer<K> {
    alphabet: Interner<K>,
    spans: Spans,
    /// The entries end to end, while the alphabet is so small that each symbol is its own code.
    codes: Vec<u8>,
    /// The entries end to end, once it is not.
    symbols: Vec<Symbol>,
    /// What comes after those.
    pending: Vec<K>,
}

impl<K: Eq + Hash> Gatherer<K> {
    pub(super) fn new() -> Self {
        Self {
            alphabet: Interner::default(),
            spans: Spans::default(),
            codes: Vec::new(),
            symbols: Vec::new(),
            pending: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, entry: impl IntoIterator<Item = K>) -> Result<(), TrieError> {
        let before = self.pending.len();
        self.pending.extend(entry);
        if self.pending.len() == before {
            return Err(TrieError::EmptyEntry { index: self.spans.len() });
        }
        let end = self.codes.len() + self.symbols.len() + self.pending.len();
        TrieError::check_size(end)?;
        self.spans.push(end);
        if self.pending.len() >= BATCH {
            self.intern_pending();
        }
        Ok(())
    }

    fn has_escapes(&self) -> bool {
        self.alphabet.keys().len() > CODES
    }

    fn intern_pending(&mut self) {
        self.symbols.extend(self.pending.drain(..).map(|key| self.alphabet.intern(key)));
        if !self.has_escapes() {
            self.codes.extend(self.symbols.drain(..).map(|symbol| symbol.0 as u8));
        } else if !self.codes.is_empty() {
            self.symbols.splice(..0, std::mem::take(&mut self.codes).into_iter().map(|code| Symbol(code.into())));
        }
    }

    pub(super) fn finish(mut self) -> Result<Trie<K>, TrieError> {
        self.intern_pending();
        // Counts only decide which symbols share an escape, so those of `codes` are not needed.
        let mut counts = vec![0; self.alphabet.keys().len()];
        self.symbols.iter().for_each(|symbol| counts[symbol.index()] += 1);
        let packed = if self.has_escapes() {
            PackedTrie::encode(&counts, self.spans.iter().map(|span| self.symbols[span].iter().copied()))?
        } else {
            PackedTrie::new(Codebook::new(&counts), self.codes, self.spans)?
        };
        Ok(Trie { alphabet: self.alphabet, packed })
    }
}
