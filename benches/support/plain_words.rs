//! A word solver by recursion over a flat array trie. It is given every advantage that needs no cleverness: the
//! neighbours are listed beforehand, a repeat costs one look-up, and its memory is kept between boards.

use std::collections::BTreeSet;

use gridseek::words::Board;
use gridseek::{Direction, Neighbourhood, Pos, Shape};

/// The letter of a cell that is in use, and of the cell past the last, on which every step off the board lands.
const TAKEN: u8 = 0;
const WILDCARD: u8 = u8::MAX;

/// For each cell and direction, the cell that a step leads to.
pub(crate) struct Steps<const N: usize>(Vec<[u32; N]>);

impl<const N: usize> Steps<N> {
    pub(crate) fn new(shape: Shape, neighbourhood: impl Neighbourhood) -> Self {
        let step = |from, direction| match neighbourhood.step(shape, from, Direction::new(direction)) {
            Some(to) => (to.row * shape.cols() + to.col) as u32,
            None => shape.cell_count() as u32,
        };
        Self(shape.positions().map(|from| std::array::from_fn(|direction| step(from, direction))).collect())
    }
}

/// A board's letters, numbered from 1.
#[derive(Clone)]
pub(crate) struct Letters {
    first: Vec<u8>,
    /// For a tile such as `qu`. Otherwise [`TAKEN`].
    second: Vec<u8>,
    cols: usize,
}

impl Letters {
    pub(crate) fn set(&mut self, cell: usize, letter: u8) {
        self.first[cell] = letter;
    }

    pub(crate) fn pos(&self, cell: u32) -> Pos {
        Pos::new(cell as usize / self.cols, cell as usize % self.cols)
    }
}

/// A trie in one array, with a full row of children for each node.
pub(crate) struct ArrayTrie {
    alphabet: Vec<char>,
    /// For each node: the number of the word that ends there, counted from 1, and then a child for each letter.
    table: Vec<u32>,
    words: Vec<String>,
}

impl ArrayTrie {
    /// Of the words that have at least `shortest` letters.
    pub(crate) fn new(list: &str, shortest: usize) -> Self {
        let alphabet = list.lines().flat_map(str::chars).collect::<BTreeSet<char>>().into_iter().collect();
        let words = list.lines().filter(|word| word.chars().count() >= shortest).map(str::to_owned).collect();
        let mut trie = Self { alphabet, table: Vec::new(), words };
        // Node 0 stands for no child, and node 1 is the root.
        trie.table.resize(2 * trie.width(), 0);
        for number in 0..trie.words.len() {
            let mut node = trie.width();
            for letter in trie.words[number].chars() {
                let index = node + usize::from(trie.letter_number(letter));
                if trie.table[index] == 0 {
                    trie.table[index] = trie.table.len() as u32;
                    trie.table.resize(trie.table.len() + trie.width(), 0);
                }
                node = trie.table[index] as usize;
            }
            trie.table[node] = number as u32 + 1;
        }
        trie
    }

    fn width(&self) -> usize {
        self.alphabet.len() + 1
    }

    fn letter_number(&self, letter: char) -> u8 {
        if letter == '?' { WILDCARD } else { self.alphabet.binary_search(&letter).unwrap() as u8 + 1 }
    }

    /// A node is the index at which its row starts in the table.
    pub(crate) fn root(&self) -> usize {
        self.width()
    }

    pub(crate) fn node_count(&self) -> usize {
        self.table.len() / self.width()
    }

    pub(crate) fn node_index(&self, node: usize) -> usize {
        (node as u32 / self.width() as u32) as usize
    }

    pub(crate) fn child(&self, node: usize, letter: u8) -> Option<usize> {
        Some(self.table[node + usize::from(letter)] as usize).filter(|&child| child != 0)
    }

    pub(crate) fn word_at(&self, node: usize) -> Option<usize> {
        (self.table[node] as usize).checked_sub(1)
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.words
    }

    pub(crate) fn letters(&self, board: &Board) -> Letters {
        let nth = |index| {
            let letters = board.as_slice().iter().map(|tile| tile.as_str().chars().nth(index));
            letters.map(|letter| letter.map_or(TAKEN, |letter| self.letter_number(letter))).chain([TAKEN]).collect()
        };
        Letters { first: nth(0), second: nth(1), cols: board.shape().cols() }
    }

    /// Gives `on_path` the word, the cells and the number of letters of every path that spells a word.
    pub(crate) fn each_path<const N: usize>(
        &self,
        steps: &Steps<N>,
        board: &Letters,
        on_path: impl FnMut(usize, &[u32], usize),
    ) {
        let mut search =
            Search { trie: self, steps, first: board.first.clone(), second: &board.second, path: Vec::new(), on_path };
        (0..steps.0.len() as u32).for_each(|cell| search.try_cell(self.width(), cell, 0));
    }

    /// Gives `on_path` the word and the length of every straight line that spells one.
    pub(crate) fn each_line<const N: usize>(
        &self,
        steps: &Steps<N>,
        board: &Letters,
        mut on_path: impl FnMut(usize, usize),
    ) {
        for start in 0..steps.0.len() {
            for direction in 0..N {
                let mut node = self.width();
                let mut cell = start;
                let mut len = 0;
                while board.first[cell] != TAKEN && self.table[node + usize::from(board.first[cell])] != 0 {
                    node = self.table[node + usize::from(board.first[cell])] as usize;
                    len += 1;
                    if self.table[node] != 0 {
                        on_path(self.table[node] as usize - 1, len);
                    }
                    cell = steps.0[cell][direction] as usize;
                }
            }
        }
    }
}

struct Search<'a, const N: usize, F> {
    trie: &'a ArrayTrie,
    steps: &'a Steps<N>,
    first: Vec<u8>,
    second: &'a [u8],
    path: Vec<u32>,
    on_path: F,
}

impl<const N: usize, F: FnMut(usize, &[u32], usize)> Search<'_, N, F> {
    #[inline(always)]
    fn try_cell(&mut self, node: usize, cell: u32, len: usize) {
        let table = &self.trie.table;
        let letters = match self.first[cell as usize] {
            TAKEN => return,
            WILDCARD => 1..self.trie.width(),
            letter => usize::from(letter)..usize::from(letter) + 1,
        };
        for letter in letters.filter(|letter| table[node + letter] != 0) {
            self.step_on(table[node + letter] as usize, cell, len + 1);
        }
    }

    fn step_on(&mut self, mut node: usize, cell: u32, mut len: usize) {
        let table = &self.trie.table;
        if self.second[cell as usize] != TAKEN {
            node = table[node + usize::from(self.second[cell as usize])] as usize;
            len += 1;
        }
        let letter = std::mem::replace(&mut self.first[cell as usize], TAKEN);
        self.path.push(cell);
        if table[node] != 0 {
            (self.on_path)(table[node] as usize - 1, &self.path, len);
        }
        for next in self.steps.0[cell as usize] {
            self.try_cell(node, next, len);
        }
        self.path.pop();
        self.first[cell as usize] = letter;
    }
}

/// A sparse map from word numbers to values, for one board. Clearing `found` empties it.
pub(crate) struct PerWord<T> {
    /// By word, its index in `found`. It may be stale, so it is checked against the entry there.
    indexes: Vec<u32>,
    pub(crate) found: Vec<(usize, T)>,
}

impl<T> PerWord<T> {
    pub(crate) fn new(trie: &ArrayTrie) -> Self {
        Self { indexes: vec![0; trie.words.len()], found: Vec::new() }
    }

    #[inline]
    pub(crate) fn entry(&mut self, word: usize, first: impl FnOnce() -> T) -> &mut T {
        if self.found.get(self.indexes[word] as usize).is_none_or(|known| known.0 != word) {
            self.indexes[word] = self.found.len() as u32;
            self.found.push((word, first()));
        }
        &mut self.found[self.indexes[word] as usize].1
    }
}

/// The number of words on a plain `board`, with eight neighbours.
pub(crate) fn count_words(trie: &ArrayTrie, board: &Board) -> usize {
    let mut words = PerWord::new(trie);
    trie.each_path(&Steps::<8>::new(board.shape(), gridseek::Eight), &trie.letters(board), |word, _, _| {
        *words.entry(word, || ())
    });
    words.found.len()
}
