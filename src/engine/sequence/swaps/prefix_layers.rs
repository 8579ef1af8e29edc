//! The slots on which a walk that spells a prefix can stand, by position, move set and swaps.

use super::limit::SwapLimit;
use crate::bit_set;
use crate::bits::{self, ones, ones_at, zero};
use crate::compile::{Automaton, Cell, MoveSet, Slot, Stop, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// A *frame* is the rows for one position: for each move set in turn, those for at most 0, 1, 2… swaps.
#[derive(Debug, Default)]
pub(crate) struct PrefixLayers {
    /// In a row.
    words: usize,
    most_swaps: usize,
    /// The words in a frame.
    frame_len: usize,
    frames: Vec<u64>,
    swappable: Vec<u64>,
    matches: Vec<u64>,
    prefix: Vec<Symbol>,
    /// By position, the symbols up to it of which the grid has too few.
    lacking: Vec<usize>,
    /// By symbol, how often the prefix has it.
    uses: Vec<u32>,
    wildcards: usize,
    /// No path has more symbols.
    longest_path: usize,
}

impl PrefixLayers {
    /// Empties the prefix, which will have at most `longest` symbols.
    pub(crate) fn begin(
        &mut self,
        automaton: &Automaton,
        swaps: &SwapLimit,
        longest: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (topology, index) = (automaton.topology(), automaton.symbol_index(meter)?);
        (self.words, self.most_swaps) = (index.words(), swaps.most.min(longest));
        self.frame_len = (self.most_swaps + 1).saturating_mul(topology.move_sets().len() * self.words);
        meter.hold(self.frame_len.saturating_mul(16))?;
        meter.spend(self.words)?;
        self.wildcards = index.count(Symbol::WILDCARD);
        self.prefix.clear();
        self.lacking.clear();
        self.frames.clear();
        self.uses.clear();
        zero(&mut self.matches, self.words);
        zero(&mut self.swappable, self.words);
        for (place, word) in self.swappable[..topology.cell_count().div_ceil(64)].iter_mut().enumerate() {
            *word = topology.open_word(place) & !swaps.holes.as_ref().map_or(0, |holes| bit_set::word(holes, place));
        }
        let usable_cells: usize = self.swappable.iter().map(|word| word.count_ones() as usize).sum();
        let extras = automaton.slot_count() - automaton.cell_count();
        self.longest_path = if topology.may_reuse() { usize::MAX } else { usable_cells + extras };
        Ok(())
    }

    #[inline]
    pub(crate) fn prefix(&self) -> &[Symbol] {
        &self.prefix
    }

    #[inline]
    pub(crate) fn most_swaps(&self) -> usize {
        self.most_swaps
    }

    /// Whether the grid has too few of the symbol at `position` for the prefix up to there.
    #[inline]
    pub(crate) fn is_lacking(&self, position: usize) -> bool {
        self.lacking[position] > position.checked_sub(1).map_or(0, |before| self.lacking[before])
    }

    #[inline]
    pub(crate) fn has_wildcards(&self) -> bool {
        self.wildcards > 0
    }

    /// No path of the prefix has fewer swaps.
    #[inline]
    pub(crate) fn fewest_swaps(&self) -> usize {
        self.lacking.last().map_or(0, |lacking| lacking.saturating_sub(self.wildcards))
    }

    #[inline]
    pub(crate) fn layer(&self, position: usize, move_set: usize, swaps: usize) -> &[u64] {
        &self.frames[position * self.frame_len + (move_set * (self.most_swaps + 1) + swaps) * self.words..]
            [..self.words]
    }

    /// Makes `ahead` a frame of the slots that could come next, whatever they hold.
    #[inline]
    pub(crate) fn look_ahead(
        &self,
        automaton: &Automaton,
        ahead: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = automaton.topology();
        let Some(last) = self.frames.len().checked_sub(self.frame_len).map(|first| &self.frames[first..]) else {
            return self.look_at_starts(automaton, ahead, meter);
        };
        if automaton.is_one_word() {
            let tables = topology.neighbour_masks(Way::Forward).spread_tables();
            ahead.clear();
            ahead.extend(last.iter().map(|&cells| tables.spread(cells)));
            return meter.spend(last.len());
        }
        zero(ahead, self.frame_len);
        for (number, (from, to)) in last.chunks(self.words).zip(ahead.chunks_mut(self.words)).enumerate() {
            spread(automaton, topology.move_sets()[number / (self.most_swaps + 1)], from, to, meter)?;
        }
        Ok(())
    }

    fn look_at_starts(&self, automaton: &Automaton, ahead: &mut Vec<u64>, meter: &mut Meter) -> Result<(), Stop> {
        let mut starts = vec![0; self.words];
        if automaton.is_every_slot_an_origin(Way::Forward) {
            bits::insert_range(&mut starts, 0..automaton.slot_count());
        } else {
            for first in (0..automaton.cell_count() as Cell).step_by(1 << 12) {
                let cells = first..(automaton.cell_count() as Cell).min(first + (1 << 12));
                meter.spend(cells.len())?;
                automaton.for_each_start(cells, |slot| {
                    [slot, automaton.cell_of(slot)]
                        .into_iter()
                        .for_each(|slot| bits::insert(&mut starts, slot as usize))
                });
            }
        }
        ahead.clear();
        (0..self.frame_len / self.words).try_for_each(|_| {
            ahead.extend(&starts);
            meter.spend(self.words / 4)
        })
    }

    /// A bit for each symbol below 32 that might be pushed next.
    #[inline]
    pub(crate) fn symbols_ahead(&self, automaton: &Automaton, ahead: &[u64]) -> u32 {
        match *ahead {
            [.., 0, slots] if self.is_one_word() && self.wildcards == 0 => {
                let bit = |slot: u32| 1_u32.checked_shl(automaton.symbols()[slot as usize].0).unwrap_or(0);
                ones(slots).fold(0, |symbols, slot| symbols | bit(slot))
            }
            _ => u32::MAX,
        }
    }

    /// Whether there is one move set, whose rows are one word.
    #[inline]
    fn is_one_word(&self) -> bool {
        self.frame_len == self.most_swaps + 1
    }

    /// Makes `sequence` the prefix, and returns whether a path may spell it. If not, the prefix is only its start.
    pub(crate) fn load(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.begin(automaton, swaps, sequence.len(), meter)?;
        let mut ahead = Vec::new();
        for &symbol in sequence {
            self.look_ahead(automaton, &mut ahead, meter)?;
            if !self.push(automaton, symbol, &ahead, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds `symbol` to the prefix, unless no path can spell that. Returns whether it did.
    #[inline]
    pub(crate) fn push(
        &mut self,
        automaton: &Automaton,
        symbol: Symbol,
        ahead: &[u64],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (index, first) = (automaton.symbol_index(meter)?, self.frames.len());
        let is_lacking = if automaton.topology().may_reuse() {
            index.count_matches(symbol) == 0
        } else {
            self.uses.get(symbol.index()).map_or(0, |&used| used as usize) >= index.count(symbol)
        };
        let lacking = self.lacking.last().map_or(0, |&lacking| lacking) + usize::from(is_lacking);
        if lacking > self.wildcards + self.most_swaps || self.prefix.len() == self.longest_path {
            return meter.spend(1).map(|()| false);
        }
        let any = if self.is_one_word() {
            meter.spend(1)?;
            self.push_words(index.matches_word(symbol), ahead)
        } else {
            meter.hold(16 * (first + self.frame_len))?;
            index.write_matches(symbol, 0..self.words, &mut self.matches);
            self.push_rows(ahead, meter)?
        };
        if any == 0 {
            self.frames.truncate(first);
            return Ok(false);
        }
        if symbol != Symbol::UNKNOWN {
            if self.uses.len() <= symbol.index() {
                self.uses.resize(symbol.index() + 1, 0);
            }
            self.uses[symbol.index()] += 1;
        }
        self.prefix.push(symbol);
        self.lacking.push(lacking);
        Ok(true)
    }

    /// [`Self::push_rows`], for one move set whose rows are one word.
    #[inline]
    fn push_words(&mut self, matches: u64, ahead: &[u64]) -> u64 {
        let (swappable, mut with_fewer, mut word) = (self.swappable[0], 0, 0);
        self.frames.extend(ahead.iter().map(|&open| {
            word = open & matches | std::mem::replace(&mut with_fewer, open) & swappable;
            word
        }));
        word
    }

    /// Adds the next frame, and returns a word that is 0 if it is empty.
    fn push_rows(&mut self, ahead: &[u64], meter: &mut Meter) -> Result<u64, Stop> {
        let (first, words) = (self.frames.len(), self.words);
        for (number, open) in ahead.chunks(words).enumerate() {
            meter.spend(1 + words / 2)?;
            let matched = open.iter().zip(&self.matches).map(|(open, matches)| open & matches);
            if number % (self.most_swaps + 1) == 0 {
                self.frames.extend(matched);
            } else {
                let swapped =
                    ahead[(number - 1) * words..].iter().zip(&self.swappable).map(|(open, cells)| open & cells);
                self.frames.extend(matched.zip(swapped).map(|(matched, swapped)| matched | swapped));
            }
        }
        Ok(self.frames[first..].iter().rev().copied().find(|&word| word != 0).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn pop(&mut self) {
        if let Some(symbol) = self.prefix.pop() {
            self.uses[symbol.index()] -= 1;
            self.lacking.pop();
            self.frames.truncate(self.prefix.len() * self.frame_len);
        }
    }
}

/// Adds to `to` the slots one step from those of `from`.
fn spread(
    automaton: &Automaton,
    move_set: MoveSet,
    from: &[u64],
    to: &mut [u64],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (shifts, irregular) =
        (automaton.topology().shifts(Way::Forward, move_set), automaton.symbol_index(meter)?.irregular());
    for shift in shifts {
        let (words_on, bits_on) = (shift.offset.div_euclid(64) as isize, shift.offset.rem_euclid(64) as u32);
        meter.spend(1 + from.len() / 4)?;
        for (place, (&word, &cells)) in from.iter().zip(shift.cells).enumerate().filter(|(_, (word, _))| **word != 0) {
            // A step stays on the grid, so the part of a word that falls off the row is empty.
            let (moved, low) = (u128::from(word & cells) << bits_on, place.wrapping_add_signed(words_on));
            to.get_mut(low).into_iter().for_each(|word| *word |= moved as u64);
            to.get_mut(low.wrapping_add(1)).into_iter().for_each(|word| *word |= (moved >> 64) as u64);
        }
    }
    for (place, (&word, &irregular)) in from.iter().zip(irregular).enumerate() {
        ones_at(place, word & irregular).try_for_each(|slot: Slot| {
            let mut tried = 1;
            automaton.for_each_next_or_swap(Way::Forward, move_set, slot, |next| {
                tried += 1;
                bits::insert(to, next.slot as usize);
            });
            meter.spend(tried)
        })?;
    }
    Ok(())
}
