//! **CellUsage**: which cells the paths of one sequence can start on and use, without listing them all.
//!
//! It lists paths while they bring new cells. Then each slot that some walk uses, and that no path has covered yet, is
//! pinned to its position, and the matcher is asked for one path. For `aab` with four neighbours, if listing stopped
//! after the first path:
//!
//! ```text
//! grid      cells      listed     left over                  pinned
//! a a b     0 1 2      0 1 2      cell 4 at position 0       4 1 2 is a path, so it is a start too
//! x a x     3 4 5
//! ```

use super::layers::{BackwardLayers, Layer};
use super::matcher::Matcher;
use super::query::{Pin, SequenceQuery};
use crate::bit_set::{self, BitVec};
use crate::compile::{Automaton, Cell, Slot, Stop, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// After this many paths in a row that bring no new cell, listing gives way to asking about each cell.
const MOST_USELESS_PATHS: usize = 24;

/// A set that is cleared in time proportional to its size.
#[derive(Debug, Default)]
struct CellSet {
    members: BitVec,
    list: Vec<Cell>,
}

impl CellSet {
    fn clear(&mut self, cells: usize) {
        self.list.drain(..).for_each(|cell| self.members.set(cell as usize, false));
        bit_set::make_room(&mut self.members, cells);
    }

    fn insert(&mut self, cell: Cell) {
        if !self.members.replace(cell as usize, true) {
            self.list.push(cell);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct UsedCells {
    starts: CellSet,
    uses: CellSet,
}

impl UsedCells {
    pub(crate) fn clear(&mut self, cells: usize) {
        self.starts.clear(cells);
        self.uses.clear(cells);
    }

    pub(crate) fn starts(&self) -> &[Cell] {
        &self.starts.list
    }

    pub(crate) fn uses(&self) -> &[Cell] {
        &self.uses.list
    }

    fn size(&self) -> usize {
        self.starts().len() + self.uses().len()
    }

    /// Whether a path with `cell` at `position` would tell nothing new about the cell.
    fn has(&self, position: usize, cell: Cell) -> bool {
        if position == 0 { &self.starts } else { &self.uses }.members[cell as usize]
    }

    fn add(&mut self, position: usize, cell: Cell) {
        if position == 0 {
            self.starts.insert(cell);
        }
        self.uses.insert(cell);
    }

    pub(crate) fn add_path(&mut self, automaton: &Automaton, slots: &[Slot]) {
        slots.iter().enumerate().for_each(|(position, &slot)| self.add(position, automaton.cell_of(slot)));
    }
}

#[derive(Debug, Default)]
pub(crate) struct CellUsage {
    covered: UsedCells,
    guide: BackwardLayers,
    layers: [Layer; 2],
}

impl CellUsage {
    pub(crate) fn find(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<&UsedCells, Stop> {
        let topology = automaton.topology();
        self.covered.clear(automaton.cell_count());
        let is_every_walk_a_path = topology.is_every_walk_a_path();
        if !is_every_walk_a_path && self.list_while_useful(matcher, automaton, sequence, meter)? {
            return Ok(&self.covered);
        }
        let [before, on_walks] = &mut self.layers;
        for &move_set in topology.move_sets() {
            let query = SequenceQuery::forward(automaton, sequence, move_set);
            if !self.guide.build(&query, meter)? {
                continue;
            }
            for position in 0..sequence.len() {
                match position {
                    0 => on_walks.begin(&query, Way::Forward, 0, meter)?,
                    _ => on_walks.follow(before, &query, Way::Forward, position, meter)?,
                }
                let can_finish = self.guide.layer(&query, position, meter)?;
                on_walks.mask(|place| can_finish.word(place));
                for slot in on_walks.slots() {
                    meter.spend(1)?;
                    if is_every_walk_a_path {
                        self.covered.add(position, automaton.cell_of(slot));
                    } else if !self.covered.has(position, automaton.cell_of(slot)) {
                        matcher.start(automaton, sequence, Some(Pin { position, slot }), meter)?;
                        if let Some(slots) = matcher.next_spelling(automaton, meter)? {
                            self.covered.add_path(automaton, slots);
                        }
                    }
                }
                std::mem::swap(before, on_walks);
            }
        }
        Ok(&self.covered)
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
        let mut useless = 0;
        while useless < MOST_USELESS_PATHS {
            let Some(slots) = matcher.next_spelling(automaton, meter)? else { return Ok(true) };
            let known = self.covered.size();
            self.covered.add_path(automaton, slots);
            useless = if self.covered.size() > known { 0 } else { useless + 1 };
        }
        Ok(false)
    }
}
