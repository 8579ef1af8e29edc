//! **Regions**: the sets of cells that steps join, either way.
//!
//! A *run* is cells with consecutive numbers, each joined to the next. Runs are merged in a union-find forest. Where two
//! runs lie side by side, only the first step between them is looked at, and the others are dropped 64 at a time.

use crate::bits::{ones_at, window};
use crate::compile::{Cell, Stop, Topology, Way};
use crate::engine::Meter;

pub(crate) const NO_REGION: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    /// By cell. Regions are numbered in the order of their first cells.
    pub(crate) regions: Vec<u32>,
    /// By region.
    pub(crate) sizes: Vec<usize>,
}

/// By run, an earlier one of its region, or itself.
struct Forest(Vec<u32>);

impl Forest {
    #[inline]
    fn root(&mut self, mut run: u32) -> u32 {
        while self.0[run as usize] != run {
            self.0[run as usize] = self.0[self.0[run as usize] as usize];
            run = self.0[run as usize];
        }
        run
    }

    #[inline]
    fn merge(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

/// For each offset that leads to a later cell, a row of the cells that a step joins to the one so far after.
fn joins(topology: &Topology, meter: &mut Meter) -> Result<Vec<(i32, Vec<u64>)>, Stop> {
    let mut joins = vec![(1, vec![0; topology.cell_count().div_ceil(64)])];
    let shifts = Way::BOTH
        .into_iter()
        .flat_map(|way| topology.move_sets().iter().flat_map(move |&move_set| topology.shifts(way, move_set)));
    for shift in shifts.filter(|shift| shift.offset > 0) {
        meter.spend(joins.len() + shift.cells.len())?;
        match joins.iter_mut().find(|(offset, _)| *offset == shift.offset) {
            Some((_, row)) => row.iter_mut().zip(shift.cells).for_each(|(word, cells)| *word |= cells),
            None => joins.push((shift.offset, shift.cells.to_vec())),
        }
    }
    Ok(joins)
}

pub(crate) fn label(topology: &Topology, meter: &mut Meter) -> Result<Labels, Stop> {
    let joins = joins(topology, meter)?;
    let ((_, to_next), places) = (&joins[0], 0..joins[0].1.len());
    let from_before = |place: usize, offset: i32| window(to_next, 64 * place as i64 + i64::from(offset) - 1);
    let firsts: Vec<u64> = places.clone().map(|place| topology.open_word(place) & !from_before(place, 0)).collect();
    let mut run_count = 0;
    let mut runs_before = Vec::with_capacity(firsts.len());
    for word in &firsts {
        runs_before.push(run_count);
        run_count += word.count_ones();
    }
    let run_of = |cell: Cell| {
        runs_before[cell as usize / 64] + (firsts[cell as usize / 64] << (63 - cell % 64)).count_ones() - 1
    };

    let mut forest = Forest((0..run_count).collect());
    for (offset, row) in &joins[1..] {
        for place in places.clone() {
            let repeated = window(row, 64 * place as i64 - 1) & from_before(place, 0) & from_before(place, *offset);
            let cells = row[place] & !repeated;
            meter.spend(2 + 2 * cells.count_ones() as usize)?;
            ones_at(place, cells)
                .for_each(|cell| forest.merge(run_of(cell), run_of(cell.wrapping_add_signed(*offset))));
        }
    }
    for cell in (0..topology.cell_count() as Cell).take_while(|_| topology.has_irregular_steps()) {
        for &move_set in topology.move_sets() {
            let mut tried = 1;
            topology.for_each_neighbour(Way::Forward, move_set, cell, |to| {
                tried += 2;
                forest.merge(run_of(cell), run_of(to));
            });
            meter.spend(tried)?;
        }
    }

    // A run's parent is earlier, so it already holds its region's number.
    let (Forest(mut by_run), mut region_count) = (forest, 0);
    for run in 0..by_run.len() {
        let parent = by_run[run] as usize;
        by_run[run] = if parent == run { region_count } else { by_run[parent] };
        region_count += u32::from(parent == run);
    }
    let (mut regions, mut sizes) = (Vec::with_capacity(64 * places.len()), vec![0; region_count as usize]);
    for place in places {
        meter.spend(32)?;
        let (open, mut runs, mut labels) = (topology.open_word(place), runs_before[place] as usize, [NO_REGION; 64]);
        for bit in ones_at(0, open) {
            runs += (firsts[place] >> bit & 1) as usize;
            labels[bit as usize] = by_run[runs - 1];
            sizes[by_run[runs - 1] as usize] += 1;
        }
        regions.extend(labels);
    }
    regions.truncate(topology.cell_count());
    Ok(Labels { regions, sizes })
}
