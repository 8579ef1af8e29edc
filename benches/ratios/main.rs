//! Each public search beside the plain code that a user would write. `cargo bench --bench ratios -- solve` runs the
//! rows whose names hold `solve`.

mod games;
mod grids;
mod routes;
#[path = "../support/mod.rs"]
mod support;
mod words;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The two sides take turns, so that a busy machine slows both. Each keeps its best turn.
const TURNS: usize = 7;

/// Prints a row of timings for each benchmark that the command line selects.
struct Table {
    filters: Vec<String>,
}

impl Table {
    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    /// Times both sides on `count` inputs, and asserts that their answers are equal.
    fn row<T: PartialEq + Debug>(
        &self,
        name: &str,
        count: usize,
        mut plain: impl FnMut(usize) -> T,
        mut library: impl FnMut(usize) -> T,
    ) {
        if !self.wants(name) {
            return;
        }
        let mut best = [Duration::MAX; 2];
        for _ in 0..TURNS {
            let wanted = time(count, &mut plain, &mut best[0]);
            let got = time(count, &mut library, &mut best[1]);
            assert_eq!(got, wanted, "{name}");
        }
        let [plain, library] = best.map(|time| time.as_secs_f64() * 1e6 / count as f64);
        println!("{name:48} {plain:10.2} µs {library:10.2} µs {:7.1}", plain / library);
    }
}

/// Runs `work` on each input, and lowers `best` if that took less time.
fn time<T>(count: usize, work: &mut impl FnMut(usize) -> T, best: &mut Duration) -> Vec<T> {
    let started = Instant::now();
    let answers = (0..count).map(|input| work(black_box(input))).collect();
    *best = started.elapsed().min(*best);
    answers
}

fn main() {
    let table = Table { filters: std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect() };
    println!("{:48} {:>13} {:>13} {:>7}", "for each grid", "plain code", "gridseek", "ratio");
    words::run(&table);
    games::run(&table);
    grids::run(&table);
    routes::run(&table);
}
