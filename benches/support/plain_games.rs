//! Swaps, crossing and covers by plain recursion, on boards of up to 64 cells with eight neighbours.

use gridseek::Grid;

use super::plain_words::ArrayTrie;

/// A board of the letters `a` to `z`, which an [`ArrayTrie`] of English numbers from 1.
pub(crate) struct SmallBoard {
    letters: Vec<u8>,
    /// For each cell, the bit set of its neighbours.
    neighbours: Vec<u64>,
    cols: usize,
}

/// The members of a bit set.
fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// A path as bit sets: its cells, and for each of the two diagonals, the top left cells of the 2x2 blocks where it takes it.
#[derive(Clone, Copy, Default)]
pub(crate) struct PathBits {
    cells: u64,
    diagonals: [u64; 2],
}

impl PathBits {
    fn clashes(self, other: Self) -> bool {
        self.cells & other.cells | self.diagonals[0] & other.diagonals[1] | self.diagonals[1] & other.diagonals[0] != 0
    }
}

impl SmallBoard {
    pub(crate) fn new(grid: &Grid<u8>) -> Self {
        let cols = grid.shape().cols();
        let neighbours = |pos| grid.neighbours(pos, gridseek::Eight).map(|(to, _)| 1 << (to.row * cols + to.col)).sum();
        let letters = grid.as_slice().iter().map(|letter| letter - b'a' + 1).collect();
        Self { letters, neighbours: grid.shape().positions().map(neighbours).collect(), cols }
    }

    pub(crate) fn all(&self) -> u64 {
        u64::MAX >> (64 - self.letters.len())
    }

    /// Gives `on_path` the word and the bit sets of every path that does not cross itself.
    pub(crate) fn each_uncrossed_path(&self, trie: &ArrayTrie, on_path: &mut impl FnMut(usize, PathBits)) {
        for cell in cells(self.all()) {
            self.follow(trie, trie.root(), cell, PathBits::default(), on_path);
        }
    }

    fn follow(
        &self,
        trie: &ArrayTrie,
        node: usize,
        cell: usize,
        mut path: PathBits,
        on_path: &mut impl FnMut(usize, PathBits),
    ) {
        let Some(node) = trie.child(node, self.letters[cell]) else { return };
        path.cells |= 1 << cell;
        if let Some(word) = trie.word_at(node) {
            on_path(word, path);
        }
        for next in cells(self.neighbours[cell] & !path.cells) {
            let mut longer = path;
            let top = cell.min(next);
            match cell.abs_diff(next) {
                gap if gap == self.cols + 1 => longer.diagonals[0] |= 1 << top,
                gap if gap == self.cols - 1 => longer.diagonals[1] |= 1 << (top - 1),
                _ => {}
            }
            if longer.diagonals[0] & longer.diagonals[1] == 0 {
                self.follow(trie, node, next, longer, on_path);
            }
        }
    }
}

/// Counts the exact covers of the cells in `open`, up to `enough`. As in Algorithm X, it branches on the cell that the
/// fewest paths use.
pub(crate) fn count_covers(paths: &[PathBits], open: u64, enough: u64) -> u64 {
    let mut path_counts = [0; 64];
    paths.iter().flat_map(|path| cells(path.cells)).for_each(|cell| path_counts[cell] += 1);
    let Some(least_used) = cells(open).min_by_key(|&cell| path_counts[cell]) else { return 1 };
    let mut total = 0;
    for &taken in paths.iter().filter(|path| path.cells >> least_used & 1 != 0) {
        let fitting: Vec<PathBits> = paths.iter().copied().filter(|&other| !taken.clashes(other)).collect();
        total += count_covers(&fitting, open & !taken.cells, enough - total);
        if total == enough {
            break;
        }
    }
    total
}

/// The cells with multipliers, by index.
pub(crate) const DOUBLE_LETTER: usize = 6;
pub(crate) const DOUBLE_WORD: usize = 18;

/// Scores words with swaps: up to some number of cells may stand for any letter. A letter is worth its number, from 1.
pub(crate) struct SwapSearch<'a> {
    trie: &'a ArrayTrie,
    /// By word, its best score.
    scores: Vec<u64>,
    /// By node, the most that a word there or below can score. Empty unless only the best is wanted.
    upper_bounds: Vec<u16>,
    best: u64,
}

impl<'a> SwapSearch<'a> {
    pub(crate) fn for_every_word(trie: &'a ArrayTrie) -> Self {
        Self { trie, scores: vec![0; trie.words().len()], upper_bounds: Vec::new(), best: 0 }
    }

    pub(crate) fn for_the_best_word(trie: &'a ArrayTrie) -> Self {
        let mut search = Self { upper_bounds: vec![0; trie.node_count()], ..Self::for_every_word(trie) };
        search.compute_upper_bounds(trie.root(), 0, 0);
        search
    }

    fn compute_upper_bounds(&mut self, node: usize, sum: u16, max_value: u16) -> u16 {
        let mut upper_bound = self.trie.word_at(node).map_or(0, |_| 2 * (sum + max_value));
        for letter in 1..=26 {
            if let Some(child) = self.trie.child(node, letter) {
                upper_bound = upper_bound.max(self.compute_upper_bounds(
                    child,
                    sum + u16::from(letter),
                    max_value.max(letter.into()),
                ));
            }
        }
        self.upper_bounds[self.trie.node_index(node)] = upper_bound;
        upper_bound
    }

    /// The best word's score, or the sum over every word.
    pub(crate) fn score(&mut self, board: &SmallBoard, swaps: usize) -> u64 {
        self.best = 0;
        self.visit(board, self.trie.root(), board.all(), 0, swaps, 0);
        if self.upper_bounds.is_empty() { self.scores.iter_mut().map(std::mem::take).sum() } else { self.best }
    }

    fn visit(&mut self, board: &SmallBoard, node: usize, next: u64, used: u64, swaps: usize, sum: u64) {
        if !self.upper_bounds.is_empty() && u64::from(self.upper_bounds[self.trie.node_index(node)]) <= self.best {
            return;
        }
        if let Some(word) = self.trie.word_at(node) {
            let best = if self.upper_bounds.is_empty() { &mut self.scores[word] } else { &mut self.best };
            *best = (sum << (used >> DOUBLE_WORD & 1)).max(*best);
        }
        for cell in cells(next & !used) {
            let printed = board.letters[cell];
            for letter in if swaps > 0 { 1..27 } else { printed..printed + 1 } {
                if let Some(child) = self.trie.child(node, letter) {
                    let swaps = swaps - usize::from(letter != printed);
                    let value = u64::from(letter) << u32::from(cell == DOUBLE_LETTER);
                    self.visit(board, child, board.neighbours[cell], used | 1 << cell, swaps, sum + value);
                }
            }
        }
    }
}

/// The straight lines that spell `word` but for at most `swaps` cells.
pub(crate) fn count_misprints(grid: &Grid<u8>, word: &[u8], swaps: usize) -> u64 {
    let rows = grid.shape().rows() as isize;
    let cols = grid.shape().cols() as isize;
    let last = word.len() as isize - 1;
    let letters = grid.as_slice();
    let mut total = 0;
    for (down, right) in [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)] {
        let starts = |step: isize, side: isize| (-step * last).max(0)..side - (step * last).max(0);
        for start in starts(down, rows).flat_map(|row| starts(right, cols).map(move |col| row * cols + col)) {
            let mut wrong = (0..)
                .zip(word)
                .filter(|&(index, &letter)| letters[(start + index * (down * cols + right)) as usize] != letter);
            total += u64::from(wrong.nth(swaps).is_none());
        }
    }
    total
}
