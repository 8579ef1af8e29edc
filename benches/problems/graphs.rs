//! The problems about cheapest paths as graphs, and two ways to search one: plain code on flat arrays, and the `pathfinding` crate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use gridseek::{Grid, Pos};
use pathfinding::prelude::{bfs, dijkstra};

use crate::inputs::WALL;

/// Clockwise from up, and then the diagonals.
const MOVES: [(i16, i16); 8] = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node {
    pub(crate) row: u16,
    pub(crate) col: u16,
    pub(crate) state: u16,
}

impl Node {
    pub(crate) fn new(pos: impl Into<Pos>, state: u16) -> Self {
        let pos = pos.into();
        Self { row: pos.row as u16, col: pos.col as u16, state }
    }

    #[inline]
    pub(crate) fn cell(self, grid: &Grid<u8>) -> usize {
        usize::from(self.row) * grid.col_count() + usize::from(self.col)
    }

    /// The next cell in `direction`, with the same state, and what it holds.
    #[inline]
    pub(crate) fn step(self, grid: &Grid<u8>, direction: usize) -> Option<(Self, u8)> {
        let (down, right) = MOVES[direction];
        let to = Self { row: self.row.wrapping_add_signed(down), col: self.col.wrapping_add_signed(right), ..self };
        let is_inside = usize::from(to.row) < grid.row_count() && usize::from(to.col) < grid.col_count();
        is_inside.then(|| (to, grid.as_slice()[to.cell(grid)]))
    }

    #[inline]
    pub(crate) fn open_step(self, grid: &Grid<u8>, direction: usize) -> Option<Self> {
        self.step(grid, direction).filter(|&(_, value)| value != WALL).map(|(to, _)| to)
    }
}

/// Steps go in four directions. `next` gives the state after one and its cost, from the state, the direction and the value entered.
pub(crate) struct Graph<'a, Next, Goal> {
    pub(crate) grid: &'a Grid<u8>,
    pub(crate) start: Node,
    pub(crate) state_count: usize,
    pub(crate) next: Next,
    pub(crate) is_goal: Goal,
}

impl<Next: Fn(u16, usize, u8) -> Option<(u16, u32)>, Goal: Fn(Node) -> bool> Graph<'_, Next, Goal> {
    #[inline]
    pub(crate) fn index(&self, node: Node) -> usize {
        node.cell(self.grid) * self.state_count + usize::from(node.state)
    }

    #[inline]
    pub(crate) fn successors(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        (0..4).filter_map(move |direction| {
            let (to, value) = node.step(self.grid, direction)?;
            (self.next)(node.state, direction, value).map(|(state, cost)| (Node { state, ..to }, cost))
        })
    }

    /// The least cost, and the costs by node. `settle` is told of each node before the goal, in order of cost.
    pub(crate) fn plain_dijkstra(&self, mut settle: impl FnMut(Node)) -> (u64, Vec<u32>) {
        let mut costs = vec![u32::MAX; self.grid.as_slice().len() * self.state_count];
        costs[self.index(self.start)] = 0;
        let mut heap = BinaryHeap::from([Reverse((0, self.start))]);
        loop {
            let Reverse((cost, node)) = heap.pop().expect("there is a way");
            if (self.is_goal)(node) {
                return (cost.into(), costs);
            } else if cost == costs[self.index(node)] {
                settle(node);
                for (next, step_cost) in self.successors(node) {
                    if cost + step_cost < costs[self.index(next)] {
                        costs[self.index(next)] = cost + step_cost;
                        heap.push(Reverse((cost + step_cost, next)));
                    }
                }
            }
        }
    }

    /// The fewest steps. `reach` is told of each new node, and the one before it.
    pub(crate) fn plain_bfs(&self, mut reach: impl FnMut(Node, Node)) -> u64 {
        let mut is_seen = vec![false; self.grid.as_slice().len() * self.state_count];
        is_seen[self.index(self.start)] = true;
        let mut queue = VecDeque::from([(self.start, 0_u32)]);
        loop {
            let (node, steps) = queue.pop_front().expect("there is a way");
            if (self.is_goal)(node) {
                return steps.into();
            }
            for (next, _) in self.successors(node) {
                if !std::mem::replace(&mut is_seen[self.index(next)], true) {
                    reach(next, node);
                    queue.push_back((next, steps + 1));
                }
            }
        }
    }

    pub(crate) fn pathfinding_dijkstra(&self) -> u64 {
        dijkstra(&self.start, |&node| self.successors(node), |&node| (self.is_goal)(node)).unwrap().1.into()
    }

    pub(crate) fn pathfinding_bfs(&self) -> Vec<Node> {
        bfs(&self.start, |&node| self.successors(node).map(|(next, _)| next), |&node| (self.is_goal)(node)).unwrap()
    }
}
