//! A tariff, turned to one sequence: what a step adds to a path, and the most that the rest can.
//!
//! Paths are built from their ends, so the rest is the earlier positions. On a small grid with a few multipliers, each one
//! counts only if some walk through it leads to where the path now is.

use super::reach::Reach;
use super::tariff::{Holding, Tariff};
use crate::bits;
use crate::compile::{Automaton, Cell, Next, Stop};
use crate::engine::{Meter, Price, choice};
use crate::trie::Symbol;

/// With more multipliers than this, it does not look at which are within reach.
const WATCHED_PRIZES: usize = 8;

/// What the positions before one can add.
#[derive(Clone, Copy, Debug)]
struct Rest {
    /// With no multiplier.
    plain: u64,
    dearest: u64,
    /// With the best multiplier that is within reach at each.
    best: Price,
}

/// The memory of an [`Appraisal`].
#[derive(Debug, Default)]
pub(super) struct Bounds {
    /// By position.
    rests: Vec<Rest>,
    /// For each multiplier in turn, its [detours](Reach::add_detours). Empty if they are not watched.
    detours: Vec<u64>,
    /// By position and then swaps, the most that the values before it can come to. Empty if there is no wildcard, since
    /// every symbol then has its value.
    paid: Vec<u64>,
}

pub(super) struct Appraisal<'a> {
    tariff: &'a Tariff<'a>,
    bounds: &'a Bounds,
    /// The detours for one position.
    width: usize,
    cap: Price,
    bonus: u64,
    /// Paths that score no more are of no interest.
    pub(super) to_beat: Option<u64>,
}

impl<'a> Appraisal<'a> {
    /// For the prefix of `reach`. `None` if plainly no path of it scores more than `to_beat`.
    #[inline]
    pub(super) fn new(
        tariff: &'a Tariff<'a>,
        automaton: &Automaton,
        reach: &Reach,
        to_beat: Option<u64>,
        bounds: &'a mut Bounds,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let (prefix, width) = (reach.prefix(), reach.most_swaps() + 1);
        let holding = prefix.iter().fold(Holding::default(), |holding, &symbol| holding.and(tariff.value(symbol)));
        let (cap, bonus) = (tariff.cap(holding), (tariff.bonus)(prefix.len()));
        meter.spend(prefix.len())?;
        if Some(cap.score().saturating_add(bonus)) <= to_beat {
            return Ok(None);
        }
        let mut rest = Rest { plain: 0, dearest: 0, best: Price::NEUTRAL };
        bounds.rests.clear();
        for (position, &symbol) in prefix.iter().enumerate() {
            let (value, multiplier) = (tariff.value(symbol), best_multiplier(tariff, automaton, reach, position));
            bounds.rests.push(rest);
            rest = Rest {
                plain: rest.plain.saturating_add(value),
                dearest: rest.dearest.max(if multiplier.gain > 1 { value } else { 0 }),
                best: rest.best.then(Price { gain: multiplier.gain.saturating_mul(value), ..multiplier }),
            };
        }
        let cap = lesser(cap, rest.best);
        if Some(cap.score().saturating_add(bonus)) <= to_beat {
            return Ok(None);
        }
        bounds.paid.clear();
        if reach.has_wildcards() && tariff.has_values() {
            meter.spend(prefix.len() * width)?;
            add_paid(tariff, reach, &mut bounds.paid);
        }
        bounds.detours.clear();
        if tariff.prizes.len() <= WATCHED_PRIZES
            && choice::steps_by_masks(automaton)
            && !automaton.topology().may_reuse()
        {
            let index = automaton.index(meter)?;
            tariff.prizes.iter().for_each(|&(cell, _)| reach.add_detours(automaton, index, cell, &mut bounds.detours));
            meter.spend(bounds.detours.len())?;
        }
        Ok(Some(Self { tariff, bounds, width, cap, bonus, to_beat }))
    }

    /// Whether any path could be of interest.
    #[inline]
    pub(super) fn has_hope(&self) -> bool {
        Some(self.cap.score().saturating_add(self.bonus)) > self.to_beat
    }

    /// What playing `symbol` on `next` adds to a path.
    #[inline]
    pub(super) fn price(&self, automaton: &Automaton, next: Next, symbol: Symbol, is_swap: bool) -> Price {
        let value = if next.symbol == Symbol::WILDCARD && !is_swap { 0 } else { self.tariff.value(symbol) };
        let Ok(place) = self.tariff.prizes.binary_search_by_key(&next.cell, |&(cell, _)| cell) else {
            return Price { gain: value, ..Price::NEUTRAL };
        };
        let Price { gain, factor } = self.tariff.prizes[place].1;
        Price { gain: gain.saturating_mul(value), factor: if automaton.begins_tile(next.slot) { factor } else { 1 } }
    }

    /// The most that a path can score if it has `cell` at `position`, at most `swaps` before that, and `price` from there
    /// on. From position 0 on, that is its score. `used` has the cells after it, if they fit one word.
    #[inline]
    pub(super) fn bound(&self, cell: Cell, position: usize, swaps: usize, price: Price, used: u64) -> u64 {
        let Bounds { rests, detours, paid } = self.bounds;
        let Rest { mut plain, dearest, mut best } = rests[position];
        if let Some(&paid) = paid.get(position * self.width + swaps) {
            plain = paid;
            best.gain = best.gain.min(paid.saturating_mul(self.tariff.greatest_multiplier().gain));
        }
        if !detours.is_empty() {
            let (mut place, mut reachable) = (position * self.width + swaps, Price { gain: plain, factor: 1 });
            for &(prize, Price { gain, factor }) in &self.tariff.prizes {
                if detours[place] >> cell & !((used | 1 << cell) >> prize) & 1 != 0 {
                    reachable = reachable.then(Price {
                        gain: dearest.min(plain).saturating_mul(gain.saturating_sub(1)),
                        factor: factor.max(1),
                    });
                }
                place += rests.len() * self.width;
            }
            best = lesser(best, reachable);
        }
        lesser(price.then(best), self.cap).score().saturating_add(self.bonus)
    }
}

/// A symbol that the grid lacks has its value only if it is swapped in, so the swaps are best spent on the dearest.
fn add_paid(tariff: &Tariff<'_>, reach: &Reach, paid: &mut Vec<u64>) {
    let (mut held, mut lacking) = (0_u64, Vec::new());
    for (position, &symbol) in reach.prefix().iter().enumerate() {
        let mut sum = held;
        for swaps in 0..=reach.most_swaps() {
            paid.push(sum);
            sum = sum.saturating_add(lacking.get(swaps).copied().unwrap_or(0));
        }
        let value = tariff.value(symbol);
        if reach.is_lacking(position) {
            lacking.insert(lacking.partition_point(|&dearer| dearer >= value), value);
            lacking.truncate(reach.most_swaps());
        } else {
            held = held.saturating_add(value);
        }
    }
}

#[inline]
fn lesser(a: Price, b: Price) -> Price {
    Price { gain: a.gain.min(b.gain), factor: a.factor.min(b.factor) }
}

/// The greatest gain and factor among the multipliers that `position` could stand on.
#[inline]
fn best_multiplier(tariff: &Tariff<'_>, automaton: &Automaton, reach: &Reach, position: usize) -> Price {
    if tariff.prizes.len() > WATCHED_PRIZES || !automaton.is_plain() || automaton.topology().courses().len() > 1 {
        return tariff.greatest_multiplier();
    }
    let row = reach.row(position, 0, reach.most_swaps());
    let prices = tariff.prizes.iter().filter(|&&(cell, _)| bits::contains(row, cell as usize)).map(|&(_, price)| price);
    prices.fold(Price::UNMULTIPLIED, |a, b| Price { gain: a.gain.max(b.gain), factor: a.factor.max(b.factor) })
}
