//! **Depth-first counting**: counts the paths that use no cell twice, by listing them.
//!
//! It keeps no totals, bounds or tables, so it is the quickest way to count short paths. It loses to dynamic programming once
//! there are very many. Where the length is limited, the last two cells are counted without being stepped on.

use crate::compile::{Stop, Topology};
use crate::engine::routes::graph::Graph;
use crate::engine::routes::incumbent::Incumbent;
use crate::engine::routes::problem::{Engine, Status};
use crate::engine::support::Node;
use crate::engine::{CountRange, Meter};

/// A node that is yet to be tried.
#[derive(Clone, Copy, Default)]
struct Candidate {
    node: Node,
    /// The cells of the path before it.
    depth: u32,
}

pub(crate) struct DepthFirstCounter<'a> {
    graph: &'a Graph,
    range: CountRange,
    /// From [`Graph::cells_to_end`], so it is 1 for an end.
    cells_to_end: &'a [u32],
    /// By cell.
    is_used: Vec<bool>,
    path: Vec<Node>,
    /// The first `stack_len` are a stack. The rest are room for branch-free pushes.
    stack: Vec<Candidate>,
    stack_len: usize,
    count: u64,
}

impl<'a> DepthFirstCounter<'a> {
    pub(crate) fn new(graph: &'a Graph, range: CountRange, cells_to_end: &'a [u32], topology: &Topology) -> Self {
        let stack: Vec<Candidate> = graph.starts().map(|node| Candidate { node, depth: 0 }).collect();
        let is_used = vec![false; topology.cell_count()];
        Self { graph, range, cells_to_end, is_used, path: Vec::new(), stack_len: stack.len(), stack, count: 0 }
    }

    fn search(&mut self, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop> {
        let Self { graph, range, cells_to_end, is_used, path, stack, stack_len, count } = self;
        let most = range.most.unwrap_or(usize::MAX);
        let cell = |node: Node| graph.cell(node) as usize;
        let is_end = |node: Node| cells_to_end[node as usize] == 1;
        while meter.steps() < pause_at {
            let Some(mut top) = stack_len.checked_sub(1) else { return Ok(Status::Finished) };
            let Candidate { node, depth } = stack[top];
            for abandoned in path.drain(depth as usize..) {
                is_used[cell(abandoned)] = false;
            }
            path.push(node);
            is_used[cell(node)] = true;
            let len = path.len();
            let edges = graph.edges.of(node);
            *count += u64::from(len >= range.least && is_end(node));
            // Whether `next` may follow a path of `len` cells. It has `&`, not `&&`, since a branch would be mispredicted.
            let can_follow =
                |next: Node, len: usize| !is_used[cell(next)] & (cells_to_end[next as usize] as usize <= most - len);
            let mut steps_taken = 2 + edges.len();
            if most - len == 2 {
                for &next in edges.iter().filter(|&&next| can_follow(next, len)) {
                    let onward = graph.edges.of(next);
                    // `next` is not marked as used, so it is ruled out by hand.
                    let lasts = onward.iter().filter(|&&last| can_follow(last, len + 1) & (cell(last) != cell(next)));
                    *count += u64::from(len + 1 >= range.least && is_end(next)) + lasts.count() as u64;
                    steps_taken += onward.len();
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
