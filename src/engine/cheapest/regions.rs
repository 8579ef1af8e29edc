//! **Connected-component labelling**: the regions that steps join, in either direction, by union-find over runs.
//!
//! A *run* is cells with consecutive numbers, each joined to the next, usually along a row. Where two runs lie side
//! by side, only the first step between them needs a union. The others are dropped 64 at a time by bitwise operations.
//!
//! ```text
//! 0 0 0 # 1       run 2 meets run 0 in two places, and is merged with it at the first
//! # 2 2 2 2
//! ```

use crate::bits::{ones, ones_at, window};
use crate::compile::{Cell, Stop, Topology, Way};
use crate::engine::Meter;

/// The label of a barred cell.
pub(crate) const NO_REGION: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    /// By cell. Regions are numbered in the order of their first cells.
    pub(crate) regions: Vec<u32>,
    /// By region, its number of cells.
    pub(crate) sizes: Vec<usize>,
}

struct UnionFind {
    /// By run, an earlier run of its region, or itself if it is the first.
    parents: Vec<u32>,
}

impl UnionFind {
    /// With path halving.
    #[inline]
    fn find(&mut self, mut run: u32) -> u32 {
        while self.parents[run as usize] != run {
            self.parents[run as usize] = self.parents[self.parents[run as usize] as usize];
            run = self.parents[run as usize];
        }
        run
    }

    #[inline]
    fn union(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Each run's region, and the number of regions.
    fn into_regions(self) -> (Vec<u32>, u32) {
        // Parents are replaced by regions in place. A run's parent is earlier, so its region is known by then.
        let mut regions = self.parents;
        let mut region_count = 0;
        for run in 0..regions.len() {
            let parent = regions[run] as usize;
            regions[run] = if parent == run { region_count } else { regions[parent] };
            region_count += u32::from(parent == run);
        }
        (regions, region_count)
    }
}

/// The undirected edges between cells whose numbers differ by `offset`, which is positive.
struct Edges {
    offset: i32,
    /// A bit set of the earlier cell of each.
    cells: Vec<u64>,
}

/// The edges of all the [shifts](crate::compile::Shift), one item for each offset. The first has offset 1.
fn edges_by_offset(topology: &Topology, meter: &mut Meter) -> Result<Vec<Edges>, Stop> {
    let mut all = vec![Edges { offset: 1, cells: vec![0; topology.cell_count().div_ceil(64)] }];
    // A step to an earlier cell has a positive offset when it is followed backward.
    for way in Way::BOTH {
        let shifts = topology.move_sets().iter().flat_map(|&move_set| topology.shifts(way, move_set));
        for shift in shifts.filter(|shift| shift.offset > 0) {
            meter.spend(all.len() + shift.cells.len())?;
            match all.iter_mut().find(|edges| edges.offset == shift.offset) {
                Some(edges) => edges.cells.iter_mut().zip(shift.cells).for_each(|(word, more)| *word |= more),
                None => all.push(Edges { offset: shift.offset, cells: shift.cells.to_vec() }),
            }
        }
    }
    Ok(all)
}

/// Numbers the runs in order, as a rank query on the bit set of their first cells.
struct Runs {
    first_cells: Vec<u64>,
    /// By word of that set, the runs that begin in earlier words.
    counts_before: Vec<u32>,
    count: u32,
}

impl Runs {
    fn new(first_cells: Vec<u64>) -> Self {
        let mut counts_before = Vec::with_capacity(first_cells.len());
        let mut count = 0;
        for word in &first_cells {
            counts_before.push(count);
            count += word.count_ones();
        }
        Self { first_cells, counts_before, count }
    }

    /// The run of an open cell is the last that begins on or before it.
    #[inline]
    fn of(&self, cell: Cell) -> u32 {
        let word_index = cell as usize / 64;
        let up_to_cell = self.first_cells[word_index] << (63 - cell % 64);
        self.counts_before[word_index] + up_to_cell.count_ones() - 1
    }
}

pub(crate) fn label_regions(topology: &Topology, meter: &mut Meter) -> Result<Labels, Stop> {
    let all_edges = edges_by_offset(topology, meter)?;
    let joined_to_next = &all_edges[0].cells;
    let word_count = joined_to_next.len();
    // For each of a word's 64 cells, whether the cell `offset` after it is in the same run as the cell before that.
    let continues_run =
        |word_index: usize, offset: i32| window(joined_to_next, 64 * word_index as i64 + i64::from(offset) - 1);
    let runs = Runs::new((0..word_count).map(|index| topology.open_word(index) & !continues_run(index, 0)).collect());

    let mut sets = UnionFind { parents: (0..runs.count).collect() };
    for Edges { offset, cells } in &all_edges[1..] {
        for word_index in 0..word_count {
            // An edge adds nothing if the cell before has one too, and the two edges join the same two runs.
            let follows_edge = window(cells, 64 * word_index as i64 - 1);
            let redundant = follows_edge & continues_run(word_index, 0) & continues_run(word_index, *offset);
            let needed = cells[word_index] & !redundant;
            meter.spend(2 + 2 * needed.count_ones() as usize)?;
            for cell in ones_at(word_index, needed) {
                sets.union(runs.of(cell), runs.of(cell.wrapping_add_signed(*offset)));
            }
        }
    }
    if topology.has_irregular_steps() {
        // Some steps belong to no shift, so each cell's steps are listed.
        for cell in 0..topology.cell_count() as Cell {
            for &move_set in topology.move_sets() {
                let mut steps_taken = 1;
                topology.for_each_neighbour(Way::Forward, move_set, cell, |to| {
                    steps_taken += 2;
                    sets.union(runs.of(cell), runs.of(to));
                });
                meter.spend(steps_taken)?;
            }
        }
    }

    let (region_of_run, region_count) = sets.into_regions();
    let mut regions = Vec::with_capacity(64 * word_count);
    let mut sizes = vec![0; region_count as usize];
    for word_index in 0..word_count {
        meter.spend(32)?;
        let mut runs_begun = runs.counts_before[word_index] as usize;
        let mut labels = [NO_REGION; 64];
        for bit in ones(topology.open_word(word_index)) {
            runs_begun += (runs.first_cells[word_index] >> bit & 1) as usize;
            let region = region_of_run[runs_begun - 1];
            labels[bit as usize] = region;
            sizes[region as usize] += 1;
        }
        regions.extend(labels);
    }
    regions.truncate(topology.cell_count());
    Ok(Labels { regions, sizes })
}
