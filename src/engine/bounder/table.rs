//! The most that a walk can still score, by position, slot, and the tracked prizes that are free.

use crate::compile::{Automaton, Cell, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::entries::Price;
use crate::engine::query::Query;

/// A set of tracked prizes, as a bit for each one's place in [`BoundTable::tracked`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Tracked(usize);

/// A bound on the rest of a walk, from a slot on. A path of price `(g, f)` so far, with a rest of price `(g', f')`,
/// scores `f × (g × f' + g' × f')`. So it is enough to know the most that `f'` and `g' × f'` can be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub(super) factor: u64,
    score: u64,
}

impl Outlook {
    /// Past the last position.
    const END: Self = Self { factor: 1, score: 0 };

    /// The most that a path can score if its price up to here is `before`.
    pub(super) fn after(self, before: Price) -> u64 {
        before.gain.saturating_mul(self.factor).saturating_add(self.score).saturating_mul(before.factor)
    }

    /// The outlook one slot earlier.
    fn preceded_by(self, price: Price) -> Self {
        Self { factor: self.factor.saturating_mul(price.factor), score: self.after(price) }
    }

    fn best_of(self, other: Self) -> Self {
        Self { factor: self.factor.max(other.factor), score: self.score.max(other.score) }
    }
}

#[derive(Debug, Default)]
pub(super) struct BoundTable {
    /// By position, slot and set. `None` where no walk can be finished.
    outlooks: Vec<Option<Outlook>>,
    slot_count: usize,
    tracked: Vec<Cell>,
}

impl BoundTable {
    pub(super) fn all_free(&self) -> Tracked {
        Tracked(self.sets() - 1)
    }

    fn sets(&self) -> usize {
        1 << self.tracked.len()
    }

    fn first_place(&self, position: usize, slot: Slot) -> usize {
        (position * self.slot_count + slot as usize) * self.sets()
    }

    /// The outlook of a walk that steps on to `slot` at `position`, while `free` are free.
    #[inline]
    pub(super) fn get(&self, position: usize, slot: Slot, free: Tracked) -> Option<Outlook> {
        self.outlooks[self.first_place(position, slot) + free.0]
    }

    /// The prize that a step on to `slot` takes, as a set of one or none.
    fn taken_by(&self, automaton: &Automaton, slot: Slot) -> Tracked {
        let place =
            self.tracked.iter().position(|&cell| cell == automaton.cell_of(slot) && automaton.begins_tile(slot));
        Tracked(place.map_or(0, |place| 1 << place))
    }

    pub(super) fn free_after(&self, automaton: &Automaton, slot: Slot, free: Tracked) -> Tracked {
        Tracked(free.0 & !self.taken_by(automaton, slot).0)
    }

    /// Fills the table from the last position back, and returns how many bounds it holds.
    pub(super) fn build(
        &mut self,
        query: &Query<'_>,
        prices: &[Price],
        tracked: &[Cell],
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let automaton = query.automaton;
        self.slot_count = automaton.slot_count();
        self.tracked.clear();
        self.tracked.extend(tracked);
        let (sets, size) = (self.sets(), self.first_place(query.symbols.len(), 0));
        meter.spend(size / 4)?;
        self.outlooks.clear();
        self.outlooks.resize(size, None);
        let mut onward = vec![None; sets];
        for (position, &wanted) in query.symbols.iter().enumerate().rev() {
            for (slot, _) in (0..).zip(automaton.symbols()).filter(|(_, held)| held.matches(wanted)) {
                let mut tried = 1;
                onward.fill((position == query.last() && automaton.can_end(slot)).then_some(Outlook::END));
                if position < query.last() {
                    automaton.for_each_next(Way::Forward, query.course, slot, |next| {
                        tried += 1;
                        for (best, &other) in
                            onward.iter_mut().zip(&self.outlooks[self.first_place(position + 1, next.slot)..])
                        {
                            *best = best.zip(other).map(|(best, other)| best.best_of(other)).or(*best).or(other);
                        }
                    });
                }
                meter.spend(tried * sets)?;
                let (taken, first) = (self.taken_by(automaton, slot).0, self.first_place(position, slot));
                for free in (0..sets).filter(|free| free & taken == taken) {
                    self.outlooks[first + free] =
                        onward[free & !taken].map(|rest| rest.preceded_by(prices[slot as usize]));
                }
            }
        }
        Ok(size)
    }
}
