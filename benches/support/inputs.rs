//! The word list, and seeded random boards.

use std::sync::LazyLock;

use gridseek::words::{Board, Dictionary, Generator, LetterValues, Solver, Tile, TileSource};
use gridseek::{Grid, Pos, Shape};

pub(crate) const LIST: &str = include_str!("../../examples/data/english.txt");
pub(crate) static ENGLISH: LazyLock<Dictionary> = LazyLock::new(|| LIST.parse().unwrap());

fn random_board(source: TileSource, rows: usize, cols: usize, seed: u64) -> Board {
    let generator = Generator::new(&Solver::new(&ENGLISH), Shape::new(rows, cols).unwrap());
    generator.tiles(source).generate(seed).unwrap().into_board()
}

/// Letters as frequent as in the list.
pub(crate) fn english_board(rows: usize, cols: usize, seed: u64) -> Board {
    random_board(TileSource::letters_of(&ENGLISH), rows, cols, seed)
}

pub(crate) fn uniform_grid(letters: &str, rows: usize, cols: usize, seed: u64) -> Grid<u8> {
    let source = TileSource::frequencies(letters.chars().map(|letter| (Tile::try_from(letter).unwrap(), 1)));
    bytes(&random_board(source, rows, cols, seed))
}

pub(crate) fn bytes(board: &Board) -> Grid<u8> {
    board.map(|tile| tile.as_str().as_bytes()[0])
}

/// Letter values, with a double letter and a double word near the top left corner.
pub(crate) fn two_multipliers() -> LetterValues {
    let values = LetterValues::new(1).letters("bcmp", 3).letters("fhvwy", 4).letters("jkqxz", 8);
    values.letter_multiplier(Pos::new(1, 1), 2).word_multiplier(Pos::new(2, 3), 2)
}
