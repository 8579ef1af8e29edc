//! Baekjoon 9202: the score, longest word and word count of 4x4 Boggle boards.

mod support;

use std::cmp::Reverse;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::LengthTable;
use gridseek::{Eight, Enumerate, Limit, Trie};
use support::exit::{Ending, Failure};
use support::judge::Tokens;

/// Solves Baekjoon 9202. Reads a count and that many words, then a count and that many 4x4 boards, all in capitals.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo 2 ICPC ACM 1 ACMA APCA TOGI NEST | boj_9202")]
struct Args;

fn main() -> ExitCode {
    support::main(run)
}

fn run(_: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let mut tokens = Tokens::from_stdin();
    let word_count = tokens.number("the number of words")?;
    tokens.check_limit(Limit::ListWords, word_count)?;
    // The words lie end to end in one buffer, since there may be 300,000 and an allocation for each would be slow.
    let mut letters = Vec::new();
    let mut offsets = vec![0_u32];
    for _ in 0..word_count {
        letters.extend(tokens.word()?);
        offsets.push(u32::try_from(letters.len()).map_err(|_| tokens.error("the words hold over 4 GiB"))?);
    }
    let word = |index: usize| &letters[offsets[index] as usize..offsets[index + 1] as usize];

    let trie = Trie::<u8>::new((0..word_count).map(|index| word(index).iter().copied()))?;
    let table = LengthTable::boggle();
    for _ in 0..tokens.number("the number of boards")? {
        let found = tokens.grid(4, 4)?.search(Eight, Enumerate::new(&trie))?;
        let words = || found.iter().map(|id| word(id.index()));
        let score: u64 = words().map(|word| table.points(word.len())).sum();
        let longest = words().min_by_key(|word| (Reverse(word.len()), *word)).unwrap_or(b"-");
        writeln!(out, "{score} {} {}", longest.escape_ascii(), found.len())?;
    }
    tokens.expect_end()?;
    Ok(Ending::Finished)
}
