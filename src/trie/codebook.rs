//! An order-preserving prefix code, which spells any number of symbols with the 32 *codes* that a trie node has room for.
//!
//! With at most 32 symbols, each symbol is its own code. With more, a run of consecutive rare symbols shares an
//! *escape* code, and a further code tells them apart. If there were only 3 codes:
//!
//! ```text
//! symbol   a    b      c      d      e
//! count    90   2      1      3      70
//! codes    0    1 0    1 1    1 2    2
//! ```
//!
//! Codes sort as their symbols do, so a sorted list stays sorted once encoded.

use std::ops::Range;

use super::Symbol;

/// How many codes there are: one for each bit of [`Node::codes`](super::Node::codes).
pub(super) const CODE_COUNT: usize = 32;

/// The codes of one symbol. Seven are enough, since they tell 2^35 symbols apart.
#[derive(Clone, Copy, Debug, Default)]
struct Spelling {
    len: u8,
    codes: [u8; 7],
}

/// What a code stands for in one decoding table.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Symbol(Symbol),
    /// The next code is to be looked up in `table`.
    Escape {
        table: usize,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Codebook {
    /// For encoding, by symbol.
    spellings: Vec<Spelling>,
    /// For decoding, each indexed by code. Table 0 is for the first code of a symbol.
    tables: Vec<Vec<Meaning>>,
}

impl Codebook {
    /// `counts` says how often each symbol occurs.
    pub(crate) fn new(counts: &[u64]) -> Self {
        let mut book = Self { spellings: vec![Spelling::default(); counts.len()], tables: Vec::new() };
        book.add_table(counts, 0..counts.len());
        book
    }

    /// Adds the table that tells `symbols` apart, and returns its index. It recurses at most seven deep.
    fn add_table(&mut self, counts: &[u64], symbols: Range<usize>) -> usize {
        let table = self.tables.len();
        self.tables.push(Vec::new());
        for (code, group) in (0..).zip(balanced_groups(counts, symbols)) {
            for spelling in &mut self.spellings[group.clone()] {
                spelling.codes[usize::from(spelling.len)] = code;
                spelling.len += 1;
            }
            let meaning = match group.len() {
                1 => Meaning::Symbol(Symbol(group.start as u32)),
                _ => Meaning::Escape { table: self.add_table(counts, group) },
            };
            self.tables[table].push(meaning);
        }
        table
    }

    /// The codes that spell `symbol`. Empty for a symbol outside the alphabet.
    #[inline]
    pub(crate) fn codes(&self, symbol: Symbol) -> &[u8] {
        self.spellings.get(symbol.index()).map_or(&[], |spelling| &spelling.codes[..usize::from(spelling.len)])
    }

    /// Whether some symbol takes several codes. If none does, each symbol's code is its own number.
    #[inline]
    pub(crate) fn has_escapes(&self) -> bool {
        self.tables.len() > 1
    }

    /// A symbol below this is its own code, and needs no look-up. It is the size of the alphabet, or 0 if there are escapes.
    #[inline]
    pub(crate) fn direct_symbols(&self) -> usize {
        if self.tables.len() == 1 { self.spellings.len() } else { 0 }
    }

    #[inline]
    pub(super) fn meaning(&self, table: usize, code: u8) -> Meaning {
        self.tables[table][usize::from(code)]
    }

    pub(super) fn decode<'a>(&'a self, codes: &'a [u8]) -> impl Iterator<Item = Symbol> + 'a {
        let mut table = 0;
        codes.iter().filter_map(move |&code| match self.meaning(table, code) {
            Meaning::Symbol(symbol) => {
                table = 0;
                Some(symbol)
            }
            Meaning::Escape { table: next } => {
                table = next;
                None
            }
        })
    }
}

/// Cuts `symbols` into at most [`CODE_COUNT`] runs, so that the symbols that share a run occur as seldom as possible.
///
/// This is the linear partition problem, solved by binary search on the total count that a shared run may have.
fn balanced_groups(counts: &[u64], symbols: Range<usize>) -> Vec<Range<usize>> {
    // The smallest power of 32 that will do. Capping the runs at it keeps every spelling as short as those of an even split.
    let mut max_len = 1;
    while symbols.len().div_ceil(max_len) > CODE_COUNT {
        max_len *= CODE_COUNT;
    }
    let cut_greedily = |max_total: u64| {
        let mut runs: Vec<Range<usize>> = Vec::new();
        let mut total = 0;
        for symbol in symbols.clone() {
            total += counts[symbol];
            match runs.last_mut() {
                Some(run) if run.len() < max_len && total <= max_total => run.end += 1,
                _ => {
                    runs.push(symbol..symbol + 1);
                    total = counts[symbol];
                }
            }
        }
        runs
    };
    let mut low = 0;
    let mut high = if max_len == 1 { 0 } else { counts[symbols.clone()].iter().sum() };
    while low < high {
        let middle = low.midpoint(high);
        if cut_greedily(middle).len() <= CODE_COUNT {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    cut_greedily(high)
}
