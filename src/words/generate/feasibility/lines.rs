//! Refuses a word that is longer than every line of a word search. On a large board, the placer would take long to prove that.

use crate::compile::{Cell, MoveSet, Stop, Way};
use crate::engine::Meter;
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::placer::Problem;

pub(super) fn check_lines(problem: &Problem<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let plan = problem.plan;
    let longest_word = (0..plan.required.len()).max_by_key(|&word| problem.tile_count(word).fewest);
    let Some(word) = longest_word.filter(|_| plan.is_word_search() && !problem.topology.may_reuse()) else {
        return Ok(());
    };
    let mut longest_line = 0;
    for &move_set in problem.topology.move_sets() {
        longest_line = longest_line.max(longest_line_along(move_set, problem, meter)?);
        if longest_line >= problem.tile_count(word).fewest {
            return Ok(());
        }
    }
    let word = &plan.required[word];
    let reason = format!("it has {} letters, and the longest line has {longest_line} cells", word.symbols.len());
    Err(impossible(Constraint::Contains(word.text.clone()), reason))
}

/// The most usable cells in a row. Under straight rules, a move set is one direction.
fn longest_line_along(move_set: MoveSet, problem: &Problem<'_>, meter: &mut Meter) -> Result<usize, Stop> {
    let is_usable = |cell: &Cell| problem.is_usable[*cell as usize];
    let step = |way, cell| {
        let mut next = None;
        problem.topology.for_each_neighbour(way, move_set, cell, |to| next = next.or(Some(to).filter(is_usable)));
        next
    };
    let mut longest = 0;
    // By cell, the first cell of the latest line to pass through it. A line that meets its own mark has gone round a cycle.
    let mut marks = vec![None; problem.is_usable.len()];
    // The first pass follows the lines that have a beginning. The cells that it misses lie on cycles, as on a torus.
    for is_first_pass in [true, false] {
        for first in (0..marks.len() as Cell).filter(is_usable) {
            let mut len = 0;
            if marks[first as usize].is_none() && (!is_first_pass || step(Way::Backward, first).is_none()) {
                let mut next = Some(first);
                while let Some(cell) = next
                    && marks[cell as usize] != Some(first)
                {
                    marks[cell as usize] = Some(first);
                    len += 1;
                    next = step(Way::Forward, cell);
                }
            }
            meter.spend(1 + len)?;
            longest = longest.max(len);
        }
    }
    Ok(longest)
}
