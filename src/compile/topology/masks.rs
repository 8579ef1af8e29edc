//! The steps of a grid whose cells fit one word, going one way.

use std::sync::OnceLock;

use super::{Topology, Way};

#[derive(Debug)]
pub(crate) struct NeighbourMasks {
    by_cell: [u64; 64],
    cell_count: usize,
    by_byte: OnceLock<Vec<[u64; 256]>>,
}

/// For each byte of a set of cells and each value of that byte, the neighbours of those cells.
#[derive(Clone, Copy)]
pub(crate) struct SpreadTables<'a>(&'a [[u64; 256]]);

impl NeighbourMasks {
    pub(super) fn new(topology: &Topology, way: Way) -> Self {
        debug_assert!(topology.cell_count <= 64 && topology.move_sets.len() == 1);
        let mut by_cell = [0; 64];
        for (cell, mask) in (0..).zip(&mut by_cell[..topology.cell_count]) {
            topology.for_each_neighbour(way, topology.move_sets[0], cell, |to| *mask |= 1 << to);
        }
        Self { by_cell, cell_count: topology.cell_count, by_byte: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn by_cell(&self) -> &[u64; 64] {
        &self.by_cell
    }

    #[inline]
    pub(crate) fn spread_tables(&self) -> SpreadTables<'_> {
        SpreadTables(self.by_byte.get_or_init(|| {
            let mut tables = vec![[0; 256]; self.cell_count.div_ceil(8)];
            for (table, masks) in tables.iter_mut().zip(self.by_cell.chunks(8)) {
                for (bit, mask) in masks.iter().enumerate() {
                    let (without, with) = table.split_at_mut(1 << bit);
                    with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | mask);
                }
            }
            tables
        }))
    }
}

impl SpreadTables<'_> {
    /// The cells one step from `cells`.
    #[inline(always)]
    pub(crate) fn spread(self, cells: u64) -> u64 {
        let mut reached = 0;
        for (table, byte) in self.0.iter().zip(cells.to_le_bytes()) {
            reached |= table[usize::from(byte)];
        }
        reached
    }
}
