//! All the cheapest paths at once. A *tie* is a step that reaches a node as cheaply as the search first did, but for rounding.
//!
//! The cheapest paths to a goal are then the ways back from it to a start, along ties. Those are counted by dynamic programming. If
//! every step costs nothing, every step is a tie, and so this counts all the paths.

use hashbrown::HashTable;

use super::radix_heap::Candidate;
use super::visited::{NO_VISIT, Visit};
use crate::bit_set::BitVec;
use crate::compile::{Interrupt, Stop};
use crate::engine::support::reserve;
use crate::engine::{CountMode, Meter};
use crate::hash::fast_hash;

const NO_LINK: u32 = u32::MAX;
/// Up to this many visits, going through them all is quicker than hashing.
const FEW_VISITS: usize = 16;

/// An item of a linked list of the ties into one visit.
#[derive(Clone, Copy)]
struct Link {
    /// The visit that the step leaves, or [`NO_VISIT`] if a path may start here.
    parent: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Ties {
    /// By visit.
    first_links: Vec<u32>,
    links: Vec<Link>,
    /// The first visit of the current cost. Only those from there on can gain a tie.
    first_current: usize,
    /// The indexes of the first of those, by node. It is filled only when there are too many to go through.
    current: HashTable<u32>,
}

/// How far the depth-first count has come with a visit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unseen,
    OnStack,
    Counted,
}

impl Ties {
    pub(super) fn bytes(&self) -> usize {
        // The lists may be half empty, and counting takes about 24 bytes for each visit.
        32 * self.first_links.len() + 2 * size_of::<Link>() * self.links.len() + 16 * self.current.len()
    }

    /// The search has moved on to a greater cost.
    pub(super) fn begin_cost(&mut self) {
        // Clearing takes as long as the table is, so one that is far too large is let go.
        if self.current.capacity() > 64 + 8 * self.current.len() {
            self.current = HashTable::new();
        }
        self.current.clear();
        self.first_current = self.first_links.len();
    }

    /// Records those of `candidates` whose nodes have the current cost. The last of `visits` have just been made from them.
    pub(super) fn record(&mut self, candidates: &[Candidate], visits: &[Visit], meter: &mut Meter) -> Result<(), Stop> {
        if self.links.len() + candidates.len() >= NO_LINK as usize {
            return Err(meter.halt(Stop::Memory));
        }
        for Candidate { visit, .. } in candidates {
            // The new visits are in the order of the candidates that made them.
            let index = if visits.get(self.first_links.len()).is_some_and(|new| new.node() == visit.node()) {
                self.first_links.push(NO_LINK);
                Some(self.first_links.len() - 1)
            } else {
                self.find_current(visit.node(), &visits[..self.first_links.len()], meter)?
            };
            if let Some(index) = index {
                let next = std::mem::replace(&mut self.first_links[index], self.links.len() as u32);
                self.links.push(Link { parent: visit.parent, next });
            }
        }
        Ok(())
    }

    /// The index of the visit to `node`, if it has the current cost.
    fn find_current(&mut self, node: u64, visits: &[Visit], meter: &mut Meter) -> Result<Option<usize>, Stop> {
        let has_node = |index: usize| visits[index].node() == node;
        if visits.len() - self.first_current <= FEW_VISITS {
            return Ok((self.first_current..visits.len()).find(|&index| has_node(index)));
        }
        let hash = |&index: &u32| fast_hash(visits[index as usize].node());
        let missing = (self.first_current + self.current.len()) as u32..visits.len() as u32;
        reserve(&mut self.current, missing.len(), hash, meter)?;
        for (turn, index) in missing.enumerate() {
            meter.poll_at(turn)?;
            self.current.insert_unique(hash(&index), index, hash);
        }
        Ok(self.current.find(fast_hash(node), |&index| has_node(index as usize)).map(|&index| index as usize))
    }

    /// Where the ties into `visit` come from. One comes twice if two directions make the same step.
    pub(super) fn parents(&self, visit: u32) -> impl Iterator<Item = u32> {
        let first = self.links.get(self.first_links[visit as usize] as usize);
        std::iter::successors(first, |link| self.links.get(link.next as usize)).map(|link| link.parent)
    }

    /// The visits that lie on a cheapest path to one of `goals`.
    pub(super) fn leading_to(&self, goals: &[u32], meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut is_found: BitVec = BitVec::repeat(false, self.first_links.len());
        let mut found = goals.to_vec();
        for &goal in goals {
            is_found.set(goal as usize, true);
        }
        let mut done = 0;
        while let Some(&visit) = found.get(done) {
            for parent in self.parents(visit).filter(|&parent| parent != NO_VISIT) {
                meter.spend(1)?;
                if !is_found.replace(parent as usize, true) {
                    found.push(parent);
                }
            }
            done += 1;
        }
        Ok(found)
    }

    /// The number of cheapest paths to `goals`. `None` if they may go round a cycle, and so have no end.
    pub(super) fn count(&self, goals: &[u32], mode: CountMode, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        let visit_count = self.first_links.len();
        let mut stages = vec![Stage::Unseen; visit_count];
        let mut counts = vec![0; visit_count];
        // By visit, the last one that its count was added to, so that a step that comes twice is added once.
        let mut added_to = vec![NO_VISIT; visit_count];
        let mut stack = goals.to_vec();
        while let Some(&visit) = stack.last() {
            meter.spend(4)?;
            match stages[visit as usize] {
                // Its parents go on top of it, so they have all been counted when it is next on top.
                Stage::Unseen => {
                    stages[visit as usize] = Stage::OnStack;
                    for parent in self.parents(visit).filter(|&parent| parent != NO_VISIT) {
                        match stages[parent as usize] {
                            Stage::Unseen => stack.push(parent),
                            Stage::OnStack => return Ok(None),
                            Stage::Counted => {}
                        }
                    }
                }
                Stage::OnStack => {
                    stages[visit as usize] = Stage::Counted;
                    let mut count = 0;
                    for parent in self.parents(visit) {
                        if parent == NO_VISIT {
                            count = mode.add(count, mode.reduce(1));
                        } else if std::mem::replace(&mut added_to[parent as usize], visit) != visit {
                            count = mode.add(count, counts[parent as usize]);
                        }
                    }
                    counts[visit as usize] = count;
                }
                Stage::Counted => _ = stack.pop(),
            }
        }
        Ok(Some(goals.iter().fold(0, |total, &goal| mode.add(total, counts[goal as usize]))))
    }
}
