//! **Batched**: the longest path where a state fits one word.
//!
//! Each cell has a list of its moves, as the numbers that they add to a state. So a vector tries four moves at
//! once, with no branch. On the board of the [module above](super), from cell 1:
//!
//! ```text
//!                 cell    wall d c b a
//! state              1      1  0 0 1 1
//! move right        +1      0  0 0 0 1     shares a bit with the state: closed
//! move down         +3      0  0 1 0 0     open, and the sum is the new state
//! move left         -1      0  0 0 0 1     closed
//! no move up         0      1  0 0 0 0     closed by the wall, which every state has used
//! ```
//!
//! The search is depth-first by batches: a stack of *generations*, each the children of one batch of the
//! generation above. (In the real states, cells and symbols are numbered by their rank in the [`Reach`](super::Reach).)

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Task;
use super::reach::Reach;
use crate::compile::{Automaton, Cell, Stop, Way};
use crate::engine::support::{Memo, Places};
use crate::hash::fast_hash;
use crate::vector::dispatch;

/// Small batches reach a good path sooner; large ones run faster. They grow as the search goes on.
const BATCH_SIZES: RangeInclusive<usize> = 16..=256;
/// A state is one word: 16 bits of cell, a bit for the wall, and this many symbols.
const BATCHED_SYMBOLS: usize = 47;
const MOST_CELLS: usize = 1 << 16;
/// The memo takes from 8 to 256 KB.
const MEMO_BITS: RangeInclusive<u32> = 10..=15;
/// Moves tried at once.
const LANES: usize = 4;

/// The rank of a cell, above a bit for the wall and for each symbol used.
#[derive(Clone, Copy, Debug)]
struct State(u64);

impl State {
    const WALL: u64 = 1 << BATCHED_SYMBOLS;
    const USED_BITS: u32 = BATCHED_SYMBOLS as u32 + 1;
    const USED: u64 = (1 << Self::USED_BITS) - 1;

    fn start(rank: usize, symbol_bit: u64) -> Self {
        Self((rank as u64) << Self::USED_BITS | Self::WALL | symbol_bit)
    }

    /// What a move between the cells of these ranks adds to a state.
    fn addend(from: usize, to: usize, symbol_bit: u64) -> u64 {
        (to as u64).wrapping_sub(from as u64) << Self::USED_BITS | symbol_bit
    }

    #[inline]
    fn rank(self) -> usize {
        (self.0 >> Self::USED_BITS) as usize
    }

    fn used(self) -> u64 {
        self.0 & Self::USED
    }
}

#[derive(Debug, Default)]
struct Generation {
    /// Its first `len` are states. It never shrinks, so that adding need not zero it.
    buffer: Vec<u64>,
    len: usize,
    /// The states before this one are not yet expanded.
    waiting: usize,
}

impl Generation {
    fn states(&self) -> impl DoubleEndedIterator<Item = State> {
        self.buffer[..self.len].iter().copied().map(State)
    }
}

#[derive(Debug, Default)]
pub(super) struct Batched {
    /// For each cell by rank, `groups` vectors of addends.
    moves: Vec<[u64; LANES]>,
    groups: usize,
    /// Generation `n` holds paths of `n + 1` cells.
    generations: Vec<Generation>,
    memo: Memo,
    /// The last state of the best path and its generation, if it has not been traced yet. A deeper one often follows at once.
    untraced: Option<(State, usize)>,
}

#[inline]
fn symbol_bit(task: &Task<'_>, cell: Cell) -> u64 {
    1 << task.reach.symbol_rank(task.automaton, cell)
}

impl Batched {
    pub(super) fn run(&mut self, task: &mut Task<'_>) -> Result<(), Stop> {
        debug_assert!(
            task.reach.symbol_count <= BATCHED_SYMBOLS && task.reach.cells.len() <= 1 << (64 - State::USED_BITS)
        );
        self.list_moves(task)?;
        self.generations.resize_with(BATCHED_SYMBOLS + 2, Generation::default);
        let first = &mut self.generations[0];
        first.buffer.clear();
        let start = |rank: usize| State::start(rank, symbol_bit(task, task.reach.cells[rank])).0;
        first.buffer.extend((0..task.reach.start_count).rev().map(start));
        (first.len, first.waiting) = (first.buffer.len(), first.buffer.len());
        let result = dispatch!(simd => self.search(simd, task));
        self.trace_best(task);
        result
    }

    fn list_moves(&mut self, task: &mut Task<'_>) -> Result<(), Stop> {
        let (topology, reach) = (task.automaton.topology(), task.reach);
        let most_moves = topology.shifts(Way::Forward, task.move_set).len().max(1);
        self.groups = most_moves.div_ceil(LANES);
        self.moves.clear();
        for (from, &cell) in reach.cells.iter().enumerate() {
            task.meter.spend(most_moves)?;
            (0..self.groups).for_each(|_| self.moves.push([State::WALL; LANES]));
            let mut moves = self.moves[from * self.groups..].as_flattened_mut().iter_mut();
            topology.for_each_neighbour(Way::Forward, task.move_set, cell, |neighbour| {
                if let Some((to, addend)) = reach.rank(neighbour).zip(moves.next()) {
                    *addend = State::addend(from, to, symbol_bit(task, neighbour));
                }
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, task: &mut Task<'_>) -> Result<(), Stop> {
        let (mut depth, mut expanded) = (0, 0_usize);
        self.memo.clear();
        let mut best_len = self.note_best(task, 0, task.best.len());
        while best_len < task.reach.symbol_count {
            let [current, next, ..] = &mut self.generations[depth..] else {
                unreachable!("a path has no symbol twice")
            };
            if current.waiting == 0 {
                let Some(above) = depth.checked_sub(1) else { break };
                if self.untraced.is_some_and(|(_, end_depth)| end_depth == depth) {
                    self.trace_best(task);
                }
                depth = above;
                continue;
            }
            let count = current.waiting.min((expanded / 32).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end()));
            let most_children = count * self.groups * LANES;
            task.meter.spend(most_children)?;
            expanded = expanded.saturating_add(count);
            current.waiting -= count;
            if next.buffer.len() < most_children + LANES {
                next.buffer.resize(most_children + LANES, 0);
            }
            let parents = &current.buffer[current.waiting..][..count];
            let born = match self.groups {
                // MatchedPath out so that the common case gets a loop of its own.
                1 => expand(simd, parents, &self.moves, 1, &mut next.buffer),
                groups => expand(simd, parents, &self.moves, groups, &mut next.buffer),
            };
            next.len = keep_new(&mut next.buffer[..born], self.memo.places(expanded, 1, MEMO_BITS));
            next.waiting = next.len;
            depth += 1;
            best_len = self.note_best(task, depth, best_len);
        }
        Ok(())
    }

    /// Looks in generation `depth` for the end of a path of more than `best_len` cells, and returns the new best length.
    #[inline]
    fn note_best(&mut self, task: &Task<'_>, depth: usize, best_len: usize) -> usize {
        if depth < best_len {
            return best_len;
        }
        let can_end = |state: &State| task.automaton.can_end(task.reach.cells[state.rank()]);
        let Some(end) = self.generations[depth].states().rfind(can_end) else { return best_len };
        self.untraced = Some((end, depth));
        depth + 1
    }

    /// Makes the untraced path the task's best. The generations above its end have not moved on since it was noted.
    fn trace_best(&mut self, task: &mut Task<'_>) {
        let Some((mut state, depth)) = self.untraced.take() else { return };
        let reach = task.reach;
        let cell = |state: State| reach.cells[state.rank()];
        task.best.clear();
        task.best.push(cell(state));
        // Each generation still holds the parents of the one below, just past the states that are waiting.
        for above in self.generations[..depth].iter().rev() {
            let used_before = state.used() & !symbol_bit(task, cell(state));
            let leads_here = |parent: State| {
                let moves = self.moves[parent.rank() * self.groups..][..self.groups].as_flattened();
                moves.contains(&state.0.wrapping_sub(parent.0))
            };
            let is_parent = |&parent: &State| parent.used() == used_before && leads_here(parent);
            state = above.states().skip(above.waiting).find(is_parent).expect("a state has a parent");
            task.best.push(cell(state));
        }
        task.best.reverse();
    }
}

/// Writes the children of `parents`, and returns how many they are.
#[inline(always)]
fn expand<S: Simd>(simd: S, parents: &[u64], moves: &[[u64; LANES]], groups: usize, children: &mut [u64]) -> usize {
    let mut born = 0;
    for &parent in parents {
        let state = u64x4::splat(simd, parent);
        for &addends in &moves[State(parent).rank() * groups..][..groups] {
            let addends = u64x4::simd_from(simd, addends);
            let is_open = (state & addends & State::USED).simd_eq(0);
            (state + addends).compress(is_open).store_slice(&mut children[born..][..LANES]);
            born += is_open.to_bitmask().count_ones() as usize;
        }
    }
    born
}

/// Moves the states that the memo has not met to the front, and returns how many they are.
#[inline(always)]
fn keep_new(states: &mut [u64], mut memo: Places<'_>) -> usize {
    let mut kept = 0;
    for place in 0..states.len() {
        let state = states[place];
        let is_new = memo.insert(fast_hash(state), &[state]);
        states[kept] = state;
        kept += usize::from(is_new);
    }
    kept
}

/// Whether the part of a grid that is within reach fits this engine.
pub(super) fn fits(automaton: &Automaton, reach: &Reach) -> bool {
    reach.symbol_count <= BATCHED_SYMBOLS
        && reach.cells.len() <= MOST_CELLS
        && !automaton.topology().has_irregular_steps()
}
