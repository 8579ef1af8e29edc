//! Boards written as code: `[["c", "a"], ["t", "s"]]`, `['ca', 'ts']`, `'c','a'`.

use std::borrow::Cow;

use super::Row;
use crate::words::board::layout::{is_number, is_separator};
use crate::words::folding::graphemes;
use crate::words::literal::{is_opening_quote, split_string};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

enum Token<'a> {
    Open,
    Close,
    Comma,
    Quoted(Cow<'a, str>),
    Bare(&'a str),
}

/// Takes the next token from `rest`. `None` at its end, or at a string that has no end, which is left in it.
fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    *rest = rest.trim_start();
    let ends_bare = |mark: char| is_separator(mark) || OPENING.contains(&mark) || CLOSING.contains(&mark);
    let token;
    (token, *rest) = match rest.chars().next()? {
        mark if OPENING.contains(&mark) => (Token::Open, &rest[1..]),
        mark if CLOSING.contains(&mark) => (Token::Close, &rest[1..]),
        ',' | ';' => (Token::Comma, &rest[1..]),
        mark if is_opening_quote(mark) => split_string(rest).map(|(string, after)| (Token::Quoted(string), after))?,
        _ => {
            let (bare, after) = rest.split_at(rest.find(ends_bare).unwrap_or(rest.len()));
            (Token::Bare(bare), after)
        }
    };
    Some(token)
}

/// The items between one pair of brackets that has no others inside, or those of one line.
#[derive(Default)]
struct Group {
    line: usize,
    /// With commas between.
    text: String,
    items: usize,
    has_quoted: bool,
    /// An item with no quotes that is not a number, such as `null`.
    has_bare_word: bool,
    awaits_item: bool,
    /// The line on which each item stands.
    item_lines: Vec<usize>,
}

impl Group {
    /// `None` if `token` has no place here.
    fn add(&mut self, token: Token<'_>, line: usize) -> Option<()> {
        let item = match &token {
            Token::Open | Token::Close => return None,
            Token::Comma if self.awaits_item || self.items == 0 => "",
            Token::Comma => {
                self.awaits_item = true;
                return Some(());
            }
            Token::Quoted(item) => item.trim(),
            Token::Bare(item) => item,
        };
        self.has_quoted |= matches!(token, Token::Quoted(_));
        self.has_bare_word |= matches!(token, Token::Bare(_)) && !is_number(item);
        self.awaits_item = matches!(token, Token::Comma);
        if self.items > 0 {
            self.text.push(ITEM_END);
        }
        self.text += item;
        self.items += 1;
        self.item_lines.push(line);
        let is_mixed = self.has_quoted && self.has_bare_word;
        (!is_mixed && !item.contains(['/', '\n', '\r', ITEM_END])).then_some(())
    }

    fn items(&self) -> impl Iterator<Item = &str> {
        self.text.split(ITEM_END)
    }

    fn as_row(&self) -> String {
        let closing = if self.items().last().is_some_and(str::is_empty) { "," } else { "" };
        self.text.replace(ITEM_END, ",") + closing
    }
}

/// No tile can hold it.
const ITEM_END: char = '\u{1f}';

fn row(number: usize, text: String) -> Row<'static> {
    Row { number, text: text.into(), is_set_apart: false }
}

pub(super) fn strip(rows: &mut Vec<Row<'_>>) {
    let opens = |row: &Row<'_>| after_name(&row.text).is_some();
    let first = rows.iter().take(super::title::MOST_TITLES + 1).position(opens);
    // The lines above may be titles.
    match first.and_then(|first| Some((first, groups_of(&rows[first..])?))) {
        Some((first, groups)) => _ = rows.splice(first.., rows_of(groups)),
        None => rows.iter_mut().for_each(unquote),
    }
}

/// The part of `line` from its opening bracket, if nothing comes before that but a name: `board =`, `{"board":`, `array(`.
fn after_name(line: &str) -> Option<&str> {
    let named =
        line.split_once(['=', ':']).filter(|(name, _)| !name.contains(',')).map_or(line, |(_, rest)| rest.trim_start());
    let called = named.trim_start_matches(|part: char| part.is_ascii_alphabetic() || "._!".contains(part));
    let is_call = called.starts_with("([") || named.starts_with("vec![");
    [line, named].into_iter().rev().find(|text| text.starts_with(OPENING)).or(is_call.then_some(called))
}

/// `None` unless the brackets balance, and all the items are in the innermost.
fn groups_of(rows: &[Row<'_>]) -> Option<Vec<Group>> {
    let (mut groups, mut open, mut depth) = (Vec::new(), None, 0_usize);
    let is_object = rows.first()?.text.starts_with('{') && rows.iter().take(2).any(|row| row.text.contains(':'));
    // A JSON object's one name may be on the line after its brace.
    let rows = if is_object && rows[0].text == "{" { &rows[1..] } else { rows };
    for (index, row) in rows.iter().enumerate() {
        let mut rest = if index == 0 { after_name(&row.text)? } else { &row.text };
        if is_object && index + 1 == rows.len() {
            rest = rest.strip_suffix('}')?;
        }
        while let Some(token) = next_token(&mut rest) {
            match (token, &mut open) {
                (Token::Open, Some(Group { items: 1.., .. })) => return None,
                (Token::Open, _) => (open, depth) = (Some(Group { line: row.number, ..Group::default() }), depth + 1),
                (Token::Close, _) => {
                    depth = depth.checked_sub(1)?;
                    groups.extend(open.take());
                }
                (Token::Comma, None) => {}
                (token, open) => open.as_mut()?.add(token, row.number)?,
            }
        }
        rest.is_empty().then_some(())?;
    }
    // `(` and `)` can be tiles.
    let is_code = rows.iter().any(|row| row.text.contains([',', '[', '{', '"', '\'']) || row.text.contains(")("));
    (is_code && depth == 0 && groups.iter().any(|group| group.items > 0)).then_some(groups)
}

fn rows_of(groups: Vec<Group>) -> Vec<Row<'static>> {
    let is_tile = |group: &Group| group.items == 1 && graphemes(&group.text).nth(2).is_none();
    match &groups[..] {
        [only]
            if only.items > 1 && only.items().all(|item| graphemes(item).nth(1).is_some() && !item.contains('|')) =>
        {
            only.items().zip(&only.item_lines).map(|(item, &line)| row(line, item.to_owned())).collect()
        }
        // A flat list that is laid out in lines of several items.
        [only] if only.item_lines.chunk_by(|a, b| a == b).all(|line| (2..only.items).contains(&line.len())) => {
            let mut items = only.items();
            let lines = only.item_lines.chunk_by(|a, b| a == b);
            lines.map(|line| row(line[0], items.by_ref().take(line.len()).collect::<Vec<_>>().join(","))).collect()
        }
        // `[c][a][t]`
        [first, second, ..] if groups.iter().all(is_tile) && first.line == second.line && !first.has_quoted => {
            let lines = groups.chunk_by(|a, b| a.line == b.line);
            lines
                .map(|line| row(line[0].line, line.iter().map(|tile| tile.text.as_str()).collect::<Vec<_>>().join(",")))
                .collect()
        }
        _ => groups
            .iter()
            .map(|group| row(group.line, if group.items == 0 { ",,".to_owned() } else { group.as_row() }))
            .collect(),
    }
}

/// Drops the quotes of a line that is nothing but quoted items.
fn unquote(row: &mut Row<'_>) {
    if !row.text.starts_with(is_opening_quote) {
        return;
    }
    let (mut group, mut rest) = (Group::default(), &*row.text);
    let is_read = std::iter::from_fn(|| next_token(&mut rest)).all(|token| group.add(token, row.number).is_some());
    // `' a '` is three tiles.
    if is_read && rest.is_empty() && !row.text.chars().nth(1).is_some_and(is_separator) {
        row.text = group.as_row().into();
    }
}

/// `cat,` `xrs,` `zbe` are rows copied from a list, though `qu,` `it,` is a column.
pub(super) fn strip_closing_commas(rows: &mut [Row<'_>]) {
    let length = |row: &Row<'_>| {
        let text = row.text.strip_suffix([',', ';']).unwrap_or(&row.text);
        if text.contains(is_separator) || text.contains(['|', '-']) { 0 } else { graphemes(text).count() }
    };
    let is_closed = |row: &Row<'_>| row.text.ends_with([',', ';']);
    if rows.len() >= 2 && is_closed(&rows[0]) && rows.iter().all(|row| length(row) >= 3) {
        rows.iter_mut().filter(|row| is_closed(row)).for_each(|row| _ = row.text.to_mut().pop());
    }
}
