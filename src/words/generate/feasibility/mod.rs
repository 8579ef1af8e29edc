//! Refuses requests that plainly cannot be met, before any board is tried, so that the caller learns why at once.
//!
//! Each check is a necessary condition only: a request that passes them all may still be impossible.

mod cover;
mod lines;
mod ranges;

use super::error::Failure;
use super::placer::Problem;
use crate::engine::Meter;

pub(super) fn check(problem: &Problem<'_>, meter: &mut Meter) -> Result<(), Failure> {
    lines::check_lines(problem, meter)?;
    cover::check_each_word_alone(problem, meter)?;
    ranges::check_ranges(problem, meter)
}
