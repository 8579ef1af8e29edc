//! A path that grows and shrinks under the rules, for searches of your own.

use std::fmt;
use std::iter::FusedIterator;

use super::Searcher;
use crate::compile::{Adjacency, Automaton, Cell, Way};
use crate::grid::{Path, Pos};
use crate::trie::Symbol;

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
///     for next in cursor.moves() {
///         cursor.push(next);
///         best = best.max(cursor.key(next) + most(cursor));
///         cursor.pop();
///     }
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
    path: Vec<Cell>,
    /// By cell, how often the path has been there. The gaps in the adjacency point to a last entry, which is never 0.
    visits: Vec<u32>,
    /// Whether a move is legal exactly if its cell has not been visited.
    is_simple: bool,
    /// By course of a straight rule, the length at which the path left it.
    left_at: Vec<usize>,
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
    targets: &'s [Cell],
    /// A bit for each of `targets` that is still to come.
    open: u64,
    /// The moves that do not fit those bits, the last first.
    listed: Vec<Cell>,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let cell = if self.open == 0 { self.listed.pop()? } else { self.targets[self.open.trailing_zeros() as usize] };
        self.open &= self.open.wrapping_sub(1);
        Some(Move { cell, pos: self.automaton.topology().pos_of(cell) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.open.count_ones() as usize + self.listed.len();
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
    /// An empty path, for a search of your own. It takes 4 bytes for each cell. The first one also makes a table of the
    /// steps, which the searcher keeps.
    pub fn cursor(&self) -> Cursor<'_, K> {
        let (automaton, topology) = (&self.automaton, self.automaton.topology());
        let mut visits = vec![0; topology.cell_count() + 1];
        visits[topology.cell_count()] = 1;
        let courses = if topology.courses().len() > 1 { topology.courses().len() } else { 0 };
        let is_simple = courses == 0 && !topology.may_reuse() && topology.adjacency().of(0).len() <= 64;
        let (adjacency, keys, symbols) = (topology.adjacency(), self.alphabet.keys(), automaton.symbols());
        Cursor {
            automaton,
            adjacency,
            keys,
            symbols,
            path: Vec::new(),
            visits,
            is_simple,
            left_at: vec![usize::MAX; courses],
        }
    }
}

impl<'s, K> Cursor<'s, K> {
    /// The moves that the rules allow next. For an empty path, those are the starts.
    #[inline]
    pub fn moves(&self) -> Moves<'s> {
        let Some(&end) = self.path.last().filter(|_| self.is_simple) else { return self.any_moves() };
        let targets = self.adjacency.of(end);
        let is_free = |to: Cell| u64::from(self.visits[to as usize] == 0);
        // The usual widths are unrolled.
        let open = match *targets {
            [a, b, c, d] => is_free(a) | is_free(b) << 1 | is_free(c) << 2 | is_free(d) << 3,
            _ => targets.iter().rev().fold(0, |open, &to| open << 1 | is_free(to)),
        };
        Moves { automaton: self.automaton, targets, open, listed: Vec::new() }
    }

    #[inline(never)]
    fn any_moves(&self) -> Moves<'s> {
        let (automaton, topology) = (self.automaton, self.automaton.topology());
        let mut moves = Moves { automaton, targets: &[], open: 0, listed: Vec::new() };
        if let Some(&end) = self.path.last() {
            moves.targets = self.adjacency.of(end);
            for (place, &to) in moves.targets.iter().enumerate().filter(|&(_, &to)| self.allows(end, to)) {
                if place < 64 { moves.open |= 1 << place } else { moves.listed.push(to) }
            }
        } else {
            automaton.for_each_start(0..topology.cell_count() as Cell, |cell| moves.listed.push(cell));
        }
        moves.listed.reverse();
        moves
    }

    /// `to` is in the adjacency of `from`.
    fn allows(&self, from: Cell, to: Cell) -> bool {
        let topology = self.automaton.topology();
        let mut courses = topology.courses().iter().zip(&self.left_at);
        (to as usize) < topology.cell_count()
            && (topology.may_reuse() || self.visits[to as usize] == 0)
            && (self.left_at.is_empty()
                || courses.any(|(&course, &left_at)| left_at == usize::MAX && topology.leads(course, from, to)))
    }

    /// The move to `pos`, if the rules allow it next.
    pub fn move_to(&self, pos: Pos) -> Option<Move> {
        let shape = self.automaton.topology().shape();
        let cell = shape.contains(pos).then(|| shape.index_of(pos) as Cell)?;
        let is_legal = match self.path.last() {
            None => self.automaton.can_start(cell),
            Some(&end) => self.adjacency.of(end).contains(&cell) && self.allows(end, cell),
        };
        is_legal.then_some(Move { cell, pos })
    }

    /// Lengthens the path. The move is not checked again.
    ///
    /// # Panics
    /// It may, as indexing does, if the move is from a larger grid.
    #[inline]
    pub fn push(&mut self, next: Move) {
        if !self.left_at.is_empty() {
            self.leave_courses(next.cell);
        }
        self.visits[next.cell as usize] += 1;
        self.path.push(next.cell);
    }

    fn leave_courses(&mut self, to: Cell) {
        let (topology, Some(&from)) = (self.automaton.topology(), self.path.last()) else { return };
        for (&course, left_at) in topology.courses().iter().zip(&mut self.left_at) {
            if *left_at == usize::MAX && !topology.leads(course, from, to) {
                *left_at = self.path.len();
            }
        }
    }

    /// Takes back the last cell, and returns where it was.
    #[inline]
    pub fn pop(&mut self) -> Option<Pos> {
        let cell = self.path.pop()?;
        self.visits[cell as usize] -= 1;
        self.left_at
            .iter_mut()
            .filter(|left_at| **left_at == self.path.len())
            .for_each(|left_at| *left_at = usize::MAX);
        Some(self.automaton.topology().pos_of(cell))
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
        self.path.len()
    }

    /// Whether the path has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.path.is_empty()
    }

    /// The last cell.
    #[inline]
    pub fn end(&self) -> Option<Pos> {
        self.path.last().map(|&cell| self.automaton.topology().pos_of(cell))
    }

    /// Whether the rules let the path end where it is.
    #[inline]
    pub fn can_end(&self) -> bool {
        self.path.last().is_some_and(|&cell| self.automaton.origins(Way::Backward).contains(cell))
    }

    /// Whether `pos` is on the path.
    #[inline]
    pub fn is_visited(&self, pos: Pos) -> bool {
        let shape = self.automaton.topology().shape();
        shape.contains(pos) && self.visits[shape.index_of(pos)] > 0
    }

    /// A copy of the path, unless it is empty.
    pub fn to_path(&self) -> Option<Path> {
        Path::new(self.path.iter().map(|&cell| self.automaton.topology().pos_of(cell)))
    }
}

impl<K> Clone for Cursor<'_, K> {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), visits: self.visits.clone(), left_at: self.left_at.clone(), ..*self }
    }
}

impl<K> fmt::Debug for Cursor<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cursor").field(&self.to_path()).finish()
    }
}
