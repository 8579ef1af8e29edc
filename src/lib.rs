//! Finds paths in 2D grids: every word on a Boggle board, a sequence of anything along cells of any type, the cheapest
//! or the longest way through a maze, a knight's tour.
//!
//! You could write the depth-first search yourself. This one solves a board several times faster,
//! handles any language and any odd board, and does not hang on a board of one letter.
//!
//! # A first example
//!
//! ```
//! # #[cfg(feature = "words")] {
//! use gridseek::words::{Dictionary, Solver};
//!
//! let dictionary = Dictionary::from_words(["plate", "slate", "tea", "zebra"])?;
//! let solution = Solver::new(&dictionary).solve(&"pers/latg/sine/ters".parse()?)?;
//! for word in solution.words() {
//!     println!("{word} scores {} along {}", word.score(), word.path());
//! }
//! assert_eq!(solution.len(), 3);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(feature = "words", doc = "For word games, go on to the [`words`] module.")]
//! The rest of this page is about grids of anything, and [`recipes`] solves well-known problems in a few lines each.
//!
//! # Grids, rules and strategies
//!
//! A search takes a [`Grid`], some [`Rules`] about which paths count, and a [`Strategy`], which is
//! the question. The simplest rules are a bare [`Neighbourhood`]: [`Four`], [`Eight`], [`Hex`],
//! any [`Offsets`], a [`Wrap`] that makes a torus of one, or your own.
//!
//! ```
//! use gridseek::{Four, Grid, PathMatch, Reuse, Rules};
//!
//! let grid = Grid::from_rows([[1, 2, 3], [6, 5, 4]])?;
//! let path = grid.search(Four, PathMatch::new([3, 4, 5]))?.expect("it is there");
//! assert_eq!(grid.draw(&path).to_string(), "1   2   3:1\n6   5:3 4:2");
//!
//! let there_and_back = PathMatch::new([1, 2, 1]).exists();
//! assert!(!grid.search(Four, there_and_back)?);
//! assert!(grid.search(Rules::new(Four).reuse(Reuse::Revisit), there_and_back)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Question | Strategy | Answer |
//! |---|---|---|
//! | Where is this sequence? | [`PathMatch`], the memoized path match | `Option<Path>` |
//! | Is it there? | [`PathMatch::exists`] | `bool` |
//! | In how many ways? | [`PathMatch::count`] | [`PathCount`] |
//! | Which ways? | [`PathMatch::paths`] | [`Paths`], a lazy iterator |
//! | The same, with sets or tests at some positions? | [`PathMatch::classes`] | The same |
//! | Where is it, but for a few cells? | [`PathMatch::max_swaps`] | `Option<`[`Match`]`>` |
//! | What is the shortest or cheapest path, perhaps with a heading or keys? | [`Cheapest`] | `Option<`[`CheapestPath`]`>` |
//! | What does each cell cost to reach, and which are near? | [`Cheapest::costs`], [`Cheapest::within`] | A grid, a list |
//! | Which cells are on a cheapest path, and how many are there? | [`Cheapest::cells`], [`Cheapest::count`] | `Vec<Pos>`, [`PathCount`] |
//! | What is the longest path? | [`Routes::longest`] | [`BestPath`] |
//! | Which path has the greatest sum? | [`Routes::heaviest`] | [`BestPath`] |
//! | How many paths are there, and which? | [`Routes::count`], [`Routes::paths`] | [`PathCount`], [`RoutePaths`] |
//! | Is there a path through every cell, or a loop? | [`Tour`], [`Tour::closed`] | `Option<Path>` |
//! | How many, and which? | [`Tour::count`], [`Tour::paths`] | [`PathCount`], [`RoutePaths`] |
//! | What is within reach, and in how few steps? | [`Flood`] | `Grid<Option<u32>>` |
//! | Which cells are connected? | [`Flood::regions`] | [`Regions`] |
//! | What is the longest path with no symbol twice? | [`LongestDistinct`], the bitmask-state DFS | `Option<Path>` |
//! | Which of many sequences are there? | [`Enumerate`], the trie-guided enumeration | `Vec<EntryId>` |
//! | Where is each? | [`Enumerate::with_paths`] | `Vec<Found>` |
//! | Where are all their paths? | [`Enumerate::with_all_paths`] | `Vec<Found>` |
//! | How many, and worth how much? | [`Enumerate::tally`] | [`Tally`] |
//! | Can the grid be split into them? | [`Cover`] | `Option<Vec<Found>>` |
//! | In how many ways, and which? | [`Cover::count`], [`Cover::covers`] | [`PathCount`], [`Covers`] |
//! | Something else? | Implement [`Strategy`], with a [`Cursor`] | Yours |
//!
//! A [`Pattern`] finds a rectangle of values, in any orientation. It is not a path, and needs no rules.
//!
//! # Three depths of use
//!
//! 1. [`Grid::search`] answers one question.
//! 2. A [`Searcher`] compiles the grid and rules once. It is `Send + Sync`, takes a budget, can compare
//!    cells [by a key](Searcher::by_key), [change](Searcher::set_key) or [bar](Searcher::bar_cell) a cell, and give a query
//!    [its own starts](Searcher::starting_at).
//! 3. [`Searcher::search_with`] works in a [`Scratch`] that you keep. The other calls borrow one that
//!    their thread keeps, for small grids.
//!
//! # Input from strangers
//!
//! Some of these questions are NP-hard, and each strategy's page says when. A [`Budget`] of steps or
//! time, or a cancel flag, stops a search, mostly within milliseconds. The result is then a
//! [`SearchError::GaveUp`] that holds what was found, and never looks like "not there".
//!
//! Bad input gives a typed error, and each kind converts to [`Error`]. Only indexing a grid with `[]` panics, as it does for a slice, and so may giving a
//! cursor a move from another grid.
//! Nothing recurses on its input, and the crate has no `unsafe` code.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `words` | yes | The `words` module, and its dependencies for Unicode and file formats |
//! | `generate` | yes | `words::Generator`, which makes boards and puzzles. It turns on `words` |
//! | `prove` | no | `words::Prover`, which finds the best boards. It turns on `generate` |
//! | `routes` | yes | [`Cheapest`], [`Routes`], [`Tour`] and [`Flood`] |
//! | `serde` | no | `Serialize` and a validating `Deserialize` for [`Grid`], [`Shape`], [`Pos`], [`Path`], and `Board` and `Tile` |
//!
//! # Limits
//!
//! A search takes up to 2<sup>28</sup> cells, and a [`Trie`] up to 2<sup>28</sup> distinct prefixes,
//! over an alphabet of any size. The readers in `words` have lower limits, which you can adjust.
//!
//! On x86 the vector width is chosen at run time, so a plain release build is the fast one. On
//! WebAssembly, vectors need `-C target-feature=+simd128`; there is no clock there, so use budgets of
//! steps.

// The manual describes every feature, so without them some of its links have no target.
#![cfg_attr(not(all(feature = "prove", feature = "routes")), allow(rustdoc::broken_intra_doc_links))]

mod bit_set;
mod bits;
mod compile;
mod engine;
mod error;
mod grid;
mod hash;
mod neighbourhood;
#[cfg(test)]
mod properties;
#[cfg(any(feature = "generate", feature = "routes"))]
mod random;
mod search;
mod sort;
mod text;
mod trie;
mod vector;
#[cfg(feature = "words")]
pub mod words;

pub use error::Error;
pub use grid::{Cells, Drawing, Grid, GridError, Offset, Path, Pos, Shape};
pub use neighbourhood::{Direction, Eight, Four, Hex, Neighbourhood, Offsets, RegularMoves, ShapeError, Wrap};
#[cfg(feature = "routes")]
pub use search::{BestPath, Cheapest, CheapestPath, Cost, Flood, Regions, RoutePaths, Routes, Step, Tour};
pub use search::{
    Budget, Class, Context, Cover, Covers, Cursor, Enumerate, Found, InputError, KeyedSearcher, Limit, LimitError,
    LongestDistinct, Match, Move, Moves, Occurrence, PathCount, PathError, PathMatch, Paths, Pattern, Progress, Reuse,
    Rules, Scratch, SearchError, Searcher, Stop, Strategy, Tally, Unprovable,
};
pub use trie::{EntryId, Trie, TrieError};

/// The strategies that the methods of [`PathMatch`], [`Routes`] and the others make, and the marks that say whether a
/// strategy reads the cells. You seldom need their names.
pub mod strategies {
    #[cfg(feature = "routes")]
    pub use crate::search::{
        CheapestCells, CheapestCosts, CheapestCount, CheapestLeastCost, CheapestWithin, FloodRegions, RoutesCount,
        RoutesHeaviest, RoutesListing, RoutesLongest, TourCount, TourListing,
    };
    pub use crate::search::{
        Classes, CoverCount, CoverListing, EnumeratePaths, EnumerateTally, IgnoresKeys, KeyAccess, PathMatchCount,
        PathMatchExists, PathMatchPaths, PathMatchSwaps, ReadsKeys,
    };
}

#[cfg(feature = "routes")]
#[doc = include_str!("recipes.md")]
pub mod recipes {}

#[cfg(all(doctest, feature = "words", feature = "routes"))]
#[doc = include_str!("../README.md")]
struct Readme;
