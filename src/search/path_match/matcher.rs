//! Finds the paths of one sequence, one at a time.
//!
//! Most walks end within a few steps, so each starts blind. One that runs long gets a count of
//! its symbols and a guide, and one that still finds nothing has its trail reviewed.

use super::guide::Guide;
use super::layer::{Layer, has_walk};
use super::line::Line;
use super::lookahead::Lookahead;
use super::query::{Pin, Query};
use super::spelling::is_first_spelling;
use super::walker::{Outcome, Walker};
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::topology::Way;
use crate::search::tuning::Tuning;
use crate::trie::Symbol;

/// Origins ordered at a time.
const ORIGIN_BATCH: usize = 64;

#[derive(Debug, Default)]
struct Target {
    /// In the order walked.
    symbols: Vec<Symbol>,
    way: Way,
    pin: Option<Pin>,
    pass: usize,
}

impl Target {
    #[inline]
    fn query<'a>(&'a self, automaton: &'a Automaton) -> Option<Query<'a>> {
        let pass = *automaton.topology().passes().get(self.pass)?;
        Some(Query { automaton, symbols: &self.symbols, way: self.way, pass, pin: self.pin })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Blind,
    NeedsGuide,
    Guided,
}

const NO_PASS: usize = usize::MAX;

#[derive(Debug, Default)]
pub(crate) struct Matcher {
    target: Target,
    stage: Stage,
    /// Steps that the walker may take before the next stage or review.
    patience: u64,
    next_origin: Slot,
    pub(super) layers: [Layer; 2],
    pub(super) guide: Guide,
    walker: Walker,
    lookahead: Lookahead,
    slots: Vec<Slot>,
    sorted: Vec<Symbol>,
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
        self.target.pass = NO_PASS;
        meter.spend(sequence.len())?;
        let (index, topology, last) = (automaton.index(meter)?, automaton.topology(), sequence.len() - 1);
        let holders = |symbol| index.count(symbol) + index.count(Symbol::WILDCARD);
        let is_too_long = topology.forbids_reuse() && sequence.len() > automaton.symbols().len();
        if is_too_long || sequence.iter().any(|&symbol| holders(symbol) == 0) {
            return Ok(());
        }
        let origins = |way, position| match pin {
            Some(pin) if pin.position == position => 0,
            _ => holders(sequence[position]).min(topology.links(way).origin_count),
        };
        let target = &mut self.target;
        target.symbols.clear();
        target.symbols.extend(sequence);
        (target.way, target.pin, target.pass) = (Way::Forward, pin, 0);
        if origins(Way::Backward, last) < origins(Way::Forward, 0) {
            target.symbols.reverse();
            (target.way, target.pin) = (Way::Backward, pin.map(|pin| Pin { position: last - pin.position, ..pin }));
        }
        (self.stage, self.patience, self.next_origin) = (Stage::Blind, self.first_patience(automaton), 0);
        self.walker.reset(automaton.cell_count());
        Ok(())
    }

    /// The steps of one descent, and of finding the origins in each pass.
    fn first_patience(&self, automaton: &Automaton) -> u64 {
        let scans = automaton.topology().passes().len() * automaton.symbols().len() / 64;
        self.one_descent() + scans as u64 * Tuning::get().blind_steps.min(1)
    }

    fn one_descent(&self) -> u64 {
        Tuning::get().blind_steps * (self.target.symbols.len() as u64 + 4)
    }

    /// The slots of the next path whose cells have not come before.
    pub(crate) fn next_path(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        let topology = automaton.topology();
        while self.next_spelling(automaton, meter)?.is_some() {
            let steps = || self.slots.windows(2).filter(|step| automaton.begins_tile(step[1]));
            let lay_in = |&pass| {
                steps().all(|step| topology.leads(pass, automaton.cell_of(step[0]), automaton.cell_of(step[1])))
            };
            meter.spend(self.target.pass)?;
            if topology.passes()[..self.target.pass].iter().any(lay_in) {
                continue;
            }
            if automaton.is_ambiguous() {
                self.sorted.clone_from(&self.target.symbols);
                if self.target.way == Way::Backward {
                    self.sorted.reverse();
                }
                if !is_first_spelling(automaton, &self.sorted, &self.slots, meter)? {
                    continue;
                }
            }
            return Ok(Some(&self.slots));
        }
        Ok(None)
    }

    /// The slots of the next path. Its cells may have come before, by other faces or in another pass.
    pub(crate) fn next_spelling(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        while let Some(query) = self.target.query(automaton) {
            if self.stage == Stage::NeedsGuide {
                if !self.guide.build(&query, meter)? {
                    self.end_pass(automaton);
                    continue;
                }
                (self.stage, self.patience) = (Stage::Guided, self.one_descent());
            }
            let pause_at = meter.steps() + self.patience;
            let guide = (self.stage == Stage::Guided).then_some(&mut self.guide);
            let outcome = self.walker.run_guided(&query, guide, pause_at, meter)?;
            let has_more = match outcome {
                Outcome::Found => true,
                Outcome::Exhausted => self.offer_origins(automaton, meter)?,
                Outcome::Paused => self.try_harder(automaton, meter)?,
            };
            if outcome != Outcome::Paused {
                self.patience = pause_at.saturating_sub(meter.steps());
            }
            if outcome == Outcome::Found {
                if self.stage == Stage::Guided {
                    self.patience = self.patience.max(self.one_descent());
                }
                self.walker.write_trail(self.target.way, &mut self.slots);
                meter.spend(1 + self.slots.len() / 8)?;
                return Ok(Some(&self.slots));
            } else if !has_more {
                self.end_pass(automaton);
            }
        }
        Ok(None)
    }

    fn end_pass(&mut self, automaton: &Automaton) {
        self.target.pass = self.target.pass.saturating_add(1);
        self.next_origin = 0;
        self.walker.reset(automaton.cell_count());
        if self.stage == Stage::Guided {
            self.stage = Stage::NeedsGuide;
        }
    }

    /// Returns whether there were any.
    fn offer_origins(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(query) = self.target.query(automaton) else { return Ok(false) };
        let first = self.next_origin;
        if let Some(slot) = query.pinned_at(0) {
            self.next_origin = slot + 1;
            let origin = Some(slot).filter(|_| slot >= first && automaton.can_begin(query.way, slot));
            self.walker.offer(&query, origin.into_iter(), meter)?;
        } else {
            let origins = if self.stage == Stage::Guided {
                self.guide.layer(&query, 0, meter)?
            } else {
                if first == 0 {
                    match Line::new(&query, automaton.index(meter)?) {
                        Some(line) => self.layers[0].compute_line(&query, &line, meter)?,
                        None => self.layers[0].compute(&query, query.way, 0, None, meter)?,
                    }
                }
                &self.layers[0]
            };
            let batch = origins.slots_from(first).take(ORIGIN_BATCH).inspect(|slot| self.next_origin = slot + 1);
            self.walker.offer(&query, batch, meter)?;
        }
        Ok(self.next_origin > first)
    }

    /// Returns whether the pass may still hold a path.
    #[cold]
    fn try_harder(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let forbids_reuse = automaton.topology().forbids_reuse();
        if self.stage == Stage::Blind {
            self.stage = Stage::NeedsGuide;
            if forbids_reuse && !self.has_enough_symbols(automaton, meter)? {
                self.target.pass = NO_PASS;
            }
        } else if forbids_reuse {
            return self.review(automaton, meter);
        }
        Ok(true)
    }

    fn has_enough_symbols(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let index = automaton.index(meter)?;
        self.sorted.clone_from(&self.target.symbols);
        self.sorted.sort_unstable();
        let runs = self.sorted.chunk_by(|a, b| a == b);
        let lacking: usize = runs.map(|run| run.len().saturating_sub(index.count(run[0]))).sum();
        Ok(lacking <= index.count(Symbol::WILDCARD))
    }

    /// Backs out of the shortest part of the trail that can be shown to be hopeless.
    fn review(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(query) = self.target.query(automaton) else { return Ok(false) };
        let steps_before = meter.steps();
        self.slots.clear();
        self.slots.extend(self.walker.trail());
        let len = self.slots.len();
        let mut may_finish = |len| self.lookahead.may_finish(&query, &self.slots[..len], meter);
        let (mut low, mut hopeless) = (0, len);
        if !may_finish(len)? {
            while low < hopeless {
                let middle = low.midpoint(hopeless);
                if may_finish(middle)? { low = middle + 1 } else { hopeless = middle }
            }
            self.walker.abandon(hopeless);
        }
        // Reviews that save little are held to a fifth of the work.
        let cost = meter.steps() - steps_before;
        self.patience = if len - hopeless >= 4 { cost / 4 } else { cost * 4 };
        Ok(hopeless > 0)
    }
}
