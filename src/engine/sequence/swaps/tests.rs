//! Branch and bound under each table of bounds, against scoring every path.

use std::cmp::Reverse;

use super::{SwapLimit, SwapSearch, WildcardSwaps};
use crate::compile::Automaton;
use crate::engine::sequence::score::ScoreBounds;
use crate::engine::sequence::{Halt, MatchedPath, Multiplier, ScoreModel};
use crate::grid::Pos;
use crate::properties::slots::{SlotCase, unlimited};
use crate::properties::{check_that_it_applies, note_applied};
use crate::trie::Symbol;

fn value(symbol: Symbol) -> u64 {
    u64::from(symbol.0 * 3 + 1) % 5
}

fn multiplier(pos: Pos) -> Multiplier {
    let number = pos.row * 5 + pos.col * 3;
    Multiplier { letter: [1, 3, 1, 1, 0, 2, 1][number % 7], word: [1, 1, 2, 1, 1, 1, 3, 1, 1, 1, 0][number % 11] }
}

fn plain_score(case: &SlotCase, automaton: &Automaton, sequence: &[Symbol], path: MatchedPath<'_>) -> u64 {
    let mut sum = 0;
    for (position, (&slot, &symbol)) in (0..).zip(path.slots.iter().zip(sequence)) {
        let pos = automaton.pos_of(slot);
        if !case.is_wildcard(pos) || path.swaps.contains(&position) {
            sum += value(symbol) * multiplier(pos).letter;
        }
    }
    sum * automaton.path(path.slots).iter().map(|&pos| multiplier(pos).word).product::<u64>() + sequence.len() as u64
}

#[test]
fn every_table_of_bounds_leads_to_the_best_path() {
    fn property(case: SlotCase) {
        let automaton = case.automaton();
        let meter = &mut unlimited();
        let values = (0..case.symbol_count as u32).map(|symbol| value(Symbol(symbol))).collect();
        let multipliers: Vec<_> = case.setting.shape.positions().map(|pos| (pos, multiplier(pos))).collect();
        let model = ScoreModel::new(&automaton, values, &multipliers, &|len| len as u64, &mut unlimited()).unwrap();
        let mut search = SwapSearch::default();
        for (most_swaps, sequence) in (0..3).cycle().zip(&case.sequences) {
            let sequence = &sequence[..sequence.len().min(6 - most_swaps)];
            let swaps = SwapLimit::avoiding(most_swaps, &automaton.symbols()[..automaton.cell_count()], |&held| {
                held == Symbol::HOLE
            });
            if automaton.cell_count() > 70 || !search.layers.load(&automaton, sequence, &swaps, meter).unwrap() {
                continue;
            }
            let mut wanted = None;
            search.start_spellings(&automaton, WildcardSwaps::Tried);
            while let Some(path) = search.next_spelling(&automaton, meter).unwrap() {
                wanted = wanted.max(Some((plain_score(&case, &automaton, sequence, path), Reverse(path.swaps.len()))));
            }

            let SwapSearch { layers, search, bound_buffers, .. } = &mut search;
            let mut bounds = ScoreBounds::new(&model, &automaton, layers, None, bound_buffers, meter).unwrap().unwrap();
            for table_count in 0..4 {
                let mut best = None;
                bounds.to_beat = None;
                search.start(&automaton, layers, 0, WildcardSwaps::Tried);
                while search.run(&automaton, layers, Some(&bounds), u64::MAX, meter) == Ok(Halt::Found) {
                    assert_eq!(search.score(), plain_score(&case, &automaton, sequence, search.path()));
                    bounds.to_beat = Some(search.score());
                    best = Some((search.score(), Reverse(search.path().swaps.len())));
                }
                assert_eq!(best, wanted, "{sequence:?} with {most_swaps} swaps, after {table_count} tables");
                note_applied(table_count == 3 && best.is_some());
                if bounds.next_table_size(&automaton, meter).unwrap().is_none() {
                    break;
                }
                bounds.tighten(&automaton, meter).unwrap();
            }
        }
    }
    check_that_it_applies(200, property as fn(SlotCase));
}
