//! The grids of `route`: numbers, walls and arrows.

use std::str::FromStr;

use gridseek::{Grid, GridError, Offset};

use super::exit::Failure;
use super::input::{Source, read_all};
use super::lines::{at_line, count_line_feeds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Number(i64),
    Wall,
    /// A cell that can be left only by this step. The reference keeps a `Terrain` at 16 bytes.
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
    let Some(source) = Source::named_by(argument) else { return Ok(parse(argument)?) };
    source.read(|source| {
        let bytes = read_all(source)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if let Some(fault) = text.find(['\0', char::REPLACEMENT_CHARACTER]) {
            let line = 1 + count_line_feeds(&text[..fault]);
            return Err(at_line(line, "this is binary data, or not UTF-8; save it as plain text in UTF-8"));
        }
        Ok(parse(&text)?)
    })
}

/// If any row holds white space, that separates the cells. Otherwise each character is a cell.
fn parse(text: &str) -> Result<Grid<Terrain>, GridError> {
    let rows =
        text.trim_start_matches('\u{feff}').split(['\n', '\r', '/']).map(str::trim).filter(|row| !row.is_empty());
    let text = rows.collect::<Vec<_>>().join("\n");
    if text.contains(|character: char| character.is_whitespace() && character != '\n') {
        Grid::from_tokens(&text)
    } else {
        Grid::from_chars(&text, |character| character.encode_utf8(&mut [0; 4]).parse())
    }
}
