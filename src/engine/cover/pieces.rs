//! Paths, merged wherever one could stand for another in any cover.

use std::ops::RangeInclusive;

use super::key_map::KeyMap;
use crate::compile::{Automaton, Cell, Interrupt, Stop};
use crate::engine::enumerate::PathList;
use crate::engine::support::{Lists, Meter};

/// A cell to cover, counted among those alone. A block is named by that of its top left cell.
pub(super) type Rank = u32;
pub(super) type Piece = u32;

const UNRANKED: Rank = Rank::MAX;

pub(super) struct Pieces {
    /// By piece, sorted.
    cells: Lists<Rank>,
    /// By piece, sorted.
    claims: Lists<Rank>,
    /// By piece, their places in the catalogue.
    paths: Lists<u32>,
    /// By block that some piece claims.
    corners: Vec<[Rank; 4]>,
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
        let (topology, mut ranks, mut cell_count) = (automaton.topology(), Vec::new(), 0);
        for cell in 0..topology.cell_count() as Cell {
            meter.poll_at(cell as usize)?;
            let is_wanted = topology.is_open(cell) && !is_hole(cell);
            ranks.push(if is_wanted { cell_count as Rank } else { UNRANKED });
            cell_count += usize::from(is_wanted);
        }
        let mut corners = vec![[0; 4]; if topology.blocks().is_some() { cell_count } else { 0 }];
        let (mut all_cells, mut all_claims) = (Lists::with_capacity(0, 0), Lists::with_capacity(0, 0));
        let (mut known, mut pieces_of_paths) = (KeyMap::default(), Lists::with_capacity(paths.len(), paths.len()));
        let (mut walked, mut cells, mut claims, mut key) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (rank, mut sizes) = (|cell: Cell| ranks[cell as usize], None::<[usize; 2]>);
        for path in paths.iter() {
            meter.spend(4 * path.slots.len())?;
            walked.clear();
            walked.extend(automaton.cells_along(path.slots));
            cells.clear();
            cells.extend(walked.iter().copied().map(rank));
            cells.sort_unstable();
            if cells.windows(2).any(|pair| pair[0] == pair[1]) {
                pieces_of_paths.push([]);
                continue;
            }
            claims.clear();
            for (blocks, step) in
                topology.blocks().into_iter().flat_map(|blocks| walked.windows(2).map(move |step| (blocks, step)))
            {
                let Some(diagonal) = blocks.diagonal(step[0], step[1]) else { continue };
                let [a, b] = blocks.ends(diagonal.crossed()).map(rank);
                if [a, b].iter().all(|other| *other != UNRANKED && cells.binary_search(other).is_err()) {
                    claims.push(ranks[diagonal.block]);
                    corners[ranks[diagonal.block] as usize] = [a, b, rank(step[0]), rank(step[1])];
                }
            }
            claims.sort_unstable();
            key.clear();
            key.extend(cells.iter().chain(&[UNRANKED]).chain(&claims).map(|&rank| u64::from(rank)));
            meter.spend(key.len())?;
            let piece = known.get(&key).unwrap_or(all_cells.len() as u64) as Piece;
            if piece as usize == all_cells.len() {
                known.insert(&key, piece.into(), meter)?;
                all_cells.push(cells.iter().copied());
                all_claims.push(claims.iter().copied());
                sizes = Some(
                    sizes.map_or([cells.len(); 2], |[least, most]| [least.min(cells.len()), most.max(cells.len())]),
                );
            }
            pieces_of_paths.push([piece]);
        }
        let (paths, [least, most]) = (pieces_of_paths.inverted(all_cells.len(), meter)?, sizes.unwrap_or([1, 1]));
        Ok(Self { cells: all_cells, claims: all_claims, paths, corners, cell_count, sizes: least..=most })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The fewest cells that a piece has, and the most.
    pub(super) fn sizes(&self) -> &RangeInclusive<usize> {
        &self.sizes
    }

    #[inline]
    pub(super) fn cells(&self, piece: Piece) -> &[Rank] {
        self.cells.of(piece)
    }

    #[inline]
    pub(super) fn claims(&self, piece: Piece) -> &[Rank] {
        self.claims.of(piece)
    }

    #[inline]
    pub(super) fn paths(&self, piece: Piece) -> &[u32] {
        self.paths.of(piece)
    }

    /// By block.
    pub(super) fn corners(&self) -> &[[Rank; 4]] {
        &self.corners
    }

    /// By cell, the pieces on it. Then by block, those that claim it.
    pub(super) fn inverted(&self, meter: &mut Meter) -> Result<[Lists<Piece>; 2], Stop> {
        Ok([self.cells.inverted(self.cell_count, meter)?, self.claims.inverted(self.corners.len(), meter)?])
    }
}
