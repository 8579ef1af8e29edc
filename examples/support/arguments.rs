//! Command-line parsing, and the options that word games and routes share.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use clap::{Args, Parser, ValueEnum};
use gridseek::{Budget, Pos, Shape};

use super::exit::{Failure, note};
use super::text::printable;

#[derive(Debug, Args)]
pub(crate) struct BudgetOptions {
    /// Give up after this many steps; a step is one cell tried for a path
    #[arg(long, value_name = "STEPS")]
    pub(crate) budget: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) timeout: Option<Duration>,
}

impl BudgetOptions {
    /// The timeout runs from now, over all the searches that share the budget.
    pub(crate) fn budget(&self) -> Budget {
        let mut budget = Budget::new();
        if let Some(steps) = self.budget {
            budget = budget.steps(steps);
        }
        if let Some(deadline) = self.deadline() {
            budget = budget.deadline(deadline);
        }
        budget
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.timeout?)
    }
}

/// What makes a board good.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Measure {
    Score,
    Words,
}

/// As `Parser::parse`, but a board may begin with a hyphen, and control characters in an error are escaped.
pub(crate) fn parse<A: Parser>() -> A {
    match A::try_parse_from(std::env::args_os().map(escape_leading_hyphen)) {
        Ok(args) => args,
        // The text of --help.
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => {
            for line in error.to_string().lines() {
                note(printable(line));
            }
            std::process::exit(2)
        }
    }
}

/// Puts a space before a board such as `-ed,b/t,e`, which clap would take for an option. Board readers skip the space.
fn escape_leading_hyphen(argument: OsString) -> OsString {
    let text = argument.to_str().unwrap_or_default();
    let is_board = text.len() > 2 && text.starts_with('-') && !text.starts_with("--") && text.contains(['/', ' ']);
    if is_board { format!(" {text}").into() } else { argument }
}

pub(crate) fn parse_size(text: &str) -> Result<Shape, Failure> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or("expected rows and columns, such as 4x5")?;
    Ok(Shape::new(rows.parse()?, cols.parse()?)?)
}

pub(crate) fn parse_pos(text: &str) -> Result<Pos, Failure> {
    let (row, col) = text.split_once(',').ok_or("expected a row and a column, such as 0,2")?;
    Ok(Pos::new(row.trim().parse()?, col.trim().parse()?))
}

/// `3..5`, `3..`, `..5` or `4`. Both ends are included.
pub(crate) fn parse_range(text: &str) -> Result<RangeInclusive<u64>, Failure> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let min = if min.is_empty() { 0 } else { min.parse()? };
    let max = if max.is_empty() { u64::MAX } else { max.parse()? };
    Ok(min..=max)
}

pub(crate) fn parse_usize_range(text: &str) -> Result<RangeInclusive<usize>, Failure> {
    let (min, max) = parse_range(text)?.into_inner();
    Ok(min.try_into().unwrap_or(usize::MAX)..=max.try_into().unwrap_or(usize::MAX))
}

fn parse_seconds(text: &str) -> Result<Duration, Failure> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
