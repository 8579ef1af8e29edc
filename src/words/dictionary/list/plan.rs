//! Works out how to read a list: its separator, then its headings, then which fields hold the words.

use super::columns::TableStats;
use super::entry::{self, Phrases};
use super::headings::{self, FIRST_ROWS, Header, Title};
use super::layout::ListLayout;
use super::options::Options;
use super::rows::{Row, rows};
use super::separator::{DetectedSeparator, Separator, detect_separator};
use crate::grid::lines;
use crate::words::ReadError;

/// How to read one list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) layout: ListLayout,
    pub(super) separator: Separator,
    /// The lines up to this one are headings. It is 0 if there are none.
    pub(super) last_heading: usize,
}

fn content_rows(text: &str, separator: Separator) -> impl Iterator<Item = Result<Row<'_>, ReadError>> {
    rows(text, separator).filter(|row| row.as_ref().map_or(true, |row| entry::is_content(row.line.text)))
}

pub(super) fn plan(text: &str, options: Options) -> Result<Plan, ReadError> {
    let Options { layout: named, phrases, .. } = options;
    if named == Some(ListLayout::Lines) {
        return Ok(Plan { layout: ListLayout::Lines, separator: Separator::None, last_heading: 0 });
    }
    let title = Title::find(text);
    let detected = detect_separator(text, title.map(|title| title.line), named.is_none().then_some(phrases))?;
    let separator = named.map_or(detected.separator, |layout| separator_for(text, layout, detected, phrases));

    let first_rows: Vec<Row<'_>> = content_rows(text, separator).take(FIRST_ROWS).collect::<Result<_, _>>()?;
    let may_have_header = match named {
        Some(ListLayout::Series) => false,
        Some(ListLayout::Definitions) => separator != Separator::Space,
        _ => true,
    };
    let header = Header::find(&first_rows, title).filter(|_| may_have_header);
    let last_heading = match (header, title) {
        (Some(header), _) => header.line,
        (None, Some(title)) if title.is_heading(&first_rows, separator, phrases)? => title.line,
        (None, _) => 0,
    };
    let body = &first_rows[first_rows.partition_point(|row| row.line.number <= last_heading)..];

    let may_have_heading = match named {
        None => true,
        // Once the column is named, a first row with several fields is data. One with a single field could still be a title.
        Some(ListLayout::Column(_)) => body.first().is_some_and(|first| first.nonempty_fields().count() == 1),
        Some(_) => false,
    };
    if header.is_none() && may_have_heading {
        headings::refuse_possible_heading(body, phrases)?;
    }
    let layout = match named {
        Some(layout) => layout,
        None if separator == Separator::None => ListLayout::Lines,
        None => table_layout(text, detected, header, last_heading, options)?,
    };
    if phrases == Phrases::Kept {
        headings::refuse_lettered_rows(body)?;
    }
    Ok(Plan { layout, separator, last_heading })
}

/// The separator for a layout that the caller has named. It is white space if the list has nothing better.
fn separator_for(text: &str, layout: ListLayout, detected: DetectedSeparator, phrases: Phrases) -> Separator {
    match (layout, detected.separator) {
        (ListLayout::Series, Separator::None) => Separator::Space,
        (ListLayout::Series, _) if phrases == Phrases::Skipped => Separator::Space,
        // A definition may have commas and gaps of its own.
        (ListLayout::Definitions, Separator::Dash | Separator::Delimiter(b'\t')) if detected.is_on_most_lines => {
            detected.separator
        }
        (ListLayout::Definitions, Separator::Delimiter(_)) if detected.is_on_most_lines && !detected.is_typed => {
            detected.separator
        }
        (ListLayout::Definitions, _) | (_, Separator::None) => Separator::Space,
        // `1 cat NN` has three columns, unless other lines show that a field may hold a space.
        (_, Separator::Gap) if phrases == Phrases::Skipped && has_equal_word_counts(text) => Separator::Space,
        (_, separator) => separator,
    }
}

/// Whether every line has as many words as the first.
fn has_equal_word_counts(text: &str) -> bool {
    let mut counts = lines(text).filter(|line| entry::is_content(line)).map(|line| line.split_whitespace().count());
    counts.next().is_some_and(|first| counts.all(|count| count == first))
}

/// The layout of a list that has a separator, when the caller has named none.
fn table_layout(
    text: &str,
    detected: DetectedSeparator,
    header: Option<Header>,
    last_heading: usize,
    options: Options,
) -> Result<ListLayout, ReadError> {
    let word_column = header.and_then(|header| header.word_column);
    // A header with `word` is counted as a row, to see whether it could be one.
    let first_line = if word_column.is_some() { last_heading } else { last_heading + 1 };
    let mut table = TableStats::default();
    for row in content_rows(text, detected.separator) {
        let row = row?;
        let is_section_heading = row.nonempty_fields().count() == 1 && entry::is_section_heading(row.field(0));
        if row.line.number >= first_line && !is_section_heading {
            table.add(&row, options.phrases);
        }
    }
    if let Some(column) = options.value_column {
        return word_column.map(ListLayout::Column).map_or_else(|| table.column_beside_values(column, detected), Ok);
    }
    match word_column {
        Some(_) if table.could_be_series(detected) => {
            let message =
                "this could be a header row, or words like those under it; name the column, or the layout: series";
            Err(ReadError::ambiguous(message, last_heading))
        }
        Some(column) => Ok(ListLayout::Column(column)),
        None => table.layout(detected),
    }
}
