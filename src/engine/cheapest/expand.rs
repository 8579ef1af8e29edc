//! The inner loops: they take every step from a batch of visits, and write out the nodes that those lead to.
//!
//! This is the only part of the engine that is compiled for each caller's closures, so that those are inlined. The rest reaches it
//! through the [`Expand`] trait, once for each batch.
//!
//! Whether a node is new is too irregular for the CPU to predict. So the loops are branch-free there: they always write the node,
//! and advance past it only to keep it.

use std::ops::Range;

use super::model::{Failure, Model, Step};
use super::radix_heap::Candidate;
use super::states::States;
use super::visited::{NodeSet, StateNumber, Visit, Visited};
use crate::bits::ones;
use crate::compile::{Automaton, Cell, Columns, DirectionGroup, Origins, StepTable, Stop, Way};
use crate::engine::Meter;
use crate::grid::Pos;
use crate::neighbourhood::Direction;

/// Some visits of one cost, and the directions in which to step from them.
pub(super) struct Batch<'a> {
    pub(super) columns: Columns,
    pub(super) table: &'a StepTable,
    pub(super) group: &'a DirectionGroup,
    /// Their indexes.
    pub(super) parents: Range<usize>,
    pub(super) cost: u64,
    /// The bits of a state's number that hold its [line](super::states).
    pub(super) line_mask: StateNumber,
}

pub(super) trait Expand {
    fn has_unit_costs(&self) -> bool;
    /// The greatest cost that ties with `cost`.
    fn greatest_tie(&self, cost: u64) -> u64;
    fn start_cost(&mut self, pos: Pos) -> Option<u64>;
    /// The memory that each of the caller's states takes. `None` if the caller carries none.
    fn bytes_per_state(&self) -> Option<usize>;
    /// Prepares for a search whose state numbers have this many bits for a [line](super::states).
    fn begin(&mut self, line_bits: u32);
    /// Makes room for `more` of the caller's states, and returns how many it has met.
    fn reserve_states(&mut self, more: usize, meter: &mut Meter) -> Result<usize, Stop>;
    /// For unit costs. Visits the new nodes at once, by writing them from `visits[len]` on, and returns the new length.
    fn visit_next(&mut self, batch: Batch<'_>, visited: &mut Visited, visits: &mut [Visit], len: usize) -> usize;
    /// Writes a candidate for each step that could be on a cheapest path, and returns their number.
    fn propose_next(
        &mut self,
        batch: Batch<'_>,
        visited: &mut Visited,
        visits: &[Visit],
        candidates: &mut [Candidate],
    ) -> Result<usize, Failure>;
    /// The index of the first of `visits` on which a path may end.
    fn first_goal(&mut self, automaton: &Automaton, visits: &[Visit]) -> Option<usize>;
}

/// A [`Model`], with the numbers that its states have been given.
pub(crate) struct Expander<M: Model> {
    model: M,
    /// `None` if the model is stateless.
    states: Option<States<M::State>>,
}

impl<M: Model> Expander<M> {
    pub(crate) fn new(model: M) -> Self {
        Self { states: (!M::IS_STATELESS).then(|| States::new(model.first_state())), model }
    }

    /// The compiler can tell from the model's type whether there are states, so the inner loops do not test that.
    #[inline(always)]
    fn parts(&mut self) -> (&mut M, Option<&mut States<M::State>>) {
        let states = (!M::IS_STATELESS).then(|| self.states.as_mut().expect("a model with states has a table"));
        (&mut self.model, states)
    }

    #[inline]
    pub(crate) fn state_of(&self, visit: Visit) -> M::State {
        match &self.states {
            Some(states) if !M::IS_STATELESS => states.get(visit.state),
            Some(_) | None => self.model.first_state(),
        }
    }
}

impl Batch<'_> {
    /// The [line](super::states) that a step in the group's direction `bit` keeps to under straight rules. Staying has none.
    #[inline]
    fn line_of(&self, bit: usize) -> StateNumber {
        let direction = self.group.first_direction() + bit;
        if direction == self.table.stay() { 0 } else { direction as StateNumber + 1 }
    }

    /// Calls `take` with each step that the rules allow from `visit`, and the line of the path after it.
    #[inline(always)]
    fn for_each_step<const IS_STRAIGHT: bool>(&self, visit: Visit, mut take: impl FnMut(Step, StateNumber)) {
        let offsets = self.group.offsets(visit.cell);
        match self.group.mask(visit.cell) {
            // The commonest case by far. Unrolled, it takes up to a tenth less time.
            0b1111 if !IS_STRAIGHT => {
                take(self.step(visit, offsets, 0), 0);
                take(self.step(visit, offsets, 1), 0);
                take(self.step(visit, offsets, 2), 0);
                take(self.step(visit, offsets, 3), 0);
            }
            mask => {
                for bit in ones(mask.into()).map(|bit| bit as usize % 8) {
                    let [before, own] =
                        if IS_STRAIGHT { [visit.state & self.line_mask, self.line_of(bit)] } else { [0, 0] };
                    if before == own || before == 0 || own == 0 {
                        take(self.step(visit, offsets, bit), before | own);
                    }
                }
            }
        }
    }

    /// The step from `visit` in the group's direction `bit`.
    #[inline(always)]
    fn step(&self, visit: Visit, offsets: &[i32; 8], bit: usize) -> Step {
        let direction = Some(self.group.first_direction() + bit).filter(|&index| index != self.table.stay());
        let to = visit.cell.wrapping_add_signed(offsets[bit]);
        Step { from: visit.cell, to, columns: self.columns, direction: direction.map(Direction::new) }
    }
}

/// The loops are compiled twice, so that paths that may turn pay nothing for lines.
impl<M: Model> Expander<M> {
    fn visit_next_as<const IS_STRAIGHT: bool>(
        &mut self,
        batch: Batch<'_>,
        mut visited: NodeSet<'_>,
        visits: &mut [Visit],
        mut len: usize,
    ) -> usize {
        let (model, mut states) = self.parts();
        for index in batch.parents.clone() {
            let visit = visits[index];
            let state = states.as_ref().map_or(model.first_state(), |states| states.get(visit.state));
            let mut add = |cell, state| {
                visits[len] = Visit { cell, state, parent: index as u32 };
                len += usize::from(visited.insert(state, cell));
            };
            batch.for_each_step::<IS_STRAIGHT>(
                visit,
                #[inline(always)]
                |step, line| match (model.next_state(state, step), &mut states) {
                    (None, _) => {}
                    (Some(next), Some(states)) if next != state => add(step.to, states.number(next) | line),
                    (Some(_), Some(_)) => add(step.to, visit.state | line),
                    (Some(_), None) => add(step.to, line),
                },
            );
        }
        len
    }

    fn propose_next_as<const IS_STRAIGHT: bool>(
        &mut self,
        batch: Batch<'_>,
        visited: NodeSet<'_>,
        visits: &[Visit],
        candidates: &mut [Candidate],
    ) -> Result<usize, Failure> {
        let (model, mut states) = self.parts();
        let mut len = 0;
        let mut failure = None;
        for (index, &visit) in batch.parents.clone().zip(&visits[batch.parents.clone()]) {
            let state = states.as_ref().map_or(model.first_state(), |states| states.get(visit.state));
            batch.for_each_step::<IS_STRAIGHT>(
                visit,
                #[inline(always)]
                |step, line| {
                    let Some(next) = model.next_state(state, step) else { return };
                    let Some(cost) = model.cost_after(batch.cost, state, step) else {
                        failure = Some(Failure::NegativeCost(step.to));
                        return;
                    };
                    let number = states.as_mut().map_or(0, |states| states.number(next)) | line;
                    candidates[len] =
                        Candidate { cost, visit: Visit { cell: step.to, state: number, parent: index as u32 } };
                    // A step of no cost can tie with the path to a node that has been visited already.
                    len += usize::from(!visited.contains(number, step.to) | (cost == batch.cost));
                },
            );
        }
        failure.map_or(Ok(len), Err)
    }
}

impl<M: Model> Expand for Expander<M> {
    fn has_unit_costs(&self) -> bool {
        M::HAS_UNIT_COSTS
    }

    fn greatest_tie(&self, cost: u64) -> u64 {
        cost.saturating_add(M::TOLERANCE)
    }

    fn start_cost(&mut self, pos: Pos) -> Option<u64> {
        self.model.start_cost(pos)
    }

    fn bytes_per_state(&self) -> Option<usize> {
        // While they grow, their list has room for three times as many, and their table six buckets for each.
        (!M::IS_STATELESS).then_some(3 * size_of::<M::State>() + 24)
    }

    fn begin(&mut self, line_bits: u32) {
        if let Some(states) = &mut self.states {
            states.line_bits = line_bits;
        }
    }

    fn reserve_states(&mut self, more: usize, meter: &mut Meter) -> Result<usize, Stop> {
        let Some(states) = self.parts().1 else { return Ok(1) };
        states.reserve(more, meter)?;
        Ok(states.len())
    }

    fn visit_next(&mut self, batch: Batch<'_>, visited: &mut Visited, visits: &mut [Visit], len: usize) -> usize {
        assert!(M::HAS_UNIT_COSTS, "only unit costs are searched breadth-first");
        if batch.table.is_straight() {
            self.visit_next_as::<true>(batch, visited.as_set(), visits, len)
        } else {
            self.visit_next_as::<false>(batch, visited.as_set(), visits, len)
        }
    }

    fn propose_next(
        &mut self,
        batch: Batch<'_>,
        visited: &mut Visited,
        visits: &[Visit],
        candidates: &mut [Candidate],
    ) -> Result<usize, Failure> {
        if batch.table.is_straight() {
            self.propose_next_as::<true>(batch, visited.as_set(), visits, candidates)
        } else {
            self.propose_next_as::<false>(batch, visited.as_set(), visits, candidates)
        }
    }

    fn first_goal(&mut self, automaton: &Automaton, visits: &[Visit]) -> Option<usize> {
        let topology = automaton.topology();
        let mut is_goal = |&visit: &Visit| {
            let state = self.state_of(visit);
            self.model.is_goal(topology.pos_of(visit.cell), state)
        };
        match automaton.origins(Way::Backward) {
            Origins::Anywhere => visits.iter().position(is_goal),
            Origins::Only(ends) => {
                // Most cells are ruled out by lying before the first end or after the last.
                let first = *ends.first()?;
                let span = ends[ends.len() - 1] - first;
                let is_end = |cell: Cell| cell.wrapping_sub(first) <= span && ends.binary_search(&cell).is_ok();
                visits.iter().position(|visit| is_end(visit.cell) && is_goal(visit))
            }
        }
    }
}
