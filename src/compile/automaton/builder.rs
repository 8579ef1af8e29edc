//! Fills the [slots](super::Slot) of an automaton, reusing the allocations of the grid that it held before.

use std::sync::Arc;

use super::{Automaton, Contents, FaceSlot, Placement};
use crate::compile::{Cell, Movement, Topology, Way, uninterrupted};
use crate::trie::Symbol;

/// A tile with more slots than this is assumed to be [ambiguous](Automaton::is_ambiguous). Checking would take
/// quadratic time, and assuming so is always safe.
const MOST_SLOTS_CHECKED: usize = 16;

/// First give a symbol to every cell. Then any cell that was given [`Symbol::HOLE`] may be given faces instead.
pub(crate) struct AutomatonBuilder<'a> {
    contents: &'a mut Contents,
    cell_count: usize,
}

impl Automaton {
    /// Removes every slot. The automaton cannot be searched until the builder has filled it again.
    #[inline]
    pub(crate) fn rebuild(&mut self) -> AutomatonBuilder<'_> {
        let contents = Arc::make_mut(&mut self.contents);
        contents.index.invalidate();
        contents.face_slots.clear();
        contents.symbols.clear();
        contents.symbol_count = 0;
        contents.is_ambiguous = false;
        AutomatonBuilder { contents, cell_count: self.topology.cell_count() }
    }

    /// Changes the symbol of one cell, and keeps the index up to date. Both the old symbol and the new are ordinary.
    pub(crate) fn replace(&mut self, cell: Cell, symbol: Symbol) {
        let contents = Arc::make_mut(&mut self.contents);
        let old = std::mem::replace(&mut contents.symbols[cell as usize], symbol);
        debug_assert!(old.is_ordinary() && symbol.is_ordinary());
        contents.symbol_count = contents.symbol_count.max(symbol.index() + 1);
        contents.index.replace(cell, old, symbol);
    }

    /// Bars or opens one cell. `movement` is what the automaton was compiled from.
    pub(crate) fn set_open(&mut self, cell: Cell, is_open: bool, movement: &Movement<'_>) {
        if self.topology.can_change_in_place() {
            return Arc::make_mut(&mut self.topology).set_open(cell, is_open, movement);
        }
        let mut changed = movement.clone();
        changed.changed_cells.insert(self.topology.pos_of(cell), is_open);
        self.topology = uninterrupted(|never_stop| Topology::of(&changed, self.topology.shape(), never_stop));
        // The index knows which cells have irregular steps.
        Arc::make_mut(&mut self.contents).index.invalidate();
    }
}

impl AutomatonBuilder<'_> {
    /// Declares that every ordinary symbol is below `count`.
    #[inline]
    pub(crate) fn set_symbol_count(&mut self, count: usize) {
        self.contents.symbol_count = count;
    }

    /// Gives a symbol to each of the next cells.
    #[inline]
    pub(crate) fn push_cells(&mut self, symbols: impl Iterator<Item = Symbol>) {
        self.contents.symbols.reserve(self.cell_count - self.contents.symbols.len());
        self.contents.symbols.extend(symbols);
        debug_assert!(self.contents.symbols.len() <= self.cell_count);
    }

    /// Takes a symbol for every cell from `symbols` with no copying, and leaves the old allocation there in exchange.
    #[inline]
    pub(crate) fn swap_in_cells(&mut self, symbols: &mut Vec<Symbol>) {
        debug_assert_eq!(symbols.len(), self.cell_count);
        std::mem::swap(&mut self.contents.symbols, symbols);
    }

    #[inline]
    pub(crate) fn symbol(&self, cell: usize) -> Symbol {
        self.contents.symbols[cell]
    }

    /// Replaces the symbol of a cell that has no faces.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn set_symbol(&mut self, cell: usize, symbol: Symbol) {
        debug_assert!(self.symbol(cell).as_pointer().is_none());
        self.contents.symbols[cell] = symbol;
    }

    /// Adds one reading of the tile on `cell`. All the faces of a cell must be added before those of another.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn add_face(&mut self, cell: usize, symbols: &[Symbol], placement: Placement) {
        debug_assert!(!symbols.is_empty() && symbols.iter().all(|symbol| symbol.is_ordinary()));
        let contents = &mut *self.contents;
        if let Some(first) = contents.symbols[cell].as_pointer() {
            // The tile has faces already. It is ambiguous if one of them begins with the same symbol as this one.
            let earlier_slots = &contents.face_slots[first..];
            let earlier_symbols = &contents.symbols[self.cell_count + first..];
            debug_assert!(earlier_slots.last().is_some_and(|slot| slot.cell as usize == cell));
            let begins_the_same =
                |(slot, held): (&FaceSlot, &Symbol)| slot.is_entrance[Way::Forward as usize] && *held == symbols[0];
            contents.is_ambiguous |= earlier_slots.len() > MOST_SLOTS_CHECKED
                || earlier_slots.iter().zip(earlier_symbols).any(begins_the_same);
        } else {
            debug_assert_eq!(contents.symbols[cell], Symbol::HOLE);
            contents.symbols[cell] = Symbol::pointer_to(contents.face_slots.len());
        }
        contents.symbols.extend(symbols);
        contents.face_slots.extend((0..symbols.len()).map(|index| FaceSlot {
            cell: cell as Cell,
            is_entrance: [index == 0, index == symbols.len() - 1],
            placement,
        }));
    }
}
