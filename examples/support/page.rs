//! Lays a puzzle out as A4 pages of SVG: the board with its word list, and the answer key.

use std::io::{self, Write};

use clap::ValueEnum;
use gridseek::Pos;
use gridseek::words::{Answer, Board};

use super::game::Neighbours;
use super::svg::{Drawing, Medium, escape_xml};

/// A page is 210 by 297 mm, in fifths of a millimetre.
const WIDTH: f64 = 1050.0;
const HEIGHT: f64 = 1485.0;
const MARGIN: f64 = 75.0;
const CONTENT_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
const BOARD_TOP: f64 = 150.0;
/// The space above and below the word list.
const GAP: f64 = 40.0;
/// A long list is set smaller until it is no taller than this.
const MAX_LIST_HEIGHT: f64 = 420.0;
/// As multiples of the font size. The width is an estimate, since the viewer chooses the font.
const LETTER_WIDTH: f64 = 0.62;
const LINE_HEIGHT: f64 = 1.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Page {
    Puzzle,
    Key,
}

/// The content of the pages.
pub(crate) struct Sheet<'a> {
    pub(crate) board: &'a Board,
    pub(crate) neighbours: Neighbours,
    pub(crate) answers: &'a [Answer],
    pub(crate) title: &'a str,
    pub(crate) footer: &'a str,
}

/// How the word list is arranged in columns.
struct WordColumns {
    font_size: f64,
    rows: usize,
    column_width: f64,
}

impl WordColumns {
    /// Shrinks the font until the longest word fits across the page, and the list is short enough.
    fn fitting(answers: &[Answer]) -> Self {
        // Two more letters make the gap between columns.
        let letters = answers.iter().map(|answer| answer.text().chars().count()).max().unwrap_or(0) + 2;
        // A short list gets about three words to a column, and not one long row.
        let max_columns = answers.len().div_ceil(3).max(1);
        let mut font_size = 28.0;
        loop {
            let columns_that_fit = (CONTENT_WIDTH / (LETTER_WIDTH * font_size * letters as f64)) as usize;
            let columns = columns_that_fit.clamp(1, max_columns);
            let layout =
                Self { font_size, rows: answers.len().div_ceil(columns), column_width: CONTENT_WIDTH / columns as f64 };
            if columns_that_fit > 0 && layout.height() <= MAX_LIST_HEIGHT {
                return layout;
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
        let millimetres = 297 * pages.len();
        let height = HEIGHT * pages.len() as f64;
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
        let mut title = self.title.to_owned();
        let mut paths: Vec<&[Pos]> = Vec::new();
        if page == Page::Key {
            title += ": answer key";
            paths.extend(self.answers.iter().map(|answer| &answer.path()[..]));
        }
        let middle = WIDTH / 2.0;
        let title_size = (CONTENT_WIDTH / (LETTER_WIDTH * title.chars().count() as f64)).min(44.0);
        let title = escape_xml(&title);
        writeln!(out, r#"<text x="{middle}" y="115" font-size="{title_size:.1}" text-anchor="middle">{title}</text>"#)?;

        // The board takes the space that the word list leaves.
        let drawing = Drawing::new(self.board, self.neighbours);
        let list = WordColumns::fitting(self.answers);
        let max_board_height = HEIGHT - BOARD_TOP - GAP - list.height() - MARGIN - GAP;
        let scale = (CONTENT_WIDTH / drawing.width()).min(max_board_height / drawing.height()).min(1.8);
        let left = middle - scale * drawing.width() / 2.0;
        writeln!(out, r#"<g transform="translate({left:.1} {BOARD_TOP}) scale({scale:.5})">"#)?;
        drawing.write(out, Medium::Print, &paths)?;
        writeln!(out, "</g>")?;

        let list_top = BOARD_TOP + scale * drawing.height() + GAP;
        writeln!(out, r#"<g font-size="{:.2}" text-anchor="middle">"#, list.font_size)?;
        for (index, answer) in self.answers.iter().enumerate() {
            let (row, col) = (index % list.rows, index / list.rows);
            let x = MARGIN + list.column_width * (col as f64 + 0.5);
            let y = list_top + (row as f64 * LINE_HEIGHT + 1.0) * list.font_size;
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, escape_xml(answer.text()))?;
        }
        writeln!(out, "</g>")?;

        let y = HEIGHT - MARGIN / 1.5;
        let footer = escape_xml(self.footer);
        writeln!(out, r##"<text x="{middle}" y="{y}" font-size="14" fill="#666" text-anchor="middle">{footer}</text>"##)
    }
}
