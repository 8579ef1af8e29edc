//! Makes a [`StepTable`]. The neighbourhood says where each direction leads, and the topology which of those steps are legal.

use crate::bits;
use crate::compile::topology::step_table::{DirectionGroup, DirectionOffsets, StepTable};
use crate::compile::{Cell, Interrupt, MoveSet, Movement, Reuse, Stop, Topology, Way};
use crate::grid::{Offset, Pos, Shape};
use crate::neighbourhood::Direction;
use crate::trie::Interner;

/// How many cells a neighbourhood is asked about in one virtual call.
const CELLS_PER_CALL: usize = 256;

impl Topology {
    /// The steps by direction, which are built on first use. `movement` is what the topology was compiled from.
    #[inline]
    pub(crate) fn step_table(
        &self,
        movement: &Movement<'_>,
        interrupt: &mut dyn Interrupt,
    ) -> Result<&StepTable, Stop> {
        if let Some(table) = self.step_table.get() {
            return Ok(table);
        }
        let table = self.build_step_table(movement, interrupt)?;
        Ok(self.step_table.get_or_init(|| table))
    }

    fn build_step_table(&self, movement: &Movement<'_>, interrupt: &mut dyn Interrupt) -> Result<StepTable, Stop> {
        let directions = movement.neighbourhood.directions();
        let with_staying = directions + usize::from(self.reuse == Reuse::Stay);
        let mut groups = Vec::new();
        for first_direction in (0..with_staying).step_by(8) {
            interrupt.poll()?;
            let mut group = DirectionGroup {
                first_direction,
                len: (with_staying - first_direction).min(8),
                masks: Vec::new(),
                offset_lists: Vec::new(),
                list_of_cell: Vec::new(),
            };
            if let Some(offsets) = uniform_offsets(movement, self.shape, first_direction) {
                group.offset_lists.push(offsets);
                group.masks = self.uniform_masks(&group, directions, interrupt)?;
            } else {
                list_offsets(movement, self.shape, &mut group, interrupt)?;
                group.masks = self.varying_masks(&group, directions, interrupt)?;
            }
            groups.push(group);
        }
        Ok(StepTable { groups, directions, is_straight: movement.is_straight })
    }

    /// The move set that has the steps in `direction`. Every one allows staying, if any does.
    fn move_set_of(&self, direction: usize) -> MoveSet {
        *self.move_sets.get(direction).unwrap_or(&self.move_sets[0])
    }

    /// For each direction of `group`, the bit set of the cells that have a legal step of its offset. It is empty if there is
    /// no such shift. `stay` is the one direction for which an offset of 0 is a step.
    fn shifts_for(&self, group: &DirectionGroup, offsets: &DirectionOffsets, stay: usize) -> [&[u64]; 8] {
        let mut cell_sets: [&[u64]; 8] = [&[]; 8];
        for (index, &offset) in offsets[..group.len].iter().enumerate() {
            let direction = group.first_direction + index;
            if offset != 0 || direction == stay {
                let mut shifts = self.shifts(Way::Forward, self.move_set_of(direction));
                cell_sets[index] = shifts.find(|shift| shift.offset == offset).map_or(&[], |shift| shift.cells);
            }
        }
        cell_sets
    }

    /// The masks of a group with one list of offsets, made 64 cells at a time.
    fn uniform_masks(
        &self,
        group: &DirectionGroup,
        stay: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Vec<u8>, Stop> {
        let cell_sets = self.shifts_for(group, &group.offset_lists[0], stay);
        let mut masks = Vec::with_capacity(self.word_count());
        for word_index in 0..self.word_count() {
            interrupt.poll_at(word_index)?;
            masks.push(bits::transpose_to_bytes(cell_sets.map(|cells| cells.get(word_index).copied().unwrap_or(0))));
        }
        Ok(masks.into_flattened())
    }

    fn varying_masks(
        &self,
        group: &DirectionGroup,
        stay: usize,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Vec<u8>, Stop> {
        let mut masks = Vec::with_capacity(self.cell_count);
        // Cells side by side mostly have the same list, so its shifts are looked up once for each run of them.
        for run in group.list_of_cell.chunk_by(|a, b| a == b) {
            let cell_sets = self.shifts_for(group, &group.offset_lists[run[0] as usize], stay);
            for cell in masks.len()..masks.len() + run.len() {
                interrupt.poll_at(cell)?;
                masks.push(self.mask_of(group, cell as Cell, &cell_sets));
            }
        }
        Ok(masks)
    }

    /// `cell_sets` are from [`Self::shifts_for`].
    #[inline]
    fn mask_of(&self, group: &DirectionGroup, cell: Cell, cell_sets: &[&[u64]; 8]) -> u8 {
        let mut mask = 0;
        for (index, (&cells, &offset)) in cell_sets.iter().zip(group.offsets(cell)).enumerate() {
            let has_step = if cells.is_empty() {
                let move_set = self.move_set_of(group.first_direction + index);
                offset != 0 && self.has_step(move_set, cell, cell.wrapping_add_signed(offset))
            } else {
                bits::contains(cells, cell as usize)
            };
            mask |= u8::from(has_step) << index;
        }
        mask
    }

    /// Brings the step table up to date, if it is built, after the steps that leave `cells` have changed.
    pub(in crate::compile::topology) fn update_step_table(&mut self, cells: &[Cell]) {
        let Some(mut table) = self.step_table.take() else { return };
        for group in &mut table.groups {
            for &cell in cells {
                let cell_sets = self.shifts_for(group, group.offsets(cell), table.directions);
                group.masks[cell as usize] = self.mask_of(group, cell, &cell_sets);
            }
        }
        self.step_table = table.into();
    }
}

/// The offsets of the eight directions from `first_direction` on, if every cell has the same. The grid must also be wide
/// enough for an offset to tell its move: on two columns, +1 is both right and down-left.
fn uniform_offsets(movement: &Movement<'_>, shape: Shape, first_direction: usize) -> Option<DirectionOffsets> {
    let directions = movement.neighbourhood.directions();
    let regular = movement.neighbourhood.regular_moves()?;
    let [even, odd] = regular.by_row_parity;
    let fits = |step: &Offset| {
        step.down().unsigned_abs() < shape.rows() && step.right().unsigned_abs() < shape.cols().div_ceil(2)
    };
    let moves = even.get(..directions).filter(|moves| !regular.wraps && even == odd && moves.iter().all(fits))?;
    let offset_of = |step: &Offset| (step.down() * shape.cols() as isize + step.right()) as i32;
    Some(std::array::from_fn(|index| moves.get(first_direction + index).map_or(0, offset_of)))
}

/// Fills in the group's lists of offsets, by asking the neighbourhood about the cells.
fn list_offsets(
    movement: &Movement<'_>,
    shape: Shape,
    group: &mut DirectionGroup,
    interrupt: &mut dyn Interrupt,
) -> Result<(), Stop> {
    let neighbourhood = &*movement.neighbourhood;
    let directions = group.first_direction..neighbourhood.directions().min(group.first_direction + 8);
    // Under regular moves, the rows that are further than this from the top and the bottom repeat in pairs.
    let reach = neighbourhood
        .regular_moves()
        .filter(|moves| moves.by_row_parity[0].len() >= directions.end)
        .map_or(usize::MAX, |moves| {
            moves.by_row_parity.into_iter().flatten().map(|step| step.down().unsigned_abs()).max().unwrap_or(0)
        });
    let mut lists = Interner::default();
    let mut by_direction = [[0; CELLS_PER_CALL]; 8];
    group.list_of_cell.reserve_exact(shape.cell_count());
    for row in 0..shape.rows() {
        interrupt.poll_at(row)?;
        if (reach.saturating_add(2)..shape.rows().saturating_sub(reach)).contains(&row) {
            group.list_of_cell.extend_from_within((row - 2) * shape.cols()..(row - 1) * shape.cols());
            continue;
        }
        for first_col in (0..shape.cols()).step_by(CELLS_PER_CALL) {
            interrupt.poll()?;
            let len = CELLS_PER_CALL.min(shape.cols() - first_col);
            for (direction, offsets) in directions.clone().zip(&mut by_direction) {
                neighbourhood.offsets(shape, Pos::new(row, first_col), Direction::new(direction), &mut offsets[..len]);
            }
            for index in 0..len {
                let offsets: DirectionOffsets = by_direction.each_ref().map(|offsets| offsets[index]);
                let same_as_last = group.list_of_cell.last().filter(|&&last| lists.keys()[last as usize] == offsets);
                group.list_of_cell.push(same_as_last.copied().unwrap_or_else(|| lists.intern(offsets).0));
            }
        }
    }
    group.offset_lists = lists.keys().to_vec();
    Ok(())
}
