//! Spells any number of symbols with the 32 codes that a node's mask has room for.
//!
//! Neighbouring rare symbols share an escape code, and a further code tells them apart. Codes
//! sort as their symbols do, so a sorted list stays sorted once encoded.

use std::ops::Range;

/// An interned cell value or letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub(crate) u32);

impl Symbol {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) const CODES: usize = 32;

/// The codes of one symbol. Seven of them tell 2^35 symbols apart.
#[derive(Clone, Copy, Debug, Default)]
struct Spelling {
    len: u8,
    codes: [u8; 7],
}

/// What a code stands for after the escapes before it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Symbol(Symbol),
    Escape { table: usize },
}

#[derive(Clone, Debug)]
pub(crate) struct Codebook {
    spellings: Vec<Spelling>,
    /// Table 0 is for a symbol's first code.
    tables: Vec<Vec<Meaning>>,
}

impl Codebook {
    /// `counts` says how often each symbol occurs.
    pub(crate) fn new(counts: &[u64]) -> Self {
        let mut book = Self { spellings: vec![Spelling::default(); counts.len()], tables: Vec::new() };
        book.add_table(counts, 0..counts.len());
        book
    }

    /// Recurses once per code of a spelling, so at most seven deep.
    fn add_table(&mut self, counts: &[u64], symbols: Range<usize>) -> usize {
        let table = self.tables.len();
        self.tables.push(Vec::new());
        for (code, group) in (0..).zip(groups(counts, symbols)) {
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

    /// Empty for a symbol outside the alphabet.
    #[inline]
    pub(crate) fn codes(&self, symbol: Symbol) -> &[u8] {
        self.spellings.get(symbol.index()).map_or(&[], |spelling| &spelling.codes[..usize::from(spelling.len)])
    }

    /// If not, each symbol's one code is its own number.
    #[inline]
    pub(crate) fn has_escapes(&self) -> bool {
        self.tables.len() > 1
    }

    /// How many symbols, from the first, are spelled as their own number: all or none.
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
        codes.iter().filter_map(move |&code| match self.meaning(std::mem::take(&mut table), code) {
            Meaning::Symbol(symbol) => Some(symbol),
            Meaning::Escape { table: next } => {
                table = next;
                None
            }
        })
    }
}

/// Cuts `symbols` into at most [`CODES`] runs, sharing a run among as few occurrences as will do.
fn groups(counts: &[u64], symbols: Range<usize>) -> Vec<Range<usize>> {
    let mut longest_run = 1;
    while symbols.len().div_ceil(longest_run) > CODES {
        longest_run *= CODES;
    }
    let cut = |heaviest: u64| {
        let mut runs: Vec<Range<usize>> = Vec::new();
        let mut weight = 0;
        for symbol in symbols.clone() {
            weight += counts[symbol];
            match runs.last_mut() {
                Some(run) if run.len() < longest_run && weight <= heaviest => run.end += 1,
                _ => {
                    runs.push(symbol..symbol + 1);
                    weight = counts[symbol];
                }
            }
        }
        runs
    };
    let (mut low, mut high) = (0, if longest_run == 1 { 0 } else { counts[symbols.clone()].iter().sum() });
    while low < high {
        let middle = low.midpoint(high);
        if cut(middle).len() <= CODES { high = middle } else { low = middle + 1 }
    }
    cut(high)
}
