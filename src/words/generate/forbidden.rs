//! Finds the *unwanted paths* on a board, which may be unfinished: those that spell a blocked word, or a second copy of a
//! required one. It is a depth-first search of the board and a trie of those words together.
//!
//! A path is excused if all its cells are on the answer to one of its word's [hosts](super::word_set::Member::hosts). So the
//! answer `classroom` may show `lass`, but `this` may not be laid so that its letters can be traced in a ruder order.

use super::Constraint;
use super::geometry::lies_within;
use super::tiles::{TileId, TileTable};
use super::word_set::WordSet;
use crate::bit_set::BitVec;
use crate::compile::{Automaton, Cell, Diagonals, MoveSet, Stop, Way};
use crate::engine::Meter;
use crate::trie::{NodeId, Symbol};

/// Words that must not be on the board.
pub(super) struct ForbiddenWords {
    pub(super) words: WordSet,
    /// The rules under which they are looked for. It holds no tiles.
    pub(super) rules: Automaton,
    /// By the index that a word was given with, the constraint that its paths break.
    pub(super) constraints: Vec<Constraint>,
}

pub(super) struct UnwantedPath<'p> {
    pub(super) cells: Vec<Cell>,
    pub(super) constraint: &'p Constraint,
}

/// A board, as this search sees it.
#[derive(Clone, Copy)]
pub(super) struct BoardView<'b> {
    /// By cell.
    pub(super) tiles: &'b [TileId],
    /// By required word, its cells. Empty if it is not placed yet.
    pub(super) answers: &'b [Vec<Cell>],
    /// Whether a word that is not placed yet may take cells that have a tile, and so come to excuse a path.
    pub(super) may_share: bool,
}

/// A cell that the path may go on to.
#[derive(Clone, Copy)]
struct Pending {
    cell: Cell,
    /// What the cells before it spell, and how many they are.
    node: NodeId,
    depth: usize,
}

/// The search, with its memory.
pub(super) struct UnwantedPaths<'p> {
    forbidden: &'p [ForbiddenWords],
    table: &'p TileTable,
    path: Vec<Cell>,
    pending: Vec<Pending>,
    diagonals: Diagonals,
    /// The cells from which to search, as a list and as a set.
    starts: Vec<Cell>,
    is_start: BitVec,
    found: Vec<UnwantedPath<'p>>,
}

impl<'p> UnwantedPaths<'p> {
    pub(super) fn new(forbidden: &'p [ForbiddenWords], table: &'p TileTable) -> Self {
        Self {
            forbidden,
            table,
            path: Vec::new(),
            pending: Vec::new(),
            diagonals: Diagonals::default(),
            starts: Vec::new(),
            is_start: BitVec::new(),
            found: Vec::new(),
        }
    }

    /// Those on the whole board. There may be billions, so it stops at enough to tell a better board from a worse one.
    pub(super) fn all(&mut self, board: BoardView<'_>, meter: &mut Meter) -> Result<Vec<UnwantedPath<'p>>, Stop> {
        let enough = 256 + board.tiles.len() / 4;
        self.found.clear();
        for forbidden in self.forbidden {
            for cell in 0..board.tiles.len() as Cell {
                meter.spend(1)?;
                if self.can_begin_a_word(forbidden, board.tiles[cell as usize]) {
                    for &move_set in forbidden.rules.topology().move_sets() {
                        self.search_from(forbidden, board, cell, move_set, enough, meter)?;
                    }
                }
            }
        }
        Ok(std::mem::take(&mut self.found))
    }

    /// The constraint that some unwanted path breaks, if one goes through any of `cells`.
    pub(super) fn any_through(
        &mut self,
        cells: &[Cell],
        board: BoardView<'_>,
        meter: &mut Meter,
    ) -> Result<Option<&'p Constraint>, Stop> {
        self.found.clear();
        for forbidden in self.forbidden {
            for &move_set in forbidden.rules.topology().move_sets() {
                self.list_starts(forbidden, board, cells, move_set, meter)?;
                for index in 0..self.starts.len() {
                    self.search_from(forbidden, board, self.starts[index], move_set, 1, meter)?;
                }
            }
        }
        Ok(self.found.first().map(|path| path.constraint))
    }

    /// A quick filter. It is never wrongly false.
    fn can_begin_a_word(&self, forbidden: &ForbiddenWords, tile: TileId) -> bool {
        self.table[tile].faces.iter().any(|face| {
            face.symbols[0] == Symbol::WILDCARD || forbidden.words.trie.child(NodeId::ROOT, face.symbols[0]).is_some()
        })
    }

    /// Lists the cells from which a word could reach one of `cells`, by a breadth-first search backward over the tiles.
    fn list_starts(
        &mut self,
        forbidden: &ForbiddenWords,
        board: BoardView<'_>,
        cells: &[Cell],
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { starts, is_start, .. } = self;
        is_start.resize(board.tiles.len(), false);
        for cell in starts.drain(..) {
            is_start.set(cell as usize, false);
        }
        starts.extend(cells.iter().filter(|&&cell| !is_start.replace(cell as usize, true)));
        let mut expanded = 0;
        for _ in 1..forbidden.words.max_len {
            let layer = expanded..starts.len();
            if layer.is_empty() {
                break;
            }
            expanded = layer.end;
            meter.spend(4 * layer.len())?;
            for index in layer {
                forbidden.rules.topology().for_each_neighbour(Way::Backward, move_set, starts[index], |cell| {
                    if board.tiles[cell as usize] != TileId::EMPTY && !is_start.replace(cell as usize, true) {
                        starts.push(cell);
                    }
                });
            }
        }
        Ok(())
    }

    /// Adds to `found` the unwanted paths from `start`, until it has `enough`.
    fn search_from(
        &mut self,
        forbidden: &'p ForbiddenWords,
        board: BoardView<'_>,
        start: Cell,
        move_set: MoveSet,
        enough: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let trie = &forbidden.words.trie;
        self.pending.clear();
        if forbidden.rules.topology().is_open(start) && forbidden.rules.origins(Way::Forward).contains(start) {
            self.pending.push(Pending { cell: start, node: NodeId::ROOT, depth: 0 });
        }
        while self.found.len() < enough
            && let Some(Pending { cell, node, depth }) = self.pending.pop()
        {
            meter.spend(3)?;
            self.path.truncate(depth);
            for face in &self.table[board.tiles[cell as usize]].faces {
                if depth > 0 && !face.placement.may_follow() {
                    continue;
                }
                let mut arrive = |node: NodeId| {
                    if forbidden.rules.topology().may_reuse() || !self.path.contains(&cell) {
                        self.path.push(cell);
                        self.record_if_unwanted(forbidden, board, node);
                        if face.placement.may_precede() {
                            forbidden.rules.topology().for_each_neighbour(Way::Forward, move_set, cell, |cell| {
                                self.pending.push(Pending { cell, node, depth: depth + 1 });
                            });
                        }
                        self.path.pop();
                    }
                };
                if face.symbols[0] == Symbol::WILDCARD {
                    trie.for_each_branch(node, |branch| arrive(branch.node));
                } else if let Some(node) = face.symbols.iter().try_fold(node, |node, &symbol| trie.child(node, symbol))
                {
                    arrive(node);
                }
            }
            self.path.push(cell);
        }
        Ok(())
    }

    /// The current path spells `node`.
    fn record_if_unwanted(&mut self, forbidden: &'p ForbiddenWords, board: BoardView<'_>, node: NodeId) {
        let Some(entry) = forbidden.words.trie.entry_at(node) else { return };
        let member = &forbidden.words.members[entry.index()];
        let may_excuse = |&host: &usize| {
            let answer = &board.answers[host];
            answer.is_empty() && board.may_share || lies_within(&self.path, answer)
        };
        self.diagonals.reset(forbidden.rules.topology().self_crossing_blocks());
        if !member.hosts.iter().any(may_excuse)
            && forbidden.rules.origins(Way::Backward).contains(self.path[self.path.len() - 1])
            && self.diagonals.allows_path(&self.path)
        {
            self.found
                .push(UnwantedPath { cells: self.path.clone(), constraint: &forbidden.constraints[member.index] });
        }
    }
}
