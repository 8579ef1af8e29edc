//! The slots that are worth something, and the most that they could give a sequence wherever they lay.

use std::cmp::Reverse;

use crate::compile::{Automaton, Cell, Reuse, Slot, Stop};
use crate::engine::Meter;
use crate::engine::entries::Price;
use crate::trie::Symbol;

/// Gains kept for each symbol. Any further ones are taken to be as great as the least of these.
const GAINS_KEPT: usize = 64;
/// Gains gathered before the lesser ones are first dropped.
const GATHERED: usize = 1 << 13;

#[derive(Clone, Copy, Debug)]
struct Prize {
    slot: Slot,
    symbol: Symbol,
    price: Price,
}

#[derive(Debug, Default)]
pub(super) struct Prizes {
    /// The slots with a gain: by symbol, and then the greatest first.
    gains: Vec<Prize>,
    /// The slots with a factor over 1, the greatest first.
    factors: Vec<Prize>,
    sorted_sequence: Vec<Symbol>,
}

impl Prizes {
    pub(super) fn load(&mut self, automaton: &Automaton, prices: &[Price], meter: &mut Meter) -> Result<(), Stop> {
        self.gains.clear();
        self.factors.clear();
        let mut sift_at = GATHERED;
        for (slot, (&symbol, &price)) in (0..).zip(automaton.symbols().iter().zip(prices)) {
            meter.spend(1)?;
            debug_assert!(symbol.is_ordinary() || price.gain == 0, "a wildcard gains nothing");
            self.gains.extend((price.gain > 0).then_some(Prize { slot, symbol, price }));
            self.factors.extend((price.factor > 1).then_some(Prize { slot, symbol, price }));
            if self.gains.len() >= sift_at {
                self.sift_gains();
                sift_at = GATHERED + 2 * self.gains.len();
            }
        }
        self.sift_gains();
        self.factors.sort_unstable_by_key(|prize| Reverse(prize.price.factor));
        Ok(())
    }

    /// Sorts the gains, and keeps the greatest of each symbol.
    fn sift_gains(&mut self) {
        self.gains.sort_unstable_by_key(|prize| (prize.symbol, Reverse(prize.price.gain), prize.slot));
        let alike = self.gains.chunk_by(|a, b| a.symbol == b.symbol);
        self.gains = alike.flat_map(|prizes| prizes.iter().take(GAINS_KEPT)).copied().collect();
    }

    fn gains_of(&self, symbol: Symbol) -> &[Prize] {
        let later = &self.gains[self.gains.partition_point(|prize| prize.symbol < symbol)..];
        &later[..later.partition_point(|prize| prize.symbol == symbol)]
    }

    /// No path of `sequence` has a greater gain, or a greater factor.
    pub(super) fn ceiling(&mut self, reuse: Reuse, sequence: &[Symbol]) -> Price {
        // The best `count` uses of `prizes`.
        let best = |prizes: &[Prize], count: usize| {
            let prize = |place: usize| match reuse {
                Reuse::Never => prizes.get(place).or(prizes.last().filter(|_| prizes.len() == GAINS_KEPT)),
                Reuse::Revisit | Reuse::Stay => prizes.first(),
            };
            (0..count).map_while(prize).fold(Price::NEUTRAL, |sum, prize| sum.then(prize.price))
        };
        self.sorted_sequence.clear();
        self.sorted_sequence.extend(sequence);
        self.sorted_sequence.sort_unstable();
        let gains = self.sorted_sequence.chunk_by(|a, b| a == b).map(|run| best(self.gains_of(run[0]), run.len()).gain);
        Price { gain: gains.fold(0, u64::saturating_add), factor: best(&self.factors, sequence.len()).factor }
    }

    /// At most `most` cells that matter most to `sequence`: those with factors, and then those with great gains.
    pub(super) fn best_cells(&self, automaton: &Automaton, sequence: &[Symbol], most: usize) -> Vec<Cell> {
        let mut gains: Vec<Prize> =
            sequence.iter().flat_map(|&symbol| self.gains_of(symbol).iter().take(most)).copied().collect();
        gains.sort_by_key(|prize| Reverse(prize.price.gain));
        let mut cells = Vec::new();
        for cell in self.factors.iter().take(most).chain(&gains).map(|prize| automaton.cell_of(prize.slot)) {
            if cells.len() < most && !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        cells
    }
}
