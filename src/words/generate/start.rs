//! A run's first draft: a plain roll, with any words that can be [laid out](super::layout) directly.

use super::draft::Draft;
use super::layout::{Canvas, NESTING_STAGE, pack, place_spanning, scatter};
use super::workshop::{Assessment, Workshop};
use crate::engine::Meter;
use crate::random::Random;
use crate::search::Stop;

/// The runs of a stage of packing have about this many cells together, since a small board can afford more tries.
const STAGE_CELLS: usize = 3000;
/// The first stage in which annealing gets a turn at words that could not be packed. It then has one run in four.
const FIRST_RESCUE: u64 = 19;
/// Rounds of rolling the filler again that may bring no gain.
const IDLE_ROUNDS: usize = 16;

pub(super) struct Start {
    pub(super) draft: Draft,
    pub(super) assessment: Assessment,
    /// If not, packing afresh is the better bet.
    pub(super) is_worth_annealing: bool,
}

pub(super) fn start(
    workshop: &mut Workshop<'_>,
    run: u64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Start, Stop> {
    let plan = workshop.plan;
    let (cells, letters) = (plan.open_cells.len(), plan.required.iter().map(Vec::len).sum::<usize>());
    // On a crowded board, annealing is the better at making winding words share cells.
    let is_roomy = letters > 0 && 2 * letters <= cells;
    if cells == 0 || !plan.is_word_search() && !is_roomy && plan.spanning().is_none() {
        let draft = Draft::roll(plan, random, meter)?;
        return Ok(Start { assessment: workshop.scorer(&draft.board, &[], meter)?, draft, is_worth_annealing: true });
    }
    let mut canvas = Canvas::new(plan, random, meter)?;
    place_spanning(&mut canvas, random, meter)?;
    let stage = run / (STAGE_CELLS / cells.max(1)).clamp(1, 32) as u64;
    if plan.is_word_search() {
        workshop.may_nest = stage >= NESTING_STAGE;
        pack(&mut canvas, stage, random, meter)?;
    } else if is_roomy {
        scatter(&mut canvas, random, meter)?;
    }
    let (mut draft, answers) = (canvas.draft(random, meter)?, canvas.paths());
    let mut assessment = workshop.scorer(&draft.board, &answers, meter)?;
    let is_rescue = stage >= FIRST_RESCUE && run.is_multiple_of(4);
    if plan.is_word_search() && answers.contains(&None) && !is_rescue {
        let unpacked = plan.request.required.iter().zip(&answers).filter(|(_, path)| path.is_none());
        unpacked.for_each(|(word, _)| assessment.blame_missing(word));
        return Ok(Start { draft, assessment, is_worth_annealing: false });
    }
    // Every stray path is broken at once, so that a large board takes as few rounds as a small one.
    let (mut fewest, mut idle_rounds) = (assessment.strays.len(), 0);
    while !assessment.strays.is_empty() && idle_rounds < IDLE_ROUNDS {
        for stray in &assessment.strays {
            let cells = stray.iter().map(|&pos| draft.board.shape().index_of(pos));
            let filler: Vec<usize> =
                cells.filter(|&cell| !canvas.is_written(cell)).filter_map(|cell| plan.place_of(cell)).collect();
            meter.spend(16 * stray.len())?;
            if let Some(&place) = random.pick(&filler) {
                draft.reroll(plan, place, random);
            }
        }
        assessment = workshop.scorer(&draft.board, &answers, meter)?;
        idle_rounds = if assessment.strays.len() < fewest { 0 } else { idle_rounds + 1 };
        fewest = fewest.min(assessment.strays.len());
    }
    Ok(Start { draft, assessment, is_worth_annealing: true })
}
