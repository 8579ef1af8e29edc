//! **The memoized search**: depth-first, with the free nodes as a bit mask.
//!
//! What can follow a path depends only on its last node and the free nodes within reach of it. At each fork the free set
//! is cut down to those, less dead ends, and the value is remembered. Here `x` is the path and `X` its end:
//!
//! ```text
//! . x . .       x x . .
//! . x . .       . x . .       both come to one state, since the
//! . x X .       . x X .       cells on the left are walled off
//! ```
//!
//! With no bounds on the length, each [group](super::groups) is searched by itself, the last first.

use super::set::Set;
use super::table::Table;
use crate::compile::Stop;
use crate::engine::routes::graph::{Groups, Link};
use crate::engine::routes::problem::{Contestant, Problem, Standing, Turn};
use crate::engine::routes::semiring::{Algebra, Reading};
use crate::engine::support::{Lists, Meter, Node};

/// A node, by its place in the group.
type Member = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const W: usize> {
    free: Set<W>,
    node: Node,
    /// As far as the range tracks them.
    cells: u32,
}

struct Frame<V, const W: usize> {
    state: State<W>,
    options: Set<W>,
    next_link: usize,
    /// Of the ways to go on from the state.
    value: V,
    is_fork: bool,
}

/// The group being searched.
struct Group<V, const W: usize> {
    number: u32,
    all: Set<W>,
    /// By member: the links within the group, and the members that those lead to, and that links join it to either way.
    links: Lists<Link>,
    onward: Vec<Set<W>>,
    touching: Vec<Set<W>>,
    /// By member, the value of ending there or leaving the group there.
    exits: Vec<V>,
    has_exit: Set<W>,
    waypoints: Vec<Member>,
}

pub(crate) struct Memoized<'a, A: Algebra, const W: usize> {
    problem: &'a Problem<'a>,
    groups: Groups,
    /// By node.
    members: Vec<u8>,
    is_entrance: Vec<bool>,
    /// By entrance, the value of going on from it with its group untouched.
    values: Vec<A::Value>,
    /// The place in `groups.members.items` of the node being valued.
    next_node: usize,
    total: A::Value,
    best_start: Option<Node>,
    group: Group<A::Value, W>,
    frames: Vec<Frame<A::Value, W>>,
    table: Table<State<W>, A::Value>,
}

impl<'a, A: Algebra, const W: usize> Memoized<'a, A, W> {
    pub(crate) fn new(problem: &'a Problem<'a>, groups: Groups, meter: &Meter) -> Self {
        let network = problem.network;
        let (mut members, mut is_entrance) =
            (vec![0; network.len()], network.roles.iter().map(|role| role.is_start).collect::<Vec<_>>());
        for number in 0..groups.members.len() as u32 {
            for (member, &node) in (0..=u8::MAX).zip(groups.members.of(number)) {
                members[node as usize] = member;
                for link in network.links.of(node) {
                    is_entrance[link.to as usize] |= groups.numbers[link.to as usize] != number;
                }
            }
        }
        let (links, all) = (Lists::with_capacity(0, 0), Set::EMPTY);
        let group = Group {
            number: u32::MAX,
            all,
            links,
            onward: Vec::new(),
            touching: Vec::new(),
            exits: Vec::new(),
            has_exit: all,
            waypoints: Vec::new(),
        };
        let table = Table::new(meter.table_bytes() / 4);
        let values = vec![A::NO_PATH; network.len()];
        Self {
            problem,
            groups,
            members,
            is_entrance,
            values,
            next_node: 0,
            total: A::NO_PATH,
            best_start: None,
            group,
            frames: Vec::new(),
            table,
        }
    }

    fn member(&self, node: Node) -> Member {
        usize::from(self.members[node as usize])
    }

    fn leaves_group(&self, link: &Link) -> bool {
        self.groups.numbers[link.to as usize] != self.group.number
    }

    fn value_after(&self, link: Link) -> A::Value {
        A::lengthen(self.values[link.to as usize], self.problem.network.gain(link))
    }

    /// The state of a path that comes into its group at `node`.
    fn enter(&mut self, node: Node, meter: &mut Meter) -> Result<State<W>, Stop> {
        let (network, number) = (self.problem.network, self.groups.numbers[node as usize]);
        if std::mem::replace(&mut self.group.number, number) != number {
            self.group.links.clear();
            self.group.onward.clear();
            self.group.touching.clear();
            self.group.exits.clear();
            for &node in self.groups.members.of(number) {
                let (links, is_within) =
                    (network.links.of(node).iter(), |&&other: &&Node| self.groups.numbers[other as usize] == number);
                meter.spend(4 + 3 * links.len())?;
                let ending = if network.role(node).is_end { A::EMPTY_PATH } else { A::NO_PATH };
                let exit = links
                    .clone()
                    .filter(|link| self.leaves_group(link))
                    .map(|&link| self.value_after(link))
                    .fold(ending, A::unite);
                let within = links.copied().filter(|link| is_within(&&link.to));
                let onward = within.clone().map(|link| self.member(link.to)).collect();
                let touching =
                    network.touching.of(node).iter().filter(is_within).map(|&other| self.member(other)).collect();
                self.group.links.push(within);
                self.group.onward.push(onward);
                self.group.touching.push(touching);
                self.group.exits.push(exit);
            }
            let members = 0..self.group.exits.len();
            self.group.all = members.clone().collect();
            self.group.has_exit = members.filter(|&member| self.group.exits[member] != A::NO_PATH).collect();
            self.group.waypoints =
                self.problem.waypoints.iter().filter_map(|cell| network.cells.binary_search(cell).ok()).collect();
        }
        Ok(State { free: self.group.all.without(self.member(node)), node, cells: 1 })
    }

    /// `None` if the path would be too long.
    #[inline]
    fn after(&self, state: State<W>, link: Link) -> Option<State<W>> {
        let cells = self.problem.range.tracked(state.cells as usize + self.problem.network.length(link))?;
        Some(State { free: state.free.without(self.member(link.to)), node: link.to, cells: cells as u32 })
    }

    fn exit_value(&self, state: State<W>) -> A::Value {
        if state.cells as usize >= self.problem.range.least {
            self.group.exits[self.member(state.node)]
        } else {
            A::NO_PATH
        }
    }

    /// The members that can be reached from `from` through those of `through`, which need not be among them.
    #[inline]
    fn flood(&self, from: Member, through: Set<W>) -> Set<W> {
        let (mut reached, mut expanded) = (self.group.onward[from], Set::EMPTY);
        loop {
            let newest = reached & through & !expanded;
            if newest.is_empty() {
                return reached;
            }
            expanded = expanded | newest;
            reached = newest.members().fold(reached, |reached, member| reached | self.group.onward[member]);
        }
    }

    fn free_waypoints(&self, free: Set<W>) -> impl Iterator<Item = Member> + Clone {
        self.group.waypoints.iter().copied().filter(move |&member| free.contains(member))
    }

    /// The free members that a path could still use. `None` if it could not be finished by using any.
    #[inline]
    fn useful(&self, state: State<W>) -> Option<Set<W>> {
        let (here, waypoints) = (self.member(state.node), self.free_waypoints(state.free));
        let (plain, mut from, mut reach) = (waypoints.clone().fold(state.free, Set::without), here, Set::EMPTY);
        for waypoint in waypoints {
            let leg = self.flood(from, plain);
            (from, reach) = (leg.contains(waypoint).then_some(waypoint)?, (reach | leg & plain).with(waypoint));
        }
        // The last waypoint may be the only place to end.
        if self.group.waypoints.is_empty() || !(self.group.has_exit & plain).is_empty() {
            reach = reach | self.flood(from, plain) & plain;
        }
        let (mut once, mut twice) = (self.group.touching[here], Set::EMPTY);
        for member in reach.members() {
            (twice, once) = (twice | once & self.group.touching[member], once | self.group.touching[member]);
        }
        // A member that touches only one other can only be the last.
        let last_only = reach & !twice & self.group.has_exit;
        let useful = reach & twice | last_only;
        let most_cells = state.cells as usize + useful.len() - last_only.len().saturating_sub(1);
        let is_too_short = most_cells < self.problem.range.least && !self.problem.network.has_corridors();
        (!is_too_short && !(useful & self.group.has_exit).is_empty()).then_some(useful)
    }

    /// The value of going on from `state` if it is known at once. Otherwise it pushes a frame.
    #[inline]
    fn open(&mut self, mut state: State<W>, meter: &mut Meter) -> Result<Option<A::Value>, Stop> {
        let (value, onward) = (self.exit_value(state), self.group.onward[self.member(state.node)]);
        let mut options = self.free_waypoints(state.free).skip(1).fold(onward & state.free, Set::without);
        let is_fork = options.len() > 1;
        meter.spend(if is_fork { 8 + state.free.len() * W / 2 } else { 4 })?;
        if is_fork {
            let Some(useful) = self.useful(state) else { return Ok(Some(value)) };
            (state.free, options) = (useful, options & useful);
            if let Some(known) = self.table.get(state) {
                return Ok(Some(known));
            }
        }
        if options.is_empty() {
            return Ok(Some(value));
        }
        self.frames.push(Frame { state, options, next_link: 0, value, is_fork });
        Ok(None)
    }

    /// Any tour is as good as another.
    fn is_enough(&self, value: A::Value) -> bool {
        self.problem.is_tour && matches!(A::reading(value), Reading::Greatest(Some(_)))
    }

    /// The value of going on from `state`, or `None` at a pause. After a pause, it must be given the same state.
    fn evaluate(&mut self, state: State<W>, pause_at: u64, meter: &mut Meter) -> Result<Option<A::Value>, Stop> {
        let mut returned = if self.frames.is_empty() { self.open(state, meter)? } else { None };
        while let Some(top) = self.frames.len().checked_sub(1) {
            let Frame { state, options, mut next_link, mut value, is_fork } = self.frames[top];
            let links = self.group.links.of(self.member(state.node) as Node);
            if let Some(returned) = returned.take() {
                value = A::unite(value, A::lengthen(returned, self.problem.network.gain(links[next_link - 1])));
                self.frames[top].value = value;
            } else if meter.steps() >= pause_at {
                return Ok(None);
            }
            let mut untried = links[next_link..].iter().inspect(|_| next_link += 1);
            let next =
                untried.find_map(|&link| self.after(state, link).filter(|_| options.contains(self.member(link.to))));
            self.frames[top].next_link = next_link;
            returned = match next.filter(|_| !self.is_enough(value)) {
                Some(next) => self.open(next, meter)?,
                None => {
                    self.frames.pop();
                    if is_fork {
                        self.table.insert(state, value, meter)?;
                    }
                    Some(value)
                }
            };
        }
        Ok(returned)
    }

    /// Finds a path of the best value again, by asking for the value of each next state.
    fn trace(&mut self, start: Node, meter: &mut Meter) -> Result<Vec<Link>, Stop> {
        let network = self.problem.network;
        let (mut path, mut state, mut wanted) =
            (vec![Link::onto(start)], self.enter(start, meter)?, self.values[start as usize]);
        'path: while wanted != A::EMPTY_PATH || !network.role(state.node).is_end || self.exit_value(state) == A::NO_PATH
        {
            let locked: Set<W> = self.free_waypoints(state.free).skip(1).collect();
            for &link in network.links.of(state.node) {
                let (next, value) = if self.leaves_group(&link) {
                    (None, Some(self.values[link.to as usize]))
                } else if let Some(next) =
                    self.after(state, link).filter(|_| (state.free & !locked).contains(self.member(link.to)))
                {
                    (Some(next), self.evaluate(next, u64::MAX, meter)?)
                } else {
                    continue;
                };
                if let Some(value) = value.filter(|&value| A::lengthen(value, network.gain(link)) == wanted) {
                    path.push(link);
                    (state, wanted) = (next.map_or_else(|| self.enter(link.to, meter), Ok)?, value);
                    continue 'path;
                }
            }
            unreachable!("a value comes from an exit or a link");
        }
        Ok(path)
    }
}

impl<A: Algebra, const W: usize> Contestant for Memoized<'_, A, W> {
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        let network = self.problem.network;
        while let Some(&node) = self.groups.members.items.get(self.next_node).filter(|_| !self.is_enough(self.total)) {
            if self.is_entrance[node as usize]
                && !self.problem.waypoints.iter().skip(1).any(|&cell| cell == network.cells[node as usize])
            {
                let state = self.enter(node, meter)?;
                let Some(value) = self.evaluate(state, pause_at, meter)? else { return Ok(Turn::Paused) };
                self.values[node as usize] = value;
                let from_here =
                    if network.role(node).is_start { self.value_after(Link::onto(node)) } else { A::NO_PATH };
                self.best_start = if from_here > self.total { Some(node) } else { self.best_start };
                self.total = A::unite(self.total, from_here);
                if let Reading::Number(count) = A::reading(self.total) {
                    standing.offer_count(count);
                }
            }
            self.next_node += 1;
        }
        if let (Reading::Greatest(total), Some(start)) = (A::reading(self.total), self.best_start)
            && total > standing.best_total()
        {
            standing.offer_path(network.cells_along(&self.trace(start, meter)?));
        }
        Ok(Turn::Settled)
    }
}
