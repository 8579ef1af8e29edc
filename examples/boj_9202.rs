//! Baekjoon 9202: the score, longest word and word count of 4x4 Boggle boards.

mod support;

use std::cmp::Reverse;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::LengthTable;
use gridseek::{Eight, Enumerate, Limit, Trie};
use support::exit::{self, Ending, Failure};
use support::judge::Tokens;

/// Solves Baekjoon 9202. Reads a count and that many words, then a count and that many 4x4 boards, all in capitals.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo 2 ICPC ACM 1 ACMA APCA TOGI NEST | boj_9202")]
struct Args;

fn main() -> ExitCode {
    let Args = support::arguments::parse();
    exit::run(|out| answer(io::stdin(), out))
}

pub(crate) fn answer(input: impl Read + Send, out: &mut dyn Write) -> Result<Ending, Failure> {
    let mut tokens = Tokens::new(input);
    let (mut letters, mut bounds) = (Vec::new(), vec![0_u32]);
    let word_count = tokens.number("the number of words")?;
    for _ in 0..tokens.within(Limit::ListWords, word_count)? {
        letters.extend(tokens.word()?);
        bounds.push(u32::try_from(letters.len()).map_err(|_| tokens.error("the words hold over 4 GiB"))?);
    }
    let word = |index: usize| &letters[bounds[index] as usize..bounds[index + 1] as usize];
    let (trie, table) =
        (Trie::<u8>::new((0..word_count).map(|index| word(index).iter().copied()))?, LengthTable::boggle());
    for _ in 0..tokens.number("the number of boards")? {
        let found = tokens.grid(4, 4)?.search(Eight, Enumerate::new(&trie))?;
        let words = || found.iter().map(|id| word(id.index()));
        let score: u64 = words().map(|word| table.points(word.len())).sum();
        let longest = words().min_by_key(|word| (Reverse(word.len()), *word)).unwrap_or(b"-");
        writeln!(out, "{score} {} {}", longest.escape_ascii(), found.len())?;
    }
    tokens.end().map(|()| Ending::Finished)
}
