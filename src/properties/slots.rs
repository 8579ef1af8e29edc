//! Random grids as the engines take them, with tiles of every kind, for the tests that call one engine directly.

use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, each_left_out, naive, one_in, pick};
use crate::compile::{Automaton, Placement, Slot};
use crate::engine::{BudgetLimits, Meter};
use crate::trie::Symbol;
use crate::{Grid, Pos};

#[derive(Clone, Debug)]
enum Tile {
    Plain(Symbol),
    Wildcard,
    Hole,
    /// Any one of these runs of symbols.
    Faces(Vec<Vec<Symbol>>),
}

#[derive(Clone, Debug)]
pub(crate) struct SlotCase {
    pub(crate) setting: Setting,
    tiles: Grid<Tile>,
    pub(crate) symbol_count: usize,
    /// All different. Most are on the grid.
    pub(crate) sequences: Vec<Vec<Symbol>>,
}

impl Arbitrary for SlotCase {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::random(g);
        let symbol_count = pick(g, &[1, 2, 2, 3, 3, 5, 8, 40]);
        let symbol = |g: &mut Gen| Symbol(below(g, symbol_count) as u32);
        let odd_tile_odds = pick(g, &[3, 8, 1 << 19, 1 << 19]);
        let has_faces = one_in(g, 2);
        let tile = |_| match below(g, 3) {
            _ if !one_in(g, odd_tile_odds) => Tile::Plain(symbol(g)),
            0 => Tile::Hole,
            1 if has_faces => {
                Tile::Faces((0..=below(g, 2)).map(|_| (0..=below(g, 2)).map(|_| symbol(g)).collect()).collect())
            }
            _ => Tile::Wildcard,
        };
        let tiles = Grid::from_fn(setting.shape, tile).unwrap();
        let mut sequences = BTreeSet::new();
        for _ in 0..6 {
            let mut sequence = Vec::new();
            let len = 1 + below(g, if symbol_count > 2 { 9 } else { 6 });
            for pos in setting.wander(g, len) {
                match &tiles[pos] {
                    Tile::Plain(held) => sequence.push(*held),
                    Tile::Wildcard | Tile::Hole => sequence.push(symbol(g)),
                    Tile::Faces(faces) => sequence.extend(pick(g, faces)),
                }
            }
            if sequence.is_empty() || one_in(g, 3) {
                sequence.insert(below(g, sequence.len() + 1), symbol(g));
            }
            sequences.insert(sequence);
        }
        Self { setting, tiles, symbol_count, sequences: sequences.into_iter().collect() }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let smaller: Vec<Self> =
            each_left_out(&self.sequences).map(|sequences| Self { sequences, ..self.clone() }).collect();
        Box::new(smaller.into_iter())
    }
}

impl SlotCase {
    /// The compiled grid, in which each symbol is what `rename` makes of it.
    pub(crate) fn automaton_in(&self, symbol_count: usize, rename: impl Fn(Symbol) -> Symbol) -> Automaton {
        let mut automaton = self.setting.rules().compile(self.setting.shape).unwrap();
        let mut builder = automaton.rebuild();
        builder.set_symbol_count(symbol_count);
        builder.push_cells(self.tiles.as_slice().iter().map(|tile| match tile {
            Tile::Plain(symbol) => rename(*symbol),
            Tile::Wildcard => Symbol::WILDCARD,
            Tile::Hole | Tile::Faces(_) => Symbol::HOLE,
        }));
        for (cell, tile) in self.tiles.as_slice().iter().enumerate() {
            let Tile::Faces(faces) = tile else { continue };
            for face in faces {
                builder.add_face(cell, &Vec::from_iter(face.iter().copied().map(&rename)), Placement::Anywhere);
            }
        }
        automaton
    }

    pub(crate) fn automaton(&self) -> Automaton {
        self.automaton_in(self.symbol_count, |symbol| symbol)
    }

    /// Every way to spell `sequence`, by the naive search. `None` if there are too many.
    pub(crate) fn spellings(&self, sequence: &[Symbol]) -> Option<BTreeSet<naive::Spelling>> {
        let read = |pos: Pos, position: usize| match &self.tiles[pos] {
            Tile::Plain(held) if *held == sequence[position] => vec![position + 1],
            Tile::Wildcard => vec![position + 1],
            Tile::Plain(_) | Tile::Hole => Vec::new(),
            Tile::Faces(faces) => {
                let fitting = faces.iter().filter(|face| sequence[position..].starts_with(face));
                fitting.map(|face| position + face.len()).collect()
            }
        };
        naive::spellings(&self.setting, sequence.len(), &read)
    }

    /// The cells of those.
    pub(crate) fn paths(&self, sequence: &[Symbol]) -> Option<BTreeSet<Vec<Pos>>> {
        Some(self.spellings(sequence)?.into_iter().map(|(path, _)| path).collect())
    }

    pub(crate) fn is_wildcard(&self, pos: Pos) -> bool {
        matches!(self.tiles[pos], Tile::Wildcard)
    }
}

pub(crate) fn cells_of(automaton: &Automaton, slots: &[Slot]) -> Vec<Pos> {
    automaton.path(slots).into()
}

pub(crate) fn unlimited() -> Meter {
    Meter::new(&BudgetLimits::default())
}
