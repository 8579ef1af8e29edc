//! Refuses a cover that could never be the only one.

use crate::compile::{Cell, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::{Grid, Offset};
use crate::neighbourhood::{Four, Offsets};
use crate::search::{CoverSearch, PathCount, Rules, Scratch};
use crate::text::quoted;
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::placer::Problem;
use crate::words::generate::source::letter_tile;
use crate::words::{Board, Tile};

/// Refuses a word whose own cells have two covers, wherever it lies: `level`, or `sunflower` beside `sun` and `flower`.
///
/// Each word is written as a board of one row, and the covers of that are counted.
pub(super) fn check_each_word_alone(problem: &Problem<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let plan = problem.plan;
    // With fixed starts or ends, the second cover may be illegal where the word really lies.
    let Some(solver) = plan.cover_solver.clone().filter(|solver| !solver.rules.movement().has_fixed_ends()) else {
        return Ok(());
    };
    let row_rules = if is_reversible(problem.topology, meter)? {
        Rules::new(Four)
    } else {
        Rules::new(Offsets::new([Offset::RIGHT]))
    };
    let solver = solver.rules(row_rules);
    let mut scratch = Scratch::new();
    for (index, word) in plan.required.iter().enumerate() {
        // On tiles of several letters, it may be read in one way only.
        if problem.tile_count(index).fewest < word.symbols.len() {
            continue;
        }
        let tiles = word
            .symbols
            .iter()
            .map(|symbol| letter_tile(&plan.alphabet.letters()[symbol.index()]).unwrap_or(Tile::HOLE));
        let Ok(row) = Grid::from_rows([tiles]) else { continue };
        let covering = solver.covering_on(&Board::from(row), &mut scratch, meter)?;
        let count = CoverSearch::count(covering, meter);
        meter.stop().map_or(Ok(()), Err)?;
        if !matches!(count, PathCount::Exact(0 | 1)) {
            let reason = format!("the cells of {} can also be read backwards, or as other words", quoted(&word.text));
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
