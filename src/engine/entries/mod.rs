//! Questions about every entry of a trie: it runs the engines that [`choice`](super::choice) names, and gathers
//! what they find.

mod alike;
mod findings;
mod hits;
mod ranking;
mod usage;

pub(super) use findings::Findings;
pub(crate) use findings::Located;
pub(crate) use hits::{Hit, Hits};
pub(crate) use ranking::{Judge, Price, Ranking};
pub(crate) use usage::Usage;
use usage::UsageCounter;

use super::Meter;
use super::bounder::{Bounder, Leader};
use super::choice::{self, Credit, Outcome, Tuning};
use super::coverage::Coverage;
use super::levels::{self, Batch, Levels};
use super::matcher::Matcher;
use super::sweep::{Job, Sweep};
use super::worklist::Worklist;
use crate::compile::{Automaton, Cell, Stop};
use crate::trie::{EntryId, PackedTrie, Symbol};

/// Cells whose paths the levels follow together. It is enough to fill their batches.
const START_BATCH: Cell = 256;

/// A trie to look for on a grid that is in its symbols.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quest<'a> {
    pub(crate) automaton: &'a Automaton,
    pub(crate) trie: &'a PackedTrie,
    /// Entries of fewer symbols are of no interest.
    pub(crate) shortest: usize,
}

/// What is wanted of every path, and not just of the first of each entry.
enum EveryPath<'a, 'r> {
    Ranking(&'a mut Ranking<'r>),
    Usage(&'a mut dyn FnMut(EntryId) -> bool),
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
        let outcome = if choice::tries_worklist(quest.automaton) {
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
                let job = &mut Job { quest, findings: &mut self.findings, matcher: &mut self.matcher, meter };
                self.sweep.run(job, quest.automaton.topology().courses(), 0..quest.automaton.cell_count() as Cell)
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
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = Located<'_>> + use<'_> {
        self.findings.begin_paths(quest.trie);
        let outcome = self.follow_paths(quest, Some(EveryPath::Ranking(&mut ranking)), meter);
        // Every entry has a path before any is searched alone, so that one with endless paths does not keep the
        // others out of a partial result.
        self.findings.rank_the_rest(quest.shortest, &mut ranking);
        if outcome == Ok(Outcome::Overran) {
            let _stopped = self.improve_each(quest, &mut ranking, meter);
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
            Ok(Outcome::Finished) => self.usage.count_all(meter),
            Ok(Outcome::Overran | Outcome::DoesNotFit) => self.cover_each(quest, meter),
            Err(_) => self.usage.count_all(&mut meter.grace()),
        };
        self.usage.counts()
    }

    /// Finds every entry: by the levels where it can, and by the sweep from the starts on which they overrun.
    /// Only if they never do has `every_path` been served.
    fn follow_paths(
        &mut self,
        quest: Quest<'_>,
        mut every_path: Option<EveryPath<'_, '_>>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let (cell_count, all_courses) = (quest.automaton.cell_count() as Cell, quest.automaton.topology().courses());
        let mut credit =
            if every_path.is_some() { Credit::for_every_path(quest.trie) } else { Credit::for_one_path(quest.trie) };
        let (mut outcome, mut sweep_cells) = (Outcome::Finished, Tuning::get().first_sweep as Cell);
        let groups = all_courses.len().div_ceil(levels::COURSES);
        for (group, courses) in all_courses.chunks(levels::COURSES).enumerate() {
            let fits = self.levels.load(quest, courses, meter)? != Outcome::DoesNotFit;
            let mut first = 0;
            while first < cell_count {
                meter.set_fraction(group as f64 + f64::from(first) / f64::from(cell_count), groups as f64);
                let mut cells = first..cell_count.min(first + START_BATCH);
                let (findings, usage) = (&mut self.findings, &mut self.usage);
                let mut collect = |batch: Batch<'_>, meter: &mut Meter| {
                    collect(quest, batch, &mut every_path, findings, usage, meter)
                };
                if !fits || self.levels.run(quest, cells.clone(), &mut credit, &mut collect, meter)? == Outcome::Overran
                {
                    if std::mem::replace(&mut outcome, Outcome::Overran) == Outcome::Finished {
                        self.sweep.reset(quest);
                        every_path = None;
                        credit.stop_wanting_every_path();
                    }
                    cells.end = cell_count.min(first.saturating_add(sweep_cells));
                    sweep_cells = sweep_cells.saturating_mul(2);
                    let job = &mut Job { quest, findings: &mut self.findings, matcher: &mut self.matcher, meter };
                    self.sweep.run(job, courses, cells.clone())?;
                    if self.sweep.is_done() {
                        return Ok(outcome);
                    }
                }
                first = cells.end;
                if let Some(EveryPath::Usage(is_wanted)) = &mut every_path
                    && group == groups - 1
                    && first < cell_count
                    && self.usage.is_due()
                {
                    self.usage.screen(quest, self.findings.hits(), is_wanted);
                    self.usage.count_before(quest, first, meter)?;
                }
            }
        }
        Ok(outcome)
    }

    /// Finds the best path of each entry by itself.
    fn improve_each(&mut self, quest: Quest<'_>, ranking: &mut Ranking<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let places: Vec<usize> = (0..self.findings.len()).filter(|&place| self.findings.can_improve(place)).collect();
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
            if self.findings.can_improve(first) {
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

/// Takes one batch of hits from the levels.
fn collect(
    quest: Quest<'_>,
    batch: Batch<'_>,
    every_path: &mut Option<EveryPath<'_, '_>>,
    findings: &mut Findings,
    usage: &mut UsageCounter,
    meter: &mut Meter,
) -> Result<Outcome, Stop> {
    let mut outcome = Outcome::Finished;
    match every_path {
        None => findings.add_first_paths(quest.trie, batch),
        Some(EveryPath::Ranking(ranking)) => {
            findings.add_best_paths(quest.trie, quest.shortest, batch, ranking, meter)?
        }
        Some(EveryPath::Usage(_)) => {
            outcome = usage.mark(quest, batch, meter)?;
            findings.add_first_paths(quest.trie, batch);
        }
    }
    Ok(outcome)
}
