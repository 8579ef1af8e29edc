//! Boggle in a terminal, with swipe checking and hints.

mod support;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::{Board, Finder, Generator, Solution, Solver, TileSource, WordId};
use gridseek::{Grid, Pos, Shape};
use support::arguments::parse_pos;
use support::exit::{Ending, Failure};
use support::game::{GameOptions, Neighbours};
use support::show;
use support::text::counted;
use support::word_list::ListOptions;

/// Plays Boggle in the terminal.
#[derive(Parser)]
#[command(after_help = "Example:\n  play --seed 7")]
struct Args {
    /// The board, or a file that holds it [default: a new one]
    board: Option<String>,
    /// The same seed gives the same board [default: random]
    #[arg(long, value_name = "N", conflicts_with = "board")]
    seed: Option<u64>,
    #[command(flatten)]
    list: ListOptions,
    #[command(flatten)]
    game: GameOptions,
}

const HELP: &str = "Type a word, or swipe cells as row,column from 0 (0,0 0,1 1,1). ? gives hints and ! ends the game.";

struct Round {
    solver: Solver<'static>,
    finder: Finder,
    board: Board,
    neighbours: Neighbours,
    solution: Solution,
    /// The words that the player has found, with the points for each.
    found: BTreeMap<WordId, u64>,
}

fn main() -> ExitCode {
    support::main(run)
}

fn run(args: Args, out: &mut dyn Write) -> Result<Ending, Failure> {
    let Args { board, seed, list, game } = args;
    let solver = list.solver(&game)?;
    let board = match board {
        Some(board) => game.read_board(&board)?,
        None => {
            let mut generator = Generator::new(&solver, Shape::new(4, 4)?);
            // Boggle's dice suit only English, and another list may be too short for 40 words.
            if list.is_bundled() {
                generator = generator.tiles(TileSource::boggle_new()).word_count(40..);
            }
            generator.generate(seed.unwrap_or_else(|| RandomState::new().hash_one(())))?.into_board()
        }
    };
    let mut ending = Ending::Finished;
    let solution = ending.accept(solver.clone().budget(game.limits.budget()).solve(&board))?;
    if ending == Ending::Finished {
        let finder = Finder::with_folding(&board, game.rules(), &game.folding())?;
        Round { solver, finder, board, neighbours: game.neighbours, solution, found: BTreeMap::new() }.play(out)?;
    }
    Ok(ending)
}

/// The cells of a swipe such as `0,0 0,1 1,1`. `None` for any other text.
fn parse_swipe(text: &str) -> Option<Vec<Pos>> {
    text.split_whitespace().map(|cell| parse_pos(cell).ok()).collect()
}

impl Round {
    fn play(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        writeln!(out, "{HELP}\n\n{}\n", show::drawing(&self.board, &[], self.neighbours))?;
        self.prompt(out)?;
        for line in io::stdin().lines() {
            match line.map_err(|error| format!("standard input: {error}"))?.trim() {
                "!" => break,
                "" => writeln!(out, "{}", show::drawing(&self.board, &[], self.neighbours))?,
                "?" => self.hint(out)?,
                guess => self.guess(out, guess)?,
            }
            if self.found.len() == self.solution.len() {
                break;
            }
            self.prompt(out)?;
        }
        writeln!(out, "\nThe words were:")?;
        show::words_by_length(out, &self.solution)?;
        Ok(writeln!(out, "You found {}.", self.progress())?)
    }

    fn progress(&self) -> String {
        let points: u64 = self.found.values().sum();
        let all_words = counted(self.solution.len(), "word");
        let all_points = counted(self.solution.score(), "point");
        format!("{} of {all_words}, {points} of {all_points}", self.found.len())
    }

    fn prompt(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "[{}] > ", self.progress())?;
        out.flush()
    }

    fn hint(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let hints = self.solver.hints(&self.board, |id| self.found.contains_key(&id))?;
        let labels = Grid::from_fn(hints.shape(), |pos| {
            format!("{} {}/{} ", self.board[pos], hints[pos].starts(), hints[pos].uses())
        })?;
        Ok(writeln!(out, "Words left that start on / use each cell:\n{}", labels.draw(&[]))?)
    }

    fn guess(&mut self, out: &mut dyn Write, guess: &str) -> Result<(), Failure> {
        let swipe = parse_swipe(guess);
        let typed = self.solver.dictionary().get(guess).map(|word| word.id());
        let path: &[Pos] = match &swipe {
            Some(cells) => cells,
            None => match self.finder.find(guess) {
                Ok(Some(found)) => &found.into_path(),
                _ => return Ok(writeln!(out, "No: it is not on the board.")?),
            },
        };
        let words = match self.solver.check(&self.board, path) {
            Ok(words) => words,
            Err(reason) => return Ok(writeln!(out, "No: {reason}.")?),
        };
        // A wildcard may spell several words along one path. A swipe means any of them, and a typed word only itself.
        let mut candidates = words.readings().filter(|word| swipe.is_some() || Some(word.id()) == typed).peekable();
        let is_word = candidates.peek().is_some();
        match candidates.find(|word| !self.found.contains_key(&word.id())) {
            Some(word) => {
                self.found.insert(word.id(), word.score());
                writeln!(out, "{}", show::drawing(&self.board, path, self.neighbours))?;
                writeln!(out, "{word}: {}", counted(word.score(), "point"))?;
            }
            None => writeln!(out, "No: {}.", if is_word { "you have it already" } else { "it is not a word" })?,
        }
        Ok(())
    }
}
