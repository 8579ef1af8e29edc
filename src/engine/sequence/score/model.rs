//! Scores as Scrabble or Ruzzle gives them: by the values of the symbols, with multipliers on cells.

use crate::compile::{Automaton, Cell, Interrupt, Slot, Stop};
use crate::engine::sequence::MatchedPath;
use crate::grid::Pos;
use crate::trie::Symbol;

/// What a cell multiplies by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Multiplier {
    /// For the value of each symbol played on it.
    pub(crate) letter: u64,
    /// For the sum of a path through it.
    pub(crate) word: u64,
}

impl Multiplier {
    pub(crate) const NONE: Self = Self { letter: 1, word: 1 };

    /// The greater of each kind.
    pub(super) fn max(self, other: Self) -> Self {
        Self { letter: self.letter.max(other.letter), word: self.word.max(other.word) }
    }
}

/// What some slots add to a path, which scores its whole `sum` times its whole `factor`. All arithmetic stops at `u64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PartialScore {
    pub(super) sum: u64,
    pub(super) factor: u64,
}

impl PartialScore {
    /// That of no slots.
    pub(crate) const EMPTY: Self = Self { sum: 0, factor: 1 };

    /// That of these slots and the other's together.
    #[inline]
    pub(crate) fn join(self, other: Self) -> Self {
        Self { sum: self.sum.saturating_add(other.sum), factor: self.factor.saturating_mul(other.factor) }
    }

    /// Combines two upper bounds on the same slots.
    #[inline]
    pub(super) fn min(self, other: Self) -> Self {
        Self { sum: self.sum.min(other.sum), factor: self.factor.min(other.factor) }
    }

    #[inline]
    pub(super) fn total(self) -> u64 {
        self.sum.saturating_mul(self.factor)
    }
}

/// What an upper bound needs to know of a sequence.
#[derive(Clone, Copy, Default)]
pub(crate) struct SymbolTotals {
    pub(crate) len: usize,
    /// Of its symbols' values.
    pub(crate) sum: u64,
    pub(crate) greatest: u64,
}

/// How much of a path one cell's multiplier can apply to. Upper bounds depend on the grid only through this.
#[derive(Clone, Copy, Debug)]
enum MultiplierReach {
    OneSymbol,
    /// Some tiles have several symbols.
    OneTile,
    /// A path may use the cell again and again.
    WholePath,
}

/// A path scores the sum of its symbols' values, each times its cell's letter multiplier; times the word multipliers of its
/// tiles; plus a bonus for its length. A symbol that a wildcard plays has no value, unless a swap is spent on it.
pub(crate) struct ScoreModel<'a> {
    /// By symbol. Those past the end have no value.
    pub(crate) values: Vec<u64>,
    /// Those on the grid, sorted by cell.
    pub(super) multipliers: Vec<(Cell, Multiplier)>,
    /// What each slot adds if it is not swapped. Empty if only length matters.
    by_slot: Vec<PartialScore>,
    /// For each count, the most that so many multipliers can add to values of 1, and multiply a word by.
    best_multipliers: Vec<PartialScore>,
    reach: MultiplierReach,
    /// By the number of symbols.
    pub(crate) bonus: &'a dyn Fn(usize) -> u64,
}

impl<'a> ScoreModel<'a> {
    /// One under which only length matters.
    pub(crate) fn by_length(points: &'a dyn Fn(usize) -> u64) -> Self {
        Self {
            values: Vec::new(),
            multipliers: Vec::new(),
            by_slot: Vec::new(),
            best_multipliers: Vec::new(),
            reach: MultiplierReach::OneSymbol,
            bonus: points,
        }
    }

    /// `values` are by symbol, and `multipliers` are sorted by position.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn new(
        automaton: &Automaton,
        values: Vec<u64>,
        multipliers: &[(Pos, Multiplier)],
        bonus: &'a dyn Fn(usize) -> u64,
        interrupt: &mut impl Interrupt,
    ) -> Result<Self, Stop> {
        let shape = automaton.topology().shape();
        let mut model = Self { values, best_multipliers: best_multipliers(multipliers), ..Self::by_length(bonus) };
        if automaton.topology().may_reuse() {
            model.reach = MultiplierReach::WholePath;
        } else if !automaton.is_plain() {
            model.reach = MultiplierReach::OneTile;
        }
        model.by_slot.reserve(automaton.slot_count());
        for (slot, &symbol) in automaton.symbols().iter().enumerate() {
            interrupt.poll_at(slot)?;
            model.by_slot.push(PartialScore { sum: model.value(symbol), factor: 1 });
        }
        for &(pos, multiplier) in multipliers.iter().filter(|&&(pos, _)| shape.contains(pos)) {
            let cell = shape.index_of(pos) as Cell;
            model.multipliers.push((cell, multiplier));
            for slot in automaton.slots_of(cell) {
                let score = &mut model.by_slot[slot as usize];
                score.sum = score.sum.saturating_mul(multiplier.letter);
                score.factor = if automaton.begins_tile(slot) { multiplier.word } else { 1 };
            }
        }
        Ok(model)
    }

    pub(crate) fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline]
    pub(super) fn value(&self, symbol: Symbol) -> u64 {
        self.values.get(symbol.index()).copied().unwrap_or(0)
    }

    /// What `slot` adds if it is not swapped.
    #[inline]
    pub(super) fn of_slot(&self, slot: Slot) -> PartialScore {
        self.by_slot.get(slot as usize).copied().unwrap_or(PartialScore::EMPTY)
    }

    /// What `cell` adds if it is swapped for `symbol`.
    #[inline]
    pub(super) fn of_swap(&self, cell: Cell, symbol: Symbol) -> PartialScore {
        let found = self.multipliers.binary_search_by_key(&cell, |&(cell, _)| cell);
        let multiplier = found.map_or(Multiplier::NONE, |index| self.multipliers[index].1);
        PartialScore { sum: self.value(symbol).saturating_mul(multiplier.letter), factor: multiplier.word }
    }

    /// `symbol_at` gives the symbol at a position of the sequence that `path` spells.
    #[inline]
    pub(super) fn score(&self, path: MatchedPath<'_>, symbol_at: impl Fn(usize) -> Symbol) -> u64 {
        let mut score = PartialScore::EMPTY;
        let mut next = 0;
        let add_slots =
            |score, slots: &[Slot]| slots.iter().map(|&slot| self.of_slot(slot)).fold(score, PartialScore::join);
        for position in path.swaps.iter().map(|&position| position as usize) {
            // A swap stands on its cell's own slot.
            let swapped = self.of_swap(path.slots[position], symbol_at(position));
            score = add_slots(score, &path.slots[next..position]).join(swapped);
            next = position + 1;
        }
        add_slots(score, &path.slots[next..]).total().saturating_add((self.bonus)(path.slots.len()))
    }

    /// `totals`, for a sequence that is one symbol longer.
    #[inline]
    pub(crate) fn add_symbol(&self, totals: SymbolTotals, symbol: Symbol) -> SymbolTotals {
        let value = self.value(symbol);
        SymbolTotals {
            len: totals.len + 1,
            sum: totals.sum.saturating_add(value),
            greatest: totals.greatest.max(value),
        }
    }

    #[inline]
    pub(crate) fn totals(&self, sequence: &[Symbol]) -> SymbolTotals {
        sequence.iter().fold(SymbolTotals::default(), |totals, &symbol| self.add_symbol(totals, symbol))
    }

    /// No path of `sequence` scores more, whatever the cells hold.
    pub(crate) fn upper_bound(&self, sequence: &[Symbol]) -> u64 {
        self.upper_bound_before_bonus(self.totals(sequence)).saturating_add((self.bonus)(sequence.len()))
    }

    /// No path of a sequence with these totals, or smaller ones, scores more before its bonus, whatever the cells hold.
    #[inline]
    pub(crate) fn upper_bound_before_bonus(&self, totals: SymbolTotals) -> u64 {
        self.partial_upper_bound(totals).total()
    }

    /// No path of such a sequence has a greater sum, or a greater factor.
    #[inline]
    pub(super) fn partial_upper_bound(&self, SymbolTotals { len, sum, greatest }: SymbolTotals) -> PartialScore {
        let greatest_multiplier = self.greatest_multiplier();
        let all_on_the_greatest = sum.saturating_mul(greatest_multiplier.letter);
        let best = self.best_of(len);
        match self.reach {
            MultiplierReach::OneSymbol => {
                let greatest_on_each = sum.saturating_add(greatest.saturating_mul(best.sum));
                PartialScore { sum: all_on_the_greatest.min(greatest_on_each), factor: best.factor }
            }
            MultiplierReach::OneTile => PartialScore { sum: all_on_the_greatest, factor: best.factor },
            MultiplierReach::WholePath => {
                // Any factor over 1 has reached `u64::MAX` by its 64th power.
                let factor = greatest_multiplier.word.saturating_pow(len.min(64) as u32);
                PartialScore { sum: all_on_the_greatest, factor }
            }
        }
    }

    /// The greatest letter multiplier, and the greatest word multiplier. Each is at least 1.
    #[inline]
    pub(super) fn greatest_multiplier(&self) -> Multiplier {
        let best = self.best_of(1);
        Multiplier { letter: best.sum.saturating_add(1), word: best.factor }
    }

    #[inline]
    fn best_of(&self, count: usize) -> PartialScore {
        let available = &self.best_multipliers[..count.min(self.best_multipliers.len())];
        available.last().copied().unwrap_or(PartialScore::EMPTY)
    }
}

/// The running totals of the multipliers, the greatest of each kind first.
fn best_multipliers(multipliers: &[(Pos, Multiplier)]) -> Vec<PartialScore> {
    let mut extra_letters: Vec<u64> = multipliers.iter().map(|(_, each)| each.letter.saturating_sub(1)).collect();
    let mut factors: Vec<u64> = multipliers.iter().map(|(_, each)| each.word.max(1)).collect();
    extra_letters.sort_unstable();
    factors.sort_unstable();
    let mut total = PartialScore::EMPTY;
    let add = |(sum, factor)| {
        total = total.join(PartialScore { sum, factor });
        total
    };
    extra_letters.into_iter().zip(factors).rev().map(add).collect()
}
