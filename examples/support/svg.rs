//! A board and some paths as a picture.

use std::io::{self, Write};

use gridseek::Pos;
use gridseek::words::Board;

use super::options::Neighbours;
use super::text::printable;

const PITCH: f64 = 64.0;
const MARGIN: f64 = 12.0;
const CAPTION_HEIGHT: f64 = 24.0;
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#6a3d9a"];

/// A line of text under the board, and the path that it is about. The path may be empty.
pub(crate) struct Caption<'a> {
    pub(crate) text: String,
    pub(crate) path: &'a [Pos],
}

fn xml(text: &str) -> String {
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

pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    neighbours: Neighbours,
    captions: &[Caption<'_>],
) -> io::Result<()> {
    let (geometry, shape) = (Geometry { is_hex: neighbours == Neighbours::Hex }, board.shape());
    let right = geometry.centre(Pos::new(1.min(shape.rows() - 1), shape.cols() - 1))[0] + PITCH / 2.0;
    let bottom = geometry.centre(Pos::new(shape.rows() - 1, 0))[1] + PITCH * 0.6;
    let longest_caption = captions.iter().map(|caption| caption.text.chars().count().min(100)).max().unwrap_or(0);
    let width = right.max(MARGIN + 9.5 * longest_caption as f64) + MARGIN;
    let height = bottom + CAPTION_HEIGHT * captions.len() as f64 + MARGIN;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;

    let tiles = || board.iter().filter(|(_, tile)| !tile.is_hole()).map(|(pos, tile)| (geometry.centre(pos), tile));
    writeln!(out, r##"<g fill="#f6f1e4" stroke="#b9ae93" stroke-width="1.5" stroke-linejoin="round">"##)?;
    tiles().try_for_each(|([x, y], _)| writeln!(out, r#"<path d="M{x:.1} {y:.1}{}"/>"#, geometry.outline()))?;
    writeln!(out, "</g>")?;
    let coloured = || captions.iter().filter(|caption| !caption.path.is_empty()).zip(COLOURS.iter().cycle());
    for (caption, colour) in coloured() {
        write_path(out, &geometry, caption.path, colour)?;
    }
    writeln!(out, r##"<g text-anchor="middle" fill="#1c1c1c">"##)?;
    for ([x, y], tile) in tiles() {
        let size = (80.0 / tile.as_str().chars().count() as f64).min(28.0);
        writeln!(
            out,
            r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}">{}</text>"#,
            y + size * 0.32,
            xml(tile.as_str())
        )?;
    }
    writeln!(out, "</g>")?;
    // With several paths, step numbers would collide; the dot marks each start.
    if let [(caption, colour)] = coloured().collect::<Vec<_>>()[..] {
        write_steps(out, &geometry, caption.path, colour)?;
    }

    let mut colours = COLOURS.iter().cycle();
    for (line, caption) in (1..).zip(captions) {
        let colour = if caption.path.is_empty() { None } else { colours.next() }.unwrap_or(&"#555");
        let y = bottom + CAPTION_HEIGHT * f64::from(line) - 4.0;
        writeln!(out, r#"<text x="{MARGIN}" y="{y:.1}" font-size="16" fill="{colour}">{}</text>"#, xml(&caption.text))?;
    }
    writeln!(out, "</svg>")
}

fn write_path(out: &mut dyn Write, geometry: &Geometry, path: &[Pos], colour: &str) -> io::Result<()> {
    let [x, y] = geometry.centre(path[0]);
    writeln!(
        out,
        r#"<g stroke="{colour}" stroke-linecap="round" opacity="0.35"><circle cx="{x:.1}" cy="{y:.1}" r="19" fill="{colour}"/>"#
    )?;
    for step in path.windows(2) {
        let ([x1, y1], [x2, y2]) = (geometry.centre(step[0]), geometry.centre(step[1]));
        let wraps = step[0].row.abs_diff(step[1].row) > 1 || step[0].col.abs_diff(step[1].col) > 1;
        let style = if wraps { r#"stroke-width="4" stroke-dasharray="2 9""# } else { r#"stroke-width="12""# };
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
