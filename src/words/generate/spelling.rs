//! The ways to split a word into tiles, by dynamic programming over its suffixes (the word-break problem).
//!
//! With the tiles `q`, `qu`, `u`, `i` and `t`, `quit` takes three cells or four.

use std::ops::{Add, Sub};

use smallvec::SmallVec;

use super::tiles::{TileFace, TileId, TileTable};
use crate::compile::{Stop, Way};
use crate::engine::Meter;
use crate::sort::sort_by_key;
use crate::trie::Symbol;
use crate::words::alphabet::Alphabet;

/// A tile that can stand at some position of a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub(super) tile: TileId,
    /// The position after its letters.
    pub(super) end: u32,
}

/// How many tiles it takes to spell something.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileCount {
    pub(super) fewest: usize,
    pub(super) most: usize,
}

impl Add for TileCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { fewest: self.fewest + other.fewest, most: self.most + other.most }
    }
}

impl Sub for TileCount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { fewest: self.fewest - other.fewest, most: self.most - other.most }
    }
}

#[derive(Clone, Default)]
struct Position {
    /// The tiles that can stand here, and after which the word can be finished. The plainest come first.
    readings: SmallVec<[Reading; 2]>,
    /// For the letters from here on.
    tiles_left: TileCount,
}

/// A word as tiles. Its positions count letters in the order in which they are written, so going backward, 0 is the last letter.
pub(super) struct Spelling(Vec<Position>);

impl Spelling {
    /// The number of letters.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len() - 1
    }

    #[inline]
    pub(super) fn readings(&self, position: usize) -> &[Reading] {
        &self.0[position].readings
    }

    #[inline]
    pub(super) fn tiles_from(&self, position: usize) -> TileCount {
        self.0[position].tiles_left
    }
}

/// The faces of all the tiles, indexed by their first letter.
pub(super) struct Speller<'t> {
    /// In each list, tiles with one reading come first, and of those the shortest.
    by_first_symbol: Vec<Vec<(TileId, &'t TileFace)>>,
    wildcard: Option<TileId>,
}

impl<'t> Speller<'t> {
    pub(super) fn new(tiles: &'t TileTable, alphabet: &Alphabet) -> Self {
        let mut ids: Vec<TileId> = tiles.iter().map(|(id, _)| id).collect();
        // Of two tiles that fold alike, such as a Hebrew letter and its final form, the folded one suits any place in a word.
        sort_by_key(&mut ids, |&id| u64::from(alphabet.symbol(tiles[id].tile.as_str()) == Symbol::UNKNOWN));
        sort_by_key(&mut ids, |&id| tiles[id].only_reading().map_or(u64::MAX, |symbols| symbols.len() as u64));
        let mut speller = Self { by_first_symbol: vec![Vec::new(); alphabet.letters().len()], wildcard: None };
        for id in ids {
            for face in &tiles[id].faces {
                if face.symbols[0] == Symbol::WILDCARD {
                    speller.wildcard = Some(id);
                } else if let Some(faces) = speller.by_first_symbol.get_mut(face.symbols[0].index()) {
                    faces.push((id, face));
                }
            }
        }
        speller
    }

    /// `None` if the tiles cannot spell `word`.
    pub(super) fn spell(&self, word: &[Symbol], way: Way, meter: &mut Meter) -> Result<Option<Spelling>, Stop> {
        let len = word.len();
        let mut positions = vec![Position::default(); len + 1];
        let mut add = |tile: TileId, start: usize, end: usize| match way {
            Way::Forward => positions[start].readings.push(Reading { tile, end: end as u32 }),
            Way::Backward => positions[len - end].readings.push(Reading { tile, end: (len - start) as u32 }),
        };
        for start in 0..len {
            let faces = self.by_first_symbol.get(word[start].index()).map_or(&[][..], Vec::as_slice);
            meter.spend(8 + faces.len())?;
            for &(tile, face) in faces {
                let end = start + face.symbols.len();
                if word[start..].starts_with(&face.symbols) && face.placement.allows(start..end, len) {
                    add(tile, start, end);
                }
            }
            if let Some(tile) = self.wildcard {
                add(tile, start, start + 1);
            }
        }
        for start in (0..len).rev() {
            let mut readings = std::mem::take(&mut positions[start].readings);
            readings
                .retain(|reading| reading.end as usize == len || !positions[reading.end as usize].readings.is_empty());
            let rests = readings.iter().map(|reading| positions[reading.end as usize].tiles_left);
            let fewest = rests.clone().map(|rest| rest.fewest).min().unwrap_or(0) + 1;
            let most = rests.map(|rest| rest.most).max().unwrap_or(0) + 1;
            positions[start] = Position { readings, tiles_left: TileCount { fewest, most } };
        }
        Ok((len == 0 || !positions[0].readings.is_empty()).then_some(Spelling(positions)))
    }
}
