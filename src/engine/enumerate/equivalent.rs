//! Groups the entries that a grid cannot tell apart.
//!
//! A symbol that no slot holds is matched only by wildcards, so it does not matter which it is. On `?e/??`, both
//! `bed` and `hen` are `_e_`, and have the same paths. A board of wildcards thus has few different questions.

use std::collections::HashMap;

use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::enumerate::query::TrieQuery;
use crate::trie::{EntryId, Symbol};

/// Entries with the same paths.
pub(super) struct Equivalent<T> {
    /// What they all spell, as far as the grid can tell.
    pub(super) sequence: Vec<Symbol>,
    pub(super) members: Vec<T>,
}

impl<T> Equivalent<T> {
    /// A group of one.
    pub(super) fn alone(query: TrieQuery<'_>, entry: EntryId, member: T) -> Self {
        Self { sequence: query.trie.symbols(entry).collect(), members: vec![member] }
    }
}

/// The groups come in the order of their first members.
pub(super) fn group<T: Copy>(
    query: TrieQuery<'_>,
    members: impl Iterator<Item = T>,
    entry_of: impl Fn(T) -> EntryId,
    meter: &mut Meter,
) -> Result<Vec<Equivalent<T>>, Stop> {
    let index = query.automaton.symbol_index(meter)?;
    let (mut groups, mut places, mut sequence) =
        (Vec::<Equivalent<T>>::new(), HashMap::<Vec<Symbol>, usize>::new(), Vec::new());
    for member in members {
        sequence.clear();
        let as_seen = |symbol| if index.count(symbol) == 0 { Symbol::UNKNOWN } else { symbol };
        sequence.extend(query.trie.symbols(entry_of(member)).map(as_seen));
        meter.spend(4 * sequence.len())?;
        match places.get(&sequence) {
            Some(&place) => groups[place].members.push(member),
            None => {
                places.insert(sequence.clone(), groups.len());
                groups.push(Equivalent { sequence: sequence.clone(), members: vec![member] });
            }
        }
    }
    Ok(groups)
}
