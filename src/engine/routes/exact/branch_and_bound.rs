//! **Branch and bound**: depth-first search of the contracted graph, with its stack on the heap so that it can pause.
//!
//! It needs no tables and can apply every rule, so it is the last resort. It wins when paths are short or few, and loses to
//! dynamic programming when many paths lead to the same state.
//!
//! It abandons a path that could not beat the best even by taking every positive weight that is left. If paths may start
//! anywhere, it abandons one whose total is not positive, as Kadane's algorithm does: the rest would do as well alone. In a tour it also
//! watches the free nodes that have at most one free neighbour. Such a *dead end* can only come next or last, so three of
//! them rule out a tour.

use crate::compile::{Cell, Diagonals, Stop};
use crate::engine::Meter;
use crate::engine::routes::graph::Link;
use crate::engine::routes::incumbent::Incumbent;
use crate::engine::routes::problem::{Engine, Problem, Status};
use crate::engine::routes::semiring::Total;
use crate::engine::support::Node;
use crate::sort::sort_by_key;

/// A link of the current path, with sums over the path up to and including it.
#[derive(Clone, Copy, Default)]
struct Frame {
    link: Link,
    total: Total,
    /// The part of [`BranchAndBound::positive_weight`] that is in the path.
    positive_weight_used: Total,
    cells: usize,
    waypoints_visited: usize,
    /// Where its own candidates begin in [`BranchAndBound::candidates`].
    first_candidate: usize,
}

/// Which link to try first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveOrder {
    Any,
    /// Warnsdorff's rule, which finds long paths: go to the node with the fewest free neighbours.
    FewestOnwardMoves,
    Heaviest,
}

/// The numbers of free nodes that have at most one free neighbour.
#[derive(Clone, Copy, Default)]
struct DeadEnds {
    all: usize,
    /// Those on which no path may end, and which must therefore come next.
    unable_to_end: usize,
}

pub(crate) struct BranchAndBound<'a> {
    problem: &'a Problem<'a>,
    order: MoveOrder,
    path: Vec<Frame>,
    /// A stack of the links that are yet to be tried, from each node of the path.
    candidates: Vec<Link>,
    /// By cell.
    is_used: Vec<bool>,
    /// The path's diagonal steps, if it must not cross itself.
    diagonals: Diagonals,
    /// By cell, 1 for the first waypoint and so on, or 0. Empty if there are none.
    waypoint_numbers: Vec<u32>,
    /// By node. This and `dead_ends` are kept up only under [`MoveOrder::FewestOnwardMoves`].
    free_neighbours: Vec<u32>,
    dead_ends: DeadEnds,
    /// The sum of the positive weights of all nodes and links.
    positive_weight: Total,
    /// The most that one cell can add to a total.
    greatest_gain: Total,
    /// Whether the best path is wanted, and what is left of a path without its first cells is always one too.
    may_drop_prefixes: bool,
    count: u64,
    best_total: Option<Total>,
    best: Vec<Link>,
    /// How many links `best` has in common with the start of `path`, so that a new record copies only the rest.
    common_prefix: usize,
}

impl<'a> BranchAndBound<'a> {
    pub(crate) fn new(problem: &'a Problem<'a>, is_counting: bool) -> Self {
        let graph = &problem.contracted;
        let cell_count = problem.topology.cell_count();
        let order = match problem.range.most {
            _ if problem.is_tour => MoveOrder::FewestOnwardMoves,
            _ if is_counting => MoveOrder::Any,
            None if graph.weights.iter().all(|&weight| weight >= 0) => MoveOrder::FewestOnwardMoves,
            Some(_) | None => MoveOrder::Heaviest,
        };
        let node_weights = graph.weights.iter().map(|&weight| Total::from(weight));
        let corridor_weights = graph.edges.items.iter().map(|link| graph.corridor_weight(link.corridor));
        let mut waypoint_numbers = vec![0; if problem.waypoints.is_empty() { 0 } else { cell_count }];
        for (number, &cell) in (1..).zip(problem.waypoints) {
            waypoint_numbers[cell as usize] = number;
        }
        let mut search = Self {
            problem,
            order,
            path: Vec::new(),
            candidates: graph.starts().map(Link::starting_at).collect(),
            is_used: vec![false; cell_count],
            diagonals: Diagonals::new(problem.blocks),
            waypoint_numbers,
            free_neighbours: graph.nodes().map(|node| graph.neighbours.of(node).len() as u32).collect(),
            dead_ends: DeadEnds::default(),
            positive_weight: node_weights.chain(corridor_weights).map(|weight| weight.max(0)).sum(),
            greatest_gain: graph.heaviest_cell.max(0).into(),
            may_drop_prefixes: !is_counting
                && problem.range.least <= 1
                && problem.graph.nodes().all(|node| problem.graph.role(node).is_start),
            count: 0,
            best_total: None,
            best: Vec::new(),
            common_prefix: 0,
        };
        for node in graph.nodes() {
            search.count_if_dead_end(node, 1);
        }
        if order == MoveOrder::FewestOnwardMoves {
            search.sort_candidates(0);
        } else {
            search.candidates.reverse();
        }
        search
    }

    #[inline]
    fn is_free(&self, node: Node) -> bool {
        !self.is_used[self.problem.contracted.cell(node) as usize]
    }

    /// The two cells of the step from the path's end along `link`. `None` if paths may cross, or the path is empty.
    #[inline]
    fn step_that_may_cross(&self, link: Link) -> Option<[Cell; 2]> {
        let last = self.path.last().filter(|_| self.diagonals.forbids_crossing())?;
        Some([last.link.to, link.to].map(|node| self.problem.contracted.cell(node)))
    }

    /// The fewest cells after `node` on a path to an end.
    #[inline]
    fn cells_to_go(&self, node: Node) -> usize {
        self.problem.cells_to_end[self.problem.contracted.original_nodes[node as usize] as usize] as usize - 1
    }

    /// Adds `change` to the counts of dead ends, if `node` is one. It multiplies by the conditions, to save branches.
    #[inline]
    fn count_if_dead_end(&mut self, node: Node, change: isize) {
        let change = change * isize::from(self.free_neighbours[node as usize] < 2 && self.is_free(node));
        let is_end = self.problem.contracted.role(node).is_end;
        let DeadEnds { all, unable_to_end } = &mut self.dead_ends;
        *all = all.wrapping_add_signed(change);
        *unable_to_end = unable_to_end.wrapping_add_signed(change * isize::from(!is_end));
    }

    #[inline]
    fn set_used(&mut self, node: Node, is_used: bool) {
        let graph = &self.problem.contracted;
        if self.order != MoveOrder::FewestOnwardMoves {
            self.is_used[graph.cell(node) as usize] = is_used;
            return;
        }
        // Each node that changes is taken out of the counts before, and put back after.
        self.count_if_dead_end(node, -1);
        self.is_used[graph.cell(node) as usize] = is_used;
        self.count_if_dead_end(node, 1);
        for &other in graph.neighbours.of(node) {
            self.count_if_dead_end(other, -1);
            let free = &mut self.free_neighbours[other as usize];
            *free = if is_used { *free - 1 } else { *free + 1 };
            self.count_if_dead_end(other, 1);
        }
    }

    /// Sorts the candidates from index `first` on, so that the most promising is on top.
    fn sort_candidates(&mut self, first: usize) {
        let candidates = &mut self.candidates[first..];
        match self.order {
            MoveOrder::Any => {}
            MoveOrder::FewestOnwardMoves => {
                // In decreasing order of (free neighbours, node).
                let free_neighbours = |link: &Link| u64::from(self.free_neighbours[link.to as usize]);
                sort_by_key(candidates, |link| !(free_neighbours(link) << 32 | u64::from(link.to)));
            }
            MoveOrder::Heaviest => {
                // Flipping the sign bit makes unsigned numbers sort as the signed ones would.
                let weight =
                    |&link: &Link| self.problem.contracted.link_weight(link).clamp(i64::MIN.into(), i64::MAX.into());
                sort_by_key(candidates, |link| weight(link) as u64 ^ 1 << 63);
            }
        }
    }

    /// The bound: whether any extension of the path that ends in `frame` could beat the best.
    #[inline]
    fn could_improve(&self, frame: &Frame) -> bool {
        let by_length =
            self.problem.range.most.map_or(Total::MAX, |most| (most - frame.cells) as Total * self.greatest_gain);
        let by_weight_left = self.positive_weight - frame.positive_weight_used;
        let is_needless = self.may_drop_prefixes && frame.total <= 0;
        !is_needless && self.best_total.is_none_or(|best| frame.total + by_length.min(by_weight_left) > best)
    }

    /// Scores the path with `link` added, and descends into it unless it is pruned. Returns the steps to charge.
    #[inline]
    fn try_link(&mut self, link: Link, is_counting: bool) -> usize {
        let Problem { contracted: graph, range, .. } = self.problem;
        let parent = self.path.last().copied().unwrap_or_default();
        let waypoint = self.waypoint_numbers.get(graph.cell(link.to) as usize).map_or(0, |&number| number as usize);
        let frame = Frame {
            link,
            total: parent.total + graph.link_weight(link),
            positive_weight_used: parent.positive_weight_used
                + Total::from(graph.weights[link.to as usize].max(0))
                + graph.corridor_weight(link.corridor).max(0),
            cells: parent.cells + graph.link_len(link),
            waypoints_visited: parent.waypoints_visited + usize::from(waypoint > 0),
            first_candidate: self.candidates.len(),
        };
        let skips_a_waypoint = waypoint > frame.waypoints_visited;
        if skips_a_waypoint
            || range.most.is_some_and(|most| frame.cells + self.cells_to_go(link.to) > most)
            || self.step_that_may_cross(link).is_some_and(|[from, to]| !self.diagonals.allows(from, to))
        {
            return 1;
        }
        if frame.cells >= range.least && graph.role(link.to).is_end {
            self.count += 1;
            if !is_counting && Some(frame.total) > self.best_total {
                self.best.truncate(self.common_prefix);
                self.best.extend(self.path[self.common_prefix..].iter().map(|frame| frame.link).chain([link]));
                self.best_total = Some(frame.total);
                self.common_prefix = self.path.len();
            }
        }
        if range.most == Some(frame.cells) || !self.could_improve(&frame) {
            return 2;
        }
        if let Some([from, to]) = self.step_that_may_cross(link) {
            self.diagonals.add(from, to);
        }
        self.path.push(frame);
        self.set_used(link.to, true);
        let links = graph.edges.of(link.to);
        if !self.problem.is_tour || self.dead_ends.all <= 2 && self.dead_ends.unable_to_end <= 1 {
            for &next in links {
                if self.is_free(next.to) {
                    self.candidates.push(next);
                }
            }
            self.sort_candidates(frame.first_candidate);
        }
        2 + links.len() * if self.order == MoveOrder::FewestOnwardMoves { 4 } else { 1 }
    }

    fn search(&mut self, incumbent: &Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        while meter.steps() < pause_at && self.best_total < Some(incumbent.upper_bound()) {
            // Backtrack past the nodes that have no candidates left.
            while let Some(popped) = self.path.pop_if(|last| last.first_candidate == self.candidates.len()) {
                self.set_used(popped.link.to, false);
                if let Some([from, to]) = self.step_that_may_cross(popped.link) {
                    self.diagonals.remove(from, to);
                }
                self.common_prefix = self.common_prefix.min(self.path.len());
            }
            let Some(link) = self.candidates.pop() else { return Ok(Status::Finished) };
            meter.spend(self.try_link(link, incumbent.is_counting()))?;
        }
        Ok(Status::Paused)
    }
}

impl Engine for BranchAndBound<'_> {
    fn resume(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        // Another engine may have found a better path meanwhile, which tightens the bound.
        self.best_total = incumbent.best_total();
        let status = self.search(incumbent, pause_at, meter);
        incumbent.offer_count(self.count);
        if self.best_total > incumbent.best_total() {
            incumbent.offer_path(self.problem.contracted.cells_along(&self.best));
        }
        status
    }
}
