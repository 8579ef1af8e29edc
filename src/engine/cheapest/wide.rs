//! Breadth-first search by bit sets, for a level that is wide: on a small grid, with many starts, or with many directions.
//!
//! It takes 64 cells at a time, but goes through the whole grid. It needs there to be no states and no irregular steps.

use std::ops::Range;

use super::visited::Visit;
use crate::bits::{ones_at, straddle, window};
use crate::compile::{Shift, Topology, Way};

/// Whether a level of `len` cells is found sooner this way. The figures are instructions, as measured.
pub(super) fn is_quicker(topology: &Topology, len: usize) -> bool {
    let shift_count = topology.shifts(Way::Backward, topology.move_sets()[0]).len();
    let by_words = (topology.cell_count().div_ceil(64) + 12) * (4 * shift_count + 12);
    by_words < len * 20 * shift_count.min(8)
}

/// Sets some words of `new` to the cells that are one step from a visited cell.
pub(super) fn find_neighbours(topology: &Topology, visited: &[u64], words: Range<usize>, new: &mut [u64]) {
    new[words.clone()].fill(0);
    for shift in topology.shifts(Way::Backward, topology.move_sets()[0]) {
        add_shifted(shift, visited, words.clone(), new);
    }
}

/// Adds to some words of `new` the cells that have a step of `shift` to a cell of `set`.
fn add_shifted(shift: Shift<'_>, set: &[u64], words: Range<usize>, new: &mut [u64]) {
    let word_offset = shift.offset.div_euclid(64) as isize;
    let bit_offset = shift.offset.rem_euclid(64) as u32;
    // The words whose steps all stay within the set need no checks, so the compiler can vectorize their loop.
    let first_inner = words.start.max(word_offset.min(0).unsigned_abs()).min(words.end);
    let inner = first_inner..(set.len() - 1).saturating_add_signed(-word_offset).clamp(first_inner, words.end);
    for word_index in (words.start..inner.start).chain(inner.end..words.end) {
        new[word_index] |= shift.cells[word_index] & window(set, 64 * word_index as i64 + i64::from(shift.offset));
    }
    if !inner.is_empty() {
        let low_words = &set[inner.start.wrapping_add_signed(word_offset)..];
        let pairs = low_words.iter().zip(&low_words[1..]);
        for ((new, has_step), (&low, &high)) in new[inner.clone()].iter_mut().zip(&shift.cells[inner]).zip(pairs) {
            *new |= has_step & straddle(low, high, bit_offset);
        }
    }
}

/// Visits those cells in some words of `new` that have not been, by writing them from `visits[len]` on. Returns the new length.
pub(super) fn visit_all(
    new: &[u64],
    words: Range<usize>,
    parent: u32,
    visited: &mut [u64],
    visits: &mut [Visit],
    mut len: usize,
) -> usize {
    for ((word_index, new), visited) in words.clone().zip(&new[words.clone()]).zip(&mut visited[words]) {
        for cell in ones_at(word_index, new & !*visited) {
            visits[len] = Visit { cell, state: 0, parent };
            len += 1;
        }
        *visited |= new;
    }
    len
}
