//! Scores that go by the symbols played, and the bounds that follow.

use std::sync::OnceLock;

use crate::compile::{Automaton, Cell, Interrupt, Stop, filled};
use crate::engine::{Meter, Price};
use crate::grid::Pos;
use crate::trie::{NodeId, PackedTrie, Symbol};

/// How much of a path one multiplier can touch.
#[derive(Clone, Copy, Debug)]
enum Exposure {
    OneSymbol,
    OneTile,
    Everything,
}

/// A path scores the sum of its symbols' values, each times the gain of its cell's multiplier; times the factors of its
/// tiles' multipliers; plus a bonus. A symbol that a wildcard plays with no swap has no value.
pub(crate) struct Tariff<'a> {
    /// By symbol. Those past the end have none.
    values: Vec<u64>,
    /// The multipliers on the grid, by cell.
    pub(super) prizes: Vec<(Cell, Price)>,
    /// By count, the most that so many multipliers add to gains of 1, and multiply by. Those off the grid count too, so
    /// that [`Ceilings`] serve every grid.
    best_multipliers: Vec<Price>,
    exposure: Exposure,
    /// By the number of symbols.
    pub(super) bonus: &'a dyn Fn(usize) -> u64,
}

/// What a ceiling needs to know of some symbols.
#[derive(Clone, Copy, Default)]
pub(super) struct Holding {
    len: usize,
    sum: u64,
    dearest: u64,
}

impl Holding {
    pub(super) fn and(self, value: u64) -> Self {
        Self { len: self.len + 1, sum: self.sum.saturating_add(value), dearest: self.dearest.max(value) }
    }
}

impl<'a> Tariff<'a> {
    /// `multipliers` are sorted by their cells.
    pub(crate) fn new(
        automaton: &Automaton,
        values: Vec<u64>,
        multipliers: &[(Pos, Price)],
        bonus: &'a dyn Fn(usize) -> u64,
    ) -> Self {
        let shape = automaton.topology().shape();
        let on_grid = multipliers.iter().filter(|&&(pos, _)| shape.contains(pos));
        let prizes = on_grid.map(|&(pos, price)| (shape.index_of(pos) as Cell, price)).collect();
        let (mut gains, mut factors): (Vec<u64>, Vec<u64>) =
            multipliers.iter().map(|(_, price)| (price.gain.saturating_sub(1), price.factor.max(1))).unzip();
        [&mut gains, &mut factors].into_iter().for_each(|list| list.sort_unstable_by(|a, b| b.cmp(a)));
        let mut best_multipliers = vec![Price::NEUTRAL];
        for (gain, factor) in gains.into_iter().zip(factors) {
            best_multipliers.push(best_multipliers[best_multipliers.len() - 1].then(Price { gain, factor }));
        }
        let exposure = match (automaton.topology().may_reuse(), automaton.is_plain()) {
            (true, _) => Exposure::Everything,
            (false, true) => Exposure::OneSymbol,
            (false, false) => Exposure::OneTile,
        };
        Self { values, prizes, best_multipliers, exposure, bonus }
    }

    /// One under which only length matters.
    pub(crate) fn by_length(automaton: &Automaton, points: &'a dyn Fn(usize) -> u64) -> Self {
        Self::new(automaton, Vec::new(), &[], points)
    }

    pub(super) fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline]
    pub(super) fn value(&self, symbol: Symbol) -> u64 {
        self.values.get(symbol.index()).copied().unwrap_or(0)
    }

    #[inline]
    fn best_of(&self, count: usize) -> Price {
        self.best_multipliers[count.min(self.best_multipliers.len() - 1)]
    }

    /// The greatest gain that any cell has, and the greatest factor.
    #[inline]
    pub(super) fn greatest_multiplier(&self) -> Price {
        Price::UNMULTIPLIED.then(self.best_of(1))
    }

    /// No path of such symbols has a greater gain, or a greater factor.
    #[inline]
    pub(super) fn cap(&self, Holding { len, sum, dearest }: Holding) -> Price {
        let (best, all) = (self.greatest_multiplier(), self.best_of(len));
        let on_best = sum.saturating_mul(best.gain);
        match self.exposure {
            Exposure::OneSymbol => {
                Price { gain: on_best.min(sum.saturating_add(dearest.saturating_mul(all.gain))), ..all }
            }
            Exposure::OneTile => Price { gain: on_best, ..all },
            Exposure::Everything => Price { gain: on_best, factor: best.factor.saturating_pow(len.min(64) as u32) },
        }
    }
}

/// By node of one trie, a score that no entry there or below can beat, under tariffs that differ only in their grids.
#[derive(Debug, Default)]
pub(crate) struct Ceilings([OnceLock<NodeCeilings>; 3]);

#[derive(Debug, Default)]
pub(super) struct NodeCeilings {
    pub(super) by_node: Vec<u64>,
    /// Whether a descent meets the entries in the order of their ids, so that a tie never wins.
    pub(super) is_in_order: bool,
}

impl Ceilings {
    /// They are worked out on first use.
    pub(super) fn get(&self, trie: &PackedTrie, tariff: &Tariff<'_>, meter: &mut Meter) -> Result<&NodeCeilings, Stop> {
        let kept = &self.0[tariff.exposure as usize];
        if let Some(ceilings) = kept.get() {
            return Ok(ceilings);
        }
        let (mut ceilings, mut open) =
            (filled(0, trie.nodes().len(), meter)?, vec![(NodeId::ROOT, Holding::default())]);
        let (mut is_in_order, mut last_entry) = (true, None);
        for turn in 0.. {
            let Some((node, holding)) = open.pop() else { break };
            meter.poll_at(turn)?;
            if let Some(entry) = trie.entry_at(node) {
                is_in_order &= last_entry.replace(entry) < Some(entry);
                ceilings[node.index()] = tariff.cap(holding).score().saturating_add((tariff.bonus)(holding.len));
            }
            let first = open.len();
            trie.for_each_branch(node, |branch| open.push((branch.node, holding.and(tariff.value(branch.symbol)))));
            open[first..].reverse();
        }
        // Children come after their parents.
        for (id, node) in trie.nodes().iter().enumerate().rev() {
            meter.poll_at(id)?;
            let children = ceilings.iter().skip(node.link().node().index()).take(node.codes().count_ones() as usize);
            ceilings[id] = children.fold(ceilings[id], |ceiling, &child| ceiling.max(child));
        }
        Ok(kept.get_or_init(|| NodeCeilings { by_node: ceilings, is_in_order }))
    }
}
