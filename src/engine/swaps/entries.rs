//! Questions about every entry of a trie, with swaps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::appraisal::{Appraisal, Bounds};
use super::retracer::WildSwaps;
use super::tariff::{Ceilings, NodeCeilings, Tariff};
use super::{Swapper, Swaps};
use crate::compile::{Automaton, Stop};
use crate::engine::coverage::Covered;
use crate::engine::entries::{Catalogue, UsageCounter};
use crate::engine::parts::{Part, note};
use crate::engine::{Judge, Located, Meter, Quest};
use crate::trie::{EntryId, NodeId};

/// How to score a path with swaps.
pub(crate) enum Worth<'a> {
    Priced(&'a Tariff<'a>),
    Judged(&'a mut dyn Judge),
}

/// Only the entries that score most are wanted. Of equals, those with the lowest ids are.
#[derive(Clone, Copy)]
pub(crate) struct Shortlist<'a> {
    pub(crate) len: usize,
    pub(crate) ceilings: &'a Ceilings,
}

/// The entries on a shortlist so far.
#[derive(Default)]
struct Leaders {
    /// `None` if there is no shortlist.
    most: Option<usize>,
    /// The one that is dropped next is on top.
    heap: BinaryHeap<(Reverse<u64>, EntryId)>,
}

impl Leaders {
    /// The score that `entry` must pass to join them.
    #[inline]
    fn to_beat(&self, entry: EntryId) -> Option<u64> {
        if self.most != Some(self.heap.len()) {
            return None;
        }
        self.heap.peek().map_or(Some(u64::MAX), |&(Reverse(score), last)| score.checked_sub(u64::from(entry < last)))
    }

    fn add(&mut self, entry: EntryId, score: u64) {
        if let Some(most) = self.most {
            self.heap.push((Reverse(score), entry));
            if self.heap.len() > most {
                self.heap.pop();
            }
        }
    }
}

impl Swapper {
    /// Gives `found` each entry with its best path, and of those one with the fewest swaps. With a `shortlist`, it may leave
    /// out any entry that is not on it.
    pub(in crate::engine) fn best_paths(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        mut worth: Worth<'_>,
        shortlist: Option<Shortlist<'_>>,
        found: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        note(Part::SwapDescent);
        let ceilings = match (&worth, shortlist) {
            (Worth::Priced(tariff), Some(shortlist)) => shortlist.ceilings.get(quest.trie, tariff, meter)?,
            _ => &NodeCeilings::default(),
        };
        self.descent.begin(quest, swaps, &mut self.reach, meter)?;
        let (mut leaders, mut bounds) =
            (Leaders { most: shortlist.map(|shortlist| shortlist.len), ..Leaders::default() }, Bounds::default());
        // Of the entries to come, the one that does best in a tie.
        let luckiest = EntryId(if ceilings.is_in_order { u32::MAX } else { 0 });
        loop {
            let bar = leaders.to_beat(luckiest);
            let is_promising = |node: NodeId| {
                bar.is_none() || ceilings.by_node.get(node.index()).is_none_or(|&ceiling| Some(ceiling) > bar)
            };
            let Some(entry) = self.descent.next_entry(quest, &mut self.reach, is_promising, meter)? else {
                return Ok(());
            };
            let to_beat = leaders.to_beat(entry);
            let known = found.len();
            match &mut worth {
                Worth::Priced(tariff) => {
                    let wild_swaps = if tariff.has_values() { WildSwaps::Tried } else { WildSwaps::Never };
                    let appraisal = Appraisal::new(tariff, quest.automaton, &self.reach, to_beat, &mut bounds, meter)?;
                    let Some(mut appraisal) = appraisal else { continue };
                    self.retracer.start(quest.automaton, &self.reach, 0, wild_swaps);
                    while appraisal.has_hope()
                        && self.retracer.advance(quest.automaton, &self.reach, Some(&appraisal), meter)?
                    {
                        appraisal.to_beat = Some(self.retracer.score());
                        found.truncate(known);
                        found.push(self.located(entry, self.retracer.score()));
                    }
                }
                Worth::Judged(judge) => self.judge_paths(quest.automaton, entry, *judge, to_beat, found, meter)?,
            }
            if found.len() > known {
                leaders.add(entry, found.get(known).score);
            }
        }
    }

    fn located(&self, entry: EntryId, score: u64) -> Located<'_> {
        let path = self.retracer.path();
        Located { entry, slots: path.slots, swaps: path.swaps, score }
    }

    /// Adds the best path of the prefix to `found`, if one scores more than `to_beat`.
    fn judge_paths(
        &mut self,
        automaton: &Automaton,
        entry: EntryId,
        judge: &mut dyn Judge,
        mut to_beat: Option<u64>,
        found: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (known, mut ceiling) = (found.len(), None);
        self.retracer.start(automaton, &self.reach, 0, WildSwaps::Tried);
        while ceiling.is_none_or(|ceiling| Some(ceiling) > to_beat)
            && self.retracer.advance(automaton, &self.reach, None, meter)?
        {
            let path = self.retracer.path();
            meter.spend(4 * path.slots.len())?;
            ceiling.get_or_insert_with(|| judge.ceiling(entry, path));
            let score = judge.score(entry, path);
            if Some(score) > to_beat {
                to_beat = Some(score);
                found.truncate(known);
                found.push(self.located(entry, score));
            }
        }
        Ok(())
    }

    /// Gives `found` every path of every entry.
    pub(in crate::engine) fn all_paths(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        mut judge: Option<&mut (dyn Judge + '_)>,
        found: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let wild_swaps = if judge.is_some() { WildSwaps::Tried } else { WildSwaps::Never };
        self.descent.begin(quest, swaps, &mut self.reach, meter)?;
        while let Some(entry) = self.descent.next_entry(quest, &mut self.reach, |_| true, meter)? {
            self.retracer.start(quest.automaton, &self.reach, 0, wild_swaps);
            while self.retracer.advance(quest.automaton, &self.reach, None, meter)? {
                found.offer(quest.automaton, entry, self.retracer.path(), judge.as_deref_mut(), meter)?;
            }
        }
        Ok(())
    }

    /// Adds the cells of each wanted entry to `usage`.
    pub(in crate::engine) fn count_usage(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        usage: &mut UsageCounter,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (automaton, mut covered) = (quest.automaton, Covered::default());
        self.descent.begin(quest, swaps, &mut self.reach, meter)?;
        while let Some(entry) = self.descent.next_entry(quest, &mut self.reach, |_| true, meter)? {
            covered.clear(automaton.cell_count());
            self.retracer.start(automaton, &self.reach, 0, WildSwaps::Never);
            while covered.starts().len() < automaton.cell_count()
                && self.retracer.advance(automaton, &self.reach, None, meter)?
                && (!covered.starts().is_empty() || is_wanted(entry))
            {
                covered.add_path(automaton, self.retracer.path().slots);
            }
            usage.add(covered.starts(), covered.uses(), 1);
        }
        Ok(())
    }
}
