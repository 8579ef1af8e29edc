//! Refuses a cover whose words take the wrong number of cells, or that could never be the only one.

use super::limits::usable_cells;
use crate::compile::{Cell, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::{Grid, Offset};
use crate::neighbourhood::{Four, Offsets};
use crate::search::{CoverSearch, PathCount, Rules, Scratch};
use crate::text::quoted;
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::layout::tile_counts;
use crate::words::generate::plan::Plan;
use crate::words::generate::source::letter_tile;
use crate::words::{Board, Tile};

pub(super) fn check_cover(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    if !plan.request.is_cover {
        return Ok(());
    }
    let mut fewest_tiles = 0;
    let mut most_tiles = 0;
    for (text, word) in plan.request.required.iter().zip(&plan.required) {
        let Some(counts) = tile_counts(plan, word, meter)? else {
            return Err(impossible(Constraint::Contains(text.clone()), "the tiles cannot spell it"));
        };
        fewest_tiles += counts.start();
        most_tiles += counts.end();
    }
    let cells = usable_cells(plan);
    if most_tiles < cells || fewest_tiles > cells {
        let tiles = if most_tiles < cells { most_tiles } else { fewest_tiles };
        return Err(impossible(Constraint::Cover, format!("the words take {tiles} cells, and it has {cells}")));
    }
    let is_one_tile_per_letter = plan.required.iter().map(Vec::len).sum::<usize>() == fewest_tiles;
    if is_one_tile_per_letter { check_each_word_alone(plan, meter) } else { Ok(()) }
}

/// Refuses a word whose own cells have two covers, wherever it lies: `level`, or `sunflower` beside `sun` and `flower`.
///
/// Each word is written as a board of one row, and the covers of that are counted.
fn check_each_word_alone(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    // With fixed starts or ends, the second cover may be illegal where the word really lies.
    let Some(solver) = plan.cover_solver.clone().filter(|solver| !solver.rules.movement().has_fixed_ends()) else {
        return Ok(());
    };
    let row_rules = if is_reversible(plan.automaton.topology(), meter)? {
        Rules::new(Four)
    } else {
        Rules::new(Offsets::new([Offset::RIGHT]))
    };
    let solver = solver.rules(row_rules);
    let mut scratch = Scratch::new();
    for (text, word) in plan.request.required.iter().zip(&plan.required) {
        let tiles =
            word.iter().map(|symbol| letter_tile(&plan.alphabet.letters()[symbol.index()]).unwrap_or(Tile::HOLE));
        let Ok(row) = Grid::from_rows([tiles]) else { continue };
        let covering = solver.covering_on(&Board::from(row), &mut scratch, meter)?;
        let count = CoverSearch::count(covering, meter);
        meter.stop().map_or(Ok(()), Err)?;
        if !matches!(count, PathCount::Exact(0 | 1)) {
            let reason = format!("the cells of {} can also be read backwards, or as other words", quoted(text));
            return Err(impossible(Constraint::Cover, reason));
        }
    }
    Ok(())
}

/// Whether every step can be taken backwards too.
fn is_reversible(topology: &Topology, meter: &mut Meter) -> Result<bool, Stop> {
    let mut is_reversible = true;
    for cell in 0..topology.cell_count() as Cell {
        for &move_set in topology.move_sets() {
            meter.spend(64)?;
            topology.for_each_neighbour(Way::Forward, move_set, cell, |to| {
                is_reversible &= topology.move_sets().iter().any(|&back| topology.has_step(back, to, cell));
            });
        }
    }
    Ok(is_reversible)
}
