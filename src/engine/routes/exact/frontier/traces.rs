//! The edges that the best way to each state has taken, as lists that share their tails.

use super::schedule::Stage;
use crate::compile::{Interrupt, Stop};
use crate::engine::routes::graph::{Link, Network};
use crate::engine::support::{Meter, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trace(u32);

impl Trace {
    pub(super) const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy)]
struct Taken {
    stage: u32,
    /// It is earlier in the list.
    before: Trace,
}

pub(super) struct Traces {
    /// The first stands for the empty trace.
    taken: Vec<Taken>,
    collect_at: usize,
}

impl Traces {
    pub(super) fn new() -> Self {
        Self { taken: vec![Taken { stage: 0, before: Trace::EMPTY }], collect_at: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.taken.len()
    }

    #[inline]
    pub(super) fn extend(&mut self, before: Trace, stage: usize) -> Trace {
        self.taken.push(Taken { stage: stage as u32, before });
        Trace(self.taken.len() as u32 - 1)
    }

    /// Whether enough have piled up, beside `live` ones, to be worth collecting.
    pub(super) fn is_due(&self, live: usize) -> bool {
        self.taken.len() > self.collect_at.max(4 * live)
    }

    /// Drops all but the `live` traces, and renames those.
    pub(super) fn collect<T>(
        &mut self,
        live: &mut [T],
        trace_of: impl Fn(&mut T) -> &mut Trace,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // First 1 for each that is in use, and then its new place.
        let mut places = vec![0_u32; self.taken.len()];
        live.iter_mut().for_each(|holder| places[trace_of(holder).0 as usize] = 1);
        for place in (1..self.taken.len()).rev() {
            meter.poll_at(place)?;
            places[self.taken[place].before.0 as usize] |= places[place];
        }
        let mut kept = 1;
        places[0] = 0;
        for place in 1..self.taken.len() {
            meter.poll_at(place)?;
            let Taken { stage, before } = self.taken[place];
            self.taken[kept] = Taken { stage, before: Trace(places[before.0 as usize]) };
            kept += std::mem::replace(&mut places[place], kept as u32) as usize;
        }
        self.taken.truncate(kept);
        self.collect_at = 4 * kept;
        live.iter_mut().map(trace_of).for_each(|trace| trace.0 = places[trace.0 as usize]);
        Ok(())
    }

    /// The links of a trace that is one whole path, in a direction that is open.
    pub(super) fn path(&self, trace: Trace, stages: &[Stage], network: &Network) -> Vec<Link> {
        let mut links: Vec<[Option<Link>; 2]> = vec![[None; 2]; network.len()];
        let earlier = |trace: &Trace| Some(self.taken[trace.0 as usize].before);
        for trace in std::iter::successors(Some(trace), earlier).take_while(|&trace| trace != Trace::EMPTY) {
            let Stage { nodes: [a, b], corridor, .. } = stages[self.taken[trace.0 as usize].stage as usize];
            for (from, to) in [(a, b), (b, a)] {
                links[from as usize] = [Some(Link { to, corridor }), links[from as usize][0]];
            }
        }
        let from = |start: Node| {
            let (mut path, mut before, mut at) = (vec![Link::onto(start)], start, start);
            while let Some(&link) = links[at as usize].iter().flatten().find(|link| link.to != before) {
                path.push(network.links.of(at).contains(&link).then_some(link)?);
                (before, at) = (at, link.to);
            }
            (network.role(start).is_start && network.role(at).is_end).then_some(path)
        };
        let mut tips = network.nodes().filter(|&node| matches!(links[node as usize], [Some(_), None]));
        tips.find_map(from).expect("its fragments agreed on a direction")
    }
}
