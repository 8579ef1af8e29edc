//! One thread's working memory, and how it judges a board against the plan.

use std::ops::RangeInclusive;

use super::Constraint;
use super::answers::lies_within;
use super::plan::{Plan, SourceFace};
use crate::compile::{Automaton, AutomatonBuilder};
use crate::engine::Meter;
use crate::grid::{Path, Pos};
use crate::search::{InputError, Scratch, Stop};
use crate::words::Board;

/// Faults are on the scale of a relative change in the objective.
const MISSING_WORD: f64 = 16.0;
pub(super) const STRAY_PATH: f64 = 1.0;
/// Shared among all the cells.
const UNUSED_CELLS: f64 = 4.0;
/// IrregularStep paths of one word that are counted, beside one for each 16 cells: enough to show progress.
const COUNTED_PATHS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Excused {
    Nowhere,
    WithinAnswers,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Assessment {
    /// How far the board is from meeting the constraints.
    pub(super) fault: f64,
    pub(super) unmet: Option<Constraint>,
    pub(super) rating: f64,
    /// For each required word.
    pub(super) paths: Vec<Option<Path>>,
    /// The cells most worth changing.
    pub(super) suspects: Vec<Pos>,
    /// The paths that should not be there.
    pub(super) strays: Vec<Path>,
}

impl Assessment {
    pub(super) fn blame(&mut self, fault: f64, constraint: impl FnOnce() -> Constraint) {
        if fault > 0.0 {
            self.fault += fault;
            self.unmet.get_or_insert_with(constraint);
        }
    }

    pub(super) fn blame_stray(&mut self, path: Path, constraint: &Constraint) {
        self.blame(STRAY_PATH, || constraint.clone());
        self.suspects.extend(&path);
        self.strays.push(path);
    }

    /// For a word that could not be laid out, even if it lies within another.
    pub(super) fn blame_missing(&mut self, word: &str) {
        self.blame(MISSING_WORD, || Constraint::Contains(word.to_owned()));
    }

    pub(super) fn beats(&self, other: &Self) -> bool {
        self.fault < other.fault || self.fault == other.fault && self.rating > other.rating
    }
}

pub(super) struct Workshop<'p> {
    pub(super) plan: &'p Plan<'p>,
    /// A board in the plan's alphabet.
    pub(super) automaton: Automaton,
    pub(super) scratch: Scratch,
    /// Whether an answer may be one that lies wholly within another.
    pub(super) may_nest: bool,
}

/// The plan has compiled these rules for this shape already.
pub(super) fn valid<T>(result: Result<T, InputError>) -> T {
    result.expect("the plan checked the rules and the size")
}

fn distance(range: Option<&RangeInclusive<u64>>, value: u64) -> f64 {
    let nearest = range.map_or(value, |range| value.clamp(*range.start(), *range.end()));
    value.abs_diff(nearest) as f64 / nearest.max(1) as f64
}

impl<'p> Workshop<'p> {
    pub(super) fn new(plan: &'p Plan<'p>) -> Self {
        Self { plan, automaton: plan.automaton.without_slots(), scratch: Scratch::new(), may_nest: true }
    }

    /// Loads `board`, to be searched under the rules of `like`. The builder can still add faces.
    fn load_under(&mut self, like: &Automaton, board: &Board, meter: &mut Meter) -> Result<AutomatonBuilder<'_>, Stop> {
        self.automaton.move_like(like);
        let mut builder = self.automaton.rebuild();
        self.plan.alphabet.load(board, &mut builder, &mut self.scratch.buffers, meter)?;
        meter.spend(4 * board.as_slice().len())?;
        Ok(builder)
    }

    /// Loads `board`, and then gives each of `blank_cells`, which are holes in it, all of `faces`.
    pub(super) fn load(
        &mut self,
        board: &Board,
        blank_cells: &[usize],
        faces: &[&SourceFace],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut builder = self.load_under(&self.plan.automaton, board, meter)?;
        let blank_slots: usize = faces.iter().map(|face| face.symbols.len()).sum();
        for &cell in blank_cells {
            meter.spend(4 * blank_slots)?;
            faces.iter().for_each(|face| builder.add_face(cell, &face.symbols, face.placement));
        }
        Ok(())
    }

    /// Each required word keeps its path in `answers`, if it has one there that still spells it.
    pub(super) fn scorer(
        &mut self,
        board: &Board,
        answers: &[Option<Path>],
        meter: &mut Meter,
    ) -> Result<Assessment, Stop> {
        let (plan, request, mut assessment) = (self.plan, self.plan.request, Assessment::default());
        meter.spend(64 + board.as_slice().len())?;
        if !plan.required.is_empty() || plan.blocked.is_some() {
            self.load_under(&plan.automaton, board, meter)?;
        }
        assessment.paths = self.find_answers(answers, meter)?;
        self.judge_cover(board, &mut assessment, meter)?;
        for (number, word) in request.required.iter().enumerate() {
            if assessment.paths[number].is_none() && plan.spanning().is_none_or(|(spanning, _)| spanning != number) {
                assessment.blame_missing(word);
            }
        }
        if let Some((word, bounds)) = plan.spanning() {
            let spans = bounds.is_spanned_by(assessment.paths[word].iter().flatten().copied());
            assessment
                .blame(if spans { 0.0 } else { MISSING_WORD }, || Constraint::Spans(request.required[word].clone()));
        }
        for (word, symbols) in request.required.iter().zip(&plan.required).filter(|_| request.each_once) {
            self.scratch.engines.sequence.matcher.start(&self.automaton, symbols, None, meter)?;
            self.blame_paths(Excused::WithinAnswers, &Constraint::Once(word.clone()), &mut assessment, meter)?;
        }
        self.judge_blocked(board, &mut assessment, meter)?;
        if plan.needs_tally() {
            let tally = valid(request.solver.tally_on(board, &mut self.scratch, meter));
            meter.spend(1)?;
            assessment.blame(distance(request.word_count.as_ref(), tally.count() as u64), || Constraint::WordCount);
            assessment.blame(distance(request.score.as_ref(), tally.score()), || Constraint::Score);
            assessment.rating = plan.objective.map_or(0.0, |objective| (objective.rate)(board, tally).max(f64::MIN));
        }
        if request.uses_every_cell {
            let hints = valid(request.solver.hints_on(board, |_| false, &mut self.scratch, meter));
            meter.spend(1)?;
            let mut is_used = hints.map(|hint| hint.uses() > 0);
            // A required word need not be listed.
            assessment.paths.iter().flatten().flatten().for_each(|&pos| is_used[pos] = true);
            // Rolling nothing but holes is no way to use every cell.
            let tiles = if is_used.as_slice().contains(&true) { board } else { &plan.template };
            let is_usable = |pos| !tiles[pos].is_hole() && !request.solver.rules.movement().bars_cell(pos);
            for (pos, _) in is_used.iter().filter(|&(pos, &is_used)| !is_used && is_usable(pos)) {
                assessment.blame(UNUSED_CELLS / board.as_slice().len() as f64, || Constraint::EveryCell);
                assessment.suspects.push(pos);
            }
        }
        Ok(assessment)
    }

    fn judge_blocked(&mut self, board: &Board, assessment: &mut Assessment, meter: &mut Meter) -> Result<(), Stop> {
        let Some(blocked) = &self.plan.blocked else { return Ok(()) };
        let found = valid(blocked.solve_on(board, &mut self.scratch, meter));
        meter.spend(1)?;
        if !found.is_empty() && self.plan.is_word_search() {
            self.load_under(&self.plan.blocked_automaton, board, meter)?;
        }
        for word in found.words() {
            let symbols = self.plan.alphabet.spell(word.text(), &mut self.scratch.buffers);
            self.scratch.engines.sequence.matcher.start(&self.automaton, symbols, None, meter)?;
            // In a word search, only the filler is to blame: `class` may hold `lass`.
            let excused = if self.plan.is_word_search() { Excused::WithinAnswers } else { Excused::Nowhere };
            self.blame_paths(excused, &Constraint::Excludes(word.text().to_owned()), assessment, meter)?;
        }
        Ok(())
    }

    /// Blames the paths of the word whose listing has been started.
    fn blame_paths(
        &mut self,
        excused: Excused,
        constraint: &Constraint,
        assessment: &mut Assessment,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut counted = 0;
        while counted < COUNTED_PATHS + self.automaton.cell_count() / 16 {
            let Some(slots) = self.scratch.engines.sequence.matcher.next_path(&self.automaton, meter)? else { break };
            let path = self.automaton.path(slots);
            meter.spend(assessment.paths.len() + path.len() + path.len().saturating_pow(2) / 16)?;
            let holds_it = |answer: &Path| lies_within(&path, answer);
            if excused == Excused::Nowhere || !assessment.paths.iter().flatten().any(holds_it) {
                assessment.blame_stray(path, constraint);
                counted += 1;
            }
        }
        Ok(())
    }
}
