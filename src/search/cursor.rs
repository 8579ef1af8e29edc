//! A path that grows and shrinks under the rules, for a user's own backtracking search.
//!
//! It must be as quick as a hand-written search, so it has a fast path for *plain* rules, under which a move is legal exactly
//! if its cell is not on the path. With at most 8 neighbours, that is an unrolled loop over a row of the [`Adjacency`] table.
//! All other rules go through the `general` methods, which are kept out of line.
//!
//! A *move set* is the steps that one path may mix. Straight rules have one for each direction, and other rules only one.

use std::convert::Infallible;
use std::fmt;
use std::iter::FusedIterator;

use super::Searcher;
use crate::compile::{Adjacency, Automaton, Cell, Diagonals, Way};
use crate::grid::{Path, Pos};
use crate::trie::Symbol;

/// The end of an empty path. It is past the end of every table, so looking it up fails and leads to the general methods.
const NOWHERE: Cell = Cell::MAX;
/// In [`Cursor::ruled_out_at`], marks a move set that has every step of the path.
const STILL_POSSIBLE: usize = usize::MAX;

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
    /// The adjacency table as rows of a fixed width, for the fast path. Each is empty unless the rules are plain and the table
    /// has that width, so one bounds check both picks the path and finds the row.
    rows_of_4: &'s [[Cell; 4]],
    rows_of_8: &'s [[Cell; 8]],
    /// The last cell, or [`NOWHERE`].
    end: Cell,
    /// A stack of the earlier values of `end`: [`NOWHERE`], and then every cell of the path but the last.
    earlier_ends: Vec<Cell>,
    /// By cell, whether it is off the path. Short rows of the adjacency table are padded with a sentinel, which is one extra
    /// entry here and is never free. These are bytes and not bits, since the inner loop reads and writes them.
    is_free: Vec<bool>,
    /// Whether a move is legal exactly if its cell is free: the path winds, may cross, and uses no cell twice.
    is_plain: bool,
    /// By cell, how often the path has been there. Empty if the rules are plain.
    visits: Vec<u32>,
    /// By move set, the length of the path when it first took a step outside that set, or [`STILL_POSSIBLE`]. Empty if there
    /// is only one move set.
    ruled_out_at: Vec<usize>,
    /// The diagonal steps taken, if the path must not cross itself.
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
    /// The first 64 neighbours, at most, of the path's last cell.
    targets: &'s [Cell],
    /// Bit n is set if `targets[n]` is a legal move that is still to come.
    pending: u64,
    /// The moves past those 64, or the starts of an empty path. It is boxed, since it is rare and `Moves` should be small.
    overflow: Option<Box<std::vec::IntoIter<Cell>>>,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        // With no bit left, `trailing_zeros` is 64, which is past the end of `targets`.
        let cell = match self.targets.get(self.pending.trailing_zeros() as usize) {
            Some(&cell) => cell,
            None => self.overflow.as_mut()?.next()?,
        };
        // Clears the lowest bit.
        self.pending &= self.pending.wrapping_sub(1);
        Some(Move { cell, pos: self.automaton.topology().pos_of(cell) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.pending.count_ones() as usize + self.overflow.as_ref().map_or(0, |overflow| overflow.len());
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
        let automaton = &self.automaton;
        let topology = automaton.topology();
        let cells = topology.cell_count();
        let adjacency = topology.adjacency();
        let mut is_free = vec![true; cells + 1];
        is_free[cells] = false;
        let tracked_move_sets = if topology.move_sets().len() > 1 { topology.move_sets().len() } else { 0 };
        let is_plain = tracked_move_sets == 0 && !topology.may_reuse() && !topology.can_cross_itself();
        Cursor {
            automaton,
            adjacency,
            keys: self.alphabet.keys(),
            symbols: automaton.symbols(),
            rows_of_4: if is_plain { adjacency.lists_of_width() } else { &[] },
            rows_of_8: if is_plain { adjacency.lists_of_width() } else { &[] },
            end: NOWHERE,
            earlier_ends: Vec::new(),
            is_free,
            is_plain,
            visits: vec![0; if is_plain { 0 } else { cells }],
            ruled_out_at: vec![STILL_POSSIBLE; tracked_move_sets],
            diagonals: Diagonals::new(topology.self_crossing_blocks()),
        }
    }
}

impl<'s, K> Cursor<'s, K> {
    /// The moves that the rules allow next. For an empty path, those are the starts.
    #[inline(always)]
    pub fn moves(&self) -> Moves<'s> {
        // A bit for each free target, built from the highest down, with no branch.
        let free_among = |targets: &[Cell]| {
            targets.iter().rev().fold(0, |bits, &to| 2 * bits + u64::from(self.is_free[to as usize]))
        };
        // With the width known, the loop is unrolled.
        let (targets, pending, overflow) = if let Some(targets) = self.rows_of_4.get(self.end as usize) {
            (&targets[..], free_among(targets), None)
        } else if let Some(targets) = self.rows_of_8.get(self.end as usize) {
            (&targets[..], free_among(targets), None)
        } else {
            let Moves { targets, pending, overflow, .. } = self.general_moves();
            (targets, pending, overflow)
        };
        Moves { automaton: self.automaton, targets, pending, overflow }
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
        // The fast path pushes onto the stack once for all the moves, and each move only overwrites `end`.
        let from = self.end;
        if let Some(targets) = self.rows_of_4.get(from as usize) {
            self.earlier_ends.push(from);
            self.try_cells(targets, &mut visit)?;
        } else if let Some(targets) = self.rows_of_8.get(from as usize) {
            self.earlier_ends.push(from);
            for targets in targets.as_chunks().0 {
                self.try_cells(targets, &mut visit)?;
            }
        } else {
            return self.try_general_moves(&mut visit);
        }
        self.earlier_ends.pop();
        self.end = from;
        Ok(())
    }

    /// Unrolled by hand, so that each direction has a branch of its own, which the CPU predicts far better than one in a loop.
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
            self.is_free[cell as usize] = false;
            self.end = cell;
            visit(self, Move { cell, pos: self.automaton.topology().pos_of(cell) })?;
            self.is_free[cell as usize] = true;
        }
        Ok(())
    }

    /// [`Self::try_for_each_move`], under any rules.
    #[inline(never)]
    fn try_general_moves<E>(&mut self, visit: &mut impl FnMut(&mut Self, Move) -> Result<(), E>) -> Result<(), E> {
        self.general_moves().try_for_each(|next| {
            self.push(next);
            visit(self, next)?;
            self.pop();
            Ok(())
        })
    }

    /// [`Self::moves`], under any rules.
    #[cold]
    fn general_moves(&self) -> Moves<'s> {
        let mut targets: &[Cell] = &[];
        let mut pending = 0;
        let mut overflow = Vec::new();
        if self.is_empty() {
            self.automaton.for_each_start(0..self.symbols.len() as Cell, |cell| overflow.push(cell));
        } else {
            let all = self.adjacency.of(self.end);
            let allows = |to| self.allows(self.end, to);
            targets = &all[..all.len().min(64)];
            pending = targets.iter().rev().fold(0, |bits, &to| 2 * bits + u64::from(allows(to)));
            overflow.extend(all[targets.len()..].iter().filter(|&&to| allows(to)));
        }
        let overflow = (!overflow.is_empty()).then(|| Box::new(overflow.into_iter()));
        Moves { automaton: self.automaton, targets, pending, overflow }
    }

    /// Whether the path may take the step. `to` must be in the adjacency row of `from`, and may be the sentinel.
    fn allows(&self, from: Cell, to: Cell) -> bool {
        let topology = self.automaton.topology();
        let mut move_sets = topology.move_sets().iter().zip(&self.ruled_out_at);
        (to as usize) < topology.cell_count()
            && (topology.may_reuse() || self.is_free[to as usize])
            && self.diagonals.allows(from, to)
            && (self.ruled_out_at.is_empty()
                || move_sets.any(|(&move_set, &ruled_out_at)| {
                    ruled_out_at == STILL_POSSIBLE && topology.has_step(move_set, from, to)
                }))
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
            self.record_visit(next.cell);
        }
        self.is_free[next.cell as usize] = false;
        self.earlier_ends.push(std::mem::replace(&mut self.end, next.cell));
    }

    /// What `push` must also do if the rules are not plain.
    #[cold]
    fn record_visit(&mut self, to: Cell) {
        self.visits[to as usize] += 1;
        if self.is_empty() {
            return;
        }
        self.diagonals.add(self.end, to);
        let topology = self.automaton.topology();
        for (&move_set, ruled_out_at) in topology.move_sets().iter().zip(&mut self.ruled_out_at) {
            if *ruled_out_at == STILL_POSSIBLE && !topology.has_step(move_set, self.end, to) {
                *ruled_out_at = self.earlier_ends.len();
            }
        }
    }

    /// Takes back the last cell, and returns where it was.
    #[inline]
    pub fn pop(&mut self) -> Option<Pos> {
        let cell = std::mem::replace(&mut self.end, self.earlier_ends.pop()?);
        self.is_free[cell as usize] = true;
        if !self.is_plain {
            self.forget_visit(cell);
        }
        Some(self.automaton.topology().pos_of(cell))
    }

    /// Undoes [`Self::record_visit`], after `cell` has been taken off the path.
    #[cold]
    fn forget_visit(&mut self, cell: Cell) {
        self.visits[cell as usize] -= 1;
        if !self.is_empty() {
            self.diagonals.remove(self.end, cell);
        }
        self.is_free[cell as usize] = self.visits[cell as usize] == 0;
        for ruled_out_at in &mut self.ruled_out_at {
            if *ruled_out_at == self.earlier_ends.len() {
                *ruled_out_at = STILL_POSSIBLE;
            }
        }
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
        self.earlier_ends.len()
    }

    /// Whether the path has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.earlier_ends.is_empty()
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
        Path::new(
            self.earlier_ends.iter().chain([&self.end]).skip(1).map(|&cell| self.automaton.topology().pos_of(cell)),
        )
    }
}

// Deriving it would demand `K: Clone`.
impl<K> Clone for Cursor<'_, K> {
    fn clone(&self) -> Self {
        Self {
            earlier_ends: self.earlier_ends.clone(),
            is_free: self.is_free.clone(),
            visits: self.visits.clone(),
            ruled_out_at: self.ruled_out_at.clone(),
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
