//! Paths of any length through a grid of numbers, walls and arrows. It uses nothing from `gridseek::words`.

mod support;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use gridseek::{
    BestPath, Cheapest, Eight, Four, Grid, KeyedSearcher, Offsets, Path, PathCount, Pos, Reuse, Routes, Rules,
    Searcher, Tour,
};
use support::arguments::{BudgetOptions, parse_pos, parse_usize_range};
use support::exit::{Ending, Failure};
use support::progress::ProgressBar;
use support::terrain::{self, Terrain};

/// Answers a question about the paths through a grid.
///
/// A line break or / ends a row. If any row holds white space or commas, those separate the cells. A size may stand above the
/// rows. A cell is an integer, # (a wall), . (as 0), or one of < > ^ v (as 0, and left only that way).
#[derive(Parser)]
#[command(after_help = "Examples:
  route --start 0,0 --end 0,2 cheapest 191/191/111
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
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_usize_range)]
    cells: Option<RangeInclusive<usize>>,
    /// A tour starts on the least positive number, meets the others in rising order, and ends on the greatest
    #[arg(long)]
    in_order: bool,
    /// A tour's last cell leads back to its first
    #[arg(long)]
    closed: bool,
    /// A count is taken modulo this
    #[arg(long, value_name = "M", conflicts_with = "at_most")]
    modulo: Option<u64>,
    /// A count stops at this
    #[arg(long, value_name = "N")]
    at_most: Option<u64>,
    /// Whether a cell may be used again
    #[arg(long, default_value = "never")]
    reuse: Revisits,
    #[command(flatten)]
    limits: BudgetOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Question {
    /// The most cells, and such a path
    Longest,
    /// The greatest sum, and such a path
    Heaviest,
    /// The least sum, where no number is negative, and such a path
    Cheapest,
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

fn main() -> ExitCode {
    support::main(run)
}

fn run(args: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    if (args.in_order || args.closed) && !matches!(args.question, Question::Tour | Question::Tours) {
        return Err("--in-order and --closed are for the questions tour and tours".into());
    }
    if args.modulo.or(args.at_most).is_some() && !matches!(args.question, Question::Count | Question::Tours) {
        return Err("--modulo and --at-most are for the questions count and tours".into());
    }
    let grid = terrain::read(&args.grid)?;
    let bar = ProgressBar::new();
    // `grid.search` would do, but a budget needs a searcher. Routes never compare cells, so they all get the key `()`.
    let mut searcher = Searcher::by_key(&grid, args.rules(&grid), |_| ())?.budget(bar.attach(args.limits.budget()));
    let routes = Routes::new().cells(args.cell_counts());
    let mut ending = Ending::Finished;
    let answer = match args.question {
        Question::Longest => ending.accept(searcher.search(routes.longest()))?.into(),
        Question::Heaviest => ending.accept(searcher.search(routes.heaviest(|pos| grid[pos].value())))?.into(),
        Question::Cheapest if args.cells.is_none() => {
            refuse_negatives(&grid)?;
            let found = ending.accept(searcher.search(Cheapest::new().cell_cost(|pos| grid[pos].value())))?;
            found.map_or(Answer::None, |found| Answer::Cheapest { total: found.cost().into(), path: found.into_path() })
        }
        // Bounds on the length make it NP-hard, which is a job for `Routes`.
        Question::Cheapest => {
            refuse_negatives(&grid)?;
            match ending.accept(searcher.search(routes.heaviest(|pos| -grid[pos].value())))? {
                BestPath::Found { path, total, .. } => Answer::Cheapest { total: -total, path },
                _ => Answer::None,
            }
        }
        Question::Count => {
            let count = match (args.modulo, args.at_most) {
                (Some(modulus), _) => routes.count().modulo(modulus),
                (None, Some(most)) => routes.count().at_most(most),
                (None, None) => routes.count(),
            };
            Answer::Count(ending.accept(searcher.search(count))?)
        }
        Question::Tour => {
            let tour = args.tour(&grid, &mut searcher)?;
            match ending.accept(searcher.search(tour))? {
                Some(path) => Answer::Path { total: path.len() as i128, path },
                None => Answer::None,
            }
        }
        Question::Tours => {
            let tour = args.tour(&grid, &mut searcher)?;
            let count = match (args.modulo, args.at_most) {
                (Some(modulus), _) => tour.count().modulo(modulus),
                (None, Some(most)) => tour.count().at_most(most),
                (None, None) => tour.count(),
            };
            Answer::Count(ending.accept(searcher.search(count))?)
        }
    };
    drop(bar);
    answer.write(out, ending)?;
    Ok(ending)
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
        // Bars cost a pass over every step, which a grid of plain numbers can skip.
        if grid.as_slice().iter().any(|cell| !matches!(cell, Terrain::Number(_))) {
            rules = rules.bar_cells_in(grid, |_, &cell| cell == Terrain::Wall).bar_steps_in(
                grid,
                |(from, &cell), (to, _)| matches!(cell, Terrain::Arrow(&step) if to - from != step),
            );
        }
        if !self.start.is_empty() {
            rules = rules.starts(&self.start);
        }
        if !self.end.is_empty() {
            rules = rules.ends(&self.end);
        }
        rules.reuse(match self.reuse {
            Revisits::Never => Reuse::Never,
            Revisits::Revisit => Reuse::Revisit,
        })
    }

    fn cell_counts(&self) -> RangeInclusive<usize> {
        self.cells.clone().unwrap_or(1..=usize::MAX)
    }

    /// The tour to search for. It also narrows the starts and ends of `searcher` to those that the options allow.
    fn tour(&self, grid: &Grid<Terrain>, searcher: &mut KeyedSearcher<'static, Terrain, ()>) -> Result<Tour, Failure> {
        let waypoints = if self.in_order { numbered_cells(grid)? } else { Vec::new() };
        if let (Some(first), Some(last)) = (waypoints.first(), waypoints.last()) {
            // Where --start or --end disagrees with the numbers, no cell is left, and so there is no tour.
            let start = Some(first).filter(|pos| self.start.is_empty() || self.start.contains(pos));
            let end = Some(last).filter(|pos| self.end.is_empty() || self.end.contains(pos));
            *searcher = searcher.starting_at(start)?.ending_at(end)?;
        }
        // All tours have the same length, so --cells allows all of them or none.
        let tour_len = grid.positions_where(|&cell| cell != Terrain::Wall).count();
        if !self.cell_counts().contains(&tour_len) {
            *searcher = searcher.starting_at(None::<Pos>)?;
        }
        let tour = Tour::new().through(waypoints);
        Ok(if self.closed { tour.closed() } else { tour })
    }
}

/// The search would see only the negative numbers that it came to, and might stop short of one that makes a cheaper path.
fn refuse_negatives(grid: &Grid<Terrain>) -> Result<(), String> {
    let Some(pos) = grid.positions_where(|cell| cell.value() < 0).next() else { return Ok(()) };
    Err(format!("row {}, column {}: cheapest takes no negative number; use heaviest", pos.row + 1, pos.col + 1))
}

/// The cells that hold positive numbers, in rising order.
fn numbered_cells(grid: &Grid<Terrain>) -> Result<Vec<Pos>, String> {
    let mut cells: Vec<Pos> = grid.positions_where(|cell| cell.value() > 0).collect();
    cells.sort_by_key(|&pos| grid[pos].value());
    if let Some(&[a, b]) = cells.windows(2).find(|pair| grid[pair[0]] == grid[pair[1]]) {
        let rows = format!("rows {} and {}", a.row + 1, b.row + 1);
        return Err(format!("--in-order needs different numbers, but {rows} both hold {}", grid[a].value()));
    }
    Ok(cells)
}

enum Answer {
    None,
    Path { total: i128, path: Path },
    Cheapest { total: i128, path: Path },
    Count(PathCount),
}

impl From<BestPath> for Answer {
    fn from(best: BestPath) -> Self {
        match best {
            BestPath::Found { path, total, .. } => Self::Path { total, path },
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
            (Self::Path { total, path } | Self::Cheapest { total, path }, Ending::Finished) => {
                writeln!(out, "{total}\n{path}")
            }
            (Self::Cheapest { total, path }, Ending::GaveUp(_)) => {
                writeln!(out, "at most {total} (incomplete)\n{path}")
            }
            (Self::Path { total, path }, Ending::GaveUp(_)) => writeln!(out, "at least {total} (incomplete)\n{path}"),
            (Self::Count(PathCount::Overflow), _) => writeln!(out, "overflow"),
            (Self::Count(PathCount::AtLeast(most)), Ending::Finished) => writeln!(out, "{most}"),
            (Self::Count(count), Ending::Finished) => writeln!(out, "{count}"),
            (Self::Count(count), Ending::GaveUp(_)) => writeln!(out, "{count} (incomplete)"),
        }
    }
}
