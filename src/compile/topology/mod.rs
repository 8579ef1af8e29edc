//! The graph of legal steps for one shape of grid, stored as a bit set for each direction.
//!
//! Cells are numbered row by row, so most steps add one of a few *offsets* to that number. A [`Shift`] is one
//! such offset, with a bit for each cell that may take it. With four neighbours:
//!
//! ```text
//! cells       shift   offset   cells 0 to 5
//! 0 1 2       up        -3     . . . x x x
//! 3 4 5       right     +1     x x . x x .
//!             down      +3     x x x . . .
//!             left      -1     . x x . x x
//! ```
//!
//! A whole set of cells can then take a step at once, by shifting its bits. A custom neighbourhood may have too many
//! offsets for that. The steps that get no shift are *irregular*, and are listed one by one.

mod adjacency;
mod build;
mod cache;
mod irregular_steps;
mod move_set;
mod neighbour_masks;
mod reopen;
#[cfg(feature = "routes")]
mod step_table;

use std::sync::OnceLock;

pub(crate) use adjacency::Adjacency;
use irregular_steps::IrregularSteps;
use move_set::sort_by_offset;
pub(crate) use move_set::{MoveSet, Shift};
use neighbour_masks::NeighbourMasks;
#[cfg(feature = "routes")]
pub(crate) use step_table::{DirectionGroup, StepTable};

use super::{Blocks, Cell, Columns, Reuse, Way};
use crate::bit_set::{self, BitVec};
use crate::bits::ones;
use crate::grid::{Pos, Shape};

/// The rules of movement compiled for one shape of grid: a directed graph that says which cell leads to which.
///
/// It knows nothing of what the cells hold, so grids of one shape share it. Barred cells and steps are already left out
/// of the graph. The rules that depend on the path so far (reuse and crossing) are only recorded, and the engines
/// enforce them.
///
/// A *walk* is any sequence of cells joined by steps of one [`MoveSet`]. A *path* is a walk that also obeys those two rules.
#[derive(Clone, Debug)]
pub(crate) struct Topology {
    shape: Shape,
    cell_count: usize,
    columns: Columns,
    reuse: Reuse,
    /// The 2x2 blocks of cells whose two diagonals cross. `None` if steps may cross.
    blocks: Option<Blocks>,
    /// Whether some move set has both diagonals of one of those blocks, or had before a cell was barred.
    can_cross_itself: bool,
    /// One with every step or, if paths must be straight, one for each direction.
    move_sets: Vec<MoveSet>,
    /// The offset of each shift, going forward. The shifts of one move set are consecutive.
    offsets: Vec<i32>,
    /// Forward and then backward, the [`Shift::cells`] of every shift, end to end. Each takes [`Self::word_count`] words.
    shift_cells: [Vec<u64>; 2],
    /// Forward and then backward.
    irregular_steps: [IrregularSteps; 2],
    /// Whether there were any before the barred ones were removed.
    had_irregular_steps: bool,
    /// The cells that are not barred. `None` if the rules bar no cells.
    open_cells: Option<BitVec>,
    /// Forward and then backward.
    neighbour_masks: [OnceLock<Box<NeighbourMasks>>; 2],
    adjacency: OnceLock<Adjacency>,
    #[cfg(feature = "routes")]
    step_table: OnceLock<StepTable>,
}

impl Topology {
    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// How many `u64` words a bit set of the cells takes.
    #[inline]
    fn word_count(&self) -> usize {
        self.cell_count.div_ceil(64)
    }

    #[inline]
    pub(crate) fn pos_of(&self, cell: Cell) -> Pos {
        self.columns.pos_of(cell)
    }

    #[inline]
    #[cfg(feature = "routes")]
    pub(crate) fn columns(&self) -> Columns {
        self.columns
    }

    #[inline]
    pub(crate) fn reuse(&self) -> Reuse {
        self.reuse
    }

    /// Whether a path may use a cell more than once.
    #[inline]
    pub(crate) fn may_reuse(&self) -> bool {
        match self.reuse {
            Reuse::Never => false,
            Reuse::Revisit | Reuse::Stay => true,
        }
    }

    /// The 2x2 blocks in which steps may not cross, whether of one path or of two. `None` if the rules allow crossing.
    #[inline]
    pub(crate) fn blocks(&self) -> Option<Blocks> {
        self.blocks
    }

    /// [`Self::blocks`] for a search of single paths. It is `None` where no walk could cross itself anyway, as with four
    /// neighbours, so that the rule then costs nothing.
    #[inline]
    pub(crate) fn self_crossing_blocks(&self) -> Option<Blocks> {
        self.blocks.filter(|_| self.can_cross_itself)
    }

    /// Whether the rules forbid crossing and some walk might do it, so that an engine has to check.
    #[inline]
    pub(crate) fn can_cross_itself(&self) -> bool {
        self.can_cross_itself
    }

    /// Whether the legal next steps depend only on the current cell, and not on the path so far.
    #[inline]
    pub(crate) fn is_every_walk_a_path(&self) -> bool {
        self.may_reuse() && !self.can_cross_itself
    }

    /// There is always at least one.
    #[inline]
    pub(crate) fn move_sets(&self) -> &[MoveSet] {
        &self.move_sets
    }

    /// Whether the rules have a test that bars cells, even if it barred none.
    #[inline]
    pub(super) fn may_have_barred_cells(&self) -> bool {
        self.open_cells.is_some()
    }

    /// Whether it has one move set and at most 64 cells, so that [`Self::neighbour_masks`] may be used.
    #[inline]
    pub(crate) fn is_one_word(&self) -> bool {
        self.cell_count <= 64 && self.move_sets.len() == 1
    }

    /// One word of the bit set of open cells: those that are not barred.
    #[inline]
    pub(crate) fn open_word(&self, word_index: usize) -> u64 {
        match &self.open_cells {
            Some(open) => bit_set::word(open, word_index),
            None => all_cells_in_word(word_index, self.cell_count),
        }
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open_cells.as_ref().is_none_or(|open| open[cell as usize])
    }

    #[cfg(feature = "routes")]
    pub(crate) fn open_count(&self) -> usize {
        (0..self.word_count()).map(|word_index| self.open_word(word_index).count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn has_irregular_steps(&self) -> bool {
        !self.irregular_steps[Way::Forward as usize].is_empty()
    }

    /// Whether an irregular step leaves `cell` or arrives at it.
    pub(super) fn touches_irregular_step(&self, cell: Cell) -> bool {
        self.irregular_steps.iter().any(|steps| steps.has_step_from(cell))
    }

    /// The shifts of `move_set`. They hold all its steps unless there are [irregular ones](Self::has_irregular_steps).
    #[inline]
    pub(crate) fn shifts(&self, way: Way, move_set: MoveSet) -> impl ExactSizeIterator<Item = Shift<'_>> + Clone {
        let shift_cells = &self.shift_cells[way as usize];
        let word_count = self.word_count();
        move_set.shifts().map(move |shift| Shift {
            offset: way.orient(self.offsets[shift]),
            cells: &shift_cells[shift * word_count..][..word_count],
        })
    }

    /// Visits each cell one step from `cell`, once.
    #[inline(always)]
    pub(crate) fn for_each_neighbour(&self, way: Way, move_set: MoveSet, cell: Cell, mut visit: impl FnMut(Cell)) {
        let shift_cells = &self.shift_cells[way as usize];
        let word_count = self.word_count();
        let mut word_index = move_set.shifts().start * word_count + cell as usize / 64;
        for offsets in self.offsets[move_set.shifts()].chunks(64) {
            // Collect the cell's bit from every shift first. A branch on each would be mispredicted at the grid's edges.
            let mut usable_shifts = 0;
            for shift in 0..offsets.len() {
                usable_shifts |= (shift_cells[word_index] >> (cell % 64) & 1) << shift;
                word_index += word_count;
            }
            for shift in ones(usable_shifts) {
                visit(cell.wrapping_add_signed(way.orient(offsets[shift as usize])));
            }
        }
        if self.has_irregular_steps() {
            self.for_each_irregular_neighbour(way, move_set, cell, &mut visit);
        }
    }

    /// Visits each cell one irregular step from `cell`, once, in increasing order.
    #[inline(always)]
    pub(crate) fn for_each_irregular_neighbour(
        &self,
        way: Way,
        move_set: MoveSet,
        cell: Cell,
        visit: &mut dyn FnMut(Cell),
    ) {
        self.irregular_steps[way as usize].for_each_target(move_set, cell, visit);
    }

    /// Whether `move_set` has a forward step from `from` to `to`.
    pub(crate) fn has_step(&self, move_set: MoveSet, from: Cell, to: Cell) -> bool {
        let mut has_step = false;
        self.for_each_neighbour(Way::Forward, move_set, from, |neighbour| has_step |= neighbour == to);
        has_step
    }

    /// Whether crossing is forbidden, and a step from `from` crosses another step of `move_set`.
    fn has_crossed_step(&self, move_set: MoveSet, from: Cell) -> bool {
        let Some(blocks) = self.blocks else { return false };
        let mut crosses = false;
        self.for_each_neighbour(Way::Forward, move_set, from, |to| {
            if let Some(diagonal) = blocks.diagonal(from, to) {
                let [a, b] = blocks.ends(diagonal.crossed());
                crosses |= self.has_step(move_set, a, b) || self.has_step(move_set, b, a);
            }
        });
        crosses
    }

    /// The steps as adjacency lists, which are built on first use.
    pub(crate) fn adjacency(&self) -> &Adjacency {
        self.adjacency.get_or_init(|| {
            if let [move_set] = self.move_sets[..]
                && !self.has_irregular_steps()
                && self.offsets.len() <= Adjacency::SHORT_LIST
            {
                return Adjacency::from_shifts(self.cell_count, self.shifts(Way::Forward, move_set).collect());
            }
            Adjacency::from_fn(self.cell_count, &|cell, neighbours| {
                for &move_set in &self.move_sets {
                    self.for_each_neighbour(Way::Forward, move_set, cell, |to| neighbours.push(to));
                }
            })
        })
    }

    /// The steps as bitmasks, which are built on first use. Only for a topology that [is one word](Self::is_one_word).
    #[inline]
    pub(crate) fn neighbour_masks(&self, way: Way) -> &NeighbourMasks {
        self.neighbour_masks[way as usize].get_or_init(|| self.build_neighbour_masks(way))
    }

    fn build_neighbour_masks(&self, way: Way) -> Box<NeighbourMasks> {
        debug_assert!(self.is_one_word());
        let mut by_cell = [0; 64];
        for (cell, mask) in (0..).zip(&mut by_cell[..self.cell_count]) {
            self.for_each_neighbour(way, self.move_sets[0], cell, |to| *mask |= 1 << to);
        }
        Box::new(NeighbourMasks::new(by_cell, self.cell_count))
    }

    /// Whether all the steps of `move_set` go to later cells, or all to earlier ones, so that no walk comes back.
    pub(crate) fn is_monotonic(&self, move_set: MoveSet) -> bool {
        let offsets = &self.offsets[move_set.shifts()];
        !self.has_irregular_steps()
            && (offsets.iter().all(|&offset| offset > 0) || offsets.iter().all(|&offset| offset < 0))
    }

    /// Whether some step may belong to two move sets. Where that would be slow to decide, the answer is `true`.
    pub(crate) fn may_share_steps(&self) -> bool {
        if self.move_sets.len() == 1 {
            return false;
        }
        if self.has_irregular_steps() {
            return true;
        }
        let mut shifts: Vec<Shift<'_>> =
            self.move_sets.iter().flat_map(|&move_set| self.shifts(Way::Forward, move_set)).collect();
        sort_by_offset(&mut shifts);
        shifts.chunk_by(|a, b| a.offset == b.offset).any(|same_offset| match same_offset {
            [_] => false,
            [a, b] => a.cells.iter().zip(b.cells).any(|(a, b)| a & b != 0),
            _ => true,
        })
    }

    /// Whether a step may join one of the last cells to one of the first, as on a torus.
    pub(crate) fn joins_ends(&self) -> bool {
        self.has_irregular_steps()
            || self.offsets.iter().any(|offset| offset.unsigned_abs() as usize > self.cell_count / 2)
    }

    /// An upper bound on how far a step moves in cell numbers, measured round a ring in which the last cell is next to
    /// the first.
    pub(crate) fn longest_step(&self) -> usize {
        if self.has_irregular_steps() {
            return self.cell_count;
        }
        let lengths = self.offsets.iter().map(|offset| offset.unsigned_abs() as usize);
        lengths.map(|length| length.min(self.cell_count - length)).max().unwrap_or(0)
    }
}

/// One word of the bit set of every cell. It is all ones, except that the last word stops at the last cell.
#[inline]
fn all_cells_in_word(word_index: usize, cell_count: usize) -> u64 {
    u64::MAX >> (64 * (word_index + 1)).saturating_sub(cell_count)
}
