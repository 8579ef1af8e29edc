//! The state that annealing changes: a board, and the die behind each tile of its *filler*, which is the open cells that no
//! answer or message has taken.
//!
//! Every change is a reroll, or an exchange of dice or of cells, so the board can always be made from the source's dice.

use smallvec::SmallVec;

use super::placer::Arrangement;
use super::plan::Plan;
use super::tiles::TileId;
use crate::compile::{Cell, Interrupt, Stop};
use crate::engine::Meter;
use crate::grid::Pos;
use crate::random::Random;
use crate::words::Board;

/// How often a die is rolled in the hope of a different face.
const REROLL_TRIES: usize = 4;

/// One of the source's dice, and the index of the face that is up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    die: usize,
    face: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Undo {
    /// What two places in the list of dice held before the change.
    Rolls([(usize, Roll); 2]),
    Cells([Cell; 2]),
}

pub(super) struct RolledBoard<'p> {
    plan: &'p Plan<'p>,
    pub(super) board: Board,
    /// The same board, by cell.
    pub(super) tiles: Vec<TileId>,
    /// By required word, its cells.
    pub(super) answers: Vec<Vec<Cell>>,
    /// In ascending order.
    filler_cells: Vec<Cell>,
    /// The dice on those cells, in the same order, and then the spare dice that are not on the board. The methods take indices
    /// into this.
    rolls: Vec<Roll>,
}

impl<'p> RolledBoard<'p> {
    /// Shuffles the dice that `arrangement` has left into its empty cells and rolls them, with as many sets of dice as it takes.
    ///
    /// Users have stored the seeds of plain rolls, so the draws that this makes must not change.
    pub(super) fn roll(
        plan: &'p Plan<'p>,
        arrangement: &Arrangement,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let tiles = arrangement.tiles.clone();
        let filler_cells: Vec<Cell> =
            (0..tiles.len() as Cell).filter(|&cell| tiles[cell as usize] == TileId::EMPTY).collect();
        let rolls = Vec::with_capacity(filler_cells.len() + plan.source.dice.len());
        let answers = arrangement.answers.clone();
        let mut rolled = Self { plan, board: plan.board_of(&tiles, meter)?, tiles, answers, filler_cells, rolls };
        let mut taken = arrangement.dice_used.clone();
        let mut order = Vec::new();
        while rolled.rolls.len() < rolled.filler_cells.len() {
            order.clear();
            order.extend(0..plan.source.dice.len());
            random.shuffle(&mut order);
            for &die in &order {
                meter.poll_at(rolled.rolls.len())?;
                if taken[die] > 0 {
                    taken[die] -= 1;
                    continue;
                }
                rolled.rolls.push(Roll { die, face: plan.source.dice[die].roll(random) });
                rolled.update_tile(rolled.rolls.len() - 1);
            }
        }
        Ok(rolled)
    }

    pub(super) fn filler_count(&self) -> usize {
        self.filler_cells.len()
    }

    /// Includes the spare dice.
    pub(super) fn dice_count(&self) -> usize {
        self.rolls.len()
    }

    /// The index of the die on `cell`, if that is filler.
    pub(super) fn index_of(&self, cell: Cell) -> Option<usize> {
        self.filler_cells.binary_search(&cell).ok()
    }

    /// Makes the board show the die at `index`, unless that is a spare.
    fn update_tile(&mut self, index: usize) {
        if let Some(&cell) = self.filler_cells.get(index) {
            let Roll { die, face } = self.rolls[index];
            self.tiles[cell as usize] = self.plan.tiles.on_dice[die][face];
            self.board.as_mut_slice()[cell as usize] = self.plan.source.dice[die].tiles[face].clone();
        }
    }

    pub(super) fn reroll(&mut self, index: usize, random: &mut Random) -> Undo {
        let old = self.rolls[index];
        let die = &self.plan.source.dice[old.die];
        let face = (0..REROLL_TRIES).map(|_| die.roll(random)).find(|&face| face != old.face);
        self.rolls[index].face = face.unwrap_or(old.face);
        self.update_tile(index);
        Undo::Rolls([(index, old); 2])
    }

    pub(super) fn exchange(&mut self, index: usize, other: usize) -> Undo {
        let undo = Undo::Rolls([index, other].map(|index| (index, self.rolls[index])));
        self.rolls.swap(index, other);
        self.update_tile(index);
        self.update_tile(other);
        undo
    }

    /// Exchanges two cells, and takes the answers along with their tiles. It does nothing, and returns `None`, if the template
    /// fixes one of them, or an answer would then break the rules.
    pub(super) fn try_exchange_cells(&mut self, cells: [Cell; 2]) -> Option<Undo> {
        let plan = self.plan;
        let is_legal_after = |answer: &Vec<Cell>| {
            let path: SmallVec<[Pos; 16]> =
                answer.iter().map(|&cell| plan.rules.topology().pos_of(exchanged(cell, cells))).collect();
            plan.request.solver.rules.check(plan.template.shape(), &path).is_ok()
        };
        let mut moved = self.answers.iter().filter(|answer| cells.iter().any(|cell| answer.contains(cell)));
        let are_open = cells.iter().all(|&cell| plan.tiles.on_template[cell as usize] == TileId::EMPTY);
        (are_open && moved.all(is_legal_after)).then(|| {
            self.exchange_cells(cells);
            Undo::Cells(cells)
        })
    }

    fn exchange_cells(&mut self, cells: [Cell; 2]) {
        let [first, second] = cells.map(|cell| cell as usize);
        self.tiles.swap(first, second);
        self.board.as_mut_slice().swap(first, second);
        for cell in self.answers.iter_mut().flatten() {
            *cell = exchanged(*cell, cells);
        }
        match cells.map(|cell| self.index_of(cell)) {
            [Some(index), Some(other)] => self.rolls.swap(index, other),
            [Some(index), None] | [None, Some(index)] => {
                let roll = self.rolls.remove(index);
                let cell = exchanged(self.filler_cells.remove(index), cells);
                let index = self.filler_cells.partition_point(|&other| other < cell);
                self.filler_cells.insert(index, cell);
                self.rolls.insert(index, roll);
            }
            [None, None] => {}
        }
    }

    pub(super) fn undo(&mut self, undo: Undo) {
        match undo {
            Undo::Rolls(rolls) => {
                for (index, roll) in rolls {
                    self.rolls[index] = roll;
                    self.update_tile(index);
                }
            }
            Undo::Cells(cells) => self.exchange_cells(cells),
        }
    }
}

/// Where `cell` is once `first` and `second` are exchanged.
fn exchanged(cell: Cell, [first, second]: [Cell; 2]) -> Cell {
    match cell {
        _ if cell == first => second,
        _ if cell == second => first,
        _ => cell,
    }
}
