//! Searches one board for given words: a wrapper that turns text into symbols for [`SequenceSearch`].

use std::fmt;
use std::sync::Arc;

use super::alphabet::{Alphabet, check_slot_count};
use super::{Board, Folding, Limits};
use crate::compile::{Automaton, uninterrupted};
use crate::engine::Meter;
use crate::engine::sequence::{SequenceSearch, SwapLimit};
use crate::search::{Budget, InputError, Match, PathCount, Paths, Rules, Scratch, SearchError, SymbolBuffers};
use crate::trie::Symbol;

/// Finds given words on one [`Board`], with no dictionary.
///
/// It compiles the board once and can then be shared by threads. Its method and costs are those of
/// [`PathMatch`](crate::PathMatch). In a phrase such as `ice cream` or `T-rex`, spaces, hyphens, apostrophes and full
/// stops take no cell, unless the board has such a tile.
///
/// ```
/// use gridseek::words::Finder;
/// use gridseek::{Eight, PathCount, Rules};
///
/// let finder = Finder::new(&"to/ot".parse()?, Eight)?;
/// assert_eq!(finder.count("TOO")?, PathCount::Exact(4));
///
/// let word_search = Finder::new(&"tacat/".parse()?, Rules::new(Eight).straight())?;
/// assert_eq!(word_search.paths("cat")?.collect::<Result<Vec<_>, _>>()?.len(), 2);
/// assert_eq!(word_search.find("dog")?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Finder {
    alphabet: Arc<Alphabet>,
    automaton: Automaton,
    swaps: SwapLimit,
    budget: Budget,
    limits: Limits,
}

impl Finder {
    /// A finder with the default [`Folding`].
    ///
    /// # Errors
    /// If the rules do not fit the board.
    pub fn new<'r>(board: &Board, rules: impl Into<Rules<'r>>) -> Result<Self, InputError> {
        Self::with_folding(board, rules, &Folding::new())
    }

    /// A finder that folds the board and the words with `folding`.
    ///
    /// # Errors
    /// If the rules do not fit the board.
    pub fn with_folding<'r>(board: &Board, rules: impl Into<Rules<'r>>, folding: &Folding) -> Result<Self, InputError> {
        let mut automaton = rules.into().compile(board.shape())?;
        let alphabet =
            uninterrupted(|never_stop| Alphabet::of_tiles(folding.clone(), board.as_slice().iter(), never_stop));
        uninterrupted(|never_stop| {
            alphabet.load(board, &mut automaton.rebuild(), &mut SymbolBuffers::default(), never_stop)
        });
        check_slot_count(&automaton)?;
        Ok(Self {
            alphabet: Arc::new(alphabet),
            automaton,
            swaps: SwapLimit::default(),
            budget: Budget::new(),
            limits: Limits::new(),
        })
    }

    /// Lets up to `most` cells of a path each stand for any one letter, whatever their tiles. A hole cannot be swapped.
    ///
    /// ```
    /// use gridseek::words::Finder;
    /// use gridseek::{Eight, Pos};
    ///
    /// let finder = Finder::new(&"otxer/".parse()?, Eight)?.max_swaps(1);
    /// let misprint = finder.find("otter")?.expect("it is nearly there");
    /// assert_eq!(misprint.swaps(), [Pos::new(0, 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn max_swaps(self, most: usize) -> Self {
        let cells = &self.automaton.symbols()[..self.automaton.cell_count()];
        Self { swaps: SwapLimit::avoiding(most, cells, |&symbol| symbol == Symbol::HOLE), ..self }
    }

    /// Sets the budget that each call gets.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Sets the limit on a word's length. The others are for the readers.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// A path that spells `word`, if there is one. Under [`max_swaps`](Self::max_swaps), it has the fewest swaps.
    ///
    /// # Errors
    /// If the budget runs out, or the word is empty or too long.
    pub fn find(&self, word: &str) -> Result<Option<Match>, SearchError<Option<Match>>> {
        self.search_for(word, None, |search, symbols, meter| {
            Some(Match::new(&self.automaton, search.first(&self.automaton, symbols, &self.swaps, meter)?))
        })
    }

    /// The number of distinct sequences of cells that spell `word`.
    ///
    /// # Errors
    /// If the budget runs out, or the word is empty or too long.
    pub fn count(&self, word: &str) -> Result<PathCount, SearchError<PathCount>> {
        self.search_for(word, PathCount::AtLeast(0), |search, symbols, meter| {
            search.count(&self.automaton, symbols, &self.swaps, meter)
        })
    }

    /// Every path that spells `word`, lazily.
    ///
    /// # Errors
    /// If the word is empty or too long.
    pub fn paths(&self, word: &str) -> Result<Paths, InputError> {
        let mut buffers = SymbolBuffers::default();
        let mut meter = self.budget.meter();
        // If the meter stops here, the symbols are incomplete, but `Paths` reports the stop before it looks at them.
        self.alphabet.spell_query(word, &self.limits, &mut buffers, &mut meter)?;
        Ok(Paths::new(self.automaton.clone(), buffers.symbols, self.swaps.clone(), meter))
    }

    /// Spells `word` and runs `question` on it, within the budget. `nothing_found` is the partial answer if the budget
    /// runs out during the spelling.
    fn search_for<T>(
        &self,
        word: &str,
        nothing_found: T,
        question: impl FnOnce(&mut SequenceSearch, &[Symbol], &mut Meter) -> T,
    ) -> Result<T, SearchError<T>> {
        let run = |scratch: &mut Scratch, meter: &mut Meter| {
            let symbols = self.alphabet.spell_query(word, &self.limits, &mut scratch.buffers, meter)?;
            Ok(symbols.map_or(nothing_found, |symbols| question(&mut scratch.engines.sequence, symbols, meter)))
        };
        self.budget.run_with_spare_scratch(self.automaton.topology().shape(), run)
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder")
            .field("shape", &self.automaton.topology().shape())
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
