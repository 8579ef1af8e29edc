//! Moves every cell of a layer one step at once, by shifting its bits.

use std::ops::Range;

use crate::bits::straddle;
use crate::compile::Shift;

/// Words spread at a time, so that every shift finds them in the nearest cache.
const CHUNK: usize = 128;

/// One step from a layer to the next, on a grid of any size.
pub(super) struct Spread<'a, Shifts> {
    /// Against the way of the step: a cell is reached if one of these leads from it into the layer before.
    pub(super) back_shifts: Shifts,
    /// The layer before, with a zero word at each end.
    pub(super) padded_before: &'a [u64],
    /// The words of that layer that may not be zero, counted without the padding.
    pub(super) live_before: Range<usize>,
    /// Slots that count as reached, for the caller to check one by one. May be empty.
    pub(super) irregular: &'a [u64],
}

impl<'a, Shifts: Iterator<Item = Shift<'a>> + Clone> Spread<'a, Shifts> {
    /// Makes the words of `layer` at `word_range` the `matches` that are reached, and returns how many they are. With no
    /// `matches`, they are in `layer` already.
    #[inline(always)]
    pub(super) fn keep_reached(&self, matches: Option<&[u64]>, word_range: Range<usize>, layer: &mut [u64]) -> usize {
        let mut buffer = [0; CHUNK];
        let mut count = 0;
        for (start, chunk) in (word_range.start..).step_by(CHUNK).zip(layer[word_range].chunks_mut(CHUNK)) {
            let word_range = start..start + chunk.len();
            let reached = &mut buffer[..chunk.len()];
            if let Some(irregular) = self.irregular.get(word_range.clone()) {
                reached.copy_from_slice(irregular);
            }
            for shift in self.back_shifts.clone() {
                self.add_reached(shift, word_range.clone(), reached);
            }
            if let Some(matches) = matches {
                chunk.copy_from_slice(&matches[word_range]);
            }
            for (word, reached) in chunk.iter_mut().zip(reached) {
                *word &= std::mem::take(reached);
                count += word.count_ones() as usize;
            }
        }
        count
    }

    /// Adds to `reached`, which is the words at `word_range`, the cells from which `shift` leads into the layer before.
    #[inline(always)]
    fn add_reached(&self, shift: Shift<'_>, word_range: Range<usize>, reached: &mut [u64]) {
        // Word `w` reads the 64 bits that begin `bits` into word `w + words` of the layer before.
        let words = shift.offset.div_euclid(64) as isize;
        let bits = shift.offset.rem_euclid(64) as u32;
        // Only the words that read a live one can gain anything.
        let first = (self.live_before.start as isize - 1 - words).max(word_range.start as isize);
        let end = (self.live_before.end as isize - words).min(shift.cells.len().min(word_range.end) as isize);
        if first < end {
            let sources = &self.padded_before[(first + words + 1) as usize..];
            let (first, end) = (first as usize, end as usize);
            let targets =
                reached[first - word_range.start..end - word_range.start].iter_mut().zip(&shift.cells[first..end]);
            for ((word, cells), (&low, &high)) in targets.zip(sources.iter().zip(&sources[1..])) {
                *word |= straddle(low, high, bits) & cells;
            }
        }
    }
}
