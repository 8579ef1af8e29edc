//! Bars or opens one cell of a compiled topology, by changing only the steps that leave it or arrive at it.

use super::{MoveSet, Topology, all_cells_in_word};
use crate::compile::{Cell, Movement, Way};
use crate::neighbourhood::Direction;
use crate::{bit_set, bits};

/// One step of one shift, and whether it is legal after the change.
struct ChangedStep {
    shift: usize,
    from: Cell,
    to: Cell,
    is_legal: bool,
}

impl Topology {
    /// Whether [`Self::set_open`] may be used. Irregular steps are packed in lists that have no room for more.
    pub(crate) fn can_change_in_place(&self) -> bool {
        !self.had_irregular_steps
    }

    /// `movement` is what the topology was compiled from. Its bars on cells are not consulted.
    pub(crate) fn set_open(&mut self, cell: Cell, is_open: bool, movement: &Movement<'_>) {
        // The caller's code runs first, so that a panic in it leaves nothing half changed.
        let changes = self.steps_touching(cell, is_open, movement);
        let word_count = self.word_count();
        let all_cells = (0..word_count).map(|word_index| all_cells_in_word(word_index, self.cell_count));
        self.open_cells.get_or_insert_with(|| bit_set::from_words(all_cells)).set(cell as usize, is_open);
        for change in &changes {
            for (way, source) in [(Way::Forward, change.from), (Way::Backward, change.to)] {
                let cells = &mut self.shift_cells[way as usize][change.shift * word_count..][..word_count];
                if change.is_legal {
                    bits::insert(cells, source as usize);
                } else {
                    bits::remove(cells, source as usize);
                }
            }
        }
        let sources: Vec<Cell> = changes.iter().map(|change| change.from).collect();
        // The flag is never cleared, since that would take a look at every cell. It only has to be set where a walk can cross.
        self.can_cross_itself = self.can_cross_itself
            || self.move_sets.iter().any(|&move_set| sources.iter().any(|&from| self.has_crossed_step(move_set, from)));
        #[cfg(feature = "routes")]
        self.update_step_table(&sources);
        self.neighbour_masks = Default::default();
        self.adjacency = Default::default();
    }

    fn steps_touching(&self, cell: Cell, is_open: bool, movement: &Movement<'_>) -> Vec<ChangedStep> {
        let mut changes = Vec::new();
        for &move_set in &self.move_sets {
            for shift in move_set.shifts() {
                let offset = self.offsets[shift];
                for from in [cell, cell.wrapping_add_signed(-offset)] {
                    let to = from.wrapping_add_signed(offset);
                    if (from.max(to) as usize) < self.cell_count {
                        let is_legal = is_open
                            && [from, to].iter().all(|&end| end == cell || self.is_open(end))
                            && (from == to || self.allows_move(movement, move_set, from, to));
                        changes.push(ChangedStep { shift, from, to, is_legal });
                    }
                }
            }
        }
        changes
    }

    /// Whether a direction of `move_set` leads from one cell to the other, and no rule bars that step.
    fn allows_move(&self, movement: &Movement<'_>, move_set: MoveSet, from: Cell, to: Cell) -> bool {
        let [from, to] = [from, to].map(|cell| self.pos_of(cell));
        let own = move_set.index as usize;
        let mut directions = if movement.is_straight { own..own + 1 } else { 0..movement.neighbourhood.directions() };
        directions.any(|index| movement.neighbourhood.step(self.shape, from, Direction::new(index)) == Some(to))
            && !movement.bars_step(from, to)
    }
}
