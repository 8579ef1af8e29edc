//! Neighbours as bitmasks, for a grid of at most 64 cells, where a set of cells is one `u64`.

use std::sync::OnceLock;

/// The steps of such a grid, going one way.
#[derive(Clone, Debug)]
pub(crate) struct NeighbourMasks {
    by_cell: [u64; 64],
    cell_count: usize,
    /// The contents of the [`SpreadTables`]. They take up to 16 KB, so they are built on first use.
    by_byte: OnceLock<Vec<[u64; 256]>>,
}

/// Look-up tables that give the neighbours of a whole set of cells, eight cells at a time.
///
/// Entry `value` of table `i` is the neighbours of the cells `8 * i + bit`, for every `bit` that is set in `value`.
#[derive(Clone, Copy)]
pub(crate) struct SpreadTables<'a>(&'a [[u64; 256]]);

impl NeighbourMasks {
    pub(super) fn new(by_cell: [u64; 64], cell_count: usize) -> Self {
        Self { by_cell, cell_count, by_byte: OnceLock::new() }
    }

    /// For each cell, the set of its neighbours. Entries past the last cell are 0.
    #[inline]
    pub(crate) fn by_cell(&self) -> &[u64; 64] {
        &self.by_cell
    }

    #[inline]
    pub(crate) fn spread_tables(&self) -> SpreadTables<'_> {
        SpreadTables(self.by_byte.get_or_init(|| self.build_spread_tables()))
    }

    fn build_spread_tables(&self) -> Vec<[u64; 256]> {
        let mut tables = vec![[0; 256]; self.cell_count.div_ceil(8)];
        for (table, masks) in tables.iter_mut().zip(self.by_cell.chunks(8)) {
            // Each cell doubles the finished part of the table: the subsets with it are those without it, plus its
            // neighbours.
            for (bit, mask) in masks.iter().enumerate() {
                let (without_cell, with_cell) = table.split_at_mut(1 << bit);
                for (with, without) in with_cell.iter_mut().zip(without_cell) {
                    *with = *without | mask;
                }
            }
        }
        tables
    }
}

impl SpreadTables<'_> {
    /// The cells one step from any of `cells`.
    #[inline(always)]
    pub(crate) fn spread(self, cells: u64) -> u64 {
        let mut reached = 0;
        for (table, byte) in self.0.iter().zip(cells.to_le_bytes()) {
            reached |= table[usize::from(byte)];
        }
        reached
    }
}
