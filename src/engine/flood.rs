//! **Flooding**: breadth-first search from the starts.

use super::Meter;
use crate::bits::{self, ones_at};
use crate::compile::{Automaton, Cell, Course, Origins, Stop, Topology, Way};

/// Gives each cell within reach its fewest steps. If the meter stops, those that have been given are right.
pub(super) fn flood(automaton: &Automaton, steps: &mut [Option<u32>], meter: &mut Meter) -> Result<(), Stop> {
    let topology = automaton.topology();
    let Origins::Only(starts) = automaton.origins(Way::Forward) else {
        return (0..steps.len().div_ceil(64)).try_for_each(|place| {
            meter.spend(16)?;
            ones_at(place, topology.open_word(place)).for_each(|cell| steps[cell as usize] = Some(0));
            Ok(())
        });
    };
    let starts: Vec<Cell> = starts.iter().copied().filter(|&cell| topology.is_open(cell)).collect();
    meter.spend(starts.len() * topology.courses().len())?;
    starts.iter().for_each(|&cell| steps[cell as usize] = Some(0));
    // Straight lines flood a course each, and keep in step.
    let mut waves: Vec<Wave> = topology.courses().iter().map(|&course| Wave::new(topology, course, &starts)).collect();
    for distance in 1.. {
        for wave in &mut waves {
            wave.advance(topology, meter)?;
            wave.front.iter().for_each(|&cell| _ = steps[cell as usize].get_or_insert(distance));
        }
        waves.retain(|wave| !wave.front.is_empty());
        if waves.is_empty() {
            break;
        }
    }
    Ok(())
}

struct Wave {
    course: Course,
    is_reached: Vec<bool>,
    front: Vec<Cell>,
    next: Vec<Cell>,
}

impl Wave {
    fn new(topology: &Topology, course: Course, starts: &[Cell]) -> Self {
        let mut is_reached = vec![false; topology.cell_count()];
        starts.iter().for_each(|&cell| is_reached[cell as usize] = true);
        Self { course, is_reached, front: starts.to_vec(), next: Vec::new() }
    }

    fn advance(&mut self, topology: &Topology, meter: &mut Meter) -> Result<(), Stop> {
        let (shifts, mut len) = (topology.shifts(Way::Forward, self.course), 0);
        for cells in self.front.chunks(256) {
            meter.spend(cells.len() * shifts.len().max(1))?;
            if topology.has_strays() {
                self.next.truncate(len);
                for &cell in cells {
                    topology.for_each_neighbour(Way::Forward, self.course, cell, |to| {
                        self.next.extend((!std::mem::replace(&mut self.is_reached[to as usize], true)).then_some(to));
                    });
                }
                len = self.next.len();
                continue;
            }
            self.next.resize(self.next.len().max(len + cells.len() * shifts.len() + 1), 0);
            let (next, is_reached) = (&mut self.next[..], &mut self.is_reached[..]);
            for shift in shifts.clone() {
                for &cell in cells {
                    // With no step, the cell stands for its own neighbour, and has been reached. So nothing branches.
                    let to =
                        cell.wrapping_add_signed(shift.offset * i32::from(bits::contains(shift.cells, cell as usize)));
                    next[len] = to;
                    len += usize::from(!std::mem::replace(&mut is_reached[to as usize], true));
                }
            }
        }
        self.front.clear();
        self.front.extend(&self.next[..len]);
        Ok(())
    }
}
