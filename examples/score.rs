//! The score and word count of many boards, in order, on all cores.

mod support;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use gridseek::words::{Board, BoardReader, Solver};
use gridseek::{Scratch, Stop};
use rayon::prelude::*;
use support::exit::{self, Ending, Failure};
use support::input::{self, Block};
use support::options::{Game, List};
use support::points::Points;
use support::progress::Bar;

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
    list: List,
    #[command(flatten)]
    points: Points,
    #[command(flatten)]
    game: Game,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// Lines that a thread takes at a time.
const CHUNK: usize = 64;
const MAX_THREADS: usize = 256;
/// How long past the timeout the input may take to end, so that an empty one is never incomplete.
const GRACE: Duration = Duration::from_millis(50);

/// Why the input gave no more lines before its end.
enum Halt {
    Unreadable(Failure),
    OutOfTime,
}

type Blocks = Box<dyn Iterator<Item = Result<Block, Halt>> + Send>;

struct Scorer {
    solver: Solver<'static>,
    reader: BoardReader,
    points: Points,
}

/// The output for some lines, up to the first that ends the run.
struct Scores {
    text: Vec<u8>,
    boards: usize,
    ending: Result<Ending, Failure>,
}

fn main() -> ExitCode {
    let Args { top, list, points, game, threads } = support::arguments::parse();
    exit::run(|out| {
        let solver = points.apply(list.solver(&game)?).budget(game.limits.budget());
        let scorer = Scorer { solver: top.into_iter().fold(solver, Solver::top), reader: game.reader(), points };
        let encoding = game.encoding.and_then(|named| encoding_rs::Encoding::for_label(named.to_string().as_bytes()));
        let text = input::Blocks::new(io::stdin(), encoding);
        let blocks: Blocks = Box::new(text.map(|block| block.map_err(Halt::Unreadable)));
        let blocks = game.limits.deadline().into_iter().fold(blocks, until);
        match threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from) {
            1 => print(out, blocks.map(|block| block.map(|block| vec![scorer.score(block.first_line, block.lines())]))),
            threads => print(out, score_in_parallel(scorer, blocks, threads.min(MAX_THREADS))?),
        }
    })
}

/// Ends `blocks` at `deadline`, even if they are all blank or never come.
fn until(mut blocks: Blocks, deadline: Instant) -> Blocks {
    let (sender, arrivals) = mpsc::sync_channel(1);
    thread::spawn(move || blocks.try_for_each(|block| sender.send(block)).is_ok());
    Box::new(std::iter::from_fn(move || {
        let is_late = deadline.elapsed() > GRACE;
        match arrivals.recv_timeout(deadline.saturating_duration_since(Instant::now()) + GRACE) {
            Err(RecvTimeoutError::Disconnected) => None,
            Ok(block) if !is_late => Some(block),
            _ => Some(Err(Halt::OutOfTime)),
        }
    }))
}

/// A thread reads ahead, only so far as to keep the pool busy.
fn score_in_parallel(
    scorer: Scorer,
    blocks: Blocks,
    threads: usize,
) -> Result<impl Iterator<Item = Result<Vec<Scores>, Halt>>, Failure> {
    let (scorer, pool) = (Arc::new(scorer), rayon::ThreadPoolBuilder::new().num_threads(threads).build()?);
    let (queue, in_order) = mpsc::sync_channel(2 * threads);
    thread::spawn(move || {
        for block in blocks {
            let ((sender, receiver), scorer) = (mpsc::channel(), Arc::clone(&scorer));
            pool.spawn_fifo(move || {
                let score_chunks = |block: Block| {
                    let lines: Vec<&str> = block.lines().collect();
                    let chunk = CHUNK.min(lines.len().div_ceil(4 * threads));
                    let chunks = lines.par_chunks(chunk).enumerate();
                    chunks
                        .map(|(turn, lines)| scorer.score(block.first_line + turn * chunk, lines.iter().copied()))
                        .collect()
                };
                let _run_has_ended = sender.send(block.map(score_chunks));
            });
            if queue.send(receiver).is_err() {
                break;
            }
        }
    });
    Ok(in_order.into_iter().flatten())
}

fn print(out: &mut dyn Write, blocks: impl Iterator<Item = Result<Vec<Scores>, Halt>>) -> Result<Ending, Failure> {
    let (bar, mut boards, mut ending) = ((!io::stdout().is_terminal()).then(Bar::new), 0, Ending::Finished);
    for block in blocks {
        let block = match block {
            Ok(block) => block,
            Err(Halt::Unreadable(error)) => return Err(error),
            Err(Halt::OutOfTime) => return Ok(Ending::GaveUp(Stop::Deadline)),
        };
        for scores in block {
            out.write_all(&scores.text)?;
            boards += scores.boards;
            match scores.ending? {
                Ending::Finished => {}
                Ending::GaveUp(Stop::Steps) => ending = Ending::GaveUp(Stop::Steps),
                out_of_time => return Ok(out_of_time),
            }
        }
        out.flush()?;
        bar.iter().for_each(|bar| bar.say(&format!("{boards} boards")));
    }
    Ok(ending)
}

impl Scorer {
    fn score<'a>(&self, first_line: usize, lines: impl Iterator<Item = &'a str>) -> Scores {
        thread_local! {
            static MEMORY: RefCell<(Board, Scratch)> = RefCell::default();
        }
        let (mut text, mut boards, mut ending) = (Vec::new(), 0, Ending::Finished);
        let mut lines = (first_line..).zip(lines).filter(|(_, line)| !line.trim_start().is_empty());
        let ending = MEMORY.with_borrow_mut(|(board, scratch)| {
            while let Some((number, line)) = lines.next().filter(|_| ending != Ending::GaveUp(Stop::Deadline)) {
                let at_line = |error: &dyn std::fmt::Display| format!("line {number}: {error}");
                self.reader.parse_into(line, board).map_err(|error| at_line(&error))?;
                self.points.check(board.shape()).map_err(|error| at_line(&error))?;
                let result = self.solver.tally(board, scratch);
                let mark: &[u8] = if result.is_ok() { b"\n" } else { b" incomplete\n" };
                let tally = ending.accept(result).map_err(|error| at_line(&error))?;
                let mut digits = itoa::Buffer::new();
                text.extend(digits.format(tally.score()).as_bytes());
                text.push(b' ');
                text.extend(digits.format(tally.count()).as_bytes());
                text.extend(mark);
                boards += 1;
            }
            Ok(ending)
        });
        Scores { text, boards, ending }
    }
}
