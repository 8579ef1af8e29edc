//! A vectorized depth-first search, for grids on which a state fits one word: up to 47 symbols and 65,536 cells within
//! reach.
//!
//! Each cell has a list of its moves, as the numbers that they add to a state. So a vector tries four moves at
//! once, with no branch. On the board of the [module above](super), from cell 1:
//!
//! ```text
//!                 cell    sentinel d c b a
//! state              1          1  0 0 1 1
//! move right        +1          0  0 0 0 1     shares a bit with the state: not allowed
//! move down         +3          0  0 1 0 0     allowed, and the sum is the new state
//! move left         -1          0  0 0 0 1     not allowed
//! no move up         0          1  0 0 0 0     not allowed, since every state has the sentinel bit
//! ```
//!
//! In the real states, cells and symbols have the indices that [`Reachable`] gives them.
//!
//! The search is depth-first by batches. It keeps a stack of *levels*, each holding the children of one batch of states
//! from the level before. States have no parent links: the path to a good one is worked out afterwards from the levels.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::reachable::Reachable;
use super::task::Task;
use crate::compile::{Automaton, Cell, Stop, Way};
use crate::engine::support::{Buckets, Memo};
use crate::hash::fast_hash;
use crate::vector::dispatch;

/// Small batches reach a good path sooner; large ones run faster. Within this range, a batch is 1/32 of the states
/// expanded so far.
const BATCH_SIZES: RangeInclusive<usize> = 16..=256;
/// A state is one word: 16 bits of cell, the sentinel bit, and this many symbols.
const MAX_SYMBOLS: usize = 47;
const MAX_CELLS: usize = 1 << (u64::BITS - State::USED_BITS);
/// The memo takes from 8 to 256 KB.
const MEMO_BITS: RangeInclusive<u32> = 10..=15;
/// Moves tried at once.
const LANES: usize = 4;

/// From the high bits down: the index of the path's last cell, the sentinel bit, and a bit for each symbol used.
#[derive(Clone, Copy, Debug)]
struct State(u64);

impl State {
    /// Set in every state, and in the padding of the lists of moves, so that padding looks like a move to a used symbol.
    const SENTINEL: u64 = 1 << MAX_SYMBOLS;
    const USED_BITS: u32 = MAX_SYMBOLS as u32 + 1;
    const USED: u64 = (1 << Self::USED_BITS) - 1;

    fn start(cell_index: usize, symbol_bit: u64) -> Self {
        Self((cell_index as u64) << Self::USED_BITS | Self::SENTINEL | symbol_bit)
    }

    /// What a move between the cells with these indices adds to a state. If the move is allowed, its symbol's bit is
    /// clear in the state, so nothing carries into the cell. A move to a lower index relies on wrapping.
    fn addend(from: usize, to: usize, symbol_bit: u64) -> u64 {
        (to as u64).wrapping_sub(from as u64) << Self::USED_BITS | symbol_bit
    }

    #[inline]
    fn cell_index(self) -> usize {
        (self.0 >> Self::USED_BITS) as usize
    }

    fn used(self) -> u64 {
        self.0 & Self::USED
    }
}

/// States whose paths have one length.
#[derive(Default)]
struct Level {
    /// Its first `len` are states. It never shrinks, so that adding need not zero it.
    buffer: Vec<u64>,
    len: usize,
    /// How many states are not yet expanded. Batches are taken from the end, so these are the first ones.
    waiting: usize,
}

impl Level {
    fn states(&self) -> impl DoubleEndedIterator<Item = State> {
        self.buffer[..self.len].iter().copied().map(State)
    }
}

#[derive(Default)]
pub(super) struct BatchedSearch {
    /// For each cell in turn, the [addends](State::addend) of its moves, padded with [`State::SENTINEL`].
    moves: Vec<[u64; LANES]>,
    vectors_per_cell: usize,
    /// Level `n` holds paths of `n + 1` cells.
    levels: Vec<Level>,
    memo: Memo,
    /// The last state of the best path and its level, if it has not been traced yet. Tracing is put off because a
    /// longer path often follows at once.
    untraced: Option<(State, usize)>,
}

#[inline]
fn symbol_bit(task: &Task<'_>, cell: Cell) -> u64 {
    1 << task.reachable.symbol_index(task.automaton, cell)
}

impl BatchedSearch {
    /// Improves `task.best` to a longest path. The task must [fit](fits).
    pub(super) fn run(&mut self, task: &mut Task<'_>) -> Result<(), Stop> {
        debug_assert!(fits(task.automaton, task.reachable));
        self.list_moves(task)?;
        self.levels.resize_with(MAX_SYMBOLS + 2, Level::default);
        let first = &mut self.levels[0];
        first.buffer.clear();
        let start = |cell_index: usize| State::start(cell_index, symbol_bit(task, task.reachable.cells[cell_index])).0;
        // Reversed, since batches are taken from the end.
        first.buffer.extend((0..task.reachable.start_count).rev().map(start));
        first.len = first.buffer.len();
        first.waiting = first.len;
        let result = dispatch!(simd => self.search(simd, task));
        self.trace_best(task);
        result
    }

    fn list_moves(&mut self, task: &mut Task<'_>) -> Result<(), Stop> {
        let topology = task.automaton.topology();
        let reachable = task.reachable;
        // A shift is all the steps with one offset, so a cell has at most one move in each. `fits` rules out any other step.
        let most_moves = topology.shifts(Way::Forward, task.move_set).len().max(1);
        self.vectors_per_cell = most_moves.div_ceil(LANES);
        self.moves.clear();
        for (from, &cell) in reachable.cells.iter().enumerate() {
            task.meter.spend(most_moves)?;
            for _ in 0..self.vectors_per_cell {
                self.moves.push([State::SENTINEL; LANES]);
            }
            let mut moves = self.moves[from * self.vectors_per_cell..].as_flattened_mut().iter_mut();
            topology.for_each_neighbour(Way::Forward, task.move_set, cell, |neighbour| {
                if let Some((to, addend)) = reachable.cell_index(neighbour).zip(moves.next()) {
                    *addend = State::addend(from, to, symbol_bit(task, neighbour));
                }
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, task: &mut Task<'_>) -> Result<(), Stop> {
        let mut depth = 0;
        let mut expanded = 0_usize;
        self.memo.clear();
        let mut best_len = self.record_best(task, 0, task.best.len());
        while best_len < task.reachable.symbol_count {
            let [current, next, ..] = &mut self.levels[depth..] else { unreachable!("a path has no symbol twice") };
            if current.waiting == 0 {
                let Some(parent_depth) = depth.checked_sub(1) else { break };
                // The level before is about to move on to another batch, after which the best path could not be traced.
                if self.untraced.is_some_and(|(_, end_depth)| end_depth == depth) {
                    self.trace_best(task);
                }
                depth = parent_depth;
                continue;
            }
            let batch_size = (expanded / 32).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
            let count = current.waiting.min(batch_size);
            let most_children = count * self.vectors_per_cell * LANES;
            task.meter.spend(most_children)?;
            expanded = expanded.saturating_add(count);
            current.waiting -= count;
            if next.buffer.len() < most_children + LANES {
                next.buffer.resize(most_children + LANES, 0);
            }
            let parents = &current.buffer[current.waiting..][..count];
            let child_count = match self.vectors_per_cell {
                // With the constant inlined, the common case of up to four neighbours has no inner loop.
                1 => expand(simd, parents, &self.moves, 1, &mut next.buffer),
                vectors_per_cell => expand(simd, parents, &self.moves, vectors_per_cell, &mut next.buffer),
            };
            next.len = keep_new(&mut next.buffer[..child_count], self.memo.buckets(expanded, 1, MEMO_BITS));
            next.waiting = next.len;
            depth += 1;
            best_len = self.record_best(task, depth, best_len);
        }
        Ok(())
    }

    /// Looks in level `depth` for the end of a path of more than `best_len` cells, and returns the new best length.
    #[inline]
    fn record_best(&mut self, task: &Task<'_>, depth: usize, best_len: usize) -> usize {
        if depth < best_len {
            return best_len;
        }
        let can_end = |state: &State| task.automaton.can_end(task.reachable.cells[state.cell_index()]);
        let Some(end) = self.levels[depth].states().rfind(can_end) else { return best_len };
        self.untraced = Some((end, depth));
        depth + 1
    }

    /// Makes the untraced path the task's best, by searching each earlier level for a parent. None of those levels has
    /// moved on to another batch since the path was recorded.
    fn trace_best(&mut self, task: &mut Task<'_>) {
        let Some((mut state, depth)) = self.untraced.take() else { return };
        let reachable = task.reachable;
        let cell = |state: State| reachable.cells[state.cell_index()];
        task.best.clear();
        task.best.push(cell(state));
        // Each level still holds the parents of the next one, just past the states that are waiting.
        for parent_level in self.levels[..depth].iter().rev() {
            let used_before = state.used() & !symbol_bit(task, cell(state));
            let leads_here = |parent: State| {
                let moves =
                    self.moves[parent.cell_index() * self.vectors_per_cell..][..self.vectors_per_cell].as_flattened();
                moves.contains(&state.0.wrapping_sub(parent.0))
            };
            let is_parent = |&parent: &State| parent.used() == used_before && leads_here(parent);
            state = parent_level.states().skip(parent_level.waiting).find(is_parent).expect("a state has a parent");
            task.best.push(cell(state));
        }
        task.best.reverse();
    }
}

/// Writes the children of `parents`, and returns how many they are. `children` has a vector's room to spare.
#[inline(always)]
fn expand<S: Simd>(
    simd: S,
    parents: &[u64],
    moves: &[[u64; LANES]],
    vectors_per_cell: usize,
    children: &mut [u64],
) -> usize {
    let mut child_count = 0;
    for &parent in parents {
        let state = u64x4::splat(simd, parent);
        for &addends in &moves[State(parent).cell_index() * vectors_per_cell..][..vectors_per_cell] {
            let addends = u64x4::simd_from(simd, addends);
            let is_allowed = (state & addends & State::USED).simd_eq(0);
            // Branch-free: move the allowed lanes to the front, store the whole vector, and advance past only those.
            (state + addends).compress(is_allowed).store_slice(&mut children[child_count..][..LANES]);
            child_count += is_allowed.to_bitmask().count_ones() as usize;
        }
    }
    child_count
}

/// Moves the states that the memo has not met to the front, and returns how many they are.
#[inline(always)]
fn keep_new(states: &mut [u64], mut memo: Buckets<'_>) -> usize {
    let mut kept = 0;
    for index in 0..states.len() {
        let state = states[index];
        let is_new = memo.insert(fast_hash(state), &[state]);
        // Branch-free: always write, and advance only to keep it.
        states[kept] = state;
        kept += usize::from(is_new);
    }
    kept
}

/// Whether the part of a grid that is within reach fits this engine. Irregular steps, which belong to no shift, would
/// leave the number of moves from one cell unbounded.
pub(super) fn fits(automaton: &Automaton, reachable: &Reachable) -> bool {
    reachable.symbol_count <= MAX_SYMBOLS
        && reachable.cells.len() <= MAX_CELLS
        && !automaton.topology().has_irregular_steps()
}
