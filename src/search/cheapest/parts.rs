//! The three parts of a [`Cheapest`](super::Cheapest) that a caller can replace: how the state changes, what things cost, and
//! where to stop. Each is a trait, so that the default compiles to nothing and a closure is inlined.

use super::cost::{Cost, Sealed, Total};
use crate::engine::cheapest::Step;
use crate::grid::Pos;

/// How a step changes the state.
pub trait Transition<S> {
    /// Whether no step ever does.
    const IS_STATELESS: bool = false;

    /// `None` bars the step.
    fn next(&mut self, state: S, step: Step) -> Option<S>;
}

/// The path carries nothing.
#[derive(Clone, Copy, Debug)]
pub struct NoState;

impl Transition<()> for NoState {
    const IS_STATELESS: bool = true;

    #[inline]
    fn next(&mut self, (): (), _: Step) -> Option<()> {
        Some(())
    }
}

impl<S, F: FnMut(S, Step) -> Option<S>> Transition<S> for F {
    #[inline]
    fn next(&mut self, state: S, step: Step) -> Option<S> {
        self(state, step)
    }
}

/// What a path costs. Totals are in the engine's form, and `None` means that a cost is negative.
pub trait Pricing<S> {
    /// The type of a total for the caller.
    type Total: Cost + Total;
    /// Whether every step costs 1.
    const IS_UNIT: bool = false;

    /// The total of the path of one cell.
    #[inline]
    fn start(&mut self, _: Pos) -> Option<u64> {
        Some(0)
    }

    /// The total after a step, given the total and the state before it.
    fn after(&mut self, total: u64, state: S, step: Step) -> Option<u64>;
}

/// Every step costs 1.
#[derive(Clone, Copy, Debug)]
pub struct UnitCost;

impl<S> Pricing<S> for UnitCost {
    type Total = u64;
    const IS_UNIT: bool = true;

    #[inline]
    fn after(&mut self, total: u64, _: S, _: Step) -> Option<u64> {
        Some(total + 1)
    }
}

/// Nothing costs anything, so every path is a cheapest one.
#[derive(Clone, Copy, Debug)]
pub struct NoCost;

impl<S> Pricing<S> for NoCost {
    type Total = u64;

    #[inline]
    fn after(&mut self, total: u64, _: S, _: Step) -> Option<u64> {
        Some(total)
    }
}

/// A closure gives the cost of a step.
#[derive(Clone, Copy, Debug)]
pub struct StepCost<F>(pub(super) F);

impl<S, W: Cost, F: FnMut(Step) -> W> Pricing<S> for StepCost<F> {
    type Total = W::Total;

    #[inline]
    fn after(&mut self, total: u64, _: S, step: Step) -> Option<u64> {
        self.0(step).added_to(total)
    }
}

/// A closure gives the cost of a step, and sees the state too.
#[derive(Clone, Copy, Debug)]
pub struct StateCost<F>(pub(super) F);

impl<S, W: Cost, F: FnMut(S, Step) -> W> Pricing<S> for StateCost<F> {
    type Total = W::Total;

    #[inline]
    fn after(&mut self, total: u64, state: S, step: Step) -> Option<u64> {
        self.0(state, step).added_to(total)
    }
}

/// A closure gives the cost of a cell.
#[derive(Clone, Copy, Debug)]
pub struct CellCost<F>(pub(super) F);

impl<S, W: Cost, F: FnMut(Pos) -> W> Pricing<S> for CellCost<F> {
    type Total = W::Total;

    #[inline]
    fn start(&mut self, pos: Pos) -> Option<u64> {
        Sealed::added_to(self.0(pos), 0)
    }

    #[inline]
    fn after(&mut self, total: u64, _: S, step: Step) -> Option<u64> {
        self.0(step.to()).added_to(total)
    }
}

/// Where a path may stop, among the rules' ends.
pub trait Goal<S> {
    /// Whether it may stop on this cell, in this state.
    fn is_met(&mut self, pos: Pos, state: S) -> bool;
}

/// On any of them.
#[derive(Clone, Copy, Debug)]
pub struct AnyEnd;

impl<S> Goal<S> for AnyEnd {
    #[inline]
    fn is_met(&mut self, _: Pos, _: S) -> bool {
        true
    }
}

impl<S, F: FnMut(Pos, S) -> bool> Goal<S> for F {
    #[inline]
    fn is_met(&mut self, pos: Pos, state: S) -> bool {
        self(pos, state)
    }
}
