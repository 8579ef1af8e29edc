//! A search for one sequence from one of its ends, course by course.
//!
//! Most walks end within a few steps, so each starts blind. One that runs long gets a count of its symbols and
//! a guide, and one that still finds nothing has its trail reviewed by the lookahead.

use super::lookahead::Lookahead;
use crate::compile::{Automaton, Reuse, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::choice::Tuning;
use crate::engine::layers::{Guide, Layer, LineFilter};
use crate::engine::query::{Pin, Query};
use crate::engine::walker::{Advice, Halt, Walker};
use crate::trie::Symbol;

/// Origins offered to the walker at a time. It orders each batch.
const ORIGIN_BATCH: usize = 64;

/// An owned [`Query`], less its automaton.
#[derive(Debug, Default)]
struct Target {
    /// In the order walked.
    symbols: Vec<Symbol>,
    way: Way,
    pin: Option<Pin>,
    /// Past the last course once the attempt is over.
    course_number: usize,
}

impl Target {
    #[inline]
    fn query<'a>(&'a self, automaton: &'a Automaton) -> Option<Query<'a>> {
        let course = *automaton.topology().courses().get(self.course_number)?;
        Some(Query { automaton, symbols: &self.symbols, way: self.way, course, pin: self.pin })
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
    target: Target,
    stage: Stage,
    /// Steps that the walker may take before the next stage or review.
    patience: u64,
    /// For the blind stage. A guide has its own.
    origins: Layer,
    /// The slots before this one have been offered to the walker.
    next_origin: Slot,
    guide: Guide,
    walker: Walker,
    lookahead: Lookahead,
    trail: Vec<Slot>,
    sorted_symbols: Vec<Symbol>,
}

impl Attempt {
    pub(super) fn start(&mut self, automaton: &Automaton, sequence: &[Symbol], pin: Option<Pin>, way: Way) {
        let target = &mut self.target;
        target.symbols.clear();
        target.symbols.extend(sequence);
        (target.way, target.pin, target.course_number) = (way, pin, 0);
        if way == Way::Backward {
            target.symbols.reverse();
            target.pin = pin.map(|pin| Pin { position: sequence.len() - 1 - pin.position, ..pin });
        }
        self.patience = self.one_descent();
        if Tuning::get().excuses_scans {
            self.patience += (automaton.topology().courses().len() * (automaton.slot_count() / 64)) as u64;
        }
        (self.stage, self.next_origin) = (Stage::Blind, 0);
        self.walker.reset(automaton);
    }

    pub(super) fn abandon(&mut self) {
        self.target.course_number = usize::MAX;
    }

    pub(super) fn way(&self) -> Way {
        self.target.way
    }

    pub(super) fn course_number(&self) -> usize {
        self.target.course_number
    }

    pub(super) fn remember_failures(&mut self, automaton: &Automaton) {
        self.walker.remember_failures(automaton);
    }

    /// Replaces `slots` with the path just found.
    pub(super) fn write_path(&self, slots: &mut Vec<Slot>) {
        self.walker.write_trail(self.target.way, slots);
    }

    /// The steps that a walk takes if it seldom backs out.
    fn one_descent(&self) -> u64 {
        Tuning::get().descent_steps * (self.target.symbols.len() as u64 + 4)
    }

    /// Goes on to the next path, the end of the last course, or the end of a review.
    pub(super) fn advance(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Halt, Stop> {
        while let Some(query) = self.target.query(automaton) {
            if self.stage == Stage::NeedsGuide {
                if !self.guide.build(&query, meter)? {
                    self.end_course(automaton);
                    continue;
                }
                (self.stage, self.patience) = (Stage::Guided, self.one_descent());
            }
            let pause_at = meter.steps() + self.patience;
            let advice = if self.stage == Stage::Guided { Advice::Guide(&mut self.guide) } else { Advice::None };
            match (self.walker.run(&query, advice, pause_at, meter)?, automaton.topology().reuse()) {
                (Halt::Found, _) => {
                    // A guided walk that is finding paths needs no review.
                    let renewed = if self.stage == Stage::Guided { self.one_descent() } else { 0 };
                    self.patience = pause_at.saturating_sub(meter.steps()).max(renewed);
                    return Ok(Halt::Found);
                }
                (Halt::Exhausted, _) => {
                    if !self.offer_origins(automaton, meter)? {
                        self.end_course(automaton);
                    }
                    self.patience = pause_at.saturating_sub(meter.steps());
                }
                (Halt::Paused, Reuse::Never) if self.stage == Stage::Blind => {
                    self.stage = Stage::NeedsGuide;
                    if !self.has_enough_symbols(automaton, meter)? {
                        self.abandon();
                    }
                }
                (Halt::Paused, Reuse::Never) => {
                    if self.review(automaton, meter)? {
                        return Ok(Halt::Paused);
                    }
                    self.end_course(automaton);
                }
                (Halt::Paused, Reuse::Revisit | Reuse::Stay) if self.stage == Stage::Blind => {
                    self.stage = Stage::NeedsGuide
                }
                // A guided walk that may revisit is on its way to a path, unless it must not cross. No review sees that.
                (Halt::Paused, Reuse::Revisit | Reuse::Stay) => self.patience = self.one_descent(),
            }
        }
        Ok(Halt::Exhausted)
    }

    fn end_course(&mut self, automaton: &Automaton) {
        self.target.course_number += 1;
        self.next_origin = 0;
        self.walker.reset(automaton);
        if self.stage == Stage::Guided {
            self.stage = Stage::NeedsGuide;
        }
    }

    /// Offers the walker the next batch, and returns whether there was one.
    fn offer_origins(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(query) = self.target.query(automaton) else { return Ok(false) };
        let first = self.next_origin;
        if let Some(slot) = query.pinned_at(0) {
            self.next_origin = slot + 1;
            self.walker.offer(&query, (slot >= first).then_some(slot).into_iter(), meter)?;
        } else {
            let origins = if self.stage == Stage::Guided {
                self.guide.layer(&query, 0, meter)?
            } else {
                if first == 0 {
                    match LineFilter::new(&query, automaton.index(meter)?) {
                        Some(filter) => self.origins.begin_line(&query, &filter, meter)?,
                        None => self.origins.begin(&query, query.way, 0, meter)?,
                    }
                }
                &self.origins
            };
            let batch = origins.slots_from(first).take(ORIGIN_BATCH).inspect(|slot| self.next_origin = slot + 1);
            self.walker.offer(&query, batch, meter)?;
        }
        Ok(self.next_origin > first)
    }

    /// Whether the grid has each symbol as often as the sequence does, with wildcards making up for any lack.
    fn has_enough_symbols(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let index = automaton.index(meter)?;
        self.sorted_symbols.clone_from(&self.target.symbols);
        self.sorted_symbols.sort_unstable();
        let runs = self.sorted_symbols.chunk_by(|a, b| a == b);
        let lacking: usize = runs.map(|run| run.len().saturating_sub(index.count(run[0]))).sum();
        Ok(lacking <= index.count(Symbol::WILDCARD))
    }

    /// Backs out of the shortest part of the trail that can be shown to be hopeless, and returns whether the
    /// course may still hold a path.
    #[cold]
    fn review(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        const WORTHWHILE_RETREAT: usize = 4;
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
        self.patience = if len - hopeless >= WORTHWHILE_RETREAT { cost / 4 } else { cost * 4 };
        Ok(hopeless > 0)
    }
}
