//! Swaps, crossing and covers by plain recursion, on boards of up to 64 cells with eight neighbours.

use gridseek::Grid;

use super::plain_words::ArrayTrie;

/// A board of the letters `a` to `z`, which an [`ArrayTrie`] of English numbers from 1.
pub(crate) struct SmallBoard {
    letters: Vec<u8>,
    around: Vec<u64>,
    cols: usize,
}

fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The cells of a path, and the blocks in which it takes each diagonal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strand {
    cells: u64,
    diagonals: [u64; 2],
}

impl Strand {
    fn clashes(self, other: Self) -> bool {
        self.cells & other.cells | self.diagonals[0] & other.diagonals[1] | self.diagonals[1] & other.diagonals[0] != 0
    }
}

impl SmallBoard {
    pub(crate) fn new(grid: &Grid<u8>) -> Self {
        let cols = grid.shape().cols();
        let around = |pos| grid.neighbours(pos, gridseek::Eight).map(|(to, _)| 1 << (to.row * cols + to.col)).sum();
        let letters = grid.as_slice().iter().map(|letter| letter - b'a' + 1).collect();
        Self { letters, around: grid.shape().positions().map(around).collect(), cols }
    }

    pub(crate) fn all(&self) -> u64 {
        u64::MAX >> (64 - self.letters.len())
    }

    /// Gives `meet` the word and the strand of every path that does not cross itself.
    pub(crate) fn each_strand(&self, trie: &ArrayTrie, meet: &mut impl FnMut(usize, Strand)) {
        cells(self.all()).for_each(|cell| self.follow(trie, trie.root(), cell, Strand::default(), meet));
    }

    fn follow(
        &self,
        trie: &ArrayTrie,
        node: usize,
        cell: usize,
        mut strand: Strand,
        meet: &mut impl FnMut(usize, Strand),
    ) {
        let Some(node) = trie.child(node, self.letters[cell]) else { return };
        strand.cells |= 1 << cell;
        trie.word_at(node).into_iter().for_each(|word| meet(word, strand));
        for next in cells(self.around[cell] & !strand.cells) {
            let (mut longer, top) = (strand, cell.min(next));
            match cell.abs_diff(next) {
                gap if gap == self.cols + 1 => longer.diagonals[0] |= 1 << top,
                gap if gap == self.cols - 1 => longer.diagonals[1] |= 1 << (top - 1),
                _ => {}
            }
            if longer.diagonals[0] & longer.diagonals[1] == 0 {
                self.follow(trie, node, next, longer, meet);
            }
        }
    }
}

/// The covers of `open`, up to `enough`. It fills the cell that the fewest strands fit on.
pub(crate) fn count_covers(strands: &[Strand], open: u64, enough: u64) -> u64 {
    let mut users = [0; 64];
    strands.iter().flat_map(|strand| cells(strand.cells)).for_each(|cell| users[cell] += 1);
    let Some(scarcest) = cells(open).min_by_key(|&cell| users[cell]) else { return 1 };
    let mut total = 0;
    for &taken in strands.iter().filter(|strand| strand.cells >> scarcest & 1 != 0) {
        let fitting: Vec<Strand> = strands.iter().copied().filter(|&other| !taken.clashes(other)).collect();
        total += count_covers(&fitting, open & !taken.cells, enough - total);
        if total == enough {
            break;
        }
    }
    total
}

pub(crate) const DOUBLE_LETTER: usize = 6;
pub(crate) const DOUBLE_WORD: usize = 18;

/// A letter's value is its number.
pub(crate) struct Swapping<'a> {
    trie: &'a ArrayTrie,
    /// By word, its best score.
    scores: Vec<u64>,
    /// By node, the most that a word there or below can score. Empty unless only the best is wanted.
    ceilings: Vec<u16>,
    best: u64,
}

impl<'a> Swapping<'a> {
    pub(crate) fn for_every_word(trie: &'a ArrayTrie) -> Self {
        Self { trie, scores: vec![0; trie.words().len()], ceilings: Vec::new(), best: 0 }
    }

    pub(crate) fn for_the_best_word(trie: &'a ArrayTrie) -> Self {
        let mut search = Self { ceilings: vec![0; trie.node_count()], ..Self::for_every_word(trie) };
        search.bound(trie.root(), 0, 0);
        search
    }

    fn bound(&mut self, node: usize, sum: u16, dearest: u16) -> u16 {
        let mut ceiling = self.trie.word_at(node).map_or(0, |_| 2 * (sum + dearest));
        for letter in 1..=26 {
            if let Some(child) = self.trie.child(node, letter) {
                ceiling = ceiling.max(self.bound(child, sum + u16::from(letter), dearest.max(letter.into())));
            }
        }
        self.ceilings[self.trie.number_of_node(node)] = ceiling;
        ceiling
    }

    /// The sum of the scores that are wanted.
    pub(crate) fn score(&mut self, board: &SmallBoard, swaps: usize) -> u64 {
        self.best = 0;
        self.visit(board, self.trie.root(), board.all(), 0, swaps, 0);
        if self.ceilings.is_empty() { self.scores.iter_mut().map(std::mem::take).sum() } else { self.best }
    }

    fn visit(&mut self, board: &SmallBoard, node: usize, next: u64, used: u64, swaps: usize, sum: u64) {
        if !self.ceilings.is_empty() && u64::from(self.ceilings[self.trie.number_of_node(node)]) <= self.best {
            return;
        } else if let Some(word) = self.trie.word_at(node) {
            let best = if self.ceilings.is_empty() { &mut self.scores[word] } else { &mut self.best };
            *best = (sum << (used >> DOUBLE_WORD & 1)).max(*best);
        }
        for cell in cells(next & !used) {
            let held = board.letters[cell];
            for letter in if swaps > 0 { 1..27 } else { held..held + 1 } {
                if let Some(child) = self.trie.child(node, letter) {
                    let (swaps, value) =
                        (swaps - usize::from(letter != held), u64::from(letter) << u32::from(cell == DOUBLE_LETTER));
                    self.visit(board, child, board.around[cell], used | 1 << cell, swaps, sum + value);
                }
            }
        }
    }
}

/// The straight lines that spell `word` but for at most `swaps` cells.
pub(crate) fn count_misprints(grid: &Grid<u8>, word: &[u8], swaps: usize) -> u64 {
    let (rows, cols, last) = (grid.shape().rows() as isize, grid.shape().cols() as isize, word.len() as isize - 1);
    let (letters, mut total) = (grid.as_slice(), 0);
    for (down, right) in [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)] {
        let starts = |step: isize, side: isize| (-step * last).max(0)..side - (step * last).max(0);
        for start in starts(down, rows).flat_map(|row| starts(right, cols).map(move |col| row * cols + col)) {
            let mut wrong = (0..)
                .zip(word)
                .filter(|&(place, &letter)| letters[(start + place * (down * cols + right)) as usize] != letter);
            total += u64::from(wrong.nth(swaps).is_none());
        }
    }
    total
}
