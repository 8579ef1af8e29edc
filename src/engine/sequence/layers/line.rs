//! Rules out most of the cells on which a straight line could begin, its *origins*, before any is tried.
//!
//! Where every step adds the same number to a cell's, each position lies a fixed distance from the origin. So the symbols' bit sets can
//! be moved back by those distances and intersected in any order: rarest first, and no further once a chunk is
//! empty. To find `ab` going right:
//!
//! ```text
//! cells              a b b a a b
//! a                  x . . x x .
//! b, moved back 1    x x . . x .
//! origins            x . . . x .
//! ```
//!
//! It takes no notice of the grid's edges, so it is only a filter.

use crate::bits::{straddle, window};
use crate::compile::SymbolIndex;
use crate::engine::sequence::query::SequenceQuery;
use crate::sort::sort_by_key;

/// Positions considered. The backtracker checks the rest.
const POSITIONS: usize = 32;
/// Words narrowed at a time.
const CHUNK: usize = 64;

#[derive(Clone, Copy, Default)]
struct Requirement<'a> {
    /// From the origin, in cells.
    distance: i64,
    /// The bit set of the slots that may stand there.
    matches: &'a [u64],
}

pub(crate) struct LineFilter<'a> {
    /// The first `len` are used, the rarest first.
    requirements: [Requirement<'a>; POSITIONS],
    len: usize,
}

impl<'a> LineFilter<'a> {
    /// `None` unless every step of the move set is one shift between plain cells.
    pub(crate) fn new(query: &SequenceQuery<'a>, index: &'a SymbolIndex) -> Option<Self> {
        let mut shifts = query.automaton.topology().shifts(query.way, query.move_set);
        if shifts.len() != 1 || !index.irregular().is_empty() {
            return None;
        }
        let offset = shifts.next()?.offset;
        let mut positions: [usize; POSITIONS] = std::array::from_fn(|position| position);
        let positions = &mut positions[..POSITIONS.min(query.symbols.len())];
        sort_by_key(positions, |&position| index.count(query.symbols[position]) as u64);
        let mut filter = Self { requirements: [Requirement::default(); POSITIONS], len: 0 };
        for &position in &*positions {
            if let Some(matches) = index.matches_bit_set(query.symbols[position]) {
                filter.requirements[filter.len] =
                    Requirement { distance: position as i64 * i64::from(offset), matches };
                filter.len += 1;
            }
        }
        Some(filter)
    }

    /// Clears the `origins` from which the line cannot be spelled.
    #[inline(always)]
    pub(crate) fn narrow(&self, origins: &mut [u64]) {
        for (start, chunk) in (0_i64..).step_by(CHUNK).zip(origins.chunks_mut(CHUNK)) {
            for &Requirement { distance, matches } in &self.requirements[..self.len] {
                let first = start + distance.div_euclid(64);
                let bits = distance.rem_euclid(64) as u32;
                let mut any_left = 0;
                // Away from the ends of the set there is no bound to test, and the loop is vectorized.
                match usize::try_from(first).ok().and_then(|first| matches.get(first..=first + chunk.len())) {
                    Some(words) => {
                        for (word, (&low, &high)) in chunk.iter_mut().zip(words.iter().zip(&words[1..])) {
                            *word &= straddle(low, high, bits);
                            any_left |= *word;
                        }
                    }
                    None => {
                        for (word_index, word) in (start..).zip(&mut *chunk) {
                            *word &= window(matches, 64 * word_index + distance);
                            any_left |= *word;
                        }
                    }
                }
                if any_left == 0 {
                    break;
                }
            }
        }
    }
}
