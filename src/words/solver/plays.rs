//! Every word on a board with its best path, under each kind of scoring.

use super::Solver;
use crate::compile::{Automaton, Slot};
use crate::engine::{Judge, Located, Meter, Ranking};
use crate::grid::Pos;
use crate::search::{InputError, Scratch};
use crate::trie::EntryId;
use crate::words::{Board, Play};

impl Solver<'_> {
    /// Gathers what `convert` makes of each word, in the order of their ids.
    #[inline]
    pub(super) fn best_plays<T>(
        &self,
        board: &Board,
        scratch: &mut Scratch,
        meter: &mut Meter,
        convert: impl Fn(&Automaton, Located<'_>) -> T,
    ) -> Result<Vec<T>, InputError> {
        let Scratch { engines, automaton, speller, prices } = scratch;
        let Some(quest) = self.quest(board, automaton, speller, meter)? else { return Ok(Vec::new()) };
        let scored = |located: Located<'_>, score| convert(quest.automaton, Located { score, ..located });
        Ok(if let Some(class_table) = &self.class_table {
            let score =
                |length| class_table.points(length).or_else(|| self.scoring.score_by_length(length)).unwrap_or(0);
            engines.first_paths(quest, meter).map(|located| scored(located, score(located.slots.len()))).collect()
        } else if let Some(values) = self.scoring.letter_pricing() {
            if values.write_prices(self.dictionary.alphabet(), quest.automaton, prices, meter).is_err() {
                return Ok(Vec::new());
            }
            let best = engines.best_paths(quest, Ranking::Priced(prices), meter);
            best.map(|located| scored(located, values.with_bonus(located.score, located.slots.len()))).collect()
        } else {
            let automaton = quest.automaton;
            let mut judge =
                Referee { solver: self, board, automaton, tile_cells: Vec::new(), letter_cells: Vec::new() };
            engines
                .best_paths(quest, Ranking::Judged(&mut judge), meter)
                .map(|located| convert(automaton, located))
                .collect()
        })
    }
}

/// Shows the engines' paths to a [`Scoring`](crate::words::Scoring).
struct Referee<'a> {
    solver: &'a Solver<'a>,
    board: &'a Board,
    automaton: &'a Automaton,
    tile_cells: Vec<Pos>,
    letter_cells: Vec<Pos>,
}

impl Referee<'_> {
    fn play(&mut self, entry: EntryId, slots: &[Slot]) -> Play<'_> {
        self.letter_cells.clear();
        self.letter_cells.extend(slots.iter().map(|&slot| self.automaton.pos_of(slot)));
        self.tile_cells.clear();
        let tiles = slots.iter().zip(&self.letter_cells).filter(|&(&slot, _)| self.automaton.begins_tile(slot));
        self.tile_cells.extend(tiles.map(|(_, &pos)| pos));
        let word = self.solver.dictionary.word_at(entry);
        Play { word, board: self.board, path: &self.tile_cells, letter_cells: &self.letter_cells }
    }
}

impl Judge for Referee<'_> {
    fn score(&mut self, entry: EntryId, slots: &[Slot]) -> u64 {
        let solver = self.solver;
        solver.scoring.score(&self.play(entry, slots))
    }

    fn ceiling(&mut self, entry: EntryId, slots: &[Slot]) -> u64 {
        let solver = self.solver;
        solver.scoring.ceiling(&self.play(entry, slots))
    }
}
