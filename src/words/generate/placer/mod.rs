//! Lays the required words and the message on the board, or proves that they do not fit.
//!
//! Straight words, winding words and covers are all placed by one mechanism: [`placements`] lists the places of a word on a
//! [`layout`], best first. Two searches take turns at using it, with equal steps:
//!
//! | Search | When a word has no place | Good for |
//! |---|---|---|
//! | [`repair`] | It evicts the words in the way. Each turn is a restart, and longer than the last | Finding a layout |
//! | [`backtrack`] | It moves the word before. Each turn goes on from the last | Proving that there is none |
//!
//! Early turns spread a word search evenly over the directions. Later ones care more for sharing letters.

mod backtrack;
mod context;
mod dice;
mod distances;
mod finish;
mod layout;
mod partners;
mod paths;
mod placements;
mod problem;
mod regions;
mod repair;
mod starts;
mod word_order;

use backtrack::{Backtracker, Outcome};
use context::{Context, Settings};
pub(super) use finish::Arrangement;
use paths::Progress;
use placements::Placements;
pub(super) use problem::Problem;
use repair::Repairer;
use starts::MAX_SAMPLE;

use super::Constraint;
use super::error::{Failure, impossible};
use crate::engine::Meter;
use crate::random::Random;
use crate::search::Scratch;
use crate::text::quoted;

/// Repair has the first turns to itself, since its layouts have more even directions.
const FIRST_BACKTRACKING_TURN: u32 = 3;
/// From this turn on, an answer of a word search may lie within another if it has no other place.
const FIRST_NESTING_TURN: u32 = 32;
const BACKTRACKING: Settings = Settings { sample_size: MAX_SAMPLE, direction_cost: 2, noise: 6, may_nest: false };

pub(super) enum Placing {
    Done(Arrangement),
    /// The meter stopped. Some words may be missing from `nearest`.
    Stopped {
        obstacle: Constraint,
        nearest: Arrangement,
    },
}

/// # Errors
/// If there is no layout, or the meter stops before any word has been found to be in the way.
pub(super) fn place(
    problem: &Problem<'_>,
    random: &mut Random,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Result<Placing, Failure> {
    let mut placer = Placer { problem, random, scratch, backtracker: None, may_nest: false, turn: 0 };
    let mut obstacle = None;
    loop {
        let mut repairer = placer.new_repairer();
        let result = placer.take_turn(&mut repairer, meter);
        obstacle = repairer.obstacle.or(obstacle);
        match (result, &obstacle) {
            (Ok(Some(arrangement)), _) => return Ok(Placing::Done(arrangement)),
            (Ok(None), _) => placer.turn += 1,
            (Err(Failure::Stopped(_)), Some(obstacle)) => {
                let nearest = Arrangement::of(&repairer.context.layout);
                return Ok(Placing::Stopped { obstacle: obstacle.clone(), nearest });
            }
            (Err(failure), _) => return Err(failure),
        }
    }
}

struct Placer<'p, 'a> {
    problem: &'p Problem<'p>,
    random: &'a mut Random,
    scratch: &'a mut Scratch,
    backtracker: Option<Backtracker<'p>>,
    may_nest: bool,
    turn: u32,
}

impl<'p> Placer<'p, '_> {
    fn new_repairer(&mut self) -> Repairer<'p> {
        self.may_nest |= self.turn >= FIRST_NESTING_TURN;
        let settings = Settings {
            // On a roomy board, a small sample is enough.
            sample_size: if self.turn == 0 { 192 } else { MAX_SAMPLE },
            direction_cost: match self.turn {
                // So large that shared letters only break ties.
                0..=2 => 1 << 16,
                3 => 8,
                4 => 2,
                // For variety, 0 and 1 take turns.
                _ => u64::from(self.turn % 2),
            },
            noise: [10, 6, 1][self.turn as usize % 3],
            may_nest: self.may_nest,
        };
        Repairer::new(Context::new(self.problem, settings, self.random))
    }

    /// `None` if neither search has an answer yet.
    fn take_turn(&mut self, repairer: &mut Repairer<'p>, meter: &mut Meter) -> Result<Option<Arrangement>, Failure> {
        let steps_before = meter.steps();
        meter.spend(self.problem.topology.cell_count())?;
        // The time to a layout has a heavy tail, so turns grow slowly, and there are many restarts.
        let length = u64::from(self.turn.saturating_sub(FIRST_BACKTRACKING_TURN) + 1);
        let repairs = length * (8 + self.problem.plan.required.len() as u64 / 2);
        if let Some(arrangement) = repairer.run(repairs, self.scratch, meter)? {
            return Ok(Some(arrangement));
        }
        if self.turn == 0 {
            self.check_each_word_alone(meter)?;
        }
        if self.turn < FIRST_BACKTRACKING_TURN { Ok(None) } else { self.backtrack(meter.steps() - steps_before, meter) }
    }

    fn backtrack(&mut self, steps: u64, meter: &mut Meter) -> Result<Option<Arrangement>, Failure> {
        let new_search = || Backtracker::new(Context::new(self.problem, BACKTRACKING, self.random));
        let search = self.backtracker.get_or_insert_with(new_search);
        // The board is too large for a proof.
        if search.context.has_skipped_starts {
            return Ok(None);
        }
        search.context.settings.may_nest = self.may_nest;
        match search.run(meter.steps() + steps, self.scratch, meter)? {
            Outcome::Found(arrangement) => return Ok(Some(arrangement)),
            Outcome::Paused => {}
            Outcome::Exhausted(_) if search.context.has_skipped_starts => {}
            Outcome::Exhausted(_) if search.context.has_refused_nesting => {
                self.may_nest = true;
                self.backtracker = None;
            }
            Outcome::Exhausted(obstacle) => {
                return Err(impossible(obstacle, "every way to lay out the words was tried"));
            }
        }
        Ok(None)
    }

    /// Refuses a word that has no place even on the empty board. Backtracking would not find that out until it had tried every
    /// layout of the words before it.
    fn check_each_word_alone(&mut self, meter: &mut Meter) -> Result<(), Failure> {
        const STEPS_PER_WORD: u64 = 1 << 20;
        let context = &mut Context::new(self.problem, Settings { sample_size: 64, ..BACKTRACKING }, self.random);
        let mut placements = Placements::default();
        for (word, spelled) in self.problem.plan.required.iter().enumerate() {
            context.has_skipped_starts = false;
            placements.begin(word, context, meter)?;
            match placements.next(context, meter.steps() + STEPS_PER_WORD, meter)? {
                Progress::Exhausted if !context.has_skipped_starts => {
                    let reason = format!("{} has no place, even on its own", quoted(&spelled.text));
                    return Err(impossible(placements.obstacle(&context.layout), reason));
                }
                Progress::Found => {
                    placements.keep();
                    context.layout.remove(word);
                }
                Progress::Exhausted | Progress::Paused => placements.abandon(&mut context.layout),
            }
        }
        Ok(())
    }
}
