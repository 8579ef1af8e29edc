//! Narrows the origins of a straight line.
//!
//! With one lane, each position lies a fixed distance from the origin. So the rows of holders can be
//! shifted and intersected in any order, rarest first, and a chunk dropped as soon as it is empty.

use super::query::Query;
use crate::search::automaton::Index;

/// Positions considered. The walker checks the rest, and the edges of the grid.
const POSITIONS: usize = 32;
const CHUNK: usize = 64;

pub(super) struct Line<'a> {
    /// Each position's distance from the origin, and its holders. Only the first `len` are used.
    rows: [(i64, &'a [u64]); POSITIONS],
    len: usize,
}

impl<'a> Line<'a> {
    /// `None` unless the pass has a single lane, and the grid is plain.
    pub(super) fn new(query: &Query<'a>, index: &'a Index) -> Option<Self> {
        if query.pass.lanes.count_ones() != 1 || !index.irregular().is_empty() {
            return None;
        }
        let offset = query.automaton.topology().links(query.way).offsets[query.pass.lanes.trailing_zeros() as usize];
        let mut positions: [usize; POSITIONS] = std::array::from_fn(|position| position);
        let positions = &mut positions[..POSITIONS.min(query.symbols.len())];
        positions.sort_unstable_by_key(|&position| (index.count(query.symbols[position]), position));
        let mut line = Self { rows: [(0, &[]); POSITIONS], len: 0 };
        for &position in &*positions {
            if let Some(row) = index.holders_row(query.symbols[position]) {
                line.rows[line.len] = (position as i64 * i64::from(offset), row);
                line.len += 1;
            }
        }
        Some(line)
    }

    /// Clears the `origins` from which the line cannot be spelled.
    #[inline(always)]
    pub(super) fn narrow(&self, origins: &mut [u64]) {
        for (start, chunk) in (0_i64..).step_by(CHUNK).zip(origins.chunks_mut(CHUNK)) {
            for &(distance, row) in &self.rows[..self.len] {
                let (first, shift) = (start + distance.div_euclid(64), distance.rem_euclid(64));
                let mut any = 0;
                let mut keep = |word: &mut u64, low: u64, high: u64| {
                    *word &= low >> shift | high << 1 << (63 - shift);
                    any |= *word;
                };
                match usize::try_from(first).ok().and_then(|first| row.get(first..=first + chunk.len())) {
                    Some(row) => chunk
                        .iter_mut()
                        .zip(row.iter().zip(&row[1..]))
                        .for_each(|(word, (&low, &high))| keep(word, low, high)),
                    None => {
                        let at = |place: i64| {
                            usize::try_from(place).ok().and_then(|place| row.get(place)).copied().unwrap_or(0)
                        };
                        (first..).zip(&mut *chunk).for_each(|(place, word)| keep(word, at(place), at(place + 1)));
                    }
                }
                if any == 0 {
                    break;
                }
            }
        }
    }
}
