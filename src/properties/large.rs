//! Grids too large for the random cases: rows of many words of bits, and many batches of starts.

use quickcheck::{Arbitrary, Gen};

use super::{below, check, pick};
use crate::vector::with_each_instruction_set;
use crate::{Direction, Eight, Grid, Neighbourhood, PathCount, PathMatch, Pos, Rules, Searcher, Shape};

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
