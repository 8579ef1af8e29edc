//! What the engines of a [contest](super::contest) are given, and what they give back.

use super::graph::{Graph, Network, Survey};
use super::semiring::{Total, Weights};
use super::{Best, Route};
use crate::compile::{Blocks, Cell, Stop, Topology};
use crate::engine::support::{CountRange, Meter};

/// What is wanted, and where it goes.
pub(super) enum Goal<'a> {
    Best { weights: Weights<'a>, best: &'a mut Best },
    Count(&'a mut u64),
}

impl<'a> Goal<'a> {
    /// A count weighs each cell as 1.
    pub(super) fn weights(&self) -> Weights<'a> {
        if let Self::Best { weights, .. } = self { *weights } else { Weights::Cells }
    }
}

/// Whether a contest keeps paths from crossing, where the rules bar that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossings {
    Ignored,
    /// No path's total is above `ceiling`.
    Heeded {
        ceiling: Total,
    },
}

/// The best path found, or the most paths counted, by any engine.
pub(super) struct Standing<'a> {
    goal: Goal<'a>,
    ceiling: Total,
}

impl<'a> Standing<'a> {
    pub(super) fn new(goal: Goal<'a>, ceiling: Total) -> Self {
        Self { goal, ceiling }
    }

    pub(super) fn is_counting(&self) -> bool {
        matches!(self.goal, Goal::Count(_))
    }

    pub(super) fn ceiling(&self) -> Total {
        self.ceiling
    }

    pub(super) fn best_total(&self) -> Option<Total> {
        match &self.goal {
            Goal::Best { best, .. } => best.total(),
            Goal::Count(_) => None,
        }
    }

    pub(super) fn offer_path(&mut self, cells: Vec<Cell>) {
        if let Goal::Best { weights, best } = &mut self.goal {
            best.keep_better(Best::Found(Route { total: weights.sum(&cells), cells }));
        }
    }

    pub(super) fn offer_count(&mut self, at_least: u64) {
        if let Goal::Count(count) = &mut self.goal {
            **count = at_least.max(**count);
        }
    }

    pub(super) fn is_unbeatable(&self) -> bool {
        match &self.goal {
            Goal::Best { best, .. } => best.total() >= Some(self.ceiling),
            Goal::Count(count) => **count == u64::MAX,
        }
    }
}

/// What the engines are asked.
pub(super) struct Problem<'a> {
    pub(super) graph: &'a Graph,
    pub(super) survey: &'a Survey,
    /// By node of the graph, the cells on a shortest way to an end.
    pub(super) to_end: &'a [u32],
    pub(super) network: &'a Network,
    pub(super) range: CountRange,
    /// The range admits only paths through every node, and there are no corridors.
    pub(super) is_tour: bool,
    /// Cells of the network that a tour meets in this order.
    pub(super) waypoints: &'a [Cell],
    pub(super) topology: &'a Topology,
    /// Where the backtracker must not cross.
    pub(super) blocks: Option<Blocks>,
}

/// How an engine's turn ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Paused,
    /// It has tried everything, and the standing is the answer.
    Settled,
    /// It does not fit, or has run out of memory.
    Withdrew,
}

pub(super) trait Contestant {
    /// Works until the meter has counted about `pause_at` steps. Even if it stops, the standing has what was found.
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop>;
}
