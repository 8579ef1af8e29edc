//! The rule that steps may not cross. Two steps cross if they are the two diagonals of one 2x2 *block* of cells.
//!
//! ```text
//! a b      a→d crosses b→c, and c→b
//! c d
//! ```

use super::Cell;
use crate::bits::zero;
use crate::grid::{Pos, Shape};

/// One of the two diagonals of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Diagonal {
    /// The number of the block's top left cell.
    pub(crate) block: usize,
    /// Whether it joins the bottom left cell to the top right.
    rises: bool,
}

impl Diagonal {
    /// The other diagonal of its block.
    #[inline]
    pub(crate) fn crossed(self) -> Self {
        Self { rises: !self.rises, ..self }
    }

    /// A unique number for it, below twice the number of cells.
    #[inline]
    pub(crate) fn index(self) -> usize {
        2 * self.block + usize::from(self.rises)
    }
}

/// The geometry of a grid's blocks. It exists only where the rules forbid crossing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    pub(super) shape: Shape,
    /// Whether the grid is a torus, with blocks that straddle its edges.
    pub(super) wraps: bool,
}

impl Blocks {
    /// The diagonal that joins two cells, if one does.
    #[inline]
    pub(crate) fn between(self, a: Pos, b: Pos) -> Option<Diagonal> {
        // Of two adjacent rows or columns, the one at the top or left of their block. Across an edge, that is the last.
        let first_of = |a: usize, b: usize, side: usize| match a.abs_diff(b) {
            0 => None,
            1 => Some(a.min(b)),
            gap => (self.wraps && gap == side - 1).then_some(gap),
        };
        let top = first_of(a.row, b.row, self.shape.rows())?;
        let left = first_of(a.col, b.col, self.shape.cols())?;
        Some(Diagonal { block: self.shape.index_of(Pos::new(top, left)), rises: (a.row == top) != (a.col == left) })
    }

    /// [`Self::between`], for cells by number.
    #[inline]
    pub(crate) fn diagonal(self, a: Cell, b: Cell) -> Option<Diagonal> {
        let cols = self.shape.cols() as Cell;
        let pos = |cell: Cell| Pos::new((cell / cols) as usize, (cell % cols) as usize);
        self.between(pos(a), pos(b))
    }

    /// The two cells that `diagonal` joins.
    pub(crate) fn ends(self, diagonal: Diagonal) -> [Cell; 2] {
        let Pos { row: top, col: left } = self.shape.pos_of(diagonal.block);
        let (bottom, right) = ((top + 1) % self.shape.rows(), (left + 1) % self.shape.cols());
        let ends = if diagonal.rises { [(bottom, left), (top, right)] } else { [(top, left), (bottom, right)] };
        ends.map(|end| self.shape.index_of(end.into()) as Cell)
    }
}

/// The diagonal steps on the current path, for checking a new step against. If it has no [`Blocks`], crossing is allowed: it
/// then records nothing, and allows every step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagonals {
    blocks: Option<Blocks>,
    /// By [`Diagonal::index`], how many steps of the path lie along it.
    uses: Vec<u32>,
}

impl Diagonals {
    pub(crate) fn new(blocks: Option<Blocks>) -> Self {
        let mut diagonals = Self::default();
        diagonals.reset(blocks);
        diagonals
    }

    /// Prepares for another grid, reusing the allocation. Every step that was added must have been removed.
    #[inline]
    pub(crate) fn reset(&mut self, blocks: Option<Blocks>) {
        self.blocks = blocks;
        if let Some(blocks) = blocks
            && self.uses.len() < 2 * blocks.shape.cell_count()
        {
            zero(&mut self.uses, 2 * blocks.shape.cell_count());
        }
    }

    /// Whether crossing is forbidden. If not, callers may skip adding and removing steps.
    #[inline]
    pub(crate) fn forbids_crossing(&self) -> bool {
        self.blocks.is_some()
    }

    #[inline]
    fn diagonal(&self, from: Cell, to: Cell) -> Option<Diagonal> {
        self.blocks?.diagonal(from, to)
    }

    /// Whether the step crosses none of those added.
    #[inline]
    pub(crate) fn allows(&self, from: Cell, to: Cell) -> bool {
        self.diagonal(from, to).is_none_or(|diagonal| self.uses[diagonal.crossed().index()] == 0)
    }

    #[inline]
    pub(crate) fn add(&mut self, from: Cell, to: Cell) {
        if let Some(diagonal) = self.diagonal(from, to) {
            self.uses[diagonal.index()] += 1;
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, from: Cell, to: Cell) {
        if let Some(diagonal) = self.diagonal(from, to) {
            self.uses[diagonal.index()] -= 1;
        }
    }

    /// Whether no step of `path` crosses another. It expects no steps to have been added, and leaves none.
    #[inline]
    pub(crate) fn allows_path(&mut self, path: &[Cell]) -> bool {
        // A quick filter. Steps that cross have the same midpoint, so `from + to` is the same for both. If every step sets a
        // different bit here, none cross, and that settles most paths.
        let sums = path.windows(2).fold(0_u64, |sums, step| sums | 1 << ((step[0] + step[1]) % 64));
        sums.count_ones() as usize + 1 >= path.len() || self.allows_each_step(path)
    }

    fn allows_each_step(&mut self, path: &[Cell]) -> bool {
        let mut taken = 0;
        while let Some(&[from, to]) = path.get(taken..taken + 2)
            && self.allows(from, to)
        {
            self.add(from, to);
            taken += 1;
        }
        for step in path.windows(2).take(taken) {
            self.remove(step[0], step[1]);
        }
        taken + 1 >= path.len()
    }
}
