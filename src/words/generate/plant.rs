//! Writes a required word into a draft.
//!
//! The cells that no other word holds are made blanks, either-or tiles of every face that the word
//! could use. The engines then find where the word fits.

use super::draft::Draft;
use super::plan::{Plan, SourceFace, lay_out};
use super::workshop::Workshop;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::Pin;
use crate::random::Random;
use crate::trie::Symbol;
use crate::words::{Board, Tile};

const PINS_TRIED: usize = 6;
const PATHS_PER_PIN: usize = 12;

/// The faces that the source can give, and that spell some part of `word`.
fn useful_faces<'p>(plan: &'p Plan<'_>, word: &[Symbol]) -> Vec<&'p SourceFace> {
    let is_useful = |face: &&SourceFace| {
        !face.symbols.is_empty() && word.windows(face.symbols.len()).any(|part| part == face.symbols)
    };
    plan.faces.iter().filter(is_useful).collect()
}

impl Workshop<'_> {
    fn load_with_blanks(&mut self, board: &Board, word: usize, held: &[bool], meter: &mut Meter) -> Result<(), Stop> {
        let (mut free_cells, template) = (Vec::new(), self.plan.template.as_slice());
        let tile = |cell: usize| {
            let is_free = template[cell].is_wildcard() && !held[cell];
            free_cells.extend(is_free.then_some(cell));
            if is_free { Tile::HOLE } else { board.as_slice()[cell].clone() }
        };
        let emptied = lay_out(board.shape(), tile, meter)?;
        self.load(&emptied, &free_cells, &useful_faces(self.plan, &self.plan.required[word]), meter)
    }

    pub(super) fn fits_blank_board(&mut self, word: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let template = &self.plan.template;
        self.load_with_blanks(template, word, &vec![false; template.as_slice().len()], meter)?;
        let fits = self.scratch.engines.sequence.exists(&self.automaton, &self.plan.required[word], meter);
        meter.stop().map_or(Ok(fits), Err)
    }

    /// Leaves the `held` cells as they are. The word may still be missing afterwards.
    pub(super) fn plant(
        &mut self,
        draft: &mut Draft,
        word: usize,
        held: &mut [bool],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        loop {
            self.load_with_blanks(&draft.board, word, held, meter)?;
            let slots = self.choose_path(word, held, random, meter)?;
            // With revisits, a path may want two letters on one blank. Each round fixes more blanks.
            if !self.write(draft, word, &slots, held, random) {
                return Ok(());
            }
        }
    }

    /// A random path, the more of it on held cells the better. Empty if there is none.
    fn choose_path(
        &mut self,
        word: usize,
        held: &[bool],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Slot>, Stop> {
        let (automaton, symbols) = (&self.automaton, &self.plan.required[word]);
        let is_held = |&slot: &Slot| held[automaton.cell_of(slot) as usize];
        let (mut best, mut best_rank) = (Vec::new(), None);
        for _ in 0..PINS_TRIED {
            let (position, crosses) = (random.index(symbols.len()), random.one_in(2));
            let holders = (0..).zip(automaton.symbols()).filter(|(_, held)| held.matches(symbols[position]));
            let holders: Vec<Slot> = holders.map(|(slot, _)| slot).filter(|slot| !crosses || is_held(slot)).collect();
            meter.spend(automaton.symbols().len() / 4)?;
            let Some(&slot) = random.pick(&holders) else { continue };
            self.scratch.engines.sequence.matcher.start(automaton, symbols, Some(Pin { position, slot }), meter)?;
            for _ in 0..PATHS_PER_PIN {
                let Some(slots) = self.scratch.engines.sequence.matcher.next_spelling(automaton, meter)? else { break };
                let rank = Some((slots.iter().filter(|slot| is_held(slot)).count(), random.next()));
                if rank > best_rank {
                    (best, best_rank) = (slots.to_vec(), rank);
                }
            }
        }
        if best.is_empty() {
            self.scratch.engines.sequence.matcher.start(automaton, symbols, None, meter)?;
            best.extend(self.scratch.engines.sequence.matcher.next_spelling(automaton, meter)?.unwrap_or_default());
        }
        Ok(best)
    }

    /// Returns whether it stopped at a cell that it had itself just written.
    fn write(&self, draft: &mut Draft, word: usize, slots: &[Slot], held: &mut [bool], random: &mut Random) -> bool {
        let (plan, symbols) = (self.plan, &self.plan.required[word]);
        let (mut written, mut start) = (Vec::new(), 0);
        for tile_slots in slots.chunk_by(|_, &next| !self.automaton.begins_tile(next)) {
            let (cell, end) = (self.automaton.cell_of(tile_slots[0]) as usize, start + tile_slots.len());
            let reads = |face: &&SourceFace| {
                face.symbols == symbols[start..end] && face.placement.allows(start..end, symbols.len())
            };
            if written.contains(&cell) {
                return true;
            } else if let Some(place) = plan.place_of(cell).filter(|_| !held[cell]) {
                let is_held = |place: usize| plan.open_cells.get(place).is_some_and(|&cell| held[cell]);
                if !plan.faces.iter().filter(reads).any(|face| draft.put(plan, place, &face.tile, is_held, random)) {
                    return false;
                }
                held[cell] = true;
                written.push(cell);
            }
            start = end;
        }
        false
    }
}
