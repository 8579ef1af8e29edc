//! A new board: rolled, made to order, a puzzle to print, or the best that can be found.

mod support;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use gridseek::words::{Dictionary, GenerateError, Generator, Objective, Solver, TileSource};
use gridseek::{Offset, Scratch, Shape};
use serde_json::json;
use support::arguments::{Measure, parse_range, parse_size, parse_usize_range};
use support::exit::{Ending, Failure, note};
use support::game::GameOptions;
use support::generated::{Outcome, OutputOptions, Report};
use support::json;
use support::progress::ProgressBar;
use support::scoring::ScoringOptions;
use support::show::Format;
use support::word_list::ListOptions;

/// Makes a board. The first line printed is its one-line form.
#[derive(Parser)]
#[command(after_help = "Examples:
  generate --seed 7 --dice new --words 300..310
  generate --size 10x10 --straight --contains otter --contains heron --excludes rat
  generate --size 15x15 --straight --directions e,s,se --contains-file words.txt --message 'Well done' --format svg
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
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_usize_range)]
    words: Option<RangeInclusive<usize>>,
    /// The score, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_range)]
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
    /// The cells that no answer uses begin, in reading order, with the letters of this text
    #[arg(long, value_name = "TEXT")]
    message: Option<String>,
    /// Every cell is part of an answer or of the message
    #[arg(long)]
    no_filler: bool,
    /// A word that must not be on the board, except within an answer. May be repeated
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
    list: ListOptions,
    #[command(flatten)]
    scoring: ScoringOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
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
        match self {
            Self::N => Offset::UP,
            Self::Ne => Offset::UP_RIGHT,
            Self::E => Offset::RIGHT,
            Self::Se => Offset::DOWN_RIGHT,
            Self::S => Offset::DOWN,
            Self::Sw => Offset::DOWN_LEFT,
            Self::W => Offset::LEFT,
            Self::Nw => Offset::UP_LEFT,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Dice {
    Classic,
    New,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(mut args: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    // Maximizing ends only at a limit, so it must have one.
    if args.maximize.is_some() && args.game.limits.budget.is_none() {
        args.game.limits.timeout.get_or_insert(Duration::from_secs(if args.target.is_some() { 60 } else { 10 }));
    }
    // Sorted, so that a seed gives the same board in whatever order the directions are named.
    args.game.moves = args.directions.iter().map(|direction| direction.offset()).collect();
    args.game.moves.sort_unstable_by_key(|offset| (offset.down(), offset.right()));
    args.game.moves.dedup();

    let solver = args.scoring.apply(args.list.solver(&args.game)?);
    // `RandomState` is the standard library's source of randomness. Nine digits are few enough to type back in.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let bar = ProgressBar::new();
    let generator = args.generator(&solver)?.budget(bar.attach(args.game.limits.budget()));
    let result = match args.objective() {
        Some(objective) => generator.maximize(&objective, seed),
        None => generator.generate(seed),
    };
    drop(bar);

    let game = &args.game;
    if let Err(error @ GenerateError::GaveUp { reason, nearest, constraint, .. }) = &result {
        if let Some(board) = nearest {
            let outcome = Outcome::Unmet(constraint);
            Report { board, game, seed, outcome }.write(out, &args.output)?;
        } else if args.output.format == Format::Json {
            json::write(out, &json!({"complete": false, "seed": seed, "board": null}))?;
        }
        note(error);
        return Ok(Ending::GaveUp(*reason));
    }
    let puzzle = result?;
    let board = puzzle.board();
    // The run is finished even if counting the board's words is not.
    let mut counting = Ending::Finished;
    let tally = counting.accept(solver.budget(args.game.limits.budget()).tally(board, &mut Scratch::new()))?;
    if puzzle.missed_target() {
        note("the target was not reached; this is the best board met");
    }
    let outcome = Outcome::Made { puzzle: &puzzle, tally, counting };
    Report { board, game, seed, outcome }.write(out, &args.output)?;
    Ok(Ending::Finished)
}

impl Args {
    fn generator(&self, solver: &Solver<'static>) -> Result<Generator<'static>, Failure> {
        let mut generator = match &self.template {
            Some(template) => {
                let template = self.game.read_board(template)?;
                self.scoring.check_multipliers(template.shape())?;
                Generator::filling(solver, template)
            }
            None => {
                self.scoring.check_multipliers(self.size)?;
                Generator::new(solver, self.size)
            }
        };
        generator = match self.dice {
            Some(Dice::Classic) => generator.tiles(TileSource::boggle_classic()),
            Some(Dice::New) => generator.tiles(TileSource::boggle_new()),
            None => generator,
        };
        if let Some(range) = &self.words {
            generator = generator.word_count(range.clone());
        }
        if let Some(range) = &self.score {
            generator = generator.score(range.clone());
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
        if let Some(text) = &self.message {
            generator = generator.message(text);
        }
        if self.no_filler {
            generator = generator.without_filler();
        }
        generator = generator.containing(&self.contains).excluding(&self.excludes);
        if let Some(path) = &self.contains_file {
            let builder = if self.list.is_bundled() { self.list.builder() } else { Dictionary::builder() };
            let list = self.game.read_list(path, builder.keep_phrases())?;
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
