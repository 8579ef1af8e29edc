//! Paths of any length, floods and regions, by plain recursion and queues.

use std::collections::VecDeque;

use gridseek::{Grid, Pos};

pub(crate) const FOUR: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub(crate) const KNIGHT: [(isize, isize); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// Numbers padded with a border two cells thick, so that no move needs a bounds test.
pub(crate) struct PaddedNumbers<const N: usize> {
    values: Vec<i64>,
    is_free: Vec<bool>,
    moves: [isize; N],
    width: usize,
}

impl<const N: usize> PaddedNumbers<N> {
    pub(crate) fn new(grid: &Grid<i64>, moves: [(isize, isize); N], is_open: impl Fn(i64) -> bool) -> Self {
        let width = grid.col_count() + 2;
        let mut values = vec![0; (grid.row_count() + 5) * width];
        let moves = moves.map(|(down, right)| down * width as isize + right);
        let mut is_free = vec![false; values.len()];
        for (row, cells) in grid.rows().enumerate() {
            let first = (row + 2) * width + 2;
            values[first..first + cells.len()].copy_from_slice(cells);
            is_free[first..].iter_mut().zip(cells).for_each(|(is_free, &value)| *is_free = is_open(value));
        }
        Self { values, is_free, moves, width }
    }

    pub(crate) fn cell(&self, pos: Pos) -> usize {
        (pos.row + 2) * self.width + pos.col + 2
    }

    pub(crate) fn free_cells(&self) -> Vec<usize> {
        (0..self.values.len()).filter(|&cell| self.is_free[cell]).collect()
    }

    fn neighbours(&self, cell: usize) -> [usize; N] {
        self.moves.map(|step| cell.wrapping_add_signed(step))
    }

    /// The memoized value of the rising paths from each cell, where `join` adds a next cell's to 1.
    pub(crate) fn rising(&self, join: impl Fn(u64, u64) -> u64 + Copy) -> Vec<u64> {
        fn from<const N: usize>(
            padded: &PaddedNumbers<N>,
            cell: usize,
            memo: &mut [u64],
            join: impl Fn(u64, u64) -> u64 + Copy,
        ) -> u64 {
            if memo[cell] == 0 {
                let higher = padded
                    .neighbours(cell)
                    .into_iter()
                    .filter(|&next| padded.is_free[next] && padded.values[next] > padded.values[cell]);
                memo[cell] = higher.fold(1, |value, next| join(value, from(padded, next, memo, join)));
            }
            memo[cell]
        }
        let mut memo = vec![0; self.values.len()];
        (0..memo.len()).filter(|&cell| self.is_free[cell]).for_each(|cell| _ = from(self, cell, &mut memo, join));
        memo
    }

    /// The heaviest path from `cell` of at most `max_cells` cells.
    pub(crate) fn heaviest(&mut self, cell: usize, max_cells: usize) -> i64 {
        let mut onward = 0;
        if max_cells > 1 {
            self.is_free[cell] = false;
            for next in self.neighbours(cell) {
                if self.is_free[next] {
                    onward = onward.max(self.heaviest(next, max_cells - 1));
                }
            }
            self.is_free[cell] = true;
        }
        self.values[cell] + onward
    }

    /// The paths from `cell` that stop where `is_done` says, given the cell and the cells so far.
    pub(crate) fn count(&mut self, cell: usize, cells: usize, is_done: &impl Fn(usize, usize) -> bool) -> u64 {
        if is_done(cell, cells) {
            return 1;
        }
        let mut count = 0;
        self.is_free[cell] = false;
        for next in self.neighbours(cell) {
            if self.is_free[next] {
                count += self.count(next, cells + 1, is_done);
            }
        }
        self.is_free[cell] = true;
        count
    }

    /// Always moves to the free neighbour of the least `rank`, and returns the cells visited.
    pub(crate) fn greedy(&mut self, mut cell: usize, rank: impl Fn(&Self, usize) -> i64) -> usize {
        for visited in 1.. {
            self.is_free[cell] = false;
            match self
                .neighbours(cell)
                .into_iter()
                .filter(|&next| self.is_free[next])
                .min_by_key(|&next| rank(self, next))
            {
                Some(next) => cell = next,
                None => return visited,
            }
        }
        unreachable!("a path runs out of cells")
    }

    pub(crate) fn value(&self, cell: usize) -> i64 {
        self.values[cell]
    }

    pub(crate) fn onward_moves(&self, cell: usize) -> i64 {
        self.neighbours(cell).into_iter().filter(|&next| self.is_free[next]).count() as i64
    }

    /// Breadth-first search. Marks the cells within reach of `start` as used, and returns the steps to the farthest.
    pub(crate) fn flood(&mut self, start: usize, steps: &mut [u32], queue: &mut VecDeque<usize>) -> u32 {
        let mut farthest = 0;
        self.is_free[start] = false;
        queue.push_back(start);
        while let Some(cell) = queue.pop_front() {
            farthest = steps[cell];
            for next in self.neighbours(cell) {
                if std::mem::take(&mut self.is_free[next]) {
                    steps[next] = farthest + 1;
                    queue.push_back(next);
                }
            }
        }
        farthest
    }

    pub(crate) fn farthest_from(&mut self, start: Pos) -> u32 {
        self.flood(self.cell(start), &mut vec![0; self.values.len()], &mut VecDeque::new())
    }

    pub(crate) fn count_regions(&mut self) -> usize {
        let mut steps = vec![0; self.values.len()];
        let mut queue = VecDeque::new();
        let mut regions = 0;
        for cell in 0..steps.len() {
            if self.is_free[cell] {
                self.flood(cell, &mut steps, &mut queue);
                regions += 1;
            }
        }
        regions
    }

    /// The paths whose values pass each of `tests` in turn.
    pub(crate) fn count_matches(&mut self, cell: usize, tests: &[fn(i64) -> bool]) -> u64 {
        let [test, rest @ ..] = tests else { return 0 };
        if !self.is_free[cell] || !test(self.values[cell]) {
            return 0;
        } else if rest.is_empty() {
            return 1;
        }
        self.is_free[cell] = false;
        let count = self.neighbours(cell).into_iter().map(|next| self.count_matches(next, rest)).sum();
        self.is_free[cell] = true;
        count
    }
}
