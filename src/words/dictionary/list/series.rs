//! Tells a series, in which every field is a word of the list, from a table, in which only one column's are.

use super::cut::{self, Cutter, SERIES_MARKS, Separator};
use super::entry::is_one_word;
use super::heading::is_part_of_speech;
use super::table::{Table, is_in_order, is_usual};
use crate::words::text::{Line, trim};
use crate::words::{ReadError, ReadErrorKind};

/// A word or two, as an item of a series may be.
fn is_short(field: &str) -> bool {
    field.split_whitespace().nth(2).is_none() && field.split_whitespace().all(is_one_word)
}

/// A sample, read as if it were a series.
struct Sample<'a> {
    lines: &'a [Line<'a>],
    mark: char,
    /// By line.
    items: Vec<Vec<&'a str>>,
    widest: usize,
}

impl<'a> Sample<'a> {
    fn all_items(&self) -> impl Iterator<Item = &'a str> {
        self.items.iter().flatten().copied()
    }

    fn word_count(&self) -> usize {
        self.all_items().filter(|item| is_one_word(item)).count()
    }

    /// One line of mostly words, or lines such as `Pets: cat, dog`.
    fn is_plainly_words(&self) -> bool {
        let is_one_line = self.items.len() == 1 && self.widest > 2 && 2 * self.word_count() > self.widest;
        let is_labelled = |line: &Line<'_>| {
            cut::split_label(trim(line.text)).0.is_some_and(|label| !label.contains(char::is_numeric))
        };
        let has_sections = self.lines.iter().any(is_labelled) && self.all_items().all(is_one_word);
        (is_one_line || has_sections) && !self.all_items().any(is_part_of_speech)
    }

    /// Whether an early column is all numbers or long texts, or a few values over and over.
    fn has_other_column(&self, table: &Table<'_>) -> bool {
        (0..table.width().min(4)).any(|column| {
            let mut fields = table.column(column).filter(|field| !field.is_empty()).peekable();
            let is_item = |field: &str| is_short(cut::split_label(field).1.trim().trim_end_matches('.'));
            let has_rows_to_tell = self.items.len() > 1 || self.widest < 6;
            table.is_category(column) || has_rows_to_tell && fields.peek().is_some() && !fields.any(is_item)
        })
    }

    /// People put a space after a comma, and programs that write tables do not.
    fn is_typed(&self) -> bool {
        let spaced = format!("{} ", self.mark);
        !self.mark.is_ascii()
            || self.lines.iter().all(|line| !line.text.contains(self.mark) || line.text.contains(&spaced))
    }

    /// Each line ends in the mark. In a table with an empty last column, the last line would too.
    fn is_wrapped(&self) -> bool {
        let runs_on = |line: &Line<'_>| trim(line.text).ends_with(self.mark);
        matches!(self.lines, [others @ .., last] if !others.is_empty() && others.iter().all(runs_on) && (self.is_typed() || !runs_on(last)))
    }
}

/// `table` is `lines`, cut by `cutter`. It is an error if they could be either.
pub(super) fn is_series(table: &Table<'_>, lines: &[Line<'_>], cutter: Cutter) -> Result<bool, ReadError> {
    let Separator::Mark(mark) = cutter.separator else { return Ok(false) };
    let lines = &lines[lines.iter().take_while(|title| !cutter.separator.is_in(title.text)).count()..];
    let items: Vec<Vec<&str>> =
        lines.iter().map(|line| cutter.series(cut::split_label(trim(line.text)).1).collect()).collect();
    let (rows, widest) = (items.len(), items.iter().map(Vec::len).max().unwrap_or(0));
    let sample = Sample { lines, mark, items, widest };
    if !SERIES_MARKS.contains(&mark) || table.header.is_some() {
        return Ok(false);
    } else if sample.is_plainly_words() {
        return Ok(true);
    } else if widest < 2 || sample.has_other_column(table) || !is_usual(sample.all_items(), is_short) {
        return Ok(false);
    }
    let is_table_of_two = widest == 2 && (rows > 1 || !sample.all_items().all(is_one_word));
    let is_sorted = is_in_order(sample.all_items());
    if sample.is_wrapped() || rows >= 10 && is_sorted || rows == 1 && !is_table_of_two {
        Ok(true)
    } else if is_table_of_two || 3 * sample.word_count() <= 2 * sample.all_items().count() {
        Ok(false)
    } else if is_sorted || sample.is_typed() || widest > 8 || sample.items.iter().any(|row| row.len() != widest) {
        Ok(true)
    } else if rows >= 5 && is_in_order(sample.items.iter().map(|row| row[0])) {
        Ok(false)
    } else {
        let cause = "these lines could be columns, or all words of the list; name the column or the layout";
        Err(ReadError::new(ReadErrorKind::Ambiguous(cause), Some(lines[0].number)))
    }
}
