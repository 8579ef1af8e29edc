//! The caller's side of a search: how a step changes the state, what it costs, and where to stop.

use std::hash::Hash;

use crate::compile::{Cell, Stop};
use crate::grid::Pos;
use crate::neighbourhood::Direction;

/// One step of a path, as the closures of [`Cheapest`](crate::Cheapest) see it. The rules allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub(super) from: Pos,
    pub(super) to: Pos,
    pub(super) direction: Option<Direction>,
}

impl Step {
    /// The cell that it leaves.
    #[inline]
    pub fn from(self) -> Pos {
        self.from
    }

    /// The cell that it enters.
    #[inline]
    pub fn to(self) -> Pos {
        self.to
    }

    /// Which of the neighbourhood's directions it takes. `None` if it stays on its cell, as [`Reuse::Stay`](crate::Reuse::Stay)
    /// allows.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        self.direction
    }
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
