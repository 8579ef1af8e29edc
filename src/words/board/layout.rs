//! Cuts plain board text into rows and tiles, without allocating.
//!
//! The text is inspected once to find its [`Style`], which then applies to every row:
//!
//! ```text
//! ca/ts             joined
//! qu i/t e          separated
//! pers latg sine    rows between separators
//! ```

use super::decoration::Row;
use super::tokens::{
    Mode, groups, is_comma_or_semicolon, is_separator, is_space, joined_tiles, nonblank_lines, unwrap_tile, word_length,
};
use crate::words::text::{Line, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// Each grapheme is a tile.
    Joined,
    /// There are separators between the tiles.
    Separated,
    /// The text is one line, whose separators end rows. Each grapheme is a tile.
    RowsBetweenSeparators,
}

/// Lines that hold nothing but tiles.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    /// The lines of a text that needed no cleaning up.
    Text(&'a str),
    /// What is left of a pasted text.
    Rows(&'a [Row<'a>]),
}

impl<'a> Source<'a> {
    pub(super) fn lines(self) -> impl Iterator<Item = Line<'a>> {
        let (text, rows) = match self {
            Self::Text(text) => (text, &[][..]),
            Self::Rows(rows) => ("", rows),
        };
        only_next(nonblank_lines(text).chain(rows.iter().map(Row::as_line)))
    }
}

/// A [`Source`], and how to cut it.
#[derive(Clone, Debug)]
pub(super) struct Layout<'a> {
    source: Source<'a>,
    style: Style,
    mode: Mode,
}

impl<'a> Layout<'a> {
    pub(super) fn of(source: Source<'a>, mode: Mode) -> Self {
        let mut layout = Self { source, style: Style::Joined, mode };
        if layout.lone_line().is_some_and(|line| is_rows_between_separators(line.text)) {
            layout.style = Style::RowsBetweenSeparators;
        } else if layout.rows().any(|row| row.text.contains(is_separator)) {
            layout.style = Style::Separated;
        }
        layout
    }

    /// The text, if it is one pasted line with no `/` that is not yet known to be several rows. Its tiles may make a square.
    pub(super) fn lone_line(&self) -> Option<Line<'a>> {
        if self.mode == Mode::Exact || self.style == Style::RowsBetweenSeparators {
            return None;
        }
        let mut lines = self.source.lines();
        lines.next().filter(|only| lines.next().is_none() && !only.text.contains('/'))
    }

    /// The text of each row of the board, with the number of its line.
    pub(super) fn rows(&self) -> impl Iterator<Item = Line<'a>> {
        let separators_end_rows = self.style == Style::RowsBetweenSeparators;
        let ends_row = move |character| character == '/' || separators_end_rows && is_separator(character);
        let rows = move |line: Line<'a>| line.text.split(ends_row).map(move |row| Line { text: trim(row), ..line });
        only_next(self.source.lines().flat_map(rows).filter(|row| !row.text.is_empty()))
    }

    /// The text of each tile of one of the [`rows`](Self::rows).
    pub(super) fn tiles(&self, row: &'a str) -> impl Iterator<Item = &'a str> {
        let is_separated = self.style == Style::Separated;
        let mut separated = is_separated.then(|| separated_tiles(row));
        let mut joined = joined_tiles(if is_separated { "" } else { unwrap_tile(row) }, self.mode);
        std::iter::from_fn(move || match &mut separated {
            Some(separated) => separated.next(),
            None => joined.next(),
        })
    }
}

/// Splits `row` at commas, semicolons and tabs into fields, and those at spaces. An empty field, which is a spreadsheet's
/// blank cell, gives an empty tile, so that it is refused later.
fn separated_tiles(row: &str) -> impl Iterator<Item = &str> {
    let row = row.strip_suffix(is_comma_or_semicolon).unwrap_or(row);
    let fields = only_next(row.split(is_comma_or_semicolon).flat_map(|field| field.trim().split('\t')));
    fields.flat_map(|field| {
        let empty_tile = field.trim().is_empty().then_some("");
        field.split(is_space).filter(|tile| !tile.is_empty()).chain(empty_tile).map(unwrap_tile)
    })
}

/// Hides all of an iterator but its `next`. Nested adapters otherwise compile a `fold` or `try_fold` for each level and
/// each use.
fn only_next<T>(mut iterator: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || iterator.next())
}

/// Three or more groups of one length, three letters or more: `pers latg sine`.
fn is_rows_between_separators(line: &str) -> bool {
    let mut lengths = groups(line).map(word_length);
    groups(line).nth(2).is_some()
        && lengths.next().is_some_and(|first| first >= 3 && lengths.all(|length| length == first))
}
