//! Where paths may start and end.

use std::ops::Deref;
use std::sync::Arc;

use crate::compile::{Cell, Movement, Way};
use crate::grid::Shape;

/// The cells on which a search going one [`Way`] may begin.
///
/// Going forward these are the cells where the rules let a path start, and going backward those where they let it end.
/// The one name lets an engine run either way with the same code, and finish on the origins of the opposite way. Barred
/// cells are not left out here: [`Automaton::is_origin`](super::Automaton::is_origin) checks both.
#[derive(Clone, Debug)]
pub(crate) enum Origins {
    Anywhere,
    Only(CellList),
}

/// Sorted, with no repeats, and cheap to clone.
#[derive(Clone, Debug)]
pub(crate) enum CellList {
    /// A query often has a start of its own, and allocating for that would take as long as a short search.
    One(Cell),
    Many(Arc<[Cell]>),
}

impl Deref for CellList {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        match self {
            Self::One(cell) => std::slice::from_ref(cell),
            Self::Many(cells) => cells,
        }
    }
}

impl Origins {
    /// `cells` are sorted, with no repeats.
    #[inline]
    pub(crate) fn only(cells: &[Cell]) -> Self {
        Self::Only(if let [cell] = *cells { CellList::One(cell) } else { CellList::Many(cells.into()) })
    }

    /// The caller has checked that the movement's starts and ends are within `shape`.
    pub(crate) fn of(movement: &Movement<'_>, way: Way, shape: Shape) -> Self {
        let cells = match way {
            Way::Forward => &movement.starts,
            Way::Backward => &movement.ends,
        };
        let Some(cells) = cells else { return Self::Anywhere };
        debug_assert!(cells.iter().all(|&pos| shape.contains(pos)));
        debug_assert!(cells.is_sorted_by(|a, b| a < b));
        Self::Only(CellList::Many(cells.iter().map(|&pos| shape.index_of(pos) as Cell).collect()))
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Only(cells) => cells.binary_search(&cell).is_ok(),
        }
    }
}
