//! Groups the entries that a grid cannot tell apart.
//!
//! A symbol that no slot holds is matched only by wildcards, so it does not matter which it is. On `?e/??`, both
//! `bed` and `hen` are `_e_`, and have the same paths. A board of wildcards thus has few different questions.

use std::collections::HashMap;

use super::query::TrieQuery;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::trie::{EntryId, Symbol};

/// Entries with the same paths.
pub(super) struct Equivalent {
    /// What they all spell, as far as the grid can tell.
    pub(super) sequence: Vec<Symbol>,
    /// Their indices in the list that was grouped.
    pub(super) members: Vec<usize>,
}

/// The groups come in the order of their first members.
pub(super) fn group(query: TrieQuery<'_>, entries: &[EntryId], meter: &mut Meter) -> Result<Vec<Equivalent>, Stop> {
    let index = query.automaton.symbol_index(meter)?;
    let as_seen = |symbol| if index.count(symbol) == 0 { Symbol::UNKNOWN } else { symbol };
    let mut groups: Vec<Equivalent> = Vec::new();
    let mut group_indices: HashMap<Vec<Symbol>, usize> = HashMap::new();
    let mut sequence = Vec::new();
    for (member, &entry) in entries.iter().enumerate() {
        sequence.clear();
        sequence.extend(query.trie.symbols(entry).map(as_seen));
        meter.spend(4 * sequence.len())?;
        match group_indices.get(&sequence) {
            Some(&group_index) => groups[group_index].members.push(member),
            None => {
                group_indices.insert(sequence.clone(), groups.len());
                groups.push(Equivalent { sequence: sequence.clone(), members: vec![member] });
            }
        }
    }
    Ok(groups)
}

/// A group of one for each entry.
pub(super) fn each_alone(
    query: TrieQuery<'_>,
    entries: &[EntryId],
    meter: &mut Meter,
) -> Result<Vec<Equivalent>, Stop> {
    let mut groups = Vec::new();
    for (member, &entry) in entries.iter().enumerate() {
        let sequence: Vec<Symbol> = query.trie.symbols(entry).collect();
        meter.spend(4 * sequence.len())?;
        groups.push(Equivalent { sequence, members: vec![member] });
    }
    Ok(groups)
}
