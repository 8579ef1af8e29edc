//! The best path of each word, under scoring that sees the path.

use super::Solver;
use super::solution::Scored;
use crate::grid::{Path, Pos};
use crate::search::{Meter, Scratch, Stop};
use crate::trie::EntryId;
use crate::words::{Board, Play};

/// A word's best play so far.
struct Best {
    scored: Scored,
    ceiling: u64,
}

#[derive(Default)]
struct Cells {
    of_tiles: Vec<Pos>,
    of_letters: Vec<Pos>,
}

impl Solver<'_> {
    /// `scratch` holds the board's automaton. Every word gets one path before any gets a second, so
    /// that a word with endless paths does not keep the others out of a partial result.
    pub(super) fn best_plays(
        &self,
        board: &Board,
        entries: &[EntryId],
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Vec<Scored> {
        let (mut bests, mut cells) = (Vec::new(), Cells::default());
        let mut add_first_plays = |bests: &mut Vec<Best>, meter: &mut Meter| {
            entries[bests.len()..].iter().try_for_each(|&entry| {
                self.for_each_play(board, entry, scratch, &mut cells, meter, |play| {
                    bests.push(Best { scored: self.scored(play), ceiling: self.scoring.ceiling(play) });
                    false
                })
            })
        };
        if add_first_plays(&mut bests, meter).is_err() {
            let _stopped = add_first_plays(&mut bests, &mut meter.grace());
        }
        let _stopped = bests.iter_mut().filter(|best| best.scored.score < best.ceiling).try_for_each(|best| {
            self.for_each_play(board, best.scored.entry, scratch, &mut cells, meter, |play| {
                if self.scoring.score(play) > best.scored.score {
                    best.scored = self.scored(play);
                }
                best.scored.score < best.ceiling
            })
        });
        bests.into_iter().map(|best| best.scored).collect()
    }

    /// Goes on while `wants_more` says so.
    fn for_each_play(
        &self,
        board: &Board,
        entry: EntryId,
        scratch: &mut Scratch,
        cells: &mut Cells,
        meter: &mut Meter,
        mut wants_more: impl FnMut(&Play<'_>) -> bool,
    ) -> Result<(), Stop> {
        let Scratch { automaton: Some(automaton), matcher, sequence, .. } = scratch else { return Ok(()) };
        sequence.clear();
        sequence.extend(self.dictionary.trie().symbols(entry));
        matcher.start(automaton, sequence, meter)?;
        while let Some(slots) = matcher.next_spelling(automaton, meter)? {
            meter.spend(4 * slots.len())?;
            cells.of_letters.clear();
            cells.of_letters.extend(slots.iter().map(|&slot| automaton.pos_of(slot)));
            cells.of_tiles.clear();
            cells.of_tiles.extend(
                slots
                    .iter()
                    .zip(&cells.of_letters)
                    .filter(|(slot, _)| automaton.begins_tile(**slot))
                    .map(|(_, &pos)| pos),
            );
            let word = self.dictionary.word_at(entry);
            if !wants_more(&Play { word, board, path: &cells.of_tiles, letter_cells: &cells.of_letters }) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn scored(&self, play: &Play<'_>) -> Scored {
        Scored { entry: play.word.id().0, score: self.scoring.score(play), path: Path::from_search(play.path.to_vec()) }
    }
}
