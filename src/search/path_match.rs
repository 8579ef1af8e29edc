//! The strategies that look for one sequence.
//!
//! Each first *encodes* the sequence, of keys or of classes, as symbols, and then calls [`SequenceSearch`].

use std::borrow::{Borrow, Cow};
use std::hash::Hash;

use super::{Class, Classes, Context, InputError, Limit, LimitError, Match, PathCount, Paths, Searcher, Strategy};
use crate::compile::{Automaton, MAX_SLOTS};
use crate::engine::Meter;
use crate::engine::sequence::{SequenceSearch, SwapLimit};
use crate::grid::Path;
use crate::trie::Symbol;

/// **Memoized path match**: does this sequence lie along a path, and where?
///
/// The answer is the first path found, or `None`. [`exists`](Self::exists), [`count`](Self::count)
/// and [`paths`](Self::paths) ask the related questions. With [`classes`](Self::classes), a position may take several keys,
/// and with [`max_swaps`](Self::max_swaps) a few may take any.
///
/// ```
/// use gridseek::{Eight, Grid, PathCount, PathMatch, Reuse, Rules};
///
/// let grid: Grid<char> = "URLPM\nXPRET\nGIAET\nXTNZY\nXOQRS".parse()?;
/// let revisits = Rules::new(Eight).reuse(Reuse::Revisit);
/// let path = grid.search(revisits, PathMatch::new("REPEAT".chars()))?;
/// assert_eq!(path.map(|path| path.len()), Some(6));
/// assert_eq!(
///     grid.search(Eight, PathMatch::new("GIRL".chars()).count())?,
///     PathCount::Exact(1)
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
/// The memo is a set of cells for each position: those on which the sequence can stand there. Each
/// set is the one before, shifted one step in every direction and masked by the next symbol, 64
/// cells at a time.
///
/// With revisits that is the whole answer. With no cell twice it is only a filter, and backtracking
/// does the rest, from the rarer end, trying first the cell with the fewest onward moves. A search that is
/// getting nowhere looks ahead: if the positions to come cannot each have a free cell of their own, it
/// backs out at once.
///
/// # Complexity
/// With revisits, O(cells × length) time. With no cell twice the problem is NP-hard: long sequences
/// of few symbols on grids full of holes can take exponential time, as can counting or listing
/// their paths. Give such searches a [`Budget`](crate::Budget).
///
/// Memory is O(cells + length) for `exists` on winding paths with revisits. Otherwise it is a bit for each cell
/// and position up to 8 MB, and 3√length bits for each cell past that.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatch<I>(I);

/// Answers with a `bool`. [`PathMatch::exists`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchExists<I>(I);

/// Answers with a [`PathCount`]. [`PathMatch::count`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchCount<I>(PathMatchSwaps<I>);

/// Answers with [`Paths`]. [`PathMatch::paths`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchPaths<I>(PathMatchSwaps<I>);

/// Answers with a [`Match`], or `None`. [`PathMatch::max_swaps`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchSwaps<I> {
    sequence: I,
    most: usize,
}

impl<I: IntoIterator> PathMatch<I> {
    /// Looks for `sequence`, which holds keys or references to them. A search refuses an empty one.
    pub fn new(sequence: I) -> Self {
        Self(sequence)
    }
}

impl<'c, K> PathMatch<Classes<'c, K>> {
    /// Looks for a sequence in which each position is a [`Class`] of keys. A search refuses an empty one.
    pub fn classes(sequence: impl IntoIterator<Item = Class<'c, K>>) -> Self {
        Self(Classes(sequence.into_iter().collect()))
    }
}

impl<I> PathMatch<I> {
    /// Asks only whether there is a path, which with revisits is quicker.
    pub fn exists(self) -> PathMatchExists<I> {
        PathMatchExists(self.0)
    }

    /// Asks how many paths there are. They are counted without being listed if cells may be revisited,
    /// if the lines are straight, or if the sequence has no key twice.
    ///
    /// Even then, they are listed if [crossings](crate::Rules::no_crossing) must be checked, or if one sequence of cells can
    /// match in two ways, as when two directions of a straight rule share a step.
    pub fn count(self) -> PathMatchCount<I> {
        self.max_swaps(0).count()
    }

    /// Asks for every path, lazily.
    ///
    /// ```
    /// use gridseek::{Eight, Grid, PathMatch};
    ///
    /// let grid: Grid<char> = "to\not".parse()?;
    /// for path in grid.search(Eight, PathMatch::new("too".chars()).paths())?.take(2) {
    ///     assert_eq!(path?.len(), 3);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paths(self) -> PathMatchPaths<I> {
        self.max_swaps(0).paths()
    }

    /// Lets up to `most` positions stand on a cell that does not match. The answer is a path with the fewest such *swaps*.
    ///
    /// ```
    /// use gridseek::{Eight, Grid, PathMatch, Pos, Rules};
    ///
    /// let (grid, lines) = ("otxer".parse::<Grid<char>>()?, Rules::new(Eight).straight());
    /// let misprint = grid.search(lines, PathMatch::new("otter".chars()).max_swaps(1))?;
    /// assert_eq!(misprint.expect("it is nearly there").swaps(), [Pos::new(0, 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// It keeps `most + 1` sets of cells for each position and, under straight rules, direction. If they would pass the
    /// budget's [`memory`](crate::Budget::memory), it gives up.
    pub fn max_swaps(self, most: usize) -> PathMatchSwaps<I> {
        PathMatchSwaps { sequence: self.0, most }
    }
}

impl<I> PathMatchSwaps<I> {
    /// Asks how many paths there are, with any number of swaps up to the most.
    pub fn count(self) -> PathMatchCount<I> {
        PathMatchCount(self)
    }

    /// Asks for every path, lazily. [`Paths::with_swaps`] adds their swaps.
    pub fn paths(self) -> PathMatchPaths<I> {
        PathMatchPaths(self)
    }
}

/// The automaton in which to look for an encoded sequence, or `None` if the meter stopped first. Keys use the searcher's own
/// automaton, and classes need a new one.
type Encoded<'s> = Result<Option<Cow<'s, Automaton>>, InputError>;

/// Overwrites `symbols` with those of `sequence`.
#[inline]
fn encode_keys<'s, K: Eq + Hash>(
    sequence: impl IntoIterator<Item: Borrow<K>>,
    searcher: &'s Searcher<'_, K>,
    symbols: &mut Vec<Symbol>,
    meter: &mut Meter,
) -> Encoded<'s> {
    // The iterator may be endless, so the length and the budget are checked after each chunk.
    const CHUNK: usize = 1 << 10;
    let mut rest = sequence.into_iter().map(|key| searcher.alphabet.get(key.borrow()).unwrap_or(Symbol::UNKNOWN));
    symbols.clear();
    loop {
        let len_before = symbols.len();
        symbols.extend(rest.by_ref().take(CHUNK));
        LimitError::check(Limit::WordLength, MAX_SLOTS, symbols.len())?;
        if symbols.len() - len_before < CHUNK {
            break;
        }
        if meter.spend(CHUNK).is_err() {
            return Ok(None);
        }
    }
    if symbols.is_empty() { Err(InputError::EmptySequence) } else { Ok(Some(Cow::Borrowed(&searcher.automaton))) }
}

/// A searcher's grid has no wildcards, so such a sequence is absent. Seeing that first saves indexing the grid.
#[inline]
fn has_unknown_key(sequence: &[Symbol]) -> bool {
    sequence.contains(&Symbol::UNKNOWN)
}

/// [`encode_keys`], for classes.
fn encode_classes<'s, K: Eq + Hash>(
    sequence: Classes<'_, K>,
    searcher: &Searcher<'_, K>,
    symbols: &mut Vec<Symbol>,
    meter: &mut Meter,
) -> Encoded<'s> {
    Ok(sequence.encode(searcher, symbols, meter)?.map(Cow::Owned))
}

/// Encodes a sequence into the scratch, and calls `question` with it. `None` if the meter stopped first.
#[inline]
fn ask<'s, T>(
    Context { meter, scratch }: &mut Context<'_>,
    encode: impl FnOnce(&mut Vec<Symbol>, &mut Meter) -> Encoded<'s>,
    question: impl FnOnce(&mut SequenceSearch, &Automaton, &[Symbol], &mut Meter) -> T,
) -> Result<Option<T>, InputError> {
    let automaton = encode(&mut scratch.buffers.symbols, meter)?;
    Ok(automaton.map(|automaton| question(&mut scratch.engines.sequence, &automaton, &scratch.buffers.symbols, meter)))
}

/// Implements the five strategies for one type of sequence, which the function `$encode` turns into symbols.
macro_rules! strategies {
    ([$($bounds:tt)*], $sequence:ty, $encode:ident) => {
        impl<$($bounds)*> Strategy<K> for PathMatch<$sequence> {
            type Output = Option<Path>;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Option<Path>, InputError> {
                let encode = |symbols: &mut _, meter: &mut _| $encode(self.0, searcher, symbols, meter);
                let first = |search: &mut SequenceSearch, automaton: &Automaton, sequence: &[_], meter: &mut _| {
                    if has_unknown_key(sequence) {
                        return None;
                    }
                    Some(automaton.path(search.matcher.first(automaton, sequence, meter).ok()??))
                };
                Ok(ask(context, encode, first)?.flatten())
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchExists<$sequence> {
            type Output = bool;

            #[inline]
            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<bool, InputError> {
                let encode = |symbols: &mut _, meter: &mut _| $encode(self.0, searcher, symbols, meter);
                let exists = |search: &mut SequenceSearch, automaton: &_, sequence: &[_], meter: &mut _| {
                    !has_unknown_key(sequence) && search.exists(automaton, sequence, meter)
                };
                Ok(ask(context, encode, exists)?.unwrap_or(false))
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchCount<$sequence> {
            type Output = PathCount;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
                let encode = |symbols: &mut _, meter: &mut _| $encode(self.0.sequence, searcher, symbols, meter);
                let count = |search: &mut SequenceSearch, automaton: &_, sequence: &[_], meter: &mut _| {
                    search.count(automaton, sequence, &SwapLimit::new(self.0.most), meter)
                };
                Ok(ask(context, encode, count)?.unwrap_or(PathCount::AtLeast(0)))
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchSwaps<$sequence> {
            type Output = Option<Match>;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Option<Match>, InputError> {
                let encode = |symbols: &mut _, meter: &mut _| $encode(self.sequence, searcher, symbols, meter);
                let first = |search: &mut SequenceSearch, automaton: &_, sequence: &[_], meter: &mut _| {
                    let path = search.first(automaton, sequence, &SwapLimit::new(self.most), meter)?;
                    Some(Match::new(automaton, path))
                };
                Ok(ask(context, encode, first)?.flatten())
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchPaths<$sequence> {
            type Output = Paths;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Paths, InputError> {
                let mut sequence = Vec::new();
                let automaton = $encode(self.0.sequence, searcher, &mut sequence, context.meter)?;
                // If the meter has stopped, any automaton will do: the iterator reports the stop before it searches.
                let automaton = automaton.map_or_else(|| searcher.automaton.clone(), Cow::into_owned);
                Ok(Paths::new(automaton, sequence, SwapLimit::new(self.0.most), context.meter.lend()))
            }
        }
    };
}

strategies!([K: Eq + Hash, I: IntoIterator<Item: Borrow<K>>], I, encode_keys);
strategies!([K: Eq + Hash], Classes<'_, K>, encode_classes);
