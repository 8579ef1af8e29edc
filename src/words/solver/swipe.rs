use std::cmp::Reverse;
use std::ops::Range;

use super::solution::Scored;
use super::{FoundWord, Solution, Solver};
use crate::grid::{Path, Pos};
use crate::search::{PathError, Speller};
use crate::trie::NodeId;
use crate::words::{Board, Play};

/// A swipe that spells a word. [`Solver::check`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swipe(Solution);

impl Swipe {
    /// The word, scored along the swipe. Of several readings, the first that scores most.
    pub fn word(&self) -> FoundWord<'_> {
        self.readings().min_by_key(|word| Reverse(word.score())).expect("a swipe spells a word")
    }

    /// Every word that it spells: more than one only through a wildcard or an either-or tile.
    pub fn readings(&self) -> impl ExactSizeIterator<Item = FoundWord<'_>> + Clone {
        self.0.words()
    }
}

/// Why a swipe is not a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SwipeError {
    /// The path breaks a rule: it is off the board, in a hole, not adjacent, reused and so on.
    #[error(transparent)]
    Path(#[from] PathError),
    /// It has fewer letters than [`Solver::min_len`].
    #[error("it is too short")]
    TooShort,
    /// It is not a word, but some listed word begins with it.
    #[error("it is only the start of a word")]
    Prefix,
    /// It is not a word, and none begins with it.
    #[error("it is not a word")]
    NotAWord,
}

/// Past this many, readings of the same letters are merged, or they could double at each tile. They
/// differ only in which tile gives which letter, so only a score can be lost, never a word.
const MAX_READINGS: usize = 1 << 12;

/// One way to read the swipe so far.
#[derive(Clone, Copy)]
struct Reading {
    node: NodeId,
    length: usize,
    /// The reading of one tile fewer.
    before: usize,
    /// Its last tile may only end a word.
    is_closed: bool,
}

impl Solver<'_> {
    /// The word that a player's `path` spells, with its score along that path.
    ///
    /// Nothing is compiled or searched, so the board's size costs nothing and no budget applies: call
    /// it on every move of a finger. Each wildcard multiplies the readings, up to one for each
    /// prefix in the dictionary.
    ///
    /// ```
    /// use gridseek::Pos;
    /// use gridseek::words::{Dictionary, Solver, SwipeError};
    ///
    /// let (solver, board) =
    ///     (Solver::new(&Dictionary::from_words(["cats"])?), "ca/st".parse()?);
    /// let path = [Pos::new(0, 0), Pos::new(0, 1), Pos::new(1, 1), Pos::new(1, 0)];
    /// assert_eq!(solver.check(&board, &path[..3]), Err(SwipeError::Prefix));
    /// assert_eq!(solver.check(&board, &path)?.word().score(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// With the first reason that applies, in the order of [`SwipeError`]'s variants. Only
    /// [`PathError::WrongEnd`] comes last, since a swipe may go on from there.
    pub fn check(&self, board: &Board, path: &[Pos]) -> Result<Swipe, SwipeError> {
        let ending = match self.rules.check_with_holes(board.shape(), path, |pos| board[pos].is_hole()) {
            Err(error) if !matches!(error, PathError::WrongEnd(_)) => return Err(error.into()),
            ending => ending,
        };
        let (trie, mut speller) = (self.dictionary.trie(), Speller::default());
        let mut readings = Vec::with_capacity(path.len() + 1);
        readings.push(Reading { node: NodeId::ROOT, length: 0, before: 0, is_closed: false });
        let (mut last, mut most_letters) = (0..1, 0);
        for &pos in path {
            most_letters += self.read_tile(board, pos, last.clone(), &mut readings, &mut speller);
            last = last.end..readings.len();
        }
        if most_letters < self.min_len.max(1) {
            return Err(SwipeError::TooShort);
        }

        let mut words = Vec::new();
        for reading in readings[last.clone()].iter().filter(|reading| reading.length >= self.min_len) {
            let Some(entry) = trie.entry_at(reading.node) else { continue };
            let (mut letter_cells, mut so_far) = (vec![Pos::default(); reading.length], reading);
            for &pos in path.iter().rev() {
                letter_cells[readings[so_far.before].length..so_far.length].fill(pos);
                so_far = &readings[so_far.before];
            }
            let play = Play { word: self.dictionary.word_at(entry), board, path, letter_cells: &letter_cells };
            words.push(Scored {
                entry,
                score: self.scoring.score(&play),
                path: Path::from_search(path.iter().copied()),
            });
        }
        if words.is_empty() {
            let is_prefix = readings[last].iter().any(|reading| !reading.is_closed && !trie.is_leaf(reading.node));
            return Err(if is_prefix { SwipeError::Prefix } else { SwipeError::NotAWord });
        }
        words.sort_by_key(|scored| (scored.entry, Reverse(scored.score)));
        words.dedup_by_key(|scored| scored.entry);
        ending.map(|()| Swipe(Solution::new(&self.dictionary, words))).map_err(SwipeError::Path)
    }

    /// Extends the `last` readings by the tile at `pos`, and returns the most letters that it has.
    fn read_tile(
        &self,
        board: &Board,
        pos: Pos,
        last: Range<usize>,
        readings: &mut Vec<Reading>,
        speller: &mut Speller,
    ) -> usize {
        let (trie, tile, mut most_letters) = (self.dictionary.trie(), &board[pos], 0);
        for side in tile.sides() {
            let symbols = self.dictionary.alphabet().spell(side.letters, speller);
            most_letters = most_letters.max(symbols.len());
            for before in last.clone() {
                let Reading { node, length, is_closed, .. } = readings[before];
                if is_closed || length > 0 && !side.placement.may_follow() {
                    continue;
                }
                let is_closed = !side.placement.may_precede();
                let mut reach =
                    |node, letters: usize| readings.push(Reading { node, length: length + letters, before, is_closed });
                if tile.is_wildcard() {
                    trie.for_each_branch(node, |branch| reach(branch.node, 1));
                } else if let Some(node) = symbols
                    .iter()
                    .try_fold(node, |node, &symbol| trie.child(node, symbol))
                    .filter(|_| !symbols.is_empty())
                {
                    reach(node, symbols.len());
                }
            }
        }
        if readings.len() - last.end > MAX_READINGS {
            let mut newest = readings.split_off(last.end);
            newest.sort_by_key(|reading| (reading.node, reading.is_closed));
            newest.dedup_by_key(|reading| (reading.node, reading.is_closed));
            readings.append(&mut newest);
        }
        most_letters
    }
}
