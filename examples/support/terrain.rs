//! The grids of `route`: numbers, walls and arrows.

use std::str::FromStr;

use gridseek::{Grid, Offset, Shape};

use super::exit::Failure;
use super::input::{Source, read_all};
use super::lines::{at_line, count_line_feeds};

/// Spreadsheets save either.
const COMMAS: [char; 2] = [',', ';'];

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
    let Some(source) = Source::named_by(argument) else { return parse(argument) };
    source.read(|source| {
        let bytes = read_all(source)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if let Some(fault) = text.find(['\0', char::REPLACEMENT_CHARACTER]) {
            let line = 1 + count_line_feeds(&text[..fault]);
            return Err(at_line(line, "this is binary data, or not UTF-8; save it as plain text in UTF-8"));
        }
        parse(&text)
    })
}

/// A first line that cannot be a row may give the numbers of rows and columns.
fn parse(text: &str) -> Result<Grid<Terrain>, Failure> {
    let rows = text.trim_start_matches('\u{feff}').split(['\n', '\r', '/']);
    let rows: Vec<&str> =
        rows.map(|row| row.trim_start().trim_end_matches(is_separator)).filter(|row| !row.is_empty()).collect();
    let error = match parse_rows(&rows) {
        Ok(grid) => return Ok(grid),
        Err(error) => error,
    };
    let Some((size, Ok(grid))) = rows.split_first().and_then(|(first, rest)| Some((size_in(first)?, parse_rows(rest))))
    else {
        return Err(error);
    };
    if grid.shape() == size {
        Ok(grid)
    } else {
        Err(format!("row 1 is neither a row like the others, nor their size, which is {}", grid.shape()).into())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || COMMAS.contains(&character)
}

fn size_in(line: &str) -> Option<Shape> {
    let (rows, cols) = line.split_once(|character| is_separator(character) || matches!(character, 'x' | 'X'))?;
    Shape::new(rows.parse().ok()?, cols.trim().parse().ok()?).ok()
}

/// If any row holds white space or commas, those separate the cells. Otherwise each character is a cell.
fn parse_rows(rows: &[&str]) -> Result<Grid<Terrain>, Failure> {
    let mut text = rows.join("\n");
    if COMMAS.iter().any(|&comma| text.contains(comma)) {
        if let Some(index) = rows.iter().position(|row| row.split(COMMAS).any(|cell| cell.trim().is_empty())) {
            return Err(format!("row {} has an empty cell; write . for 0, or # for a wall", index + 1).into());
        }
        text = text.replace(COMMAS, " ");
    }
    Ok(if text.contains(|character: char| character.is_whitespace() && character != '\n') {
        Grid::from_tokens(&text)?
    } else {
        Grid::from_chars(&text, |character| character.encode_utf8(&mut [0; 4]).parse())?
    })
}
