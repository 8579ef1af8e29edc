//! Gives each of the caller's states a number, in the order in which the search meets them.
//!
//! Under straight rules the search also carries a state of its own: the *line*, which is 0 until a path has moved, and then one
//! more than its direction. That takes the low bits of the number. Under other rules it takes none.

use std::hash::Hash;

use super::visited::StateNumber;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;
use crate::hash::quick_hash_byte;
use crate::trie::Interner;

/// Up to this many states, their table grows too quickly to need interrupting.
const FEW_STATES: usize = 1 << 14;

pub(super) struct States<S> {
    all: Interner<S>,
    /// A direct-mapped cache in front of `all`. Nearly every step hits it, with no branch that is hard to predict.
    recent: Box<[(S, StateNumber); 256]>,
    pub(super) line_bits: u32,
}

impl<S: Copy + Eq + Hash> States<S> {
    /// `first` has number 0.
    pub(super) fn new(first: S) -> Self {
        let mut all = Interner::default();
        all.intern(first);
        let recent = vec![(first, 0); 256].try_into().unwrap_or_else(|_| unreachable!("it has that length"));
        Self { all, recent, line_bits: 0 }
    }

    /// Of the caller's states alone.
    pub(super) fn len(&self) -> usize {
        self.all.keys().len()
    }

    #[inline]
    pub(super) fn get(&self, number: StateNumber) -> S {
        self.all.keys()[(number >> self.line_bits) as usize]
    }

    /// The number of `state` with no line.
    #[inline]
    pub(super) fn number(&mut self, state: S) -> StateNumber {
        let (cached, number) = self.recent[usize::from(quick_hash_byte(state))];
        if cached == state { number } else { self.look_up(state) }
    }

    #[cold]
    #[inline(never)]
    fn look_up(&mut self, state: S) -> StateNumber {
        let number = self.all.intern(state).0 << self.line_bits;
        self.recent[usize::from(quick_hash_byte(state))] = (state, number);
        number
    }

    pub(super) fn reserve(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.len() <= FEW_STATES { Ok(()) } else { self.all.reserve(more, |turn| meter.poll_at(turn)) }
    }
}
