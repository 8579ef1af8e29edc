//! Checks that the cheapest paths of an answer do not cross themselves, where the rules forbid that.
//!
//! Finding the cheapest path that does not cross itself is NP-hard, so the search ignores the rule. That mostly does no harm: a
//! path that takes both diagonals of a 2x2 block could have cut along its side. But a barred step, a cost or a state may rule out
//! the short cut. The question is then refused.

use super::model::Failure;
use crate::compile::{Blocks, Cell};
use crate::hash::FastMap;

/// A cell of a path, with a number that never falls along any path of the answer.
#[derive(Clone, Copy)]
pub(super) struct RankedCell {
    pub(super) cell: Cell,
    pub(super) rank: u32,
}

/// The steps along one diagonal: the lowest rank at which one ends, and the highest at which one begins.
#[derive(Clone, Copy)]
struct Span {
    earliest_end: u32,
    latest_start: u32,
}

pub(super) struct CrossingCheck {
    blocks: Blocks,
    /// By the index of the diagonal.
    spans: FastMap<usize, Span>,
}

impl CrossingCheck {
    pub(super) fn new(blocks: Blocks) -> Self {
        Self { blocks, spans: FastMap::default() }
    }

    /// Fails if a step that crosses this one could come before or after it on a path, by their ranks.
    pub(super) fn add_step(&mut self, from: RankedCell, to: RankedCell) -> Result<(), Failure> {
        let Some(diagonal) = self.blocks.diagonal(from.cell, to.cell) else { return Ok(()) };
        if let Some(other) = self.spans.get(&diagonal.crossed().index())
            && (other.earliest_end <= from.rank || to.rank <= other.latest_start)
        {
            return Err(Failure::Crossing(diagonal.block as Cell));
        }
        let span = self.spans.entry(diagonal.index()).or_insert(Span { earliest_end: u32::MAX, latest_start: 0 });
        span.earliest_end = span.earliest_end.min(to.rank);
        span.latest_start = span.latest_start.max(from.rank);
        Ok(())
    }
}
