//! The one backtracking loop: resumable, with its stack on the heap.

use std::cmp::Reverse;

use bitvec::vec::BitVec;

use super::failures::{Failures, State};
use super::guide::Guide;
use super::query::Query;
use crate::search::Stop;
use crate::search::automaton::{Automaton, Next, Slot};
use crate::search::bits::word_of;
use crate::search::meter::Meter;
use crate::search::topology::{Cell, Way};

/// With fewer symbols than this to go, ordering the choices costs more than it saves.
const ORDERED_FROM: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Choice {
    slot: Slot,
    cell: Cell,
    position: u32,
    onward_moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Outcome {
    Found,
    /// Nothing more lies beyond the origins offered.
    Exhausted,
    /// The walk reached the step at which it was to pause.
    Paused,
}

#[derive(Debug, Default)]
pub(in crate::search) struct Walker {
    trail: Vec<Choice>,
    /// Still to try, the next one last.
    choices: Vec<Choice>,
    /// By cell. Nothing is marked where cells may be reused.
    used: BitVec,
    failures: Failures,
}

impl Walker {
    pub(in crate::search) fn reset(&mut self, cells: usize) {
        self.retreat(0);
        self.choices.clear();
        self.failures.end();
        if self.used.len() < cells {
            self.used = BitVec::repeat(false, cells);
        }
    }

    /// From now until the next path is found, meets no state twice. None has been found yet, and
    /// reuse is forbidden.
    pub(super) fn remember_failures(&mut self, automaton: &Automaton) {
        if automaton.cell_count() <= 64 {
            self.failures.begin();
        }
    }

    /// The slots walked so far, in the order walked.
    pub(super) fn trail(&self) -> impl DoubleEndedIterator<Item = Slot> + ExactSizeIterator + '_ {
        self.trail.iter().map(|choice| choice.slot)
    }

    /// Replaces `slots` with the trail, in the order of the sequence.
    pub(in crate::search) fn write_trail(&self, way: Way, slots: &mut Vec<Slot>) {
        slots.clear();
        slots.extend(self.trail());
        if way == Way::Backward {
            slots.reverse();
        }
    }

    /// Gives up every path that begins with the first `len` slots of the trail.
    pub(super) fn abandon(&mut self, len: usize) {
        self.choices.truncate(self.choices.partition_point(|choice| (choice.position as usize) < len));
    }

    /// Adds slots to begin from, once those offered before are exhausted.
    pub(in crate::search) fn offer(
        &mut self,
        query: &Query<'_>,
        origins: impl Iterator<Item = Slot>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.retreat(0);
        let mut tried = 0;
        for slot in origins {
            let (symbol, cell) = (query.automaton.symbols()[slot as usize], query.automaton.cell_of(slot));
            if query.admits(0, Next { slot, symbol, cell }) {
                self.choices.push(Choice { slot, cell, position: 0, onward_moves: 0 });
            }
            tried += 1;
        }
        meter.spend(tried + self.order(query, 0))
    }

    /// Walks on to the next path, or until the meter has counted `pause_at` steps.
    pub(in crate::search) fn run(
        &mut self,
        query: &Query<'_>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        self.run_guided(query, None, pause_at, meter)
    }

    pub(super) fn run_guided(
        &mut self,
        query: &Query<'_>,
        mut guide: Option<&mut Guide>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let marks_cells = query.automaton.topology().forbids_reuse();
        while let Some(choice) = self.choices.pop() {
            let position = choice.position as usize;
            self.retreat(position);
            self.trail.push(choice);
            if position == query.last() {
                self.failures.end();
                return Ok(Outcome::Found);
            }
            if marks_cells {
                self.used.set(choice.cell as usize, true);
            }
            if self.failures.has_met(|| State {
                used: word_of(&self.used, 0),
                slot: choice.slot,
                position: choice.position,
            }) {
                continue;
            }
            let layer = guide.as_mut().map(|guide| guide.layer(query, position + 1, meter)).transpose()?;
            let (first, mut tried) = (self.choices.len(), 1);
            query.automaton.for_each_next(query.way, query.pass, choice.slot, |next| {
                tried += 1;
                if query.admits(position + 1, next)
                    && is_free(&self.used, choice, next)
                    && layer.is_none_or(|layer| layer.contains(next.slot))
                {
                    self.choices.push(Choice {
                        slot: next.slot,
                        cell: next.cell,
                        position: choice.position + 1,
                        onward_moves: 0,
                    });
                }
            });
            meter.spend(tried + self.order(query, first))?;
            if meter.steps() >= pause_at {
                return Ok(Outcome::Paused);
            }
        }
        Ok(Outcome::Exhausted)
    }

    #[inline]
    fn retreat(&mut self, len: usize) {
        while self.trail.len() > len {
            let left = self.trail.pop().map(|choice| choice.cell);
            if let Some(cell) = left.filter(|&cell| self.trail.last().is_none_or(|before| before.cell != cell)) {
                self.used.set(cell as usize, false);
            }
        }
    }

    /// Puts the choices from `first` on in the order to try them, and returns the steps it took.
    ///
    /// Trying the one with the fewest onward moves first (Warnsdorff's rule) leaves no cell cut off.
    #[inline]
    fn order(&mut self, query: &Query<'_>, first: usize) -> usize {
        let choices @ [Choice { position, .. }, _, ..] = &self.choices[first..] else { return 0 };
        let (onward, mut tried) = (*position as usize + 1, 0);
        if query.automaton.topology().forbids_reuse() && onward + ORDERED_FROM <= query.symbols.len() {
            for place in first..first + choices.len() {
                let choice = self.choices[place];
                query.automaton.for_each_next(query.way, query.pass, choice.slot, |next| {
                    tried += 1;
                    let is_open = next.symbol.matches(query.symbols[onward]) && is_free(&self.used, choice, next);
                    self.choices[place].onward_moves += u32::from(is_open);
                });
            }
        }
        self.choices[first..].sort_unstable_by_key(|choice| Reverse((choice.onward_moves, choice.slot)));
        tried
    }
}

/// Where reuse is forbidden, a step within one cell is a step along a face.
#[inline]
fn is_free(used: &BitVec, from: Choice, next: Next) -> bool {
    next.cell == from.cell || !used[next.cell as usize]
}
