//! Seeded random grids of bytes.

use gridseek::{Four, Grid, Offset, Pos, Shape};

pub(crate) const WALL: u8 = b'#';

/// A linear congruential generator.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(3_037_000_493);
        (self.0 >> 33) as usize % bound
    }

    pub(crate) fn grid(&mut self, side: usize, values: &[u8]) -> Grid<u8> {
        Grid::from_fn(Shape::new(side, side).unwrap(), |_| values[self.below(values.len())]).unwrap()
    }

    /// A quarter of the cells are walls, but none in the three rows at the top or the bottom.
    pub(crate) fn field(&mut self, side: usize) -> Grid<u8> {
        let mut field = self.grid(side, b"...#");
        for row in (0..3).chain(side - 3..side) {
            field.row_mut(row).unwrap().fill(b'.');
        }
        field
    }

    /// A maze of odd side from a random depth-first search, with `loops` more of its inner walls taken out.
    pub(crate) fn maze(&mut self, side: usize, loops: usize) -> Grid<u8> {
        let mut maze = Grid::filled(Shape::new(side, side).unwrap(), WALL).unwrap();
        // Each is a room, and the door that it would be entered by.
        let mut stack = vec![[Pos::new(1, 1); 2]];
        while let Some([room, door]) = stack.pop() {
            if std::mem::replace(&mut maze[room], b'.') == WALL {
                maze[door] = b'.';
                let mut ways = vec![Offset::UP, Offset::RIGHT, Offset::DOWN, Offset::LEFT];
                while !ways.is_empty() {
                    let way = ways.swap_remove(self.below(ways.len()));
                    let door = way.step(maze.shape(), room).unwrap();
                    stack.extend(way.step(maze.shape(), door).map(|next| [next, door]));
                }
            }
        }
        for _ in 0..loops {
            let row = 1 + self.below(side - 2);
            let col = 1 + row % 2 + 2 * self.below(side / 2 - 1);
            maze[(row, col)] = b'.';
        }
        maze
    }

    /// A maze with many loops, the first `key_count` small letters as keys, and their capitals as doors.
    pub(crate) fn vault(&mut self, side: usize, key_count: u8) -> Grid<u8> {
        let mut vault = self.maze(side, side * side / 3);
        for letter in (0..key_count).flat_map(|key| [b'a' + key, b'A' + key]) {
            let pos = self.open_cell(&vault);
            vault[pos] = letter;
        }
        vault
    }

    /// Not in the first two rows, where paths start.
    pub(crate) fn open_cell(&mut self, grid: &Grid<u8>) -> Pos {
        let mut cells =
            std::iter::repeat_with(|| Pos::new(2 + self.below(grid.row_count() - 2), self.below(grid.col_count())));
        cells.find(|&pos| grid[pos] == b'.').unwrap()
    }

    /// Where a random walk of 100 steps from `start` ends.
    pub(crate) fn wander(&mut self, grid: &Grid<u8>, start: Pos) -> Pos {
        (0..100).fold(start, |pos, _| {
            grid.neighbours(pos, Four).nth(self.below(4)).filter(|(_, cell)| **cell != WALL).map_or(pos, |(to, _)| to)
        })
    }
}
