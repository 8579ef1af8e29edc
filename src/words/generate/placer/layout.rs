//! A board on which only the template's tiles and the words placed so far have letters.
//!
//! It keeps the counts by which a search knows early that the other words cannot fit. The strongest: every letter that some
//! word needs, and that is not on the board yet, must still have an empty cell.

use super::dice::DiceMatching;
use super::problem::Problem;
use crate::compile::{Cell, Way};
use crate::words::generate::forbidden::BoardView;
use crate::words::generate::geometry::lies_within;
use crate::words::generate::spelling::TileCount;
use crate::words::generate::tiles::TileId;

pub(super) struct Layout<'p> {
    pub(super) problem: &'p Problem<'p>,
    /// By cell.
    pub(super) tiles: Vec<TileId>,
    /// By required word, its cells. Empty until it is placed.
    pub(super) answers: Vec<Vec<Cell>>,
    /// By cell, how many times the answers and the path being written pass through it. A *vacant* cell has no use.
    uses: Vec<u32>,
    /// By cell, the one before it on the latest path to take it.
    pub(super) previous: Vec<Cell>,
    pub(super) dice: DiceMatching<'p>,
    /// By move set, how many answers run along it. Under straight rules, each move set is one direction.
    pub(super) words_in_direction: Vec<u64>,
    /// By required word, the index of its move set.
    directions: Vec<usize>,
    /// By symbol, how many cells show it.
    copies: Vec<usize>,
    /// How many more cells the needed letters will take.
    missing_letters: usize,
    /// The usable cells that have no tile.
    pub(super) empty_cells: usize,
    /// The cells that are not vacant.
    pub(super) used_cells: usize,
    /// The tiles of all the words that are not placed.
    pub(super) unplaced_tiles: TileCount,
}

impl<'p> Layout<'p> {
    pub(super) fn new(problem: &'p Problem<'p>) -> Self {
        let plan = problem.plan;
        let tiles = plan.tiles.on_template.clone();
        let mut layout = Self {
            problem,
            answers: vec![Vec::new(); plan.required.len()],
            uses: vec![0; tiles.len()],
            previous: vec![0; tiles.len()],
            dice: DiceMatching::new(&plan.tiles, plan.open_cell_count),
            words_in_direction: vec![0; problem.topology.move_sets().len()],
            directions: vec![0; plan.required.len()],
            copies: vec![0; problem.copies_needed.len()],
            missing_letters: problem.copies_needed.iter().sum(),
            empty_cells: 0,
            used_cells: 0,
            unplaced_tiles: problem.total_tile_count(),
            tiles,
        };
        for (&tile, _) in plan.tiles.on_template.iter().zip(&problem.is_usable).filter(|(_, is_usable)| **is_usable) {
            layout.empty_cells += usize::from(tile == TileId::EMPTY);
            layout.count_letter(tile);
        }
        layout
    }

    pub(super) fn view(&self) -> BoardView<'_> {
        BoardView { tiles: &self.tiles, answers: &self.answers, may_share: self.problem.may_share() }
    }

    /// Whether the board still lacks a copy of the letter on `tile`.
    #[inline]
    fn lacks(&self, tile: TileId) -> bool {
        self.problem.letter_of[tile.index()]
            .is_some_and(|letter| self.copies[letter] < self.problem.copies_needed[letter])
    }

    #[inline]
    fn count_letter(&mut self, tile: TileId) {
        self.missing_letters -= usize::from(self.lacks(tile));
        if let Some(letter) = self.problem.letter_of[tile.index()] {
            self.copies[letter] += 1;
        }
    }

    /// How many letters of `word` are somewhere on the board.
    pub(super) fn letters_present(&self, word: usize) -> usize {
        self.problem.plan.required[word].symbols.iter().filter(|symbol| self.copies[symbol.index()] > 0).count()
    }

    /// Whether writing `tile` on an empty cell would leave enough of them for the missing letters.
    #[inline]
    pub(super) fn has_room_for(&self, tile: TileId) -> bool {
        self.missing_letters - usize::from(self.lacks(tile)) < self.empty_cells
    }

    /// Whether the answers could still take the right number of cells if a path went on to `cell`, which is empty or has `tile`,
    /// with `tiles_after` more to be placed.
    #[inline]
    pub(super) fn may_use(&self, cell: Cell, tile: TileId, tiles_after: TileCount) -> bool {
        let problem = self.problem;
        let is_vacant = self.is_vacant(cell);
        let fewest_to_come = if problem.may_share() {
            self.missing_letters - usize::from(self.tiles[cell as usize] == TileId::EMPTY && self.lacks(tile))
        } else {
            tiles_after.fewest
        };
        let used_cells = self.used_cells + usize::from(is_vacant);
        (is_vacant || problem.may_share())
            && used_cells + fewest_to_come <= *problem.used_cells.end()
            && used_cells + tiles_after.most >= *problem.used_cells.start()
    }

    /// Uses `cell`, which is empty or has `tile`. Returns `false`, and does nothing, if there is no die for it.
    #[inline]
    pub(super) fn occupy(&mut self, cell: Cell, tile: TileId) -> bool {
        let cell = cell as usize;
        if self.tiles[cell] == TileId::EMPTY {
            if !self.dice.add(tile) {
                return false;
            }
            self.tiles[cell] = tile;
            self.empty_cells -= 1;
            self.count_letter(tile);
        }
        self.used_cells += usize::from(self.uses[cell] == 0);
        self.uses[cell] += 1;
        true
    }

    /// Undoes one [`Self::occupy`].
    #[inline]
    pub(super) fn release(&mut self, cell: Cell) {
        let cell = cell as usize;
        self.uses[cell] -= 1;
        if self.uses[cell] > 0 {
            return;
        }
        self.used_cells -= 1;
        if self.problem.plan.tiles.on_template[cell] == TileId::EMPTY {
            let tile = std::mem::replace(&mut self.tiles[cell], TileId::EMPTY);
            self.dice.remove(tile);
            self.empty_cells += 1;
            if let Some(letter) = self.problem.letter_of[tile.index()] {
                self.copies[letter] -= 1;
            }
            self.missing_letters += usize::from(self.lacks(tile));
        }
    }

    /// Makes `path`, whose cells are occupied, the answer to `word`. It was written going `way`.
    pub(super) fn set_answer(&mut self, word: usize, path: &[Cell], way: Way, direction: usize) {
        self.answers[word].extend(path);
        if way == Way::Backward {
            self.answers[word].reverse();
        }
        self.directions[word] = direction;
        self.words_in_direction[direction] += 1;
        self.unplaced_tiles = self.unplaced_tiles - self.problem.tile_count(word);
    }

    /// Undoes [`Self::set_answer`]. The cells stay occupied.
    pub(super) fn clear_answer(&mut self, word: usize) {
        self.answers[word].clear();
        self.words_in_direction[self.directions[word]] -= 1;
        self.unplaced_tiles = self.unplaced_tiles + self.problem.tile_count(word);
    }

    /// Takes `word`, which is placed, off the board.
    pub(super) fn remove(&mut self, word: usize) {
        for index in 0..self.answers[word].len() {
            self.release(self.answers[word][index]);
        }
        self.clear_answer(word);
    }

    pub(super) fn vacant_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.problem.adjacent(cell).iter().copied().filter(|&other| self.is_vacant(other))
    }

    #[inline]
    pub(super) fn is_vacant(&self, cell: Cell) -> bool {
        self.uses[cell as usize] == 0
    }

    /// Whether `path`, for `word`, lies wholly within another answer of a word search, or has one wholly within it.
    pub(super) fn is_nested(&self, word: usize, path: &[Cell]) -> bool {
        let mut answers = self.problem.relatives[word].iter().map(|&other| &self.answers[other]);
        answers.any(|answer| !answer.is_empty() && (lies_within(path, answer) || lies_within(answer, path)))
    }
}
