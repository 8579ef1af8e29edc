//! Finds the paths of one sequence, one at a time.
//!
//! It starts from the rarer end. What defeats a hard search is often near the other end, so an attempt
//! from there takes turns with it, until one of them finds a path or shows that there is none.

use super::attempt::Attempt;
use super::layer::{Layer, has_walk};
use super::query::{Pin, Query};
use super::spelling::is_first_spelling;
use super::walker::Outcome;
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::topology::Way;
use crate::trie::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Rivalry {
    #[default]
    NotBegun,
    Open,
    /// A path has been found, so the rest must come from the same attempt.
    Settled,
}

#[derive(Debug, Default)]
pub(crate) struct Matcher {
    sequence: Vec<Symbol>,
    pin: Option<Pin>,
    pub(super) attempt: Attempt,
    rival: Option<Box<Attempt>>,
    rivalry: Rivalry,
    pub(super) layers: [Layer; 2],
    slots: Vec<Slot>,
}

impl Matcher {
    /// Whether `sequence`, which is not empty, lies on the grid.
    #[inline]
    pub(crate) fn exists(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let topology = automaton.topology();
        if topology.forbids_reuse() || topology.passes().len() > 1 {
            return Ok(self.first(automaton, sequence, meter)?.is_some());
        }
        has_walk(&Query::forward(automaton, sequence, topology.passes()[0]), &mut self.layers, meter)
    }

    /// The slots of the first path of `sequence`, which is not empty.
    pub(crate) fn first(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<Option<&[Slot]>, Stop> {
        self.start(automaton, sequence, meter)?;
        self.next_spelling(automaton, meter)
    }

    /// Turns to `sequence`, which is not empty.
    pub(crate) fn start(&mut self, automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> Result<(), Stop> {
        self.start_pinned(automaton, sequence, None, meter)
    }

    pub(crate) fn start_pinned(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        pin: Option<Pin>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.attempt.abandon();
        meter.spend(sequence.len())?;
        let (index, topology) = (automaton.index(meter)?, automaton.topology());
        let holders = |symbol| index.count(symbol) + index.count(Symbol::WILDCARD);
        let is_too_long = topology.forbids_reuse() && sequence.len() > automaton.symbols().len();
        if is_too_long || sequence.iter().any(|&symbol| holders(symbol) == 0) {
            return Ok(());
        }
        let origins = |way, position| match pin {
            Some(pin) if pin.position == position => 0,
            _ => holders(sequence[position]).min(topology.links(way).origin_count),
        };
        let is_end_rarer = origins(Way::Backward, sequence.len() - 1) < origins(Way::Forward, 0);
        self.attempt.start(automaton, sequence, pin, if is_end_rarer { Way::Backward } else { Way::Forward });
        self.sequence.clear();
        self.sequence.extend(sequence);
        (self.pin, self.rivalry) = (pin, Rivalry::NotBegun);
        Ok(())
    }

    /// The slots of the next path whose cells have not come before.
    pub(crate) fn next_path(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        let topology = automaton.topology();
        while self.next_spelling(automaton, meter)?.is_some() {
            let steps = || self.slots.windows(2).filter(|step| automaton.begins_tile(step[1]));
            let lay_in = |&pass| {
                steps().all(|step| topology.leads(pass, automaton.cell_of(step[0]), automaton.cell_of(step[1])))
            };
            meter.spend(self.attempt.target.pass)?;
            if topology.passes()[..self.attempt.target.pass].iter().any(lay_in) {
                continue;
            }
            if !automaton.is_ambiguous() || is_first_spelling(automaton, &self.sequence, &self.slots, meter)? {
                return Ok(Some(&self.slots));
            }
        }
        Ok(None)
    }

    /// The slots of the next path. Its cells may have come before, by other faces or in another pass.
    pub(crate) fn next_spelling(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        loop {
            match self.attempt.advance(automaton, meter)? {
                Outcome::Exhausted => return Ok(None),
                Outcome::Found => break,
                Outcome::Paused if self.rivalry == Rivalry::Settled => {}
                Outcome::Paused => self.change_ends(automaton),
            }
        }
        self.rivalry = Rivalry::Settled;
        self.attempt.walker.write_trail(self.attempt.target.way, &mut self.slots);
        meter.spend(1 + self.slots.len() / 8)?;
        Ok(Some(&self.slots))
    }

    #[cold]
    fn change_ends(&mut self, automaton: &Automaton) {
        self.attempt.walker.remember_failures(automaton);
        let rival = self.rival.get_or_insert_default();
        if std::mem::replace(&mut self.rivalry, Rivalry::Open) == Rivalry::NotBegun {
            rival.start(automaton, &self.sequence, self.pin, self.attempt.target.way.opposite());
        }
        std::mem::swap(&mut self.attempt, rival);
    }
}
