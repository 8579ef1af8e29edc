//! **Depth-first counting**: counts the paths that use no cell twice, by listing them.
//!
//! It keeps no totals, bounds or tables, so it is the quickest way to count short paths. It loses to dynamic programming once
//! there are very many. Where the length is limited, the last three cells are counted without being stepped on, from a running
//! count of the free ends beside each node.

use crate::compile::{Stop, Topology};
use crate::engine::routes::graph::Graph;
use crate::engine::routes::incumbent::Incumbent;
use crate::engine::routes::problem::{Engine, Status};
use crate::engine::support::{Lists, Node};
use crate::engine::{CountRange, Meter};

/// A node that is yet to be tried.
#[derive(Clone, Copy, Default)]
struct Candidate {
    node: Node,
    /// The cells of the path before it.
    depth: u32,
}

/// By node, how many free ends are one step on.
struct FreeEnds {
    counts: Vec<u32>,
    /// By node, those that have an edge to it.
    predecessors: Lists<Node>,
}

impl FreeEnds {
    fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let count = |node| graph.edges.of(node).iter().filter(|&&next| next != node && graph.role(next).is_end).count();
        Ok(Self {
            counts: graph.nodes().map(|node| count(node) as u32).collect(),
            predecessors: graph.edges.reversed(meter)?,
        })
    }

    /// A node with a loop changes its own count too, which is not read until it is free again.
    #[inline]
    fn add(&mut self, end: Node, change: i32) {
        for &node in self.predecessors.of(end) {
            self.counts[node as usize] = self.counts[node as usize].wrapping_add_signed(change);
        }
    }
}

pub(crate) struct DepthFirstCounter<'a> {
    graph: &'a Graph,
    range: CountRange,
    /// From [`Graph::cells_to_end`], so it is 1 for an end.
    cells_to_end: &'a [u32],
    /// By cell.
    is_used: Vec<bool>,
    /// `None` if there is no limit on the length, or a cell may have several nodes.
    free_ends: Option<FreeEnds>,
    path: Vec<Node>,
    /// The first `stack_len` are a stack. The rest are room for branch-free pushes.
    stack: Vec<Candidate>,
    stack_len: usize,
    count: u64,
}

impl<'a> DepthFirstCounter<'a> {
    pub(crate) fn new(
        graph: &'a Graph,
        range: CountRange,
        cells_to_end: &'a [u32],
        topology: &Topology,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let free_ends =
            (range.most.is_some() && !graph.repeats_cells).then(|| FreeEnds::new(graph, meter)).transpose()?;
        let stack: Vec<Candidate> = graph.starts().map(|node| Candidate { node, depth: 0 }).collect();
        let is_used = vec![false; topology.cell_count()];
        Ok(Self {
            graph,
            range,
            cells_to_end,
            is_used,
            free_ends,
            path: Vec::new(),
            stack_len: stack.len(),
            stack,
            count: 0,
        })
    }

    fn search(&mut self, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        let Self { graph, range, cells_to_end, is_used, free_ends, path, stack, stack_len, count } = self;
        let most = range.most.unwrap_or(usize::MAX);
        let cell = |node: Node| graph.cell(node) as usize;
        let is_end = |node: Node| cells_to_end[node as usize] == 1;
        while meter.steps() < pause_at {
            let Some(mut top) = stack_len.checked_sub(1) else { return Ok(Status::Finished) };
            let Candidate { node, depth } = stack[top];
            let mut set_used = |node: Node, is_now_used: bool| {
                is_used[cell(node)] = is_now_used;
                if let Some(free_ends) = free_ends.as_mut().filter(|_| is_end(node)) {
                    free_ends.add(node, if is_now_used { -1 } else { 1 });
                }
            };
            while path.len() > depth as usize
                && let Some(abandoned) = path.pop()
            {
                set_used(abandoned, false);
            }
            path.push(node);
            set_used(node, true);
            let len = path.len();
            let edges = graph.edges.of(node);
            *count += u64::from(len >= range.least && is_end(node));
            // Whether `next` may follow a path of `len` cells. It has `&`, not `&&`, since a branch would be mispredicted.
            let can_follow =
                |next: Node, len: usize| !is_used[cell(next)] & (cells_to_end[next as usize] as usize <= most - len);
            let mut steps_taken = 2 + edges.len();
            if let Some(free_ends) = free_ends.as_mut().filter(|_| most - len == 3) {
                for &second in edges.iter().filter(|&&second| can_follow(second, len)) {
                    // It is not marked as used, so it is ruled out by hand.
                    free_ends.add(second, -i32::from(is_end(second)));
                    let mut paths = u64::from(len + 1 >= range.least && is_end(second));
                    for &third in graph.edges.of(second) {
                        let ending_here = u64::from(len + 2 >= range.least && is_end(third));
                        let is_allowed = can_follow(third, len + 1) & (third != second);
                        paths += u64::from(is_allowed) * (ending_here + u64::from(free_ends.counts[third as usize]));
                    }
                    free_ends.add(second, i32::from(is_end(second)));
                    *count += paths;
                    steps_taken += 2 * graph.edges.of(second).len();
                }
            } else {
                if stack.len() <= top + edges.len() {
                    stack.resize(top + edges.len() + 1, Candidate::default());
                }
                // Branch-free: always write, and advance only to keep it.
                for &next in edges {
                    stack[top] = Candidate { node: next, depth: depth + 1 };
                    top += usize::from(can_follow(next, len));
                }
            }
            *stack_len = top;
            meter.spend(steps_taken)?;
        }
        Ok(Status::Paused)
    }
}

impl Engine for DepthFirstCounter<'_> {
    fn resume(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        let status = self.search(pause_at, meter);
        incumbent.offer_count(self.count);
        status
    }
}
