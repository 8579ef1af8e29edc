//! Rules compiled for one shape of grid: which cell leads to which, whatever the cells hold.
//!
//! Cells are numbered row by row, so most steps add one of a few offsets to that number. A [`Shift`] is one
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
//! A set of cells takes a step all at once, by shifting its bits. A neighbourhood that jumps about has too
//! many offsets for that, and its other steps are listed one by one, as *irregular steps*.

mod adjacency;
mod build;
mod fixed_bars;
mod irregular_steps;
mod masks;
mod recent;

use std::sync::OnceLock;

pub(crate) use adjacency::Adjacency;
pub(crate) use fixed_bars::FixedBars;
use irregular_steps::IrregularSteps;
use masks::NeighbourMasks;

use super::{Blocks, Reuse};
use crate::bit_set::{self, BitVec};
use crate::bits::ones;
use crate::grid::{Pos, Shape};

/// A cell's number, counted row by row.
pub(crate) type Cell = u32;

/// The most slots that an automaton may have, and so the most cells. Engines pack four more bits beside one.
pub(crate) const MAX_SLOTS: usize = 1 << 28;

/// Along the steps, or against them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Way {
    #[default]
    Forward,
    Backward,
}

impl Way {
    pub(crate) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// What a step of `offset` adds to a cell's number, when taken this way.
    #[inline]
    fn apply(self, offset: i32) -> i32 {
        match self {
            Self::Forward => offset,
            Self::Backward => -offset,
        }
    }
}

/// The steps that one path may mix. Winding paths have one move set, and straight ones a move set for each direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveSet {
    number: u32,
    first_shift: u32,
    end_shift: u32,
}

impl MoveSet {
    #[inline]
    fn shifts(self) -> std::ops::Range<usize> {
        self.first_shift as usize..self.end_shift as usize
    }
}

/// The steps, going one way, that add `offset` to a cell's number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift<'a> {
    pub(crate) offset: i32,
    /// A row of bits for the cells that such a step leaves.
    pub(crate) cells: &'a [u64],
}

#[derive(Debug)]
pub(crate) struct Topology {
    shape: Shape,
    cell_count: usize,
    /// `u64::MAX / cols`, so that finding a cell's row takes no division.
    cols_reciprocal: u64,
    reuse: Reuse,
    /// `None` if steps may cross.
    blocks: Option<Blocks>,
    /// Whether some move set has both diagonals of one of those blocks.
    can_cross_itself: bool,
    move_sets: Vec<MoveSet>,
    /// By shift, going forward.
    offsets: Vec<i32>,
    /// By way: for each shift in turn, its row of cells.
    rows: [Vec<u64>; 2],
    /// By way.
    irregular_steps: [IrregularSteps; 2],
    /// `None` if no cell is barred.
    open_cells: Option<BitVec>,
    /// By way.
    neighbour_masks: [OnceLock<Box<NeighbourMasks>>; 2],
    adjacency: OnceLock<Adjacency>,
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

    /// The words in a row of cells.
    #[inline]
    fn words(&self) -> usize {
        self.cell_count.div_ceil(64)
    }

    #[inline]
    pub(crate) fn pos_of(&self, cell: Cell) -> Pos {
        let row = (((u128::from(cell) + 1) * u128::from(self.cols_reciprocal)) >> 64) as usize;
        debug_assert_eq!(row, cell as usize / self.shape.cols());
        Pos::new(row, cell as usize - row * self.shape.cols())
    }

    #[inline]
    pub(crate) fn reuse(&self) -> Reuse {
        self.reuse
    }

    #[inline]
    pub(crate) fn may_reuse(&self) -> bool {
        match self.reuse {
            Reuse::Never => false,
            Reuse::Revisit | Reuse::Stay => true,
        }
    }

    /// The blocks in which two paths may not cross.
    #[inline]
    pub(crate) fn blocks(&self) -> Option<Blocks> {
        self.blocks
    }

    /// [`Self::blocks`], if one path could cross itself. So a rule that changes nothing costs nothing.
    #[inline]
    pub(crate) fn own_blocks(&self) -> Option<Blocks> {
        self.blocks.filter(|_| self.can_cross_itself)
    }

    /// Whether a walk must be kept from crossing itself.
    #[inline]
    pub(crate) fn can_cross_itself(&self) -> bool {
        self.can_cross_itself
    }

    /// Whether what a walk may do next depends only on where it is.
    #[inline]
    pub(crate) fn is_every_walk_a_path(&self) -> bool {
        self.may_reuse() && !self.can_cross_itself
    }

    /// Never empty.
    #[inline]
    pub(crate) fn move_sets(&self) -> &[MoveSet] {
        &self.move_sets
    }

    /// `false` is a proof that every cell is open.
    #[inline]
    pub(super) fn has_barred_cells(&self) -> bool {
        self.open_cells.is_some()
    }

    /// Whether it has one move set, and a set of its cells is one machine word.
    #[inline]
    pub(crate) fn is_one_word(&self) -> bool {
        self.cell_count <= 64 && self.move_sets.len() == 1
    }

    /// One word of a row of the cells that are not barred.
    #[inline]
    pub(crate) fn open_word(&self, place: usize) -> u64 {
        let on_grid = || u64::MAX >> (64 * (place + 1)).saturating_sub(self.cell_count);
        self.open_cells.as_ref().map_or_else(on_grid, |open| bit_set::word(open, place))
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open_cells.as_ref().is_none_or(|open| open[cell as usize])
    }

    pub(crate) fn open_count(&self) -> usize {
        (0..self.words()).map(|place| self.open_word(place).count_ones() as usize).sum()
    }

    /// It is built on first use.
    pub(crate) fn adjacency(&self) -> &Adjacency {
        self.adjacency.get_or_init(|| Adjacency::new(self))
    }

    #[inline]
    pub(crate) fn has_irregular_steps(&self) -> bool {
        !self.irregular_steps[0].is_empty()
    }

    /// Whether a irregular step leaves `cell` or arrives at it.
    pub(super) fn touches_irregular_step(&self, cell: Cell) -> bool {
        self.irregular_steps.iter().any(|irregular_steps| !irregular_steps.leaving(cell).is_empty())
    }

    #[inline]
    pub(crate) fn shifts(&self, way: Way, move_set: MoveSet) -> impl ExactSizeIterator<Item = Shift<'_>> + Clone {
        let (rows, words) = (&self.rows[way as usize], self.words());
        move_set
            .shifts()
            .map(move |shift| Shift { offset: way.apply(self.offsets[shift]), cells: &rows[shift * words..][..words] })
    }

    /// Visits each cell one step from `cell`, once.
    #[inline(always)]
    pub(crate) fn for_each_neighbour(&self, way: Way, move_set: MoveSet, cell: Cell, mut visit: impl FnMut(Cell)) {
        let (rows, words) = (&self.rows[way as usize], self.words());
        let mut place = move_set.shifts().start * words + cell as usize / 64;
        for offsets in self.offsets[move_set.shifts()].chunks(64) {
            // The shifts are gathered first, since a branch on each would be mispredicted at the edges.
            let mut leaving = 0;
            for shift in 0..offsets.len() {
                leaving |= (rows[place] >> (cell % 64) & 1) << shift;
                place += words;
            }
            for shift in ones(leaving) {
                visit(cell.wrapping_add_signed(way.apply(offsets[shift as usize])));
            }
        }
        if self.has_irregular_steps() {
            self.irregular_steps[way as usize].for_each_target(move_set, cell, &mut visit);
        }
    }

    pub(crate) fn leads(&self, move_set: MoveSet, from: Cell, to: Cell) -> bool {
        let mut leads = false;
        self.for_each_neighbour(Way::Forward, move_set, from, |neighbour| leads |= neighbour == to);
        leads
    }

    /// For a grid of one move set and at most 64 cells.
    #[inline]
    pub(crate) fn neighbour_masks(&self, way: Way) -> &NeighbourMasks {
        self.neighbour_masks[way as usize].get_or_init(|| Box::new(NeighbourMasks::new(self, way)))
    }

    /// Whether all the steps of `move_set` go to later cells, or all to earlier ones, so that no walk comes back.
    pub(crate) fn is_one_way(&self, move_set: MoveSet) -> bool {
        let offsets = &self.offsets[move_set.shifts()];
        !self.has_irregular_steps()
            && (offsets.iter().all(|&offset| offset > 0) || offsets.iter().all(|&offset| offset < 0))
    }

    /// `false` is a proof that no step belongs to two move sets.
    pub(crate) fn may_share_steps(&self) -> bool {
        if self.move_sets.len() == 1 || self.has_irregular_steps() {
            return self.move_sets.len() > 1;
        }
        let mut shifts: Vec<Shift<'_>> =
            self.move_sets.iter().flat_map(|&move_set| self.shifts(Way::Forward, move_set)).collect();
        shifts.sort_unstable_by_key(|shift| shift.offset);
        shifts.chunk_by(|a, b| a.offset == b.offset).any(|alike| match alike {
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

    /// The most that a step changes a cell's number, if the last cell is taken to be next to the first.
    pub(crate) fn longest_step(&self) -> usize {
        if self.has_irregular_steps() {
            return self.cell_count;
        }
        let lengths = self.offsets.iter().map(|offset| offset.unsigned_abs() as usize);
        lengths.map(|length| length.min(self.cell_count - length)).max().unwrap_or(0)
    }
}
