//! A progress bar on standard error, fed by [`Budget::on_progress`].

use std::io::{self, IsTerminal};
use std::time::Duration;

use gridseek::Budget;
use indicatif::{HumanDuration, ProgressStyle};

/// Work that is quicker than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const BAR_LENGTH: u64 = 1000;

/// It shows only on a terminal, and is cleared when dropped.
pub(crate) struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    pub(crate) fn new() -> Self {
        Self(indicatif::ProgressBar::new(BAR_LENGTH))
    }

    /// `budget`, with its searches shown on this bar.
    pub(crate) fn attach(&self, budget: Budget) -> Budget {
        if !io::stderr().is_terminal() {
            return budget;
        }
        let bar = self.0.clone();
        budget.on_progress(move |progress| {
            let seconds_left = |fraction: f64| bar.elapsed().as_secs_f64() * (1.0 - fraction) / fraction;
            let message = match progress.fraction().and_then(|it| Duration::try_from_secs_f64(seconds_left(it)).ok()) {
                Some(left) => format!("about {} left", HumanDuration(left)),
                None => format!("{} million steps", progress.steps() / 1_000_000),
            };
            draw(&bar, progress.fraction(), message)
        })
    }

    pub(crate) fn set_message(&self, message: String) {
        draw(&self.0, None, message);
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Draws a bar if the fraction that is done is known, and otherwise a spinner.
fn draw(bar: &indicatif::ProgressBar, fraction: Option<f64>, message: String) {
    let template =
        if fraction.is_some() { "{bar:40} {percent}% {elapsed}, {msg}" } else { "{spinner} {msg} {elapsed}" };
    if bar.elapsed() > DELAY
        && let Ok(style) = ProgressStyle::with_template(template)
    {
        let position = (fraction.unwrap_or(0.0) * BAR_LENGTH as f64) as u64;
        bar.set_style(style);
        // The fraction is an estimate, and may fall.
        bar.set_position(position.max(bar.position()));
        bar.set_message(message);
        bar.tick();
    }
}
