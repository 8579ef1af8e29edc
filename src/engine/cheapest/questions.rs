//! The questions that a [`Search`] answers. Each runs it as far as it needs, and reads the visits.

use std::ops::ControlFlow;

use super::crossings::{CrossingCheck, RankedCell, TreeCheck};
use super::expand::{Expand, Expander};
use super::model::{Failure, Model, OVERFLOW};
use super::search::{History, Memory, Search};
use super::visited::{NO_VISIT, Visit};
use crate::compile::{Automaton, Cell, Interrupt, Movement};
use crate::engine::{CountMode, Meter};
use crate::hash::FastMap;

/// What every question is given.
pub(crate) struct Query<'a> {
    automaton: &'a Automaton,
    movement: &'a Movement<'a>,
    expander: &'a mut dyn Expand,
    memory: &'a mut Memory,
    meter: &'a mut Meter,
}

impl<'a> Query<'a> {
    /// `movement` is what `automaton` was compiled from.
    pub(crate) fn new(
        automaton: &'a Automaton,
        movement: &'a Movement<'a>,
        expander: &'a mut Expander<impl Model>,
        memory: &'a mut Memory,
        meter: &'a mut Meter,
    ) -> Self {
        Self { automaton, movement, expander, memory, meter }
    }

    /// `None` if the rules allow crossing, or have no steps that could cross.
    fn crossing_check(&self) -> Option<CrossingCheck> {
        self.automaton.topology().self_crossing_blocks().map(CrossingCheck::new)
    }

    fn start(self, history: History) -> Result<Search<'a>, Failure> {
        let table = self.automaton.topology().step_table(self.movement, self.meter)?;
        Ok(Search::new(self.automaton, table, self.expander, history, self.memory, self.meter))
    }
}

/// A cheapest path to a goal.
pub(crate) struct FoundPath {
    pub(crate) cells: Vec<Cell>,
    pub(crate) cost: u64,
    pub(crate) goal: Visit,
}

pub(crate) fn cheapest_path(query: Query<'_>) -> Result<Option<FoundPath>, Failure> {
    let crossing_check = query.crossing_check();
    let mut search = query.start(History::Paths)?;
    while search.advance(OVERFLOW)? {
        let Some(goal) = search.next_goal(search.level().start)? else { continue };
        let cells = search.path_to(goal);
        if let Some(mut check) = crossing_check {
            let ranked = |index: usize| RankedCell { cell: cells[index], rank: index as u32 };
            (1..cells.len()).try_for_each(|index| check.add_step(ranked(index - 1), ranked(index)))?;
        }
        return Ok(Some(FoundPath { cells, cost: search.cost(), goal: search.visits()[goal] }));
    }
    Ok(None)
}

/// The cost of a cheapest path to a goal. With no path to give, the search need only remember its latest levels.
pub(crate) fn least_cost(query: Query<'_>) -> Result<Option<u64>, Failure> {
    if query.crossing_check().is_some() {
        return Ok(cheapest_path(query)?.map(|found| found.cost));
    }
    let mut search = query.start(History::Nothing)?;
    while search.advance(OVERFLOW)? {
        if search.next_goal(search.level().start)?.is_some() {
            return Ok(Some(search.cost()));
        }
    }
    Ok(None)
}

/// Calls `take` with each cost up to `limit` in turn, and the visits that have it, until it breaks. Goals play no part.
pub(crate) fn for_each_level(
    query: Query<'_>,
    limit: Option<u64>,
    take: &mut dyn FnMut(u64, &[Visit]) -> ControlFlow<()>,
) -> Result<(), Failure> {
    let mut crossing_check = query.automaton.topology().self_crossing_blocks().map(TreeCheck::new);
    let history = if crossing_check.is_some() { History::Paths } else { History::Nothing };
    let mut search = query.start(history)?;
    while search.advance(limit.unwrap_or(OVERFLOW))? {
        let level = search.level();
        let cost = search.cost();
        let (visits, _, meter) = search.parts();
        if let Some(check) = &mut crossing_check {
            check.add_visits(visits, meter)?;
        }
        if take(cost, &visits[level]).is_break() {
            break;
        }
    }
    Ok(())
}

/// A search that has visited every node as cheap as the cheapest goal, and recorded its ties.
struct AllCheapest<'a> {
    search: Search<'a>,
    goals: Vec<u32>,
}

impl<'a> AllCheapest<'a> {
    fn find(query: Query<'a>) -> Result<Self, Failure> {
        let crossing_check = query.crossing_check();
        let mut search = query.start(History::Ties)?;
        let mut goals = Vec::new();
        let mut limit = OVERFLOW;
        // By visit, a number for its cost. Only a check of crossings needs them.
        let mut ranks = Vec::new();
        let mut rank = 0;
        let mut previous_cost = 0;
        while search.advance(limit)? {
            let mut first = search.level().start;
            while let Some(goal) = search.next_goal(first)? {
                search.meter.spend(1)?;
                goals.push(goal as u32);
                limit = search.greatest_tie().min(limit);
                first = goal + 1;
            }
            if crossing_check.is_some() {
                rank += u32::from(search.cost() > previous_cost);
                previous_cost = search.greatest_tie();
                ranks.resize(search.level().end, rank);
            }
        }
        if let Some(mut check) = crossing_check {
            let (visits, ties, meter) = search.parts();
            let ranked = |index: u32| RankedCell { cell: visits[index as usize].cell, rank: ranks[index as usize] };
            for visit in ties.leading_to(&goals, meter)? {
                for parent in ties.parents(visit).filter(|&parent| parent != NO_VISIT) {
                    meter.spend(4)?;
                    check.add_step(ranked(parent), ranked(visit))?;
                }
            }
        }
        Ok(Self { search, goals })
    }

    /// Under straight rules a node's state includes its direction. So if two directions make the same step, as left and right do
    /// on a torus two cells wide, one path could be two chains of nodes.
    fn refuse_shared_steps(&mut self) -> Result<(), Failure> {
        let (visits, ties, meter) = self.search.parts();
        let mut targets = FastMap::default();
        for visit in ties.leading_to(&self.goals, meter)? {
            meter.spend(4)?;
            for parent in ties.parents(visit).filter(|&parent| parent != NO_VISIT) {
                if targets.insert((parent, visits[visit as usize].cell), visit).is_some_and(|other| other != visit) {
                    return Err(Failure::SharedStep);
                }
            }
        }
        Ok(())
    }
}

/// The cells that lie on any cheapest path to a goal, in increasing order.
pub(crate) fn cheapest_cells(query: Query<'_>) -> Result<Vec<Cell>, Failure> {
    let mut all = AllCheapest::find(query)?;
    let (visits, ties, meter) = all.search.parts();
    let mut cells = ties.leading_to(&all.goals, meter)?;
    for visit in &mut cells {
        *visit = visits[*visit as usize].cell;
    }
    meter.poll()?;
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The number of cheapest paths to a goal. `None` if there is no end to them.
pub(crate) fn count_cheapest(query: Query<'_>, mode: CountMode) -> Result<Option<u64>, Failure> {
    let may_share_steps = query.automaton.topology().may_share_steps();
    let mut all = AllCheapest::find(query)?;
    if may_share_steps {
        all.refuse_shared_steps()?;
    }
    let (_, ties, meter) = all.search.parts();
    Ok(ties.count(&all.goals, mode, meter)?)
}
