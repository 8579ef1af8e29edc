use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Automaton, Slot, SymbolIndex};
use crate::compile::{Interrupt, Stop};
use crate::trie::Symbol;

/// An index built on demand through a shared reference, in the memory of the one before.
#[derive(Debug, Default)]
pub(super) struct LazyIndex {
    built: OnceLock<SymbolIndex>,
    spare: Mutex<SymbolIndex>,
}

impl LazyIndex {
    #[inline]
    pub(super) fn reset(&mut self) {
        if self.built.get().is_some() {
            self.spare = Mutex::new(self.built.take().unwrap_or_default());
        }
    }

    pub(super) fn replace(&mut self, slot: Slot, old: Symbol, new: Symbol) {
        if self.built.get_mut().is_some_and(|index| !index.try_replace(slot, old, new)) {
            self.reset();
        }
    }

    #[inline]
    pub(super) fn get(&self, automaton: &Automaton, interrupt: &mut impl Interrupt) -> Result<&SymbolIndex, Stop> {
        self.built.get().map_or_else(|| self.build(automaton, interrupt), Ok)
    }

    #[cold]
    fn build(&self, automaton: &Automaton, interrupt: &mut dyn Interrupt) -> Result<&SymbolIndex, Stop> {
        let mut index = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
        index.build(automaton, interrupt)?;
        Ok(self.built.get_or_init(|| index))
    }
}

impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}
