use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// How much work a search may do. By default there is no limit.
///
/// Each search gets the whole budget afresh, and stops at the first limit that it meets: within
/// ten milliseconds, on grids of up to a million cells. It then returns [`SearchError::GaveUp`](crate::SearchError::GaveUp) with what
/// it had found.
///
/// ```
/// use gridseek::{
///     Budget, Eight, Grid, PathMatch, SearchError, Searcher, Shape, Stop,
/// };
///
/// let grid = Grid::from_fn(Shape::new(8, 8)?, |_| 'a')?;
/// let searcher = Searcher::new(&grid, Eight)?.budget(Budget::new().steps(10_000));
/// let count = searcher.search(PathMatch::new(['a'; 40]).count());
/// assert!(matches!(count, Err(SearchError::GaveUp { reason: Stop::Steps, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    pub(crate) steps: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) watcher: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Budget {
    /// A budget with no limit yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// At most this many steps. A step is one cell tried for a path, or one machine word of cells
    /// tried at once, and takes a few nanoseconds.
    ///
    /// The same number gives the same result on each run of one build.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// At most this long, from the start of each search.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Not past this moment, however many searches share it.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Not after `flag` is set, from any thread.
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `watcher` on the searching thread every million steps or so.
    pub fn on_progress(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    #[cfg(feature = "words")]
    pub(crate) fn has_limit(&self) -> bool {
        self.steps.is_some() || self.timeout.is_some() || self.deadline.is_some() || self.cancel.is_some()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("steps", &self.steps)
            .field("timeout", &self.timeout)
            .field("deadline", &self.deadline)
            .field("cancel_flag", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// How far a search has come. [`Budget::on_progress`] receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub(crate) steps: u64,
    pub(crate) fraction: Option<f64>,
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

/// Which part of a [`Budget`] ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The steps were used up.
    #[error("the budget of steps ran out")]
    Steps,
    /// The timeout or the deadline passed.
    #[error("the time ran out")]
    Deadline,
    /// The cancel flag was set.
    #[error("it was cancelled")]
    Cancelled,
    /// A time limit was set on a platform with no clock, such as `wasm32-unknown-unknown`.
    #[error("a time limit was set, but this platform has no clock; use a budget of steps")]
    NoClock,
}
