//! Baekjoon 1987: the longest path from the top left that repeats no letter.

mod support;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use gridseek::{Four, Grid, LongestDistinct, Rules, Scratch, Searcher};
use support::exit::{Ending, Failure};
use support::judge::Tokens;

/// Solves Baekjoon 1987. Reads the numbers of rows and columns, then the rows in capitals. More boards may follow.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo 2 4 CAAB ADCB | boj_1987")]
struct Args;

fn main() -> ExitCode {
    support::main(run)
}

fn run(_: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let mut tokens = Tokens::from_stdin();
    // One searcher and one scratch serve every board, so that their memory is reused. The first grid is a placeholder.
    let mut searcher = Searcher::new(&Grid::from_rows([[0]])?, Rules::new(Four).starts([(0, 0)]))?;
    let mut scratch = Scratch::new();
    loop {
        let rows = tokens.number("the number of rows")?;
        let cols = tokens.number("the number of columns")?;
        searcher.reload(&tokens.grid(rows, cols)?)?;
        let longest = searcher.search_with(LongestDistinct::new(), &mut scratch)?;
        writeln!(out, "{}", longest.map_or(0, |path| path.len()))?;
        if !tokens.has_more()? {
            return Ok(Ending::Finished);
        }
    }
}
