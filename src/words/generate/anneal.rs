//! One run of simulated annealing, from an [initial board](super::initial_board).
//!
//! Each move changes a copy of the board at random. The copy is kept if it is better, and sometimes if it is a little worse,
//! by a margin that shrinks as the run goes on. This serves any mix of constraints and objective, but is poor at packing many
//! words, which [`layout`] does directly.

use super::copy::copy_board;
use super::evaluate::evaluate;
use super::evaluation::{Candidate, Evaluation};
use super::initial_board::{InitialBoard, initial_board};
use super::insert_word::insert_word;
use super::plan::Plan;
use super::rolled_board::RolledBoard;
use super::workspace::Workspace;
use super::{Constraint, layout};
use crate::bit_set::BitVec;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::random::Random;

/// The temperature is the typical loss that a move may bring, as a fraction of the rating. It falls linearly between these.
/// They are divided by the number of open cells, since changing one of n cells moves the rating by about 1/n.
const START_TEMPERATURE: f64 = 0.75;
const END_TEMPERATURE: f64 = 0.15;

/// A run is stuck once it has made this many moves, and spent this many steps, without a better board.
const STUCK_MOVES: u64 = 32;
const STUCK_STEPS: u64 = 1 << 22;

/// The work done up to some point of a run.
#[derive(Clone, Copy)]
struct WorkDone {
    moves: u64,
    steps: u64,
}

/// Whether the board meets every constraint and reaches the objective's target, so that the whole search can end.
pub(super) fn is_goal(plan: &Plan<'_>, evaluation: &Evaluation) -> bool {
    evaluation.unmet.is_none() && plan.objective.is_none_or(|objective| evaluation.rating >= objective.target)
}

/// Makes run number `run_index` for `seed`, and returns the best board that it met. `None` if it evaluated none.
///
/// It ends early if the meter stops, or if `is_superseded` says that an earlier run has succeeded.
pub(super) fn run(
    plan: &Plan<'_>,
    seed: u64,
    run_index: u64,
    is_superseded: &dyn Fn() -> bool,
    meter: &mut Meter,
) -> Option<Candidate> {
    // Both numbers are hashed, so that neighbouring seeds share no runs.
    let run_seed = if run_index == 0 { seed } else { Random::new(seed).next() ^ Random::new(run_index).next() };
    let mut random = Random::new(run_seed);
    if plan.request.is_cover && !plan.open_cells.is_empty() {
        return layout::build_cover(plan, is_superseded, &mut random, meter).ok()?;
    }
    let mut workspace = Workspace::new(plan);
    let InitialBoard { rolled: mut current, mut evaluation, is_worth_annealing } =
        initial_board(&mut workspace, run_index, &mut random, meter).ok()?;
    let mut best = Candidate { board: copy_board(&current.board, meter).ok()?, evaluation: evaluation.clone() };
    if !is_worth_annealing || is_goal(plan, &best.evaluation) {
        return Some(best);
    }
    let Ok(mut trial) = current.copy(meter) else { return Some(best) };
    let mut at_last_gain = WorkDone { moves: 0, steps: meter.steps() };
    let total_moves = moves_in_run(plan, run_index);
    for moves in 0..total_moves {
        let now = WorkDone { moves, steps: meter.steps() };
        if is_goal(plan, &best.evaluation)
            || is_superseded()
            || is_stuck(&best.evaluation, at_last_gain, now, run_index)
        {
            break;
        }
        let outcome = trial
            .copy_from(&current, meter)
            .and_then(|()| make_move(&mut workspace, &mut trial, &evaluation, &mut random, meter))
            .and_then(|()| evaluate(&mut workspace, &trial.board, &evaluation.answers, meter));
        let Ok(trial_evaluation) = outcome else { break };
        if trial_evaluation.is_better_than(&best.evaluation) {
            let Ok(board) = copy_board(&trial.board, meter) else { break };
            best = Candidate { board, evaluation: trial_evaluation.clone() };
            at_last_gain = now;
        }
        let cooled = (END_TEMPERATURE - START_TEMPERATURE) * moves as f64 / total_moves as f64;
        let temperature = (START_TEMPERATURE + cooled) / plan.open_cells.len() as f64;
        // The Metropolis criterion: a loss is accepted with a probability that falls exponentially with its size.
        if gain(&evaluation, &trial_evaluation) >= -temperature * random.exponential() {
            std::mem::swap(&mut current, &mut trial);
            evaluation = trial_evaluation;
        }
    }
    Some(best)
}

/// Short runs come first, so that an easy request is met soon. The length doubles every 8 runs, three times.
fn moves_in_run(plan: &Plan<'_>, run_index: u64) -> u64 {
    let cells = plan.open_cells.len() as u64;
    cells.saturating_mul(cells.max(8)).saturating_mul(24 << (run_index / 8).min(3))
}

/// Whether the run has failed for so long to fit its words that a restart is the better bet.
fn is_stuck(best: &Evaluation, at_last_gain: WorkDone, now: WorkDone, run_index: u64) -> bool {
    let is_about_a_word = matches!(
        best.unmet,
        Some(Constraint::Contains(_) | Constraint::Once(_) | Constraint::Excludes(_) | Constraint::Spans(_))
    );
    // The wait doubles every 16 runs, four times.
    let steps_to_wait = STUCK_STEPS << (run_index / 16).min(4);
    is_about_a_word && now.moves - at_last_gain.moves > STUCK_MOVES && now.steps - at_last_gain.steps > steps_to_wait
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

/// Makes one random change: writes a required word, exchanges two dice, or rerolls one.
fn make_move(
    workspace: &mut Workspace<'_>,
    rolled: &mut RolledBoard,
    evaluation: &Evaluation,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let plan = workspace.plan;
    if let Some(word) = choose_word_to_insert(plan, evaluation, random) {
        let mut locked = lock_other_words(plan, evaluation, word, random);
        return insert_word(workspace, rolled, word, &mut locked, random, meter);
    }
    // Three moves in four change a problem cell, if there is one.
    let problem_cell = random.pick(&evaluation.problem_cells).filter(|_| !random.one_in(4));
    let index = problem_cell
        .and_then(|&pos| plan.open_index(plan.template.shape().index_of(pos)))
        .unwrap_or_else(|| random.index(plan.open_cells.len()));
    if random.one_in(2) {
        rolled.exchange(plan, index, random.index(rolled.dice_count()));
    } else {
        rolled.reroll(plan, index, random);
    }
    Ok(())
}

/// A missing word, if there is one. Otherwise, now and then, any required word, so that words can move.
fn choose_word_to_insert(plan: &Plan<'_>, evaluation: &Evaluation, random: &mut Random) -> Option<usize> {
    let word_count = evaluation.answers.len();
    let missing: Vec<usize> = (0..word_count).filter(|&word| evaluation.answers[word].is_none()).collect();
    if let (Some(&first), Some(&second)) = (random.pick(&missing), random.pick(&missing)) {
        // The longer of two, since long words are the hardest to fit later.
        Some(std::cmp::max_by_key(first, second, |&word| plan.required[word].len()))
    } else if word_count > 0 && random.one_in(16) {
        Some(random.index(word_count))
    } else {
        None
    }
}

/// The set of cells that inserting `word` must not change. Half the time it has all the other answers. Otherwise a random
/// share of them is left out, or a full board could never change.
fn lock_other_words(plan: &Plan<'_>, evaluation: &Evaluation, word: usize, random: &mut Random) -> BitVec {
    let shape = plan.template.shape();
    let odds_of_unlocking = if random.one_in(2) { u64::MAX } else { 1 + random.below(evaluation.answers.len() as u64) };
    let mut locked = BitVec::repeat(false, shape.cell_count());
    for (other, answer) in evaluation.answers.iter().enumerate() {
        if other != word && !random.one_in(odds_of_unlocking) {
            for &pos in answer.iter().flatten() {
                locked.set(shape.index_of(pos), true);
            }
        }
    }
    locked
}
