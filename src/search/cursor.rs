//! A path that grows and shrinks under the rules, for searches of your own.

use std::convert::Infallible;
use std::fmt;
use std::iter::FusedIterator;

use super::Searcher;
use crate::compile::{Adjacency, Automaton, Cell, Diagonals, Way};
use crate::grid::{Path, Pos};
use crate::trie::Symbol;

const NOWHERE: Cell = Cell::MAX;

/// A path that you lengthen and shorten a cell at a time, and that knows its legal moves. [`Searcher::cursor`] makes one.
///
/// Its methods take constant time, and do not allocate once the path has been as long before. Only the moves from an empty
/// path, which are the starts, or from a cell with over 64 neighbours, are gathered in a new list.
///
/// ```
/// use gridseek::{Cursor, Four, Grid, Searcher};
///
/// /// The most that a path can still add, by backtracking.
/// fn most(cursor: &mut Cursor<'_, i32>) -> i32 {
///     let mut best = 0;
///     cursor.for_each_move(|cursor, next| {
///         best = best.max(cursor.key(next) + most(cursor));
///     });
///     best
/// }
///
/// let searcher = Searcher::new(&Grid::from_rows([[3, -9], [1, 4]])?, Four)?;
/// assert_eq!(most(&mut searcher.cursor()), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Cursor<'s, K> {
    automaton: &'s Automaton,
    adjacency: &'s Adjacency,
    keys: &'s [K],
    symbols: &'s [Symbol],
    /// The adjacency again, if it has that width and the rules are plain. Otherwise they are empty.
    fours: &'s [[Cell; 4]],
    eights: &'s [[Cell; 8]],
    /// The last cell, or [`NOWHERE`].
    end: Cell,
    /// For each cell of the path, the end before it.
    earlier: Vec<Cell>,
    /// By cell. The gaps in the adjacency point to a last entry, which is never free.
    is_free: Vec<bool>,
    /// Whether a move is legal exactly if its cell is free: the path winds, may cross, and uses no cell twice.
    is_plain: bool,
    /// By cell, how often the path has been there. Empty if the rules are plain.
    visits: Vec<u32>,
    /// By move set of a straight rule, the length at which the path left it.
    left_at: Vec<usize>,
    diagonals: Diagonals,
}

/// A cell that a [`Cursor`] can go on to. It is legal for the path that the cursor had when it gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    cell: Cell,
    pos: Pos,
}

impl Move {
    /// Where it leads.
    #[inline]
    pub fn pos(self) -> Pos {
        self.pos
    }
}

/// The moves that were open to a [`Cursor`], in row-major order. It does not borrow the cursor, so push and pop as you go.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Moves<'s> {
    automaton: &'s Automaton,
    /// At most 64.
    targets: &'s [Cell],
    /// A bit for each of `targets` that is still to come.
    open: u64,
    /// The moves that do not fit those bits, which come after them.
    listed: Option<Box<std::vec::IntoIter<Cell>>>,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let cell = match self.targets.get(self.open.trailing_zeros() as usize) {
            Some(&cell) => cell,
            None => self.listed.as_mut()?.next()?,
        };
        self.open &= self.open.wrapping_sub(1);
        Some(Move { cell, pos: self.automaton.topology().pos_of(cell) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.open.count_ones() as usize + self.listed.as_ref().map_or(0, |listed| listed.len());
        (len, Some(len))
    }
}

impl ExactSizeIterator for Moves<'_> {}
impl FusedIterator for Moves<'_> {}

impl fmt::Debug for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone().map(Move::pos)).finish()
    }
}

impl<K> Searcher<'_, K> {
    /// An empty path, for a search of your own. It takes up to 13 bytes for each cell. The first one also makes a table of the
    /// steps, which the searcher keeps: for each cell, 4 bytes times the most neighbours that any has.
    pub fn cursor(&self) -> Cursor<'_, K> {
        let (automaton, topology) = (&self.automaton, self.automaton.topology());
        let (cells, adjacency) = (topology.cell_count(), topology.adjacency());
        let mut is_free = vec![true; cells + 1];
        is_free[cells] = false;
        let move_sets = if topology.move_sets().len() > 1 { topology.move_sets().len() } else { 0 };
        let is_plain = move_sets == 0 && !topology.may_reuse() && !topology.can_cross_itself();
        Cursor {
            automaton,
            adjacency,
            keys: self.alphabet.keys(),
            symbols: automaton.symbols(),
            fours: if is_plain { adjacency.rows_of_width() } else { &[] },
            eights: if is_plain { adjacency.rows_of_width() } else { &[] },
            end: NOWHERE,
            earlier: Vec::new(),
            is_free,
            is_plain,
            visits: vec![0; if is_plain { 0 } else { cells }],
            left_at: vec![usize::MAX; move_sets],
            diagonals: Diagonals::new(topology.own_blocks()),
        }
    }
}

impl<'s, K> Cursor<'s, K> {
    /// The moves that the rules allow next. For an empty path, those are the starts.
    #[inline(always)]
    pub fn moves(&self) -> Moves<'s> {
        let free_among = |targets: &[Cell]| {
            targets.iter().rev().fold(0, |open, &to| 2 * open + u64::from(self.is_free[to as usize]))
        };
        // With the width known, the loop is unrolled.
        let (targets, open, listed) = if let Some(targets) = self.fours.get(self.end as usize) {
            (&targets[..], free_among(targets), None)
        } else if let Some(targets) = self.eights.get(self.end as usize) {
            (&targets[..], free_among(targets), None)
        } else {
            let Moves { targets, open, listed, .. } = self.any_moves();
            (targets, open, listed)
        };
        Moves { automaton: self.automaton, targets, open, listed }
    }

    /// For each move in turn: makes it, calls `visit`, and takes it back. This is the quickest way to backtrack.
    ///
    /// `visit` must leave the path as it found it.
    #[inline(always)]
    pub fn for_each_move(&mut self, mut visit: impl FnMut(&mut Self, Move)) {
        let Ok(()) = self.try_for_each_move::<Infallible>(|cursor, next| {
            visit(cursor, next);
            Ok(())
        });
    }

    /// [`Self::for_each_move`], up to the first error. The path is then left as it is, so an error can mean "found".
    ///
    /// # Errors
    /// With the first that `visit` returns.
    #[inline(always)]
    pub fn try_for_each_move<E>(&mut self, mut visit: impl FnMut(&mut Self, Move) -> Result<(), E>) -> Result<(), E> {
        let from = self.end;
        if let Some(targets) = self.fours.get(from as usize) {
            self.earlier.push(from);
            self.try_cells(targets, &mut visit)?;
        } else if let Some(targets) = self.eights.get(from as usize) {
            self.earlier.push(from);
            for targets in targets.as_chunks().0 {
                self.try_cells(targets, &mut visit)?;
            }
        } else {
            return self.try_any_moves(&mut visit);
        }
        self.earlier.pop();
        self.end = from;
        Ok(())
    }

    /// Each direction has a branch of its own, which the CPU predicts far better than one in a loop.
    #[inline(always)]
    fn try_cells<E>(
        &mut self,
        cells: &[Cell; 4],
        visit: &mut impl FnMut(&mut Self, Move) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_cell(cells[0], visit)?;
        self.try_cell(cells[1], visit)?;
        self.try_cell(cells[2], visit)?;
        self.try_cell(cells[3], visit)
    }

    #[inline(always)]
    fn try_cell<E>(&mut self, cell: Cell, visit: &mut impl FnMut(&mut Self, Move) -> Result<(), E>) -> Result<(), E> {
        if self.is_free[cell as usize] {
            (self.is_free[cell as usize], self.end) = (false, cell);
            visit(self, Move { cell, pos: self.automaton.topology().pos_of(cell) })?;
            self.is_free[cell as usize] = true;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_any_moves<E>(&mut self, visit: &mut impl FnMut(&mut Self, Move) -> Result<(), E>) -> Result<(), E> {
        self.any_moves().try_for_each(|next| {
            self.push(next);
            visit(self, next).map(|()| _ = self.pop())
        })
    }

    #[cold]
    fn any_moves(&self) -> Moves<'s> {
        let (mut targets, mut open, mut listed) = (&[][..], 0, Vec::new());
        if self.is_empty() {
            self.automaton.for_each_start(0..self.symbols.len() as Cell, |cell| listed.push(cell));
        } else {
            let (all, allows) = (self.adjacency.of(self.end), |to| self.allows(self.end, to));
            targets = &all[..all.len().min(64)];
            open = targets.iter().rev().fold(0, |open, &to| 2 * open + u64::from(allows(to)));
            listed.extend(all[targets.len()..].iter().filter(|&&to| allows(to)));
        }
        let listed = (!listed.is_empty()).then(|| Box::new(listed.into_iter()));
        Moves { automaton: self.automaton, targets, open, listed }
    }

    /// `to` is in the adjacency of `from`.
    fn allows(&self, from: Cell, to: Cell) -> bool {
        let topology = self.automaton.topology();
        let mut move_sets = topology.move_sets().iter().zip(&self.left_at);
        (to as usize) < topology.cell_count()
            && (topology.may_reuse() || self.is_free[to as usize])
            && self.diagonals.allows(from, to)
            && (self.left_at.is_empty()
                || move_sets.any(|(&move_set, &left_at)| left_at == usize::MAX && topology.leads(move_set, from, to)))
    }

    /// The move to `pos`, if the rules allow it next.
    pub fn move_to(&self, pos: Pos) -> Option<Move> {
        let shape = self.automaton.topology().shape();
        let cell = shape.contains(pos).then(|| shape.index_of(pos) as Cell)?;
        let is_next = || self.adjacency.of(self.end).contains(&cell) && self.allows(self.end, cell);
        let is_legal = if self.is_empty() { self.automaton.can_start(cell) } else { is_next() };
        is_legal.then_some(Move { cell, pos })
    }

    /// Lengthens the path. The move is not checked again.
    ///
    /// # Panics
    /// It may, as indexing does, if the move is from a larger grid.
    #[inline]
    pub fn push(&mut self, next: Move) {
        if !self.is_plain {
            self.note_visit(next.cell);
        }
        self.is_free[next.cell as usize] = false;
        self.earlier.push(std::mem::replace(&mut self.end, next.cell));
    }

    #[cold]
    fn note_visit(&mut self, to: Cell) {
        let (topology, len) = (self.automaton.topology(), self.earlier.len());
        self.visits[to as usize] += 1;
        if len > 0 {
            self.diagonals.add(self.end, to);
        }
        for (&move_set, left_at) in topology.move_sets().iter().zip(&mut self.left_at) {
            if len > 0 && *left_at == usize::MAX && !topology.leads(move_set, self.end, to) {
                *left_at = len;
            }
        }
    }

    /// Takes back the last cell, and returns where it was.
    #[inline]
    pub fn pop(&mut self) -> Option<Pos> {
        let cell = std::mem::replace(&mut self.end, self.earlier.pop()?);
        self.is_free[cell as usize] = true;
        if !self.is_plain {
            self.forget_visit(cell);
        }
        Some(self.automaton.topology().pos_of(cell))
    }

    #[cold]
    fn forget_visit(&mut self, cell: Cell) {
        self.visits[cell as usize] -= 1;
        if !self.is_empty() {
            self.diagonals.remove(self.end, cell);
        }
        self.is_free[cell as usize] = self.visits[cell as usize] == 0;
        let rejoined = self.left_at.iter_mut().filter(|left_at| **left_at == self.earlier.len());
        rejoined.for_each(|left_at| *left_at = usize::MAX);
    }

    /// The key of the cell that a move leads to.
    ///
    /// # Panics
    /// As indexing does, if the move is from a larger grid.
    #[inline]
    pub fn key(&self, next: Move) -> &'s K {
        &self.keys[self.symbols[next.cell as usize].index()]
    }

    /// The number of cells in the path.
    #[inline]
    pub fn len(&self) -> usize {
        self.earlier.len()
    }

    /// Whether the path has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// The last cell.
    #[inline]
    pub fn end(&self) -> Option<Pos> {
        (!self.is_empty()).then(|| self.automaton.topology().pos_of(self.end))
    }

    /// Whether the rules let the path end where it is.
    #[inline]
    pub fn can_end(&self) -> bool {
        !self.is_empty() && self.automaton.origins(Way::Backward).contains(self.end)
    }

    /// Whether `pos` is on the path.
    #[inline]
    pub fn is_visited(&self, pos: Pos) -> bool {
        let shape = self.automaton.topology().shape();
        shape.contains(pos) && !self.is_free[shape.index_of(pos)]
    }

    /// A copy of the path, unless it is empty.
    pub fn to_path(&self) -> Option<Path> {
        Path::new(self.earlier.iter().chain([&self.end]).skip(1).map(|&cell| self.automaton.topology().pos_of(cell)))
    }
}

impl<K> Clone for Cursor<'_, K> {
    fn clone(&self) -> Self {
        Self {
            earlier: self.earlier.clone(),
            is_free: self.is_free.clone(),
            visits: self.visits.clone(),
            left_at: self.left_at.clone(),
            diagonals: self.diagonals.clone(),
            ..*self
        }
    }
}

impl<K> fmt::Debug for Cursor<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cursor").field(&self.to_path()).finish()
    }
}
