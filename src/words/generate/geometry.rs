//! Questions about where cells and paths lie.

use crate::compile::{Cell, Topology, Way};

/// Whether every cell of `path` is on `other`.
pub(super) fn lies_within(path: &[Cell], other: &[Cell]) -> bool {
    path.iter().all(|cell| other.contains(cell))
}

/// Visits the cells that a step leads to from `cell`, or comes from, in any direction. A cell may come more than once.
pub(super) fn for_each_adjacent(topology: &Topology, cell: Cell, visit: &mut dyn FnMut(Cell)) {
    for way in Way::BOTH {
        for &move_set in topology.move_sets() {
            topology.for_each_neighbour(way, move_set, cell, &mut *visit);
        }
    }
}

/// The same cells, each once and in ascending order, if they pass `is_kept`.
pub(in crate::words) fn adjacent_cells(topology: &Topology, cell: Cell, is_kept: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut cells = Vec::new();
    for_each_adjacent(topology, cell, &mut |other| cells.push(other));
    cells.retain(|&other| is_kept(other));
    cells.sort_unstable();
    cells.dedup();
    cells
}
