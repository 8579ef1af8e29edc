//! Each engine for one sequence, called directly, against the naive search.

use std::collections::BTreeSet;

use super::backtrack::{Backtracker, Filter, Halt};
use super::cell_usage::CellUsage;
use super::count::{WalkCounter, is_each_walk_one_path};
use super::layers::{BackwardLayers, Layer, has_walk};
use super::matcher::Matcher;
use super::query::SequenceQuery;
use crate::compile::{Reuse, Slot, Way};
use crate::properties::slots::{SlotCase, cells_of, unlimited};
use crate::properties::{check, check_that_it_applies, note_applied};
use crate::vector::with_each_instruction_set;

#[test]
fn layers_find_a_walk_exactly_when_there_is_one() {
    fn property(mut case: SlotCase) {
        case.setting = case.setting.with_reuse(Reuse::Revisit);
        case.setting.no_crossing = false;
        let automaton = case.automaton();
        for sequence in &case.sequences {
            let Some(paths) = case.paths(sequence) else { continue };
            with_each_instruction_set(|vectors| {
                let has_one = automaton.topology().move_sets().iter().any(|&move_set| {
                    let query = SequenceQuery::forward(&automaton, sequence, move_set);
                    has_walk(&query, &mut Default::default(), &mut unlimited()).unwrap()
                });
                assert_eq!(has_one, !paths.is_empty(), "{sequence:?} {vectors:?}");
            });
        }
    }
    check(200, property as fn(SlotCase));
}

#[test]
fn both_ways_to_step_a_layer_give_the_next_slots() {
    fn property(case: SlotCase) {
        let automaton = case.automaton();
        let meter = &mut unlimited();
        let words = automaton.symbol_index(meter).unwrap().words();
        for (sequence, way) in case.sequences.iter().zip(Way::BOTH.into_iter().cycle()) {
            let query = SequenceQuery::forward(&automaton, sequence, automaton.topology().move_sets()[0]);
            let symbol = sequence[query.last()];
            let [mut first, mut sparse, mut dense]: [Layer; 3] = Default::default();
            first.begin(&query, way, 0, meter).unwrap();
            let mut wanted = BTreeSet::new();
            for slot in first.slots() {
                automaton.for_each_next(way, query.move_set, slot, |next| {
                    wanted.extend(next.symbol.matches(symbol).then_some(next.slot));
                });
            }
            sparse.step_each(&first, &query, way, symbol, meter).unwrap();
            assert!(sparse.slots().eq(wanted.iter().copied()));
            with_each_instruction_set(|vectors| {
                dense.step_all(&first, &query, way, symbol, 0..words, meter).unwrap();
                assert!(dense.slots().eq(wanted.iter().copied()) && dense.len() == wanted.len(), "{vectors:?}");
            });
        }
    }
    check(300, property as fn(SlotCase));
}

#[test]
fn backtracking_through_checkpointed_layers_finds_every_path() {
    fn property(case: SlotCase, segment_len: u8) {
        let automaton = case.automaton();
        let meter = &mut unlimited();
        let mut layers = BackwardLayers::default();
        let mut backtracker = Backtracker::default();
        for sequence in &case.sequences {
            let Some(wanted) = case.paths(sequence) else { continue };
            let mut found = BTreeSet::new();
            for &move_set in automaton.topology().move_sets() {
                let query = SequenceQuery::forward(&automaton, sequence, move_set);
                if !layers.build_in_segments(&query, 1 + usize::from(segment_len % 4), meter).unwrap() {
                    continue;
                }
                let origins: Vec<Slot> = layers.layer(&query, 0, meter).unwrap().slots().collect();
                backtracker.reset(&automaton);
                backtracker.offer(&query, origins.into_iter(), meter).unwrap();
                while backtracker.run(&query, Filter::Backward(&mut layers), u64::MAX, meter) == Ok(Halt::Found) {
                    let mut slots = Vec::new();
                    backtracker.write_path(Way::Forward, &mut slots);
                    found.insert(cells_of(&automaton, &slots));
                }
            }
            assert_eq!(found, wanted, "{sequence:?}");
        }
    }
    check(300, property as fn(SlotCase, u8));
}

#[test]
fn counting_walks_counts_the_paths_where_it_is_used() {
    fn property(case: SlotCase) {
        let automaton = case.automaton();
        let meter = &mut unlimited();
        let mut counter = WalkCounter::default();
        for sequence in &case.sequences {
            if is_each_walk_one_path(&automaton, sequence, meter).unwrap()
                && let Some(paths) = case.paths(sequence)
            {
                let mut total = 0;
                counter.add_walks(&automaton, sequence, &mut total, meter).unwrap();
                assert_eq!(total, paths.len() as u64, "{sequence:?}");
                note_applied(total > 1);
            }
        }
    }
    check_that_it_applies(300, property as fn(SlotCase));
}

#[test]
fn pinning_alone_finds_the_cells_of_every_path() {
    fn property(case: SlotCase) {
        let automaton = case.automaton();
        let positions = |cells: &[u32]| BTreeSet::from_iter(cells.iter().map(|&cell| automaton.pos_of(cell)));
        let mut usage = CellUsage::default();
        for sequence in &case.sequences {
            let Some(paths) = case.paths(sequence) else { continue };
            usage.cells.clear(automaton.cell_count());
            usage.pin_each_slot(&mut Matcher::default(), &automaton, sequence, &mut unlimited()).unwrap();
            assert_eq!(positions(usage.cells.starts()), paths.iter().map(|path| path[0]).collect(), "{sequence:?}");
            assert_eq!(positions(usage.cells.uses()), paths.into_iter().flatten().collect(), "{sequence:?}");
        }
    }
    check(300, property as fn(SlotCase));
}
