//! Refuses pasted rows that make a board as they stand, but could as well mean another.
//!
//! Nothing here changes a board. A `/` at the end of each row settles every doubt in favour of the tiles.

use super::decoration::{Below, Row};
use super::layout::{groups, is_number, is_separator, word_length};
use crate::text::quoted;
use crate::words::ReadError;
use crate::words::folding::graphemes;
use crate::words::text::Line;

fn tiles<'a>(row: &'a Row<'_>) -> impl Iterator<Item = &'a str> + Clone {
    groups(row.text.trim_end_matches('/'))
}

fn is_word(tile: &str) -> bool {
    word_length(tile) >= 3
}

fn has_digit(text: &str) -> bool {
    text.contains(|part: char| part.is_ascii_digit())
}

pub(super) fn refuse_other_readings(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let [first, .., last] = rows else { return Ok(()) };
    refuse_row_labels(rows)?;
    let (row, other_reading, remedy) = if has_column_labels(rows) {
        (first, "be column labels", "remove them")
    } else if is_unlike(first, &rows[1..]) || is_word_set_apart(rows) {
        (first, "be a title", "end a title with `:`")
    } else if is_unlike(last, &rows[..rows.len() - 1]) {
        (last, "be text under the board", "remove that")
    } else if is_column_of_words(rows) {
        (first, "be a row of letters with a comma after it", "remove the commas")
    } else if let Some(row) = row_with_blank_cell(rows) {
        (row, "have a blank cell", "write `#` for a hole")
    } else {
        return Ok(());
    };
    Err(two_readings(row, other_reading, remedy))
}

pub(super) fn refuse_row_labels(rows: &[Row<'_>]) -> Result<(), ReadError> {
    if has_row_labels(rows) {
        Err(two_readings(&rows[0], "begin with a row label", "remove the labels"))
    } else {
        Ok(())
    }
}

fn two_readings(row: &Row<'_>, other_reading: &str, remedy: &str) -> ReadError {
    let text = quoted(row.text.trim_end_matches('/'));
    let readings = format!("{text} could {other_reading}, or be just its tiles; {remedy}, or end each row with `/`");
    ReadError::ambiguous(readings, row.line)
}

/// Refuses one line of long groups that are not all as long, such as `pers latg sine ter`.
pub(super) fn refuse_uneven_groups(line: Line<'_>) -> Result<(), ReadError> {
    let count = groups(line.text).count();
    if count >= 3 && 2 * groups(line.text).filter(|group| is_word(group)).count() > count {
        let readings = "the groups could be rows of unequal length, or the tiles of one row; mend the rows, or end the line with `/`";
        return Err(ReadError::ambiguous(readings, line.number));
    }
    Ok(())
}

/// Whether `numbers` count up from 0 or 1, or down to it as on a chessboard.
fn is_counting(numbers: &[usize]) -> bool {
    let counts_up = |first: usize| numbers.iter().copied().eq(first..first + numbers.len());
    let counts_down = |last: usize| numbers.iter().rev().copied().eq(last..last + numbers.len());
    numbers.len() > 1 && (0..=1).any(|end| counts_up(end) || counts_down(end))
}

/// The place in the alphabet of a lone letter, from 1.
fn letter_number(tile: &str) -> Option<usize> {
    let letter = tile.parse::<char>().ok().filter(char::is_ascii_alphabetic)?;
    Some(letter.to_ascii_lowercase() as usize - 'a' as usize + 1)
}

fn has_row_labels(rows: &[Row<'_>]) -> bool {
    // A board of numbers may count down its first column by chance, but has a number next to that too.
    let number = |row: &Row<'_>| {
        let first_digit = row.text.find(|part: char| part.is_ascii_digit()).filter(|&start| {
            start == 0 || row.text[..start].trim().eq_ignore_ascii_case("row") || &row.text[..start] == "("
        })?;
        let rest = row.text[first_digit..].trim_start_matches(|part: char| part.is_ascii_digit());
        let is_among_numbers = rest.trim_start_matches(is_separator).starts_with(|next: char| next.is_ascii_digit());
        row.text[first_digit..row.text.len() - rest.len()].parse().ok().filter(|_| !is_among_numbers)
    };
    // So may a board of letters, but not with a bracket or a whole word after each.
    let letter = |row: &Row<'_>| {
        let label = tiles(row).next()?;
        let marked = label.strip_suffix([')', '.', ':']);
        letter_number(marked.unwrap_or(label)).filter(|_| marked.is_some() || tiles(row).nth(1).is_some_and(is_word))
    };
    let are_counting = |label: &dyn Fn(&Row<'_>) -> Option<usize>| {
        rows.iter().map(label).collect::<Option<Vec<_>>>().is_some_and(|labels| is_counting(&labels))
    };
    let bullet = rows[0].text.chars().next().filter(|&first| "•◦▪·*>-–".contains(first));
    are_counting(&number)
        || are_counting(&letter)
        || bullet.is_some_and(|bullet| rows.iter().all(|row| row.text.starts_with(bullet)))
}

fn has_column_labels(rows: &[Row<'_>]) -> bool {
    let [first, second, ..] = rows else { return false };
    let numbers: Option<Vec<usize>> = tiles(first).map(|tile| tile.parse().ok()).collect();
    let letters: Option<Vec<usize>> = tiles(first).map(letter_number).collect();
    // A row of tiles may well be `a b c`, so letters must also head a Markdown table, and stop there.
    let heads_table = first.below == Below::TableLine && second.below != Below::TableLine;
    let goes_on = |letters: &[usize]| tiles(second).next().and_then(letter_number) == Some(letters.len() + 1);
    numbers.is_some_and(|numbers| is_counting(&numbers) && !tiles(second).all(is_number))
        || letters.is_some_and(|letters| heads_table && is_counting(&letters) && !goes_on(&letters))
}

/// Whether `row` is mostly words and numbers, or a `#` and words, where the `others` have only short tiles.
fn is_unlike(row: &Row<'_>, others: &[Row<'_>]) -> bool {
    let other_tiles = || others.iter().flat_map(tiles);
    if !row.text.contains(is_separator) || !tiles(row).any(is_word) || other_tiles().any(is_word) {
        return false;
    }
    let are_numbers_unusual = !other_tiles().any(has_digit);
    let unusual = tiles(row).filter(|tile| is_word(tile) || are_numbers_unusual && has_digit(tile)).count();
    let is_comment =
        row.text.starts_with('#') && tiles(row).skip(1).all(|tile| word_length(tile) > 1 || has_digit(tile));
    2 * unusual > tiles(row).count() || is_comment
}

/// A first row that could be a word, with an empty line under it though the next row has none.
fn is_word_set_apart(rows: &[Row<'_>]) -> bool {
    rows.len() > 2 && rows[0].below == Below::Gap && rows[1].below != Below::Gap && tiles(&rows[0]).any(is_word)
}

/// `cat,` above `xrs,` is one column of long tiles, or two rows copied from a list.
fn is_column_of_words(rows: &[Row<'_>]) -> bool {
    rows[0].text.contains(is_separator) && rows.iter().all(|row| tiles(row).count() == 1 && tiles(row).all(is_word))
}

/// A row with room for a tile between two others, if the rows are not simply padded to line up.
fn row_with_blank_cell<'r, 'a>(rows: &'r [Row<'a>]) -> Option<&'r Row<'a>> {
    let wide = rows.iter().find(|row| row.text.contains("   "))?;
    // For each gap of a row: the tile before it, its spaces and the tile after it.
    let spacing = |row: &Row<'_>, pitch: fn([usize; 3]) -> usize| -> Vec<usize> {
        let parts = row.text.split(' ').map(|part| graphemes(part).count());
        let tiles: Vec<(usize, usize)> = parts.enumerate().filter(|&(_, length)| length > 0).collect();
        tiles.windows(2).map(|pair| pitch([pair[0].1, pair[1].0 - pair[0].0, pair[1].1])).collect()
    };
    let even_gaps: fn([usize; 3]) -> usize = |[_, gap, _]| gap;
    let left_aligned: fn([usize; 3]) -> usize = |[before, gap, _]| before + gap;
    let right_aligned: fn([usize; 3]) -> usize = |[_, gap, after]| gap + after;
    let lines_up = |pitch| rows.iter().all(|row| spacing(row, pitch) == spacing(wide, pitch));
    (![even_gaps, left_aligned, right_aligned].into_iter().any(lines_up)).then_some(wide)
}
