//! The cost function of the search: checks a board against each constraint, and rates it by the objective.

use std::ops::RangeInclusive;

use super::Constraint;
use super::answers::{check_cover, find_answers};
use super::evaluation::{Evaluation, MISSING_WORD_PENALTY, UNUSED_CELLS_PENALTY};
use super::geometry::lies_within;
use super::plan::{Plan, SpanningWord};
use super::workspace::{Workspace, expect_valid};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::grid::Path;
use crate::words::Board;

/// At most this many unwanted paths of one word are counted, plus one for each 16 cells. That is enough to tell a better
/// board from a worse one, and there may be billions.
const MAX_UNWANTED_PATHS: usize = 256;

/// Where a word may appear without penalty.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Allowed {
    Nowhere,
    WithinAnswers,
}

/// Evaluates `board`. Each required word keeps its path in `previous_answers`, if it has one there that still spells it.
pub(super) fn evaluate(
    workspace: &mut Workspace<'_>,
    board: &Board,
    previous_answers: &[Option<Path>],
    meter: &mut Meter,
) -> Result<Evaluation, Stop> {
    let plan = workspace.plan;
    meter.spend(64 + board.as_slice().len())?;
    if !plan.required.is_empty() || plan.blocked_solver.is_some() {
        workspace.load(&plan.automaton, board, meter)?;
    }
    let answers = find_answers(workspace, previous_answers, meter)?;
    let mut evaluation = Evaluation { answers, ..Evaluation::default() };
    check_cover(workspace, board, &mut evaluation, meter)?;
    check_required(plan, &mut evaluation);
    if plan.request.each_once {
        for (text, symbols) in plan.request.required.iter().zip(&plan.required) {
            workspace.scratch.engines.sequence.matcher.start(&workspace.automaton, symbols, None, meter)?;
            let constraint = Constraint::Once(text.clone());
            penalize_paths(workspace, Allowed::WithinAnswers, &constraint, &mut evaluation, meter)?;
        }
    }
    check_blocked(workspace, board, &mut evaluation, meter)?;
    if plan.needs_tally() {
        let request = plan.request;
        let tally = expect_valid(request.solver.tally_on(board, &mut workspace.scratch, meter));
        // A solver that is stopped returns a partial result. Any charge then fails, so that the result is not used.
        meter.spend(1)?;
        let count = tally.count() as u64;
        evaluation.penalize(relative_distance(request.word_count.as_ref(), count), || Constraint::WordCount);
        evaluation.penalize(relative_distance(request.score.as_ref(), tally.score()), || Constraint::Score);
        if let Some(objective) = plan.objective {
            // `max` turns NaN into the worst rating.
            evaluation.rating = (objective.rate)(board, tally).max(f64::MIN);
        }
    }
    if plan.request.uses_every_cell {
        check_every_cell_is_used(workspace, board, &mut evaluation, meter)?;
    }
    Ok(evaluation)
}

/// How far `value` is outside `range`, as a fraction of the nearer end.
fn relative_distance(range: Option<&RangeInclusive<u64>>, value: u64) -> f64 {
    let nearest = range.map_or(value, |range| value.clamp(*range.start(), *range.end()));
    value.abs_diff(nearest) as f64 / nearest.max(1) as f64
}

fn check_required(plan: &Plan<'_>, evaluation: &mut Evaluation) {
    for (word, text) in plan.request.required.iter().enumerate() {
        if evaluation.answers[word].is_none() && plan.spanning.is_none_or(|spanning| spanning.word != word) {
            evaluation.add_missing_word(text);
        }
    }
    if let Some(SpanningWord { word, bounds }) = plan.spanning
        && !bounds.is_spanned_by(evaluation.answers[word].iter().flatten().copied())
    {
        evaluation.penalize(MISSING_WORD_PENALTY, || Constraint::Spans(plan.request.required[word].clone()));
    }
}

fn check_blocked(
    workspace: &mut Workspace<'_>,
    board: &Board,
    evaluation: &mut Evaluation,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let plan = workspace.plan;
    let Some(solver) = &plan.blocked_solver else { return Ok(()) };
    let found = expect_valid(solver.solve_on(board, &mut workspace.scratch, meter));
    // Fails if the solver was stopped.
    meter.spend(1)?;
    if !found.is_empty() && plan.is_word_search() {
        workspace.load(&plan.blocked_automaton, board, meter)?;
    }
    // In a word search, the required word `class` may hold the blocked word `lass`.
    let allowed = if plan.is_word_search() { Allowed::WithinAnswers } else { Allowed::Nowhere };
    for word in found.words() {
        let symbols = plan.alphabet.spell(word.text(), &mut workspace.scratch.buffers);
        workspace.scratch.engines.sequence.matcher.start(&workspace.automaton, symbols, None, meter)?;
        penalize_paths(workspace, allowed, &Constraint::Excludes(word.text().to_owned()), evaluation, meter)?;
    }
    Ok(())
}

/// Penalizes the paths of the word on which the workspace's matcher has just been started.
fn penalize_paths(
    Workspace { automaton, scratch, .. }: &mut Workspace<'_>,
    allowed: Allowed,
    constraint: &Constraint,
    evaluation: &mut Evaluation,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut counted = 0;
    while counted < MAX_UNWANTED_PATHS + automaton.cell_count() / 16 {
        let Some(slots) = scratch.engines.sequence.matcher.next_path(automaton, meter)? else { break };
        let path = automaton.path(slots);
        meter.spend(evaluation.answers.len() + path.len() + path.len().saturating_pow(2) / 16)?;
        let is_allowed = allowed == Allowed::WithinAnswers
            && evaluation.answers.iter().flatten().any(|answer| lies_within(&path, answer));
        if !is_allowed {
            evaluation.add_unwanted_path(path, constraint);
            counted += 1;
        }
    }
    Ok(())
}

fn check_every_cell_is_used(
    workspace: &mut Workspace<'_>,
    board: &Board,
    evaluation: &mut Evaluation,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let plan = workspace.plan;
    let solver = &plan.request.solver;
    let hints = expect_valid(solver.hints_on(board, |_| false, &mut workspace.scratch, meter));
    // Fails if the solver was stopped.
    meter.spend(1)?;
    let mut is_used = hints.map(|hint| hint.uses() > 0);
    // The hints miss any required word that is not in the dictionary.
    for &pos in evaluation.answers.iter().flatten().flatten() {
        is_used[pos] = true;
    }
    // A die may roll a hole, which need not be used. But a board of nothing but holes must not pass, so if no cell is used,
    // only the template's holes are exempt.
    let tiles = if is_used.as_slice().contains(&true) { board } else { &plan.template };
    for (pos, &is_used) in is_used.iter() {
        if !is_used && !tiles[pos].is_hole() && !solver.rules.movement().bars_cell(pos) {
            evaluation.penalize(UNUSED_CELLS_PENALTY / board.as_slice().len() as f64, || Constraint::EveryCell);
            evaluation.problem_cells.push(pos);
        }
    }
    Ok(())
}
