//! Hands out the classes of one shard to the threads, and keeps track of their progress.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Shard;
use super::class::Class;
use super::problem::Problem;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::random::coprime_at_least;

pub(super) struct Queue<'p> {
    problem: &'p Problem<'p>,
    /// How many times each class is halved before it is handed out.
    splits: u32,
    class_count: u64,
    /// Classes are taken this far apart. Neighbours are alike in cost, and this mixes them, so that shards and progress are even.
    stride: u64,
    /// The shard's places in that order.
    places: Range<u64>,
    progress: Mutex<Progress>,
}

struct Progress {
    next_place: u64,
    /// The classes that are finished. Each half of one counts a half.
    done: f64,
}

impl<'p> Queue<'p> {
    pub(super) fn new(problem: &'p Problem<'p>, shard: Shard, threads: usize) -> Self {
        let whole_classes = Class::count(problem);
        let wanted = shard.classes_wanted(threads).saturating_mul(1 + problem.symmetries.len() as u64);
        let most_splits = whole_classes.leading_zeros().min(63);
        let splits = (0..most_splits).find(|splits| whole_classes << splits >= wanted).unwrap_or(most_splits);
        let class_count = whole_classes << splits;
        // The golden ratio spreads its multiples most evenly.
        let stride =
            coprime_at_least((u128::from(class_count) * 618_033_988_749 / 1_000_000_000_000) as u64, class_count);
        let places = shard.share_of(class_count);
        let progress = Mutex::new(Progress { next_place: places.start, done: 0.0 });
        Self { problem, splits, class_count, stride, places, progress }
    }

    pub(super) fn take(&self, meter: &mut Meter) -> Result<Option<Class<'p>>, Stop> {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        while self.places.contains(&progress.next_place) {
            meter.spend(256)?;
            let number = u128::from(progress.next_place) * u128::from(self.stride) % u128::from(self.class_count);
            progress.next_place += 1;
            match Class::numbered(number as u64, self.splits, self.problem) {
                Some(class) => return Ok(Some(class)),
                None => progress.done += 1.0,
            }
        }
        Ok(None)
    }

    /// Records that this `share` of a class is finished.
    pub(super) fn finish(&self, share: f64, meter: &mut Meter) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        progress.done += share;
        meter.set_fraction(progress.done, (self.places.end - self.places.start) as f64);
    }
}
