//! [`Budget`], the limits on a search. Each search turns it into a [`Meter`], which counts the work as it is done.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::{InputError, Progress, Scratch, SearchError};
use crate::engine::{BudgetLimits, Meter};
use crate::grid::Shape;

/// How much work a search may do. By default there is no limit on steps or time.
///
/// Each search gets the whole budget afresh, and stops at the first limit that it meets: within ten milliseconds, on
/// grids of up to a million cells. It then returns [`SearchError::GaveUp`] with what it had found. If that is a path for
/// each of many words, making them adds up to half a microsecond for each. Hints and the generator, which have
/// more memory to free, take up to 25 ms on a million cells.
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
    /// Behind a pointer, so that a searcher is small enough to be moved cheaply. `None` for no limits.
    limits: Option<Arc<BudgetLimits>>,
}

impl Budget {
    /// A budget with no limit yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn changed(mut self, change: impl FnOnce(&mut BudgetLimits)) -> Self {
        change(Arc::make_mut(self.limits.get_or_insert_default()));
        self
    }

    #[inline]
    fn limits(&self) -> &BudgetLimits {
        static NONE: BudgetLimits =
            BudgetLimits { steps: None, timeout: None, deadline: None, table_bytes: None, cancel: None, watcher: None };
        self.limits.as_deref().unwrap_or(&NONE)
    }

    /// At most this many steps. A step is one cell tried for a path, or one machine word of cells
    /// tried at once, and takes a few nanoseconds.
    ///
    /// The same number gives the same result on each run of one build.
    pub fn steps(self, steps: u64) -> Self {
        self.changed(|limits| limits.steps = Some(steps))
    }

    /// At most this long, from the start of each search.
    pub fn timeout(self, timeout: Duration) -> Self {
        self.changed(|limits| limits.timeout = Some(timeout))
    }

    /// Not past this moment, however many searches share it.
    pub fn deadline(self, deadline: Instant) -> Self {
        self.changed(|limits| limits.deadline = Some(deadline))
    }

    /// Not after `flag` is set, from any thread.
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        self.changed(|limits| limits.cancel = Some(flag))
    }

    /// At most about this many bytes for the states of [`Cheapest`](crate::Cheapest), or the tables of [`Routes`](crate::Routes), [`Tour`](crate::Tour),
    /// [`Cover`](crate::Cover), [classes](crate::Class), swaps and lists of all paths or copies, in place of 1 GB.
    /// Past it, a search goes on by a slower method, or gives up if it has none.
    /// Memory in proportion to the grid is not counted.
    pub fn memory(self, bytes: usize) -> Self {
        self.changed(|limits| limits.table_bytes = Some(bytes))
    }

    /// Calls `watcher` on the searching thread every million steps or so.
    pub fn on_progress(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.changed(|limits| limits.watcher = Some(Arc::new(watcher)))
    }

    /// Whether it limits steps or time, or has a cancel flag.
    #[cfg(feature = "generate")]
    pub(crate) fn has_limit(&self) -> bool {
        self.limits().has_limit()
    }

    #[inline]
    pub(crate) fn meter(&self) -> Meter {
        Meter::new(self.limits())
    }

    /// [`Self::run_metered`], with the [`Scratch`] that this thread keeps for callers who have none. `shape` is the grid's.
    #[inline]
    pub(crate) fn run_with_spare_scratch<T>(
        &self,
        shape: Shape,
        work: impl FnOnce(&mut Scratch, &mut Meter) -> Result<T, InputError>,
    ) -> Result<T, SearchError<T>> {
        self.run_metered(|meter| Scratch::with_spare(shape, meter, work))
    }

    /// Does `work` with a new meter, and marks its output as partial if the meter stopped. Every search ends here, so an
    /// engine that ignores a [`Stop`](super::Stop) cannot pass its result off as complete.
    #[inline]
    pub(crate) fn run_metered<T>(
        &self,
        work: impl FnOnce(&mut Meter) -> Result<T, InputError>,
    ) -> Result<T, SearchError<T>> {
        let mut meter = self.meter();
        let output = work(&mut meter)?;
        // An iterator that `work` made and used may have spent the rest of the budget.
        meter.sync_shared_budget();
        match meter.stop() {
            None => Ok(output),
            Some(reason) => Err(SearchError::GaveUp { reason, partial: output }),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = self.limits();
        f.debug_struct("Budget")
            .field("steps", &limits.steps)
            .field("timeout", &limits.timeout)
            .field("deadline", &limits.deadline)
            .field("memory", &limits.table_bytes)
            .field("cancel_flag", &limits.cancel)
            .finish_non_exhaustive()
    }
}
