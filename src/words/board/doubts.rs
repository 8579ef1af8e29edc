//! Refuses pasted rows that make a board as they stand, but could as well mean another.
//!
//! Titles, footers and labels all lie along an edge, and are made of other stuff than the board: words above letters, or
//! numbers beside them. So an edge of words or of labels is in doubt if most of its tiles are of a [`Kind`] that the
//! middle lacks. Nothing here changes a board, and a `/` at the end of each row settles every doubt in favour of the tiles.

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
        if tile.contains(|part: char| part.is_ascii_digit()) {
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

/// Whether `edge` has words or labels, and most of its tiles are of kinds that `middle` lacks.
fn stands_out(edge: &[&str], middle: &[&str]) -> bool {
    let mut is_usual = [false; 4];
    middle.iter().for_each(|tile| is_usual[Kind::of(tile) as usize] = true);
    let unusual = edge.iter().filter(|tile| !is_usual[Kind::of(tile) as usize]).count();
    let has_word = edge.iter().any(|tile| Kind::of(tile) == Kind::Word);
    edge.len() > 1 && 2 * unusual > edge.len() && (has_word || are_counting(edge))
}

/// Whether `tiles` count up or down, in numbers or in letters.
fn are_counting(tiles: &[&str]) -> bool {
    let value = |tile: &str| {
        let number = tile.split(|part: char| !part.is_ascii_digit()).find(|digits| !digits.is_empty());
        number.and_then(|digits| digits.parse().ok()).or(tile.chars().next().map(u32::from)).map_or(0, i64::from)
    };
    [1, -1].iter().any(|&step| tiles.windows(2).all(|pair| value(pair[1]) - value(pair[0]) == step))
}

pub(super) fn refuse_other_readings<'a>(rows: &'a [Row<'_>]) -> Result<(), ReadError> {
    let [first, second, ..] = rows else { return Ok(()) };
    let layout = Layout::of(rows.iter().map(Row::as_line), Reading::Pasted);
    let lines: Vec<Line<'a>> = layout.rows().collect();
    let [top, .., bottom] = lines[..] else { return Ok(()) };
    let tiles = |line: Line<'a>| layout.tiles(line.text);
    let (height, width) = (lines.len(), tiles(top).count());
    if width == 0 || lines.iter().any(|&line| tiles(line).count() != width || tiles(line).any(str::is_empty)) {
        // Reading the tiles will name the ragged row or the empty cell.
        return Ok(());
    }
    let row = |place: usize| tiles(lines[place]).collect::<Vec<_>>();
    let column = |place: usize| lines.iter().filter_map(|&line| tiles(line).nth(place)).collect::<Vec<_>>();

    // Empty lines after some rows, but not after all, cut the text into blocks.
    let gaps: Vec<usize> = (1..rows.len()).filter(|&place| rows[place - 1].below == Below::Gap).collect();
    let gaps = if gaps.len() + 1 < rows.len() { &gaps[..] } else { &[] };
    let has_word = groups(top.text).any(|group| Kind::of(group) == Kind::Word);
    let is_comment = top.text.starts_with("# ") && tiles(top).any(|tile| word_length(tile) > 3);
    let heads_table = first.below != Below::Nothing && second.below == Below::Nothing;
    let is_row_of_letters = |&line: &Line<'a>| has_word && tiles(line).map(word_length).eq(tiles(top).map(word_length));

    let (line, other_reading, remedy) = if has_column_of_one_symbol(&row(0), lines.iter().map(|&line| tiles(line))) {
        (top, "hold a bullet or other mark that every row has", "remove the marks")
    } else if stands_out(&column(0), &column(width / 2)) {
        (top, "begin with a row label", "remove the labels")
    } else if stands_out(&column(width - 1), &column((width - 1) / 2)) {
        (top, "end with a label or a word to find", "remove those")
    } else if stands_out(&row(0), &row(height / 2)) || has_word && gaps.contains(&1) || is_comment {
        (top, "be a title or column labels", "end such a line with `:`")
    } else if heads_table && is_alphabet(tiles(top)) && !is_alphabet(tiles(top).chain(tiles(lines[1]).take(1))) {
        (top, "be column labels", "remove them")
    } else if stands_out(&row(height - 1), &row((height - 1) / 2)) {
        (bottom, "be text under the board", "remove that")
    } else if let Some(&gap) = gaps.iter().find(|&&gap| width == 1 || gap == width || height - gap == width) {
        // One side of the gap would be a square board by itself.
        (rows[gap].as_line(), "start something else after the empty line", "keep only the board")
    } else if width == 1 && lines.iter().all(is_row_of_letters) {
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

fn has_column_of_one_symbol<'a>(top: &[&str], rows: impl Iterator<Item = impl Iterator<Item = &'a str>>) -> bool {
    let mut is_alike: Vec<bool> = top.iter().map(|tile| Kind::of(tile) == Kind::Symbol).collect();
    for row in rows {
        for ((is_alike, above), tile) in is_alike.iter_mut().zip(top).zip(row) {
            *is_alike &= *above == tile;
        }
    }
    is_alike.contains(&true) && top.len() > 1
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

/// Refuses one line that looks like rows, but is not written as any: `pers latg sine ter`, or a `\n` that the shell left.
pub(super) fn refuse_rows_on_one_line(line: Line<'_>) -> Result<(), ReadError> {
    let count = groups(line.text).count();
    let has_uneven_groups = count >= 3 && 2 * groups(line.text).filter(|group| word_length(group) >= 3).count() > count;
    if has_uneven_groups || line.text.contains("\\n") {
        let readings = "this could be several rows, or the tiles of one; give rows one length, and end each with `/`";
        return Err(ReadError::ambiguous(readings, line.number));
    }
    Ok(())
}
