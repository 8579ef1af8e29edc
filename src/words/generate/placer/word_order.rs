//! Chooses which word to place next. The hardest go first, while there is still room: the spanning word, and then the longest.

use super::layout::Layout;
use crate::random::Random;
use crate::sort::sort_by_key;

/// How many of the next words are compared by the letters that they have on the board.
const WORDS_COMPARED: usize = 16;

pub(super) struct WordOrder {
    /// By word. The highest goes first.
    priorities: Vec<u64>,
    /// In ascending order of priority.
    unplaced: Vec<usize>,
}

impl WordOrder {
    pub(super) fn new(layout: &Layout<'_>, random: &mut Random) -> Self {
        const PER_TILE: u64 = 1 << 16;
        let problem = layout.problem;
        // A cover's words lie in the order in which they are placed, so the long ones should not all be together.
        let noise = if problem.may_share() { PER_TILE } else { 6 * PER_TILE };
        let priority_of = |word: usize| {
            let by_length = PER_TILE * problem.tile_count(word).fewest as u64 + random.below(noise);
            if problem.plan.spanning == Some(word) { u64::MAX } else { by_length }
        };
        let priorities: Vec<u64> = (0..layout.answers.len()).map(priority_of).collect();
        let mut unplaced: Vec<usize> = (0..priorities.len()).collect();
        sort_by_key(&mut unplaced, |&word| priorities[word]);
        Self { priorities, unplaced }
    }

    pub(super) fn take(&mut self, layout: &Layout<'_>) -> Option<usize> {
        let plan = layout.problem.plan;
        let mut index = self.unplaced.len().checked_sub(1)?;
        if layout.problem.may_share() && !plan.is_word_search() && plan.spanning != Some(self.unplaced[index]) {
            // A winding word that must pass through many letters already on the board has the fewest places, and so fails first.
            let compared = index.saturating_sub(WORDS_COMPARED)..=index;
            index = compared.max_by_key(|&index| layout.letters_present(self.unplaced[index]))?;
        }
        Some(self.unplaced.remove(index))
    }

    pub(super) fn put_back(&mut self, word: usize) {
        let index = self.unplaced.partition_point(|&other| self.priorities[other] < self.priorities[word]);
        self.unplaced.insert(index, word);
    }
}
