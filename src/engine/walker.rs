//! **The walker**: backtracking along one sequence, with its stack on the heap so that it can pause.
//!
//! The *trail* is the slots walked so far. The *options* are the moves not yet tried, from every slot of the
//! trail, the deepest last. A turn pops an option, cuts the trail back to its position, and pushes the options
//! that follow it. To find `abc` with four neighbours, where `3@1` is slot 3 at position 1:
//!
//! ```text
//! grid       slots       trail      options
//! a b a      0 1 2                  2@0 0@0      the origins offered
//! b c x      3 4 5       0          2@0 3@1 1@1
//!                        0 1        2@0 3@1 4@2
//!                        0 1 4      2@0 3@1      found; the next run goes on from 3@1
//! ```

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::Meter;
use super::choice::{self, WORD_CELLS};
use super::layers::{Guide, Layer};
use super::memo::Memo;
use super::parts::{Part, note};
use super::query::Query;
use super::trail::Trail;
use crate::bits::ones;
use crate::compile::{Automaton, Cell, Index, Next, Reuse, Slot, Stop, Way};
use crate::hash::fast_hash;

/// With fewer symbols than this to go, ordering the options costs more than it saves.
const ORDERED_FROM: usize = 6;
/// What testing all of a cell's neighbours as a mask is charged: about as long as it takes.
const MASK_STEPS: usize = 4;
/// The memo of failures takes from 4 KB to 1 MB.
const MEMO_BITS: RangeInclusive<u32> = 8..=16;

#[derive(Clone, Copy, Debug)]
struct Move {
    slot: Slot,
    cell: Cell,
    position: u32,
    onward_moves: u32,
}

impl Move {
    fn to(next: Next, position: usize) -> Self {
        Self { slot: next.slot, cell: next.cell, position: position as u32, onward_moves: 0 }
    }
}

/// What tells the walker, for each position, the slots from which the rest can be walked.
pub(super) enum Advice<'a> {
    None,
    Guide(&'a mut Guide),
    /// A layer for each position, the last position first.
    Reversed(&'a [Layer]),
}

impl Advice<'_> {
    #[inline]
    fn layer(&mut self, query: &Query<'_>, position: usize, meter: &mut Meter) -> Result<Option<&Layer>, Stop> {
        match self {
            Self::None => Ok(None),
            Self::Guide(guide) => guide.layer(query, position, meter).map(Some),
            Self::Reversed(layers) => Ok(Some(&layers[query.last() - position])),
        }
    }
}

/// Why a walk came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The trail is a path.
    Found,
    /// Nothing more lies beyond the origins offered.
    Exhausted,
    /// The meter reached the step at which the walk was to pause.
    Paused,
}

#[derive(Debug, Default)]
pub(super) struct Walker {
    trail: Trail,
    /// Sorted by position. The next to try is the last.
    options: Vec<Move>,
    failures: Memo,
    /// The states offered to `failures`, or `None` while it is not in use.
    remembered: Option<usize>,
}

impl Walker {
    pub(super) fn reset(&mut self, automaton: &Automaton) {
        self.trail.reset(automaton);
        self.options.clear();
        self.remembered = None;
    }

    /// From now until a path is found, gives up on a state that it has met before. No path has been found yet,
    /// so such a state failed.
    ///
    /// A run of one letter can cover the same cells in a vast number of orders, but what can follow depends only
    /// on the cells used and the slot reached, unless it must not cross the steps taken.
    pub(super) fn remember_failures(&mut self, automaton: &Automaton) {
        debug_assert_eq!(automaton.topology().reuse(), Reuse::Never);
        if automaton.cell_count() <= WORD_CELLS && !automaton.topology().can_cross_itself() && self.remembered.is_none()
        {
            note(Part::FailureMemo);
            self.failures.clear();
            self.remembered = Some(0);
        }
    }

    /// The slots walked so far, in the order walked.
    pub(super) fn trail(&self) -> impl DoubleEndedIterator<Item = Slot> + ExactSizeIterator + '_ {
        self.trail.slots()
    }

    /// Replaces `slots` with the trail, in the order of the sequence.
    pub(super) fn write_trail(&self, way: Way, slots: &mut Vec<Slot>) {
        slots.clear();
        match way {
            Way::Forward => slots.extend(self.trail()),
            Way::Backward => slots.extend(self.trail().rev()),
        }
    }

    /// Gives up every path that begins with the first `len` slots of the trail.
    pub(super) fn abandon(&mut self, len: usize) {
        debug_assert!(self.options.is_sorted_by_key(|option| option.position));
        self.options.truncate(self.options.partition_point(|option| (option.position as usize) < len));
    }

    /// Adds slots to begin from, once those offered before are exhausted. It drops those that cannot begin the query.
    pub(super) fn offer(
        &mut self,
        query: &Query<'_>,
        slots: impl Iterator<Item = Slot>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(self.options.is_empty());
        self.trail.retreat(0);
        let mut tried = 0;
        for slot in slots {
            let next = query.automaton.as_next(slot);
            if query.admits(0, next) {
                self.options.push(Move::to(next, 0));
            }
            tried += 1;
        }
        meter.spend(tried + self.order_options(query, 0))
    }

    /// Walks on to the next path, or until the meter has counted `pause_at` steps.
    pub(super) fn run(
        &mut self,
        query: &Query<'_>,
        mut advice: Advice<'_>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Halt, Stop> {
        let masks = if choice::walks_by_masks(query.automaton) { Some(Masked::new(query, meter)?) } else { None };
        while let Some(taken) = self.options.pop() {
            let position = taken.position as usize;
            self.trail.step(position, taken.slot, taken.cell);
            if position == query.last() {
                self.remembered = None;
                return Ok(Halt::Found);
            }
            if self.has_failed_before(taken) {
                continue;
            }
            let layer = advice.layer(query, position + 1, meter)?;
            let tried = match &masks {
                Some(masks) => self.add_options_by_masks(query, masks, taken, layer),
                None => self.add_options(query, taken, layer),
            };
            meter.spend(tried)?;
            if meter.steps() >= pause_at {
                return Ok(Halt::Paused);
            }
        }
        Ok(Halt::Exhausted)
    }

    /// Adds the moves that can follow `taken`, and returns the steps that it took.
    #[inline]
    fn add_options(&mut self, query: &Query<'_>, taken: Move, layer: Option<&Layer>) -> usize {
        let (position, first, mut tried) = (taken.position as usize + 1, self.options.len(), 1);
        query.automaton.for_each_next(query.way, query.course, taken.slot, |next| {
            tried += 1;
            if query.admits(position, next)
                && self.trail.allows(taken.cell, next.cell)
                && layer.is_none_or(|layer| layer.contains(next.slot))
            {
                self.options.push(Move::to(next, position));
            }
        });
        tried + self.order_options(query, first)
    }

    /// [`Self::add_options`], with all the neighbours tested at once.
    #[inline]
    fn add_options_by_masks(
        &mut self,
        query: &Query<'_>,
        masks: &Masked<'_>,
        taken: Move,
        layer: Option<&Layer>,
    ) -> usize {
        let (position, first, free) = (taken.position as usize + 1, self.options.len(), !self.trail.used_word());
        let advised = layer.map_or(u64::MAX, |layer| layer.word(0));
        let open = masks.neighbours[taken.cell as usize] & free & advised & masks.admitted(query, position);
        let onward = if is_worth_ordering(query, position) {
            free & masks.index.matches_word(query.symbols[position + 1])
        } else {
            0
        };
        let option = |cell: Cell| {
            let onward_moves = (masks.neighbours[cell as usize] & onward).count_ones();
            Move { slot: cell, cell, position: position as u32, onward_moves }
        };
        self.options.extend(ones(open).map(option));
        sort_best_last(&mut self.options[first..]);
        MASK_STEPS + self.options.len() - first
    }

    #[inline]
    fn has_failed_before(&mut self, taken: Move) -> bool {
        let Some(states) = &mut self.remembered else { return false };
        *states = states.saturating_add(1);
        let (used, place) = (self.trail.used_word(), u64::from(taken.slot) << 32 | u64::from(taken.position));
        !self.failures.places(*states, 2, MEMO_BITS).insert(fast_hash((used, place)), &[used, place])
    }

    /// Puts the options from `first` on in the order to try them, and returns the steps that it took.
    ///
    /// Trying the one with the fewest onward moves first (Warnsdorff's rule) tends to leave no cell cut off.
    #[inline]
    fn order_options(&mut self, query: &Query<'_>, first: usize) -> usize {
        let (options, mut tried) = (&mut self.options[first..], 0);
        if options.len() < 2 {
            return 0;
        }
        let onward = options[0].position as usize + 1;
        if is_worth_ordering(query, onward - 1) {
            for option in &mut *options {
                let from = *option;
                query.automaton.for_each_next(query.way, query.course, from.slot, |next| {
                    tried += 1;
                    let is_open = query.automaton.matches(next.slot, next.symbol, query.symbols[onward])
                        && self.trail.allows(from.cell, next.cell);
                    option.onward_moves += u32::from(is_open);
                });
            }
        }
        sort_best_last(options);
        tried
    }
}

/// What the walker reads on a grid that fits one word.
struct Masked<'a> {
    neighbours: &'a [u64; WORD_CELLS],
    index: &'a Index,
    /// The cells on which the walk may finish.
    finishes: u64,
}

impl<'a> Masked<'a> {
    #[inline]
    fn new(query: &Query<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        note(Part::MaskedWalk);
        let (automaton, finishes) = (query.automaton, query.automaton.origin_mask(query.way.opposite()));
        Ok(Self {
            neighbours: automaton.topology().neighbour_masks(query.way).by_cell(),
            index: automaton.index(meter)?,
            finishes,
        })
    }

    /// The cells that [`Query::admits`] at a position after the first.
    #[inline]
    fn admitted(&self, query: &Query<'_>, position: usize) -> u64 {
        let pinned = query.pinned_at(position).map_or(u64::MAX, |slot| 1 << slot);
        let finishes = if position == query.last() { self.finishes } else { u64::MAX };
        self.index.matches_word(query.symbols[position]) & pinned & finishes
    }
}

/// Whether to count the onward moves of the options at `position`.
#[inline]
fn is_worth_ordering(query: &Query<'_>, position: usize) -> bool {
    match query.automaton.topology().reuse() {
        Reuse::Never => position + ORDERED_FROM <= query.last(),
        Reuse::Revisit | Reuse::Stay => false,
    }
}

#[inline]
fn sort_best_last(options: &mut [Move]) {
    options.sort_unstable_by_key(|option| Reverse(u64::from(option.onward_moves) << 32 | u64::from(option.slot)));
}
