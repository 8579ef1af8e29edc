//! The integers that the engines compare in place of the caller's values.

/// A cell's key, or a letter, as a small number.
///
/// Values are interned once, before a search: equal ones get the same symbol, and the symbols count up from 0. So the engines
/// need not be generic, and can use a symbol as an array index. A symbol only has meaning together with the alphabet that
/// issued it, such as an [`Interner`](super::Interner).
///
/// The largest numbers are reserved for [`Symbol::WILDCARD`], [`Symbol::HOLE`] and the like, which `compile` defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub(crate) u32);

impl Symbol {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
