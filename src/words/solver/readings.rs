//! Every way to read the tiles of one path as the start of a word.
//!
//! `a|aa` then `a|aa` spells `aaa` in two ways, and their number can double at each tile. So readings of the same
//! letters, with as many swaps, form a *group*, and only the group is read on from. Going back through the groups gives
//! every way again.

use std::cmp::Reverse;
use std::ops::Range;

use super::Solver;
use crate::grid::Pos;
use crate::search::SymbolBuffers;
use crate::trie::{Branch, NodeId};
use crate::words::Board;

/// The letters of the first few tiles, read one way.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) node: NodeId,
    pub(super) length: usize,
    /// Its last tile may only end a word.
    pub(super) is_closed: bool,
    swaps: usize,
    /// Its last tile is swapped.
    is_swap: bool,
    /// What its letters add up to under `LetterValues`. A group's first reading has the most.
    gain: u64,
    /// The first reading of the group for one tile fewer.
    before: usize,
    /// Its own place.
    place: usize,
    is_last_of_group: bool,
}

pub(super) struct Readings {
    readings: Vec<Reading>,
    /// Those of the whole path.
    last: Range<usize>,
    most_letters: usize,
}

impl Readings {
    pub(super) fn of(solver: &Solver<'_>, board: &Board, path: &[Pos]) -> Self {
        let mut readings = Vec::with_capacity(path.len() + 1);
        let (node, is_closed) = (NodeId::ROOT, false);
        readings.push(Reading {
            node,
            length: 0,
            is_closed,
            swaps: 0,
            is_swap: false,
            gain: 0,
            before: 0,
            place: 0,
            is_last_of_group: true,
        });
        let (mut all, mut buffers) = (Self { readings, last: 0..1, most_letters: 0 }, SymbolBuffers::default());
        path.iter().for_each(|&pos| all.read_tile(solver, board, pos, &mut buffers));
        all
    }

    /// The letters on the path if each tile gives its longest side, whatever they spell.
    pub(super) fn most_letters(&self) -> usize {
        self.most_letters
    }

    fn begins_group(&self, place: usize) -> bool {
        place == 0 || self.readings[place - 1].is_last_of_group
    }

    /// The first reading of each group for the whole path.
    pub(super) fn endings(&self) -> impl Iterator<Item = Reading> {
        self.last.clone().filter(|&place| self.begins_group(place)).map(|place| self.readings[place])
    }

    fn read_tile(&mut self, solver: &Solver<'_>, board: &Board, pos: Pos, buffers: &mut SymbolBuffers) {
        let (trie, alphabet, tile) = (solver.dictionary.trie(), solver.dictionary.alphabet(), &board[pos]);
        let mut most_letters = 0;
        for side in tile.sides() {
            let symbols = alphabet.spell(side.letters, buffers);
            let pricing = solver.scoring.letter_values().filter(|_| !tile.is_wildcard());
            let gain = pricing.map_or(0, |pricing| pricing.gain(alphabet, pos, symbols));
            most_letters = most_letters.max(symbols.len());
            for before in self.last.clone() {
                let old = self.readings[before];
                if !self.begins_group(before) || old.is_closed || old.length > 0 && !side.placement.may_follow() {
                    continue;
                }
                let (is_closed, gain) = (!side.placement.may_precede(), old.gain.saturating_add(gain));
                let mut reach = |node, letters: usize| {
                    self.readings.push(Reading {
                        node,
                        length: old.length + letters,
                        is_closed,
                        is_swap: false,
                        gain,
                        before,
                        ..old
                    });
                };
                if tile.is_wildcard() {
                    trie.for_each_branch(old.node, |branch| reach(branch.node, 1));
                } else if !symbols.is_empty()
                    && let Some(node) = symbols.iter().try_fold(old.node, |node, &symbol| trie.child(node, symbol))
                {
                    reach(node, symbols.len());
                }
            }
        }
        if solver.swaps > 0 {
            self.swap_tile(solver, pos);
            most_letters = most_letters.max(1);
        }
        self.most_letters += most_letters;
        self.last = self.last.end..self.readings.len();
        self.group_last();
    }

    /// Adds the readings in which the tile at `pos` stands for any one letter.
    fn swap_tile(&mut self, solver: &Solver<'_>, pos: Pos) {
        let (alphabet, pricing) = (solver.dictionary.alphabet(), solver.scoring.letter_values());
        for before in self.last.clone() {
            let old = self.readings[before];
            if self.begins_group(before) && !old.is_closed && old.swaps < solver.swaps {
                solver.dictionary.trie().for_each_branch(old.node, |Branch { node, symbol }| {
                    let gain =
                        old.gain.saturating_add(pricing.map_or(0, |pricing| pricing.gain(alphabet, pos, &[symbol])));
                    let (length, swaps) = (old.length + 1, old.swaps + 1);
                    self.readings.push(Reading { node, length, swaps, is_swap: true, gain, before, ..old });
                });
            }
        }
    }

    fn group_last(&mut self) {
        let letters = |reading: &Reading| (reading.node, reading.is_closed, reading.swaps);
        let newest = &mut self.readings[self.last.clone()];
        newest.sort_by_key(|reading| (letters(reading), Reverse(reading.gain)));
        for index in 0..newest.len() {
            newest[index].place = self.last.start + index;
            newest[index].is_last_of_group = newest.get(index + 1).map(letters) != Some(letters(&newest[index]));
        }
    }

    /// The ways for the tiles of `path` to share out the letters of `ending`. The first has the most gain.
    pub(super) fn shares<'a>(&'a self, ending: Reading, path: &'a [Pos]) -> Shares<'a> {
        let (chosen, letter_cells) = (vec![ending.place; path.len()], vec![Pos::default(); ending.length]);
        let mut shares = Shares { readings: &self.readings, path, chosen, letter_cells };
        shares.fill_back_from(path.len() - 1);
        shares
    }
}

/// One way at a time, like an odometer whose first tile turns fastest.
pub(super) struct Shares<'a> {
    readings: &'a [Reading],
    path: &'a [Pos],
    /// By tile, a reading that ends on it.
    chosen: Vec<usize>,
    letter_cells: Vec<Pos>,
}

impl Shares<'_> {
    /// The cell of each letter.
    pub(super) fn letter_cells(&self) -> &[Pos] {
        &self.letter_cells
    }

    /// The places of the letters that are swapped in.
    pub(super) fn swaps(&self) -> Vec<u32> {
        let readings = self.chosen.iter().map(|&place| &self.readings[place]);
        readings.filter(|reading| reading.is_swap).map(|reading| reading.length as u32 - 1).collect()
    }

    fn tile_to_turn(&self) -> Option<usize> {
        self.chosen.iter().position(|&place| !self.readings[place].is_last_of_group)
    }

    pub(super) fn has_next(&self) -> bool {
        self.tile_to_turn().is_some()
    }

    pub(super) fn advance(&mut self) {
        if let Some(tile) = self.tile_to_turn() {
            self.chosen[tile] += 1;
            self.fill_back_from(tile);
        }
    }

    fn fill_back_from(&mut self, last_tile: usize) {
        let mut place = self.chosen[last_tile];
        for tile in (0..=last_tile).rev() {
            let Reading { length, before, .. } = self.readings[place];
            self.letter_cells[self.readings[before].length..length].fill(self.path[tile]);
            (self.chosen[tile], place) = (place, before);
        }
    }
}
