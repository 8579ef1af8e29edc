use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::automaton::Automaton;
use super::meter::Meter;
use super::topology::{Cell, Pass, Topology, Way};
use super::{Budget, Context, InputError, Rules, Scratch, SearchError, Strategy};
use crate::grid::{Grid, Pos, Shape};
use crate::trie::Interner;

impl<T: Clone + Eq + Hash> Grid<T> {
    /// Answers one question about the paths that `rules` allow.
    ///
    /// This compiles the grid each time, at some nanoseconds for each cell and direction. To ask
    /// many questions, set a budget or compare cells by a key, make a [`Searcher`].
    ///
    /// ```
    /// use gridseek::{Eight, Grid, PathMatch};
    ///
    /// let grid: Grid<char> = "ca\nxt".parse()?;
    /// assert!(grid.search(Eight, PathMatch::new("cat".chars()))?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::Invalid`], if the rules or the question do not fit the grid.
    pub fn search<'r, S: Strategy<T>>(
        &self,
        rules: impl Into<Rules<'r>>,
        strategy: S,
    ) -> Result<S::Output, SearchError<S::Output>> {
        Searcher::new(self, rules)?.search(strategy)
    }
}

/// A grid and its rules, compiled once for many searches, on any number of threads.
///
/// It keeps a copy of each distinct key `K`, and about 16 bytes for each cell. Clones share those, so
/// a clone with its own budget is the cheap way to give each request a deadline.
///
/// ```
/// use gridseek::{Budget, Four, Grid, PathMatch, Searcher};
///
/// let grid = Grid::from_rows([[11, 20, 31], [40, 52, 60]])?;
/// let by_parity = Searcher::by_key(&grid, Four, |number| number % 2)?
///     .budget(Budget::new().steps(1000));
/// assert!(by_parity.search(PathMatch::new([1, 0, 1]).exists())?);
/// assert!(!by_parity.search(PathMatch::new([1, 1]).exists())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Searcher<'r, K> {
    rules: Rules<'r>,
    budget: Budget,
    pub(super) alphabet: Arc<Interner<K>>,
    pub(super) automaton: Arc<Automaton>,
}

impl<'r, K: Clone + Eq + Hash> Searcher<'r, K> {
    /// A searcher that compares whole cells.
    ///
    /// # Errors
    /// If the rules do not fit the grid, or it has more than 2<sup>28</sup> cells.
    pub fn new(grid: &Grid<K>, rules: impl Into<Rules<'r>>) -> Result<Self, InputError> {
        Self::by_key(grid, rules, K::clone)
    }

    /// A searcher for which two cells are alike if their keys are equal.
    ///
    /// # Errors
    /// If the rules do not fit the grid, or it has more than 2<sup>28</sup> cells.
    pub fn by_key<'g, T>(
        grid: &'g Grid<T>,
        rules: impl Into<Rules<'r>>,
        key: impl FnMut(&'g T) -> K,
    ) -> Result<Self, InputError> {
        let rules = rules.into();
        let automaton = Arc::new(Automaton::new(Topology::compile_unmetered(&rules, grid.shape())?));
        let mut searcher = Self { rules, budget: Budget::new(), alphabet: Arc::default(), automaton };
        searcher.reload_by_key(grid, key)?;
        Ok(searcher)
    }

    /// Turns to another grid. If its shape is the same, the compiled rules and the memory are kept.
    ///
    /// The rules stay as they are. If their bars or neighbourhood read the first grid, make a new searcher.
    ///
    /// # Errors
    /// As for [`Self::new`]. The searcher is then unchanged.
    pub fn reload(&mut self, grid: &Grid<K>) -> Result<(), InputError> {
        self.reload_by_key(grid, K::clone)
    }

    /// [`Self::reload`], comparing cells by a key.
    ///
    /// # Errors
    /// As for [`Self::new`]. The searcher is then unchanged.
    pub fn reload_by_key<'g, T>(
        &mut self,
        grid: &'g Grid<T>,
        mut key: impl FnMut(&'g T) -> K,
    ) -> Result<(), InputError> {
        // Keys of earlier grids are kept, which saves adding them again, until they pile up.
        const SPARE_KEYS: usize = 256;
        if !self.automaton.topology().is_for(&self.rules, grid.shape()) {
            self.automaton = Arc::new(Automaton::new(Topology::compile_unmetered(&self.rules, grid.shape())?));
        }
        let alphabet = Arc::make_mut(&mut self.alphabet);
        if alphabet.keys().len() > SPARE_KEYS {
            alphabet.clear();
        }
        let symbols = grid.as_slice().iter().map(|cell| alphabet.intern(&key(cell)));
        Arc::make_mut(&mut self.automaton).load().extend(symbols);
        Ok(())
    }
}

impl<K> Searcher<'_, K> {
    /// Sets the budget that each search gets.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Answers a question.
    ///
    /// # Errors
    /// If the budget runs out, or the question makes no sense.
    pub fn search<S: Strategy<K>>(&self, strategy: S) -> Result<S::Output, SearchError<S::Output>> {
        self.search_with(strategy, &mut Scratch::new())
    }

    /// [`Self::search`], in working memory that you keep.
    ///
    /// # Errors
    /// If the budget runs out, or the question makes no sense.
    #[inline]
    pub fn search_with<S: Strategy<K>>(
        &self,
        strategy: S,
        scratch: &mut Scratch,
    ) -> Result<S::Output, SearchError<S::Output>> {
        let mut context = Context { meter: Meter::new(&self.budget), scratch };
        let output = strategy.run(self, &mut context)?;
        context.meter.finish(output)
    }

    /// The grid's shape.
    pub fn shape(&self) -> Shape {
        self.automaton.topology().shape()
    }

    /// The key of the cell at `pos`, or `None` off the grid.
    pub fn key(&self, pos: Pos) -> Option<&K> {
        self.cell(pos).map(|cell| &self.alphabet.keys()[self.automaton.symbols()[cell as usize].index()])
    }

    /// The cells that the rules allow after `path`, in row-major order. For an empty path, those
    /// are the start cells. `path` is taken to be legal; [`Rules::check`] checks one.
    pub fn moves(&self, path: &[Pos]) -> impl Iterator<Item = Pos> + use<K> {
        let (topology, shape) = (self.automaton.topology(), self.shape());
        let mut cells: Vec<usize> = Vec::new();
        match path.last().map(|&end| self.cell(end)) {
            None => cells.extend(topology.links(Way::Forward).origins.iter_ones()),
            Some(None) => {}
            Some(Some(end)) => {
                let follows = |pass: Pass, step: &[Pos]| {
                    self.cell(step[0]).zip(self.cell(step[1])).is_some_and(|(from, to)| topology.leads(pass, from, to))
                };
                for &pass in topology.passes() {
                    if !self.rules.straight || path.windows(2).all(|step| follows(pass, step)) {
                        topology.for_each_neighbour(Way::Forward, pass, end, |cell| cells.push(cell as usize));
                    }
                }
                cells.sort_unstable();
                cells.dedup();
                cells.retain(|&cell| !topology.forbids_reuse() || !path.contains(&shape.pos_of(cell)));
            }
        }
        cells.into_iter().map(move |cell| shape.pos_of(cell))
    }

    /// Whether the rules let a path end at `pos`.
    pub fn can_end(&self, pos: Pos) -> bool {
        self.cell(pos).is_some_and(|cell| self.automaton.topology().can_begin(Way::Backward, cell))
    }

    fn cell(&self, pos: Pos) -> Option<Cell> {
        self.shape().contains(pos).then(|| self.shape().index_of(pos) as Cell)
    }
}

impl<K> fmt::Debug for Searcher<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("shape", &self.shape())
            .field("rules", &self.rules)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
