//! A new board: rolled, made to order, or the best that can be found.

mod support;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use gridseek::words::{GenerateError, Generator, Objective, Solver, TileSource};
use gridseek::{Scratch, Shape};
use support::arguments::parse_band;
use support::exit::{self, Ending, Failure, note};
use support::options::{Game, List};
use support::progress::Bar;
use support::show;
use support::text::printable;

/// Makes a board. The first line printed is its one-line form.
#[derive(Parser)]
#[command(after_help = "Examples:
  generate --seed 7 --dice new --words 300..310
  generate --size 10x10 --straight --contains otter --contains heron --excludes rat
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
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_band)]
    words: Option<RangeInclusive<u64>>,
    /// The score, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_band)]
    score: Option<RangeInclusive<u64>>,
    /// A word that must be on the board; with --straight, in one place only. May be repeated
    #[arg(long, value_name = "WORD")]
    contains: Vec<String>,
    /// A word that must not be. May be repeated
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
    game: Game,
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
        let mut generator = match &self.template {
            Some(template) => Generator::filling(solver, self.game.board(template)?),
            None => Generator::new(solver, self.size),
        };
        generator = match self.dice {
            Some(Dice::Classic) => generator.tiles(TileSource::boggle_classic()),
            Some(Dice::New) => generator.tiles(TileSource::boggle_new()),
            None => generator,
        };
        if let Some(band) = &self.words {
            let narrow = |count: &u64| usize::try_from(*count).unwrap_or(usize::MAX);
            generator = generator.word_count(narrow(band.start())..=narrow(band.end()));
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
        Ok(generator.containing(&self.contains).excluding(&self.excludes))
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
    exit::run(|out| {
        let solver = args.list.solver(&mut args.game)?;
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let bar = Bar::new();
        let generator = args.generator(&solver)?.budget(bar.watching(args.game.limits.budget()));
        let result =
            args.objective().map_or_else(|| generator.generate(seed), |objective| generator.maximize(&objective, seed));
        drop(bar);
        if let Err(error @ GenerateError::GaveUp { reason, nearest, constraint, .. }) = &result {
            nearest.iter().try_for_each(|board| writeln!(out, "{board}\n\nincomplete: it does not {constraint}"))?;
            note(error);
            return Ok(Ending::GaveUp(*reason));
        }
        let puzzle = result?;
        let board = puzzle.board();
        writeln!(out, "{board}\n\n{}\n", show::drawing(board, &[], args.game.neighbours))?;
        for answer in puzzle.answers() {
            writeln!(out, "{}: {}", printable(answer.text()), answer.path())?;
        }
        // The board is finished even if its totals are not.
        let mut counting = Ending::Finished;
        let tally = counting.accept(solver.budget(args.game.limits.budget()).tally(board, &mut Scratch::new()))?;
        writeln!(out, "{}; seed {seed}", show::totals(tally.count(), tally.score(), counting))?;
        Ok(Ending::Finished)
    })
}
