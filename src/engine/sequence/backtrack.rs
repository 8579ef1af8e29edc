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

use super::layers::{BackwardLayers, Layer};
use super::query::SequenceQuery;
use crate::bits::ones;
use crate::compile::{Automaton, Cell, Next, Reuse, Slot, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::engine::support::PathStack;
use crate::sort::sort_by_key;

/// With fewer symbols than this to go, ordering the options costs more than it saves.
const ORDERED_FROM: usize = 6;
/// What testing all of a cell's neighbours as a mask is charged: about as long as it takes.
const MASK_STEPS: usize = 4;
/// About the steps that a search takes for each symbol if it seldom backs out. One that takes more is a hard one.
pub(crate) const STEPS_PER_SYMBOL: u64 = 96;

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
pub(crate) enum Filter<'a> {
    None,
    Backward(&'a mut BackwardLayers),
    /// A layer for each position, the last position first.
    Reversed(&'a [Layer]),
}

impl Filter<'_> {
    #[inline]
    fn layer(&mut self, query: &SequenceQuery<'_>, position: usize, meter: &mut Meter) -> Result<Option<&Layer>, Stop> {
        match self {
            Self::None => Ok(None),
            Self::Backward(guide) => guide.layer(query, position, meter).map(Some),
            Self::Reversed(layers) => Ok(Some(&layers[query.last() - position])),
        }
    }
}

/// Why a walk came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The trail is a path.
    Found,
    /// Nothing more lies beyond the origins offered.
    Exhausted,
    /// The meter reached the step at which the walk was to pause.
    Paused,
}

#[derive(Debug, Default)]
pub(crate) struct Backtracker {
    trail: PathStack,
    /// Sorted by position. The next to try is the last.
    options: Vec<Move>,
}

impl Backtracker {
    pub(crate) fn reset(&mut self, automaton: &Automaton) {
        self.trail.reset(automaton);
        self.options.clear();
    }

    /// Replaces `slots` with the trail, in the order of the sequence.
    pub(crate) fn write_path(&self, way: Way, slots: &mut Vec<Slot>) {
        slots.clear();
        match way {
            Way::Forward => slots.extend(self.trail.slots()),
            Way::Backward => slots.extend(self.trail.slots().rev()),
        }
    }

    /// Gives up every path that begins with the first `len` slots of the trail.
    pub(crate) fn abandon(&mut self, len: usize) {
        debug_assert!(self.options.is_sorted_by_key(|option| option.position));
        self.options.truncate(self.options.partition_point(|option| (option.position as usize) < len));
    }

    /// Adds slots to begin from, once those offered before are exhausted. It drops those that cannot begin the query.
    pub(crate) fn offer(
        &mut self,
        query: &SequenceQuery<'_>,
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
    pub(crate) fn run(
        &mut self,
        query: &SequenceQuery<'_>,
        mut filter: Filter<'_>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Halt, Stop> {
        // A mask of neighbours knows nothing of crossing.
        let has_masks = query.automaton.is_one_word() && !query.automaton.topology().can_cross_itself();
        let masks = if has_masks { Some(Masked::new(query, meter)?) } else { None };
        while let Some(taken) = self.options.pop() {
            let position = taken.position as usize;
            self.trail.step(position, taken.slot, taken.cell);
            if position == query.last() {
                return Ok(Halt::Found);
            }
            let layer = filter.layer(query, position + 1, meter)?;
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
    fn add_options(&mut self, query: &SequenceQuery<'_>, taken: Move, layer: Option<&Layer>) -> usize {
        let (position, first, mut tried) = (taken.position as usize + 1, self.options.len(), 1);
        query.automaton.for_each_next(query.way, query.move_set, taken.slot, |next| {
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
        query: &SequenceQuery<'_>,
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

    /// Puts the options from `first` on in the order to try them, and returns the steps that it took.
    ///
    /// Trying the one with the fewest onward moves first (Warnsdorff's rule) tends to leave no cell cut off.
    #[inline]
    fn order_options(&mut self, query: &SequenceQuery<'_>, first: usize) -> usize {
        let (options, mut tried) = (&mut self.options[first..], 0);
        if options.len() < 2 {
            return 0;
        }
        let onward = options[0].position as usize + 1;
        if is_worth_ordering(query, onward - 1) {
            for option in &mut *options {
                let from = *option;
                query.automaton.for_each_next(query.way, query.move_set, from.slot, |next| {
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
    neighbours: &'a [u64; 64],
    index: &'a SymbolIndex,
    /// The cells on which the walk may finish.
    finishes: u64,
}

impl<'a> Masked<'a> {
    #[inline]
    fn new(query: &SequenceQuery<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let (automaton, finishes) = (query.automaton, query.automaton.origin_mask(query.way.opposite()));
        Ok(Self {
            neighbours: automaton.topology().neighbour_masks(query.way).by_cell(),
            index: automaton.symbol_index(meter)?,
            finishes,
        })
    }

    /// The cells that [`SequenceQuery::admits`] at a position after the first.
    #[inline]
    fn admitted(&self, query: &SequenceQuery<'_>, position: usize) -> u64 {
        let pinned = query.pinned_at(position).map_or(u64::MAX, |slot| 1 << slot);
        let finishes = if position == query.last() { self.finishes } else { u64::MAX };
        self.index.matches_word(query.symbols[position]) & pinned & finishes
    }
}

/// Whether to count the onward moves of the options at `position`.
#[inline]
fn is_worth_ordering(query: &SequenceQuery<'_>, position: usize) -> bool {
    match query.automaton.topology().reuse() {
        Reuse::Never => position + ORDERED_FROM <= query.last(),
        Reuse::Revisit | Reuse::Stay => false,
    }
}

/// The fewest onward moves last, and among equals the lowest slot. `!` reverses the order of the keys.
#[inline]
fn sort_best_last(options: &mut [Move]) {
    sort_by_key(options, |option| !(u64::from(option.onward_moves) << 32 | u64::from(option.slot)));
}
