//! Prints a generated board, with its answer key.

use std::io::{self, Write};

use clap::Args;
use gridseek::Tally;
use gridseek::words::{Answer, Board, Constraint, Tile};

use super::exit::Ending;
use super::options::{Format, Neighbours};
use super::page::{Page, Sheet};
use super::show::{self, json_path, json_text};
use super::text::printable;

#[derive(Debug, Args)]
pub(crate) struct Style {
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

pub(crate) enum Outcome<'a> {
    /// With the listed words on the board, and how counting them ended.
    Made(Tally, Ending),
    Unmet(&'a Constraint),
}

pub(crate) struct Report<'a> {
    pub(crate) style: &'a Style,
    pub(crate) neighbours: Neighbours,
    pub(crate) seed: u64,
    pub(crate) answers: &'a [Answer],
    pub(crate) outcome: Outcome<'a>,
}

impl Report<'_> {
    pub(crate) fn write(&self, out: &mut dyn Write, board: &Board) -> io::Result<()> {
        let Self { style, neighbours, seed, answers, .. } = *self;
        match (style.format, &self.outcome) {
            (Format::Text, Outcome::Unmet(constraint)) => {
                writeln!(out, "{board}\n\nincomplete: it does not {constraint}")
            }
            (Format::Text, &Outcome::Made(tally, counting)) => {
                writeln!(out, "{board}\n\n{}\n", show::drawing(board, &[], neighbours))?;
                answers
                    .iter()
                    .try_for_each(|answer| writeln!(out, "{}: {}", printable(answer.text()), answer.path()))?;
                writeln!(out, "{}; seed {seed}", show::totals(tally.count(), tally.score(), counting))
            }
            (Format::Json, _) => self.write_json(out, board),
            (Format::Svg, outcome) => {
                let title = match outcome {
                    Outcome::Made(..) => style.title.clone(),
                    Outcome::Unmet(constraint) => format!("incomplete: it does not {constraint}"),
                };
                let pages = if answers.is_empty() { &[Page::Puzzle][..] } else { &[Page::Puzzle, Page::Key] };
                let sheet = Sheet { board, neighbours, answers, title: &title, footer: &format!("seed {seed}") };
                sheet.write(out, if style.page.is_some() { style.page.as_slice() } else { pages })
            }
        }
    }

    fn write_json(&self, out: &mut dyn Write, board: &Board) -> io::Result<()> {
        let is_complete = matches!(self.outcome, Outcome::Made(..));
        write!(
            out,
            r#"{{"complete": {is_complete}, "seed": {}, "board": {}"#,
            self.seed,
            json_text(&board.to_string())
        )?;
        match self.outcome {
            Outcome::Made(tally, Ending::Finished) => {
                write!(out, r#", "words": {}, "score": {}"#, tally.count(), tally.score())?
            }
            Outcome::Made(..) => write!(out, r#", "words": null, "score": null"#)?,
            Outcome::Unmet(constraint) => write!(out, r#", "unmet": {}"#, json_text(&constraint.to_string()))?,
        }
        let tiles = |row: &[Tile]| {
            format!("\n  [{}]", row.iter().map(|tile| json_text(tile.as_str())).collect::<Vec<_>>().join(","))
        };
        let answer = |answer: &Answer| {
            format!("\n  {{\"word\": {}, \"path\": {}}}", json_text(answer.text()), json_path(answer.path()))
        };
        let (rows, answers): (Vec<_>, Vec<_>) =
            (board.rows().map(tiles).collect(), self.answers.iter().map(answer).collect());
        writeln!(out, r#", "rows": [{}], "answers": [{}]}}"#, rows.join(","), answers.join(","))
    }
}
