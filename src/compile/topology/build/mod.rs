//! Compiles a [`Movement`] for a shape: first every step of the neighbourhood, then the bars.

mod bars;

use std::ops::Range;

use super::irregular_steps::{IrregularStep, IrregularSteps};
use super::{Cell, MAX_SLOTS, MoveSet, Topology, Way};
use crate::bits;
use crate::compile::{Interrupt, Movement, Reuse, Stop};
use crate::grid::{Offset, Pos, Shape};
use crate::hash::FastMap;
use crate::neighbourhood::{Direction, RegularMoves};

/// Cells whose steps are asked for in one call.
const RUN: usize = 1024;
/// Offsets of one direction that get a shift; any more make irregular steps. A diagonal on a wrapped hex grid has six.
const SHIFTS_PER_DIRECTION: usize = 6;
/// Cells, words or steps handled between two polls.
const POLL_EVERY: usize = 1 << 13;

struct Builder<'a> {
    movement: &'a Movement<'a>,
    shape: Shape,
    words: usize,
    move_sets: Vec<MoveSet>,
    offsets: Vec<i32>,
    /// Going forward.
    rows: Vec<u64>,
    irregular_steps: Vec<IrregularStep>,
    interrupt: &'a mut dyn Interrupt,
    unpolled: usize,
}

impl Topology {
    pub(super) fn compile(movement: &Movement<'_>, shape: Shape, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        let (cell_count, directions) = (shape.cell_count(), movement.neighbourhood.directions());
        debug_assert!(cell_count <= MAX_SLOTS);
        let (words, usual_shifts) = (cell_count.div_ceil(64), directions.min(8));
        let mut builder = Builder {
            movement,
            shape,
            words,
            move_sets: Vec::new(),
            offsets: Vec::with_capacity(usual_shifts),
            rows: Vec::with_capacity(usual_shifts * words),
            irregular_steps: Vec::new(),
            interrupt,
            unpolled: 0,
        };
        if movement.is_straight && directions > 0 {
            (0..directions).try_for_each(|direction| builder.add_move_set(direction..direction + 1))?;
        } else {
            builder.add_move_set(0..directions)?;
        }
        let open_cells = builder.bar_cells()?;
        builder.bar_steps()?;
        let backward_rows = builder.backward_rows()?;

        let Builder { move_sets, offsets, rows, irregular_steps, interrupt, .. } = builder;
        let mut irregular_steps_going = |way| IrregularSteps::new(&irregular_steps, way, cell_count, interrupt);
        let mut topology = Self {
            shape,
            cell_count,
            cols_reciprocal: u64::MAX / shape.cols() as u64,
            reuse: movement.reuse,
            blocks: movement.blocks(shape),
            can_cross_itself: false,
            move_sets,
            offsets,
            rows: [rows, backward_rows],
            irregular_steps: [irregular_steps_going(Way::Forward)?, irregular_steps_going(Way::Backward)?],
            open_cells,
            neighbour_masks: Default::default(),
            adjacency: Default::default(),
        };
        topology.can_cross_itself = topology.has_crossing_steps(interrupt)?;
        Ok(topology)
    }

    fn has_crossing_steps(&self, interrupt: &mut dyn Interrupt) -> Result<bool, Stop> {
        let Some(blocks) = self.blocks else { return Ok(false) };
        // Two steps that cross differ in their offsets.
        for &move_set in
            self.move_sets.iter().filter(|move_set| move_set.shifts().len() > 1 || self.has_irregular_steps())
        {
            for from in 0..self.cell_count as Cell {
                interrupt.poll_at(from as usize)?;
                let mut crosses = false;
                self.for_each_neighbour(Way::Forward, move_set, from, |to| {
                    let crossed = blocks.diagonal(from, to).map(|diagonal| blocks.ends(diagonal.crossed()));
                    crosses |= crossed.is_some_and(|[a, b]| self.leads(move_set, a, b) || self.leads(move_set, b, a));
                });
                if crosses {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Builder<'_> {
    #[inline]
    fn note_work(&mut self, amount: usize) -> Result<(), Stop> {
        self.unpolled += amount;
        if self.unpolled >= POLL_EVERY {
            self.unpolled = 0;
            self.interrupt.poll()?;
        }
        Ok(())
    }

    #[inline]
    fn row(&mut self, shift: usize) -> &mut [u64] {
        &mut self.rows[shift * self.words..][..self.words]
    }

    /// The shift for `offset` in the move set being built, which is added if it is new.
    #[inline]
    fn shift_for(&mut self, offset: i32) -> Result<usize, Stop> {
        let first = self.move_sets.last().map_or(0, |before| before.shifts().end);
        self.note_work(self.offsets.len() - first + self.words)?;
        if let Some(place) = self.offsets[first..].iter().position(|&known| known == offset) {
            return Ok(first + place);
        }
        self.offsets.push(offset);
        self.rows.resize(self.offsets.len() * self.words, 0);
        Ok(self.offsets.len() - 1)
    }

    fn add_move_set(&mut self, directions: Range<usize>) -> Result<(), Stop> {
        let (movement, first_shift, first_irregular_step) =
            (self.movement, self.offsets.len(), self.irregular_steps.len());
        // A caller's list of moves may be too short.
        let is_complete = |moves: &RegularMoves<'_>| moves.by_row_parity[0].len() >= directions.end;
        let pattern = movement.neighbourhood.regular_moves().filter(is_complete);
        for direction in directions {
            match pattern {
                Some(pattern) => self.add_from_pattern(pattern, direction)?,
                None => self.add_by_asking(Direction::new(direction))?,
            }
        }
        match movement.reuse {
            Reuse::Never | Reuse::Revisit => {}
            Reuse::Stay => {
                let (shift, cells) = (self.shift_for(0)?, self.shape.cell_count());
                bits::insert_range(self.row(shift), 0..cells);
            }
        }
        let number = self.move_sets.len() as u32;
        let move_set = MoveSet { number, first_shift: first_shift as u32, end_shift: self.offsets.len() as u32 };
        self.move_sets.push(move_set);
        self.absorb_irregular_steps(move_set, first_irregular_step)
    }

    fn add_from_pattern(&mut self, pattern: RegularMoves<'_>, direction: usize) -> Result<(), Stop> {
        let [even, odd] = pattern.by_row_parity.map(|moves| moves[direction]);
        let (moves, row_stride) = if even == odd { (&[even][..], 1) } else { (&[even, odd][..], 2) };
        let (rows, cols) = (self.shape.rows() as isize, self.shape.cols() as isize);
        for (parity, &offset) in moves.iter().enumerate() {
            if pattern.wraps {
                // On a torus, a move is also the one that goes the other way round.
                let (down, right) = (offset.down().rem_euclid(rows), offset.right().rem_euclid(cols));
                for (down, right) in
                    [(down, right), (down, right - cols), (down - rows, right), (down - rows, right - cols)]
                {
                    self.add_move(Offset::new(down, right), parity, row_stride)?;
                }
            } else {
                self.add_move(offset, parity, row_stride)?;
            }
        }
        Ok(())
    }

    /// Adds `offset` wherever it stays on the grid, from every `row_stride`th row, counting from `first_row`.
    #[inline]
    fn add_move(&mut self, offset: Offset, first_row: usize, row_stride: usize) -> Result<(), Stop> {
        let sources = |distance: isize, side: usize| {
            distance.min(0).unsigned_abs()..side.saturating_sub(distance.max(0).unsigned_abs())
        };
        let width = self.shape.cols();
        let (rows, cols) = (sources(offset.down(), self.shape.rows()), sources(offset.right(), width));
        if rows.is_empty() || cols.is_empty() || offset == Offset::new(0, 0) {
            return self.note_work(1);
        }
        let shift = self.shift_for((offset.down() * width as isize + offset.right()) as i32)?;
        // The stride is 1 or 2, so this is a remainder with no division.
        let mut row = rows.start + ((rows.start + first_row) & (row_stride - 1));
        while row < rows.end {
            let (end, cells) = (rows.end.min(row + POLL_EVERY), self.row(shift));
            while row < end {
                bits::insert_range(cells, row * width + cols.start..row * width + cols.end);
                row += row_stride;
            }
            self.note_work(rows.len().min(POLL_EVERY))?;
        }
        Ok(())
    }

    /// Asks the neighbourhood about every cell.
    fn add_by_asking(&mut self, direction: Direction) -> Result<(), Stop> {
        let (shape, move_set) = (self.shape, self.move_sets.len() as u32);
        let (mut buffer, mut shifts) = (vec![0; RUN.min(shape.cols())], Vec::with_capacity(SHIFTS_PER_DIRECTION));
        // From the middle, so that the common offsets get their shifts before those of the edges.
        let rows = (shape.rows() / 2..shape.rows()).chain(0..shape.rows() / 2);
        for first in rows.flat_map(|row| (0..shape.cols()).step_by(RUN).map(move |col| Pos::new(row, col))) {
            let offsets = &mut buffer[..RUN.min(shape.cols() - first.col)];
            self.movement.neighbourhood.offsets(shape, first, direction, offsets);
            self.note_work(offsets.len())?;
            let mut cells = shape.index_of(first)..shape.index_of(first);
            for alike in offsets.chunk_by(|a, b| a == b) {
                let offset = alike[0];
                cells = cells.end..cells.end + alike.len();
                if offset == 0 {
                    continue;
                }
                let mut shift = shifts.iter().copied().find(|&shift: &usize| self.offsets[shift] == offset);
                if shift.is_none() && shifts.len() < SHIFTS_PER_DIRECTION {
                    shift = Some(self.shift_for(offset)?);
                    shifts.extend(shift);
                }
                let irregular_step =
                    |from: usize| IrregularStep { from: from as Cell, to: (from as i32 + offset) as Cell, move_set };
                match shift {
                    Some(shift) => bits::insert_range(self.row(shift), cells.clone()),
                    None => self.irregular_steps.extend(cells.clone().map(irregular_step)),
                }
            }
        }
        Ok(())
    }

    /// Moves irregular steps into the shifts that other directions made for their offsets, so that no step is in both.
    fn absorb_irregular_steps(&mut self, move_set: MoveSet, first_irregular_step: usize) -> Result<(), Stop> {
        if first_irregular_step == self.irregular_steps.len() {
            return Ok(());
        }
        let shifts: FastMap<i32, usize> = move_set.shifts().map(|shift| (self.offsets[shift], shift)).collect();
        self.retain_irregular_steps(first_irregular_step, |builder, irregular_step| {
            let shift = shifts.get(&(irregular_step.to as i32 - irregular_step.from as i32));
            shift.inspect(|&&shift| bits::insert(builder.row(shift), irregular_step.from as usize)).is_none()
        })
    }

    fn retain_irregular_steps(
        &mut self,
        first: usize,
        mut keeps: impl FnMut(&mut Self, IrregularStep) -> bool,
    ) -> Result<(), Stop> {
        let mut kept = first;
        for place in first..self.irregular_steps.len() {
            self.note_work(1)?;
            let irregular_step = self.irregular_steps[place];
            self.irregular_steps[kept] = irregular_step;
            kept += usize::from(keeps(self, irregular_step));
        }
        self.irregular_steps.truncate(kept);
        Ok(())
    }

    /// Going backward, a step leaves the cell at which it arrives going forward.
    fn backward_rows(&mut self) -> Result<Vec<u64>, Stop> {
        let mut backward = Vec::with_capacity(self.rows.len());
        for shift in 0..self.offsets.len() {
            self.note_work(self.words)?;
            let (offset, forward) = (i64::from(self.offsets[shift]), &*self.row(shift));
            backward.extend((0..forward.len() as i64).map(|place| bits::window(forward, 64 * place - offset)));
        }
        Ok(backward)
    }
}
