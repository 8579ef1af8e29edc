//! Finds the paths of a sequence by backtracking from its last position, within its [`PrefixLayers`].
//!
//! It takes the paths with no swap first, then those with one, and so on. Given [`ScoreBounds`], it tries the most promising
//! move first, and drops any that cannot beat the best score so far.

use super::prefix_layers::PrefixLayers;
use crate::bits::{self, ones, ones_at, ones_from};
use crate::compile::{Automaton, Next, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::sequence::score::{FreeCells, PartialScore, ScoreBounds, TableKey};
use crate::engine::sequence::{Halt, MatchedPath};
use crate::engine::support::PathStack;
use crate::trie::Symbol;

/// Whether a wildcard, which matches anyway, is also tried as a swap. That matters only to a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WildcardSwaps {
    #[default]
    Never,
    Tried,
}

/// A step that has yet to be tried.
#[derive(Clone, Copy, Debug)]
struct Move {
    next: Next,
    position: u32,
    is_swap: bool,
    /// What the path has chosen, this step included.
    chosen: Chosen,
    /// No path through this step scores more. It is 0 if the search has no bounds.
    bound: u64,
}

/// What the later positions of a path have added and used up.
#[derive(Clone, Copy, Debug)]
struct Chosen {
    score: PartialScore,
    /// The earlier positions must take exactly this many swaps.
    swaps_left: u32,
    free: FreeCells,
}

/// Where in the last position's layers the next slots to end on are looked for. It counts up like an odometer, `word_index`
/// fastest.
#[derive(Clone, Copy, Debug, Default)]
struct EndScan {
    swaps: usize,
    move_set_index: usize,
    word_index: usize,
}

#[derive(Default)]
pub(super) struct BranchAndBound {
    /// `None` if there is no search.
    end_scan: Option<EndScan>,
    wildcard_swaps: WildcardSwaps,
    /// The next to try is the last.
    moves: Vec<Move>,
    /// From the last position back.
    stack: PathStack,
    /// By position, the slot of the current path, and whether it is swapped.
    slots: Vec<Slot>,
    is_swap: Vec<bool>,
    /// The swapped positions of the last path found.
    swaps: Vec<u32>,
    score: u64,
}

/// What one call of [`BranchAndBound::run`] reads.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    automaton: &'a Automaton,
    layers: &'a PrefixLayers,
    bounds: Option<&'a ScoreBounds<'a>>,
    move_set_index: usize,
}

impl BranchAndBound {
    pub(super) fn abandon(&mut self) {
        self.end_scan = None;
    }

    #[inline]
    pub(super) fn start(
        &mut self,
        automaton: &Automaton,
        layers: &PrefixLayers,
        fewest_swaps: usize,
        wildcard_swaps: WildcardSwaps,
    ) {
        self.end_scan = Some(EndScan { swaps: fewest_swaps.max(layers.fewest_swaps()), ..EndScan::default() });
        self.wildcard_swaps = wildcard_swaps;
        self.moves.clear();
        self.stack.reset(automaton);
        self.slots.resize(layers.prefix().len(), 0);
        self.is_swap.resize(layers.prefix().len(), false);
    }

    /// The last path found.
    pub(super) fn path(&self) -> MatchedPath<'_> {
        MatchedPath { slots: &self.slots, swaps: &self.swaps }
    }

    /// The score of that path, if the search has bounds.
    pub(super) fn score(&self) -> u64 {
        self.score
    }

    /// Goes on to the next path that scores enough for `bounds`, or until the meter has counted `pause_at` steps.
    pub(super) fn run(
        &mut self,
        automaton: &Automaton,
        layers: &PrefixLayers,
        bounds: Option<&ScoreBounds<'_>>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Halt, Stop> {
        let to_beat = bounds.and_then(|bounds| bounds.to_beat);
        let most_swaps = layers.most_swaps().min(self.slots.len());
        while let Some(end_scan) = self.end_scan.filter(|end_scan| end_scan.swaps <= most_swaps) {
            let inputs = Inputs { automaton, layers, bounds, move_set_index: end_scan.move_set_index };
            while let Some(taken) = self.moves.pop() {
                // The score to beat may have risen since the move was added.
                if Some(taken.bound) <= to_beat {
                    continue;
                }
                let position = taken.position as usize;
                self.stack.step(self.slots.len() - 1 - position, taken.next.slot, taken.next.cell);
                self.slots[position] = taken.next.slot;
                self.is_swap[position] = taken.is_swap;
                if position == 0 {
                    self.score = taken.bound;
                    self.swaps.clear();
                    self.swaps.extend((0..self.slots.len() as u32).filter(|&position| self.is_swap[position as usize]));
                    meter.spend(1 + self.slots.len() / 4)?;
                    return Ok(Halt::Found);
                }
                let first_new = self.moves.len();
                meter.spend(self.add_moves_before(inputs, taken))?;
                self.try_best_first(first_new);
                if meter.steps() >= pause_at {
                    return Ok(Halt::Paused);
                }
            }
            meter.spend(self.add_ends(inputs, end_scan))?;
        }
        Ok(Halt::Exhausted)
    }

    /// Of the moves from index `first` on, puts one with the greatest bound last.
    #[inline]
    fn try_best_first(&mut self, first: usize) {
        if let Some(best) = (first..self.moves.len()).max_by_key(|&index| self.moves[index].bound) {
            let last = self.moves.len() - 1;
            self.moves.swap(best, last);
        }
    }

    /// Adds the next 64 slots to end on, or moves the scan on to the next layer. Returns the steps that it took.
    #[inline]
    fn add_ends(&mut self, inputs: Inputs<'_>, scan: EndScan) -> usize {
        let automaton = inputs.automaton;
        let last = self.slots.len() - 1;
        let layer = inputs.layers.layer(last, scan.move_set_index, scan.swaps);
        let occupied = ones_from(inputs.layers.occupied(last), scan.word_index);
        let Some(word_index) = occupied.map(|index| index as usize).find(|&index| layer[index] != 0) else {
            let move_set_index = (scan.move_set_index + 1) % automaton.topology().move_sets().len();
            let swaps = scan.swaps + usize::from(move_set_index == 0);
            self.end_scan = Some(EndScan { swaps, move_set_index, word_index: 0 });
            return 1 + (layer.len() - scan.word_index) / 64;
        };
        self.end_scan = Some(EndScan { word_index: word_index + 1, ..scan });
        self.stack.retreat(0);
        let nothing = Chosen { score: PartialScore::EMPTY, swaps_left: scan.swaps as u32, free: FreeCells::ALL };
        for slot in ones_at(word_index, layer[word_index]).filter(|&slot| automaton.can_end(slot)) {
            self.add_moves_to(inputs, automaton.as_next(slot), last, nothing);
        }
        // Among equal bounds, the first cell is tried first.
        self.moves.reverse();
        self.try_best_first(0);
        layer[word_index].count_ones() as usize + (word_index - scan.word_index) / 64
    }

    /// Adds the moves for the position before that of `taken`, and returns the steps that it took.
    #[inline]
    fn add_moves_before(&mut self, inputs: Inputs<'_>, taken: Move) -> usize {
        let automaton = inputs.automaton;
        let topology = automaton.topology();
        let position = taken.position as usize - 1;
        let layer = inputs.layers.layer(position, inputs.move_set_index, taken.chosen.swaps_left as usize);
        if automaton.is_one_word() && !topology.can_cross_itself() {
            let neighbours = topology.neighbour_masks(Way::Backward).by_cell()[taken.next.cell as usize];
            let open = neighbours & layer[0] & !self.stack.used_word();
            for cell in ones(open) {
                let next = Next { slot: cell, symbol: automaton.symbols()[cell as usize], cell };
                self.add_moves_to(inputs, next, position, taken.chosen);
            }
            return 2 + open.count_ones() as usize;
        }
        let mut tried = 1;
        let move_set = topology.move_sets()[inputs.move_set_index];
        automaton.for_each_next_or_swap(Way::Backward, move_set, taken.next.slot, |next| {
            tried += 1;
            if bits::contains(layer, next.slot as usize) && self.stack.allows(taken.next.cell, next.cell) {
                self.add_moves_to(inputs, next, position, taken.chosen);
            }
        });
        tried
    }

    /// Adds the move on to `next`, which is in the layer for the swaps that are left. A wildcard may have a second, as a swap.
    #[inline(always)]
    fn add_moves_to(&mut self, inputs: Inputs<'_>, next: Next, position: usize, chosen: Chosen) {
        let is_match = inputs.automaton.matches(next.slot, next.symbol, inputs.layers.prefix()[position]);
        let step = Move { next, position: position as u32, is_swap: !is_match, chosen, bound: 0 };
        self.add_if_promising(inputs, step);
        if next.symbol == Symbol::WILDCARD && self.wildcard_swaps == WildcardSwaps::Tried && chosen.swaps_left > 0 {
            let with_fewer_swaps = inputs.layers.layer(position, inputs.move_set_index, chosen.swaps_left as usize - 1);
            if bits::contains(with_fewer_swaps, next.slot as usize) {
                self.add_if_promising(inputs, Move { is_swap: true, ..step });
            }
        }
    }

    /// Charges `step` for its own swap and symbol, and adds it unless it cannot lead to a path of interest.
    #[inline(always)]
    fn add_if_promising(&mut self, inputs: Inputs<'_>, mut step: Move) {
        let chosen = &mut step.chosen;
        chosen.swaps_left -= u32::from(step.is_swap);
        if chosen.swaps_left > step.position {
            return;
        }
        if let Some(bounds) = inputs.bounds {
            let position = step.position as usize;
            let symbol = inputs.layers.prefix()[position];
            chosen.score = chosen.score.join(bounds.score_of_step(step.next, symbol, step.is_swap));
            chosen.free = bounds.free_after(inputs.automaton, step.next.slot, chosen.free);
            let key = TableKey {
                position,
                move_set_index: inputs.move_set_index,
                slot: step.next.slot,
                swaps: chosen.swaps_left as usize,
                free: chosen.free,
            };
            match bounds.bound(key, chosen.score, self.stack.used_word()) {
                Some(bound) if Some(bound) > bounds.to_beat => step.bound = bound,
                Some(_) | None => return,
            }
        }
        self.moves.push(step);
    }
}
