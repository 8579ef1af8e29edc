use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{Budget, Progress, SearchError, Stop};

const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Steps between looks at the clock and the flag: from 30 to 300 microseconds.
const CHECK_EVERY: u64 = 1 << 14;
const REPORT_EVERY: u64 = 1 << 20;

/// A budget being spent. Once it has stopped, it stays stopped.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    /// Steps that may be taken before the next check.
    fuel: u64,
    /// Steps taken, plus the fuel.
    granted: u64,
    next_report: u64,
    fraction: Option<f64>,
    started: Option<Instant>,
    /// Its deadline includes its timeout.
    budget: Budget,
    stop: Option<Stop>,
    /// Where a meter lent to an iterator tells its lender that it stopped.
    lent_stop: Option<Arc<OnceLock<Stop>>>,
}

impl Meter {
    #[inline]
    pub(crate) fn new(budget: &Budget) -> Self {
        let mut meter = Self {
            fuel: 0,
            granted: 0,
            next_report: REPORT_EVERY,
            fraction: None,
            started: None,
            budget: budget.clone(),
            stop: None,
            lent_stop: None,
        };
        if budget.timeout.is_some() || budget.deadline.is_some() {
            meter.start_clock();
        }
        // The first check is made here, so that a short search reads the clock only once.
        if meter.stop.is_none() && !meter.is_cancelled() {
            meter.fuel = budget.steps.unwrap_or(u64::MAX).min(CHECK_EVERY);
            meter.granted = meter.fuel;
        }
        meter
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(&Budget::new())
    }

    /// For tracing the paths of what was found before this meter stopped: about two milliseconds.
    pub(crate) fn grace(&self) -> Self {
        let budget = Budget::new().steps(1 << 18);
        // A stop by steps must give the same result each time, so it gets no clock.
        let is_urgent = HAS_CLOCK && self.stop() != Some(Stop::Steps);
        Self::new(&if is_urgent { budget.timeout(Duration::from_millis(2)) } else { budget })
    }

    /// What is left of the budget, for an iterator that may outlive the search.
    pub(crate) fn lend(&mut self) -> Self {
        self.lent_stop.get_or_insert_default();
        self.clone()
    }

    fn start_clock(&mut self) {
        if HAS_CLOCK {
            let now = Instant::now();
            let timed_out = self.budget.timeout.and_then(|timeout| now.checked_add(timeout));
            self.budget.deadline = self.budget.deadline.into_iter().chain(timed_out).min();
            self.started = Some(now);
            self.stop = self.budget.deadline.filter(|&deadline| now >= deadline).map(|_| Stop::Deadline);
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
        let Some(left) = self.budget.steps.unwrap_or(u64::MAX).checked_sub(taken) else {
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

    /// Checks the clock and the flag. Work that is cached between searches calls only this, so
    /// that a budget of steps buys the same whether the cache is warm or cold.
    pub(crate) fn poll(&mut self) -> Result<(), Stop> {
        if let Some(stop) = self.stop() {
            Err(stop)
        } else if self.is_cancelled() {
            Err(self.halt(Stop::Cancelled))
        } else if self.budget.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(self.halt(Stop::Deadline))
        } else {
            Ok(())
        }
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        self.budget.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// [`Self::poll`], for a loop whose turns are too short to call it in each.
    #[inline]
    pub(crate) fn poll_at(&mut self, turn: usize) -> Result<(), Stop> {
        if turn as u64 % CHECK_EVERY == CHECK_EVERY - 1 { self.poll() } else { Ok(()) }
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

    pub(crate) fn set_fraction(&mut self, done: usize, total: usize) {
        self.fraction = Some(done as f64 / total as f64);
    }

    fn report(&self) {
        let Some(watcher) = &self.budget.watcher else { return };
        let of_steps = self.budget.steps.map(|limit| self.steps() as f64 / limit as f64);
        let of_time = self.started.zip(self.budget.deadline).map(|(started, deadline)| {
            started.elapsed().as_secs_f64() / deadline.saturating_duration_since(started).as_secs_f64()
        });
        let fraction = [self.fraction, of_steps, of_time].into_iter().flatten().reduce(f64::max);
        watcher(Progress { steps: self.steps(), fraction: fraction.map(|fraction| fraction.min(1.0)) });
    }

    /// Marks `output` as partial if the meter has stopped. Every search ends here, so an engine
    /// that drops a [`Stop`] cannot pass its result off as complete.
    #[inline]
    pub(crate) fn finish<T>(&self, output: T) -> Result<T, SearchError<T>> {
        match self.stop() {
            None => Ok(output),
            Some(reason) => Err(SearchError::GaveUp { reason, partial: output }),
        }
    }
}
