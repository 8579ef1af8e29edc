//! **Flooding**: breadth-first search from the starts.

use crate::bits::{self, ones_at};
use crate::compile::{Automaton, Cell, Diagonals, MoveSet, Origins, Stop, Topology, Way};
use crate::engine::routes;
use crate::engine::routes::{Best, Scope, Weights};
use crate::engine::support::{CountRange, Meter};

/// By cell, the fewest steps from a start. If the meter stops, those that have been found are right.
pub(crate) fn flood(automaton: &Automaton, meter: &mut Meter) -> Vec<Option<u32>> {
    let mut steps = vec![None; automaton.topology().cell_count()];
    let _stopped = fill_steps(automaton, &mut steps, meter);
    steps
}

fn fill_steps(automaton: &Automaton, steps: &mut [Option<u32>], meter: &mut Meter) -> Result<(), Stop> {
    if !automaton.topology().can_cross_itself() {
        return flood_freely(automaton, steps, meter);
    }
    let mut free = vec![None; steps.len()];
    let _stopped = flood_freely(automaton, &mut free, meter);
    keep_uncrossed(automaton, &free, steps, meter)
}

/// Finds a shortest way to each cell of `free` that does not cross itself. Mostly one is as short, since a crossing can be
/// cut short by a side of its block.
fn keep_uncrossed(
    automaton: &Automaton,
    free: &[Option<u32>],
    steps: &mut [Option<u32>],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let topology = automaton.topology();
    let starts = (0..free.len() as Cell).filter(|&cell| free[cell as usize] == Some(0));
    let (mut options, mut trail): (Vec<Cell>, Vec<Cell>) = (starts.collect(), Vec::new());
    let mut diagonals = Diagonals::new(topology.own_blocks());
    // Depth-first along the shortest ways, so that the steps before a cell are at hand.
    while let Some(cell) = options.pop() {
        let distance = free[cell as usize].unwrap_or(0);
        if steps[cell as usize].replace(distance).is_some() {
            continue;
        }
        trail[(distance as usize).saturating_sub(1)..].windows(2).for_each(|step| diagonals.remove(step[0], step[1]));
        trail.truncate(distance as usize);
        trail.last().into_iter().for_each(|&before| diagonals.add(before, cell));
        trail.push(cell);
        meter.spend(16)?;
        if let &[move_set] = topology.move_sets() {
            topology.for_each_neighbour(Way::Forward, move_set, cell, |to| {
                options.extend((free[to as usize] == Some(distance + 1) && diagonals.allows(cell, to)).then_some(to));
            });
        }
    }
    let (mut aimed, costs) = (automaton.clone(), vec![-1; free.len()]);
    for cell in 0..free.len() {
        if free[cell].is_some() && steps[cell].is_none() {
            aimed.set_origins(Way::Backward, Origins::Only([cell as Cell].into()));
            let lightest = routes::best(&aimed, Scope::Lengths(CountRange::ANY), Weights::ByCell(&costs), meter);
            meter.stop().map_or(Ok(()), Err)?;
            steps[cell] = if let Best::Found(route) = lightest { Some(route.cells.len() as u32 - 1) } else { None };
        }
    }
    Ok(())
}

fn flood_freely(automaton: &Automaton, steps: &mut [Option<u32>], meter: &mut Meter) -> Result<(), Stop> {
    let topology = automaton.topology();
    let Origins::Only(starts) = automaton.origins(Way::Forward) else {
        return (0..steps.len().div_ceil(64)).try_for_each(|place| {
            meter.spend(16)?;
            ones_at(place, topology.open_word(place)).for_each(|cell| steps[cell as usize] = Some(0));
            Ok(())
        });
    };
    let starts: Vec<Cell> = starts.iter().copied().filter(|&cell| topology.is_open(cell)).collect();
    meter.spend(starts.len() * topology.move_sets().len())?;
    starts.iter().for_each(|&cell| steps[cell as usize] = Some(0));
    // Straight lines flood a move set each, and keep in step.
    let mut waves: Vec<Wave> =
        topology.move_sets().iter().map(|&move_set| Wave::new(topology, move_set, &starts)).collect();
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
    move_set: MoveSet,
    is_reached: Vec<bool>,
    front: Vec<Cell>,
    next: Vec<Cell>,
}

impl Wave {
    fn new(topology: &Topology, move_set: MoveSet, starts: &[Cell]) -> Self {
        let mut is_reached = vec![false; topology.cell_count()];
        starts.iter().for_each(|&cell| is_reached[cell as usize] = true);
        Self { move_set, is_reached, front: starts.to_vec(), next: Vec::new() }
    }

    fn advance(&mut self, topology: &Topology, meter: &mut Meter) -> Result<(), Stop> {
        let (shifts, mut len) = (topology.shifts(Way::Forward, self.move_set), 0);
        for cells in self.front.chunks(256) {
            meter.spend(cells.len() * shifts.len().max(1))?;
            if topology.has_irregular_steps() {
                self.next.truncate(len);
                for &cell in cells {
                    topology.for_each_neighbour(Way::Forward, self.move_set, cell, |to| {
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
