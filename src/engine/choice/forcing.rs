//! Moves the thresholds, so that tests reach every engine on small grids.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::{RouteEngine, Tuning};
use crate::engine::parts::{PARTS_RUN, Part};

thread_local! {
    pub(super) static TUNING: Cell<Tuning> = const { Cell::new(Tuning::DEFAULT) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Forcing {
    /// As users get it.
    None,
    /// Every engine hands over at once.
    Eager,
    /// Every table is tiny, so that engines hand over part of the way through.
    Cramped,
}

impl Forcing {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Eager, Self::Cramped];

    fn tuning(self) -> Tuning {
        match self {
            Self::None => Tuning::DEFAULT,
            Self::Eager => Tuning {
                spare_steps: 0,
                steps_per_node: 0,
                steps_per_start: 0,
                first_sweep: 3,
                steps_per_bound: 0,
                descent_steps: 0,
                excuses_scans: false,
                useless_paths: 0,
                sparse_ratio: 0,
                peeled_layers: 0,
                short_route: 0,
                route_slice: 50,
                narrow_states: 4,
                favourite: Some(RouteEngine::Frontier),
                ..Tuning::DEFAULT
            },
            Self::Cramped => Tuning {
                word_cells: 12,
                spare_steps: 40,
                steps_before_pruning: 0,
                start_batch: 4,
                depth: 4,
                held_items: 200,
                ring_bytes: 4000,
                first_sweep: 5,
                usage_marks: 30,
                bounds: 100,
                descent_steps: 1,
                useless_paths: 1,
                layer_words: 3,
                sparse_ratio: usize::MAX,
                endings: 4,
                batched_cells: 0,
                peeled_layers: 3,
                short_route: 0,
                route_slice: 20,
                favourite: Some(RouteEngine::Memoized),
                ..Tuning::DEFAULT
            },
        }
    }

    /// Runs `test` on this thread, and returns the parts that ran.
    pub(crate) fn run(self, test: impl FnOnce()) -> BTreeSet<Part> {
        TUNING.set(self.tuning());
        PARTS_RUN.take();
        test();
        TUNING.set(Tuning::DEFAULT);
        PARTS_RUN.take()
    }
}
