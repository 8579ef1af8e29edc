//! Iterator adapters that read their input on a thread of their own, so that a silent input holds nothing else up.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;

use super::exit::Failure;

/// How long past the deadline the input may take to end, so that an empty one never times out.
const GRACE: Duration = Duration::from_millis(50);

/// The error that [`with_deadline`] yields.
#[derive(Debug, thiserror::Error)]
#[error("the input did not end in time")]
pub(crate) struct TimedOut;

/// Yields `items` until `deadline`, and then [`TimedOut`], even if the next item never comes.
pub(crate) fn with_deadline<T: Send + 'static>(
    mut items: impl Iterator<Item = Result<T, Failure>> + Send + 'static,
    deadline: Instant,
) -> impl Iterator<Item = Result<T, Failure>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || items.try_for_each(|item| sender.send(item)));
    std::iter::from_fn(move || {
        let is_late = deadline.elapsed() > GRACE;
        match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now()) + GRACE) {
            Err(RecvTimeoutError::Disconnected) => None,
            Ok(item) if !is_late => Some(item),
            _ => Some(Err(TimedOut.into())),
        }
    })
}

/// As `items.map(work)`, on a pool of `threads`. It reads only far enough ahead to keep the pool busy.
pub(crate) fn parallel_map<T: Send + 'static, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> U + Send + Sync + 'static,
) -> Result<impl Iterator<Item = U>, Failure> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let work = Arc::new(work);
    // Each item gets a channel for its result. Queueing the channels keeps the results in the order of the input.
    let (queue, results) = mpsc::sync_channel(2 * threads);
    thread::spawn(move || {
        for item in items {
            let (sender, result) = mpsc::channel();
            let work = Arc::clone(&work);
            // A send fails only when the caller wants no more results.
            pool.spawn_fifo(move || _ = sender.send(work(item)));
            if queue.send(result).is_err() {
                break;
            }
        }
    });
    Ok(results.into_iter().flatten())
}
