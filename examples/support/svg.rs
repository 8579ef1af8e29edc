//! A board and some paths as a picture.

use std::io::{self, Write};

use gridseek::Pos;
use gridseek::words::Board;

use super::options::Neighbours;
use super::text::printable;

const PITCH: f64 = 64.0;
const MARGIN: f64 = 12.0;
const CAPTION_HEIGHT: f64 = 24.0;
const COLOURS: [&str; 8] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#6a3d9a", "#c1121f", "#5c6b73"];

/// A line of text under the board, and the path that it is about. The path may be empty.
pub(crate) struct Caption<'a> {
    pub(crate) text: String,
    pub(crate) path: &'a [Pos],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paper {
    Screen,
    /// With little ink, larger letters, and room to draw on.
    Print,
}

pub(crate) fn xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

struct Geometry {
    is_hex: bool,
}

impl Geometry {
    fn centre(&self, pos: Pos) -> [f64; 2] {
        let (shift, row_pitch, top) = if self.is_hex { (pos.row % 2, 0.866, 0.58) } else { (0, 1.0, 0.5) };
        [
            MARGIN + PITCH * (pos.col as f64 + 0.5 + shift as f64 / 2.0),
            MARGIN + PITCH * (pos.row as f64 * row_pitch + top),
        ]
    }

    fn outline(&self) -> &'static str {
        if self.is_hex { "m0 -34l29.5 17v34l-29.5 17l-29.5 -17v-34z" } else { "m-29 -29h58v58h-58z" }
    }
}

/// A board, whose top left corner is at the origin, less a margin.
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
        self.geometry.centre(Pos::new(1.min(shape.rows() - 1), shape.cols() - 1))[0] + PITCH / 2.0 + MARGIN
    }

    pub(crate) fn height(&self) -> f64 {
        self.geometry.centre(Pos::new(self.board.shape().rows() - 1, 0))[1] + PITCH * 0.6
    }

    /// The paths are not empty, and take the colours in turn.
    pub(crate) fn write(&self, out: &mut dyn Write, paper: Paper, paths: &[&[Pos]]) -> io::Result<()> {
        let Self { board, geometry } = self;
        let (fill, stroke, largest_letter) = match paper {
            Paper::Screen => ("#f6f1e4", "#b9ae93", 28.0),
            Paper::Print => ("none", "#ccc", 38.0),
        };
        let tiles = || board.iter().filter(|(_, tile)| !tile.is_hole()).map(|(pos, tile)| (geometry.centre(pos), tile));
        writeln!(out, r#"<g fill="{fill}" stroke="{stroke}" stroke-width="1.5" stroke-linejoin="round">"#)?;
        tiles().try_for_each(|([x, y], _)| writeln!(out, r#"<path d="M{x:.1} {y:.1}{}"/>"#, geometry.outline()))?;
        writeln!(out, "</g>")?;
        for (path, colour) in paths.iter().zip(COLOURS.iter().cycle()) {
            write_path(out, geometry, path, colour, paper)?;
        }
        writeln!(out, r##"<g text-anchor="middle" fill="#1c1c1c">"##)?;
        for ([x, y], tile) in tiles() {
            let size = (80.0 / tile.as_str().chars().count() as f64).min(largest_letter);
            writeln!(
                out,
                r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}">{}</text>"#,
                y + size * 0.32,
                xml(tile.as_str())
            )?;
        }
        writeln!(out, "</g>")?;
        // With several paths, step numbers would collide; the dot marks each start.
        if let ([path], Paper::Screen) = (paths, paper) { write_steps(out, geometry, path, COLOURS[0]) } else { Ok(()) }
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
    let (width, height) =
        (drawing.width().max(2.0 * MARGIN + 9.5 * longest_caption as f64), figures.iter().map(height_of).sum::<f64>());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    let mut top = 0.0;
    for captions in figures {
        writeln!(out, r#"<g transform="translate(0 {top:.1})">"#)?;
        let paths: Vec<&[Pos]> = captions.iter().map(|caption| caption.path).filter(|path| !path.is_empty()).collect();
        drawing.write(out, Paper::Screen, &paths)?;
        let mut colours = COLOURS.iter().cycle();
        for (line, caption) in (1..).zip(captions) {
            let colour = if caption.path.is_empty() { None } else { colours.next() }.unwrap_or(&"#555");
            let y = drawing.height() + CAPTION_HEIGHT * f64::from(line) - 4.0;
            writeln!(
                out,
                r#"<text x="{MARGIN}" y="{y:.1}" font-size="16" fill="{colour}">{}</text>"#,
                xml(&caption.text)
            )?;
        }
        writeln!(out, "</g>")?;
        top += height_of(captions);
    }
    writeln!(out, "</svg>")
}

fn write_path(out: &mut dyn Write, geometry: &Geometry, path: &[Pos], colour: &str, paper: Paper) -> io::Result<()> {
    let [x, y] = geometry.centre(path[0]);
    let (radius, solid) =
        if paper == Paper::Print { (26, r#"stroke-width="30""#) } else { (19, r#"stroke-width="12""#) };
    writeln!(
        out,
        r#"<g stroke="{colour}" stroke-linecap="round" opacity="0.35"><circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#
    )?;
    for step in path.windows(2) {
        let ([x1, y1], [x2, y2]) = (geometry.centre(step[0]), geometry.centre(step[1]));
        let wraps = step[0].row.abs_diff(step[1].row) > 1 || step[0].col.abs_diff(step[1].col) > 1;
        let style = if wraps { r#"stroke-width="4" stroke-dasharray="2 9""# } else { solid };
        writeln!(out, r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" {style}/>"#)?;
    }
    writeln!(out, "</g>")
}

fn write_steps(out: &mut dyn Write, geometry: &Geometry, path: &[Pos], colour: &str) -> io::Result<()> {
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
