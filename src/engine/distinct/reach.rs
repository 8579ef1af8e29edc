//! The part of the grid that a path of distinct symbols can reach, and so how long one can be.

use crate::compile::{Automaton, Cell, MoveSet, Stop, Way};
use crate::engine::Meter;

/// In [`Reach::ranks`], a cell that is out of reach. Zero, so that fresh memory needs no filling.
const UNREACHED: u32 = 0;
/// Cells looked at for starts between two payments to the meter.
const START_BATCH: usize = 1 << 12;

#[derive(Debug, Default)]
pub(super) struct Reach {
    /// Nearest first, the starts leading.
    pub(super) cells: Vec<Cell>,
    pub(super) start_count: usize,
    /// By cell, its place in `cells`, counted from 1.
    ranks: Vec<u32>,
    /// By symbol, its place among those within reach, counted from 1.
    symbol_ranks: Vec<u32>,
    /// No path is longer than this.
    pub(super) symbol_count: usize,
}

impl Reach {
    /// Spreads from the starts a step at a time. A path of n + 1 cells needs n + 1 symbols within n
    /// steps, so the spreading ends when the symbols fall behind.
    pub(super) fn find(&mut self, automaton: &Automaton, move_set: MoveSet, meter: &mut Meter) -> Result<(), Stop> {
        self.cells.drain(..).for_each(|cell| self.ranks[cell as usize] = UNREACHED);
        if self.ranks.len() < automaton.cell_count() {
            self.ranks = vec![UNREACHED; automaton.cell_count()];
        }
        self.symbol_ranks.clear();
        self.symbol_ranks.resize(automaton.symbol_count(), UNREACHED);
        self.symbol_count = 0;
        for first in (0..automaton.cell_count()).step_by(START_BATCH) {
            let (end, known) = (automaton.cell_count().min(first + START_BATCH), self.cells.len());
            automaton.for_each_start(first as Cell..end as Cell, |cell| self.add(automaton, cell));
            meter.spend(1 + self.cells.len() - known)?;
        }
        self.start_count = self.cells.len();
        let (mut frontier, mut distance) = (0..self.cells.len(), 0);
        while !frontier.is_empty() && self.symbol_count > distance && self.cells.len() < automaton.cell_count() {
            for place in frontier.clone() {
                let mut tried = 0;
                automaton.topology().for_each_neighbour(Way::Forward, move_set, self.cells[place], |cell| {
                    tried += 1;
                    if self.ranks[cell as usize] == UNREACHED {
                        self.add(automaton, cell);
                    }
                });
                meter.spend(tried)?;
            }
            (frontier, distance) = (frontier.end..self.cells.len(), distance + 1);
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, automaton: &Automaton, cell: Cell) {
        self.cells.push(cell);
        self.ranks[cell as usize] = self.cells.len() as u32;
        let symbol = automaton.symbols()[cell as usize].index();
        if self.symbol_ranks[symbol] == UNREACHED {
            self.symbol_count += 1;
            self.symbol_ranks[symbol] = self.symbol_count as u32;
        }
    }

    /// The cell's place in `cells`, if it is within reach.
    #[inline]
    pub(super) fn rank(&self, cell: Cell) -> Option<usize> {
        (self.ranks[cell as usize] as usize).checked_sub(1)
    }

    /// A number below `symbol_count` for the symbol on a cell within reach.
    #[inline]
    pub(super) fn symbol_rank(&self, automaton: &Automaton, cell: Cell) -> usize {
        self.symbol_ranks[automaton.symbols()[cell as usize].index()] as usize - 1
    }
}
