//! Covers and spanning words that plainly cannot be made.

use super::{longest_face, usable_cells};
use crate::compile::{Cell, Movement, Reuse, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::{Grid, Offset};
use crate::neighbourhood::{Four, Offsets, RegularMoves};
use crate::search::{Covering, PathCount, Rules, Scratch};
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::layout::tile_counts;
use crate::words::generate::plan::Plan;
use crate::words::generate::source::letter_tile;
use crate::words::{Board, Tile};

pub(super) fn check_spanning(plan: &Plan<'_>) -> Result<(), Failure> {
    let Some((word, bounds)) = plan.spanning() else { return Ok(()) };
    let pattern = plan.request.solver.rules.movement().neighbourhood.regular_moves().filter(|pattern| !pattern.wraps);
    let strides = pattern
        .iter()
        .flat_map(|pattern| pattern.by_row_parity)
        .flatten()
        .flat_map(|offset| [offset.down(), offset.right()]);
    let (letters, [rows, cols], rules) =
        (plan.required[word].len(), bounds.extents(), plan.request.solver.rules.movement());
    let refuse = |reason| Err(impossible(Constraint::Spans(plan.request.required[word].clone()), reason));
    match strides.map(isize::unsigned_abs).max() {
        Some(stride) if stride.saturating_mul(letters - 1) < rows.min(cols) - 1 => {
            refuse(format!("its {letters} letters cannot reach across {} cells", rows.min(cols)))
        }
        Some(1)
            if plan.is_word_search()
                && is_square(rules)
                && longest_face(plan) == 1
                && ![1, letters].iter().any(|len| [rows, cols].contains(len)) =>
        {
            refuse(format!("it has {letters} letters, and a line from side to side has {rows} or {cols} cells"))
        }
        Some(_) | None => Ok(()),
    }
}

/// Whether each step of a line goes as far as the others, which on a hex grid it does not.
fn is_square(rules: &Movement<'_>) -> bool {
    let is_same_on_all_rows = |pattern: RegularMoves<'_>| pattern.by_row_parity[0] == pattern.by_row_parity[1];
    rules.reuse == Reuse::Never && rules.neighbourhood.regular_moves().is_some_and(is_same_on_all_rows)
}

pub(super) fn check_cover(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    if !plan.request.is_cover {
        return Ok(());
    }
    let (cells, mut fewest, mut most) = (usable_cells(plan), 0, 0);
    for (text, word) in plan.request.required.iter().zip(&plan.required) {
        let Some(counts) = tile_counts(plan, word, meter)? else {
            return Err(impossible(Constraint::Contains(text.clone()), "the tiles cannot spell it"));
        };
        (fewest, most) = (fewest + counts.start(), most + counts.end());
    }
    if most < cells || fewest > cells {
        let tiles = if most < cells { most } else { fewest };
        return Err(impossible(Constraint::Cover, format!("the words take {tiles} cells, and it has {cells}")));
    }
    let is_one_tile_each = plan.required.iter().map(Vec::len).sum::<usize>() == fewest;
    if is_one_tile_each { check_each_word_alone(plan, meter) } else { Ok(()) }
}

/// Refuses a word whose own cells have two covers, wherever it lies: `level`, or `sunflower` beside `sun` and `flower`.
fn check_each_word_alone(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let Some(solver) = plan.coverer.clone().filter(|solver| !solver.rules.movement().has_fixed_ends()) else {
        return Ok(());
    };
    let along = if is_two_way(plan.automaton.topology(), meter)? {
        Rules::new(Four)
    } else {
        Rules::new(Offsets::new([Offset::RIGHT]))
    };
    let (solver, mut scratch) = (solver.rules(along), Scratch::new());
    for (text, word) in plan.request.required.iter().zip(&plan.required) {
        let tiles =
            word.iter().map(|symbol| letter_tile(&plan.alphabet.letters()[symbol.index()]).unwrap_or(Tile::HOLE));
        let Ok(row) = Grid::from_rows([tiles]) else { continue };
        let covering = solver.covering_on(&Board::from(row), &mut scratch, meter)?;
        let count = Covering::count(covering, meter);
        meter.stop().map_or(Ok(()), Err)?;
        if !matches!(count, PathCount::Exact(0 | 1)) {
            let reason =
                format!("the cells of {} can also be read backwards, or as other words", crate::text::quoted(text));
            return Err(impossible(Constraint::Cover, reason));
        }
    }
    Ok(())
}

/// Whether every path can be walked backwards.
fn is_two_way(topology: &Topology, meter: &mut Meter) -> Result<bool, Stop> {
    let mut is_two_way = true;
    for cell in 0..topology.cell_count() as Cell {
        for &move_set in topology.move_sets() {
            meter.spend(64)?;
            topology.for_each_neighbour(Way::Forward, move_set, cell, |to| {
                is_two_way &= topology.move_sets().iter().any(|&back| topology.leads(back, to, cell));
            });
        }
    }
    Ok(is_two_way)
}
