//! What the examples share: command-line options, input, output and exit statuses.
#![allow(dead_code, reason = "each example uses a part")]

pub(crate) mod arguments;
pub(crate) mod exit;
#[cfg(feature = "words")]
pub(crate) mod game;
#[cfg(feature = "generate")]
pub(crate) mod generated;
pub(crate) mod input;
pub(crate) mod json;
#[cfg(feature = "words")]
pub(crate) mod judge;
pub(crate) mod lines;
pub(crate) mod pipeline;
pub(crate) mod progress;
#[cfg(feature = "words")]
pub(crate) mod scoring;
#[cfg(feature = "words")]
pub(crate) mod show;
pub(crate) mod terrain;
pub(crate) mod text;
#[cfg(feature = "words")]
pub(crate) mod word_list;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use exit::{Ending, Failure};

/// Calls `run` with the parsed arguments and a buffered standard output, and turns its result into the exit status.
pub(crate) fn main<A: clap::Parser>(run: fn(A, &mut dyn Write) -> Result<Ending, Failure>) -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = run(arguments::parse(), &mut out);
    // What was printed before a failure is flushed too, but the failure is the error to report.
    match (result, out.flush()) {
        (Ok(_), Err(error)) => exit::status(Err(error.into())),
        (result, _) => exit::status(result),
    }
}
