use std::sync::LazyLock;

use gridseek::words::{Board, Dictionary, Generator, Solver, Tile, TileSource};
use gridseek::{Grid, Shape};

pub(crate) const LIST: &str = include_str!("../../examples/data/english.txt");
pub(crate) static ENGLISH: LazyLock<Dictionary> = LazyLock::new(|| LIST.parse().unwrap());

pub(crate) fn rolled(source: TileSource, rows: usize, cols: usize, seed: u64) -> Board {
    let generator = Generator::new(&Solver::new(&ENGLISH), Shape::new(rows, cols).unwrap());
    generator.tiles(source).generate(seed).unwrap().into_board()
}

/// Letters as frequent as in the list.
pub(crate) fn english_board(rows: usize, cols: usize, seed: u64) -> Board {
    rolled(TileSource::letters_of(&ENGLISH), rows, cols, seed)
}

pub(crate) fn uniform_grid(letters: &str, rows: usize, cols: usize, seed: u64) -> Grid<u8> {
    bytes(&rolled(
        TileSource::frequencies(letters.chars().map(|letter| (Tile::try_from(letter).unwrap(), 1))),
        rows,
        cols,
        seed,
    ))
}

pub(crate) fn bytes(board: &Board) -> Grid<u8> {
    board.map(|tile| tile.as_str().as_bytes()[0])
}
