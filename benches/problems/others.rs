//! The rows that `pathfinding` has no search for, or that plain code does with no search.

use std::collections::VecDeque;

use gridseek::{Cheapest, Grid, Offset, Offsets, Rules};

use crate::graphs::Node;
use crate::inputs::{Random, WALL};
use crate::solutions;
use crate::table::Table;

const MODULUS: u64 = 1_000_000_007;

fn nodes(grid: &Grid<u8>) -> impl Iterator<Item = Node> + use<> {
    grid.shape().positions().map(|pos| Node::new(pos, 0))
}

fn nearest(grid: &Grid<u8>) -> u64 {
    let mut steps = grid.map(|&value| (value == 0).then_some(0_u32)).into_vec();
    let mut queue: VecDeque<Node> = nodes(grid).filter(|node| steps[node.cell(grid)].is_some()).collect();
    let mut sum = 0;
    while let Some(node) = queue.pop_front() {
        let own = steps[node.cell(grid)].unwrap();
        sum += u64::from(own);
        for (next, _) in (0..4).filter_map(|direction| node.step(grid, direction)) {
            steps[next.cell(grid)].get_or_insert_with(|| {
                queue.push_back(next);
                own + 1
            });
        }
    }
    sum
}

fn downhill(grid: &Grid<u8>) -> u64 {
    // One more column stands to the left of the grid.
    let mut costs = vec![u64::MAX; grid.col_count() + 1];
    costs[1] = 0;
    for row in grid.rows() {
        for (col, &value) in row.iter().enumerate() {
            costs[col + 1] = costs[col].min(costs[col + 1]) + u64::from(value);
        }
    }
    costs[grid.col_count()] - u64::from(grid[(0, 0)])
}

/// The paths right and down, from corner to corner, whose cells after the first add up to a multiple of 20.
fn multiples(grid: &Grid<u8>) -> u64 {
    let mut counts = vec![[0; 20]; grid.col_count() + 1];
    counts[1][(20 - usize::from(grid[(0, 0)]) % 20) % 20] = 1;
    for (pos, &value) in grid {
        let [left, above] = [counts[pos.col], counts[pos.col + 1]];
        for rest in 0..20 {
            counts[pos.col + 1][(rest + usize::from(value)) % 20] = (left[rest] + above[rest]) % MODULUS;
        }
    }
    counts[grid.col_count()][0]
}

fn rising(grid: &Grid<u8>) -> u64 {
    fn from(grid: &Grid<u8>, node: Node, known: &mut [u64]) -> u64 {
        let cell = node.cell(grid);
        if known[cell] == u64::MAX {
            let steps = (0..4).filter_map(|direction| node.step(grid, direction));
            let higher = steps.filter(|&(_, value)| value > grid.as_slice()[cell]);
            known[cell] = higher.fold(1, |sum, (next, _)| sum + from(grid, next, known)) % MODULUS;
        }
        known[cell]
    }
    let mut known = vec![u64::MAX; grid.as_slice().len()];
    nodes(grid).map(|node| from(grid, node, &mut known)).sum::<u64>() % MODULUS
}

fn gold(grid: &Grid<u8>) -> u64 {
    fn from(mine: &mut Grid<u8>, node: Node) -> u64 {
        let cell = node.cell(mine);
        let own = std::mem::take(&mut mine.as_mut_slice()[cell]);
        let mut onward = 0;
        for direction in 0..4 {
            if let Some((next, 1..)) = node.step(mine, direction).filter(|_| own > 0) {
                onward = onward.max(from(mine, next));
            }
        }
        mine.as_mut_slice()[cell] = own;
        u64::from(own) + onward
    }
    let mut mine = grid.clone();
    nodes(grid).map(|node| from(&mut mine, node)).max().unwrap()
}

/// The copies of each of `patterns`, in which a space stands for anything.
fn copies(grid: &Grid<u8>, patterns: &[Grid<u8>]) -> u64 {
    let mut count = 0;
    for pattern in patterns {
        let tested = pattern.iter().filter(|(_, value)| **value != b' ');
        let wanted: Vec<(usize, u8)> =
            tested.map(|(pos, &value)| (pos.row * grid.col_count() + pos.col, value)).collect();
        for row in 0..=grid.row_count() - pattern.row_count() {
            for col in 0..=grid.col_count() - pattern.col_count() {
                let cells = &grid.as_slice()[row * grid.col_count() + col..];
                count += u64::from(wanted.iter().all(|&(offset, value)| cells[offset] == value));
            }
        }
    }
    count
}

fn rotations(first: Grid<u8>) -> impl Iterator<Item = Grid<u8>> {
    std::iter::successors(Some(first), |last| Some(last.rotate_right())).take(4)
}

fn match_three(grid: &Grid<u8>) -> u64 {
    let side = grid.col_count();
    let has_three = |gems: &[u8]| {
        gems.chunks(side).any(|row| row.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]))
            || gems.windows(2 * side + 1).any(|span| span[0] == span[side] && span[side] == span[2 * side])
    };
    let mut gems = grid.as_slice().to_vec();
    let across = (1..gems.len()).filter(|cell| cell % side != 0).map(|cell| (cell - 1, cell));
    let down = (side..gems.len()).map(|cell| (cell - side, cell));
    let makes_three = |&(a, b): &(usize, usize)| {
        gems.swap(a, b);
        let is_made = has_three(&gems);
        gems.swap(a, b);
        is_made
    };
    across.chain(down).filter(makes_three).count() as u64
}

pub(crate) fn run(table: &Table) {
    let random = &mut Random(2);
    let mut row = |name: &str,
                   count,
                   side,
                   values: &[u8],
                   plain: &dyn Fn(&Grid<u8>) -> u64,
                   ours: fn(&Grid<u8>) -> u64| {
        let grids: Vec<Grid<u8>> = (0..count).map(|_| random.grid(side, values)).collect();
        table.row(&format!("{name}, {side}x{side}"), count, |index| plain(&grids[index]), |index| ours(&grids[index]));
    };
    let numbers = Vec::from_iter(0..=255);
    row("nearest", 1, 1000, &numbers[..50], &nearest, solutions::nearest);
    row("downhill", 10, 200, &numbers[1..10], &downhill, solutions::downhill);
    row("multiples", 1, 100, &numbers[..100], &multiples, |grid| {
        let rules = Rules::new(Offsets::new([Offset::RIGHT, Offset::DOWN])).starts([(0, 0)]).ends([(99, 99)]);
        let sums = Cheapest::new().carrying(0, |rest, step| Some((rest + grid[step]) % 20)).until(|_, rest| rest == 0);
        grid.search(rules, sums.count_all().modulo(MODULUS)).unwrap().exact().unwrap()
    });
    row("rising", 4, 316, &numbers, &rising, solutions::rising);
    row("gold", 100, 6, &[0, 0, 0, 1, 5, 12, 30, 44, 70, 99], &gold, solutions::gold);

    let crosses = Vec::from_iter(rotations(Grid::from_rows([*b"M S", *b" A ", *b"M S"]).unwrap()));
    row("crosses", 50, 140, b"XMAS", &|grid| copies(grid, &crosses), solutions::crosses);
    let serpent = Grid::from_rows([*b"     # ", *b"#  ## #", *b" ##    "]).unwrap();
    let serpents = Vec::from_iter(rotations(serpent.transpose()).chain(rotations(serpent)));
    row("serpents", 20, 96, &[WALL, b'.'], &|grid| copies(grid, &serpents), solutions::serpents);
    row("match three", 100, 8, b"abcdefghij", &match_three, solutions::match_three);
}
