//! The strategies for Hamiltonian paths, which go through every cell once.

use super::counting::checked;
use super::{Context, IgnoresKeys, InputError, PathCount, RoutePaths, Searcher, Strategy};
use crate::compile::Cell;
use crate::engine::CountMode;
use crate::engine::routes::{TourQuery, Tours};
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
/// Counting, or cells to meet in order, can take for ever past about 10x10, or 6x6 on a torus, so give those a [`Budget`](crate::Budget).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tour {
    waypoints: Vec<Pos>,
    is_closed: bool,
}

/// Answers with a [`PathCount`]. [`Tour::count`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct TourCount {
    tour: Tour,
    mode: CountMode,
}

/// Answers with [`RoutePaths`]. [`Tour::paths`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct TourListing(Tour);

impl Tour {
    /// Any tour.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tour meets these cells in this order, in place of any set before. There is none if one is barred or given twice.
    /// A search refuses a cell that is off its grid.
    pub fn through(self, cells: impl IntoIterator<Item: Into<Pos>>) -> Self {
        Self { waypoints: cells.into_iter().map(Into::into).collect(), ..self }
    }

    /// The last cell has a step back to the first, which the path does not repeat. A closed tour is still a path with a first cell, so
    /// to count each loop once in each direction, give the rules one start. The rules' ends apply to its last cell. It takes two cells
    /// or more.
    ///
    /// ```
    /// use gridseek::{Four, Grid, Rules, Shape, Tour};
    ///
    /// let grid = Grid::filled(Shape::new(4, 4)?, ())?;
    /// assert_eq!(grid.search(Rules::new(Four).starts([(0, 0)]), Tour::new().closed().count())?, 2 * 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// Asks how many tours there are. A tour and its reverse are two. The count can be taken [`modulo`](TourCount::modulo) a number,
    /// or stop [`at_most`](TourCount::at_most) at one.
    pub fn count(self) -> TourCount {
        TourCount { tour: self, mode: CountMode::Exact }
    }

    /// Asks for the tours themselves, as a lazy iterator.
    pub fn paths(self) -> TourListing {
        TourListing(self)
    }

    /// `None` if a waypoint is barred or given twice, so that there is no tour.
    fn query<K>(&self, searcher: &Searcher<'_, K>) -> Result<Option<TourQuery>, InputError> {
        let waypoints: Vec<Cell> =
            self.waypoints.iter().map(|&pos| searcher.checked_cell(pos)).collect::<Result<_, _>>()?;
        let mut sorted = waypoints.clone();
        sorted.sort_unstable();
        let has_repeat = sorted.windows(2).any(|pair| pair[0] == pair[1]);
        let is_possible = !has_repeat && sorted.iter().all(|&cell| searcher.automaton.topology().is_open(cell));
        Ok(is_possible.then(|| TourQuery {
            automaton: searcher.automaton.clone(),
            waypoints,
            is_closed: self.is_closed,
        }))
    }
}

impl TourCount {
    /// The answer is the remainder after dividing by `modulus`, with the same limit as for [routes](crate::strategies::RoutesCount::modulo).
    /// It replaces [`at_most`](Self::at_most). A search refuses a modulus of 0.
    pub fn modulo(self, modulus: u64) -> Self {
        Self { mode: CountMode::Modulo(modulus), ..self }
    }

    /// Counting stops at `most` tours, and the answer is then [`AtLeast`](PathCount::AtLeast) that. So a puzzle has a unique solution
    /// if `at_most(2)` gives 1, and not if it gives `AtLeast(2)`. It replaces [`modulo`](Self::modulo).
    pub fn at_most(self, most: u64) -> Self {
        Self { mode: CountMode::AtMost(most), ..self }
    }
}

impl<K> Strategy<K, IgnoresKeys> for Tour {
    type Output = Option<Path>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Option<Path>, InputError> {
        let Some(query) = self.query(searcher)? else { return Ok(None) };
        // The meter knows if it stopped.
        Ok(Tours::new(query).next_tour(context.meter).ok().flatten().map(|cells| searcher.automaton.path(cells)))
    }
}

impl<K> Strategy<K, IgnoresKeys> for TourCount {
    type Output = PathCount;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
        let mode = checked(self.mode)?;
        let mut count = 0;
        let outcome = self.tour.query(searcher)?.map_or(Ok(()), |query| query.count(mode, &mut count, context.meter));
        Ok(mode.answer(count, outcome))
    }
}

impl<K> Strategy<K, IgnoresKeys> for TourListing {
    type Output = RoutePaths;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<RoutePaths, InputError> {
        let tours = self.0.query(searcher)?.map(Tours::new);
        Ok(RoutePaths::of_tours(searcher.automaton.clone(), tours, context.meter.lend()))
    }
}
