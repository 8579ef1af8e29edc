//! TODO

mod branch_and_bound;
mod counting;
mod frontier;
mod memoized;
mod set;
mod table;
pub(super) mod uncrossed_walks;

pub(crate) use branch_and_bound::Backtracker;
pub(crate) use counting::Lister;
pub(crate) use frontier::Frontier;
pub(crate) use memoized::Memoized;
