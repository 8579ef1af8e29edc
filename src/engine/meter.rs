//! Counts a search's steps, and stops it when its budget is spent.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::compile::{Interrupt, Stop};

const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Steps between looks at the clock and the flag: from 30 to 300 microseconds.
const CHECK_EVERY: u64 = 1 << 14;
const REPORT_EVERY: u64 = 1 << 20;

/// The limits of a [`Budget`](crate::Budget), which is their public builder.
#[derive(Clone, Default)]
pub(crate) struct Allowance {
    pub(crate) steps: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) watcher: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Allowance {
    pub(crate) fn has_limit(&self) -> bool {
        self.steps.is_some() || self.timeout.is_some() || self.deadline.is_some() || self.cancel.is_some()
    }
}

/// How far a search has come. [`Budget::on_progress`](crate::Budget::on_progress) receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    steps: u64,
    fraction: Option<f64>,
}

impl Progress {
    /// The steps taken so far.
    pub fn steps(self) -> u64 {
        self.steps
    }

    /// An estimate from 0 to 1 of how near the search is to its end, or to that of its budget.
    /// `None` if neither can be known.
    pub fn fraction(self) -> Option<f64> {
        self.fraction
    }
}

/// A budget being spent. Once it has stopped, it stays stopped.
#[derive(Clone)]
pub(crate) struct Meter {
    /// Steps that may be taken before the next check.
    fuel: u64,
    /// Steps taken, plus the fuel.
    granted: u64,
    next_report: u64,
    fraction: Option<f64>,
    started: Option<Instant>,
    /// Its deadline includes its timeout.
    allowance: Allowance,
    stop: Option<Stop>,
    /// Where a meter lent to an iterator tells its lender that it stopped.
    lent_stop: Option<Arc<OnceLock<Stop>>>,
}

impl Meter {
    #[inline]
    pub(crate) fn new(allowance: &Allowance) -> Self {
        let mut meter = Self {
            fuel: 0,
            granted: 0,
            next_report: REPORT_EVERY,
            fraction: None,
            started: None,
            allowance: allowance.clone(),
            stop: None,
            lent_stop: None,
        };
        if allowance.timeout.is_some() || allowance.deadline.is_some() {
            meter.start_clock();
        }
        // The first check is made here, so that a short search reads the clock only once.
        if meter.stop.is_none() && !meter.is_cancelled() {
            meter.fuel = allowance.steps.unwrap_or(u64::MAX).min(CHECK_EVERY);
            meter.granted = meter.fuel;
        }
        meter
    }

    /// For finishing off what was found before this meter stopped: about two milliseconds.
    pub(super) fn grace(&self) -> Self {
        // A stop by steps must give the same result each time, so it gets no clock.
        let is_urgent = HAS_CLOCK && self.stop() != Some(Stop::Steps);
        let timeout = is_urgent.then_some(Duration::from_millis(2));
        Self::new(&Allowance { steps: Some(1 << 18), timeout, ..Allowance::default() })
    }

    /// What is left of the budget, for an iterator that may outlive the search.
    pub(crate) fn lend(&mut self) -> Self {
        self.lent_stop.get_or_insert_default();
        self.clone()
    }

    fn start_clock(&mut self) {
        if HAS_CLOCK {
            let now = Instant::now();
            let timed_out = self.allowance.timeout.and_then(|timeout| now.checked_add(timeout));
            self.allowance.deadline = self.allowance.deadline.into_iter().chain(timed_out).min();
            self.started = Some(now);
            self.stop = self.allowance.deadline.filter(|&deadline| now >= deadline).map(|_| Stop::Deadline);
        } else {
            self.stop = Some(Stop::NoClock);
        }
    }

    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.granted - self.fuel
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        match self.fuel.checked_sub(steps as u64) {
            Some(left) => {
                self.fuel = left;
                Ok(())
            }
            None => self.refuel(steps as u64),
        }
    }

    #[cold]
    fn refuel(&mut self, steps: u64) -> Result<(), Stop> {
        self.poll()?;
        let taken = self.steps().saturating_add(steps);
        let Some(left) = self.allowance.steps.unwrap_or(u64::MAX).checked_sub(taken) else {
            return Err(self.halt(Stop::Steps));
        };
        self.fuel = left.min(CHECK_EVERY);
        self.granted = taken + self.fuel;
        if taken >= self.next_report {
            self.next_report = taken.saturating_add(REPORT_EVERY);
            self.report();
        }
        Ok(())
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        self.allowance.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.stop.or_else(|| self.lent_stop.as_ref()?.get().copied())
    }

    pub(crate) fn halt(&mut self, stop: Stop) -> Stop {
        self.granted -= std::mem::take(&mut self.fuel);
        self.lent_stop.iter().for_each(|shared| _ = shared.set(stop));
        *self.stop.get_or_insert(stop)
    }

    pub(super) fn set_fraction(&mut self, done: f64, total: f64) {
        self.fraction = Some(done / total);
    }

    fn report(&self) {
        let Some(watcher) = &self.allowance.watcher else { return };
        let of_steps = self.allowance.steps.map(|limit| self.steps() as f64 / limit as f64);
        let of_time = self.started.zip(self.allowance.deadline).map(|(started, deadline)| {
            started.elapsed().as_secs_f64() / deadline.saturating_duration_since(started).as_secs_f64()
        });
        let fraction = [self.fraction, of_steps, of_time].into_iter().flatten().reduce(f64::max);
        watcher(Progress { steps: self.steps(), fraction: fraction.map(|fraction| fraction.min(1.0)) });
    }
}

impl Interrupt for Meter {
    /// Checks the clock and the flag.
    fn poll(&mut self) -> Result<(), Stop> {
        if let Some(stop) = self.stop() {
            Err(stop)
        } else if self.is_cancelled() {
            Err(self.halt(Stop::Cancelled))
        } else if self.allowance.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(self.halt(Stop::Deadline))
        } else {
            Ok(())
        }
    }
}
