//! Refuses pasted rows that make a board as they stand, but could as well mean another.
//!
//! Titles, footers and labels all lie along an edge, and are made of other stuff than the board: words above letters, or
//! numbers beside them. So an edge of words or of labels is in doubt if most of its tiles are of a [`Kind`] that the
//! inside lacks. Nothing here changes a board, and a `/` at the end of each row settles every doubt in favour of the tiles.

use super::decoration::{Below, Row};
use super::layout::{Layout, Reading, groups, word_length};
use crate::text::quoted;
use crate::words::ReadError;
use crate::words::folding::graphemes;
use crate::words::text::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The usual tiles: one letter or two, `a|o`, `de-`, a hole or a wildcard.
    Letter,
    Word,
    Number,
    /// Such as a bullet, or `a)`.
    Symbol,
}

impl Kind {
    fn of(tile: &str) -> Self {
        if tile.starts_with(|first: char| first.is_ascii_digit()) {
            Self::Number
        } else if !matches!(tile, "#" | "." | "?")
            && (!tile.contains(char::is_alphabetic) || tile.ends_with([')', '.']))
        {
            Self::Symbol
        } else if word_length(tile) >= 3 {
            Self::Word
        } else {
            Self::Letter
        }
    }
}

/// Whether `edge` has words or labels, and most of its tiles are of kinds that `inside` lacks.
fn stands_out<'a>(edge: impl Iterator<Item = &'a str>, inside: impl Iterator<Item = &'a str>) -> bool {
    let edge: Vec<&str> = edge.collect();
    let has_word = edge.iter().any(|tile| Kind::of(tile) == Kind::Word);
    if edge.len() < 2 || !has_word && !are_labels(&edge) {
        return false;
    }
    let mut is_inside = [false; 4];
    inside.for_each(|tile| is_inside[Kind::of(tile) as usize] = true);
    let unusual = edge.iter().filter(|tile| !is_inside[Kind::of(tile) as usize]).count();
    is_inside.contains(&true) && 2 * unusual > edge.len()
}

/// Whether `tiles` count up or down, in numbers or in letters, or repeat one bullet.
fn are_labels(tiles: &[&str]) -> bool {
    let value = |tile: &str| {
        let number = tile.split(|part: char| !part.is_ascii_digit()).find(|digits| !digits.is_empty());
        number.and_then(|digits| digits.parse().ok()).or(tile.chars().next().map(u32::from)).map_or(0, i64::from)
    };
    let all_step_by = |step: i64| tiles.windows(2).all(|pair| value(pair[1]) - value(pair[0]) == step);
    all_step_by(1) || all_step_by(-1) || all_step_by(0) && Kind::of(tiles[0]) == Kind::Symbol
}

pub(super) fn refuse_other_readings<'a>(rows: &'a [Row<'_>]) -> Result<(), ReadError> {
    let [first, second, ..] = rows else { return Ok(()) };
    let layout = Layout::of(rows.iter().map(Row::as_line), Reading::Pasted);
    let lines: Vec<Line<'_>> = layout.rows().collect();
    let [top, .., bottom] = lines[..] else { return Ok(()) };
    let tiles = |line: Line<'a>| layout.tiles(line.text);
    let width = tiles(top).count();
    if lines.iter().any(|&line| tiles(line).count() != width || tiles(line).any(str::is_empty)) {
        // Reading the tiles will name the ragged row or the empty cell.
        return Ok(());
    }
    // The inside leaves out the opposite edge too, if there is room, since labels may stand on both.
    let inner_rows = |only: usize| if lines.len() > 2 { &lines[1..lines.len() - 1] } else { &lines[only..=only] };
    let in_rows = |only: usize| inner_rows(only).iter().flat_map(|&line| tiles(line));
    let first_column = lines.iter().flat_map(|&line| tiles(line).take(1));
    let inner_columns = lines.iter().flat_map(|&line| tiles(line).skip(1).take(width.saturating_sub(2).max(1)));

    let has_word = groups(top.text).any(|group| Kind::of(group) == Kind::Word);
    let is_set_apart = first.below == Below::Gap && second.below != Below::Gap && rows.len() > 2;
    let is_comment = top.text.starts_with("# ") && tiles(top).any(|tile| word_length(tile) > 3);
    let lengths = |line: Line<'a>| tiles(line).map(word_length).max();
    let is_row_of_letters = |line: Line<'a>| lengths(line) > Some(2) && lengths(line) == lengths(top);
    let heads_table = first.below == Below::TableLine && second.below != Below::TableLine;

    let (line, other_reading, remedy) = if stands_out(first_column, inner_columns) {
        (top, "begin with a row label", "remove the labels")
    } else if stands_out(tiles(top), in_rows(1)) || has_word && is_set_apart || is_comment {
        (top, "be a title or column labels", "end such a line with `:`")
    } else if heads_table && is_alphabet(tiles(top)) && !is_alphabet(tiles(top).chain(tiles(lines[1]).take(1))) {
        (top, "be column labels", "remove them")
    } else if stands_out(tiles(bottom), in_rows(0)) {
        (bottom, "be text under the board", "remove that")
    } else if width == 1 && lines.iter().all(|&line| is_row_of_letters(line)) {
        (top, "be a row of letters with a comma after it", "remove the commas")
    } else if let Some(line) = line_with_blank_cell(&lines) {
        (line, "have a blank cell", "write `#` for a hole")
    } else {
        return Ok(());
    };
    let text = quoted(line.text);
    let readings = format!("{text} could {other_reading}, or be just its tiles; {remedy}, or end each row with `/`");
    Err(ReadError::ambiguous(readings, line.number))
}

/// `a`, `b`, `c` and so on, in either case.
fn is_alphabet<'a>(tiles: impl Iterator<Item = &'a str>) -> bool {
    tiles.zip('a'..).all(|(tile, letter)| tile.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])))
}

/// A row of single letters with room for a tile between two of them, where others have none.
fn line_with_blank_cell<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let gaps = |line: Line<'a>| line.text.split(|part| part != ' ').map(str::len).filter(|&spaces| spaces > 0);
    let of_letters = lines.iter().copied().filter(|line| groups(line.text).all(|tile| graphemes(tile).count() == 1));
    let narrowest = of_letters.clone().flat_map(gaps).min()?;
    of_letters.into_iter().find(|&line| gaps(line).any(|spaces| spaces >= narrowest + 2))
}

/// Refuses one line of long groups that are not all as long, such as `pers latg sine ter`.
pub(super) fn refuse_uneven_groups(line: Line<'_>) -> Result<(), ReadError> {
    let count = groups(line.text).count();
    if count >= 3 && 2 * groups(line.text).filter(|group| word_length(group) >= 3).count() > count {
        let readings =
            "the groups could be rows of unequal length, or the tiles of one row; mend the rows, or end with `/`";
        return Err(ReadError::ambiguous(readings, line.number));
    }
    Ok(())
}
