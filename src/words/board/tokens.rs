//! The small pieces of board text: separators, the groups of characters between them, and tiles with no separators.

use crate::words::segmentation::{graphemes, is_joiner, is_tatweel};
use crate::words::text::{Line, numbered_lines, trim};

/// How freely board text is interpreted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    /// It may have decoration and a size, `Qu` among capitals is one tile, and a single line may be made a square.
    #[default]
    Pasted,
    /// Every line is a row of tiles.
    Exact,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_comma_or_semicolon(character: char) -> bool {
    matches!(character, ',' | ';')
}

pub(super) fn is_separator(character: char) -> bool {
    is_space(character) || is_comma_or_semicolon(character)
}

/// White space within a line. Unicode's rarer line breaks are left in the tiles, to be refused there.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The runs of characters between separators.
pub(super) fn groups(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|group| !group.is_empty()).map(unwrap_tile)
}

/// `tile` without CSV quotes, or the direction marks that are printed around a right-to-left one.
pub(super) fn unwrap_tile(tile: &str) -> &str {
    let unquoted = tile.strip_prefix('"').and_then(|tile| tile.strip_suffix('"')).unwrap_or(tile);
    unquoted.trim_matches(['\u{200e}', '\u{200f}'])
}

/// How many letters `group` has, if it could be a word or a row. `a|o` and `de-` can only be tiles, and have 0.
pub(super) fn word_length(group: &str) -> usize {
    if group.contains(['|', '-']) { 0 } else { joined_tiles(group, Mode::Pasted).count() }
}

/// The lines that are not blank, trimmed. A spreadsheet saves a blank row as commas.
pub(super) fn nonblank_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text, 1)
        .map(|line| Line { text: trim(line.text), ..line })
        .filter(|line| !line.text.chars().all(is_separator))
}

/// The tiles of a row with no separators: one for each grapheme. In pasted text, `Qu` among capitals is one tile, and a
/// tatweel is none.
pub(super) fn joined_tiles(row: &str, mode: Mode) -> impl Iterator<Item = &str> {
    let is_capitals =
        || row.contains("Qu") && row.len() > 2 && row.split("Qu").all(|between| !between.contains(char::is_lowercase));
    let joins_qu = mode == Mode::Pasted && is_capitals();
    let mut rest = row;
    let tiles = std::iter::from_fn(move || {
        let mut next = graphemes(rest);
        let first = next.next()?;
        let is_qu = joins_qu && first == "Q" && next.next() == Some("u");
        let tile;
        (tile, rest) = rest.split_at(if is_qu { 2 } else { first.len() });
        Some(tile)
    });
    tiles.filter(move |tile| {
        !tile.chars().all(|character| is_joiner(character) || mode == Mode::Pasted && is_tatweel(character))
    })
}
