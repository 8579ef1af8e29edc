//! Boards, paths and words as text.

use std::cmp::Reverse;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use gridseek::Pos;
use gridseek::words::{Board, Solution};

use super::exit::Ending;
use super::game::Neighbours;
use super::text::counted;

/// Past this many cells, a drawing is no help.
const MAX_DRAWN_CELLS: usize = 10_000;
const LINE_WIDTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Svg,
}

/// The board with `path` numbered on it, in colour on a terminal.
pub(crate) fn drawing(board: &Board, path: &[Pos], neighbours: Neighbours) -> String {
    if board.shape().cell_count() > MAX_DRAWN_CELLS {
        return format!("[a {} board]{}", board.shape(), cell_list(path));
    }
    let mut drawing = board.draw(path);
    if neighbours == Neighbours::Hex {
        drawing = drawing.staggered();
    }
    if AutoStream::choice(&io::stdout()) != ColorChoice::Never {
        // Bold green, and back to normal.
        drawing = drawing.highlight("\x1b[1;32m", "\x1b[0m");
    }
    drawing.to_string()
}

/// A paragraph for each length, the longest first.
pub(crate) fn words_by_length(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let mut words: Vec<_> = solution.words().map(|found| (found.word().length(), found)).collect();
    words.sort_by_key(|&(length, _)| Reverse(length));
    for group in words.chunk_by(|a, b| a.0 == b.0) {
        write!(out, "{} ({}):", counted(group[0].0, "letter"), group.len())?;
        // As if the line were full, so that the first word starts a new one.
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

/// A line for each word.
pub(crate) fn words_with_paths(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    for word in solution.words() {
        writeln!(out, "{word}: {}, {}{}", counted(word.score(), "point"), word.path(), swaps(word.swaps()))?;
    }
    Ok(())
}

pub(crate) fn totals(count: usize, score: u64, ending: Ending) -> String {
    let mark = if ending == Ending::Finished { "" } else { " so far (incomplete)" };
    format!("{}, {}{mark}", counted(count, "word"), counted(score, "point"))
}

/// What follows a word that has swaps.
pub(crate) fn swaps(cells: &[Pos]) -> String {
    if cells.is_empty() { String::new() } else { format!("; swaps{}", cell_list(cells)) }
}

/// The cells, each after a space.
fn cell_list(cells: &[Pos]) -> String {
    cells.iter().map(|pos| format!(" {pos}")).collect()
}
