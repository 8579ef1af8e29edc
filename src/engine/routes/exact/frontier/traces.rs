//! Back-pointers for recovering the best path: for each state, the edges that its best choice took.
//!
//! A *trace* is a linked list of those edges, the latest first. The lists share their tails in one arena, which is cleaned by
//! mark-and-compact garbage collection, since most states soon die.

use super::schedule::Stage;
use crate::compile::{Interrupt, Stop};
use crate::engine::Meter;
use crate::engine::routes::graph::{ContractedGraph, Link};
use crate::engine::support::Node;

/// The index in the arena of the head of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trace(u32);

impl Trace {
    pub(super) const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy)]
struct Record {
    /// The stage whose edge was taken.
    stage: u32,
    /// It is always earlier in the arena.
    tail: Trace,
}

pub(super) struct Traces {
    /// The first is a dummy, which stands for the empty trace.
    records: Vec<Record>,
    /// How many survived the last collection.
    survivors: usize,
}

impl Traces {
    pub(super) fn new() -> Self {
        Self { records: vec![Record { stage: 0, tail: Trace::EMPTY }], survivors: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub(super) fn extend(&mut self, tail: Trace, stage: usize) -> Trace {
        self.records.push(Record { stage: stage as u32, tail });
        Trace(self.records.len() as u32 - 1)
    }

    /// It waits until the arena has grown fourfold, so that collection takes constant time for each record.
    pub(super) fn should_collect(&self, live_traces: usize) -> bool {
        self.records.len() > 4 * self.survivors.max(live_traces)
    }

    /// Drops every record that no trace in `holders` leads to, and updates those traces.
    pub(super) fn collect_garbage<T>(
        &mut self,
        holders: &mut [T],
        trace_of: impl Fn(&mut T) -> &mut Trace,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // By record: while marking, 1 if it is live. Compacting then replaces that with its new index.
        let mut forwarding = vec![0_u32; self.records.len()];
        for holder in holders.iter_mut() {
            forwarding[trace_of(holder).0 as usize] = 1;
        }
        // Tails come earlier, so one backward pass marks whole lists.
        for index in (1..self.records.len()).rev() {
            meter.poll_at(index)?;
            forwarding[self.records[index].tail.0 as usize] |= forwarding[index];
        }
        forwarding[0] = 0;
        let mut kept = 1;
        for index in 1..self.records.len() {
            meter.poll_at(index)?;
            // Branch-free: always copy the record, and advance only if it is live.
            let Record { stage, tail } = self.records[index];
            self.records[kept] = Record { stage, tail: Trace(forwarding[tail.0 as usize]) };
            let mark = std::mem::replace(&mut forwarding[index], kept as u32);
            kept += mark as usize;
        }
        self.records.truncate(kept);
        self.survivors = kept;
        for trace in holders.iter_mut().map(trace_of) {
            trace.0 = forwarding[trace.0 as usize];
        }
        Ok(())
    }

    /// The indexes of the stages in `trace`, the latest first.
    fn stages_of(&self, mut trace: Trace) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if trace == Trace::EMPTY {
                return None;
            }
            let record = self.records[trace.0 as usize];
            trace = record.tail;
            Some(record.stage as usize)
        })
    }

    /// Puts the edges of a completed path in order, in a direction in which it may be walked.
    pub(super) fn path(&self, trace: Trace, stages: &[Stage], graph: &ContractedGraph) -> Vec<Link> {
        // By node, its edges in the path. There are at most two.
        let mut chosen: Vec<[Option<Link>; 2]> = vec![[None; 2]; graph.len()];
        for stage in self.stages_of(trace) {
            let Stage { nodes: [a, b], corridor, .. } = stages[stage];
            for (from, to) in [(a, b), (b, a)] {
                chosen[from as usize] = [Some(Link { to, corridor }), chosen[from as usize][0]];
            }
        }
        let walk_from = |start: Node| {
            let mut path = vec![Link::starting_at(start)];
            let mut previous = start;
            let mut current = start;
            while let Some(&link) = chosen[current as usize].iter().flatten().find(|link| link.to != previous) {
                if !graph.edges.of(current).contains(&link) {
                    // The edge is open only in the other direction.
                    return None;
                }
                path.push(link);
                previous = current;
                current = link.to;
            }
            (graph.role(start).is_start && graph.role(current).is_end).then_some(path)
        };
        let mut endpoints = graph.nodes().filter(|&node| matches!(chosen[node as usize], [Some(_), None]));
        endpoints.find_map(walk_from).expect("its fragments agreed on a direction")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::BudgetLimits;
    use crate::random::Random;

    #[test]
    fn garbage_collection_keeps_exactly_the_live_records() {
        let mut random = Random::new(1);
        let mut meter = Meter::new(&BudgetLimits::default());
        let mut traces = Traces::new();
        // Each trace, beside a plain list of its stages.
        let mut live = vec![(Trace::EMPTY, Vec::new()); 8];
        let mut collections = 0;
        for stage in 0..1000 {
            let (tail, stages) = &live[random.below(8) as usize];
            let longer = (traces.extend(*tail, stage), [&[stage], &stages[..]].concat());
            live[random.below(8) as usize] = longer;
            if traces.should_collect(live.len()) {
                traces.collect_garbage(&mut live, |(trace, _)| trace, &mut meter).unwrap();
                collections += 1;
                let is_live = |stage: &usize| live.iter().any(|(_, stages)| stages.contains(stage));
                assert_eq!(traces.len(), 1 + (0..=stage).filter(is_live).count());
            }
            assert!(live.iter().all(|(trace, stages)| traces.stages_of(*trace).eq(stages.iter().copied())));
        }
        assert!(collections >= 3, "{collections}");
    }
}
