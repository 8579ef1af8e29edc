//! Each cell's neighbours in any move set, as a table for going one step at a time.

use super::{Cell, Topology, Way};

/// Every cell has a list of the same length, so that a loop over one is never mispredicted. Its neighbours are in order,
/// and its gaps hold the number after the last cell.
#[derive(Debug)]
pub(crate) struct Adjacency {
    width: usize,
    targets: Vec<Cell>,
}

impl Adjacency {
    pub(super) fn new(topology: &Topology) -> Self {
        let (nowhere, mut list) = (topology.cell_count as Cell, Vec::new());
        let fill = |cell, list: &mut Vec<Cell>| {
            list.clear();
            topology
                .move_sets
                .iter()
                .for_each(|&move_set| topology.for_each_neighbour(Way::Forward, move_set, cell, |to| list.push(to)));
            list.sort_unstable();
            list.dedup();
            list.len()
        };
        let is_regular =
            !topology.has_irregular_steps() && topology.move_sets.len() == 1 && topology.offsets.len() <= 8;
        let width = if is_regular {
            topology.offsets.len()
        } else {
            (0..nowhere).map(|cell| fill(cell, &mut list)).max().unwrap_or(0)
        };
        let width = if width <= 8 { width.max(1).next_multiple_of(4) } else { width };
        let mut targets = vec![nowhere; topology.cell_count * width];
        if is_regular {
            let mut shifts: Vec<_> = topology.shifts(Way::Forward, topology.move_sets[0]).collect();
            shifts.sort_unstable_by_key(|shift| shift.offset);
            for (cell, row) in (0..nowhere).zip(targets.chunks_mut(width)) {
                for (target, shift) in row.iter_mut().zip(&shifts) {
                    *target = if crate::bits::contains(shift.cells, cell as usize) {
                        cell.wrapping_add_signed(shift.offset)
                    } else {
                        nowhere
                    };
                }
            }
        } else {
            for (cell, row) in (0..nowhere).zip(targets.chunks_mut(width)) {
                row[..fill(cell, &mut list)].copy_from_slice(&list);
            }
        }
        Self { width, targets }
    }

    /// Every cell's list, or none if they are of another length. A length of up to 8 is rounded up to 4 or 8.
    pub(crate) fn rows_of_width<const WIDTH: usize>(&self) -> &[[Cell; WIDTH]] {
        if self.width == WIDTH { self.targets.as_chunks().0 } else { &[] }
    }

    #[inline]
    pub(crate) fn of(&self, cell: Cell) -> &[Cell] {
        &self.targets[cell as usize * self.width..][..self.width]
    }
}
