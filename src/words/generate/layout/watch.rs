//! Notices when laying a word spells one that must not be there. No later change to the filler could mend that.

use std::sync::Arc;

use super::canvas::{Canvas, next_in_line};
use crate::compile::{Cell, MoveSet, Stop, Topology, Way};
use crate::engine::Meter;
use crate::trie::{NodeId, PackedTrie, Symbol};
use crate::words::alphabet::Alphabet;
use crate::words::generate::answers::lies_within;

/// Words that may lie along the straight lines of a topology only within an answer.
pub(in crate::words::generate) struct Watch {
    words: PackedTrie,
    longest: usize,
    lines: Arc<Topology>,
}

impl Watch {
    /// `None` if no board could hold any of `words`, or they are too many to watch.
    pub(in crate::words::generate) fn new(
        alphabet: &Alphabet,
        words: &[Vec<Symbol>],
        lines: &Arc<Topology>,
    ) -> Option<Self> {
        let possible = || words.iter().filter(|word| !word.is_empty() && !word.contains(&Symbol::UNKNOWN));
        let longest = possible().map(Vec::len).max()?;
        let words = PackedTrie::encode(alphabet.counts(), possible().map(|word| word.iter().copied())).ok()?;
        Some(Self { words, longest, lines: Arc::clone(lines) })
    }

    /// Whether a watched word goes through any of `fresh`, which are cells of the answer to `word`.
    pub(super) fn objects(
        &self,
        canvas: &Canvas<'_>,
        word: usize,
        fresh: &[Cell],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for (&cell, &move_set) in
            fresh.iter().flat_map(|cell| self.lines.move_sets().iter().map(move |move_set| (cell, move_set)))
        {
            let (mut line, after) =
                (self.run(canvas, Way::Backward, move_set, cell), self.run(canvas, Way::Forward, move_set, cell));
            line.reverse();
            let middle = line.len() - 1;
            line.extend(&after[1..]);
            meter.spend(4 * line.len())?;
            for first in 0..=middle {
                let mut node = NodeId::ROOT;
                for (last, &cell) in line.iter().enumerate().skip(first) {
                    meter.spend(1)?;
                    let mut symbols = canvas.symbols(cell).iter();
                    let Some(below) = symbols.try_fold(node, |node, &symbol| self.words.child(node, symbol)) else {
                        break;
                    };
                    node = below;
                    let mut answers = [&canvas.answers[word]].into_iter().chain(&canvas.answers);
                    if last >= middle
                        && self.words.entry_at(node).is_some()
                        && !answers.any(|answer| lies_within(&line[first..=last], answer))
                    {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// The cells with letters from `cell` on, as far as a watched word could reach.
    fn run(&self, canvas: &Canvas<'_>, way: Way, move_set: MoveSet, cell: Cell) -> Vec<Cell> {
        let next = |&from: &Cell| {
            next_in_line(&self.lines, way, move_set, from).filter(|&to| to != cell && !canvas.symbols(to).is_empty())
        };
        std::iter::successors(Some(cell), next).take(self.longest).collect()
    }
}
