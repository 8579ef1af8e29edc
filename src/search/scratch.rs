//! Working memory that is reused between searches, and the spare [`Scratch`] that each thread keeps for callers who bring none.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use super::{InputError, Rules};
use crate::compile::Automaton;
#[cfg(feature = "routes")]
use crate::engine::cheapest;
use crate::engine::{Engines, Meter};
use crate::grid::Shape;
use crate::trie::Symbol;

/// The spare is emptied after a search that passes either of these. Such a search may have grown it by megabytes, and takes so
/// long that allocating again costs little.
const MAX_SPARE_CELLS: usize = 1 << 16;
const MAX_SPARE_STEPS: u64 = 1 << 22;

thread_local! {
    /// `None` while it is borrowed, so that a search within a search makes its own.
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Working memory, kept from one search to the next so that a hot loop allocates nothing.
///
/// It holds no results and suits any grid, rules and strategy. Each thread needs its own.
///
/// A call that takes no `Scratch` borrows one that its thread keeps. That one is emptied after a search of more than
/// 65,536 cells or four million steps, so keep your own for a run of such searches, or to decide when it is freed. For
/// [`Cheapest`](crate::Cheapest), only the cells that it visits count.
///
/// ```
/// use gridseek::{Eight, Grid, PathMatch, Scratch, Searcher};
///
/// let grid: Grid<char> = "ca\nxt".parse()?;
/// let (searcher, mut scratch) = (Searcher::new(&grid, Eight)?, Scratch::new());
/// for word in ["cat", "tax"] {
///     assert!(
///         searcher
///             .search_with(PathMatch::new(word.chars()).exists(), &mut scratch)?
///     );
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Scratch {
    pub(crate) engines: Engines,
    #[cfg(feature = "routes")]
    pub(crate) cheapest: cheapest::Memory,
    pub(crate) automaton: CachedAutomaton,
    pub(crate) buffers: SymbolBuffers,
}

/// Buffers for turning keys or text into symbols.
#[derive(Debug, Default)]
pub(crate) struct SymbolBuffers {
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) folded: String,
    pub(crate) symbols: Vec<Symbol>,
}

impl Scratch {
    /// Empty. It grows to what the searches need.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lends `work` this thread's spare scratch, for a grid of `shape`.
    #[inline]
    pub(super) fn with_spare<T>(shape: Shape, meter: &mut Meter, work: impl FnOnce(&mut Self, &mut Meter) -> T) -> T {
        // `try_with` fails while the thread's locals are being destroyed. The search then uses a new scratch, and drops it.
        let mut scratch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let output = work(&mut scratch, meter);
        let longest_sequence = scratch.buffers.symbols.len();
        if shape.cell_count().max(longest_sequence) > MAX_SPARE_CELLS || meter.steps() > MAX_SPARE_STEPS {
            scratch.engines = Engines::default();
            scratch.automaton = CachedAutomaton::default();
            scratch.buffers = SymbolBuffers::default();
        }
        // A search for cheapest paths may be small however large the grid is, so its memory goes by its own size.
        #[cfg(feature = "routes")]
        scratch.cheapest.release_if_large();
        scratch.automaton.forget_callers_rules();
        let _thread_is_ending = SPARE.try_with(|spare| spare.set(Some(scratch)));
        output
    }
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}

/// An automaton that is refilled for each grid. It keeps its allocations, and its topology (the compiled rules) for as long
/// as the rules and the shape stay the same.
#[derive(Default)]
pub(crate) struct CachedAutomaton {
    automaton: Option<Automaton>,
    /// The cache key of the rules that it was compiled from. `None` if its topology came from elsewhere.
    rules_identity: Option<Arc<()>>,
    /// Whether compiling those rules ran the caller's code: a bar, or a neighbourhood of its own.
    ran_callers_code: bool,
}

impl CachedAutomaton {
    /// The automaton, with the topology, starts and ends of `other`.
    pub(super) fn with_rules_of(&mut self, other: &Automaton) -> &mut Automaton {
        self.rules_identity = None;
        let automaton = self.automaton.get_or_insert_with(|| other.without_slots());
        automaton.copy_rules_from(other);
        automaton
    }

    /// The automaton, with a topology for `rules` on `shape`. `None` if the meter stopped first.
    ///
    /// Closures cannot be compared, so `identity` stands for the rules as a cache key, compared with `Arc::ptr_eq`.
    #[inline]
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn for_rules(
        &mut self,
        rules: &Rules<'_>,
        identity: &Arc<()>,
        shape: Shape,
        meter: &mut Meter,
    ) -> Result<Option<&mut Automaton>, InputError> {
        let is_compiled = self.rules_identity.as_ref().is_some_and(|known| Arc::ptr_eq(known, identity))
            && self.automaton.as_ref().is_some_and(|automaton| automaton.topology().shape() == shape);
        if !is_compiled {
            rules.check_shape(shape)?;
            let Ok(compiled) = Automaton::compile(rules.movement(), shape, meter) else { return Ok(None) };
            self.with_rules_of(&compiled);
            self.rules_identity = Some(Arc::clone(identity));
            self.ran_callers_code = rules.movement().runs_callers_code();
        }
        Ok(self.automaton.as_mut())
    }

    /// Makes the next search compile again, if the rules run the caller's code. A caller who passes no scratch does not
    /// expect a cache, and its closures may give other answers next time.
    #[inline]
    fn forget_callers_rules(&mut self) {
        if self.ran_callers_code {
            self.rules_identity = None;
        }
    }
}
