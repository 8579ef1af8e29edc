//! Prints what `generate` made: a board, with its answer key.

use std::io::{self, Write};

use clap::Args;
use gridseek::Tally;
use gridseek::words::{Answer, Board, Constraint, Tile};
use serde_json::{Value, json};

use super::exit::Ending;
use super::game::Neighbours;
use super::json;
use super::page::{Page, Sheet};
use super::show::{self, Format};
use super::text::printable;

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
    Made { tally: Tally, counting: Ending },
    /// The generator gave up. The board is the nearest that it found, and breaks this constraint.
    Unmet(&'a Constraint),
}

pub(crate) struct Report<'a> {
    pub(crate) board: &'a Board,
    pub(crate) neighbours: Neighbours,
    pub(crate) seed: u64,
    pub(crate) answers: &'a [Answer],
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
            Outcome::Made { tally, counting } => {
                writeln!(out, "{}\n", show::drawing(self.board, &[], self.neighbours))?;
                for answer in self.answers {
                    writeln!(out, "{}: {}", printable(answer.text()), answer.path())?;
                }
                writeln!(out, "{}; seed {}", show::totals(tally.count(), tally.score(), counting), self.seed)
            }
            Outcome::Unmet(constraint) => writeln!(out, "incomplete: it does not {constraint}"),
        }
    }

    fn to_json(&self) -> Value {
        let rows: Vec<Vec<_>> = self.board.rows().map(|row| row.iter().map(Tile::as_str).collect()).collect();
        let answers: Value = self.answers.iter().map(|answer| json::word(answer.text(), answer.path(), &[])).collect();
        let mut report = json!({
            "complete": matches!(self.outcome, Outcome::Made { .. }),
            "seed": self.seed,
            "board": self.board.to_string(),
            "rows": rows,
            "answers": answers,
        });
        match self.outcome {
            Outcome::Made { tally, counting } => {
                let is_exact = counting == Ending::Finished;
                report["words"] = json!(is_exact.then_some(tally.count()));
                report["score"] = json!(is_exact.then_some(tally.score()));
            }
            Outcome::Unmet(constraint) => report["unmet"] = json!(constraint.to_string()),
        }
        report
    }

    fn write_svg(&self, out: &mut dyn Write, options: &OutputOptions) -> io::Result<()> {
        let title = match self.outcome {
            Outcome::Made { .. } => options.title.clone(),
            Outcome::Unmet(constraint) => format!("incomplete: it does not {constraint}"),
        };
        let pages: &[Page] = match options.page {
            Some(page) => &[page],
            None if self.answers.is_empty() => &[Page::Puzzle],
            None => &[Page::Puzzle, Page::Key],
        };
        let Self { board, neighbours, answers, seed, .. } = *self;
        Sheet { board, neighbours, answers, title: &title, footer: &format!("seed {seed}") }.write(out, pages)
    }
}
