//! The word list, and seeded random boards.

use std::sync::LazyLock;

use gridseek::words::{Board, Dictionary, Generator, Solver, Tile, TileSource};
use gridseek::{Grid, Shape};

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
