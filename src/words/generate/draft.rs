//! A board in the making, and the die behind each of its tiles.

use super::plan::{Plan, copy_of};
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;
use crate::random::Random;
use crate::words::{Board, Tile};

const COPIED_PER_POLL: usize = 1 << 14;

/// A small board is copied at every move, too often to read the clock.
fn poll_after_first(turn: usize, meter: &mut Meter) -> Result<(), Stop> {
    if turn == 0 { Ok(()) } else { meter.poll() }
}

fn copy_slice<T: Clone>(to: &mut [T], from: &[T], meter: &mut Meter) -> Result<(), Stop> {
    for (turn, (to, from)) in to.chunks_mut(COPIED_PER_POLL).zip(from.chunks(COPIED_PER_POLL)).enumerate() {
        poll_after_first(turn, meter)?;
        to.clone_from_slice(from);
    }
    Ok(())
}

#[derive(Clone, Copy, Debug)]
struct Roll {
    die: usize,
    face: usize,
}

#[derive(Debug)]
pub(super) struct Draft {
    pub(super) board: Board,
    /// One for each of the plan's open cells, in order, and then the dice left over.
    rolls: Vec<Roll>,
}

impl Draft {
    /// The plain roll: each set of dice is shuffled, and then each of its dice rolled.
    pub(super) fn roll(plan: &Plan<'_>, random: &mut Random, meter: &mut Meter) -> Result<Self, Stop> {
        let rolls = Vec::with_capacity(plan.open_cells.len() + plan.source.dice.len());
        let mut draft = Self { board: copy_of(&plan.template, meter)?, rolls };
        let mut order = Vec::new();
        while draft.rolls.len() < plan.open_cells.len() {
            order.clear();
            order.extend(0..plan.source.dice.len());
            random.shuffle(&mut order);
            for &die in &order {
                meter.poll_at(draft.rolls.len())?;
                draft.rolls.push(Roll { die, face: plan.source.dice[die].roll(random) });
                draft.show(plan, draft.rolls.len() - 1);
            }
        }
        Ok(draft)
    }

    pub(super) fn copy(&self, meter: &mut Meter) -> Result<Self, Stop> {
        let mut rolls = Vec::with_capacity(self.rolls.len());
        for (turn, run) in self.rolls.chunks(COPIED_PER_POLL).enumerate() {
            poll_after_first(turn, meter)?;
            rolls.extend(run);
        }
        Ok(Self { board: copy_of(&self.board, meter)?, rolls })
    }

    /// `other` is of the same plan.
    pub(super) fn copy_from(&mut self, other: &Self, meter: &mut Meter) -> Result<(), Stop> {
        copy_slice(self.board.as_mut_slice(), other.board.as_slice(), meter)?;
        copy_slice(&mut self.rolls, &other.rolls, meter)
    }

    pub(super) fn dice_count(&self) -> usize {
        self.rolls.len()
    }

    fn show(&mut self, plan: &Plan<'_>, place: usize) {
        if let Some(&cell) = plan.open_cells.get(place) {
            let Roll { die, face } = self.rolls[place];
            self.board.as_mut_slice()[cell] = plan.source.dice[die].tiles[face].clone();
        }
    }

    pub(super) fn reroll(&mut self, plan: &Plan<'_>, place: usize, random: &mut Random) {
        let roll = &mut self.rolls[place];
        let die = &plan.source.dice[roll.die];
        roll.face = (0..4).map(|_| die.roll(random)).find(|&face| face != roll.face).unwrap_or(roll.face);
        self.show(plan, place);
    }

    pub(super) fn swap(&mut self, plan: &Plan<'_>, place: usize, other: usize) {
        self.rolls.swap(place, other);
        self.show(plan, place);
        self.show(plan, other);
    }

    /// Shows `tile` at `place`, fetching a die that has it if need be. Returns whether one was free.
    pub(super) fn put(
        &mut self,
        plan: &Plan<'_>,
        place: usize,
        tile: &Tile,
        is_held: impl Fn(usize) -> bool,
        random: &mut Random,
    ) -> bool {
        let (count, first) = (self.rolls.len(), random.index(self.rolls.len()));
        let others = (first..count).chain(0..first).filter(|&other| !is_held(other));
        let face_of = |other: usize| plan.source.dice[self.rolls[other].die].tiles.iter().position(|face| face == tile);
        let Some((other, face)) = [place].into_iter().chain(others).find_map(|other| Some((other, face_of(other)?)))
        else {
            return false;
        };
        self.rolls[other].face = face;
        self.swap(plan, place, other);
        true
    }
}
