//! **The backtracker**: plain depth-first search over a network, with its stack on the heap so that it can pause.
//!
//! For the best path it is branch and bound. For a long one it tries first the node with the fewest onward moves
//! (Warnsdorff's rule). For a tour it backs out once three nodes are *cornered*, with at most one free neighbour: such a
//! node can only come next, or last.

use std::cmp::Reverse;

use crate::compile::{Cell, Diagonals, Stop};
use crate::engine::routes::graph::Link;
use crate::engine::routes::problem::{Contestant, Problem, Standing, Turn};
use crate::engine::routes::semiring::Total;
use crate::engine::support::{Meter, Node};

/// A node of the trail, and the path up to it.
#[derive(Clone, Copy, Default)]
struct Footstep {
    link: Link,
    total: Total,
    /// The gains of the nodes and corridors that it has used up.
    spent: Total,
    cells: usize,
    waypoints: usize,
    /// The options before this place belong to earlier footsteps.
    first_option: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Any,
    FewestMoves,
    Heaviest,
}

pub(crate) struct Backtracker<'a> {
    problem: &'a Problem<'a>,
    order: Order,
    trail: Vec<Footstep>,
    /// The next to try is the last.
    options: Vec<Link>,
    /// By cell.
    is_used: Vec<bool>,
    diagonals: Diagonals,
    /// By cell, 1 for the first waypoint and so on, or 0.
    turns: Vec<u32>,
    /// By node, kept only under [`Order::FewestMoves`].
    free_neighbours: Vec<u32>,
    cornered: Cornered,
    all_gains: Total,
    heaviest_cell: Total,
    count: u64,
    best_total: Option<Total>,
    best: Vec<Link>,
    /// How many links of `best` are still those of the trail, so that a new record copies only the rest.
    shared: usize,
}

#[derive(Clone, Copy, Default)]
struct Cornered {
    all: usize,
    /// Those on which no path may end.
    unable_to_end: usize,
}

impl<'a> Backtracker<'a> {
    pub(crate) fn new(problem: &'a Problem<'a>, standing: &Standing<'_>) -> Self {
        let (network, cell_count) = (problem.network, problem.topology.cell_count());
        let order = match problem.range.most {
            _ if problem.is_tour => Order::FewestMoves,
            _ if standing.is_counting() => Order::Any,
            None if network.weights.iter().all(|&weight| weight >= 0) => Order::FewestMoves,
            Some(_) | None => Order::Heaviest,
        };
        let corridor_gains = network.links.items.iter().map(|link| network.corridor_weight(link.corridor).max(0));
        let mut turns = vec![0; if problem.waypoints.is_empty() { 0 } else { cell_count }];
        (1..).zip(problem.waypoints).for_each(|(turn, &cell)| turns[cell as usize] = turn);
        let mut backtracker = Self {
            problem,
            order,
            trail: Vec::new(),
            options: network.nodes().filter(|&node| network.role(node).is_start).map(Link::onto).collect(),
            is_used: vec![false; cell_count],
            diagonals: Diagonals::new(problem.blocks),
            turns,
            free_neighbours: network.nodes().map(|node| network.touching.of(node).len() as u32).collect(),
            cornered: Cornered::default(),
            all_gains: network.weights.iter().map(|&weight| Total::from(weight.max(0))).chain(corridor_gains).sum(),
            heaviest_cell: network.heaviest_cell().max(0).into(),
            count: 0,
            best_total: None,
            best: Vec::new(),
            shared: 0,
        };
        network.nodes().for_each(|node| backtracker.recount(node, 1));
        if order == Order::FewestMoves {
            backtracker.sort_options(0);
        } else {
            backtracker.options.reverse();
        }
        backtracker
    }

    #[inline]
    fn is_free(&self, node: Node) -> bool {
        !self.is_used[self.problem.network.cells[node as usize] as usize]
    }

    /// The cells of the step from the trail's end along `link`, if steps must not cross.
    #[inline]
    fn watched_step(&self, link: Link) -> Option<[Cell; 2]> {
        let before = self.trail.last().filter(|_| self.diagonals.is_watching())?;
        Some([before.link.to, link.to].map(|node| self.problem.network.cells[node as usize]))
    }

    /// The fewest cells after `node` on a way to an end.
    #[inline]
    fn cells_to_go(&self, node: Node) -> usize {
        self.problem.to_end[self.problem.network.graph_nodes[node as usize] as usize] as usize - 1
    }

    /// Adds `change` to the counts of cornered nodes, if `node` is one.
    #[inline]
    fn recount(&mut self, node: Node, change: isize) {
        let change = change * isize::from(self.free_neighbours[node as usize] < 2 && self.is_free(node));
        let Cornered { all, unable_to_end } = &mut self.cornered;
        *all = all.wrapping_add_signed(change);
        *unable_to_end =
            unable_to_end.wrapping_add_signed(change * isize::from(!self.problem.network.role(node).is_end));
    }

    #[inline]
    fn mark(&mut self, node: Node, is_used: bool) {
        let network = self.problem.network;
        if self.order != Order::FewestMoves {
            self.is_used[network.cells[node as usize] as usize] = is_used;
            return;
        }
        self.recount(node, -1);
        self.is_used[network.cells[node as usize] as usize] = is_used;
        self.recount(node, 1);
        for &other in network.touching.of(node) {
            self.recount(other, -1);
            let free = &mut self.free_neighbours[other as usize];
            *free = if is_used { *free - 1 } else { *free + 1 };
            self.recount(other, 1);
        }
    }

    fn sort_options(&mut self, first: usize) {
        let (network, options) = (self.problem.network, &mut self.options[first..]);
        match self.order {
            Order::Any => {}
            Order::FewestMoves => {
                options.sort_unstable_by_key(|link| Reverse((self.free_neighbours[link.to as usize], link.to)))
            }
            Order::Heaviest => options.sort_unstable_by_key(|&link| (network.gain(link), link.to)),
        }
    }

    /// Whether any longer path could beat the best.
    #[inline]
    fn has_hope(&self, footstep: &Footstep) -> bool {
        let by_cells =
            self.problem.range.most.map_or(Total::MAX, |most| (most - footstep.cells) as Total * self.heaviest_cell);
        self.best_total.is_none_or(|best| footstep.total + by_cells.min(self.all_gains - footstep.spent) > best)
    }

    /// Takes `link`, and returns the steps that it took.
    #[inline]
    fn take(&mut self, link: Link, is_counting: bool) -> usize {
        let (Problem { network, range, .. }, before) = (self.problem, self.trail.last().copied().unwrap_or_default());
        let turn = self.turns.get(network.cells[link.to as usize] as usize).map_or(0, |&turn| turn as usize);
        let footstep = Footstep {
            link,
            total: before.total + network.gain(link),
            spent: before.spent
                + Total::from(network.weights[link.to as usize].max(0))
                + network.corridor_weight(link.corridor).max(0),
            cells: before.cells + network.length(link),
            waypoints: before.waypoints + usize::from(turn > 0),
            first_option: self.options.len(),
        };
        if turn > footstep.waypoints
            || range.most.is_some_and(|most| footstep.cells + self.cells_to_go(link.to) > most)
            || self.watched_step(link).is_some_and(|[from, to]| !self.diagonals.allows(from, to))
        {
            return 1;
        }
        if footstep.cells >= range.least && network.role(link.to).is_end {
            self.count += 1;
            if !is_counting && Some(footstep.total) > self.best_total {
                self.best.truncate(self.shared);
                self.best.extend(self.trail[self.shared..].iter().map(|footstep| footstep.link).chain([link]));
                (self.best_total, self.shared) = (Some(footstep.total), self.trail.len());
            }
        }
        if range.most == Some(footstep.cells) || !self.has_hope(&footstep) {
            return 2;
        }
        if let Some([from, to]) = self.watched_step(link) {
            self.diagonals.add(from, to);
        }
        self.trail.push(footstep);
        self.mark(link.to, true);
        let links = network.links.of(link.to);
        if !self.problem.is_tour || self.cornered.all <= 2 && self.cornered.unable_to_end <= 1 {
            for &link in links {
                self.options.extend(self.is_free(link.to).then_some(link));
            }
            self.sort_options(footstep.first_option);
        }
        2 + links.len() * if self.order == Order::FewestMoves { 4 } else { 1 }
    }

    fn walk(&mut self, standing: &Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        while meter.steps() < pause_at && self.best_total < Some(standing.ceiling()) {
            while let Some(left) = self.trail.pop_if(|last| last.first_option == self.options.len()) {
                self.mark(left.link.to, false);
                if let Some([from, to]) = self.watched_step(left.link) {
                    self.diagonals.remove(from, to);
                }
                self.shared = self.shared.min(self.trail.len());
            }
            let Some(link) = self.options.pop() else { return Ok(Turn::Settled) };
            meter.spend(self.take(link, standing.is_counting()))?;
        }
        Ok(Turn::Paused)
    }
}

impl Contestant for Backtracker<'_> {
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        self.best_total = standing.best_total();
        let turn = self.walk(standing, pause_at, meter);
        standing.offer_count(self.count);
        if self.best_total > standing.best_total() {
            standing.offer_path(self.problem.network.cells_along(&self.best));
        }
        turn
    }
}
