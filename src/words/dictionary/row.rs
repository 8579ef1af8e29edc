//! One line of a word list, cut into its word and the rest.

use super::SkipReason;
use crate::text::controls_terminal;
use crate::words::folding::{is_invisible, is_joiner};
use crate::words::text::trim;

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    /// The first column.
    pub(super) word: &'a str,
    /// The further columns, if any.
    pub(super) rest: &'a str,
}

const COLUMN_MARKS: [char; 3] = ['\t', ',', ';'];

/// Whether a line ends inside a quoted field, given whether it began in one.
pub(super) fn ends_in_quotes(line: &str, mut in_quotes: bool) -> bool {
    // A quote in the middle of a field, as in `12" record`, opens nothing.
    let mut may_open = !in_quotes;
    for character in line.chars() {
        let toggles = character == '"' && (in_quotes || may_open);
        in_quotes ^= toggles;
        may_open = toggles || COLUMN_MARKS.contains(&character);
    }
    in_quotes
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
        let word = self.word;
        let is_punctuation = word.chars().all(|part| part.is_ascii_punctuation() || is_joiner(part));
        let is_rank = !self.rest.is_empty() && is_number(word);
        let is_other_form = word.starts_with('\'') && word.ends_with('\'') && word.len() > 3
            || word.rsplit_once([':', '=']).is_some_and(|(_, rest)| is_number(rest));
        let is_foreign =
            |part| matches!(part, '/' | '"' | '|' | '\u{fffd}') || is_invisible(part) || controls_terminal(part);
        if word.contains(char::is_whitespace) {
            Some(SkipReason::Phrase)
        } else {
            (is_punctuation || is_rank || is_other_form || word.contains(is_foreign)).then_some(SkipReason::Malformed)
        }
    }
}
