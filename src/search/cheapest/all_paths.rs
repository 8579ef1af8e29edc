//! The strategies about all the cheapest paths together: their cells, and their number.

use std::hash::Hash;

use super::builder::Cheapest;
use super::parts::{Goal, NoCost, Pricing, Transition, UnitCost};
use super::run::ask;
use crate::engine::CountMode;
use crate::engine::cheapest::{Expander, cheapest_cells, count_cheapest};
use crate::grid::Pos;
use crate::search::counting::checked;
use crate::search::{Context, IgnoresKeys, InputError, PathCount, Searcher, Strategy};

/// Answers with a list of cells. [`Cheapest::cells`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CheapestCells<C>(C);

/// Answers with a [`PathCount`]. [`Cheapest::count`] and [`Cheapest::count_all`] make one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CheapestCount<C> {
    cheapest: C,
    mode: CountMode,
}

impl<S, T, P, G> Cheapest<S, T, P, G> {
    /// Asks for the cells that lie on any of the cheapest paths, in row-major order. A partial result is empty.
    pub fn cells(self) -> CheapestCells<Self> {
        CheapestCells(self)
    }

    /// Asks how many cheapest paths there are. Two differ if their cells or their states do. The count is
    /// [`Unbounded`](PathCount::Unbounded) if a path can go round a cycle for nothing. It is refused under straight rules if two
    /// directions make the same step, as on a torus two cells wide.
    ///
    /// ```
    /// use gridseek::{Cheapest, Four, Grid, Rules, Shape};
    ///
    /// let streets = Grid::filled(Shape::new(3, 3)?, ())?;
    /// let across = Rules::new(Four).starts([(0, 0)]).ends([(2, 2)]);
    /// assert_eq!(streets.search(across, Cheapest::new().count())?, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(self) -> CheapestCount<Self> {
        CheapestCount { cheapest: self, mode: CountMode::Exact }
    }
}

impl<S, T, G> Cheapest<S, T, UnitCost, G> {
    /// Asks how many paths reach a goal, however long they are. One may pass through a goal on its way to another. The count is
    /// [`Unbounded`](PathCount::Unbounded) if a path can come back to a cell in the same state.
    ///
    /// With no state, [`Routes::count`](crate::Routes::count) is quicker, and can keep paths from reusing cells.
    ///
    /// ```
    /// use gridseek::{Cheapest, Grid, Offsets, Rules};
    ///
    /// // The paths right and down whose sum is a multiple of 3.
    /// let grid = Grid::from_digits("524\n305\n072")?;
    /// let rules = Rules::new(Offsets::new([(0, 1), (1, 0)])).starts([(0, 0)]).ends([(2, 2)]);
    /// let multiples = Cheapest::new()
    ///     .carrying(grid[(0, 0)] % 3, |rest, step| Some((rest + grid[step]) % 3))
    ///     .until(|_, rest| rest == 0);
    /// assert_eq!(grid.search(rules, multiples.count_all().modulo(1_000_000_007))?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_all(self) -> CheapestCount<Cheapest<S, T, NoCost, G>> {
        self.free().count()
    }
}

impl<C> CheapestCount<C> {
    /// The answer is the remainder after dividing by `modulus`, and so never overflows. A search refuses a modulus of 0.
    pub fn modulo(self, modulus: u64) -> Self {
        Self { mode: CountMode::Modulo(modulus), ..self }
    }
}

impl<K, S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>, G: Goal<S>> Strategy<K, IgnoresKeys>
    for CheapestCells<Cheapest<S, T, P, G>>
{
    type Output = Vec<Pos>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Vec<Pos>, InputError> {
        let cells = ask(searcher, &mut Expander::new(self.0), context, cheapest_cells)?.unwrap_or_default();
        Ok(cells.into_iter().map(|cell| searcher.automaton.topology().pos_of(cell)).collect())
    }
}

impl<K, S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>, G: Goal<S>> Strategy<K, IgnoresKeys>
    for CheapestCount<Cheapest<S, T, P, G>>
{
    type Output = PathCount;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
        let mode = checked(self.mode)?;
        Ok(match ask(searcher, &mut Expander::new(self.cheapest), context, |query| count_cheapest(query, mode))? {
            Some(Some(total)) => mode.answer(total, Ok(())),
            Some(None) => PathCount::Unbounded,
            None => PathCount::AtLeast(0),
        })
    }
}
