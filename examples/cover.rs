//! The ways to split a board into listed words.

mod support;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::{Board, BoardSvg, FoundWords};
use gridseek::{PathCount, SearchError};
use serde_json::{Value, json};
use support::arguments::parse_usize_range;
use support::exit::{Ending, Failure};
use support::game::{GameOptions, Neighbours};
use support::json;
use support::progress::ProgressBar;
use support::scoring::ScoringOptions;
use support::show::{self, Format};
use support::text::counted;
use support::word_list::ListOptions;

/// Splits a board into listed words, with every cell but the holes used once.
#[derive(Parser)]
#[command(after_help = "Example:\n  cover --no-crossing --min-len 4 --count --limit 1 pers/latg/sine/ters")]
struct Args {
    /// The board, a file that holds it, or - for standard input
    board: String,
    /// The number of words in a cover, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_usize_range)]
    words: Option<RangeInclusive<usize>>,
    /// How many covers to show [default: 1, or 0 with --count]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Count the covers. Counting and showing each get the whole --budget
    #[arg(long)]
    count: bool,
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
    let Args { board, words, limit, count, list, scoring, game, format } = args;
    let word_counts = words.unwrap_or(0..=usize::MAX);
    let limit = limit.unwrap_or(if count { 0 } else { 1 });
    let solver = scoring.apply(list.solver(&game)?);
    let board = game.read_board(&board)?;
    scoring.check_multipliers(board.shape())?;

    let bar = ProgressBar::new();
    let solver = solver.budget(bar.attach(game.limits.budget()));
    let mut report = Report { count: None, covers: Vec::new(), limit, ending: Ending::Finished };
    if limit > 0 {
        for cover in solver.covers(&board, word_counts.clone())?.take(limit) {
            match cover {
                Err(SearchError::GaveUp { reason, .. }) => report.ending = Ending::GaveUp(reason),
                cover => report.covers.push(cover?),
            }
        }
    }
    if count {
        report.count = Some(report.ending.accept(solver.count_covers(&board, word_counts))?);
    }
    drop(bar);

    match format {
        Format::Text => report.write_text(out, &board, game.neighbours)?,
        Format::Json => json::write(out, &report.to_json())?,
        Format::Svg => write!(out, "{}", report.draw_on(game.svg(&board)))?,
    }
    Ok(report.ending)
}

struct Report {
    /// The number of covers, if it was asked for.
    count: Option<PathCount>,
    covers: Vec<FoundWords>,
    /// How many covers were asked for.
    limit: usize,
    ending: Ending,
}

impl Report {
    /// The line that follows the covers, if any.
    fn last_line(&self) -> Option<&'static str> {
        match self.ending {
            Ending::GaveUp(_) => Some("gave up (incomplete)"),
            Ending::Finished if self.limit > 0 && self.covers.is_empty() => Some("no cover"),
            Ending::Finished => None,
        }
    }

    fn write_text(&self, out: &mut dyn Write, board: &Board, neighbours: Neighbours) -> io::Result<()> {
        match self.count {
            None => {}
            Some(PathCount::Overflow) => writeln!(out, "overflow")?,
            Some(count) => writeln!(out, "{count}")?,
        }
        if !self.covers.is_empty() {
            writeln!(out, "{}\n", show::drawing(board, &[], neighbours))?;
        }
        for (number, cover) in (1..).zip(&self.covers) {
            writeln!(out, "cover {number}, {}:", show::totals(cover.len(), cover.score(), Ending::Finished))?;
            for word in cover.words() {
                writeln!(out, "  {word}: {}{}", word.path(), show::swaps(word.swaps()))?;
            }
        }
        if let Some(line) = self.last_line() {
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn to_json(&self) -> Value {
        let mut report = json!({"complete": self.ending == Ending::Finished});
        if let Some(count) = self.count {
            report["count"] = json!(count.exact());
            match count {
                PathCount::Exact(_) => {}
                PathCount::AtLeast(so_far) => report["at_least"] = json!(so_far),
                _ => report["overflow"] = json!(true),
            }
        }
        let words_of = |cover: &FoundWords| -> Value {
            cover.words().map(|word| json::word(word.text(), word.path(), word.swaps())).collect()
        };
        report["covers"] = self.covers.iter().map(words_of).collect();
        report
    }

    /// A figure for each cover. The count and the last line go under the last figure.
    fn draw_on<'b>(&self, mut svg: BoardSvg<'b>) -> BoardSvg<'b> {
        for (index, cover) in self.covers.iter().enumerate() {
            if index > 0 {
                svg = svg.again();
            }
            for word in cover.words() {
                svg = svg.path(word.path()).caption(word);
            }
        }
        if let Some(count) = self.count {
            svg = svg.caption(counted(count, "cover"));
        }
        if let Some(line) = self.last_line() {
            svg = svg.caption(line);
        }
        svg
    }
}
