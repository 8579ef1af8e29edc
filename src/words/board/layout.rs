//! Cuts plain board text into rows and tiles, without allocating.

use crate::words::folding::{graphemes, is_joiner, is_tatweel};
use crate::words::text::{Line, numbered_lines, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// Each grapheme is a tile.
    Joined,
    Separated,
    /// One line, whose separators end rows.
    Groups,
}

/// Whether to take text for more than its rows and tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reading {
    /// It may have decoration and a size, `Qu` among capitals is one tile, and a bare line is given a shape.
    #[default]
    Pasted,
    Exact,
}

/// Lines that hold nothing but tiles, and how to cut them.
#[derive(Clone, Debug)]
pub(super) struct Layout<L> {
    lines: L,
    style: Style,
    reading: Reading,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_mark(character: char) -> bool {
    matches!(character, ',' | ';')
}

pub(super) fn is_separator(character: char) -> bool {
    is_space(character) || is_mark(character)
}

/// Unicode's rarer line breaks are left in the tiles, to be refused there.
fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The runs of characters between separators.
pub(super) fn groups(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|group| !group.is_empty()).map(bare)
}

/// `tile` without CSV quotes, or the direction marks that are printed around a right-to-left one.
pub(super) fn bare(tile: &str) -> &str {
    let unquoted = tile.strip_prefix('"').and_then(|tile| tile.strip_suffix('"')).unwrap_or(tile);
    unquoted.trim_matches(['\u{200e}', '\u{200f}'])
}

/// How many letters `group` has, if it could be a word or a row. `a|o` and `de-` can only be tiles, and have 0.
pub(super) fn word_length(group: &str) -> usize {
    if group.contains(['|', '-']) { 0 } else { joined_tiles(group, Reading::Pasted).count() }
}

/// The lines that are not blank, trimmed. A spreadsheet saves a blank row as commas.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text, 1)
        .map(|line| Line { text: trim(line.text), ..line })
        .filter(|line| !line.text.chars().all(is_separator))
}

impl<'a, L: Iterator<Item = Line<'a>> + Clone> Layout<L> {
    pub(super) fn of(lines: L, reading: Reading) -> Self {
        let mut layout = Self { lines, style: Style::Joined, reading };
        if layout.bare_line().is_some_and(|line| is_rows_between_separators(line.text)) {
            layout.style = Style::Groups;
        } else if layout.rows().any(|row| row.text.contains(is_separator)) {
            layout.style = Style::Separated;
        }
        layout
    }

    /// The text, if it is one line with no `/` that is not yet known to be several rows. Its tiles may make a square.
    pub(super) fn bare_line(&self) -> Option<Line<'a>> {
        let mut lines = self.lines.clone();
        let only = lines.next().filter(|_| lines.next().is_none())?;
        (self.reading == Reading::Pasted && self.style != Style::Groups && !only.text.contains('/')).then_some(only)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Line<'a>> {
        let style = self.style;
        let ends_row = move |character| character == '/' || style == Style::Groups && is_separator(character);
        let rows = move |line: Line<'a>| line.text.split(ends_row).map(move |row| Line { text: trim(row), ..line });
        self.lines.clone().flat_map(rows).filter(|row| !row.text.is_empty())
    }

    /// Two commas or tabs with nothing between, a spreadsheet's blank cell, give an empty tile, which is then refused.
    pub(super) fn tiles(&self, row: &'a str) -> impl Iterator<Item = &'a str> {
        let (joined, separated) = if self.style == Style::Separated { ("", Some(row)) } else { (bare(row), None) };
        let fields = separated.into_iter().flat_map(|row| row.strip_suffix(is_mark).unwrap_or(row).split(is_mark));
        let fields = fields.flat_map(|field| field.trim().split('\t'));
        let words = |field: &'a str| {
            field.split(is_space).filter(|word| !word.is_empty()).chain(field.trim().is_empty().then_some(""))
        };
        joined_tiles(joined, self.reading).chain(fields.flat_map(words).map(bare))
    }
}

/// Each grapheme of `row`. In pasted text, `Qu` among capitals is one tile, and a tatweel is none.
pub(super) fn joined_tiles(row: &str, reading: Reading) -> impl Iterator<Item = &str> {
    let is_capitals =
        || row.contains("Qu") && row.len() > 2 && row.split("Qu").all(|part| !part.contains(char::is_lowercase));
    let joins_qu = reading == Reading::Pasted && is_capitals();
    let mut rest = row;
    let tiles = std::iter::from_fn(move || {
        let mut next = graphemes(rest);
        let first = next.next()?;
        let is_qu = joins_qu && first == "Q" && next.next() == Some("u");
        let tile;
        (tile, rest) = rest.split_at(if is_qu { 2 } else { first.len() });
        Some(tile)
    });
    tiles
        .filter(move |tile| !tile.chars().all(|part| is_joiner(part) || reading == Reading::Pasted && is_tatweel(part)))
}

/// Three or more groups of one length, three letters or more: `pers latg sine`.
fn is_rows_between_separators(line: &str) -> bool {
    let mut lengths = groups(line).map(word_length);
    groups(line).nth(2).is_some()
        && lengths.next().is_some_and(|first| first >= 3 && lengths.all(|length| length == first))
}
