//! Numbers the distinct tiles of a request, so that a board in the making is a list of small integers.
//!
//! A *face* is one reading of a tile, in symbols (letters, as numbers): `a|o` has two, and `qu` has one of two symbols.

use std::collections::HashMap;
use std::ops::Index;

use super::TileSource;
use crate::compile::{Interrupt, Placement, Stop};
use crate::engine::Meter;
use crate::search::SymbolBuffers;
use crate::trie::Symbol;
use crate::words::alphabet::Alphabet;
use crate::words::{Board, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileId(u32);

impl TileId {
    /// An open cell that has no tile yet. Like a hole, it has no face.
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct TileFace {
    /// That of a wildcard is [`Symbol::WILDCARD`] alone.
    pub(super) symbols: Vec<Symbol>,
    /// Where in a word it may stand.
    pub(super) placement: Placement,
}

pub(super) struct TileInfo {
    pub(super) tile: Tile,
    pub(super) faces: Vec<TileFace>,
    /// The indices of the source's dice that have it. Empty for a tile that only the template has.
    pub(super) dice: Vec<usize>,
}

impl TileInfo {
    fn new(tile: &Tile, alphabet: &Alphabet) -> Self {
        let mut buffers = SymbolBuffers::default();
        let mut faces = Vec::new();
        if tile.is_wildcard() {
            faces.push(TileFace { symbols: vec![Symbol::WILDCARD], placement: Placement::Anywhere });
        } else if !tile.is_hole() {
            for side in tile.sides() {
                let symbols = alphabet.spell(side.letters, &mut buffers).to_vec();
                if !symbols.is_empty() {
                    faces.push(TileFace { symbols, placement: side.placement });
                }
            }
        }
        Self { tile: tile.clone(), faces, dice: Vec::new() }
    }

    /// Its letters, if it can be read in one way only.
    pub(super) fn only_reading(&self) -> Option<&[Symbol]> {
        match &self.faces[..] {
            [face] if !self.tile.is_wildcard() => Some(&face.symbols),
            _ => None,
        }
    }
}

pub(super) struct TileTable {
    by_id: Vec<TileInfo>,
    /// By die of the source, and then by face.
    pub(super) on_dice: Vec<Vec<TileId>>,
    /// By cell. An open cell is [`TileId::EMPTY`].
    pub(super) on_template: Vec<TileId>,
}

impl TileTable {
    pub(super) fn new<'t>(
        source: &'t TileSource,
        template: &'t Board,
        alphabet: &Alphabet,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut by_id = vec![TileInfo::new(&Tile::HOLE, alphabet)];
        let mut ids = HashMap::new();
        let mut id_of = |tile: &'t Tile| {
            *ids.entry(tile.as_str()).or_insert_with(|| {
                by_id.push(TileInfo::new(tile, alphabet));
                TileId(by_id.len() as u32 - 1)
            })
        };
        let on_dice: Vec<Vec<TileId>> =
            source.dice.iter().map(|die| die.tiles.iter().map(&mut id_of).collect()).collect();
        let mut on_template = Vec::with_capacity(template.as_slice().len());
        for (cell, tile) in template.as_slice().iter().enumerate() {
            meter.poll_at(cell)?;
            on_template.push(if tile.is_wildcard() { TileId::EMPTY } else { id_of(tile) });
        }
        for (die, faces) in on_dice.iter().enumerate() {
            for id in faces {
                let dice = &mut by_id[id.index()].dice;
                if dice.last() != Some(&die) {
                    dice.push(die);
                }
            }
        }
        Ok(Self { by_id, on_dice, on_template })
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (TileId, &TileInfo)> {
        self.by_id.iter().enumerate().map(|(index, info)| (TileId(index as u32), info))
    }

    /// The most letters on one face, and at least 1.
    pub(super) fn longest_face(&self) -> usize {
        self.by_id.iter().flat_map(|info| &info.faces).map(|face| face.symbols.len()).fold(1, usize::max)
    }
}

impl Index<TileId> for TileTable {
    type Output = TileInfo;

    #[inline]
    fn index(&self, id: TileId) -> &TileInfo {
        &self.by_id[id.index()]
    }
}
