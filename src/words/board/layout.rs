//! Cuts plain board text into rows and tiles, without allocating.

use crate::words::folding::{graphemes, is_joiner};
use crate::words::text::{Line, numbered_lines, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// Each grapheme is a tile.
    Graphemes,
    Separated,
    /// One line, whose separators end rows.
    Groups,
}

/// Whether to take text for more than its rows and tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Guessing {
    /// Decoration, a size, `Qu`, and the shape of a bare line.
    #[default]
    On,
    Off,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout<'a> {
    text: &'a str,
    pub(super) header: Option<Line<'a>>,
    pub(super) has_several_lines: bool,
    /// One bare line, whose tiles may make a square.
    pub(super) may_be_square: bool,
    style: Style,
    guessing: Guessing,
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

pub(super) fn groups(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|group| !group.is_empty()).map(unquote)
}

fn unquote(text: &str) -> &str {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

/// The two numbers of a line such as `3 4` or `3x4`.
pub(super) fn size_in(line: &str) -> Option<[&str; 2]> {
    let crossed = line.split_once(['x', 'X', '×']).filter(|_| !line.contains(['\t', ',', ';']));
    let mut numbers = groups(line);
    let size = match crossed {
        Some((rows, cols)) => [trim(rows), trim(cols)],
        None => Some([numbers.next()?, numbers.next()?]).filter(|_| numbers.next().is_none())?,
    };
    size.into_iter().all(is_number).then_some(size)
}

/// Whether `text` is in a form that the library prints, which is read with no guessing: one line with a `/`, or a `/`
/// at the end of each line.
pub(super) fn is_printed_form(text: &str) -> bool {
    let mut lines = filled_lines(text);
    let is_one_line = lines.clone().nth(1).is_none();
    text.contains('/') && (is_one_line || lines.all(|line| line.text.ends_with('/')))
}

/// A spreadsheet saves a blank row as commas.
fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text, 1)
        .map(|line| Line { text: trim(line.text), ..line })
        .filter(|line| !line.text.chars().all(is_separator))
}

impl<'a> Layout<'a> {
    pub(super) fn of(text: &'a str, guessing: Guessing) -> Self {
        let mut lines = filled_lines(text);
        let (first, has_several_lines) = (lines.next(), lines.next().is_some());
        let first = first.filter(|_| guessing == Guessing::On);
        let is_header = |line: &Line<'_>| has_several_lines && size_in(line.text).is_some();
        let bare_line = first.map(|line| line.text).filter(|line| !has_several_lines && !line.contains('/'));
        let mut layout = Self {
            text,
            header: first.filter(is_header),
            has_several_lines,
            may_be_square: bare_line.is_some(),
            style: Style::Graphemes,
            guessing,
        };
        if bare_line.is_some_and(is_groups) {
            (layout.style, layout.may_be_square) = (Style::Groups, false);
        } else if layout.rows().any(|row| row.text.contains(is_separator)) {
            layout.style = Style::Separated;
        }
        layout
    }

    pub(super) fn rows(self) -> impl Iterator<Item = Line<'a>> {
        let ends_row = move |character| character == '/' || self.style == Style::Groups && is_separator(character);
        let rows = move |line: Line<'a>| line.text.split(ends_row).map(move |row| Line { text: trim(row), ..line });
        filled_lines(self.text)
            .skip(usize::from(self.header.is_some()))
            .flat_map(rows)
            .filter(|row| !row.text.is_empty())
    }

    /// Two commas or tabs with nothing between, a spreadsheet's blank cell, give an empty tile, which is then refused.
    pub(super) fn tiles(self, row: &'a str) -> impl Iterator<Item = &'a str> {
        let (joined, separated) = if self.style == Style::Separated { ("", Some(row)) } else { (unquote(row), None) };
        let fields = separated.into_iter().flat_map(|row| row.strip_suffix(is_mark).unwrap_or(row).split(is_mark));
        let fields = fields.flat_map(|field| field.trim().split('\t'));
        let words = |field: &'a str| {
            field.split(is_space).filter(|word| !word.is_empty()).chain(field.trim().is_empty().then_some(""))
        };
        // Drawings put direction marks around right-to-left tiles.
        let bare = |tile| unquote(tile).trim_matches(['\u{200e}', '\u{200f}']);
        joined_tiles(joined, self.guessing).chain(fields.flat_map(words).map(bare))
    }
}

/// Each grapheme of `row`. Among capitals, `Qu` is one tile.
fn joined_tiles(row: &str, guessing: Guessing) -> impl Iterator<Item = &str> {
    let is_capitals =
        || row.contains("Qu") && row.len() > 2 && row.split("Qu").all(|part| !part.contains(char::is_lowercase));
    let (joins_qu, mut rest) = (guessing == Guessing::On && is_capitals(), row);
    let tiles = std::iter::from_fn(move || {
        let mut next = graphemes(rest);
        let first = next.next()?;
        let tile;
        (tile, rest) =
            rest.split_at(if joins_qu && first == "Q" && next.next() == Some("u") { 2 } else { first.len() });
        Some(tile)
    });
    tiles.filter(|tile| !tile.chars().all(is_joiner))
}

fn is_groups(line: &str) -> bool {
    let mut lengths = groups(line)
        .map(|group| if group.contains(['|', '-']) { 0 } else { joined_tiles(group, Guessing::On).count() });
    line.contains(is_separator)
        && groups(line).nth(2).is_some()
        && lengths.next().is_some_and(|first| first >= 3 && lengths.all(|length| length == first))
}
