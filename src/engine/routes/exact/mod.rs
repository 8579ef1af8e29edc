//! The exhaustive searches. Given enough steps and memory, each proves its answer.

mod branch_and_bound;
mod counting;
mod frontier;
mod memoized;
pub(super) mod uncrossed_walks;
mod value_cache;

pub(super) use branch_and_bound::BranchAndBound;
pub(super) use counting::DepthFirstCounter;
pub(super) use frontier::Frontier;
pub(super) use memoized::Memoized;
