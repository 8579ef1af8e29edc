//! The bitmask-state depth-first search.

mod batched;
mod deep;
mod reach;

use batched::Batched;
use deep::Deep;
use reach::Reach;

use super::automaton::Automaton;
use super::meter::Meter;
use super::topology::{Cell, Pass};
use super::{Context, InputError, Searcher, Stop, Strategy};
use crate::grid::Path;

/// **Bitmask-state DFS**: what is the longest path on which no symbol comes twice?
///
/// The answer is one such path, or `None` if the rules allow no path at all. It may start anywhere,
/// unless [`Rules::starts`](crate::Rules::starts) names a cell or several.
///
/// ```
/// use gridseek::{Four, Grid, LongestDistinct, Pos, Rules};
///
/// let grid: Grid<char> = "CAAB\nADCB".parse()?;
/// let from_corner = Rules::new(Four).starts([Pos::new(0, 0)]);
/// assert_eq!(
///     grid.search(from_corner, LongestDistinct::new())?.map(|path| path.len()),
///     Some(3)
/// );
/// assert_eq!(
///     grid.search(Four, LongestDistinct::new())?.map(|path| path.len()),
///     Some(4)
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
/// A state is a cell and a bit mask of the symbols used. A memo of states met cuts off the many
/// orders in which the same symbols can be collected, and the search ends as soon as a path holds
/// every symbol within reach of the starts. Up to 47 symbols, a state is one word, and states are
/// expanded in batches with vectors. Past that, the mask is as wide as it need be.
///
/// # Complexity
/// The problem is NP-hard, and time is O(cells × 2<sup>symbols</sup>) states at best and the number
/// of paths at worst, since the memo forgets. With 26 letters a search takes milliseconds; with
/// hundreds of symbols on a large grid, give it a [`Budget`](crate::Budget), and take the partial
/// result. Memory is O(cells), and a memo of at most 8 MB.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct LongestDistinct;

impl LongestDistinct {
    /// Looks for the longest such path.
    pub fn new() -> Self {
        Self
    }
}

impl<K> Strategy<K> for LongestDistinct {
    type Output = Option<Path>;

    fn run(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
    ) -> Result<Option<Path>, InputError> {
        let _stopped = scratch.longest.run(&searcher.automaton, searcher.alphabet.keys().len(), meter);
        Ok(Path::new(scratch.longest.best.iter().map(|&cell| searcher.automaton.pos_of(cell))))
    }
}

#[derive(Debug, Default)]
pub(super) struct Longest {
    best: Vec<Cell>,
    reach: Reach,
    batched: Batched,
    deep: Deep,
}

struct Job<'a> {
    automaton: &'a Automaton,
    pass: Pass,
    reach: &'a Reach,
    best: &'a mut Vec<Cell>,
    meter: &'a mut Meter,
}

impl Job<'_> {
    #[inline]
    fn symbol_bit(&self, cell: Cell) -> u64 {
        1 << self.reach.symbol_rank(self.automaton, cell)
    }
}

impl Longest {
    fn run(&mut self, automaton: &Automaton, symbols: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.best.clear();
        for &pass in automaton.topology().passes() {
            self.reach.find(automaton, symbols, pass, meter)?;
            let job = &mut Job { automaton, pass, reach: &self.reach, best: &mut self.best, meter };
            if !self.batched.run(job)? {
                self.deep.run(job)?;
            }
        }
        Ok(())
    }
}
