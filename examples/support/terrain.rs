//! The grids of `route`: numbers, walls and arrows.

use std::str::FromStr;

use gridseek::{Grid, GridError, Offset};

use super::exit::Failure;
use super::input::{Source, count_line_feeds, read_all};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Number(i64),
    Wall,
    /// Left only this way.
    Arrow(&'static Offset),
}

impl Terrain {
    pub(crate) fn value(self) -> i64 {
        if let Self::Number(number) = self { number } else { 0 }
    }
}

impl FromStr for Terrain {
    type Err = &'static str;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.as_bytes() {
            b"#" => Self::Wall,
            b"." => Self::Number(0),
            b"<" => Self::Arrow(&Offset::LEFT),
            b">" => Self::Arrow(&Offset::RIGHT),
            b"^" => Self::Arrow(&Offset::UP),
            b"v" => Self::Arrow(&Offset::DOWN),
            _ => Self::Number(text.parse().map_err(|_| "expected a 64-bit integer, or one of # . < > ^ v")?),
        })
    }
}

/// `argument` is `-` for standard input, the name of a file, or the grid itself.
pub(crate) fn read(argument: &str) -> Result<Grid<Terrain>, Failure> {
    let Some(source) = Source::of(argument) else { return Ok(parse(argument)?) };
    source.read(|source| {
        let bytes = read_all(source)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if let Some(fault) = text.find(['\0', char::REPLACEMENT_CHARACTER]) {
            let line = 1 + count_line_feeds(&text[..fault]);
            return Err(
                format!("line {line}: this is binary data, or not UTF-8; save it as plain text in UTF-8").into()
            );
        }
        Ok(parse(&text)?)
    })
}

fn parse(text: &str) -> Result<Grid<Terrain>, GridError> {
    let rows =
        text.trim_start_matches('\u{feff}').split(['\n', '\r', '/']).map(str::trim).filter(|row| !row.is_empty());
    let text = rows.collect::<Vec<_>>().join("\n");
    if text.contains(|mark: char| mark.is_whitespace() && mark != '\n') {
        Grid::from_tokens(&text)
    } else {
        Grid::from_chars(&text, |mark| mark.encode_utf8(&mut [0; 4]).parse())
    }
}
