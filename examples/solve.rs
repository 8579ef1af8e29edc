//! Every listed word on a board.

mod support;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::Solution;
use serde_json::{Value, json};
use support::exit::{Ending, Failure};
use support::game::GameOptions;
use support::json;
use support::progress::ProgressBar;
use support::scoring::ScoringOptions;
use support::show::{self, Format};
use support::word_list::ListOptions;

/// Lists every word on a board.
#[derive(Parser)]
#[command(after_help = "Examples:
  solve pers/latg/sine/ters
  solve --swaps 2 --top 5 --values jqxz=8 --word-times 3,3=2 pers/latg/sine/ters")]
struct Args {
    /// The board, a file that holds it, or - for standard input
    board: String,
    /// Only the words that score most
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    list: ListOptions,
    #[command(flatten)]
    scoring: ScoringOptions,
    #[command(flatten)]
    game: GameOptions,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(args: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let Args { board, top, list, scoring, game, format } = args;
    let mut solver = scoring.apply(list.solver(&game)?);
    if let Some(top) = top {
        solver = solver.top(top);
    }
    let board = game.read_board(&board)?;
    scoring.check_multipliers(board.shape())?;

    let bar = ProgressBar::new();
    let mut ending = Ending::Finished;
    let solution = ending.accept(solver.budget(bar.attach(game.limits.budget())).solve(&board))?;
    drop(bar);

    let totals = show::totals(solution.len(), solution.score(), ending);
    match format {
        Format::Text => {
            writeln!(out, "{}\n", show::drawing(&board, &[], game.neighbours))?;
            match top {
                Some(_) => show::words_with_paths(out, &solution)?,
                None => show::words_by_length(out, &solution)?,
            }
            match solution.longest() {
                Some(word) => writeln!(out, "{totals}; longest: {word}")?,
                None => writeln!(out, "{totals}")?,
            }
        }
        Format::Json => json::write(out, &to_json(&solution, ending))?,
        Format::Svg => {
            let (label, word) = if top.is_some() { ("best", solution.best()) } else { ("longest", solution.longest()) };
            let mut svg = game.svg(&board);
            if let Some(word) = word {
                svg = svg.path(word.path()).caption(format!("{label}: {word}{}", show::swaps(word.swaps())));
            }
            write!(out, "{}", svg.caption(totals))?;
        }
    }
    Ok(ending)
}

fn to_json(solution: &Solution, ending: Ending) -> Value {
    let mut report = json!({"complete": ending == Ending::Finished, "score": solution.score()});
    let words = solution.words().map(|found| {
        let mut word = json::word(found.text(), found.path(), found.swaps());
        word["score"] = json!(found.score());
        word
    });
    report["words"] = words.collect();
    report
}
