//! **Memoized search**: depth-first dynamic programming over (last node, set of free nodes), after Held and Karp.
//!
//! It wins on small, dense graphs, which are too wide for the [frontier method](super::frontier), and on large ones whose cycles lie in small
//! strongly connected components. A set is one `u128`, so it does not take a component of more than 128 nodes.
//!
//! What can follow a path depends only on its last node and the free nodes within reach of it. At each fork the free set
//! is cut down to those, less dead ends, and the value is cached. Here `x` is the path and `X` its end:
//!
//! ```text
//! . x . .       x x . .
//! . x . .       . x . .       both come to one state, since the
//! . x X .       . x X .       cells on the left are walled off
//! ```
//!
//! With no bounds on the length, each [component](Components) is searched by itself, after all those that it leads to. The
//! *value* of a state sums up, in a [`Semiring`], all the ways to finish a path from it.

use super::value_cache::ValueCache;
use crate::bit_set::BitVec;
use crate::compile::Stop;
use crate::engine::routes::graph::{Components, Link};
use crate::engine::routes::incumbent::Incumbent;
use crate::engine::routes::problem::{Engine, Problem, Status};
use crate::engine::routes::semiring::{Semiring, Summary};
use crate::engine::support::{Lists, Node};
use crate::engine::{CountRange, Meter};

/// A node, by its index in its component.
type Member = usize;

/// A set of members, with a bit for each.
type Mask = u128;

#[inline]
fn bit(member: Member) -> Mask {
    1 << member
}

/// A word at a time, since the high one is usually empty and 128-bit arithmetic is slower.
#[inline]
fn for_each_member(mask: Mask, mut visit: impl FnMut(Member)) {
    for (first, mut word) in [(0, mask as u64), (64, (mask >> 64) as u64)] {
        while word != 0 {
            visit(first + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[derive(Clone, Copy)]
struct State {
    free: Mask,
    node: Node,
    /// The path's length, as far as [it can still matter](CountRange::tracked).
    cells: u32,
}

type CacheKey = (u64, u64, Node, u32);

impl State {
    /// The same information, in less room than a `u128`'s alignment would take. The hash function spreads high bits poorly,
    /// so the high half of each word is mixed into its low half. That is reversible, so distinct states keep distinct keys.
    #[inline]
    fn key(self) -> CacheKey {
        let mixed = |word: u64| word ^ word >> 32;
        (mixed(self.free as u64), mixed((self.free >> 64) as u64), self.node, self.cells)
    }
}

/// A call of the depth-first search. The calls are kept on the heap, so that the search can pause.
struct Frame<V> {
    state: State,
    /// The members that may come next.
    candidates: Mask,
    next_link: usize,
    /// Of the ways to finish that have been tried so far.
    value: V,
    /// Whether there are several candidates. Only such states are cached.
    is_fork: bool,
}

/// The component that is being searched. Its lists are by member, and hold only members.
struct Component<V> {
    number: u32,
    all: Mask,
    links: Lists<Link>,
    successors: Vec<Mask>,
    /// Successors and predecessors.
    neighbours: Vec<Mask>,
    /// The value of ending the path on the member, or of leaving the component from it.
    exit_values: Vec<V>,
    /// The members for which that is possible.
    exits: Mask,
    /// In the order in which they must be visited.
    waypoints: Vec<Member>,
}

pub(crate) struct Memoized<'a, S: Semiring> {
    problem: &'a Problem<'a>,
    components: Components,
    /// By node.
    member_of: Vec<u8>,
    /// The nodes at which a path can come into a component: the starts, and the targets of links from other components.
    entrances: BitVec,
    /// By entrance, the value of going on from it with the rest of its component free.
    entrance_values: Vec<S::Value>,
    /// How many nodes have been dealt with, in the order of their components.
    nodes_done: usize,
    /// Of all the paths from those nodes.
    total: S::Value,
    best_start: Option<Node>,
    current: Component<S::Value>,
    frames: Vec<Frame<S::Value>>,
    cache: ValueCache<CacheKey, S::Value>,
}

impl<'a, S: Semiring> Memoized<'a, S> {
    /// `None` if a component is too large.
    pub(crate) fn new(problem: &'a Problem<'a>, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let graph = &problem.contracted;
        // With bounds on the length, an entrance's value would depend on the path before it.
        let components =
            if problem.range == CountRange::ANY { Components::new(graph, meter)? } else { Components::single(graph) };
        if components.largest_len() > Mask::BITS as usize {
            return Ok(None);
        }
        let mut member_of = vec![0; graph.len()];
        let mut entrances: BitVec = graph.roles.iter().map(|role| role.is_start).collect();
        for number in 0..components.members.len() as u32 {
            for (member, &node) in components.members.of(number).iter().enumerate() {
                member_of[node as usize] = member as u8;
                for link in graph.edges.of(node) {
                    if components.component_of[link.to as usize] != number {
                        entrances.set(link.to as usize, true);
                    }
                }
            }
        }
        let no_component = Component {
            number: u32::MAX,
            all: 0,
            links: Lists::with_capacity(0, 0),
            successors: Vec::new(),
            neighbours: Vec::new(),
            exit_values: Vec::new(),
            exits: 0,
            waypoints: Vec::new(),
        };
        Ok(Some(Self {
            problem,
            components,
            member_of,
            entrances,
            entrance_values: vec![S::NO_PATH; graph.len()],
            nodes_done: 0,
            total: S::NO_PATH,
            best_start: None,
            current: no_component,
            frames: Vec::new(),
            // The frontier engine, which runs beside this one, has the other three quarters.
            cache: ValueCache::new(meter.table_bytes() / 4),
        }))
    }

    fn member(&self, node: Node) -> Member {
        usize::from(self.member_of[node as usize])
    }

    /// The value of taking `link` to an entrance that has been valued, and going on from there.
    fn value_via(&self, link: Link) -> S::Value {
        S::extend(self.entrance_values[link.to as usize], self.problem.contracted.link_weight(link))
    }

    /// Fills in `self.current`, reusing its memory. The components that this one leads to must have been searched.
    fn load_component(&mut self, number: u32, meter: &mut Meter) -> Result<(), Stop> {
        let graph = &self.problem.contracted;
        let is_inside = |node: Node| self.components.component_of[node as usize] == number;
        self.current.number = number;
        self.current.all = 0;
        self.current.exits = 0;
        self.current.links.clear();
        self.current.successors.clear();
        self.current.neighbours.clear();
        self.current.exit_values.clear();
        for (member, &node) in self.components.members.of(number).iter().enumerate() {
            let links = graph.edges.of(node);
            meter.spend(4 + 3 * links.len())?;
            let mut exit_value = if graph.role(node).is_end { S::EMPTY_PATH } else { S::NO_PATH };
            let mut successors = 0;
            for &link in links {
                if is_inside(link.to) {
                    successors |= bit(self.member(link.to));
                } else {
                    exit_value = S::union(exit_value, self.value_via(link));
                }
            }
            let neighbours = graph.neighbours.of(node).iter().filter(|&&other| is_inside(other));
            let neighbours = neighbours.fold(0, |mask, &other| mask | bit(self.member(other)));
            self.current.all |= bit(member);
            if exit_value != S::NO_PATH {
                self.current.exits |= bit(member);
            }
            self.current.links.push(links.iter().copied().filter(|link| is_inside(link.to)));
            self.current.successors.push(successors);
            self.current.neighbours.push(neighbours);
            self.current.exit_values.push(exit_value);
        }
        // Only tours have waypoints, and a tour has one component, so a member's number is its node's.
        self.current.waypoints =
            self.problem.waypoints.iter().filter_map(|cell| graph.cells.binary_search(cell).ok()).collect();
        Ok(())
    }

    /// The state of a path that comes into a component at `node`. That component becomes the current one.
    fn enter(&mut self, node: Node, meter: &mut Meter) -> Result<State, Stop> {
        let number = self.components.component_of[node as usize];
        if self.current.number != number {
            self.load_component(number, meter)?;
        }
        Ok(State { free: self.current.all & !bit(self.member(node)), node, cells: 1 })
    }

    /// The state after a link within the component. `None` if it is not to one of `candidates`, or makes the path too long.
    #[inline]
    fn follow(&self, state: State, link: Link, candidates: Mask) -> Option<State> {
        let target = bit(self.member(link.to));
        if candidates & target == 0 {
            return None;
        }
        let cells = self.problem.range.tracked(state.cells as usize + self.problem.contracted.link_len(link))?;
        Some(State { free: state.free & !target, node: link.to, cells: cells as u32 })
    }

    fn exit_value(&self, state: State) -> S::Value {
        let is_long_enough = state.cells as usize >= self.problem.range.least;
        if is_long_enough { self.current.exit_values[self.member(state.node)] } else { S::NO_PATH }
    }

    /// The members that a path from `from` can reach, if all those that it passes on the way are in `through`.
    #[inline]
    fn reachable(&self, from: Member, through: Mask) -> Mask {
        let mut reached = self.current.successors[from];
        let mut expanded = 0;
        loop {
            let newest = reached & through & !expanded;
            if newest == 0 {
                return reached;
            }
            expanded |= newest;
            for_each_member(newest, |member| reached |= self.current.successors[member]);
        }
    }

    fn waypoints_left(&self, state: State) -> impl Iterator<Item = Member> {
        self.current.waypoints.iter().copied().filter(move |&member| state.free & bit(member) != 0)
    }

    /// The free members that may come next. Those are the successors, less any waypoint whose turn has not come.
    #[inline]
    fn candidates(&self, state: State) -> Mask {
        let free_successors = self.current.successors[self.member(state.node)] & state.free;
        self.waypoints_left(state).skip(1).fold(free_successors, |mask, waypoint| mask & !bit(waypoint))
    }

    /// The free members that a path could still use. `None` if it could not be finished by using any.
    #[inline]
    fn usable_members(&self, state: State) -> Option<Mask> {
        let here = self.member(state.node);
        let non_waypoints = self.waypoints_left(state).fold(state.free, |mask, waypoint| mask & !bit(waypoint));
        // Each waypoint must be reachable from the one before, without passing another.
        let mut from = here;
        let mut reachable = 0;
        for waypoint in self.waypoints_left(state) {
            let leg = self.reachable(from, non_waypoints);
            if leg & bit(waypoint) == 0 {
                return None;
            }
            reachable |= leg & non_waypoints | bit(waypoint);
            from = waypoint;
        }
        // The path goes on past the last waypoint only if there is somewhere else to end.
        if self.current.waypoints.is_empty() || self.current.exits & non_waypoints != 0 {
            reachable |= self.reachable(from, non_waypoints) & non_waypoints;
        }
        // Count every member's neighbours among these at once, with a mask for "at least one" and one for "at least two".
        let mut has_one_neighbour = self.current.neighbours[here];
        let mut has_two_neighbours = 0;
        for_each_member(reachable, |member| {
            has_two_neighbours |= has_one_neighbour & self.current.neighbours[member];
            has_one_neighbour |= self.current.neighbours[member];
        });
        // A dead end can only be the last member, so it must be an exit, and a path uses at most one.
        let usable_dead_ends = reachable & !has_two_neighbours & self.current.exits;
        let usable = reachable & has_two_neighbours | usable_dead_ends;
        let most_cells = state.cells + usable.count_ones() - usable_dead_ends.count_ones().saturating_sub(1);
        let is_too_short = (most_cells as usize) < self.problem.range.least && !self.problem.contracted.has_corridors();
        (!is_too_short && usable & self.current.exits != 0).then_some(usable)
    }

    /// Returns the value of `state` if it is known at once. Otherwise it pushes a frame to work that out.
    #[inline]
    fn begin_call(&mut self, mut state: State, meter: &mut Meter) -> Result<Option<S::Value>, Stop> {
        let value = self.exit_value(state);
        let mut candidates = self.candidates(state);
        let is_fork = candidates & candidates.wrapping_sub(1) != 0;
        meter.spend(if is_fork { 8 + state.free.count_ones() as usize / 2 } else { 4 })?;
        if is_fork {
            let Some(usable) = self.usable_members(state) else { return Ok(Some(value)) };
            state.free = usable;
            candidates &= usable;
            if let Some(cached) = self.cache.get(state.key()) {
                return Ok(Some(cached));
            }
        }
        if candidates == 0 {
            return Ok(Some(value));
        }
        self.frames.push(Frame { state, candidates, next_link: 0, value, is_fork });
        Ok(None)
    }

    /// Whether the search can stop, because one tour is wanted and `value` includes one. Every tour has the same total.
    fn has_found_tour(&self, value: S::Value) -> bool {
        self.problem.is_tour && matches!(S::summary(value), Summary::BestTotal(Some(_)))
    }

    /// The value of `state`, or `None` at a pause. After a pause, it must be called again with the same state.
    fn evaluate(&mut self, state: State, pause_at: u64, meter: &mut Meter) -> Result<Option<S::Value>, Stop> {
        // The result of the call that has just returned, if one has.
        let mut returned = if self.frames.is_empty() { self.begin_call(state, meter)? } else { None };
        while let Some(top) = self.frames.len().checked_sub(1) {
            let Frame { state, candidates, mut next_link, mut value, is_fork } = self.frames[top];
            let links = self.current.links.of(self.member(state.node) as Node);
            if let Some(returned) = returned {
                let weight = self.problem.contracted.link_weight(links[next_link - 1]);
                value = S::union(value, S::extend(returned, weight));
                self.frames[top].value = value;
            } else if meter.steps() >= pause_at {
                return Ok(None);
            }
            let mut next = None;
            while next.is_none() && next_link < links.len() {
                next = self.follow(state, links[next_link], candidates);
                next_link += 1;
            }
            self.frames[top].next_link = next_link;
            returned = match next {
                Some(next) if !self.has_found_tour(value) => self.begin_call(next, meter)?,
                Some(_) | None => {
                    self.frames.pop();
                    if is_fork {
                        self.cache.insert(state.key(), value, meter)?;
                    }
                    Some(value)
                }
            };
        }
        Ok(returned)
    }

    /// Reconstructs a best path from `start`. Only values are stored, so at each node it looks for a link whose weight and
    /// onward value add up to what is still wanted. The cache answers most of those questions.
    fn best_path_from(&mut self, start: Node, meter: &mut Meter) -> Result<Vec<Link>, Stop> {
        let graph = &self.problem.contracted;
        let mut path = vec![Link::starting_at(start)];
        let mut state = self.enter(start, meter)?;
        let mut wanted = self.entrance_values[start as usize];
        'path: loop {
            if wanted == S::EMPTY_PATH && graph.role(state.node).is_end && self.exit_value(state) != S::NO_PATH {
                return Ok(path);
            }
            for &link in graph.edges.of(state.node) {
                if self.components.component_of[link.to as usize] != self.current.number {
                    if self.value_via(link) == wanted {
                        path.push(link);
                        state = self.enter(link.to, meter)?;
                        wanted = self.entrance_values[link.to as usize];
                        continue 'path;
                    }
                } else if let Some(next) = self.follow(state, link, self.candidates(state))
                    && let Some(value) = self.evaluate(next, u64::MAX, meter)?
                    && S::extend(value, graph.link_weight(link)) == wanted
                {
                    path.push(link);
                    state = next;
                    wanted = value;
                    continue 'path;
                }
            }
            unreachable!("a value comes from an exit or a link");
        }
    }
}

impl<S: Semiring> Engine for Memoized<'_, S> {
    fn resume(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        let graph = &self.problem.contracted;
        // No tour starts on one of these.
        let later_waypoints = self.problem.waypoints.get(1..).unwrap_or_default();
        while !self.has_found_tour(self.total)
            && let Some(&node) = self.components.members.items.get(self.nodes_done)
        {
            if self.entrances[node as usize] && !later_waypoints.contains(&graph.cell(node)) {
                let state = self.enter(node, meter)?;
                let Some(value) = self.evaluate(state, pause_at, meter)? else { return Ok(Status::Paused) };
                self.entrance_values[node as usize] = value;
                if graph.role(node).is_start {
                    let from_here = self.value_via(Link::starting_at(node));
                    if from_here > self.total {
                        self.best_start = Some(node);
                    }
                    self.total = S::union(self.total, from_here);
                }
                if let Summary::Count(count) = S::summary(self.total) {
                    incumbent.offer_count(count);
                }
            }
            self.nodes_done += 1;
        }
        if let Summary::BestTotal(total) = S::summary(self.total)
            && let Some(start) = self.best_start
            && total > incumbent.best_total()
        {
            incumbent.offer_path(graph.cells_along(&self.best_path_from(start, meter)?));
        }
        Ok(Status::Finished)
    }
}
