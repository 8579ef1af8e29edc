//! The ways to split a board into listed words.

mod support;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::{Board, FoundWords};
use gridseek::{PathCount, SearchError};
use support::arguments::parse_counts;
use support::exit::{self, Ending, Failure};
use support::options::{Format, Game, List, Neighbours};
use support::points::Points;
use support::progress::Bar;
use support::show::{self, json_path, json_swaps, json_text};
use support::svg::{self, Caption};
use support::text::counted;

/// Splits a board into listed words, with every cell but the holes used once.
#[derive(Parser)]
#[command(after_help = "Example:\n  cover --no-crossing --min-len 4 --count --limit 1 pers/latg/sine/ters")]
struct Args {
    /// The board, a file that holds it, or - for standard input
    board: String,
    /// The number of words in a cover, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_counts)]
    words: Option<RangeInclusive<usize>>,
    /// How many covers to show [default: 1, or 0 with --count]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Count the covers. Counting and showing each get the whole --budget
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    list: List,
    #[command(flatten)]
    points: Points,
    #[command(flatten)]
    game: Game,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

struct Report {
    /// If it was asked for.
    count: Option<PathCount>,
    covers: Vec<FoundWords>,
    limit: usize,
    ending: Ending,
}

fn main() -> ExitCode {
    let mut args: Args = support::arguments::parse();
    exit::run(|out| {
        let (board, report) = search(&mut args)?;
        match args.format {
            Format::Text => report.write_text(out, &board, args.game.neighbours)?,
            Format::Json => report.write_json(out)?,
            Format::Svg => report.write_svg(out, &board, args.game.neighbours)?,
        }
        Ok(report.ending)
    })
}

fn search(args: &mut Args) -> Result<(Board, Report), Failure> {
    let (solver, board, bar) = (args.list.solver(&args.game)?, args.game.board(&args.board)?, Bar::new());
    args.points.check(board.shape())?;
    let solver = args.points.apply(solver).budget(bar.watching(args.game.limits.budget()));
    let (words, limit) = (args.words.clone().unwrap_or(0..=usize::MAX), args.limit.unwrap_or(usize::from(!args.count)));
    let mut report = Report { count: None, covers: Vec::new(), limit, ending: Ending::Finished };
    if limit > 0 {
        for cover in solver.covers(&board, words.clone())?.take(limit) {
            match cover {
                Ok(cover) => report.covers.push(cover),
                Err(SearchError::GaveUp { reason, .. }) => report.ending = Ending::GaveUp(reason),
                Err(error) => return Err(error.into()),
            }
        }
    }
    if args.count {
        report.count = Some(report.ending.accept(solver.count_covers(&board, words))?);
    }
    Ok((board, report))
}

impl Report {
    /// What is to be said after the covers, if anything.
    fn verdict(&self) -> Option<&'static str> {
        match self.ending {
            Ending::GaveUp(_) => Some("gave up (incomplete)"),
            Ending::Finished => (self.limit > 0 && self.covers.is_empty()).then_some("no cover"),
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
            cover
                .words()
                .try_for_each(|word| writeln!(out, "  {word}: {}{}", word.path(), show::swaps(word.swaps())))?;
        }
        self.verdict().map_or(Ok(()), |verdict| writeln!(out, "{verdict}"))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"complete": {}, "#, self.ending == Ending::Finished)?;
        match self.count {
            None => {}
            Some(PathCount::Exact(count)) => write!(out, r#""count": {count}, "#)?,
            Some(PathCount::AtLeast(count)) => write!(out, r#""count": null, "at_least": {count}, "#)?,
            Some(_) => write!(out, r#""count": null, "overflow": true, "#)?,
        }
        write!(out, r#""covers": ["#)?;
        for (index, cover) in self.covers.iter().enumerate() {
            let words = cover.words().map(|word| {
                format!(
                    r#"{{"word": {}, "path": {}{}}}"#,
                    json_text(word.text()),
                    json_path(word.path()),
                    json_swaps(word.swaps())
                )
            });
            write!(out, "{}\n  [{}]", if index == 0 { "" } else { "," }, words.collect::<Vec<_>>().join(", "))?;
        }
        writeln!(out, "]}}")
    }

    fn write_svg(&self, out: &mut dyn Write, board: &Board, neighbours: Neighbours) -> io::Result<()> {
        let captions = |cover| {
            FoundWords::words(cover).map(|word| Caption { text: word.to_string(), path: word.path() }).collect()
        };
        let mut figures: Vec<Vec<Caption<'_>>> = self.covers.iter().map(captions).collect();
        figures.resize_with(figures.len().max(1), Vec::new);
        let remarks =
            self.count.map(|count| counted(count, "cover")).into_iter().chain(self.verdict().map(str::to_owned));
        figures[0].extend(remarks.map(|text| Caption { text, path: &[] }));
        svg::write(out, board, neighbours, &figures)
    }
}
