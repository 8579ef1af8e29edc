//! **The counter**: how many distinct sequences of cells spell a sequence, without listing them.
//!
//! *By slots*, each slot of a layer carries the number of walks that end on it: the sum over the slots of the
//! layer before that lead to it. For `abc` with four neighbours:
//!
//! ```text
//! grid       layer 0    layer 1    layer 2
//! a b a      1 . 1      . 2 .      . . .
//! b c x      . . .      1 . .      . 3 .       3 paths
//! ```
//!
//! That counts a sequence of cells twice if two faces, or two courses, both spell it. *By endings*, walks are
//! carried tile by tile instead, grouped by everything that decides how they can go on.

use std::collections::BTreeMap;
use std::fmt;

use super::Meter;
use super::choice::{Outcome, Tuning};
use super::layers::{Guide, Layer};
use super::matcher::read_cell;
use super::parts::{Part, note};
use super::query::Query;
use crate::bits::{ones_at, window, zero};
use crate::compile::{Automaton, Cell, Slot, Stop, Way};
use crate::trie::Symbol;

/// A number of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathCount {
    /// This many.
    Exact(u64),
    /// `u64::MAX` or more.
    Overflow,
    /// This many had been counted when the search gave up. It is only ever a partial result.
    AtLeast(u64),
    /// There is no end to them, since a path may go round a cycle as often as it likes.
    Unbounded,
}

impl PathCount {
    /// For a count that stops at `u64::MAX`, and ended so.
    pub(super) fn of(total: u64, outcome: Result<(), Stop>) -> Self {
        match outcome {
            Err(_) => Self::AtLeast(total),
            Ok(()) if total == u64::MAX => Self::Overflow,
            Ok(()) => Self::Exact(total),
        }
    }

    /// The number, if it is exact.
    pub fn exact(self) -> Option<u64> {
        match self {
            Self::Exact(count) => Some(count),
            Self::Overflow | Self::AtLeast(_) | Self::Unbounded => None,
        }
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => count.fmt(f),
            Self::Overflow => write!(f, "at least {}", u64::MAX),
            Self::AtLeast(count) => write!(f, "at least {count}"),
            Self::Unbounded => f.write_str("unbounded"),
        }
    }
}

/// Walks that end alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    cell: Cell,
    /// The positions that their readings of the tiles can have reached.
    positions: Vec<usize>,
    /// The numbers of the courses that hold all their steps.
    courses: Vec<usize>,
}

/// Its totals stop at `u64::MAX`.
#[derive(Debug, Default)]
pub(super) struct Counter {
    guide: Guide,
    before: Layer,
    /// By slot, for the layer before and the one being counted. Only a layer's own slots are meaningful.
    counts: [Vec<u64>; 2],
}

impl Counter {
    /// Adds the walks of every course to `total`.
    pub(super) fn by_slots(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(!automaton.is_ambiguous());
        note(Part::CountBySlots);
        for &course in automaton.topology().courses() {
            *total = total.saturating_add(self.walks(&Query::forward(automaton, sequence, course), meter)?);
        }
        Ok(())
    }

    fn walks(&mut self, query: &Query<'_>, meter: &mut Meter) -> Result<u64, Stop> {
        let automaton = query.automaton;
        if !self.guide.build(query, meter)? {
            return Ok(0);
        }
        let is_regular = automaton.index(meter)?.irregular().is_empty();
        let never_forks = is_regular && automaton.topology().shifts(query.way, query.course).len() == 1;
        if never_forks {
            return Ok(self.guide.layer(query, 0, meter)?.len() as u64);
        }
        for counts in self.counts.iter_mut().filter(|counts| counts.len() < automaton.slot_count()) {
            zero(counts, automaton.slot_count());
        }
        let ([counts, next_counts], mut total) = (&mut self.counts, 0_u64);
        for position in 0..query.symbols.len() {
            let layer = self.guide.layer(query, position, meter)?;
            for_each_slot(layer, |slot| next_counts[slot as usize] = u64::from(position == 0), meter)?;
            let carry = |from: Slot, to: Slot| {
                next_counts[to as usize] = next_counts[to as usize].saturating_add(counts[from as usize]);
            };
            match position {
                0 => {}
                _ if is_regular => for_each_shifted_step(query, &self.before, layer, carry, meter)?,
                _ => for_each_step(query, &self.before, layer, carry, meter)?,
            }
            total = 0;
            for_each_slot(layer, |slot| total = total.saturating_add(next_counts[slot as usize]), meter)?;
            // Every walk in the guide can be finished, so the total never falls.
            if total == u64::MAX {
                break;
            }
            self.before.copy_from(layer);
            std::mem::swap(counts, next_counts);
        }
        Ok(total)
    }

    /// Adds the walks to `total`, unless it overruns.
    pub(super) fn by_endings(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        const ORIGIN_BATCH: usize = 1024;
        const STEPS_PER_ENDING: usize = 32;
        note(Part::CountByEndings);
        let (topology, courses) = (automaton.topology(), automaton.topology().courses());
        self.before.begin(&Query::forward(automaton, sequence, courses[0]), Way::Forward, 0, meter)?;
        // A cell is an origin once, however many of its faces can begin the sequence.
        let is_first_reading = |&slot: &Slot| {
            let mut faces = automaton.faces(automaton.cell_of(slot));
            faces.find(|face| face.read(sequence, 0).is_some()).is_some_and(|face| face.first == slot)
        };
        let mut origins = self.before.slots().filter(is_first_reading).map(|slot| automaton.cell_of(slot)).peekable();
        let (mut sum, mut steps) = (0_u64, Vec::new());
        while origins.peek().is_some() {
            let begin = |cell| {
                let positions = read_cell(automaton, sequence, &[0], cell);
                (Ending { cell, positions, courses: (0..courses.len()).collect() }, 1)
            };
            let mut endings: BTreeMap<Ending, u64> = origins.by_ref().take(ORIGIN_BATCH).map(begin).collect();
            while !endings.is_empty() {
                for (ending, walks) in std::mem::take(&mut endings) {
                    if ending.positions.contains(&sequence.len()) && automaton.can_end(ending.cell) {
                        sum = sum.saturating_add(walks);
                    }
                    steps.clear();
                    for &number in &ending.courses {
                        topology.for_each_neighbour(Way::Forward, courses[number], ending.cell, |to| {
                            steps.push((to, number))
                        });
                    }
                    steps.sort_unstable();
                    meter.spend(STEPS_PER_ENDING + steps.len() * ending.positions.len())?;
                    for to_one_cell in steps.chunk_by(|a, b| a.0 == b.0) {
                        let cell = to_one_cell[0].0;
                        let positions = read_cell(automaton, sequence, &ending.positions, cell);
                        if !positions.is_empty() {
                            let courses = to_one_cell.iter().map(|&(_, number)| number).collect();
                            let alike = endings.entry(Ending { cell, positions, courses }).or_default();
                            *alike = alike.saturating_add(walks);
                        }
                    }
                    if endings.len() > Tuning::get().endings {
                        return Ok(Outcome::Overran);
                    }
                }
            }
        }
        *total = total.saturating_add(sum);
        Ok(Outcome::Finished)
    }
}

fn for_each_slot(layer: &Layer, mut visit: impl FnMut(Slot), meter: &mut Meter) -> Result<(), Stop> {
    layer.live().try_for_each(|place| {
        ones_at(place, layer.word(place)).for_each(&mut visit);
        meter.spend(1 + layer.word(place).count_ones() as usize)
    })
}

/// Visits every step from a slot of `before` to one of `layer`.
fn for_each_step(
    query: &Query<'_>,
    before: &Layer,
    layer: &Layer,
    mut visit: impl FnMut(Slot, Slot),
    meter: &mut Meter,
) -> Result<(), Stop> {
    layer.slots().try_for_each(|slot| {
        let mut tried = 1;
        query.automaton.for_each_next(Way::Backward, query.course, slot, |from| {
            tried += 1;
            if before.contains(from.slot) {
                visit(from.slot, slot);
            }
        });
        meter.spend(tried)
    })
}

/// [`for_each_step`], where every step is a shift. It then finds them 64 cells at a time.
fn for_each_shifted_step(
    query: &Query<'_>,
    before: &Layer,
    layer: &Layer,
    mut visit: impl FnMut(Slot, Slot),
    meter: &mut Meter,
) -> Result<(), Stop> {
    for place in layer.live().filter(|&place| layer.word(place) != 0) {
        for back in query.automaton.topology().shifts(Way::Backward, query.course) {
            let reached = layer.word(place)
                & back.cells[place]
                & window(before.row(), 64 * place as i64 + i64::from(back.offset));
            let mut tried = 1;
            for slot in ones_at(place, reached) {
                tried += 1;
                visit(slot.wrapping_add_signed(back.offset), slot);
            }
            meter.spend(tried)?;
        }
    }
    Ok(())
}
