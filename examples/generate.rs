//! A new board: rolled, made to order, a puzzle to print, or the best that can be found.

mod support;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use gridseek::words::{Dictionary, GenerateError, Generator, Objective, Solver, TileSource};
use gridseek::{Offset, Scratch, Shape};
use support::arguments::{parse_band, parse_counts};
use support::exit::{self, Ending, Failure, note};
use support::generated::{Outcome, Report, Style};
use support::options::{Format, Game, List};
use support::points::Points;
use support::progress::Bar;

/// Makes a board. The first line printed is its one-line form.
#[derive(Parser)]
#[command(after_help = "Examples:
  generate --seed 7 --dice new --words 300..310
  generate --size 10x10 --straight --contains otter --contains heron --excludes rat
  generate --size 15x15 --straight --directions e,s,se --contains-file words.txt --format svg
  generate --size 4x4 --cover --no-crossing --contains otter --contains heron --spanning badger
  generate --size 3x3 --maximize score --timeout 2")]
struct Args {
    /// Rows and columns
    #[arg(long, value_name = "RxC", default_value = "4x4", value_parser = parse_size)]
    size: Shape,
    /// A board whose ? tiles are filled in, in place of --size
    #[arg(long, value_name = "BOARD", conflicts_with = "size")]
    template: Option<String>,
    /// Boggle dice to roll [default: letters as frequent as in the word list]
    #[arg(long)]
    dice: Option<Dice>,
    /// The same seed gives the same board [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of words, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_counts)]
    words: Option<RangeInclusive<usize>>,
    /// The score, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_band)]
    score: Option<RangeInclusive<u64>>,
    /// A word or phrase that must be on the board; with --straight, in one place only. May be repeated
    #[arg(long, value_name = "WORD")]
    contains: Vec<String>,
    /// More such words, in any form that a word list can have. With no --dict, --layout and --column are for this file
    #[arg(long, value_name = "FILE")]
    contains_file: Option<PathBuf>,
    /// The directions that answers may run in [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true, requires = "straight", conflicts_with = "neighbours")]
    directions: Vec<Compass>,
    /// The required words fill the board, and have no other cover
    #[arg(long)]
    cover: bool,
    /// A required word that touches two opposite sides
    #[arg(long, value_name = "WORD")]
    spanning: Option<String>,
    /// A word that must not be on the board. May be repeated
    #[arg(long, value_name = "WORD")]
    excludes: Vec<String>,
    /// Every cell must be used by some word
    #[arg(long)]
    every_cell: bool,
    /// Print the best board met by the time --target, --budget or --timeout (by default 10, or 60 with a target) is reached
    #[arg(long)]
    maximize: Option<Measure>,
    /// Stop at a board this good
    #[arg(long, value_name = "N", requires = "maximize")]
    target: Option<u64>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    list: List,
    #[command(flatten)]
    points: Points,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    style: Style,
}

#[derive(Clone, Copy, ValueEnum)]
enum Compass {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

impl Compass {
    fn offset(self) -> Offset {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize].into()
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Dice {
    Classic,
    New,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    Score,
    Words,
}

fn parse_size(text: &str) -> Result<Shape, Failure> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or("expected rows and columns, such as 4x5")?;
    Ok(Shape::new(rows.parse()?, cols.parse()?)?)
}

impl Args {
    fn generator(&self, solver: &Solver<'static>) -> Result<Generator<'static>, Failure> {
        let template = self.template.as_ref().map(|template| self.game.board(template)).transpose()?;
        self.points.check(template.as_ref().map_or(self.size, |template| template.shape()))?;
        let mut generator =
            template.map_or_else(|| Generator::new(solver, self.size), |template| Generator::filling(solver, template));
        generator = match self.dice {
            Some(Dice::Classic) => generator.tiles(TileSource::boggle_classic()),
            Some(Dice::New) => generator.tiles(TileSource::boggle_new()),
            None => generator,
        };
        if let Some(band) = &self.words {
            generator = generator.word_count(band.clone());
        }
        if let Some(band) = &self.score {
            generator = generator.score(band.clone());
        }
        if self.game.qu {
            generator = generator.q_as_qu();
        }
        if self.game.straight {
            generator = generator.each_once();
        }
        if self.every_cell {
            generator = generator.using_every_cell();
        }
        if let Some(threads) = self.threads {
            generator = generator.threads(threads.get());
        }
        if self.cover {
            generator = generator.covering();
        }
        if let Some(word) = &self.spanning {
            generator = generator.spanning(word);
        }
        generator = generator.containing(&self.contains).excluding(&self.excludes);
        if let Some(path) = &self.contains_file {
            let builder = if self.list.is_bundled() { self.list.builder() } else { Dictionary::builder() };
            let list = self.game.list(path, builder.keep_phrases())?;
            generator = generator.containing(list.words().map(|word| word.text()));
        }
        Ok(generator)
    }

    fn objective(&self) -> Option<Objective<'static>> {
        let objective = match self.maximize? {
            Measure::Score => Objective::score(),
            Measure::Words => Objective::word_count(),
        };
        Some(objective.target(self.target.map_or(f64::INFINITY, |target| target as f64)))
    }
}

fn main() -> ExitCode {
    let mut args: Args = support::arguments::parse();
    if args.maximize.is_some() && args.game.limits.budget.is_none() {
        args.game.limits.timeout.get_or_insert(Duration::from_secs(if args.target.is_some() { 60 } else { 10 }));
    }
    args.game.moves = args.directions.iter().map(|direction| direction.offset()).collect();
    args.game.moves.sort_unstable_by_key(|offset| (offset.down(), offset.right()));
    args.game.moves.dedup();
    exit::run(|out| {
        let solver = args.points.apply(args.list.solver(&args.game)?);
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let bar = Bar::new();
        let generator = args.generator(&solver)?.budget(bar.watching(args.game.limits.budget()));
        let result =
            args.objective().map_or_else(|| generator.generate(seed), |objective| generator.maximize(&objective, seed));
        drop(bar);
        let (style, neighbours) = (&args.style, args.game.neighbours);
        if let Err(error @ GenerateError::GaveUp { reason, nearest, constraint, .. }) = &result {
            let report = Report { style, neighbours, seed, answers: &[], outcome: Outcome::Unmet(constraint) };
            match nearest {
                Some(board) => report.write(out, board)?,
                None if style.format == Format::Json => {
                    writeln!(out, r#"{{"complete": false, "seed": {seed}, "board": null}}"#)?
                }
                None => {}
            }
            note(error);
            return Ok(Ending::GaveUp(*reason));
        }
        let puzzle = result?;
        // The board is finished even if its totals are not.
        let (solver, mut counting) = (solver.budget(args.game.limits.budget()), Ending::Finished);
        let tally = counting.accept(solver.tally(puzzle.board(), &mut Scratch::new()))?;
        Report { style, neighbours, seed, answers: puzzle.answers(), outcome: Outcome::Made(tally, counting) }
            .write(out, puzzle.board())?;
        Ok(Ending::Finished)
    })
}
