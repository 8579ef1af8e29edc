//! Positions of a sequence that several keys can fill.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::{InputError, Limit, LimitError, Searcher, Stop};
use crate::bits::{self, pack};
use crate::compile::{Automaton, MAX_SLOTS};
use crate::engine::Meter;
use crate::trie::Symbol;

/// The keys that may stand at one position of a [`PathMatch::classes`](crate::PathMatch::classes). Classes may overlap.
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
    Tested(Arc<dyn Fn(&K) -> bool + Send + Sync + 'c>),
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

    /// The keys that pass `test`. A search asks it once about each distinct key on the grid.
    pub fn when(test: impl Fn(&K) -> bool + Send + Sync + 'c) -> Self {
        Self(Members::Tested(Arc::new(test)))
    }

    /// Any key.
    pub fn any() -> Self {
        Self::when(|_| true)
    }
}

impl<K: Eq + Hash> Class<'_, K> {
    /// A row of its symbols.
    fn symbols(&self, searcher: &Searcher<'_, K>, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let alphabet = &searcher.alphabet;
        let index = searcher.automaton.symbol_index(meter)?;
        let mut row = vec![0; alphabet.keys().len().div_ceil(64)];
        meter.spend(row.len())?;
        let mut add = |symbol: Option<usize>| {
            symbol.into_iter().for_each(|symbol| bits::insert(&mut row, symbol));
            meter.spend(1)
        };
        match &self.0 {
            Members::Listed(keys) => keys.iter().try_for_each(|key| add(alphabet.get(key).map(Symbol::index)))?,
            Members::Tested(test) => {
                // After a change, the alphabet still has keys that no cell holds. The caller's test must not see those.
                let held = (0..).map(Symbol).zip(alphabet.keys()).filter(|&(symbol, _)| index.count(symbol) > 0);
                for (symbol, key) in held {
                    add(test(key).then_some(symbol.index()))?;
                }
            }
        }
        Ok(row)
    }
}

impl<K: fmt::Debug> fmt::Debug for Class<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Members::Listed(keys) => f.debug_tuple("Class").field(keys).finish(),
            Members::Tested(_) => f.debug_tuple("Class").finish_non_exhaustive(),
        }
    }
}

/// A sequence of classes. [`PathMatch::classes`](crate::PathMatch::classes) makes one.
#[derive(Clone, Debug)]
pub struct Classes<'c, K>(pub(super) Vec<Class<'c, K>>);

impl<K: Eq + Hash> Classes<'_, K> {
    /// Writes a symbol for each position to `sequence`, and returns the grid as they see it. `None` if the meter stopped.
    pub(super) fn spell(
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
        let (mut known, mut rows) = (BTreeMap::new(), Vec::new());
        sequence.clear();
        for class in &self.0 {
            let (members, fresh) = (class.symbols(searcher, meter)?, Symbol(known.len() as u32));
            if !known.contains_key(&members) {
                add_cells(&searcher.automaton, &members, &mut rows, meter)?;
            }
            sequence.push(*known.entry(members).or_insert(fresh));
        }
        searcher.automaton.with_classes(rows, meter)
    }
}

/// Adds to `rows` one of the cells that hold any of `symbols`.
fn add_cells(automaton: &Automaton, symbols: &[u64], rows: &mut Vec<u64>, meter: &mut Meter) -> Result<(), Stop> {
    let index = automaton.symbol_index(meter)?;
    let (first, words) = (rows.len(), index.words());
    // Each row has a copy of its symbols too, and a row's place must fit 32 bits.
    if 16 * (first + words) > meter.table_bytes().min(u32::MAX as usize) {
        return Err(meter.halt(Stop::Memory));
    }
    let members = || (0..symbols.len()).flat_map(|place| bits::ones_at(place, symbols[place])).map(Symbol);
    if members().nth(32).is_some() {
        for cells in automaton.symbols().chunks(64) {
            meter.spend(16)?;
            let mut flags = [0; 64];
            flags
                .iter_mut()
                .zip(cells)
                .for_each(|(flag, symbol)| *flag = u8::from(bits::contains(symbols, symbol.index())));
            rows.push(pack(&flags));
        }
        return Ok(());
    }
    rows.resize(first + words, 0);
    let mut holders = vec![0; words];
    members().try_for_each(|symbol| {
        index.write_matches(symbol, 0..words, &mut holders);
        rows[first..].iter_mut().zip(&holders).for_each(|(word, holders)| *word |= holders);
        meter.spend(words)
    })
}
