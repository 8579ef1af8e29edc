//! Builds a [`SymbolIndex`] on first use, and recycles its allocations when the grid changes.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::slot::Slot;
use super::symbol_index::SymbolIndex;
use crate::compile::{Interrupt, Stop, Topology};
use crate::trie::Symbol;

#[derive(Debug, Default)]
pub(super) struct LazyIndex {
    built: OnceLock<SymbolIndex>,
    /// An outdated index, kept for its allocations. The lock lets [`Self::build`] take it through a shared reference.
    spare: Mutex<SymbolIndex>,
}

impl LazyIndex {
    /// The index, if it is built and up to date.
    #[inline]
    pub(super) fn get(&self) -> Option<&SymbolIndex> {
        self.built.get()
    }

    /// See [`SymbolIndex::build`]. Threads that race here each build an index, and all get the first to be finished.
    #[cold]
    pub(super) fn build(
        &self,
        topology: &Topology,
        symbols: &[Symbol],
        symbol_count: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<&SymbolIndex, Stop> {
        let mut index = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
        index.build(topology, symbols, symbol_count, interrupt)?;
        Ok(self.built.get_or_init(|| index))
    }

    #[inline]
    pub(super) fn invalidate(&mut self) {
        if let Some(index) = self.built.take() {
            self.spare = Mutex::new(index);
        }
    }

    /// Records that `slot` now holds `new` in place of `old`.
    pub(super) fn replace(&mut self, slot: Slot, old: Symbol, new: Symbol) {
        if let Some(index) = self.built.get_mut()
            && !index.try_replace(slot, old, new)
        {
            self.invalidate();
        }
    }
}

/// A clone starts unbuilt, since the slots are only cloned in order to be changed.
impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}
