//! [`Searcher`]: a grid and its rules in compiled form, and the ways to change the grid without compiling again.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use smallvec::SmallVec;

use super::staging::Staging;
use super::{Budget, InputError, Rules};
use crate::compile::{Automaton, Cell, Origins, Way};
use crate::grid::{Grid, Pos, Shape};
use crate::trie::{Interner, Symbol};

/// The alphabet keeps keys that no cell holds any more, which saves adding them again for the next grid. It is rebuilt once
/// it has about this many.
const MAX_UNUSED_KEYS: usize = 256;

/// A grid and its rules, compiled once for many searches, on any number of threads.
///
/// It keeps a copy of each distinct key `K`, and about 10 bytes for each cell. Clones share those, so
/// a clone with its own budget is the cheap way to give each request a deadline.
///
/// After any change, such as [`reload`](Self::reload), [`set_key`](Self::set_key) or [`open_cell`](Self::open_cell), it answers
/// as a new searcher of the changed grid would.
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
    /// Their starts and ends may be out of date. The automaton has those in force.
    pub(super) rules: Rules<'r>,
    pub(super) budget: Budget,
    /// The distinct keys. A key's index in it is its symbol, which is what the automaton holds for a cell.
    pub(super) alphabet: Arc<Interner<K>>,
    pub(crate) automaton: Automaton,
    staging: Staging,
}

impl<'r, K: Clone + Eq + Hash> Searcher<'r, K> {
    /// A searcher that compares whole cells. If they cannot be hashed, see [`by_key`](Self::by_key) and [`of_shape`](Searcher::of_shape).
    ///
    /// # Errors
    /// If the rules do not fit the grid, or it has more than 2<sup>28</sup> cells.
    pub fn new(grid: &Grid<K>, rules: impl Into<Rules<'r>>) -> Result<Self, InputError> {
        let mut searcher = Self::without_keys(grid.shape(), rules.into())?;
        searcher.load_keys(grid, K::clone, None);
        Ok(searcher)
    }

    /// A searcher whose cells hold nothing yet. [`Self::load_keys`] must come next.
    #[inline]
    pub(super) fn without_keys(shape: Shape, rules: Rules<'r>) -> Result<Self, InputError> {
        let automaton = rules.compile(shape)?;
        Ok(Self { rules, budget: Budget::new(), alphabet: Arc::default(), automaton, staging: Staging::default() })
    }

    /// Turns to another grid. If its shape is the same, the compiled rules and the memory are kept.
    ///
    /// # Errors
    /// As for [`Self::new`], or [`InputError::StaleBars`] if the rules have bars that were read from a grid. The searcher
    /// is then unchanged.
    pub fn reload(&mut self, grid: &Grid<K>) -> Result<(), InputError> {
        self.reload_keys(grid, K::clone)
    }

    /// Turns to another grid and other rules together, and keeps the budget. This is the way to change a grid whose
    /// values decide the bars. For one door, [`open_cell`](Self::open_cell) is far quicker.
    ///
    /// ```
    /// use gridseek::{Four, Grid, Pos, Routes, Rules, Searcher};
    ///
    /// let rules = |maze: &Grid<char>| Rules::new(Four).bar_cells_in(maze, |_, &cell| cell == '#');
    /// let mut maze: Grid<char> = "..#.".parse()?;
    /// let mut searcher = Searcher::new(&maze, rules(&maze))?;
    ///
    /// maze[Pos::new(0, 2)] = '.';
    /// assert!(searcher.reload(&maze).is_err());
    /// searcher.reload_with_rules(&maze, rules(&maze))?;
    /// assert_eq!(searcher.search(Routes::new().longest())?.total(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::new`]. The searcher is then unchanged.
    pub fn reload_with_rules(&mut self, grid: &Grid<K>, rules: impl Into<Rules<'r>>) -> Result<(), InputError> {
        self.reload_keys_with_rules(grid, K::clone, rules.into())
    }

    pub(super) fn reload_keys<T>(&mut self, grid: &Grid<T>, key: impl Fn(&T) -> K) -> Result<(), InputError> {
        self.check_grid_may_change()?;
        let recompiled =
            if self.shape() == grid.shape() { None } else { Some(self.current_rules().compile(grid.shape())?) };
        self.load_keys(grid, key, recompiled);
        Ok(())
    }

    pub(super) fn reload_keys_with_rules<T>(
        &mut self,
        grid: &Grid<T>,
        key: impl Fn(&T) -> K,
        rules: Rules<'r>,
    ) -> Result<(), InputError> {
        self.load_keys(grid, key, Some(rules.compile(grid.shape())?));
        self.rules = rules;
        Ok(())
    }

    /// Bars that were read from a grid keep only their answers, so they cannot be asked again about a changed one.
    fn check_grid_may_change(&self) -> Result<(), InputError> {
        if self.rules.movement().fixed_bars.is_empty() { Ok(()) } else { Err(InputError::StaleBars) }
    }

    /// Gives each cell its key. `recompiled` replaces the automaton only once the caller's code has run without a panic.
    #[inline]
    pub(super) fn load_keys<T>(&mut self, grid: &Grid<T>, key: impl Fn(&T) -> K, recompiled: Option<Automaton>) {
        let keys = grid.as_slice().iter().map(key);
        if self.alphabet.keys().len() > MAX_UNUSED_KEYS {
            self.gather_with_new_alphabet(keys);
        } else {
            self.staging.gather(Arc::make_mut(&mut self.alphabet), keys);
        }
        if let Some(automaton) = recompiled {
            self.automaton = automaton;
        }
        self.staging.commit(&self.alphabet, &mut self.automaton);
    }

    /// Gathers `keys` with a new alphabet, which drops the keys that are no longer used.
    fn gather_with_new_alphabet(&mut self, keys: impl ExactSizeIterator<Item = K>) {
        let mut alphabet = Interner::default();
        self.staging.gather(&mut alphabet, keys);
        self.alphabet = Arc::new(alphabet);
    }

    /// Changes the key of one cell, with no new look at the others. If a clone or a listing of paths still
    /// shares the grid, the first change copies it.
    ///
    /// ```
    /// use gridseek::{Four, Grid, PathMatch, Pos, Searcher};
    ///
    /// let mut searcher = Searcher::new(&Grid::from_rows([[1, 2], [4, 0]])?, Four)?;
    /// searcher.set_key(Pos::new(1, 1), 3)?;
    /// assert!(searcher.search(PathMatch::new([1, 2, 3, 4]).exists())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `pos` is off the grid, or [`InputError::StaleBars`] if the rules have bars that were read from a grid.
    pub fn set_key(&mut self, pos: impl Into<Pos>, key: K) -> Result<(), InputError> {
        let pos = pos.into();
        self.check_grid_may_change()?;
        let cell = self.checked_cell(pos)?;
        if self.alphabet.keys().len() > MAX_UNUSED_KEYS + 2 * self.automaton.cell_count() {
            // Rebuilding reads every cell. The bound makes that rare enough for a change to take amortized constant time.
            let old = Arc::clone(&self.alphabet);
            let symbols = self.automaton.symbols().to_vec();
            self.gather_with_new_alphabet(symbols.iter().map(|symbol| old.keys()[symbol.index()].clone()));
            self.staging.commit(&self.alphabet, &mut self.automaton);
        }
        self.automaton.replace(cell, Arc::make_mut(&mut self.alphabet).intern(key));
        Ok(())
    }
}

impl<'r> Searcher<'r, ()> {
    /// A searcher for the questions that read no cell, such as the cheapest path, so the grid may hold anything. Every key is `()`.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn of_shape(shape: Shape, rules: impl Into<Rules<'r>>) -> Result<Self, InputError> {
        let mut searcher = Self::without_keys(shape, rules.into())?;
        Arc::make_mut(&mut searcher.alphabet).intern(());
        // Its symbol is 0. The system hands out zeroed memory without touching it, and most such searches never read it.
        let mut symbols = vec![0; shape.cell_count()].into_iter().map(Symbol).collect();
        let mut builder = searcher.automaton.rebuild();
        builder.swap_in_cells(&mut symbols);
        builder.set_symbol_count(1);
        Ok(searcher)
    }
}

impl<'r, K> Searcher<'r, K> {
    /// Sets the budget that each search gets.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// A searcher whose paths start on one of `cells`, in place of the rules' starts. It shares this one's grid
    /// and compiles nothing, so each query can have its own.
    ///
    /// ```
    /// use gridseek::{Four, Grid, PathMatch, Pos, Searcher};
    ///
    /// let searcher = Searcher::new(&Grid::from_rows([[1, 2, 1]])?, Four)?;
    /// let from_right = searcher.starting_at([Pos::new(0, 2)])?;
    /// let path = from_right.search(PathMatch::new([1, 2]))?.expect("it is there");
    /// assert_eq!(path.start(), Pos::new(0, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is off the grid.
    pub fn starting_at(&self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<Self, InputError> {
        self.with_origins(Way::Forward, cells)
    }

    /// As [`Self::starting_at`], for the cells on which paths end.
    ///
    /// # Errors
    /// If a cell is off the grid.
    pub fn ending_at(&self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<Self, InputError> {
        self.with_origins(Way::Backward, cells)
    }

    /// A copy with other starts, if `way` is forward, or else other ends.
    fn with_origins(&self, way: Way, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<Self, InputError> {
        let mut origins = SmallVec::<[Cell; 4]>::new();
        for pos in cells {
            origins.push(self.checked_cell(pos.into())?);
        }
        origins.sort_unstable();
        origins.dedup();
        let mut automaton = self.automaton.clone();
        automaton.set_origins(way, Origins::only(&origins));
        Ok(Self {
            rules: self.rules.clone(),
            budget: self.budget.clone(),
            alphabet: Arc::clone(&self.alphabet),
            automaton,
            staging: Staging::default(),
        })
    }

    /// The rules, with the starts and ends that are in force.
    fn current_rules(&self) -> Rules<'r> {
        let pos_of = |&cell: &Cell| self.automaton.topology().pos_of(cell);
        let mut rules = self.rules.clone();
        if let Origins::Only(cells) = self.automaton.origins(Way::Forward) {
            rules = rules.starts(cells.iter().map(pos_of));
        }
        if let Origins::Only(cells) = self.automaton.origins(Way::Backward) {
            rules = rules.ends(cells.iter().map(pos_of));
        }
        rules
    }

    /// Lets paths on to a cell, whatever the rules' bars on cells say. Barred steps stay barred.
    ///
    /// The change lasts through every [`reload`](Self::reload), whatever the shapes, and ends with new rules. It takes constant
    /// time, unless a clone or a listing shares the grid, or the neighbourhood is your own and jumps by dozens of different offsets.
    ///
    /// ```
    /// use gridseek::{Four, Grid, PathMatch, Pos, Rules, Searcher};
    ///
    /// let hall: Grid<char> = "a#b".parse()?;
    /// let mut searcher = Searcher::new(&hall, Rules::new(Four).bar_cells_in(&hall, |_, &cell| cell == '#'))?;
    /// let across = PathMatch::new(['a', '#', 'b']).exists();
    /// searcher.open_cell(Pos::new(0, 1))?;
    /// assert!(searcher.search(across)?);
    /// searcher.bar_cell(Pos::new(0, 1))?;
    /// assert!(!searcher.search(across)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `pos` is off the grid.
    pub fn open_cell(&mut self, pos: impl Into<Pos>) -> Result<(), InputError> {
        self.set_open(pos.into(), true)
    }

    /// Keeps paths off a cell. It is the reverse of [`Self::open_cell`], and as quick.
    ///
    /// # Errors
    /// If `pos` is off the grid.
    pub fn bar_cell(&mut self, pos: impl Into<Pos>) -> Result<(), InputError> {
        self.set_open(pos.into(), false)
    }

    fn set_open(&mut self, pos: Pos, is_open: bool) -> Result<(), InputError> {
        self.automaton.set_open(self.checked_cell(pos)?, is_open, self.rules.movement());
        self.rules.set_open(pos, is_open);
        Ok(())
    }

    /// The grid's shape.
    pub fn shape(&self) -> Shape {
        self.automaton.topology().shape()
    }

    /// The key of the cell at `pos`, or `None` off the grid.
    pub fn key(&self, pos: impl Into<Pos>) -> Option<&K> {
        let pos = pos.into();
        self.cell(pos).map(|cell| &self.alphabet.keys()[self.automaton.symbols()[cell as usize].index()])
    }

    fn cell(&self, pos: Pos) -> Option<Cell> {
        self.shape().contains(pos).then(|| self.shape().index_of(pos) as Cell)
    }

    pub(super) fn checked_cell(&self, pos: Pos) -> Result<Cell, InputError> {
        self.cell(pos).ok_or(InputError::OffGrid { pos, shape: self.shape() })
    }
}

impl<K> fmt::Debug for Searcher<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("shape", &self.shape())
            .field("rules", &self.current_rules())
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
