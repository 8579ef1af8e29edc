//! A board on which only the template's tiles and the words placed so far have letters, and the greedy growth of a path on it.
//!
//! A *face* is one reading of a tile. A *move set* is the steps that one path may mix: all of them, or under straight rules
//! those of one direction.

use super::tiling::{WordTile, choose_tilings};
use crate::bit_set::BitVec;
use crate::compile::{Cell, Diagonals, Interrupt, MoveSet, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::Path;
use crate::random::Random;
use crate::trie::Symbol;
use crate::words::generate::plan::Plan;
use crate::words::generate::rolled_board::RolledBoard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    /// A word has put a face here. This is its index in [`Plan::source_faces`].
    Written(u32),
    /// The template has a tile here.
    Fixed,
    /// A hole, or a barred cell.
    Unusable,
}

pub(in crate::words::generate) struct PartialBoard<'p> {
    pub(super) plan: &'p Plan<'p>,
    /// By cell.
    pub(super) contents: Vec<Content>,
    /// By required word, the tiles that will spell it. Empty for a word that the tiles cannot spell.
    pub(super) tilings: Vec<Vec<WordTile>>,
    /// By required word, its cells. Empty until it is placed.
    pub(super) answers: Vec<Vec<Cell>>,
}

/// The cell from which a path grows, and how. Going backward, `origin` takes the word's last tile.
#[derive(Clone, Copy)]
pub(super) struct PathStart {
    origin: Cell,
    way: Way,
    move_set: MoveSet,
}

impl PathStart {
    /// From `origin`, forward or backward, along any move set.
    pub(super) fn random(origin: Cell, topology: &Topology, random: &mut Random) -> Self {
        let way = Way::BOTH[random.index(2)];
        let move_set = topology.move_sets()[random.index(topology.move_sets().len())];
        Self { origin, way, move_set }
    }
}

impl<'p> PartialBoard<'p> {
    pub(in crate::words::generate) fn new(
        plan: &'p Plan<'p>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut contents = Vec::with_capacity(plan.template.as_slice().len());
        for (cell, tile) in plan.template.as_slice().iter().enumerate() {
            meter.poll_at(cell)?;
            contents.push(if tile.is_hole() || !plan.automaton.topology().is_open(cell as Cell) {
                Content::Unusable
            } else if tile.is_wildcard() {
                Content::Empty
            } else {
                Content::Fixed
            });
        }
        meter.spend(contents.len())?;
        let tilings = choose_tilings(plan, random, meter)?;
        Ok(Self { plan, contents, tilings, answers: vec![Vec::new(); plan.required.len()] })
    }

    pub(super) fn topology(&self) -> &'p Topology {
        self.plan.automaton.topology()
    }

    /// Whether `cell` holds, or can be given, the tile of `word` at `tile_index`.
    #[inline]
    pub(super) fn accepts(&self, cell: Cell, word: usize, tile_index: usize) -> bool {
        let WordTile { source_face, letters } = &self.tilings[word][tile_index];
        let symbols = &self.plan.required[word];
        match self.contents[cell as usize] {
            Content::Empty => source_face.is_some(),
            Content::Written(face) => Some(face) == *source_face,
            Content::Fixed => {
                self.plan.automaton.faces(cell).any(|face| face.read(symbols, letters.start) == Some(letters.end))
            }
            Content::Unusable => false,
        }
    }

    /// The letters on `cell`, if it has any yet. Of a template's tile with several faces, only the first is given.
    #[inline]
    pub(super) fn symbols(&self, cell: Cell) -> &'p [Symbol] {
        match self.contents[cell as usize] {
            Content::Written(face) => &self.plan.source_faces[face as usize].symbols,
            Content::Fixed => self.plan.automaton.faces(cell).next().map_or(&[], |face| face.symbols),
            Content::Empty | Content::Unusable => &[],
        }
    }

    /// Writes `word` along `path`, and returns the cells that were empty before.
    pub(super) fn place(&mut self, word: usize, path: Vec<Cell>) -> Vec<Cell> {
        let mut newly_written = Vec::new();
        for (&cell, tile) in path.iter().zip(&self.tilings[word]) {
            if let (Content::Empty, Some(face)) = (self.contents[cell as usize], tile.source_face) {
                self.contents[cell as usize] = Content::Written(face);
                newly_written.push(cell);
            }
        }
        self.answers[word] = path;
        newly_written
    }

    /// Takes `word` off the board. `own_cells` are those of its cells that no other word uses.
    pub(super) fn remove(&mut self, word: usize, own_cells: &[Cell]) {
        self.answers[word].clear();
        for &cell in own_cells {
            if let Content::Written(_) = self.contents[cell as usize] {
                self.contents[cell as usize] = Content::Empty;
            }
        }
    }

    /// Grows a path for `word` greedily, with no backtracking. `None` if it meets a dead end.
    ///
    /// Each step goes to the cell with the least `cost(path_so_far, cell)`. The path takes no cell twice, takes only cells that
    /// pass `is_available`, and crosses neither itself nor `diagonals`, which are left as they were.
    pub(super) fn grow_path(
        &self,
        word: usize,
        PathStart { origin, way, move_set }: PathStart,
        diagonals: &mut Diagonals,
        is_available: impl Fn(Cell) -> bool,
        mut cost: impl FnMut(&[Cell], Cell) -> u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        let len = self.tilings[word].len();
        let first_cells = self.plan.automaton.origins(way);
        let last_cells = self.plan.automaton.origins(way.opposite());
        let can_extend = |path: &[Cell], cell: Cell| {
            let tile_index = if way == Way::Forward { path.len() } else { len - 1 - path.len() };
            is_available(cell)
                && self.accepts(cell, word, tile_index)
                && !path.contains(&cell)
                && (path.len() + 1 < len || last_cells.contains(cell))
        };
        let mut path = Vec::new();
        if len > 0 && first_cells.contains(origin) && can_extend(&[], origin) {
            path.push(origin);
        }
        while let Some(&end) = path.last() {
            // If the meter stops, the charge after the loop reports it, once the diagonals are restored.
            if path.len() == len || meter.spend(32 + path.len()).is_err() {
                break;
            }
            let mut best = None;
            self.topology().for_each_neighbour(way, move_set, end, |next| {
                if can_extend(&path, next) && diagonals.allows(end, next) {
                    let choice = (cost(&path, next), next);
                    if best.is_none_or(|best| choice < best) {
                        best = Some(choice);
                    }
                }
            });
            let Some((_, next)) = best else { break };
            diagonals.add(end, next);
            path.push(next);
        }
        for step in path.windows(2) {
            diagonals.remove(step[0], step[1]);
        }
        meter.spend(8)?;
        if way == Way::Backward {
            path.reverse();
        }
        Ok((len > 0 && path.len() == len).then_some(path))
    }

    /// By required word, its path, if it is placed.
    pub(in crate::words::generate) fn paths(&self) -> Vec<Option<Path>> {
        self.answers.iter().map(|cells| Path::new(cells.iter().map(|&cell| self.topology().pos_of(cell)))).collect()
    }

    pub(in crate::words::generate) fn is_written(&self, cell: usize) -> bool {
        matches!(self.contents[cell], Content::Written(_))
    }

    /// Makes a whole board: rolls the dice, and then sets them to spell the placed words, as far as their faces allow.
    pub(in crate::words::generate) fn fill(&self, random: &mut Random, meter: &mut Meter) -> Result<RolledBoard, Stop> {
        let plan = self.plan;
        let mut rolled = RolledBoard::roll(plan, random, meter)?;
        let mut locked_dice: BitVec = BitVec::repeat(false, rolled.dice_count());
        for &cell in self.answers.iter().flatten() {
            meter.spend(plan.source_faces.len())?;
            if let Content::Written(face) = self.contents[cell as usize]
                && let Some(index) = plan.open_index(cell as usize)
                && rolled.set_tile(plan, index, &plan.source_faces[face as usize].tile, |die| locked_dice[die], random)
            {
                locked_dice.set(index, true);
            }
        }
        Ok(rolled)
    }
}
