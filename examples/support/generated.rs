//! Prints what `generate` made: a board, with its answer key.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use gridseek::Tally;
use gridseek::words::{Answer, Board, Constraint, Pages, Puzzle, Tile};
use serde_json::{Value, json};

use super::exit::Ending;
use super::game::GameOptions;
use super::json;
use super::show::{self, Format};
use super::text::printable;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Page {
    Puzzle,
    Key,
}

#[derive(Debug, Args)]
pub(crate) struct OutputOptions {
    /// How to print the result. SVG is an A4 page with the word list, and below it another with the answer key
    #[arg(long, default_value = "text")]
    pub(crate) format: Format,
    /// In SVG, only this page
    #[arg(long)]
    page: Option<Page>,
    /// In SVG, the heading
    #[arg(long, value_name = "TEXT", default_value = "Find the words")]
    title: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Outcome<'a> {
    /// The board is as asked. `tally` counts the listed words on it, and is partial if `counting` gave up.
    Made { puzzle: &'a Puzzle, tally: Tally, counting: Ending },
    /// The generator gave up. The board is the nearest that it found, and breaks this constraint.
    Unmet(&'a Constraint),
}

pub(crate) struct Report<'a> {
    pub(crate) board: &'a Board,
    pub(crate) game: &'a GameOptions,
    pub(crate) seed: u64,
    pub(crate) outcome: Outcome<'a>,
}

impl Report<'_> {
    pub(crate) fn write(&self, out: &mut dyn Write, options: &OutputOptions) -> io::Result<()> {
        match options.format {
            Format::Text => self.write_text(out),
            Format::Json => json::write(out, &self.to_json()),
            Format::Svg => self.write_svg(out, options),
        }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n", self.board)?;
        match self.outcome {
            Outcome::Made { puzzle, tally, counting } => {
                writeln!(out, "{}\n", show::drawing(self.board, &[], self.game.neighbours))?;
                for answer in puzzle.answers() {
                    writeln!(out, "{}: {}", printable(answer.text()), answer.path())?;
                }
                writeln!(out, "{}; seed {}", show::totals(tally.count(), tally.score(), counting), self.seed)
            }
            Outcome::Unmet(constraint) => writeln!(out, "incomplete: it does not {constraint}"),
        }
    }

    fn to_json(&self) -> Value {
        let rows: Vec<Vec<_>> = self.board.rows().map(|row| row.iter().map(Tile::as_str).collect()).collect();
        let mut report = json!({
            "complete": matches!(self.outcome, Outcome::Made { .. }),
            "seed": self.seed,
            "board": self.board.to_string(),
            "rows": rows,
            "answers": [],
        });
        match self.outcome {
            Outcome::Made { puzzle, tally, counting } => {
                let to_json = |answer: &Answer| json::word(answer.text(), answer.path(), &[]);
                report["answers"] = puzzle.answers().iter().map(to_json).collect();
                if !puzzle.message_cells().is_empty() {
                    report["message"] = json::cells(puzzle.message_cells());
                }
                if puzzle.missed_target() {
                    report["missed_target"] = json!(true);
                }
                let is_exact = counting == Ending::Finished;
                report["words"] = json!(is_exact.then_some(tally.count()));
                report["score"] = json!(is_exact.then_some(tally.score()));
            }
            Outcome::Unmet(constraint) => report["unmet"] = json!(constraint.to_string()),
        }
        report
    }

    fn write_svg(&self, out: &mut dyn Write, options: &OutputOptions) -> io::Result<()> {
        let puzzle = match self.outcome {
            Outcome::Made { puzzle, .. } => puzzle,
            Outcome::Unmet(constraint) => {
                let caption = format!("incomplete: it does not {constraint}");
                return write!(out, "{}", self.game.svg(self.board).caption(caption));
            }
        };
        let pages = match options.page {
            Some(Page::Key) => Pages::Key,
            None if !puzzle.answers().is_empty() => Pages::Both,
            Some(Page::Puzzle) | None => Pages::Puzzle,
        };
        write!(out, "{}", puzzle.svg(pages).title(&options.title).key_title(format!("{}: answer key", options.title)))
    }
}
