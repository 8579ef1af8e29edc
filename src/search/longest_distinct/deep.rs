//! The longest path for any number of symbols and cells: depth-first, with one set of used symbols.

use bitvec::vec::BitVec;

use super::Job;
use crate::hash::fast_hash;
use crate::search::Stop;
use crate::search::topology::{Cell, Way};

/// Words that the memo may hold: 8 MB. It starts small, since clearing it would outlast an easy search.
const MEMO_WORDS: usize = 1 << 20;
/// Past this many words of symbols, comparing sets costs more than the memo saves.
const MAX_SET_WORDS: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Choice {
    cell: Cell,
    depth: u32,
    /// Of the symbols used before this cell, in any order.
    digest: u64,
}

#[derive(Debug, Default)]
pub(super) struct Deep {
    choices: Vec<Choice>,
    trail: Vec<Cell>,
    used: BitVec,
    /// Rows of a cell, counted from 1, and then the symbols used. A row forgets what it held before.
    memo: Vec<usize>,
}

impl Deep {
    pub(super) fn run(&mut self, job: &mut Job<'_>) -> Result<(), Stop> {
        let (automaton, reach) = (job.automaton, job.reach);
        let symbol = |cell| reach.symbol_rank(automaton, cell);
        self.choices.clear();
        self.trail.clear();
        self.memo.clear();
        self.used.clear();
        self.used.resize(reach.symbol_count.next_multiple_of(usize::BITS as usize), false);
        // The best path agrees with the trail this far, so only the rest need be copied.
        let (mut shared, mut visits) = (0, 0_usize);
        let mut starts = reach.cells[..reach.start_count].iter().map(|&cell| Choice { cell, depth: 0, digest: 0 });
        while job.best.len() < reach.symbol_count {
            let Some(Choice { cell, depth, digest }) = self.choices.pop().or_else(|| starts.next()) else { break };
            self.trail.drain(depth as usize..).for_each(|left| self.used.set(symbol(left), false));
            shared = shared.min(self.trail.len());
            self.trail.push(cell);
            self.used.set(symbol(cell), true);
            let digest = digest.wrapping_add(fast_hash(fast_hash(symbol(cell) + 1).rotate_left(31)));
            visits = visits.saturating_add(1);
            let mut tried = 1;
            if self.is_new(cell, digest, visits) {
                if self.trail.len() > job.best.len() && automaton.topology().can_begin(Way::Backward, cell) {
                    job.best.truncate(shared);
                    job.best.extend(&self.trail[shared..]);
                    shared = self.trail.len();
                }
                automaton.topology().for_each_neighbour(Way::Forward, job.pass, cell, |next| {
                    tried += 1;
                    if reach.rank(next).is_some() && !self.used[symbol(next)] {
                        self.choices.push(Choice { cell: next, depth: depth + 1, digest });
                    }
                });
            }
            job.meter.spend(tried)?;
        }
        Ok(())
    }

    /// Whether the memo lacks this cell with the symbols now used. It is then added.
    fn is_new(&mut self, cell: Cell, digest: u64, visits: usize) -> bool {
        let used = self.used.as_raw_slice();
        if used.len() > MAX_SET_WORDS {
            return true;
        }
        let bits = (visits.ilog2() & !1).clamp(8, (MEMO_WORDS / (used.len() + 1)).ilog2());
        if self.memo.len() != (used.len() + 1) << bits {
            self.memo.clear();
            self.memo.resize((used.len() + 1) << bits, 0);
        }
        let place = (fast_hash(digest ^ u64::from(cell)) >> (u64::BITS - bits)) as usize;
        let row = &mut self.memo[place * (used.len() + 1)..][..=used.len()];
        let is_new = row[0] != cell as usize + 1 || row[1..] != *used;
        row[0] = cell as usize + 1;
        row[1..].copy_from_slice(used);
        is_new
    }
}
