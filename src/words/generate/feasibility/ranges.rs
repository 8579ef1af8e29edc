//! Refuses a word count or a score that the dictionary cannot reach, or that the required words already exceed. It also refuses
//! to use every cell of a board that can have no word.

use crate::compile::{Interrupt, Reuse};
use crate::engine::Meter;
use crate::words::Word;
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::placer::Problem;

pub(super) fn check_ranges(problem: &Problem<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let plan = problem.plan;
    let request = plan.request;
    let solver = &request.solver;
    if let Some(condition) = request.conditions.iter().find(|condition| condition.range.is_empty()) {
        return Err(impossible(Constraint::Condition(condition.name.clone()), "the range is empty"));
    }
    if request.word_count.is_none() && request.score.is_none() && !request.uses_every_cell {
        return Ok(());
    }
    let cells = problem.usable_cells();
    let (max_len, max_paths) = match problem.topology.reuse() {
        Reuse::Never => (cells.saturating_mul(plan.tiles.longest_face()), arrangements(cells)),
        Reuse::Revisit | Reuse::Stay => (usize::MAX, u64::MAX),
    };
    let is_playable = |word: &Word<'_>| word.length() <= max_len && solver.can_play(*word);
    // The required words that the solver will count.
    let certain: Vec<Word<'_>> =
        plan.required.iter().filter_map(|word| solver.dictionary.get(&word.letters)).filter(is_playable).collect();

    for (constraint, range) in [(Constraint::WordCount, &request.word_count), (Constraint::Score, &request.score)] {
        let Some(range) = range else { continue };
        let is_count = constraint == Constraint::WordCount;
        // What a word adds to the total. `None` if its score depends on its path.
        let value = |word: Word<'_>| if is_count { Some(1) } else { solver.score_on_any_path(word) };
        let least = certain.iter().filter_map(|&word| value(word)).fold(0, u64::saturating_add);
        let mut most = 0_u64;
        for (index, word) in solver.dictionary.words().filter(is_playable).enumerate() {
            // The rest of the dictionary does not matter once the range is within reach.
            if most >= *range.start() {
                break;
            }
            meter.poll_at(index)?;
            most = most.saturating_add(value(word).unwrap_or(u64::MAX));
        }
        if range.is_empty() {
            return Err(impossible(constraint, "the range is empty"));
        } else if most < *range.start() {
            return Err(impossible(constraint, format!("all the listed words that could fit come to only {most}")));
        } else if least > *range.end() {
            return Err(impossible(constraint, format!("the words that it must contain come to {least} already")));
        }
    }
    // With one reading for each tile and no swaps, a path spells at most one word.
    let needs_more_paths = request.word_count.as_ref().is_some_and(|range| *range.start() > max_paths);
    let has_one_reading = plan.tiles.iter().all(|(_, info)| info.faces.is_empty() || info.only_reading().is_some());
    if needs_more_paths && has_one_reading && solver.swaps == 0 {
        return Err(impossible(Constraint::WordCount, format!("it has no more than {max_paths} paths")));
    }
    let allows_no_word = request.word_count.as_ref().is_some_and(|range| *range.end() == 0);
    if request.uses_every_cell
        && plan.required.is_empty()
        && cells > 0
        && (allows_no_word || !solver.dictionary.words().any(|word| is_playable(&word)))
    {
        return Err(impossible(Constraint::EveryCell, "no word can be on it"));
    }
    Ok(())
}

/// The ways to put one or more of `cells` in order, which bounds the paths with no cell twice: a(n) = n × (a(n − 1) + 1).
/// From 21 cells on, it saturates.
fn arrangements(cells: usize) -> u64 {
    (1..=cells.min(21) as u64).fold(0_u64, |ways, cells| ways.saturating_add(1).saturating_mul(cells))
}
