//! How a run ends: status 0 if it finished, 2 for bad input, and 3 if its budget ran out.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use gridseek::{SearchError, Stop};

pub(crate) type Failure = Box<dyn Error + Send + Sync>;

/// How a run that met no bad input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Finished,
    GaveUp(Stop),
}

impl Ending {
    /// Returns a search's answer. If the search gave up, records why, and returns the partial answer.
    pub(crate) fn accept<T>(&mut self, result: Result<T, SearchError<T>>) -> Result<T, gridseek::Error> {
        match result {
            Err(SearchError::GaveUp { reason, partial }) => {
                *self = Self::GaveUp(reason);
                Ok(partial)
            }
            result => Ok(result?),
        }
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// The exit status for `result`. Anything but success is also explained on standard error.
pub(crate) fn status(result: Result<Ending, Failure>) -> ExitCode {
    match result {
        Ok(Ending::Finished) => ExitCode::SUCCESS,
        Ok(Ending::GaveUp(reason)) => {
            note(format_args!("incomplete: {reason}"));
            ExitCode::from(3)
        }
        // Errors in reading are wrapped in a message that names the input, so a bare `io::Error` is from writing.
        Err(failure) => match failure.downcast_ref::<io::Error>() {
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Some(error) => {
                note(format_args!("error: cannot write the output: {error}"));
                ExitCode::FAILURE
            }
            None => {
                note(format_args!("error: {failure}"));
                ExitCode::from(2)
            }
        },
    }
}
