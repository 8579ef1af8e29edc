//! Spells words with tiles. With the tiles `qu`, `i` and `t`, `quit` takes three cells.

use std::ops::{Range, RangeInclusive};

use crate::compile::Stop;
use crate::engine::Meter;
use crate::random::Random;
use crate::trie::Symbol;
use crate::words::generate::plan::{Plan, SourceFace};

/// One tile of a word.
#[derive(Clone, Debug)]
pub(super) struct Span {
    /// In the plan's faces. `None` for one that only the template has.
    pub(super) face: Option<u32>,
    /// The positions that it gives.
    pub(super) letters: Range<usize>,
}

/// A word, and the faces that it may use.
struct Tiler<'a> {
    word: &'a [Symbol],
    source_faces: &'a [SourceFace],
    template_faces: Vec<&'a SourceFace>,
}

impl<'a> Tiler<'a> {
    fn with_every_face(plan: &'a Plan<'_>, word: &'a [Symbol]) -> Self {
        Self { word, source_faces: &plan.faces, template_faces: plan.template_faces.iter().collect() }
    }

    fn spans_from(&self, start: usize) -> impl Iterator<Item = Span> {
        let faces = (0..).map(Some).zip(self.source_faces).chain(self.template_faces.iter().map(|&face| (None, face)));
        faces.filter_map(move |(number, face)| {
            let letters = start..start + face.symbols.len();
            let reads = !letters.is_empty() && self.word[start..].starts_with(&face.symbols);
            (reads && face.placement.allows(letters.clone(), self.word.len())).then_some(Span { face: number, letters })
        })
    }

    /// By position, the fewest and the most tiles that can spell the rest.
    fn counts(&self) -> Vec<Option<RangeInclusive<usize>>> {
        let mut counts = vec![None; self.word.len() + 1];
        counts[self.word.len()] = Some(0..=0);
        for start in (0..self.word.len()).rev() {
            let rests = self.spans_from(start).filter_map(|span| counts[span.letters.end].clone());
            let widest = rests.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
            counts[start] = widest.map(|rest| rest.start() + 1..=rest.end() + 1);
        }
        counts
    }

    fn spell(&self, random: &mut Random) -> Vec<Span> {
        let (counts, mut spans, mut start) = (self.counts(), Vec::new(), 0);
        while let Some(span) =
            self.spans_from(start).filter(|span| counts[span.letters.end].is_some()).min_by_key(|_| random.next())
        {
            start = span.letters.end;
            spans.push(span);
        }
        spans
    }
}

fn steps_for(plan: &Plan<'_>, word: &[Symbol]) -> usize {
    2 * word.len() * (plan.faces.len() + 2 * plan.template_faces.len())
}

/// The fewest and the most tiles that can spell `word`, if any can.
pub(in crate::words::generate) fn tile_counts(
    plan: &Plan<'_>,
    word: &[Symbol],
    meter: &mut Meter,
) -> Result<Option<RangeInclusive<usize>>, Stop> {
    meter.spend(steps_for(plan, word))?;
    Ok(Tiler::with_every_face(plan, word).counts().swap_remove(0))
}

/// By required word, one way to spell it. Empty if there is none.
pub(super) fn tilings(plan: &Plan<'_>, random: &mut Random, meter: &mut Meter) -> Result<Vec<Vec<Span>>, Stop> {
    plan.required.iter().try_for_each(|word| meter.spend(steps_for(plan, word)))?;
    let holds =
        |word: &[Symbol], face: &SourceFace| word.windows(face.symbols.len().max(1)).any(|part| part == face.symbols);
    let holders = |face| plan.required.iter().filter(|word| holds(word, face)).count() as u64;
    let holders: Vec<u64> = plan.template_faces.iter().map(holders).collect();
    let spell = |word: &Vec<Symbol>| {
        meter.spend(steps_for(plan, word))?;
        // A template's tile is on few cells, so it is offered to about one word, and to any that cannot do without.
        let offered = plan.template_faces.iter().zip(&holders).filter(|&(_, &holders)| random.one_in(holders));
        let tiler = Tiler { word, source_faces: &plan.faces, template_faces: offered.map(|(face, _)| face).collect() };
        let spans = tiler.spell(random);
        Ok(if spans.is_empty() { Tiler::with_every_face(plan, word).spell(random) } else { spans })
    };
    plan.required.iter().map(spell).collect()
}
