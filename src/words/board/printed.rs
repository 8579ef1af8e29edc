//! Recognises the forms that releases have printed. People store them, so they keep their meaning, even where a tile
//! looks like decoration.

use super::Tile;
use super::decoration::{is_box_drawing, unquoted};
use super::layout::{bare, filled_lines, is_number};
use crate::grid::lines;
use crate::words::folding::graphemes;

/// One line with a `/`, as `{}` prints, or a `/` at the end of each line, as `{:#}` prints where it must.
pub(super) fn has_row_marks(text: &str) -> bool {
    let mut lines = filled_lines(text);
    let is_one_line = lines.clone().nth(1).is_none();
    text.contains('/') && (is_one_line || lines.all(|line| line.text.ends_with('/')))
}

/// The rows of `text`, if it is laid out as `{:#}` prints with no row marks: on each line the same number of tiles, with
/// one space between. Format 1 put the size above a board whose first row could be taken for one.
pub(super) fn unmarked_rows(text: &str) -> Option<&str> {
    let (first, rest) = text.split_once('\n')?;
    let is_two_numbers = |line: &str| {
        line.trim_end_matches(['\r', '/']).split_once(' ').is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    if is_two_numbers(first) {
        let row_count = lines(rest).count();
        let is_size = first.trim_end() == format!("{row_count} 2") && lines(rest).next().is_some_and(is_two_numbers);
        let is_closed = row_count > 1 || rest.trim_end().ends_with('/');
        return (is_size && is_closed && is_rectangle(rest.trim_end().trim_end_matches('/'))).then_some(rest);
    }
    (!rest.is_empty() && is_rectangle(text) && !is_decorated(text)).then_some(text)
}

fn is_rectangle(text: &str) -> bool {
    let is_tile = |tile: &str| !tile.contains('"') && bare(tile).parse::<Tile>().is_ok();
    let width = lines(text).next().map_or(0, |first| first.split(' ').count());
    if width > 1 {
        return lines(text).all(|line| line.split(' ').count() == width && line.split(' ').all(is_tile));
    }
    // In one column, a comma closes each tile if any is longer than a grapheme.
    lines(text).all(|line| graphemes(line).count() == 1 && is_tile(line))
        || lines(text).all(|line| line.strip_suffix(',').is_some_and(is_tile))
}

/// A column of nothing but upright table lines, or quotes around every tile, is decoration even in a printed layout.
fn is_decorated(text: &str) -> bool {
    let is_upright = |tile: &str| tile.parse().is_ok_and(|line: char| is_box_drawing(line) && !"─━═".contains(line));
    let has_line_in = |column: usize| lines(text).all(|line| line.split(' ').nth(column).is_some_and(is_upright));
    let has_letters = text.contains(char::is_alphanumeric);
    let mut tiles = lines(text).flat_map(|line| line.trim_end_matches(',').split(' '));
    has_letters && (has_line_in(0) || has_line_in(1)) || tiles.all(|tile| unquoted(tile).is_some())
}
