//! The [`Generator`] and its builder methods, which only record the request. The search starts in [`super`].

use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::TileSource;
use crate::grid::Shape;
use crate::search::Budget;
use crate::words::{Board, Solver};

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
    pub(super) solver: Solver<'r>,
    pub(super) shape: Shape,
    /// Each `?` in it is a cell to fill. `None` to fill every cell.
    pub(super) template: Option<Board>,
    /// `None` for the letters of the dictionary.
    pub(super) source: Option<TileSource>,
    pub(super) word_count: Option<RangeInclusive<u64>>,
    pub(super) score: Option<RangeInclusive<u64>>,
    /// The words of [`Self::containing`].
    pub(super) required: Vec<String>,
    /// The words of [`Self::excluding`].
    pub(super) blocked: Vec<String>,
    pub(super) q_as_qu: bool,
    pub(super) each_once: bool,
    pub(super) uses_every_cell: bool,
    pub(super) is_cover: bool,
    pub(super) spanning: Option<String>,
    /// `None` for one on each core.
    pub(super) threads: Option<usize>,
    pub(super) budget: Budget,
}

/// The same numbers as an inclusive range, which is empty if a bound excludes every number.
fn inclusive_range(start: Bound<u64>, end: Bound<u64>) -> RangeInclusive<u64> {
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
        Self { word_count: Some(inclusive_range(widen(counts.start_bound()), widen(counts.end_bound()))), ..self }
    }

    /// The board's score must be in `scores`.
    pub fn score(self, scores: impl RangeBounds<u64>) -> Self {
        Self { score: Some(inclusive_range(scores.start_bound().cloned(), scores.end_bound().cloned())), ..self }
    }

    /// These words must be on the board. They need not be in the dictionary. Unless you set the
    /// [`tiles`](Self::tiles), letters that the dictionary lacks are supplied, and a word search mostly in
    /// such letters is filled with its own. The spaces, hyphens and apostrophes of a
    /// phrase take no cell, unless the template or the source has such a tile. Other punctuation must be left out. For a
    /// solver to find phrases too, its dictionary must [keep them](crate::words::DictionaryBuilder::keep_phrases). Calls add up.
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

    /// The index of the spanning word among the required words, if it is one of them.
    pub(super) fn spanning_index(&self) -> Option<usize> {
        let folding = self.solver.dictionary.folding().clone().dropping_separators();
        let wanted = folding.fold(self.spanning.as_ref()?);
        self.required.iter().position(|word| folding.fold(word) == wanted)
    }
}
