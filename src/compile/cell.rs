//! How the engines number cells.

/// A cell's number, counted row by row from 0: `row * cols + col`.
pub(crate) type Cell = u32;

/// The most [slots](super::Slot) that an automaton may have, and so the most cells. It leaves four bits of a `u32` spare,
/// so that an engine can pack other data beside a slot.
pub(crate) const MAX_SLOTS: usize = 1 << 28;
