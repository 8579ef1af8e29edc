//! Compiles a [`Movement`] into a [`Topology`].
//!
//! It adds every step of the neighbourhood ([`steps`]), removes the barred ones ([`bars`]), and then derives the backward
//! steps from the forward ones.

mod bars;
#[cfg(feature = "routes")]
mod step_table;
mod steps;

use super::irregular_steps::{IrregularStep, IrregularSteps};
use super::{MoveSet, Topology};
use crate::bits;
use crate::compile::{Cell, Columns, Interrupt, MAX_SLOTS, Movement, Stop, Way};
use crate::grid::Shape;

/// How many cells, words or steps are handled between two polls of the interrupt.
const WORK_PER_POLL: usize = 1 << 13;

/// The forward steps of a topology that is being built. Fields that [`Topology`] also has mean the same here.
struct Builder<'a> {
    movement: &'a Movement<'a>,
    shape: Shape,
    /// How many `u64` words a bit set of the cells takes.
    word_count: usize,
    move_sets: Vec<MoveSet>,
    offsets: Vec<i32>,
    shift_cells: Vec<u64>,
    irregular_steps: Vec<IrregularStep>,
    interrupt: &'a mut dyn Interrupt,
    work_since_poll: usize,
}

impl Topology {
    pub(super) fn compile(movement: &Movement<'_>, shape: Shape, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        let cell_count = shape.cell_count();
        debug_assert!(cell_count <= MAX_SLOTS);
        let word_count = cell_count.div_ceil(64);
        let directions = movement.neighbourhood.directions();
        // Usually each direction makes one shift. The cap keeps a huge neighbourhood from reserving memory it may not need.
        let expected_shifts = directions.min(8);
        let mut builder = Builder {
            movement,
            shape,
            word_count,
            move_sets: Vec::new(),
            offsets: Vec::with_capacity(expected_shifts),
            shift_cells: Vec::with_capacity(expected_shifts * word_count),
            irregular_steps: Vec::new(),
            interrupt,
            work_since_poll: 0,
        };
        // With no directions there is still one move set, for the paths of a single cell.
        if movement.is_straight && directions > 0 {
            for direction in 0..directions {
                builder.add_move_set(direction..direction + 1)?;
            }
        } else {
            builder.add_move_set(0..directions)?;
        }
        let had_irregular_steps = !builder.irregular_steps.is_empty();
        let open_cells = builder.bar_cells()?;
        builder.bar_steps()?;
        let backward_shift_cells = builder.backward_shift_cells()?;

        let Builder { move_sets, offsets, shift_cells, irregular_steps, interrupt, .. } = builder;
        let mut topology = Self {
            shape,
            cell_count,
            columns: Columns::of(shape),
            reuse: movement.reuse,
            blocks: movement.blocks(shape),
            can_cross_itself: false,
            move_sets,
            offsets,
            shift_cells: [shift_cells, backward_shift_cells],
            irregular_steps: [
                IrregularSteps::new(&irregular_steps, Way::Forward, cell_count, interrupt)?,
                IrregularSteps::new(&irregular_steps, Way::Backward, cell_count, interrupt)?,
            ],
            had_irregular_steps,
            open_cells,
            neighbour_masks: Default::default(),
            adjacency: Default::default(),
            #[cfg(feature = "routes")]
            step_table: Default::default(),
        };
        topology.can_cross_itself = topology.has_crossing_steps(interrupt)?;
        Ok(topology)
    }

    /// Whether crossing is forbidden, and some move set has steps along both diagonals of a 2x2 block.
    fn has_crossing_steps(&self, interrupt: &mut dyn Interrupt) -> Result<bool, Stop> {
        if self.blocks.is_none() {
            return Ok(false);
        }
        for &move_set in &self.move_sets {
            // Two steps that cross have different offsets, so one shift cannot hold both.
            if move_set.shifts().len() <= 1 && !self.has_irregular_steps() {
                continue;
            }
            for from in 0..self.cell_count as Cell {
                interrupt.poll_at(from as usize)?;
                if self.has_crossed_step(move_set, from) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Builder<'_> {
    /// Polls the interrupt if enough work has been done since the last poll.
    #[inline]
    fn count_work(&mut self, amount: usize) -> Result<(), Stop> {
        self.work_since_poll += amount;
        if self.work_since_poll >= WORK_PER_POLL {
            self.work_since_poll = 0;
            self.interrupt.poll()?;
        }
        Ok(())
    }

    /// The bit set of the cells that may take the shift with this index.
    #[inline]
    fn cells_of(&mut self, shift: usize) -> &mut [u64] {
        &mut self.shift_cells[shift * self.word_count..][..self.word_count]
    }

    /// An interruptible `Vec::retain` of the irregular steps from index `first` on.
    fn retain_irregular_steps(
        &mut self,
        first: usize,
        mut keep: impl FnMut(&mut Self, IrregularStep) -> bool,
    ) -> Result<(), Stop> {
        let mut kept = first;
        for index in first..self.irregular_steps.len() {
            self.count_work(1)?;
            // Branch-free: always write, and advance only to keep the step.
            let step = self.irregular_steps[index];
            self.irregular_steps[kept] = step;
            kept += usize::from(keep(self, step));
        }
        self.irregular_steps.truncate(kept);
        Ok(())
    }

    /// A backward step leaves the cell at which the forward step arrives, so each bit set is the forward one moved by
    /// its offset.
    fn backward_shift_cells(&mut self) -> Result<Vec<u64>, Stop> {
        let mut backward = Vec::with_capacity(self.shift_cells.len());
        for shift in 0..self.offsets.len() {
            self.count_work(self.word_count)?;
            let offset = i64::from(self.offsets[shift]);
            let forward = &*self.cells_of(shift);
            backward
                .extend((0..forward.len() as i64).map(|word_index| bits::window(forward, 64 * word_index - offset)));
        }
        Ok(backward)
    }
}
