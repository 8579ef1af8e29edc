//! The rules of movement, as the compiler reads them. [`Rules`](crate::Rules) is their public builder.

use std::sync::Arc;

use super::{Blocks, FixedBars};
use crate::grid::{Pos, Shape};
use crate::hash::FastMap;
use crate::neighbourhood::{Direction, Neighbourhood};

/// Whether a path may come back to a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reuse {
    /// No cell twice, as in Boggle.
    #[default]
    Never,
    /// A cell may be used again, but every step moves.
    Revisit,
    /// A cell may be used again, and also twice running.
    Stay,
}

type CellBar<'r> = Arc<dyn Fn(Pos) -> bool + Send + Sync + 'r>;
type StepBar<'r> = Arc<dyn Fn(Pos, Pos) -> bool + Send + Sync + 'r>;

/// A *bar* forbids a cell or a step. Its closure returns `true` for those that paths may not use.
#[derive(Clone)]
pub(crate) struct Movement<'r> {
    pub(crate) neighbourhood: Arc<dyn BulkNeighbourhood + Send + Sync + 'r>,
    pub(crate) reuse: Reuse,
    /// Whether a path must keep to one direction.
    pub(crate) is_straight: bool,
    /// Whether two diagonal steps may not cross.
    pub(crate) bars_crossing: bool,
    /// Where a path may start: sorted, with no repeats. `None` for anywhere.
    pub(crate) starts: Option<Arc<[Pos]>>,
    /// Where a path may end, in the same form.
    pub(crate) ends: Option<Arc<[Pos]>>,
    pub(crate) cell_bars: Vec<CellBar<'r>>,
    pub(crate) step_bars: Vec<StepBar<'r>>,
    pub(crate) fixed_bars: Vec<Arc<FixedBars>>,
    /// For each cell that a searcher has barred or opened since, whether it is now open. It overrides the bars on cells.
    pub(crate) changed_cells: FastMap<Pos, bool>,
}

impl<'r> Movement<'r> {
    pub(crate) fn new(neighbourhood: impl Neighbourhood + Send + Sync + 'r) -> Self {
        Self::from_shared(Arc::new(neighbourhood))
    }

    /// The same neighbourhood, with every other rule at its default.
    pub(super) fn unrestricted(&self) -> Self {
        Self::from_shared(Arc::clone(&self.neighbourhood))
    }

    fn from_shared(neighbourhood: Arc<dyn BulkNeighbourhood + Send + Sync + 'r>) -> Self {
        Self {
            neighbourhood,
            reuse: Reuse::Never,
            is_straight: false,
            bars_crossing: false,
            starts: None,
            ends: None,
            cell_bars: Vec::new(),
            step_bars: Vec::new(),
            fixed_bars: Vec::new(),
            changed_cells: FastMap::default(),
        }
    }

    /// The 2x2 blocks in which steps may not cross. `None` if they may.
    pub(crate) fn blocks(&self, shape: Shape) -> Option<Blocks> {
        self.bars_crossing.then(|| Blocks { shape, wraps: self.neighbourhood.joins_edges(shape) })
    }

    /// Whether the rules say where a path starts or where it ends.
    #[cfg(feature = "generate")]
    pub(crate) fn has_fixed_ends(&self) -> bool {
        self.starts.is_some() || self.ends.is_some()
    }

    pub(super) fn has_bars(&self) -> bool {
        !self.cell_bars.is_empty()
            || !self.step_bars.is_empty()
            || !self.fixed_bars.is_empty()
            || !self.changed_cells.is_empty()
    }

    /// Whether compiling it may run the caller's code, whose answers could differ from one search to the next.
    pub(crate) fn runs_callers_code(&self) -> bool {
        self.has_bars() || self.neighbourhood.regular_moves().is_none()
    }

    pub(crate) fn bars_cell(&self, pos: Pos) -> bool {
        if let Some(&is_open) = self.changed_cells.get(&pos) {
            return !is_open;
        }
        self.cell_bars.iter().any(|is_barred| is_barred(pos)) || self.fixed_bars.iter().any(|bars| bars.bars_cell(pos))
    }

    pub(crate) fn bars_step(&self, from: Pos, to: Pos) -> bool {
        self.step_bars.iter().any(|is_barred| is_barred(from, to))
            || self.fixed_bars.iter().any(|bars| bars.bars_step(from, to))
    }
}

/// A neighbourhood that answers for a run of cells in one virtual call, within which its `step` can be inlined.
pub(crate) trait BulkNeighbourhood: Neighbourhood {
    /// For each cell from `first` rightwards, writes what a step in `direction` adds to the cell's number, or 0 for no step.
    fn offsets(&self, shape: Shape, first: Pos, direction: Direction, offsets: &mut [i32]);
}

impl<N: Neighbourhood> BulkNeighbourhood for N {
    fn offsets(&self, shape: Shape, first: Pos, direction: Direction, offsets: &mut [i32]) {
        for (col, offset) in (first.col..).zip(offsets) {
            let from = Pos::new(first.row, col);
            let to = self.step(shape, from, direction).filter(|&to| shape.contains(to));
            *offset = to.map_or(0, |to| shape.index_of(to).wrapping_sub(shape.index_of(from)) as i32);
        }
    }
}
