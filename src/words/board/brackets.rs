//! Boards written as code: `[["c", "a"], ["t", "s"]]`, `['ca', 'ts']`, `'c','a'`.
//!
//! Quotes and brackets cannot be tiles, so they only separate them. Text that does not fit is left alone, and reading
//! its tiles then names the fault.

use super::decoration::{Below, Row, closing_quote, terminated_row};
use super::tokens::{is_number, is_separator, word_length};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

enum Token {
    Open,
    Close,
    Quoted(String),
    Bare(String),
}

/// The items of one line, or of one pair of brackets within another.
struct Group {
    line: usize,
    items: Vec<String>,
}

/// Rewrites the rows from the first that is code. Those above it may be titles.
pub(super) fn strip(rows: &mut Vec<Row<'_>>) {
    let Some(first) = rows.iter().position(|row| code_in(&row.text).is_some()) else { return };
    if let Some(groups) = groups_of(&rows[first..]) {
        let pairs = rows[first..].iter().map(|row| row.text.matches(OPENING).count()).sum();
        rows.truncate(first);
        rows.extend(rows_of(groups, pairs));
    }
}

/// `line` from its first bracket or quote, if nothing comes before that but a name, as in `board = [`.
fn code_in(line: &str) -> Option<&str> {
    let value = line.rsplit_once(" = ").map(|(_, value)| value.strip_prefix("vec!").unwrap_or(value));
    let code = value.filter(|value| value.starts_with(OPENING)).unwrap_or(line);
    let mut characters = code.chars();
    let is_code = match characters.next()? {
        '[' | '{' => true,
        // `(` and `'` can also be tiles, and then have a separator after them.
        '(' => characters.next().is_none_or(|next| !is_separator(next)) && (code.contains(',') || code.contains(")(")),
        first => closing_quote(first).is_some() && characters.next().is_some_and(|next| !is_separator(next)),
    };
    is_code.then_some(code)
}

/// `None` if a string has no end, or a bad escape.
fn tokens(mut line: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    while let Some(first) = line.chars().next() {
        let mut length = first.len_utf8();
        if OPENING.contains(&first) {
            tokens.push(Token::Open);
        } else if CLOSING.contains(&first) {
            tokens.push(Token::Close);
        } else if let Some(closing) = closing_quote(first) {
            let inside = &line[length..][..line[length..].find(closing)?];
            length += inside.len() + closing.len_utf8();
            let item = if inside.contains('\\') {
                serde_json::from_str(&format!("\"{inside}\"")).ok()?
            } else {
                inside.to_owned()
            };
            tokens.push(Token::Quoted(item));
        } else if !is_separator(first) {
            length = line
                .find(|end| is_separator(end) || OPENING.contains(&end) || CLOSING.contains(&end))
                .unwrap_or(line.len());
            tokens.push(Token::Bare(line[..length].to_owned()));
        } else if line.strip_prefix([',', ';']).is_some_and(|rest| rest.trim_start_matches(' ').starts_with([',', ';']))
        {
            // Nothing between two commas is an empty tile, which is refused later.
            tokens.push(Token::Quoted(String::new()));
        }
        line = &line[length..];
    }
    Some(tokens)
}

/// `None` unless the brackets balance, and all the items or none are in quotes. So JSON's `null` is not taken for a tile.
fn groups_of(rows: &[Row<'_>]) -> Option<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut depth = 0_usize;
    let mut is_group_open = false;
    let mut has_quoted = false;
    let mut has_bare_word = false;
    for (index, row) in rows.iter().enumerate() {
        let mut items_in_pair = 0;
        for token in tokens(if index == 0 { code_in(&row.text)? } else { &row.text })? {
            has_quoted |= matches!(token, Token::Quoted(_));
            has_bare_word |= matches!(&token, Token::Bare(item) if !is_number(item));
            match token {
                Token::Open => {
                    depth += 1;
                    items_in_pair = 0;
                }
                Token::Close => {
                    depth = depth.checked_sub(1)?;
                    // In `[c][a][t]`, the brackets are around tiles and not rows.
                    is_group_open &= depth == 0 && items_in_pair == 1;
                }
                Token::Quoted(item) | Token::Bare(item) => {
                    if !std::mem::replace(&mut is_group_open, true) {
                        groups.push(Group { line: row.line, items: Vec::new() });
                    }
                    groups.last_mut()?.items.push(item);
                    items_in_pair += 1;
                }
            }
        }
        // Only within nested brackets does a row go on past the end of a line.
        is_group_open &= depth > 1;
    }
    (depth == 0 && !(has_quoted && has_bare_word) && !groups.is_empty()).then_some(groups)
}

/// Turns the items into rows of plain board text. `pairs` is the number of pairs of brackets.
fn rows_of(groups: Vec<Group>, pairs: usize) -> Vec<Row<'static>> {
    let row = |line: usize, text: String| Row { line, text: text.into(), below: Below::Nothing };
    let items = || groups.iter().flat_map(|group| group.items.iter().map(|item| (group.line, item)));
    let is_flat = pairs <= 1 && (groups.len() == 1 || groups.iter().all(|group| group.items.len() == 1));
    if is_flat && items().all(|(_, item)| word_length(item) > 1) && items().nth(1).is_some() {
        // A flat list of strings: each is a row.
        items().map(|(line, item)| row(line, format!("{item}/"))).collect()
    } else if is_flat && (pairs == 1 || groups.len() == 1) {
        // A flat list of tiles, which may make a square.
        let tiles: Vec<String> = items().map(|(_, item)| item.clone()).collect();
        vec![row(groups[0].line, terminated_row(&tiles).trim_end_matches('/').to_owned())]
    } else {
        groups.iter().map(|group| row(group.line, terminated_row(&group.items))).collect()
    }
}
