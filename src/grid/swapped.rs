//! The list of a path's *swaps*: the cells that a match used as some other symbol than the one they hold.

use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;

use super::Pos;

/// It is boxed to the size of one pointer, because most paths have none, and a result of over 128 bytes is slow to move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SwappedCells(Option<Box<SmallVec<[Pos; 3]>>>);

impl FromIterator<Pos> for SwappedCells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut cells = cells.into_iter();
        Self(cells.next().map(|first| Box::new(std::iter::once(first).chain(cells).collect())))
    }
}

impl Deref for SwappedCells {
    type Target = [Pos];

    #[inline]
    fn deref(&self) -> &[Pos] {
        self.0.as_deref().map_or(&[], SmallVec::as_slice)
    }
}

impl fmt::Debug for SwappedCells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}
