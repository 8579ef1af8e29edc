//! The cells that some paths start on, and those that they use.

use crate::bit_set::{self, BitVec};
use crate::compile::{Automaton, Cell, Slot};

/// A set that is cleared in time proportional to its size, and not to that of the grid.
#[derive(Default)]
struct CellSet {
    is_member: BitVec,
    members: Vec<Cell>,
}

impl CellSet {
    fn clear(&mut self, cell_count: usize) {
        for cell in self.members.drain(..) {
            self.is_member.set(cell as usize, false);
        }
        bit_set::make_room(&mut self.is_member, cell_count);
    }

    fn insert(&mut self, cell: Cell) {
        if !self.is_member.replace(cell as usize, true) {
            self.members.push(cell);
        }
    }
}

#[derive(Default)]
pub(crate) struct UsedCells {
    starts: CellSet,
    /// The starts among them.
    uses: CellSet,
}

impl UsedCells {
    pub(crate) fn clear(&mut self, cell_count: usize) {
        self.starts.clear(cell_count);
        self.uses.clear(cell_count);
    }

    pub(crate) fn starts(&self) -> &[Cell] {
        &self.starts.members
    }

    pub(crate) fn uses(&self) -> &[Cell] {
        &self.uses.members
    }

    /// A number that grows whenever either set does.
    pub(super) fn size(&self) -> usize {
        self.starts().len() + self.uses().len()
    }

    /// Whether a path with `cell` at `position` would tell nothing new about the cell.
    pub(super) fn has(&self, position: usize, cell: Cell) -> bool {
        let set = if position == 0 { &self.starts } else { &self.uses };
        set.is_member[cell as usize]
    }

    pub(super) fn add(&mut self, position: usize, cell: Cell) {
        if position == 0 {
            self.starts.insert(cell);
        }
        self.uses.insert(cell);
    }

    pub(crate) fn add_path(&mut self, automaton: &Automaton, slots: &[Slot]) {
        for (position, &slot) in slots.iter().enumerate() {
            self.add(position, automaton.cell_of(slot));
        }
    }
}
