//! Character classes, as in a regular expression: positions of a sequence that several keys can fill.
//!
//! Each distinct class becomes a new symbol, with a bit set of the cells that match it. The engines then search for those
//! symbols as for any others.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::{InputError, Limit, LimitError, Searcher, Stop};
use crate::bits::{self, pack};
use crate::compile::{Automaton, MAX_SLOTS};
use crate::engine::Meter;
use crate::engine::pattern::{KeyTest, Requirement};
use crate::trie::{Interner, Symbol};

/// The cells of a class with up to this many symbols are found by joining those of each symbol, 64 cells at a time. For a
/// larger class, it is quicker to test each cell once.
const MAX_SYMBOLS_TO_JOIN: usize = 32;

/// The keys that may stand at one position of a [`PathMatch::classes`](crate::PathMatch::classes), or on one cell of a
/// [`Pattern`](crate::Pattern). Classes may overlap.
///
/// ```
/// use gridseek::{Class, Eight, Grid, PathMatch};
///
/// let grid: Grid<char> = "sit\nxza".parse()?;
/// let pattern = [
///     Class::is('s'),
///     Class::one_of("aeiou".chars()),
///     Class::when(|letter: &char| *letter > 'r'),
///     Class::any(),
/// ];
/// assert!(grid.search(Eight, PathMatch::classes(pattern).exists())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Class<'c, K>(Members<'c, K>);

#[derive(Clone)]
enum Members<'c, K> {
    Listed(Vec<K>),
    Tested(Arc<dyn KeyTest<K> + 'c>),
    Any,
}

impl<'c, K> Class<'c, K> {
    /// This key alone.
    pub fn is(key: K) -> Self {
        Self::one_of([key])
    }

    /// Any of these keys.
    pub fn one_of(keys: impl IntoIterator<Item = K>) -> Self {
        Self(Members::Listed(keys.into_iter().collect()))
    }

    /// The keys that pass `test`. A search for a path asks it once about each distinct key on the grid.
    pub fn when(test: impl Fn(&K) -> bool + Send + Sync + 'c) -> Self {
        Self(Members::Tested(Arc::new(test)))
    }

    /// Any key.
    pub fn any() -> Self {
        Self(Members::Any)
    }

    /// `None` if it requires nothing.
    pub(super) fn to_requirement(&self) -> Option<Requirement<'c, K>>
    where
        K: Clone,
    {
        match &self.0 {
            Members::Listed(keys) if keys.len() == 1 => Some(Requirement::Is(keys[0].clone())),
            Members::Listed(keys) => Some(Requirement::OneOf(keys.clone())),
            Members::Tested(test) => Some(Requirement::Passes(Arc::clone(test))),
            Members::Any => None,
        }
    }
}

impl<K: Eq + Hash> Class<'_, K> {
    /// A bit set of the symbols of its keys.
    fn symbols(&self, searcher: &Searcher<'_, K>, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let alphabet = &searcher.alphabet;
        let index = searcher.automaton.symbol_index(meter)?;
        let mut symbols = vec![0; alphabet.keys().len().div_ceil(64)];
        meter.spend(symbols.len())?;
        match &self.0 {
            Members::Listed(keys) => {
                for key in keys {
                    if let Some(symbol) = alphabet.get(key) {
                        bits::insert(&mut symbols, symbol.index());
                    }
                    meter.spend(1)?;
                }
            }
            Members::Any => bits::insert_range(&mut symbols, 0..alphabet.keys().len()),
            Members::Tested(test) => {
                // After a change, the alphabet still has keys that no cell holds. The caller's test must not see those.
                let held = (0..).map(Symbol).zip(alphabet.keys()).filter(|&(symbol, _)| index.count(symbol) > 0);
                for (symbol, key) in held {
                    if test.passes(key) {
                        bits::insert(&mut symbols, symbol.index());
                    }
                    meter.spend(1)?;
                }
            }
        }
        Ok(symbols)
    }
}

impl<K: fmt::Debug> fmt::Debug for Class<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Members::Listed(keys) => f.debug_tuple("Class").field(keys).finish(),
            Members::Tested(_) | Members::Any => f.debug_tuple("Class").finish_non_exhaustive(),
        }
    }
}

/// A sequence of classes. [`PathMatch::classes`](crate::PathMatch::classes) makes one.
#[derive(Clone, Debug)]
pub struct Classes<'c, K>(pub(super) Vec<Class<'c, K>>);

impl<K: Eq + Hash> Classes<'_, K> {
    /// Overwrites `sequence` with a symbol for each class, and returns an automaton in which those symbols match the right
    /// cells. `None` if the meter stopped first.
    pub(super) fn encode(
        &self,
        searcher: &Searcher<'_, K>,
        sequence: &mut Vec<Symbol>,
        meter: &mut Meter,
    ) -> Result<Option<Automaton>, InputError> {
        LimitError::check(Limit::WordLength, MAX_SLOTS, self.0.len())?;
        if self.0.is_empty() {
            Err(InputError::EmptySequence)
        } else {
            Ok(self.compile(searcher, sequence, meter).ok())
        }
    }

    fn compile(
        &self,
        searcher: &Searcher<'_, K>,
        sequence: &mut Vec<Symbol>,
        meter: &mut Meter,
    ) -> Result<Automaton, Stop> {
        // Classes with the same members get the same symbol.
        let mut distinct = Interner::default();
        let mut cell_sets = Vec::new();
        sequence.clear();
        for class in &self.0 {
            let members = class.symbols(searcher, meter)?;
            if distinct.get(&members).is_none() {
                append_cell_set(&searcher.automaton, &members, &mut cell_sets, meter)?;
            }
            sequence.push(distinct.intern(members));
        }
        searcher.automaton.with_classes(cell_sets, meter)
    }
}

/// Appends a bit set of the cells that hold any of `symbols` to `cell_sets`, in which the sets lie end to end.
fn append_cell_set(
    automaton: &Automaton,
    symbols: &[u64],
    cell_sets: &mut Vec<u64>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let index = automaton.symbol_index(meter)?;
    let start = cell_sets.len();
    let words = index.words();
    // A word takes 8 bytes, and as much again is allowed for the class's set of symbols. A set's offset must fit 32 bits.
    if 16 * (start + words) > meter.table_bytes().min(u32::MAX as usize) {
        return Err(meter.halt(Stop::Memory));
    }
    let members = || bits::ones_in(symbols).map(Symbol);
    if members().nth(MAX_SYMBOLS_TO_JOIN).is_some() {
        for chunk in automaton.symbols().chunks(64) {
            meter.spend(16)?;
            let mut is_member = [0; 64];
            for (flag, symbol) in is_member.iter_mut().zip(chunk) {
                *flag = u8::from(bits::contains(symbols, symbol.index()));
            }
            cell_sets.push(pack(&is_member));
        }
        return Ok(());
    }
    cell_sets.resize(start + words, 0);
    let mut matches = vec![0; words];
    for symbol in members() {
        index.write_matches(symbol, 0..words, &mut matches);
        for (word, matched) in cell_sets[start..].iter_mut().zip(&matches) {
            *word |= matched;
        }
        meter.spend(words)?;
    }
    Ok(())
}
