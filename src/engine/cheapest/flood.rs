//! **Flood fill**: the fewest steps from a start to each cell, by breadth-first search.
//!
//! Each [`MoveSet`], which is the steps that one path may mix, has a search of its own. A rule against crossing is ignored at
//! first, and the distances are then checked against it.

use crate::bits::{self, ones_at};
use crate::compile::{Automaton, Cell, Diagonals, MoveSet, Origins, Stop, Topology, Way};
use crate::engine::routes::{self, Best, Scope, Weights};
use crate::engine::{CountRange, Meter};

/// By cell, the fewest steps from a start. If the meter stops, those that have been found are right.
pub(crate) fn flood(automaton: &Automaton, meter: &mut Meter) -> Vec<Option<u32>> {
    let mut steps = vec![None; automaton.topology().cell_count()];
    let _stopped = fill_steps(automaton, &mut steps, meter);
    steps
}

fn fill_steps(automaton: &Automaton, steps: &mut [Option<u32>], meter: &mut Meter) -> Result<(), Stop> {
    if !automaton.topology().can_cross_itself() {
        return fill_ignoring_crossings(automaton, steps, meter);
    }
    let mut relaxed = vec![None; steps.len()];
    let _stopped = fill_ignoring_crossings(automaton, &mut relaxed, meter);
    fill_uncrossed(automaton, &relaxed, steps, meter)
}

/// Fills in `steps` for paths that do not cross themselves, given the `relaxed` distances for those that may. They are mostly
/// the same, since a path that crosses itself in a 2x2 block can usually take a short cut along a side of the block.
fn fill_uncrossed(
    automaton: &Automaton,
    relaxed: &[Option<u32>],
    steps: &mut [Option<u32>],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let topology = automaton.topology();
    let starts = (0..relaxed.len() as Cell).filter(|&cell| relaxed[cell as usize] == Some(0));
    let mut stack: Vec<Cell> = starts.collect();
    let mut path: Vec<Cell> = Vec::new();
    let mut diagonals = Diagonals::new(topology.self_crossing_blocks());
    // Depth-first along the shortest paths, so that the diagonal steps before a cell are known.
    while let Some(cell) = stack.pop() {
        let distance = relaxed[cell as usize].unwrap_or(0);
        if steps[cell as usize].replace(distance).is_some() {
            continue;
        }
        for step in path[(distance as usize).saturating_sub(1)..].windows(2) {
            diagonals.remove(step[0], step[1]);
        }
        path.truncate(distance as usize);
        if let Some(&previous) = path.last() {
            diagonals.add(previous, cell);
        }
        path.push(cell);
        meter.spend(16)?;
        if let &[move_set] = topology.move_sets() {
            topology.for_each_neighbour(Way::Forward, move_set, cell, |to| {
                if relaxed[to as usize] == Some(distance + 1) && diagonals.allows(cell, to) {
                    stack.push(to);
                }
            });
        }
    }
    // Each cell that was missed gets an exact search. With every weight -1, the heaviest path is the shortest.
    let mut to_one_cell = automaton.clone();
    let weights = vec![-1; relaxed.len()];
    for cell in 0..relaxed.len() {
        if relaxed[cell].is_some() && steps[cell].is_none() {
            to_one_cell.set_origins(Way::Backward, Origins::Only([cell as Cell].into()));
            let shortest =
                routes::best(&to_one_cell, Scope::Lengths(CountRange::ANY), Weights::ByCell(&weights), meter);
            meter.stop().map_or(Ok(()), Err)?;
            steps[cell] = if let Best::Found(route) = shortest { Some(route.cells.len() as u32 - 1) } else { None };
        }
    }
    Ok(())
}

fn fill_ignoring_crossings(automaton: &Automaton, steps: &mut [Option<u32>], meter: &mut Meter) -> Result<(), Stop> {
    let topology = automaton.topology();
    let Origins::Only(starts) = automaton.origins(Way::Forward) else {
        // Every open cell is a start.
        for word_index in 0..steps.len().div_ceil(64) {
            meter.spend(16)?;
            for cell in ones_at(word_index, topology.open_word(word_index)) {
                steps[cell as usize] = Some(0);
            }
        }
        return Ok(());
    };
    let starts: Vec<Cell> = starts.iter().copied().filter(|&cell| topology.is_open(cell)).collect();
    meter.spend(starts.len() * topology.move_sets().len())?;
    for &cell in &starts {
        steps[cell as usize] = Some(0);
    }
    // The searches advance together, so the first to reach a cell gives its distance.
    let mut searches: Vec<BreadthFirst> =
        topology.move_sets().iter().map(|&move_set| BreadthFirst::new(topology, move_set, &starts)).collect();
    for distance in 1.. {
        for search in &mut searches {
            search.advance(topology, meter)?;
            for &cell in &search.frontier {
                steps[cell as usize].get_or_insert(distance);
            }
        }
        searches.retain(|search| !search.frontier.is_empty());
        if searches.is_empty() {
            break;
        }
    }
    Ok(())
}

struct BreadthFirst {
    move_set: MoveSet,
    is_reached: Vec<bool>,
    /// The cells at the current distance.
    frontier: Vec<Cell>,
    /// Scratch space for those at the next.
    next: Vec<Cell>,
}

impl BreadthFirst {
    fn new(topology: &Topology, move_set: MoveSet, starts: &[Cell]) -> Self {
        let mut is_reached = vec![false; topology.cell_count()];
        for &cell in starts {
            is_reached[cell as usize] = true;
        }
        Self { move_set, is_reached, frontier: starts.to_vec(), next: Vec::new() }
    }

    fn advance(&mut self, topology: &Topology, meter: &mut Meter) -> Result<(), Stop> {
        let shifts = topology.shifts(Way::Forward, self.move_set);
        let mut len = 0;
        for cells in self.frontier.chunks(256) {
            meter.spend(cells.len() * shifts.len().max(1))?;
            if topology.has_irregular_steps() {
                self.next.truncate(len);
                for &cell in cells {
                    topology.for_each_neighbour(Way::Forward, self.move_set, cell, |to| {
                        if !std::mem::replace(&mut self.is_reached[to as usize], true) {
                            self.next.push(to);
                        }
                    });
                }
                len = self.next.len();
                continue;
            }
            self.next.resize(self.next.len().max(len + cells.len() * shifts.len() + 1), 0);
            let next = &mut self.next[..];
            let is_reached = &mut self.is_reached[..];
            for shift in shifts.clone() {
                for &cell in cells {
                    // Branch-free: always write, and advance only if the cell is new. A cell without this step adds
                    // 0, which leads to itself, and so to a cell that has been reached.
                    let to =
                        cell.wrapping_add_signed(shift.offset * i32::from(bits::contains(shift.cells, cell as usize)));
                    next[len] = to;
                    len += usize::from(!std::mem::replace(&mut is_reached[to as usize], true));
                }
            }
        }
        self.frontier.clear();
        self.frontier.extend(&self.next[..len]);
        Ok(())
    }
}
