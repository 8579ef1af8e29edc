//! Counts a search's steps, and stops it when its budget is spent.
//!
//! Engines call [`Meter::spend`] in their inner loops, so that is only a subtraction. The clock, the cancel flag and the limit on
//! steps are checked when a small allowance of steps runs out.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::compile::{Interrupt, Stop};

const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Steps between looks at the clock and the flag: from 30 to 300 microseconds.
const CHECK_EVERY: u64 = 1 << 14;
const REPORT_EVERY: u64 = 1 << 20;
const DEFAULT_TABLE_BYTES: usize = 1_000_000_000;
/// A caller's steps may take any time, so the clock is read after each one. While they prove quicker than
/// [`QUICK_INTERVAL`] together, it is read half as often, down to once in this many.
const LONGEST_INTERVAL: u32 = 32;
const QUICK_INTERVAL: Duration = Duration::from_micros(50);

/// The limits of a [`Budget`](crate::Budget), which is their public builder.
#[derive(Clone, Default)]
pub(crate) struct BudgetLimits {
    pub(crate) steps: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) table_bytes: Option<usize>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) watcher: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl BudgetLimits {
    #[cfg(feature = "generate")]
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

/// What a search shares with the iterators that it has lent its budget to.
#[derive(Default)]
struct SharedBudget {
    steps: AtomicU64,
    stop: OnceLock<Stop>,
}

/// When the clock is next read for a caller's steps.
#[derive(Clone, Copy)]
struct ClockInterval {
    length: u32,
    left: u32,
    began: Instant,
}

/// A budget being spent. Once it has stopped, it stays stopped.
#[derive(Clone)]
pub(crate) struct Meter {
    /// Steps that may be taken before the next check.
    steps_until_check: u64,
    /// The steps taken, plus those until the next check.
    granted: u64,
    /// The step at which progress is next reported.
    next_report: u64,
    /// How much of its work the engine thinks that it has done.
    fraction: Option<f64>,
    started: Option<Instant>,
    /// Its deadline includes its timeout.
    limits: BudgetLimits,
    stop: Option<Stop>,
    shared: Option<Arc<SharedBudget>>,
    /// Of the steps taken, those that have been added to `shared`.
    shared_steps: u64,
    /// `None` without a deadline.
    clock_interval: Option<ClockInterval>,
    /// Whether anything but its own steps can stop it.
    has_outside_limits: bool,
}

impl Meter {
    #[inline]
    pub(crate) fn new(limits: &BudgetLimits) -> Self {
        let mut meter = Self {
            steps_until_check: 0,
            granted: 0,
            next_report: REPORT_EVERY,
            fraction: None,
            started: None,
            limits: limits.clone(),
            stop: None,
            shared: None,
            shared_steps: 0,
            clock_interval: None,
            has_outside_limits: limits.cancel.is_some(),
        };
        if limits.timeout.is_some() || limits.deadline.is_some() {
            meter.start_clock();
        }
        // The first check is made here, so that a short search reads the clock only once.
        if meter.stop.is_none() && !meter.is_cancelled() {
            meter.steps_until_check = limits.steps.unwrap_or(u64::MAX).min(CHECK_EVERY);
            meter.granted = meter.steps_until_check;
        }
        meter
    }

    /// A small new budget, of about two milliseconds, for finishing off what was found before this meter stopped.
    pub(crate) fn grace(&self) -> Self {
        // A stop by steps must give the same result each time, so it gets no clock.
        let is_urgent = HAS_CLOCK && self.stop() != Some(Stop::Steps);
        let timeout = is_urgent.then_some(Duration::from_millis(2));
        Self::new(&BudgetLimits { steps: Some(1 << 18), timeout, ..BudgetLimits::default() })
    }

    /// A copy that stops after so many more `steps` at the most, and reports no progress. The caller charges its steps to this one.
    #[cfg(feature = "prove")]
    pub(crate) fn limited_to(&self, steps: u64) -> Self {
        let steps = self.limits.steps.unwrap_or(u64::MAX).min(self.steps().saturating_add(steps));
        Self { limits: BudgetLimits { steps: Some(steps), watcher: None, ..self.limits.clone() }, ..self.clone() }
    }

    #[cfg(feature = "prove")]
    pub(crate) fn has_step_limit(&self) -> bool {
        self.limits.steps.is_some()
    }

    /// A meter that draws on the same budget, for an iterator that may outlive the search.
    pub(crate) fn lend(&mut self) -> Self {
        self.shared.get_or_insert_default();
        self.has_outside_limits = true;
        self.sync_shared_budget();
        self.clone()
    }

    /// Tells the meters that share this budget of its steps, and learns of theirs.
    #[inline]
    pub(crate) fn sync_shared_budget(&mut self) {
        let Some(shared) = &self.shared else { return };
        let own = self.steps() - self.shared_steps;
        let add_own = |steps: u64| steps.saturating_add(own);
        let before = shared.steps.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |steps| Some(add_own(steps)));
        self.shared_steps = add_own(before.unwrap_or_else(|steps| steps));
        let left = self.limits.steps.unwrap_or(u64::MAX).checked_sub(self.shared_steps);
        let stop = shared.stop.get().copied().or(left.is_none().then_some(Stop::Steps));
        // The others' steps bring this meter's next check nearer too, so that it checks and reports as often.
        self.steps_until_check = self.steps_until_check.saturating_sub(self.shared_steps - self.steps());
        self.granted = self.shared_steps + self.steps_until_check;
        if let Some(stop) = stop {
            self.halt(stop);
        }
    }

    fn start_clock(&mut self) {
        if HAS_CLOCK {
            let now = Instant::now();
            let timed_out = self.limits.timeout.and_then(|timeout| now.checked_add(timeout));
            self.limits.deadline = self.limits.deadline.into_iter().chain(timed_out).min();
            self.started = Some(now);
            self.clock_interval = Some(ClockInterval { length: 1, left: 1, began: now });
            self.has_outside_limits = true;
            self.stop = self.limits.deadline.filter(|&deadline| now >= deadline).map(|_| Stop::Deadline);
        } else {
            self.stop = Some(Stop::NoClock);
        }
    }

    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.granted - self.steps_until_check
    }

    /// The memory that tables may take, if they could outgrow the grid.
    pub(crate) fn table_bytes(&self) -> usize {
        self.limits.table_bytes.unwrap_or(DEFAULT_TABLE_BYTES)
    }

    /// Stops the search if tables of so many bytes would pass the budget's memory.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.table_bytes() { Err(self.halt(Stop::Memory)) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        match self.steps_until_check.checked_sub(steps as u64) {
            Some(left) => {
                self.steps_until_check = left;
                Ok(())
            }
            None => self.spend_and_check(steps as u64),
        }
    }

    /// [`Self::spend`], for a caller's own steps, whose cost in time is unknown.
    #[inline]
    pub(crate) fn spend_watching(&mut self, steps: usize) -> Result<(), Stop> {
        self.spend(steps)?;
        if self.has_outside_limits { self.check_limits() } else { Ok(()) }
    }

    fn check_limits(&mut self) -> Result<(), Stop> {
        self.sync_shared_budget();
        if self.is_cancelled() {
            self.halt(Stop::Cancelled);
        } else if let Some(clock_interval) = &mut self.clock_interval {
            clock_interval.left -= 1;
            if clock_interval.left == 0 {
                let now = Instant::now();
                let length = if now - clock_interval.began < QUICK_INTERVAL {
                    LONGEST_INTERVAL.min(2 * clock_interval.length)
                } else {
                    1
                };
                *clock_interval = ClockInterval { length, left: length, began: now };
                if self.limits.deadline.is_some_and(|deadline| now >= deadline) {
                    self.halt(Stop::Deadline);
                }
            }
        }
        self.stop.map_or(Ok(()), Err)
    }

    #[cold]
    fn spend_and_check(&mut self, steps: u64) -> Result<(), Stop> {
        self.sync_shared_budget();
        self.poll()?;
        let taken = self.steps().saturating_add(steps);
        let Some(left) = self.limits.steps.unwrap_or(u64::MAX).checked_sub(taken) else {
            return Err(self.halt(Stop::Steps));
        };
        self.steps_until_check = left.min(CHECK_EVERY);
        self.granted = taken + self.steps_until_check;
        if taken >= self.next_report {
            self.next_report = taken.saturating_add(REPORT_EVERY);
            self.report();
        }
        Ok(())
    }

    /// Fails if the time is up or the flag is set, whether or not another limit has stopped the search.
    pub(crate) fn poll_clock_and_flag(&mut self) -> Result<(), Stop> {
        if self.is_cancelled() {
            Err(self.halt(Stop::Cancelled))
        } else if self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(self.halt(Stop::Deadline))
        } else {
            Ok(())
        }
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.stop.or_else(|| self.shared.as_ref()?.stop.get().copied())
    }

    /// Stops the search, and returns the first reason that it was given.
    pub(crate) fn halt(&mut self, stop: Stop) -> Stop {
        self.granted -= std::mem::take(&mut self.steps_until_check);
        if let Some(shared) = &self.shared {
            shared.stop.get_or_init(|| stop);
        }
        *self.stop.get_or_insert(stop)
    }

    pub(crate) fn set_fraction(&mut self, done: f64, total: f64) {
        self.fraction = Some(done / total);
    }

    fn report(&self) {
        let Some(watcher) = &self.limits.watcher else { return };
        let of_steps = self.limits.steps.map(|limit| self.steps() as f64 / limit as f64);
        let of_time = self.started.zip(self.limits.deadline).map(|(started, deadline)| {
            started.elapsed().as_secs_f64() / deadline.saturating_duration_since(started).as_secs_f64()
        });
        let fraction = [self.fraction, of_steps, of_time].into_iter().flatten().reduce(f64::max);
        watcher(Progress { steps: self.steps(), fraction: fraction.map(|fraction| fraction.min(1.0)) });
    }
}

impl Interrupt for Meter {
    /// Checks the clock and the flag.
    fn poll(&mut self) -> Result<(), Stop> {
        self.stop().map_or_else(|| self.poll_clock_and_flag(), Err)
    }
}
