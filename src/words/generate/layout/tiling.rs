//! Spells a word with the source's tiles. With the tiles `qu`, `i` and `t`, `quit` takes three cells.

use std::ops::{Range, RangeInclusive};

use crate::random::Random;
use crate::trie::Symbol;
use crate::words::generate::plan::Plan;

/// One tile of a word.
#[derive(Clone, Debug)]
pub(super) struct Span {
    /// In the plan's faces.
    pub(super) face: usize,
    /// The positions that it gives.
    pub(super) letters: Range<usize>,
}

fn spans_from(plan: &Plan<'_>, word: &[Symbol], start: usize) -> impl Iterator<Item = Span> {
    plan.faces.iter().enumerate().filter_map(move |(number, face)| {
        let letters = start..start + face.symbols.len();
        let reads = !letters.is_empty() && word[start..].starts_with(&face.symbols);
        (reads && face.placement.allows(letters.clone(), word.len())).then_some(Span { face: number, letters })
    })
}

/// By position, the fewest and the most tiles that can spell the rest.
fn counts_from(plan: &Plan<'_>, word: &[Symbol]) -> Vec<Option<RangeInclusive<usize>>> {
    let mut counts = vec![None; word.len() + 1];
    counts[word.len()] = Some(0..=0);
    for start in (0..word.len()).rev() {
        let rests = spans_from(plan, word, start).filter_map(|span| counts[span.letters.end].clone());
        let widest = rests.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
        counts[start] = widest.map(|rest| rest.start() + 1..=rest.end() + 1);
    }
    counts
}

/// The fewest and the most tiles that can spell `word`, if any can.
pub(in crate::words::generate) fn tile_counts(plan: &Plan<'_>, word: &[Symbol]) -> Option<RangeInclusive<usize>> {
    counts_from(plan, word).swap_remove(0)
}

/// One way to spell `word`. Empty if there is none.
pub(super) fn tiling(plan: &Plan<'_>, word: &[Symbol], random: &mut Random) -> Vec<Span> {
    let (counts, mut spans, mut start) = (counts_from(plan, word), Vec::new(), 0);
    while let Some(span) =
        spans_from(plan, word, start).filter(|span| counts[span.letters.end].is_some()).min_by_key(|_| random.next())
    {
        start = span.letters.end;
        spans.push(span);
    }
    spans
}
