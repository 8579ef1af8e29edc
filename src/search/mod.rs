//! The public vocabulary of a search: rules, budgets, the searcher, and the strategies.
//!
//! A strategy only adapts. It turns keys into symbols, asks one method of [`Engines`](crate::engine::Engines), and
//! turns the answer into public types.

mod budget;
mod class;
mod cover;
mod cursor;
mod enumerate;
mod error;
mod flood;
mod keyed;
mod longest_distinct;
mod path_check;
mod path_match;
mod paths;
mod routes;
mod rules;
mod scratch;
mod searcher;
mod staging;
mod strategy;
mod tour;

pub use budget::Budget;
pub use class::{Class, Classes};
pub(crate) use cover::Covering;
pub use cover::{Cover, CoverCount, CoverListing, Covers};
pub use cursor::{Cursor, Move, Moves};
pub use enumerate::{Enumerate, EnumeratePaths, EnumerateTally, Found, Tally};
pub use error::{InputError, Limit, LimitError, SearchError};
pub use flood::{Flood, FloodRegions, Regions};
pub use keyed::KeyedSearcher;
pub use longest_distinct::LongestDistinct;
pub use path_check::PathError;
pub use path_match::{PathMatch, PathMatchCount, PathMatchExists, PathMatchPaths, PathMatchSwaps};
pub use paths::{Match, Paths};
pub use routes::{BestPath, Routes, RoutesCount, RoutesHeaviest, RoutesLongest};
pub use rules::Rules;
pub use scratch::Scratch;
pub(crate) use scratch::{KeptAutomaton, Speller};
pub use searcher::Searcher;
pub use strategy::{Context, Strategy};
pub use tour::{Tour, TourCount};

pub use crate::compile::{Reuse, Stop};
pub use crate::engine::{PathCount, Progress};
