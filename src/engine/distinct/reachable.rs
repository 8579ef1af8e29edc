//! A breadth-first search from the start cells, for the cells that a path of distinct symbols might reach.
//!
//! The number of symbols on those cells bounds the length of a path. The cells and their symbols are also numbered afresh
//! from 0, so that a small part of a huge grid can be searched with small states.

use crate::compile::{Automaton, Cell, MoveSet, Stop, Way};
use crate::engine::Meter;

/// The number of a cell or symbol that is out of reach. Zero, so that fresh memory needs no filling.
const UNREACHED: u32 = 0;
/// How many cells are scanned for starts between two checks of the budget.
const CELLS_PER_SCAN: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Reachable {
    /// In order of distance, so the first `start_count` are the starts.
    pub(super) cells: Vec<Cell>,
    pub(super) start_count: usize,
    /// By cell, its index in `cells` plus 1, or [`UNREACHED`].
    cell_numbers: Vec<u32>,
    /// By symbol, its index among those within reach plus 1, or [`UNREACHED`].
    symbol_numbers: Vec<u32>,
    /// How many symbols are within reach. No path is longer than this.
    pub(super) symbol_count: usize,
}

impl Reachable {
    /// Spreads from the starts a step at a time. A path of n + 1 cells needs n + 1 symbols within n
    /// steps, so the search ends once it has taken as many steps as it has met symbols.
    pub(super) fn find(&mut self, automaton: &Automaton, move_set: MoveSet, meter: &mut Meter) -> Result<(), Stop> {
        // Only the cells of the last search are cleared, which may be far fewer than the grid has.
        for cell in self.cells.drain(..) {
            self.cell_numbers[cell as usize] = UNREACHED;
        }
        if self.cell_numbers.len() < automaton.cell_count() {
            self.cell_numbers = vec![UNREACHED; automaton.cell_count()];
        }
        self.symbol_numbers.clear();
        self.symbol_numbers.resize(automaton.symbol_count(), UNREACHED);
        self.symbol_count = 0;
        for first in (0..automaton.cell_count()).step_by(CELLS_PER_SCAN) {
            let end = automaton.cell_count().min(first + CELLS_PER_SCAN);
            let old_len = self.cells.len();
            automaton.for_each_start(first as Cell..end as Cell, |cell| self.add(automaton, cell));
            meter.spend(1 + self.cells.len() - old_len)?;
        }
        self.start_count = self.cells.len();
        let mut frontier = 0..self.cells.len();
        let mut distance = 0;
        while !frontier.is_empty() && self.symbol_count > distance && self.cells.len() < automaton.cell_count() {
            for index in frontier.clone() {
                let mut tried = 0;
                automaton.topology().for_each_neighbour(Way::Forward, move_set, self.cells[index], |cell| {
                    tried += 1;
                    if self.cell_numbers[cell as usize] == UNREACHED {
                        self.add(automaton, cell);
                    }
                });
                meter.spend(tried)?;
            }
            frontier = frontier.end..self.cells.len();
            distance += 1;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, automaton: &Automaton, cell: Cell) {
        self.cells.push(cell);
        self.cell_numbers[cell as usize] = self.cells.len() as u32;
        let symbol = automaton.symbols()[cell as usize].index();
        if self.symbol_numbers[symbol] == UNREACHED {
            self.symbol_count += 1;
            self.symbol_numbers[symbol] = self.symbol_count as u32;
        }
    }

    /// The cell's index in `cells`, if it is within reach.
    #[inline]
    pub(super) fn cell_index(&self, cell: Cell) -> Option<usize> {
        (self.cell_numbers[cell as usize] as usize).checked_sub(1)
    }

    /// A number below `symbol_count` for the symbol on a cell within reach.
    #[inline]
    pub(super) fn symbol_index(&self, automaton: &Automaton, cell: Cell) -> usize {
        self.symbol_numbers[automaton.symbols()[cell as usize].index()] as usize - 1
    }
}
