//! A board with paths and captions, as SVG for a screen.

use std::fmt::{self, Display, Formatter};

use super::cells::{CellShape, Cells, MARGIN, Style, colour_of_path};
use super::{LetterCase, escape_xml, text_width};
use crate::grid::Pos;
use crate::words::Board;

const STYLE: Style = Style { fill: "#f6f1e4", outline: "#b9ae93", font_size: 28.0, line_width: 12.0, dot_radius: 19.0 };
const CAPTION_SIZE: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 24.0;
/// A longer caption is cut off, and does not make the picture wider.
const MAX_CAPTION_WIDTH: f64 = 1000.0;

/// A board with paths on it, which prints as SVG. [`Board::svg`] makes one.
///
/// ```
/// use gridseek::words::{Board, Dictionary, Solver};
///
/// let board: Board = "ca/ts".parse()?;
/// let solution = Solver::new(&Dictionary::from_words(["cats"])?).solve(&board)?;
/// let word = solution.longest().expect("there is a word");
/// let svg = board.svg().path(word.path()).caption(word).to_string();
/// assert!(svg.starts_with("<svg") && svg.contains(">C</text>") && svg.contains(">cats<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Each path has a colour, and a dot on its first cell. A lone path has its steps numbered. Tiles and captions are escaped, so
/// they may come from strangers.
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardSvg<'a> {
    cells: Cells<'a>,
    finished: Vec<Figure>,
    current: Figure,
}

/// One drawing of the board.
#[derive(Clone, Debug, Default)]
struct Figure {
    paths: Vec<Vec<Pos>>,
    captions: Vec<Caption>,
    /// The colour of the latest path, until a caption takes it.
    next_colour: Option<&'static str>,
}

#[derive(Clone, Debug)]
struct Caption {
    text: String,
    colour: &'static str,
}

impl Board {
    /// The board as a picture, to which paths and captions can be added.
    pub fn svg(&self) -> BoardSvg<'_> {
        let cells = Cells { board: self, shape: CellShape::Square, case: LetterCase::default() };
        BoardSvg { cells, finished: Vec::new(), current: Figure::default() }
    }
}

impl BoardSvg<'_> {
    /// Adds a path. An empty one is ignored.
    pub fn path(mut self, path: &[Pos]) -> Self {
        if !path.is_empty() {
            self.current.next_colour = Some(colour_of_path(self.current.paths.len()));
            self.current.paths.push(path.to_vec());
        }
        self
    }

    /// Adds a line of text under the board. Straight after a path, it has that path's colour.
    pub fn caption(mut self, text: impl Display) -> Self {
        let colour = self.current.next_colour.take().unwrap_or("#555");
        self.current.captions.push(Caption { text: text.to_string(), colour });
        self
    }

    /// Draws the board once more, below the last. Later paths and captions go on that copy.
    pub fn again(mut self) -> Self {
        self.finished.push(std::mem::take(&mut self.current));
        self
    }

    /// Draws hexagons, with rows 1, 3, 5… half a cell to the right, in every copy of the board.
    pub fn staggered(mut self) -> Self {
        self.cells.shape = CellShape::Hexagon;
        self
    }

    /// Sets the case of the tiles. By default they are capitals.
    pub fn case(mut self, case: LetterCase) -> Self {
        self.cells.case = case;
        self
    }

    fn height_of(&self, figure: &Figure) -> f64 {
        self.cells.height() + CAPTION_HEIGHT * figure.captions.len() as f64 + MARGIN
    }

    fn write_figure(&self, f: &mut Formatter<'_>, figure: &Figure) -> fmt::Result {
        let paths: Vec<&[Pos]> = figure.paths.iter().map(Vec::as_slice).collect();
        self.cells.write(f, &STYLE, &paths)?;
        // With several paths, the numbers would collide.
        if let [path] = paths[..] {
            self.cells.write_step_numbers(f, path)?;
        }
        for (line, Caption { text, colour }) in (1..).zip(&figure.captions) {
            let y = self.cells.height() + CAPTION_HEIGHT * f64::from(line) - 4.0;
            let text = escape_xml(text);
            writeln!(f, r#"<text x="{MARGIN}" y="{y:.1}" font-size="{CAPTION_SIZE}" fill="{colour}">{text}</text>"#)?;
        }
        Ok(())
    }
}

impl Display for BoardSvg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let figures = || self.finished.iter().chain([&self.current]);
        let captions = figures().flat_map(|figure| &figure.captions);
        let caption_width = captions.map(|caption| CAPTION_SIZE * text_width(&caption.text)).fold(0.0, f64::max);
        let width = self.cells.width().max(2.0 * MARGIN + caption_width.min(MAX_CAPTION_WIDTH));
        let height: f64 = figures().map(|figure| self.height_of(figure)).sum();
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        let mut top = 0.0;
        for figure in figures() {
            writeln!(f, r#"<g transform="translate(0 {top:.1})">"#)?;
            self.write_figure(f, figure)?;
            writeln!(f, "</g>")?;
            top += self.height_of(figure);
        }
        writeln!(f, "</svg>")
    }
}
