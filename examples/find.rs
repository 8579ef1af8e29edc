//! Given words on a board, with no word list.

mod support;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::Finder;
use gridseek::{Match, PathCount, Pos};
use serde_json::Value;
use support::exit::{self, Ending, Failure};
use support::options::{Format, Game};
use support::progress::Bar;
use support::show::{self, json_path, json_swaps, json_text};
use support::svg::{self, Caption};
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
    game: Game,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

/// `None` where the search gave up before knowing.
type Known<T> = Option<T>;

struct Report<'a> {
    word: &'a str,
    path: Known<Option<Match>>,
    /// If it was asked for.
    count: Option<Known<PathCount>>,
}

fn main() -> ExitCode {
    let args: Args = support::arguments::parse();
    exit::run(|out| {
        let (game, mut ending) = (&args.game, Ending::Finished);
        let (board, bar) = (game.board(&args.board)?, Bar::new());
        let finder = Finder::with_folding(&board, game.rules(), &game.folding())?
            .max_swaps(args.swaps)
            .budget(bar.watching(game.limits.budget()));
        let mut reports = Vec::new();
        for (number, word) in (1..).zip(&args.words) {
            reports.push(search(&finder, word, &args, &mut ending).map_err(|error| format!("word {number}: {error}"))?);
        }
        drop(bar);
        match args.format {
            Format::Text => {
                for report in &reports {
                    writeln!(out, "{}", report.summary())?;
                    if !report.cells().is_empty() {
                        writeln!(out, "{}\n", show::drawing(&board, report.cells(), game.neighbours))?;
                    }
                }
            }
            Format::Json => write_json(out, &reports)?,
            Format::Svg => {
                let captions: Vec<_> =
                    reports.iter().map(|report| Caption { text: report.summary(), path: report.cells() }).collect();
                svg::write(out, &board, game.neighbours, &[captions])?;
            }
        }
        Ok(ending)
    })
}

fn search<'a>(finder: &Finder, word: &'a str, args: &Args, ending: &mut Ending) -> Result<Report<'a>, Failure> {
    let found = finder.find(word);
    let path = found.is_ok().then_some(ending.accept(found)?);
    let count = match path {
        _ if !args.count => None,
        None => Some(None),
        Some(None) => Some(Some(PathCount::Exact(0))),
        Some(Some(_)) => {
            let counted = finder.count(word);
            Some(counted.is_ok().then_some(ending.accept(counted)?))
        }
    };
    Ok(Report { word, path, count })
}

impl Report<'_> {
    fn cells(&self) -> &[Pos] {
        self.path.iter().flatten().next().map_or(&[], |found| found.path())
    }

    fn swaps(&self) -> &[Pos] {
        self.path.iter().flatten().next().map_or(&[], Match::swaps)
    }

    fn summary(&self) -> String {
        let outcome = match (&self.path, self.count) {
            (None, _) => "gave up (incomplete)".to_owned(),
            (Some(None), _) => "not found".to_owned(),
            (_, None) => "found".to_owned(),
            (_, Some(None)) => "found; gave up counting (incomplete)".to_owned(),
            (_, Some(Some(count))) => format!("found, {}", counted(count, "path")),
        };
        format!("{}: {outcome}{}", printable(self.word), show::swaps(self.swaps()))
    }
}

fn write_json(out: &mut dyn Write, reports: &[Report<'_>]) -> io::Result<()> {
    for (index, report) in reports.iter().enumerate() {
        let (word, found) = (json_text(report.word), Value::from(report.path.as_ref().map(Option::is_some)));
        let path = if report.cells().is_empty() { Value::Null } else { json_path(report.cells()) };
        write!(out, r#"{}{{"word": {word}, "found": {found}, "path": {path}"#, if index == 0 { "[" } else { ",\n " })?;
        write!(out, "{}", json_swaps(report.swaps()))?;
        if let Some(count) = report.count {
            write!(out, r#", "paths": {}"#, Value::from(count.and_then(PathCount::exact)))?;
            if count == Some(PathCount::Overflow) {
                write!(out, r#", "overflow": true"#)?;
            }
        }
        write!(out, "}}")?;
    }
    writeln!(out, "]")
}
