//! Checks that the cheapest paths of an answer do not cross themselves, where the rules forbid that.
//!
//! Finding the cheapest path that does not cross itself is NP-hard, so the search ignores the rule. That mostly does no harm: a
//! path that takes both diagonals of a 2x2 block could have cut along its side. But a barred step, a cost or a state may rule out
//! the short cut. The question is then refused.

use super::model::Failure;
use super::visited::{NO_VISIT, Visit};
use crate::compile::{Blocks, Cell};
use crate::engine::Meter;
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

/// For one path it is exact. For many that branch and join, it may also refuse two steps that no one path takes.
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

/// An exact check of the paths to every visit, which form a tree.
pub(super) struct TreeCheck {
    blocks: Blocks,
    /// By visit.
    ancestry: Vec<Ancestry>,
    /// By the index of the diagonal, the visits that are reached by a step along it.
    arrivals: FastMap<usize, Vec<u32>>,
}

/// Myers's skew-binary jump pointers, which lead to any ancestor in a logarithmic number of jumps.
#[derive(Clone, Copy)]
struct Ancestry {
    depth: u32,
    jump: u32,
}

impl TreeCheck {
    pub(super) fn new(blocks: Blocks) -> Self {
        Self { blocks, ancestry: Vec::new(), arrivals: FastMap::default() }
    }

    /// Checks those of `visits` that are new since the last call.
    pub(super) fn add_visits(&mut self, visits: &[Visit], meter: &mut Meter) -> Result<(), Failure> {
        for (index, visit) in (self.ancestry.len() as u32..).zip(&visits[self.ancestry.len()..]) {
            meter.spend(4)?;
            if visit.parent == NO_VISIT {
                self.ancestry.push(Ancestry { depth: 0, jump: index });
                continue;
            }
            // Two jumps of one length in a row make one that is a step more than twice as long.
            let parent = self.ancestry[visit.parent as usize];
            let once = self.ancestry[parent.jump as usize];
            let are_equal = parent.depth - once.depth == once.depth - self.ancestry[once.jump as usize].depth;
            self.ancestry
                .push(Ancestry { depth: parent.depth + 1, jump: if are_equal { once.jump } else { visit.parent } });

            let Some(diagonal) = self.blocks.diagonal(visits[visit.parent as usize].cell, visit.cell) else { continue };
            for &other in self.arrivals.get(&diagonal.crossed().index()).into_iter().flatten() {
                meter.spend(4)?;
                if self.is_on_path_to(other, index, visits) {
                    return Err(Failure::Crossing(diagonal.block as Cell));
                }
            }
            self.arrivals.entry(diagonal.index()).or_default().push(index);
        }
        Ok(())
    }

    fn is_on_path_to(&self, earlier: u32, mut visit: u32, visits: &[Visit]) -> bool {
        let depth = |visit: u32| self.ancestry[visit as usize].depth;
        while depth(visit) > depth(earlier) {
            let jump = self.ancestry[visit as usize].jump;
            visit = if depth(jump) >= depth(earlier) { jump } else { visits[visit as usize].parent };
        }
        visit == earlier
    }
}
