//! Breadth-first search by bit sets, for a level that is very wide, as when there are many starts.
//!
//! It takes 64 cells at a time, so it wins once a level has about half as many cells as the set has words. It needs there to be no
//! states, one move set and no irregular steps, and it keeps no paths.

use std::ops::Range;

use super::visited::{NO_VISIT, Visit};
use crate::bits::{ones_at, window};
use crate::compile::{Topology, Way};

/// Sets some words of `new` to the cells that are one step from a visited cell, and are not visited themselves.
pub(super) fn find_next_level(topology: &Topology, visited: &[u64], words: Range<usize>, new: &mut [u64]) {
    let new = &mut new[words.clone()];
    new.fill(0);
    for shift in topology.shifts(Way::Backward, topology.move_sets()[0]) {
        for ((word_index, new), has_step) in words.clone().zip(&mut *new).zip(&shift.cells[words.clone()]) {
            *new |= has_step & window(visited, 64 * word_index as i64 + i64::from(shift.offset));
        }
    }
    for (new, visited) in new.iter_mut().zip(&visited[words]) {
        *new &= !visited;
    }
}

/// Visits the cells in some words of `new`, by writing them from `visits[len]` on with no parents. Returns the new length.
pub(super) fn visit_all(
    new: &[u64],
    words: Range<usize>,
    visited: &mut [u64],
    visits: &mut [Visit],
    mut len: usize,
) -> usize {
    for word_index in words {
        visited[word_index] |= new[word_index];
        for cell in ones_at(word_index, new[word_index]) {
            visits[len] = Visit { cell, state: 0, parent: NO_VISIT };
            len += 1;
        }
    }
    len
}
