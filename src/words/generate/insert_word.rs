//! The annealing move that writes a required word onto a board.
//!
//! *Locked* cells are those of the other words that must stay. Every other open cell is loaded as a *blank*: a tile that can
//! be read as any part of the word. The ordinary matcher then finds the paths on which the word fits, under any rules.
//!
//! The matcher's paths are of [slots](Slot), one for each letter, so a tile `qu` is two slots on one cell.

use super::copy::board_from_fn;
use super::plan::TileFace;
use super::rolled_board::RolledBoard;
use super::workspace::Workspace;
use crate::bit_set::BitVec;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::Pin;
use crate::random::Random;
use crate::words::{Board, Tile};

const PINS_TRIED: usize = 6;
const PATHS_PER_PIN: usize = 12;

/// Writes `word` without changing the `locked` cells, and locks those that it writes. If the word has no room, or the dice
/// run out, it is still missing afterwards.
pub(super) fn insert_word(
    workspace: &mut Workspace<'_>,
    rolled: &mut RolledBoard,
    word: usize,
    locked: &mut BitVec,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    loop {
        load_for_word(workspace, &rolled.board, word, locked, meter)?;
        let slots = choose_path(workspace, word, locked, random, meter)?;
        if write_path(workspace, rolled, word, &slots, locked, random) == Writing::Finished {
            return Ok(());
        }
    }
}

/// Whether `word` has a path on the template, with every open cell blank.
pub(super) fn fits_template(workspace: &mut Workspace<'_>, word: usize, meter: &mut Meter) -> Result<bool, Stop> {
    let plan = workspace.plan;
    let none_locked = BitVec::repeat(false, plan.template.as_slice().len());
    load_for_word(workspace, &plan.template, word, &none_locked, meter)?;
    let fits = workspace.scratch.engines.sequence.exists(&workspace.automaton, &plan.required[word], meter);
    meter.stop().map_or(Ok(fits), Err)
}

/// Loads `board`, with a blank on each open cell that is not locked.
fn load_for_word(
    workspace: &mut Workspace<'_>,
    board: &Board,
    word: usize,
    locked: &BitVec,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let plan = workspace.plan;
    let mut blank_cells = Vec::new();
    let tile_of = |cell: usize| {
        if plan.template.as_slice()[cell].is_wildcard() && !locked[cell] {
            blank_cells.push(cell);
            Tile::HOLE
        } else {
            board.as_slice()[cell].clone()
        }
    };
    let with_holes = board_from_fn(board.shape(), tile_of, meter)?;
    let is_part_of_word = |face: &&TileFace| {
        !face.symbols.is_empty() && plan.required[word].windows(face.symbols.len()).any(|part| part == face.symbols)
    };
    let faces: Vec<&TileFace> = plan.source_faces.iter().filter(is_part_of_word).collect();
    workspace.load_with_blanks(&with_holes, &blank_cells, &faces, meter)
}

/// Samples paths for `word`, and returns the one that shares most letters with the locked cells. Empty if there is none.
///
/// The matcher always lists paths in the same order, so each batch of samples pins a random letter to a random slot.
fn choose_path(
    Workspace { plan, automaton, scratch, .. }: &mut Workspace<'_>,
    word: usize,
    locked: &BitVec,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Vec<Slot>, Stop> {
    let symbols = &plan.required[word];
    let matcher = &mut scratch.engines.sequence.matcher;
    let is_locked = |slot: Slot| locked[automaton.cell_of(slot) as usize];
    let mut best = Vec::new();
    let mut best_rank = None;
    for _ in 0..PINS_TRIED {
        let position = random.index(symbols.len());
        let must_be_locked = random.one_in(2);
        let mut candidates = Vec::new();
        for (slot, symbol) in (0..).zip(automaton.symbols()) {
            if symbol.matches(symbols[position]) && (!must_be_locked || is_locked(slot)) {
                candidates.push(slot);
            }
        }
        meter.spend(automaton.symbols().len() / 4)?;
        let Some(&slot) = random.pick(&candidates) else { continue };
        matcher.start(automaton, symbols, Some(Pin { position, slot }), meter)?;
        for _ in 0..PATHS_PER_PIN {
            let Some(slots) = matcher.next_spelling(automaton, meter)? else { break };
            let shared = slots.iter().filter(|&&slot| is_locked(slot)).count();
            // Ties are broken at random.
            let rank = Some((shared, random.next()));
            if rank > best_rank {
                best = slots.to_vec();
                best_rank = rank;
            }
        }
    }
    if best.is_empty() {
        matcher.start(automaton, symbols, None, meter)?;
        best.extend(matcher.next_spelling(automaton, meter)?.unwrap_or_default());
    }
    Ok(best)
}

#[derive(PartialEq, Eq)]
enum Writing {
    /// The word is written, or cannot be.
    Finished,
    /// The path revisits a blank that it has just filled, and may want another letter there. The cells written so far are
    /// locked, so each new path has fewer blanks and the retries end.
    NeedsNewPath,
}

/// Sets the dice on the blanks of the path `slots`, so that it spells `word`.
fn write_path(
    Workspace { plan, automaton, .. }: &Workspace<'_>,
    rolled: &mut RolledBoard,
    word: usize,
    slots: &[Slot],
    locked: &mut BitVec,
    random: &mut Random,
) -> Writing {
    let symbols = &plan.required[word];
    let mut written = Vec::new();
    let mut start = 0;
    for tile_slots in slots.chunk_by(|_, &next| !automaton.begins_tile(next)) {
        let cell = automaton.cell_of(tile_slots[0]) as usize;
        let end = start + tile_slots.len();
        if written.contains(&cell) {
            return Writing::NeedsNewPath;
        }
        if !locked[cell]
            && let Some(index) = plan.open_index(cell)
        {
            let is_locked = |index: usize| plan.open_cells.get(index).is_some_and(|&cell| locked[cell]);
            let mut faces = plan
                .source_faces
                .iter()
                .filter(|face| face.symbols == symbols[start..end] && face.placement.allows(start..end, symbols.len()));
            if !faces.any(|face| rolled.set_tile(plan, index, &face.tile, is_locked, random)) {
                return Writing::Finished;
            }
            locked.set(cell, true);
            written.push(cell);
        }
        start = end;
    }
    Writing::Finished
}
