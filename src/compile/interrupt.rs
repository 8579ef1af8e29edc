//! Cooperative cancellation: how long work is stopped, and the reasons for stopping.

/// Which part of a [`Budget`](crate::Budget) ended a search.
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
    /// The search would need more than its [`memory`](crate::Budget::memory).
    #[error("it would take more memory than the budget allows")]
    Memory,
}

/// Iterations of a tight loop between two polls. They take tens of microseconds.
const POLL_EVERY: usize = 1 << 14;

/// A check that long work makes now and then, to learn whether its time has run out or it has been cancelled.
///
/// Polling spends none of a budget's steps. That matters because compiled forms are cached: if compiling spent steps,
/// the same budget would give different results with a warm cache and a cold one.
pub(crate) trait Interrupt {
    /// Returns an error if the work should stop.
    fn poll(&mut self) -> Result<(), Stop>;

    /// Polls once in [`POLL_EVERY`] iterations, for a loop that is too tight to poll in each.
    #[inline]
    fn poll_at(&mut self, iteration: usize) -> Result<(), Stop> {
        if iteration % POLL_EVERY == POLL_EVERY - 1 { self.poll() } else { Ok(()) }
    }
}

/// An interruptible `vec![value; len]`. Writing to fresh memory takes half a second for each gigabyte.
pub(crate) fn filled<T: Clone>(
    value: T,
    len: usize,
    interrupt: &mut (impl Interrupt + ?Sized),
) -> Result<Vec<T>, Stop> {
    let mut values = Vec::with_capacity(len);
    loop {
        values.resize(len.min(values.len() + POLL_EVERY), value.clone());
        if values.len() == len {
            return Ok(values);
        }
        interrupt.poll()?;
    }
}

/// Never interrupts.
pub(crate) struct NeverStop;

impl Interrupt for NeverStop {
    fn poll(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

/// Runs interruptible `work` to its end, for callers that have no budget.
#[inline]
pub(crate) fn uninterrupted<T>(work: impl FnOnce(&mut NeverStop) -> Result<T, Stop>) -> T {
    work(&mut NeverStop).expect("nothing interrupts it")
}
