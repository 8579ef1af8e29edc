use std::sync::Arc;

use crate::compile::{Cell, Movement, Way};
use crate::grid::Shape;

/// The cells on which a path going one way may begin: its starts going forward, and its ends going backward.
#[derive(Clone, Debug)]
pub(crate) enum Origins {
    Anywhere,
    /// Sorted, each once.
    Only(Arc<[Cell]>),
}

impl Origins {
    /// The movement's starts or ends are on the grid.
    pub(crate) fn of(movement: &Movement<'_>, way: Way, shape: Shape) -> Self {
        let cells = match way {
            Way::Forward => &movement.starts,
            Way::Backward => &movement.ends,
        };
        let Some(cells) = cells else { return Self::Anywhere };
        debug_assert!(cells.iter().all(|&pos| shape.contains(pos)));
        debug_assert!(cells.is_sorted_by(|a, b| a < b));
        Self::Only(cells.iter().map(|&pos| shape.index_of(pos) as Cell).collect())
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Only(cells) => cells.binary_search(&cell).is_ok(),
        }
    }
}
