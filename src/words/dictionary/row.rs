//! One line of a word list, cut into its word and the rest.

use super::SkipReason;
use crate::grid::controls_terminal;

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    /// The first column.
    pub(super) word: &'a str,
    /// The further columns, if any.
    pub(super) rest: &'a str,
}

const COLUMN_MARKS: [char; 3] = ['\t', ',', ';'];

/// A byte order mark is left inside files that were joined, and U+001A ends some DOS files.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| {
        character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
    })
}

/// A count or a frequency, in any of the usual notations.
pub(super) fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '.', '(']);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|part| part.is_ascii_digit() || ".,%)eE+-".contains(part))
}

impl<'a> Row<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        let quoted = line.strip_prefix('"').and_then(|inner| inner.split_once('"'));
        let quoted = quoted
            .filter(|(_, rest)| rest.chars().next().is_none_or(|next| next == ' ' || COLUMN_MARKS.contains(&next)));
        let (word, rest) = quoted.unwrap_or_else(|| {
            let column = line.split(COLUMN_MARKS).next().unwrap_or(line);
            let before_number = column.split_once(char::is_whitespace).filter(|(_, rest)| {
                rest.split_whitespace().next().is_some_and(|next| is_number(next) || next.starts_with('#'))
            });
            line.split_at(before_number.map_or(column, |(word, _)| word).len())
        });
        Self {
            word: trim(word),
            rest: rest.trim_matches(|mark: char| mark.is_whitespace() || COLUMN_MARKS.contains(&mark)),
        }
    }

    /// A hunspell line: a stem, then `/flags`, then fields such as `po:noun`.
    pub(super) fn stem_of(line: &'a str) -> Self {
        let has_fields = |(_, rest): &(&str, &str)| rest.trim_start().as_bytes().get(2) == Some(&b':');
        let row = Self::of(line.split_once(' ').filter(has_fields).map_or(line, |(stem, _)| stem));
        Self { word: row.word.split('/').next().unwrap_or(row.word), ..row }
    }

    pub(super) fn further_columns(self) -> impl Iterator<Item = &'a str> {
        self.rest.split(COLUMN_MARKS).map(|column| column.trim().trim_matches('"')).filter(|column| !column.is_empty())
    }

    pub(super) fn fault(self) -> Option<SkipReason> {
        let is_punctuation =
            self.word.chars().all(|part| part.is_ascii_punctuation() || crate::words::folding::is_joiner(part));
        let is_rank = !self.rest.is_empty() && is_number(self.word);
        if self.word.contains(char::is_whitespace) {
            Some(SkipReason::Phrase)
        } else if is_punctuation
            || is_rank
            || self.word.contains(|part| matches!(part, '/' | '"' | '\u{fffd}') || controls_terminal(part))
        {
            Some(SkipReason::Malformed)
        } else {
            None
        }
    }
}
