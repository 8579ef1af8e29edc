//! **Routes**: the best path of any length, the number of paths, and a list of them. What the cells hold plays no part.
//!
//! The first two are one computation under two [semirings](semiring). [`heaviest`](mod@heaviest) and [`counts`] pick the engine for each
//! [`MoveSet`](crate::compile::MoveSet), which is the steps that one path may mix: all of them, or under straight-line rules those of
//! one direction.
//!
//! | The steps | Engine |
//! |---|---|
//! | Only lose weight | [`lightest`], which is Dijkstra's algorithm |
//! | Run out within a few moves | [`peel`], for the longest path |
//! | Make no cycle | [`acyclic`]; with bounds on the length, [`walks`] |
//! | Make cycles, and cells may be reused | [`walks`] |
//! | Make cycles, with no cell twice | A [`portfolio`] of several engines |
//! | Could cross, and may not | [`uncrossed`] |
//!
//! [`listing`] gives the paths one by one, and [`tours`] turns closed tours into open ones.

mod acyclic;
mod answer;
mod counts;
mod exact;
mod graph;
mod heaviest;
mod incumbent;
mod lightest;
mod listing;
mod peel;
mod portfolio;
mod posa;
mod problem;
mod scheduling;
mod semiring;
#[cfg(test)]
mod tests;
mod tours;
mod uncrossed;
mod walks;

pub(crate) use answer::Best;
pub(crate) use counts::count;
pub(crate) use heaviest::{heaviest, longest};
pub(crate) use listing::Lister;
pub(crate) use problem::Scope;
pub(crate) use tours::{TourQuery, Tours};
