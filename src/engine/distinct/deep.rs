//! **Deep**: the longest path for any number of symbols and cells. It is depth-first, with one set of used symbols.
//!
//! On the board of the [module above](super), with the next option to try on the right:
//!
//! ```text
//! trail      used       options
//! 0          a          1 3
//! 0 3        a b        1 4
//! 0 3 4      a b c      1 5          not cell 1 from here, since it holds `b` again
//! 0 3 4 5    a b c d    1            every symbol is used, so nothing is longer
//! ```

use super::Task;
use crate::bit_set::{self, BitVec};
use crate::compile::{Cell, Diagonals, Stop, Way};
use crate::engine::support::Memo;
use crate::hash::fast_hash;

/// Words that the memo may hold: 8 MB.
const MEMO_WORDS: usize = 1 << 20;
const LEAST_MEMO_BITS: u32 = 8;
/// Past this many words of symbols, comparing sets costs more than the memo saves.
const MAX_SET_WORDS: usize = 64;

/// A move not yet tried.
#[derive(Clone, Copy, Debug)]
struct Untried {
    cell: Cell,
    /// The cells before it on the trail.
    depth: u32,
    /// A hash of the symbols on those cells, which does not depend on their order.
    digest: u64,
}

#[derive(Debug, Default)]
pub(super) struct Deep {
    options: Vec<Untried>,
    trail: Vec<Cell>,
    /// By rank, the symbols on the trail.
    used: BitVec,
    memo: Memo,
    key: Vec<u64>,
}

impl Deep {
    pub(super) fn run(&mut self, task: &mut Task<'_>, mut diagonals: Diagonals) -> Result<(), Stop> {
        let (automaton, reach) = (task.automaton, task.reach);
        let symbol = |cell| reach.symbol_rank(automaton, cell);
        self.options.clear();
        self.trail.clear();
        self.memo.clear();
        bit_set::reset(&mut self.used, reach.symbol_count);
        // The best path agrees with the trail this far, so only the rest need be copied.
        let (mut shared, mut visits) = (0, 0_usize);
        let mut starts = reach.cells[..reach.start_count].iter().map(|&cell| Untried { cell, depth: 0, digest: 0 });
        while task.best.len() < reach.symbol_count {
            let Some(Untried { cell, depth, digest }) = self.options.pop().or_else(|| starts.next()) else { break };
            let kept = (depth as usize).saturating_sub(1);
            self.trail[kept..].windows(2).for_each(|step| diagonals.remove(step[0], step[1]));
            self.trail.drain(depth as usize..).for_each(|left| self.used.set(symbol(left), false));
            self.trail.last().into_iter().for_each(|&before| diagonals.add(before, cell));
            shared = shared.min(self.trail.len());
            self.trail.push(cell);
            debug_assert!(!self.used[symbol(cell)]);
            self.used.set(symbol(cell), true);
            let digest = digest.wrapping_add(fast_hash(symbol(cell) + 1));
            visits = visits.saturating_add(1);
            let mut tried = 1;
            if diagonals.is_watching() || self.is_new(cell, digest, visits) {
                if self.trail.len() > task.best.len() && automaton.can_end(cell) {
                    task.best.truncate(shared);
                    task.best.extend(&self.trail[shared..]);
                    shared = self.trail.len();
                }
                automaton.topology().for_each_neighbour(Way::Forward, task.move_set, cell, |next| {
                    tried += 1;
                    if reach.rank(next).is_some() && !self.used[symbol(next)] && diagonals.allows(cell, next) {
                        self.options.push(Untried { cell: next, depth: depth + 1, digest });
                    }
                });
            }
            task.meter.spend(tried)?;
        }
        Ok(())
    }

    /// Whether the memo lacks this cell with the symbols now used. It is then added.
    fn is_new(&mut self, cell: Cell, digest: u64, visits: usize) -> bool {
        let words = self.used.len() / 64;
        if words > MAX_SET_WORDS {
            return true;
        }
        self.key.clear();
        self.key.push(u64::from(cell));
        self.key.extend((0..words).map(|index| bit_set::word(&self.used, index)));
        let bits = LEAST_MEMO_BITS..=(MEMO_WORDS / self.key.len()).ilog2();
        self.memo.places(visits, self.key.len(), bits).insert(fast_hash(digest ^ u64::from(cell)), &self.key)
    }
}
