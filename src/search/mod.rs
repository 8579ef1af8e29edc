//! The public interface of a search: rules, budgets, the searcher, and the strategies.
//!
//! A strategy has no algorithm of its own. It turns keys into symbols (small numbers that stand for them), calls one of the
//! [engines](crate::engine), and turns the answer into public types. The engines work on an
//! [`Automaton`](crate::compile::Automaton), which is the grid and its rules, compiled.

mod budget;
#[cfg(feature = "routes")]
mod cheapest;
mod class;
#[cfg(feature = "routes")]
mod counting;
mod cover;
mod cursor;
mod enumerate;
mod error;
#[cfg(feature = "routes")]
mod flood;
mod key_access;
mod keyed;
mod longest_distinct;
mod path_check;
mod path_match;
mod paths;
mod pattern;
#[cfg(feature = "routes")]
mod route_paths;
#[cfg(feature = "routes")]
mod routes;
mod rules;
mod scratch;
mod searcher;
mod staging;
mod strategy;
#[cfg(feature = "routes")]
mod tour;

pub use budget::Budget;
#[cfg(feature = "routes")]
pub use cheapest::{
    Cheapest, CheapestCells, CheapestCosts, CheapestCount, CheapestLeastCost, CheapestPath, CheapestWithin, Cost,
};
pub use class::{Class, Classes};
#[cfg(feature = "words")]
pub(crate) use cover::CoverSearch;
pub use cover::{Cover, CoverCount, CoverListing, Covers};
pub use cursor::{Cursor, Move, Moves};
pub use enumerate::{Enumerate, EnumeratePaths, EnumerateTally, Found, Tally};
pub use error::{InputError, Limit, LimitError, SearchError, Unprovable};
#[cfg(feature = "routes")]
pub use flood::{Flood, FloodRegions, Regions};
pub use key_access::{IgnoresKeys, KeyAccess, ReadsKeys};
pub use keyed::KeyedSearcher;
pub use longest_distinct::LongestDistinct;
pub use path_check::PathError;
pub use path_match::{PathMatch, PathMatchCount, PathMatchExists, PathMatchPaths, PathMatchSwaps};
pub use paths::{Match, Paths};
pub use pattern::{Occurrence, Pattern};
#[cfg(feature = "routes")]
pub use route_paths::RoutePaths;
#[cfg(feature = "routes")]
pub use routes::{BestPath, Routes, RoutesCount, RoutesHeaviest, RoutesListing, RoutesLongest};
pub use rules::Rules;
pub(crate) use scratch::CachedAutomaton;
pub use scratch::Scratch;
#[cfg(feature = "words")]
pub(crate) use scratch::SymbolBuffers;
pub use searcher::Searcher;
pub use strategy::{Context, Strategy};
#[cfg(feature = "routes")]
pub use tour::{Tour, TourCount, TourListing};

pub use crate::compile::{Reuse, Stop};
#[cfg(feature = "routes")]
pub use crate::engine::cheapest::Step;
pub use crate::engine::{PathCount, Progress};
