//! Makes sure that a sequence of cells is listed once, even if it can spell the sequence in several ways.
//!
//! The tiles `a|ab` and `b|bb` spell `abb` both as `a`, `bb` and as `ab`, `b`. Only the way that takes the earliest faces counts.

use crate::compile::{Automaton, Cell, Slot, Stop};
use crate::engine::Meter;
use crate::trie::Symbol;

/// The positions, sorted, that reading `cell` from any of `positions` can lead to.
fn read_cell(automaton: &Automaton, sequence: &[Symbol], positions: &[usize], cell: Cell) -> Vec<usize> {
    let faces = automaton.faces(cell);
    let mut after: Vec<usize> =
        faces.flat_map(|face| positions.iter().filter_map(move |&position| face.read(sequence, position))).collect();
    after.sort_unstable();
    after.dedup();
    after
}

/// Whether `slots` take the earliest faces of all the ways in which their cells spell `sequence`.
///
/// At each tile, it tries the faces before the one taken, and reads on along the same cells.
pub(crate) fn is_first_spelling(
    automaton: &Automaton,
    sequence: &[Symbol],
    slots: &[Slot],
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let tiles = || slots.iter().copied().enumerate().filter(|&(_, slot)| automaton.begins_tile(slot));
    for (position, slot) in tiles() {
        let earlier_faces = automaton.faces(automaton.cell_of(slot)).take_while(|face| face.first < slot);
        let mut positions: Vec<usize> = earlier_faces.filter_map(|face| face.read(sequence, position)).collect();
        for &later in slots[position + 1..].iter().filter(|&&later| automaton.begins_tile(later)) {
            meter.spend(8 * positions.len())?;
            if positions.is_empty() {
                break;
            }
            positions = read_cell(automaton, sequence, &positions, automaton.cell_of(later));
        }
        if positions.contains(&sequence.len()) {
            return Ok(false);
        }
    }
    Ok(true)
}
