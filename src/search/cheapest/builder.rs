//! [`Cheapest`], the builder that says what a path carries, what it costs and where it stops.

use std::fmt;
use std::hash::Hash;

use super::cost::{Cost, Total};
use super::parts::{AnyEnd, CellCost, Goal, NoCost, NoState, Pricing, StateCost, StepCost, Transition, UnitCost};
use crate::engine::cheapest::{Model, Step};
use crate::grid::Pos;

/// What is the cheapest path from one of the rules' starts to one of their ends?
///
/// The answer is a [`CheapestPath`](crate::CheapestPath), or `None` if there is no way. Each step costs 1 unless you say otherwise.
/// Name the starts, and the ends or a goal: by default every cell is both, and one cell is a path.
///
/// ```
/// use gridseek::{Cheapest, Four, Grid, Rules};
///
/// let risk = Grid::from_digits("191\n191\n111")?;
/// let across = Rules::new(Four).starts([(0, 0)]).ends([(0, 2)]);
/// let found = risk.search(&across, Cheapest::new().cost(|step| risk[step]))?.expect("nothing is barred");
/// assert_eq!((found.cost(), found.path().len()), (6, 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | To say, once each | Call |
/// |---|---|
/// | That a path carries a heading, keys or any other state | [`carrying`](Self::carrying) |
/// | What it costs | [`cost`](Self::cost), [`cell_cost`](Self::cell_cost) or [`cost_with_state`](Self::cost_with_state) |
/// | Where it stops, by its cell and state | [`until`](Self::until) |
///
/// | To ask instead for | Call |
/// |---|---|
/// | The cost alone | [`least_cost`](Self::least_cost) |
/// | With no `until`, the cost of every cell, or of those within a radius | [`costs`](Self::costs), [`within`](Self::within) |
/// | The cells on any cheapest path | [`cells`](Self::cells) |
/// | The number of cheapest paths, or of all paths | [`count`](Self::count), [`count_all`](Self::count_all) |
///
/// The type parameters record those closures, and are never written out. To pass one around, take an `impl` [`Strategy`](crate::Strategy).
///
/// # Rules
/// A path may come back to a cell, whatever the rules say about reuse. That only helps in another state, as when it has fetched a
/// key. [`Reuse::Stay`](crate::Reuse::Stay) adds a step that waits on its cell.
///
/// Under [`no_crossing`](crate::Rules::no_crossing), cheapest paths seldom cross anyway. If barred steps, costs or states may make one
/// do so, the question is NP-hard, and the search returns [`InputError::Crossing`](crate::InputError::Crossing).
///
/// # Method and complexity
/// It is breadth-first search, or with costs Dijkstra's algorithm, and stops at the first goal. Time goes by the pairs of a cell and a
/// state that it visits, and a path takes 12 bytes for each. The cells or the number of all the paths take about 50, and 8 more for
/// each step that ties. So to ask many small questions of a large grid, keep a
/// [`Searcher::of_shape`](crate::Searcher::of_shape), and use [`starting_at`](crate::Searcher::starting_at). If states would
/// take more than the budget's [`memory`](crate::Budget::memory), it gives up. The partial result is `None`.
#[derive(Clone, Copy)]
#[must_use]
pub struct Cheapest<S = (), T = NoState, P = UnitCost, G = AnyEnd> {
    first_state: S,
    transition: T,
    pricing: P,
    goal: G,
}

impl Cheapest {
    /// The path with the fewest steps.
    pub fn new() -> Self {
        Self { first_state: (), transition: NoState, pricing: UnitCost, goal: AnyEnd }
    }
}

impl Default for Cheapest {
    fn default() -> Self {
        Self::new()
    }
}

impl<P> Cheapest<(), NoState, P> {
    /// A path carries a state, which is `first` at its start. `next` gives the state after a step, or `None` to bar the step.
    ///
    /// ```
    /// use gridseek::{Cheapest, Four, Grid, Rules};
    ///
    /// // At most one wall may be broken.
    /// let maze: Grid<char> = ".#.#.\n.#...".parse()?;
    /// let breaking = Cheapest::new().carrying(0, |broken, step| {
    ///     Some(broken + u8::from(maze[step] == '#')).filter(|&broken| broken <= 1)
    /// });
    /// let found = maze.search(Rules::new(Four).starts([(0, 0)]).ends([(0, 4)]), breaking)?;
    /// assert_eq!(found.map(|found| (found.cost(), found.state())), Some((6, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn carrying<S: Copy + Eq + Hash, T: FnMut(S, Step) -> Option<S>>(self, first: S, next: T) -> Cheapest<S, T, P> {
        Cheapest { first_state: first, transition: next, pricing: self.pricing, goal: AnyEnd }
    }
}

impl<S, T, G> Cheapest<S, T, UnitCost, G> {
    /// A path costs the sum of what `cost` gives for its steps. That may be zero, but not negative.
    pub fn cost<W: Cost, F: FnMut(Step) -> W>(self, cost: F) -> Cheapest<S, T, StepCost<F>, G> {
        self.priced(StepCost(cost))
    }

    /// A path costs the sum of what `cost` gives for its cells, the first among them.
    pub fn cell_cost<W: Cost, F: FnMut(Pos) -> W>(self, cost: F) -> Cheapest<S, T, CellCost<F>, G> {
        self.priced(CellCost(cost))
    }

    /// As [`cost`](Self::cost), where that also depends on the state before the step. Call [`carrying`](Cheapest::carrying) first.
    ///
    /// ```
    /// use gridseek::{Cheapest, Four, Grid, Rules, Shape};
    ///
    /// let fewest_turns = Cheapest::new()
    ///     .carrying(None, |_, step| Some(step.direction()))
    ///     .cost_with_state(|heading, step| u8::from(heading.is_some() && heading != step.direction()));
    /// let field = Grid::filled(Shape::new(5, 5)?, ())?;
    /// let found = field.search(Rules::new(Four).starts([(0, 0)]).ends([(4, 4)]), fewest_turns)?;
    /// assert_eq!(found.map(|found| found.cost()), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost_with_state<W: Cost, F: FnMut(S, Step) -> W>(self, cost: F) -> Cheapest<S, T, StateCost<F>, G> {
        self.priced(StateCost(cost))
    }

    pub(super) fn free(self) -> Cheapest<S, T, NoCost, G> {
        self.priced(NoCost)
    }

    fn priced<P>(self, pricing: P) -> Cheapest<S, T, P, G> {
        Cheapest { first_state: self.first_state, transition: self.transition, pricing, goal: self.goal }
    }
}

impl<S, T, P> Cheapest<S, T, P> {
    /// A path ends only where `is_goal` accepts its cell and its state, which is `()` if it carries none. If the rules name ends, it
    /// must be on one of those too. Call [`carrying`](Cheapest::carrying) first.
    pub fn until<G: FnMut(Pos, S) -> bool>(self, is_goal: G) -> Cheapest<S, T, P, G> {
        Cheapest { first_state: self.first_state, transition: self.transition, pricing: self.pricing, goal: is_goal }
    }
}

impl<S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>, G: Goal<S>> Model for Cheapest<S, T, P, G> {
    type State = S;
    const HAS_UNIT_COSTS: bool = P::IS_UNIT;
    const IS_STATELESS: bool = T::IS_STATELESS;
    const TOLERANCE: u64 = P::Total::TOLERANCE;

    #[inline]
    fn first_state(&self) -> S {
        self.first_state
    }

    #[inline]
    fn next_state(&mut self, state: S, step: Step) -> Option<S> {
        self.transition.next(state, step)
    }

    #[inline]
    fn start_cost(&mut self, pos: Pos) -> Option<u64> {
        self.pricing.start(pos)
    }

    #[inline]
    fn cost_after(&mut self, cost: u64, state: S, step: Step) -> Option<u64> {
        self.pricing.after(cost, state, step)
    }

    #[inline]
    fn is_goal(&mut self, pos: Pos, state: S) -> bool {
        self.goal.is_met(pos, state)
    }
}

impl<S, T, P, G> fmt::Debug for Cheapest<S, T, P, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cheapest").finish_non_exhaustive()
    }
}
