//! Questions about every entry of a trie: it runs the engines that [`choice`](super::choice) names, and gathers
//! what they find.

mod alike;
mod catalogue;
mod findings;
mod follow;
mod hits;
mod marks;
mod order;
mod ranking;
mod usage;

pub(crate) use catalogue::Catalogue;
pub(super) use findings::Findings;
pub(crate) use findings::Located;
use follow::EveryPath;
pub(crate) use hits::{Hit, Hits};
pub(crate) use ranking::{Cut, Judge, Price, Ranking};
pub(crate) use usage::Usage;
pub(super) use usage::UsageCounter;

use super::bounder::{Bounder, Leader};
use super::choice::{self, Outcome};
use super::coverage::Coverage;
use super::levels::{Batch, Levels};
use super::matcher::Matcher;
use super::swaps::{Swapper, Swaps};
use super::sweep::Sweep;
use super::worklist::Worklist;
use super::{Meter, Spelled};
use crate::compile::{Automaton, Cell, Stop};
use crate::trie::{EntryId, Link, PackedTrie, Symbol};

/// A trie to look for on a grid that is in its symbols.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quest<'a> {
    pub(crate) automaton: &'a Automaton,
    pub(crate) trie: &'a PackedTrie,
    /// Entries of fewer symbols are of no interest.
    pub(crate) shortest: usize,
}

impl Quest<'_> {
    /// The least length class of an entry that may be of interest.
    #[inline]
    pub(super) fn least_class(self) -> u32 {
        Link::class_of(self.shortest.max(1))
    }
}

#[derive(Debug, Default)]
pub(super) struct Enumerator {
    findings: Findings,
    usage: UsageCounter,
    worklist: Worklist,
    levels: Levels,
    sweep: Sweep,
    matcher: Matcher,
    coverage: Coverage,
    bounder: Bounder,
}

/// Each method answers for the method of the same name in [`Engines`](super::Engines).
impl Enumerator {
    #[inline]
    pub(super) fn hits(&mut self, quest: Quest<'_>, meter: &mut Meter) -> &Hits {
        self.findings.begin_hits(quest.trie);
        let _stopped = self.find_hits(quest, meter);
        self.findings.hits()
    }

    #[inline]
    fn find_hits(&mut self, quest: Quest<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let outcome = if choice::suits_worklist(quest.automaton) {
            self.worklist.run(quest.automaton, quest.trie, self.findings.hits_mut(), meter)?
        } else {
            Outcome::DoesNotFit
        };
        match outcome {
            Outcome::Finished => Ok(()),
            Outcome::DoesNotFit => self.follow_paths(quest, None, meter).map(|_| ()),
            // The levels would follow the same paths, and overrun too.
            Outcome::Overran => {
                self.sweep.reset(quest);
                let automaton = quest.automaton;
                self.run_sweep(quest, automaton.topology().courses(), 0..automaton.cell_count() as Cell, meter)
            }
        }
    }

    pub(super) fn first_paths(
        &mut self,
        quest: Quest<'_>,
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = Located<'_>> + use<'_> {
        self.findings.begin_paths(quest.trie);
        let _stopped = self.follow_paths(quest, None, meter);
        self.findings.sorted(quest.shortest)
    }

    pub(super) fn best_paths(
        &mut self,
        quest: Quest<'_>,
        mut ranking: Ranking<'_>,
        cut: Option<Cut<'_>>,
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = Located<'_>> + use<'_> {
        self.findings.begin_paths(quest.trie);
        let outcome = self.follow_paths(quest, Some(EveryPath::Ranking(&mut ranking)), meter);
        // Every entry has a path before any is searched alone, so that one with endless paths does not keep the
        // others out of a partial result.
        self.findings.rank_the_rest(quest.shortest, &mut ranking);
        if outcome == Ok(Outcome::Overran) {
            let _stopped = self.improve_each(quest, &mut ranking, cut, meter);
        }
        self.findings.sorted(quest.shortest)
    }

    pub(super) fn usage(
        &mut self,
        quest: Quest<'_>,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        meter: &mut Meter,
    ) -> Usage<'_> {
        self.findings.begin_hits(quest.trie);
        self.usage.begin(quest);
        let outcome = self.follow_paths(quest, Some(EveryPath::Usage(is_wanted)), meter);
        self.usage.screen(quest, self.findings.hits(), is_wanted);
        let _stopped = match outcome {
            Ok(Outcome::Finished) => self.usage.count_all(quest, meter),
            Ok(Outcome::Overran | Outcome::DoesNotFit) => self.cover_each(quest, meter),
            Err(_) => self.usage.count_all(quest, &mut meter.grace()),
        };
        self.usage.counts()
    }

    pub(super) fn usage_with_swaps(
        &mut self,
        swapper: &mut Swapper,
        quest: Quest<'_>,
        swaps: &Swaps,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        meter: &mut Meter,
    ) -> Usage<'_> {
        self.usage.begin(quest);
        let _stopped = swapper.count_usage(quest, swaps, is_wanted, &mut self.usage, meter);
        self.usage.counts()
    }

    pub(super) fn all_paths(
        &mut self,
        quest: Quest<'_>,
        mut judge: Option<&mut (dyn Judge + '_)>,
        found: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (automaton, mut traced) = (quest.automaton, Vec::new());
        let mut listen = |batch: Batch<'_>, meter: &mut Meter| {
            traced.resize(batch.longest(), 0);
            batch.hits().enumerate().try_for_each(|(arrival, hit)| match batch.trace(arrival, &mut traced) {
                slots if slots.len() < quest.shortest => Ok(()),
                slots => {
                    found.offer(automaton, hit.entry(quest.trie), Spelled::exact(slots), judge.as_deref_mut(), meter)
                }
            })
        };
        self.findings.begin_hits(quest.trie);
        if self.follow_paths(quest, Some(EveryPath::Listing(&mut listen)), meter)? == Outcome::Finished {
            return Ok(());
        }
        found.truncate(0);
        for hit in self.findings.hits().iter().filter(|hit| hit.len(quest.trie) >= quest.shortest) {
            let (entry, matcher) = (hit.entry(quest.trie), &mut self.matcher);
            matcher.start(automaton, &quest.trie.symbols(entry).collect::<Vec<_>>(), None, meter)?;
            let next = if judge.is_some() { Matcher::next_spelling } else { Matcher::next_path };
            while let Some(slots) = next(matcher, automaton, meter)? {
                found.offer(automaton, entry, Spelled::exact(slots), judge.as_deref_mut(), meter)?;
            }
        }
        Ok(())
    }

    /// What a record must be able to score, with its bonus, to make the `cut`.
    fn bar(&self, shortest: usize, cut: Cut<'_>) -> u64 {
        let records = (0..self.findings.len()).map(|place| self.findings.get(place));
        let wanted = records.filter(|located| located.slots.len() >= shortest);
        let mut scores: Vec<u64> =
            wanted.map(|located| located.score.saturating_add((cut.bonus)(located.slots.len()))).collect();
        let Some(worse) = scores.len().checked_sub(cut.len) else { return 0 };
        if cut.len == 0 { u64::MAX } else { *scores.select_nth_unstable(worse).1 }
    }

    /// Finds the best path of each entry that can make the `cut`, by itself.
    fn improve_each(
        &mut self,
        quest: Quest<'_>,
        ranking: &mut Ranking<'_>,
        cut: Option<Cut<'_>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let bar = cut.map_or(0, |cut| self.bar(quest.shortest, cut));
        let can_make_cut = |findings: &Findings, place: usize| {
            let bonus = cut.map_or(0, |cut| (cut.bonus)(findings.get(place).slots.len()));
            findings.can_improve(place) && findings.ceiling(place).saturating_add(bonus) >= bar
        };
        let places: Vec<usize> =
            (0..self.findings.len()).filter(|&place| can_make_cut(&self.findings, place)).collect();
        let Ranking::Priced(prices) = *ranking else {
            let mut sequence = Vec::new();
            return places.into_iter().try_for_each(|place| {
                sequence.clear();
                sequence.extend(quest.trie.symbols(self.findings.get(place).entry));
                self.try_every_path(quest.automaton, &sequence, place, ranking, meter)
            });
        };
        self.bounder.load(quest.automaton, prices, meter)?;
        let mut leader = Leader::default();
        // Only slots that hold a symbol have a gain, so entries that are alike have the same best path.
        for alike in alike::group(quest, places.into_iter(), |place| self.findings.get(place).entry, meter)? {
            let first = alike.members[0];
            self.findings.set_ceiling(first, self.bounder.ceiling(quest.automaton, &alike.sequence));
            if can_make_cut(&self.findings, first) {
                leader.score = self.findings.get(first).score;
                let outcome = self.bounder.improve(quest.automaton, prices, &alike.sequence, &mut leader, meter);
                self.findings.offer(first, &leader.slots, leader.score);
                if outcome? == Outcome::DoesNotFit {
                    self.try_every_path(quest.automaton, &alike.sequence, first, ranking, meter)?;
                }
            }
            let best = self.findings.get(first);
            leader.score = best.score;
            leader.slots.clear();
            leader.slots.extend(best.slots);
            alike.members.iter().for_each(|&place| self.findings.offer(place, &leader.slots, leader.score));
            meter.spend(alike.members.len() + alike.sequence.len())?;
        }
        Ok(())
    }

    /// Offers the record at `place` one path after another, until it reaches its ceiling.
    fn try_every_path(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        place: usize,
        ranking: &mut Ranking<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.matcher.start(automaton, sequence, None, meter)?;
        while self.findings.can_improve(place)
            && let Some(slots) = self.matcher.next_spelling(automaton, meter)?
        {
            meter.spend(ranking.steps_for(slots))?;
            self.findings.offer(place, slots, ranking.score(self.findings.get(place).entry, slots));
        }
        Ok(())
    }

    /// Counts the cells of each entry by itself.
    fn cover_each(&mut self, quest: Quest<'_>, meter: &mut Meter) -> Result<(), Stop> {
        self.usage.forget_counts(quest);
        let wanted = self.findings.hits().iter().filter(|hit| self.usage.is_wanted(hit.node()));
        for alike in alike::group(quest, wanted, |hit| hit.entry(quest.trie), meter)? {
            let covered = self.coverage.find(&mut self.matcher, quest.automaton, &alike.sequence, meter)?;
            self.usage.add(covered.starts(), covered.uses(), alike.members.len());
        }
        Ok(())
    }
}
