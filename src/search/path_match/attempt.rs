//! A search for one sequence from one of its ends.
//!
//! Most walks end within a few steps, so each starts blind. One that runs long gets a count of
//! its symbols and a guide, and one that still finds nothing has its trail reviewed.

use super::guide::Guide;
use super::layer::Layer;
use super::line::Line;
use super::lookahead::Lookahead;
use super::query::{Pin, Query};
use super::walker::{Outcome, Walker};
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::topology::Way;
use crate::search::tuning::Tuning;
use crate::trie::Symbol;

/// Origins ordered at a time.
const ORIGIN_BATCH: usize = 64;
const NO_PASS: usize = usize::MAX;

#[derive(Debug, Default)]
pub(super) struct Target {
    /// In the order walked.
    symbols: Vec<Symbol>,
    pub(super) way: Way,
    pin: Option<Pin>,
    pub(super) pass: usize,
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

#[derive(Debug, Default)]
pub(super) struct Attempt {
    pub(super) target: Target,
    stage: Stage,
    /// Steps that the walker may take before the next stage or review.
    patience: u64,
    origins: Layer,
    next_origin: Slot,
    pub(super) guide: Guide,
    pub(super) walker: Walker,
    lookahead: Lookahead,
    trail: Vec<Slot>,
    sorted: Vec<Symbol>,
}

impl Attempt {
    pub(super) fn start(&mut self, automaton: &Automaton, sequence: &[Symbol], pin: Option<Pin>, way: Way) {
        let target = &mut self.target;
        target.symbols.clear();
        target.symbols.extend(sequence);
        (target.way, target.pin, target.pass) = (way, pin, 0);
        if way == Way::Backward {
            target.symbols.reverse();
            target.pin = pin.map(|pin| Pin { position: sequence.len() - 1 - pin.position, ..pin });
        }
        // Finding the origins of each pass is no sign of a hard search.
        let scans = (automaton.topology().passes().len() * automaton.symbols().len() / 64) as u64;
        self.patience = self.one_descent() + scans * Tuning::get().blind_steps.min(1);
        (self.stage, self.next_origin) = (Stage::Blind, 0);
        self.walker.reset(automaton.cell_count());
    }

    pub(super) fn abandon(&mut self) {
        self.target.pass = NO_PASS;
    }

    fn one_descent(&self) -> u64 {
        Tuning::get().blind_steps * (self.target.symbols.len() as u64 + 4)
    }

    /// Goes on to the next path, the end of the last pass, or the end of a review.
    pub(super) fn advance(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Outcome, Stop> {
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
            match self.walker.run_guided(&query, guide, pause_at, meter)? {
                Outcome::Found => {
                    let renewed = if self.stage == Stage::Guided { self.one_descent() } else { 0 };
                    self.patience = pause_at.saturating_sub(meter.steps()).max(renewed);
                    return Ok(Outcome::Found);
                }
                Outcome::Exhausted => {
                    if !self.offer_origins(automaton, meter)? {
                        self.end_pass(automaton);
                    }
                    self.patience = pause_at.saturating_sub(meter.steps());
                }
                Outcome::Paused if self.stage == Stage::Blind => {
                    self.stage = Stage::NeedsGuide;
                    if automaton.topology().forbids_reuse() && !self.has_enough_symbols(automaton, meter)? {
                        self.abandon();
                    }
                }
                Outcome::Paused if automaton.topology().forbids_reuse() => {
                    if self.review(automaton, meter)? {
                        return Ok(Outcome::Paused);
                    }
                    self.end_pass(automaton);
                }
                // With revisits, a guided walk is on its way to a path.
                Outcome::Paused => self.patience = self.one_descent(),
            }
        }
        Ok(Outcome::Exhausted)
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
                        Some(line) => self.origins.compute_line(&query, &line, meter)?,
                        None => self.origins.compute(&query, query.way, 0, None, meter)?,
                    }
                }
                &self.origins
            };
            let batch = origins.slots_from(first).take(ORIGIN_BATCH).inspect(|slot| self.next_origin = slot + 1);
            self.walker.offer(&query, batch, meter)?;
        }
        Ok(self.next_origin > first)
    }

    fn has_enough_symbols(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let index = automaton.index(meter)?;
        self.sorted.clone_from(&self.target.symbols);
        self.sorted.sort_unstable();
        let runs = self.sorted.chunk_by(|a, b| a == b);
        let lacking: usize = runs.map(|run| run.len().saturating_sub(index.count(run[0]))).sum();
        Ok(lacking <= index.count(Symbol::WILDCARD))
    }

    /// Backs out of the shortest part of the trail that can be shown to be hopeless, and returns
    /// whether the pass may still hold a path.
    #[cold]
    fn review(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(query) = self.target.query(automaton) else { return Ok(false) };
        let steps_before = meter.steps();
        self.trail.clear();
        self.trail.extend(self.walker.trail());
        let len = self.trail.len();
        let mut may_finish = |len| self.lookahead.may_finish(&query, &self.trail[..len], meter);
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
