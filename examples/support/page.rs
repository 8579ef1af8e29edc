//! A puzzle as A4 pages: the board with its word list, and the answer key.

use std::io::{self, Write};

use clap::ValueEnum;
use gridseek::Pos;
use gridseek::words::{Answer, Board};

use super::options::Neighbours;
use super::svg::{Drawing, Paper, xml};

/// A page is 210 by 297 mm, in fifths of a millimetre.
const WIDTH: f64 = 1050.0;
const HEIGHT: f64 = 1485.0;
const MARGIN: f64 = 75.0;
const BOARD_TOP: f64 = 150.0;
const GAP: f64 = 40.0;
/// A long list is set smaller until it is no taller than this.
const TALLEST_LIST: f64 = 420.0;
/// Per unit of font size.
const LETTER_WIDTH: f64 = 0.62;
const LINE_HEIGHT: f64 = 1.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Page {
    Puzzle,
    Key,
}

/// What is printed.
pub(crate) struct Sheet<'a> {
    pub(crate) board: &'a Board,
    pub(crate) neighbours: Neighbours,
    pub(crate) answers: &'a [Answer],
    pub(crate) title: &'a str,
    pub(crate) footer: &'a str,
}

/// How the word list is set.
struct Columns {
    font_size: f64,
    rows: usize,
    width: f64,
}

impl Columns {
    fn of(answers: &[Answer]) -> Self {
        let letters = answers.iter().map(|answer| answer.text().chars().count()).max().unwrap_or(0) + 2;
        let (room, mut font_size) = (WIDTH - 2.0 * MARGIN, 28.0);
        loop {
            let fitting = (room / (LETTER_WIDTH * font_size * letters as f64)) as usize;
            let count = fitting.clamp(1, answers.len().div_ceil(3).max(1));
            let columns = Self { font_size, rows: answers.len().div_ceil(count), width: room / count as f64 };
            if fitting > 0 && columns.height() <= TALLEST_LIST {
                return columns;
            }
            font_size *= 0.93;
        }
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.font_size * LINE_HEIGHT
    }
}

impl Sheet<'_> {
    /// The pages, one below the other.
    pub(crate) fn write(&self, out: &mut dyn Write, pages: &[Page]) -> io::Result<()> {
        let (millimetres, height) = (297 * pages.len(), HEIGHT * pages.len() as f64);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="{millimetres}mm" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif">"#
        )?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        for (number, &page) in pages.iter().enumerate() {
            writeln!(out, r#"<g transform="translate(0 {})">"#, HEIGHT * number as f64)?;
            self.write_page(out, page)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn write_page(&self, out: &mut dyn Write, page: Page) -> io::Result<()> {
        let (title, paths): (String, Vec<&[Pos]>) = match page {
            Page::Puzzle => (self.title.to_owned(), Vec::new()),
            Page::Key => {
                (format!("{}: answer key", self.title), self.answers.iter().map(|answer| &answer.path()[..]).collect())
            }
        };
        let (middle, room) = (WIDTH / 2.0, WIDTH - 2.0 * MARGIN);
        let title_size = (room / (LETTER_WIDTH * title.chars().count() as f64)).min(44.0);
        writeln!(
            out,
            r#"<text x="{middle}" y="115" font-size="{title_size:.1}" text-anchor="middle">{}</text>"#,
            xml(&title)
        )?;

        let (drawing, columns) = (Drawing::new(self.board, self.neighbours), Columns::of(self.answers));
        let tallest = HEIGHT - BOARD_TOP - GAP - columns.height() - MARGIN - GAP;
        let scale = (room / drawing.width()).min(tallest / drawing.height()).min(1.8);
        writeln!(
            out,
            r#"<g transform="translate({:.1} {BOARD_TOP}) scale({scale:.5})">"#,
            middle - scale * drawing.width() / 2.0
        )?;
        drawing.write(out, Paper::Print, &paths)?;
        writeln!(out, "</g>")?;

        writeln!(out, r#"<g font-size="{:.2}" text-anchor="middle">"#, columns.font_size)?;
        for (index, answer) in self.answers.iter().enumerate() {
            let x = MARGIN + columns.width * ((index / columns.rows) as f64 + 0.5);
            let line = (index % columns.rows) as f64 * LINE_HEIGHT + 1.0;
            let y = BOARD_TOP + scale * drawing.height() + GAP + line * columns.font_size;
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, xml(answer.text()))?;
        }
        writeln!(out, "</g>")?;
        let y = HEIGHT - MARGIN / 1.5;
        writeln!(
            out,
            r##"<text x="{middle}" y="{y}" font-size="14" fill="#666" text-anchor="middle">{}</text>"##,
            xml(self.footer)
        )
    }
}
