//! Algospot's BOGGLE: is each word on a 5x5 board, if cells may be revisited?

mod support;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use gridseek::{Eight, Grid, PathMatch, Reuse, Rules, Scratch, Searcher};
use support::exit::{Ending, Failure};
use support::judge::Tokens;

/// Solves Algospot's BOGGLE. Reads the number of cases, then for each: 5 rows of 5 capitals, a count, and that many words.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo 1 URLPM XPRET GIAET XTNZY XOQRS 2 PRETTY KARA | algospot_boggle")]
struct Args;

fn main() -> ExitCode {
    support::main(run)
}

fn run(_: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let mut tokens = Tokens::from_stdin();
    // One searcher and one scratch serve every board, so that their memory is reused. The first grid is a placeholder.
    let mut searcher = Searcher::new(&Grid::from_rows([[0]])?, Rules::new(Eight).reuse(Reuse::Revisit))?;
    let mut scratch = Scratch::new();
    let mut answers = Vec::new();
    for _ in 0..tokens.number("the number of cases")? {
        searcher.reload(&tokens.grid(5, 5)?)?;
        answers.clear();
        for _ in 0..tokens.number("the number of words")? {
            let word = tokens.word()?;
            let is_found = searcher.search_with(PathMatch::new(word).exists(), &mut scratch)?;
            answers.extend(word);
            answers.extend(if is_found { " YES\n" } else { " NO\n" }.as_bytes());
        }
        out.write_all(&answers)?;
    }
    tokens.expect_end()?;
    Ok(Ending::Finished)
}
