//! Boards, paths and words as text and JSON.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use gridseek::Pos;
use gridseek::words::{Board, Solution};
use serde_json::Value;

use super::exit::Ending;
use super::options::Neighbours;
use super::text::{counted, escape_controls};

/// Past this many cells, a drawing is no help.
const LARGEST_DRAWING: usize = 10_000;
const LINE_WIDTH: usize = 100;

/// The board with `path` numbered on it, in colour on a terminal.
pub(crate) fn drawing(board: &Board, path: &[Pos], neighbours: Neighbours) -> String {
    if board.shape().cell_count() > LARGEST_DRAWING {
        let cells = path.iter().map(|pos| format!(" {pos}")).collect::<String>();
        return format!("[a {} board]{cells}", board.shape());
    }
    let mut drawing = board.draw(path);
    if neighbours == Neighbours::Hex {
        drawing = drawing.staggered();
    }
    if AutoStream::choice(&io::stdout()) != ColorChoice::Never {
        drawing = drawing.highlight("\x1b[1;32m", "\x1b[0m");
    }
    drawing.to_string()
}

/// A paragraph for each length, the longest first.
pub(crate) fn words_by_length(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let mut words: Vec<_> = solution.words().map(|found| (found.word().length(), found)).collect();
    words.sort_by_key(|&(length, _)| std::cmp::Reverse(length));
    for group in words.chunk_by(|a, b| a.0 == b.0) {
        write!(out, "{} ({}):", counted(group[0].0, "letter"), group.len())?;
        let mut column = LINE_WIDTH;
        for (_, found) in group {
            let spellings = found.word().spellings().collect::<Vec<_>>().join("/");
            let width = spellings.chars().count() + 1;
            if column + width > LINE_WIDTH {
                write!(out, "\n ")?;
                column = 1;
            }
            write!(out, " {spellings}")?;
            column += width;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A line for each word, the best first.
pub(crate) fn words_by_score(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let mut words: Vec<_> = solution.words().collect();
    words.sort_by_key(|word| std::cmp::Reverse(word.score()));
    words.iter().try_for_each(|word| {
        writeln!(out, "{word}: {}, {}{}", counted(word.score(), "point"), word.path(), swaps(word.swaps()))
    })
}

pub(crate) fn totals(count: usize, score: u64, ending: Ending) -> String {
    let mark = if ending == Ending::Finished { "" } else { " so far (incomplete)" };
    format!("{}, {}{mark}", counted(count, "word"), counted(score, "point"))
}

/// What follows a word that has swaps.
pub(crate) fn swaps(cells: &[Pos]) -> String {
    let listed: String = cells.iter().map(|pos| format!(" {pos}")).collect();
    if cells.is_empty() { listed } else { format!("; swaps{listed}") }
}

/// What a word that has swaps gains in JSON.
pub(crate) fn json_swaps(cells: &[Pos]) -> String {
    if cells.is_empty() { String::new() } else { format!(r#", "swaps": {}"#, json_path(cells)) }
}

pub(crate) fn json_text(text: &str) -> String {
    escape_controls(&Value::from(text).to_string(), |control| format!("\\u{:04x}", u32::from(control)))
}

pub(crate) fn json_path(path: &[Pos]) -> Value {
    path.iter().map(|pos| vec![pos.row, pos.col]).collect()
}
