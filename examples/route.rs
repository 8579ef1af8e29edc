//! Paths of any length through a grid of numbers, walls and arrows. It needs no feature of the library.

mod support;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use gridseek::{
    BestPath, Eight, Four, Grid, KeyedSearcher, Offsets, Path, PathCount, Pos, Reuse, Routes, Rules, Searcher, Tour,
};
use support::arguments::{Limits, parse_band, parse_pos};
use support::exit::{self, Ending, Failure};
use support::progress::Bar;
use support::terrain::{self, Terrain};

/// Answers a question about the paths through a grid.
///
/// A line break or / ends a row. If any row holds white space, that separates the cells. A cell is an integer, # (a wall),
/// . (as 0), or one of < > ^ v (as 0, and left only that way).
#[derive(Parser)]
#[command(after_help = "Examples:
  route --steps rising longest 994/668/211
  route --neighbours knight tour ...../...../...../...../.....")]
struct Args {
    /// What to find
    question: Question,
    /// The grid, a file that holds it, or - for standard input
    grid: String,
    /// Which cells touch
    #[arg(long, default_value = "4")]
    neighbours: Neighbours,
    /// Whether each step must go to a greater, or a smaller, number
    #[arg(long, default_value = "any")]
    steps: Slope,
    /// Paths start on this cell, counted from 0. May be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = parse_pos)]
    start: Vec<Pos>,
    /// Paths end on this cell, counted from 0. May be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = parse_pos)]
    end: Vec<Pos>,
    /// The number of cells in a path, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_band)]
    cells: Option<RangeInclusive<u64>>,
    /// A tour starts on the least positive number, meets the others in rising order, and ends on the greatest
    #[arg(long)]
    in_order: bool,
    /// Whether a cell may be used again
    #[arg(long, default_value = "never")]
    reuse: Revisits,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Question {
    /// The most cells, and such a path
    Longest,
    /// The greatest sum, and such a path
    Heaviest,
    /// The number of paths
    Count,
    /// A path through every cell but the walls
    Tour,
    /// The number of tours
    Tours,
}

#[derive(Clone, Copy, ValueEnum)]
enum Neighbours {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    Knight,
}

#[derive(Clone, Copy, ValueEnum)]
enum Slope {
    Any,
    Rising,
    Falling,
}

#[derive(Clone, Copy, ValueEnum)]
enum Revisits {
    Never,
    Revisit,
}

impl Args {
    fn rules(&self, grid: &Grid<Terrain>) -> Rules<'static> {
        let mut rules = match self.neighbours {
            Neighbours::Four => Rules::new(Four),
            Neighbours::Eight => Rules::new(Eight),
            Neighbours::Knight => Rules::new(Offsets::knight()),
        };
        rules = match self.steps {
            Slope::Any => rules,
            Slope::Rising => rules.bar_steps_in(grid, |(_, from), (_, to)| to.value() <= from.value()),
            Slope::Falling => rules.bar_steps_in(grid, |(_, from), (_, to)| to.value() >= from.value()),
        };
        if grid.as_slice().iter().any(|cell| !matches!(cell, Terrain::Number(_))) {
            rules = rules
                .bar_cells_in(grid, |_, &cell| cell == Terrain::Wall)
                .bar_steps_in(grid, |(from, &cell), (to, _)| matches!(cell, Terrain::Arrow(&way) if to - from != way));
        }
        if !self.start.is_empty() {
            rules = rules.starts(self.start.clone());
        }
        if !self.end.is_empty() {
            rules = rules.ends(self.end.clone());
        }
        rules.reuse(match self.reuse {
            Revisits::Never => Reuse::Never,
            Revisits::Revisit => Reuse::Revisit,
        })
    }

    fn lengths(&self) -> RangeInclusive<usize> {
        let narrow = |count: &u64| usize::try_from(*count).unwrap_or(usize::MAX);
        self.cells.as_ref().map_or(1..=usize::MAX, |band| narrow(band.start())..=narrow(band.end()))
    }

    /// Narrows `searcher` to the tours that the options allow.
    fn tour(&self, grid: &Grid<Terrain>, searcher: &mut KeyedSearcher<'static, Terrain, ()>) -> Result<Tour, Failure> {
        let mut numbered: Vec<Pos> = grid.positions_where(|cell| self.in_order && cell.value() > 0).collect();
        numbered.sort_by_key(|&pos| grid[pos].value());
        if let Some([a, b]) = numbered.windows(2).find(|pair| grid[pair[0]] == grid[pair[1]]) {
            return Err(format!(
                "--in-order needs different numbers, but rows {} and {} both hold {}",
                a.row + 1,
                b.row + 1,
                grid[*a].value()
            )
            .into());
        }
        if let (Some(&first), Some(&last)) = (numbered.first(), numbered.last()) {
            let allowed = |pos, named: &[Pos]| (named.is_empty() || named.contains(&pos)).then_some(pos);
            *searcher = searcher.starting_at(allowed(first, &self.start))?.ending_at(allowed(last, &self.end))?;
        }
        if !self.lengths().contains(&grid.positions_where(|&cell| cell != Terrain::Wall).count()) {
            *searcher = searcher.starting_at(None::<Pos>)?;
        }
        Ok(Tour::new().through(numbered))
    }
}

fn main() -> ExitCode {
    let args: Args = support::arguments::parse();
    exit::run(|out| {
        if args.in_order && !matches!(args.question, Question::Tour | Question::Tours) {
            return Err("--in-order is for the questions tour and tours".into());
        }
        let (grid, bar, mut ending) = (terrain::read(&args.grid)?, Bar::new(), Ending::Finished);
        let mut searcher =
            Searcher::by_key(&grid, args.rules(&grid), |_| ())?.budget(bar.watching(args.limits.budget()));
        let routes = Routes::new().cells(args.lengths());
        let answer = match args.question {
            Question::Longest => ending.accept(searcher.search(routes.longest()))?.into(),
            Question::Heaviest => ending.accept(searcher.search(routes.heaviest(|pos| grid[pos].value())))?.into(),
            Question::Count => Answer::Count(ending.accept(searcher.search(routes.count()))?),
            Question::Tour => {
                let tour = args.tour(&grid, &mut searcher)?;
                ending
                    .accept(searcher.search(tour))?
                    .map_or(Answer::None, |path| Answer::Path(path.len() as i128, path))
            }
            Question::Tours => {
                let tour = args.tour(&grid, &mut searcher)?;
                Answer::Count(ending.accept(searcher.search(tour.count()))?)
            }
        };
        drop(bar);
        answer.write(out, ending)?;
        Ok(ending)
    })
}

enum Answer {
    None,
    Path(i128, Path),
    Count(PathCount),
}

impl From<BestPath> for Answer {
    fn from(best: BestPath) -> Self {
        match best {
            BestPath::Found { path, total, .. } => Self::Path(total, path),
            BestPath::Unbounded => Self::Count(PathCount::Unbounded),
            _ => Self::None,
        }
    }
}

impl Answer {
    fn write(&self, out: &mut dyn Write, ending: Ending) -> io::Result<()> {
        match (self, ending) {
            (Self::None, Ending::Finished) => writeln!(out, "none"),
            (Self::None, Ending::GaveUp(_)) => writeln!(out, "unknown (incomplete)"),
            (Self::Path(total, path), Ending::Finished) => writeln!(out, "{total}\n{path}"),
            (Self::Path(total, path), Ending::GaveUp(_)) => writeln!(out, "at least {total} (incomplete)\n{path}"),
            (Self::Count(PathCount::Overflow), _) => writeln!(out, "overflow"),
            (Self::Count(count), Ending::Finished) => writeln!(out, "{count}"),
            (Self::Count(count), Ending::GaveUp(_)) => writeln!(out, "{count} (incomplete)"),
        }
    }
}
