//! Finds the paths of a prefix by backtracking from its end, within the [`Reach`]. It takes those with no swap first, then
//! those with one, and so on.

use super::Spelled;
use super::appraisal::Appraisal;
use super::reach::Reach;
use crate::bits::{self, ones, ones_at};
use crate::compile::{Automaton, Next, Slot, Stop, Way};
use crate::engine::trail::Trail;
use crate::engine::{Meter, Price, choice};
use crate::trie::Symbol;

/// Whether a wildcard, which matches anyway, is also tried as a swap. That matters only to a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum WildSwaps {
    #[default]
    Never,
    Tried,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    next: Next,
    position: u32,
    /// The swaps that the earlier positions must take.
    swaps_left: u32,
    is_swap: bool,
    /// Of the path from here to its end.
    price: Price,
    bound: u64,
}

/// Where the next ends are looked for. Each field counts up within the one above.
#[derive(Clone, Copy, Debug, Default)]
struct Round {
    swaps: usize,
    course: usize,
    /// In the last row.
    place: usize,
}

#[derive(Debug, Default)]
pub(super) struct Retracer {
    /// `None` when there are no more.
    round: Option<Round>,
    wild_swaps: WildSwaps,
    /// The next to try is the last.
    options: Vec<Move>,
    trail: Trail,
    /// By position.
    slots: Vec<Slot>,
    is_swap: Vec<bool>,
    swaps: Vec<u32>,
    score: u64,
}

/// What one call of [`Retracer::advance`] reads.
#[derive(Clone, Copy)]
struct Scene<'a> {
    automaton: &'a Automaton,
    reach: &'a Reach,
    appraisal: Option<&'a Appraisal<'a>>,
    course: usize,
}

impl Retracer {
    pub(super) fn abandon(&mut self) {
        self.round = None;
    }

    #[inline]
    pub(super) fn start(&mut self, automaton: &Automaton, reach: &Reach, fewest_swaps: usize, wild_swaps: WildSwaps) {
        let swaps = fewest_swaps.max(reach.fewest_swaps());
        (self.round, self.wild_swaps) = (Some(Round { swaps, ..Round::default() }), wild_swaps);
        self.options.clear();
        self.trail.reset(automaton);
        self.slots.resize(reach.prefix().len(), 0);
        self.is_swap.resize(reach.prefix().len(), false);
    }

    /// The last path found.
    pub(super) fn path(&self) -> Spelled<'_> {
        Spelled { slots: &self.slots, swaps: &self.swaps }
    }

    /// What the appraisal gave the last path.
    pub(super) fn score(&self) -> u64 {
        self.score
    }

    /// Goes on to the next path that is good enough for `appraisal`, and returns whether there is one.
    pub(super) fn advance(
        &mut self,
        automaton: &Automaton,
        reach: &Reach,
        appraisal: Option<&Appraisal<'_>>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let to_beat = appraisal.and_then(|appraisal| appraisal.to_beat);
        while let Some(round) = self.round.filter(|round| round.swaps <= reach.most_swaps().min(self.slots.len())) {
            let scene = Scene { automaton, reach, appraisal, course: round.course };
            while let Some(taken) = self.options.pop() {
                if Some(taken.bound) <= to_beat {
                    continue;
                }
                let position = taken.position as usize;
                self.trail.step(self.slots.len() - 1 - position, taken.next.slot, taken.next.cell);
                (self.slots[position], self.is_swap[position]) = (taken.next.slot, taken.is_swap);
                if position == 0 {
                    self.score = taken.bound;
                    self.swaps.clear();
                    self.swaps
                        .extend((0..).zip(&self.is_swap).filter(|(_, is_swap)| **is_swap).map(|(place, _)| place));
                    return meter.spend(1 + self.slots.len() / 4).map(|()| true);
                }
                let first = self.options.len();
                meter.spend(self.add_options_before(scene, taken))?;
                self.try_best_first(first);
            }
            meter.spend(self.add_ends(scene, round))?;
        }
        Ok(false)
    }

    /// Of the options from `first` on, moves one with the greatest bound to the end.
    #[inline]
    fn try_best_first(&mut self, first: usize) {
        if let Some(best) = (first..self.options.len()).max_by_key(|&place| self.options[place].bound) {
            let last = self.options.len() - 1;
            self.options.swap(best, last);
        }
    }

    /// Adds the next word of ends, or turns to the next round. Returns the steps that it took.
    #[inline]
    fn add_ends(&mut self, scene: Scene<'_>, round: Round) -> usize {
        let (automaton, last) = (scene.automaton, self.slots.len() - 1);
        let row = scene.reach.row(last, round.course, round.swaps);
        let Some(place) = (round.place..row.len()).find(|&place| row[place] != 0) else {
            let course = (round.course + 1) % automaton.topology().courses().len();
            self.round = Some(Round { swaps: round.swaps + usize::from(course == 0), course, place: 0 });
            return 1 + (row.len() - round.place) / 8;
        };
        self.round = Some(Round { place: place + 1, ..round });
        self.trail.retreat(0);
        for slot in ones_at(place, row[place]).filter(|&slot| automaton.can_end(slot)) {
            self.add_option(scene, automaton.as_next(slot), last, round.swaps, Price::NEUTRAL);
        }
        // The first cell is tried first.
        self.options.reverse();
        self.try_best_first(0);
        row[place].count_ones() as usize + (place - round.place) / 8
    }

    #[inline]
    fn add_options_before(&mut self, scene: Scene<'_>, taken: Move) -> usize {
        let (automaton, topology) = (scene.automaton, scene.automaton.topology());
        let (position, swaps, first) = (taken.position as usize - 1, taken.swaps_left as usize, self.options.len());
        let row = scene.reach.row(position, scene.course, swaps);
        if choice::walks_by_masks(automaton) {
            let neighbours = topology.neighbour_masks(Way::Backward).by_cell()[taken.next.cell as usize];
            for cell in ones(neighbours & row[0] & !self.trail.used_word()) {
                let next = Next { slot: cell, symbol: automaton.symbols()[cell as usize], cell };
                self.add_option(scene, next, position, swaps, taken.price);
            }
            return 2 + self.options.len() - first;
        }
        let mut tried = 1;
        automaton.for_each_next_or_swap(Way::Backward, topology.courses()[scene.course], taken.next.slot, |next| {
            tried += 1;
            if bits::contains(row, next.slot as usize) && self.trail.allows(taken.next.cell, next.cell) {
                self.add_option(scene, next, position, swaps, taken.price);
            }
        });
        tried
    }

    /// `next` is in the reach of `swaps`, which is how many the path must take up to and with `position`.
    #[inline(always)]
    fn add_option(&mut self, scene: Scene<'_>, next: Next, position: usize, swaps: usize, after: Price) {
        let is_match = scene.automaton.matches(next.slot, next.symbol, scene.reach.prefix()[position]);
        let mut option = Move {
            next,
            position: position as u32,
            swaps_left: swaps as u32,
            is_swap: !is_match,
            price: after,
            bound: 0,
        };
        self.add_priced(scene, option);
        if next.symbol == Symbol::WILDCARD
            && self.wild_swaps == WildSwaps::Tried
            && swaps > 0
            && bits::contains(scene.reach.row(position, scene.course, swaps - 1), next.slot as usize)
        {
            option.is_swap = true;
            self.add_priced(scene, option);
        }
    }

    /// Charges `option` for its own swap and symbol, and adds it if it has any hope.
    #[inline(always)]
    fn add_priced(&mut self, scene: Scene<'_>, mut option: Move) {
        option.swaps_left -= u32::from(option.is_swap);
        let Move { next, position, swaps_left, is_swap, .. } = option;
        if let Some(appraisal) = scene.appraisal {
            let symbol = scene.reach.prefix()[position as usize];
            option.price = option.price.then(appraisal.price(scene.automaton, next, symbol, is_swap));
            option.bound = appraisal.bound(
                next.cell,
                position as usize,
                swaps_left as usize,
                option.price,
                self.trail.used_word(),
            );
            if Some(option.bound) <= appraisal.to_beat {
                return;
            }
        }
        if swaps_left <= position {
            self.options.push(option);
        }
    }
}
