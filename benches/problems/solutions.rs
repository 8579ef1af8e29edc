//! Well-known grid problems, each as a user would write it. Steps go to four neighbours, and `#` is a wall.

use gridseek::{
    Cheapest, Class, Eight, Flood, Four, Grid, Neighbourhood, Offset, Offsets, Pattern, Pos, Routes, Rules, Searcher,
    Step,
};

const WALL: u8 = b'#';
/// The number of the second direction of [`Four`].
const RIGHT: u8 = 1;

fn between_walls(grid: &Grid<u8>, neighbourhood: impl Neighbourhood + Send + Sync + 'static) -> Rules<'static> {
    Rules::new(neighbourhood).bar_cells_in(grid, |_, &cell| cell == WALL)
}

fn corner_to_corner(grid: &Grid<u8>, neighbourhood: impl Neighbourhood + Send + Sync + 'static) -> Rules<'static> {
    Rules::new(neighbourhood).starts([(0, 0)]).ends([(grid.row_count() - 1, grid.col_count() - 1)])
}

fn heading(step: Step) -> u8 {
    step.direction().map_or(0, |direction| direction.index() as u8)
}

/// The clockwise quarter turns that a step makes, from 0 to 3.
fn turn(before: u8, step: Step) -> u8 {
    (4 + heading(step) - before) % 4
}

/// The least sum of the cells entered, from corner to corner.
pub fn risk(grid: &Grid<u8>) -> u64 {
    let safest = Cheapest::new().cost(|step| grid[step]);
    grid.search(corner_to_corner(grid, Four), safest.least_cost()).unwrap().unwrap()
}

/// [`risk`], going only right and down.
pub fn downhill(grid: &Grid<u8>) -> u64 {
    let rules = corner_to_corner(grid, Offsets::new([Offset::RIGHT, Offset::DOWN]));
    grid.search(rules, Cheapest::new().cost(|step| grid[step]).least_cost()).unwrap().unwrap()
}

/// [`risk`], in straight runs of 4 to 10 steps, never turning back.
pub fn runs(grid: &Grid<u8>) -> u64 {
    let run_after = |(before, run): (u8, u8), step| match turn(before, step) {
        _ if run == 0 => Some(1),
        0 if run < 10 => Some(run + 1),
        1 | 3 if run >= 4 => Some(1),
        _ => None,
    };
    let in_runs = Cheapest::new()
        .carrying((0, 0), |state, step| Some((heading(step), run_after(state, step)?)))
        .cost(|step| grid[step])
        .until(|_, (_, run)| run >= 4);
    grid.search(corner_to_corner(grid, Four), in_runs.least_cost()).unwrap().unwrap()
}

fn from_bottom_left_to_top_right(grid: &Grid<u8>) -> Rules<'static> {
    between_walls(grid, Four).starts([(grid.row_count() - 2, 1)]).ends([(1, grid.col_count() - 2)])
}

fn cost_with_turns(before: u8, step: Step) -> u32 {
    [1, 1001, 2001, 1001][usize::from(turn(before, step))]
}

/// The least cost through a maze, where a step costs 1 and a quarter turn 1000.
pub fn turns(grid: &Grid<u8>) -> u64 {
    let turning = Cheapest::new().carrying(RIGHT, |_, step| Some(heading(step))).cost_with_state(cost_with_turns);
    grid.search(from_bottom_left_to_top_right(grid), turning.least_cost()).unwrap().unwrap()
}

/// How many cells are on any cheapest path of [`turns`].
pub fn seats(grid: &Grid<u8>) -> u64 {
    let turning = Cheapest::new().carrying(RIGHT, |_, step| Some(heading(step))).cost_with_state(cost_with_turns);
    grid.search(from_bottom_left_to_top_right(grid), turning.cells()).unwrap().len() as u64
}

/// The fewest steps to collect the first `key_count` of the keys `a`, `b`…, each of which opens the door of its capital.
fn collect_keys(grid: &Grid<u8>, key_count: u32) -> u64 {
    let collecting = Cheapest::new()
        .carrying(0_u32, |keys, step| match grid[step] {
            key @ b'a'..=b'z' => Some(keys | 1 << (key - b'a')),
            door @ b'A'..=b'Z' if keys & 1 << (door - b'A') == 0 => None,
            _ => Some(keys),
        })
        .until(|_, keys| keys == (1 << key_count) - 1);
    grid.search(between_walls(grid, Four).starts([(1, 1)]), collecting.least_cost()).unwrap().unwrap()
}

/// Six keys.
pub fn keys(grid: &Grid<u8>) -> u64 {
    collect_keys(grid, 6)
}

/// Ten keys.
pub fn vault(grid: &Grid<u8>) -> u64 {
    collect_keys(grid, 10)
}

/// The fewest steps from corner to corner, through at most one wall.
pub fn breach(grid: &Grid<u8>) -> u64 {
    let breaking = Cheapest::new().carrying(false, |has_broken, step| match grid[step] {
        WALL if has_broken => None,
        WALL => Some(true),
        _ => Some(has_broken),
    });
    grid.search(corner_to_corner(grid, Four), breaking.least_cost()).unwrap().unwrap()
}

/// The sum of the rows of the cells on the way through a maze.
pub fn maze(grid: &Grid<u8>) -> u64 {
    let rules = between_walls(grid, Four).starts([(1, 1)]).ends([(grid.row_count() - 2, grid.col_count() - 2)]);
    let found = grid.search(rules, Cheapest::new()).unwrap().unwrap();
    found.path().iter().map(|pos| pos.row as u64).sum()
}

/// The sum of the fewest steps between each pair of cells.
pub fn near(grid: &Grid<u8>, pairs: &[(Pos, Pos)]) -> u64 {
    let map = Searcher::by_key(grid, between_walls(grid, Four), |_| ()).unwrap();
    let steps = |&(from, to): &(Pos, Pos)| {
        map.starting_at([from])
            .unwrap()
            .search(Cheapest::new().until(|pos, ()| pos == to).least_cost())
            .unwrap()
            .unwrap()
    };
    pairs.iter().map(steps).sum()
}

/// The sum, over the origins, of the cells within 8 steps to eight neighbours.
pub fn radius(grid: &Grid<u8>, origins: &[Pos]) -> u64 {
    let map = Searcher::by_key(grid, between_walls(grid, Eight), |_| ()).unwrap();
    let in_range = |origin| map.starting_at([origin]).unwrap().search(Cheapest::new().within(8)).unwrap().len() as u64;
    origins.iter().map(in_range).sum()
}

/// The sum, over all cells, of the steps to the nearest 0.
pub fn nearest(grid: &Grid<u8>) -> u64 {
    let steps = grid.search(Rules::new(Four).starts(grid.positions_where(|&cell| cell == 0)), Flood::new()).unwrap();
    steps.as_slice().iter().flatten().map(|&steps| u64::from(steps)).sum()
}

/// The number of strictly rising paths, modulo a prime.
pub fn rising(grid: &Grid<u8>) -> u64 {
    let rules = Rules::new(Four).bar_steps_in(grid, |(_, from), (_, to)| to <= from);
    grid.search(rules, Routes::new().count().modulo(1_000_000_007)).unwrap().exact().unwrap()
}

/// The greatest sum of a path that uses no cell twice, and none that holds 0.
pub fn gold(grid: &Grid<u8>) -> u64 {
    let rules = Rules::new(Four).bar_cells_in(grid, |_, &gold| gold == 0);
    grid.search(rules, Routes::new().heaviest(|pos| grid[pos])).unwrap().total().map_or(0, |total| total as u64)
}

/// How often `MAS` crosses `MAS` diagonally.
pub fn crosses(grid: &Grid<u8>) -> u64 {
    let cross = Grid::from_rows([*b"M S", *b" A ", *b"M S"]).unwrap();
    Pattern::new(&cross).ignoring(&b' ').rotations().count(grid).unwrap() as u64
}

/// The copies of a sea serpent, in all its rotations and reflections.
pub fn serpents(grid: &Grid<u8>) -> u64 {
    let serpent = Grid::from_rows([*b"     # ", *b"#  ## #", *b" ##    "]).unwrap();
    Pattern::new(&serpent).ignoring(&b' ').rotations_and_reflections().count(grid).unwrap() as u64
}

/// How many swaps of two neighbours leave three alike in a row or a column.
pub fn match_three(grid: &Grid<u8>) -> u64 {
    let any_three = Grid::from_rows([[Class::any(), Class::any(), Class::any()]]).unwrap();
    let three = Pattern::of_classes(&any_three).alike([(0, 0), (0, 1), (0, 2)]).unwrap().rotations();
    let mut board = grid.clone();
    let makes_three = |&(a, b): &(Pos, Pos)| {
        board.swap(a, b).unwrap();
        let has_three = three.exists(&board).unwrap();
        board.swap(a, b).unwrap();
        has_three
    };
    let shape = grid.shape();
    let pairs =
        shape.positions().flat_map(|pos| [Offset::RIGHT, Offset::DOWN].map(|way| Some(pos).zip(way.step(shape, pos))));
    pairs.flatten().filter(makes_three).count() as u64
}
