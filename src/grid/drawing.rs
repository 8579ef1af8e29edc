//! Prints a grid as text, alone or with a path marked on it.

use std::fmt::{self, Display, Write};

use super::{Grid, Pos};
use crate::sort::sort_by_key;
use crate::text::{printable, with_ltr_marks};

/// A grid as text, with a path's step numbers beside its cells. [`Grid::draw`] makes one.
///
/// Control characters in cells are printed as escapes, so a cell cannot drive the terminal. Cells in a right-to-left
/// script stand between left-to-right marks, so that a terminal keeps the columns in order. A precision and a sign,
/// as in `{:+.1}`, apply to each cell, and a width to each column.
#[derive(Debug)]
#[must_use]
pub struct Drawing<'a, T> {
    grid: &'a Grid<T>,
    path: &'a [Pos],
    staggered: bool,
    before: &'a str,
    after: &'a str,
}

impl<T: Display> Grid<T> {
    /// The grid with the steps of `path` numbered from 1, for printing.
    ///
    /// ```
    /// use gridseek::{Grid, Pos};
    ///
    /// let grid: Grid<char> = "ca\nxt".parse()?;
    /// let path = [Pos::new(0, 0), Pos::new(0, 1), Pos::new(1, 1)];
    /// assert_eq!(grid.draw(&path).to_string(), "c:1 a:2\nx   t:3");
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    pub fn draw<'a>(&'a self, path: &'a [Pos]) -> Drawing<'a, T> {
        Drawing { grid: self, path, staggered: false, before: "", after: "" }
    }
}

impl<'a, T> Drawing<'a, T> {
    /// Shifts rows 1, 3, 5… half a cell to the right, as on a hex grid.
    pub fn staggered(self) -> Self {
        Self { staggered: true, ..self }
    }

    /// Writes `before` and `after` around each cell of the path, as given: colour codes, say.
    pub fn highlight(self, before: &'a str, after: &'a str) -> Self {
        Self { before, after, ..self }
    }
}

impl<T: Display> Display for Drawing<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = StepLabels::new(self.path);
        let style = CellStyle::of(f);
        let widths = self.grid.iter().map(|(pos, cell)| width(&style.text(cell)) + labels.at(pos).len());
        // The distance from one column to the next. It is even if rows are to be indented by half of it.
        let pitch = (style.column_width(widths) + 1).next_multiple_of(if self.staggered { 2 } else { 1 });
        // Padding is written before the next cell and not after this one, so that lines have no trailing spaces.
        let mut gap = 0;
        for (pos, cell) in self.grid.iter() {
            if pos.col == 0 && pos.row > 0 {
                f.write_char('\n')?;
                gap = if self.staggered && pos.row % 2 == 1 { pitch / 2 } else { 0 };
            }
            let text = style.text(cell);
            let label = labels.at(pos);
            let (before, after) = if label.is_empty() { ("", "") } else { (self.before, self.after) };
            pad(f, gap)?;
            write!(f, "{before}{}{label}{after}", with_ltr_marks(&text))?;
            gap = pitch.saturating_sub(width(&text) + label.len()).max(1);
        }
        // A path that leaves the grid probably belongs to another one, and dropping those steps would hide the mistake.
        for (pos, label) in &labels.0 {
            if !self.grid.shape().contains(*pos) {
                write!(f, "\noff the grid: {pos}{label}")?;
            }
        }
        Ok(())
    }
}

/// Each cell of a path with its step numbers, from 1, as text: `3`, or `1,4` if it is used twice. Sorted by position.
pub(crate) fn step_numbers(path: &[Pos]) -> Vec<(Pos, String)> {
    let mut steps: Vec<usize> = (0..path.len()).collect();
    // The sort is stable, so this orders them by row, then column, then step.
    let sort_by = |steps: &mut [usize], key: fn(Pos) -> usize| sort_by_key(steps, |&step| key(path[step]) as u64);
    sort_by(&mut steps, |pos| pos.col);
    sort_by(&mut steps, |pos| pos.row);
    let mut numbers: Vec<(Pos, String)> = Vec::new();
    for step in steps {
        match numbers.last_mut() {
            Some((pos, text)) if *pos == path[step] => *text += &format!(",{}", step + 1),
            _ => numbers.push((path[step], (step + 1).to_string())),
        }
    }
    numbers
}

/// The [`step_numbers`] of a path, each after a colon.
struct StepLabels(Vec<(Pos, String)>);

impl StepLabels {
    fn new(path: &[Pos]) -> Self {
        Self(step_numbers(path).into_iter().map(|(pos, numbers)| (pos, format!(":{numbers}"))).collect())
    }

    /// Empty for a cell that is not on the path.
    fn at(&self, pos: Pos) -> &str {
        self.0.binary_search_by_key(&pos, |&(pos, _)| pos).map_or("", |index| &self.0[index].1)
    }
}

/// One line per row. Cells of one character stand side by side; longer ones are aligned in columns.
/// With `{:#}` there are always spaces between, as [`Grid::from_tokens`] needs. A precision and a sign, as in `{:+.1}`,
/// apply to each cell, and a width to each column.
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = CellStyle::of(f);
        let texts = || self.as_slice().iter().map(|cell| style.text(cell));
        let side_by_side = !f.alternate() && style.width <= 1 && texts().all(|text| text.chars().count() == 1);
        let widest = if side_by_side { 0 } else { style.column_width(texts().map(|text| width(&text))) };
        for (pos, text) in self.shape().positions().zip(texts()) {
            if pos.col == 0 && pos.row > 0 {
                f.write_char('\n')?;
            }
            pad(f, widest.saturating_sub(width(&text)) + usize::from(!side_by_side && pos.col > 0))?;
            f.write_str(&text)?;
        }
        Ok(())
    }
}

/// Cells are padded to at most this width, so that one huge cell does not blow up every other.
const WIDEST_COLUMN: usize = 40;

/// What a format string asks of each cell.
#[derive(Clone, Copy)]
struct CellStyle {
    precision: Option<usize>,
    has_sign: bool,
    width: usize,
}

impl CellStyle {
    fn of(f: &fmt::Formatter<'_>) -> Self {
        Self { precision: f.precision(), has_sign: f.sign_plus(), width: f.width().unwrap_or(0) }
    }

    fn text(self, cell: &impl Display) -> String {
        match (self.precision, self.has_sign) {
            (None, false) => printable(cell),
            (None, true) => printable(format_args!("{cell:+}")),
            (Some(precision), false) => printable(format_args!("{cell:.precision$}")),
            (Some(precision), true) => printable(format_args!("{cell:+.precision$}")),
        }
    }

    fn column_width(self, cell_widths: impl Iterator<Item = usize>) -> usize {
        cell_widths.max().unwrap_or(0).min(WIDEST_COLUMN).max(self.width)
    }
}

/// Writes the spaces one by one, because a format width above 65,535 would panic.
fn pad(f: &mut fmt::Formatter<'_>, spaces: usize) -> fmt::Result {
    (0..spaces).try_for_each(|_| f.write_char(' '))
}

/// The columns that `text` takes on a terminal. Without the Unicode tables, it is one for each character.
fn width(text: &str) -> usize {
    #[cfg(feature = "words")]
    return unicode_width::UnicodeWidthStr::width(text);
    #[cfg(not(feature = "words"))]
    text.chars().count()
}
