//! Takes the levels over a grid, a batch of starts at a time, and gives the sweep the starts on which they overrun.

use std::ops::Range;

use super::{Enumerator, Quest, Ranking};
use crate::compile::{Cell, Course, Stop};
use crate::engine::Meter;
use crate::engine::choice::{CreditTerms, Outcome, Tuning};
use crate::engine::levels::{Batch, COURSES, Credit};
use crate::engine::sweep::Job;
use crate::trie::EntryId;

/// What is wanted of every path, and not just of the first of each entry.
pub(super) enum EveryPath<'a, 'r> {
    Ranking(&'a mut Ranking<'r>),
    Usage(&'a mut dyn FnMut(EntryId) -> bool),
    Listing(&'a mut Listener<'r>),
}

pub(super) type Listener<'a> = dyn FnMut(Batch<'_>, &mut Meter) -> Result<(), Stop> + 'a;

impl Enumerator {
    /// Finds every entry. Only if it finishes with no overrun has `every_path` been served.
    pub(super) fn follow_paths(
        &mut self,
        quest: Quest<'_>,
        mut every_path: Option<EveryPath<'_, '_>>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let (tuning, cell_count) = (Tuning::get(), quest.automaton.cell_count());
        let groups = quest.automaton.topology().courses().chunks(COURSES);
        let terms = if every_path.is_some() { CreditTerms::for_every_path } else { CreditTerms::for_one_path };
        let mut credit = Credit::new(terms(quest.trie));
        let (mut outcome, mut sweep_cells) = (Outcome::Finished, tuning.first_sweep);
        let (steps_before, mut prune_after) =
            (meter.steps(), tuning.steps_before_pruning * quest.trie.nodes().len() as u64);
        self.levels.reset();
        for (group, courses) in groups.clone().enumerate() {
            let fits = self.levels.load(quest, courses, meter)? != Outcome::DoesNotFit;
            let mut first = 0;
            while first < cell_count {
                meter.set_fraction(group as f64 + first as f64 / cell_count as f64, groups.len() as f64);
                let steps = meter.steps() - steps_before;
                match &mut every_path {
                    None if fits && steps > prune_after => {
                        self.levels.leave_out(quest, self.findings.hits(), meter)?;
                        prune_after = 2 * steps;
                    }
                    // Each group goes over the whole grid, so marks are final only in the last.
                    Some(EveryPath::Usage(is_wanted))
                        if first > 0 && group == groups.len() - 1 && self.usage.is_due() =>
                    {
                        self.usage.screen(quest, self.findings.hits(), is_wanted);
                        self.usage.count_before(quest, first as Cell, meter)?;
                    }
                    None | Some(_) => {}
                }

                let next = |count: usize| first as Cell..cell_count.min(first + count) as Cell;
                let mut cells = next(tuning.start_batch);
                if !fits
                    || self.run_levels(quest, cells.clone(), &mut every_path, &mut credit, meter)? == Outcome::Overran
                {
                    if std::mem::replace(&mut outcome, Outcome::Overran) == Outcome::Finished {
                        self.sweep.reset(quest);
                        every_path = None;
                        credit.change_terms(CreditTerms::for_one_path(quest.trie));
                    }
                    (cells, sweep_cells) = (next(sweep_cells), cell_count.min(2 * sweep_cells));
                    self.run_sweep(quest, courses, cells.clone(), meter)?;
                    if self.sweep.is_done() {
                        return Ok(outcome);
                    }
                }
                first = cells.end as usize;
            }
        }
        Ok(outcome)
    }

    fn run_levels(
        &mut self,
        quest: Quest<'_>,
        cells: Range<Cell>,
        every_path: &mut Option<EveryPath<'_, '_>>,
        credit: &mut Credit,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let Self { levels, findings, usage, .. } = self;
        let mut collect = |batch: Batch<'_>, meter: &mut Meter| {
            match every_path {
                None => findings.add_first_paths(quest.trie, batch),
                Some(EveryPath::Ranking(ranking)) => {
                    findings.add_best_paths(quest.trie, quest.shortest, batch, ranking, meter)?
                }
                Some(EveryPath::Listing(listen)) => {
                    findings.add_first_paths(quest.trie, batch);
                    listen(batch, meter)?
                }
                Some(EveryPath::Usage(_)) => {
                    findings.add_first_paths(quest.trie, batch);
                    return usage.mark(quest, batch, meter);
                }
            }
            Ok(Outcome::Finished)
        };
        levels.run(quest, cells, credit, &mut collect, meter)
    }

    pub(super) fn run_sweep(
        &mut self,
        quest: Quest<'_>,
        courses: &[Course],
        cells: Range<Cell>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.sweep.run(
            &mut Job { quest, findings: &mut self.findings, matcher: &mut self.matcher, meter },
            courses,
            cells,
        )
    }
}
