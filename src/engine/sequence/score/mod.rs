//! How the paths of one sequence are scored, and upper bounds on those scores for branch and bound.

mod bounds;
mod model;
mod ranking;
mod table;

pub(super) use bounds::{BoundBuffers, ScoreBounds};
#[cfg(feature = "words")]
pub(crate) use model::Multiplier;
pub(super) use model::PartialScore;
pub(crate) use model::{ScoreModel, SymbolTotals};
pub(crate) use ranking::{PathScorer, Ranking};
pub(super) use table::{FreeCells, TableKey};
