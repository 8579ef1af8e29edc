//! Draws a board's cells, paths and letters, from (0, 0) and with a margin around them.

use std::fmt::{self, Formatter};

use super::{LetterCase, escape_xml, text_width};
use crate::grid::{Pos, step_numbers};
use crate::words::Board;

/// The distance between the centres of neighbouring cells.
const PITCH: f64 = 64.0;
pub(super) const MARGIN: f64 = 12.0;
/// Paths take these in turn.
const COLOURS: [&str; 8] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#6a3d9a", "#c1121f", "#5c6b73"];

pub(super) fn colour_of_path(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellShape {
    Square,
    /// Rows 1, 3, 5… sit half a cell to the right.
    Hexagon,
}

/// The colours and sizes that differ between a screen and paper.
pub(super) struct Style {
    pub(super) fill: &'static str,
    pub(super) outline: &'static str,
    pub(super) font_size: f64,
    pub(super) line_width: f64,
    /// Of the dot on a path's first cell.
    pub(super) dot_radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cells<'a> {
    pub(super) board: &'a Board,
    pub(super) shape: CellShape,
    pub(super) case: LetterCase,
}

impl Cells<'_> {
    fn centre(&self, pos: Pos) -> [f64; 2] {
        let (row, col) = (pos.row as f64, pos.col as f64);
        let [x, y] = match self.shape {
            CellShape::Square => [col + 0.5, row + 0.5],
            // Rows of hexagons are √3/2 of a cell apart.
            CellShape::Hexagon => [col + 0.5 + row % 2.0 / 2.0, row * 0.866 + 0.58],
        };
        [MARGIN + PITCH * x, MARGIN + PITCH * y]
    }

    pub(super) fn width(&self) -> f64 {
        let shape = self.board.shape();
        // Among hexagons, the second row reaches furthest right.
        let [right, _] = self.centre(Pos::new(1.min(shape.rows() - 1), shape.cols() - 1));
        right + PITCH / 2.0 + MARGIN
    }

    pub(super) fn height(&self) -> f64 {
        let [_, bottom] = self.centre(Pos::new(self.board.shape().rows() - 1, 0));
        bottom + PITCH * 0.6
    }

    /// Draws the cells, then the paths, then the letters on top.
    pub(super) fn write(&self, f: &mut Formatter<'_>, style: &Style, paths: &[&[Pos]]) -> fmt::Result {
        let tiles = || self.board.iter().filter(|(_, tile)| !tile.is_hole());
        self.write_outlines(f, &mut tiles().map(|(pos, _)| pos), style.fill, style.outline)?;
        for (index, path) in paths.iter().enumerate() {
            self.write_path(f, style, path, colour_of_path(index))?;
        }
        let case = self.case.for_board(self.board);
        writeln!(f, r##"<g text-anchor="middle" fill="#1c1c1c">"##)?;
        for (pos, tile) in tiles() {
            let [x, y] = self.centre(pos);
            let text = case.apply(tile.as_str());
            // A tile of several letters shrinks to fit its cell.
            let size = (0.68 * PITCH / text_width(&text)).min(style.font_size);
            let baseline = y + size * 0.35;
            writeln!(f, r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}">{}</text>"#, escape_xml(&text))?;
        }
        writeln!(f, "</g>")
    }

    pub(super) fn write_outlines(
        &self,
        f: &mut Formatter<'_>,
        cells: &mut dyn Iterator<Item = Pos>,
        fill: &str,
        stroke: &str,
    ) -> fmt::Result {
        // Path data, from the cell's centre.
        let outline = match self.shape {
            CellShape::Square => "m-29 -29h58v58h-58z",
            CellShape::Hexagon => "m0 -34l29.5 17v34l-29.5 17l-29.5 -17v-34z",
        };
        writeln!(f, r#"<g fill="{fill}" stroke="{stroke}" stroke-width="1.5" stroke-linejoin="round">"#)?;
        for [x, y] in cells.map(|pos| self.centre(pos)) {
            writeln!(f, r#"<path d="M{x:.1} {y:.1}{outline}"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    /// A dot on the first cell, and a line for each step. A step that jumps, as round the edge of a torus, is dotted.
    fn write_path(&self, f: &mut Formatter<'_>, style: &Style, path: &[Pos], colour: &str) -> fmt::Result {
        let Some([x, y]) = path.first().map(|&pos| self.centre(pos)) else { return Ok(()) };
        let Style { line_width, dot_radius, .. } = style;
        writeln!(f, r#"<g stroke="{colour}" stroke-width="{line_width}" stroke-linecap="round" opacity="0.35">"#)?;
        writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{dot_radius}" fill="{colour}" stroke="none"/>"#)?;
        for step in path.windows(2) {
            let [x1, y1] = self.centre(step[0]);
            let [x2, y2] = self.centre(step[1]);
            let jumps = step[0].row.abs_diff(step[1].row) > 1 || step[0].col.abs_diff(step[1].col) > 1;
            let dots = if jumps { r#" stroke-width="4" stroke-dasharray="2 9""# } else { "" };
            writeln!(f, r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"{dots}/>"#)?;
        }
        writeln!(f, "</g>")
    }

    /// Numbers the cells of `path` in their top left corners. A revisited cell lists all its numbers.
    pub(super) fn write_step_numbers(&self, f: &mut Formatter<'_>, path: &[Pos]) -> fmt::Result {
        writeln!(f, r#"<g font-size="11" font-weight="bold" fill="{}">"#, colour_of_path(0))?;
        for (pos, numbers) in step_numbers(path) {
            let [x, y] = self.centre(pos);
            let [x, y] = match self.shape {
                CellShape::Square => [x - 26.0, y - 17.0],
                CellShape::Hexagon => [x - 26.0, y - 8.0],
            };
            writeln!(f, r#"<text x="{x:.1}" y="{y:.1}">{numbers}</text>"#)?;
        }
        writeln!(f, "</g>")
    }
}
