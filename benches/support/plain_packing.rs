//! Packs words on a 4x4 board by backtracking: the longest first, on cells that have its letter before empty ones, for as long as
//! each letter that is still needed has an empty cell.

const EMPTY: u8 = 0;

struct Packer {
    words: Vec<Vec<u8>>,
    board: [u8; 16],
    /// By cell, its neighbours as a bitmask.
    neighbours: [u16; 16],
    /// By letter, the most copies that one word has, less those on the board.
    needed: [i32; 256],
    /// The empty cells that no needed letter will take.
    spare_cells: i32,
}

pub(crate) fn can_pack(words: &[String]) -> bool {
    let mut words: Vec<Vec<u8>> = words.iter().map(|word| word.clone().into_bytes()).collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let copies = |word: &Vec<u8>, letter| word.iter().filter(|&&other| usize::from(other) == letter).count() as i32;
    let needed = std::array::from_fn(|letter| words.iter().map(|word| copies(word, letter)).max().unwrap_or(0));
    let touches = |a: usize, b: usize| (a / 4).abs_diff(b / 4).max((a % 4).abs_diff(b % 4)) == 1;
    let neighbours = std::array::from_fn(|a| (0..16).filter(|&b| touches(a, b)).map(|b| 1 << b).sum());
    let spare_cells = 16 - needed.iter().sum::<i32>();
    Packer { words, board: [EMPTY; 16], neighbours, needed, spare_cells }.place(0, 0, u16::MAX, 0)
}

impl Packer {
    /// Places the letter at `position` of `word` on one of `cells`, and then all that follows. `used` is the word's path so far.
    fn place(&mut self, word: usize, position: usize, cells: u16, used: u16) -> bool {
        let Some(letters) = self.words.get(word) else { return true };
        let Some(&letter) = letters.get(position) else { return self.place(word + 1, 0, u16::MAX, 0) };
        for held in [letter, EMPTY] {
            let is_new = i32::from(held == EMPTY);
            let is_spare = is_new * i32::from(self.needed[usize::from(letter)] <= 0);
            for cell in (0..16).filter(|cell| (cells & !used) >> cell & 1 == 1) {
                if self.board[cell] != held || self.spare_cells < is_spare {
                    continue;
                }
                self.board[cell] = letter;
                self.needed[usize::from(letter)] -= is_new;
                self.spare_cells -= is_spare;
                if self.place(word, position + 1, self.neighbours[cell], used | 1 << cell) {
                    return true;
                }
                self.board[cell] = held;
                self.needed[usize::from(letter)] += is_new;
                self.spare_cells += is_spare;
            }
        }
        false
    }
}
