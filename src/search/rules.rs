use std::fmt;
use std::sync::Arc;

use super::InputError;
use crate::grid::{Pos, Shape};
use crate::neighbourhood::{Direction, Eight, Neighbourhood};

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

/// Which paths count: a neighbourhood, and any further restrictions.
///
/// Wherever rules are asked for, a bare [`Neighbourhood`] will do. The default is that of Boggle:
/// [`Eight`], and no cell twice. `'r` lets the rules borrow from your own data.
///
/// ```
/// use gridseek::{Four, Grid, LongestDistinct, Pos, Rules};
///
/// let heights = Grid::from_rows([[5, 4, 9], [1, 3, 2]])?;
/// let downhill = Rules::new(Four)
///     .starts([Pos::new(0, 0)])
///     .bar_steps(|from, to| heights[to] > heights[from]);
/// let path = heights
///     .search(downhill, LongestDistinct::new())?
///     .expect("the start alone is a path");
/// assert_eq!(path.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Rules<'r> {
    pub(super) moves: Arc<dyn Moves + Send + Sync + 'r>,
    pub(crate) reuse: Reuse,
    pub(crate) straight: bool,
    pub(super) starts: Option<Arc<[Pos]>>,
    pub(super) ends: Option<Arc<[Pos]>>,
    pub(super) cell_bars: Vec<CellBar<'r>>,
    pub(super) step_bars: Vec<StepBar<'r>>,
    /// Shared by clones and renewed by each change, so that compiled rules can be recognised.
    pub(super) identity: Arc<()>,
}

impl<'r> Rules<'r> {
    /// Any path through `neighbourhood` that uses no cell twice.
    pub fn new(neighbourhood: impl Neighbourhood + Send + Sync + 'r) -> Self {
        Self {
            moves: Arc::new(neighbourhood),
            reuse: Reuse::Never,
            straight: false,
            starts: None,
            ends: None,
            cell_bars: Vec::new(),
            step_bars: Vec::new(),
            identity: Arc::new(()),
        }
    }

    fn changed(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        Self { identity: Arc::new(()), ..self }
    }

    /// Sets whether a path may come back to a cell.
    pub fn reuse(self, reuse: Reuse) -> Self {
        self.changed(|rules| rules.reuse = reuse)
    }

    /// Every step keeps the first step's direction, as in a word search.
    pub fn straight(self) -> Self {
        self.changed(|rules| rules.straight = true)
    }

    /// Paths start on one of these cells, in place of any set before. A search refuses a cell that is off its grid.
    pub fn starts(self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.changed(|rules| rules.starts = Some(sorted(cells)))
    }

    /// Paths end on one of these cells, in place of any set before. A search refuses a cell that is off its grid.
    pub fn ends(self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.changed(|rules| rules.ends = Some(sorted(cells)))
    }

    /// Keeps paths off the cells for which `is_barred` is true. Bars add up.
    ///
    /// The answers are compiled once for each shape of grid, so they must not change.
    pub fn bar_cells(self, is_barred: impl Fn(Pos) -> bool + Send + Sync + 'r) -> Self {
        self.changed(|rules| rules.cell_bars.push(Arc::new(is_barred)))
    }

    /// Forbids the moves for which `is_barred(from, to)` is true: walls, slopes, one-way doors.
    /// Bars add up. Staying on a cell is not a move.
    ///
    /// The answers are compiled once for each shape of grid, so they must not change.
    pub fn bar_steps(self, is_barred: impl Fn(Pos, Pos) -> bool + Send + Sync + 'r) -> Self {
        self.changed(|rules| rules.step_bars.push(Arc::new(is_barred)))
    }

    #[cfg(feature = "words")]
    pub(crate) fn has_fixed_ends(&self) -> bool {
        self.starts.is_some() || self.ends.is_some()
    }

    pub(crate) fn bars_cell(&self, pos: Pos) -> bool {
        self.cell_bars.iter().any(|is_barred| is_barred(pos))
    }

    pub(super) fn bars_step(&self, from: Pos, to: Pos) -> bool {
        self.step_bars.iter().any(|is_barred| is_barred(from, to))
    }

    pub(crate) fn check_shape(&self, shape: Shape) -> Result<(), InputError> {
        self.moves.check(shape)?;
        let mut endpoints = self.starts.iter().chain(&self.ends).flat_map(|cells| cells.iter());
        endpoints.find(|&&pos| !shape.contains(pos)).map_or(Ok(()), |&pos| Err(InputError::OffGrid { pos, shape }))
    }
}

fn sorted(cells: impl IntoIterator<Item = Pos>) -> Arc<[Pos]> {
    let mut cells: Vec<Pos> = cells.into_iter().collect();
    cells.sort_unstable();
    cells.into()
}

impl Default for Rules<'_> {
    fn default() -> Self {
        Self::new(Eight)
    }
}

impl<'r, N: Neighbourhood + Send + Sync + 'r> From<N> for Rules<'r> {
    fn from(neighbourhood: N) -> Self {
        Self::new(neighbourhood)
    }
}

impl<'r> From<&Rules<'r>> for Rules<'r> {
    fn from(rules: &Self) -> Self {
        rules.clone()
    }
}

impl fmt::Debug for Rules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("directions", &self.moves.directions())
            .field("reuse", &self.reuse)
            .field("straight", &self.straight)
            .field("starts", &self.starts)
            .field("ends", &self.ends)
            .finish_non_exhaustive()
    }
}

/// A neighbourhood that answers for a run of cells in one virtual call.
pub(super) trait Moves: Neighbourhood {
    /// For the cells from `first` rightwards, how far a step moves the cell index, or 0 for no step.
    fn offsets(&self, shape: Shape, first: Pos, direction: Direction, offsets: &mut [i32]);
}

impl<N: Neighbourhood> Moves for N {
    fn offsets(&self, shape: Shape, first: Pos, direction: Direction, offsets: &mut [i32]) {
        for (col, offset) in (first.col..).zip(offsets) {
            let from = Pos::new(first.row, col);
            let to = self.step(shape, from, direction).filter(|&to| shape.contains(to));
            *offset = to.map_or(0, |to| shape.index_of(to).wrapping_sub(shape.index_of(from)) as i32);
        }
    }
}
