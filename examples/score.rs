//! The score and word count of many boards, in order, on all cores.
//!
//! A 4x4 board takes about a microsecond, so nothing is allocated for each line: `parse_into` reuses one board, `tally`
//! reuses one scratch, and the lines are read and printed in blocks.

mod support;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

use clap::Parser;
use gridseek::words::{Board, BoardReader, Solver};
use gridseek::{Scratch, Stop};
use rayon::prelude::*;
use support::exit::{Ending, Failure};
use support::game::GameOptions;
use support::lines::{Block, Blocks, at_line};
use support::pipeline::{TimedOut, parallel_map, with_deadline};
use support::progress::ProgressBar;
use support::scoring::ScoringOptions;
use support::word_list::ListOptions;

/// Reads a board from each line of standard input, and prints its points and its number of words.
///
/// Each board gets the whole --budget, and all share the --timeout. Blank lines are skipped.
#[derive(Parser)]
#[command(after_help = "Example:\n  echo pers/latg/sine/ters | score")]
struct Args {
    /// Only the words that score most
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    list: ListOptions,
    #[command(flatten)]
    scoring: ScoringOptions,
    #[command(flatten)]
    game: GameOptions,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// The most lines that a thread takes at a time.
const MAX_CHUNK_LINES: usize = 64;
const MAX_THREADS: usize = 256;

thread_local! {
    static BUFFERS: RefCell<(Board, Scratch)> = RefCell::default();
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(args: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let Args { top, list, scoring, game, threads } = args;
    let mut solver = scoring.apply(list.solver(&game)?).budget(game.limits.budget());
    if let Some(top) = top {
        solver = solver.top(top);
    }
    let scorer = Scorer { solver, reader: game.board_reader(), scoring };

    let encoding = game.encoding.and_then(|named| encoding_rs::Encoding::for_label(named.to_string().as_bytes()));
    let mut blocks: Box<dyn Iterator<Item = Result<Block, Failure>> + Send> = Box::new(Blocks::from_stdin(encoding));
    if let Some(deadline) = game.limits.deadline() {
        blocks = Box::new(with_deadline(blocks, deadline));
    }
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_THREADS);
    if threads == 1 {
        print(out, blocks.map(|block| block.map(|block| vec![scorer.score_lines(block.first_line, block.lines())])))
    } else {
        print(out, parallel_map(blocks, threads, move |block| Ok(scorer.score_in_parallel(&block?, threads)))?)
    }
}

struct Scorer {
    solver: Solver<'static>,
    reader: BoardReader,
    scoring: ScoringOptions,
}

/// The output for consecutive lines of input.
struct Scores {
    text: Vec<u8>,
    boards: usize,
    /// After an error or the deadline, the remaining lines were not scored.
    ending: Result<Ending, Failure>,
}

impl Scorer {
    fn score_in_parallel(&self, block: &Block, threads: usize) -> Vec<Scores> {
        let lines: Vec<&str> = block.lines().collect();
        // Several chunks for each thread, so that a few slow boards are shared out too.
        let chunk_len = lines.len().div_ceil(4 * threads).min(MAX_CHUNK_LINES);
        let chunks = lines.par_chunks(chunk_len).enumerate();
        chunks
            .map(|(index, chunk)| self.score_lines(block.first_line + index * chunk_len, chunk.iter().copied()))
            .collect()
    }

    fn score_lines<'a>(&self, first_line: usize, lines: impl Iterator<Item = &'a str>) -> Scores {
        let mut text = Vec::new();
        let mut boards = 0;
        let ending = BUFFERS.with_borrow_mut(|(board, scratch)| {
            let mut ending = Ending::Finished;
            for (number, line) in (first_line..).zip(lines) {
                if line.trim_start().is_empty() {
                    continue;
                }
                self.reader.parse_into(line, board).map_err(|error| at_line(number, error))?;
                self.scoring.check_multipliers(board.shape()).map_err(|error| at_line(number, error))?;
                let result = self.solver.tally(board, scratch);
                let line_end: &[u8] = if result.is_ok() { b"\n" } else { b" incomplete\n" };
                let tally = ending.accept(result).map_err(|error| at_line(number, error))?;

                // `write!` is slow enough to show at this rate.
                let mut digits = itoa::Buffer::new();
                text.extend(digits.format(tally.score()).as_bytes());
                text.push(b' ');
                text.extend(digits.format(tally.count()).as_bytes());
                text.extend(line_end);
                boards += 1;
                if ending == Ending::GaveUp(Stop::Deadline) {
                    break;
                }
            }
            Ok(ending)
        });
        Scores { text, boards, ending }
    }
}

/// Prints each block as soon as it is scored, so that another program can wait for the answer to each line.
fn print(out: &mut dyn Write, blocks: impl Iterator<Item = Result<Vec<Scores>, Failure>>) -> Result<Ending, Failure> {
    // On a terminal, the scores themselves show the progress.
    let bar = (!io::stdout().is_terminal()).then(ProgressBar::new);
    let mut boards = 0;
    let mut ending = Ending::Finished;
    for block in blocks {
        if block.as_ref().is_err_and(|error| error.is::<TimedOut>()) {
            return Ok(Ending::GaveUp(Stop::Deadline));
        }
        for scores in block? {
            out.write_all(&scores.text)?;
            boards += scores.boards;
            match scores.ending? {
                Ending::Finished => {}
                // The next board gets its own steps, but there is no more time.
                Ending::GaveUp(Stop::Steps) => ending = Ending::GaveUp(Stop::Steps),
                out_of_time => return Ok(out_of_time),
            }
        }
        out.flush()?;
        if let Some(bar) = &bar {
            bar.set_message(format!("{boards} boards"));
        }
    }
    Ok(ending)
}
