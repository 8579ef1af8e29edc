//! A board in the making, and the die behind each of its tiles.

use super::plan::Plan;
use super::random::Random;
use crate::words::{Board, Tile};

#[derive(Clone, Copy, Debug)]
struct Roll {
    die: usize,
    face: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) board: Board,
    /// One for each of the plan's open cells, in order, and then the dice left over.
    rolls: Vec<Roll>,
}

impl Draft {
    /// The plain roll: each set of dice is shuffled, and then each of its dice rolled.
    pub(super) fn roll(plan: &Plan<'_>, random: &mut Random) -> Self {
        let mut draft = Self { board: plan.template.clone(), rolls: Vec::new() };
        let mut order = Vec::new();
        while draft.rolls.len() < plan.open_cells.len() {
            order.clear();
            order.extend(0..plan.source.dice.len());
            random.shuffle(&mut order);
            draft.rolls.extend(order.iter().map(|&die| Roll { die, face: plan.source.dice[die].roll(random) }));
        }
        (0..plan.open_cells.len()).for_each(|place| draft.show(plan, place));
        draft
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.board.as_mut_slice().clone_from_slice(other.board.as_slice());
        self.rolls.clone_from(&other.rolls);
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
