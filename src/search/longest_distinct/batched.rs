//! The longest path where a state, a cell and the symbols used, fits one word.
//!
//! The search is depth-first by batches: a stack of levels, each holding the children of a batch from
//! the level above. A state's four moves are tried as one vector, with no branch.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x4};

use super::Job;
use crate::hash::fast_hash;
use crate::search::Stop;
use crate::search::topology::{Cell, Way};
use crate::search::tuning::Tuning;

/// The rank of a cell, above a bit for each symbol used.
type State = u64;

const CELL_SHIFT: u32 = 48;
const SYMBOLS: u64 = (1 << CELL_SHIFT) - 1;
/// A symbol that every state has used. It pads the lists of moves.
const WALL: u64 = 1 << MAX_SYMBOLS;
const MAX_SYMBOLS: usize = CELL_SHIFT as usize - 1;

/// Small batches reach a good path sooner; large ones run faster. They grow as the search goes on.
const BATCHES: [usize; 2] = [16, 256];
/// The memo grows likewise, since clearing it would outlast an easy search.
const MEMO_BITS: [u32; 2] = [10, 15];

#[derive(Debug, Default)]
struct Level {
    /// Its first `len` are states, of which the first `waiting` are not yet expanded.
    states: Vec<State>,
    len: usize,
    waiting: usize,
}

#[derive(Debug, Default)]
pub(super) struct Batched {
    /// For each cell, `groups` vectors of what its moves add to a state.
    moves: Vec<[u64; 4]>,
    groups: usize,
    levels: Vec<Level>,
    memo: Vec<State>,
}

fn rank(state: State) -> usize {
    (state >> CELL_SHIFT) as usize
}

impl Batched {
    /// Returns `false` if the job does not fit.
    pub(super) fn run(&mut self, job: &mut Job<'_>) -> Result<bool, Stop> {
        let fits = job.reach.symbol_count <= MAX_SYMBOLS && job.reach.cells.len() <= Tuning::get().batched_cells;
        if !fits || job.automaton.topology().has_strays() {
            return Ok(false);
        }
        self.list_moves(job)?;
        self.levels.resize_with(MAX_SYMBOLS + 2, Level::default);
        let first = &mut self.levels[0];
        first.states.clear();
        let start = |rank: usize| (rank as u64) << CELL_SHIFT | WALL | job.symbol_bit(job.reach.cells[rank]);
        first.states.extend((0..job.reach.start_count).rev().map(start));
        (first.len, first.waiting) = (first.states.len(), first.states.len());
        dispatch!(Tuning::level(), simd => self.search(simd, job))?;
        Ok(true)
    }

    fn list_moves(&mut self, job: &mut Job<'_>) -> Result<(), Stop> {
        let (topology, reach) = (job.automaton.topology(), job.reach);
        let degree = (job.pass.lanes.count_ones() as usize).max(1);
        self.groups = degree.div_ceil(4);
        self.moves.clear();
        self.moves.resize(reach.cells.len() * self.groups, [WALL; 4]);
        for (from, (&cell, moves)) in reach.cells.iter().zip(self.moves.chunks_exact_mut(self.groups)).enumerate() {
            job.meter.spend(degree)?;
            let mut moves = moves.as_flattened_mut().iter_mut();
            topology.for_each_neighbour(Way::Forward, job.pass, cell, |neighbour| {
                if let Some((to, addend)) = reach.rank(neighbour).zip(moves.next()) {
                    *addend = (to.wrapping_sub(from) as u64) << CELL_SHIFT | job.symbol_bit(neighbour);
                }
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, job: &mut Job<'_>) -> Result<(), Stop> {
        let (mut depth, mut expanded) = (0, 0_usize);
        self.memo.clear();
        self.note_best(job, 0);
        while job.best.len() < job.reach.symbol_count {
            let [level, below, ..] = &mut self.levels[depth..] else { unreachable!("a path has no symbol twice") };
            if level.waiting == 0 {
                let Some(above) = depth.checked_sub(1) else { break };
                depth = above;
                continue;
            }
            let count = level.waiting.min((expanded / 32).clamp(BATCHES[0], BATCHES[1]));
            job.meter.spend(count * self.groups * 4)?;
            expanded = expanded.saturating_add(count);
            level.waiting -= count;
            let room = count * self.groups * 4 + 4;
            if below.states.len() < room {
                below.states.resize(room, 0);
            }
            let parents = &level.states[level.waiting..][..count];
            let born = match self.groups {
                // Spelled out so that the common case gets a loop of its own.
                1 => expand(simd, parents, &self.moves, 1, &mut below.states),
                groups => expand(simd, parents, &self.moves, groups, &mut below.states),
            };

            let memo_bits = (expanded.ilog2() & !1).clamp(MEMO_BITS[0], MEMO_BITS[1]);
            if self.memo.len() != 1 << memo_bits {
                self.memo.clear();
                self.memo.resize(1 << memo_bits, 0);
            }
            below.len = keep_new(&mut below.states[..born], &mut self.memo, memo_bits);
            below.waiting = below.len;
            depth += 1;
            if depth >= job.best.len() {
                self.note_best(job, depth);
            }
        }
        Ok(())
    }

    /// Records a path to a state of level `depth`, if one may end a path and beats the best.
    fn note_best(&self, job: &mut Job<'_>, depth: usize) {
        let states = |depth: usize| self.levels[depth].states[..self.levels[depth].len].iter().copied();
        let (topology, reach, pass) = (job.automaton.topology(), job.reach, job.pass);
        let cell = |state| -> Cell { reach.cells[rank(state)] };
        let end = states(depth).rfind(|&state| topology.can_begin(Way::Backward, cell(state)));
        let Some(mut state) = end.filter(|_| depth >= job.best.len()) else { return };
        job.best.clear();
        job.best.push(cell(state));
        // Each level still holds the parents of the level below.
        for above in (0..depth).rev() {
            let used = state & SYMBOLS & !job.symbol_bit(cell(state));
            let is_parent =
                |&parent: &State| parent & SYMBOLS == used && topology.leads(pass, cell(parent), cell(state));
            state = states(above).skip(self.levels[above].waiting).find(is_parent).expect("a state has a parent");
            job.best.push(cell(state));
        }
        job.best.reverse();
    }
}

/// Writes the children of `parents`, and returns how many they are.
#[inline(always)]
fn expand<S: Simd>(simd: S, parents: &[State], moves: &[[u64; 4]], groups: usize, children: &mut [State]) -> usize {
    let mut born = 0;
    for &parent in parents {
        let state = u64x4::splat(simd, parent);
        for &addends in &moves[rank(parent) * groups..][..groups] {
            let addends = u64x4::simd_from(simd, addends);
            let is_open = (state & addends & SYMBOLS).simd_eq(0);
            (state + addends).compress(is_open).store_slice(&mut children[born..][..4]);
            born += is_open.to_bitmask().count_ones() as usize;
        }
    }
    born
}

/// Moves the states that the memo has not seen to the front, and returns how many they are.
#[inline(always)]
fn keep_new(states: &mut [State], memo: &mut [State], memo_bits: u32) -> usize {
    let mut kept = 0;
    for place in 0..states.len() {
        let state = states[place];
        let known = std::mem::replace(&mut memo[(fast_hash(state) >> (u64::BITS - memo_bits)) as usize], state);
        states[kept] = state;
        kept += usize::from(known != state);
    }
    kept
}
