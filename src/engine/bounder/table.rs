//! The most that a walk can still score, by position, slot, and the tracked prizes that are free.

use crate::compile::{Automaton, Cell, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::entries::Price;
use crate::engine::layers::Guide;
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
    guide: Guide,
    /// For each position in turn, the slots from which a walk can be finished, sorted.
    slots: Vec<Slot>,
    /// By position, where its slots begin, and then where the last ones end.
    firsts: Vec<usize>,
    /// By place in `slots`, and set. `None` where no walk can be finished with only those prizes.
    outlooks: Vec<Option<Outlook>>,
    tracked: Vec<Cell>,
}

impl BoundTable {
    pub(super) fn all_free(&self) -> Tracked {
        Tracked(self.sets() - 1)
    }

    fn sets(&self) -> usize {
        1 << self.tracked.len()
    }

    /// The slots that the table has at `position`.
    pub(super) fn slots_at(&self, position: usize) -> &[Slot] {
        &self.slots[self.firsts[position]..self.firsts[position + 1]]
    }

    /// By set, the outlooks of `slot` at `position`. Empty if no walk can be finished from there.
    #[inline]
    fn outlooks_of(&self, position: usize, slot: Slot) -> &[Option<Outlook>] {
        let Ok(place) = self.slots_at(position).binary_search(&slot) else { return &[] };
        &self.outlooks[(self.firsts[position] + place) * self.sets()..][..self.sets()]
    }

    /// The outlook of a walk that steps on to `slot` at `position`, while `free` are free.
    #[inline]
    pub(super) fn get(&self, position: usize, slot: Slot, free: Tracked) -> Option<Outlook> {
        *self.outlooks_of(position, slot).get(free.0)?
    }

    /// Lists the slots of each position, and returns how many they are. It stops once they are more than `most`.
    pub(super) fn list_slots(&mut self, query: &Query<'_>, most: usize, meter: &mut Meter) -> Result<usize, Stop> {
        self.slots.clear();
        self.firsts.clear();
        if !self.guide.build(query, meter)? {
            return Ok(0);
        }
        for position in 0..query.symbols.len() {
            self.firsts.push(self.slots.len());
            let layer = self.guide.layer(query, position, meter)?;
            if self.slots.len() + layer.len() > most {
                return Ok(self.slots.len() + layer.len());
            }
            meter.spend(layer.len())?;
            self.slots.extend(layer.slots());
        }
        self.firsts.push(self.slots.len());
        Ok(self.slots.len())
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

    /// Once the slots are listed, fills the table from the last position back, and returns how many bounds it holds.
    pub(super) fn build(
        &mut self,
        query: &Query<'_>,
        prices: &[Price],
        tracked: &[Cell],
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let automaton = query.automaton;
        self.tracked.clear();
        self.tracked.extend(tracked);
        let (sets, size) = (self.sets(), self.slots.len() * self.sets());
        meter.spend(size / 4)?;
        self.outlooks.clear();
        self.outlooks.resize(size, None);
        let mut onward = vec![None; sets];
        for position in (0..query.symbols.len()).rev() {
            for place in self.firsts[position]..self.firsts[position + 1] {
                let (slot, mut tried) = (self.slots[place], 1);
                onward.fill((position == query.last()).then_some(Outlook::END));
                if position < query.last() {
                    automaton.for_each_next(Way::Forward, query.course, slot, |next| {
                        tried += 1;
                        for (best, &other) in onward.iter_mut().zip(self.outlooks_of(position + 1, next.slot)) {
                            *best = best.zip(other).map(|(best, other)| best.best_of(other)).or(*best).or(other);
                        }
                    });
                }
                meter.spend(tried * sets)?;
                let taken = self.taken_by(automaton, slot).0;
                for free in (0..sets).filter(|free| free & taken == taken) {
                    self.outlooks[place * sets + free] =
                        onward[free & !taken].map(|rest| rest.preceded_by(prices[slot as usize]));
                }
            }
        }
        Ok(size)
    }
}
