//! Tests the variants of a pattern at every place on a grid. A *place* is the number of the cell under a variant's top left corner.
//!
//! Most places are tested a chunk at a time. The chunks run on across the ends of rows, and a match that does so is dropped.

use std::ops::ControlFlow;

use super::template::{Condition, Requirement, Variant};
use crate::bits::{ones, pack};
use crate::engine::Meter;
use crate::grid::{Grid, Pos};

/// Once a chunk is down to this many places, the remaining conditions are tested at each alone.
const FEW_PLACES: u32 = 2;

/// Whether a pattern may lie across an edge of the grid, and go on at the opposite one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    Apart,
    Joined,
}

/// Calls `take` with the top left corner and the variant of each copy, until it breaks or the meter stops. Within each of `groups`,
/// only the first variant to match at a place is a copy.
#[inline]
pub(crate) fn scan<'c, K: PartialEq>(
    groups: &[Vec<Variant<'c, K>>],
    grid: &Grid<K>,
    edges: Edges,
    meter: &mut Meter,
    take: &mut dyn FnMut(Pos, &Variant<'c, K>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for group in groups {
        let shape = group[0].shape;
        // The corner of the last copy that could lie within the edges.
        let Some(last_row) = grid.row_count().checked_sub(shape.rows()) else { continue };
        let Some(last_col) = grid.col_count().checked_sub(shape.cols()) else { continue };
        let mut scanner = Scanner { group, grid, last: Pos::new(last_row, last_col), meter, take };
        match scanner.place_count() {
            64.. => scanner.scan_chunks::<64>()?,
            16.. => scanner.scan_chunks::<16>()?,
            _ => (0..=last_row).try_for_each(|row| scanner.scan_row(row, 0..last_col + 1))?,
        }
        if edges == Edges::Joined {
            for row in 0..grid.row_count() {
                let first_across_edge = if row <= last_row { last_col + 1 } else { 0 };
                scanner.scan_row(row, first_across_edge..grid.col_count())?;
            }
        }
    }
    ControlFlow::Continue(())
}

struct Scanner<'a, 'c, K> {
    group: &'a [Variant<'c, K>],
    grid: &'a Grid<K>,
    last: Pos,
    meter: &'a mut Meter,
    take: &'a mut dyn FnMut(Pos, &Variant<'c, K>) -> ControlFlow<()>,
}

impl<K: PartialEq> Scanner<'_, '_, K> {
    /// The conditions that are tested between two looks at how many places are left. A look costs a mispredicted branch, which is
    /// worth several tests of small plain values, but not one of a string.
    const CONDITIONS_PER_LOOK: usize = if size_of::<K>() <= 4 && !std::mem::needs_drop::<K>() { 8 } else { 1 };

    fn place_count(&self) -> usize {
        self.grid.shape().index_of(self.last) + 1
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> ControlFlow<()> {
        if self.meter.spend(steps).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// There are at least `CHUNK` places.
    fn scan_chunks<const CHUNK: usize>(&mut self) -> ControlFlow<()> {
        let place_count = self.place_count();
        for first_new in (0..place_count).step_by(CHUNK) {
            // The last chunk is moved back to fit, and leaves out the places that the one before had.
            let first = first_new.min(place_count - CHUNK);
            let mut untaken = u64::MAX >> (64 - CHUNK) & u64::MAX << (first_new - first);
            for variant in self.group {
                let matches = self.matches_in_chunk::<CHUNK>(&variant.conditions, first, untaken)?;
                untaken &= !matches;
                for index in ones(matches) {
                    let corner = self.grid.shape().pos_of(first + index as usize);
                    if corner.col <= self.last.col {
                        (self.take)(corner, variant)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Of the places from `first` on that have a bit in `places`, those that meet every condition.
    #[inline]
    fn matches_in_chunk<const CHUNK: usize>(
        &mut self,
        mut conditions: &[Condition<'_, K>],
        first: usize,
        mut places: u64,
    ) -> ControlFlow<(), u64> {
        let grid = self.grid;
        let cells = &grid.as_slice()[first..];
        let from = |pos| &cells[grid.shape().index_of(pos)..];
        while !conditions.is_empty() {
            let (next, rest) = conditions.split_at(conditions.len().min(Self::CONDITIONS_PER_LOOK));
            self.spend(4 * next.len())?;
            let mut flags = [1; CHUNK];
            for condition in next {
                let keys = &from(condition.pos)[..CHUNK];
                match &condition.requirement {
                    Requirement::Is(wanted) => clear_failing(&mut flags, |index| keys[index] == *wanted),
                    Requirement::SameAs(other) => {
                        let others = &from(*other)[..CHUNK];
                        clear_failing(&mut flags, |index| keys[index] == others[index]);
                    }
                    Requirement::OneOf(members) => {
                        self.spend(4 * members.len())?;
                        let mut is_none = [1; CHUNK];
                        members.iter().for_each(|member| clear_failing(&mut is_none, |index| keys[index] != *member));
                        clear_failing(&mut flags, |index| is_none[index] == 0);
                    }
                    Requirement::Passes(test) => {
                        // A copy, so that `flags` itself can stay in registers.
                        let mut passes = [1; CHUNK];
                        test.clear_failing(keys, &mut passes);
                        clear_failing(&mut flags, |index| passes[index] == 1);
                    }
                }
            }
            places &= pack(&flags);
            conditions = rest;
            if !conditions.is_empty() && places.count_ones() <= FEW_PLACES {
                for index in ones(places) {
                    let is_match = self.is_met(conditions, |pos| &from(pos)[index as usize])?;
                    places ^= u64::from(!is_match) << index;
                }
                break;
            }
        }
        ControlFlow::Continue(places)
    }

    /// Tests some places of one row alone. A variant that passes an edge there goes on at the opposite one.
    fn scan_row(&mut self, row: usize, cols: std::ops::Range<usize>) -> ControlFlow<()> {
        let grid = self.grid;
        let wrapped = |index: usize, side: usize| if index >= side { index - side } else { index };
        for col in cols {
            let key_at =
                |pos: Pos| &grid[(wrapped(row + pos.row, grid.row_count()), wrapped(col + pos.col, grid.col_count()))];
            for variant in self.group {
                if self.is_met(&variant.conditions, key_at)? {
                    (self.take)(Pos::new(row, col), variant)?;
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn is_met<'g>(&mut self, conditions: &[Condition<'_, K>], key_at: impl Fn(Pos) -> &'g K) -> ControlFlow<(), bool>
    where
        K: 'g,
    {
        let passes = |Condition { pos, requirement }: &Condition<'_, K>| match requirement {
            Requirement::Is(wanted) => key_at(*pos) == wanted,
            Requirement::SameAs(other) => key_at(*pos) == key_at(*other),
            Requirement::OneOf(members) => members.contains(key_at(*pos)),
            Requirement::Passes(test) => test.passes(key_at(*pos)),
        };
        let passed = conditions.iter().take_while(|&condition| passes(condition)).count();
        self.spend(1 + passed)?;
        ControlFlow::Continue(passed == conditions.len())
    }
}

#[inline(always)]
fn clear_failing<const CHUNK: usize>(flags: &mut [u8; CHUNK], passes: impl Fn(usize) -> bool) {
    for (index, flag) in flags.iter_mut().enumerate() {
        *flag &= u8::from(passes(index));
    }
}
