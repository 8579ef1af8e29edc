//! Each engine of the enumeration, called directly, against the naive search.

use std::collections::{BTreeMap, BTreeSet};

use super::each_entry;
use super::follow::PathFollower;
use super::found::FoundEntries;
use super::hits::Hits;
use super::levels::{Batch, Levels, MAX_MOVE_SETS, StepAllowance};
use super::path_list::{EntryPath, PathList};
use super::query::{Outcome, TrieQuery};
use super::usage::UsageCounter;
use super::with_swaps::SwapEnumerator;
use super::worklist::Worklist;
use crate::compile::Automaton;
use crate::engine::Meter;
use crate::engine::sequence::{MatchedPath, Multiplier, Ranking, ScoreModel, SwapLimit};
use crate::grid::Pos;
use crate::properties::slots::{SlotCase, cells_of, unlimited};
use crate::properties::{check, check_that_it_applies, note_applied};
use crate::trie::{EntryId, Symbol, Trie};
use crate::vector::with_each_instruction_set;

/// A case's sequences as a trie, with the naive search's answers.
struct Solved {
    trie: Trie<Symbol>,
    automaton: Automaton,
    /// Of the entries that have any.
    paths: BTreeMap<EntryId, BTreeSet<Vec<Pos>>>,
    /// By entry.
    sequences: Vec<Vec<Symbol>>,
}

impl Solved {
    fn new(case: &SlotCase) -> Self {
        // With every symbol as an entry, the trie's alphabet is the grid's.
        let single_symbols = (0..case.symbol_count as u32).map(|symbol| vec![Symbol(symbol)]);
        let all: BTreeSet<Vec<Symbol>> = case.sequences.iter().cloned().chain(single_symbols).collect();
        let solved = all.into_iter().filter_map(|sequence| Some((case.paths(&sequence)?, sequence)));
        let (paths, sequences): (Vec<_>, Vec<_>) = solved.unzip();
        let trie = Trie::new(sequences.clone()).unwrap();
        let automaton = case.automaton_in(case.symbol_count, |symbol| trie.alphabet().get(&symbol).unwrap());
        let paths = (0..).map(EntryId).zip(paths).filter(|(_, paths)| !paths.is_empty()).collect();
        Self { trie, automaton, paths, sequences }
    }

    fn query(&self) -> TrieQuery<'_> {
        TrieQuery { automaton: &self.automaton, trie: self.trie.packed(), shortest: 1 }
    }

    fn entries(&self, hits: &Hits) -> Vec<EntryId> {
        let mut entries: Vec<EntryId> = hits.iter().map(|hit| hit.entry(self.trie.packed())).collect();
        entries.sort_unstable();
        entries
    }

    fn swept(&self) -> PathFollower {
        let mut follower = PathFollower::default();
        follower.found.begin_paths(self.trie.packed());
        follower.sweep_whole_grid(self.query(), &mut unlimited()).unwrap();
        follower
    }
}

#[test]
fn the_worklist_finds_the_entries() {
    fn property(case: SlotCase) {
        let solved = Solved::new(&case);
        let query = solved.query();
        with_each_instruction_set(|vectors| {
            let mut found = FoundEntries::default();
            found.begin_hits(query.trie);
            let outcome = Worklist::default().run(query.automaton, query.trie, found.hits_mut(), &mut unlimited());
            if outcome == Ok(Outcome::Finished) {
                assert!(solved.entries(found.hits()).iter().eq(solved.paths.keys()), "{vectors:?}");
                note_applied(true);
            }
        });
    }
    check_that_it_applies(300, property as fn(SlotCase));
}

#[test]
fn the_levels_give_every_path_of_the_entries_that_are_not_left_out() {
    fn property(case: SlotCase) {
        let solved = Solved::new(&case);
        let query = solved.query();
        // Every third entry stands for those that an earlier batch of starts has found.
        let mut earlier = FoundEntries::default();
        earlier.begin_hits(query.trie);
        for hit in solved.swept().found.hits().iter().step_by(3) {
            earlier.add(query.trie, hit.node(), &[]);
        }
        with_each_instruction_set(|vectors| {
            let meter = &mut unlimited();
            let mut levels = Levels::default();
            let mut wanted = solved.paths.clone();
            for is_pruned in [false, true] {
                if is_pruned {
                    levels.prune_found(query, earlier.hits(), meter).unwrap();
                    solved.entries(earlier.hits()).iter().for_each(|entry| _ = wanted.remove(entry));
                }
                let mut found: BTreeMap<EntryId, BTreeSet<Vec<Pos>>> = BTreeMap::new();
                let mut collect = |batch: Batch<'_>, _: &mut Meter| {
                    for (index, hit) in batch.hits().enumerate() {
                        let cells = cells_of(query.automaton, batch.trace(index, &mut vec![0; batch.max_path_len()]));
                        found.entry(hit.entry(query.trie)).or_default().insert(cells);
                    }
                    Ok(Outcome::Finished)
                };
                for move_sets in query.automaton.topology().move_sets().chunks(MAX_MOVE_SETS) {
                    assert_eq!(levels.load(query, move_sets, meter), Ok(Outcome::Finished));
                    let starts = 0..query.automaton.cell_count() as u32;
                    let outcome =
                        levels.run(query, starts, &mut StepAllowance::for_every_path(query.trie), &mut collect, meter);
                    assert_eq!(outcome, Ok(Outcome::Finished));
                }
                assert_eq!(found, wanted, "{vectors:?}");
                note_applied(is_pruned && !found.is_empty());
            }
        });
    }
    check_that_it_applies(200, property as fn(SlotCase));
}

#[test]
fn the_sweep_finds_a_path_for_each_entry() {
    fn property(case: SlotCase) {
        let solved = Solved::new(&case);
        let mut follower = solved.swept();
        assert!(solved.entries(follower.found.hits()).iter().eq(solved.paths.keys()));
        for path in follower.found.sorted(1) {
            assert!(solved.paths[&path.entry].contains(&cells_of(&solved.automaton, path.slots)));
        }
    }
    check(300, property as fn(SlotCase));
}

#[test]
fn searching_for_each_entry_alone_gives_its_paths_and_cells() {
    fn property(case: SlotCase) {
        let solved = Solved::new(&case);
        let query = solved.query();
        let meter = &mut unlimited();
        let PathFollower { found, matcher, .. } = &mut solved.swept();

        let mut list = PathList::default();
        each_entry::list_paths(query, found.hits(), None, &mut list, matcher, meter).unwrap();
        let mut listed: Vec<_> = list.iter().map(|path| (path.entry, cells_of(query.automaton, path.slots))).collect();
        listed.sort_unstable();
        let wanted =
            solved.paths.iter().flat_map(|(&entry, paths)| paths.iter().map(move |path| (entry, path.clone())));
        assert!(listed.into_iter().eq(wanted));

        let mut usage = UsageCounter::default();
        usage.begin(query);
        each_entry::count_usage(query, found.hits(), &mut usage, &mut Default::default(), matcher, meter).unwrap();
        for (cell, pos) in case.setting.shape.positions().enumerate() {
            let count =
                |test: &dyn Fn(&Vec<Pos>) -> bool| solved.paths.values().filter(|paths| paths.iter().any(test)).count();
            assert_eq!(usage.counts().starts[cell] as usize, count(&|path| path[0] == pos), "{pos}");
            assert_eq!(usage.counts().uses[cell] as usize, count(&|path| path.contains(&pos)), "{pos}");
        }
    }
    check(200, property as fn(SlotCase));
}

#[test]
fn searching_for_each_entry_alone_gives_its_best_path() {
    fn property(case: SlotCase) {
        let solved = Solved::new(&case);
        let query = solved.query();
        let multiplier = |pos: Pos| Multiplier { letter: 1 + pos.col as u64 % 3, word: 1 + pos.row as u64 % 2 };
        let multipliers: Vec<_> = case.setting.shape.positions().map(|pos| (pos, multiplier(pos))).collect();
        let model =
            ScoreModel::new(query.automaton, vec![2; case.symbol_count], &multipliers, &|_| 1, &mut unlimited());
        let ranking = &mut Ranking::Model(&model.unwrap());
        let found = &mut solved.swept().found;
        found.rank_the_rest(query, ranking);
        let first_scores: Vec<u64> = found.sorted(1).map(|path| path.score).collect();
        each_entry::improve_paths(query, ranking, 0, found, &mut Default::default(), &mut unlimited()).unwrap();

        let plain_score = |(path, tile_indices): (Vec<Pos>, Vec<usize>)| {
            let valued = tile_indices.iter().map(|&index| path[index]).filter(|&pos| !case.is_wildcard(pos));
            let sum: u64 = valued.map(|pos| 2 * multiplier(pos).letter).sum();
            sum * path.iter().map(|&pos| multiplier(pos).word).product::<u64>() + 1
        };
        for (path, first_score) in found.sorted(1).zip(first_scores) {
            let spellings = case.spellings(&solved.sequences[path.entry.index()]).unwrap();
            assert_eq!(Some(path.score), spellings.into_iter().map(plain_score).max());
            assert_eq!(path.score, ranking.score(query.trie, path.entry, MatchedPath::exact(path.slots)));
            assert!(solved.paths[&path.entry].contains(&cells_of(query.automaton, path.slots)));
            note_applied(path.score > first_score);
        }
    }
    check_that_it_applies(200, property as fn(SlotCase));
}

#[test]
fn the_levels_with_one_swap_agree_with_searching_for_each_entry() {
    fn property(case: SlotCase) {
        let solved = Solved::new(&case);
        let query = solved.query();
        let meter = &mut unlimited();
        let multiplier = |pos: Pos| Multiplier { letter: pos.col as u64 % 3, word: 1 + pos.row as u64 % 2 };
        let multipliers: Vec<_> = case.setting.shape.positions().map(|pos| (pos, multiplier(pos))).collect();
        let values = (0..case.symbol_count as u64).map(|symbol| symbol % 4).collect();
        let model = ScoreModel::new(query.automaton, values, &multipliers, &|_| 1, meter).unwrap();
        let cells = &query.automaton.symbols()[..query.automaton.cell_count()];
        let limit = SwapLimit::avoiding(1, cells, |&held| held == Symbol::HOLE);

        let mut follower = PathFollower::default();
        follower.found.begin_paths(query.trie);
        if follower.rank_with_one_swap(query, &limit, &mut Ranking::Model(&model), meter) != Ok(Outcome::Finished) {
            return;
        }
        let mut wanted = PathList::default();
        SwapEnumerator::default().best_paths(query, &limit, Ranking::Model(&model), None, &mut wanted, meter).unwrap();
        let summary = |path: EntryPath<'_>| (path.entry, path.score, path.swaps.len());
        let found: Vec<_> = follower.found.sorted(1).map(summary).collect();
        assert_eq!(found, Vec::from_iter(wanted.sorted().iter().map(summary)));
        note_applied(found.iter().any(|&(_, _, swaps)| swaps == 1));
    }
    check_that_it_applies(200, property as fn(SlotCase));
}
