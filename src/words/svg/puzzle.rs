//! Sets a puzzle on A4 pages: a title, the board, the list of words, and the message.

use std::fmt::{self, Display, Formatter};

use super::cells::{CellShape, Cells, Style};
use super::{LetterCase, escape_xml, text_width};
use crate::grid::Pos;
use crate::words::generate::MessageWord;
use crate::words::{Answer, Puzzle};

/// With little ink, large letters, and room to draw on.
const STYLE: Style = Style { fill: "none", outline: "#ccc", font_size: 36.0, line_width: 30.0, dot_radius: 26.0 };
/// A page is 210 by 297 mm, in fifths of a millimetre.
const WIDTH: f64 = 1050.0;
const HEIGHT: f64 = 1485.0;
const MARGIN: f64 = 75.0;
const CONTENT_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
const BOARD_TOP: f64 = 150.0;
/// The space above the list, and above the message.
const GAP: f64 = 40.0;
/// Long texts are set smaller until they are no taller than this.
const MAX_LIST_HEIGHT: f64 = 400.0;
const MAX_MESSAGE_HEIGHT: f64 = 160.0;
/// As a multiple of the font size.
const LINE_HEIGHT: f64 = 1.45;

/// Which pages of a [`Puzzle`] to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pages {
    /// The board, the words to find, and a blank for each letter of the message. A cover's words are its answer, so they are
    /// left out.
    Puzzle,
    /// The board with its answers marked, the words, and the message.
    Key,
    /// The puzzle, and the key below it.
    Both,
}

/// A puzzle on A4 pages, which prints as SVG. [`Puzzle::svg`] makes one.
///
/// ```
/// use gridseek::words::{Generator, Pages};
/// use gridseek::{Eight, Rules, Shape};
///
/// let lines = Rules::new(Eight).straight();
/// let puzzle = Generator::hiding(["otter", "heron"], lines, Shape::new(6, 6)?)?.generate(1)?;
/// let page = puzzle.svg(Pages::Puzzle).title("By the river").to_string();
/// assert!(page.contains(">By the river<") && page.contains(">heron<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The pages have no words of their own, so they suit any language. All text is escaped, so it may come from strangers.
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleSvg<'a> {
    puzzle: &'a Puzzle,
    cells: Cells<'a>,
    pages: Pages,
    title: String,
    key_title: Option<String>,
}

impl Puzzle {
    /// The puzzle as pages to print. Under [`Hex`](crate::Hex) rules its cells are hexagons.
    pub fn svg(&self, pages: Pages) -> PuzzleSvg<'_> {
        let shape = if self.is_hex { CellShape::Hexagon } else { CellShape::Square };
        let case = if self.is_turkish { LetterCase::TurkishCapitals } else { LetterCase::Capitals };
        let cells = Cells { board: self.board(), shape, case };
        PuzzleSvg { puzzle: self, cells, pages, title: String::new(), key_title: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Puzzle,
    Key,
}

impl PuzzleSvg<'_> {
    /// Sets the heading. By default there is none.
    pub fn title(self, title: impl Display) -> Self {
        Self { title: title.to_string(), ..self }
    }

    /// Sets the heading of the key. By default it has the [`title`](Self::title).
    pub fn key_title(self, title: impl Display) -> Self {
        Self { key_title: Some(title.to_string()), ..self }
    }

    /// Sets the case of the tiles. By default they are capitals. The words are listed as they were given.
    pub fn case(mut self, case: LetterCase) -> Self {
        self.cells.case = case;
        self
    }

    fn write_page(&self, f: &mut Formatter<'_>, page: Page) -> fmt::Result {
        let Self { puzzle, cells, .. } = self;
        let title = self.key_title.as_ref().filter(|_| page == Page::Key).unwrap_or(&self.title);
        if !title.is_empty() {
            write_centred(f, title, [WIDTH / 2.0, 115.0], (CONTENT_WIDTH / text_width(title)).min(44.0))?;
        }
        // The board takes the space that the texts leave. Both pages leave the same, so that the key can be laid over the puzzle.
        let list = WordColumns::fitting(puzzle.answers());
        let message = MessageLines::fitting(&puzzle.message_words);
        let max_board_height = HEIGHT - BOARD_TOP - GAP - list.height() - GAP - message.height() - MARGIN;
        let scale = (CONTENT_WIDTH / cells.width()).min(max_board_height / cells.height()).min(1.8);
        let left = (WIDTH - scale * cells.width()) / 2.0;
        writeln!(f, r#"<g transform="translate({left:.1} {BOARD_TOP}) scale({scale:.5})">"#)?;
        let mut paths: Vec<&[Pos]> = Vec::new();
        if page == Page::Key {
            cells.write_outlines(f, &mut puzzle.message_cells().iter().copied(), "#fff0b3", "none")?;
            paths.extend(puzzle.answers().iter().map(|answer| &answer.path()[..]));
        }
        cells.write(f, &STYLE, &paths)?;
        writeln!(f, "</g>")?;

        let list_top = BOARD_TOP + scale * cells.height() + GAP;
        if page == Page::Key || !puzzle.is_cover {
            list.write(f, puzzle.answers(), list_top)?;
        }
        message.write(f, page, list_top + list.height() + GAP)
    }
}

impl Display for PuzzleSvg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pages: &[Page] = match self.pages {
            Pages::Puzzle => &[Page::Puzzle],
            Pages::Key => &[Page::Key],
            Pages::Both => &[Page::Puzzle, Page::Key],
        };
        let millimetres = 297 * pages.len();
        let height = HEIGHT * pages.len() as f64;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="{millimetres}mm" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        for (number, &page) in pages.iter().enumerate() {
            writeln!(f, r#"<g transform="translate(0 {})">"#, HEIGHT * number as f64)?;
            self.write_page(f, page)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

fn write_centred(f: &mut Formatter<'_>, text: &str, [x, y]: [f64; 2], size: f64) -> fmt::Result {
    let text = escape_xml(text);
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.2}" text-anchor="middle">{text}</text>"#)
}

/// Ever smaller sizes, to try until a text fits.
fn font_sizes() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(28.0), |size| Some(size * 0.93))
}

/// How the word list is arranged in columns.
struct WordColumns {
    font_size: f64,
    rows: usize,
    column_width: f64,
}

impl WordColumns {
    /// With the largest font at which the longest word fits across the page, and the list is short enough.
    fn fitting(answers: &[Answer]) -> Self {
        let widest = answers.iter().map(|answer| text_width(answer.text())).fold(0.0, f64::max) + text_width("  ");
        // A short list gets about three words to a column, and not one long row.
        let max_columns = answers.len().div_ceil(3).max(1);
        let at_size = |font_size: f64| {
            let columns = ((CONTENT_WIDTH / (font_size * widest)) as usize).min(max_columns);
            let rows = (columns > 0).then(|| answers.len().div_ceil(columns))?;
            // The words may not reach the last column, and the rest should still be centred.
            let column_width = CONTENT_WIDTH / answers.len().div_ceil(rows.max(1)).max(1) as f64;
            Some(Self { font_size, rows, column_width }).filter(|list| list.height() <= MAX_LIST_HEIGHT)
        };
        font_sizes().find_map(at_size).expect("any list fits at some size")
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.font_size * LINE_HEIGHT
    }

    fn write(&self, f: &mut Formatter<'_>, answers: &[Answer], top: f64) -> fmt::Result {
        for (index, answer) in answers.iter().enumerate() {
            let (row, col) = (index % self.rows, index / self.rows);
            let x = MARGIN + self.column_width * (col as f64 + 0.5);
            let y = top + (row as f64 * LINE_HEIGHT + 1.0) * self.font_size;
            write_centred(f, answer.text(), [x, y], self.font_size)?;
        }
        Ok(())
    }
}

/// The message, wrapped at its spaces. It is measured as its blanks, which are wider.
struct MessageLines<'m> {
    font_size: f64,
    lines: Vec<Vec<&'m MessageWord>>,
}

impl<'m> MessageLines<'m> {
    fn fitting(message: &'m [MessageWord]) -> Self {
        let at_size = |font_size: f64| {
            let mut lines: Vec<Vec<&MessageWord>> = Vec::new();
            let mut room = 0.0;
            for word in message {
                let width = font_size * (0.8 * text_width(&word.blanks) + 1.0);
                if width > room {
                    lines.push(Vec::new());
                    room = CONTENT_WIDTH;
                }
                lines.last_mut()?.push(word);
                room = Some(room - width).filter(|&room| room >= 0.0)?;
            }
            Some(Self { font_size, lines }).filter(|message| message.height() <= MAX_MESSAGE_HEIGHT)
        };
        font_sizes().find_map(at_size).expect("any message fits at some size")
    }

    fn height(&self) -> f64 {
        self.lines.len() as f64 * self.font_size * LINE_HEIGHT
    }

    fn write(&self, f: &mut Formatter<'_>, page: Page, top: f64) -> fmt::Result {
        for (index, words) in self.lines.iter().enumerate() {
            let text = match page {
                // SVG would collapse plain spaces, so an em space parts the words.
                Page::Puzzle => words.iter().map(|word| word.blanks.as_str()).collect::<Vec<_>>().join("\u{2003}"),
                Page::Key => words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "),
            };
            let y = top + (index as f64 * LINE_HEIGHT + 1.0) * self.font_size;
            write_centred(f, &text, [WIDTH / 2.0, y], self.font_size)?;
        }
        Ok(())
    }
}
