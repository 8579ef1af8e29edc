//! The grids of `route`: numbers, walls and arrows.

use std::fs::File;
use std::io::{self, Read};
use std::str::FromStr;

use gridseek::{Grid, GridError, Offset};

use super::arguments::file_in;
use super::exit::Failure;
use super::text::printable;

const MOST_BYTES: u64 = 1 << 28;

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
    let (name, grid) = match file_in(argument) {
        _ if argument == "-" => ("standard input".to_owned(), read_all(io::stdin())),
        Some(path) => (printable(path.display()), File::open(path).map_err(Failure::from).and_then(read_all)),
        None => return Ok(parse(argument)?),
    };
    grid.map_err(|error| format!("{name}: {error}").into())
}

fn read_all(source: impl Read) -> Result<Grid<Terrain>, Failure> {
    let mut bytes = Vec::new();
    if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(format!("it is over the limit of {MOST_BYTES} bytes").into());
    }
    let from_utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&units.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()).ok()
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, units @ ..] => from_utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => from_utf16(units, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    Ok(parse(&text.filter(|text| !text.contains('\0')).ok_or("this is binary data, not text in UTF-8 or UTF-16")?)?)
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
