//! Every word on a board with its best path, under each kind of scoring.

use std::cmp::Reverse;

use super::Solver;
use crate::compile::Automaton;
use crate::engine::{
    Catalogue, Cut, Engines, Judge, Located, Meter, Quest, Ranking, Shortlist, Spelled, Tariff, Worth,
};
use crate::grid::Pos;
use crate::search::{InputError, Scratch};
use crate::trie::EntryId;
use crate::words::{Board, Play};

impl Solver<'_> {
    /// Gathers what `convert` makes of each word that is wanted, in the order of their ids.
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
        let convert = |located: Located<'_>| convert(quest.automaton, located);
        Ok(if self.swaps > 0 {
            self.keep_top(self.best_matches(board, quest, engines, meter).iter(), convert)
        } else if let Some(class_table) = &self.class_table {
            let score = |length| class_table.points(length).unwrap_or_else(|| self.points(length));
            let found = engines.first_paths(quest, meter);
            self.keep_top(found.map(|located| Located { score: score(located.slots.len()), ..located }), convert)
        } else if let Some(values) = self.scoring.letter_pricing() {
            if values.write_prices(self.dictionary.alphabet(), quest.automaton, prices, meter).is_err() {
                return Ok(Vec::new());
            }
            let bonus = |length| values.with_bonus(0, length);
            let best = engines.best_paths(quest, Ranking::Priced(prices), self.cut(&bonus), meter);
            let score = |located: Located<'_>| values.with_bonus(located.score, located.slots.len());
            self.keep_top(best.map(|located| Located { score: score(located), ..located }), convert)
        } else {
            let mut judge = Referee::new(self, board, quest.automaton);
            self.keep_top(engines.best_paths(quest, Ranking::Judged(&mut judge), self.cut(&|_| 0), meter), convert)
        })
    }

    fn points(&self, length: usize) -> u64 {
        self.scoring.score_by_length(length).unwrap_or(0)
    }

    fn cut<'a>(&self, bonus: &'a dyn Fn(usize) -> u64) -> Option<Cut<'a>> {
        self.top.map(|len| Cut { len, bonus })
    }

    fn best_matches(&self, board: &Board, quest: Quest<'_>, engines: &mut Engines, meter: &mut Meter) -> Catalogue {
        let shortlist = self.top.map(|len| Shortlist { len, ceilings: &self.ceilings });
        let mut search = |worth: Worth<'_>| engines.best_matches(quest, &self.swaps_on(board), worth, shortlist, meter);
        if self.class_table.is_some() {
            search(Worth::Priced(&Tariff::by_length(quest.automaton, &|length| self.points(length))))
        } else if let Some(values) = self.scoring.letter_pricing() {
            let bonus = |length| values.with_bonus(0, length);
            search(Worth::Priced(&values.tariff(self.dictionary.alphabet(), quest.automaton, &bonus)))
        } else {
            search(Worth::Judged(&mut Referee::new(self, board, quest.automaton)))
        }
    }

    /// `found` is in the order of the ids, and so is the result.
    #[inline]
    fn keep_top<'a, T>(&self, found: impl Iterator<Item = Located<'a>>, convert: impl Fn(Located<'_>) -> T) -> Vec<T> {
        match self.top {
            None => found.map(convert).collect(),
            Some(top) => best_of(found.collect(), top).into_iter().map(convert).collect(),
        }
    }
}

fn best_of(mut found: Vec<Located<'_>>, top: usize) -> Vec<Located<'_>> {
    if top < found.len() {
        found.select_nth_unstable_by_key(top, |located| (Reverse(located.score), located.entry));
        found.truncate(top);
        found.sort_unstable_by_key(|located| located.entry);
    }
    found
}

/// Shows the engines' paths to a [`Scoring`](crate::words::Scoring).
pub(super) struct Referee<'a> {
    solver: &'a Solver<'a>,
    board: &'a Board,
    automaton: &'a Automaton,
    tile_cells: Vec<Pos>,
    letter_cells: Vec<Pos>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(solver: &'a Solver<'a>, board: &'a Board, automaton: &'a Automaton) -> Self {
        Self { solver, board, automaton, tile_cells: Vec::new(), letter_cells: Vec::new() }
    }

    fn play<'p>(&'p mut self, entry: EntryId, Spelled { slots, swaps }: Spelled<'p>) -> Play<'p> {
        self.letter_cells.clear();
        self.letter_cells.extend(slots.iter().map(|&slot| self.automaton.pos_of(slot)));
        self.tile_cells.clear();
        let tiles = slots.iter().zip(&self.letter_cells).filter(|&(&slot, _)| self.automaton.begins_tile(slot));
        self.tile_cells.extend(tiles.map(|(_, &pos)| pos));
        let (word, may_swap) = (self.solver.dictionary.word_at(entry), self.solver.swaps > 0);
        Play { word, board: self.board, path: &self.tile_cells, letter_cells: &self.letter_cells, swaps, may_swap }
    }
}

impl Judge for Referee<'_> {
    fn score(&mut self, entry: EntryId, path: Spelled<'_>) -> u64 {
        let solver = self.solver;
        match &solver.class_table {
            Some(_) => solver.points(path.slots.len()),
            None => solver.scoring.score(&self.play(entry, path)),
        }
    }

    fn ceiling(&mut self, entry: EntryId, path: Spelled<'_>) -> u64 {
        let solver = self.solver;
        solver.scoring.ceiling(&self.play(entry, path))
    }
}
