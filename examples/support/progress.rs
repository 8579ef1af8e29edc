use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use gridseek::Budget;
use indicatif::{ProgressBar, ProgressStyle};

/// Quick work shows nothing.
const QUIET: Duration = Duration::from_millis(300);
const TICKS: u64 = 1000;

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub(crate) struct Bar {
    bar: ProgressBar,
    started: Instant,
}

impl Bar {
    pub(crate) fn new() -> Self {
        Self { bar: ProgressBar::new(TICKS), started: Instant::now() }
    }

    /// `budget`, with its searches shown on this bar.
    pub(crate) fn watching(&self, budget: Budget) -> Budget {
        let (bar, started) = (self.bar.clone(), self.started);
        if !io::stderr().is_terminal() {
            return budget;
        }
        budget.on_progress(move |progress| {
            show(&bar, started, progress.fraction(), &format!("{} million steps", progress.steps() / 1_000_000))
        })
    }

    pub(crate) fn say(&self, message: &str) {
        show(&self.bar, self.started, None, message);
    }
}

fn show(bar: &ProgressBar, started: Instant, fraction: Option<f64>, message: &str) {
    let template = if fraction.is_some() { "{bar:40} {percent}% {elapsed}" } else { "{spinner} {msg} {elapsed}" };
    if let Ok(style) = ProgressStyle::with_template(template)
        && started.elapsed() > QUIET
    {
        bar.set_style(style);
        bar.set_position(bar.position().max((fraction.unwrap_or(0.0) * TICKS as f64) as u64));
        bar.set_message(message.to_owned());
        bar.tick();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
