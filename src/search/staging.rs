//! A second buffer for a searcher's symbols, so that loading a grid is all or nothing.
//!
//! Reading keys runs the caller's code (`Hash`, `Eq`, a key function), which may panic. So the new symbols are gathered here,
//! and swapped into the automaton only when they are complete.

use std::hash::Hash;

use crate::compile::Automaton;
use crate::trie::{Interner, Symbol};

/// The symbol of each cell of the grid being loaded.
#[derive(Default)]
pub(super) struct Staging(Vec<Symbol>);

/// The contents mean nothing between loads, so they are not copied.
impl Clone for Staging {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Staging {
    /// Turns `keys` into symbols, and adds the new ones to `alphabet`.
    #[inline]
    pub(super) fn gather<K: Eq + Hash>(&mut self, alphabet: &mut Interner<K>, keys: impl ExactSizeIterator<Item = K>) {
        self.0.resize(keys.len(), Symbol::HOLE);
        alphabet.intern_all(keys, &mut self.0);
    }

    /// Gives `automaton` the gathered symbols, and takes its old buffer for the next load.
    #[inline]
    pub(super) fn commit<K>(&mut self, alphabet: &Interner<K>, automaton: &mut Automaton) {
        let mut builder = automaton.rebuild();
        builder.swap_in_cells(&mut self.0);
        builder.set_symbol_count(alphabet.keys().len());
    }
}
