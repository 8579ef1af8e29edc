//! Algospot's BOGGLE: is each word on a 5x5 board, if cells may be revisited?

mod support;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::Parser;
use gridseek::{Eight, Grid, PathMatch, Reuse, Rules, Scratch, Searcher};
use support::exit::{self, Ending, Failure};
use support::judge::Tokens;

/// Solves Algospot's BOGGLE. Reads the number of cases, then for each: 5 rows of 5 capitals, a count, and that many words.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo 1 URLPM XPRET GIAET XTNZY XOQRS 2 PRETTY KARA | algospot_boggle")]
struct Args;

fn main() -> ExitCode {
    let Args = support::arguments::parse();
    exit::run(|out| answer(io::stdin(), out))
}

pub(crate) fn answer(input: impl Read + Send, out: &mut dyn Write) -> Result<Ending, Failure> {
    let (mut tokens, mut scratch, mut lines) = (Tokens::new(input), Scratch::new(), Vec::new());
    let mut searcher = Searcher::new(&Grid::from_rows([[0]])?, Rules::new(Eight).reuse(Reuse::Revisit))?;
    for _ in 0..tokens.number("the number of cases")? {
        searcher.reload(&tokens.grid(5, 5)?)?;
        lines.clear();
        for _ in 0..tokens.number("the number of words")? {
            let word = tokens.word()?;
            let is_there = searcher.search_with(PathMatch::new(word).exists(), &mut scratch)?;
            lines.extend(word);
            lines.extend(if is_there { &b" YES\n"[..] } else { b" NO\n" });
        }
        out.write_all(&lines)?;
    }
    tokens.end().map(|()| Ending::Finished)
}
