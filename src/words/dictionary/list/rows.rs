//! Cuts a list into rows of fields.

use std::borrow::Cow;

use super::entry::{self, DELIMITERS, strip_markup};
use super::separator::{Separator, split_at_dash, split_at_gap};
use crate::grid::lines;
use crate::words::text::{Line, is_line_end, line_at, numbered_lines, trim};
use crate::words::{ReadError, ReadErrorKind};

/// Fields past this many are not looked at. Only a series has so many words on a line, and it is not read by rows.
const MAX_FIELDS: usize = 1 << 10;

/// A line that is not empty, or several if a quoted field spans them.
#[derive(Debug)]
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    /// Each has been through [`strip_markup`].
    pub(super) fields: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    pub(super) fn nonempty_fields(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty())
    }

    /// An empty string, past the row's end.
    pub(super) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }
}

type Rows<'a> = Box<dyn Iterator<Item = Result<Row<'a>, ReadError>> + 'a>;

/// The rows of `text`. Comments and underlines are among them.
pub(super) fn rows<'a>(text: &'a str, separator: Separator) -> Rows<'a> {
    let split: fn(&str) -> Option<(&str, &str)> = match separator {
        Separator::Delimiter(delimiter) => return csv_rows(text, delimiter),
        Separator::None => |_| None,
        Separator::Dash => split_at_dash,
        Separator::Gap => split_at_gap,
        Separator::Space => |text| text.split_once(char::is_whitespace).map(|(field, rest)| (field, rest.trim_start())),
    };
    let max_fields = if separator == Separator::Dash { 2 } else { MAX_FIELDS };
    let row = move |line: Line<'a>| {
        let mut fields = Vec::new();
        let mut rest = entry::strip_bullet_and_comment(line.text);
        while fields.len() + 1 < max_fields
            && let Some((field, after)) = split(rest)
        {
            fields.push(strip_markup(field).into());
            rest = after;
        }
        fields.push(strip_markup(rest).into());
        Ok(Row { line, fields })
    };
    Box::new(numbered_lines(text, 1).filter(|line| !entry::is_empty_row(line.text)).map(row))
}

fn csv_rows(text: &str, delimiter: u8) -> Rows<'_> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .quoting(!lists_a_lone_quote(text, char::from(delimiter)))
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    // The reader's own line numbers miss a lone CR, and the empty lines before a record.
    let mut last_start = 0;
    let mut number = 1;
    let next_row = move || {
        let from = reader.position().byte() as usize;
        // Text in memory, read with rows of any length, gives no error.
        reader.read_record(&mut record).ok().filter(|&has_record| has_record)?;
        let start = from + text.as_bytes()[from..].iter().take_while(|byte| is_line_end(byte)).count();
        number += line_at(&text.as_bytes()[last_start..], start - last_start) - 1;
        last_start = start;
        let source = text[start..reader.position().byte() as usize].trim_end_matches(['\n', '\r']);
        Some(csv_row(&record, Line { number, text: source }))
    };
    let is_empty = |row: &Result<Row<'_>, _>| row.as_ref().is_ok_and(|row| row.nonempty_fields().next().is_none());
    Box::new(std::iter::from_fn(next_row).filter(move |row| !is_empty(row)))
}

fn csv_row<'a>(record: &csv::StringRecord, line: Line<'a>) -> Result<Row<'a>, ReadError> {
    // The reader lets a stray quote swallow the lines after it, so a field with a line break must be quoted properly.
    let is_closed = |field: &str| {
        let as_quoted = format!("\"{}", field.trim_end().replace('"', "\"\""));
        line.text.split_once(&as_quoted).is_some_and(|(_, after)| after.trim_start().starts_with('"'))
    };
    let is_stray = |field: &str| field.contains(['\n', '\r']) && !is_closed(field);
    if record.iter().take(MAX_FIELDS).any(is_stray) {
        return Err(ReadError::new(ReadErrorKind::UnclosedQuote, Some(line.number)));
    }
    // The frame of a Markdown table is not a column.
    let frame = usize::from(trim(line.text).starts_with('|'));
    let fields = record.iter().skip(frame).take(MAX_FIELDS).map(|field| strip_markup(field).to_owned().into());
    Ok(Row { line, fields: fields.collect() })
}

/// Whether some field is a lone `"`, and every line has the same number of fields. The `"` is then a token of the list,
/// as in a table of frequencies, and does not open a quoted field.
fn lists_a_lone_quote(text: &str, delimiter: char) -> bool {
    let rows = || lines(text).filter(|line| entry::is_content(line));
    let mut widths = rows().map(|line| line.matches(delimiter).count());
    text.contains('"')
        && rows().any(|line| line.split(delimiter).any(|field| field == "\""))
        && widths.next().is_some_and(|first| widths.all(|width| width == first))
}

/// The items of a line of a series, between delimiters and wherever `separator` cuts. Numbers and bullets are left out.
pub(super) fn series_items(line: &str, separator: Separator) -> impl Iterator<Item = &str> {
    let line = entry::strip_bullet_and_comment(line);
    let line = line.strip_suffix(['.', '。']).unwrap_or(line);
    // A label such as `Farm animals:` stays whole and keeps its colon, which marks it as a heading.
    let parts = line.split(DELIMITERS).flat_map(|part| part.split_inclusive(':')).flat_map(move |part| {
        let is_cut = separator == Separator::Space && !part.ends_with(':');
        part.split(move |mark: char| is_cut && (mark.is_whitespace() || "[]()".contains(mark)))
    });
    let parts = parts.flat_map(|part| part.split("  "));
    parts
        .map(strip_markup)
        .filter(|item| !item.is_empty() && !entry::is_number(item) && entry::after_bullet(item) != Some(""))
}
