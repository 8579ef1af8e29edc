//! Refuses requests that plainly cannot be met, before any board is tried, so that the caller learns why at once.
//!
//! Each check is a necessary condition only: a request that passes them all may still be impossible.

mod cover;
mod limits;
mod ranges;
mod words;

use super::error::Failure;
use super::plan::Plan;
use crate::engine::Meter;

pub(super) fn check(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    words::check_required(plan, meter)?;
    words::check_spanning(plan)?;
    cover::check_cover(plan, meter)?;
    words::check_blocked(plan, meter)?;
    ranges::check_ranges(plan, meter)
}
