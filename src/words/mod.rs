//! Word games: tiles, word lists, scoring, solving and making boards. [`recipes`] has whole games in a few lines each.
//!
//! | To | Use |
//! |---|---|
//! | read a board | [`Board`], or [`BoardReader`] for files and options |
//! | read a word list | [`Dictionary`] |
//! | find every word, or only the score | [`Solver::solve`], [`Solver::tally`] |
//! | find the best few words, or allow swapped letters | [`Solver::top`], [`Solver::max_swaps`] |
//! | find every path of every word | [`Solver::all_paths`] |
//! | split a board into words | [`Solver::cover`] |
//! | check a player's swipe | [`Solver::check`], [`Solver::can_continue`] |
//! | give hints | [`Solver::hints`] |
//! | find given words, with no list | [`Finder`] |
//! | keep working memory yourself | [`Solver::solve_with`], [`Solver::hints_with`] |
//! | score another way | [`LengthTable`], [`LetterValues`], [`Solver::word_values`], [`Scoring`] |
//! | tell common words from bonus words | [`Solver::only`], [`DictionaryBuilder::value_column`] |
//! | play in another language | [`Folding`] |
//! | make a board, a word search or a puzzle with one cover | [`Generator`] |
//! | find the best letters for some cells, or the best boards of all, with proof | [`Prover`], under the feature `prove` |
//! | draw a board, or print a puzzle with its key | [`Board::svg`], [`Puzzle::svg`] |
//!
//! ```
//! use gridseek::words::{Dictionary, Folding, Solver};
//! use gridseek::{Hex, Reuse, Rules};
//!
//! let spanish = Dictionary::builder()
//!     .folding(Folding::new().strip_accents().keep("ñ"))
//!     .parse("año\nmás\nmamá")?;
//! let solver = Solver::new(&spanish).rules(Rules::new(Hex).reuse(Reuse::Revisit));
//! let solution = solver.solve(&"m a s/x n o".parse()?)?;
//! assert_eq!(
//!     solution.words().map(|found| found.text()).collect::<Vec<_>>(),
//!     ["mamá", "más"]
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod board;
mod dictionary;
mod encoding;
mod error;
mod finder;
mod folding;
#[cfg(feature = "generate")]
mod generate;
mod letter_map;
mod limits;
mod phrase;
#[cfg(feature = "prove")]
mod prove;
mod scoring;
mod segmentation;
mod solver;
mod svg;
mod text;

pub use board::{Board, BoardReader, Tile, TileError};
pub use dictionary::{Dictionary, DictionaryBuilder, ListLayout, LoadReport, SkipReason, Skipped, Word, WordId};
pub use encoding::Encoding;
pub use error::{ReadError, ReadErrorKind};
pub use finder::Finder;
pub use folding::Folding;
#[cfg(feature = "generate")]
pub use generate::{Answer, Constraint, GenerateError, Generator, Objective, Puzzle, TileSource};
pub use limits::Limits;
#[cfg(feature = "prove")]
pub use prove::{Prover, RatedBoard, Shard};
pub use scoring::{LengthTable, LetterValues, Play, Scoring};
pub use solver::{FoundWord, FoundWords, Hint, Solution, Solver, Swipe, SwipeError};
pub use svg::{BoardSvg, LetterCase};
#[cfg(feature = "generate")]
pub use svg::{Pages, PuzzleSvg};

#[cfg(feature = "generate")]
#[doc = include_str!("recipes.md")]
pub mod recipes {}
