//! The strategies for the longest path, the heaviest path and the number of paths, whatever keys lie on them.

use std::fmt;
use std::ops::RangeBounds;

use super::counting::checked;
use super::{Context, IgnoresKeys, InputError, PathCount, RoutePaths, Searcher, Strategy};
use crate::bits::ones_at;
use crate::compile::{Automaton, Topology};
use crate::engine::routes::{self, Best};
use crate::engine::{CountMode, CountRange, Meter};
use crate::grid::{Path, Pos};

/// Every path that the rules allow, of any length: which is the [`longest`](Self::longest) or the
/// [`heaviest`](Self::heaviest), what is their [`count`](Self::count), and which [`paths`](Self::paths) are they?
///
/// A path has a direction, and one cell is a path. It may pass through a start or an end. What the cells hold matters only
/// through the rules' bars and your weights. For the shortest or the cheapest path, see [`Cheapest`](crate::Cheapest).
///
/// ```
/// use gridseek::{Four, Grid, PathCount, Pos, Routes, Rules};
///
/// let grid = Grid::from_rows([[3, -9, 2], [1, 4, -1]])?;
/// let richest = grid.search(Four, Routes::new().heaviest(|pos| grid[pos]))?;
/// assert_eq!(richest.total(), Some(9));
///
/// let across = Rules::new(Four).starts([Pos::new(0, 0)]).ends([Pos::new(1, 2)]);
/// assert_eq!(grid.search(&across, Routes::new().count())?, PathCount::Exact(4));
/// assert_eq!(grid.search(&across, Routes::new().cells(..=4).count())?, PathCount::Exact(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method and complexity
/// | The rules allow | Time |
/// |---|---|
/// | No cycle between a start and an end, as with rising steps | O(cells). With bounds on the length, O(cells × length) |
/// | Cycles and revisits | O(cells), but O(cells × length) for weights or bounds |
/// | Cycles, and no cell twice | NP-hard |
///
/// In the last case corridors are contracted, and several methods take turns. Dynamic programming over a frontier is exact
/// on grids and mazes up to about 10 cells or junctions wide, however long, or half that if the edges are joined. A memoized
/// search is exact where the cycles lie in small groups of cells. On a wide open grid, a path that leaves out no cell that it
/// could use is found by repair.
///
/// Past those, a search can take for ever, so give it a [`Budget`](crate::Budget). The partial result is the best path so
/// far. Tables take at most the budget's [`memory`](crate::Budget::memory), and the rest about 100 bytes for each cell
/// and direction.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Routes(CountRange);

/// Answers with a [`BestPath`]. [`Routes::longest`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RoutesLongest(CountRange);

/// Answers with a [`BestPath`]. [`Routes::heaviest`] makes one.
#[derive(Clone, Copy)]
#[must_use]
pub struct RoutesHeaviest<F> {
    range: CountRange,
    weight: F,
}

/// Answers with a [`PathCount`]. [`Routes::count`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RoutesCount {
    range: CountRange,
    mode: CountMode,
}

/// Answers with [`RoutePaths`]. [`Routes::paths`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RoutesListing(CountRange);

/// The longest or heaviest path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BestPath {
    /// One of the best.
    #[non_exhaustive]
    Found {
        /// Its cells.
        path: Path,
        /// Their number, or the sum of their weights.
        total: i128,
    },
    /// The rules allow no path. As a partial result, none had been found yet.
    None,
    /// None is the best, since a path may go round a cycle as often as it likes, and gains each time.
    Unbounded,
}

impl BestPath {
    /// The path, if one was found.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Found { path, .. } => Some(path),
            Self::None | Self::Unbounded => None,
        }
    }

    /// Takes the path out, if one was found.
    pub fn into_path(self) -> Option<Path> {
        match self {
            Self::Found { path, .. } => Some(path),
            Self::None | Self::Unbounded => None,
        }
    }

    /// Its number of cells, or the sum of its weights, if one was found.
    pub fn total(&self) -> Option<i128> {
        match self {
            Self::Found { total, .. } => Some(*total),
            Self::None | Self::Unbounded => None,
        }
    }

    fn new(automaton: &Automaton, best: Best) -> Self {
        match best {
            Best::Found(route) => Self::Found { path: automaton.path(&route.cells), total: route.total },
            Best::None => Self::None,
            Best::Unbounded => Self::Unbounded,
        }
    }
}

impl Routes {
    /// Paths of any length.
    pub fn new() -> Self {
        Self(CountRange::ANY)
    }

    /// Only paths whose number of cells is in `counts`. A cell that is revisited counts each time.
    pub fn cells(self, counts: impl RangeBounds<usize>) -> Self {
        let range = CountRange::of(counts);
        Self(CountRange { least: range.least.max(1), ..range })
    }

    /// Asks for a path with the most cells.
    pub fn longest(self) -> RoutesLongest {
        RoutesLongest(self.0)
    }

    /// Asks for a path with the greatest sum of weights, which may be negative. `weight` is asked once about each cell that
    /// is not barred. A weight is any kind of integer, and a search refuses one that does not
    /// fit an `i64`.
    pub fn heaviest<W: TryInto<i64>, F: FnMut(Pos) -> W>(self, weight: F) -> RoutesHeaviest<F> {
        RoutesHeaviest { range: self.0, weight }
    }

    /// Asks how many paths there are. They are not listed, so there may be quadrillions. The count can be taken
    /// [`modulo`](RoutesCount::modulo) a number, or stop [`at_most`](RoutesCount::at_most) at one.
    pub fn count(self) -> RoutesCount {
        RoutesCount { range: self.0, mode: CountMode::Exact }
    }

    /// Asks for the paths themselves, as a lazy iterator. If cells may be reused and the length has no bound, it may have no end.
    ///
    /// Each path takes polynomial time, unless paths may not cross, or have both a minimum length and no cell twice among cycles.
    ///
    /// ```
    /// use gridseek::{Four, Grid, Routes, Rules, Shape};
    ///
    /// let field = Grid::filled(Shape::new(50, 50)?, ())?;
    /// let paths = field.search(Rules::new(Four).starts([(0, 0)]).ends([(49, 49)]), Routes::new().paths())?;
    /// let two = paths.take(2).collect::<Result<Vec<_>, _>>()?;
    /// assert_ne!(two[0], two[1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paths(self) -> RoutesListing {
        RoutesListing(self.0)
    }
}

impl RoutesCount {
    /// The answer is the remainder after dividing by `modulus`. It replaces [`at_most`](Self::at_most). A search refuses a modulus of 0.
    ///
    /// Among cycles with no cell twice, a count past 64 bits needs a grid that is at most about 12 cells wide, however long. On a wider
    /// one the search can take for ever, as any count can, or end with [`Overflow`](PathCount::Overflow).
    pub fn modulo(self, modulus: u64) -> Self {
        Self { mode: CountMode::Modulo(modulus), ..self }
    }

    /// Counting stops at `most` paths, and the answer is then [`AtLeast`](PathCount::AtLeast) that. It replaces
    /// [`modulo`](Self::modulo).
    pub fn at_most(self, most: u64) -> Self {
        Self { mode: CountMode::AtMost(most), ..self }
    }
}

impl Default for Routes {
    fn default() -> Self {
        Self::new()
    }
}

impl<K> Strategy<K, IgnoresKeys> for RoutesLongest {
    type Output = BestPath;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<BestPath, InputError> {
        Ok(BestPath::new(&searcher.automaton, routes::longest(&searcher.automaton, self.0, context.meter)))
    }
}

/// The weight of each cell, with 0 for a barred one. `None` if the meter stopped first.
fn cell_weights<W: TryInto<i64>>(
    topology: &Topology,
    mut weight: impl FnMut(Pos) -> W,
    meter: &mut Meter,
) -> Result<Option<Vec<i64>>, InputError> {
    let mut weights = vec![0; topology.cell_count()];
    for word_index in 0..weights.len().div_ceil(64) {
        // The cells that are not barred, 64 at a time.
        let open = topology.open_word(word_index);
        if meter.spend_watching(open.count_ones() as usize).is_err() {
            return Ok(None);
        }
        for cell in ones_at(word_index, open) {
            let pos = topology.pos_of(cell);
            weights[cell as usize] = weight(pos).try_into().map_err(|_| InputError::WeightOutOfRange { pos })?;
        }
    }
    Ok(Some(weights))
}

impl<K, W: TryInto<i64>, F: FnMut(Pos) -> W> Strategy<K, IgnoresKeys> for RoutesHeaviest<F> {
    type Output = BestPath;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<BestPath, InputError> {
        let Some(weights) = cell_weights(searcher.automaton.topology(), self.weight, context.meter)? else {
            return Ok(BestPath::None);
        };
        let best =
            routes::heaviest(&searcher.automaton, searcher.rules.movement(), self.range, &weights, context.meter);
        Ok(BestPath::new(&searcher.automaton, best))
    }
}

impl<K> Strategy<K, IgnoresKeys> for RoutesCount {
    type Output = PathCount;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
        Ok(routes::count(&searcher.automaton, self.range, checked(self.mode)?, context.meter))
    }
}

impl<K> Strategy<K, IgnoresKeys> for RoutesListing {
    type Output = RoutePaths;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<RoutePaths, InputError> {
        Ok(RoutePaths::of_routes(searcher.automaton.clone(), self.0, context.meter.lend()))
    }
}

impl<F> fmt::Debug for RoutesHeaviest<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoutesHeaviest").field("range", &self.range).finish_non_exhaustive()
    }
}
