//! Splits words into tiles, by dynamic programming over their suffixes (the word-break problem).
//!
//! With the tiles `qu`, `i` and `t`, `quit` takes three cells. A *face* is one reading of a tile.

use std::ops::{Range, RangeInclusive};

use crate::compile::Stop;
use crate::engine::Meter;
use crate::random::Random;
use crate::trie::Symbol;
use crate::words::generate::plan::{Plan, TileFace};

/// One tile of a word.
#[derive(Clone, Debug)]
pub(super) struct WordTile {
    /// An index into [`Plan::source_faces`]. `None` for a face that only the template has.
    pub(super) source_face: Option<u32>,
    /// The positions in the word that it spells.
    pub(super) letters: Range<usize>,
}

/// A word, and the faces that it may use.
struct Tiler<'a> {
    word: &'a [Symbol],
    source_faces: &'a [TileFace],
    template_faces: Vec<&'a TileFace>,
}

impl<'a> Tiler<'a> {
    fn with_every_face(plan: &'a Plan<'_>, word: &'a [Symbol]) -> Self {
        Self { word, source_faces: &plan.source_faces, template_faces: plan.template_faces.iter().collect() }
    }

    /// The tiles that can stand at position `start` of the word.
    fn tiles_at(&self, start: usize) -> impl Iterator<Item = WordTile> {
        let from_source = (0..).map(Some).zip(self.source_faces);
        let from_template = self.template_faces.iter().map(|&face| (None, face));
        from_source.chain(from_template).filter_map(move |(source_face, face)| {
            let letters = start..start + face.symbols.len();
            let fits = !letters.is_empty()
                && self.word[start..].starts_with(&face.symbols)
                && face.placement.allows(letters.clone(), self.word.len());
            fits.then_some(WordTile { source_face, letters })
        })
    }

    /// By position, the fewest and the most tiles that can spell the word from there on, if any can.
    fn suffix_counts(&self) -> Vec<Option<RangeInclusive<usize>>> {
        let mut counts = vec![None; self.word.len() + 1];
        counts[self.word.len()] = Some(0..=0);
        for start in (0..self.word.len()).rev() {
            let rests = self.tiles_at(start).filter_map(|tile| counts[tile.letters.end].clone());
            let widest = rests.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
            counts[start] = widest.map(|rest| rest.start() + 1..=rest.end() + 1);
        }
        counts
    }

    /// Picks each tile at random from those after which the word can be finished. Empty if it cannot be spelled.
    fn random_tiling(&self, random: &mut Random) -> Vec<WordTile> {
        let counts = self.suffix_counts();
        let mut tiles = Vec::new();
        let mut start = 0;
        while let Some(tile) =
            self.tiles_at(start).filter(|tile| counts[tile.letters.end].is_some()).min_by_key(|_| random.next())
        {
            start = tile.letters.end;
            tiles.push(tile);
        }
        tiles
    }
}

/// What the meter is charged for one pass over the faces at each position of `word`.
fn steps_for(plan: &Plan<'_>, word: &[Symbol]) -> usize {
    2 * word.len() * (plan.source_faces.len() + 2 * plan.template_faces.len())
}

/// The fewest and the most tiles that can spell `word`, if any can.
pub(in crate::words::generate) fn tile_counts(
    plan: &Plan<'_>,
    word: &[Symbol],
    meter: &mut Meter,
) -> Result<Option<RangeInclusive<usize>>, Stop> {
    meter.spend(steps_for(plan, word))?;
    Ok(Tiler::with_every_face(plan, word).suffix_counts().swap_remove(0))
}

/// For each required word, one random way to spell it. Empty if there is none.
pub(super) fn choose_tilings(
    plan: &Plan<'_>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Vec<Vec<WordTile>>, Stop> {
    // For each of the template's faces, the number of words that have its letters.
    let mut demand = vec![0; plan.template_faces.len()];
    for word in &plan.required {
        meter.spend(steps_for(plan, word))?;
        for (face, demand) in plan.template_faces.iter().zip(&mut demand) {
            *demand += u64::from(word.windows(face.symbols.len().max(1)).any(|part| part == face.symbols));
        }
    }
    let mut tilings = Vec::new();
    for word in &plan.required {
        meter.spend(steps_for(plan, word))?;
        // A template's tile is on few cells, so it is offered to about one word, and to any that cannot do without it.
        let offered = plan.template_faces.iter().zip(&demand).filter(|&(_, &demand)| random.one_in(demand));
        let template_faces = offered.map(|(face, _)| face).collect();
        let tiles = Tiler { word, source_faces: &plan.source_faces, template_faces }.random_tiling(random);
        tilings.push(if tiles.is_empty() { Tiler::with_every_face(plan, word).random_tiling(random) } else { tiles });
    }
    Ok(tilings)
}
