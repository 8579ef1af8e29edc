//! Baekjoon 1987: the longest path from the top left that repeats no letter.

mod support;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::Parser;
use gridseek::{Four, Grid, LongestDistinct, Pos, Rules, Scratch, Searcher};
use support::exit::{self, Ending, Failure};
use support::judge::Tokens;

/// Solves Baekjoon 1987. Reads the numbers of rows and columns, then the rows in capitals. More boards may follow.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo 2 4 CAAB ADCB | boj_1987")]
struct Args;

fn main() -> ExitCode {
    let Args = support::arguments::parse();
    exit::run(|out| answer(io::stdin(), out))
}

pub(crate) fn answer(input: impl Read + Send, out: &mut dyn Write) -> Result<Ending, Failure> {
    let (mut tokens, mut scratch) = (Tokens::new(input), Scratch::new());
    let mut searcher = Searcher::new(&Grid::from_rows([[0]])?, Rules::new(Four).starts([Pos::new(0, 0)]))?;
    loop {
        let (rows, cols) = (tokens.number("the number of rows")?, tokens.number("the number of columns")?);
        searcher.reload(&tokens.grid(rows, cols)?)?;
        let longest = searcher.search_with(LongestDistinct::new(), &mut scratch)?;
        writeln!(out, "{}", longest.map_or(0, |path| path.len()))?;
        if !tokens.has_more()? {
            return Ok(Ending::Finished);
        }
    }
}
