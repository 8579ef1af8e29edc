//! Making boards.

mod anneal;
mod answers;
mod draft;
mod error;
mod feasibility;
mod layout;
mod objective;
mod plan;
mod plant;
mod puzzle;
mod runs;
mod sightlines;
mod source;
mod start;
mod workshop;

use std::ops::{Bound, RangeBounds, RangeInclusive};

use draft::Draft;
pub use error::{Constraint, GenerateError};
use error::{Failure, impossible};
pub use objective::Objective;
use plan::Plan;
pub use puzzle::{Answer, Puzzle};
pub use source::TileSource;

use super::{Board, Solver};
use crate::engine::Meter;
use crate::grid::Shape;
use crate::random::Random;
use crate::search::Budget;

/// A few seconds' work.
const DEFAULT_STEPS: u64 = 1_000_000_000;
const MAX_THREADS: usize = 256;

/// Makes boards: plain rolls, boards that meet constraints, word searches, covers and best boards.
///
/// It takes its words, rules and scoring from a [`Solver`]. Words are counted and scored with its lengths and swaps, but not
/// its top. Required and blocked words take no swaps.
///
/// ```
/// use gridseek::words::{Dictionary, Generator, Solver};
/// use gridseek::{Eight, Rules, Shape};
///
/// let animals = ["otter", "heron", "badger", "stoat"];
/// let solver = Solver::new(&Dictionary::from_words(animals)?)
///     .rules(Rules::new(Eight).straight());
/// let generator = Generator::new(&solver, Shape::new(7, 7)?)
///     .containing(animals)
///     .each_once()
///     .excluding(["rat"]);
/// let puzzle = generator.generate(2026)?;
/// println!("{:#}", puzzle.board());
/// assert_eq!(puzzle.answers()[1].text(), "heron");
/// assert_eq!(solver.solve(puzzle.board())?.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Seeds
/// With no constraint, a seed and a [`TileSource`] (by default, the letters of the word list) give the same board on
/// every platform and in every version: the generator is SplitMix64. With constraints or an objective, they give the
/// same board within a version, on any CPU and any number of threads, unless a time limit or a cancel flag ends the
/// search.
///
/// # Method
/// Simulated annealing with restarts. A move rolls one die again, swaps two, or writes a required
/// word along a path where it fits.
///
/// Under straight rules, the required words are first packed as a word search: the longest first, each where it shares the
/// most letters. As far as there is room, they are spread evenly over the directions, and none lies wholly within another.
/// A [cover](Self::covering) is grown word by word, and repaired where it has a second solution.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator<'r> {
    solver: Solver<'r>,
    shape: Shape,
    template: Option<Board>,
    source: Option<TileSource>,
    word_count: Option<RangeInclusive<u64>>,
    score: Option<RangeInclusive<u64>>,
    required: Vec<String>,
    blocked: Vec<String>,
    q_as_qu: bool,
    each_once: bool,
    uses_every_cell: bool,
    is_cover: bool,
    spanning: Option<String>,
    threads: Option<usize>,
    budget: Budget,
}

fn range(start: Bound<u64>, end: Bound<u64>) -> RangeInclusive<u64> {
    let start = match start {
        Bound::Included(start) => Some(start),
        Bound::Excluded(before) => before.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let end = match end {
        Bound::Included(end) => Some(end),
        Bound::Excluded(after) => after.checked_sub(1),
        Bound::Unbounded => Some(u64::MAX),
    };
    start.zip(end).map_or(RangeInclusive::new(1, 0), |(start, end)| start..=end)
}

impl<'r> Generator<'r> {
    /// Makes boards of `shape`, from the letters of the solver's dictionary.
    pub fn new(solver: &Solver<'r>, shape: Shape) -> Self {
        Self {
            solver: solver.for_every_word(),
            shape,
            template: None,
            source: None,
            word_count: None,
            score: None,
            required: Vec::new(),
            blocked: Vec::new(),
            q_as_qu: false,
            each_once: false,
            uses_every_cell: false,
            is_cover: false,
            spanning: None,
            threads: None,
            budget: Budget::new(),
        }
    }

    /// Makes boards by filling each `?` of `template`. Its holes and other tiles stay as they are.
    pub fn filling(solver: &Solver<'r>, template: Board) -> Self {
        let generator = Self::new(solver, template.shape());
        Self { template: Some(template), ..generator }
    }

    /// Sets where the tiles come from.
    pub fn tiles(self, source: TileSource) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Makes a tile `qu` wherever the source gives a `q`.
    pub fn q_as_qu(self) -> Self {
        Self { q_as_qu: true, ..self }
    }

    /// The number of words on the board must be in `counts`.
    pub fn word_count(self, counts: impl RangeBounds<usize>) -> Self {
        let widen = |bound: Bound<&usize>| bound.map(|&count| count as u64);
        Self { word_count: Some(range(widen(counts.start_bound()), widen(counts.end_bound()))), ..self }
    }

    /// The board's score must be in `scores`.
    pub fn score(self, scores: impl RangeBounds<u64>) -> Self {
        Self { score: Some(range(scores.start_bound().cloned(), scores.end_bound().cloned())), ..self }
    }

    /// These words must be on the board. They need not be in the dictionary. Unless you set the
    /// [`tiles`](Self::tiles), letters that the dictionary lacks are supplied, and a word search mostly in
    /// such letters is filled with its own. The spaces, hyphens and apostrophes of a
    /// phrase take no cell, unless the template or the source has such a tile. Other punctuation must be left out. For a
    /// solver to find phrases too, its dictionary must [keep them](super::DictionaryBuilder::keep_phrases). Calls add up.
    pub fn containing(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.required.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// These words must not be on the board. Under straight rules, they are kept out of all eight directions as well as
    /// the rules' own, but one may still lie wholly within a required word, since the filler does not spell it. Calls add up.
    pub fn excluding(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.blocked.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Each required word must be in one place only, so that the answer key is the only answer. A
    /// copy that lies wholly within another answer, as `snow` does in `snowman`, does not count.
    pub fn each_once(self) -> Self {
        Self { each_once: true, ..self }
    }

    /// Every cell but the holes must be on a path of some listed word, or on the answer to a required one.
    pub fn using_every_cell(self) -> Self {
        Self { uses_every_cell: true, ..self }
    }

    /// The required words must fill the board, each cell but the holes once, and have no other [cover](Solver::cover), as
    /// in Strands. It is refused at once if their letters do not add up, or if one reads backwards, or splits, as required words.
    /// Other listed words may still cover it. Add [`each_once`](Self::each_once) so that no word can be traced elsewhere.
    ///
    /// ```
    /// use gridseek::words::{Dictionary, Generator, Solver};
    /// use gridseek::{Eight, PathCount, Rules, Shape};
    ///
    /// let words = ["woodland", "badger", "heron", "stoat"];
    /// let solver = Solver::new(&Dictionary::from_words(words)?)
    ///     .rules(Rules::new(Eight).no_crossing());
    /// let generator = Generator::new(&solver, Shape::new(6, 4)?).containing(words);
    /// let puzzle = generator.covering().each_once().spanning("woodland").generate(1)?;
    /// assert_eq!(solver.count_covers(puzzle.board(), ..)?, PathCount::Exact(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn covering(self) -> Self {
        Self { is_cover: true, ..self }
    }

    /// The answer to `word` must touch two opposite sides of the board, in place of any word set before. If it is not among
    /// the required words, it is added after them.
    pub fn spanning(self, word: &str) -> Self {
        Self { spanning: Some(word.to_owned()), ..self }
    }

    /// Uses at most this many threads. By default it uses every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets the budget for the whole of each call; the solver's own is not used. A budget with no
    /// limit of any kind gets a billion steps, which take several seconds.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// A board that meets the constraints.
    ///
    /// # Errors
    /// If plainly there is none, or the budget runs out first, or the rules do not fit the shape.
    pub fn generate(&self, seed: u64) -> Result<Puzzle, GenerateError> {
        self.search(seed, None)
    }

    /// The best board met, among those that meet the constraints, by the time that the objective's
    /// target is reached or the budget runs out.
    ///
    /// ```
    /// use gridseek::words::{Dictionary, Generator, Objective, Solver};
    /// use gridseek::{Budget, Scratch, Shape};
    ///
    /// let solver =
    ///     Solver::new(&Dictionary::from_words(["tea", "eat", "ate", "seat", "dog"])?);
    /// let generator = Generator::new(&solver, Shape::new(2, 2)?)
    ///     .budget(Budget::new().steps(100_000));
    /// let best = generator.maximize(&Objective::word_count(), 1)?;
    /// assert_eq!(solver.tally(best.board(), &mut Scratch::new())?.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::generate`]. Running out of budget is an error only if no board was fit.
    pub fn maximize(&self, objective: &Objective<'_>, seed: u64) -> Result<Puzzle, GenerateError> {
        self.search(seed, Some(objective))
    }

    /// The place of the spanning word among the required ones.
    fn spanning_place(&self) -> Option<usize> {
        let folding = self.solver.dictionary.folding().clone().dropping_separators();
        let wanted = folding.fold(self.spanning.as_ref()?);
        self.required.iter().position(|word| folding.fold(word) == wanted)
    }

    fn search(&self, seed: u64, objective: Option<&Objective<'_>>) -> Result<Puzzle, GenerateError> {
        if let Some(word) = self.spanning.as_ref().filter(|_| self.spanning_place().is_none()) {
            return self.clone().containing([word]).search(seed, objective);
        }
        let budget = self.budget.clone();
        let mut meter = if budget.has_limit() { budget } else { budget.steps(DEFAULT_STEPS) }.meter();
        let first_constraint = self.first_constraint(objective);
        self.search_on(seed, objective, first_constraint.clone(), &mut meter).map_err(|failure| match failure {
            Failure::Refused(error) => error,
            Failure::Stopped(reason) => GenerateError::GaveUp {
                constraint: first_constraint.unwrap_or(Constraint::Tiles),
                reason,
                nearest: None,
            },
        })
    }

    fn first_constraint(&self, objective: Option<&Objective<'_>>) -> Option<Constraint> {
        (self.is_cover.then_some(Constraint::Cover))
            .or(self.required.first().cloned().map(Constraint::Contains))
            .or(self.blocked.first().cloned().map(Constraint::Excludes))
            .or(self.word_count.as_ref().map(|_| Constraint::WordCount))
            .or(self.score.as_ref().map(|_| Constraint::Score))
            .or(self.uses_every_cell.then_some(Constraint::EveryCell))
            .or(objective.map(|_| Constraint::Objective))
    }

    fn search_on(
        &self,
        seed: u64,
        objective: Option<&Objective<'_>>,
        first_constraint: Option<Constraint>,
        meter: &mut Meter,
    ) -> Result<Puzzle, Failure> {
        let plan = Plan::new(self, objective, meter)?;
        let Some(first_constraint) = first_constraint else {
            return Ok(Puzzle { board: Draft::roll(&plan, &mut Random::new(seed), meter)?.board, answers: Vec::new() });
        };
        feasibility::check(&plan, meter)?;
        let threads = self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let (constraint, nearest) = match runs::search(&plan, seed, threads.clamp(1, MAX_THREADS), meter) {
            None => (first_constraint, None),
            Some(best) => match best.assessment.unmet {
                Some(constraint) => (constraint, Some(best.board)),
                None => {
                    let found = self.required.iter().cloned().zip(best.assessment.paths.into_iter().flatten());
                    return Ok(Puzzle {
                        board: best.board,
                        answers: found.map(|(word, path)| Answer { word, path }).collect(),
                    });
                }
            },
        };
        Err(match meter.stop() {
            Some(reason) => Failure::Refused(GenerateError::GaveUp { constraint, reason, nearest }),
            None => impossible(constraint, "the template has no `?` to fill"),
        })
    }
}
