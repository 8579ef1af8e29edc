use std::fmt;
use std::sync::Arc;

use super::alphabet::Alphabet;
use super::{Board, Folding, Limits};
use crate::grid::Path;
use crate::search::{
    Automaton, Budget, InputError, Limit, Matcher, Meter, PathCount, Paths, Rules, SearchError, Speller, Topology,
};
use crate::trie::Symbol;

/// Finds given words on one [`Board`], with no dictionary.
///
/// It compiles the board once and can then be shared by threads. Its method and costs are those of
/// [`PathMatch`](crate::PathMatch).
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
    automaton: Arc<Automaton>,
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
        let mut automaton = Automaton::new(Topology::compile_unmetered(&rules.into(), board.shape())?);
        let alphabet = Alphabet::of_tiles(folding.clone(), board.as_slice().iter());
        let _never_stops = alphabet.load(board, &mut automaton, &mut Speller::default(), &mut Meter::unlimited());
        automaton.check_size()?;
        Ok(Self {
            alphabet: Arc::new(alphabet),
            automaton: Arc::new(automaton),
            budget: Budget::new(),
            limits: Limits::new(),
        })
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

    /// A path that spells `word`, if there is one.
    ///
    /// # Errors
    /// If the budget runs out, or the word is empty or too long.
    pub fn find(&self, word: &str) -> Result<Option<Path>, SearchError<Option<Path>>> {
        let (symbols, mut meter, mut matcher) = (self.spell(word)?, Meter::new(&self.budget), Matcher::default());
        let slots = matcher.first(&self.automaton, &symbols, &mut meter).unwrap_or(None);
        meter.finish(slots.map(|slots| self.automaton.path(slots)))
    }

    /// The number of distinct sequences of cells that spell `word`.
    ///
    /// # Errors
    /// If the budget runs out, or the word is empty or too long.
    pub fn count(&self, word: &str) -> Result<PathCount, SearchError<PathCount>> {
        let (symbols, mut meter) = (self.spell(word)?, Meter::new(&self.budget));
        let count = Matcher::default().count(&self.automaton, &symbols, &mut meter);
        meter.finish(count)
    }

    /// Every path that spells `word`, lazily.
    ///
    /// # Errors
    /// If the word is empty or too long.
    pub fn paths(&self, word: &str) -> Result<Paths, InputError> {
        Ok(Paths::new(Arc::clone(&self.automaton), self.spell(word)?, Meter::new(&self.budget)))
    }

    fn spell(&self, word: &str) -> Result<Vec<Symbol>, InputError> {
        let symbols = self.alphabet.spell(word, &mut Speller::default()).to_vec();
        self.limits.check(Limit::WordLength, symbols.len())?;
        if symbols.is_empty() { Err(InputError::EmptySequence) } else { Ok(symbols) }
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
