//! Every listed word on a board.

mod support;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use gridseek::words::{Solution, Solver};
use support::exit::{self, Ending};
use support::options::{Format, Game, List};
use support::points::Points;
use support::progress::Bar;
use support::show::{self, json_path, json_swaps, json_text};
use support::svg::{self, Caption};

/// Lists every word on a board.
#[derive(Parser)]
#[command(after_help = "Examples:
  solve pers/latg/sine/ters
  solve --swaps 2 --top 5 --values jqxz=8 --word-times 3,3=2 pers/latg/sine/ters")]
struct Args {
    /// The board, a file that holds it, or - for standard input
    board: String,
    /// Only the words that score most
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    list: List,
    #[command(flatten)]
    points: Points,
    #[command(flatten)]
    game: Game,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
}

fn main() -> ExitCode {
    let Args { board, top, list, points, game, format } = support::arguments::parse();
    exit::run(|out| {
        let (solver, board, mut ending) = (points.apply(list.solver(&game)?), game.board(&board)?, Ending::Finished);
        points.check(board.shape())?;
        let (solver, bar) = (top.into_iter().fold(solver, Solver::top), Bar::new());
        let solution = ending.accept(solver.budget(bar.watching(game.limits.budget())).solve(&board))?;
        drop(bar);
        let totals = show::totals(solution.len(), solution.score(), ending);
        let longest = solution.longest();
        match format {
            Format::Text => {
                writeln!(out, "{}\n", show::drawing(&board, &[], game.neighbours))?;
                match top {
                    Some(_) => show::words_by_score(out, &solution)?,
                    None => show::words_by_length(out, &solution)?,
                }
                writeln!(out, "{totals}{}", longest.map_or(String::new(), |word| format!("; longest: {word}")))?;
            }
            Format::Json => write_json(out, &solution, ending)?,
            Format::Svg => {
                let (label, word) = if top.is_some() { ("best", solution.best()) } else { ("longest", longest) };
                let word = word.map(|word| Caption {
                    text: format!("{label}: {word}{}", show::swaps(word.swaps())),
                    path: word.path(),
                });
                let captions = word.into_iter().chain([Caption { text: totals, path: &[] }]).collect();
                svg::write(out, &board, game.neighbours, &[captions])?;
            }
        }
        Ok(ending)
    })
}

fn write_json(out: &mut dyn Write, solution: &Solution, ending: Ending) -> io::Result<()> {
    write!(out, r#"{{"complete": {}, "score": {}, "words": ["#, ending == Ending::Finished, solution.score())?;
    for (index, found) in solution.words().enumerate() {
        let (word, score, path) = (json_text(found.text()), found.score(), json_path(found.path()));
        write!(
            out,
            r#"{}  {{"word": {word}, "score": {score}, "path": {path}{}}}"#,
            if index == 0 { "\n" } else { ",\n" },
            json_swaps(found.swaps())
        )?;
    }
    writeln!(out, "\n]}}")
}
