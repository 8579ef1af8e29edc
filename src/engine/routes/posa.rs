//! **Pósa's rotation-extension heuristic**: finds a very long path in an undirected graph, with random restarts.
//!
//! It finds a tour of a wide open grid in about linear time, where the exact engines would take for ever. But it proves
//! nothing, so it ends a search only if its path reaches the upper bound.
//!
//! The path's last node is its *tip*. It extends to the neighbour with the fewest onward moves (Warnsdorff's rule). When it
//! is stuck, it *rotates*: the tip joins a neighbour that is on the path already, the *pivot*, and the part after the pivot
//! is reversed, which gives a new tip.
//!
//! ```text
//! 1 2 3       1 2 7
//! . 7 4   ->  . 3 6      the tip 7 joins the pivot 2, and the old 3 is the new tip
//! . 6 5       . 4 5
//! ```
//!
//! Rotations are steered towards a free node. If paths must end on certain nodes, one of them is reserved until last.

use std::cmp::Reverse;

use super::graph::{Analysis, Colour, Graph};
use super::incumbent::Incumbent;
use super::problem::{Engine, Problem, Status};
use crate::compile::{Stop, Topology};
use crate::engine::support::Node;
use crate::engine::{CountRange, Meter};
use crate::random::Random;

const NOT_ON_PATH: u32 = u32::MAX;
const FAR: u32 = u32::MAX;
/// Distances are measured this far beyond the tip's. Nodes past that are all equally bad tips.
const DISTANCE_MARGIN: u32 = 16;

/// The stage of the current attempt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Taking in free nodes.
    Extending,
    /// Rotating until the tip is next to the reserved end.
    Finishing,
    Done,
}

pub(super) struct PosaRotation<'a> {
    graph: &'a Graph,
    analysis: &'a Analysis,
    topology: &'a Topology,
    range: CountRange,
    cells_to_end: &'a [u32],
    random: Random,
    attempts: usize,
    phase: Phase,
    path: Vec<Node>,
    /// By node, or [`NOT_ON_PATH`].
    index_in_path: Vec<u32>,
    /// The node that is kept off the path so that it can be the last.
    reserved_end: Option<Node>,
    /// By node, the steps to the nearest node that the tip is steered towards. Empty when they must be measured again.
    distances: Vec<u32>,
    /// Before it gives up on reaching such a node.
    rotations_left: usize,
}

impl<'a> PosaRotation<'a> {
    pub(super) fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            graph: &problem.graph,
            analysis: &problem.analysis,
            topology: problem.topology,
            range: problem.range,
            cells_to_end: &problem.cells_to_end,
            random: Random::new(0),
            attempts: 0,
            phase: Phase::Done,
            path: Vec::new(),
            index_in_path: Vec::new(),
            reserved_end: None,
            distances: Vec::new(),
            rotations_left: 0,
        }
    }

    fn degree(&self, node: Node) -> usize {
        self.graph.edges.of(node).len()
    }

    fn colour(&self, node: Node) -> Colour {
        self.analysis.colours[node as usize]
    }

    fn is_on_path(&self, node: Node) -> bool {
        self.index_in_path[node as usize] != NOT_ON_PATH
    }

    /// Whether the path may extend to `node`. A dead end would trap the tip, so it can only be the reserved end.
    fn is_free(&self, node: Node) -> bool {
        !self.is_on_path(node) && Some(node) != self.reserved_end && self.degree(node) > 1
    }

    /// Picks a start or an end among `nodes`. It prefers `colour`, and then a low degree, as a dead end or a corner has. Ties
    /// are broken at random.
    fn choose_endpoint(&mut self, nodes: impl Iterator<Item = Node>, colour: Option<Colour>) -> Option<Node> {
        // The preferences can be wrong, so every third attempt ignores the colour, and every fourth prefers only dead ends.
        let colour = colour.filter(|_| self.attempts % 3 != 1);
        let degree_cap = if self.attempts % 4 == 3 { 2 } else { usize::MAX };
        let salt = self.random.next();
        nodes.min_by_key(|&node| {
            let has_wrong_colour = colour.is_some_and(|colour| colour != self.colour(node));
            let tie_break = Random::new(salt ^ u64::from(node)).next();
            (has_wrong_colour, self.degree(node).min(degree_cap), tie_break)
        })
    }

    /// Begins a new attempt, with a path of one node.
    fn restart(&mut self) {
        let graph = self.graph;
        let Analysis { colours, best_component: component, .. } = self.analysis;
        let count_of = |colour| component.iter().filter(|&&node| colours[node as usize] == colour).count();
        let black = count_of(Colour::Black);
        let white = count_of(Colour::White);
        // Colours alternate. So a longest path has both ends on the commoner colour, or if there is none, one on each.
        let commoner = (black != white).then_some(if black > white { Colour::Black } else { Colour::White });
        let colour_to_suit =
            |other_end: Option<Node>| commoner.or(other_end.map(|end| colours[end as usize].opposite()));
        let starts = || component.iter().copied().filter(|&node| graph.role(node).is_start);
        let ends = || component.iter().copied().filter(|&node| graph.role(node).is_end);
        // Whichever of the start and the end has fewer candidates is chosen first.
        let early_end = self.choose_endpoint(ends(), commoner).filter(|_| ends().count() < starts().count());
        let start = self.choose_endpoint(starts().filter(|&node| Some(node) != early_end), colour_to_suit(early_end));
        let late_end = self.choose_endpoint(ends().filter(|&node| Some(node) != start), colour_to_suit(start));
        let may_end_anywhere = ends().count() == component.len();
        self.reserved_end = early_end.or(late_end).filter(|&end| !may_end_anywhere || self.degree(end) == 1);
        self.attempts += 1;
        self.index_in_path = vec![NOT_ON_PATH; graph.len()];
        self.path.clear();
        self.phase = Phase::Done;
        if let Some(start) = start {
            self.phase = Phase::Extending;
            self.push(start);
        }
    }

    fn push(&mut self, node: Node) {
        self.index_in_path[node as usize] = self.path.len() as u32;
        self.path.push(node);
        self.distances.clear();
    }

    /// The free neighbour with the fewest onward moves. Ties go to the farthest from the reserved end, or else from the
    /// middle of the grid, so that the free nodes stay in one piece.
    fn next_node(&self, tip: Node) -> Option<Node> {
        // Coordinates are doubled, since the middle may lie between two cells.
        let doubled_pos = |node: Node| {
            let pos = self.topology.pos_of(self.graph.cell(node));
            (2 * pos.row, 2 * pos.col)
        };
        let shape = self.topology.shape();
        let (centre_row, centre_col) = self.reserved_end.map_or((shape.rows() - 1, shape.cols() - 1), doubled_pos);
        self.free_neighbours(tip).filter(|&node| self.can_end_in_time(node)).min_by_key(|&node| {
            let onward_moves = self.graph.edges.of(node).iter().filter(|&&other| !self.is_on_path(other)).count();
            let (row, col) = doubled_pos(node);
            let squared_distance = (row.abs_diff(centre_row) as u64).pow(2) + (col.abs_diff(centre_col) as u64).pow(2);
            (onward_moves, Reverse(squared_distance))
        })
    }

    fn free_neighbours(&self, tip: Node) -> impl Iterator<Item = Node> {
        self.graph.edges.of(tip).iter().copied().filter(|&node| self.is_free(node))
    }

    /// Whether a path that goes on to `next` could still reach an end without being too long.
    fn can_end_in_time(&self, next: Node) -> bool {
        self.range.most.is_none_or(|most| self.path.len() + self.cells_to_end[next as usize] as usize <= most)
    }

    /// Whether it is the limit on the length that stops the path, and not the lack of a free node.
    fn is_at_length_limit(&self, tip: Node) -> bool {
        self.free_neighbours(tip).next().is_some() && self.free_neighbours(tip).all(|node| !self.can_end_in_time(node))
    }

    /// Fills in `distances`, by breadth-first search from the nodes that the path should take in next. Returns whether the
    /// tip can reach any.
    fn measure_distances(&mut self, tip: Node, meter: &mut Meter) -> Result<bool, Stop> {
        let is_wanted =
            |node| if self.phase == Phase::Extending { self.is_free(node) } else { Some(node) == self.reserved_end };
        // Rotations never change the tip's colour, so a node of that colour cannot be reached by them.
        let is_target = |&node: &Node| is_wanted(node) && self.colour(node).can_neighbour(self.colour(tip));
        let mut queue: Vec<Node> = self.graph.nodes().filter(is_target).collect();
        self.distances.resize(self.graph.len(), FAR);
        for &node in &queue {
            self.distances[node as usize] = 0;
        }
        meter.spend(self.graph.len() / 2)?;
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            let distance = self.distances[node as usize];
            if distance > self.distances[tip as usize].saturating_add(DISTANCE_MARGIN) {
                break;
            }
            meter.spend(1 + self.degree(node))?;
            for &other in self.graph.edges.of(node) {
                if self.distances[other as usize] == FAR {
                    self.distances[other as usize] = distance + 1;
                    queue.push(other);
                }
            }
            done += 1;
        }
        // A far target takes more rotations to reach, and later attempts are more patient.
        let distance = self.distances[tip as usize];
        self.rotations_left = (distance as usize).saturating_add(4).saturating_mul(16 * self.attempts.min(16));
        Ok(distance != FAR)
    }

    /// Makes one rotation. Returns `false` if there is no target, no pivot, or no rotation left.
    fn rotate(&mut self, tip: Node, meter: &mut Meter) -> Result<bool, Stop> {
        if self.distances.is_empty() && !self.measure_distances(tip, meter)? || self.rotations_left == 0 {
            return Ok(false);
        }
        // One rotation in three is random, to escape from local minima.
        let is_steered = !self.random.one_in(3);
        let tip_index = self.path.len() - 1;
        let neighbour_indexes = self.graph.edges.of(tip).iter().map(|&node| self.index_in_path[node as usize] as usize);
        // The node just before the tip is no use as a pivot. `NOT_ON_PATH` fails this test too.
        let pivots = neighbour_indexes.filter(|&index| index < tip_index.saturating_sub(1));
        let new_tip_index = pivots.map(|pivot| pivot + 1).min_by_key(|&index| {
            let distance = if is_steered { self.distances[self.path[index] as usize] } else { 0 };
            (distance, self.random.next())
        });
        let Some(first) = new_tip_index else { return Ok(false) };
        meter.spend(8 + (tip_index - first) / 3)?;
        self.path[first..].reverse();
        for (index, &node) in (first as u32..).zip(&self.path[first..]) {
            self.index_in_path[node as usize] = index;
        }
        self.rotations_left -= 1;
        Ok(true)
    }

    /// Offers the path, followed by `last` if there is one, provided that it ends on an end and its length is allowed.
    fn offer(&self, incumbent: &mut Incumbent<'_>, last: Option<Node>) {
        let nodes = self.path.iter().chain(&last);
        if nodes.clone().next_back().is_some_and(|&last| self.graph.role(last).is_end)
            && self.range.admits(nodes.clone().count())
        {
            incumbent.offer_path(nodes.map(|&node| self.graph.cell(node)).collect());
        }
    }

    fn stop_extending(&mut self, tip: Node, incumbent: &mut Incumbent<'_>) {
        self.offer(incumbent, None);
        self.distances.clear();
        self.phase = Phase::Finishing;
        // No rotation could bring a tip of this colour next to the reserved end, so give up one node.
        if self.reserved_end.is_some_and(|end| !self.colour(end).can_neighbour(self.colour(tip))) {
            self.index_in_path[tip as usize] = NOT_ON_PATH;
            self.path.pop();
        }
    }

    /// Makes one extension, rotation, change of phase or restart.
    fn advance(&mut self, incumbent: &mut Incumbent<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let Some(&tip) = self.path.last().filter(|_| self.phase != Phase::Done) else {
            self.restart();
            return meter.spend(8 * self.graph.len());
        };
        meter.spend(2 + self.degree(tip).pow(2))?;
        if self.phase == Phase::Extending {
            if let Some(next) = self.next_node(tip) {
                self.push(next);
            } else if self.is_at_length_limit(tip) || !self.rotate(tip, meter)? {
                self.stop_extending(tip, incumbent);
            }
        } else if self.reserved_end.is_none_or(|end| self.graph.has_edge(tip, end)) {
            self.offer(incumbent, self.reserved_end);
            self.phase = Phase::Done;
        } else if !self.rotate(tip, meter)? {
            self.phase = Phase::Done;
        }
        Ok(())
    }
}

impl Engine for PosaRotation<'_> {
    fn resume(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        while meter.steps() < pause_at && incumbent.best_total() < Some(incumbent.upper_bound()) {
            self.advance(incumbent, meter).inspect_err(|_| self.offer(incumbent, None))?;
        }
        Ok(Status::Paused)
    }
}
