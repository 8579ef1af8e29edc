//! **The memoized path match**: questions about one sequence.
//!
//! | Part | Does |
//! |---|---|
//! | [`search`] | Picks the method for each question |
//! | [`layers`] | The memo: for each position, the set of slots on which the sequence can stand there |
//! | [`backtrack`], [`matcher`] | Find the paths, with the layers as a filter |
//! | [`count`] | Counts paths without listing them |
//! | [`cell_usage`] | Finds the cells that any path uses, without listing them all |
//! | [`swaps`] | Lets a few cells stand for any symbol, and finds the path that scores most |
//! | [`score`] | Scores paths, and bounds what a path can still score |

mod backtrack;
mod cell_usage;
mod count;
mod layers;
mod matcher;
mod query;
mod score;
mod search;
mod swaps;
#[cfg(all(test, feature = "words"))]
mod tests;
mod used_cells;

pub(crate) use backtrack::{Backtracker, Filter, Halt, STEPS_PER_SYMBOL};
pub(crate) use cell_usage::CellUsage;
pub(crate) use layers::Layer;
pub(crate) use matcher::Matcher;
pub(crate) use query::{MatchedPath, SequenceQuery};
#[cfg(feature = "words")]
pub(crate) use score::Multiplier;
pub(crate) use score::{PathScorer, Ranking, ScoreModel, SymbolTotals};
pub(crate) use search::SequenceSearch;
pub(crate) use swaps::{NextSlots, PrefixLayers, SwapLimit, SwapSearch, WildcardSwaps};
pub(crate) use used_cells::UsedCells;
