//! Finds the cells that the paths of one sequence start on and use, without listing them all.
//!
//! It lists paths while they bring new cells. Then it takes each slot that some walk uses, and that no path has used yet. It
//! *pins* that slot to its position, and asks the matcher for one path. For `aab` with four neighbours, if listing stopped after
//! the first path:
//!
//! ```text
//! grid      cells      listed     left over                  pinned
//! a a b     0 1 2      0 1 2      cell 4 at position 0       4 1 2 is a path, so it is a start too
//! x a x     3 4 5
//! ```

use super::layers::{BackwardLayers, Layer};
use super::matcher::Matcher;
use super::query::{Pin, SequenceQuery};
use super::used_cells::UsedCells;
use crate::compile::{Automaton, Stop, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// After this many paths in a row that bring no new cell, listing gives way to pinning.
const MOST_USELESS_PATHS: usize = 24;

#[derive(Default)]
pub(crate) struct CellUsage {
    pub(super) cells: UsedCells,
    backward_layers: BackwardLayers,
    forward_layers: [Layer; 2],
}

impl CellUsage {
    pub(crate) fn find(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<&UsedCells, Stop> {
        self.cells.clear(automaton.cell_count());
        // Where every walk is a path, the layers alone give the answer.
        if automaton.topology().is_every_walk_a_path()
            || !self.list_while_useful(matcher, automaton, sequence, meter)?
        {
            self.pin_each_slot(matcher, automaton, sequence, meter)?;
        }
        Ok(&self.cells)
    }

    /// Lists paths while they bring new cells, and returns whether that was all of them.
    fn list_while_useful(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        matcher.start(automaton, sequence, None, meter)?;
        let mut useless_paths = 0;
        while useless_paths < MOST_USELESS_PATHS {
            let Some(slots) = matcher.next_spelling(automaton, meter)? else { return Ok(true) };
            let known = self.cells.size();
            self.cells.add_path(automaton, slots);
            useless_paths = if self.cells.size() > known { 0 } else { useless_paths + 1 };
        }
        Ok(false)
    }

    /// Settles each slot and position that a walk can use, and that would tell something new.
    pub(super) fn pin_each_slot(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = automaton.topology();
        let [previous, on_walks] = &mut self.forward_layers;
        for &move_set in topology.move_sets() {
            let query = SequenceQuery::forward(automaton, sequence, move_set);
            if !self.backward_layers.build(&query, meter)? {
                continue;
            }
            for position in 0..sequence.len() {
                // A slot is on a whole walk if it can be reached from a start, and can reach an end.
                match position {
                    0 => on_walks.begin(&query, Way::Forward, 0, meter)?,
                    _ => on_walks.follow(previous, &query, Way::Forward, position, meter)?,
                }
                let can_finish = self.backward_layers.layer(&query, position, meter)?;
                on_walks.mask(|word_index| can_finish.word(word_index));
                for slot in on_walks.slots() {
                    meter.spend(1)?;
                    if topology.is_every_walk_a_path() {
                        self.cells.add(position, automaton.cell_of(slot));
                    } else if !self.cells.has(position, automaton.cell_of(slot)) {
                        matcher.start(automaton, sequence, Some(Pin { position, slot }), meter)?;
                        if let Some(slots) = matcher.next_spelling(automaton, meter)? {
                            self.cells.add_path(automaton, slots);
                        }
                    }
                }
                std::mem::swap(previous, on_walks);
            }
        }
        Ok(())
    }
}
