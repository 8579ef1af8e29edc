//! Collects the entries that a [`Trie`](super::Trie) is built from, and interns their keys as symbols.

use std::hash::Hash;

use super::codebook::CODE_COUNT;
use super::{Codebook, Interner, PackedTrie, Spans, Symbol, TrieError};

/// How many keys are interned at a time. One long loop is quicker than a short one for each entry.
const BATCH: usize = 1 << 10;

/// The entries so far lie end to end in `codes` or in `symbols`, and then continue in `pending`.
pub(super) struct Collector<K> {
    alphabet: Interner<K>,
    spans: Spans,
    /// Used while the alphabet is so small that each symbol is its own code. It saves a separate pass to encode them.
    codes: Vec<u8>,
    /// Used once the alphabet has outgrown that.
    symbols: Vec<Symbol>,
    /// The keys that have not been interned yet.
    pending: Vec<K>,
}

impl<K: Eq + Hash> Collector<K> {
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
        self.alphabet.keys().len() > CODE_COUNT
    }

    fn intern_pending(&mut self) {
        self.symbols.extend(self.pending.drain(..).map(|key| self.alphabet.intern(key)));
        if !self.has_escapes() {
            self.codes.extend(self.symbols.drain(..).map(|symbol| symbol.0 as u8));
        } else if !self.codes.is_empty() {
            // The alphabet has just outgrown the codes, so those stored so far go back to being symbols.
            self.symbols.splice(..0, std::mem::take(&mut self.codes).into_iter().map(|code| Symbol(code.into())));
        }
    }

    pub(super) fn finish(mut self) -> Result<(Interner<K>, PackedTrie), TrieError> {
        self.intern_pending();
        // The counts only decide which symbols share an escape. If the entries are in `codes` there are no escapes, so
        // zeros will do.
        let mut counts = vec![0; self.alphabet.keys().len()];
        for symbol in &self.symbols {
            counts[symbol.index()] += 1;
        }
        let packed = if self.has_escapes() {
            PackedTrie::encode(&counts, self.spans.iter().map(|span| self.symbols[span].iter().copied()))?
        } else {
            PackedTrie::new(Codebook::new(&counts), self.codes, self.spans)?
        };
        Ok((self.alphabet, packed))
    }
}
