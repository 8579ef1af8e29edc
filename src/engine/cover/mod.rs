//! **Covers**: the ways to split a grid into given paths, with each cell in one.
//!
//! Paths on the same cells are merged into one [*piece*](pieces). The search takes the open cell that the fewest pieces
//! still fit on, and tries each of those. What is left depends only on the open cells, so a memo keeps its count:
//!
//! ```text
//! grid     pieces            open       fewest     tries
//! a b      ab cd ad bc       a b c d    a: 2       ab, ad
//! c d                        c d        c: 1       cd         one cover
//!                            b c        b: 1       bc         another, unless paths may not cross
//! ```
//!
//! A piece also *claims* each block in which another could cross it. A claim is in the memo's key for as long as the
//! block's other two cells are open.
//!
//! [`Tallies`] keeps track of the pieces that still fit.

mod key_map;
mod pieces;
mod tallies;

use key_map::KeyMap;
use pieces::{Piece, Pieces};
use tallies::Tallies;

use super::enumerate::PathList;
use super::support::{CountRange, Meter, PathCount};
use crate::compile::{Automaton, Cell, Stop};

/// A state whose options are being tried.
#[derive(Clone, Copy)]
struct Fork {
    first_option: usize,
    open_cells: usize,
    /// The covers of its open cells, by the options done.
    count: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Counting,
    Listing,
}

/// A search for covers, which either counts them or lists them.
pub(crate) struct ExactCover {
    pieces: Pieces,
    tallies: Tallies,
    range: CountRange,
    /// Empty before the search and after it.
    forks: Vec<Fork>,
    /// One for each fork but the last, and for that too while its cover is being listed.
    taken: Vec<Piece>,
    options: Vec<Piece>,
    counts: KeyMap,
    key: Vec<u64>,
    /// `None` before the search.
    total: Option<u64>,
    /// For each piece of the cover being listed, which of its paths is shown.
    shown: Vec<usize>,
}

impl ExactCover {
    /// For the covers by `paths` of the cells that are neither barred nor holes, whose number of paths is in `range`.
    pub(crate) fn new(
        automaton: &Automaton,
        paths: &PathList,
        is_hole: &dyn Fn(Cell) -> bool,
        range: CountRange,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        // The catalogue of a search that has stopped may lack paths.
        meter.stop().map_or(Ok(()), Err)?;
        let pieces = Pieces::new(automaton, paths, is_hole, meter)?;
        let tallies = Tallies::new(&pieces, meter)?;
        let (forks, taken, options, key, shown) = Default::default();
        Ok(Self { pieces, tallies, range, forks, taken, options, counts: KeyMap::default(), key, total: None, shown })
    }

    pub(crate) fn count(mut self, meter: &mut Meter) -> PathCount {
        let outcome = self.search(Aim::Counting, meter).map(|_| ());
        let unfinished = self.forks.iter().enumerate().rev().fold(0, |below, (depth, fork)| {
            let ways = self.taken.get(depth).map_or(0, |&piece| self.pieces.paths(piece).len() as u64);
            fork.count.saturating_add(ways.saturating_mul(below))
        });
        PathCount::of(self.total.unwrap_or(0).saturating_add(unfinished), outcome)
    }

    /// The next cover, as the places of its paths in the catalogue.
    pub(crate) fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<usize>>, Stop> {
        let ways = |depth: usize| self.pieces.paths(self.taken[depth]).len();
        if let Some(depth) = (0..self.shown.len()).find(|&depth| self.shown[depth] + 1 < ways(depth)) {
            self.shown[..depth].fill(0);
            self.shown[depth] += 1;
        } else {
            if !std::mem::take(&mut self.shown).is_empty() {
                self.settle(1);
            }
            if !self.search(Aim::Listing, meter)? {
                return Ok(None);
            }
            self.shown = vec![0; self.taken.len()];
        }
        meter.spend(1 + self.pieces.cell_count())?;
        let path = |(&piece, &shown): (&Piece, &usize)| self.pieces.paths(piece)[shown] as usize;
        Ok(Some(self.taken.iter().zip(&self.shown).map(path).collect()))
    }

    /// Returns whether it paused at a cover, which it does only when listing.
    fn search(&mut self, aim: Aim, meter: &mut Meter) -> Result<bool, Stop> {
        let mut arrived_at = self.total.is_none().then(|| self.pieces.cell_count());
        self.total.get_or_insert(0);
        loop {
            if let Some(open_cells) = arrived_at.take() {
                meter.spend(8)?;
                match self.known_count(open_cells) {
                    Some(1) if open_cells == 0 && aim == Aim::Listing => return Ok(true),
                    Some(count) if count == 0 || aim == Aim::Counting => self.settle(count),
                    Some(_) | None => {
                        self.forks.push(Fork { first_option: self.options.len(), open_cells, count: 0 });
                        self.tallies.add_options(&self.pieces, &mut self.options, meter)?;
                    }
                }
            }
            let Some(&fork) = self.forks.last() else { return Ok(false) };
            let has_option = self.options.len() > fork.first_option;
            if let Some(piece) = self.options.pop_if(|_| has_option) {
                self.tallies.take(&self.pieces, piece, meter)?;
                self.taken.push(piece);
                arrived_at = Some(fork.open_cells - self.pieces.cells(piece).len());
            } else {
                self.write_key();
                self.counts.insert(&self.key, fork.count, meter)?;
                self.forks.pop();
                self.settle(fork.count);
            }
        }
    }

    /// The covers of what is left, if that needs no search.
    fn known_count(&mut self, open_cells: usize) -> Option<u64> {
        let (CountRange { least, most }, taken, sizes) = (self.range, self.taken.len(), self.pieces.sizes());
        if taken + open_cells / sizes.start() < least
            || most.is_some_and(|most| taken + open_cells.div_ceil(*sizes.end()) > most)
        {
            return Some(0);
        } else if open_cells == 0 {
            return Some(1);
        }
        self.write_key();
        self.counts.get(&self.key)
    }

    fn write_key(&mut self) {
        self.key.clear();
        self.key.extend(self.range.tracked(self.taken.len()).map(|taken| taken as u64));
        self.tallies.write_key(&mut self.key);
    }

    /// Puts back the last piece, after which there were `count` covers.
    fn settle(&mut self, count: u64) {
        let Some((piece, fork)) = self.taken.pop().zip(self.forks.last_mut()) else { return self.total = Some(count) };
        self.tallies.put_back(&self.pieces);
        fork.count = fork.count.saturating_add(count.saturating_mul(self.pieces.paths(piece).len() as u64));
    }
}
