//! Finds every way to read the tiles of one given path as the start of a word, by dynamic programming over the trie.
//!
//! Wildcards, swaps and either-or tiles give a path many readings. `a|aa` then `a|aa` spells `aaa` in two ways, and the
//! number of such ways can double at each tile. So after each tile, readings that spell the same letters with as many
//! swaps are put in a *group*, and each group is extended only once. Each reading links back to the group that it
//! extends, and [`Splits`] follows those links to list the ways again.

use std::ops::Range;

use super::Solver;
use crate::grid::Pos;
use crate::search::SymbolBuffers;
use crate::sort::sort_by_key;
use crate::trie::{Branch, NodeId};
use crate::words::Board;

/// The first few tiles of the path, read one way.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    /// The trie node for the letters so far.
    pub(super) node: NodeId,
    /// The number of letters so far.
    pub(super) length: usize,
    /// The last tile is one such as `-ed`, which nothing may follow.
    pub(super) must_end: bool,
    swap_count: usize,
    is_last_tile_swapped: bool,
    /// The sum of the letters' points, if the scoring is by letter values, and otherwise 0.
    letter_points: u64,
    /// The index of the first reading of the group that this one extends by a tile.
    parent: usize,
    /// This reading's own index.
    index: usize,
    is_last_of_group: bool,
}

impl Reading {
    /// Equal for the readings of one group. It packs `(node, must_end, swap_count)`, and sorts as that would.
    fn group_key(&self) -> u64 {
        u64::from(self.node.0) << 32 | u64::from(self.must_end) << 31 | self.swap_count as u64
    }
}

pub(super) struct Readings {
    /// The empty reading, then those of one tile, those of two tiles, and so on. A group's readings are adjacent, and the
    /// one with the most letter points is first.
    readings: Vec<Reading>,
    /// The indices of the readings that include every tile read so far.
    latest: Range<usize>,
    max_letters: usize,
}

impl Readings {
    pub(super) fn of(solver: &Solver<'_>, board: &Board, path: &[Pos]) -> Self {
        let mut readings = Self { readings: Vec::with_capacity(path.len() + 1), latest: 0..1, max_letters: 0 };
        readings.readings.push(Reading { node: NodeId::ROOT, is_last_of_group: true, ..Reading::default() });
        let mut buffers = SymbolBuffers::default();
        for &pos in path {
            let mut max_tile_letters = readings.extend_by_tile(solver, board, pos, &mut buffers);
            if solver.swaps > 0 {
                readings.extend_by_swap(solver, pos);
                max_tile_letters = max_tile_letters.max(1);
            }
            readings.max_letters += max_tile_letters;
            readings.group_new_readings();
        }
        readings
    }

    /// The number of letters on the path if each tile gives its longest side, whatever they spell.
    pub(super) fn max_letters(&self) -> usize {
        self.max_letters
    }

    /// The readings of the whole path: the first of each group.
    pub(super) fn complete(&self) -> impl Iterator<Item = &Reading> {
        self.latest.clone().filter(|&index| self.is_first_of_group(index)).map(|index| &self.readings[index])
    }

    fn is_first_of_group(&self, index: usize) -> bool {
        index == 0 || self.readings[index - 1].is_last_of_group
    }

    /// Extends each of the latest groups by each side of the tile at `pos`. Returns the length of the longest side.
    fn extend_by_tile(&mut self, solver: &Solver<'_>, board: &Board, pos: Pos, buffers: &mut SymbolBuffers) -> usize {
        let trie = solver.trie_of_any_length();
        let alphabet = solver.dictionary.alphabet();
        let tile = &board[pos];
        let mut max_letters = 0;
        for side in tile.sides() {
            let symbols = alphabet.spell(side.letters, buffers);
            let side_points = match solver.scoring.letter_values() {
                Some(values) if !tile.is_wildcard() => values.letter_points(alphabet, pos, symbols),
                _ => 0,
            };
            max_letters = max_letters.max(symbols.len());
            for parent in self.latest.clone() {
                let old = self.readings[parent];
                if !self.is_first_of_group(parent) || old.must_end || old.length > 0 && !side.placement.may_follow() {
                    continue;
                }
                let mut add_reading = |node, letters: usize| {
                    self.readings.push(Reading {
                        node,
                        length: old.length + letters,
                        must_end: !side.placement.may_precede(),
                        is_last_tile_swapped: false,
                        letter_points: old.letter_points.saturating_add(side_points),
                        parent,
                        ..old
                    });
                };
                if tile.is_wildcard() {
                    trie.for_each_branch(old.node, |branch| add_reading(branch.node, 1));
                } else if !symbols.is_empty()
                    && let Some(node) = symbols.iter().try_fold(old.node, |node, &symbol| trie.child(node, symbol))
                {
                    add_reading(node, symbols.len());
                }
            }
        }
        max_letters
    }

    /// Extends each of the latest groups that has a swap left by any one letter, in place of the tile at `pos`.
    fn extend_by_swap(&mut self, solver: &Solver<'_>, pos: Pos) {
        let alphabet = solver.dictionary.alphabet();
        let values = solver.scoring.letter_values();
        for parent in self.latest.clone() {
            let old = self.readings[parent];
            if !self.is_first_of_group(parent) || old.must_end || old.swap_count >= solver.swaps {
                continue;
            }
            solver.trie_of_any_length().for_each_branch(old.node, |Branch { node, symbol }| {
                let points = values.map_or(0, |values| values.letter_points(alphabet, pos, &[symbol]));
                self.readings.push(Reading {
                    node,
                    length: old.length + 1,
                    swap_count: old.swap_count + 1,
                    is_last_tile_swapped: true,
                    letter_points: old.letter_points.saturating_add(points),
                    parent,
                    ..old
                });
            });
        }
    }

    /// Makes the readings that were added for a tile the latest, and sorts them into groups.
    fn group_new_readings(&mut self) {
        self.latest = self.latest.end..self.readings.len();
        let new = &mut self.readings[self.latest.clone()];
        // The sort is stable, so each group stays in descending order of points.
        sort_by_key(new, |reading| !reading.letter_points);
        sort_by_key(new, Reading::group_key);
        for offset in 0..new.len() {
            new[offset].index = self.latest.start + offset;
            new[offset].is_last_of_group = new.get(offset + 1).map(Reading::group_key) != Some(new[offset].group_key());
        }
    }

    /// The ways to split the letters of a [complete](Self::complete) reading among the tiles of `path`. The first has the
    /// most letter points.
    pub(super) fn splits<'a>(&'a self, reading: &Reading, path: &'a [Pos]) -> Splits<'a> {
        let mut splits = Splits {
            readings: &self.readings,
            path,
            chosen: vec![reading.index; path.len()],
            letter_cells: vec![Pos::default(); reading.length],
        };
        splits.follow_parents_from(path.len() - 1);
        splits
    }
}

/// A cursor over the ways to split a word's letters among the tiles of a path.
///
/// A way is a choice of one reading for each tile. They are counted through like the digits of a number, with the first
/// tile as the lowest digit. When a tile moves on to the next reading of its group, the tiles before it start again.
pub(super) struct Splits<'a> {
    readings: &'a [Reading],
    path: &'a [Pos],
    /// By tile, the index of the chosen reading that ends on it.
    chosen: Vec<usize>,
    letter_cells: Vec<Pos>,
}

impl Splits<'_> {
    /// The cell of each letter.
    pub(super) fn letter_cells(&self) -> &[Pos] {
        &self.letter_cells
    }

    /// The indices in the word of the letters that are swapped in.
    pub(super) fn swaps(&self) -> Vec<u32> {
        let readings = self.chosen.iter().map(|&index| &self.readings[index]);
        readings.filter(|reading| reading.is_last_tile_swapped).map(|reading| reading.length as u32 - 1).collect()
    }

    pub(super) fn has_next(&self) -> bool {
        self.first_tile_with_more_readings().is_some()
    }

    pub(super) fn advance(&mut self) {
        if let Some(tile) = self.first_tile_with_more_readings() {
            self.chosen[tile] += 1;
            self.follow_parents_from(tile);
        }
    }

    fn first_tile_with_more_readings(&self) -> Option<usize> {
        self.chosen.iter().position(|&index| !self.readings[index].is_last_of_group)
    }

    /// Chooses the first reading that fits for each tile before `last_tile`, and sets the cells of the letters up to its end.
    fn follow_parents_from(&mut self, last_tile: usize) {
        let mut index = self.chosen[last_tile];
        for tile in (0..=last_tile).rev() {
            let Reading { length, parent, .. } = self.readings[index];
            self.letter_cells[self.readings[parent].length..length].fill(self.path[tile]);
            self.chosen[tile] = index;
            index = parent;
        }
    }
}
