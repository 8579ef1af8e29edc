//! Decides which column of a table holds the words when no header says, by counting what each column holds.

use super::entry::{DELIMITERS, Phrases, strip_markup};
use super::layout::ListLayout;
use super::rows::Row;
use super::separator::{DetectedSeparator, Separator};
use crate::words::ReadError;

/// What the cells of one column hold.
#[derive(Clone, Copy, Default)]
struct ColumnStats {
    /// Cells that are not empty.
    filled: usize,
    /// Cells that are one entry.
    entries: usize,
    /// Cells that are entries among punctuation, as `cat, dog` is after `Pets: `.
    punctuated: usize,
    /// Cells with letters and spaces that are neither.
    prose: usize,
}

impl ColumnStats {
    /// Whether a quarter of it or more is words, so that ignoring it might lose a part of the list. A definition is
    /// seldom one word.
    fn holds_words(self) -> bool {
        let words = self.entries + self.punctuated;
        words > 0 && 4 * words >= self.filled
    }
}

/// A count of what the rows of a table hold.
#[derive(Default)]
pub(super) struct TableStats {
    columns: Vec<ColumnStats>,
    rows: usize,
    /// By number of fields, how many rows have that many.
    widths: Vec<usize>,
    /// Rows whose last field is empty.
    rows_ending_in_separator: usize,
    last_row_ends_in_separator: bool,
    /// The first line that has several fields.
    first_line_with_fields: Option<usize>,
}

impl TableStats {
    pub(super) fn add(&mut self, row: &Row<'_>, phrases: Phrases) {
        let width = row.fields.len();
        if self.columns.len() < width {
            self.columns.resize(width, ColumnStats::default());
            self.widths.resize(width + 1, 0);
        }
        for (column, field) in self.columns.iter_mut().zip(&row.fields).filter(|(_, field)| !field.is_empty()) {
            let items = field.split(|mark| DELIMITERS.contains(&mark) || ":[]().*!?".contains(mark));
            let items = items.flat_map(|item| item.split(" - ")).map(strip_markup);
            let mut items = items.filter(|item| !item.is_empty()).peekable();
            column.filled += 1;
            if phrases.is_entry(field) {
                column.entries += 1;
            } else if items.peek().is_some() && items.all(|item| phrases.is_entry(item)) {
                column.punctuated += 1;
            } else if field.contains(' ') && field.contains(char::is_alphabetic) {
                column.prose += 1;
            }
        }
        self.rows += 1;
        self.widths[width] += 1;
        self.last_row_ends_in_separator = row.field(width - 1).is_empty();
        self.rows_ending_in_separator += usize::from(self.last_row_ends_in_separator);
        self.first_line_with_fields = self.first_line_with_fields.or((width > 1).then_some(row.line.number));
    }

    /// Whether the rows look like a wrapped series, not a table: fewer than 90% have the same number of fields, or all
    /// but the last end in a separator.
    fn is_ragged(&self) -> bool {
        let commonest_width = self.widths.iter().skip(2).max().copied().unwrap_or(0);
        let runs_on = self.rows_ending_in_separator + 1 == self.rows && !self.last_row_ends_in_separator;
        10 * commonest_width < 9 * self.rows || runs_on
    }

    /// Whether there are several columns between delimiters, and all hold words.
    fn is_all_words(&self, separator: Separator) -> bool {
        let word_columns = self.columns.iter().filter(|column| column.holds_words()).count();
        let has_other_column = self.columns.iter().any(|column| column.filled > 1 && !column.holds_words());
        matches!(separator, Separator::Delimiter(_)) && word_columns > 1 && !has_other_column
    }

    /// Whether a first row with `word` in it could as well begin a series. A spreadsheet saves rows of one length, with
    /// no space after a comma.
    pub(super) fn could_be_series(&self, detected: DetectedSeparator) -> bool {
        let is_typed = detected.is_typed && detected.separator != Separator::Delimiter(b'|');
        self.is_all_words(detected.separator) && (self.is_ragged() || is_typed)
    }

    /// The one layout that fits.
    pub(super) fn layout(&self, detected: DetectedSeparator) -> Result<ListLayout, ReadError> {
        let is_one_line = self.rows == 1 && matches!(detected.separator, Separator::Delimiter(_));
        if is_one_line || self.is_all_words(detected.separator) && self.is_ragged() {
            return Ok(ListLayout::Series);
        }
        self.word_column(detected)
    }

    /// The layout of a table that has values in `column`. Those may be words too, such as `common` and `rare`.
    pub(super) fn column_beside_values(
        mut self,
        column: usize,
        detected: DetectedSeparator,
    ) -> Result<ListLayout, ReadError> {
        if let Some(values) = self.columns.get_mut(column) {
            *values = ColumnStats::default();
        }
        self.word_column(detected)
    }

    fn word_column(&self, detected: DetectedSeparator) -> Result<ListLayout, ReadError> {
        let line = self.first_line_with_fields.unwrap_or(1);
        let mut word_columns = (0..self.columns.len()).filter(|&column| self.columns[column].holds_words());
        let Some(column) = word_columns.next() else {
            // Reading the likeliest column will say what is there in place of words.
            return Ok(ListLayout::Column(self.columns.iter().position(|column| column.prose > 0).unwrap_or(0)));
        };
        // In typed text, `cat a pet, furry` has its word within the first field, and not in the second.
        let prose_before =
            self.columns[..column].iter().position(|before| detected.is_typed && 2 * before.prose > self.rows);
        let is_sparse = column > 0 && 2 * self.columns[column].entries <= self.rows;
        let Some(other) = word_columns.next().or(prose_before).or(is_sparse.then_some(0)) else {
            return Ok(ListLayout::Column(column));
        };
        let message = format!(
            "the words could be in column {}, in column {}, or in every field; name the column, or the layout: series or definitions; start a header row with `#`",
            column.min(other) + 1,
            column.max(other) + 1,
        );
        Err(ReadError::ambiguous(message, line))
    }
}
