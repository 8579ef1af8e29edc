//! Turns rules and cells into the two forms that engines read.
//!
//! A [`Topology`] is a [`Movement`] compiled for one shape of grid. An [`Automaton`] adds what the cells hold.
//! The terms are defined in `docs/glossary.md`.

// A new kind of reuse must be a compile error wherever it matters.
#![deny(clippy::wildcard_enum_match_arm)]

mod automaton;
mod crossing;
mod interrupt;
mod movement;
mod topology;

pub(crate) use automaton::{Automaton, AutomatonBuilder, Next, Origins, Placement, Slot, SymbolIndex};
pub(crate) use crossing::{Blocks, Diagonals};
pub use interrupt::Stop;
pub(crate) use interrupt::{Interrupt, filled, uninterrupted};
pub(crate) use movement::Movement;
pub use movement::Reuse;
pub(crate) use topology::{Adjacency, Cell, FixedBars, MAX_SLOTS, MoveSet, Shift, Topology, Way};
