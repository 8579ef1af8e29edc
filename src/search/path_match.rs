//! The strategies that look for one sequence.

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
/// With revisits that is the whole answer. With no cell twice it is only a filter, and a
/// backtracking walk does the rest, from the rarer end, trying first the cell with the fewest onward
/// moves. A walk that is getting nowhere has its trail reviewed: if the positions to come cannot
/// each have a free cell of their own, it backs out at once. A second walk from the other end then takes
/// turns with it, and on up to 64 cells both remember the sets of cells from which they failed.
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

/// Writes the symbols of `sequence`, and returns the grid. `None` if the meter stopped first.
#[inline]
fn spell<'s, K: Eq + Hash>(
    sequence: impl IntoIterator<Item: Borrow<K>>,
    searcher: &'s Searcher<'_, K>,
    symbols: &mut Vec<Symbol>,
    meter: &mut Meter,
) -> Spelled<'s> {
    const RUN: usize = 1 << 10;
    let mut keys = sequence.into_iter().map(|key| searcher.alphabet.get(key.borrow()).unwrap_or(Symbol::UNKNOWN));
    symbols.clear();
    loop {
        let before = symbols.len();
        symbols.extend(keys.by_ref().take(RUN));
        LimitError::check(Limit::WordLength, MAX_SLOTS, symbols.len())?;
        if symbols.len() - before < RUN {
            return if symbols.is_empty() {
                Err(InputError::EmptySequence)
            } else {
                Ok(Some(Cow::Borrowed(&searcher.automaton)))
            };
        } else if meter.spend(RUN).is_err() {
            return Ok(None);
        }
    }
}

fn spell_classes<'s, K: Eq + Hash>(
    sequence: Classes<'_, K>,
    searcher: &Searcher<'_, K>,
    symbols: &mut Vec<Symbol>,
    meter: &mut Meter,
) -> Spelled<'s> {
    Ok(sequence.spell(searcher, symbols, meter)?.map(Cow::Owned))
}

type Spelled<'s> = Result<Option<Cow<'s, Automaton>>, InputError>;

/// Spells a sequence, and puts `question` to the engines. `None` if the meter stopped first.
#[inline]
fn ask<'s, T>(
    Context { meter, scratch }: &mut Context<'_>,
    spell: impl FnOnce(&mut Vec<Symbol>, &mut Meter) -> Spelled<'s>,
    question: impl FnOnce(&mut SequenceSearch, &Automaton, &[Symbol], &mut Meter) -> T,
) -> Result<Option<T>, InputError> {
    let automaton = spell(&mut scratch.buffers.symbols, meter)?;
    Ok(automaton.map(|automaton| question(&mut scratch.engines.sequence, &automaton, &scratch.buffers.symbols, meter)))
}

/// The questions, for a kind of sequence that `$spell` takes.
macro_rules! strategies {
    ([$($bounds:tt)*], $sequence:ty, $spell:ident) => {
        impl<$($bounds)*> Strategy<K> for PathMatch<$sequence> {
            type Output = Option<Path>;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Option<Path>, InputError> {
                let spell = |symbols: &mut _, meter: &mut _| $spell(self.0, searcher, symbols, meter);
                let first = |search: &mut SequenceSearch, automaton: &Automaton, sequence: &[_], meter: &mut _| {
                    Some(automaton.path(search.matcher.first(automaton, sequence, meter).ok()??))
                };
                Ok(ask(context, spell, first)?.flatten())
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchExists<$sequence> {
            type Output = bool;

            #[inline]
            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<bool, InputError> {
                let spell = |symbols: &mut _, meter: &mut _| $spell(self.0, searcher, symbols, meter);
                Ok(ask(context, spell, SequenceSearch::exists)?.unwrap_or(false))
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchCount<$sequence> {
            type Output = PathCount;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
                let spell = |symbols: &mut _, meter: &mut _| $spell(self.0.sequence, searcher, symbols, meter);
                let count = |search: &mut SequenceSearch, automaton: &_, sequence: &[_], meter: &mut _| {
                    search.count(automaton, sequence, &SwapLimit::new(self.0.most), meter)
                };
                Ok(ask(context, spell, count)?.unwrap_or(PathCount::AtLeast(0)))
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchSwaps<$sequence> {
            type Output = Option<Match>;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Option<Match>, InputError> {
                let spell = |symbols: &mut _, meter: &mut _| $spell(self.sequence, searcher, symbols, meter);
                let first = |search: &mut SequenceSearch, automaton: &_, sequence: &[_], meter: &mut _| {
                    let path = search.first(automaton, sequence, &SwapLimit::new(self.most), meter)?;
                    Some(Match::new(automaton, path))
                };
                Ok(ask(context, spell, first)?.flatten())
            }
        }

        impl<$($bounds)*> Strategy<K> for PathMatchPaths<$sequence> {
            type Output = Paths;

            fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Paths, InputError> {
                let mut sequence = Vec::new();
                let automaton = $spell(self.0.sequence, searcher, &mut sequence, context.meter)?;
                // If the meter has stopped, the listing says so before it looks at the sequence.
                let automaton = automaton.map_or_else(|| searcher.automaton.clone(), Cow::into_owned);
                Ok(Paths::new(automaton, sequence, SwapLimit::new(self.0.most), context.meter.lend()))
            }
        }
    };
}

strategies!([K: Eq + Hash, I: IntoIterator<Item: Borrow<K>>], I, spell);
strategies!([K: Eq + Hash], Classes<'_, K>, spell_classes);
