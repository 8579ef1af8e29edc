//! Which cells of a path may be swapped.

use std::sync::Arc;

use crate::bit_set::BitVec;
use crate::compile::Cell;

/// How many cells of a path may be swapped, and which may not.
#[derive(Clone, Default)]
pub(crate) struct SwapLimit {
    pub(crate) most: usize,
    /// The cells that are holes. The automaton cannot tell those from tiles that no sequence uses, which can be swapped.
    pub(super) holes: Option<Arc<BitVec>>,
}

impl SwapLimit {
    pub(crate) fn new(most: usize) -> Self {
        Self { most, holes: None }
    }

    /// With no swaps, the cells are not looked at.
    #[inline]
    #[cfg(feature = "words")]
    pub(crate) fn avoiding<T>(most: usize, cells: &[T], is_hole: impl Fn(&T) -> bool) -> Self {
        let word = |cells: &[T]| cells.iter().rev().fold(0, |word, cell| 2 * word + u64::from(is_hole(cell)));
        Self { most, holes: (most > 0).then(|| Arc::new(crate::bit_set::from_words(cells.chunks(64).map(word)))) }
    }

    pub(crate) fn is_hole(&self, cell: Cell) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes[cell as usize])
    }
}
