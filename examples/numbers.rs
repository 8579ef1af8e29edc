//! A grid of numbers with a neighbourhood of its own: each cell says how far you jump from it.

use std::error::Error;
use std::io::{self, Write};

use gridseek::{
    Direction, Enumerate, Four, Grid, LongestDistinct, Neighbourhood, PathMatch, Pos, Searcher, Shape, Trie,
};

/// Up, right, down or left, by as many cells as the number on the cell that the step leaves.
struct Jumps<'g>(&'g Grid<usize>);

impl Neighbourhood for Jumps<'_> {
    fn directions(&self) -> usize {
        Four.directions()
    }

    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        (0..self.0[from]).try_fold(from, |pos, _| Four.step(shape, pos, direction))
    }
}

fn report() -> Result<String, gridseek::Error> {
    let grid =
        Grid::<usize>::from_tokens("1 2 5 3 1 4\n3 1 4 2 2 1\n2 5 1 1 3 2\n4 3 2 5 1 3\n1 2 3 1 4 5\n5 4 1 3 2 2")?;
    let searcher = Searcher::new(&grid, Jumps(&grid))?;
    let mut report = String::new();

    if let Some(path) = searcher.search(PathMatch::new([1, 2, 3]))? {
        report += &format!("Jumping on 1, 2, 3:\n{}\n\n", grid.draw(&path));
    }
    if let Some(path) = searcher.search(LongestDistinct::new())? {
        report += &format!("The most jumps with no number twice:\n{}\n\n", grid.draw(&path));
    }
    let runs = Trie::new((1..=5).map(|number| [number; 3]))?;
    for found in searcher.search(Enumerate::new(&runs).with_paths())? {
        report += &format!("Three {}s running: {}\n", grid[found.path().start()], found.path());
    }
    Ok(report)
}

fn main() -> Result<(), Box<dyn Error>> {
    // `print!` would panic on a closed pipe.
    match io::stdout().write_all(report()?.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
