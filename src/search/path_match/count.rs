//! Counts the distinct sequences of cells that spell a sequence.

use std::collections::BTreeMap;
use std::fmt;

use super::matcher::Matcher;
use super::query::Query;
use super::spelling::read_cell;
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::topology::{Cell, Way};
use crate::search::tuning::Tuning;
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
}

impl PathCount {
    /// The number, if it is exact.
    pub fn exact(self) -> Option<u64> {
        match self {
            Self::Exact(count) => Some(count),
            Self::Overflow | Self::AtLeast(_) => None,
        }
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => count.fmt(f),
            Self::Overflow => write!(f, "at least {}", u64::MAX),
            Self::AtLeast(count) => write!(f, "at least {count}"),
        }
    }
}

/// Walks that end alike: on one cell, with the same readings and the same passes still open.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    cell: Cell,
    positions: Vec<usize>,
    passes: Vec<usize>,
}

impl Matcher {
    pub(crate) fn count(&mut self, automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> PathCount {
        let mut total = 0;
        match self.add_paths(automaton, sequence, &mut total, meter) {
            Err(_) => PathCount::AtLeast(total),
            Ok(()) if total == u64::MAX => PathCount::Overflow,
            Ok(()) => PathCount::Exact(total),
        }
    }

    fn add_paths(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = automaton.topology();
        if !topology.forbids_reuse() {
            let query = Query::forward(automaton, sequence, topology.passes()[0]);
            let walks = if topology.passes().len() == 1 && !automaton.is_ambiguous() {
                Some(self.count_by_slots(&query, meter)?)
            } else {
                self.count_by_endings(&query, meter)?
            };
            if let Some(walks) = walks {
                *total = walks;
                return Ok(());
            }
        }
        self.start(automaton, sequence, meter)?;
        while self.next_path(automaton, meter)?.is_some() {
            *total += 1;
        }
        Ok(())
    }

    /// Carries a count for each slot from layer to layer. Each walk must have one spelling.
    fn count_by_slots(&mut self, query: &Query<'_>, meter: &mut Meter) -> Result<u64, Stop> {
        if !self.attempt.guide.build(query, meter)? {
            return Ok(0);
        }
        let slots = query.automaton.symbols().len();
        let (mut counts, mut next_counts) = (vec![0_u64; slots], vec![0; slots]);
        let (before, mut total) = (&mut self.layers[0], 0_u64);
        for position in 0..query.symbols.len() {
            let layer = self.attempt.guide.layer(query, position, meter)?;
            total = 0;
            for slot in layer.slots() {
                let (mut walks, mut tried) = (u64::from(position == 0), 1);
                query.automaton.for_each_next(Way::Backward, query.pass, slot, |from| {
                    tried += 1;
                    if position > 0 && before.contains(from.slot) {
                        walks = walks.saturating_add(counts[from.slot as usize]);
                    }
                });
                meter.spend(tried)?;
                next_counts[slot as usize] = walks;
                total = total.saturating_add(walks);
            }
            // Every walk in the guide can be finished, so the total never falls.
            if total == u64::MAX {
                break;
            }
            before.copy_from(layer);
            std::mem::swap(&mut counts, &mut next_counts);
        }
        Ok(total)
    }

    /// Carries a count for each [`Ending`] from tile to tile, or returns `None` if there are too many.
    fn count_by_endings(&mut self, query: &Query<'_>, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        const ORIGIN_BATCH: usize = 1024;
        const STEPS_PER_ENDING: usize = 32;
        let (automaton, sequence) = (query.automaton, query.symbols);
        let topology = automaton.topology();
        let origins = &mut self.layers[0];
        origins.compute(query, Way::Forward, 0, None, meter)?;
        let first_reading = |&slot: &Slot| {
            let mut faces = automaton.faces(automaton.cell_of(slot));
            faces.find(|face| face.read(sequence, 0).is_some()).is_some_and(|face| face.first == slot)
        };
        let mut origins = origins.slots().filter(first_reading).map(|slot| automaton.cell_of(slot)).peekable();
        let (mut total, mut steps) = (0_u64, Vec::new());
        while origins.peek().is_some() {
            let passes = || (0..topology.passes().len()).collect();
            let begin =
                |cell| (Ending { cell, positions: read_cell(automaton, sequence, &[0], cell), passes: passes() }, 1);
            let mut endings: BTreeMap<Ending, u64> = origins.by_ref().take(ORIGIN_BATCH).map(begin).collect();
            while !endings.is_empty() {
                for (ending, walks) in std::mem::take(&mut endings) {
                    if ending.positions.contains(&sequence.len()) && topology.can_begin(Way::Backward, ending.cell) {
                        total = total.saturating_add(walks);
                    }
                    steps.clear();
                    for &pass in &ending.passes {
                        let step = |to| steps.push((to, pass));
                        topology.for_each_neighbour(Way::Forward, topology.passes()[pass], ending.cell, step);
                    }
                    steps.sort_unstable();
                    meter.spend(STEPS_PER_ENDING + steps.len() * ending.positions.len())?;
                    for alike in steps.chunk_by(|a, b| a.0 == b.0) {
                        let cell = alike[0].0;
                        let positions = read_cell(automaton, sequence, &ending.positions, cell);
                        if !positions.is_empty() {
                            let passes = alike.iter().map(|&(_, pass)| pass).collect();
                            let sum = endings.entry(Ending { cell, positions, passes }).or_default();
                            *sum = sum.saturating_add(walks);
                        }
                    }
                    if endings.len() > Tuning::get().count_states {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(total))
    }
}
