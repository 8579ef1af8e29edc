//! The rows for cheapest paths, each beside plain code and `pathfinding`.

use std::collections::VecDeque;

use gridseek::{Cheapest, Four, Grid, Pos, Rules};
use pathfinding::prelude::{astar_bag, bfs, dijkstra_reach};

use crate::graphs::{Graph, Node};
use crate::inputs::{Random, WALL};
use crate::solutions;
use crate::table::Table;

type Solution<'a> = &'a dyn Fn(&Grid<u8>) -> u64;

fn at(row: usize, col: usize) -> impl Fn(Node) -> bool + Copy {
    move |node| (node.row, node.col) == (row as u16, col as u16)
}

fn dijkstra_row(
    table: &Table,
    name: &str,
    graph: &Graph<'_, impl Fn(u16, usize, u8) -> Option<(u16, u32)>, impl Fn(Node) -> bool>,
    solution: Solution<'_>,
) {
    let rivals: [&mut dyn FnMut(usize) -> u64; 2] =
        [&mut |_| graph.plain_dijkstra(|_| {}).0, &mut |_| graph.pathfinding_dijkstra()];
    table.row_of_rivals(name, 1, &mut { rivals }, &mut |_| solution(graph.grid));
}

fn bfs_row(
    table: &Table,
    name: &str,
    graph: &Graph<'_, impl Fn(u16, usize, u8) -> Option<(u16, u32)>, impl Fn(Node) -> bool>,
    solution: Solution<'_>,
) {
    let rivals: [&mut dyn FnMut(usize) -> u64; 2] =
        [&mut |_| graph.plain_bfs(|_, _| {}), &mut |_| graph.pathfinding_bfs().len() as u64 - 1];
    table.row_of_rivals(name, 1, &mut { rivals }, &mut |_| solution(graph.grid));
}

fn with_costs(table: &Table, random: &mut Random) {
    let digits: Vec<u8> = (1..=9).collect();
    let start = Node::new((0, 0), 0);
    let grid = &random.grid(500, &digits);
    let next = |_, _, value| Some((0, u32::from(value)));
    let graph = Graph { grid, start, state_count: 1, next, is_goal: at(499, 499) };
    dijkstra_row(table, "risk, 500x500", &graph, &solutions::risk);

    // Here hardly two cells have the same least cost, which is the worst case for the library.
    let grid = &random.grid(300, &Vec::from_iter(1..=255));
    let cost = |value| u32::from(value).pow(2);
    let next = |_, _, value| Some((0, cost(value)));
    let graph = Graph { grid, start, state_count: 1, next, is_goal: at(299, 299) };
    dijkstra_row(table, "large costs, 300x300", &graph, &|grid| {
        let rules = Rules::new(Four).starts([(0, 0)]).ends([(299, 299)]);
        grid.search(rules, Cheapest::new().cost(|step| cost(grid[step])).least_cost()).unwrap().unwrap()
    });

    // A state is four times the length of the run, plus its direction.
    let grid = &random.grid(141, &digits);
    let next = |state: u16, direction: usize, value| {
        let run = match (direction as u16 + 4 - state % 4) % 4 {
            _ if state == 0 => 1,
            0 if state / 4 < 10 => state / 4 + 1,
            1 | 3 if state / 4 >= 4 => 1,
            _ => return None,
        };
        Some((4 * run + direction as u16, u32::from(value)))
    };
    let is_goal = |node: Node| at(140, 140)(node) && node.state / 4 >= 4;
    dijkstra_row(table, "runs, 141x141", &Graph { grid, start, state_count: 44, next, is_goal }, &solutions::runs);
}

fn with_turns(table: &Table, random: &mut Random) {
    let grid = &random.maze(141, 1000);
    let next = |heading: u16, direction: usize, value| {
        (value != WALL).then(|| (direction as u16, [1, 1001, 2001, 1001][(direction + 4 - usize::from(heading)) % 4]))
    };
    let graph = Graph { grid, start: Node::new((139, 1), 1), state_count: 4, next, is_goal: at(1, 139) };
    dijkstra_row(table, "turns, 141x141", &graph, &solutions::turns);

    let count_cells = |nodes: &mut dyn Iterator<Item = Node>| {
        let mut is_seat = vec![false; grid.as_slice().len()];
        nodes.filter(|node| !std::mem::replace(&mut is_seat[node.cell(grid)], true)).count() as u64
    };
    let plain = &mut |_| {
        let mut settled = Vec::new();
        let (least, costs) = graph.plain_dijkstra(|node| settled.push(node));
        let mut leads_to_goal = vec![false; costs.len()];
        let on_paths = settled.into_iter().rev().filter(|&node| {
            let is_on_path = graph.successors(node).any(|(next, step_cost)| {
                let cost = costs[graph.index(next)];
                let is_goal = (graph.is_goal)(next) && u64::from(cost) == least;
                cost == costs[graph.index(node)] + step_cost && (is_goal || leads_to_goal[graph.index(next)])
            });
            leads_to_goal[graph.index(node)] = is_on_path;
            is_on_path
        });
        1 + count_cells(&mut { on_paths })
    };
    let pathfinding = &mut |_| {
        let (paths, _) =
            astar_bag(&graph.start, |&node| graph.successors(node), |_| 0, |&node| (graph.is_goal)(node)).unwrap();
        count_cells(&mut paths.flatten())
    };
    table.row_of_rivals("seats, 141x141", 1, &mut [plain, pathfinding], &mut |_| solutions::seats(grid));
}

fn with_unit_steps(table: &Table, random: &mut Random) {
    let next = |keys: u16, _, value: u8| match value {
        WALL => None,
        b'a'..=b'z' => Some((keys | 1 << (value - b'a'), 1)),
        b'A'..=b'Z' if keys >> (value - b'A') & 1 == 0 => None,
        _ => Some((keys, 1)),
    };
    let start = Node::new((1, 1), 0);
    let vaults: [(&str, usize, u8, Solution<'_>); 2] =
        [("keys, 31x31", 31, 6, &solutions::keys), ("vault, 61x61", 61, 10, &solutions::vault)];
    for (name, side, key_count, solution) in vaults {
        let grid = &random.vault(side, key_count);
        let is_goal = |node: Node| node.state == (1 << key_count) - 1;
        bfs_row(table, name, &Graph { grid, start, state_count: 1 << key_count, next, is_goal }, solution);
    }

    let grid = &random.field(1000);
    let next = |broken, _, value| Some((broken + u16::from(value == WALL), 1)).filter(|&(broken, _)| broken <= 1);
    let graph = Graph { grid, start: Node::new((0, 0), 0), state_count: 2, next, is_goal: at(999, 999) };
    bfs_row(table, "breach, 1000x1000", &graph, &solutions::breach);

    let grid = &random.maze(1001, 0);
    let next = |_, _, value| (value != WALL).then_some((0, 1));
    let graph = Graph { grid, start, state_count: 1, next, is_goal: at(999, 999) };
    let plain = &mut |_| {
        let mut parents = vec![None; grid.as_slice().len()];
        graph.plain_bfs(|node, parent| parents[node.cell(grid)] = Some(parent));
        let backward = std::iter::successors(Some(Node::new((999, 999), 0)), |node| parents[node.cell(grid)]);
        backward.map(|node| u64::from(node.row)).sum()
    };
    let pathfinding = &mut |_| graph.pathfinding_bfs().iter().map(|node| u64::from(node.row)).sum();
    table.row_of_rivals("maze, 1001x1001", 1, &mut [plain, pathfinding], &mut |_| solutions::maze(grid));
}

/// A breadth-first search that is run many times on one grid, and so stamps the cells in place of clearing them.
struct Stamps<'a> {
    grid: &'a Grid<u8>,
    stamps: Vec<u32>,
    stamp: u32,
    queue: VecDeque<(Node, u64)>,
}

impl<'a> Stamps<'a> {
    fn new(grid: &'a Grid<u8>) -> Self {
        Self { grid, stamps: vec![0; grid.as_slice().len()], stamp: 0, queue: VecDeque::new() }
    }

    /// Takes cells from the nearest until `stop` accepts one. Returns how many were queued by then, and its distance.
    fn search<const DIRECTIONS: usize>(&mut self, start: Node, stop: impl Fn(Node, u64) -> bool) -> (u64, u64) {
        self.stamp += 1;
        self.stamps[start.cell(self.grid)] = self.stamp;
        self.queue.clear();
        self.queue.push_back((start, 0));
        let mut queued = 1;
        while let Some((node, steps)) = self.queue.pop_front() {
            if stop(node, steps) {
                return (queued, steps);
            }
            for next in (0..DIRECTIONS).filter_map(|direction| node.open_step(self.grid, direction)) {
                if std::mem::replace(&mut self.stamps[next.cell(self.grid)], self.stamp) != self.stamp {
                    self.queue.push_back((next, steps + 1));
                    queued += 1;
                }
            }
        }
        (queued, 0)
    }
}

fn many_queries(table: &Table, random: &mut Random) {
    let grid = &random.field(1000);
    let neighbours =
        |node: Node, directions| (0..directions).filter_map(move |direction| node.open_step(grid, direction));
    let origins: Vec<Pos> = (0..5000).map(|_| random.open_cell(grid)).collect();
    let pairs: Vec<(Pos, Pos)> = origins.iter().map(|&from| (from, random.wander(grid, from))).collect();
    let node_pairs = || pairs.iter().map(|&(from, to)| (Node::new(from, 0), Node::new(to, 0)));

    let plain = &mut |_| {
        let mut stamps = Stamps::new(grid);
        node_pairs().map(|(from, to)| stamps.search::<4>(from, |node, _| node == to).1).sum()
    };
    let path = |(from, to)| bfs(&from, |&node| neighbours(node, 4), |&node| node == to).unwrap();
    let pathfinding = &mut |_| node_pairs().map(|pair| path(pair).len() as u64 - 1).sum();
    table.row_of_rivals("near, 5,000 queries", 1, &mut [plain, pathfinding], &mut |_| solutions::near(grid, &pairs));

    let plain = &mut |_| {
        let mut stamps = Stamps::new(grid);
        node_pairs().map(|(from, _)| stamps.search::<8>(from, |_, steps| steps == 8).0).sum()
    };
    let reach = |from| dijkstra_reach(&from, |&node| neighbours(node, 8).map(|next| (next, 1)));
    let pathfinding =
        &mut |_| node_pairs().map(|(from, _)| reach(from).take_while(|item| item.total_cost <= 8).count() as u64).sum();
    table.row_of_rivals("radius, 5,000 queries", 1, &mut [plain, pathfinding], &mut |_| {
        solutions::radius(grid, &origins)
    });
}

pub(crate) fn run(table: &Table) {
    let random = &mut Random(1);
    with_costs(table, random);
    with_turns(table, random);
    with_unit_steps(table, random);
    many_queries(table, random);
}
