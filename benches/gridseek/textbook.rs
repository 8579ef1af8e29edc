//! What a careful programmer would write in place of the library.

use std::collections::HashSet;

use gridseek::Grid;

/// A grid inside a frame of zeros, so that no step needs a bounds test.
pub(crate) struct Framed {
    cells: Vec<u8>,
    width: isize,
}

impl Framed {
    pub(crate) fn new(grid: &Grid<u8>) -> Self {
        let width = grid.shape().cols() + 1;
        let rows = grid.rows().flat_map(|row| row.iter().copied().chain([0]));
        let edge = || std::iter::repeat_n(0, width + 1);
        Self { cells: edge().chain(rows).chain(edge()).collect(), width: width as isize }
    }

    fn eight(&self) -> [isize; 8] {
        let width = self.width;
        [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1]
    }

    /// Recursion that remembers each cell and position that has failed.
    pub(crate) fn has_walk(&self, word: &[u8]) -> bool {
        fn walk(grid: &Framed, word: &[u8], cell: usize, position: usize, failed: &mut [bool]) -> bool {
            grid.cells[cell] == word[position]
                && !std::mem::replace(&mut failed[position * grid.cells.len() + cell], true)
                && (position + 1 == word.len()
                    || grid
                        .eight()
                        .iter()
                        .any(|&step| walk(grid, word, cell.wrapping_add_signed(step), position + 1, failed)))
        }
        let mut failed = vec![false; self.cells.len() * word.len()];
        (0..self.cells.len()).any(|cell| self.cells[cell] == word[0] && walk(self, word, cell, 0, &mut failed))
    }

    /// From each cell with the first letter, a comparison in each direction.
    pub(crate) fn has_line(&self, word: &[u8]) -> bool {
        let lies = |cell: usize, step: isize| {
            (1..word.len()).all(|place| self.cells[cell.wrapping_add_signed(step * place as isize)] == word[place])
        };
        (0..self.cells.len())
            .any(|cell| self.cells[cell] == word[0] && self.eight().iter().any(|&step| lies(cell, step)))
    }

    /// From the top left, remembering the last mask of letters seen at each cell.
    pub(crate) fn longest_distinct(&self) -> usize {
        fn walk(grid: &Framed, cell: usize, used: u32, last: &mut [u32]) -> u32 {
            let bit = 1 << (grid.cells[cell] % 32);
            if used & bit != 0 || std::mem::replace(&mut last[cell], used) == used {
                return 0;
            }
            let onward = [-grid.width, 1, grid.width, -1]
                .map(|step| walk(grid, cell.wrapping_add_signed(step), used | bit, last));
            onward.into_iter().fold(used.count_ones(), u32::max)
        }
        walk(self, self.width as usize + 1, 1, &mut vec![0; self.cells.len()]) as usize
    }

    /// Grows a string, and looks it up among the prefixes and the words.
    pub(crate) fn count_by_sets(&mut self, sets: &WordSets<'_>) -> usize {
        fn walk<'w>(
            grid: &mut Framed,
            sets: &WordSets<'w>,
            cell: usize,
            prefix: &mut Vec<u8>,
            found: &mut HashSet<&'w [u8]>,
        ) {
            let letter = std::mem::take(&mut grid.cells[cell]);
            prefix.push(letter);
            if letter != 0 && sets.prefixes.contains(&prefix[..]) {
                found.extend(sets.words.get(&prefix[..]));
                grid.eight()
                    .into_iter()
                    .for_each(|step| walk(grid, sets, cell.wrapping_add_signed(step), prefix, found));
            }
            prefix.pop();
            grid.cells[cell] = letter;
        }
        let mut found = HashSet::new();
        (0..self.cells.len()).for_each(|cell| walk(self, sets, cell, &mut Vec::new(), &mut found));
        found.len()
    }

    /// Follows a pointer trie, and stamps the words found.
    pub(crate) fn count_by_trie(&mut self, root: &mut Node) -> usize {
        fn walk(grid: &mut Framed, parent: &mut Node, cell: usize, stamp: u32) -> usize {
            let letter = grid.cells[cell];
            let Some(Some(node)) = parent.children.get_mut(usize::from(letter.wrapping_sub(b'a'))) else { return 0 };
            let is_new = node.is_word && std::mem::replace(&mut node.stamp, stamp) != stamp;
            grid.cells[cell] = 0;
            let below: usize =
                grid.eight().into_iter().map(|step| walk(grid, node, cell.wrapping_add_signed(step), stamp)).sum();
            grid.cells[cell] = letter;
            below + usize::from(is_new)
        }
        root.stamp += 1;
        (0..self.cells.len()).map(|cell| walk(self, root, cell, root.stamp)).sum()
    }
}

pub(crate) struct WordSets<'w> {
    words: HashSet<&'w [u8]>,
    prefixes: HashSet<&'w [u8]>,
}

impl<'w> WordSets<'w> {
    pub(crate) fn new(list: &'w str) -> Self {
        let words: HashSet<&[u8]> = list.lines().map(str::as_bytes).collect();
        Self { prefixes: words.iter().flat_map(|word| (1..=word.len()).map(|len| &word[..len])).collect(), words }
    }
}

#[derive(Default)]
pub(crate) struct Node {
    children: [Option<Box<Node>>; 26],
    is_word: bool,
    stamp: u32,
}

impl Node {
    pub(crate) fn new(list: &str) -> Self {
        let mut root = Self::default();
        for word in list.lines() {
            word.bytes()
                .fold(&mut root, |node, letter| node.children[usize::from(letter - b'a')].get_or_insert_default())
                .is_word = true;
        }
        root
    }
}
