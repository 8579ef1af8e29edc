//! **The bounder**: the best-priced path of one sequence, where there are too many paths to try them all.
//!
//! It is a branch and bound. A [table](table) says the most that a *walk* can still add, from each slot at each
//! position. The search takes the most promising move first, and drops any that cannot beat the best path so far.
//! For `bed` with four neighbours, where only the tile `e` is worth a point:
//!
//! ```text
//! grid       position 2    position 1    position 0
//! ? ? ?      0 0 0         0 0 0         0 1 0          so it starts next to the `e`,
//! ? e ?      0 - 0         0 1 0         1 - 1          and its first path is the best
//! ```
//!
//! A walk may collect one prize twice, which makes a bound too hopeful. If the search then runs long, the table is
//! made again, *tracking* the best prizes so that each is collected once.

mod ceiling;
mod table;

use ceiling::Prizes;
use table::{BoundTable, Tracked};

use super::Meter;
use super::choice::{Outcome, Tuning};
use super::entries::Price;
use super::parts::{Part, note};
use super::query::Query;
use super::trail::Trail;
use crate::compile::{Automaton, Cell, Next, Reuse, Slot, Stop, Way};
use crate::trie::Symbol;

/// How many more prizes each new table tracks. It is then this power of two larger.
const MORE_TRACKED: usize = 2;

/// A move not yet tried.
#[derive(Clone, Copy, Debug)]
struct Prospect {
    slot: Slot,
    cell: Cell,
    position: usize,
    /// Of the path up to and with this slot.
    price: Price,
    /// The tracked prizes that are still free after it.
    free: Tracked,
    /// No path through this move scores more.
    bound: u64,
}

/// The best path so far.
#[derive(Debug, Default)]
pub(super) struct Leader {
    pub(super) slots: Vec<Slot>,
    pub(super) score: u64,
}

#[derive(Debug, Default)]
pub(super) struct Bounder {
    prizes: Prizes,
    table: BoundTable,
    /// The next to try is the last.
    prospects: Vec<Prospect>,
    trail: Trail,
}

impl Bounder {
    /// Turns to a grid and the price of each of its slots.
    pub(super) fn load(&mut self, automaton: &Automaton, prices: &[Price], meter: &mut Meter) -> Result<(), Stop> {
        debug_assert_eq!(prices.len(), automaton.slot_count());
        self.trail.reset(automaton);
        self.prizes.load(automaton, prices, meter)
    }

    /// A score that no path of `sequence` can beat.
    pub(super) fn ceiling(&mut self, automaton: &Automaton, sequence: &[Symbol]) -> u64 {
        self.prizes.ceiling(automaton.topology().reuse(), sequence).score()
    }

    /// Makes `leader` a best path of `sequence`, unless even the smallest table does not fit.
    pub(super) fn improve(
        &mut self,
        automaton: &Automaton,
        prices: &[Price],
        sequence: &[Symbol],
        leader: &mut Leader,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let ceiling = self.prizes.ceiling(automaton.topology().reuse(), sequence);
        for &course in automaton.topology().courses() {
            let (query, mut tracked) = (Query::forward(automaton, sequence, course), 0);
            let slots = self.table.list_slots(&query, Tuning::get().bounds, meter)?;
            let Some(most_sets) = Tuning::get().bounds.checked_div(slots) else { continue };
            let Some(most_tracked) = most_sets.checked_ilog2() else { return Ok(Outcome::DoesNotFit) };
            let trackable = match automaton.topology().reuse() {
                Reuse::Never => self.prizes.best_cells(automaton, sequence, most_tracked as usize),
                Reuse::Revisit | Reuse::Stay => Vec::new(),
            };
            while leader.score < ceiling.score() {
                note(if tracked == 0 { Part::Bounder } else { Part::TrackedBounds });
                let bounds = self.table.build(&query, prices, &trackable[..tracked], meter)?;
                let patience =
                    if tracked < trackable.len() { Tuning::get().steps_per_bound * bounds as u64 } else { u64::MAX };
                if self.search(&query, prices, ceiling, meter.steps().saturating_add(patience), leader, meter)?
                    == Outcome::Finished
                {
                    break;
                }
                tracked = trackable.len().min(tracked + MORE_TRACKED);
            }
        }
        Ok(Outcome::Finished)
    }

    fn search(
        &mut self,
        query: &Query<'_>,
        prices: &[Price],
        ceiling: Price,
        overrun_at: u64,
        leader: &mut Leader,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let automaton = query.automaton;
        self.prospects.clear();
        let prospect = |table: &BoundTable, before: Price, free: Tracked, position: usize, next: Next| {
            let price = before.then(prices[next.slot as usize]);
            let outlook = table.get(position, next.slot, free)?;
            // Two bounds: the best that a walk can do, and this path's factors with the best gains in the grid.
            let bound = outlook
                .after(before)
                .min(Price { factor: before.factor.saturating_mul(outlook.factor), ..ceiling }.score());
            let free = table.free_after(automaton, next.slot, free);
            Some(Prospect {
                slot: next.slot,
                cell: next.cell,
                position,
                price,
                free,
                bound: bound.min(ceiling.score()),
            })
        };
        for &slot in self.table.slots_at(0) {
            let next = automaton.as_next(slot);
            self.prospects.extend(prospect(&self.table, Price::NEUTRAL, self.table.all_free(), 0, next));
        }
        meter.spend(self.prospects.len())?;
        sort_best_last(&mut self.prospects);
        while let Some(taken) = self.prospects.pop() {
            if taken.bound <= leader.score {
                continue;
            }
            self.trail.step(taken.position, taken.slot, taken.cell);
            if taken.position == query.last() {
                if taken.price.score() > leader.score {
                    leader.score = taken.price.score();
                    leader.slots.clear();
                    leader.slots.extend(self.trail.slots());
                }
                continue;
            }
            let (first, mut tried) = (self.prospects.len(), 1);
            automaton.for_each_next(Way::Forward, query.course, taken.slot, |next| {
                tried += 1;
                if self.trail.allows(taken.cell, next.cell) {
                    self.prospects.extend(prospect(&self.table, taken.price, taken.free, taken.position + 1, next));
                }
            });
            sort_best_last(&mut self.prospects[first..]);
            meter.spend(tried)?;
            if meter.steps() >= overrun_at {
                return Ok(Outcome::Overran);
            }
        }
        Ok(Outcome::Finished)
    }
}

fn sort_best_last(prospects: &mut [Prospect]) {
    prospects.sort_unstable_by_key(|prospect| (prospect.bound, std::cmp::Reverse(prospect.slot)));
}
