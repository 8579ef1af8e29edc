//! Takes table lines, a spreadsheet's tabs and other scripts' commas out of pasted text. None of them can be a tile, so
//! they only separate tiles.

use std::borrow::Cow;

use super::tokens::is_separator;
use crate::words::text::{Line, OTHER_COMMAS, numbered_lines, trim};

/// A line of pasted text that may hold tiles, as plain board text.
#[derive(Debug)]
pub(super) struct Row<'a> {
    /// The number of the line that it came from.
    pub(super) line: usize,
    pub(super) text: Cow<'a, str>,
    pub(super) below: Below,
}

/// What comes between a row and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Below {
    Nothing,
    /// An empty line or an underline.
    Gap,
    TableLine,
}

impl<'a> From<Line<'a>> for Row<'a> {
    fn from(line: Line<'a>) -> Self {
        Self { line: line.number, text: line.text.into(), below: Below::Nothing }
    }
}

impl Row<'_> {
    pub(super) fn as_line(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text }
    }
}

pub(super) fn is_box_drawing(character: char) -> bool {
    ('─'..='╿').contains(&character)
}

pub(super) fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

/// `text` without the quotes around it, if it has a pair.
pub(super) fn unquoted(text: &str) -> Option<&str> {
    let opening = text.chars().next()?;
    text[opening.len_utf8()..].strip_suffix(closing_quote(opening)?)
}

/// The lines of `text` that may hold tiles. A row of a table has commas between its cells, and ends in `/`.
pub(super) fn rows_of(text: &str) -> Vec<Row<'_>> {
    let lines = || numbered_lines(text, 1);
    // A tab at the start of a line is an empty cell, unless all the lines of the table have it.
    let leading_tabs = |line: &str| line.split('\t').take_while(|cell| trim(cell).is_empty()).count();
    let indent = lines().filter(|line| line.text.trim_start().contains('\t')).map(|line| leading_tabs(line.text)).min();
    // `c|a` above `t|s` is a table, since either-or tiles need separators between them.
    let mut barred = lines().map(|line| trim(line.text)).filter(|line| line.contains('|'));
    let has_only_bars = barred.clone().nth(1).is_some()
        && barred.all(|line| !line.contains(is_separator) && !line.contains(OTHER_COMMAS));

    let mut rows: Vec<Row<'_>> = Vec::new();
    for line in lines() {
        let text = trim(line.text);
        if let Some(below) = as_dividing_line(text) {
            if let Some(last @ Row { below: Below::Nothing, .. }) = rows.last_mut() {
                last.below = below;
            }
            continue;
        }
        let mut text = without_bars(text, has_only_bars);
        if text.contains(OTHER_COMMAS) {
            text = text.replace(OTHER_COMMAS, ",").into();
        }
        if indent.is_some_and(|indent| leading_tabs(line.text) > indent) {
            text = format!(",{text}").into();
        }
        rows.push(Row { line: line.number, text, below: Below::Nothing });
    }
    // A spreadsheet may leave its first columns empty.
    let margin = rows.iter().map(|row| row.text.len() - row.text.trim_start_matches([',', ';']).len()).min();
    if let Some(margin @ 1..) = margin {
        for row in &mut rows {
            row.text = row.text[margin..].to_owned().into();
        }
    }
    // A lone line between bars may be several rows, as any lone line may: `pers | latg | sine`.
    if let [only] = &mut rows[..] {
        only.text = only.text.trim_end_matches('/').to_owned().into();
    }
    rows
}

/// The kind of divider that `line` is, or `None` if it may hold tiles.
fn as_dividing_line(line: &str) -> Option<Below> {
    let is_bar = |mark: char| mark == '|' || is_box_drawing(mark);
    let is_blank = |mark: char| is_separator(mark) || OTHER_COMMAS.contains(&mark);
    let is_code_fence = line.starts_with("```");
    let is_excel_hint = line.trim_matches('"').strip_prefix("sep=").is_some_and(|mark| mark.len() <= 1);
    if line.chars().all(is_blank) || is_code_fence || is_excel_hint {
        return Some(Below::Gap);
    }
    // `=`, `_` and `+` can be tiles, so it takes more than those to make a line.
    let is_stroke = |mark: char| is_bar(mark) || is_blank(mark) || "-=_~+:—–".contains(mark);
    let is_no_row = line.contains(is_bar) || ["--", "-+", "+=+", "====", "____"].iter().any(|run| line.contains(run));
    let below = if line.contains(is_bar) || line.contains('+') { Below::TableLine } else { Below::Gap };
    (is_no_row && line.chars().all(is_stroke)).then_some(below)
}

/// Rewrites a row of a table as plain board text. A `|` between letters is an either-or tile, unless it is all that
/// separates the cells.
fn without_bars(line: &str, has_only_bars: bool) -> Cow<'_, str> {
    if !line.contains('|') && !line.contains(is_box_drawing) {
        return line.into();
    }
    let line = line.replace(is_box_drawing, " | ");
    let line = line.trim();
    let inside = line.strip_prefix('|').unwrap_or(line);
    let inside = inside.strip_suffix('|').unwrap_or(inside);
    let bar = if inside.contains(" | ") {
        " | "
    } else if inside.len() < line.len() || has_only_bars {
        "|"
    } else {
        return line.to_owned().into();
    };
    let cells: Vec<String> = inside.split(bar).map(without_markdown).collect();
    terminated_row(&cells).into()
}

fn without_markdown(cell: &str) -> String {
    let cell = trim(cell);
    cell.strip_prefix("**").and_then(|cell| cell.strip_suffix("**")).unwrap_or(cell).replace("\\|", "|")
}

/// `cells` as one row of plain board text. The `/` keeps it from being read as a size, or as a square.
pub(super) fn terminated_row(cells: &[String]) -> String {
    // A closing comma adds no tile, so an empty last cell needs one more to be noticed.
    let closing = if cells.last().is_some_and(String::is_empty) { ",/" } else { "/" };
    cells.join(",") + closing
}
