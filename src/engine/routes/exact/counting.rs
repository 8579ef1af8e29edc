//! **The lister**: counts paths by walking them, with nothing else to keep track of. The last two cells of a path of the
//! greatest length are never stepped on, only counted.

use crate::compile::{Stop, Topology};
use crate::engine::routes::graph::Graph;
use crate::engine::routes::problem::{Contestant, Standing, Turn};
use crate::engine::support::{CountRange, Meter, Node};

/// A node yet to be stepped on, and the cells of the path before it.
#[derive(Clone, Copy, Default)]
struct Choice {
    node: Node,
    depth: u32,
}

pub(crate) struct Lister<'a> {
    graph: &'a Graph,
    range: CountRange,
    /// By node, the cells on a shortest way to an end.
    to_end: &'a [u32],
    /// By cell.
    is_used: Vec<bool>,
    trail: Vec<Node>,
    /// The first `open` are still to be tried, the deepest last.
    options: Vec<Choice>,
    open: usize,
    count: u64,
}

impl<'a> Lister<'a> {
    pub(crate) fn new(graph: &'a Graph, range: CountRange, to_end: &'a [u32], topology: &Topology) -> Self {
        let options: Vec<Choice> = graph.starts().map(|node| Choice { node, depth: 0 }).collect();
        let is_used = vec![false; topology.cell_count()];
        Self { graph, range, to_end, is_used, trail: Vec::new(), open: options.len(), options, count: 0 }
    }

    fn walk(&mut self, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        let Self { graph, range, to_end, is_used, trail, options, open, count } = self;
        let (most, cell) = (range.most.unwrap_or(usize::MAX), |node: Node| graph.cells[node as usize] as usize);
        while meter.steps() < pause_at {
            let Some(last) = open.checked_sub(1) else { return Ok(Turn::Settled) };
            let (Choice { node, depth }, mut len) = (options[last], last);
            trail.drain(depth as usize..).for_each(|left| is_used[cell(left)] = false);
            trail.push(node);
            is_used[cell(node)] = true;
            let (cells, steps) = (trail.len(), graph.steps.of(node));
            *count += u64::from(cells >= range.least && to_end[node as usize] == 1);
            // Each test is made in any case, since a branch on it would be mispredicted.
            let fits =
                |next: Node, cells: usize| !is_used[cell(next)] & (to_end[next as usize] as usize <= most - cells);
            let mut tried = 2 + steps.len();
            if most - cells == 2 {
                for &next in steps.iter().filter(|&&next| fits(next, cells)) {
                    let last_cells =
                        graph.steps.of(next).iter().filter(|&&last| fits(last, cells + 1) & (cell(last) != cell(next)));
                    *count +=
                        u64::from(cells + 1 >= range.least && to_end[next as usize] == 1) + last_cells.count() as u64;
                    tried += graph.steps.of(next).len();
                }
            } else {
                if options.len() <= len + steps.len() {
                    options.resize(len + steps.len() + 1, Choice::default());
                }
                for &next in steps {
                    options[len] = Choice { node: next, depth: depth + 1 };
                    len += usize::from(fits(next, cells));
                }
            }
            *open = len;
            meter.spend(tried)?;
        }
        Ok(Turn::Paused)
    }
}

impl Contestant for Lister<'_> {
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop> {
        let turn = self.walk(pause_at, meter);
        standing.offer_count(self.count);
        turn
    }
}
