//! Random restarts: makes numbered [runs](anneal::run) in parallel batches, with the result that one thread would have had.
//!
//! Each run depends only on the seed and its index. Results are taken, and their steps charged, in the order of the indices,
//! so the lowest run that succeeds wins, whichever finished first.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::anneal::{self, Candidate};
use super::error::Failure;
use super::placer::Problem;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;

/// How many threads to use for a caller who `wanted` so many, or else one on each core.
pub(in crate::words) fn thread_count(wanted: Option<usize>) -> usize {
    const MAX_THREADS: usize = 256;
    wanted.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)).clamp(1, MAX_THREADS)
}

struct RunResult {
    candidate: Result<Candidate, Failure>,
    /// The run's own copy of the meter, as the run left it.
    meter: Meter,
}

/// The best candidate met by the time that one reaches the goal, or the meter stops.
///
/// # Errors
/// If the words cannot be placed, or the meter stops before there is a board.
pub(super) fn search(
    problem: &Problem<'_>,
    seed: u64,
    threads: usize,
    meter: &mut Meter,
) -> Result<Candidate, Failure> {
    let plan = problem.plan;
    let mut best: Option<Candidate> = None;
    let mut next_run = 0;
    loop {
        if let Err(stop) = meter.poll() {
            return best.ok_or(stop.into());
        }
        // Constraints are mostly met in the first run, sooner than a thread could start.
        let batch_len = if next_run == 0 && plan.objective.is_none() { 1 } else { threads as u64 };
        let batch = next_run..next_run + batch_len;
        next_run = batch.end;
        let steps_before = meter.steps();
        for (run_index, result) in batch.clone().zip(run_batch(problem, seed, batch, meter)) {
            let charge = meter.spend(usize::try_from(result.meter.steps() - steps_before).unwrap_or(usize::MAX));
            if let Some(stop) = result.meter.stop().or(charge.err()) {
                let stop = meter.halt(stop);
                // How far a later run got before the steps ran out depends on the number of threads, so it is dropped.
                if stop == Stop::Steps && run_index > 0 {
                    break;
                }
            }
            let candidate = match result.candidate {
                Ok(candidate) => candidate,
                Err(Failure::Stopped(_)) => continue,
                Err(impossible) => return Err(impossible),
            };
            if best.as_ref().is_none_or(|best| candidate.evaluation.is_better_than(&best.evaluation)) {
                // With no open cell, there is no other board to try.
                if candidate.evaluation.is_goal(plan) || plan.open_cell_count == 0 {
                    return Ok(candidate);
                }
                best = Some(candidate);
            }
        }
    }
}

/// Makes each run of `batch` on a thread of its own, and returns the results in order.
fn run_batch(problem: &Problem<'_>, seed: u64, batch: Range<u64>, meter: &Meter) -> Vec<RunResult> {
    let lowest_success = AtomicU64::new(u64::MAX);
    let run = &|run_index: u64| {
        let mut meter = meter.clone();
        let is_superseded = || lowest_success.load(Ordering::Relaxed) < run_index;
        let candidate = anneal::run(problem, seed, run_index, &is_superseded, &mut meter);
        if candidate.as_ref().is_ok_and(|candidate| candidate.evaluation.is_goal(problem.plan)) {
            lowest_success.fetch_min(run_index, Ordering::Relaxed);
        }
        RunResult { candidate, meter }
    };
    if batch.end - batch.start == 1 {
        return vec![run(batch.start)];
    }
    thread::scope(|scope| {
        let spawn = |run_index| (run_index, thread::Builder::new().spawn_scoped(scope, move || run(run_index)));
        let workers: Vec<_> = batch.clone().skip(1).map(spawn).collect();
        let mut results = vec![run(batch.start)];
        for (run_index, worker) in workers {
            results.push(match worker {
                Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                // No thread could be started, as on WebAssembly, so this one does the work.
                Err(_) => run(run_index),
            });
        }
        results
    })
}
