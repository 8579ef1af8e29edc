//! The memo of the path match: the set of slots that can stand at one position.

use std::ops::Range;

use fearless_simd::dispatch;

use super::lanes::Lanes;
use super::line::Line;
use super::query::Query;
use crate::search::Stop;
use crate::search::automaton::Slot;
use crate::search::bits::ones;
use crate::search::meter::Meter;
use crate::search::topology::Way;
use crate::search::tuning::Tuning;
use crate::trie::Symbol;

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    /// With a zero word at each end, so that a shift may read one word past the slots.
    padded: Vec<u64>,
    /// Words outside this range are zero.
    live: Range<usize>,
    count: usize,
}

impl Layer {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(super) fn word(&self, place: usize) -> u64 {
        self.padded[place + 1]
    }

    #[inline]
    pub(super) fn contains(&self, slot: Slot) -> bool {
        self.word(slot as usize / 64) >> (slot % 64) & 1 != 0
    }

    pub(super) fn live(&self) -> Range<usize> {
        self.live.clone()
    }

    #[inline]
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.live().zip(&self.padded[self.live.start + 1..]).flat_map(|(place, &word)| ones(place, word))
    }

    pub(super) fn slots_from(&self, first: Slot) -> impl Iterator<Item = Slot> + '_ {
        let places = self.live.start.max(first as usize / 64)..self.live.end;
        places.flat_map(|place| ones(place, self.word(place))).skip_while(move |&slot| slot < first)
    }

    /// Empties the layer, and sizes it for `words` words of slots.
    #[inline]
    pub(super) fn clear(&mut self, words: usize) {
        if self.padded.len() == words + 2 {
            self.padded[self.live.start + 1..self.live.end + 1].fill(0);
        }
        self.resize(words);
        (self.live, self.count) = (0..0, 0);
    }

    /// Keeps stale bits if the size is right already.
    #[inline]
    fn resize(&mut self, words: usize) -> &mut [u64] {
        if self.padded.len() != words + 2 {
            self.padded.clear();
            self.padded.resize(words + 2, 0);
        }
        &mut self.padded[1..=words]
    }

    #[inline]
    pub(super) fn insert(&mut self, slot: Slot) {
        let place = slot as usize / 64;
        self.live =
            if self.count == 0 { place..place + 1 } else { self.live.start.min(place)..self.live.end.max(place + 1) };
        self.count += usize::from(!self.contains(slot));
        self.padded[place + 1] |= 1 << (slot % 64);
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.padded.clone_from(&other.padded);
        (self.live, self.count) = (other.live(), other.count);
    }

    /// Keeps, in each word, the bits that `kept` gives for its place.
    #[inline]
    pub(super) fn mask(&mut self, kept: impl Fn(usize) -> u64) {
        self.live().for_each(|place| self.padded[place + 1] &= kept(place));
        self.recount(self.live());
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        other.live().for_each(|place| self.padded[place + 1] |= other.word(place));
        self.recount(0..self.padded.len() - 2);
    }

    fn recount(&mut self, within: Range<usize>) {
        let words = &self.padded[within.start + 1..within.end + 1];
        let count = || words.iter().map(|word| word.count_ones() as usize).sum();
        self.count = if words.len() < 8 { count() } else { dispatch!(Tuning::level(), _ => count()) };
        self.trim(within);
    }

    fn trim(&mut self, within: Range<usize>) {
        let words = &self.padded[within.start + 1..][..if self.count == 0 { 0 } else { within.len() }];
        let start = words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = words[start..].iter().rposition(|&word| word != 0).map_or(start, |last| start + last + 1);
        self.live = within.start + start..within.start + end;
    }

    /// Becomes the slots that can stand at `position`: those a step `way` from `before`, or with
    /// no layer before, those on which a path going `way` may begin.
    #[inline]
    pub(super) fn compute(
        &mut self,
        query: &Query<'_>,
        way: Way,
        position: usize,
        before: Option<&Self>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (index, symbol) = (query.automaton.index(meter)?, query.symbols[position]);
        match before {
            None => {
                meter.spend(index.words())?;
                let row = self.resize(index.words());
                index.write_holders(symbol, row);
                row.iter_mut().zip(index.origins(way)).for_each(|(word, origins)| *word &= origins);
                self.recount(0..index.words());
            }
            Some(before)
                if before.count.saturating_sub(2).saturating_mul(Tuning::get().sparse_ratio) <= index.words() =>
            {
                self.step_each(query, way, symbol, before, meter)?;
            }
            Some(before) => self.step_all(query, way, symbol, before, meter)?,
        }
        if let Some(slot) = query.pinned_at(position) {
            self.mask(|place| u64::from(place == slot as usize / 64) << (slot % 64));
        }
        Ok(())
    }

    /// Becomes the origins from which `line` may be spelled.
    pub(super) fn compute_line(&mut self, query: &Query<'_>, line: &Line<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let origins = query.automaton.index(meter)?.origins(query.way);
        meter.spend(origins.len())?;
        let row = self.resize(origins.len());
        row.copy_from_slice(origins);
        dispatch!(Tuning::level(), _ => line.narrow(row));
        self.recount(0..origins.len());
        Ok(())
    }

    fn step_each(
        &mut self,
        query: &Query<'_>,
        way: Way,
        symbol: Symbol,
        before: &Self,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.clear(before.padded.len() - 2);
        meter.spend(before.live.len() / 16)?;
        before.slots().try_for_each(|slot| {
            let mut tried = 1;
            query.automaton.for_each_next(way, query.pass, slot, |next| {
                tried += 1;
                if next.symbol.matches(symbol) {
                    self.insert(next.slot);
                }
            });
            meter.spend(tried)
        })
    }

    fn step_all(
        &mut self,
        query: &Query<'_>,
        way: Way,
        symbol: Symbol,
        before: &Self,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let index = query.automaton.index(meter)?;
        let lanes = Lanes::new(query, way, meter)?;
        meter.spend(index.words())?;
        let (row, holders) = (self.resize(index.words()), index.holders_row(symbol));
        if holders.is_none() {
            index.write_holders(symbol, row);
        }
        self.count = dispatch!(Tuning::level(), _ => lanes.keep_reached(&before.padded, before.live(), index.irregular(), holders, row));
        // Marked live first, so that a stop leaves nothing stale behind.
        self.live = 0..index.words();
        for (place, irregular) in index.irregular().iter().enumerate() {
            for slot in ones(place, self.word(place) & irregular) {
                let (mut tried, mut reached) = (1, false);
                query.automaton.for_each_next(way.opposite(), query.pass, slot, |from| {
                    tried += 1;
                    reached |= before.contains(from.slot);
                });
                self.padded[place + 1] ^= u64::from(!reached) << (slot % 64);
                self.count -= usize::from(!reached);
                meter.spend(tried)?;
            }
        }
        self.trim(self.live());
        Ok(())
    }
}

/// Whether a walk spells the query, with cells used any number of times. It keeps two layers.
#[inline]
pub(super) fn has_walk(query: &Query<'_>, layers: &mut [Layer; 2], meter: &mut Meter) -> Result<bool, Stop> {
    let index = query.automaton.index(meter)?;
    let (origins, ends) = (index.origins(query.way), index.origins(query.way.opposite()));
    if index.words() == 1 && index.irregular().is_empty() {
        let lanes = Lanes::new(query, query.way, meter)?;
        let mut cells = origins[0] & index.holders_word(query.symbols[0]);
        for &symbol in &query.symbols[1..] {
            if cells == 0 {
                break;
            }
            meter.spend(1)?;
            cells = lanes.spread_word(cells) & index.holders_word(symbol);
        }
        return Ok(cells & ends[0] != 0);
    }
    let [current, next] = layers;
    current.compute(query, query.way, 0, None, meter)?;
    for position in 1..query.symbols.len() {
        if current.is_empty() {
            break;
        }
        next.compute(query, query.way, position, Some(current), meter)?;
        std::mem::swap(current, next);
    }
    Ok(current.live().any(|place| current.word(place) & ends[place] != 0))
}
