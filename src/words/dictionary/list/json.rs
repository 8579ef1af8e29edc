//! A list that is one array of strings.

use std::borrow::Cow;

use crate::words::literal::{is_opening_quote, split_string};
use crate::words::{ReadError, ReadErrorKind};

/// What follows the opening bracket in `line`, if the line opens an array. `words = [` does too.
fn after_opening(line: &str) -> Option<&str> {
    let (before, after) = line.split_once('[')?;
    (before.is_empty() || before.trim_end().ends_with('=')).then(|| after.trim_start())
}

pub(super) fn opens_array(line: &str) -> bool {
    after_opening(line)
        .is_some_and(|rest| rest.chars().next().is_none_or(|next| is_opening_quote(next) || "{[]".contains(next)))
}

/// How far an array has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Array {
    #[default]
    Unopened,
    Open {
        line: usize,
    },
    Closed,
}

impl Array {
    /// Takes the next string from `rest`, which is what is left of a line.
    pub(super) fn next_string<'a>(
        &mut self,
        rest: &mut &'a str,
        line: usize,
    ) -> Result<Option<Cow<'a, str>>, ReadError> {
        let refuse = |kind| ReadError::new(kind, Some(line));
        if let Self::Unopened = self {
            *rest = after_opening(rest).ok_or_else(|| refuse(ReadErrorKind::Format("text before a JSON array")))?;
            *self = Self::Open { line };
        }
        loop {
            *rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || matches!(mark, ',' | ';'));
            match (rest.chars().next(), *self) {
                (None, _) => return Ok(None),
                (Some(_), Self::Closed | Self::Unopened) => {
                    return Err(refuse(ReadErrorKind::Format("text after a JSON array")));
                }
                (Some(']'), _) => (*self, *rest) = (Self::Closed, &rest[1..]),
                (Some(first), _) if is_opening_quote(first) => {
                    let string;
                    (string, *rest) = split_string(rest)
                        .ok_or_else(|| refuse(ReadErrorKind::Format("a JSON string with a bad escape or no end")))?;
                    return Ok(Some(string));
                }
                (Some(_), _) => {
                    return Err(refuse(ReadErrorKind::Format("a JSON array of something other than strings")));
                }
            }
        }
    }

    pub(super) fn finish(self) -> Result<(), ReadError> {
        match self {
            Self::Open { line } => {
                Err(ReadError::new(ReadErrorKind::Format("a JSON array that is never closed"), Some(line)))
            }
            Self::Unopened | Self::Closed => Ok(()),
        }
    }
}
