//! Packs a word search greedily: the longest word first, each where it shares the most letters, in a direction that has been
//! used least.
//!
//! It never backtracks, so a word may be left out. The caller then tries again, and after some tries moves to the next *stage*.
//! Later stages care more for sharing letters, and less for even directions.
//!
//! Under straight rules each [`MoveSet`] is one direction, so a `direction` here is an index into the topology's move sets.

use std::collections::HashMap;

use super::partial_board::{Content, PartialBoard};
use crate::compile::{Cell, MoveSet, Stop, Way};
use crate::engine::Meter;
use crate::random::Random;
use crate::sort::sort_by_key;
use crate::words::generate::geometry::{lies_within, next_in_line};

/// What each letter that is already on the board adds to the score of a line.
const SHARED_LETTER_BONUS: i64 = 8;

/// The first stage in which a word that fits nowhere else may lie wholly within another.
pub(in crate::words::generate) const FIRST_NESTING_STAGE: u64 = 16;

#[derive(Clone, Copy)]
struct PackingSettings {
    /// For each word, at most this many lines on which it fits are compared in each direction.
    lines_per_direction: usize,
    /// What each earlier word in the same direction takes from the score of a line.
    direction_penalty: i64,
    /// Whether no direction may take more than its share of the words.
    has_quotas: bool,
    may_nest: bool,
}

impl PackingSettings {
    fn of_stage(stage: u64) -> Self {
        let direction_penalty = match stage {
            // So large that shared letters only break ties.
            0..=3 => 1 << 16,
            4 => 8,
            5 => 2,
            // For variety, 0 and 1 take turns of four stages.
            _ => (stage / 4 % 2) as i64,
        };
        Self {
            lines_per_direction: if stage == 0 { 24 } else { 2048 },
            direction_penalty,
            has_quotas: stage < 3,
            may_nest: stage >= FIRST_NESTING_STAGE,
        }
    }
}

/// A line on which a word fits.
#[derive(Clone, Copy)]
struct ScoredLine {
    start: Cell,
    direction: usize,
    score: i64,
    /// Random.
    tie_break: u64,
}

/// Places each word that is not placed yet, where it can.
pub(in crate::words::generate) fn pack_word_search(
    board: &mut PartialBoard<'_>,
    stage: u64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let plan = board.plan;
    let settings = PackingSettings::of_stage(stage);
    let move_sets = board.topology().move_sets();
    // A word that is placed already comes first, and then the longest. Words of one length are in random order.
    let mut order: Vec<usize> = (0..plan.required.len()).collect();
    random.shuffle(&mut order);
    sort_by_key(&mut order, |&word| !(board.tilings[word].len() as u64));
    sort_by_key(&mut order, |&word| u64::from(board.answers[word].is_empty()));
    // The quotas add up to the number of words, and differ by at most one. Chance decides which directions get the larger.
    let mut quotas: Vec<usize> = (0..move_sets.len()).map(|index| (order.len() + index) / move_sets.len()).collect();
    random.shuffle(&mut quotas);

    let mut words_in_direction = vec![0; move_sets.len()];
    let mut first_copies = HashMap::new();
    let mut cells = Vec::new();
    let mut lines = Vec::new();
    for word in order {
        // A word that is required twice is placed once, and has the same answer twice.
        let first_copy = *first_copies.entry(&plan.required[word]).or_insert(word);
        if first_copy != word || !board.answers[word].is_empty() {
            board.answers[word] = board.answers[first_copy].clone();
            continue;
        }
        lines.clear();
        for (direction, &move_set) in move_sets.iter().enumerate() {
            if settings.has_quotas && words_in_direction[direction] >= quotas[direction] {
                continue;
            }
            let penalty = settings.direction_penalty * words_in_direction[direction] as i64;
            let enough = lines.len() + settings.lines_per_direction;
            for start in cells_in_random_order(board.contents.len(), random) {
                if fits_line(board, word, start, move_set, &mut cells) {
                    let shared = cells.iter().filter(|&&cell| board.contents[cell as usize] != Content::Empty).count();
                    let score = SHARED_LETTER_BONUS * shared as i64 - penalty;
                    lines.push(ScoredLine { start, direction, score, tie_break: random.next() });
                }
                meter.spend(1 + cells.len())?;
                if lines.len() == enough {
                    break;
                }
            }
        }
        if let Some(direction) = place_on_best_line(board, word, &mut lines, settings, meter)? {
            words_in_direction[direction] += 1;
        }
    }
    Ok(())
}

/// Every cell once, without the cost of a shuffle: from a random cell, by a random stride that is coprime to `count`.
fn cells_in_random_order(count: usize, random: &mut Random) -> impl Iterator<Item = Cell> + use<> {
    let mut stride = 1 + random.index(count);
    while greatest_common_divisor(count, stride) != 1 {
        stride += 1;
    }
    stride %= count;
    let next = move |&cell: &usize| Some(if cell + stride < count { cell + stride } else { cell + stride - count });
    std::iter::successors(Some(random.index(count)), next).take(count).map(|cell| cell as Cell)
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Whether `word` fits on the line from `start`. Its cells are written to `cells`, as far as it does fit.
#[inline]
fn fits_line(board: &PartialBoard<'_>, word: usize, start: Cell, move_set: MoveSet, cells: &mut Vec<Cell>) -> bool {
    let automaton = &board.plan.automaton;
    let len = board.tilings[word].len();
    let mut next = Some(start);
    cells.clear();
    while let Some(cell) = next
        && cells.len() < len
        // On a torus, a line comes back to its start.
        && (cells.is_empty() || cell != start)
        && board.accepts(cell, word, cells.len())
    {
        cells.push(cell);
        next = next_in_line(board.topology(), Way::Forward, move_set, cell);
    }
    cells.len() == len
        && automaton.origins(Way::Forward).contains(start)
        && cells.last().is_some_and(|&end| automaton.origins(Way::Backward).contains(end))
}

/// Places `word` on the best of `lines` that spells no forbidden word, and returns its direction. `None` if it is left out,
/// or placed within another word.
fn place_on_best_line(
    board: &mut PartialBoard<'_>,
    word: usize,
    lines: &mut Vec<ScoredLine>,
    settings: PackingSettings,
    meter: &mut Meter,
) -> Result<Option<usize>, Stop> {
    let mut cells = Vec::new();
    let mut nested_cells = None;
    while let Some(best) = (0..lines.len()).max_by_key(|&index| (lines[index].score, lines[index].tie_break)) {
        meter.spend(lines.len())?;
        let ScoredLine { start, direction, .. } = lines.swap_remove(best);
        // It is known to fit. This only finds its cells again.
        fits_line(board, word, start, board.topology().move_sets()[direction], &mut cells);
        if cells.iter().all(|&cell| board.contents[cell as usize] != Content::Empty) {
            meter.spend(8 * board.answers.len())?;
            if board.answers.iter().any(|answer| lies_within(&cells, answer)) {
                nested_cells = Some(cells.clone());
                continue;
            }
        }
        let new_cells = board.place(word, cells.clone());
        if !spells_forbidden_word(board, word, &new_cells, meter)? {
            return Ok(Some(direction));
        }
        board.remove(word, &new_cells);
    }
    if settings.may_nest
        && let Some(cells) = nested_cells
    {
        board.answers[word] = cells;
    }
    Ok(None)
}

/// Whether a forbidden word passes through any of `new_cells`, which placing `word` has just filled.
fn spells_forbidden_word(
    board: &PartialBoard<'_>,
    word: usize,
    new_cells: &[Cell],
    meter: &mut Meter,
) -> Result<bool, Stop> {
    // The new word is tried first, since it is by far the likeliest.
    let is_within_an_answer = |cells: &[Cell]| {
        lies_within(cells, &board.answers[word]) || board.answers.iter().any(|answer| lies_within(cells, answer))
    };
    for forbidden in &board.plan.forbidden {
        for &cell in new_cells {
            if forbidden.any_through(cell, |cell| board.symbols(cell), is_within_an_answer, meter)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The most usable cells in a row on one straight line.
pub(in crate::words::generate) fn longest_line(board: &PartialBoard<'_>, meter: &mut Meter) -> Result<usize, Stop> {
    let cell_count = board.contents.len();
    let is_usable = |cell: &Cell| board.contents[*cell as usize] != Content::Unusable;
    let mut longest = 0;
    for &move_set in board.topology().move_sets() {
        let step = |way, cell| next_in_line(board.topology(), way, move_set, cell).filter(is_usable);
        // By cell, the first cell of the latest line to pass through it. A line that meets its own mark has gone round a cycle.
        let mut marks = vec![None; cell_count];
        // The first pass follows the lines that have a beginning. The cells that it misses lie on cycles, as on a torus.
        for is_first_pass in [true, false] {
            for first in (0..cell_count as Cell).filter(is_usable) {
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
    }
    Ok(longest)
}
