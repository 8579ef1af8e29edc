//! Backtracking search for the paths of one sequence, with its stack on the heap so that it can pause.
//!
//! It keeps the current path, and a stack of the moves not yet tried from every slot of it, the deepest last. Each turn pops a
//! move, cuts the path back to that move's position, and pushes the moves that can follow. To find `abc` with four neighbours,
//! where `3@1` is slot 3 at position 1:
//!
//! ```text
//! grid       slots       path       moves
//! a b a      0 1 2                  2@0 0@0      the first slots, which the caller offers
//! b c x      3 4 5       0          2@0 3@1 1@1
//!                        0 1        2@0 3@1 4@2
//!                        0 1 4      2@0 3@1      found; the next run goes on from 3@1
//! ```

use std::cmp::Ordering;

use super::layers::{BackwardLayers, Layer};
use super::query::SequenceQuery;
use crate::bits::ones;
use crate::compile::{Automaton, Cell, Next, Slot, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::engine::support::PathStack;
use crate::hash::fast_hash;
use crate::sort::sort_by_key;
use crate::trie::Symbol;

/// About the steps that a search takes for each symbol if it seldom backs out. One that takes more is a hard one.
pub(crate) const STEPS_PER_SYMBOL: u64 = 96;
/// With fewer symbols than this to go, ordering the moves costs more than it saves.
const FEWEST_SYMBOLS_WORTH_ORDERING: usize = 6;
/// What the meter is charged for testing all of a cell's neighbours as one bitmask: about as long as it takes.
const STEPS_PER_MASK: usize = 4;

const SEEN_BITS: u32 = 10;

/// A step that has yet to be tried.
#[derive(Clone, Copy, Debug)]
struct Move {
    /// A slot holds one symbol. It is the same as its cell, unless that has a tile such as `qu`.
    slot: Slot,
    cell: Cell,
    position: u32,
    /// How many moves could follow this one, or 0 if they were not counted.
    onward_moves: u32,
}

impl Move {
    fn to(next: Next, position: usize) -> Self {
        Self { slot: next.slot, cell: next.cell, position: position as u32, onward_moves: 0 }
    }
}

/// For each position, the slots from which some walk spells the rest of the sequence. The search steps on no others.
pub(crate) enum Filter<'a> {
    None,
    /// Computed for this query, from its far end.
    Backward(&'a mut BackwardLayers),
    /// Those that a search the other way has left: a layer for each position, the last position first.
    Reversed(&'a [Layer]),
}

impl Filter<'_> {
    #[inline]
    fn layer(&mut self, query: &SequenceQuery<'_>, position: usize, meter: &mut Meter) -> Result<Option<&Layer>, Stop> {
        match self {
            Self::None => Ok(None),
            Self::Backward(layers) => layers.layer(query, position, meter).map(Some),
            Self::Reversed(layers) => Ok(Some(&layers[query.last() - position])),
        }
    }
}

/// Why a backtracking search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The current path spells the whole sequence.
    Found,
    /// Every move has been tried.
    Exhausted,
    /// The meter reached the step at which the search was to pause.
    Paused,
}

/// All that the rest of a search depends on, on a grid of one word. Paths that take the same wildcards in another order share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct State {
    free: u64,
    end: Cell,
    generation: u64,
}

#[derive(Default)]
pub(crate) struct Backtracker {
    path: PathStack,
    /// Sorted by position. The next to try is the last.
    moves: Vec<Move>,
    /// By position, the cells that match any later one. Empty unless the grid is one word, and has wildcards that can run out.
    cells_ahead: Vec<u64>,
    /// Whether one path will do, so that a state need not be searched twice.
    pub(crate) wants_one_path: bool,
    /// A lossy hash table of the states that have been searched.
    seen: Vec<State>,
    /// It changes with each query, which empties that table.
    generation: u64,
}

impl Backtracker {
    pub(crate) fn reset(&mut self, automaton: &Automaton) {
        self.path.reset(automaton);
        self.moves.clear();
        self.cells_ahead.clear();
    }

    /// Replaces `slots` with the current path, which is reversed if `way` is backward.
    pub(crate) fn write_path(&self, way: Way, slots: &mut Vec<Slot>) {
        slots.clear();
        match way {
            Way::Forward => slots.extend(self.path.slots()),
            Way::Backward => slots.extend(self.path.slots().rev()),
        }
    }

    /// Gives up every path that begins with the first `len` slots of the current one.
    pub(super) fn abandon(&mut self, len: usize) {
        debug_assert!(self.moves.is_sorted_by_key(|step| step.position));
        self.moves.truncate(self.moves.partition_point(|step| (step.position as usize) < len));
    }

    /// Adds slots to begin from, once those offered before are exhausted. It drops those that cannot begin the query.
    pub(crate) fn offer(
        &mut self,
        query: &SequenceQuery<'_>,
        slots: impl Iterator<Item = Slot>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(self.moves.is_empty());
        self.path.retreat(0);
        let mut tried = 0;
        for slot in slots {
            let next = query.automaton.as_next(slot);
            if query.admits(0, next) {
                self.moves.push(Move::to(next, 0));
            }
            tried += 1;
        }
        meter.spend(tried + self.order_moves(query, 0))
    }

    /// Goes on to the next path, or until the meter has counted `pause_at` steps.
    pub(crate) fn run(
        &mut self,
        query: &SequenceQuery<'_>,
        mut filter: Filter<'_>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Halt, Stop> {
        // A mask of neighbours knows nothing of crossing.
        let has_masks = query.automaton.is_one_word() && !query.automaton.topology().can_cross_itself();
        let masks = if has_masks { Some(Bitmasks::new(query, meter)?) } else { None };
        if let Some(masks) = masks.as_ref().filter(|masks| masks.wildcards != 0 && self.cells_ahead.is_empty()) {
            self.list_cells_ahead(query, masks);
        }
        while let Some(taken) = self.moves.pop() {
            let position = taken.position as usize;
            self.path.step(position, taken.slot, taken.cell);
            if position == query.last() {
                return Ok(Halt::Found);
            }
            let layer = filter.layer(query, position + 1, meter)?;
            let tried = match &masks {
                Some(masks) => self.add_moves_by_masks(query, masks, taken, layer),
                None => self.add_moves(query, taken, layer),
            };
            meter.spend(tried)?;
            if meter.steps() >= pause_at {
                return Ok(Halt::Paused);
            }
        }
        Ok(Halt::Exhausted)
    }

    fn list_cells_ahead(&mut self, query: &SequenceQuery<'_>, masks: &Bitmasks<'_>) {
        self.generation += 1;
        self.seen.resize(1 << SEEN_BITS, State::default());
        self.cells_ahead.resize(query.symbols.len(), 0);
        for position in (1..query.symbols.len()).rev() {
            self.cells_ahead[position - 1] =
                self.cells_ahead[position] | masks.index.matches_word(query.symbols[position]);
        }
    }

    /// Adds the moves that can follow `taken`, and returns the steps that it took.
    #[inline]
    fn add_moves(&mut self, query: &SequenceQuery<'_>, taken: Move, layer: Option<&Layer>) -> usize {
        let position = taken.position as usize + 1;
        let first_new = self.moves.len();
        let mut tried = 1;
        query.automaton.for_each_next(query.way, query.move_set, taken.slot, |next| {
            tried += 1;
            if query.admits(position, next)
                && self.path.allows(taken.cell, next.cell)
                && layer.is_none_or(|layer| layer.contains(next.slot))
            {
                self.moves.push(Move::to(next, position));
            }
        });
        tried + self.order_moves(query, first_new)
    }

    /// [`Self::add_moves`], with all the neighbours tested at once.
    #[inline]
    fn add_moves_by_masks(
        &mut self,
        query: &SequenceQuery<'_>,
        masks: &Bitmasks<'_>,
        taken: Move,
        layer: Option<&Layer>,
    ) -> usize {
        let position = taken.position as usize + 1;
        let first_new = self.moves.len();
        let free = !self.path.used_word();
        let in_filter = layer.map_or(u64::MAX, |layer| layer.word(0));
        let mut open = masks.neighbours[taken.cell as usize] & free & in_filter & masks.admitted(query, position);
        if let Some(cells_ahead) = self.cells_ahead.get(position) {
            // Hall's condition: the later positions need as many free cells that match one of them. So a wildcard that cannot be
            // spared is not spent here.
            match ((cells_ahead & free).count_ones() as usize).cmp(&(query.last() - position)) {
                Ordering::Less => open = 0,
                Ordering::Equal => open &= !cells_ahead,
                Ordering::Greater => {}
            }
        }
        if open == 0 {
            return STEPS_PER_MASK;
        }
        if self.wants_one_path && masks.wildcards != 0 {
            let state = State { free, end: taken.cell, generation: self.generation };
            let bucket = fast_hash(free.rotate_left(6) ^ u64::from(taken.cell)) >> (u64::BITS - SEEN_BITS);
            if std::mem::replace(&mut self.seen[bucket as usize], state) == state {
                return STEPS_PER_MASK;
            }
        }
        let onward = if is_worth_ordering(query, position) {
            free & masks.index.matches_word(query.symbols[position + 1])
        } else {
            0
        };
        self.moves.extend(ones(open).map(|cell| {
            // A wildcard is kept for a position that has nothing else, so it goes after any other cell.
            let onward_moves =
                (masks.neighbours[cell as usize] & onward).count_ones() + 64 * (masks.wildcards >> cell & 1) as u32;
            Move { slot: cell, cell, position: position as u32, onward_moves }
        }));
        sort_best_last(&mut self.moves[first_new..]);
        STEPS_PER_MASK + self.moves.len() - first_new
    }

    /// Puts the moves from index `first` on in the order to try them, and returns the steps that it took.
    ///
    /// Trying the one with the fewest onward moves first (Warnsdorff's rule) tends to leave no cell cut off.
    fn order_moves(&mut self, query: &SequenceQuery<'_>, first: usize) -> usize {
        let moves = &mut self.moves[first..];
        if moves.len() < 2 {
            return 0;
        }
        let position = moves[0].position as usize;
        let mut tried = 0;
        if is_worth_ordering(query, position) {
            for step in &mut *moves {
                query.automaton.for_each_next(query.way, query.move_set, step.slot, |next| {
                    tried += 1;
                    let is_open = query.automaton.matches(next.slot, next.symbol, query.symbols[position + 1])
                        && self.path.allows(step.cell, next.cell);
                    step.onward_moves += u32::from(is_open);
                });
            }
        }
        sort_best_last(moves);
        tried
    }
}

/// What the search reads on a grid whose sets of cells are one word.
struct Bitmasks<'a> {
    /// By cell.
    neighbours: &'a [u64; 64],
    index: &'a SymbolIndex,
    /// The cells on which the last position may stand.
    last_cells: u64,
    /// None if cells may be reused, since they cannot then run out.
    wildcards: u64,
}

impl<'a> Bitmasks<'a> {
    #[inline]
    fn new(query: &SequenceQuery<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let automaton = query.automaton;
        let index = automaton.symbol_index(meter)?;
        Ok(Self {
            wildcards: if automaton.topology().may_reuse() { 0 } else { index.matches_word(Symbol::WILDCARD) },
            neighbours: automaton.topology().neighbour_masks(query.way).by_cell(),
            index,
            // A path may end where one going the other way may begin.
            last_cells: automaton.origin_mask(query.way.opposite()),
        })
    }

    /// The cells that [`SequenceQuery::admits`] at a position after the first.
    #[inline]
    fn admitted(&self, query: &SequenceQuery<'_>, position: usize) -> u64 {
        let pinned = query.pinned_at(position).map_or(u64::MAX, |slot| 1 << slot);
        let can_stand = if position == query.last() { self.last_cells } else { u64::MAX };
        self.index.matches_word(query.symbols[position]) & pinned & can_stand
    }
}

/// Whether to count the onward moves of the moves at `position`. Where cells may be reused, none is ever cut off.
#[inline]
fn is_worth_ordering(query: &SequenceQuery<'_>, position: usize) -> bool {
    !query.automaton.topology().may_reuse() && position + FEWEST_SYMBOLS_WORTH_ORDERING <= query.last()
}

/// The fewest onward moves last, and among equals the lowest slot. `!` reverses the order of the keys.
#[inline]
fn sort_best_last(moves: &mut [Move]) {
    sort_by_key(moves, |step| !(u64::from(step.onward_moves) << 32 | u64::from(step.slot)));
}
