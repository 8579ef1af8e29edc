//! The states from which a walk has failed, on a grid whose cells fit one word.
//!
//! A run of one letter can cover the same cells in a vast number of orders, and what can follow
//! depends only on the cells used and the slot reached.

use crate::hash::fast_hash;
use crate::search::automaton::Slot;

/// The table grows with the search, since clearing 1 MB would outlast an easy one.
const BITS: [u32; 2] = [8, 16];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// Never 0.
    pub(super) used: u64,
    pub(super) slot: Slot,
    pub(super) position: u32,
}

#[derive(Debug, Default)]
pub(super) struct Failures {
    /// A row forgets what it held before.
    rows: Vec<State>,
    /// `None` while nothing is remembered.
    visits: Option<u32>,
}

impl Failures {
    pub(super) fn begin(&mut self) {
        self.visits.get_or_insert(1);
    }

    /// Called when a path is found, after which a state met before need not have failed.
    #[inline]
    pub(super) fn end(&mut self) {
        self.visits = None;
        self.rows.clear();
    }

    /// Whether `state` has been met before. If not, it has now.
    #[inline]
    pub(super) fn has_met(&mut self, state: impl FnOnce() -> State) -> bool {
        let Some(visits) = &mut self.visits else { return false };
        *visits = visits.saturating_add(1);
        let (state, bits) = (state(), (visits.ilog2() & !1).clamp(BITS[0], BITS[1]));
        if self.rows.len() != 1 << bits {
            self.rows.clear();
            self.rows.resize(1 << bits, State::default());
        }
        std::mem::replace(&mut self.rows[(fast_hash(state) >> (u64::BITS - bits)) as usize], state) == state
    }
}
