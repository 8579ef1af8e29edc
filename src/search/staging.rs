use std::hash::Hash;

use crate::compile::Automaton;
use crate::trie::{Interner, Symbol};

/// Where the next grid's symbols are gathered, so that a caller's code that panics finds the searcher whole.
#[derive(Default)]
pub(super) struct Staging(Vec<Symbol>);

impl Clone for Staging {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Staging {
    #[inline]
    pub(super) fn gather<K: Eq + Hash>(&mut self, alphabet: &mut Interner<K>, keys: impl ExactSizeIterator<Item = K>) {
        self.0.clear();
        self.0.extend(keys.map(|key| alphabet.intern(key)));
    }

    #[inline]
    pub(super) fn commit<K>(&mut self, alphabet: &Interner<K>, automaton: &mut Automaton) {
        let mut builder = automaton.rebuild();
        builder.swap_in_cells(&mut self.0);
        builder.set_symbol_count(alphabet.keys().len());
    }
}
