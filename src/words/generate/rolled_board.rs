//! The state that annealing changes: a board, and the die behind each of its tiles.
//!
//! Every change is a reroll or an exchange of dice, so the board can always be made from the source's dice.

use super::copy::{copy_board, copy_slice, copy_to_vec};
use super::plan::Plan;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;
use crate::random::Random;
use crate::words::{Board, Tile};

/// How often a die is rolled in the hope of a different face.
const REROLL_TRIES: usize = 4;

/// One of the source's dice, and the index of the face that is up.
#[derive(Clone, Copy, Debug)]
struct Roll {
    die: usize,
    face: usize,
}

#[derive(Debug)]
pub(super) struct RolledBoard {
    pub(super) board: Board,
    /// The dice on the [open cells](Plan::open_cells), in the same order, and then the spare dice that are not on the board.
    /// The methods take indices into this.
    rolls: Vec<Roll>,
}

impl RolledBoard {
    /// Shuffles the dice into the open cells and rolls them, with as many sets of dice as it takes.
    pub(super) fn roll(plan: &Plan<'_>, random: &mut Random, meter: &mut Meter) -> Result<Self, Stop> {
        let rolls = Vec::with_capacity(plan.open_cells.len() + plan.source.dice.len());
        let mut rolled = Self { board: copy_board(&plan.template, meter)?, rolls };
        let mut order = Vec::new();
        while rolled.rolls.len() < plan.open_cells.len() {
            order.clear();
            order.extend(0..plan.source.dice.len());
            random.shuffle(&mut order);
            for &die in &order {
                meter.poll_at(rolled.rolls.len())?;
                rolled.rolls.push(Roll { die, face: plan.source.dice[die].roll(random) });
                rolled.update_tile(plan, rolled.rolls.len() - 1);
            }
        }
        Ok(rolled)
    }

    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self { rolls: copy_to_vec(&self.rolls, meter)?, board: copy_board(&self.board, meter)? })
    }

    /// `other` must come from the same plan.
    pub(super) fn copy_from(&mut self, other: &Self, meter: &mut Meter) -> Result<(), Stop> {
        copy_slice(self.board.as_mut_slice(), other.board.as_slice(), meter)?;
        copy_slice(&mut self.rolls, &other.rolls, meter)
    }

    /// Includes the spare dice.
    pub(super) fn dice_count(&self) -> usize {
        self.rolls.len()
    }

    /// Makes the board show the die at `index`, unless that is a spare.
    fn update_tile(&mut self, plan: &Plan<'_>, index: usize) {
        if let Some(&cell) = plan.open_cells.get(index) {
            let Roll { die, face } = self.rolls[index];
            self.board.as_mut_slice()[cell] = plan.source.dice[die].tiles[face].clone();
        }
    }

    pub(super) fn reroll(&mut self, plan: &Plan<'_>, index: usize, random: &mut Random) {
        let roll = &mut self.rolls[index];
        let die = &plan.source.dice[roll.die];
        roll.face = (0..REROLL_TRIES).map(|_| die.roll(random)).find(|&face| face != roll.face).unwrap_or(roll.face);
        self.update_tile(plan, index);
    }

    pub(super) fn exchange(&mut self, plan: &Plan<'_>, index: usize, other: usize) {
        self.rolls.swap(index, other);
        self.update_tile(plan, index);
        self.update_tile(plan, other);
    }

    /// Turns the die at `index` to show `tile`. If it has no such face, it is exchanged for a die that has, and that is not
    /// locked. Returns `false` if there is none.
    pub(super) fn set_tile(
        &mut self,
        plan: &Plan<'_>,
        index: usize,
        tile: &Tile,
        is_locked: impl Fn(usize) -> bool,
        random: &mut Random,
    ) -> bool {
        let first = random.index(self.rolls.len());
        let others = (first..self.rolls.len()).chain(0..first).filter(|&other| !is_locked(other));
        for other in std::iter::once(index).chain(others) {
            let die = &plan.source.dice[self.rolls[other].die];
            if let Some(face) = die.tiles.iter().position(|face| face == tile) {
                self.rolls[other].face = face;
                self.exchange(plan, index, other);
                return true;
            }
        }
        false
    }
}
