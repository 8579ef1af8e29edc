//! The matcher's help for hard searches, on searches small enough for the naive one.

use super::{Matcher, Stage};
use crate::compile::Reuse;
use crate::engine::sequence::Halt;
use crate::engine::sequence::backtrack::Filter;
use crate::properties::slots::{SlotCase, cells_of, unlimited};
use crate::properties::{check_that_it_applies, note_applied};

/// Asks for help after every step, where the matcher itself would wait for hundreds.
#[test]
fn the_lookahead_never_cuts_off_a_path() {
    fn property(mut case: SlotCase) {
        case.setting = case.setting.with_reuse(Reuse::Never);
        let automaton = case.automaton();
        let meter = &mut unlimited();
        let mut matcher = Matcher::default();
        for sequence in &case.sequences {
            let Some(wanted) = case.paths(sequence) else { continue };
            let mut found = Vec::new();
            matcher.start(&automaton, sequence, None, meter).unwrap();
            while let Some(query) = matcher.target.query(&automaton) {
                match matcher.backtracker.run(&query, Filter::None, 0, meter).unwrap() {
                    Halt::Found => {
                        matcher.backtracker.write_path(query.way, &mut matcher.slots);
                        found.push(cells_of(&automaton, &matcher.slots));
                    }
                    Halt::Exhausted if matcher.offer_origins(&automaton, meter).unwrap() => {}
                    Halt::Paused if matcher.back_out_if_hopeless(&automaton, meter).unwrap() => {
                        let is_hopeless = matcher
                            .target
                            .query(&automaton)
                            .is_some_and(|query| !matcher.lookahead.may_finish(&query, &matcher.slots, meter).unwrap());
                        note_applied(is_hopeless);
                    }
                    Halt::Exhausted | Halt::Paused => matcher.next_move_set(&automaton),
                }
            }
            found.sort_unstable();
            found.dedup();
            assert!(found.iter().eq(&wanted), "{sequence:?}");
        }
    }
    check_that_it_applies(200, property as fn(SlotCase));
}

#[test]
fn help_that_comes_during_a_listing_loses_and_repeats_no_path() {
    fn property(case: SlotCase) {
        let automaton = case.automaton();
        let meter = &mut unlimited();
        let mut matcher = Matcher::default();
        for sequence in &case.sequences {
            let Some(wanted) = case.paths(sequence) else { continue };
            let mut found = Vec::new();
            matcher.start(&automaton, sequence, None, meter).unwrap();
            matcher.steps_until_help = 0;
            while let Some(slots) = matcher.next_path(&automaton, meter).unwrap() {
                found.push(cells_of(&automaton, slots));
                note_applied(matcher.stage == Stage::Filtered);
                matcher.steps_until_help = 0;
            }
            found.sort_unstable();
            assert!(found.iter().eq(&wanted), "{sequence:?}");
        }
    }
    check_that_it_applies(200, property as fn(SlotCase));
}
