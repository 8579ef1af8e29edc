//! The input and output that the two engines share.

use super::reachable::Reachable;
use crate::compile::{Automaton, Cell, MoveSet};
use crate::engine::Meter;

/// The search of one *move set*: the steps that one path may mix, which under straight-line rules are those of one
/// direction.
pub(super) struct Task<'a> {
    pub(super) automaton: &'a Automaton,
    pub(super) move_set: MoveSet,
    pub(super) reachable: &'a Reachable,
    /// The longest path so far, in this move set or an earlier one. An engine replaces it only with a longer one.
    pub(super) best: &'a mut Vec<Cell>,
    pub(super) meter: &'a mut Meter,
}
