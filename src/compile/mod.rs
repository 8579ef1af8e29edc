//! Compiles rules and cells into the two forms that the engines read.
//!
//! ```text
//! Movement (the rules) + Shape   ->  Topology:  which cell leads to which
//! Topology + what the cells hold ->  Automaton: a graph of slots, each holding one symbol
//! ```
//!
//! They are separate so that one [`Topology`] can serve many grids of the same shape. Start with [`topology`] and then
//! [`automaton`], whose headers have worked examples.

// A new kind of reuse must be a compile error wherever it matters.
#![deny(clippy::wildcard_enum_match_arm)]

mod automaton;
mod cell;
mod crossing;
mod fixed_bars;
mod interrupt;
mod movement;
mod topology;
mod way;

#[cfg(feature = "generate")]
pub(crate) use automaton::Symmetry;
pub(crate) use automaton::{Automaton, Next, Origins, Slot, SymbolIndex};
#[cfg(feature = "words")]
pub(crate) use automaton::{AutomatonBuilder, Placement};
pub(crate) use cell::{Cell, Columns, MAX_SLOTS};
pub(crate) use crossing::{Blocks, Diagonals};
pub(crate) use fixed_bars::FixedBars;
pub use interrupt::Stop;
pub(crate) use interrupt::{Interrupt, filled, uninterrupted};
pub(crate) use movement::Movement;
pub use movement::Reuse;
pub(crate) use topology::{Adjacency, MoveSet, Shift, Topology};
#[cfg(feature = "routes")]
pub(crate) use topology::{DirectionGroup, StepTable};
pub(crate) use way::Way;
