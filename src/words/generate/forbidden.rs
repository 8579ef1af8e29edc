//! Detects when placing a word in a word search spells another that must not be there, by walking a trie along the lines
//! through the new letters.
//!
//! Such a word is made of answers' letters alone, so no later change to the filler could remove it.

use std::sync::Arc;

use super::geometry::next_in_line;
use crate::compile::{Cell, Stop, Topology, Way};
use crate::engine::Meter;
use crate::trie::{NodeId, PackedTrie, Symbol};
use crate::words::alphabet::Alphabet;

/// Words that must not lie along the straight lines of a topology, except wholly within an answer.
pub(super) struct ForbiddenWords {
    words: PackedTrie,
    max_len: usize,
    topology: Arc<Topology>,
}

impl ForbiddenWords {
    /// `None` if the tiles can spell none of `words`, or they are too many for a trie.
    pub(super) fn new(alphabet: &Alphabet, words: &[Vec<Symbol>], topology: &Arc<Topology>) -> Option<Self> {
        let possible = || words.iter().filter(|word| !word.is_empty() && !word.contains(&Symbol::UNKNOWN));
        let max_len = possible().map(Vec::len).max()?;
        let words = PackedTrie::encode(alphabet.counts(), possible().map(|word| word.iter().copied())).ok()?;
        Some(Self { words, max_len, topology: Arc::clone(topology) })
    }

    /// Whether one of the words passes through `cell`. `symbols_on` gives the letters of a cell, which has none if it is
    /// not filled yet.
    pub(super) fn any_through<'b>(
        &self,
        cell: Cell,
        symbols_on: impl Fn(Cell) -> &'b [Symbol],
        is_within_an_answer: impl Fn(&[Cell]) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for &move_set in self.topology.move_sets() {
            // The filled cells from `cell` on, as far as a word could reach. On a torus, a line comes back to `cell`.
            let ray = |way| {
                let next = |&from: &Cell| {
                    next_in_line(&self.topology, way, move_set, from)
                        .filter(|&to| to != cell && !symbols_on(to).is_empty())
                };
                std::iter::successors(Some(cell), next).take(self.max_len).collect::<Vec<Cell>>()
            };
            let mut line = ray(Way::Backward);
            line.reverse();
            let index_of_cell = line.len() - 1;
            line.extend(&ray(Way::Forward)[1..]);
            meter.spend(4 * line.len())?;
            for first in 0..=index_of_cell {
                let mut node = NodeId::ROOT;
                for last in first..line.len() {
                    meter.spend(1)?;
                    let mut symbols = symbols_on(line[last]).iter();
                    let Some(child) = symbols.try_fold(node, |node, &symbol| self.words.child(node, symbol)) else {
                        break;
                    };
                    node = child;
                    if last >= index_of_cell
                        && self.words.entry_at(node).is_some()
                        && !is_within_an_answer(&line[first..=last])
                    {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
