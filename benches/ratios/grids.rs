//! One sequence, or the longest path, on a grid of bytes.

use gridseek::words::Finder;
use gridseek::{Eight, Four, Grid, LongestDistinct, Offset, Offsets, PathMatch, Pos, Reuse, Rules, Searcher, Shape};

use crate::Table;
use crate::support::inputs::{bytes, english_board, uniform_grid};
use crate::support::plain_grid::{PaddedGrid, has_long_walk};

fn english_grids(side: usize, count: u64) -> Vec<Grid<u8>> {
    (0..count).map(|seed| bytes(&english_board(side, side, seed))).collect()
}

/// Each grid is new to both sides, so the library compiles it and the plain code pads it.
fn unprepared_grids(table: &Table) {
    for (side, count) in [(6, 2000), (100, 50), (1000, 2)] {
        let grids = english_grids(side, count);
        let word = b"extraterrestrially";
        table.row(
            &format!("Grid::search, a word, {side}x{side}"),
            grids.len(),
            |grid| PaddedGrid::new(&grids[grid]).count_paths(word, 1) > 0,
            |grid| grids[grid].search(Eight, PathMatch::new(word)).unwrap().is_some(),
        );
    }
    let grids: Vec<_> = (0..20).map(|seed| uniform_grid("abcd", 100, 100, seed)).collect();
    let count =
        |rules: Rules<'_>, grid: &Grid<u8>| grid.search(rules, PathMatch::new(b"abcd").count()).unwrap().exact();
    table.row(
        "Grid::search, counting lines, 100x100",
        grids.len(),
        |grid| Some(PaddedGrid::new(&grids[grid]).count_lines(b"abcd", u64::MAX)),
        |grid| count(Rules::new(Eight).straight(), &grids[grid]),
    );
    table.row(
        "Grid::search, counting paths, 100x100",
        grids.len(),
        |grid| Some(PaddedGrid::new(&grids[grid]).count_paths(b"abcd", u64::MAX)),
        |grid| count(Rules::new(Eight), &grids[grid]),
    );
    let grids = english_grids(100, 20);
    table.row(
        "Grid::search, listing paths, 100x100",
        grids.len(),
        |grid| PaddedGrid::new(&grids[grid]).list_paths(b"street").len(),
        |grid| grids[grid].search(Eight, PathMatch::new(b"street").paths()).unwrap().map(Result::unwrap).count(),
    );

    let grid = Grid::from_fn(Shape::new(50, 50).unwrap(), |_| ()).unwrap();
    for reach in [7, 8, 16] {
        let jumps: Vec<Offset> =
            (1..=reach).flat_map(|by| [(by, 0), (-by, 0), (0, by), (0, -by)]).map(Offset::from).collect();
        // No walk may end anywhere, so both sides must go through every position.
        let rules = Rules::new(Offsets::new(jumps.clone())).reuse(Reuse::Revisit).ends(None::<Pos>);
        table.row(
            &format!("Grid::search, {} directions, 50x50", jumps.len()),
            1,
            |_| has_long_walk(grid.shape(), &jumps, 300, &[]),
            |_| grid.search(&rules, PathMatch::new([(); 300]).exists()).unwrap(),
        );
    }
}

/// Both sides have prepared the grid. The words are absent, so that neither wins by a lucky early start.
fn prepared_grids(table: &Table) {
    let board = english_board(1000, 1000, 1);
    let english = bytes(&board);
    // A word that ends in `xx` is then absent, though the grid has each of its letters.
    let with_one_x = |mut grid: Grid<u8>| {
        grid[(0, 0)] = b'x';
        grid
    };
    let four_letters = with_one_x(uniform_grid("acgt", 1000, 1000, 1));
    let revisits = Rules::new(Eight).reuse(Reuse::Revisit);
    let straight = Rules::new(Eight).straight();
    let has_line = |grid: &PaddedGrid, word: &[u8]| grid.count_lines(word, 1) > 0;
    let row =
        |name: &str, grid: &Grid<u8>, rules: &Rules<'_>, word: &[u8], plain: &dyn Fn(&PaddedGrid, &[u8]) -> bool| {
            let padded = PaddedGrid::new(grid);
            let searcher = Searcher::new(grid, rules).unwrap();
            let count = 1 + 10_000 / grid.shape().cell_count();
            let library = |_| searcher.search(PathMatch::new(word).exists()).unwrap();
            table.row(&format!("Searcher, {name}, {}", grid.shape()), count, |_| plain(&padded, word), library);
        };
    row("revisits", &with_one_x(uniform_grid("aaab", 5, 5, 1)), &revisits, b"aaabaaabxx", &PaddedGrid::has_walk);
    row("revisits", &english, &revisits, b"extraterrestrially", &PaddedGrid::has_walk);
    row("revisits, four letters", &four_letters, &revisits, b"gattacagattacagattacxx", &PaddedGrid::has_walk);
    row("straight", &english, &straight, b"strawberries", &has_line);

    let mut padded = PaddedGrid::new(&english);
    let finder = Finder::new(&board, Eight).unwrap();
    let word = "extraterrestrially";
    table.row(
        "Finder, a word, 1000x1000",
        1,
        |_| padded.count_paths(word.as_bytes(), 1) > 0,
        |_| finder.find(word).unwrap().is_some(),
    );

    let grid = bytes(&english_board(256, 256, 1));
    let mut padded = PaddedGrid::new(&grid);
    let mut searcher = Searcher::new(&grid, Eight).unwrap();
    let pos = |turn: usize| Pos::new(turn * 7 % 256, turn * 31 % 256);
    let letter = |turn: usize| b"sxq"[turn % 3];
    let plain = |turn| {
        padded.set(pos(turn), letter(turn));
        padded.count_paths(b"squeezes", 1) > 0
    };
    table.row("Searcher, a changed cell, 256x256", 200, plain, |turn| {
        searcher.set_key(pos(turn), letter(turn)).unwrap();
        searcher.search(PathMatch::new(b"squeezes").exists()).unwrap()
    });
    table.row(
        "Searcher, a start of its own, 256x256",
        200,
        |turn| padded.count_paths_from(pos(turn), b"set", 1) > 0,
        |turn| searcher.starting_at([pos(turn)]).unwrap().search(PathMatch::new(b"set").exists()).unwrap(),
    );
}

fn longest_distinct(table: &Table, name: &str, grids: &[Grid<u8>]) {
    let from_corner = Rules::new(Four).starts([(0, 0)]);
    table.row(
        &format!("LongestDistinct, {name}, 20x20"),
        grids.len(),
        |grid| PaddedGrid::new(&grids[grid]).longest_distinct(),
        |grid| grids[grid].search(&from_corner, LongestDistinct::new()).unwrap().unwrap().len(),
    );
}

pub(crate) fn run(table: &Table) {
    unprepared_grids(table);
    prepared_grids(table);
    let random: Vec<_> = (0..50).map(|seed| uniform_grid("abcdefghijklmnopqrstuvwxyz", 20, 20, seed)).collect();
    longest_distinct(table, "random", &random);
    let stripes =
        Grid::from_fn(Shape::new(20, 20).unwrap(), |pos| b'a' + ((7 * pos.row + pos.col) % 25) as u8).unwrap();
    longest_distinct(table, "stripes", &[stripes]);
}
