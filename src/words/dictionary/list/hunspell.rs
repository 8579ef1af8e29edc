//! The lines of a hunspell `.dic` file.

use std::borrow::Cow;

use crate::words::text::trim;

/// `cat/SM po:noun`.
pub(super) struct Stem<'a> {
    pub(super) word: Cow<'a, str>,
    pub(super) flags: Option<&'a str>,
}

pub(super) fn is_comment(untrimmed_line: &str) -> bool {
    untrimmed_line.starts_with(['\t', '/'])
}

impl<'a> Stem<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        let line = line.split('\t').next().unwrap_or(line);
        let begins_note = |rest: &[u8]| rest.get(2) == Some(&b':') || rest.starts_with(b"#");
        let notes =
            line.match_indices(' ').map(|(place, _)| place).find(|&place| begins_note(&line.as_bytes()[place + 1..]));
        let entry = &line[..notes.unwrap_or(line.len())];
        let slash = entry.match_indices('/').map(|(place, _)| place).find(|&place| !entry[..place].ends_with('\\'));
        let word = trim(&entry[..slash.unwrap_or(entry.len())]);
        Self {
            word: if word.contains('\\') { word.replace("\\/", "/").into() } else { word.into() },
            flags: slash.map(|slash| entry[slash + 1..].split(' ').next().unwrap_or_default()),
        }
    }

    /// Whether it has flags that could not be the second word of `and/or`.
    pub(super) fn is_plainly_flagged(&self) -> bool {
        self.flags.is_some_and(|flags| flags.chars().nth(1).is_none() || !flags.chars().all(char::is_lowercase))
    }
}
