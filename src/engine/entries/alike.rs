//! Groups the entries that a grid cannot tell apart.
//!
//! A symbol that no slot holds is matched only by wildcards, so it does not matter which it is. On `?e/??`, both
//! `bed` and `hen` are `_e_`, and have the same paths. A board of wildcards thus has few different questions.

use std::collections::HashMap;

use super::Quest;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::trie::{EntryId, Symbol};

/// Entries with the same paths.
pub(super) struct Alike<T> {
    /// What they all spell, as far as the grid can tell.
    pub(super) sequence: Vec<Symbol>,
    pub(super) members: Vec<T>,
}

/// The groups come in the order of their first members.
pub(super) fn group<T: Copy>(
    quest: Quest<'_>,
    members: impl Iterator<Item = T>,
    entry_of: impl Fn(T) -> EntryId,
    meter: &mut Meter,
) -> Result<Vec<Alike<T>>, Stop> {
    let index = quest.automaton.index(meter)?;
    let (mut groups, mut places, mut sequence) =
        (Vec::<Alike<T>>::new(), HashMap::<Vec<Symbol>, usize>::new(), Vec::new());
    for member in members {
        sequence.clear();
        let as_seen = |symbol| if index.count(symbol) == 0 { Symbol::UNKNOWN } else { symbol };
        sequence.extend(quest.trie.symbols(entry_of(member)).map(as_seen));
        meter.spend(4 * sequence.len())?;
        match places.get(&sequence) {
            Some(&place) => groups[place].members.push(member),
            None => {
                places.insert(sequence.clone(), groups.len());
                groups.push(Alike { sequence: sequence.clone(), members: vec![member] });
            }
        }
    }
    Ok(groups)
}
