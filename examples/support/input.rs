//! Opens the file, or the standard input, that an argument names.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::exit::Failure;
use super::text::printable;

const MAX_FILE_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    Stdin,
    File(&'a Path),
}

impl<'a> Source<'a> {
    /// What a grid's argument names. `None` if it is the grid itself.
    pub(crate) fn named_by(argument: &'a str) -> Option<Self> {
        if argument == "-" {
            return Some(Self::Stdin);
        }
        // A missing `board.txt` is an error, not a grid. `../..` is a grid, though it names a directory too.
        let path = Path::new(argument);
        (has_extension(argument) || path.exists() && !path.is_dir()).then_some(Self::File(path))
    }

    /// Opens the source for `read`, and names it in any error.
    pub(crate) fn read<T>(self, read: impl FnOnce(&mut dyn Read) -> Result<T, Failure>) -> Result<T, Failure> {
        let result = match self {
            Self::Stdin => read(&mut io::stdin()),
            Self::File(path) => File::open(path).map_err(Failure::from).and_then(|mut file| read(&mut file)),
        };
        result.map_err(|error| format!("{self}: {error}").into())
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => f.write_str(&printable(path.display())),
        }
    }
}

fn has_extension(argument: &str) -> bool {
    let Some((stem, extension)) = argument.rsplit_once('.') else { return false };
    // `.` is also a cell, so with slashes it takes three characters to make an extension: `ab/c.d` is a grid.
    let min_len = if argument.contains('/') { 3 } else { 1 };
    stem.ends_with(|last: char| last.is_alphanumeric() || last == ')')
        && extension.len() >= min_len
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && extension.contains(char::is_alphabetic)
}

pub(crate) fn read_all(source: &mut dyn Read) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(format!("it is over the limit of {MAX_FILE_BYTES} bytes").into());
    }
    Ok(bytes)
}
