//! The strategies for Hamiltonian paths, which go through every cell once.

use super::{BestPath, Context, IgnoresKeys, InputError, PathCount, Searcher, Strategy};
use crate::compile::{Cell, Topology};
use crate::engine::routes::{self, Scope, Weights};
use crate::grid::{Path, Pos};

/// Is there a path through every cell that is not barred, once each, and which?
///
/// The answer is one such path, or `None`. It keeps to the rules' starts and ends, and never reuses a cell, whatever they say.
///
/// ```
/// use gridseek::{Four, Grid, PathCount, Pos, Shape, Tour};
///
/// let grid = Grid::filled(Shape::new(4, 4)?, ())?;
/// let path = grid.search(Four, Tour::new().through([Pos::new(3, 3), Pos::new(1, 1)]))?;
/// assert_eq!(path.map(|path| path.len()), Some(16));
/// assert_eq!(grid.search(Four, Tour::new().count())?, PathCount::Exact(552));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method and complexity
/// It is NP-hard, and the methods are those of [`Routes`](crate::Routes). A grid in pieces, with three dead ends, or with the
/// wrong colours under a chessboard pattern is refused at once. One tour of an open grid is found in about linear time.
/// Counting, or cells to meet in order, can take for ever past about 10x10, so give those a [`Budget`](crate::Budget).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tour {
    waypoints: Vec<Pos>,
}

/// Answers with a [`PathCount`]. [`Tour::count`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct TourCount(Tour);

impl Tour {
    /// Any tour.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tour meets these cells in this order, in place of any set before. There is none if one is barred or given twice.
    /// A search refuses a cell that is off its grid.
    pub fn through(self, cells: impl IntoIterator<Item: Into<Pos>>) -> Self {
        Self { waypoints: cells.into_iter().map(Into::into).collect() }
    }

    /// Asks how many tours there are. A tour and its reverse are two.
    pub fn count(self) -> TourCount {
        TourCount(self)
    }

    /// The waypoints as cells. `None` if one is barred or given twice, so that there is no tour.
    fn waypoints(&self, topology: &Topology) -> Result<Option<Vec<Cell>>, InputError> {
        let shape = topology.shape();
        if let Some(&pos) = self.waypoints.iter().find(|&&pos| !shape.contains(pos)) {
            return Err(InputError::OffGrid { pos, shape });
        }
        let cells: Vec<Cell> = self.waypoints.iter().map(|&pos| shape.index_of(pos) as Cell).collect();
        let mut sorted = cells.clone();
        sorted.sort_unstable();
        let has_repeat = sorted.windows(2).any(|pair| pair[0] == pair[1]);
        Ok((!has_repeat && cells.iter().all(|&cell| topology.is_open(cell))).then_some(cells))
    }
}

impl<K> Strategy<K, IgnoresKeys> for Tour {
    type Output = Option<Path>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Option<Path>, InputError> {
        let Some(waypoints) = self.waypoints(searcher.automaton.topology())? else { return Ok(None) };
        Ok(BestPath::search(&searcher.automaton, Scope::Tours(&waypoints), Weights::Cells, context.meter).into_path())
    }
}

impl<K> Strategy<K, IgnoresKeys> for TourCount {
    type Output = PathCount;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
        let Some(waypoints) = self.0.waypoints(searcher.automaton.topology())? else { return Ok(PathCount::Exact(0)) };
        Ok(routes::count(&searcher.automaton, Scope::Tours(&waypoints), context.meter))
    }
}
