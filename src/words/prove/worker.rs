//! What each thread does: it takes classes from a queue, and searches each in the way that suits its size.

use super::class::Class;
use super::graph::Graph;
use super::packing::{Fields, Term};
use super::problem::Problem;
use super::queue::Queue;
use super::radix_sort::sort;
use super::results::{Judge, Results};
use super::scale::Scale;
use super::search::Search;
use super::terms::{Lister, Source};
use super::tree::{Failure, Node, Tree, reserve};
use crate::compile::Stop;
use crate::engine::Meter;

/// A class of this many boards is quicker to try than to bound.
const SMALL_CLASS: u64 = 200;

/// What all threads need in order to bound a class.
pub(super) struct Bounding {
    pub(super) scale: Scale,
    graph: Graph,
}

impl Bounding {
    pub(super) fn new(problem: &Problem<'_>, threshold: u64, meter: &mut Meter) -> Result<Self, Stop> {
        let scale = Scale::new(problem, threshold, meter)?;
        Ok(Self { graph: Graph::new(problem, scale.longest_word, meter)?, scale })
    }
}

/// Works until the queue is empty or the meter stops. With no `bounding`, it tries every board.
pub(super) fn work(queue: &Queue<'_>, bounding: Option<&Bounding>, results: &Results<'_>, meter: &mut Meter) {
    let term_bits = 5 * results.problem.cells.len() as u32 + bounding.map_or(0, |it| it.scale.point_bits);
    // The caller learns of a stop from the meter.
    let _stopped = if term_bits <= u64::BITS {
        Worker::<u64>::new(results).run(queue, bounding, meter)
    } else {
        Worker::<u128>::new(results).run(queue, bounding, meter)
    };
}

pub(super) struct Worker<'p, T> {
    problem: &'p Problem<'p>,
    judge: Judge<'p>,
    lister: Lister<T>,
    /// For sorting.
    spare: Vec<T>,
    pub(super) tree: Tree,
}

impl<'p, T: Term> Worker<'p, T> {
    pub(super) fn new(results: &'p Results<'p>) -> Self {
        Self {
            problem: results.problem,
            judge: Judge::new(results),
            lister: Lister::default(),
            spare: Vec::new(),
            tree: Tree::default(),
        }
    }

    fn run(&mut self, queue: &Queue<'_>, bounding: Option<&Bounding>, meter: &mut Meter) -> Result<(), Failure> {
        while let Some(class) = queue.take(meter)? {
            let mut parts = vec![(class, 1.0)];
            while let Some((class, share)) = parts.pop() {
                let result = match bounding {
                    Some(bounding) if class.board_count() > SMALL_CLASS => self.search(&class, bounding, meter),
                    _ => self.try_each_board(&class, meter),
                };
                match result {
                    Ok(()) => queue.finish(share, meter),
                    Err(Failure::TooLarge) => {
                        parts.extend(class.split(self.problem).into_iter().flatten().map(|half| (half, share / 2.0)))
                    }
                    Err(Failure::Stopped) => return result,
                }
            }
        }
        Ok(())
    }

    fn try_each_board(&mut self, class: &Class<'_>, meter: &mut Meter) -> Result<(), Failure> {
        for letters in class.boards().filter(|letters| class.may_be_least(letters, 0)) {
            self.judge.judge(&letters, meter)?;
        }
        Ok(())
    }

    /// If it fails as too large, it has judged no board.
    pub(super) fn search(&mut self, class: &Class<'_>, bounding: &Bounding, meter: &mut Meter) -> Result<(), Failure> {
        let root = self.build_tree(class, bounding, meter)?;
        Search::new(class, &mut self.tree, &mut self.judge, &bounding.scale, meter).run(root, class.letters.len())
    }

    pub(super) fn build_tree(
        &mut self,
        class: &Class<'_>,
        bounding: &Bounding,
        meter: &mut Meter,
    ) -> Result<Node, Failure> {
        let Bounding { scale, graph } = bounding;
        // Each term takes its own room, as much for sorting, and about as much again for the paths. The tree gets three nodes for each.
        let capacity = meter.table_bytes() / (3 * size_of::<T>() + 3 * size_of::<Node>());
        let cells = class.letters.len();
        let fields = Fields::new(class, scale.point_bits);
        let source = Source { problem: self.problem, graph, points: &scale.points };
        self.lister.list(source, class, &fields, capacity, meter)?;

        let terms = &mut self.lister.terms;
        let len = terms.len();
        if self.spare.len() < terms.len() {
            let more = terms.len() - self.spare.len();
            reserve(&mut self.spare, more, capacity)?;
            self.spare.resize(terms.len(), T::default());
        }
        sort(terms, &mut self.spare[..len], scale.point_bits..fields.shifts[cells + 1], meter)?;
        self.tree.build(terms, &fields, cells, 3 * capacity, meter)
    }
}
