use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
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
    /// Takes what a search found, finished or not, and notes if it was not.
    pub(crate) fn accept<T>(&mut self, result: Result<T, SearchError<T>>) -> Result<T, Failure> {
        match result {
            Ok(output) => Ok(output),
            Err(SearchError::GaveUp { reason, partial }) => {
                *self = Self::GaveUp(reason);
                Ok(partial)
            }
            Err(error) => Err(error.to_string().into()),
        }
    }
}

pub(crate) fn note(message: impl Display) {
    let _nowhere_to_report = writeln!(io::stderr(), "{message}");
}

/// Runs `job` with a buffered standard output, and turns its result into the exit status.
pub(crate) fn run(job: impl FnOnce(&mut (dyn Write + Send)) -> Result<Ending, Failure>) -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = job(&mut out);
    let flushed = out.flush();
    match result.and_then(|ending| Ok(flushed.map(|()| ending)?)) {
        Ok(Ending::Finished) => ExitCode::SUCCESS,
        Ok(Ending::GaveUp(reason)) => {
            note(format_args!("incomplete: {reason}"));
            ExitCode::from(3)
        }
        Err(failure) => match failure.downcast_ref::<io::Error>() {
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            // Errors in reading come as `ReadError`, so this one is in writing.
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
