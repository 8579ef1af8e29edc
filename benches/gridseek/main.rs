//! Criterion benchmarks: how each strategy scales, puzzles, and the other calls that a game makes. For searches timed against
//! plain code, see the `ratios` benchmark.
//!
//! Every iteration asserts its answer. Compare times within one group of one run.

mod games;
mod puzzles;
mod scaling;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Debug;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

/// A Criterion group whose benchmarks check their answers.
struct Group<'c>(BenchmarkGroup<'c, WallTime>);

impl<'c> Group<'c> {
    fn new(criterion: &'c mut Criterion, name: &str) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    fn time<T: PartialEq + Debug>(&mut self, name: &str, wanted: T, mut work: impl FnMut() -> T) -> &mut Self {
        self.0.bench_function(name, |bencher| bencher.iter(|| assert_eq!(work(), wanted)));
        self
    }
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700));
    let criterion = &mut quick.configure_from_args();
    scaling::run(criterion);
    games::run(criterion);
    puzzles::run(criterion);
    criterion.final_summary();
}
