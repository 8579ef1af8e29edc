//! **Coverage**: which cells the paths of one sequence can start on and use, without listing them all.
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

use super::Meter;
use super::choice::Tuning;
use super::layers::{Guide, Layer};
use super::matcher::Matcher;
use super::parts::{Part, note};
use super::query::{Pin, Query};
use crate::bits::BitSet;
use crate::compile::{Automaton, Cell, Slot, Stop, Way};
use crate::trie::Symbol;

/// A set that is cleared in time proportional to its size.
#[derive(Debug, Default)]
struct CellSet {
    members: BitSet,
    list: Vec<Cell>,
}

impl CellSet {
    fn clear(&mut self, cells: usize) {
        self.list.drain(..).for_each(|cell| self.members.remove(cell as usize));
        self.members.make_room(cells);
    }

    fn insert(&mut self, cell: Cell) {
        if self.members.insert(cell as usize) {
            self.list.push(cell);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Covered {
    starts: CellSet,
    uses: CellSet,
}

impl Covered {
    pub(super) fn clear(&mut self, cells: usize) {
        self.starts.clear(cells);
        self.uses.clear(cells);
    }

    pub(super) fn starts(&self) -> &[Cell] {
        &self.starts.list
    }

    pub(super) fn uses(&self) -> &[Cell] {
        &self.uses.list
    }

    fn size(&self) -> usize {
        self.starts().len() + self.uses().len()
    }

    /// Whether a path with `cell` at `position` would tell nothing new about the cell.
    fn has(&self, position: usize, cell: Cell) -> bool {
        if position == 0 { &self.starts } else { &self.uses }.members.contains(cell as usize)
    }

    fn add(&mut self, position: usize, cell: Cell) {
        if position == 0 {
            self.starts.insert(cell);
        }
        self.uses.insert(cell);
    }

    pub(super) fn add_path(&mut self, automaton: &Automaton, slots: &[Slot]) {
        slots.iter().enumerate().for_each(|(position, &slot)| self.add(position, automaton.cell_of(slot)));
    }
}

#[derive(Debug, Default)]
pub(super) struct Coverage {
    covered: Covered,
    guide: Guide,
    layers: [Layer; 2],
}

impl Coverage {
    pub(super) fn find(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<&Covered, Stop> {
        note(Part::Coverage);
        let topology = automaton.topology();
        self.covered.clear(automaton.cell_count());
        let is_every_walk_a_path = topology.is_every_walk_a_path();
        if !is_every_walk_a_path && self.list_while_useful(matcher, automaton, sequence, meter)? {
            return Ok(&self.covered);
        }
        let [before, on_walks] = &mut self.layers;
        for &course in topology.courses() {
            let query = Query::forward(automaton, sequence, course);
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
                        note(Part::PinnedCoverage);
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
        while useless < Tuning::get().useless_paths {
            let Some(slots) = matcher.next_spelling(automaton, meter)? else { return Ok(true) };
            let known = self.covered.size();
            self.covered.add_path(automaton, slots);
            useless = if self.covered.size() > known { 0 } else { useless + 1 };
        }
        Ok(false)
    }
}
