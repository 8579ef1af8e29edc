//! Fills an automaton's slots, in the memory of the ones before.

use std::sync::Arc;

use super::{Automaton, Extra, Placement, Slots};
use crate::compile::Cell;
use crate::trie::Symbol;

/// Past this many slots in one tile, looking for faces that begin alike costs more than assuming some.
const SCANNED_FOR_CLASHES: usize = 16;

/// First push a symbol for every cell. Then a cell that was pushed as a hole may be given faces.
pub(crate) struct AutomatonBuilder<'a> {
    slots: &'a mut Slots,
    cell_count: usize,
}

impl Automaton {
    /// Empties the automaton.
    #[inline]
    pub(crate) fn rebuild(&mut self) -> AutomatonBuilder<'_> {
        let (slots, cell_count) = (Arc::make_mut(&mut self.slots), self.topology.cell_count());
        slots.index.reset();
        slots.extras.clear();
        slots.symbols.clear();
        (slots.symbol_count, slots.is_ambiguous) = (0, false);
        AutomatonBuilder { slots, cell_count }
    }

    /// Puts an ordinary symbol on a plain cell, and keeps the index up to date.
    pub(crate) fn replace(&mut self, cell: Cell, symbol: Symbol) {
        let slots = Arc::make_mut(&mut self.slots);
        let old = std::mem::replace(&mut slots.symbols[cell as usize], symbol);
        debug_assert!(old.is_ordinary() && symbol.is_ordinary());
        slots.symbol_count = slots.symbol_count.max(symbol.index() + 1);
        slots.index.replace(cell, old, symbol);
    }
}

impl AutomatonBuilder<'_> {
    /// Says that every ordinary symbol is below `count`.
    #[inline]
    pub(crate) fn set_symbol_count(&mut self, count: usize) {
        self.slots.symbol_count = count;
    }

    /// Gives a symbol to each of the next cells.
    #[inline]
    pub(crate) fn push_cells(&mut self, symbols: impl Iterator<Item = Symbol>) {
        self.slots.symbols.reserve(self.cell_count - self.slots.symbols.len());
        self.slots.symbols.extend(symbols);
        debug_assert!(self.slots.symbols.len() <= self.cell_count);
    }

    /// Takes a symbol for every cell from `symbols`, which gets the old memory.
    #[inline]
    pub(crate) fn swap_in_cells(&mut self, symbols: &mut Vec<Symbol>) {
        debug_assert_eq!(symbols.len(), self.cell_count);
        std::mem::swap(&mut self.slots.symbols, symbols);
    }

    #[inline]
    pub(crate) fn symbol(&self, cell: usize) -> Symbol {
        self.slots.symbols[cell]
    }

    /// Replaces the symbol pushed for a cell that has no face.
    pub(crate) fn set_symbol(&mut self, cell: usize, symbol: Symbol) {
        debug_assert!(self.symbol(cell).first_extra().is_none());
        self.slots.symbols[cell] = symbol;
    }

    /// Adds a reading of the tile on `cell`. One cell's faces are added together.
    pub(crate) fn add_face(&mut self, cell: usize, symbols: &[Symbol], placement: Placement) {
        debug_assert!(!symbols.is_empty() && symbols.iter().all(|symbol| symbol.is_ordinary()));
        let slots = &mut *self.slots;
        if let Some(first) = slots.symbols[cell].first_extra() {
            let earlier = &slots.extras[first..];
            debug_assert!(earlier.last().is_some_and(|extra| extra.cell as usize == cell));
            let begins_alike = |(extra, held): (&Extra, &Symbol)| extra.is_entrance[0] && *held == symbols[0];
            slots.is_ambiguous |= earlier.len() > SCANNED_FOR_CLASHES
                || earlier.iter().zip(&slots.symbols[self.cell_count + first..]).any(begins_alike);
        } else {
            debug_assert_eq!(slots.symbols[cell], Symbol::HOLE);
            slots.symbols[cell] = Symbol::pointer_to(slots.extras.len());
        }
        slots.symbols.extend(symbols);
        let extra =
            |place| Extra { cell: cell as Cell, is_entrance: [place == 0, place == symbols.len() - 1], placement };
        slots.extras.extend((0..symbols.len()).map(extra));
    }
}
