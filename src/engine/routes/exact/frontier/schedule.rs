//! The order in which to decide the edges, chosen to keep the frontier narrow.
//!
//! It tries three orders of the nodes: by rows, by columns, and along a spanning tree. Each node in turn joins the frontier,
//! and its edges to earlier nodes are decided. The order that promises the fewest states wins.

use super::state::{Directions, FrontierIndex, MAX_WIDTH};
use crate::bit_set::BitVec;
use crate::compile::{Stop, Topology};
use crate::engine::Meter;
use crate::engine::routes::graph::{ContractedGraph, NO_NODE, Role};
use crate::engine::support::Node;
use crate::sort::sort_by_key;

/// One edge, to take or leave out. The arrays have an item for each of its two nodes.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) nodes: [Node; 2],
    pub(super) frontier_indexes: [FrontierIndex; 2],
    pub(super) corridor: u32,
    /// Forward is from the first node to the second.
    pub(super) directions: Directions,
    /// Whether the node leaves the frontier after this stage.
    pub(super) is_last_edge: [bool; 2],
    /// The number of nodes on the frontier, all of which a tour that is completed here must use. `None` if some node has not
    /// reached the frontier, so that no tour can be.
    pub(super) nodes_left_for_tour: Option<usize>,
    /// Whether the last possible start leaves the frontier here, and whether the last possible end does.
    pub(super) last_chance_for: Role,
}

struct Schedule {
    stages: Vec<Stage>,
    /// A guess at the number of states in all the stages.
    cost: u64,
}

/// `None` if the frontier grows wider than [`MAX_WIDTH`] in every order.
pub(super) fn stages(
    graph: &ContractedGraph,
    topology: &Topology,
    meter: &mut Meter,
) -> Result<Option<Vec<Stage>>, Stop> {
    let forks_by_row: Vec<Node> = graph.nodes().filter(|&node| graph.neighbours.of(node).len() > 2).collect();
    let mut columns: Vec<Vec<Node>> = vec![Vec::new(); topology.shape().cols()];
    for &node in &forks_by_row {
        columns[topology.pos_of(graph.cell(node)).col].push(node);
    }
    meter.spend(4 * graph.len())?;
    let orders = [
        order_from_forks(graph, &forks_by_row, meter)?,
        order_from_forks(graph, &columns.concat(), meter)?,
        spanning_tree_order(graph, meter)?,
    ];
    let mut best: Option<Schedule> = None;
    for order in orders {
        if let Some(schedule) = schedule(graph, &order, meter)?
            && best.as_ref().is_none_or(|best| schedule.cost < best.cost)
        {
            best = Some(schedule);
        }
    }
    Ok(best.map(|schedule| schedule.stages))
}

/// Extends an order of the `forks`, the nodes with more than two neighbours, to all nodes. The others lie in chains.
/// A chain comes in one piece, as soon as the forks at its ends have, so that it barely widens the frontier.
fn order_from_forks(graph: &ContractedGraph, forks: &[Node], meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    let mut order = Vec::with_capacity(graph.len());
    let mut placed: BitVec = BitVec::repeat(false, graph.len());
    let mut chain = Vec::new();
    for node in forks.iter().copied().chain(graph.nodes()) {
        if placed.replace(node as usize, true) {
            continue;
        }
        order.push(node);
        for &first in graph.neighbours.of(node) {
            let mut previous = node;
            let mut next = Some(first);
            while let Some(current) = next
                && !placed[current as usize]
                && graph.neighbours.of(current).len() <= 2
            {
                chain.push(current);
                next = graph.neighbours.of(current).iter().copied().find(|&other| other != previous);
                previous = current;
            }
            meter.spend(1 + chain.len())?;
            if next.is_none_or(|far_end| placed[far_end as usize]) {
                for &inner in &chain {
                    placed.set(inner as usize, true);
                }
                order.append(&mut chain);
            }
            chain.clear();
        }
    }
    Ok(order)
}

/// The preorder of a breadth-first spanning forest, with each node's largest subtree last. On a maze with few loops, the
/// frontier then has about log n nodes.
fn spanning_tree_order(graph: &ContractedGraph, meter: &mut Meter) -> Result<Vec<Node>, Stop> {
    // A root is its own parent.
    let mut parents = vec![NO_NODE; graph.len()];
    let mut breadth_first = Vec::with_capacity(graph.len());
    for root in graph.nodes() {
        if parents[root as usize] != NO_NODE {
            continue;
        }
        let mut done = breadth_first.len();
        parents[root as usize] = root;
        breadth_first.push(root);
        while let Some(&node) = breadth_first.get(done) {
            meter.spend(4 + graph.neighbours.of(node).len())?;
            for &other in graph.neighbours.of(node) {
                if parents[other as usize] == NO_NODE {
                    parents[other as usize] = node;
                    breadth_first.push(other);
                }
            }
            done += 1;
        }
    }
    let is_root = |node: Node| parents[node as usize] == node;
    let mut subtree_sizes = vec![1_u32; graph.len()];
    for &node in breadth_first.iter().rev().filter(|&&node| !is_root(node)) {
        subtree_sizes[parents[node as usize] as usize] += subtree_sizes[node as usize];
    }
    let mut order = Vec::with_capacity(graph.len());
    let mut stack: Vec<Node> = graph.nodes().filter(|&node| is_root(node)).collect();
    while let Some(node) = stack.pop() {
        meter.spend(4 + graph.neighbours.of(node).len())?;
        order.push(node);
        let first_child = stack.len();
        stack.extend(graph.neighbours.of(node).iter().filter(|&&other| parents[other as usize] == node));
        sort_nodes(&mut stack[first_child..], &|child| !u64::from(subtree_sizes[child as usize]));
    }
    Ok(order)
}

/// A stable sort that is compiled only once.
fn sort_nodes(nodes: &mut [Node], key: &dyn Fn(Node) -> u64) {
    sort_by_key(nodes, |&node| key(node));
}

/// The corridors between `node` and `other`, each with the directions in which it is open. Forward is from `node`.
fn edges_between(graph: &ContractedGraph, node: Node, other: Node) -> Vec<(u32, Directions)> {
    let corridors = |from, to| graph.edges.of(from).iter().filter(move |link| link.to == to).map(|link| link.corridor);
    let mut all: Vec<u32> = corridors(node, other).chain(corridors(other, node)).collect();
    all.sort_unstable();
    all.dedup();
    let directions_of = |corridor| Directions {
        forward: corridors(node, other).any(|open| open == corridor),
        backward: corridors(other, node).any(|open| open == corridor),
    };
    all.into_iter().map(|corridor| (corridor, directions_of(corridor))).collect()
}

/// The stages for nodes that join the frontier in `order`. `None` if it grows too wide.
fn schedule(graph: &ContractedGraph, order: &[Node], meter: &mut Meter) -> Result<Option<Schedule>, Stop> {
    let mut stages: Vec<Stage> = Vec::new();
    let mut cost = 0_u64;
    // By node, once it has joined the frontier.
    let mut index_of: Vec<Option<FrontierIndex>> = vec![None; graph.len()];
    let mut free_indexes: Vec<FrontierIndex> = (0..MAX_WIDTH).rev().collect();
    // By node, the neighbours to which it has undecided edges.
    let mut undecided = vec![0_u64; graph.len()];
    let mut has_isolated_node = false;
    for (nodes_before, &node) in order.iter().enumerate() {
        // One-way steps can block a corridor in both directions, which leaves a neighbour with no edge.
        let mut neighbours = graph.neighbours.of(node).to_vec();
        neighbours.retain(|&other| !edges_between(graph, node, other).is_empty());
        meter.spend(16 * (1 + neighbours.len()))?;
        if neighbours.is_empty() {
            has_isolated_node = true;
            continue;
        }
        let Some(index) = free_indexes.pop() else { return Ok(None) };
        index_of[node as usize] = Some(index);
        undecided[node as usize] = neighbours.len() as u64;
        // The neighbours that are about to leave the frontier come first, so that it narrows early.
        sort_nodes(&mut neighbours, &|other| undecided[other as usize]);
        let have_all_joined = nodes_before + 1 == order.len() && !has_isolated_node;
        for other in neighbours {
            let Some(other_index) = index_of[other as usize] else { continue };
            let nodes = [node, other];
            let frontier_indexes = [index, other_index];
            let width = MAX_WIDTH - free_indexes.len();
            for (corridor, directions) in edges_between(graph, node, other) {
                stages.push(Stage {
                    nodes,
                    frontier_indexes,
                    corridor,
                    directions,
                    is_last_edge: [false; 2],
                    nodes_left_for_tour: have_all_joined.then_some(width),
                    last_chance_for: Role::default(),
                });
            }
            // Each frontier node has 0, 1 or 2 edges.
            cost = cost.saturating_add(3_u64.pow(width as u32));
            let last_stage = stages.len() - 1;
            for side in 0..2 {
                undecided[nodes[side] as usize] -= 1;
                if undecided[nodes[side] as usize] == 0 {
                    stages[last_stage].is_last_edge[side] = true;
                    free_indexes.push(frontier_indexes[side]);
                }
            }
        }
    }
    let retires = |stage: &Stage, has_role: fn(Role) -> bool| {
        (0..2).any(|side| stage.is_last_edge[side] && has_role(graph.role(stage.nodes[side])))
    };
    if let Some(stage) = stages.iter_mut().rfind(|stage| retires(stage, |role| role.is_start)) {
        stage.last_chance_for.is_start = true;
    }
    if let Some(stage) = stages.iter_mut().rfind(|stage| retires(stage, |role| role.is_end)) {
        stage.last_chance_for.is_end = true;
    }
    Ok(Some(Schedule { stages, cost }))
}
