//! **Exact cover**: the ways to split a grid into given paths, with each cell in exactly one.
//!
//! This is Knuth's Algorithm X with a memo, and with counters in place of dancing links. Paths on the same cells are
//! merged into one [*piece*](pieces). The search takes the uncovered cell that the fewest pieces still fit on, and tries
//! each of those. The number of ways to finish depends only on the uncovered cells, so the memo keeps it:
//!
//! ```text
//! grid     pieces            uncovered    fewest     tries
//! a b      ab cd ad bc       a b c d      a: 2       ab, ad
//! c d                        c d          c: 1       cd         one cover
//!                            b c          b: 1       bc         another, unless paths may not cross
//! ```
//!
//! Two diagonal steps cross if they are in the same *block* of 2x2 cells. Where that is forbidden, a piece also
//! *reserves* each block in which another could cross it, and no two pieces of a cover may reserve the same one. (In
//! Knuth's terms, blocks are secondary items.) A reserved block is part of the memo's key for as long as its other two
//! cells are uncovered.
//!
//! The problem is NP-hard. The memo makes counting fast on narrow grids, where few states arise, and helps little on wide
//! ones.

mod key_map;
mod partial_cover;
mod pieces;

use key_map::KeyMap;
use partial_cover::PartialCover;
use pieces::{Piece, Pieces};

use super::enumerate::PathList;
use crate::compile::{Automaton, Cell, Stop};
use crate::engine::{CountRange, Meter, PathCount};

/// What the meter is charged for entering a state, apart from the work that grows with its size.
const STEPS_PER_STATE: usize = 8;

/// A frame of the search's explicit stack: a state whose options are being tried.
#[derive(Clone, Copy)]
struct Frame {
    /// Where its untried options begin in [`ExactCover::options`].
    first_option: usize,
    uncovered_count: usize,
    /// The ways to cover its uncovered cells, summed over the options that are finished.
    count: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Counting,
    Listing,
}

/// A search for covers, which either counts them or lists them.
pub(crate) struct ExactCover {
    pieces: Pieces,
    partial: PartialCover,
    /// The bounds on the number of paths in a cover.
    range: CountRange,
    /// Empty before the search and after it.
    frames: Vec<Frame>,
    /// The option that each frame is trying. The last frame may be between two options, and have none.
    taken: Vec<Piece>,
    /// The untried options of each frame in turn.
    options: Vec<Piece>,
    /// By state, the ways to finish from it.
    memo: KeyMap,
    /// A buffer for the memo's key.
    key: Vec<u64>,
    /// The number of covers. `None` before the search, and 0 until it ends.
    total: Option<u64>,
    /// While the search is paused at a cover: for each piece in `taken`, which of its paths was listed last.
    path_choices: Vec<usize>,
}

impl ExactCover {
    /// Prepares to cover the cells that are neither barred nor holes with some of `paths`, whose number must be in `range`.
    pub(crate) fn new(
        automaton: &Automaton,
        paths: &PathList,
        is_hole: &dyn Fn(Cell) -> bool,
        range: CountRange,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        // If the budget ran out while `paths` were being listed, some may be missing.
        if let Some(stop) = meter.stop() {
            return Err(stop);
        }
        let pieces = Pieces::new(automaton, paths, is_hole, meter)?;
        let partial = PartialCover::new(&pieces, meter)?;
        Ok(Self {
            pieces,
            partial,
            range,
            frames: Vec::new(),
            taken: Vec::new(),
            options: Vec::new(),
            memo: KeyMap::default(),
            key: Vec::new(),
            total: None,
            path_choices: Vec::new(),
        })
    }

    /// The number of covers, or a lower bound if the meter stops.
    pub(crate) fn count(mut self, meter: &mut Meter) -> PathCount {
        let outcome = self.search(Mode::Counting, meter).map(|_| ());
        // After a stop, the covers found so far are spread over the frames. Add them up from the deepest, as `backtrack`
        // would.
        let mut unfinished = 0_u64;
        for (depth, frame) in self.frames.iter().enumerate().rev() {
            let path_count = self.taken.get(depth).map_or(0, |&piece| self.pieces.paths(piece).len() as u64);
            unfinished = frame.count.saturating_add(path_count.saturating_mul(unfinished));
        }
        PathCount::of(self.total.unwrap_or(0).saturating_add(unfinished), outcome)
    }

    /// The next cover, as indices into the list of paths.
    pub(crate) fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<usize>>, Stop> {
        // One set of pieces gives a cover for each choice of their paths. Those are counted through like the digits of a
        // number.
        let has_another_path = |depth: usize| self.path_choices[depth] + 1 < self.pieces.paths(self.taken[depth]).len();
        if let Some(depth) = (0..self.path_choices.len()).find(|&depth| has_another_path(depth)) {
            self.path_choices[..depth].fill(0);
            self.path_choices[depth] += 1;
        } else {
            // Leave the cover at which the search paused, if it has.
            if !self.path_choices.is_empty() {
                self.path_choices.clear();
                self.backtrack(1);
            }
            if !self.search(Mode::Listing, meter)? {
                return Ok(None);
            }
            self.path_choices.resize(self.taken.len(), 0);
        }
        meter.spend(1 + self.pieces.cell_count())?;
        let choices = self.taken.iter().zip(&self.path_choices);
        Ok(Some(choices.map(|(&piece, &choice)| self.pieces.paths(piece)[choice] as usize).collect()))
    }

    /// Starts or resumes the search. Returns whether it paused at a cover, which it does only when listing.
    fn search(&mut self, mode: Mode, meter: &mut Meter) -> Result<bool, Stop> {
        // The number of uncovered cells, if a state has just been entered and has no frame yet.
        let mut entered = None;
        if self.total.is_none() {
            self.total = Some(0);
            entered = Some(self.pieces.cell_count());
        }
        loop {
            if let Some(uncovered_count) = entered.take() {
                meter.spend(STEPS_PER_STATE)?;
                match self.known_count(uncovered_count) {
                    Some(1) if uncovered_count == 0 && mode == Mode::Listing => return Ok(true),
                    // The memo has only counts, so a listing can skip only the states that lead to no cover.
                    Some(count) if count == 0 || mode == Mode::Counting => self.backtrack(count),
                    Some(_) | None => {
                        self.frames.push(Frame { first_option: self.options.len(), uncovered_count, count: 0 });
                        self.partial.add_options(&self.pieces, &mut self.options, meter)?;
                    }
                }
            }
            let Some(&frame) = self.frames.last() else { return Ok(false) };
            let has_option = self.options.len() > frame.first_option;
            if has_option && let Some(piece) = self.options.pop() {
                self.partial.take(&self.pieces, piece, meter)?;
                self.taken.push(piece);
                entered = Some(frame.uncovered_count - self.pieces.cells(piece).len());
            } else {
                self.write_key();
                self.memo.insert(&self.key, frame.count, meter)?;
                self.frames.pop();
                self.backtrack(frame.count);
            }
        }
    }

    /// The ways to finish from the current state, if that needs no search.
    fn known_count(&mut self, uncovered_count: usize) -> Option<u64> {
        // The cover has the most paths if the rest are all of the smallest size, and the fewest if they are of the largest.
        let sizes = self.pieces.sizes();
        let has_too_few = self.taken.len() + uncovered_count / sizes.start() < self.range.least;
        let has_too_many =
            self.range.most.is_some_and(|most| self.taken.len() + uncovered_count.div_ceil(*sizes.end()) > most);
        if has_too_few || has_too_many {
            return Some(0);
        }
        if uncovered_count == 0 {
            return Some(1);
        }
        self.write_key();
        self.memo.get(&self.key)
    }

    /// Sets `self.key` to the current state. That includes the number of pieces taken, as far as the range makes it matter.
    fn write_key(&mut self) {
        self.key.clear();
        if let Some(taken_count) = self.range.tracked(self.taken.len()) {
            self.key.push(taken_count as u64);
        }
        self.partial.write_key(&mut self.key);
    }

    /// Leaves the current state, from which there were `count` ways to finish, by putting back the last piece.
    fn backtrack(&mut self, count: u64) {
        let Some((piece, frame)) = self.taken.pop().zip(self.frames.last_mut()) else {
            // No piece was taken, so this was the first state.
            self.total = Some(count);
            return;
        };
        self.partial.put_back(&self.pieces);
        frame.count = frame.count.saturating_add(count.saturating_mul(self.pieces.paths(piece).len() as u64));
    }
}
