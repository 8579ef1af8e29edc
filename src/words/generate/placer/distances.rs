//! Lower bounds on the steps that a path still needs: to a cell where it may end, or to touch two opposite sides of the board.

use std::collections::VecDeque;

use crate::compile::{Cell, Stop, Topology};
use crate::engine::Meter;
use crate::words::generate::geometry::for_each_adjacent;

const UNREACHABLE: u32 = u32::MAX / 2;

/// The sides that a path has touched: top, bottom, left and right, as bits 0 to 3.
#[derive(Clone, Copy, Default)]
pub(super) struct Touched(u8);

/// Those of the smallest rectangle that holds every usable cell.
pub(super) struct Sides {
    /// By side and then by cell, the fewest steps to that side.
    distances: Vec<Vec<u32>>,
    /// The fewest steps from the top to the bottom, and from the left to the right.
    gaps: [u32; 2],
}

impl Sides {
    pub(super) fn new(topology: &Topology, is_usable: &[bool], meter: &mut Meter) -> Result<Self, Stop> {
        let usable = || (0..is_usable.len() as Cell).filter(|&cell| is_usable[cell as usize]);
        let mut sides = Self { distances: Vec::new(), gaps: [UNREACHABLE; 2] };
        for axis in 0..2 {
            let coordinate = |cell: Cell| [topology.pos_of(cell).row, topology.pos_of(cell).col][axis];
            let first = usable().map(coordinate).min();
            let last = usable().map(coordinate).max();
            let cells_at = |side: Option<usize>| usable().filter(move |&cell| Some(coordinate(cell)) == side);
            let from_first = distances_from(cells_at(first).collect(), topology, is_usable, meter)?;
            let from_last = distances_from(cells_at(last).collect(), topology, is_usable, meter)?;
            sides.gaps[axis] = cells_at(last).map(|cell| from_first[cell as usize]).min().unwrap_or(UNREACHABLE);
            sides.distances.extend([from_first, from_last]);
        }
        Ok(sides)
    }

    /// `touched`, and the sides that `cell` is on.
    pub(super) fn after(&self, touched: Touched, cell: Cell) -> Touched {
        let on_sides = (0..4).map(|side| u8::from(self.distances[side][cell as usize] == 0) << side);
        Touched(touched.0 | on_sides.sum::<u8>())
    }

    /// For a path that is on `cell`. It is 0 once the path spans the board.
    pub(super) fn steps_needed(&self, touched: Touched, cell: Cell) -> usize {
        let on_axis = |axis: usize| {
            let to_first = self.distances[2 * axis][cell as usize];
            let to_last = self.distances[2 * axis + 1][cell as usize];
            match touched.0 >> (2 * axis) & 0b11 {
                0b00 => to_first.min(to_last) + self.gaps[axis],
                0b01 => to_last,
                0b10 => to_first,
                _ => 0,
            }
        };
        on_axis(0).min(on_axis(1)) as usize
    }
}

/// By cell, the fewest steps to one of the cells in `queue`, if each step could be taken either way. It is a breadth-first search.
pub(super) fn distances_from(
    mut queue: VecDeque<Cell>,
    topology: &Topology,
    is_usable: &[bool],
    meter: &mut Meter,
) -> Result<Vec<u32>, Stop> {
    let mut distances = vec![UNREACHABLE; is_usable.len()];
    for &cell in &queue {
        distances[cell as usize] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        meter.spend(16)?;
        let distance = distances[cell as usize] + 1;
        for_each_adjacent(topology, cell, &mut |next| {
            if is_usable[next as usize] && distances[next as usize] == UNREACHABLE {
                distances[next as usize] = distance;
                queue.push_back(next);
            }
        });
    }
    Ok(distances)
}
