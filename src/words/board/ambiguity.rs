//! Refuses pasted rows that make a board as they stand, but could as well mean another:
//!
//! ```text
//! 1 c a t
//! 2 d o g     Is the first column tiles, or row labels?
//! ```
//!
//! Titles, footers and labels all lie along an edge, and differ in kind from the board: words above letters, or numbers
//! beside them. So an edge is suspect if most of its tiles are of a [`Kind`] that the middle row or column lacks. Nothing
//! here changes a board, and text with a `/` at the end of each row is never checked.

use super::decoration::{Below, Row};
use super::layout::{Layout, Source};
use super::tokens::{Mode, groups, word_length};
use crate::text::quoted;
use crate::words::ReadError;
use crate::words::segmentation::graphemes;
use crate::words::text::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The usual tiles: one letter or two, `a|o`, `de-`, a hole or a wildcard.
    Letter,
    Word,
    Number,
    /// Such as a bullet, or `a)`.
    Symbol,
}

impl Kind {
    fn of(tile: &str) -> Self {
        if tile.contains(|character: char| character.is_ascii_digit()) {
            Self::Number
        } else if !matches!(tile, "#" | "." | "?")
            && (!tile.contains(char::is_alphabetic) || tile.ends_with([')', '.']))
        {
            Self::Symbol
        } else if word_length(tile) >= 3 {
            Self::Word
        } else {
            Self::Letter
        }
    }
}

/// Whether most of the tiles of `edge` are of kinds that `middle` lacks.
fn stands_out(edge: &[&str], middle: &[&str]) -> bool {
    let mut is_usual = [false; 4];
    for tile in middle {
        is_usual[Kind::of(tile) as usize] = true;
    }
    edge.len() > 1 && 2 * edge.iter().filter(|tile| !is_usual[Kind::of(tile) as usize]).count() > edge.len()
}

fn has_words(edge: &[&str], middle: &[&str]) -> bool {
    stands_out(edge, middle) && edge.iter().any(|tile| Kind::of(tile) == Kind::Word)
}

/// Whether `edge` looks like `1 2 3` or `a) b) c)`. Plain letters count as labels only beside whole rows, as in `A cat`.
fn has_labels(edge: &[&str], middle: &[&str]) -> bool {
    let are_marked = Kind::of(edge[0]) != Kind::Letter || middle.iter().all(|tile| Kind::of(tile) == Kind::Word);
    stands_out(edge, middle) && are_marked && are_consecutive(edge)
}

/// Whether `tiles` count up or down, in numbers or in letters.
fn are_consecutive(tiles: &[&str]) -> bool {
    let value = |tile: &str| {
        let number = tile.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty());
        number.and_then(|digits| digits.parse().ok()).or(tile.chars().next().map(u32::from)).map_or(0, i64::from)
    };
    [1, -1].iter().any(|&step| tiles.windows(2).all(|pair| value(pair[1]) - value(pair[0]) == step))
}

/// Where pasted rows may have come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Provenance {
    /// They are laid out as the library prints boards, so they are refused only for the likeliest other readings.
    MaybePrinted,
    Typed,
}

/// A line that may be something other than tiles.
struct Ambiguity<'a> {
    line: Line<'a>,
    /// Completes "this line could…".
    other_reading: &'static str,
    /// What to do if the other reading is the one meant.
    remedy: &'static str,
}

impl<'a> Ambiguity<'a> {
    fn new(line: Line<'a>, other_reading: &'static str, remedy: &'static str) -> Self {
        Self { line, other_reading, remedy }
    }
}

pub(super) fn refuse_other_readings(rows: &[Row<'_>], provenance: Provenance) -> Result<(), ReadError> {
    let layout = Layout::of(Source::Rows(rows), Mode::Pasted);
    let tiles = TileTexts { lines: layout.rows().collect(), layout };
    // Reading the tiles will name a ragged row or an empty cell.
    if rows.len() < 2 || !tiles.is_rectangle() {
        return Ok(());
    }
    let ambiguity = match provenance {
        Provenance::MaybePrinted => tiles.find_labels_or_prose(),
        Provenance::Typed => {
            tiles.find_labels_or_prose().or_else(|| tiles.find_extra_columns()).or_else(|| tiles.find_odd_spacing(rows))
        }
    };
    let Some(Ambiguity { line, other_reading, remedy }) = ambiguity else { return Ok(()) };
    let text = quoted(line.text);
    let message = format!("{text} could {other_reading}, or be just its tiles; {remedy}, or end each row with `/`");
    Err(ReadError::ambiguous(message, line.number))
}

/// The rows, cut into the text of their tiles.
struct TileTexts<'a> {
    layout: Layout<'a>,
    /// The text of each row.
    lines: Vec<Line<'a>>,
}

impl<'a> TileTexts<'a> {
    fn row(&self, index: usize) -> Vec<&'a str> {
        self.layout.tiles(self.lines[index].text).collect()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<&'a str>> {
        (0..self.lines.len()).map(|index| self.row(index))
    }

    fn column(&self, index: usize) -> Vec<&'a str> {
        self.lines.iter().filter_map(|line| self.layout.tiles(line.text).nth(index)).collect()
    }

    fn is_rectangle(&self) -> bool {
        let width = self.rows().next().map_or(0, |top| top.len());
        self.lines.len() > 1 && width > 0 && self.rows().all(|row| row.len() == width && !row.contains(&""))
    }

    /// Labels in the first column or row, or words in the first row or the last.
    fn find_labels_or_prose(&self) -> Option<Ambiguity<'a>> {
        let height = self.lines.len();
        let top = self.row(0);
        let left = self.column(0);
        let has_bullets = top.len() > 1 && "•◦▪*>-–".contains(top[0]) && left.iter().all(|&tile| tile == top[0]);
        let is_comment = top[0] == "#" && top.iter().any(|tile| word_length(tile) > 3);
        let middle = self.row(height / 2);
        if has_bullets || has_labels(&left, &self.column(top.len() / 2)) {
            Some(Ambiguity::new(self.lines[0], "begin with a row label", "remove the labels"))
        } else if has_labels(&top, &middle) || height > 2 && (has_words(&top, &middle) || is_comment) {
            Some(Ambiguity::new(self.lines[0], "be a title or column labels", "end such a line with `:`"))
        } else if height > 2 && has_words(&self.row(height - 1), &self.row((height - 1) / 2)) {
            Some(Ambiguity::new(self.lines[height - 1], "be text under the board", "remove that"))
        } else {
            None
        }
    }

    /// Words or labels beside the board, or a column of one symbol, as in `C·A·T` above `D·O·G`.
    fn find_extra_columns(&self) -> Option<Ambiguity<'a>> {
        let top = self.row(0);
        let middle = self.column(top.len() / 2);
        let right = self.column(top.len() - 1);
        let right_middle = self.column((top.len() - 1) / 2);
        let mut is_one_symbol: Vec<bool> = top.iter().map(|tile| Kind::of(tile) == Kind::Symbol).collect();
        for row in self.rows() {
            for col in 0..top.len() {
                is_one_symbol[col] &= row[col] == top[col];
            }
        }
        let lengths = self.column(0).into_iter().map(word_length);
        if top.len() == 1 {
            let are_rows = lengths.clone().min() == lengths.max() && word_length(top[0]) > 2;
            are_rows.then_some(Ambiguity::new(
                self.lines[0],
                "be a row of letters with a comma after it",
                "remove the commas",
            ))
        } else if is_one_symbol.contains(&true) {
            Some(Ambiguity::new(self.lines[0], "hold a mark that every row has", "remove the marks"))
        } else if has_words(&self.column(0), &middle) {
            Some(Ambiguity::new(self.lines[0], "begin with a row label", "remove the labels"))
        } else if has_words(&right, &right_middle) || has_labels(&right, &right_middle) {
            Some(Ambiguity::new(self.lines[0], "end with a label or a word to find", "remove those"))
        } else {
            None
        }
    }

    /// Empty lines or rules that set some rows apart, or a gap between tiles that could be a blank cell.
    fn find_odd_spacing(&self, rows: &'a [Row<'_>]) -> Option<Ambiguity<'a>> {
        let top = self.row(0);
        // Empty lines after some rows, but not after all, cut the text into blocks.
        let gaps: Vec<usize> = (1..rows.len()).filter(|&index| rows[index - 1].below == Below::Gap).collect();
        let gaps = if gaps.len() + 1 < rows.len() { &gaps[..] } else { &[] };
        let leaves_square = |&&gap: &&usize| top.len() == 1 || gap == top.len() || rows.len() - gap == top.len();
        let is_ruled_off = rows[0].below != Below::Nothing && rows[1].below == Below::Nothing;
        if gaps.contains(&1) && groups(self.lines[0].text).any(|group| Kind::of(group) == Kind::Word) {
            Some(Ambiguity::new(self.lines[0], "be a title", "end a title with `:`"))
        } else if is_ruled_off && is_alphabet(&top) && !is_alphabet(&[&top[..], &self.row(1)[..1]].concat()) {
            Some(Ambiguity::new(self.lines[0], "be column labels", "remove them"))
        } else if let Some(&gap) = gaps.iter().find(leaves_square) {
            Some(Ambiguity::new(
                rows[gap].as_line(),
                "start something else after the empty line",
                "keep only the board",
            ))
        } else {
            line_with_blank_cell(&self.lines)
                .map(|line| Ambiguity::new(line, "have a blank cell", "write `#` for a hole"))
        }
    }
}

/// `a`, `b`, `c` and so on, in either case.
fn is_alphabet(tiles: &[&str]) -> bool {
    tiles.iter().zip('a'..).all(|(tile, letter)| tile.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])))
}

/// A row of single letters with room for a tile between two of them, where others have none.
fn line_with_blank_cell<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let gaps =
        |line: Line<'a>| line.text.split(|character| character != ' ').map(str::len).filter(|&spaces| spaces > 0);
    let of_letters = lines.iter().copied().filter(|line| groups(line.text).all(|tile| graphemes(tile).count() == 1));
    let narrowest = of_letters.clone().flat_map(gaps).min()?;
    of_letters.into_iter().find(|&line| gaps(line).any(|spaces| spaces >= narrowest + 2))
}

/// Refuses one line that looks like rows, but is not written as any: `pers latg sine ter`, or a `\n` that the shell left.
pub(super) fn refuse_rows_on_one_line(line: Line<'_>) -> Result<(), ReadError> {
    let count = groups(line.text).count();
    let has_uneven_groups = count >= 3 && 2 * groups(line.text).filter(|group| word_length(group) >= 3).count() > count;
    if has_uneven_groups || line.text.contains("\\n") {
        let message = "this could be several rows, or the tiles of one; give rows one length, and end each with `/`";
        return Err(ReadError::ambiguous(message, line.number));
    }
    Ok(())
}
