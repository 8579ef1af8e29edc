//! Removes the lines above a pasted board. A line is taken for a title or a size only if it cannot be a row, even a
//! mistyped one.

use super::decoration::{Below, Row};
use super::tokens::{Mode, groups, is_number, is_separator, joined_tiles, word_length};
use crate::grid::Shape;
use crate::text::{counted, excerpt, quoted};
use crate::words::text::trim;
use crate::words::{ReadError, ReadErrorKind};

/// This bounds the work, since each heading is compared with the board's last rows, which may be long.
const MAX_HEADINGS: usize = 16;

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

/// How a row is written.
#[derive(Clone, Copy, PartialEq, Eq)]
struct RowFormat {
    tiles: usize,
    has_separators: bool,
}

impl RowFormat {
    /// A line may hold several rows between slashes. This is the format of the last.
    fn of(row: &Row<'_>) -> Self {
        let text = row.text.rsplit('/').map(trim).find(|text| !text.is_empty()).unwrap_or_default();
        let has_separators = text.contains(is_separator);
        Self { tiles: if has_separators { groups(text).count() } else { letter_count(text) }, has_separators }
    }
}

fn letter_count(text: &str) -> usize {
    groups(text).map(|group| joined_tiles(group, Mode::Pasted).count()).sum()
}

/// Drops the titles from `rows`, and takes out the size if there is one.
pub(super) fn strip(rows: &mut Vec<Row<'_>>) -> Result<Option<Size>, ReadError> {
    let mut headings = 0;
    let mut size = None;
    while let [first, below @ ..] = &rows[headings..]
        && !below.is_empty()
        && size.is_none()
        && headings < MAX_HEADINGS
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
    refuse_footer(rows)?;
    Ok(size)
}

/// Refuses a line of words under the board. It would be refused anyway, but with a confusing error about some other row
/// or tile.
fn refuse_footer(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let board = rows.first().map(RowFormat::of);
    let board_rows = rows.iter().take_while(|row| Some(RowFormat::of(row)) == board).count();
    match rows.get(board_rows) {
        Some(line)
            if board_rows > 1
                && RowFormat::of(line).has_separators
                && groups(&line.text).any(|word| word_length(word) > 2) =>
        {
            let text = quoted(&line.text);
            let message =
                format!("{text} could be text under the board, or a row unlike the others; remove it, or mend it");
            Err(ReadError::ambiguous(message, line.line))
        }
        _ => Ok(()),
    }
}

/// `1 2` above `3 4` agrees as a size, but is more likely the first of two rows.
fn refuse_size_above_one_row(size: &Row<'_>, below: &[Row<'_>]) -> Result<(), ReadError> {
    if matches!(below, [only] if size_in(&only.text).is_some()) && groups(&size.text).all(is_number) {
        let message = format!("{} could be the size or a row; end each row with `/`", quoted(&size.text));
        return Err(ReadError::ambiguous(message, size.line));
    }
    Ok(())
}

fn is_title(line: &Row<'_>, below: &[Row<'_>]) -> Result<bool, ReadError> {
    if line.text.ends_with(':') {
        return Ok(true);
    }
    // More titles may come next, so the board is known by its last two rows.
    let [.., before_last, last] = below else { return Ok(false) };
    let format = RowFormat::of(line);
    let board = RowFormat::of(last);
    // Two lines of one format begin a board, even if other text follows it.
    let is_like_next = format == RowFormat::of(&below[0]) && line.below == Below::Nothing;
    if format == board || is_like_next || RowFormat::of(before_last) != board {
        return Ok(false);
    }
    let long_tiles = groups(last.text.trim_end_matches('/')).filter(|_| board.has_separators).map(word_length);
    let longest_tile = long_tiles.fold(2, usize::max);
    let has_word = groups(&line.text).any(|group| word_length(group) > longest_tile);
    let is_set_apart = line.below != Below::Nothing && line.below != before_last.below;
    let is_written_otherwise = line.text.contains(is_separator) || board.has_separators || is_set_apart;
    // A row may have a letter too many or too few, or two rows may have been typed on one line.
    let is_mistyped = letter_count(&line.text).abs_diff(board.tiles) <= 1
        || groups(&line.text).all(|group| word_length(group) == board.tiles);
    let is_side_of_square = line.text.parse() == Ok(board.tiles) && below.len() == board.tiles;
    if has_word && is_written_otherwise && !is_mistyped || is_side_of_square {
        return Ok(true);
    }
    let message = format!(
        "{} could be a title, or a row that lacks the {} of the others; end a title with `:`, or mend the row",
        quoted(line.text.trim_end_matches('/')),
        counted(board.tiles, "tile")
    );
    Err(ReadError::ambiguous(message, line.line))
}
