//! Times the library beside its rivals, and prints a row for each benchmark that the command line selects.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The sides take turns, so that a busy machine slows them all. Each keeps its best turn.
const TURNS: usize = 7;

pub(crate) struct Table {
    filters: Vec<String>,
}

impl Table {
    /// Prints the headings, with `more` at their end.
    pub(crate) fn begin(more: &str) -> Self {
        println!("{:48} {:>13} {:>13} {:>7} {more}", "for each grid", "plain code", "gridseek", "ratio");
        Self { filters: std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect() }
    }

    pub(crate) fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    /// Times both sides on `count` inputs, and asserts that their answers are equal.
    pub(crate) fn row<T: PartialEq + Debug>(
        &self,
        name: &str,
        count: usize,
        mut plain: impl FnMut(usize) -> T,
        mut library: impl FnMut(usize) -> T,
    ) {
        self.row_of_rivals(name, count, &mut [&mut plain], &mut library);
    }

    /// The first of `rivals` is the plain code. Each gets a ratio.
    pub(crate) fn row_of_rivals<T: PartialEq + Debug>(
        &self,
        name: &str,
        count: usize,
        rivals: &mut [&mut dyn FnMut(usize) -> T],
        library: &mut dyn FnMut(usize) -> T,
    ) {
        if !self.wants(name) {
            return;
        }
        let mut library_best = Duration::MAX;
        let mut rival_bests = vec![Duration::MAX; rivals.len()];
        for _ in 0..TURNS {
            let got = time(count, library, &mut library_best);
            for (rival, best) in rivals.iter_mut().zip(&mut rival_bests) {
                assert_eq!(got, time(count, *rival, best), "{name}");
            }
        }
        let micros = |time: Duration| time.as_secs_f64() * 1e6 / count as f64;
        print!("{name:48} {:10.2} µs {:10.2} µs", micros(rival_bests[0]), micros(library_best));
        for best in rival_bests {
            print!(" {:7.2}", micros(best) / micros(library_best));
        }
        println!();
    }
}

/// Runs `work` on each input, and lowers `best` if that took less time.
fn time<T>(count: usize, work: &mut dyn FnMut(usize) -> T, best: &mut Duration) -> Vec<T> {
    let started = Instant::now();
    let answers = (0..count).map(|input| work(black_box(input))).collect();
    *best = started.elapsed().min(*best);
    answers
}
