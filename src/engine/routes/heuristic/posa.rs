//! **The rotor**: a very long path, by luck and repair. It proves nothing, but a path that meets the ceiling needs no proof.
//!
//! It walks to the neighbour with the fewest onward moves. When stuck, it *rotates* (Pósa): the tip joins a neighbour
//! that is on the path already, and the part after that neighbour is turned round, which gives a new tip.
//!
//! ```text
//! 1 2 3       1 2 7
//! . 7 4   ->  . 3 6      the tip 7 joins 2, and the old 3 is the new tip
//! . 6 5       . 4 5
//! ```
//!
//! Rotations are steered towards a free node. If paths must end somewhere, one such *finish* is kept free until last.

use crate::compile::{Stop, Topology};
use crate::engine::routes::graph::{Colour, Graph, NO_NODE, Survey};
use crate::engine::routes::problem::{Contestant, Problem, Standing, Turn};
use crate::engine::support::{CountRange, Meter, Node};
use crate::random::Random;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Growing,
    Finishing,
    Over,
}

pub(crate) struct Rotor<'a> {
    /// Every step goes both ways.
    graph: &'a Graph,
    survey: &'a Survey,
    topology: &'a Topology,
    range: CountRange,
    to_end: &'a [u32],
    random: Random,
    attempts: usize,
    phase: Phase,
    path: Vec<Node>,
    /// By node, its place in the path.
    places: Vec<u32>,
    finish: Option<Node>,
    /// By node, the steps to the nearest node that the tip is steered to. Empty when they must be measured again.
    distances: Vec<u32>,
    rotations_left: usize,
}

impl<'a> Rotor<'a> {
    pub(crate) fn new(problem: &Problem<'a>) -> Self {
        let Problem { graph, survey, topology, range, to_end, .. } = *problem;
        let (random, phase, path, places, distances) =
            (Random::new(0), Phase::Over, Vec::new(), Vec::new(), Vec::new());
        Self {
            graph,
            survey,
            topology,
            range,
            to_end,
            random,
            attempts: 0,
            phase,
            path,
            places,
            finish: None,
            distances,
            rotations_left: 0,
        }
    }

    fn degree(&self, node: Node) -> usize {
        self.graph.steps.of(node).len()
    }

    fn colour(&self, node: Node) -> Colour {
        self.survey.colours[node as usize]
    }

    /// A dead end can only be the finish.
    fn is_free(&self, node: Node) -> bool {
        self.places[node as usize] == NO_NODE && Some(node) != self.finish && self.degree(node) > 1
    }

    /// One of `nodes`: of `colour` if it can be, then a dead end, then a corner. Later attempts drop these in turn.
    fn choose(&mut self, nodes: impl Iterator<Item = Node>, colour: Option<Colour>) -> Option<Node> {
        let (colour, is_wild, salt) =
            (colour.filter(|_| self.attempts % 3 != 1), self.attempts % 4 == 3, self.random.next());
        let rank = |&node: &Node| {
            let degree = if is_wild { self.degree(node).min(2) } else { self.degree(node) };
            (
                colour.is_some_and(|colour| colour != self.colour(node)),
                degree,
                Random::new(salt ^ u64::from(node)).next(),
            )
        };
        nodes.min_by_key(rank)
    }

    fn begin(&mut self) {
        let (graph, part) = (self.graph, &self.survey.best_part);
        let count = |colour| part.iter().filter(|&&node| self.colour(node) == colour).count();
        let (black, white) = (count(Colour::Black), count(Colour::White));
        let commoner = (black != white).then_some(if black > white { Colour::Black } else { Colour::White });
        let starts = || part.iter().copied().filter(|&node| graph.role(node).is_start);
        let ends = || part.iter().copied().filter(|&node| graph.role(node).is_end);
        let colours = &self.survey.colours;
        let suited_to = |other: Option<Node>| commoner.or(other.map(|other| colours[other as usize].opposite()));
        // With few ends and many starts, the start is chosen to suit the finish.
        let early_finish = self.choose(ends(), commoner).filter(|_| ends().count() < starts().count());
        let start = self.choose(starts().filter(|&node| Some(node) != early_finish), suited_to(early_finish));
        let late_finish = self.choose(ends().filter(|&node| Some(node) != start), suited_to(start));
        let may_end_anywhere = ends().count() == part.len();
        self.finish = early_finish.or(late_finish).filter(|&finish| !may_end_anywhere || self.degree(finish) == 1);
        self.attempts += 1;
        self.places = vec![NO_NODE; graph.len()];
        self.path.clear();
        self.phase = if start.is_some() { Phase::Growing } else { Phase::Over };
        start.into_iter().for_each(|start| self.push(start));
    }

    fn push(&mut self, node: Node) {
        self.places[node as usize] = self.path.len() as u32;
        self.path.push(node);
        self.distances.clear();
    }

    /// The fewest onward moves. Then the farthest from the finish or from the middle, so that the rest stays in one piece.
    fn next_node(&self, tip: Node) -> Option<Node> {
        let shape = self.topology.shape();
        let pos = |node: Node| self.topology.pos_of(self.graph.cells[node as usize]);
        let [row, col] = self
            .finish
            .map_or([shape.rows() - 1, shape.cols() - 1], |finish| [2 * pos(finish).row, 2 * pos(finish).col]);
        let rank = |&node: &Node| {
            let onward =
                self.graph.steps.of(node).iter().filter(|&&other| self.places[other as usize] == NO_NODE).count();
            let [down, across] =
                [row.abs_diff(2 * pos(node).row), col.abs_diff(2 * pos(node).col)].map(|gap| gap as u64);
            (onward, std::cmp::Reverse(down * down + across * across))
        };
        self.free_neighbours(tip).filter(|&node| self.can_end_in_time(node)).min_by_key(rank)
    }

    fn free_neighbours(&self, tip: Node) -> impl Iterator<Item = Node> {
        self.graph.steps.of(tip).iter().copied().filter(|&node| self.is_free(node))
    }

    fn can_end_in_time(&self, next: Node) -> bool {
        self.range.most.is_none_or(|most| self.path.len() + self.to_end[next as usize] as usize <= most)
    }

    /// Whether it is the bound on the length that stops the path, and not the lack of a free node.
    fn is_full(&self, tip: Node) -> bool {
        self.free_neighbours(tip).next().is_some() && self.free_neighbours(tip).all(|node| !self.can_end_in_time(node))
    }

    /// Measures the way to the nodes that the tip could join, and returns whether there are any within reach.
    fn aim(&mut self, tip: Node, meter: &mut Meter) -> Result<bool, Stop> {
        // Rotations never change the tip's colour.
        let is_wanted =
            |node| if self.phase == Phase::Growing { self.is_free(node) } else { Some(node) == self.finish };
        let mut queue: Vec<Node> = self
            .graph
            .nodes()
            .filter(|&node| is_wanted(node) && self.colour(node).can_touch(self.colour(tip)))
            .collect();
        self.distances.resize(self.graph.len(), u32::MAX);
        queue.iter().for_each(|&node| self.distances[node as usize] = 0);
        meter.spend(self.graph.len() / 2)?;
        // Nodes much farther than the tip are all alike.
        let (mut done, margin) = (0, 16);
        while let Some(&node) = queue
            .get(done)
            .filter(|&&node| self.distances[node as usize] <= self.distances[tip as usize].saturating_add(margin))
        {
            meter.spend(1 + self.degree(node))?;
            for &other in self.graph.steps.of(node) {
                if self.distances[other as usize] == u32::MAX {
                    self.distances[other as usize] = self.distances[node as usize] + 1;
                    queue.push(other);
                }
            }
            done += 1;
        }
        let distance = self.distances[tip as usize];
        self.rotations_left = (distance as usize).saturating_add(4).saturating_mul(16 * self.attempts.min(16));
        Ok(distance != u32::MAX)
    }

    /// Returns whether the tip has a neighbour to rotate about.
    fn rotate(&mut self, tip: Node, meter: &mut Meter) -> Result<bool, Stop> {
        let (is_steered, last) = (!self.random.one_in(3), self.path.len() - 1);
        let cuts = self
            .graph
            .steps
            .of(tip)
            .iter()
            .map(|&pivot| self.places[pivot as usize] as usize)
            .filter(|&place| place < last.saturating_sub(1));
        let rank =
            |&cut: &usize| (if is_steered { self.distances[self.path[cut] as usize] } else { 0 }, self.random.next());
        let Some(cut) = cuts.map(|place| place + 1).min_by_key(rank) else { return Ok(false) };
        meter.spend(8 + (last - cut) / 3)?;
        self.path[cut..].reverse();
        (cut as u32..).zip(&self.path[cut..]).for_each(|(place, &node)| self.places[node as usize] = place);
        Ok(true)
    }

    fn offer(&self, standing: &mut Standing<'_>, finish: Option<Node>) {
        let nodes = self.path.iter().chain(&finish);
        if nodes.clone().next_back().is_some_and(|&last| self.graph.role(last).is_end)
            && self.range.admits(nodes.clone().count())
        {
            standing.offer_path(nodes.map(|&node| self.graph.cells[node as usize]).collect());
        }
    }

    fn stop_growing(&mut self, tip: Node, standing: &mut Standing<'_>) {
        self.offer(standing, None);
        self.distances.clear();
        self.phase = Phase::Finishing;
        if self.finish.is_some_and(|finish| !self.colour(finish).can_touch(self.colour(tip))) {
            self.places[tip as usize] = NO_NODE;
            self.path.pop();
        }
    }

    fn advance(&mut self, standing: &mut Standing<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let Some(&tip) = self.path.last().filter(|_| self.phase != Phase::Over) else {
            self.begin();
            return meter.spend(8 * self.graph.len());
        };
        meter.spend(2 + self.degree(tip).pow(2))?;
        if self.phase == Phase::Growing && self.is_full(tip) {
            self.stop_growing(tip, standing);
        } else if let Some(next) = self.next_node(tip).filter(|_| self.phase == Phase::Growing) {
            self.push(next);
        } else if self.phase == Phase::Finishing && self.finish.is_none_or(|finish| self.graph.has_step(tip, finish)) {
            self.offer(standing, self.finish);
            self.phase = Phase::Over;
        } else if (!self.distances.is_empty() || self.aim(tip, meter)?)
            && self.rotations_left > 0
            && self.rotate(tip, meter)?
        {
            self.rotations_left -= 1;
        } else if self.phase == Phase::Growing {
            self.stop_growing(tip, standing);
        } else {
            self.phase = Phase::Over;
        }
        Ok(())
    }
}

impl Contestant for Rotor<'_> {
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        while meter.steps() < pause_at && standing.best_total() < Some(standing.ceiling()) {
            self.advance(standing, meter).inspect_err(|_| self.offer(standing, None))?;
        }
        Ok(Turn::Paused)
    }
}
