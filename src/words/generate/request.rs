//! The [`Generator`] and its builder methods, which only record the request. The search starts in [`super`].

use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::sync::Arc;

use super::TileSource;
use super::condition::Condition;
use crate::grid::Shape;
use crate::search::{Budget, Rules};
use crate::words::segmentation::letters;
use crate::words::{Board, Dictionary, ReadError, Solution, Solver};

/// Makes boards: plain rolls, boards that meet constraints, word searches, covers and best boards.
///
/// ```
/// use gridseek::words::Generator;
/// use gridseek::{Eight, Rules, Shape};
///
/// let animals = ["otter", "heron", "badger", "stoat"];
/// let puzzle = Generator::hiding(animals, Rules::new(Eight).straight(), Shape::new(7, 7)?)?
///     .each_once()
///     .excluding(["rat"])
///     .message("Well done!")
///     .generate(2026)?;
/// println!("{:#}", puzzle.board());
/// assert_eq!(puzzle.answers()[1].text(), "heron");
/// assert_eq!(puzzle.board()[puzzle.message_cells()[0]].as_str(), "w");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// To count or score the other words on a board, it takes a word list, rules and scoring from a [`Solver`]. Words are counted
/// with its lengths and swaps, but not its top. Required and blocked words take no swaps.
///
/// # Seeds
/// With no constraint, a seed and a [`TileSource`] (by default, the letters of the word list) give the same board on
/// every platform and in every version: the generator is SplitMix64. With constraints or an objective, they give the
/// same board within a version, on any CPU and any number of threads, unless a time limit or a cancel flag ends the
/// search. One seed gives unrelated boards under different constraints.
///
/// # Method
/// The required words are placed first, the longest first, each where it shares the most letters. When one has no place, two
/// searches take turns: one evicts the words in its way, and the other backtracks over every layout, and so can prove that there
/// is none. As far as there is room, straight words are spread evenly over the directions, and none lies wholly within another.
///
/// The other cells are the *filler*. They are rolled, and then changed by simulated annealing until the other constraints hold.
/// Winding answers may bend meanwhile.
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
    /// Empty if there is none.
    pub(super) message: String,
    pub(super) has_filler: bool,
    pub(super) conditions: Vec<Condition<'r>>,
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

fn range_of_counts(counts: impl RangeBounds<usize>) -> RangeInclusive<u64> {
    let widen = |bound: Bound<&usize>| bound.map(|&count| count as u64);
    inclusive_range(widen(counts.start_bound()), widen(counts.end_bound()))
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
            message: String::new(),
            has_filler: true,
            conditions: Vec::new(),
            threads: None,
            budget: Budget::new(),
        }
    }

    /// Makes boards by filling each `?` of `template`. Its holes and other tiles stay as they are.
    pub fn filling(solver: &Solver<'r>, template: Board) -> Self {
        let generator = Self::new(solver, template.shape());
        Self { template: Some(template), ..generator }
    }

    /// Makes boards of `shape` that [contain](Self::containing) `words`, with no other word list. The filler has the letters of
    /// the words and the message. For a [`Folding`](crate::words::Folding), put the words in a [`Dictionary`], and use
    /// [`Self::new`].
    ///
    /// # Errors
    /// If there is no word, or one is empty.
    pub fn hiding(
        words: impl IntoIterator<Item: AsRef<str>>,
        rules: impl Into<Rules<'r>>,
        shape: Shape,
    ) -> Result<Self, ReadError> {
        let required: Vec<String> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
        let dictionary = Dictionary::builder().keep_phrases().build(&required)?;
        Ok(Self { required, ..Self::new(&Solver::new(&dictionary).rules(rules).min_len(1), shape) })
    }

    /// [`Self::hiding`], in the `?` cells of `template`. Its holes and other tiles stay as they are.
    ///
    /// # Errors
    /// If there is no word, or one is empty.
    pub fn hiding_in(
        words: impl IntoIterator<Item: AsRef<str>>,
        rules: impl Into<Rules<'r>>,
        template: Board,
    ) -> Result<Self, ReadError> {
        let generator = Self::hiding(words, rules, template.shape())?;
        Ok(Self { template: Some(template), ..generator })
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
        Self { word_count: Some(range_of_counts(counts)), ..self }
    }

    /// The board's score must be in `scores`.
    pub fn score(self, scores: impl RangeBounds<u64>) -> Self {
        Self { score: Some(inclusive_range(scores.start_bound().cloned(), scores.end_bound().cloned())), ..self }
    }

    /// These words must be on the board. They need not be in the dictionary. A word that is given twice, in any case, is hidden
    /// once. Calls add up.
    ///
    /// Unless you set the [`tiles`](Self::tiles), the filler has their letters too, and only those if the dictionary lacks most of
    /// them. The spaces, hyphens and apostrophes of a phrase take no cell, unless the template or the source has such a tile.
    /// Other punctuation must be left out. For a solver to find phrases too, its dictionary must
    /// [keep them](crate::words::DictionaryBuilder::keep_phrases).
    pub fn containing(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.required.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// These words must not be on the board, except on the cells of an answer that has one in it, forward or backward. So `lass`
    /// does not forbid `classroom`. Under straight rules, they are kept out of all eight directions as well as the rules' own.
    /// Calls add up.
    pub fn excluding(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.blocked.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Each required word must be in one place only, so that the answer key is the only answer. A
    /// copy on the cells of an answer that has the word in it, as `snowman` has `snow`, does not count.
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

    /// The cells that no answer uses begin, in reading order, with the letters and digits of `text`. A tile that a template fixes
    /// is read too, so make it a hole if it is no part of the message. It replaces any message set before.
    pub fn message(self, text: &str) -> Self {
        Self { message: text.to_owned(), ..self }
    }

    /// Every cell but the holes is part of an answer or of the [`message`](Self::message). The words then share just as many
    /// cells as that takes.
    pub fn without_filler(self) -> Self {
        Self { has_filler: false, ..self }
    }

    /// `holds` must be true of the board and its words. Calls add up.
    ///
    /// `name` is for errors. It also varies the seed, so that differently named conditions give unrelated boards. If few boards
    /// will do, prefer [`counting`](Self::counting), which can tell when it is getting nearer.
    ///
    /// ```
    /// use gridseek::Shape;
    /// use gridseek::words::{Dictionary, Generator, Solver};
    ///
    /// let solver = Solver::new(&Dictionary::from_words(["tea", "eat", "seat", "tease"])?);
    /// let puzzle = Generator::new(&solver, Shape::new(3, 3)?)
    ///     .such_that("no s in the middle", |board, _| board[(1, 1)].as_str() != "s")
    ///     .counting("long words", 2.., |_, solution| {
    ///         solution.words().filter(|found| found.word().length() >= 4).count()
    ///     })
    ///     .generate(1)?;
    /// assert!(solver.solve(puzzle.board())?.get("tease").is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn such_that(self, name: &str, holds: impl Fn(&Board, &Solution) -> bool + Send + Sync + 'r) -> Self {
        self.counting(name, 1.., move |board, solution| usize::from(holds(board, solution)))
    }

    /// What `count` gives for the board and its words must be in `range`. Otherwise it is as [`such_that`](Self::such_that).
    pub fn counting(
        mut self,
        name: &str,
        range: impl RangeBounds<usize>,
        count: impl Fn(&Board, &Solution) -> usize + Send + Sync + 'r,
    ) -> Self {
        let count = Arc::new(move |board: &Board, solution: &Solution| count(board, solution) as u64);
        self.conditions.push(Condition { name: name.to_owned(), range: range_of_counts(range), count });
        self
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

    /// The message, less its spaces and punctuation.
    pub(super) fn message_letters(&self) -> String {
        letters(&self.message).filter(|letter| letter.starts_with(char::is_alphanumeric)).collect()
    }
}
