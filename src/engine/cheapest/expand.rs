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
use super::visited::{StateNumber, Visit, Visited};
use crate::bits::ones;
use crate::compile::{Automaton, Cell, DirectionGroup, Interrupt, StepTable, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::Pos;
use crate::neighbourhood::Direction;
use crate::trie::Interner;

/// Some visits of one cost, and the directions in which to step from them.
pub(super) struct Batch<'a> {
    pub(super) topology: &'a Topology,
    pub(super) table: &'a StepTable,
    pub(super) group: &'a DirectionGroup,
    /// Their indexes.
    pub(super) parents: Range<usize>,
    pub(super) cost: u64,
}

pub(super) trait Expand {
    fn has_unit_costs(&self) -> bool;
    fn start_cost(&mut self, pos: Pos) -> Option<u64>;
    /// How many states it has met.
    fn state_count(&self) -> usize;
    /// The memory for each of them. `None` if the caller carries none.
    fn bytes_per_state(&self) -> Option<usize>;
    fn reserve_states(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop>;
    /// For unit costs. Visits the new nodes at once, by writing them from `visits[len]` on, and returns the new length.
    fn visit_next(&mut self, batch: Batch<'_>, visited: &mut Visited, visits: &mut [Visit], len: usize) -> usize;
    /// Writes a candidate for each step that could be on a cheapest path, and returns their number.
    fn propose_next(
        &mut self,
        batch: Batch<'_>,
        visited: &Visited,
        visits: &[Visit],
        candidates: &mut [Candidate],
    ) -> Result<usize, Failure>;
    /// The index of the first of `visits` on which a path may end.
    fn first_goal(&mut self, automaton: &Automaton, visits: &[Visit]) -> Option<usize>;
}

/// Under straight rules, the direction that a path has taken. The search carries it as a hidden part of the state.
type Line = u32;
const NO_LINE: Line = Line::MAX;

/// Up to this many states, their table grows too quickly to need interrupting.
const FEW_STATES: usize = 1 << 14;

/// A [`Model`], with the numbers that its states have been given. The first state is number 0.
pub(crate) struct Expander<M: Model> {
    model: M,
    states: Interner<(M::State, Line)>,
}

impl<M: Model> Expander<M> {
    pub(crate) fn new(model: M) -> Self {
        let mut states = Interner::default();
        states.intern((model.first_state(), NO_LINE));
        Self { model, states }
    }

    #[inline]
    pub(crate) fn state_of(&self, visit: Visit) -> M::State {
        if M::IS_STATELESS { self.model.first_state() } else { self.states.keys()[visit.state as usize].0 }
    }

    /// Calls `take` for each step from one visit that the model allows, with the state before it and the node after it.
    #[inline(always)]
    fn for_each_step(
        &mut self,
        batch: &Batch<'_>,
        parent: usize,
        visit: Visit,
        mut take: impl FnMut(&mut M, M::State, Step, Visit),
    ) {
        let (state, line) = self.states.keys()[visit.state as usize];
        let from = batch.topology.pos_of(visit.cell);
        let offsets = batch.group.offsets(visit.cell);
        for bit in ones(batch.group.mask(visit.cell).into()) {
            let direction =
                Some(batch.group.first_direction() + bit as usize).filter(|&index| index != batch.table.stay());
            let mut next_line = line;
            if batch.table.is_straight()
                && let Some(direction) = direction
            {
                next_line = direction as Line;
                if line != NO_LINE && line != next_line {
                    continue;
                }
            }
            let cell = visit.cell.wrapping_add_signed(offsets[bit as usize % 8]);
            let step = Step { from, to: batch.topology.pos_of(cell), direction: direction.map(Direction::new) };
            let Some(next_state) = self.model.next_state(state, step) else { continue };
            let number: StateNumber = if (next_state, next_line) == (state, line) {
                visit.state
            } else {
                self.states.intern((next_state, next_line)).0
            };
            take(&mut self.model, state, step, Visit { cell, state: number, parent: parent as u32 });
        }
    }
}

impl<M: Model> Expand for Expander<M> {
    fn has_unit_costs(&self) -> bool {
        M::HAS_UNIT_COSTS
    }

    fn start_cost(&mut self, pos: Pos) -> Option<u64> {
        self.model.start_cost(pos)
    }

    fn state_count(&self) -> usize {
        self.states.keys().len()
    }

    fn bytes_per_state(&self) -> Option<usize> {
        // A list that doubles may be half empty, and a table has up to six buckets for each state while it grows.
        (!M::IS_STATELESS).then_some(2 * size_of::<(M::State, Line)>() + 24)
    }

    fn reserve_states(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.state_count() <= FEW_STATES { Ok(()) } else { self.states.reserve(more, |turn| meter.poll_at(turn)) }
    }

    fn visit_next(&mut self, batch: Batch<'_>, visited: &mut Visited, visits: &mut [Visit], mut len: usize) -> usize {
        if !M::HAS_UNIT_COSTS {
            unreachable!("only unit costs are searched breadth-first");
        }
        if M::IS_STATELESS && !batch.table.is_straight() {
            return visit_next_cells(batch, visited.cells_mut(), visits, len);
        }
        for parent in batch.parents.clone() {
            self.for_each_step(&batch, parent, visits[parent], |_, _, _, next| {
                visits[len] = next;
                len += usize::from(visited.insert(next.state, next.cell));
            });
        }
        len
    }

    fn propose_next(
        &mut self,
        batch: Batch<'_>,
        visited: &Visited,
        visits: &[Visit],
        candidates: &mut [Candidate],
    ) -> Result<usize, Failure> {
        let mut len = 0;
        let mut failure = None;
        for parent in batch.parents.clone() {
            self.for_each_step(&batch, parent, visits[parent], |model, state, step, next| {
                let Some(cost) = model.cost_after(batch.cost, state, step) else {
                    failure = Some(Failure::NegativeCost(next.cell));
                    return;
                };
                candidates[len] = Candidate { cost, visit: next };
                // A step of no cost can tie with the path to a node that has been visited already.
                len += usize::from(!visited.contains(next.state, next.cell) | (cost == batch.cost));
            });
        }
        failure.map_or(Ok(len), Err)
    }

    fn first_goal(&mut self, automaton: &Automaton, visits: &[Visit]) -> Option<usize> {
        let ends = automaton.origins(Way::Backward);
        let topology = automaton.topology();
        visits.iter().position(|&visit| {
            let state = self.state_of(visit);
            ends.contains(visit.cell) && self.model.is_goal(topology.pos_of(visit.cell), state)
        })
    }
}

/// [`Expand::visit_next`] where there is no state, and so none of the caller's code to run.
fn visit_next_cells(batch: Batch<'_>, visited: &mut [u64], visits: &mut [Visit], len: usize) -> usize {
    if batch.group.len() <= 4 {
        visit_next_cells_unrolled::<4>(batch, visited, visits, len)
    } else {
        visit_next_cells_unrolled::<8>(batch, visited, visits, len)
    }
}

#[inline]
fn visit_next_cells_unrolled<const DIRECTIONS: usize>(
    batch: Batch<'_>,
    visited: &mut [u64],
    visits: &mut [Visit],
    mut len: usize,
) -> usize {
    for parent in batch.parents {
        let from = visits[parent].cell;
        let mask = batch.group.mask(from);
        let room = &mut visits[len..][..DIRECTIONS];
        let mut added = 0;
        for (bit, &offset) in batch.group.offsets(from)[..DIRECTIONS].iter().enumerate() {
            // A direction that is closed adds 0, which leads back to the cell itself. That has been visited.
            let cell: Cell = from.wrapping_add_signed(offset & -i32::from(mask >> bit & 1));
            room[added % DIRECTIONS] = Visit { cell, state: 0, parent: parent as u32 };
            let word = &mut visited[cell as usize / 64];
            added += (!*word >> (cell % 64) & 1) as usize;
            *word |= 1 << (cell % 64);
        }
        len += added;
    }
    len
}
