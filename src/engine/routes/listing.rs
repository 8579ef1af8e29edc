//! Lists routes or tours one at a time, by depth-first search.
//!
//! Plain backtracking can spend for ever among paths that have walled themselves in. So at a fork it first looks ahead, by a
//! breadth-first search of the free nodes, and turns back unless the path could still be finished.
//!
//! Whenever it knows a whole path, it follows that *guide* first, with no more looking. For routes the look ahead finds one, as in
//! Read and Tarjan's algorithm, so with no minimum length the wait for each path is polynomial. For tours it is only a filter, and
//! the first tour may be far harder to find than the next. So the other engines supply the first guide.
//!
//! A minimum length defeats that look ahead, which knows only the shortest way to an end. So a search that stalls builds a table of
//! the walks of each length. With that, the wait is polynomial wherever every walk is a path.

use super::graph::{Graph, NO_NODE};
use super::problem::Scope;
use crate::compile::{Automaton, Cell, Diagonals, Stop};
use crate::engine::support::{Lists, Node, UNREACHED};
use crate::engine::{CountRange, Meter};
use crate::sort::sort_by_key;

/// A count that may stop at this many paths, or fewer, first tries listing them. On a wide grid, nothing else gets as far as a second.
pub(super) const MOST_LISTED: u64 = 1 << 10;
/// It waits this many steps for each path, for each cell of the grid.
pub(super) const PATIENCE_PER_CELL: u64 = 1 << 10;

/// For each cell of the path: its frame, and an allowance for the candidates that wait beside it.
const BYTES_PER_CELL: usize = 64;

/// A node of the current path.
#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// Where the nodes that may follow it begin in [`Lister::candidates`].
    first_candidate: usize,
}

pub(crate) struct Lister {
    graph: Graph,
    range: CountRange,
    may_reuse: bool,
    /// For tours, each node's successors and predecessors. `None` for routes.
    tour_neighbours: Option<Lists<Node>>,
    waypoints: Vec<Cell>,
    /// By cell.
    is_waypoint: Vec<bool>,
    waypoints_visited: usize,
    /// A stack of the cells that are yet to be followed, with the next on top.
    guide: Vec<Cell>,
    /// By node, from [`Graph::cells_to_end`].
    cells_to_end: Vec<u32>,
    /// For each `n` from 2 to the minimum length, and then by node: the fewest cells of a walk from it to an end that has at least
    /// `n`. Empty until the search has stalled.
    long_walks: Vec<u32>,
    path: Vec<Frame>,
    cells: Vec<Cell>,
    /// A stack of the nodes that are yet to be tried, from each node of the path.
    candidates: Vec<Node>,
    /// By cell. All `false` if cells may be reused.
    is_used: Vec<bool>,
    /// The nodes off the path on which it may end.
    free_ends: usize,
    diagonals: Diagonals,
    /// The queue of a look ahead, and by node the one that it came from, or [`NO_NODE`] if it has not been reached.
    reached: Vec<Node>,
    reached_from: Vec<Node>,
}

impl Lister {
    /// `guide` is empty, or a path within `scope`.
    pub(crate) fn new(
        automaton: &Automaton,
        scope: Scope<'_>,
        mut guide: Vec<Cell>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let topology = automaton.topology();
        let graph = match *topology.move_sets() {
            [move_set] => Graph::new(automaton, move_set, meter)?,
            _ => Graph::of_all_move_sets(automaton, meter)?,
        };
        let (graph, range, waypoints, tour_neighbours) = match scope {
            Scope::Lengths(range) => (graph.trimmed(range.most, meter)?, range, &[][..], None),
            Scope::Tours(waypoints) => {
                let (graph, range) = scope.prune(graph, topology, meter)?;
                let neighbours = graph.neighbours(meter)?.into_owned();
                (graph, range, waypoints, Some(neighbours))
            }
        };
        let mut is_waypoint = vec![false; topology.cell_count()];
        for &cell in waypoints {
            is_waypoint[cell as usize] = true;
        }
        guide.reverse();
        let mut lister = Self {
            range,
            may_reuse: topology.may_reuse() && tour_neighbours.is_none(),
            tour_neighbours,
            waypoints: waypoints.to_vec(),
            is_waypoint,
            waypoints_visited: 0,
            guide,
            cells_to_end: graph.cells_to_end(meter)?,
            long_walks: Vec::new(),
            path: Vec::new(),
            cells: Vec::new(),
            candidates: Vec::new(),
            is_used: vec![false; topology.cell_count()],
            free_ends: graph.roles.iter().filter(|role| role.is_end).count(),
            diagonals: Diagonals::new(topology.self_crossing_blocks()),
            reached: Vec::new(),
            reached_from: vec![NO_NODE; graph.len()],
            graph,
        };
        let mut starts: Vec<Node> = lister.graph.starts().filter(|&node| lister.may_come_next(node)).collect();
        starts.reverse();
        lister.candidates = starts;
        lister.put_guide_on_top(0);
        Ok(lister)
    }

    /// The cells of the next path. `None` once there are no more, or if the meter passes `pause_at` steps first.
    pub(crate) fn next_path(&mut self, pause_at: u64, meter: &mut Meter) -> Result<Option<&[Cell]>, Stop> {
        let mut stalled_at = meter.steps().saturating_add(self.long_walks_cost(meter));
        while meter.steps() < pause_at {
            if meter.steps() > stalled_at {
                self.find_long_walks(meter)?;
                stalled_at = u64::MAX;
            }
            while self.path.last().is_some_and(|last| last.first_candidate == self.candidates.len()) {
                self.pop();
            }
            let Some(node) = self.candidates.pop() else { break };
            // The table of long walks may be newer than the candidate.
            if !self.can_end_in_time(node, self.path.len()) {
                continue;
            }
            self.push(node);
            // Memory in proportion to the grid is not counted against the budget.
            meter.hold(self.path.len().saturating_sub(self.graph.len()) * BYTES_PER_CELL)?;
            self.add_candidates(node, meter)?;
            if self.path.len() >= self.range.least && self.graph.role(node).is_end {
                meter.spend(self.path.len() / 4)?;
                return Ok(Some(&self.cells));
            }
        }
        Ok(None)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.candidates.is_empty()
    }

    #[inline]
    fn is_free(&self, node: Node) -> bool {
        !self.is_used[self.graph.cell(node) as usize]
    }

    fn push(&mut self, node: Node) {
        let cell = self.graph.cell(node);
        if let Some(&last) = self.cells.last() {
            self.diagonals.add(last, cell);
        }
        self.is_used[cell as usize] = !self.may_reuse;
        self.free_ends -= usize::from(!self.may_reuse && self.graph.role(node).is_end);
        self.waypoints_visited += usize::from(self.is_waypoint[cell as usize]);
        self.cells.push(cell);
        self.path.push(Frame { node, first_candidate: self.candidates.len() });
    }

    fn pop(&mut self) {
        let Some((frame, cell)) = self.path.pop().zip(self.cells.pop()) else { return };
        if let Some(&last) = self.cells.last() {
            self.diagonals.remove(last, cell);
        }
        self.is_used[cell as usize] = false;
        self.free_ends += usize::from(!self.may_reuse && self.graph.role(frame.node).is_end);
        self.waypoints_visited -= usize::from(self.is_waypoint[cell as usize]);
    }

    #[inline]
    fn may_come_next(&self, node: Node) -> bool {
        let cell = self.graph.cell(node);
        self.is_free(node)
            && self.can_end_in_time(node, self.path.len())
            && (!self.is_waypoint[cell as usize] || self.waypoints[self.waypoints_visited] == cell)
            && self.cells.last().is_none_or(|&last| self.diagonals.allows(last, cell))
    }

    /// Whether a path that has `cells_before` cells and then `node` could reach an end with a length that is allowed.
    #[inline]
    fn can_end_in_time(&self, node: Node, cells_before: usize) -> bool {
        let cells_to_end = match self.range.least.saturating_sub(cells_before).checked_sub(2) {
            Some(row) if !self.long_walks.is_empty() => self.long_walks[row * self.graph.len() + node as usize],
            Some(_) | None => self.cells_to_end[node as usize],
        };
        cells_to_end != UNREACHED && self.range.most.is_none_or(|most| cells_before + cells_to_end as usize <= most)
    }

    /// The steps that [`Self::find_long_walks`] would take, or `u64::MAX` if it is done, of no use, or too large.
    fn long_walks_cost(&self, meter: &Meter) -> u64 {
        let rows = self.range.least - 1;
        let bytes = rows.saturating_mul(4 * self.graph.len());
        let is_wanted = rows > 0 && self.long_walks.is_empty() && self.tour_neighbours.is_none();
        let steps = (rows as u64).saturating_mul((self.graph.len() + self.graph.edges.items.len()) as u64);
        if is_wanted && bytes <= meter.table_bytes() / 2 { steps } else { u64::MAX }
    }

    fn find_long_walks(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut table = Vec::with_capacity((self.range.least - 1) * self.graph.len());
        let mut shorter = self.cells_to_end.clone();
        for _ in 1..self.range.least {
            for node in self.graph.nodes() {
                let successors = self.graph.edges.of(node);
                meter.spend(1 + successors.len())?;
                let onward = successors.iter().map(|&next| shorter[next as usize]).min();
                table.push(onward.map_or(UNREACHED, |cells| cells.saturating_add(1)));
            }
            shorter.copy_from_slice(&table[table.len() - self.graph.len()..]);
        }
        self.long_walks = table;
        Ok(())
    }

    /// Adds the nodes that may follow `tip`, which is the last of the path, with the most promising on top.
    fn add_candidates(&mut self, tip: Node, meter: &mut Meter) -> Result<(), Stop> {
        let mut candidates = std::mem::take(&mut self.candidates);
        let first = candidates.len();
        let successors = self.graph.edges.of(tip);
        candidates.extend(successors.iter().filter(|&&next| self.free_ends > 0 && self.may_come_next(next)));
        // A tour goes by Warnsdorff's rule, to the node with the fewest onward moves. A route makes for the nearest end.
        sort_by_key(&mut candidates[first..], |&node| match &self.tour_neighbours {
            Some(neighbours) => !(neighbours.of(node).iter().filter(|&&other| self.is_free(other)).count() as u64),
            None => !u64::from(self.cells_to_end[node as usize]),
        });
        let is_fork = candidates.len() > first + 1;
        self.candidates = candidates;
        meter.spend(2 + 2 * successors.len())?;
        if self.guide.is_empty() && is_fork && !self.may_reuse && !self.can_finish(tip, meter)? {
            self.candidates.truncate(first);
        }
        self.put_guide_on_top(first);
        Ok(())
    }

    /// Takes the guide's next cell, and moves it to the top of the candidates from index `first` on.
    fn put_guide_on_top(&mut self, first: usize) {
        let Some(wanted) = self.guide.pop() else { return };
        let candidates = &mut self.candidates[first..];
        match candidates.iter().position(|&node| self.graph.cell(node) == wanted) {
            Some(index) => candidates[index..].rotate_left(1),
            // A look ahead knows nothing of crossings.
            None => self.guide.clear(),
        }
    }

    /// The look ahead. If it is `false`, no longer path that begins with this one is wanted.
    fn can_finish(&mut self, tip: Node, meter: &mut Meter) -> Result<bool, Stop> {
        let cells_wanted = self.range.least.saturating_sub(self.path.len());
        if !self.reaches_an_end(tip, cells_wanted, meter)? {
            return Ok(false);
        }
        if self.tour_neighbours.is_none() {
            if cells_wanted <= 1 {
                let end = self.reached.last().copied();
                let backward = std::iter::successors(end, |&node| Some(self.reached_from[node as usize]));
                self.guide.extend(backward.take_while(|&node| node != tip).map(|node| self.graph.cell(node)));
            }
            return Ok(true);
        }
        // The tests that follow need each cell to be one node.
        Ok(self.graph.repeats_cells || !self.has_trap(tip) && self.reaches_each_waypoint(tip, meter)?)
    }

    /// Whether an end and at least `cells_wanted` free nodes are within reach.
    fn reaches_an_end(&mut self, tip: Node, cells_wanted: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let mut has_end = false;
        let is_enough = |lister: &Self, node| {
            has_end |= lister.graph.role(node).is_end;
            has_end && lister.reached.len() > cells_wanted
        };
        self.search_from(tip, |_, _| true, is_enough, meter)
    }

    /// Whether a free node, all of which have just been reached, would leave a tour no way on. A node with one way in or out can
    /// only be the last.
    fn has_trap(&self, tip: Node) -> bool {
        let Some(neighbours) = &self.tour_neighbours else { return false };
        let ways =
            |node: Node| neighbours.of(node).iter().filter(|&&other| other == tip || self.is_free(other)).count();
        let mut dead_ends = self.reached[1..].iter().filter(|&&node| ways(node) < 2);
        dead_ends.next().is_some_and(|&node| !self.graph.role(node).is_end) || dead_ends.next().is_some()
    }

    /// Whether each waypoint that is left can be reached from the one before, without passing another.
    fn reaches_each_waypoint(&mut self, tip: Node, meter: &mut Meter) -> Result<bool, Stop> {
        let mut from = tip;
        for index in self.waypoints_visited..self.waypoints.len() {
            let waypoint = self.waypoints[index];
            let may_enter = |lister: &Self, node| {
                let cell = lister.graph.cell(node);
                cell == waypoint || !lister.is_waypoint[cell as usize]
            };
            if !self.search_from(from, may_enter, |lister, node| lister.graph.cell(node) == waypoint, meter)? {
                return Ok(false);
            }
            from = self.reached[self.reached.len() - 1];
        }
        Ok(true)
    }

    /// Breadth-first search of the free nodes that pass `may_enter`, until `is_enough` accepts one. It leaves them in `reached`,
    /// after `from`.
    #[inline]
    fn search_from(
        &mut self,
        from: Node,
        may_enter: impl Fn(&Self, Node) -> bool,
        mut is_enough: impl FnMut(&Self, Node) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        for node in self.reached.drain(..) {
            self.reached_from[node as usize] = NO_NODE;
        }
        self.reached.push(from);
        self.reached_from[from as usize] = from;
        let mut cells_before = self.path.len();
        let mut level_end = 1;
        let mut done = 0;
        while let Some(&node) = self.reached.get(done) {
            if done == level_end {
                cells_before += 1;
                level_end = self.reached.len();
            }
            done += 1;
            meter.spend(1 + self.graph.edges.of(node).len())?;
            for &next in self.graph.edges.of(node) {
                if self.reached_from[next as usize] == NO_NODE
                    && self.is_free(next)
                    && self
                        .range
                        .most
                        .is_none_or(|most| cells_before + self.cells_to_end[next as usize] as usize <= most)
                    && may_enter(self, next)
                {
                    self.reached_from[next as usize] = node;
                    self.reached.push(next);
                    if is_enough(self, next) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
