//! The longest path on which no symbol comes twice.
//!
//! A *state* is a cell and the set of symbols used. Paths that reach one state have the same future, so a memo
//! drops all but the first. From the top left, with four neighbours:
//!
//! ```text
//! grid       cells
//! a b a      0 1 2       0 1 4 and 0 3 4 both reach cell 4 with {a, b, c}
//! b c d      3 4 5
//! ```
//!
//! [`Reach`] first finds how many symbols a path could hold, and the search ends at one that holds them all.
//!
//! A state says nothing of the steps taken. So if paths may not cross, the best is [uncrossed](super::uncross), or failing
//! that the search is made again with no memo.

mod batched;
mod deep;
mod reach;

use batched::Batched;
use deep::Deep;
use reach::Reach;

use super::support::{Meter, uncross};
use crate::compile::{Automaton, Blocks, Cell, Diagonals, MoveSet, Stop};
use crate::grid::Path;

#[derive(Debug, Default)]
pub(crate) struct DistinctSearch {
    best: Vec<Cell>,
    reach: Reach,
    batched: Batched,
    deep: Deep,
}

/// The search of one move set.
struct Task<'a> {
    automaton: &'a Automaton,
    move_set: MoveSet,
    reach: &'a Reach,
    /// The longest path so far, in this move set or an earlier one.
    best: &'a mut Vec<Cell>,
    meter: &'a mut Meter,
}

impl DistinctSearch {
    /// A longest path, or the longest met before the meter stopped.
    pub(crate) fn longest(&mut self, automaton: &Automaton, meter: &mut Meter) -> Option<Path> {
        let _stopped = self.run(automaton, meter);
        Path::new(self.best.iter().map(|&cell| automaton.pos_of(cell)))
    }

    /// Every cell holds one ordinary symbol, so no path can reuse a cell, whatever the rules allow.
    fn run(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(automaton.is_plain() && automaton.symbols().iter().all(|symbol| symbol.is_ordinary()));
        let outcome = self.search(automaton, None, meter);
        let blocks = automaton.topology().own_blocks();
        if blocks.is_none() || uncross(automaton.topology(), &mut self.best, meter) {
            return outcome;
        }
        self.search(automaton, blocks, meter)
    }

    fn search(&mut self, automaton: &Automaton, blocks: Option<Blocks>, meter: &mut Meter) -> Result<(), Stop> {
        self.best.clear();
        for &move_set in automaton.topology().move_sets() {
            self.reach.find(automaton, move_set, meter)?;
            let task = &mut Task { automaton, move_set, reach: &self.reach, best: &mut self.best, meter };
            if blocks.is_none() && batched::fits(automaton, &self.reach) {
                self.batched.run(task)?;
            } else {
                self.deep.run(task, Diagonals::new(blocks))?;
            }
        }
        Ok(())
    }
}
