//! The lines above a pasted board. One is a title or a size only if it cannot be a row, not even a mistyped one.

use super::decoration::{Below, Row};
use super::doubts::refuse_row_labels;
use super::layout::{Reading, groups, is_number, is_separator, joined_tiles, word_length};
use crate::grid::Shape;
use crate::text::{counted, excerpt, quoted};
use crate::words::text::trim;
use crate::words::{ReadError, ReadErrorKind};

/// A line such as `3 4` or `3x4`, which the rows must agree with.
pub(super) struct Size {
    line: usize,
    text: String,
}

impl Size {
    pub(super) fn check(self, found: Shape) -> Result<(), ReadError> {
        let stated = size_in(&self.text).map(|numbers| numbers.map(str::parse));
        if stated == Some([Ok(found.rows()), Ok(found.cols())]) {
            return Ok(());
        }
        Err(ReadError::new(ReadErrorKind::Header { header: excerpt(&self.text), found }, Some(self.line)))
    }
}

fn size_in(line: &str) -> Option<[&str; 2]> {
    let crossed = line.split_once(['x', 'X', '×']).filter(|_| !line.contains(['\t', ',', ';']));
    let mut numbers = groups(line);
    let size = match crossed {
        Some((rows, cols)) => [trim(rows), trim(cols)],
        None => Some([numbers.next()?, numbers.next()?]).filter(|_| numbers.next().is_none())?,
    };
    size.into_iter().all(is_number).then_some(size)
}

/// The last row of a line, which may hold several between slashes.
fn last_row<'a>(row: &'a Row<'_>) -> &'a str {
    row.text.rsplit('/').map(trim).find(|text| !text.is_empty()).unwrap_or_default()
}

/// The number of tiles in a row, taken by itself.
fn width(row: &str) -> usize {
    if row.contains(is_separator) { groups(row).count() } else { letter_count(row) }
}

fn letter_count(text: &str) -> usize {
    groups(text).map(|group| joined_tiles(group, Reading::Pasted).count()).sum()
}

/// Drops the titles from `rows`, and takes out the size if there is one.
pub(super) fn strip(rows: &mut Vec<Row<'_>>) -> Result<Option<Size>, ReadError> {
    let mut headings = 0;
    let mut size = None;
    while let [first, below @ ..] = &rows[headings..]
        && !below.is_empty()
        && size.is_none()
    {
        if size_in(&first.text).is_some() {
            refuse_size_above_one_row(first, below)?;
            size = Some(Size { line: first.line, text: first.text.to_string() });
        } else if !is_title(first, below)? {
            break;
        }
        headings += 1;
    }
    rows.drain(..headings);
    Ok(size)
}

/// `1 2` above `3 4` agrees as a size, but is more likely the first of two rows.
fn refuse_size_above_one_row(size: &Row<'_>, below: &[Row<'_>]) -> Result<(), ReadError> {
    if matches!(below, [only] if size_in(&only.text).is_some()) && groups(&size.text).all(is_number) {
        let readings = format!("{} could be the size or a row; end each row with `/`", quoted(&size.text));
        return Err(ReadError::ambiguous(readings, size.line));
    }
    Ok(())
}

fn is_title(line: &Row<'_>, below: &[Row<'_>]) -> Result<bool, ReadError> {
    if line.text.ends_with(':') {
        return Ok(true);
    }
    // More titles may come next, so the board is known by its last two rows.
    let [.., before_last, last] = below else { return Ok(false) };
    let model = last_row(last);
    let columns = width(model);
    let text = last_row(line);
    let is_separated = model.contains(is_separator);
    let fits = width(text) == columns && text.contains(is_separator) == is_separated;
    // Two lines of one width are the start of a board, though not perhaps of the one at the end.
    let is_like_next = line.below == Below::Nothing
        && width(text) == width(last_row(&below[0]))
        && text.contains(is_separator) == last_row(&below[0]).contains(is_separator);
    if width(last_row(before_last)) != columns || fits || is_like_next {
        return Ok(false);
    }
    if columns > 2 && line.text.parse() == Ok(columns) {
        return Ok(true);
    }
    let longest_tile = if is_separated {
        below[below.len() - 2..].iter().flat_map(|row| groups(last_row(row))).map(word_length).max()
    } else {
        None
    };
    let has_word = groups(&line.text).any(|group| word_length(group) > longest_tile.unwrap_or(0).max(2));
    let is_other_style = line.text.contains(is_separator) || is_separated;
    let is_set_apart = line.below != Below::Nothing && before_last.below != line.below;
    let could_be_rows = letter_count(&line.text).abs_diff(columns) <= 1 && !line.text.starts_with("# ")
        || columns > 2 && groups(&line.text).all(|group| word_length(group) == columns);
    if has_word && (is_other_style || is_set_apart) && !could_be_rows {
        return Ok(true);
    }
    // Column labels stand above row labels, and those are the better thing to name.
    refuse_row_labels(below)?;
    let readings = format!(
        "{} could be a title, or a row that lacks the {} of the others; end a title with `:`, or mend the row",
        quoted(line.text.trim_end_matches('/')),
        counted(columns, "tile")
    );
    Err(ReadError::ambiguous(readings, line.line))
}
