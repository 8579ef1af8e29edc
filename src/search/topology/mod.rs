//! Rules compiled for one shape of grid: which cell leads to which, whatever the cells hold.
//!
//! Most steps move the cell index by one of a few offsets. Each such offset is a *lane*, and a
//! cell has a mask of the lanes that leave it. Steps that get no lane are listed as *strays*.

mod compile;

use std::sync::{Arc, OnceLock};

use bitvec::vec::BitVec;

use super::bits::word_of;
use super::meter::Meter;
use super::{Reuse, Rules, Stop};
use crate::grid::Shape;

/// A cell's row-major index.
pub(crate) type Cell = u32;

/// The most slots, which number the cells and then the letters of longer tiles. The sweep keeps
/// four more bits beside a slot.
pub(crate) const MAX_CELLS: usize = 1 << 28;

/// The bit of a lane mask which says that the cell has strays.
pub(super) const STRAYS: u32 = 1 << MAX_LANES;
const MAX_LANES: usize = 31;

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
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// The steps open to one run of an engine. Straight lines take a pass for each direction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pass {
    pub(super) lanes: u32,
    direction: usize,
}

impl Pass {
    /// Every lane, whatever its direction.
    pub(super) const ALL_LANES: Self = Self { lanes: !STRAYS, direction: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stray {
    from: Cell,
    direction: usize,
    to: Cell,
}

/// The steps as seen going one way.
#[derive(Debug, Default)]
pub(super) struct Links {
    pub(super) offsets: [i32; MAX_LANES + 1],
    /// By cell.
    pub(super) lanes: Vec<u32>,
    strays: Vec<Stray>,
    /// The cells on which a path going this way may begin.
    pub(super) origins: BitVec,
    pub(super) origin_count: usize,
    /// For each lane in turn, a bit for each cell that it leaves.
    lane_cells: OnceLock<Vec<u64>>,
}

#[derive(Debug)]
pub(crate) struct Topology {
    shape: Shape,
    identity: Arc<()>,
    reuse: Reuse,
    /// How many steps each lane carries.
    pub(super) lane_loads: Vec<usize>,
    passes: Vec<Pass>,
    links: [Links; 2],
    /// For each pass, each cell's neighbours as a mask. Empty past 64 cells.
    neighbour_masks: Vec<[u64; 64]>,
}

impl Topology {
    #[inline]
    pub(crate) fn is_for(&self, rules: &Rules<'_>, shape: Shape) -> bool {
        self.shape == shape && Arc::ptr_eq(&self.identity, &rules.identity)
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.links[0].lanes.len()
    }

    #[inline]
    pub(crate) fn forbids_reuse(&self) -> bool {
        self.reuse == Reuse::Never
    }

    /// Never empty.
    #[inline]
    pub(super) fn passes(&self) -> &[Pass] {
        &self.passes
    }

    #[inline]
    pub(super) fn links(&self, way: Way) -> &Links {
        &self.links[way as usize]
    }

    #[inline]
    pub(super) fn neighbour_masks(&self) -> &[[u64; 64]] {
        &self.neighbour_masks
    }

    pub(super) fn has_strays(&self) -> bool {
        !self.links[0].strays.is_empty()
    }

    #[inline]
    pub(super) fn can_begin(&self, way: Way, cell: Cell) -> bool {
        self.links(way).origins[cell as usize]
    }

    #[inline]
    pub(super) fn for_each_neighbour(&self, way: Way, pass: Pass, cell: Cell, mut visit: impl FnMut(Cell)) {
        let links = self.links(way);
        let mask = links.lanes[cell as usize];
        let mut lanes = mask & pass.lanes;
        let mut strays = if mask & STRAYS == 0 { &[][..] } else { links.strays_from(cell, pass) };
        // One call site, so that `visit` is inlined once.
        loop {
            let to = if lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                cell.wrapping_add_signed(links.offsets[lane])
            } else if let Some(stray) = strays.split_off_first() {
                stray.to
            } else {
                return;
            };
            visit(to);
        }
    }

    pub(super) fn leads(&self, pass: Pass, from: Cell, to: Cell) -> bool {
        let mut leads = false;
        self.for_each_neighbour(Way::Forward, pass, from, |neighbour| leads |= neighbour == to);
        leads
    }

    /// For each lane in turn, a row of bits for the cells that it leaves.
    #[inline]
    pub(super) fn lane_cells(&self, way: Way, meter: &mut Meter) -> Result<&[u64], Stop> {
        let links = self.links(way);
        match links.lane_cells.get() {
            Some(rows) => Ok(rows),
            None => {
                let rows = links.transposed(self.lane_loads.len(), meter)?;
                Ok(links.lane_cells.get_or_init(|| rows))
            }
        }
    }
}

impl Links {
    #[inline]
    pub(super) fn origins_word(&self, place: usize) -> u64 {
        word_of(&self.origins, place)
    }

    #[cold]
    fn strays_from(&self, cell: Cell, pass: Pass) -> &[Stray] {
        let key = |stray: &Stray| (stray.from, stray.direction);
        let rest = &self.strays[self.strays.partition_point(|stray| key(stray) < (cell, pass.direction))..];
        &rest[..rest.iter().take_while(|stray| key(stray) == (cell, pass.direction)).count()]
    }

    #[cold]
    fn transposed(&self, lane_count: usize, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let words = self.lanes.len().div_ceil(64);
        let mut rows = vec![0; lane_count * words];
        for (word, masks) in self.lanes.chunks(64).enumerate() {
            meter.poll_at(word * 64 + 63)?;
            // Away from the edges, all the cells of a word have the same lanes.
            let uniform = masks.len() == 64 && masks.iter().fold(0, |differing, mask| differing | mask ^ masks[0]) == 0;
            for lane in 0..lane_count {
                let bit = |mask: u32| u64::from(mask >> lane & 1);
                rows[lane * words + word] = if uniform {
                    bit(masks[0]).wrapping_neg()
                } else {
                    masks.iter().rev().fold(0, |bits, &mask| bits << 1 | bit(mask))
                };
            }
        }
        Ok(rows)
    }
}
