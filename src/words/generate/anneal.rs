//! The one local search: simulated annealing from a [first draft](super::start), for constraints and objectives alike.

use super::draft::Draft;
use super::plan::{Plan, copy_of};
use super::start::{Start, start};
use super::workshop::{Assessment, Workshop};
use super::{Constraint, layout};
use crate::engine::Meter;
use crate::random::Random;
use crate::search::Stop;
use crate::words::Board;

/// The loss, relative to the rating, that a move may bring, at the start and at the end of a run.
/// They are for one cell: a change to a board of n cells moves its rating by about 1/n.
const HOTTEST: f64 = 0.75;
const COLDEST: f64 = 0.15;

/// Both must pass with no gain before a run is stuck. Later runs wait longer.
const STUCK_MOVES: u64 = 32;
const STUCK_STEPS: u64 = 1 << 22;

/// The best board that a run met.
#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) board: Board,
    pub(super) assessment: Assessment,
}

#[derive(Clone, Copy)]
struct Moment {
    moves: u64,
    steps: u64,
}

impl Candidate {
    /// Whether run `number` has failed for so long to fit its words that a new start is the better bet.
    fn is_stuck(&self, last_gain: Moment, now: Moment, number: u64) -> bool {
        let is_about_words = matches!(
            self.assessment.unmet,
            Some(Constraint::Contains(_) | Constraint::Once(_) | Constraint::Excludes(_) | Constraint::Spans(_))
        );
        is_about_words
            && now.moves - last_gain.moves > STUCK_MOVES
            && now.steps - last_gain.steps > STUCK_STEPS << (number / 16).min(4)
    }

    pub(super) fn ends_search(&self, plan: &Plan<'_>) -> bool {
        self.assessment.unmet.is_none()
            && plan.objective.is_none_or(|objective| self.assessment.rating >= objective.target)
    }
}

/// Short runs come first, so that an easy request is met soon.
fn moves_in_run(plan: &Plan<'_>, number: u64) -> u64 {
    let cells = plan.open_cells.len() as u64;
    cells.saturating_mul(cells.max(8)).saturating_mul(24 << (number / 8).min(3))
}

/// Makes run `number` for `seed`, unless `is_needless` says that an earlier one has succeeded.
pub(super) fn run(
    plan: &Plan<'_>,
    seed: u64,
    number: u64,
    is_needless: impl Fn() -> bool,
    meter: &mut Meter,
) -> Option<Candidate> {
    let mut random =
        Random::new(if number == 0 { seed } else { Random::new(seed).next() ^ Random::new(number).next() });
    if plan.request.is_cover && !plan.open_cells.is_empty() {
        return layout::quilt(plan, is_needless, &mut random, meter).ok()?;
    }
    let mut workshop = Workshop::new(plan);
    let Start { mut draft, mut assessment, is_worth_annealing } =
        start(&mut workshop, number, &mut random, meter).ok()?;
    let mut best = Candidate { board: copy_of(&draft.board, meter).ok()?, assessment: assessment.clone() };
    if !is_worth_annealing || best.ends_search(plan) {
        return Some(best);
    }
    let Ok(mut trial) = draft.copy(meter) else { return Some(best) };
    let mut last_gain = Moment { moves: 0, steps: meter.steps() };
    let moves = moves_in_run(plan, number);
    for made in 0..moves {
        let now = Moment { moves: made, steps: meter.steps() };
        if best.ends_search(plan) || is_needless() || best.is_stuck(last_gain, now, number) {
            break;
        }
        let copied = trial.copy_from(&draft, meter);
        let moved = copied.and_then(|()| make_move(&mut workshop, &mut trial, &assessment, &mut random, meter));
        let Ok(tried) = moved.and_then(|()| workshop.scorer(&trial.board, &assessment.paths, meter)) else { break };
        if tried.beats(&best.assessment) {
            let Ok(board) = copy_of(&trial.board, meter) else { break };
            (best, last_gain) = (Candidate { board, assessment: tried.clone() }, now);
        }
        let heat = (HOTTEST + (COLDEST - HOTTEST) * made as f64 / moves as f64) / plan.open_cells.len() as f64;
        let gain = (tried.rating - assessment.rating) / assessment.rating.abs().max(f64::MIN_POSITIVE);
        // While a constraint is unmet, the rating must not hold the board where it is.
        let gain = if assessment.unmet.is_some() {
            0.0
        } else if tried.unmet.is_some() {
            gain.min(0.0)
        } else {
            gain
        };
        if gain + assessment.fault - tried.fault >= -heat * random.exponential() {
            std::mem::swap(&mut draft, &mut trial);
            assessment = tried;
        }
    }
    Some(best)
}

fn make_move(
    workshop: &mut Workshop<'_>,
    draft: &mut Draft,
    assessment: &Assessment,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (plan, shape) = (workshop.plan, draft.board.shape());
    let words = assessment.paths.len();
    let missing = (0..words).filter(|&word| assessment.paths[word].is_none()).collect::<Vec<_>>();
    // The longest of two, since long words are the hardest to fit later.
    let longer = [random.pick(&missing), random.pick(&missing)]
        .into_iter()
        .flatten()
        .max_by_key(|&&word| plan.required[word].len());
    if let Some(word) = longer.copied().or_else(|| (words > 0 && random.one_in(16)).then(|| random.index(words))) {
        // Now and then other words give way, or a full board would stay as it is.
        let odds_of_giving_way = if random.one_in(2) { u64::MAX } else { 1 + random.below(words as u64) };
        let mut held = vec![false; shape.cell_count()];
        for (other, path) in assessment.paths.iter().enumerate() {
            if other != word && !random.one_in(odds_of_giving_way) {
                path.iter().flatten().for_each(|&pos| held[shape.index_of(pos)] = true);
            }
        }
        return workshop.plant(draft, word, &mut held, random, meter);
    }
    let suspect = random
        .pick(&assessment.suspects)
        .filter(|_| !random.one_in(4))
        .and_then(|&pos| plan.place_of(shape.index_of(pos)));
    let place = suspect.unwrap_or_else(|| random.index(plan.open_cells.len()));
    if random.one_in(2) {
        draft.swap(plan, place, random.index(draft.dice_count()));
    } else {
        draft.reroll(plan, place, random);
    }
    Ok(())
}
