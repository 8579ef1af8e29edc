//! The pieces of an [exact cover](super). A *piece* is all the paths that have the same cells and reserve the same blocks.
//!
//! One such path can stand for another in any cover, as `tea` and `eat` can on the same three cells. So the search tries the
//! piece once, and multiplies the count by its number of paths.

use std::ops::RangeInclusive;

use super::key_map::KeyMap;
use crate::compile::{Automaton, Cell, Interrupt, Stop};
use crate::engine::Meter;
use crate::engine::enumerate::PathList;
use crate::engine::support::Lists;

/// The index of a cell among those that must be covered, which leaves out holes and barred cells.
pub(super) type CellIndex = u32;
/// A 2x2 block of cells, named by the [`CellIndex`] of its top left one.
pub(super) type Block = u32;
/// The index of a piece.
pub(super) type Piece = u32;

/// In place of the index of a cell that is not to be covered.
const NO_INDEX: CellIndex = CellIndex::MAX;

pub(super) struct Pieces {
    /// By piece, sorted.
    cells: Lists<CellIndex>,
    /// By piece, sorted: the blocks in which it takes one diagonal, and another piece could take the other.
    reserved_blocks: Lists<Block>,
    /// By piece, the indices of its paths in the list that was given.
    paths: Lists<u32>,
    /// By block, its four cells. Meaningful only for a block that some piece reserves, and empty if paths may cross.
    block_cells: Vec<[CellIndex; 4]>,
    cell_count: usize,
    sizes: RangeInclusive<usize>,
}

impl Pieces {
    pub(super) fn new(
        automaton: &Automaton,
        paths: &PathList,
        is_hole: &dyn Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let topology = automaton.topology();
        let mut indices = Vec::new();
        let mut cell_count = 0;
        for cell in 0..topology.cell_count() as Cell {
            meter.poll_at(cell as usize)?;
            let must_be_covered = topology.is_open(cell) && !is_hole(cell);
            indices.push(if must_be_covered { cell_count as CellIndex } else { NO_INDEX });
            cell_count += usize::from(must_be_covered);
        }
        let index_of = |cell: Cell| indices[cell as usize];

        let mut block_cells = vec![[0; 4]; if topology.blocks().is_some() { cell_count } else { 0 }];
        let mut cells_by_piece = Lists::with_capacity(0, 0);
        let mut reserved_by_piece = Lists::with_capacity(0, 0);
        // For each path, a list of its one piece, or of none.
        let mut piece_by_path = Lists::with_capacity(paths.len(), paths.len());
        // If the map runs out of memory, equal pieces go unmerged, which costs time but changes no count.
        let mut piece_by_key = KeyMap::default();
        let mut sizes: Option<RangeInclusive<usize>> = None;
        // Buffers for one path at a time.
        let mut cells_in_order = Vec::new();
        let mut cells = Vec::new();
        let mut reserved = Vec::new();
        let mut key = Vec::new();
        for path in paths.iter() {
            meter.spend(4 * path.slots.len())?;
            cells_in_order.clear();
            cells_in_order.extend(automaton.cells_along(path.slots));
            cells.clear();
            cells.extend(cells_in_order.iter().copied().map(index_of));
            cells.sort_unstable();
            // A path that uses a cell twice is in no cover.
            if cells.windows(2).any(|pair| pair[0] == pair[1]) {
                piece_by_path.push([]);
                continue;
            }

            reserved.clear();
            if let Some(blocks) = topology.blocks() {
                let is_left_for_others = |cell: CellIndex| cell != NO_INDEX && cells.binary_search(&cell).is_err();
                for step in cells_in_order.windows(2) {
                    let Some(diagonal) = blocks.diagonal(step[0], step[1]) else { continue };
                    let [a, b] = blocks.ends(diagonal.crossed()).map(index_of);
                    if is_left_for_others(a) && is_left_for_others(b) {
                        let block = indices[diagonal.block];
                        reserved.push(block);
                        block_cells[block as usize] = [a, b, index_of(step[0]), index_of(step[1])];
                    }
                }
            }
            reserved.sort_unstable();

            // `NO_INDEX` separates the two lists.
            key.clear();
            key.extend(cells.iter().chain(&[NO_INDEX]).chain(&reserved).map(|&index| u64::from(index)));
            meter.spend(key.len())?;
            if let Some(piece) = piece_by_key.get(&key) {
                piece_by_path.push([piece as Piece]);
                continue;
            }
            let piece = cells_by_piece.len() as Piece;
            piece_by_key.insert(&key, piece.into(), meter)?;
            piece_by_path.push([piece]);
            cells_by_piece.push(cells.iter().copied());
            reserved_by_piece.push(reserved.iter().copied());
            let size = cells.len();
            sizes = Some(sizes.map_or(size..=size, |sizes| size.min(*sizes.start())..=size.max(*sizes.end())));
        }
        Ok(Self {
            paths: piece_by_path.inverted(cells_by_piece.len(), meter)?,
            cells: cells_by_piece,
            reserved_blocks: reserved_by_piece,
            block_cells,
            cell_count,
            sizes: sizes.unwrap_or(1..=1),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many cells must be covered.
    pub(super) fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The fewest cells that a piece has, and the most. Neither is 0, even if there are no pieces.
    pub(super) fn sizes(&self) -> &RangeInclusive<usize> {
        &self.sizes
    }

    #[inline]
    pub(super) fn cells(&self, piece: Piece) -> &[CellIndex] {
        self.cells.of(piece)
    }

    #[inline]
    pub(super) fn reserved_blocks(&self, piece: Piece) -> &[Block] {
        self.reserved_blocks.of(piece)
    }

    #[inline]
    pub(super) fn paths(&self, piece: Piece) -> &[u32] {
        self.paths.of(piece)
    }

    /// The cells of a block that some piece reserves.
    #[inline]
    pub(super) fn block_cells(&self, block: Block) -> &[CellIndex; 4] {
        &self.block_cells[block as usize]
    }

    /// For each cell, the pieces that cover it.
    pub(super) fn by_cell(&self, meter: &mut Meter) -> Result<Lists<Piece>, Stop> {
        self.cells.inverted(self.cell_count, meter)
    }

    /// For each block, the pieces that reserve it.
    pub(super) fn by_block(&self, meter: &mut Meter) -> Result<Lists<Piece>, Stop> {
        self.reserved_blocks.inverted(self.block_cells.len(), meter)
    }
}
