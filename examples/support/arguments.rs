//! Arguments that have nothing to do with words.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use clap::{Args, Parser};
use gridseek::{Budget, Pos};

use super::exit::{Failure, note};
use super::text::printable;

#[derive(Debug, Args)]
pub(crate) struct Limits {
    /// Give up after this many steps; a step is one cell tried for a path
    #[arg(long, value_name = "STEPS")]
    pub(crate) budget: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) timeout: Option<Duration>,
}

impl Limits {
    /// The timeout runs from now, over all the searches that share the budget.
    pub(crate) fn budget(&self) -> Budget {
        let budget = self.budget.map_or_else(Budget::new, |steps| Budget::new().steps(steps));
        match self.deadline() {
            Some(deadline) => budget.deadline(deadline),
            None => budget,
        }
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }
}

/// As `Parser::parse`, but a board may begin with a tile such as `-ed` or `-5`, and a bad argument is
/// repeated as plain text.
pub(crate) fn parse<A: Parser>() -> A {
    let is_board =
        |text: &str| text.len() > 2 && text.starts_with('-') && !text.starts_with("--") && text.contains(['/', ' ']);
    // White space before a board is ignored.
    let shield = |argument: OsString| {
        argument.to_str().filter(|text| is_board(text)).map(|text| format!(" {text}").into()).unwrap_or(argument)
    };
    A::try_parse_from(std::env::args_os().map(shield)).unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        error.to_string().lines().for_each(|line| note(printable(line)));
        std::process::exit(2)
    })
}

pub(crate) fn parse_pos(text: &str) -> Result<Pos, Failure> {
    let (row, col) = text.split_once(',').ok_or("expected a row and a column, such as 0,2")?;
    Ok(Pos::new(row.trim().parse()?, col.trim().parse()?))
}

pub(crate) fn parse_band(text: &str) -> Result<RangeInclusive<u64>, Failure> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let or = |bound: &str, open| if bound.is_empty() { Ok(open) } else { bound.parse() };
    Ok(or(min, 0)?..=or(max, u64::MAX)?)
}

pub(crate) fn parse_counts(text: &str) -> Result<RangeInclusive<usize>, Failure> {
    let (band, narrow) = (parse_band(text)?, |count: &u64| usize::try_from(*count).unwrap_or(usize::MAX));
    Ok(narrow(band.start())..=narrow(band.end()))
}

fn parse_seconds(text: &str) -> Result<Duration, Failure> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
