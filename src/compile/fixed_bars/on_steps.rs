//! Makes [`FixedBars`] by testing every step of a grid. The steps come from a [`Topology`] with no bars.

use super::{BarredShift, FixedBars};
use crate::bits;
use crate::compile::{Cell, MAX_SLOTS, Movement, Topology, Way, uninterrupted};
use crate::grid::{Pos, Shape};

impl FixedBars {
    /// Calls `is_barred` for each step of the movement's neighbourhood, on a grid whose cells hold `values`.
    pub(crate) fn on_steps<'g, T>(
        movement: &Movement<'_>,
        shape: Shape,
        values: &'g [T],
        mut is_barred: impl FnMut((Pos, &'g T), (Pos, &'g T)) -> bool,
    ) -> Self {
        let mut bars = Self::none(shape);
        // Such a grid cannot be compiled. The search will report the error.
        if shape.cell_count() > MAX_SLOTS || movement.neighbourhood.check(shape).is_err() {
            return bars;
        }
        let topology = uninterrupted(|never_stop| Topology::of(&movement.unrestricted(), shape, never_stop));
        // Unrestricted paths may turn, so there is only one move set.
        let move_set = topology.move_sets()[0];
        let pos_of = |cell: usize| topology.pos_of(cell as Cell);

        for shift in topology.shifts(Way::Forward, move_set) {
            let barred_words = shift.cells.iter().enumerate().map(|(word_index, &word)| {
                let mut untested = word;
                let mut barred = 0;
                // Each run of consecutive cells is tested as a pair of slices, which lets the compiler vectorize a
                // simple test.
                while untested != 0 {
                    let first_bit = untested.trailing_zeros();
                    let len = (untested >> first_bit).trailing_ones() as usize;
                    let from = 64 * word_index + first_bit as usize;
                    let to = from.wrapping_add_signed(shift.offset as isize);
                    let steps = values[from..from + len].iter().zip(&values[to..to + len]);
                    let mut flags = [0; 64];
                    for (index, (flag, (here, there))) in flags.iter_mut().zip(steps).enumerate() {
                        *flag = u8::from(is_barred((pos_of(from + index), here), (pos_of(to + index), there)));
                    }
                    barred |= bits::pack(&flags) << first_bit;
                    // The carry ripples through the lowest run of ones, and clears it.
                    untested &= untested.wrapping_add(1 << first_bit);
                }
                barred
            });
            bars.shifts.push(BarredShift { offset: shift.offset, cells: barred_words.collect() });
        }

        if topology.has_irregular_steps() {
            let end_of_step = |cell: Cell| (topology.pos_of(cell), &values[cell as usize]);
            // Both loops go in order of cell, so the list comes out sorted.
            for from in 0..shape.cell_count() as Cell {
                topology.for_each_irregular_neighbour(Way::Forward, move_set, from, &mut |to| {
                    if is_barred(end_of_step(from), end_of_step(to)) {
                        bars.irregular_steps.push([from, to]);
                    }
                });
            }
        }
        bars
    }
}
