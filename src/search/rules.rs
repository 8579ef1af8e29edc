//! [`Rules`], the public builder of a [`Movement`], which says what paths are legal.

use std::fmt;
use std::sync::Arc;

use super::{InputError, Limit, LimitError, Reuse};
use crate::compile::{Automaton, FixedBars, MAX_SLOTS, Movement, uninterrupted};
use crate::grid::{Grid, Pos, Shape};
use crate::neighbourhood::{Eight, Neighbourhood, ShapeError};

/// Which paths count: a neighbourhood, and any further restrictions.
///
/// Wherever rules are asked for, a bare [`Neighbourhood`] will do. The default is that of Boggle:
/// [`Eight`], and no cell twice. `'r` lets the rules borrow from your own data.
///
/// ```
/// use gridseek::{Four, Grid, Pos, Routes, Rules};
///
/// let heights = Grid::from_rows([[5, 4, 9], [1, 3, 2]])?;
/// let downhill = Rules::new(Four)
///     .starts([Pos::new(0, 0)])
///     .bar_steps_in(&heights, |(_, from), (_, to)| to >= from);
/// assert_eq!(heights.search(downhill, Routes::new().longest())?.total(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Rules<'r> {
    /// Clones share it until one is changed.
    movement: Arc<Movement<'r>>,
}

impl<'r> Rules<'r> {
    /// Any path through `neighbourhood` that uses no cell twice.
    pub fn new(neighbourhood: impl Neighbourhood + Send + Sync + 'r) -> Self {
        Self { movement: Arc::new(Movement::new(neighbourhood)) }
    }

    fn changed(mut self, change: impl FnOnce(&mut Movement<'r>)) -> Self {
        change(Arc::make_mut(&mut self.movement));
        self
    }

    /// Sets whether a path may come back to a cell.
    pub fn reuse(self, reuse: Reuse) -> Self {
        self.changed(|movement| movement.reuse = reuse)
    }

    /// Every step keeps the first step's direction, as in a word search.
    pub fn straight(self) -> Self {
        self.changed(|movement| movement.is_straight = true)
    }

    /// No two steps cross: of the two diagonals of a 2x2 block of cells, a path takes only one. In a
    /// [`Cover`](crate::Cover), so do all the paths together.
    ///
    /// Under [`Wrap`](crate::Wrap), blocks lie across the edges too. No other step crosses anything, so the rule changes
    /// nothing for [`Four`](crate::Four), [`Hex`](crate::Hex) or a knight's moves. Where it does matter, paths are counted
    /// one by one, and a search with revisits is no longer sure to be quick. [`Cheapest`](crate::Cheapest) stays quick, or refuses.
    ///
    /// ```
    /// use gridseek::{Eight, Grid, PathMatch, Rules};
    ///
    /// let (grid, abcd) = ("ac\ndb".parse::<Grid<char>>()?, ['a', 'b', 'c', 'd']);
    /// assert!(grid.search(Eight, PathMatch::new(abcd).exists())?);
    /// assert!(!grid.search(Rules::new(Eight).no_crossing(), PathMatch::new(abcd).exists())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn no_crossing(self) -> Self {
        self.changed(|movement| movement.bars_crossing = true)
    }

    /// Paths start on one of these cells, in place of any set before. A search refuses a cell that is off its grid.
    pub fn starts(self, cells: impl IntoIterator<Item: Into<Pos>>) -> Self {
        self.changed(|movement| movement.starts = Some(sorted_set(cells)))
    }

    /// Paths end on one of these cells, in place of any set before. A search refuses a cell that is off its grid.
    pub fn ends(self, cells: impl IntoIterator<Item: Into<Pos>>) -> Self {
        self.changed(|movement| movement.ends = Some(sorted_set(cells)))
    }

    /// Keeps paths off the cells for which `is_barred` is true. Bars add up.
    ///
    /// The answers are compiled once for each shape of grid, so they must not change.
    pub fn bar_cells(self, is_barred: impl Fn(Pos) -> bool + Send + Sync + 'r) -> Self {
        self.changed(|movement| movement.cell_bars.push(Arc::new(is_barred)))
    }

    /// Forbids the moves for which `is_barred(from, to)` is true: walls, slopes, one-way doors.
    /// Bars add up. Staying on a cell is not a move.
    ///
    /// The answers are compiled once for each shape of grid, so they must not change.
    pub fn bar_steps(self, is_barred: impl Fn(Pos, Pos) -> bool + Send + Sync + 'r) -> Self {
        self.changed(|movement| movement.step_bars.push(Arc::new(is_barred)))
    }

    /// [`Self::bar_cells`], by what each cell of `grid` holds now. The rules keep only the answers, so they do not borrow
    /// the grid, and they fit only grids of its shape. A searcher with such rules changes its grid by
    /// [`reload_with_rules`](crate::Searcher::reload_with_rules).
    pub fn bar_cells_in<'g, T>(self, grid: &'g Grid<T>, is_barred: impl FnMut(Pos, &'g T) -> bool) -> Self {
        let bars = FixedBars::on_cells(grid, is_barred);
        self.changed(|movement| movement.fixed_bars.push(Arc::new(bars)))
    }

    /// [`Self::bar_steps`], by what the two cells of `grid` hold now. Each comes with its position, as in [`Grid::iter`].
    /// It is several times quicker. As with [`Self::bar_cells_in`], the rules keep only the answers.
    pub fn bar_steps_in<'g, T>(
        self,
        grid: &'g Grid<T>,
        is_barred: impl FnMut((Pos, &'g T), (Pos, &'g T)) -> bool,
    ) -> Self {
        let bars = FixedBars::on_steps(&self.movement, grid.shape(), grid.as_slice(), is_barred);
        self.changed(|movement| movement.fixed_bars.push(Arc::new(bars)))
    }

    /// Overrides the bars on one cell.
    pub(super) fn set_open(&mut self, pos: Pos, is_open: bool) {
        Arc::make_mut(&mut self.movement).changed_cells.insert(pos, is_open);
    }

    #[inline]
    pub(crate) fn movement(&self) -> &Movement<'r> {
        &self.movement
    }

    /// Checks that the rules can be compiled for a grid of `shape`.
    pub(crate) fn check_shape(&self, shape: Shape) -> Result<(), InputError> {
        LimitError::check(Limit::Cells, MAX_SLOTS, shape.cell_count())?;
        self.movement.neighbourhood.check(shape)?;
        if self.movement.fixed_bars.iter().any(|bars| bars.shape != shape) {
            return Err(ShapeError::new(shape, "its bars were read from a grid of another shape").into());
        }
        let mut named_cells = self.movement.starts.iter().chain(&self.movement.ends).flat_map(|cells| cells.iter());
        match named_cells.find(|&&pos| !shape.contains(pos)) {
            Some(&pos) => Err(InputError::OffGrid { pos, shape }),
            None => Ok(()),
        }
    }

    /// Compiles the rules into an automaton whose cells hold nothing yet. No budget applies, since a searcher gets its budget
    /// after it is made.
    pub(crate) fn compile(&self, shape: Shape) -> Result<Automaton, InputError> {
        self.check_shape(shape)?;
        Ok(uninterrupted(|never_stop| Automaton::compile(&self.movement, shape, never_stop)))
    }
}

fn sorted_set(cells: impl IntoIterator<Item: Into<Pos>>) -> Arc<[Pos]> {
    let mut cells: Vec<Pos> = cells.into_iter().map(Into::into).collect();
    cells.sort_unstable();
    cells.dedup();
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
            .field("directions", &self.movement.neighbourhood.directions())
            .field("reuse", &self.movement.reuse)
            .field("straight", &self.movement.is_straight)
            .field("no_crossing", &self.movement.bars_crossing)
            .field("starts", &self.movement.starts)
            .field("ends", &self.movement.ends)
            .finish_non_exhaustive()
    }
}
