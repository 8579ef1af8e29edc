//! Backtracking with an explicit stack and a memo, for any number of symbols and cells.
//!
//! It keeps one set of used symbols, and tries one move at a time. That is slower than the
//! [batched search](super::batched), so it runs only where that does not fit, or where paths must be kept from crossing
//! themselves.
//!
//! On the board of the [module above](super), with the next move to try on the right:
//!
//! ```text
//! path       used       untried
//! 0          a          1 3
//! 0 3        a b        1 4
//! 0 3 4      a b c      1 5          not cell 1 from here, since it holds `b` again
//! 0 3 4 5    a b c d    1            every symbol is used, so nothing is longer
//! ```

use super::task::Task;
use crate::bit_set::{self, BitVec};
use crate::compile::{Cell, Diagonals, Stop, Way};
use crate::engine::support::Memo;
use crate::hash::fast_hash;

/// Words that the memo may hold: 8 MB.
const MEMO_WORDS: usize = 1 << 20;
const LEAST_MEMO_BITS: u32 = 8;
/// Past this many words of symbols, comparing sets costs more than the memo saves.
const MAX_MEMO_SET_WORDS: usize = 64;

/// A step on to `cell`, from some prefix of the current path.
#[derive(Clone, Copy, Debug)]
struct Move {
    cell: Cell,
    /// The length of that prefix.
    depth: u32,
    /// The sum of the hashes of the prefix's symbols. As in Zobrist hashing, it is cheap to update and ignores their order.
    digest: u64,
}

#[derive(Default)]
pub(super) struct Backtracker {
    /// A stack, with the deepest on top.
    untried: Vec<Move>,
    /// The current path.
    path: Vec<Cell>,
    /// The symbols on the path, by [`symbol_index`](super::reachable::Reachable::symbol_index).
    used: BitVec,
    memo: Memo,
    /// A buffer for the memo's key: a cell, and then the words of `used`.
    key: Vec<u64>,
}

impl Backtracker {
    /// Improves `task.best` to a longest path. `diagonals` is empty, and says which steps would cross the path.
    pub(super) fn run(&mut self, task: &mut Task<'_>, mut diagonals: Diagonals) -> Result<(), Stop> {
        let automaton = task.automaton;
        let reachable = task.reachable;
        let symbol = |cell| reachable.symbol_index(automaton, cell);
        self.untried.clear();
        self.path.clear();
        self.memo.clear();
        bit_set::reset(&mut self.used, reachable.symbol_count);
        // The best path agrees with the current one this far, so only the rest need be copied.
        let mut common_len = 0;
        let mut visits = 0_usize;
        let mut starts =
            reachable.cells[..reachable.start_count].iter().map(|&cell| Move { cell, depth: 0, digest: 0 });
        while task.best.len() < reachable.symbol_count {
            let Some(Move { cell, depth, digest }) = self.untried.pop().or_else(|| starts.next()) else { break };

            // Back up to the prefix that the move extends.
            let last_kept = (depth as usize).saturating_sub(1);
            for step in self.path[last_kept..].windows(2) {
                diagonals.remove(step[0], step[1]);
            }
            for removed in self.path.drain(depth as usize..) {
                self.used.set(symbol(removed), false);
            }
            common_len = common_len.min(self.path.len());

            if let Some(&previous) = self.path.last() {
                diagonals.add(previous, cell);
            }
            self.path.push(cell);
            debug_assert!(!self.used[symbol(cell)]);
            self.used.set(symbol(cell), true);
            // The `+ 1` keeps symbol 0 from hashing to 0.
            let digest = digest.wrapping_add(fast_hash(symbol(cell) + 1));
            visits = visits.saturating_add(1);

            let mut tried = 1;
            // If crossings matter, two paths with one state may have different futures, so the memo is not used.
            if diagonals.forbids_crossing() || self.is_new(cell, digest, visits) {
                if self.path.len() > task.best.len() && automaton.can_end(cell) {
                    task.best.truncate(common_len);
                    task.best.extend(&self.path[common_len..]);
                    common_len = self.path.len();
                }
                automaton.topology().for_each_neighbour(Way::Forward, task.move_set, cell, |next| {
                    tried += 1;
                    if reachable.cell_index(next).is_some() && !self.used[symbol(next)] && diagonals.allows(cell, next)
                    {
                        self.untried.push(Move { cell: next, depth: depth + 1, digest });
                    }
                });
            }
            task.meter.spend(tried)?;
        }
        Ok(())
    }

    /// Adds the state of `cell` and the symbols now used to the memo, and returns whether it is new. The memo grows with
    /// `visits`.
    fn is_new(&mut self, cell: Cell, digest: u64, visits: usize) -> bool {
        let words = self.used.len() / 64;
        if words > MAX_MEMO_SET_WORDS {
            return true;
        }
        self.key.clear();
        self.key.push(u64::from(cell));
        self.key.extend((0..words).map(|index| bit_set::word(&self.used, index)));
        let bits = LEAST_MEMO_BITS..=(MEMO_WORDS / self.key.len()).ilog2();
        self.memo.buckets(visits, self.key.len(), bits).insert(fast_hash(digest ^ u64::from(cell)), &self.key)
    }
}
