//! Searches for one sequence, and for the longest path, by plain recursion.

use gridseek::{Grid, Offset, Pos, Shape};

/// A grid padded with a border of zeros, so that no step needs a bounds test.
pub(crate) struct PaddedGrid {
    cells: Vec<u8>,
    width: isize,
}

impl PaddedGrid {
    pub(crate) fn new(grid: &Grid<u8>) -> Self {
        let width = grid.shape().cols() + 1;
        let rows = grid.rows().flat_map(|row| row.iter().copied().chain([0]));
        let edge = || std::iter::repeat_n(0, width + 1);
        Self { cells: edge().chain(rows).chain(edge()).collect(), width: width as isize }
    }

    fn eight_steps(&self) -> [isize; 8] {
        let width = self.width;
        [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1]
    }

    /// Whether `word` is there if cells may be revisited. Memoizes each cell and position in the word that has failed.
    pub(crate) fn has_walk(&self, word: &[u8]) -> bool {
        fn walk(grid: &PaddedGrid, word: &[u8], cell: usize, position: usize, failed: &mut [bool]) -> bool {
            grid.cells[cell] == word[position]
                && !std::mem::replace(&mut failed[position * grid.cells.len() + cell], true)
                && (position + 1 == word.len()
                    || grid
                        .eight_steps()
                        .iter()
                        .any(|&step| walk(grid, word, cell.wrapping_add_signed(step), position + 1, failed)))
        }
        let mut failed = vec![false; self.cells.len() * word.len()];
        (0..self.cells.len()).any(|cell| self.cells[cell] == word[0] && walk(self, word, cell, 0, &mut failed))
    }

    fn cell(&self, pos: Pos) -> usize {
        (pos.row + 1) * self.width as usize + pos.col + 1
    }

    pub(crate) fn set(&mut self, pos: Pos, letter: u8) {
        let cell = self.cell(pos);
        self.cells[cell] = letter;
    }

    /// From each cell with the first letter, a comparison in each direction. It stops at `enough` lines.
    pub(crate) fn count_lines(&self, word: &[u8], enough: u64) -> u64 {
        let matches_line = |cell: usize, step: isize| {
            (1..word.len()).all(|index| self.cells[cell.wrapping_add_signed(step * index as isize)] == word[index])
        };
        let mut count = 0;
        for cell in (0..self.cells.len()).filter(|&cell| self.cells[cell] == word[0]) {
            count += self.eight_steps().into_iter().filter(|&step| matches_line(cell, step)).count() as u64;
            if count >= enough {
                break;
            }
        }
        count
    }

    /// Backtracking that blanks the cells in use. `on_path` gets each path, and says whether to stop.
    fn each_path(&mut self, starts: std::ops::Range<usize>, word: &[u8], mut on_path: impl FnMut(&[usize]) -> bool) {
        fn walk(
            grid: &mut PaddedGrid,
            word: &[u8],
            cell: usize,
            path: &mut Vec<usize>,
            on_path: &mut impl FnMut(&[usize]) -> bool,
        ) -> bool {
            let letter = std::mem::take(&mut grid.cells[cell]);
            path.push(cell);
            let should_stop = match word.get(path.len()) {
                None => on_path(path),
                Some(&wanted) => grid
                    .eight_steps()
                    .into_iter()
                    .map(|step| cell.wrapping_add_signed(step))
                    .any(|next| grid.cells[next] == wanted && walk(grid, word, next, path, on_path)),
            };
            path.pop();
            grid.cells[cell] = letter;
            should_stop
        }
        let mut path = Vec::with_capacity(word.len());
        for cell in starts {
            if self.cells[cell] == word[0] && walk(self, word, cell, &mut path, &mut on_path) {
                return;
            }
        }
    }

    fn count_paths_among(&mut self, starts: std::ops::Range<usize>, word: &[u8], enough: u64) -> u64 {
        let mut count = 0;
        self.each_path(starts, word, |_| {
            count += 1;
            count == enough
        });
        count
    }

    /// The paths with no cell twice. It stops at `enough`.
    pub(crate) fn count_paths(&mut self, word: &[u8], enough: u64) -> u64 {
        self.count_paths_among(0..self.cells.len(), word, enough)
    }

    pub(crate) fn count_paths_from(&mut self, start: Pos, word: &[u8], enough: u64) -> u64 {
        self.count_paths_among(self.cell(start)..self.cell(start) + 1, word, enough)
    }

    pub(crate) fn list_paths(&mut self, word: &[u8]) -> Vec<Vec<Pos>> {
        let width = self.width as usize;
        let mut paths = Vec::new();
        self.each_path(0..self.cells.len(), word, |path| {
            paths.push(path.iter().map(|cell| Pos::new((cell - 1) / width - 1, (cell - 1) % width)).collect());
            false
        });
        paths
    }

    /// From the top left, remembering the last mask of letters seen at each cell.
    pub(crate) fn longest_distinct(&self) -> usize {
        fn walk(grid: &PaddedGrid, cell: usize, used: u32, last: &mut [u32]) -> u32 {
            let bit = 1 << (grid.cells[cell] % 32);
            if used & bit != 0 || std::mem::replace(&mut last[cell], used) == used {
                return 0;
            }
            let onward = [-grid.width, 1, grid.width, -1]
                .map(|step| walk(grid, cell.wrapping_add_signed(step), used | bit, last));
            onward.into_iter().fold(used.count_ones(), u32::max)
        }
        // Bit 0 stands for the border, and is marked as used from the start.
        walk(self, self.width as usize + 1, 1, &mut vec![0; self.cells.len()]) as usize
    }
}

/// Whether a walk of `len` cells by `jumps` can end on one of `ends`: a set of cells for each position.
pub(crate) fn has_long_walk(shape: Shape, jumps: &[Offset], len: usize, ends: &[Pos]) -> bool {
    let mut reached = Grid::from_fn(shape, |_| true).unwrap();
    for _ in 1..len {
        let mut next = reached.map(|_| false);
        for (from, _) in reached.iter().filter(|&(_, &is_reached)| is_reached) {
            jumps.iter().filter_map(|jump| jump.step(shape, from)).for_each(|to| next[to] = true);
        }
        reached = next;
    }
    std::hint::black_box(ends).iter().any(|&end| reached[end])
}
