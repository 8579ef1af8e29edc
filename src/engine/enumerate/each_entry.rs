//! After an overrun, the entries on the grid are known, but not all their paths. These functions search for each entry by itself.

use super::equivalent::{self, Equivalent};
use super::found::FoundEntries;
use super::hits::Hits;
use super::path_list::{EntryPath, PathList};
use super::query::TrieQuery;
use super::usage::UsageCounter;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::{CellUsage, MatchedPath, Matcher, PathScorer, Ranking, SwapLimit, SwapSearch};
use crate::trie::EntryId;

/// Gives each entry of `found` its best path, unless that cannot score as much as `least_wanted`. They have all been ranked.
pub(super) fn improve_paths(
    query: TrieQuery<'_>,
    ranking: &mut Ranking<'_>,
    least_wanted: u64,
    found: &mut FoundEntries,
    search: &mut SwapSearch,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let improvable: Vec<usize> = (0..found.len()).filter(|&index| found.can_improve(index, least_wanted)).collect();
    let entries: Vec<EntryId> = improvable.iter().map(|&index| found.get(index).entry).collect();
    let groups = match ranking {
        // A symbol that only wildcards can play has no value, so equivalent entries have the same best path.
        Ranking::Model(_) => equivalent::group(query, &entries, meter)?,
        Ranking::Custom(_) => equivalent::each_alone(query, &entries, meter)?,
    };
    let mut best_slots: Vec<Slot> = Vec::new();
    for Equivalent { sequence, members } in groups {
        let EntryPath { entry, slots, score: mut best_score, .. } = found.get(improvable[members[0]]);
        slots.clone_into(&mut best_slots);
        let to_beat = best_score.max(least_wanted.saturating_sub(1));
        let is_hopeless = matches!(ranking, Ranking::Model(model) if model.upper_bound(&sequence) <= to_beat);
        // A search that is stopped still hands over the best path that it has found.
        let mut outcome = meter.spend(members.len() + sequence.len());
        if !is_hopeless && search.layers.load(query.automaton, &sequence, &SwapLimit::default(), meter)? {
            let mut keep = |path: MatchedPath<'_>, score| {
                path.slots.clone_into(&mut best_slots);
                best_score = score;
            };
            outcome = search.find_best(query.automaton, entry, ranking, Some(to_beat), &mut keep, meter);
        }
        for member in members {
            found.offer(improvable[member], &best_slots, best_score);
        }
        outcome?;
    }
    Ok(())
}

/// Adds every path of each of `hits` to `paths`.
pub(super) fn list_paths(
    TrieQuery { automaton, trie, shortest }: TrieQuery<'_>,
    hits: &Hits,
    mut scorer: Option<&mut (dyn PathScorer + '_)>,
    paths: &mut PathList,
    matcher: &mut Matcher,
    meter: &mut Meter,
) -> Result<(), Stop> {
    // A scorer must see every way to spell a path, to keep the best.
    let next = if scorer.is_some() { Matcher::next_spelling } else { Matcher::next_path };
    for hit in hits.iter().filter(|hit| hit.len(trie) >= shortest) {
        let entry = hit.entry(trie);
        matcher.start(automaton, &Vec::from_iter(trie.symbols(entry)), None, meter)?;
        while let Some(slots) = next(matcher, automaton, meter)? {
            paths.offer(automaton, entry, MatchedPath::exact(slots), scorer.as_deref_mut(), meter)?;
        }
    }
    Ok(())
}

/// Replaces the counts of `usage` with those of the `hits` that it wants.
pub(super) fn count_usage(
    query: TrieQuery<'_>,
    hits: &Hits,
    usage: &mut UsageCounter,
    cell_usage: &mut CellUsage,
    matcher: &mut Matcher,
    meter: &mut Meter,
) -> Result<(), Stop> {
    usage.forget_counts(query);
    let wanted = hits.iter().filter(|hit| usage.is_wanted(hit.node()));
    let entries: Vec<EntryId> = wanted.map(|hit| hit.entry(query.trie)).collect();
    for group in equivalent::group(query, &entries, meter)? {
        let cells = cell_usage.find(matcher, query.automaton, &group.sequence, meter)?;
        usage.add(cells.starts(), cells.uses(), group.members.len());
    }
    Ok(())
}
