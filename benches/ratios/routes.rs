//! Paths of any length, floods, classes and cursors, on grids of numbers. Each grid is new to both sides.

use gridseek::{Class, Cursor, Flood, Four, Grid, Offsets, PathMatch, Pos, Routes, Rules, Searcher, Shape, Tour};

use crate::Table;
use crate::support::plain_routes::{FOUR, KNIGHT, PaddedNumbers};

const CORNER: Pos = Pos::new(0, 0);

/// Random numbers in `lowest..=highest`, from a linear congruential generator.
fn numbers(side: usize, lowest: i64, highest: i64) -> Grid<i64> {
    let mut state = 1_u64;
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        lowest + (state >> 33) as i64 % (highest - lowest + 1)
    };
    Grid::from_fn(Shape::new(side, side).unwrap(), next).unwrap()
}

fn padded(grid: &Grid<i64>) -> PaddedNumbers<4> {
    PaddedNumbers::new(grid, FOUR, |_| true)
}

fn without_cycles(table: &Table) {
    let rising = |grid: &Grid<i64>| Rules::new(Four).bar_steps_in(grid, |(_, from), (_, to)| to <= from);
    let slope = Grid::from_fn(Shape::new(300, 300).unwrap(), |pos| (pos.row + pos.col) as i64).unwrap();
    for (name, grid) in [("random", &numbers(1000, 0, 999_999)), ("slope", &slope)] {
        table.row(
            &format!("longest rising path, {name}, {}", grid.shape()),
            1,
            |_| padded(grid).rising(|best, next| best.max(next + 1)).into_iter().max().map(i128::from),
            |_| grid.search(rising(grid), Routes::new().longest()).unwrap().total(),
        );
    }
    let grid = numbers(1000, 0, 999_999);
    table.row(
        "counting rising paths, 1000x1000",
        1,
        |_| Some(padded(&grid).rising(|sum, next| sum + next).into_iter().sum()),
        |_| grid.search(rising(&grid), Routes::new().count()).unwrap().exact(),
    );
}

fn with_cycles(table: &Table) {
    for (side, max_cells) in [(3, 9), (5, 25), (300, 6)] {
        let grid = numbers(side, -99, 99);
        let plain = |_| {
            let mut padded = padded(&grid);
            padded.free_cells().into_iter().map(|cell| padded.heaviest(cell, max_cells).into()).max()
        };
        let heaviest = Routes::new().cells(..=max_cells).heaviest(|pos| grid[pos]);
        table.row(&format!("heaviest path, up to {max_cells} cells, {}", grid.shape()), 1, plain, |_| {
            grid.search(Four, heaviest).unwrap().total()
        });
    }
    let grid = numbers(6, 0, 0);
    let far = Pos::new(5, 5);
    let plain = |_| {
        let mut padded = padded(&grid);
        let end = padded.cell(far);
        Some(padded.count(padded.cell(CORNER), 1, &|cell, _| cell == end))
    };
    let corners = Rules::new(Four).starts([CORNER]).ends([far]);
    table.row("counting corner to corner, 6x6", 1, plain, |_| {
        grid.search(&corners, Routes::new().count()).unwrap().exact()
    });

    fn count_all<const N: usize>(mut padded: PaddedNumbers<N>, length: usize) -> Option<u64> {
        Some(padded.free_cells().into_iter().map(|cell| padded.count(cell, 1, &|_, cells| cells == length)).sum())
    }
    let grid = numbers(100, 0, 0);
    let of_six = Routes::new().cells(6..=6).count();
    table.row(
        "counting paths of 6 cells, 100x100",
        1,
        |_| count_all(padded(&grid), 6),
        |_| grid.search(Four, of_six).unwrap().exact(),
    );
    let grid = numbers(5, 0, 0);
    table.row(
        "counting tours, 5x5",
        1,
        |_| count_all(padded(&grid), 25),
        |_| grid.search(Four, Tour::new().count()).unwrap().exact(),
    );
    table.row(
        "counting knight's tours, 5x5",
        1,
        |_| count_all(PaddedNumbers::new(&grid, KNIGHT, |_| true), 25),
        |_| grid.search(Offsets::knight(), Tour::new().count()).unwrap().exact(),
    );
    // Warnsdorff's rule alone, with ties going to the edge, which happens to succeed here.
    let grid = Grid::from_fn(Shape::new(50, 50).unwrap(), |pos| {
        [pos.row, pos.col].map(|at| (2 * at as i64 - 49).pow(2)).iter().sum()
    })
    .unwrap();
    let plain = |_| {
        let mut padded = PaddedNumbers::new(&grid, KNIGHT, |_| true);
        padded.greedy(padded.cell(CORNER), |padded, cell| 10_000 * padded.onward_moves(cell) - padded.value(cell))
    };
    table.row("a knight's tour, 50x50", 1, plain, |_| {
        grid.search(Offsets::knight(), Tour::new()).unwrap().unwrap().len()
    });
}

/// The plain code only counts, so it has less to do than a listing has.
fn listings(table: &Table) {
    let grid = numbers(5, 0, 0);
    let far = Pos::new(4, 4);
    let plain = |_| {
        let mut padded = padded(&grid);
        let end = padded.cell(far);
        padded.count(padded.cell(CORNER), 1, &|cell, _| cell == end)
    };
    let corners = Rules::new(Four).starts([CORNER]).ends([far]);
    table.row("listing corner to corner, 5x5", 1, plain, |_| {
        grid.search(&corners, Routes::new().paths()).unwrap().count() as u64
    });

    let grid = numbers(6, 0, 0);
    let from_corner = Rules::new(Four).starts([CORNER]);
    let tours_ending = |may_end: &dyn Fn(&PaddedNumbers<4>, usize) -> bool| {
        let fresh = padded(&grid);
        padded(&grid).count(fresh.cell(CORNER), 1, &|cell, cells| cells == 36 && may_end(&fresh, cell))
    };
    table.row(
        "listing tours from a corner, 6x6",
        1,
        |_| tours_ending(&|_, _| true),
        |_| grid.search(&from_corner, Tour::new().paths()).unwrap().count() as u64,
    );
    table.row(
        "counting closed tours, 6x6",
        1,
        |_| Some(tours_ending(&|fresh, cell| [(0, 1), (1, 0)].iter().any(|&pos| fresh.cell(pos.into()) == cell))),
        |_| grid.search(&from_corner, Tour::new().closed().count()).unwrap().exact(),
    );
}

fn floods(table: &Table) {
    let grid = numbers(1000, 0, 99);
    let middle = Pos::new(500, 500);
    let sea = grid[middle].min(30);
    let land = |grid: &Grid<i64>| Rules::new(Four).bar_cells_in(grid, |_, &height| height < sea);
    table.row(
        "Flood, 1000x1000",
        1,
        |_| Some(PaddedNumbers::new(&grid, FOUR, |height| height >= sea).farthest_from(middle)),
        |_| grid.search(land(&grid).starts([middle]), Flood::new()).unwrap().into_vec().into_iter().flatten().max(),
    );
    table.row(
        "Flood::regions, 1000x1000",
        1,
        |_| PaddedNumbers::new(&grid, FOUR, |height| height >= sea).count_regions(),
        |_| grid.search(land(&grid), Flood::new().regions()).unwrap().len(),
    );
}

fn classes(table: &Table) {
    let tests: [fn(i64) -> bool; 5] =
        [|value| value == 7, |value| value % 5 == 0, |value| value > 12, |_| true, |value| value == 3];
    let grid = numbers(300, 0, 25);
    let plain = |_| {
        let mut padded = padded(&grid);
        Some(padded.free_cells().into_iter().map(|cell| padded.count_matches(cell, &tests)).sum())
    };
    let classes = || PathMatch::classes(tests.map(|test| Class::when(move |&value| test(value))));
    table.row("counting matches of classes, 300x300", 1, plain, |_| {
        grid.search(Four, classes().count()).unwrap().exact()
    });
}

fn cursors(table: &Table) {
    fn heaviest(cursor: &mut Cursor<'_, i64>) -> i64 {
        let mut best = 0;
        cursor.for_each_move(|cursor, next| best = best.max(cursor.key(next) + heaviest(cursor)));
        best
    }
    let grid = numbers(5, -99, 99);
    let plain = |_| {
        let mut padded = padded(&grid);
        padded.free_cells().into_iter().map(|cell| padded.heaviest(cell, 25)).max()
    };
    table.row("Cursor, backtracking, 5x5", 1, plain, |_| {
        Some(heaviest(&mut Searcher::new(&grid, Four).unwrap().cursor()))
    });

    fn count(cursor: &mut Cursor<'_, i64>, cells: usize) -> u64 {
        if cursor.len() == cells {
            return 1;
        }
        let mut paths = 0;
        cursor.for_each_move(|cursor, _| paths += count(cursor, cells));
        paths
    }
    let grid = numbers(20, 0, 0);
    let plain = |_| {
        let mut padded = PaddedNumbers::new(&grid, KNIGHT, |_| true);
        padded.count(padded.cell(CORNER), 1, &|_, cells| cells == 10)
    };
    let knight = Rules::new(Offsets::knight()).starts([CORNER]);
    table.row("Cursor, a knight's paths, 20x20", 1, plain, |_| {
        count(&mut Searcher::new(&grid, &knight).unwrap().cursor(), 10)
    });

    let grid = Grid::from_fn(Shape::new(400, 400).unwrap(), |pos| -(pos.row as i64)).unwrap();
    let plain = |_| {
        let mut padded = padded(&grid);
        padded.greedy(padded.cell(CORNER), |padded, cell| -padded.value(cell))
    };
    table.row("Cursor, greedy, 400x400", 1, plain, |_| {
        let searcher = Searcher::new(&grid, Rules::new(Four).starts([CORNER])).unwrap();
        let mut cursor = searcher.cursor();
        while let Some(next) = cursor.moves().max_by_key(|&next| cursor.key(next)) {
            cursor.push(next);
        }
        cursor.len()
    });
}

pub(crate) fn run(table: &Table) {
    without_cycles(table);
    with_cycles(table);
    listings(table);
    floods(table);
    classes(table);
    cursors(table);
}
