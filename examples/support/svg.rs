//! Draws a board and some paths as SVG.

use std::io::{self, Write};

use gridseek::Pos;
use gridseek::words::Board;

use super::game::Neighbours;
use super::text::printable;

/// The distance between the centres of neighbouring cells. All lengths are in SVG user units.
const PITCH: f64 = 64.0;
const MARGIN: f64 = 12.0;
const CAPTION_HEIGHT: f64 = 24.0;
/// An estimate of the width of a character of a caption.
const CAPTION_LETTER_WIDTH: f64 = 9.5;
/// Paths take these in turn.
const COLOURS: [&str; 8] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#6a3d9a", "#c1121f", "#5c6b73"];

/// A line of text under the board, and the path that it is about. The path may be empty.
pub(crate) struct Caption<'a> {
    pub(crate) text: String,
    pub(crate) path: &'a [Pos],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Screen,
    /// With little ink, larger letters, and room to draw on.
    Print,
}

/// `text` as the content of an element. XML cannot hold U+FFFE and U+FFFF at all.
pub(crate) fn escape_xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Where the cells are, and their shape.
struct Geometry {
    is_hex: bool,
}

impl Geometry {
    fn centre(&self, pos: Pos) -> [f64; 2] {
        let (row, col) = (pos.row as f64, pos.col as f64);
        // Rows of hexagons are √3/2 of a cell apart, and the odd ones sit half a cell to the right.
        let [x, y] =
            if self.is_hex { [col + 0.5 + row % 2.0 / 2.0, row * 0.866 + 0.58] } else { [col + 0.5, row + 0.5] };
        [MARGIN + PITCH * x, MARGIN + PITCH * y]
    }

    /// SVG path data for a cell's border, relative to its centre.
    fn outline(&self) -> &'static str {
        if self.is_hex { "m0 -34l29.5 17v34l-29.5 17l-29.5 -17v-34z" } else { "m-29 -29h58v58h-58z" }
    }
}

/// A board with a margin around it, drawn from (0, 0).
pub(crate) struct Drawing<'a> {
    board: &'a Board,
    geometry: Geometry,
}

impl<'a> Drawing<'a> {
    pub(crate) fn new(board: &'a Board, neighbours: Neighbours) -> Self {
        Self { board, geometry: Geometry { is_hex: neighbours == Neighbours::Hex } }
    }

    pub(crate) fn width(&self) -> f64 {
        let shape = self.board.shape();
        // Among hexagons, the second row reaches furthest right.
        let [right, _] = self.geometry.centre(Pos::new(1.min(shape.rows() - 1), shape.cols() - 1));
        right + PITCH / 2.0 + MARGIN
    }

    pub(crate) fn height(&self) -> f64 {
        let [_, bottom] = self.geometry.centre(Pos::new(self.board.shape().rows() - 1, 0));
        bottom + PITCH * 0.6
    }

    /// Draws the cells, then the paths, then the letters on top. No path may be empty.
    pub(crate) fn write(&self, out: &mut dyn Write, medium: Medium, paths: &[&[Pos]]) -> io::Result<()> {
        let Self { board, geometry } = self;
        let (fill, stroke, max_font_size) = match medium {
            Medium::Screen => ("#f6f1e4", "#b9ae93", 28.0),
            Medium::Print => ("none", "#ccc", 38.0),
        };
        let tiles = || board.iter().filter(|(_, tile)| !tile.is_hole()).map(|(pos, tile)| (geometry.centre(pos), tile));
        writeln!(out, r#"<g fill="{fill}" stroke="{stroke}" stroke-width="1.5" stroke-linejoin="round">"#)?;
        for ([x, y], _) in tiles() {
            writeln!(out, r#"<path d="M{x:.1} {y:.1}{}"/>"#, geometry.outline())?;
        }
        writeln!(out, "</g>")?;
        for (path, colour) in paths.iter().zip(COLOURS.iter().cycle()) {
            write_path(out, geometry, path, colour, medium)?;
        }
        writeln!(out, r##"<g text-anchor="middle" fill="#1c1c1c">"##)?;
        for ([x, y], tile) in tiles() {
            // A tile of several letters shrinks to fit its cell.
            let size = (80.0 / tile.as_str().chars().count() as f64).min(max_font_size);
            let baseline = y + size * 0.32;
            let text = escape_xml(tile.as_str());
            writeln!(out, r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}">{text}</text>"#)?;
        }
        writeln!(out, "</g>")?;
        // With several paths, step numbers would collide; the dot marks each start.
        if let ([path], Medium::Screen) = (paths, medium) {
            write_step_numbers(out, geometry, path, COLOURS[0])?;
        }
        Ok(())
    }
}

/// The board once for each of `figures`, one below the other, each with its captions and their paths.
pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    neighbours: Neighbours,
    figures: &[Vec<Caption<'_>>],
) -> io::Result<()> {
    let drawing = Drawing::new(board, neighbours);
    let longest_caption =
        figures.iter().flatten().map(|caption| caption.text.chars().count().min(100)).max().unwrap_or(0);
    let height_of = |captions: &Vec<Caption<'_>>| drawing.height() + CAPTION_HEIGHT * captions.len() as f64 + MARGIN;
    let width = drawing.width().max(2.0 * MARGIN + CAPTION_LETTER_WIDTH * longest_caption as f64);
    let height: f64 = figures.iter().map(height_of).sum();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    let mut top = 0.0;
    for captions in figures {
        writeln!(out, r#"<g transform="translate(0 {top:.1})">"#)?;
        let paths: Vec<&[Pos]> = captions.iter().map(|caption| caption.path).filter(|path| !path.is_empty()).collect();
        drawing.write(out, Medium::Screen, &paths)?;
        let mut colours = COLOURS.iter().cycle();
        for (line, caption) in (1..).zip(captions) {
            let colour = if caption.path.is_empty() { None } else { colours.next() }.unwrap_or(&"#555");
            let y = drawing.height() + CAPTION_HEIGHT * f64::from(line) - 4.0;
            let text = escape_xml(&caption.text);
            writeln!(out, r#"<text x="{MARGIN}" y="{y:.1}" font-size="16" fill="{colour}">{text}</text>"#)?;
        }
        writeln!(out, "</g>")?;
        top += height_of(captions);
    }
    writeln!(out, "</svg>")
}

/// A dot on the first cell, and a line for each step. A step that wraps round an edge is dotted.
fn write_path(out: &mut dyn Write, geometry: &Geometry, path: &[Pos], colour: &str, medium: Medium) -> io::Result<()> {
    let [x, y] = geometry.centre(path[0]);
    let (radius, solid) =
        if medium == Medium::Print { (26, r#"stroke-width="30""#) } else { (19, r#"stroke-width="12""#) };
    writeln!(
        out,
        r#"<g stroke="{colour}" stroke-linecap="round" opacity="0.35"><circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#
    )?;
    for step in path.windows(2) {
        let [x1, y1] = geometry.centre(step[0]);
        let [x2, y2] = geometry.centre(step[1]);
        let wraps = step[0].row.abs_diff(step[1].row) > 1 || step[0].col.abs_diff(step[1].col) > 1;
        let style = if wraps { r#"stroke-width="4" stroke-dasharray="2 9""# } else { solid };
        writeln!(out, r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" {style}/>"#)?;
    }
    writeln!(out, "</g>")
}

/// Numbers the cells of `path` in their top left corners. A revisited cell lists all its numbers.
fn write_step_numbers(out: &mut dyn Write, geometry: &Geometry, path: &[Pos], colour: &str) -> io::Result<()> {
    let mut steps: Vec<(Pos, usize)> = path.iter().copied().zip(1..).collect();
    steps.sort_unstable();
    for visits in steps.chunk_by(|a, b| a.0 == b.0) {
        let [x, y] = geometry.centre(visits[0].0);
        let numbers = visits.iter().map(|(_, step)| step.to_string()).collect::<Vec<_>>().join(",");
        let [x, y] = if geometry.is_hex { [x - 25.0, y - 8.0] } else { [x - 26.0, y - 17.0] };
        writeln!(
            out,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="11" font-weight="bold" fill="{colour}">{numbers}</text>"#
        )?;
    }
    Ok(())
}
