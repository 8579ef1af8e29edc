//! **Bitmask-state depth-first search**: the longest path on which no symbol comes twice.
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
//! [`Reachable`] first finds how many symbols a path could hold, and the search ends at one that holds them all. Then one
//! of two engines runs: the vectorized [`batched`] where a state fits one word, and otherwise [`backtrack`].
//!
//! A state says nothing of the steps taken, so the memo is unsound if a path may not cross itself. That rule is therefore
//! first ignored, and the best path is [uncrossed](uncross). Only if that fails is the search made again, with the rule
//! and no memo.

mod backtrack;
mod batched;
mod reachable;
mod task;
#[cfg(test)]
mod tests;

use backtrack::Backtracker;
use batched::BatchedSearch;
use reachable::Reachable;
use task::Task;

use crate::compile::{Automaton, Blocks, Cell, Diagonals, Stop};
use crate::engine::Meter;
use crate::engine::support::uncross;
use crate::grid::Path;

/// The working memory of the search.
#[derive(Default)]
pub(crate) struct DistinctSearch {
    best: Vec<Cell>,
    reachable: Reachable,
    batched: BatchedSearch,
    backtracker: Backtracker,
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
        let blocks = automaton.topology().self_crossing_blocks();
        if blocks.is_none() || uncross(automaton.topology(), &mut self.best, meter) {
            return outcome;
        }
        self.search(automaton, blocks, meter)
    }

    /// Leaves a longest path in `self.best`. `blocks` are the 2x2 groups of cells in which it may not cross itself, if any.
    fn search(&mut self, automaton: &Automaton, blocks: Option<Blocks>, meter: &mut Meter) -> Result<(), Stop> {
        self.best.clear();
        for &move_set in automaton.topology().move_sets() {
            self.reachable.find(automaton, move_set, meter)?;
            let task = &mut Task { automaton, move_set, reachable: &self.reachable, best: &mut self.best, meter };
            if blocks.is_none() && batched::fits(automaton, &self.reachable) {
                self.batched.run(task)?;
            } else {
                self.backtracker.run(task, Diagonals::new(blocks))?;
            }
        }
        Ok(())
    }
}
