//! The boards that score most, with proof that there are no others.

mod support;

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;
use gridseek::Shape;
use gridseek::words::{Prover, Shard};
use support::arguments::{Measure, parse_size};
use support::exit::{Ending, Failure};
use support::game::GameOptions;
use support::progress::ProgressBar;
use support::scoring::ScoringOptions;
use support::word_list::ListOptions;

/// Prints POINTS BOARD for the highest-scoring boards, the highest first. Of a board's rotations and reflections, it prints one.
#[derive(Parser)]
#[command(after_help = "Examples:
  best --size 3x3 --at-least 400
  best --template 'pers/l??g/s??e/ters' --maximize words")]
struct Args {
    /// Rows and columns
    #[arg(long, value_name = "RxC", default_value = "4x4", value_parser = parse_size)]
    size: Shape,
    /// A board whose ? tiles may be any letter of the list, in place of --size
    #[arg(long, value_name = "BOARD", conflicts_with = "size")]
    template: Option<String>,
    /// What makes a board good
    #[arg(long, default_value = "score")]
    maximize: Measure,
    /// Every board that is this good [default: the best, with its ties]
    #[arg(long, value_name = "N")]
    at_least: Option<u64>,
    /// Only part K of N, from 1. With --at-least, each board is in exactly one part
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = parse_shard)]
    shard: Shard,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    list: ListOptions,
    #[command(flatten)]
    scoring: ScoringOptions,
    #[command(flatten)]
    game: GameOptions,
}

fn parse_shard(text: &str) -> Result<Shard, Failure> {
    let (part, parts) = text.split_once('/').ok_or("expected a part and the number of parts, such as 2/10")?;
    Ok(Shard::new(part.parse()?, parts.parse()?).ok_or("the part must be from 1 to the number of parts")?)
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(args: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let solver = args.scoring.apply(args.list.solver(&args.game)?);
    let mut prover = match &args.template {
        Some(template) => Prover::filling(&solver, args.game.read_board(template)?),
        None => Prover::new(&solver, args.size),
    };
    if args.game.qu {
        prover = prover.q_as_qu();
    }
    if let Measure::Words = args.maximize {
        prover = prover.by_word_count();
    }
    if let Some(threads) = args.threads {
        prover = prover.threads(threads.get());
    }

    let bar = ProgressBar::new();
    let prover = prover.shard(args.shard).budget(bar.attach(args.game.limits.budget()));
    let result = args.at_least.map_or_else(|| prover.best(), |score| prover.at_least(score));
    drop(bar);

    let mut ending = Ending::Finished;
    let boards = ending.accept(result)?;
    // Saved output must not pass for a proof either.
    let mark = if ending == Ending::Finished { "" } else { " (incomplete)" };
    for found in boards {
        writeln!(out, "{} {}{mark}", found.score(), found.board())?;
    }
    Ok(ending)
}
