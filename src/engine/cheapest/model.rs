//! The caller's side of a search: how a step changes the state, what it costs, and where to stop.

use std::fmt;
use std::hash::Hash;
use std::ops::Index;

use crate::compile::{Cell, Columns, Stop};
use crate::grid::{Grid, Pos};
use crate::neighbourhood::Direction;

/// One step of a path, as the closures of [`Cheapest`](crate::Cheapest) see it. The rules allow it.
///
/// `grid[step]` is what the cell that it enters holds. That is the same as `grid[step.to()]`, and quicker.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    pub(super) from: Cell,
    pub(crate) to: Cell,
    pub(super) columns: Columns,
    pub(super) direction: Option<Direction>,
}

impl Step {
    /// The cell that it leaves.
    #[inline]
    pub fn from(self) -> Pos {
        self.columns.pos_of(self.from)
    }

    /// The cell that it enters.
    #[inline]
    pub fn to(self) -> Pos {
        self.columns.pos_of(self.to)
    }

    /// Which of the neighbourhood's directions it takes. `None` if it stays on its cell, as [`Reuse::Stay`](crate::Reuse::Stay)
    /// allows.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        self.direction
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step")
            .field("from", &Self::from(*self))
            .field("to", &self.to())
            .field("direction", &self.direction)
            .finish()
    }
}

/// What the cell that the step enters holds. It panics if that is off this grid.
impl<T> Index<Step> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, step: Step) -> &T {
        if self.col_count() == step.columns.count()
            && let Some(value) = self.as_slice().get(step.to as usize)
        {
            return value;
        }
        index_by_position(self, step.columns, step.to)
    }
}

/// For a grid of another shape than the one being searched.
#[cold]
#[inline(never)]
#[track_caller]
fn index_by_position<T>(grid: &Grid<T>, columns: Columns, cell: Cell) -> &T {
    &grid[columns.pos_of(cell)]
}

/// The cost that stands for every total too great to hold.
pub(crate) const OVERFLOW: u64 = u64::MAX;

/// The engine only ever compares costs, so it holds each as a `u64` that sorts as the cost does. The model does the adding.
pub(crate) trait Model {
    type State: Copy + Eq + Hash;
    /// Whether a start costs 0 and every step 1.
    const HAS_UNIT_COSTS: bool;
    /// Whether [`Self::next_state`] always returns the state that it is given.
    const IS_STATELESS: bool;
    /// Costs that differ by no more than this are a tie.
    const TOLERANCE: u64 = 0;

    fn first_state(&self) -> Self::State;
    /// `None` bars the step.
    fn next_state(&mut self, state: Self::State, step: Step) -> Option<Self::State>;
    /// The cost of the path of one cell. `None` if it is negative.
    fn start_cost(&mut self, pos: Pos) -> Option<u64>;
    /// The cost of a path after it takes `step`, given its cost and state before. `None` if the step's cost is negative.
    fn cost_after(&mut self, cost: u64, state: Self::State, step: Step) -> Option<u64>;
    /// Whether a path that has reached one of the rules' ends may stop there.
    fn is_goal(&mut self, pos: Pos, state: Self::State) -> bool;
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The meter stopped, and knows why.
    Stopped,
    /// Starting on the cell, or a step to it, has a negative cost.
    NegativeCost(Cell),
    /// The cheapest path to the cell costs [`OVERFLOW`].
    Overflow(Cell),
    /// A cheapest path may cross itself in the 2x2 block that has this top left cell.
    Crossing(Cell),
    /// Two straight lines share a step, so a count would have a path twice.
    SharedStep,
}

impl From<Stop> for Failure {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}
