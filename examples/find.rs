//! Given words on a board, with no word list.

mod support;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::Finder;
use gridseek::{Match, PathCount, Pos};
use serde_json::{Value, json};
use support::exit::{Ending, Failure};
use support::game::GameOptions;
use support::json;
use support::progress::ProgressBar;
use support::show::{self, Format};
use support::text::{counted, printable};

/// Finds words on a board, and draws their paths.
#[derive(Parser)]
#[command(after_help = "Example:\n  find --count pers/latg/sine/ters plaster zebra")]
struct Args {
    /// The board, a file that holds it, or - for standard input
    board: String,
    /// The words to find. Each gets the whole --budget
    #[arg(required = true)]
    words: Vec<String>,
    /// Count the distinct sequences of cells that spell each word
    #[arg(long)]
    count: bool,
    /// Up to this many cells of a word may stand for any letter
    #[arg(long, value_name = "K", default_value_t = 0)]
    swaps: usize,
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
    let game = &args.game;
    let board = game.read_board(&args.board)?;
    let bar = ProgressBar::new();
    let finder = Finder::with_folding(&board, game.rules(), &game.folding())?
        .max_swaps(args.swaps)
        .budget(bar.attach(game.limits.budget()));
    let mut reports = Vec::new();
    for (number, word) in (1..).zip(&args.words) {
        reports.push(search(&finder, word, args.count).map_err(|error| format!("word {number}: {error}"))?);
    }
    drop(bar);

    match args.format {
        Format::Text => {
            for report in &reports {
                writeln!(out, "{}", report.summary())?;
                if let Some(found) = &report.found {
                    writeln!(out, "{}\n", show::drawing(&board, found, game.neighbours))?;
                }
            }
        }
        Format::Json => json::write(out, &reports.iter().map(|report| report.to_json(args.count)).collect())?,
        Format::Svg => {
            let mut svg = game.svg(&board);
            for report in &reports {
                svg = svg.path(report.path()).caption(report.summary());
            }
            write!(out, "{svg}")?;
        }
    }
    let gave_up = reports.iter().rfind(|report| report.ending != Ending::Finished);
    Ok(gave_up.map_or(Ending::Finished, |report| report.ending))
}

/// What is known about one word.
struct Report<'a> {
    word: &'a str,
    found: Option<Match>,
    /// The number of paths, if it was asked for and is known.
    count: Option<PathCount>,
    ending: Ending,
}

fn search<'a>(finder: &Finder, word: &'a str, wants_count: bool) -> Result<Report<'a>, gridseek::Error> {
    // Partial answers are dropped: after giving up, the answer is reported as unknown.
    let mut ending = Ending::Finished;
    let found = ending.accept(finder.find(word))?.filter(|_| ending == Ending::Finished);
    let mut count = None;
    if wants_count {
        let paths = if found.is_some() { ending.accept(finder.count(word))? } else { PathCount::Exact(0) };
        count = (ending == Ending::Finished).then_some(paths);
    }
    Ok(Report { word, found, count, ending })
}

impl Report<'_> {
    fn path(&self) -> &[Pos] {
        self.found.as_ref().map_or(&[], |found| found.path())
    }

    fn swaps(&self) -> &[Pos] {
        self.found.as_ref().map_or(&[], Match::swaps)
    }

    fn summary(&self) -> String {
        let outcome = match (&self.found, self.count, self.ending) {
            (None, _, Ending::Finished) => "not found",
            (None, _, Ending::GaveUp(_)) => "gave up (incomplete)",
            (Some(_), Some(count), _) => &format!("found, {}", counted(count, "path")),
            (Some(_), None, Ending::Finished) => "found",
            (Some(_), None, Ending::GaveUp(_)) => "found; gave up counting (incomplete)",
        };
        format!("{}: {outcome}{}", printable(self.word), show::swaps(self.swaps()))
    }

    fn to_json(&self, wants_count: bool) -> Value {
        let mut report = match (&self.found, self.ending) {
            (None, Ending::Finished) => json!({"word": self.word, "found": false, "path": null}),
            (None, Ending::GaveUp(_)) => json!({"word": self.word, "found": null, "path": null}),
            (Some(found), _) => json!({"word": self.word, "found": true, "path": json::cells(found)}),
        };
        if !self.swaps().is_empty() {
            report["swaps"] = json::cells(self.swaps());
        }
        if wants_count {
            report["paths"] = json!(self.count.and_then(PathCount::exact));
        }
        if self.count == Some(PathCount::Overflow) {
            report["overflow"] = json!(true);
        }
        report
    }
}
