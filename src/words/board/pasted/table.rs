//! Table lines and bars, a spreadsheet's tabs, and other scripts' commas.

use std::borrow::Cow;

use super::Row;
use crate::words::board::layout::is_separator;
use crate::words::text::{Line, numbered_lines, trim};

const OTHER_COMMAS: [char; 6] = ['、', '，', '､', '،', '؛', '；'];

fn is_box_drawing(character: char) -> bool {
    ('─'..='╿').contains(&character)
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '｜' | '¦') || is_box_drawing(character)
}

/// Whether `line` is a line of a table and holds no tile. `=`, `+` and the like can be tiles too.
fn is_rule(line: &str, has_symbol_tiles: bool) -> bool {
    let is_tile_too = |mark: char| "=_~*".contains(mark);
    let is_part = |mark: char| is_bar(mark) || is_tile_too(mark) || is_separator(mark) || "-+:—–".contains(mark);
    let is_stroke =
        |mark: char| is_bar(mark) || mark == '-' || !has_symbol_tiles && (is_tile_too(mark) || "—–".contains(mark));
    let is_row_of_symbols = line.contains(is_tile_too) && line.contains(' ') && !line.contains("==");
    line.chars().all(is_part) && line.chars().filter(|&mark| is_stroke(mark)).nth(1).is_some() && !is_row_of_symbols
}

/// The lines of `text` that may hold tiles, with commas between the cells of a table.
pub(super) fn rows_of(text: &str) -> Vec<Row<'_>> {
    let lines = || numbered_lines(text, 1);
    let is_mixed = |line: &str| line.contains(char::is_alphanumeric) && line.contains(['=', '_', '~', '*']);
    let has_symbol_tiles = !text.contains(char::is_alphanumeric) || lines().skip(1).any(|line| is_mixed(line.text));
    let is_filled = |line: &Line<'_>| {
        let text = trim(line.text);
        !text.chars().all(|mark| is_separator(mark) || OTHER_COMMAS.contains(&mark)) && !is_rule(text, has_symbol_tiles)
    };
    let named_separator = lines().find(is_filled).and_then(|first| named_separator(trim(first.text)));
    let filled = || lines().filter(is_filled).skip(usize::from(named_separator.is_some()));
    let is_tabbed = |line: &Line<'_>| line.text.trim_start().contains('\t');
    let indent = filled().filter(is_tabbed).map(|line| leading_tabs(line.text)).min();
    let most_tabs = filled().map(|line| trim(line.text).matches('\t').count()).max().unwrap_or(0);
    let has_bare_bars =
        filled().nth(1).is_some() && filled().last().is_some_and(|last| !trim(last.text).contains(is_separator));

    let mut rows: Vec<Row<'_>> = Vec::new();
    for line in filled() {
        if let Some(last) = rows.last_mut() {
            last.is_set_apart = last.number + 1 < line.number;
        }
        let text = trim(line.text);
        let mut text =
            without_bars(Some(without_bold(text)).filter(|plain| !plain.contains('*')).unwrap_or(text), has_bare_bars);
        let is_comma = |mark: char| OTHER_COMMAS.contains(&mark) || Some(mark) == named_separator && mark != '\t';
        if text.contains(is_comma) {
            text = text.replace(is_comma, ",").into();
        }
        // Trimming a spreadsheet's row would lose its blank edge cells. Commas keep them.
        if indent.is_some_and(|indent| leading_tabs(line.text) > indent) {
            text = format!(",{text}").into();
        } else if line.text.ends_with('\t')
            && text.contains(char::is_alphabetic)
            && text.matches('\t').count() < most_tabs
            && !text.contains(' ')
        {
            text += ",,";
        }
        rows.push(Row { number: line.number, text, is_set_apart: false });
    }
    // A Markdown code fence.
    let is_fence = |row: &Row<'_>| row.text.starts_with("```");
    if rows.len() >= 4 && rows.last().is_some_and(is_fence) {
        rows.retain(|row| !is_fence(row));
    }
    rows
}

fn leading_tabs(line: &str) -> usize {
    line.chars()
        .take_while(|&character| trim(character.encode_utf8(&mut [0; 4])).is_empty())
        .filter(|&space| space == '\t')
        .count()
}

/// Excel's `sep=;`.
fn named_separator(line: &str) -> Option<char> {
    let mark = line.trim_matches('"').strip_prefix("sep=")?;
    if mark.is_empty() { Some('\t') } else { mark.parse().ok() }
}

/// A `|` between letters is an either-or tile, unless the row has a frame and no spaced bars, or the board has no other separator.
fn without_bars(line: &str, has_bare_bars: bool) -> Cow<'_, str> {
    if !line.contains(is_bar) {
        return line.into();
    }
    let inside = line.strip_prefix(is_bar).unwrap_or(line);
    let inside = inside.strip_suffix(is_bar).unwrap_or(inside);
    let splits_at_every_bar =
        if inside.len() < line.len() { !inside.contains(" | ") } else { has_bare_bars && !inside.contains(' ') };
    let mut cells = vec![String::new()];
    for (place, character) in inside.char_indices() {
        let (before, after) = (&inside[..place], &inside[place + character.len_utf8()..]);
        let is_escaped = before.ends_with('\\');
        let is_spaced = before.ends_with(' ') || after.starts_with(' ');
        if is_bar(character) && !is_escaped && (character != '|' || is_spaced || splits_at_every_bar) {
            cells.push(String::new());
        } else if let Some(cell) = cells.last_mut().filter(|_| character != '\\' || !after.starts_with('|')) {
            cell.push(character);
        }
    }
    let cells: Vec<&str> = cells.iter().map(|cell| without_bold(trim(cell))).collect();
    let closing = if cells.last().is_some_and(|last| last.is_empty()) { "," } else { "" };
    (cells.join(",") + closing).into()
}

fn without_bold(cell: &str) -> &str {
    cell.strip_prefix("**").and_then(|cell| cell.strip_suffix("**")).unwrap_or(cell)
}
