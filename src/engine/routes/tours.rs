//! Tours, open or closed: finds one, counts them, or lists them.
//!
//! A closed tour is an open one whose last cell has a step to its first. So the question is split into *parts*, each with one start
//! and with the cells before that start as its ends, and the engines for open tours answer each part.

use super::answer::Best;
use super::listing::{Lister, MOST_LISTED, PATIENCE_PER_CELL};
use super::problem::Scope;
use super::semiring::Weights;
use super::{counts, heaviest};
use crate::compile::{Automaton, Cell, Diagonals, Origins, Stop, Topology, Way};
use crate::engine::{CountMode, Meter};

/// Which tours count, beyond the rules.
#[derive(Clone)]
pub(crate) struct TourQuery {
    pub(crate) automaton: Automaton,
    /// To be met in this order. They are open, and all different.
    pub(crate) waypoints: Vec<Cell>,
    pub(crate) is_closed: bool,
}

/// The open tours under some starts and ends.
struct Part {
    automaton: Automaton,
    /// Whether the closing step may break a rule that depends on the path, so that each tour must be checked.
    needs_check: bool,
}

/// How a query splits into parts.
struct Plan {
    /// A stack of the first cells of the parts, with the next to try on top.
    first_cells: Vec<Cell>,
    /// If every rotation of a closed tour is as good as any other, only one first cell is searched, and each tour is then rotated to
    /// begin on each of these.
    rotations: Option<Vec<Cell>>,
    /// Whether there is no tour at all unless the first part has one.
    is_first_decisive: bool,
}

impl TourQuery {
    fn scope(&self) -> Scope<'_> {
        Scope::Tours(&self.waypoints)
    }

    /// The same with no starts, ends or waypoints.
    fn without_conditions(&self) -> Self {
        let mut automaton = self.automaton.clone();
        Way::BOTH.into_iter().for_each(|way| automaton.set_origins(way, Origins::Anywhere));
        Self { automaton, waypoints: Vec::new(), is_closed: self.is_closed }
    }

    fn plan(&self, meter: &mut Meter) -> Result<Plan, Stop> {
        let topology = self.automaton.topology();
        meter.spend(topology.cell_count())?;
        let mut starts = Vec::new();
        self.automaton.for_each_start(0..topology.cell_count() as Cell, |cell| starts.push(cell));
        let is_free = |way| matches!(self.automaton.origins(way), Origins::Anywhere);
        if is_free(Way::Backward) && self.waypoints.is_empty() {
            // The first open cell is usually a corner, where a tour has the least choice.
            let first_open = (0..topology.cell_count() as Cell).find(|&cell| topology.is_open(cell));
            let first_cells = first_open.filter(|_| !starts.is_empty()).into_iter().collect();
            return Ok(Plan { first_cells, rotations: Some(starts), is_first_decisive: true });
        }
        // One search with no conditions may rule out every first cell at once.
        if starts.len() > 1 && Tours::new(self.without_conditions()).next_tour(meter)?.is_none() {
            starts.clear();
        }
        starts.reverse();
        // Any closed tour that meets the waypoints in order still does so when it is rotated to begin on the first.
        if let Some(index) = starts.iter().position(|cell| Some(cell) == self.waypoints.first()) {
            starts[index..].rotate_left(1);
            return Ok(Plan { first_cells: starts, rotations: None, is_first_decisive: is_free(Way::Backward) });
        }
        Ok(Plan { first_cells: starts, rotations: None, is_first_decisive: false })
    }

    /// The parts for the closed tours that begin on `first`, as a stack with the quickest to search on top.
    fn parts_from(&self, first: Cell) -> Vec<Part> {
        let topology = self.automaton.topology();
        let mut lasts = Vec::new();
        for &move_set in topology.move_sets() {
            topology.for_each_neighbour(Way::Backward, move_set, first, |last| lasts.push(last));
        }
        lasts.retain(|&last| last != first && self.automaton.can_end(last));
        lasts.sort_unstable();
        lasts.dedup();
        let needs_check = |last| {
            topology.move_sets().len() > 1
                || topology.self_crossing_blocks().is_some_and(|blocks| blocks.diagonal(last, first).is_some())
        };
        let part = |wanted: bool| {
            let ends: Vec<Cell> = lasts.iter().copied().filter(|&last| needs_check(last) == wanted).collect();
            let mut automaton = Some(self.automaton.clone()).filter(|_| !ends.is_empty())?;
            automaton.set_origins(Way::Forward, Origins::only(&[first]));
            automaton.set_origins(Way::Backward, Origins::only(&ends));
            Some(Part { automaton, needs_check: wanted })
        };
        [true, false].into_iter().filter_map(part).collect()
    }

    /// The number of tours, reduced by `mode`. After an error, `count` has those found so far.
    pub(crate) fn count(&self, mode: CountMode, count: &mut u64, meter: &mut Meter) -> Result<(), Stop> {
        if mode.enough() <= MOST_LISTED {
            let mut tours = Tours::new(self.clone());
            let allowance = PATIENCE_PER_CELL * self.automaton.topology().cell_count() as u64;
            while *count < mode.enough() && tours.next_within(allowance, meter)?.is_some() {
                *count += 1;
            }
            if *count == mode.enough() || tours.is_finished() {
                return Ok(());
            }
        }
        let mut total = 0;
        let outcome = self.count_parts(mode, &mut total, meter);
        *count = total.max(*count);
        outcome
    }

    fn count_parts(&self, mode: CountMode, total: &mut u64, meter: &mut Meter) -> Result<(), Stop> {
        if !self.is_closed {
            return counts::count_into(&self.automaton, self.scope(), mode, total, meter).map(|_| ());
        }
        let plan = self.plan(meter)?;
        let copies = plan.rotations.map_or(1, |starts| starts.len() as u64);
        let mut has_tour = false;
        for &first in plan.first_cells.iter().rev() {
            for part in self.parts_from(first) {
                let mut count = 0;
                let is_remainder = matches!(mode, CountMode::Modulo(_));
                let part_mode = if is_remainder { mode } else { CountMode::AtMost(mode.enough().div_ceil(copies)) };
                let outcome = if part.needs_check {
                    self.count_checked(&part, part_mode, &mut count, meter)
                } else {
                    counts::count_into(&part.automaton, self.scope(), part_mode, &mut count, meter).map(|_| ())
                };
                // A remainder of 0 does not show that there is none.
                has_tour |= count > 0 || is_remainder;
                *total = mode.add_part(*total, mode.multiply(count, copies));
                outcome?;
            }
            if *total >= mode.enough() || plan.is_first_decisive && !has_tour {
                break;
            }
        }
        Ok(())
    }

    fn count_checked(&self, part: &Part, mode: CountMode, count: &mut u64, meter: &mut Meter) -> Result<(), Stop> {
        let mut lister = Lister::new(&part.automaton, self.scope(), Vec::new(), meter)?;
        while *count < mode.enough()
            && let Some(tour) = lister.next_path(u64::MAX, meter)?
        {
            *count += u64::from(can_close(part.automaton.topology(), tour));
        }
        Ok(())
    }
}

/// Whether `tour` still keeps to one move set, and does not cross itself, after a step back to its first cell.
fn can_close(topology: &Topology, tour: &[Cell]) -> bool {
    let closed = [tour, &tour[..1]].concat();
    let keeps_to = |&move_set| closed.windows(2).all(|step| topology.has_step(move_set, step[0], step[1]));
    topology.move_sets().iter().any(keeps_to) && Diagonals::new(topology.self_crossing_blocks()).allows_path(&closed)
}

/// A lazy listing of tours.
pub(crate) struct Tours {
    query: TourQuery,
    /// `None` until the first tour is asked for, and for open tours.
    plan: Option<Plan>,
    has_begun: bool,
    has_found: bool,
    first_cells_tried: usize,
    /// The parts that remain for the current first cell.
    parts: Vec<Part>,
    current: Option<PartListing>,
    latest: Vec<Cell>,
    /// How many rotations of `latest` have been given.
    rotations_done: usize,
}

struct PartListing {
    part: Part,
    /// The first tour of the part, which the quickest engines found.
    guide: Vec<Cell>,
    /// It is built only when a second tour is wanted.
    lister: Option<Lister>,
}

impl Tours {
    pub(crate) fn new(query: TourQuery) -> Self {
        Self {
            query,
            plan: None,
            has_begun: false,
            has_found: false,
            first_cells_tried: 0,
            parts: Vec::new(),
            current: None,
            latest: Vec::new(),
            rotations_done: usize::MAX,
        }
    }

    pub(crate) fn next_tour(&mut self, meter: &mut Meter) -> Result<Option<&[Cell]>, Stop> {
        self.next_within(u64::MAX, meter)
    }

    /// After `None`, whether that was the end of the tours, and not of the steps allowed.
    fn is_finished(&self) -> bool {
        self.current.is_none()
    }

    /// The next tour, unless backtracking takes more than `steps` to find it.
    fn next_within(&mut self, steps: u64, meter: &mut Meter) -> Result<Option<&[Cell]>, Stop> {
        if !std::mem::replace(&mut self.has_begun, true) {
            if self.query.is_closed {
                self.plan = Some(self.query.plan(meter)?);
            } else {
                self.parts.push(Part { automaton: self.query.automaton.clone(), needs_check: false });
            }
        }
        let rotation_count = self.plan.as_ref().and_then(|plan| plan.rotations.as_ref()).map_or(1, Vec::len);
        if self.rotations_done >= rotation_count {
            if !self.find_next(steps, meter)? {
                return Ok(None);
            }
            self.has_found = true;
            self.rotations_done = 0;
        }
        if let Some(Plan { rotations: Some(starts), .. }) = &self.plan {
            meter.spend(self.latest.len() / 4)?;
            let index = self.latest.iter().position(|&cell| cell == starts[self.rotations_done]);
            self.latest.rotate_left(index.expect("a tour has every open cell"));
        }
        self.rotations_done += 1;
        Ok(Some(&self.latest))
    }

    /// Puts the next tour of a part in `latest`, and returns whether there was one.
    fn find_next(&mut self, steps: u64, meter: &mut Meter) -> Result<bool, Stop> {
        loop {
            if let Some(PartListing { part, guide, lister }) = &mut self.current {
                let lister = match lister {
                    Some(lister) => lister,
                    None => lister.insert(Lister::new(&part.automaton, self.query.scope(), guide.clone(), meter)?),
                };
                let pause_at = meter.steps().saturating_add(steps);
                while let Some(tour) = lister.next_path(pause_at, meter)? {
                    if tour != guide && (!part.needs_check || can_close(part.automaton.topology(), tour)) {
                        self.latest = tour.to_vec();
                        return Ok(true);
                    }
                }
                if !lister.is_finished() {
                    return Ok(false);
                }
                self.current = None;
            }
            let Some(part) = self.next_part(meter)? else { return Ok(false) };
            let best = heaviest::best(&part.automaton, self.query.scope(), Weights::Cells, Best::None, meter);
            // A search that finds a tour as its budget ends still has a whole one.
            let Best::Found(route) = best else {
                meter.stop().map_or(Ok(()), Err)?;
                continue;
            };
            let is_wanted = !part.needs_check || can_close(part.automaton.topology(), &route.cells);
            self.latest.clone_from(&route.cells);
            self.current = Some(PartListing { part, guide: route.cells, lister: None });
            if is_wanted {
                return Ok(true);
            }
        }
    }

    fn next_part(&mut self, meter: &mut Meter) -> Result<Option<Part>, Stop> {
        while self.parts.is_empty()
            && let Some(plan) = &mut self.plan
            && (self.has_found || !plan.is_first_decisive || self.first_cells_tried == 0)
            && let Some(first) = plan.first_cells.pop()
        {
            meter.spend(16)?;
            self.parts = self.query.parts_from(first);
            self.first_cells_tried += 1;
        }
        Ok(self.parts.pop())
    }
}
