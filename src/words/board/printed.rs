//! Recognises the forms that releases have printed. People store them, so they keep their meaning, even where a tile
//! looks like decoration.

use super::Tile;
use super::decoration::unquoted;
use super::tokens::{is_number, nonblank_lines, unwrap_tile};
use crate::grid::lines;
use crate::words::segmentation::graphemes;

/// One line with a `/`, as `{}` prints, or a `/` at the end of each line, as `{:#}` prints where it must.
pub(super) fn has_row_slashes(text: &str) -> bool {
    let mut lines = nonblank_lines(text);
    let is_one_line = lines.clone().nth(1).is_none();
    text.contains('/') && (is_one_line || lines.all(|line| line.text.ends_with('/')))
}

/// The rows of `text`, if it is laid out as `{:#}` prints with no slashes: on each line the same number of tiles, with
/// one space between.
///
/// Releases have printed two formats. The first put the size above a board whose first row could be taken for a size.
/// That line is left out of the result.
pub(super) fn unmarked_rows(text: &str) -> Option<&str> {
    let (first, rest) = text.split_once('\n')?;
    let is_two_numbers = |line: &str| {
        line.trim_end_matches(['\r', '/']).split_once(' ').is_some_and(|(one, two)| is_number(one) && is_number(two))
    };
    let row_count = lines(rest).count();
    // Above two rows or more, these cannot be a size, and the second format printed them as a first row.
    let is_first_row = ["0 1", "1 2"].contains(&first) && row_count > 1;
    if is_two_numbers(first) && !is_first_row {
        let is_size = first.trim_end() == format!("{row_count} 2") && lines(rest).next().is_some_and(is_two_numbers);
        let is_closed = row_count > 1 || rest.trim_end().ends_with('/');
        return (is_size && is_closed && is_rectangle(rest.trim_end().trim_end_matches('/'))).then_some(rest);
    }
    (row_count > 0 && is_rectangle(text) && !is_decorated(text)).then_some(text)
}

fn is_rectangle(text: &str) -> bool {
    let is_tile = |tile: &str| !tile.contains('"') && unwrap_tile(tile).parse::<Tile>().is_ok();
    let width = lines(text).next().map_or(0, |first| first.split(' ').count());
    if width > 1 {
        return lines(text).all(|line| line.split(' ').count() == width && line.split(' ').all(is_tile));
    }
    // In one column, a comma closes each tile if any is longer than a grapheme.
    lines(text).all(|line| graphemes(line).count() == 1 && is_tile(line))
        || lines(text).all(|line| line.strip_suffix(',').is_some_and(is_tile))
}

/// A table drawn with `│`, or quotes around every tile, is decoration even though it is laid out as a printed board.
fn is_decorated(text: &str) -> bool {
    let is_line = |tile: &str| matches!(tile, "│" | "┃" | "║");
    let is_ruled = |row: &str| {
        let tiles: Vec<&str> = row.split(' ').collect();
        let is_framed = is_line(tiles[0]) && is_line(tiles[tiles.len() - 1]);
        tiles.len() > 2 && (is_framed || tiles.iter().skip(1).step_by(2).all(|tile| is_line(tile)))
    };
    let mut tiles = lines(text).flat_map(|line| line.trim_end_matches(',').split(' '));
    lines(text).all(is_ruled) && text.contains(char::is_alphanumeric) || tiles.all(|tile| unquoted(tile).is_some())
}
