//! How long work is stopped.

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

/// Turns of a short loop between two polls: tens of microseconds.
const POLL_EVERY: usize = 1 << 14;

/// Something to ask, now and then, whether to go on.
///
/// Compiled forms are kept between searches, so compiling polls but pays no steps. A budget of steps then
/// buys the same whether or not they were kept.
pub(crate) trait Interrupt {
    fn poll(&mut self) -> Result<(), Stop>;

    /// [`Self::poll`], for a loop whose turns are too short to call it in each.
    #[inline]
    fn poll_at(&mut self, turn: usize) -> Result<(), Stop> {
        if turn % POLL_EVERY == POLL_EVERY - 1 { self.poll() } else { Ok(()) }
    }
}

/// `vec![value; len]`. Writing to fresh memory takes half a second for each gigabyte, so it polls.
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

/// Does `work` to its end.
#[inline]
pub(crate) fn uninterrupted<T>(work: impl FnOnce(&mut NeverStop) -> Result<T, Stop>) -> T {
    work(&mut NeverStop).expect("nothing interrupts it")
}
