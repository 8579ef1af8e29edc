//! Row numbers, and the column labels that go with them.

use super::{Row, ambiguous};
use crate::words::ReadError;
use crate::words::board::layout::{groups, is_number, is_separator};
use crate::words::folding::graphemes;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Number(usize),
    Letter(u8),
}

impl Label {
    fn of(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(Self::Letter(letter)),
            _ => text.parse().ok().filter(|_| is_number(text)).map(Self::Number),
        }
    }

    fn is_first(self) -> bool {
        matches!(self, Self::Number(0 | 1) | Self::Letter(b'a' | b'A'))
    }

    fn follows(self, before: Self) -> bool {
        match (before, self) {
            (Self::Number(before), Self::Number(number)) => number.checked_sub(before) == Some(1),
            (Self::Letter(before), Self::Letter(letter)) => letter == before + 1,
            _ => false,
        }
    }
}

/// A row that begins with something like `1 `, `2. `, `C) ` or `Row 4: `.
struct Labelled<'a> {
    label: Label,
    /// No tile could be written so.
    is_marked: bool,
    rest: &'a str,
}

impl<'a> Labelled<'a> {
    fn of(row: &'a str) -> Option<Self> {
        let named = row.get(..3).filter(|name| name.eq_ignore_ascii_case("row")).map(|_| row[3..].trim_start());
        let text = named.filter(|text| text.starts_with(|first: char| first.is_ascii_digit())).unwrap_or(row);
        let (label, rest) = text.split_at(text.find(|mark: char| !mark.is_ascii_alphanumeric())?);
        let label = Label::of(label)?;
        // `a.b` has a hole in the middle, and `1.5` may.
        let is_before_tiles = |after: &&str| {
            rest.starts_with(':')
                || after.starts_with(is_separator)
                || matches!(label, Label::Number(_))
                    && after.starts_with(char::is_alphabetic)
                    && graphemes(after).nth(1).is_some()
        };
        let marked = rest.strip_prefix(['.', ')', ':', '|']).filter(is_before_tiles);
        let rest = marked.or(rest.starts_with(is_separator).then_some(rest))?.trim_start_matches(' ');
        let rest = rest.strip_prefix(is_separator).unwrap_or(rest).trim_start_matches(' ');
        // Some tables have the label on both sides.
        let is_repeat = |&(_, last): &(&str, &str)| is_number(last) && Label::of(last) == Some(label);
        let rest = rest
            .rsplit_once(is_separator)
            .filter(is_repeat)
            .filter(|(tiles, _)| !tiles.contains(char::is_numeric))
            .map_or(rest, |(tiles, _)| tiles);
        (!rest.is_empty()).then_some(Self { label, is_marked: marked.is_some() || text.len() < row.len(), rest })
    }
}

pub(super) fn width(row: &str) -> usize {
    if row.contains(is_separator) { groups(row).count() } else { graphemes(row).count() }
}

/// The first label, if `row` counts off `columns` columns.
fn column_labels(row: &str, columns: usize) -> Option<Label> {
    let labels: Vec<Label> = if row.contains(is_separator) {
        groups(row).map(Label::of).collect::<Option<_>>()?
    } else {
        graphemes(row).map(Label::of).collect::<Option<_>>()?
    };
    let counts = labels.len() == columns && labels.windows(2).all(|pair| pair[1].follows(pair[0]));
    labels.first().copied().filter(|first| counts && first.is_first() && columns > 1)
}

/// Where the last rows begin that count up from the first label, or down to it as on a chessboard.
fn first_labelled(rows: &[Row<'_>]) -> Option<usize> {
    let label = |index: usize| Labelled::of(&rows[index].text).map(|labelled| labelled.label);
    let last = rows.len().checked_sub(1)?;
    let counts_down = label(last)?.is_first();
    let is_in_step = |&index: &usize| {
        label(index)
            .zip(label(index + 1))
            .is_some_and(|(upper, lower)| if counts_down { upper.follows(lower) } else { lower.follows(upper) })
    };
    let first = (0..last).rev().take_while(is_in_step).last()?;
    (counts_down || label(first)?.is_first()).then_some(first)
}

pub(super) fn strip(rows: &mut Vec<Row<'_>>) -> Result<(), ReadError> {
    let has_digit = |text: &str| text.contains(|part: char| part.is_ascii_digit());
    let Some(first) = first_labelled(rows) else { return Ok(()) };
    let labelled: Vec<Labelled<'_>> = rows[first..].iter().filter_map(|row| Labelled::of(&row.text)).collect();
    let header =
        first.checked_sub(1).filter(|&above| column_labels(&rows[above].text, width(labelled[0].rest)).is_some());
    let with_digits = labelled.iter().filter(|row| has_digit(row.rest)).count();
    let is_certain = header.is_some() || labelled.iter().all(|row| row.is_marked);
    let is_joined = labelled.iter().all(|row| !row.rest.contains(is_separator) && graphemes(row.rest).nth(2).is_some());
    match labelled[0].label {
        _ if is_certain || is_joined && with_digits == 0 => {}
        Label::Number(_) if with_digits == 0 => {}
        Label::Number(_) if with_digits < labelled.len() || is_joined => {
            return Err(ambiguous(
                &rows[first],
                "the first column could be row numbers or tiles; write `1.` for a row number, or `/` after each row of tiles",
            ));
        }
        Label::Number(_) | Label::Letter(_) => return Ok(()),
    }
    let rests: Vec<String> = labelled.iter().map(|row| row.rest.to_owned()).collect();
    rows[first..].iter_mut().zip(rests).for_each(|(row, rest)| row.text = rest.into());
    header.into_iter().for_each(|header| _ = rows.remove(header));
    super::brackets::strip(rows);
    Ok(())
}

/// Drops a bullet that begins each of the last rows, and is nowhere else.
pub(super) fn strip_bullets(rows: &mut [Row<'_>]) {
    let Some(bullet) = rows.last().and_then(|last| last.text.chars().next()).filter(|&first| "•◦▪*>-".contains(first))
    else {
        return;
    };
    let after_bullet =
        |row: &Row<'_>| Some(row.text.strip_prefix(bullet)?.strip_prefix([' ', '\t'])?.trim_start().to_owned());
    let rests: Vec<String> = rows.iter().rev().map_while(after_bullet).collect();
    let above = &rows[..rows.len() - rests.len()];
    let is_tile = |text: &str| groups(text).any(|tile| tile.chars().eq([bullet]));
    if rests.len() >= 2
        && above.len() <= 2
        && !rests.iter().any(|rest| is_tile(rest))
        && !above.iter().any(|row| is_tile(&row.text))
        && above.iter().all(|row| width(&row.text) != 1 + width(&rests[0]))
    {
        rows.iter_mut().rev().zip(rests).for_each(|(row, rest)| row.text = rest.into());
    }
}

/// Whether the first row is `1 2` or `0 1` above rows with labels, and so no size.
pub(super) fn has_two_column_labels(rows: &[Row<'_>]) -> bool {
    first_labelled(&rows[1..]) == Some(0) && column_labels(&rows[0].text, 2).is_some()
}

/// `1 2 3` above letters, or `A B C` set apart above small letters.
pub(super) fn strip_lone_column_labels(rows: &mut Vec<Row<'_>>) {
    let Some(last) = rows.last() else { return };
    let columns = width(&last.text);
    let mut top = rows.iter().take(super::title::MOST_TITLES + 1).enumerate();
    let Some((place, label)) = top.find_map(|(place, row)| Some((place, column_labels(&row.text, columns)?))) else {
        return;
    };
    let lacks = |is_like: fn(char) -> bool| {
        rows.len() > place + 2 && rows[place + 1..].iter().all(|row| !row.text.contains(is_like))
    };
    let is_header = match label {
        Label::Number(_) => {
            lacks(char::is_numeric) && rows[..place].iter().all(|row| width(&row.text) != columns || row.is_set_apart)
        }
        Label::Letter(letter) => place == 0 && letter == b'A' && rows[0].is_set_apart && lacks(char::is_uppercase),
    };
    if is_header {
        rows.remove(place);
    }
}

/// Refuses `1 cat`, `2 xrs`, `4 zbe`, which would be two columns.
pub(super) fn refuse_leftovers(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let is_label_and_run = |row: &Row<'_>| {
        let mut parts = groups(&row.text);
        let (Some(first), Some(second), None) = (parts.next(), parts.next(), parts.next()) else { return false };
        let is_run = |part: &str| graphemes(part).nth(2).is_some() && part.chars().all(char::is_alphabetic);
        is_number(first) && is_run(second) || is_run(first) && is_number(second)
    };
    match rows {
        [first, _, ..] if rows.iter().all(is_label_and_run) => Err(ambiguous(
            first,
            "the numbers could be tiles, or row numbers that are out of order or place; remove them, or write `/` after each row of tiles",
        )),
        _ => Ok(()),
    }
}
