//! Upper bounds on what any board of a plan can hold.

use crate::search::SymbolBuffers;
use crate::trie::Symbol;
use crate::words::Tile;
use crate::words::generate::plan::Plan;

pub(super) fn source_tiles<'p>(plan: &'p Plan<'_>) -> impl Iterator<Item = &'p Tile> {
    plan.source.dice.iter().flat_map(|die| &die.tiles)
}

pub(super) fn max_letters_per_tile(plan: &Plan<'_>) -> usize {
    plan.source_faces.iter().chain(&plan.template_faces).map(|face| face.symbols.len()).fold(1, usize::max)
}

/// Whether no board can have a wildcard, or a tile such as `a|o`.
pub(super) fn each_tile_has_one_reading(plan: &Plan<'_>) -> bool {
    // `ascii` is a quick way past the plain letters.
    let is_either_or = |tile: &Tile| tile.ascii() == 0 && tile.as_str().contains('|');
    !source_tiles(plan).any(Tile::is_wildcard) && !source_tiles(plan).chain(plan.template.as_slice()).any(is_either_or)
}

/// The number of cells that are neither holes nor barred.
pub(super) fn usable_cells(plan: &Plan<'_>) -> usize {
    let movement = plan.request.solver.rules.movement();
    plan.template.iter().filter(|&(pos, tile)| !tile.is_hole() && !movement.bars_cell(pos)).count()
}

/// The most copies of `letter` that the dice can show at once. No limit is worked out for a single die, which fills every
/// cell, or for a template with tiles of its own.
pub(super) fn max_copies(plan: &Plan<'_>, letter: Symbol) -> usize {
    let dice = &plan.source.dice;
    if dice.len() == 1 || plan.open_cells.len() < plan.template.as_slice().len() {
        return usize::MAX;
    }
    let mut buffers = SymbolBuffers::default();
    let mut copies_per_set = 0_usize;
    for die in dice {
        let mut most = 0;
        for side in die.tiles.iter().flat_map(Tile::sides) {
            let symbols = plan.alphabet.spell(side.letters, &mut buffers);
            most = most.max(symbols.iter().filter(|&&symbol| symbol == letter).count());
        }
        copies_per_set += most;
    }
    copies_per_set.saturating_mul(plan.open_cells.len().div_ceil(dice.len()))
}
