//! Strips what people paste around a board, leaving plain board text with the same line numbers.
//!
//! In turn: table lines and bars; brackets and quotes; row and column labels; titles. A step that finds its kind of
//! decoration only in part leaves the text alone, and reading the tiles then names the fault.

mod brackets;
mod labels;
mod table;
mod title;

use std::borrow::Cow;

use super::layout::is_separator;
use crate::words::text::{numbered_lines, trim};
use crate::words::{ReadError, ReadErrorKind};

/// A line that is not blank.
#[derive(Debug)]
struct Row<'a> {
    number: usize,
    text: Cow<'a, str>,
    /// A blank line or a table line comes next.
    is_set_apart: bool,
}

fn ambiguous(row: &Row<'_>, cause: &'static str) -> ReadError {
    ReadError::new(ReadErrorKind::Ambiguous(cause), Some(row.number))
}

/// Whether `text` is plainly no more than tiles. Reading such text allocates nothing.
fn is_bare(text: &str) -> bool {
    let is_tile = |character: char| character.is_alphabetic() || matches!(character, '#' | '?' | '.');
    let text = trim(text);
    let mut lines = numbered_lines(text, 1).map(|line| line.text);
    match (lines.next(), lines.clone().next()) {
        (Some(first), Some(_)) => {
            first.chars().all(is_tile)
                && !title::is_capitalised(first)
                && lines.all(|line| line.len() == first.len() && line.chars().all(is_tile))
        }
        _ => text.chars().all(|character| is_tile(character) || is_separator(character)),
    }
}

pub(super) fn strip(text: &str) -> Result<Cow<'_, str>, ReadError> {
    if is_bare(text) {
        return Ok(text.into());
    }
    let mut rows = table::rows_of(text);
    let size = title::take_size(&mut rows);
    labels::strip_bullets(&mut rows);
    brackets::strip(&mut rows);
    labels::strip(&mut rows)?;
    labels::strip_lone_column_labels(&mut rows);
    title::strip(&mut rows)?;
    brackets::strip_closing_commas(&mut rows);
    labels::refuse_leftovers(&rows)?;
    title::refuse_footer(&rows)?;

    // A closing slash keeps a row of two numbers from being read as the size.
    let closing = if rows.len() > 1 || size.is_some() { "/" } else { "" };
    let (mut plain, mut line) = (String::with_capacity(text.len()), 1);
    let size = size.iter().map(|size| (size, "\n"));
    for (row, closing) in size.chain(rows.iter().map(|row| (row, closing))) {
        plain.extend((line..row.number).map(|_| '\n'));
        plain.extend([&row.text, closing]);
        line = line.max(row.number) + usize::from(closing == "\n");
    }
    Ok(plain.into())
}
