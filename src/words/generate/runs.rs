//! Spreads numbered runs over threads, with the result that one thread would have had.
//!
//! Each run depends only on the seed and its number. The first to succeed, by number, wins, and
//! steps are charged in that order too.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::anneal::{self, Candidate};
use super::plan::Plan;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;

/// The best candidate met by the time that one ends the search, or the meter stops.
pub(super) fn search(plan: &Plan<'_>, seed: u64, threads: usize, meter: &mut Meter) -> Option<Candidate> {
    let (mut best, mut first): (Option<Candidate>, u64) = (None, 0);
    while meter.poll().is_ok() {
        // Constraints are mostly met in the first run, sooner than a thread could start.
        let count = if first == 0 && plan.objective.is_none() { 1 } else { threads as u64 };
        let steps_before = meter.steps();
        for (number, (candidate, spent)) in (first..).zip(wave(plan, seed, first..first + count, meter)) {
            let charged = meter.spend(usize::try_from(spent.steps() - steps_before).unwrap_or(usize::MAX));
            let stop = spent.stop().or(charged.err()).map(|stop| meter.halt(stop));
            // How far a later run got before the steps ran out depends on the threads.
            if stop == Some(Stop::Steps) && number > 0 {
                break;
            }
            if let Some(candidate) =
                candidate.filter(|new| best.as_ref().is_none_or(|old| new.assessment.beats(&old.assessment)))
            {
                if candidate.ends_search(plan) || plan.open_cells.is_empty() {
                    return Some(candidate);
                }
                best = Some(candidate);
            }
        }
        first += count;
    }
    best
}

fn wave(plan: &Plan<'_>, seed: u64, numbers: std::ops::Range<u64>, meter: &Meter) -> Vec<(Option<Candidate>, Meter)> {
    let winner = AtomicU64::new(u64::MAX);
    let run = &|number: u64| {
        let mut meter = meter.clone();
        let candidate = anneal::run(plan, seed, number, || winner.load(Ordering::Relaxed) < number, &mut meter);
        if candidate.as_ref().is_some_and(|candidate| candidate.ends_search(plan)) {
            winner.fetch_min(number, Ordering::Relaxed);
        }
        (candidate, meter)
    };
    if numbers.end - numbers.start == 1 {
        return vec![run(numbers.start)];
    }
    thread::scope(|scope| {
        let spawn = |number| (number, thread::Builder::new().spawn_scoped(scope, move || run(number)));
        let helpers: Vec<_> = numbers.clone().skip(1).map(spawn).collect();
        let mut results = vec![run(numbers.start)];
        // Where there are no threads, this one does the work.
        results.extend(helpers.into_iter().map(|(number, helper)| match helper {
            Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => run(number),
        }));
        results
    })
}
