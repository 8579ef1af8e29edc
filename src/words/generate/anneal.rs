//! One *run*: it [places](super::placer) the required words, rolls the filler, and improves that by simulated annealing.
//!
//! Each move changes the filler at random, or bends a winding answer. The change is kept if the board is better, and sometimes if it is a little worse, by a
//! margin that shrinks as the run goes on. This serves any mix of constraints and objective.

use super::Constraint;
use super::error::Failure;
use super::evaluate::{Evaluation, Evaluator};
use super::placer::{Arrangement, Placing, Problem, place};
use super::plan::Plan;
use super::rolled_board::{RolledBoard, Undo};
use super::tiles::TileId;
use crate::compile::{Cell, Stop};
use crate::engine::Meter;
use crate::random::Random;
use crate::search::Scratch;

/// The temperature is the typical loss that a move may bring, as a fraction of the rating. It falls linearly between these.
/// They are divided by the number of open cells, since changing one of n cells moves the rating by about 1/n.
const START_TEMPERATURE: f64 = 0.75;
const END_TEMPERATURE: f64 = 0.15;

/// A run is stuck once it has made this many moves, and spent this many steps, without a better board.
const STUCK_MOVES: u64 = 32;
const STUCK_STEPS: u64 = 1 << 22;
/// Rerolling the unwanted paths is given up after this many rounds in a row that bring no gain.
const MAX_IDLE_ROUNDS: usize = 16;

/// The best board that a run met.
pub(super) struct Candidate {
    /// By cell.
    pub(super) tiles: Vec<TileId>,
    pub(super) evaluation: Evaluation,
    /// By required word.
    pub(super) answers: Vec<Vec<Cell>>,
    pub(super) message: Vec<Cell>,
}

/// The work done up to some point of a run.
#[derive(Clone, Copy)]
struct WorkDone {
    moves: u64,
    steps: u64,
}

/// Makes run number `run_index` for `seed`. It ends early if the meter stops, or if `is_superseded` says that an earlier run has
/// succeeded.
///
/// # Errors
/// If the words cannot be placed, or the meter stops before there is a board.
pub(super) fn run(
    problem: &Problem<'_>,
    seed: u64,
    run_index: u64,
    is_superseded: &dyn Fn() -> bool,
    meter: &mut Meter,
) -> Result<Candidate, Failure> {
    let plan = problem.plan;
    // Both numbers are hashed, so that neighbouring seeds share no runs.
    let mut random = Random::new(Random::new(seed).next() ^ Random::new(run_index).next());
    let mut scratch = Scratch::new();
    let arrangement = match place(problem, &mut random, &mut scratch, meter)? {
        Placing::Done(arrangement) => arrangement,
        Placing::Stopped { obstacle, nearest } => return unfinished(plan, &nearest, obstacle, &mut random, meter),
    };
    let mut annealer = Annealer {
        plan,
        problem,
        rolled: RolledBoard::roll(plan, &arrangement, &mut random, meter)?,
        evaluator: Evaluator::new(plan, scratch),
        random,
    };
    let evaluation = annealer.reroll_unwanted_paths(meter)?;
    let tiles = annealer.rolled.tiles.clone();
    let mut best = Candidate { tiles, evaluation, answers: arrangement.answers, message: arrangement.message };
    // If the meter stops, the best so far stands, and the caller learns of the stop from the meter.
    let _stopped = annealer.improve(&mut best, run_index, is_superseded, meter);
    Ok(best)
}

/// The board for a run that stopped with some words not placed. Any board that has them all is better.
fn unfinished(
    plan: &Plan<'_>,
    nearest: &Arrangement,
    obstacle: Constraint,
    random: &mut Random,
    meter: &Meter,
) -> Result<Candidate, Failure> {
    let tiles = RolledBoard::roll(plan, nearest, random, &mut meter.grace())
        .map_err(|stop| meter.stop().unwrap_or(stop))?
        .tiles;
    let mut evaluation = Evaluation::default();
    evaluation.penalize(f64::INFINITY, || obstacle);
    Ok(Candidate { tiles, evaluation, answers: Vec::new(), message: Vec::new() })
}

struct Annealer<'p> {
    plan: &'p Plan<'p>,
    problem: &'p Problem<'p>,
    rolled: RolledBoard<'p>,
    evaluator: Evaluator<'p>,
    random: Random,
}

impl Annealer<'_> {
    /// Each round rerolls one filler cell of every unwanted path, so that a large board takes as few rounds as a small one.
    fn reroll_unwanted_paths(&mut self, meter: &mut Meter) -> Result<Evaluation, Stop> {
        let mut evaluation = self.evaluator.evaluate(&self.rolled, meter)?;
        let mut fewest_unwanted = evaluation.unwanted_paths.len();
        let mut idle_rounds = 0;
        while !evaluation.unwanted_paths.is_empty() && idle_rounds < MAX_IDLE_ROUNDS {
            for path in &evaluation.unwanted_paths {
                let filler: Vec<usize> = path.iter().filter_map(|&cell| self.rolled.index_of(cell)).collect();
                meter.spend(16 * path.len())?;
                if let Some(&index) = self.random.pick(&filler) {
                    self.rolled.reroll(index, &mut self.random);
                }
            }
            evaluation = self.evaluator.evaluate(&self.rolled, meter)?;
            if evaluation.unwanted_paths.len() < fewest_unwanted {
                fewest_unwanted = evaluation.unwanted_paths.len();
                idle_rounds = 0;
            } else {
                idle_rounds += 1;
            }
        }
        Ok(evaluation)
    }

    /// `best` begins as the rolled board.
    fn improve(
        &mut self,
        best: &mut Candidate,
        run_index: u64,
        is_superseded: &dyn Fn() -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut current = best.evaluation.clone();
        let mut at_last_gain = WorkDone { moves: 0, steps: meter.steps() };
        let free_cells =
            if self.plan.may_bend_answers() { self.plan.open_cell_count } else { self.rolled.filler_count() };
        let total_moves = moves_in_run(free_cells as u64, run_index);
        for moves in 0..total_moves {
            let now = WorkDone { moves, steps: meter.steps() };
            if best.evaluation.is_goal(self.plan)
                || is_superseded()
                || is_stuck(&best.evaluation, at_last_gain, now, run_index)
            {
                break;
            }
            meter.spend(16)?;
            let Some(undo) = self.make_move(&current) else { continue };
            let trial = self.evaluator.evaluate(&self.rolled, meter)?;
            if trial.is_better_than(&best.evaluation) {
                best.tiles.clone_from(&self.rolled.tiles);
                best.answers.clone_from(&self.rolled.answers);
                best.evaluation = trial.clone();
                at_last_gain = now;
            }
            let cooled = (END_TEMPERATURE - START_TEMPERATURE) * moves as f64 / total_moves as f64;
            let temperature = (START_TEMPERATURE + cooled) / self.plan.open_cell_count as f64;
            // The Metropolis criterion: a loss is accepted with a probability that falls exponentially with its size.
            if gain(&current, &trial) >= -temperature * self.random.exponential() {
                current = trial;
            } else {
                self.rolled.undo(undo);
            }
        }
        Ok(())
    }

    /// Moves a tile of an answer, exchanges two dice, or rerolls one. `None` if the move that it chose is not allowed.
    fn make_move(&mut self, evaluation: &Evaluation) -> Option<Undo> {
        let Self { plan, rolled, random, .. } = self;
        if plan.may_bend_answers() && random.index(plan.open_cell_count) >= rolled.filler_count() {
            let answer = random.pick(&rolled.answers)?;
            let cell = *random.pick(answer)?;
            // Two steps reach every cell that is beside the tile before it, or the one after.
            let other = (0..2).fold(cell, |cell, _| *random.pick(self.problem.adjacent(cell)).unwrap_or(&cell));
            return if other == cell { None } else { rolled.try_exchange_cells([cell, other]) };
        }
        // Three moves in four change a problem cell, if there is one.
        let problem_cell = random.pick(&evaluation.problem_cells).filter(|_| !random.one_in(4));
        let index =
            problem_cell.and_then(|&cell| rolled.index_of(cell)).unwrap_or_else(|| random.index(rolled.filler_count()));
        Some(if random.one_in(2) {
            rolled.exchange(index, random.index(rolled.dice_count()))
        } else {
            rolled.reroll(index, random)
        })
    }
}

/// Short runs come first, so that an easy request is met soon. The length doubles every 8 runs, three times.
fn moves_in_run(free_cells: u64, run_index: u64) -> u64 {
    free_cells.saturating_mul(free_cells.max(8)).saturating_mul(24 << (run_index / 8).min(3))
}

/// Whether the run has failed for so long to be rid of an unwanted path that placing the words again is the better bet.
fn is_stuck(best: &Evaluation, at_last_gain: WorkDone, now: WorkDone, run_index: u64) -> bool {
    // The wait doubles every 16 runs, four times.
    let steps_to_wait = STUCK_STEPS << (run_index / 16).min(4);
    !best.unwanted_paths.is_empty()
        && now.moves - at_last_gain.moves > STUCK_MOVES
        && now.steps - at_last_gain.steps > steps_to_wait
}

/// How much better `new` is than `old`: the relative rise in the rating, plus the fall in the penalty.
fn gain(old: &Evaluation, new: &Evaluation) -> f64 {
    let rise = (new.rating - old.rating) / old.rating.abs().max(f64::MIN_POSITIVE);
    let counted_rise = if old.unmet.is_some() {
        // A good rating must not hold the board in a state that breaks a constraint.
        0.0
    } else if new.unmet.is_some() {
        // Nor can it pay for breaking one.
        rise.min(0.0)
    } else {
        rise
    };
    counted_rise + old.penalty - new.penalty
}
