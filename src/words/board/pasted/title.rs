//! The lines above a board. A line is a title only if it could hardly be a row, or a ragged row would be lost.

use std::borrow::Cow;

use super::labels::{has_two_column_labels, width};
use super::{Row, ambiguous};
use crate::words::board::layout::{groups, is_number, is_separator, size_in};
use crate::words::folding::graphemes;
use crate::words::{ReadError, Tile};

pub(super) const MOST_TITLES: usize = 8;

/// Takes out a first line such as `3 3`, or one such as `3x3` that may be under a title.
pub(super) fn take_size<'a>(rows: &mut Vec<Row<'a>>) -> Option<Row<'a>> {
    let is_size = |place: usize| {
        let Row { text, .. } = &rows[place];
        let is_crossed = text.contains(char::is_alphabetic) || text.contains('×');
        let is_under_prose = || {
            rows[..place].iter().all(|above| is_prose(&above.text))
                && (is_crossed || !rows[place + 1].text.contains(char::is_numeric))
        };
        // The row of a table has been rewritten.
        matches!(text, Cow::Borrowed(_))
            && size_in(text).is_some()
            && (place == 0 || is_under_prose())
            && !has_two_column_labels(&rows[place..])
    };
    let place = (0..rows.len().saturating_sub(1).min(MOST_TITLES)).find(|&place| is_size(place))?;
    rows.drain(..=place).next_back()
}

fn is_prose(line: &str) -> bool {
    groups(line).any(|word| graphemes(word).nth(3).is_some()) && (line.contains(' ') || is_capitalised(line))
}

/// `Animals`, but not `Qu`.
pub(super) fn is_capitalised(word: &str) -> bool {
    let rest = || word.chars().skip(1);
    word.starts_with(char::is_uppercase)
        && rest().nth(1).is_some()
        && rest().all(|letter| !letter.is_uppercase())
        && rest().any(char::is_lowercase)
}

enum Verdict {
    Title,
    Row,
    Either,
}

pub(super) fn strip(rows: &mut Vec<Row<'_>>) -> Result<(), ReadError> {
    let mut titles = 0;
    while let [first, body @ ..] = &rows[titles..]
        && (body.len() >= 2 || body.len() == 1 && first.text.ends_with(':'))
        && titles < MOST_TITLES
    {
        match if body.len() == 1 { Verdict::Title } else { judge(first, body) } {
            Verdict::Title => titles += 1,
            Verdict::Row => break,
            Verdict::Either => {
                return Err(ambiguous(
                    first,
                    "this could be a title or a row; end a title with `:`, or write `/` after each row",
                ));
            }
        }
    }
    rows.drain(..titles);
    Ok(())
}

/// Refuses a last line of words under rows of single letters, if it has as many words as they have letters.
pub(super) fn refuse_footer(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let [board @ .., last] = rows else { return Ok(()) };
    let is_word = |tile: &str| graphemes(tile).nth(2).is_some() && tile.chars().all(char::is_alphabetic);
    let is_letters = |row: &Row<'_>| row.text.contains(is_separator) && !groups(&row.text).any(is_word);
    if board.len() >= 2
        && board.iter().all(is_letters)
        && last.text.contains(is_separator)
        && groups(&last.text).all(is_word)
    {
        return Err(ambiguous(
            last,
            "this could be a row, or text under the board; remove it, or write `/` after each row",
        ));
    }
    Ok(())
}

fn judge(first: &Row<'_>, body: &[Row<'_>]) -> Verdict {
    // Further titles may come next, so the board is judged by its last rows.
    let (line, board) = (&*first.text, &body[body.len() - 2..]);
    let words: Vec<&str> = groups(line).take(64).collect();
    let (columns, is_separated) = (width(&board[1].text), board[1].text.contains(is_separator));
    let is_long = |word: &str| {
        graphemes(word).nth(2).is_some() && !word.contains('|') && !word.starts_with('-') && !word.ends_with('-')
    };
    let has_long_tiles = is_separated && board.iter().any(|row| groups(&row.text).any(is_long));
    let is_set_apart = first.is_set_apart && !board[0].is_set_apart;
    let has_capital = words.iter().any(|word| is_capitalised(word));
    let has_long_word = words.iter().any(|word| is_long(word) && word.contains(char::is_alphabetic));
    let is_labelled = line.ends_with(':') || line.contains(": ") || line.starts_with("# ") && words.len() != columns;

    let lacks = |is_like: fn(char) -> bool| !board.iter().any(|row| row.text.contains(is_like));
    let is_date = line.len() >= 8
        && line.chars().all(|part| part.is_ascii_digit() || "/-.".contains(part))
        && line.contains(['/', '-']);
    // The board's own letters could not be written so.
    let is_other_style =
        has_capital && lacks(char::is_lowercase) || words.iter().any(|word| is_number(word)) && lacks(char::is_numeric);

    if columns > 2 && body.len() == columns && line.parse() == Ok(columns) || is_date && lacks(char::is_numeric) {
        Verdict::Title
    } else if width(&board[0].text) != columns || !has_long_word || line.contains('/') && !line.contains(' ') {
        Verdict::Row
    } else if is_labelled {
        Verdict::Title
    } else if let [word] = words[..] {
        let misfit = graphemes(word).count().abs_diff(columns);
        let signs = usize::from(has_capital) + usize::from(is_set_apart) + usize::from(is_separated && columns > 1);
        match (signs, misfit) {
            _ if has_long_tiles && columns == 1
                || !word.starts_with(char::is_alphabetic) && word.parse::<Tile>().is_ok() =>
            {
                Verdict::Row
            }
            (2.., 1..) | (1, 2..) => Verdict::Title,
            (2.., 0) if has_capital && is_set_apart => Verdict::Title,
            (_, 0) if is_other_style => Verdict::Either,
            // Without it, the board would be square.
            (1, 0) if is_set_apart && body.len() == columns => Verdict::Either,
            _ => Verdict::Row,
        }
    } else {
        let is_word =
            |word: &&&str| graphemes(word).nth(1).is_some() || is_number(word) || !word.contains(char::is_alphabetic);
        let is_wordy = 2 * words.iter().filter(is_word).count() > words.len();
        let fits = if is_separated {
            words.len() == columns
        } else {
            words.iter().map(|word| graphemes(word).count()).sum::<usize>() == columns
        };
        let is_all_long = words.iter().all(|word| graphemes(word).nth(1).is_some())
            && words.iter().any(|word| graphemes(word).nth(3).is_some());
        if !is_wordy || has_long_tiles && (fits || !is_set_apart) {
            Verdict::Row
        } else if !fits || is_set_apart || has_capital && is_separated || is_other_style && !is_separated {
            Verdict::Title
        } else if is_separated && is_all_long {
            Verdict::Either
        } else {
            Verdict::Row
        }
    }
}
