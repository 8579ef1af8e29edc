//! Finds a board's answer key: a path for each required word.

use super::Constraint;
use super::evaluation::{Evaluation, UNWANTED_PATH_PENALTY};
use super::geometry::lies_within;
use super::workspace::{Workspace, expect_valid};
use crate::compile::{Automaton, Cell, Stop};
use crate::engine::Meter;
use crate::engine::enumerate::EntryPath;
use crate::grid::Path;
use crate::trie::{EntryId, Symbol};
use crate::words::Board;

/// For each required word, its path on the loaded board. A path in `previous` is kept if it still spells its word, which
/// saves a search.
pub(super) fn find_answers(
    workspace: &mut Workspace<'_>,
    previous: &[Option<Path>],
    meter: &mut Meter,
) -> Result<Vec<Option<Path>>, Stop> {
    let mut answers = Vec::new();
    for (word, symbols) in workspace.plan.required.iter().enumerate() {
        meter.spend(4 * symbols.len())?;
        answers.push(previous.get(word).cloned().flatten().filter(|path| spells(workspace, symbols, path)));
    }
    for word in 0..answers.len() {
        if answers[word].is_none() {
            answers[word] = find_answer(workspace, word, &answers, meter)?;
        }
    }
    Ok(answers)
}

/// Whether `path` spells `word` on the loaded board, under the rules.
fn spells(workspace: &Workspace<'_>, word: &[Symbol], path: &Path) -> bool {
    let shape = workspace.plan.template.shape();
    // How many letters the tiles so far may have spelled. A tile such as `q|qu` can be read with more than one length.
    let mut lengths = vec![0];
    let mut next_lengths = Vec::new();
    for &pos in path {
        for face in workspace.automaton.faces(shape.index_of(pos) as Cell) {
            next_lengths.extend(lengths.iter().filter_map(|&length| face.read(word, length)));
        }
        next_lengths.sort_unstable();
        next_lengths.dedup();
        lengths.clear();
        lengths.append(&mut next_lengths);
    }
    lengths.contains(&word.len()) && workspace.plan.request.solver.rules.check(shape, path).is_ok()
}

/// The first path of `word` that can be its answer, beside the `answers` of the other words.
fn find_answer(
    Workspace { plan, automaton, scratch, may_nest }: &mut Workspace<'_>,
    word: usize,
    answers: &[Option<Path>],
    meter: &mut Meter,
) -> Result<Option<Path>, Stop> {
    let symbols = &plan.required[word];
    let spanning = plan.spanning.filter(|spanning| spanning.word == word);
    let matcher = &mut scratch.engines.sequence.matcher;
    matcher.start(automaton, symbols, None, meter)?;
    while let Some(slots) = matcher.next_path(automaton, meter)? {
        let path = automaton.path(slots);
        meter.spend(if *may_nest { path.len() } else { answers.len() * path.len() })?;
        // A word that is required twice may have the same answer twice.
        let nests_with = |(other, answer): (&Vec<Symbol>, &Option<Path>)| {
            other != symbols
                && answer.as_ref().is_some_and(|answer| lies_within(&path, answer) || lies_within(answer, &path))
        };
        if (*may_nest || !plan.required.iter().zip(answers).any(nests_with))
            && spanning.is_none_or(|spanning| spanning.bounds.is_spanned_by(path.iter().copied()))
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// An answer, or a path of a cover, in a form in which the two can be sorted and compared.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct WordPath {
    /// The word, in the dictionary of the cover solver.
    entry: Option<EntryId>,
    path: Option<Path>,
    /// For an answer, the index of its required word.
    word: Option<usize>,
}

impl WordPath {
    fn key(&self) -> (Option<EntryId>, Option<&Path>) {
        (self.entry, self.path.as_ref())
    }
}

/// Checks that the required words cover the board in just one way, if the plan asks for that.
///
/// If so, that cover becomes the answer key. If not, the paths of the first two covers are unwanted, unless they are answers.
pub(super) fn check_cover(
    workspace: &mut Workspace<'_>,
    board: &Board,
    evaluation: &mut Evaluation,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let plan = workspace.plan;
    let Some(solver) = &plan.cover_solver else { return Ok(()) };
    let mut covers = expect_valid(solver.covering_on(board, &mut workspace.scratch, meter))?;
    let to_word_path = |automaton: &Automaton, found: EntryPath<'_>| WordPath {
        entry: Some(found.entry),
        path: Some(automaton.path(found.slots)),
        word: None,
    };
    let first = covers.next(meter, to_word_path)?;
    let second = covers.next(meter, to_word_path)?;

    let mut answers = Vec::new();
    for (word, text) in plan.required_texts.iter().enumerate() {
        let entry = solver.dictionary.get(text).map(|listed| listed.id().0);
        answers.push(WordPath { entry, path: evaluation.answers[word].clone(), word: Some(word) });
    }
    answers.sort_unstable();
    if let (Some(cover), None) = (&first, &second) {
        // A cover may use one word twice and another not at all, so the words must be compared.
        let mut cover = cover.clone();
        cover.sort_unstable();
        if cover.iter().map(|part| part.entry).eq(answers.iter().map(|answer| answer.entry)) {
            for (part, word) in cover.into_iter().zip(answers.iter().filter_map(|answer| answer.word)) {
                evaluation.answers[word] = part.path;
            }
            return Ok(());
        }
    }
    evaluation.penalize(UNWANTED_PATH_PENALTY, || Constraint::Cover);
    for part in first.into_iter().chain(second).flatten() {
        if answers.binary_search_by_key(&part.key(), WordPath::key).is_err()
            && let Some(path) = part.path
        {
            evaluation.add_unwanted_path(path, &Constraint::Cover);
        }
    }
    Ok(())
}
