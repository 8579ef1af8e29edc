//! Each engine by itself against the naive search, whichever one [`DistinctSearch`](super::DistinctSearch) would choose.

use std::cell::Cell;
use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};

use super::backtrack::Backtracker;
use super::batched::{self, BatchedSearch};
use super::reachable::Reachable;
use super::task::Task;
use crate::compile::{Automaton, Diagonals};
use crate::engine::{BudgetLimits, Meter};
use crate::properties::setting::Setting;
use crate::properties::{below, check, naive, one_in, pick};
use crate::vector::with_each_instruction_set;
use crate::{Grid, Pos, Searcher};

const CASES: u64 = 400;
/// A case counts for an engine only if its answer has this many cells, so that the engine had some searching to do.
const LEAST_INTERESTING_LEN: usize = 3;

thread_local! {
    /// The cases that counted for each engine.
    static BATCHED_CASES: Cell<u64> = const { Cell::new(0) };
    static BACKTRACKER_CASES: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    grid: Grid<usize>,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::random(g);
        // With few symbols the memo meets many repeats. The rest lie either side of what a state, or one word of a set,
        // can hold.
        let symbols = pick(g, &[2, 3, 5, 5, 8, 8, 12, 47, 48, 64, 65, 300]);
        let is_in_order = one_in(g, 4);
        let symbol_at = |pos: Pos| {
            if is_in_order { (pos.row * setting.shape.cols() + pos.col) % symbols } else { below(g, symbols) }
        };
        let grid = Grid::from_fn(setting.shape, symbol_at).unwrap();
        Self { setting, grid }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let case = self.clone();
        Box::new(self.setting.simpler().into_iter().map(move |setting| case.with_setting(setting)))
    }
}

impl Case {
    /// Crops the grid to `setting`, which has no more rows or columns.
    fn with_setting(&self, setting: Setting) -> Self {
        Self { grid: Grid::from_fn(setting.shape, |pos| self.grid[pos]).unwrap(), setting }
    }

    /// The case, cropped until the naive search can finish it, and the length of its longest path.
    fn solved(mut self) -> (Self, usize) {
        loop {
            match naive::longest_distinct(&self.setting, &self.grid) {
                Some(len) => return (self, len),
                None => self = self.with_setting(self.setting.simpler().swap_remove(0)),
            }
        }
    }

    fn assert_is_longest(&self, path: &[Pos], wanted_len: usize, engine: &str) {
        let symbols: BTreeSet<usize> = path.iter().map(|&pos| self.grid[pos]).collect();
        assert_eq!(path.len(), wanted_len, "{engine}: {path:?}");
        assert_eq!(symbols.len(), path.len(), "{engine} repeats a symbol: {path:?}");
        assert!(self.setting.is_legal(path), "{engine} breaks the rules: {path:?}");
    }
}

/// The best path that `engine` finds over all the move sets, or `None` if it declines one of them by returning `false`.
fn run_engine(automaton: &Automaton, mut engine: impl FnMut(&mut Task<'_>) -> bool) -> Option<Vec<Pos>> {
    let meter = &mut Meter::new(&BudgetLimits::default());
    let mut reachable = Reachable::default();
    let mut best = Vec::new();
    for &move_set in automaton.topology().move_sets() {
        reachable.find(automaton, move_set, meter).unwrap();
        if !engine(&mut Task { automaton, move_set, reachable: &reachable, best: &mut best, meter }) {
            return None;
        }
    }
    Some(best.into_iter().map(|cell| automaton.pos_of(cell)).collect())
}

#[test]
fn each_engine_agrees_with_naive() {
    fn property(case: Case) {
        let (case, wanted_len) = case.solved();
        let searcher = Searcher::new(&case.grid, case.setting.rules()).unwrap();
        let automaton = &searcher.automaton;
        let blocks = automaton.topology().self_crossing_blocks();
        let is_interesting = wanted_len >= LEAST_INTERESTING_LEN;

        let mut backtracker = Backtracker::default();
        let path = run_engine(automaton, |task| {
            backtracker.run(task, Diagonals::new(blocks)).unwrap();
            true
        });
        case.assert_is_longest(&path.unwrap(), wanted_len, "backtracker");
        BACKTRACKER_CASES.set(BACKTRACKER_CASES.get() + u64::from(is_interesting));

        // The batched search knows nothing of crossings.
        if blocks.is_some() {
            return;
        }
        let mut batched = BatchedSearch::default();
        let mut has_run = false;
        with_each_instruction_set(|vectors| {
            let path = run_engine(automaton, |task| {
                let fits = batched::fits(automaton, task.reachable);
                if fits {
                    batched.run(task).unwrap();
                }
                fits
            });
            if let Some(path) = path {
                case.assert_is_longest(&path, wanted_len, &format!("batched with {vectors:?}"));
                has_run = true;
            }
        });
        BATCHED_CASES.set(BATCHED_CASES.get() + u64::from(has_run && is_interesting));
    }

    check(CASES, property as fn(Case));
    for (engine, cases) in [("backtracker", BACKTRACKER_CASES.get()), ("batched", BATCHED_CASES.get())] {
        println!("{engine}: {cases} of {CASES} cases");
        assert!(cases >= CASES / 5, "{engine} had searching to do in only {cases} of {CASES} cases");
    }
}
