//! Rules, budgets and the strategies that search under them.

mod automaton;
mod bits;
mod budget;
mod enumerate;
mod error;
mod longest_distinct;
mod meter;
mod path_check;
mod path_match;
mod rules;
mod searcher;
mod strategy;
mod topology;
mod tuning;

pub use budget::{Budget, Progress, Stop};
pub use enumerate::{Enumerate, EnumeratePaths, EnumerateTally, Found, Tally};
pub use error::{InputError, Limit, LimitError, SearchError};
pub use longest_distinct::LongestDistinct;
pub use path_check::PathError;
pub use path_match::{PathCount, PathMatch, PathMatchCount, PathMatchExists, PathMatchPaths, Paths};
pub use rules::{Reuse, Rules};
pub use searcher::Searcher;
pub use strategy::{Context, Scratch, Strategy};
#[cfg(test)]
pub(crate) use tuning::Tuning;
#[cfg(feature = "words")]
pub(crate) use {
    automaton::{Automaton, Placement, Slot},
    enumerate::{Hit, Hits},
    meter::Meter,
    path_match::{Coverage, Matcher, Pin},
    strategy::Speller,
    topology::Topology,
};
