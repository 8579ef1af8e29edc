//! The board from which a run starts: a roll of the dice, with the required words [placed directly](super::layout) where that
//! works better than annealing. The cells that no word takes are the *filler*.
//!
//! A *run* is one attempt at a board, from a fresh roll. Later runs belong to later *stages*, which try harder ways to place words.
//! An *unwanted path* spells a blocked word or a second copy of a required one, or is part of a second cover.

use super::evaluate::evaluate;
use super::evaluation::Evaluation;
use super::layout::{FIRST_NESTING_STAGE, PartialBoard, pack_word_search, place_on_random_paths, place_spanning_word};
use super::rolled_board::RolledBoard;
use super::workspace::Workspace;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::random::Random;

/// Runs are grouped into stages, and each stage packs a word search more tightly than the last. The boards of one stage's
/// runs have about this many cells together, since a small board can afford more tries.
const CELLS_PER_STAGE: usize = 3000;
const MAX_RUNS_PER_STAGE: usize = 32;
/// From this stage on, one run in four anneals a word search whose words could not all be packed.
const FIRST_ANNEALING_STAGE: u64 = 19;
/// Rerolling the filler is given up after this many rounds in a row that bring no gain.
const MAX_IDLE_ROUNDS: usize = 16;

pub(super) struct InitialBoard {
    pub(super) rolled: RolledBoard,
    pub(super) evaluation: Evaluation,
    /// `false` if packing again in a new run is the better bet.
    pub(super) is_worth_annealing: bool,
}

pub(super) fn initial_board(
    workspace: &mut Workspace<'_>,
    run_index: u64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<InitialBoard, Stop> {
    let plan = workspace.plan;
    let cells = plan.open_cells.len();
    let letters: usize = plan.required.iter().map(Vec::len).sum();
    // On a crowded board, annealing is better than random paths at making winding words share cells.
    let is_roomy = letters > 0 && 2 * letters <= cells;
    let places_words = cells > 0 && (plan.is_word_search() || is_roomy || plan.spanning.is_some());
    if !places_words {
        let rolled = RolledBoard::roll(plan, random, meter)?;
        let evaluation = evaluate(workspace, &rolled.board, &[], meter)?;
        return Ok(InitialBoard { rolled, evaluation, is_worth_annealing: true });
    }

    let mut partial = PartialBoard::new(plan, random, meter)?;
    place_spanning_word(&mut partial, random, meter)?;
    let stage = run_index / (CELLS_PER_STAGE / cells).clamp(1, MAX_RUNS_PER_STAGE) as u64;
    if plan.is_word_search() {
        workspace.may_nest = stage >= FIRST_NESTING_STAGE;
        pack_word_search(&mut partial, stage, random, meter)?;
    } else if is_roomy {
        place_on_random_paths(&mut partial, random, meter)?;
    }
    let mut rolled = partial.fill(random, meter)?;
    let answers = partial.paths();
    let mut evaluation = evaluate(workspace, &rolled.board, &answers, meter)?;

    let anneals_if_unpacked = stage >= FIRST_ANNEALING_STAGE && run_index.is_multiple_of(4);
    if plan.is_word_search() && answers.contains(&None) && !anneals_if_unpacked {
        // A word that was not packed counts as missing, even if the evaluation found it by chance.
        for (text, answer) in plan.request.required.iter().zip(&answers) {
            if answer.is_none() {
                evaluation.add_missing_word(text);
            }
        }
        return Ok(InitialBoard { rolled, evaluation, is_worth_annealing: false });
    }

    // Each round rerolls one filler cell of every unwanted path, so that a large board takes as few rounds as a small one.
    let mut fewest_unwanted = evaluation.unwanted_paths.len();
    let mut idle_rounds = 0;
    while !evaluation.unwanted_paths.is_empty() && idle_rounds < MAX_IDLE_ROUNDS {
        for path in &evaluation.unwanted_paths {
            let cells = path.iter().map(|&pos| plan.template.shape().index_of(pos));
            let filler: Vec<usize> =
                cells.filter(|&cell| !partial.is_written(cell)).filter_map(|cell| plan.open_index(cell)).collect();
            meter.spend(16 * path.len())?;
            if let Some(&index) = random.pick(&filler) {
                rolled.reroll(plan, index, random);
            }
        }
        evaluation = evaluate(workspace, &rolled.board, &answers, meter)?;
        if evaluation.unwanted_paths.len() < fewest_unwanted {
            fewest_unwanted = evaluation.unwanted_paths.len();
            idle_rounds = 0;
        } else {
            idle_rounds += 1;
        }
    }
    Ok(InitialBoard { rolled, evaluation, is_worth_annealing: true })
}
