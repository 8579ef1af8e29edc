//! Which cells the paths of a sequence can start on and use, without listing them all.

use bitvec::vec::BitVec;

use super::guide::Guide;
use super::layer::Layer;
use super::matcher::Matcher;
use super::query::{Pin, Query};
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::topology::{Cell, Way};
use crate::search::tuning::Tuning;
use crate::trie::Symbol;

#[derive(Debug, Default)]
struct CellSet {
    members: BitVec,
    list: Vec<Cell>,
}

impl CellSet {
    fn clear(&mut self, cells: usize) {
        self.list.drain(..).for_each(|cell| self.members.set(cell as usize, false));
        self.members.resize(cells, false);
    }

    fn insert(&mut self, cell: Cell) {
        if !self.members.replace(cell as usize, true) {
            self.list.push(cell);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Coverage {
    starts: CellSet,
    uses: CellSet,
    guide: Guide,
    layers: [Layer; 2],
}

impl Coverage {
    pub(crate) fn starts(&self) -> &[Cell] {
        &self.starts.list
    }

    pub(crate) fn uses(&self) -> &[Cell] {
        &self.uses.list
    }

    pub(crate) fn find(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = automaton.topology();
        self.starts.clear(automaton.cell_count());
        self.uses.clear(automaton.cell_count());
        if topology.forbids_reuse() && self.list_while_useful(matcher, automaton, sequence, meter)? {
            return Ok(());
        }
        // Each slot on some walk is a candidate. With revisits, that settles it.
        let [before, candidates] = &mut self.layers;
        for &pass in topology.passes() {
            let query = Query::forward(automaton, sequence, pass);
            let positions = if self.guide.build(&query, meter)? { sequence.len() } else { 0 };
            for position in 0..positions {
                candidates.compute(&query, Way::Forward, position, (position > 0).then_some(before), meter)?;
                let onward = self.guide.layer(&query, position, meter)?;
                candidates.mask(|place| onward.word(place));
                for slot in candidates.slots() {
                    meter.spend(1)?;
                    let (set, cell) =
                        (if position == 0 { &mut self.starts } else { &mut self.uses }, automaton.cell_of(slot));
                    if !topology.forbids_reuse() {
                        set.insert(cell);
                        self.uses.insert(cell);
                    } else if !set.members[cell as usize] {
                        matcher.start_pinned(automaton, sequence, Some(Pin { position, slot }), meter)?;
                        if let Some(slots) = matcher.next_spelling(automaton, meter)? {
                            mark(&mut self.starts, &mut self.uses, automaton, slots);
                        }
                    }
                }
                std::mem::swap(before, candidates);
            }
        }
        Ok(())
    }

    /// Lists paths while they bring new cells, and returns whether that was all of them.
    fn list_while_useful(
        &mut self,
        matcher: &mut Matcher,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        matcher.start(automaton, sequence, meter)?;
        let mut useless = 0;
        while useless < Tuning::get().blind_steps / 4 {
            let Some(slots) = matcher.next_spelling(automaton, meter)? else { return Ok(true) };
            let known = self.starts.list.len() + self.uses.list.len();
            mark(&mut self.starts, &mut self.uses, automaton, slots);
            useless = if self.starts.list.len() + self.uses.list.len() > known { 0 } else { useless + 1 };
        }
        Ok(false)
    }
}

fn mark(starts: &mut CellSet, uses: &mut CellSet, automaton: &Automaton, slots: &[Slot]) {
    starts.insert(automaton.cell_of(slots[0]));
    slots.iter().for_each(|&slot| uses.insert(automaton.cell_of(slot)));
}
