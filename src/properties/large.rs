//! Grids too large for the random cases: rows of many words of bits, and many batches of starts.

use quickcheck::{Arbitrary, Gen};

use super::{below, check, check_that_it_applies, note_applied, pick};
use crate::vector::with_each_instruction_set;
use crate::{
    Direction, Eight, Enumerate, Four, Grid, Neighbourhood, PathCount, PathMatch, Pos, Rules, Searcher, Shape, Trie,
};

/// Past 4,096 cells, the line filter reads whole chunks with no bound to test.
#[derive(Clone, Debug)]
struct Lines {
    grid: Grid<usize>,
    sequence: Vec<usize>,
}

impl Arbitrary for Lines {
    fn arbitrary(g: &mut Gen) -> Self {
        let (rows, cols) = pick(g, &[(130, 130), (64, 256), (3, 5000), (4000, 4)]);
        let symbols = pick(g, &[3, 4, 100]);
        let mut state = below(g, 1 << 20);
        let mut next = || {
            state = state * 1103 % 1_000_003 + 1;
            // Of 100 symbols, three are common and the rest too rare to have rows.
            if state.is_multiple_of(8) { state / 8 % symbols } else { state / 8 % 3 }
        };
        let grid = Grid::from_fn(Shape::new(rows, cols).unwrap(), |_| next()).unwrap();
        Self { grid, sequence: (0..5 + below(g, 4)).map(|_| next()).collect() }
    }
}

#[test]
fn straight_lines_on_large_grids_agree_with_naive() {
    fn property(Lines { grid, sequence }: Lines) {
        let line = |start: Pos, direction| -> Vec<Pos> {
            let cells =
                std::iter::successors(Some(start), |&pos| Eight.step(grid.shape(), pos, Direction::new(direction)));
            cells.zip(&sequence).take_while(|&(pos, &symbol)| grid[pos] == symbol).map(|(pos, _)| pos).collect()
        };
        let lines = grid.shape().positions().flat_map(|start| (0..8).map(move |direction| line(start, direction)));
        let mut wanted: Vec<Vec<Pos>> = lines.filter(|line| line.len() == sequence.len()).collect();
        wanted.sort_unstable();
        let searcher = Searcher::new(&grid, Rules::new(Eight).straight()).unwrap();
        with_each_instruction_set(|vectors| {
            let strategy = PathMatch::new(&sequence);
            let mut all: Vec<Vec<Pos>> =
                searcher.search(strategy.paths()).unwrap().map(|path| path.unwrap().into()).collect();
            all.sort_unstable();
            assert_eq!(all, wanted, "{vectors:?}");
            assert_eq!(searcher.search(strategy.count()), Ok(PathCount::Exact(wanted.len() as u64)), "{vectors:?}");
        });
    }
    check(12, property as fn(Lines));
}

/// Past 4,096 cells, the set of a layer's occupied words is itself several words.
#[test]
fn swaps_on_large_grids_agree_with_naive() {
    /// Counts the ways to finish `path` with at most `swaps` more.
    fn count(grid: &Grid<usize>, rest: &[usize], path: &mut Vec<Pos>, swaps: usize) -> u64 {
        let last = path[path.len() - 1];
        let Some(swaps) = swaps.checked_sub(usize::from(grid[last] != rest[0])) else { return 0 };
        let mut total = u64::from(rest.len() == 1);
        for (next, _) in grid.neighbours(last, Four).filter(|_| rest.len() > 1) {
            if !path.contains(&next) {
                path.push(next);
                total += count(grid, &rest[1..], path, swaps);
                path.pop();
            }
        }
        total
    }
    fn property(Lines { grid, sequence }: Lines) {
        // Symbols that depend on the row too are rarer, so that the longer sequences are found in few places or none.
        let grid = Grid::from_fn(grid.shape(), |pos| grid[pos] + 3 * ((pos.row * pos.row + pos.col / 2) % 7)).unwrap();
        let entries = Vec::from_iter((0..12).map(|turn| {
            Vec::from_iter((0..3 + turn / 3).map(|index| (sequence[index % 5] + 3 * (turn + index * turn / 4)) % 21))
        }));
        let searcher = Searcher::new(&grid, Four).unwrap();
        let mut present = Vec::new();
        for entry in &entries {
            let wanted: u64 = grid.shape().positions().map(|start| count(&grid, entry, &mut vec![start], 1)).sum();
            assert_eq!(searcher.search(PathMatch::new(entry).max_swaps(1).count()), Ok(PathCount::Exact(wanted)));
            present.extend((wanted > 0).then_some(entry));
        }
        let trie = Trie::new(entries.clone()).unwrap();
        let found = searcher.search(Enumerate::new(&trie).max_swaps(1)).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|id| &entries[id.index()])), present);
        note_applied(!present.is_empty() && present.len() < entries.len());
    }
    check_that_it_applies(6, property as fn(Lines));
}
