//! Finds the answer key of a board in the making.

use std::collections::BTreeSet;

use super::Constraint;
use super::workshop::{Assessment, STRAY_PATH, Workshop, valid};
use crate::compile::{Automaton, Cell};
use crate::engine::Meter;
use crate::engine::enumerate::EntryPath;
use crate::grid::{Path, Pos};
use crate::search::Stop;
use crate::trie::Symbol;
use crate::words::Board;

pub(super) fn lies_within<T: PartialEq>(path: &[T], other: &[T]) -> bool {
    path.iter().all(|cell| other.contains(cell))
}

impl Workshop<'_> {
    /// Whether `path` spells `word` on the loaded board, under the rules.
    fn spells(&self, word: &[Symbol], path: &Path) -> bool {
        let shape = self.plan.template.shape();
        let read = |positions: BTreeSet<usize>, &pos: &Pos| {
            let faces = self.automaton.faces(shape.index_of(pos) as Cell);
            faces.flat_map(|face| positions.iter().filter_map(move |&position| face.read(word, position))).collect()
        };
        path.iter().fold(BTreeSet::from([0]), read).contains(&word.len())
            && self.plan.request.solver.rules.check(shape, path).is_ok()
    }

    /// By required word, its path on the loaded board: the one in `earlier`, if that still spells it.
    pub(super) fn find_answers(
        &mut self,
        earlier: &[Option<Path>],
        meter: &mut Meter,
    ) -> Result<Vec<Option<Path>>, Stop> {
        let (plan, mut answers) = (self.plan, Vec::new());
        for (word, symbols) in plan.required.iter().enumerate() {
            meter.spend(4 * symbols.len())?;
            answers.push(earlier.get(word).cloned().flatten().filter(|path| self.spells(symbols, path)));
        }
        for (word, symbols) in plan.required.iter().enumerate() {
            if answers[word].is_none() {
                self.scratch.engines.sequence.matcher.start(&self.automaton, symbols, None, meter)?;
            }
            while answers[word].is_none()
                && let Some(slots) = self.scratch.engines.sequence.matcher.next_path(&self.automaton, meter)?
            {
                let path = self.automaton.path(slots);
                let nests = |(other, answer): (&Vec<Symbol>, &Option<Path>)| {
                    other != symbols
                        && answer
                            .as_ref()
                            .is_some_and(|answer| lies_within(&path, answer) || lies_within(answer, &path))
                };
                meter.spend(if self.may_nest { path.len() } else { answers.len() * path.len() })?;
                let is_fit = (self.may_nest || !plan.required.iter().zip(&answers).any(nests))
                    && plan.spanning().is_none_or(|(spanning, bounds)| {
                        spanning != word || bounds.is_spanned_by(path.iter().copied())
                    });
                answers[word] = is_fit.then_some(path);
            }
        }
        Ok(answers)
    }

    /// If the board has one cover, and that has each required word once, it becomes the answer key. Otherwise the paths of
    /// its first two covers that are not answers are to blame.
    pub(super) fn judge_cover(
        &mut self,
        board: &Board,
        assessment: &mut Assessment,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some(coverer) = &self.plan.coverer else { return Ok(()) };
        let mut covering = valid(coverer.covering_on(board, &mut self.scratch, meter))?;
        let piece =
            |automaton: &Automaton, found: EntryPath<'_>| (Some(found.entry), Some(automaton.path(found.slots)));
        let (first, second) = (covering.next(meter, piece)?, covering.next(meter, piece)?);
        let ids = self.plan.required_texts.iter().map(|text| coverer.dictionary.get(text).map(|word| word.id().0));
        let mut answers: Vec<_> = ids.zip(assessment.paths.clone()).zip(0..).collect();
        answers.sort_unstable();
        if let Some(mut only) = first.clone().filter(|_| second.is_none()) {
            only.sort_unstable();
            if only.iter().map(|(id, _)| id).eq(answers.iter().map(|((id, _), _)| id)) {
                only.into_iter().zip(answers).for_each(|((_, path), (_, word))| assessment.paths[word] = path);
                return Ok(());
            }
        }
        assessment.blame(STRAY_PATH, || Constraint::Cover);
        let pieces = first.into_iter().chain(second).flatten();
        let others = pieces.filter(|piece| answers.binary_search_by_key(&piece, |(answer, _)| answer).is_err());
        others.filter_map(|(_, path)| path).for_each(|path| assessment.blame_stray(path, &Constraint::Cover));
        Ok(())
    }
}
